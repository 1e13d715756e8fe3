"""Rewriting with patterns."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from ._capi import Raw, c, ffi, lib, require
from ._context import Context, Frame, guarded
from ._lifetime import Owner, check_may_destroy
from ._operations import InsertionPoint, Module, Operation, Value, to_value

__all__ = ["Pattern", "Replacement", "apply_patterns_and_fold_greedily"]

Replacement: TypeAlias = Operation | Value | Sequence[Operation | Value]
"""What stands for the results of an operation, which is then erased."""

Pattern: TypeAlias = Callable[[Operation], Replacement | None]
"""Builds a replacement, which goes before the operation and has its location; or builds nothing and returns None."""


def _run_pattern(pattern: Pattern, rewriter: Raw, raw: Raw) -> bool:
    def run(context: Context) -> bool:
        op = Operation._wrap(Owner(context), raw)
        with InsertionPoint(op):
            replacement = pattern(op)
        if replacement is None:
            return False
        if isinstance(replacement, Operation | Value):
            replacement = replacement.results if isinstance(replacement, Operation) else [replacement]
        values = [to_value(each) for each in replacement]
        c.mlirRewriterBaseReplaceOpWithValues(rewriter, op, len(values), values)
        return True

    return guarded(Frame(raw, rewriter=rewriter), lib.mlirOperationGetLocation(raw), run, False)


@ffi.callback("MlirLogicalResult(MlirRewritePattern, MlirOperation, MlirPatternRewriter, void *)")  # type: ignore[misc]
def _match_and_rewrite(_pattern: Raw, op: Raw, rewriter: Raw, data: Raw) -> tuple[bool]:
    return (_run_pattern(ffi.from_handle(data), lib.mlirPatternRewriterAsBase(rewriter), op),)


def apply_patterns_and_fold_greedily(
    root: Operation | Module, patterns: Mapping[str, Pattern], *, canonicalize: bool = False
) -> None:
    """Folds, rewrites and erases dead operations inside `root` until nothing changes.

    `patterns` has the pattern for each name of an operation. `canonicalize` adds those of the loaded dialects.
    """
    op = root.operation
    check_may_destroy(op._raw, only_contents=True)
    handles = {name: ffi.new_handle(pattern) for name, pattern in patterns.items()}
    with ffi.gc(c.mlirRewritePatternSetCreate(op.context), lib.mlirRewritePatternSetDestroy) as growing:
        for name, data in handles.items():
            callbacks = (ffi.NULL, ffi.NULL, _match_and_rewrite)
            pattern = c.mlirOpRewritePatternCreate(name, 1, op.context, callbacks, data, 0, ffi.NULL)
            c.mlirRewritePatternSetAdd(growing, pattern)
        if canonicalize:
            c.mlircRewritePatternSetAddCanonicalizations(growing)
        with (
            ffi.gc(c.mlirFreezeRewritePattern(growing), lib.mlirFrozenRewritePatternSetDestroy) as frozen,
            ffi.gc(c.mlirGreedyRewriteDriverConfigCreate(), lib.mlirGreedyRewriteDriverConfigDestroy) as config,
        ):
            require(c.mlirApplyPatternsAndFoldGreedilyWithOp(op, frozen, config), "the rewrites did not converge")
