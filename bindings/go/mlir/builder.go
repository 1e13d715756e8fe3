package mlir

// #include "callbacks.h"
import "C"

import (
	"slices"
	"strings"
	"unsafe"
)

// OpSpec holds the parts of an operation that is yet to be made. Each package under dialect has a typed function for
// each built-in one, which takes the result types that cannot be inferred, the operands, the required attributes and the
// successors, in that order. Its methods return a changed copy.
type OpSpec struct {
	name       string
	operands   []Value
	groups     []C.intptr_t
	attributes []namedValue
	results    []Type
	successors []Block
}

type namedValue struct {
	name  string
	value any
}

// Op starts an operation with this full name.
func Op(name string) OpSpec { return OpSpec{name: name} }

// Operands adds the operands that the next name of the signature stands for.
func (s OpSpec) Operands(group ...Value) OpSpec {
	s.operands = slices.Concat(s.operands, group)
	s.groups = append(slices.Clip(s.groups), count(group))
	return s
}

// OptionalOperand is Operands, for one that is absent if it is the zero value.
func (s OpSpec) OptionalOperand(value Value) OpSpec {
	if value == (Value{}) {
		return s.Operands()
	}
	return s.Operands(value)
}

// Attribute adds anything that [Context.Attribute] takes. The definition converts it further, as a string to an enum's case.
func (s OpSpec) Attribute(name string, value any) OpSpec {
	s.attributes = append(slices.Clip(s.attributes), namedValue{name, value})
	return s
}

// Results adds result types. With none, they are inferred where the definition can do that.
func (s OpSpec) Results(types ...Type) OpSpec {
	s.results = slices.Concat(s.results, types)
	return s
}

// Successors adds successors.
func (s OpSpec) Successors(blocks ...Block) OpSpec {
	s.successors = slices.Concat(s.successors, blocks)
	return s
}

// Builder is a place to insert operations, and the location that they get. Its methods return a changed copy.
type Builder struct {
	Location Location

	rewriter C.MlirRewriterBase // in a callback, the one that must hear of each change
	block    Block
	before   Operation
}

// NewBuilder inserts at the end of a block, with the location of the block's operation.
func NewBuilder(block Block) Builder {
	return Builder{Location: block.Parent().Location(), block: block}
}

func lentBuilder(rewriter C.MlirRewriterBase, location C.MlirLocation) Builder {
	b := Builder{Location: Location{location}, rewriter: rewriter, block: Block{C.mlirRewriterBaseGetInsertionBlock(rewriter)}}
	if b.block != (Block{}) {
		b.before = Operation{C.mlirRewriterBaseGetOperationAfterInsertion(rewriter)}
	}
	return b
}

// AtEnd inserts at the end of a block.
func (b Builder) AtEnd(block Block) Builder {
	b.block, b.before = some(block), Operation{}
	return b
}

// Before inserts before an operation that is in a block.
func (b Builder) Before(op Operation) Builder {
	b.block, b.before = some(op.Block()), op
	return b
}

// Insert inserts a registered operation. Its definition checks the parts, and gives it regions and implied blocks.
func (b Builder) Insert(s OpSpec) (Operation, error) {
	attributes, err := b.named(s.attributes)
	if err != nil {
		return Operation{}, err
	}
	return b.place(func() C.MlirOperation {
		return C.mlircOperationBuild(C.MlirRewriterBase{}, b.Location.raw, ref(s.name),
			count(s.operands), array[C.MlirValue](s.operands), count(s.groups), unsafe.SliceData(s.groups),
			count(attributes), unsafe.SliceData(attributes), count(s.results), array[C.MlirType](s.results),
			count(s.successors), array[C.MlirBlock](s.successors))
	})
}

// Value inserts an operation, and returns its first result.
func (b Builder) Value(s OpSpec) (Value, error) {
	op, err := b.Insert(s)
	if err != nil {
		return Value{}, err
	}
	return made(func() Value { return Value{C.mlirOperationGetResult(op.raw, 0)} })
}

