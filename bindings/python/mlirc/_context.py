"""Contexts, locations and diagnostics, and the defaults that `with` sets for a thread."""

from __future__ import annotations

import contextlib
import dataclasses
import enum
import os
import threading
import weakref
from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar, Self, TypeVar

from ._capi import Handle, MLIRError, Raw, StaleError, c, explained, ffi, lib, printed, raised

T = TypeVar("T")


@dataclasses.dataclass
class Frame:
    """A callback that is running."""

    subject: Raw = None  # the operation that it is about; with none, it may destroy no IR at all
    is_pass: bool = False  # whether it may destroy what is inside that operation
    rewriter: Raw = None  # what it must insert operations through


class _Thread(threading.local):
    def __init__(self) -> None:
        self.defaults: list[Default] = []
        self.frames: list[Frame] = []


thread = _Thread()


class Default:
    """An object that `with` makes the default of its kind, and its context the default context."""

    context: Context

    def __enter__(self) -> Self:
        thread.defaults.append(self)
        return self

    def __exit__(self, *exception: object) -> None:
        thread.defaults.pop()


def default(kind: type[T], context: Context) -> T | None:
    """The innermost default of a kind, unless another context has been entered since."""
    for entered in reversed(thread.defaults):
        if entered.context is not context:
            return None
        if isinstance(entered, kind):
            return entered
    return None


def resolve(context: Context | None) -> Context:
    if context is None and not thread.defaults:
        raise MLIRError("a context is needed: pass one, or use `with Context():`")
    return context or thread.defaults[-1].context


def finalize(wrapper: object, context: Context, release: Callable[[], None]) -> Raw:
    """Has `release` called when the wrapper is collected, while the context's memory is still there."""
    finalizer: Raw = weakref.finalize(wrapper, lambda _life: release(), context._life)
    finalizer.atexit = False
    return finalizer


class Resource(Handle):
    """A handle that is destroyed with its wrapper, and before its context."""

    def __init__(self, context: Context, raw: Raw, destroy: Callable[[Raw], None]) -> None:
        self.context = context
        self._handle = raw
        self._finalizer = finalize(self, context, lambda: destroy(raw))

    @property
    def _raw(self) -> Raw:
        if not self._finalizer.alive:
            raise StaleError(f"this {type(self).__name__} has been destroyed")
        return self._handle


class DiagnosticSeverity(enum.IntEnum):
    """How grave a diagnostic is."""

    ERROR = 0
    WARNING = 1
    NOTE = 2
    REMARK = 3


@dataclasses.dataclass(frozen=True)
class Diagnostic:
    """A copy of a diagnostic."""

    severity: DiagnosticSeverity
    location: Location
    message: str
    notes: tuple[Diagnostic, ...]

    @staticmethod
    def _copy(context: Context, raw: Raw) -> Diagnostic:
        notes = (c.mlirDiagnosticGetNote(raw, i) for i in range(c.mlirDiagnosticGetNumNotes(raw)))
        return Diagnostic(
            DiagnosticSeverity(c.mlirDiagnosticGetSeverity(raw)),
            Location._wrap(context, c.mlirDiagnosticGetLocation(raw)),
            printed(c.mlirDiagnosticPrint, raw),
            tuple(Diagnostic._copy(context, note) for note in notes),
        )


class Context(Resource, Default):
    """Owns types, attributes and locations. It knows all of the library's dialects, and loads them on demand."""

    _by_address: ClassVar[weakref.WeakValueDictionary[Raw, Context]] = weakref.WeakValueDictionary()

    def __init__(self) -> None:
        raw = c.mlirContextCreate()
        self._life = ffi.gc(raw, lib.mlirContextDestroy)
        self._handlers: list[Raw] = []
        super().__init__(self, raw, lambda raw: None)
        Context._by_address[raw.ptr] = self
        with self._registry() as registry:
            c.mlirRegisterAllDialects(registry)

    @contextlib.contextmanager
    def _registry(self) -> Iterator[Raw]:
        registry = ffi.gc(c.mlirDialectRegistryCreate(), lib.mlirDialectRegistryDestroy)
        yield registry
        c.mlirContextAppendDialectRegistry(self, registry)

    @property
    def allow_unregistered_dialects(self) -> bool:
        """Whether operations of unknown dialects are accepted, in generic form."""
        return c.mlirContextGetAllowUnregisteredDialects(self)

    @allow_unregistered_dialects.setter
    def allow_unregistered_dialects(self, allow: bool) -> None:
        c.mlirContextSetAllowUnregisteredDialects(self, allow)

    @property
    def assume_like_mlir(self) -> bool:
        """Whether passes assume what MLIR's do.

        That is: memref arguments do not overlap, index arguments are not negative, sizes fit 32 bits, and unregistered
        operations are harmless.
        """
        return c.mlircContextGetAssumeLikeMlir(self)

    @assume_like_mlir.setter
    def assume_like_mlir(self, assume: bool) -> None:
        c.mlircContextSetAssumeLikeMlir(self, assume)

    def load_plugin(self, path: str | os.PathLike[str]) -> None:
        """Loads a plugin, registers its passes, and offers its dialects to this context."""
        with self._registry() as registry:
            explained(c.mlircLoadPlugin, os.fspath(path), registry)

    def attach_diagnostic_handler(self, handler: Callable[[Diagnostic], bool]) -> Callable[[], None]:
        """Offers each diagnostic to `handler`, which returns whether it took it. Returns a function that detaches it.

        An error that no handler takes is raised.
        """
        address = self._raw.ptr

        def handle(raw: Raw, _data: Raw) -> tuple[bool]:
            try:
                with running(Frame()):
                    return (bool(handler(Diagnostic._copy(Context._by_address[address], raw))),)
            except BaseException as exception:
                raised.exception = raised.exception or exception
                return (False,)

        self._handlers.append(ffi.callback("MlirDiagnosticHandler", handle))
        identifier = c.mlirContextAttachDiagnosticHandler(self, self._handlers[-1], ffi.NULL, ffi.NULL)
        return lambda: c.mlirContextDetachDiagnosticHandler(self, identifier)


