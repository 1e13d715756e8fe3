// Package mlir is MLIR for Go, on the mlirc library.
//
// Its types are small handles, which compare with ==. The zero value of each means "none", and a method that cannot
// return an error panics on it. A [Context] and a [Module] must be destroyed, the module first; a handle must not be used
// after that, or after a pass has erased its object.
//
// Diagnostics and misuses are returned as an [*Error]. So is the error or the panic of a callback, by the call that led
// there. A callback runs on the goroutine of that call.
package mlir

// #cgo pkg-config: mlirc
// #include "callbacks.h"
import "C"

import (
	"iter"
	"runtime"
	"runtime/cgo"
	"unsafe"
)

// Error holds the error diagnostics or the misuse that a call reported.
type Error struct {
	Message string
}

func (e *Error) Error() string { return e.Message }

// checked makes calls, and returns the errors that they report.
func checked(call func()) (err error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	C.mlircErrorScopeBegin()
	defer func() {
		if errors := C.mlircErrorScopeEnd(); errors.ptr != nil {
			err = &Error{text(C.mlircErrorsGetText(errors))}
			C.mlircErrorsDestroy(errors)
		}
	}()
	call()
	return nil
}

// succeeded is checked, for a call that also says whether it worked. A host's handler may have taken its errors.
func succeeded(call func() bool, failure string) error {
	worked := false
	if err := checked(func() { worked = call() }); err != nil || worked {
		return err
	}
	return &Error{failure}
}

// made is checked, for a call that returns a handle.
func made[T comparable](call func() T) (T, error) {
	var handle, none T
	if err := succeeded(func() bool { handle = call(); return handle != none }, "the object could not be made"); err != nil {
		return none, err
	}
	return handle, nil
}

// explained is checked, for a call that passes the reason for its failure to a string callback.
func explained(call func(C.MlirStringCallback, unsafe.Pointer) bool) error {
	var reason []byte
	worked := false
	err := checked(func() { reason = collect(func(f C.MlirStringCallback, data unsafe.Pointer) { worked = call(f, data) }) })
	if err != nil || worked {
		return err
	}
	return &Error{string(reason)}
}

// collect returns what a call passes to its string callback.
func collect(call func(C.MlirStringCallback, unsafe.Pointer)) []byte {
	var output []byte
	data := retain(&output)
	defer mlircGoRelease(data)
	call(C.MlirStringCallback(C.mlircGoAppend), data)
	return output
}

// retain hands a value to the library, as user data that release frees.
func retain(value any) unsafe.Pointer {
	cell := C.malloc(C.sizeof_uintptr_t)
	*(*cgo.Handle)(cell) = cgo.NewHandle(value)
	return cell
}

var release = C.MlircDestructor(C.mlircGoRelease)

func retained[T any](data unsafe.Pointer) T { return (*(*cgo.Handle)(data)).Value().(T) }

// some returns its argument, which must not be the zero handle.
func some[T comparable](handle T) T {
	var none T
	if handle == none {
		panic(&Error{"mlir: use of a zero handle"})
	}
	return handle
}

// ref lends a string to one call.
func ref(s string) C.MlirStringRef {
	return C.MlirStringRef{data: (*C.char)(unsafe.Pointer(unsafe.StringData(s))), length: C.size_t(len(s))}
}

func view(s C.MlirStringRef) []byte     { return unsafe.Slice((*byte)(unsafe.Pointer(s.data)), s.length) }
func text(s C.MlirStringRef) string     { return string(view(s)) }
func count[T any](items []T) C.intptr_t { return C.intptr_t(len(items)) }

// array lends a slice to one call, as an array of the C type with the same layout.
func array[Raw, T any](items []T) *Raw { return (*Raw)(unsafe.Pointer(unsafe.SliceData(items))) }

func logical(worked bool) C.MlirLogicalResult {
	if worked {
		return C.MlirLogicalResult{value: 1}
	}
	return C.MlirLogicalResult{}
}

func gather[T any](n C.intptr_t, item func(C.intptr_t) T) []T {
	items := make([]T, n)
	for i := range n {
		items[i] = item(i)
	}
	return items
}

// chain iterates over a linked list. The loop may erase the current item.
func chain[T comparable](first func() T, next func(T) T) iter.Seq[T] {
	return func(yield func(T) bool) {
		var none T
		for item := first(); item != none; {
			following := next(item)
			if !yield(item) {
				return
			}
			item = following
		}
	}
}
