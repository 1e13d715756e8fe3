"""Running code."""

import ctypes
from collections.abc import Sequence

from ._capi import Raw, c, ffi, lib, require
from ._context import Resource
from ._operations import Module

__all__ = ["ExecutionEngine"]


class ExecutionEngine(Resource):
    """The native code of a module in the `llvm` dialect, as the pass `lower-to-llvm` leaves it.

    Making one opens libLLVM and the shared libraries, and runs the module's global constructors.
    """

    def __init__(self, module: Module, opt_level: int = 2, shared_libs: Sequence[str] = ()) -> None:
        raw = c.mlirExecutionEngineCreate(module, opt_level, len(shared_libs), list(shared_libs), False, False)
        require(raw.ptr, "the module could not be compiled")
        super().__init__(module.context, raw, lib.mlirExecutionEngineDestroy)
        c.mlirExecutionEngineInitialize(self)

    def raw_lookup(self, name: str) -> int:
        """The address of a function, which is valid as long as the engine; zero if there is none."""
        return int(ffi.cast("uintptr_t", c.mlirExecutionEngineLookup(self, name)))

    def invoke(self, name: str, *ctypes_args: Raw) -> None:
        """Calls a function, given a `ctypes` pointer to each argument, and then one to its result if it has any.

        A function that had `llvm.emit_c_interface` is called through that interface. As with any call through
        `ctypes`, nothing checks that they have the function's types.
        """
        packed = c.mlirExecutionEngineLookupPacked(self, f"_mlir_ciface_{name}") or c.mlirExecutionEngineLookupPacked(
            self, name
        )
        require(packed, f"the module has no function '{name}'")
        pointers = [ffi.cast("void *", ctypes.cast(each, ctypes.c_void_p).value or 0) for each in ctypes_args]
        ffi.cast("void (*)(void **)", packed)(pointers)
