"""Running pipelines of passes."""

from __future__ import annotations

from ._capi import Raw, c, explained, lib, printed, require
from ._context import Context, Resource, resolve
from ._lifetime import check_may_destroy
from ._operations import Module, Operation

__all__ = ["PassManager"]


class PassManager(Resource):
    """A pipeline of passes, for operations of one name or of any."""

    def __init__(self, anchor_op: str = "any", context: Context | None = None) -> None:
        context = resolve(context)
        super().__init__(context, c.mlirPassManagerCreateOnOperation(context, anchor_op), lib.mlirPassManagerDestroy)
        self._is_running = False

    @property
    def _raw(self) -> Raw:
        require(not self._is_running, "the pass manager is running")
        return super()._raw

    @staticmethod
    def parse(pipeline: str, context: Context | None = None) -> PassManager:
        """The pipeline of a text such as `builtin.module(func.func(cse))`."""
        manager = PassManager(context=context)
        explained(c.mlirParsePassPipeline, c.mlirPassManagerGetAsOpPassManager(manager), pipeline)
        return manager

    def add(self, pipeline: str) -> None:
        """Appends the passes of a text such as `cse,func.func(canonicalize)`."""
        explained(c.mlirOpPassManagerAddPipeline, c.mlirPassManagerGetAsOpPassManager(self), pipeline)

    def run(self, operation: Operation | Module) -> None:
        """Runs the passes. Wrappers of what they erase go stale."""
        check_may_destroy(operation.operation._raw, only_contents=True)
        raw, self._is_running = self._raw, True
        try:
            require(c.mlirPassManagerRunOnOp(raw, operation.operation), "a pass failed")
        finally:
            self._is_running = False

    def __str__(self) -> str:
        return printed(c.mlirPrintPassPipeline, c.mlirPassManagerGetAsOpPassManager(self))