// InsertGeneric inserts any operation, registered or not, with exactly these parts and so many empty regions.
func (b Builder) InsertGeneric(s OpSpec, regions int) (Operation, error) {
	attributes, err := b.named(s.attributes)
	if err != nil {
		return Operation{}, err
	}
	name := C.CString(s.name)
	defer C.free(unsafe.Pointer(name))
	dialect, _, _ := strings.Cut(s.name, ".")
	return b.place(func() C.MlirOperation {
		C.mlirContextGetOrLoadDialect(b.Location.Context().raw, ref(dialect))
		state := C.mlirOperationStateGet(C.mlirStringRefCreateFromCString(name), b.Location.raw)
		C.mlirOperationStateAddOperands(&state, count(s.operands), array[C.MlirValue](s.operands))
		C.mlirOperationStateAddAttributes(&state, count(attributes), unsafe.SliceData(attributes))
		C.mlirOperationStateAddResults(&state, count(s.results), array[C.MlirType](s.results))
		C.mlirOperationStateAddSuccessors(&state, count(s.successors), array[C.MlirBlock](s.successors))
		for range regions {
			region := C.mlirRegionCreate()
			C.mlirOperationStateAddOwnedRegions(&state, 1, &region)
		}
		return C.mlirOperationCreate(&state)
	})
}

// InsertClone inserts a deep copy, which uses what the mapping says and is recorded there.
func (b Builder) InsertClone(op Operation, mapping Mapping) (Operation, error) {
	return b.place(func() C.MlirOperation { return C.mlirOperationCloneWithMapping(op.raw, mapping.raw) })
}

// Replace makes these values stand for the results of an operation, and erases it. A pattern must erase in this way.
func (b Builder) Replace(op Operation, values ...Value) error {
	rewriter := b.rewriter
	if rewriter.ptr == nil {
		rewriter = C.mlirIRRewriterCreate(op.Context().raw)
		defer C.mlirIRRewriterDestroy(rewriter)
	}
	return checked(func() {
		C.mlirRewriterBaseReplaceOpWithValues(rewriter, op.raw, count(values), array[C.MlirValue](values))
	})
}

// ReplaceWithNew inserts an operation, and replaces another by its results.
func (b Builder) ReplaceWithNew(op Operation, s OpSpec) error {
	replacement, err := b.Insert(s)
	if err != nil {
		return err
	}
	return b.Replace(op, replacement.Results()...)
}

func (b Builder) named(values []namedValue) ([]C.MlirNamedAttribute, error) {
	context := b.Location.Context()
	entries := make([]C.MlirNamedAttribute, len(values))
	for i, each := range values {
		attribute, err := context.Attribute(each.value)
		if err != nil {
			return nil, err
		}
		entries[i] = C.MlirNamedAttribute{name: C.mlirIdentifierGet(context.raw, ref(each.name)), attribute: attribute.raw}
	}
	return entries, nil
}

func (b Builder) positionRewriter() {
	switch {
	case b.before != Operation{}:
		C.mlirRewriterBaseSetInsertionPointBefore(b.rewriter, b.before.raw)
	case b.block != Block{}:
		C.mlirRewriterBaseSetInsertionPointToEnd(b.rewriter, b.block.raw)
	default:
		C.mlirRewriterBaseClearInsertionPoint(b.rewriter)
	}
}

func (b Builder) place(create func() C.MlirOperation) (Operation, error) {
	op, err := made(create)
	if err != nil {
		return Operation{}, err
	}
	err = checked(func() {
		if b.rewriter.ptr == nil {
			C.mlirBlockInsertOwnedOperationBefore(b.block.raw, b.before.raw, op)
			return
		}
		defer lentBuilder(b.rewriter, b.Location.raw).positionRewriter()
		b.positionRewriter()
		C.mlirRewriterBaseInsert(b.rewriter, op)
	})
	if err != nil {
		C.mlirOperationDestroy(op)
		return Operation{}, err
	}
	return Operation{op}, nil
}