class Term(Handle):
    """Something immutable that a context owns. Equal ones have the same handle."""

    context: Context
    _handle: Raw
    _printer: ClassVar[str]

    @classmethod
    def _wrap(cls, context: Context, raw: Raw) -> Self:
        if not raw.ptr:
            raise MLIRError(f"there is no such {cls.__name__}")
        term = object.__new__(cls._class_of(raw))
        term.context, term._handle = context, raw
        return term

    @classmethod
    def _class_of(cls, raw: Raw) -> type[Self]:
        return cls

    @classmethod
    def _get(cls, context: Context | None, function: Callable[..., Any], *arguments: object) -> Self:
        context = resolve(context)
        return cls._wrap(context, function(context, *arguments))

    @property
    def _raw(self) -> Raw:
        return self.context._raw and self._handle

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Term) and self._handle.ptr == other._handle.ptr

    def __hash__(self) -> int:
        return hash(self._handle.ptr)

    def __str__(self) -> str:
        return printed(getattr(c, self._printer), self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self})"


class ClassifiedTerm(Term):
    """A type or an attribute. Its Python class is the most specific one whose test it passes."""

    _test: ClassVar[str]

    def __init__(self, cast_from: Term) -> None:
        if not isinstance(cast_from, type(self)):
            raise ValueError(f"{cast_from!r} is no {type(self).__name__}")
        self.context, self._handle = cast_from.context, cast_from._handle

    @classmethod
    def _class_of(cls, raw: Raw) -> type[Self]:
        for subclass in cls.__subclasses__():
            if "_test" in vars(subclass) and getattr(lib, subclass._test)(raw):
                return subclass._class_of(raw)
        return cls


class Location(Term, Default):
    """Where an operation comes from. As a `with` block, it is the location of the operations that are built there."""

    _printer = "mlirLocationPrint"

    @classmethod
    def unknown(cls, context: Context | None = None) -> Location:
        """No particular place."""
        return cls._get(context, c.mlirLocationUnknownGet)

    @classmethod
    def file(cls, filename: str, line: int, col: int, context: Context | None = None) -> Location:
        """A place in a file."""
        return cls._get(context, c.mlirLocationFileLineColGet, filename, line, col)

    @classmethod
    def name(cls, name: str, child: Location | None = None, context: Context | None = None) -> Location:
        """A named place."""
        return cls._get(context, c.mlirLocationNameGet, name, child)

    @classmethod
    def fused(cls, locations: Sequence[Location], context: Context | None = None) -> Location:
        """Several places at once."""
        return cls._get(context, c.mlirLocationFusedGet, len(locations), list(locations), None)


def locate(loc: Location | None, context: Context | None = None) -> Location:
    """The given location, else the default one, else the unknown one."""
    if loc is not None:
        return loc
    context = resolve(context)
    return default(Location, context) or Location.unknown(context)


@contextlib.contextmanager
def running(frame: Frame) -> Iterator[None]:
    """Runs a callback, which sees none of the thread's defaults."""
    outer, thread.defaults = thread.defaults, []
    thread.frames.append(frame)
    try:
        yield
    finally:
        thread.frames.pop()
        thread.defaults = outer


def guarded(frame: Frame, where: Raw, body: Callable[[Context], T], failure: T) -> T:
    """Runs a callback with `where` as the default location. An exception becomes an error there, and `failure`."""
    try:
        context = Context._by_address[lib.mlirLocationGetContext(where).ptr]
        with running(frame), Location._wrap(context, where):
            return body(context)
    except BaseException as exception:
        message = str(exception) if isinstance(exception, MLIRError) else f"{type(exception).__name__}: {exception}"
        message = message.replace("\0", "\\0").encode(errors="replace").decode()
        raised.exception = raised.exception or exception
        lib.mlirEmitError(where, message.encode())
        return failure
