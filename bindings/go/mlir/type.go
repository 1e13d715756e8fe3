package mlir

// #include "callbacks.h"
import "C"

import (
	"math"
	"unsafe"
)

// Type is a type. Those without a constructor here come from [Context.ParseType].
type Type struct{ raw C.MlirType }

// Dynamic stands for a size that is not known.
const Dynamic = math.MinInt64

// ParseType returns the type that the text spells.
func (c Context) ParseType(source string) (Type, error) {
	return made(func() Type { return Type{C.mlirTypeParseGet(c.raw, ref(source))} })
}

// IntegerType returns the signless integer type of this many bits.
func (c Context) IntegerType(width uint16) Type {
	return Type{C.mlirIntegerTypeGet(some(c).raw, C.uint(width))}
}

// IndexType returns index.
func (c Context) IndexType() Type { return Type{C.mlirIndexTypeGet(some(c).raw)} }

// F32Type returns f32.
func (c Context) F32Type() Type { return Type{C.mlirF32TypeGet(some(c).raw)} }

// F64Type returns f64.
func (c Context) F64Type() Type { return Type{C.mlirF64TypeGet(some(c).raw)} }

// FunctionType returns (inputs) -> results.
func (c Context) FunctionType(inputs, results []Type) (Type, error) {
	return made(func() Type {
		return Type{C.mlirFunctionTypeGet(c.raw, count(inputs), array[C.MlirType](inputs), count(results), array[C.MlirType](results))}
	})
}

// TensorType returns the tensor type of this shape.
func TensorType(shape []int64, element Type) (Type, error) {
	return made(func() Type {
		return Type{C.mlirRankedTensorTypeGet(count(shape), array[C.int64_t](shape), element.raw, C.MlirAttribute{})}
	})
}

// MemRefType returns the memref type of this shape, with the identity layout.
func MemRefType(shape []int64, element Type) (Type, error) {
	return made(func() Type {
		return Type{C.mlirMemRefTypeContiguousGet(element.raw, count(shape), array[C.int64_t](shape), C.MlirAttribute{})}
	})
}

// VectorType returns the vector type of this shape.
func VectorType(shape []int64, element Type) (Type, error) {
	return made(func() Type { return Type{C.mlirVectorTypeGet(count(shape), array[C.int64_t](shape), element.raw)} })
}

// Context returns its context.
func (t Type) Context() Context { return Context{C.mlirTypeGetContext(some(t).raw)} }

// ClassName returns the full name of its class, such as "builtin.integer".
func (t Type) ClassName() string { return text(C.mlircTypeGetClassName(some(t).raw)) }

// IntegerWidth returns the number of bits, if it is an integer type.
func (t Type) IntegerWidth() (int, bool) {
	if !C.mlirTypeIsAInteger(some(t).raw) {
		return 0, false
	}
	return int(C.mlirIntegerTypeGetWidth(t.raw)), true
}

// Element returns the type of the elements, if it is a vector, tensor or memref type.
func (t Type) Element() (Type, bool) {
	if !C.mlirTypeIsAShaped(some(t).raw) {
		return Type{}, false
	}
	return Type{C.mlirShapedTypeGetElementType(t.raw)}, true
}

// Shape returns the sizes, if it has a rank.
func (t Type) Shape() ([]int64, bool) {
	if !C.mlirTypeIsAShaped(some(t).raw) || !C.mlirShapedTypeHasRank(t.raw) {
		return nil, false
	}
	size := func(i C.intptr_t) int64 { return int64(C.mlirShapedTypeGetDimSize(t.raw, i)) }
	return gather(C.intptr_t(C.mlirShapedTypeGetRank(t.raw)), size), true
}

// Signature returns the inputs and the results, if it is a function type.
func (t Type) Signature() (inputs, results []Type, ok bool) {
	if !C.mlirTypeIsAFunction(some(t).raw) {
		return nil, nil, false
	}
	input := func(i C.intptr_t) Type { return Type{C.mlirFunctionTypeGetInput(t.raw, i)} }
	result := func(i C.intptr_t) Type { return Type{C.mlirFunctionTypeGetResult(t.raw, i)} }
	return gather(C.mlirFunctionTypeGetNumInputs(t.raw), input), gather(C.mlirFunctionTypeGetNumResults(t.raw), result), true
}

func (t Type) String() string {
	return string(collect(func(f C.MlirStringCallback, data unsafe.Pointer) { C.mlirTypePrint(some(t).raw, f, data) }))
}
