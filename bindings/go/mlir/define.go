package mlir

// #include "callbacks.h"
import "C"

import "unsafe"

// Dialect is a finished dialect. It lasts as long as the process.
type Dialect struct{ raw C.MlirDialectHandle }

// BuiltinDialect returns one of the library's own dialects, or the zero value.
func BuiltinDialect(name string) Dialect { return Dialect{C.mlircLookupDialectHandle(ref(name))} }

// Traits are facts about an operation, as the C API's MlircTrait describes them. They combine with |.
type Traits uint64

// The traits.
const (
	TraitTerminator              Traits = C.MlircTraitTerminator
	TraitReturnLike              Traits = C.MlircTraitReturnLike
	TraitConstantLike            Traits = C.MlircTraitConstantLike
	TraitCommutative             Traits = C.MlircTraitCommutative
	TraitIdempotent              Traits = C.MlircTraitIdempotent
	TraitInvolution              Traits = C.MlircTraitInvolution
	TraitCast                    Traits = C.MlircTraitCast
	TraitElementwise             Traits = C.MlircTraitElementwise
	TraitSameShape               Traits = C.MlircTraitSameShape
	TraitSameElementType         Traits = C.MlircTraitSameElementType
	TraitNoEffects               Traits = C.MlircTraitNoEffects
	TraitSpeculatable            Traits = C.MlircTraitSpeculatable
	TraitPure                    Traits = C.MlircTraitPure
	TraitRecursiveEffects        Traits = C.MlircTraitRecursiveEffects
	TraitRecursivelySpeculatable Traits = C.MlircTraitRecursivelySpeculatable
	TraitIsolated                Traits = C.MlircTraitIsolated
	TraitNoTerminator            Traits = C.MlircTraitNoTerminator
	TraitGraphRegions            Traits = C.MlircTraitGraphRegions
	TraitNoRegionArguments       Traits = C.MlircTraitNoRegionArguments
	TraitConstantScope           Traits = C.MlircTraitConstantScope
	TraitAffineScope             Traits = C.MlircTraitAffineScope
	TraitAllocationScope         Traits = C.MlircTraitAllocationScope
	TraitSymbol                  Traits = C.MlircTraitSymbol
	TraitSymbolTable             Traits = C.MlircTraitSymbolTable
	TraitSameVariadicSizes       Traits = C.MlircTraitSameVariadicSizes
)

// Fold gets a constant or the zero value per operand, and returns what each result equals, or nil. It builds nothing.
type Fold func(op Operation, constants []Attribute) ([]ValueOrAttr, error)

// Materializer builds a constant-like operation with this value and type, or returns the zero value.
type Materializer func(b Builder, value Attribute, to Type) (Operation, error)

// DialectDef is the definition of a dialect. docs/adding-an-op.md describes signatures and formats.
type DialectDef struct {
	Name         string
	Dependencies []Dialect // loaded with it; signatures can use their names
	Types        []TermDef
	Attributes   []TermDef
	Ops          []OpDef
	Materialize  Materializer // for the constants that its operations fold to
}

// TermDef is the definition of a type or an attribute.
type TermDef struct {
	Mnemonic   string
	Rule       string // what signatures call it
	Parameters string // such as "width: I32"
	Format     string // if empty, the parameters are written <a, b>
}

// OpDef is the definition of an operation.
type OpDef struct {
	Mnemonic   string
	Signature  string
	Format     string // if empty, it has only the generic form
	Traits     Traits
	Terminator string                // the full name of the one that ends its regions, which text may leave out
	Verify     func(Operation) error // checks one that matches the signature
	Fold       Fold
	Patterns   []Pattern // for canonicalization
}

// Finish checks the definition, and makes a dialect of it.
func (d DialectDef) Finish() (dialect Dialect, err error) {
	err = explained(func(f C.MlirStringCallback, data unsafe.Pointer) bool {
		dialect.raw = C.mlircDialectDefFinish(d.create(), f, data)
		return dialect != Dialect{}
	})
	return dialect, err
}

func (d DialectDef) create() C.MlircDialectDef {
	def := C.mlircDialectDefCreate(ref(d.Name))
	for _, dependency := range d.Dependencies {
		C.mlircDialectDefAddDependency(def, dependency.raw)
	}
	for _, t := range d.Types {
		t.setFormat(C.mlircDialectDefAddType(def, ref(t.Mnemonic), ref(t.Rule), ref(t.Parameters)))
	}
	for _, t := range d.Attributes {
		t.setFormat(C.mlircDialectDefAddAttribute(def, ref(t.Mnemonic), ref(t.Rule), ref(t.Parameters)))
	}
	for _, op := range d.Ops {
		op.addTo(def)
	}
	if d.Materialize != nil {
		C.mlircDialectDefSetMaterializer(def, C.MlircMaterializeCallback(C.mlircGoMaterialize), retain(d.Materialize), release)
	}
	return def
}

func (t TermDef) setFormat(def C.MlircTermDef) {
	if t.Format != "" {
		C.mlircTermDefSetFormat(def, ref(t.Format))
	}
}

func (o OpDef) addTo(dialect C.MlircDialectDef) {
	def := C.mlircDialectDefAddOp(dialect, ref(o.Mnemonic), ref(o.Signature), ref(o.Format), C.uint64_t(o.Traits))
	if o.Terminator != "" {
		C.mlircOpDefSetImplicitTerminator(def, ref(o.Terminator))
	}
	if o.Verify != nil {
		C.mlircOpDefSetVerifier(def, C.MlircVerifyCallback(C.mlircGoVerify), retain(o.Verify), release)
	}
	if o.Fold != nil {
		C.mlircOpDefSetFold(def, C.MlircFoldCallback(C.mlircGoFold), retain(o.Fold), release)
	}
	for _, pattern := range o.Patterns {
		C.mlircOpDefAddPattern(def, C.MlircPatternCallback(C.mlircGoPattern), retain(pattern), release)
	}
}
