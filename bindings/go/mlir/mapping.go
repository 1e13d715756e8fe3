package mlir

// #include "callbacks.h"
import "C"

// Mapping says which values and blocks a copy uses in place of the original's, and holds the copy of each afterwards.
// Its lookups return the zero value for what has no entry.
type Mapping struct{ raw C.MlirIRMapping }

// NewMapping returns an empty mapping, which must be destroyed.
func NewMapping() Mapping { return Mapping{C.mlirIRMappingCreate()} }

// Destroy frees the mapping.
func (m Mapping) Destroy() { C.mlirIRMappingDestroy(m.raw) }

// MapValue adds an entry for a value.
func (m Mapping) MapValue(from, to Value) error {
	return checked(func() { C.mlirIRMappingMapValue(m.raw, from.raw, to.raw) })
}

// MapBlock adds an entry for a block.
func (m Mapping) MapBlock(from, to Block) error {
	return checked(func() { C.mlirIRMappingMapBlock(m.raw, from.raw, to.raw) })
}

// Value returns the entry of a value.
func (m Mapping) Value(from Value) Value {
	return Value{C.mlirIRMappingLookupOrNullValue(some(m).raw, some(from).raw)}
}

// Block returns the entry of a block.
func (m Mapping) Block(from Block) Block {
	return Block{C.mlirIRMappingLookupOrNullBlock(some(m).raw, some(from).raw)}
}

// Operation returns the copy of an operation.
func (m Mapping) Operation(from Operation) Operation {
	return Operation{C.mlirIRMappingLookupOrNullOperation(some(m).raw, some(from).raw)}
}
