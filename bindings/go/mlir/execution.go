package mlir

// #include "callbacks.h"
import "C"

import (
	"fmt"
	"reflect"
	"runtime"
	"unsafe"
)

// ExecutionEngine holds the native code of a module.
type ExecutionEngine struct{ raw C.MlirExecutionEngine }

// NewExecutionEngine compiles a module in the llvm dialect, as the pass lower-to-llvm leaves it, at a level from 0 to 3.
// It opens libLLVM and the shared libraries, and runs the module's global constructors. The engine must be destroyed.
func NewExecutionEngine(module Module, level int, sharedLibraries ...string) (ExecutionEngine, error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	paths := make([]C.MlirStringRef, len(sharedLibraries))
	for i, path := range sharedLibraries {
		paths[i] = ref(path)
		pinner.Pin(paths[i].data)
	}
	return made(func() ExecutionEngine {
		raw := C.mlirExecutionEngineCreate(C.mlirModuleFromOperation(module.raw), C.int(level), C.int(len(paths)), unsafe.SliceData(paths), false, false)
		if raw.ptr != nil {
			C.mlirExecutionEngineInitialize(raw)
		}
		return ExecutionEngine{raw}
	})
}

// Destroy frees the code.
func (e ExecutionEngine) Destroy() { C.mlirExecutionEngineDestroy(e.raw) }

// Lookup returns the address of a function, or nil.
func (e ExecutionEngine) Lookup(name string) unsafe.Pointer {
	address, _ := made(func() unsafe.Pointer { return C.mlirExecutionEngineLookup(e.raw, ref(name)) })
	return address
}

// Invoke calls a function, given a pointer to each of its arguments, and then one to its result if it has any. They must
// have the function's types, and any Go memory that they in turn point to must be pinned.
func (e ExecutionEngine) Invoke(name string, arguments ...any) error {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	pointers := make([]unsafe.Pointer, len(arguments)+1)
	for i, argument := range arguments {
		value := reflect.ValueOf(argument)
		if value.Kind() != reflect.Pointer || value.IsNil() {
			return &Error{fmt.Sprintf("argument %d of '%s' is no pointer to a value", i, name)}
		}
		pinner.Pin(argument)
		pointers[i] = value.UnsafePointer()
	}
	var packed unsafe.Pointer
	lookup := func() bool { packed = C.mlirExecutionEngineLookupPacked(e.raw, ref(name)); return packed != nil }
	if err := succeeded(lookup, fmt.Sprintf("the module has no function '%s'", name)); err != nil {
		return err
	}
	C.mlircGoCallPacked(packed, &pointers[0])
	return nil
}
