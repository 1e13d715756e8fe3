"""Loads the library, and calls it with Python's values and exceptions."""

import shutil
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

from ._ffi import ffi as _ffi

Raw: TypeAlias = Any
"""A value of cffi."""

ffi: Raw = _ffi


class MLIRError(Exception):
    """An error diagnostic or a misuse. If a callback's exception was the reason, that is its cause."""


class StaleError(MLIRError):
    """An object was used after the IR that it stands for had been destroyed."""


class Handle:
    """An object that stands for a handle of the C API."""

    @property
    def _raw(self) -> Raw:
        raise NotImplementedError


def _library_path() -> str:
    name = "libmlirc.so.1"
    bundled = Path(__file__).with_name(name)
    if bundled.exists():
        return str(bundled)
    if shutil.which("pkg-config"):
        found = subprocess.run(["pkg-config", "--variable=libdir", "mlirc"], capture_output=True, text=True)
        installed = Path(found.stdout.strip(), name)
        if installed.is_absolute() and installed.exists():
            return str(installed)
    return name


lib: Raw = ffi.dlopen(_library_path())
lib.mlirRegisterAllPasses()


class _Raised(threading.local):
    exception: BaseException | None = None  # the first one of a callback, until the call that led there raises


raised = _Raised()


def decode(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def _string(raw: Raw) -> str:
    return decode(ffi.unpack(raw.data, raw.length)) if raw.length else ""


def _argument(value: object) -> Raw:
    if isinstance(value, Handle):
        return value._raw
    if isinstance(value, str):
        value = value.encode(errors="surrogateescape")
    if isinstance(value, bytes):
        return (ffi.from_buffer(value), len(value))
    if isinstance(value, list):
        return [_argument(item) for item in value]
    return (ffi.NULL,) if value is None else value


def _exception(errors: Raw, cause: BaseException | None) -> BaseException:
    error = MLIRError(_string(lib.mlircErrorsGetText(errors)) if errors.ptr else "a callback failed")
    lib.mlircErrorsDestroy(errors)
    error.__cause__ = cause
    return error if cause is None or isinstance(cause, Exception) else cause


class _CheckedLibrary:
    """The C functions, which here take wrappers, strings, lists and None, and raise the errors that they report."""

    def __getattr__(self, name: str) -> Callable[..., Any]:
        function = getattr(lib, name)
        results: dict[str, Raw] = {"MlirStringRef": _string, "MlirLogicalResult": lambda result: bool(result.value)}
        convert = results.get(ffi.typeof(function).result.cname.removeprefix("struct "), lambda result: result)

        def call(*arguments: object) -> Raw:
            converted = [_argument(argument) for argument in arguments]
            outer, raised.exception = raised.exception, None
            lib.mlircErrorScopeBegin()
            try:
                result = function(*converted)
            finally:
                errors = lib.mlircErrorScopeEnd()
                cause, raised.exception = raised.exception, outer
            if errors.ptr or cause:
                raise _exception(errors, cause)
            return convert(result)

        setattr(self, name, call)
        return call


c = _CheckedLibrary()


def require(succeeded: object, message: str) -> None:
    """Raises for a failure whose diagnostics went to a handler, or that has none."""
    if not succeeded:
        raise MLIRError(message)


@ffi.callback("MlirStringCallback")  # type: ignore[misc]
def _append(piece: Raw, pieces: Raw) -> None:
    if piece.length:
        ffi.from_handle(pieces).append(ffi.unpack(piece.data, piece.length))


def collect(function: Callable[..., Any], *arguments: object) -> tuple[Raw, bytes]:
    """Calls a function whose last parameters are a string callback, and returns its result and its output."""
    pieces: list[bytes] = []
    return function(*arguments, _append, ffi.new_handle(pieces)), b"".join(pieces)


def printed(function: Callable[..., Any], *arguments: object) -> str:
    return decode(collect(function, *arguments)[1])


def explained(function: Callable[..., Any], *arguments: object) -> Raw:
    """Calls a function that passes the reason for its failure to a string callback."""
    result, reason = collect(function, *arguments)
    require(getattr(result, "ptr", result), decode(reason))
    return result
