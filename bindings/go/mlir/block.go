package mlir

// #include "callbacks.h"
import "C"

import (
	"iter"
	"slices"
	"unsafe"
)

// Region is a list of blocks inside an operation.
type Region struct{ raw C.MlirRegion }

// Blocks iterates over its blocks.
func (r Region) Blocks() iter.Seq[Block] {
	return chain(
		func() Block { return Block{C.mlirRegionGetFirstBlock(some(r).raw)} },
		func(b Block) Block { return Block{C.mlirBlockGetNextInRegion(b.raw)} })
}

// AppendBlock adds an empty block with arguments of these types.
func (r Region) AppendBlock(location Location, arguments ...Type) (Block, error) {
	locations := slices.Repeat([]Location{location}, len(arguments))
	block, err := made(func() Block {
		return Block{C.mlirBlockCreate(count(arguments), array[C.MlirType](arguments), array[C.MlirLocation](locations))}
	})
	if err == nil {
		err = checked(func() { C.mlirRegionAppendOwnedBlock(r.raw, block.raw) })
	}
	if err != nil {
		C.mlirBlockDestroy(block.raw)
		return Block{}, err
	}
	return block, nil
}

// Block is a list of operations, with arguments.
type Block struct{ raw C.MlirBlock }

// Parent returns the operation that it is in.
func (b Block) Parent() Operation { return Operation{C.mlirBlockGetParentOperation(some(b).raw)} }

// Operations iterates over its operations. The loop may erase the current one.
func (b Block) Operations() iter.Seq[Operation] {
	return chain(
		func() Operation { return Operation{C.mlirBlockGetFirstOperation(some(b).raw)} },
		func(op Operation) Operation { return Operation{C.mlirOperationGetNextInBlock(op.raw)} })
}

// Terminator returns its last operation if that is a terminator, and else the zero value.
func (b Block) Terminator() Operation { return Operation{C.mlirBlockGetTerminator(some(b).raw)} }

// Arguments returns its arguments.
func (b Block) Arguments() []Value {
	return gather(C.mlirBlockGetNumArguments(some(b).raw), func(i C.intptr_t) Value { return Value{C.mlirBlockGetArgument(b.raw, i)} })
}

func (b Block) String() string {
	return string(collect(func(f C.MlirStringCallback, data unsafe.Pointer) { C.mlirBlockPrint(some(b).raw, f, data) }))
}

// Value is a result of an operation, or an argument of a block.
type Value struct{ raw C.MlirValue }

// Type returns its type.
func (v Value) Type() Type { return Type{C.mlirValueGetType(some(v).raw)} }

// DefiningOp returns the operation that it is a result of; the zero value for an argument.
func (v Value) DefiningOp() Operation {
	if !C.mlirValueIsAOpResult(some(v).raw) {
		return Operation{}
	}
	return Operation{C.mlirOpResultGetOwner(v.raw)}
}

// Constant returns the constant that defines it, or the zero value.
func (v Value) Constant() Attribute { return Attribute{C.mlircValueGetConstant(some(v).raw)} }

// Users returns the operation of each use.
func (v Value) Users() (users []Operation) {
	for use := C.mlirValueGetFirstUse(some(v).raw); use.ptr != nil; use = C.mlirOpOperandGetNextUse(use) {
		users = append(users, Operation{C.mlirOpOperandGetOwner(use)})
	}
	return users
}

// ReplaceAllUsesWith makes its users use another value.
func (v Value) ReplaceAllUsesWith(other Value) error {
	return checked(func() { C.mlirValueReplaceAllUsesOfWith(v.raw, other.raw) })
}

func (v Value) String() string {
	return string(collect(func(f C.MlirStringCallback, data unsafe.Pointer) { C.mlirValuePrint(some(v).raw, f, data) }))
}
