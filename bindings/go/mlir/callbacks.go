package mlir

// #include "callbacks.h"
import "C"

import (
	"fmt"
	"runtime/cgo"
	"strings"
	"unsafe"
)

// caught turns a panic into an error.
func caught(body func() error) (err error) {
	defer func() {
		if reason := recover(); reason != nil {
			err = fmt.Errorf("a callback panicked: %v", reason)
		}
	}()
	return body()
}

// guarded runs a callback. Its error or panic is reported at the location, and gives the zero value.
func guarded[T any](location C.MlirLocation, body func() (T, error)) T {
	var result, none T
	err := caught(func() (err error) { result, err = body(); return })
	if err == nil {
		return result
	}
	message := C.CString(strings.ReplaceAll(fmt.Sprint(err), "\x00", `\0`))
	defer C.free(unsafe.Pointer(message))
	C.mlirEmitError(location, message)
	return none
}

//export mlircGoRelease
func mlircGoRelease(data unsafe.Pointer) {
	(*(*cgo.Handle)(data)).Delete()
	C.free(data)
}

//export mlircGoAppend
func mlircGoAppend(piece C.MlirStringRef, data unsafe.Pointer) {
	output := retained[*[]byte](data)
	*output = append(*output, view(piece)...)
}

//export mlircGoVerify
func mlircGoVerify(op C.MlirOperation, data unsafe.Pointer) C.MlirLogicalResult {
	return logical(guarded(C.mlirOperationGetLocation(op), func() (bool, error) {
		return true, retained[func(Operation) error](data)(Operation{op})
	}))
}

//export mlircGoFold
func mlircGoFold(op C.MlirOperation, constants *C.MlirAttribute, results *C.MlirValueOrAttr, data unsafe.Pointer) C.MlirFoldStatus {
	return guarded(C.mlirOperationGetLocation(op), func() (C.MlirFoldStatus, error) {
		known := unsafe.Slice(constants, C.mlirOperationGetNumOperands(op))
		folded, err := retained[Fold](data)(Operation{op}, gather(count(known), func(i C.intptr_t) Attribute { return Attribute{known[i]} }))
		if err != nil || folded == nil {
			return C.MlirFoldFailed, err
		}
		if count(folded) != C.mlirOperationGetNumResults(op) {
			return C.MlirFoldFailed, &Error{"a fold must return one value or constant for each result"}
		}
		copy(unsafe.Slice((*ValueOrAttr)(unsafe.Pointer(results)), len(folded)), folded)
		return C.MlirFoldReplaced, nil
	})
}

//export mlircGoMaterialize
func mlircGoMaterialize(rewriter C.MlirRewriterBase, value C.MlirAttribute, to C.MlirType, location C.MlirLocation, data unsafe.Pointer) C.MlirOperation {
	return guarded(location, func() (Operation, error) {
		return retained[Materializer](data)(lentBuilder(rewriter, location), Attribute{value}, Type{to})
	}).raw
}

//export mlircGoPattern
func mlircGoPattern(rewriter C.MlirRewriterBase, op C.MlirOperation, data unsafe.Pointer) C.bool {
	location := C.mlirOperationGetLocation(op)
	return C.bool(guarded(location, func() (bool, error) {
		return retained[Pattern](data)(lentBuilder(rewriter, location), Operation{op})
	}))
}

//export mlircGoSetPattern
func mlircGoSetPattern(_ C.MlirRewritePattern, op C.MlirOperation, rewriter C.MlirPatternRewriter, data unsafe.Pointer) C.MlirLogicalResult {
	return logical(bool(mlircGoPattern(C.mlirPatternRewriterAsBase(rewriter), op, data)))
}

//export mlircGoPass
func mlircGoPass(op C.MlirOperation, run C.MlircPassRun, data unsafe.Pointer) C.MlirLogicalResult {
	return logical(guarded(C.mlirOperationGetLocation(op), func() (bool, error) {
		pass := retained[Pass](data)
		return true, pass.Run(Operation{op}, pass.read(run))
	}))
}

//export mlircGoLegality
func mlircGoLegality(op C.MlirOperation, data unsafe.Pointer) C.MlircLegality {
	isLegal := func() (bool, error) { return retained[func(Operation) bool](data)(Operation{op}), nil }
	if guarded(C.mlirOperationGetLocation(op), isLegal) {
		return C.MlircLegalityLegal
	}
	return C.MlircLegalityIllegal
}

//export mlircGoConvertType
func mlircGoConvertType(from C.MlirType, data unsafe.Pointer) C.MlirType {
	return guarded(C.mlirLocationUnknownGet(C.mlirTypeGetContext(from)), func() (Type, error) {
		return retained[func(Type) Type](data)(Type{from}), nil
	}).raw
}

//export mlircGoConvertValue
func mlircGoConvertValue(rewriter C.MlirRewriterBase, value C.MlirValue, to C.MlirType, location C.MlirLocation, data unsafe.Pointer) C.MlirValue {
	return guarded(location, func() (Value, error) {
		return retained[Materialization](data)(lentBuilder(rewriter, location), Value{value}, Type{to})
	}).raw
}

//export mlircGoConversionPattern
func mlircGoConversionPattern(rewriter C.MlirRewriterBase, op C.MlirOperation, n C.intptr_t, operands *C.MlirValue, data unsafe.Pointer) C.bool {
	location := C.mlirOperationGetLocation(op)
	converted := gather(n, func(i C.intptr_t) Value { return Value{unsafe.Slice(operands, n)[i]} })
	return C.bool(guarded(location, func() (bool, error) {
		return retained[ConversionPattern](data)(lentBuilder(rewriter, location), Operation{op}, converted)
	}))
}

//export mlircGoPluginInfo
func mlircGoPluginInfo() *C.MlircPluginInfo { return plugin.info }

//export mlircGoRegisterPlugin
func mlircGoRegisterPlugin(host C.MlircPluginHost) C.MlirLogicalResult {
	if err := caught(func() error { return plugin.register(PluginHost{host}) }); err != nil {
		return C.mlircPluginFail(host, ref(fmt.Sprint(err)))
	}
	return logical(true)
}
