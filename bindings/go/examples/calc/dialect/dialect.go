// Package dialect has the dialect calc, and its lowering to arith.
package dialect

import (
	"mlirc.example/mlirc.git/bindings/go/dialect/arith"
	"mlirc.example/mlirc.git/bindings/go/mlir"
)

// Constant describes a calc.constant.
func Constant(value any) mlir.OpSpec { return mlir.Op("calc.constant").Attribute("value", value) }

// Binary describes a calc.add or a calc.mul.
func Binary(name string, lhs, rhs mlir.Value) mlir.OpSpec {
	return mlir.Op(name).Operands(lhs).Operands(rhs)
}

// c0 op c1 -> c, and x op identity -> x
func binaryDef(mnemonic string, apply func(int64, int64) int64, identity int64, patterns ...mlir.Pattern) mlir.OpDef {
	fold := func(op mlir.Operation, constants []mlir.Attribute) ([]mlir.ValueOrAttr, error) {
		lhs, hasLhs := constants[0].AsInteger()
		rhs, hasRhs := constants[1].AsInteger()
		switch {
		case hasLhs && hasRhs:
			result, err := op.Context().Attribute(apply(lhs, rhs))
			return []mlir.ValueOrAttr{{Attribute: result}}, err
		case hasRhs && rhs == identity:
			return []mlir.ValueOrAttr{{Value: op.Operands()[0]}}, nil
		}
		return nil, nil
	}
	return mlir.OpDef{
		Mnemonic: mnemonic, Signature: "(lhs: i64, rhs: i64) -> (result: i64)", Format: "$lhs `,` $rhs attr-dict",
		Traits: mlir.TraitPure | mlir.TraitCommutative, Fold: fold, Patterns: patterns,
	}
}

// x + x -> x * 2
func double(b mlir.Builder, op mlir.Operation) (bool, error) {
	operands := op.Operands()
	if operands[0] != operands[1] {
		return false, nil
	}
	two, err := b.Value(Constant(2))
	if err != nil {
		return false, err
	}
	return true, b.ReplaceWithNew(op, Binary("calc.mul", operands[0], two))
}

// Definition is the dialect.
var Definition = mlir.DialectDef{
	Name: "calc",
	Ops: []mlir.OpDef{
		{Mnemonic: "constant", Signature: "() -> (result: i64) {value: I64}", Format: "$value attr-dict", Traits: mlir.TraitPure | mlir.TraitConstantLike},
		binaryDef("add", func(a, b int64) int64 { return a + b }, 0, double),
		binaryDef("mul", func(a, b int64) int64 { return a * b }, 1),
	},
	Materialize: func(b mlir.Builder, value mlir.Attribute, _ mlir.Type) (mlir.Operation, error) {
		return b.Insert(Constant(value))
	},
}

var conversion = mlir.Conversion{
	Illegal: []string{"calc"},
	Legal:   []string{"arith"},
	Patterns: map[string]mlir.ConversionPattern{
		"calc.constant": func(b mlir.Builder, op mlir.Operation, _ []mlir.Value) (bool, error) {
			return true, b.ReplaceWithNew(op, arith.Constant(op.Attribute("value")))
		},
		"calc.add": func(b mlir.Builder, op mlir.Operation, operands []mlir.Value) (bool, error) {
			return true, b.ReplaceWithNew(op, arith.Addi(operands[0], operands[1]))
		},
		"calc.mul": func(b mlir.Builder, op mlir.Operation, operands []mlir.Value) (bool, error) {
			return true, b.ReplaceWithNew(op, arith.Muli(operands[0], operands[1]))
		},
	},
}

// Lowering is the pass calc-to-arith.
var Lowering = mlir.Pass{
	Name:         "calc-to-arith",
	Description:  "Lower calc to arith",
	Dependencies: []mlir.Dialect{mlir.BuiltinDialect("arith")},
	Run:          func(root mlir.Operation, _ map[string]any) error { return conversion.ApplyPartial(root) },
}
