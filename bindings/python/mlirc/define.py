"""Defining dialects and passes. Definitions last as long as the process.

A callback runs with its operation's context and location as the defaults. An exception in it is a failure, which the
call that led there raises as the cause of an `MLIRError`.
"""

from __future__ import annotations

import enum
import functools
from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from ._attributes import Attribute
from ._capi import Raw, c, explained, ffi, lib, require
from ._context import Context, Frame, guarded, resolve
from ._lifetime import Owner
from ._operations import Operation, Value
from ._types import Type
from .rewrite import Pattern, _run_pattern

__all__ = ["Dialect", "DialectDef", "Fold", "Materializer", "Option", "Trait", "register_pass"]

Fold: TypeAlias = Callable[[Operation, list[Attribute | None]], Value | Attribute | Sequence[Value | Attribute] | None]
"""Gets a constant or None per operand, and returns what each result equals, or None. It builds nothing."""

Materializer: TypeAlias = Callable[[Attribute, Type], Operation | None]
"""Builds a constant-like operation with this value and type, or returns None."""

Option: TypeAlias = bool | int | list[str]
"""The value of a pass's option."""


class Trait(enum.IntFlag):
    """Facts about an operation, as the C API's `MlircTrait` describes them."""

    TERMINATOR = lib.MlircTraitTerminator
    RETURN_LIKE = lib.MlircTraitReturnLike
    CONSTANT_LIKE = lib.MlircTraitConstantLike
    COMMUTATIVE = lib.MlircTraitCommutative
    IDEMPOTENT = lib.MlircTraitIdempotent
    INVOLUTION = lib.MlircTraitInvolution
    CAST = lib.MlircTraitCast
    ELEMENTWISE = lib.MlircTraitElementwise
    SAME_SHAPE = lib.MlircTraitSameShape
    SAME_ELEMENT_TYPE = lib.MlircTraitSameElementType
    NO_EFFECTS = lib.MlircTraitNoEffects
    SPECULATABLE = lib.MlircTraitSpeculatable
    PURE = lib.MlircTraitPure
    RECURSIVE_EFFECTS = lib.MlircTraitRecursiveEffects
    RECURSIVELY_SPECULATABLE = lib.MlircTraitRecursivelySpeculatable
    ISOLATED = lib.MlircTraitIsolated
    NO_TERMINATOR = lib.MlircTraitNoTerminator
    GRAPH_REGIONS = lib.MlircTraitGraphRegions
    NO_REGION_ARGUMENTS = lib.MlircTraitNoRegionArguments
    CONSTANT_SCOPE = lib.MlircTraitConstantScope
    AFFINE_SCOPE = lib.MlircTraitAffineScope
    ALLOCATION_SCOPE = lib.MlircTraitAllocationScope
    SYMBOL = lib.MlircTraitSymbol
    SYMBOL_TABLE = lib.MlircTraitSymbolTable
    SAME_VARIADIC_SIZES = lib.MlircTraitSameVariadicSizes


_forever: list[Raw] = []


def _callback(c_type: str, function: Callable[..., object]) -> tuple[Raw, Raw, Raw]:
    """A callback, its data and its destructor."""
    _forever.append(ffi.callback(c_type, lambda *arguments: function(*arguments[:-1])))
    return _forever[-1], ffi.NULL, ffi.NULL


def _verifier(verify: Callable[[Operation], None]) -> tuple[Raw, Raw, Raw]:
    def call(raw: Raw) -> tuple[bool]:
        def run(context: Context) -> bool:
            verify(Operation._wrap(Owner(context), raw))
            return True

        return (guarded(Frame(raw), lib.mlirOperationGetLocation(raw), run, False),)

    return _callback("MlircVerifyCallback", call)


def _folder(fold: Fold) -> tuple[Raw, Raw, Raw]:
    def call(raw: Raw, constants: Raw, results: Raw) -> int:
        def run(context: Context) -> int:
            op = Operation._wrap(Owner(context), raw)
            operands = [ffi.new("MlirAttribute *", constants[i])[0] for i in range(len(op.operands))]
            folded = fold(op, [Attribute._wrap(context, each) if each.ptr else None for each in operands])
            if folded is None:
                return lib.MlirFoldFailed
            folded = [folded] if isinstance(folded, Value | Attribute) else folded
            require(len(folded) == len(op.results), "a fold must return one value or constant for each result")
            for i, each in enumerate(folded):
                setattr(results[i], "value" if isinstance(each, Value) else "attribute", each._raw)
            return lib.MlirFoldReplaced

        return guarded(Frame(raw), lib.mlirOperationGetLocation(raw), run, lib.MlirFoldFailed)

    return _callback("MlircFoldCallback", call)


def _materializer(materialize: Materializer) -> tuple[Raw, Raw, Raw]:
    def call(rewriter: Raw, value: Raw, type: Raw, location: Raw) -> Raw:
        def run(context: Context) -> Raw:
            op = materialize(Attribute._wrap(context, value), Type._wrap(context, type))
            if op is None:
                return (ffi.NULL,)
            raw = c.mlirRewriterBaseInsert(rewriter, op)
            Owner.release(raw, Owner(context))
            return raw

        return guarded(Frame(), location, run, (ffi.NULL,))

    return _callback("MlircMaterializeCallback", call)


