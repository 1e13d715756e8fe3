package mlir

// #include "callbacks.h"
import "C"

import (
	"iter"
	"slices"
	"unsafe"
)

// Module is a builtin.module, and the owner of all that is in it.
type Module struct{ Operation }

// NewModule returns an empty module.
func NewModule(location Location) Module {
	return Module{Operation{C.mlirModuleGetOperation(C.mlirModuleCreateEmpty(some(location).raw))}}
}

// ParseModule parses and verifies text or bytecode, and wraps it in a module unless it is one. Locations get the file name.
func (c Context) ParseModule(source, name string) (Module, error) {
	options := C.mlircParseOptionsCreate()
	defer C.mlircParseOptionsDestroy(options)
	C.mlircParseOptionsSetSourceName(options, ref(name))
	return made(func() Module { return Module{Operation{C.mlircParseSource(c.raw, ref(source), options)}} })
}

// Body returns its block.
func (m Module) Body() Block {
	return Block{C.mlirModuleGetBody(C.mlirModuleFromOperation(some(m).raw))}
}

// Clone returns a deep copy.
func (m Module) Clone() Module { return Module{Operation{C.mlirOperationClone(some(m).raw)}} }

// Operation is an operation.
type Operation struct{ raw C.MlirOperation }

// Destroy erases it and all that is inside it. Nothing else may use its results.
func (o Operation) Destroy() error { return checked(func() { C.mlirOperationDestroy(o.raw) }) }

// Context returns its context.
func (o Operation) Context() Context { return Context{C.mlirOperationGetContext(some(o).raw)} }

// Name returns its full name, such as "arith.addi".
func (o Operation) Name() string {
	return text(C.mlirIdentifierStr(C.mlirOperationGetName(some(o).raw)))
}

// Location returns where it comes from.
func (o Operation) Location() Location { return Location{C.mlirOperationGetLocation(some(o).raw)} }

// Block returns the block that it is in, or the zero value.
func (o Operation) Block() Block { return Block{C.mlirOperationGetBlock(some(o).raw)} }

// Parent returns the operation that it is in, or the zero value.
func (o Operation) Parent() Operation {
	return Operation{C.mlirOperationGetParentOperation(some(o).raw)}
}

// Operands returns its operands.
func (o Operation) Operands() []Value {
	return gather(C.mlirOperationGetNumOperands(some(o).raw), func(i C.intptr_t) Value { return Value{C.mlirOperationGetOperand(o.raw, i)} })
}

// SetOperand replaces one of its operands.
func (o Operation) SetOperand(index int, value Value) error {
	return checked(func() { C.mlirOperationSetOperand(o.raw, C.intptr_t(index), value.raw) })
}

// Results returns its results.
func (o Operation) Results() []Value {
	return gather(C.mlirOperationGetNumResults(some(o).raw), func(i C.intptr_t) Value { return Value{C.mlirOperationGetResult(o.raw, i)} })
}

// Regions returns its regions.
func (o Operation) Regions() []Region {
	return gather(C.mlirOperationGetNumRegions(some(o).raw), func(i C.intptr_t) Region { return Region{C.mlirOperationGetRegion(o.raw, i)} })
}

// Successors returns the blocks that it branches to.
func (o Operation) Successors() []Block {
	return gather(C.mlirOperationGetNumSuccessors(some(o).raw), func(i C.intptr_t) Block { return Block{C.mlirOperationGetSuccessor(o.raw, i)} })
}

// Attribute returns the attribute of this name, inherent or discardable; or the zero value.
func (o Operation) Attribute(name string) Attribute {
	return Attribute{C.mlirOperationGetAttributeByName(some(o).raw, ref(name))}
}

// Attributes iterates over its attributes, with their names.
func (o Operation) Attributes() iter.Seq2[string, Attribute] {
	return func(yield func(string, Attribute) bool) {
		entry := func(i C.intptr_t) C.MlirNamedAttribute { return C.mlirOperationGetAttribute(o.raw, i) }
		for _, each := range gather(C.mlirOperationGetNumAttributes(some(o).raw), entry) {
			if !yield(text(C.mlirIdentifierStr(each.name)), Attribute{each.attribute}) {
				return
			}
		}
	}
}

// SetAttribute sets an attribute to anything that [Context.Attribute] takes.
func (o Operation) SetAttribute(name string, value any) error {
	attribute, err := o.Context().Attribute(value)
	if err != nil {
		return err
	}
	return checked(func() { C.mlirOperationSetAttributeByName(o.raw, ref(name), attribute.raw) })
}

// RemoveAttribute removes an attribute, and reports whether it had one.
func (o Operation) RemoveAttribute(name string) bool {
	return bool(C.mlirOperationRemoveAttributeByName(some(o).raw, ref(name)))
}

// Walk iterates over the operations inside it and then itself, each after those inside it. The loop may erase the
// current one.
func (o Operation) Walk() iter.Seq[Operation] {
	return func(yield func(Operation) bool) {
		var order []Operation
		for pending := []Operation{o}; len(pending) > 0; {
			op := pending[len(pending)-1]
			order, pending = append(order, op), pending[:len(pending)-1]
			for _, region := range op.Regions() {
				for block := range region.Blocks() {
					pending = slices.AppendSeq(pending, block.Operations())
				}
			}
		}
		slices.Reverse(order)
		slices.Values(order)(yield)
	}
}

// Verify says what is wrong with it, or with an operation inside it.
func (o Operation) Verify() error {
	return succeeded(func() bool { return bool(C.mlirOperationVerify(o.raw)) }, "the operation is not valid")
}

// ValueOrAttr is what a result folds to. Exactly one field is set.
type ValueOrAttr struct {
	Value     Value
	Attribute Attribute
}

// Fold returns what each result equals: nil if it does not fold, and an empty slice if the operation itself changed.
// It takes a constant or the zero value per operand; with none, the constants come from the defining operations.
func (o Operation) Fold(operands ...Attribute) ([]ValueOrAttr, error) {
	results := make([]ValueOrAttr, len(o.Results()))
	var status C.MlirFoldStatus
	err := checked(func() {
		status = C.mlirOperationFold(o.raw, count(operands), array[C.MlirAttribute](operands), count(results), array[C.MlirValueOrAttr](results))
	})
	if err != nil || status == C.MlirFoldFailed {
		return nil, err
	}
	if status == C.MlirFoldInPlace {
		return results[:0], nil
	}
	return results, nil
}

// FillLinalgRegion builds the body of a named Linalg operation in its empty region.
func (o Operation) FillLinalgRegion() error {
	return checked(func() { C.mlirLinalgFillBuiltinNamedOpRegion(o.raw) })
}

// Bytecode returns it as bytecode.
func (o Operation) Bytecode() (bytecode []byte, err error) {
	err = checked(func() {
		bytecode = collect(func(f C.MlirStringCallback, data unsafe.Pointer) { C.mlirOperationWriteBytecode(o.raw, f, data) })
	})
	return bytecode, err
}

func (o Operation) String() string {
	return string(collect(func(f C.MlirStringCallback, data unsafe.Pointer) { C.mlirOperationPrint(some(o).raw, f, data) }))
}
