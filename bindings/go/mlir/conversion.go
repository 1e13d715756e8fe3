package mlir

// #include "callbacks.h"
import "C"

// ConversionPattern is a [Pattern] that also gets the operation's operands, with the converted types.
type ConversionPattern func(b Builder, op Operation, operands []Value) (bool, error)

// Materialization builds a value of another type from a value, or returns the zero value.
type Materialization func(b Builder, value Value, to Type) (Value, error)

// Conversion rewrites operations until only legal ones remain, while the types of values change. In Legal, Illegal and
// LegalIf, a name is that of an operation or of a dialect; an empty one stands for all others.
type Conversion struct {
	Legal   []string                        // what may remain
	Illegal []string                        // what must be converted
	LegalIf map[string]func(Operation) bool // what may remain if the function says so, and must else be converted

	Patterns   map[string]ConversionPattern // by the name of the operations that they are for
	Signatures []string                     // operations that stay and have all their types converted, such as functions

	Types    func(Type) Type // the type that replaces one, or the zero value to keep it
	ToSource Materialization // how a converted value gets its old type back, for a user that remains
	ToTarget Materialization // how a value that remains gets its converted type, for a converted user
}

// ApplyPartial converts what is inside root, so that no illegal operation remains. On failure, root holds a copy of what
// it held before. Either way, handles to what was inside it must not be used again.
func (c Conversion) ApplyPartial(root Operation) error {
	return c.apply(root, C.MlircConversionPartial)
}

// ApplyFull is ApplyPartial, so that only legal operations remain.
func (c Conversion) ApplyFull(root Operation) error { return c.apply(root, C.MlircConversionFull) }

func (c Conversion) apply(root Operation, mode C.MlircConversionMode) error {
	context := root.Context().raw
	target, types := C.mlircConversionTargetCreate(context), C.mlircTypeConverterCreate(context)
	defer C.mlircConversionTargetDestroy(target)
	defer C.mlircTypeConverterDestroy(types)
	fill := func(set C.MlirRewritePatternSet) {
		c.fillTarget(target, types)
		c.fillTypes(types)
		for name, pattern := range c.Patterns {
			C.mlircRewritePatternSetAddConversion(set, ref(name), 1, C.MlircConversionPatternCallback(C.mlircGoConversionPattern), retain(pattern), release)
		}
		for _, name := range c.Signatures {
			C.mlircRewritePatternSetAddSignatureConversion(set, ref(name))
		}
	}
	return applyPatterns(context, fill, "the conversion failed", func(patterns C.MlirFrozenRewritePatternSet) C.MlirLogicalResult {
		return C.mlircApplyConversion(root.raw, mode, target, types, patterns)
	})
}

func (c Conversion) fillTarget(target C.MlircConversionTarget, types C.MlircTypeConverter) {
	legalIf := func(name string, isLegal func(Operation) bool) {
		C.mlircConversionTargetSetLegalityCallback(target, ref(name), C.MlircLegalityCallback(C.mlircGoLegality), retain(isLegal), release)
	}
	for _, name := range c.Legal {
		C.mlircConversionTargetSetLegality(target, ref(name), C.MlircLegalityLegal)
	}
	for _, name := range c.Illegal {
		C.mlircConversionTargetSetLegality(target, ref(name), C.MlircLegalityIllegal)
	}
	for _, name := range c.Signatures {
		legalIf(name, func(op Operation) bool { return bool(C.mlircTypeConverterIsLegalOperation(types, op.raw)) })
	}
	for name, isLegal := range c.LegalIf {
		legalIf(name, isLegal)
	}
}

func (c Conversion) fillTypes(types C.MlircTypeConverter) {
	materialize := C.MlircConvertValueCallback(C.mlircGoConvertValue)
	if c.Types != nil {
		C.mlircTypeConverterAddConversion(types, C.MlircConvertTypeCallback(C.mlircGoConvertType), retain(c.Types), release)
	}
	if c.ToSource != nil {
		C.mlircTypeConverterSetSourceMaterialization(types, materialize, retain(c.ToSource), release)
	}
	if c.ToTarget != nil {
		C.mlircTypeConverterSetTargetMaterialization(types, materialize, retain(c.ToTarget), release)
	}
}