class Dialect:
    """A finished dialect."""

    def __init__(self, raw: Raw) -> None:
        self._raw = raw

    @staticmethod
    def builtin(name: str) -> Dialect:
        """One of the library's own dialects."""
        raw = c.mlircLookupDialectHandle(name)
        require(raw.ptr, f"the library has no dialect '{name}'")
        return Dialect(raw)

    def load(self, context: Context | None = None) -> None:
        """Makes it known to a context."""
        c.mlirDialectHandleRegisterDialect(self._raw, resolve(context))
        c.mlirDialectHandleLoadDialect(self._raw, resolve(context))


class DialectDef:
    """A dialect that is being defined. docs/adding-an-op.md describes signatures and formats."""

    def __init__(
        self, name: str, dependencies: Sequence[Dialect] = (), materialize: Materializer | None = None
    ) -> None:
        self._handle = ffi.gc(c.mlircDialectDefCreate(name), lib.mlircDialectDefDestroy)
        for dependency in dependencies:
            c.mlircDialectDefAddDependency(self._raw, dependency._raw)
        if materialize:
            c.mlircDialectDefSetMaterializer(self._raw, *_materializer(materialize))

    @property
    def _raw(self) -> Raw:
        require(self._handle is not None, "the dialect is finished")
        return self._handle

    def add_type(self, mnemonic: str, rule_name: str, parameters: str = "", format: str = "") -> None:
        """Adds `!dialect.mnemonic`, which signatures call `rule_name`, with parameters such as `width: I32`."""
        term = c.mlircDialectDefAddType(self._raw, mnemonic, rule_name, parameters)
        if format:
            c.mlircTermDefSetFormat(term, format)

    def add_attribute(self, mnemonic: str, rule_name: str, parameters: str = "", format: str = "") -> None:
        """The same for `#dialect.mnemonic`."""
        term = c.mlircDialectDefAddAttribute(self._raw, mnemonic, rule_name, parameters)
        if format:
            c.mlircTermDefSetFormat(term, format)

    def add_op(
        self,
        mnemonic: str,
        signature: str,
        format: str = "",
        traits: int = 0,
        *,
        verify: Callable[[Operation], None] | None = None,
        fold: Fold | None = None,
        patterns: Sequence[Pattern] = (),
        terminator: str | None = None,
    ) -> None:
        """Adds an operation. `verify` raises what is wrong, and `terminator` names the implicit one of its regions."""
        op = c.mlircDialectDefAddOp(self._raw, mnemonic, signature, format, traits)
        if verify:
            c.mlircOpDefSetVerifier(op, *_verifier(verify))
        if fold:
            c.mlircOpDefSetFold(op, *_folder(fold))
        for pattern in patterns:
            c.mlircOpDefAddPattern(op, *_callback("MlircPatternCallback", functools.partial(_run_pattern, pattern)))
        if terminator:
            c.mlircOpDefSetImplicitTerminator(op, terminator)

    def finish(self) -> Dialect:
        """Checks the definition, and ends it."""
        raw, self._handle = self._raw, None
        ffi.gc(raw, None)
        return Dialect(explained(c.mlircDialectDefFinish, raw))


def register_pass(
    name: str,
    run: Callable[..., None],
    *,
    description: str = "",
    anchor: str = "",
    options: Mapping[str, Option] | None = None,
    dependencies: Sequence[Dialect] = (),
) -> None:
    """Lets pipelines name a pass, which runs on operations called `anchor`, or on any.

    `options` has the default of each option. `run` gets the operation, and the options as keywords with `_` for `-`.
    """
    defaults = dict(options or {})

    def read(state: Raw, option: str) -> Option:
        value = c.mlircPassRunGetOption(state, option)
        if isinstance(defaults[option], list):
            return [c.mlircPassRunGetOptionString(state, option, i) for i in range(value)]
        return bool(value) if isinstance(defaults[option], bool) else value

    def call(raw: Raw, state: Raw) -> tuple[bool]:
        def body(context: Context) -> bool:
            run(Operation._wrap(Owner(context), raw), **{key.replace("-", "_"): read(state, key) for key in defaults})
            return True

        return (guarded(Frame(raw, is_pass=True), lib.mlirOperationGetLocation(raw), body, False),)

    definition = c.mlircPassDefCreate(name, description, anchor, *_callback("MlircPassCallback", call))
    for dependency in dependencies:
        c.mlircPassDefAddDependency(definition, dependency._raw)
    for option, value in defaults.items():
        kinds = {bool: lib.MlircOptionBool, int: lib.MlircOptionInteger, list: lib.MlircOptionStrings}
        text = ",".join(value) if isinstance(value, list) else str(value).lower()
        c.mlircPassDefAddOption(definition, option, kinds[type(value)], text, "", "")
    explained(c.mlircPassDefRegister, definition)
