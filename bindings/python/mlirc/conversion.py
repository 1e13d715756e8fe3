"""Dialect conversion."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from ._capi import Raw, c, ffi, lib, require
from ._context import Context, Frame, guarded
from ._lifetime import Owner, check_may_destroy
from ._operations import Block, InsertionPoint, Module, Operation, Value, ValueLike, to_value
from ._types import Type
from .rewrite import Replacement, _run_pattern

__all__ = ["Conversion", "ConversionPattern", "Materialization"]

ConversionPattern: TypeAlias = Callable[[Operation, list[Value]], Replacement | None]
"""A `mlirc.rewrite.Pattern` that also gets the operation's operands, with the converted types."""

Materialization: TypeAlias = Callable[[Value, Type], ValueLike | None]
"""Builds a value of another type from a value, or returns None."""


def _legality(is_legal: Callable[[Operation], bool]) -> Raw:
    def call(raw: Raw, _data: Raw) -> int:
        def run(context: Context) -> bool:
            return is_legal(Operation._wrap(Owner(context), raw))

        legal = guarded(Frame(raw), lib.mlirOperationGetLocation(raw), run, False)
        return lib.MlircLegalityLegal if legal else lib.MlircLegalityIllegal

    return ffi.callback("MlircLegalityCallback", call)


def _type_conversion(convert: Callable[[Type], Type | None]) -> Raw:
    def call(raw: Raw, _data: Raw) -> Raw:
        def run(context: Context) -> Raw:
            converted = convert(Type._wrap(context, raw))
            return (ffi.NULL,) if converted is None else Type(converted)._raw

        return guarded(Frame(), lib.mlirLocationUnknownGet(lib.mlirTypeGetContext(raw)), run, (ffi.NULL,))

    return ffi.callback("MlircConvertTypeCallback", call)


def _materialization(build: Materialization) -> Raw:
    def call(rewriter: Raw, value: Raw, to: Raw, location: Raw, _data: Raw) -> Raw:
        block = lib.mlirRewriterBaseGetInsertionBlock(rewriter)

        def run(context: Context) -> Raw:
            owner = Owner(context)
            following = Operation._wrap_optional(owner, lib.mlirRewriterBaseGetOperationAfterInsertion(rewriter))
            with InsertionPoint(following or Block._wrap(owner, block)):
                built = build(Value._wrap(owner, value), Type._wrap(context, to))
            return (ffi.NULL,) if built is None else to_value(built)._raw

        return guarded(Frame(lib.mlirBlockGetParentOperation(block), rewriter=rewriter), location, run, (ffi.NULL,))

    return ffi.callback("MlircConvertValueCallback", call)


def _pattern(pattern: ConversionPattern) -> Raw:
    def call(rewriter: Raw, raw: Raw, count: int, operands: Raw, _data: Raw) -> bool:
        def run(op: Operation) -> Replacement | None:
            return pattern(op, [Value._wrap(op._owner, ffi.new("MlirValue *", operands[i])[0]) for i in range(count)])

        return _run_pattern(run, rewriter, raw)

    return ffi.callback("MlircConversionPatternCallback", call)


@dataclasses.dataclass
class Conversion:
    """Rewrites operations until only legal ones remain, while the types of values change."""

    legality: Mapping[str, bool | Callable[[Operation], bool]]
    """Whether an operation may remain or must be converted: by its name, else by its dialect's, else under `""`."""

    patterns: Mapping[str, ConversionPattern] = dataclasses.field(default_factory=dict)
    """The pattern for each name of an operation."""

    signatures: Sequence[str] = ()
    """Operations that stay and have all their types converted: functions, calls, returns, branches and loops."""

    types: Callable[[Type], Type | None] | None = None
    """The type that replaces one, or None to keep it."""

    to_source: Materialization | None = None
    """How a converted value gets its old type back, for a user that remains."""

    to_target: Materialization | None = None
    """How a value that remains gets its converted type, for a converted user."""

    def apply(self, root: Operation | Module, *, full: bool = False) -> None:
        """Converts what is inside `root`, so that no illegal operation remains or, if `full`, only legal ones.

        On failure, `root` holds a copy of what it held before.
        """
        op = root.operation
        check_may_destroy(op._raw, only_contents=True)
        callbacks: list[Raw] = []

        def lend(callback: Raw) -> tuple[Raw, Raw, Raw]:
            callbacks.append(callback)
            return callback, ffi.NULL, ffi.NULL

        with (
            ffi.gc(c.mlircConversionTargetCreate(op.context), lib.mlircConversionTargetDestroy) as target,
            ffi.gc(c.mlircTypeConverterCreate(op.context), lib.mlircTypeConverterDestroy) as types,
            ffi.gc(c.mlirRewritePatternSetCreate(op.context), lib.mlirRewritePatternSetDestroy) as patterns,
        ):
            typed = dict.fromkeys(self.signatures, lambda op: c.mlircTypeConverterIsLegalOperation(types, op))
            for name, rule in {**typed, **self.legality}.items():
                if isinstance(rule, bool):
                    c.mlircConversionTargetSetLegality(
                        target, name, lib.MlircLegalityLegal if rule else lib.MlircLegalityIllegal
                    )
                else:
                    c.mlircConversionTargetSetLegalityCallback(target, name, *lend(_legality(rule)))
            for name, pattern in self.patterns.items():
                c.mlircRewritePatternSetAddConversion(patterns, name, 1, *lend(_pattern(pattern)))
            for name in self.signatures:
                c.mlircRewritePatternSetAddSignatureConversion(patterns, name)
            if self.types:
                c.mlircTypeConverterAddConversion(types, *lend(_type_conversion(self.types)))
            if self.to_source:
                c.mlircTypeConverterSetSourceMaterialization(types, *lend(_materialization(self.to_source)))
            if self.to_target:
                c.mlircTypeConverterSetTargetMaterialization(types, *lend(_materialization(self.to_target)))
            mode = lib.MlircConversionFull if full else lib.MlircConversionPartial
            with ffi.gc(c.mlirFreezeRewritePattern(patterns), lib.mlirFrozenRewritePatternSetDestroy) as frozen:
                require(c.mlircApplyConversion(op, mode, target, types, frozen), "the conversion failed")
