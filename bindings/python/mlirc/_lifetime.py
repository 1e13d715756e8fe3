"""Who keeps IR alive, and what a callback may destroy."""

from __future__ import annotations

import weakref
from collections.abc import Iterator
from typing import ClassVar, Self

from ._capi import Handle, MLIRError, Raw, StaleError, ffi, lib
from ._context import Context, finalize, thread


class Owner:
    """Keeps a tree of IR alive. All wrappers of its parts hold it."""

    _of_root: ClassVar[weakref.WeakValueDictionary[Raw, Owner]] = weakref.WeakValueDictionary()

    def __init__(self, context: Context, root: Raw = None) -> None:
        """Takes a detached operation; or none, for the IR that a callback is lent."""
        self.context = context
        self.kept: set[Owner] = set()  # the trees that this one uses, or that parts of it have moved to
        if root is not None:
            weak = ffi.gc(lib.mlircOperationGetWeakRef(root), lib.mlircWeakRefRelease)
            self._finalizer = finalize(self, context, lambda: _destroy(root, weak))
            Owner._of_root[root.ptr] = self

    def keep(self, other: Owner) -> None:
        if other is not self:
            self.kept.add(other)

    @staticmethod
    def release(root: Raw, heir: Owner) -> None:
        """Notes that an operation has been put into the tree of `heir`."""
        if owner := Owner._of_root.pop(root.ptr, None):
            owner._finalizer.detach()
            owner.keep(heir)
            for used in owner.kept:
                heir.keep(used)


def _destroy(root: Raw, weak: Raw) -> None:
    if lib.mlircWeakRefIsAlive(weak):
        lib.mlircErrorScopeBegin()  # It is refused if another tree still uses it, and then goes with the context.
        lib.mlirOperationDestroy(root)
        lib.mlircErrorsDestroy(lib.mlircErrorScopeEnd())


class Part(Handle):
    """An operation, block or value, which knows whether it still exists."""

    _weak_getter: ClassVar[str]
    _owner: Owner
    _handle: Raw
    _weak: Raw

    @classmethod
    def _wrap(cls, owner: Owner, raw: Raw) -> Self:
        if not raw.ptr:
            raise MLIRError(f"there is no such {cls.__name__}")
        part = object.__new__(cls)
        part._owner, part._handle = owner, raw
        part._weak = ffi.gc(getattr(lib, cls._weak_getter)(raw), lib.mlircWeakRefRelease)
        return part

    @classmethod
    def _wrap_optional(cls, owner: Owner, raw: Raw) -> Self | None:
        return cls._wrap(owner, raw) if raw.ptr else None

    @property
    def context(self) -> Context:
        """Its context."""
        return self._owner.context

    @property
    def is_alive(self) -> bool:
        """Whether it still exists. If not, any other use raises `StaleError`."""
        return self.context._finalizer.alive and lib.mlircWeakRefIsAlive(self._weak)

    @property
    def _raw(self) -> Raw:
        if not self.is_alive:
            raise StaleError(f"this {type(self).__name__} has been erased")
        return self._handle

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Part) and (self._handle.ptr, self._weak.ptr) == (other._handle.ptr, other._weak.ptr)

    def __hash__(self) -> int:
        return hash(self._handle.ptr)


def _lineage(op: Raw) -> Iterator[Raw]:
    while op.ptr:
        yield op.ptr
        op = lib.mlirOperationGetParentOperation(op)


def check_may_destroy(op: Raw, *, only_contents: bool = False) -> None:
    """Refuses to erase or move what a running callback's caller may still be holding."""
    for frame in thread.frames:
        lineage = list(_lineage(op))
        if frame.subject is not None and list(_lineage(frame.subject))[-1] != lineage[-1]:
            continue
        if not frame.is_pass:
            raise MLIRError("only a pass can erase, move or rewrite the IR that it is called on")
        if frame.subject.ptr not in lineage[0 if only_contents else 1 :]:
            raise MLIRError("a pass can erase, move or rewrite only what is inside its operation")
