package mlir_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"mlirc.example/mlirc.git/bindings/go/dialect/arith"
	. "mlirc.example/mlirc.git/bindings/go/mlir"
)

const square = "func.func @f(%x: i32) -> i32 { %0 = arith.muli %x, %x : i32  return %0 : i32 }"

func init() {
	check(Pass{Name: "panic", Run: func(Operation, map[string]any) error { panic("no luck") }}.Register())
	check(Pass{
		Name:    "sweep",
		Options: []Option{{Name: "ops", Default: []string{}}, {Name: "mark", Default: int64(1)}, {Name: "dry", Default: false}},
		Run: func(root Operation, options map[string]any) error {
			for op := range root.Walk() {
				if !options["dry"].(bool) && slices.Contains(options["ops"].([]string), op.Name()) {
					check(op.Destroy())
				}
			}
			return root.SetAttribute("go.mark", options["mark"])
		},
	}.Register())
}

func TestAPassHasOptionsAndErases(t *testing.T) {
	module := parse(t, newContext(t), square)
	check(module.RunPipeline("builtin.module(sweep{ops=func.func mark=7})"))
	expectLines(t, module, "module attributes {go.mark = 7 : i64} {\n}")
	expectError(t, module.RunPipeline("any(nonsense)"), "nonsense")
	expectError(t, Pass{Name: "sweep"}.Register(), "sweep")
	expectError(t, Pass{Name: "odd", Options: []Option{{Name: "a", Default: 1.5}}}.Register(), "cannot be a float64")
}

func TestAPassRunsOnManyFunctions(t *testing.T) {
	var text strings.Builder
	for i := range 64 {
		fmt.Fprintf(&text, "func.func @f%d() { return }\n", i)
	}
	module := parse(t, newContext(t), text.String())
	check(module.RunPipeline("builtin.module(func.func(sweep))"))
	expect(t, strings.Count(module.String(), "go.mark = 1") == 64, module)
	expectError(t, module.RunPipeline("builtin.module(func.func(panic))"), "-:1:1: error: a callback panicked: no luck")
}

func TestPatterns(t *testing.T) {
	module := parse(t, newContext(t), square)
	subtract := func(b Builder, op Operation) (bool, error) {
		return true, b.ReplaceWithNew(op, arith.Subi(op.Operands()[0], op.Operands()[1]))
	}
	check(Rewrites{Patterns: map[string]Pattern{"arith.muli": subtract}, Canonicalizations: true}.ApplyGreedily(module.Operation))
	expectLines(t, module, "return %c0_i32")
}

func TestAPanicOrErrorInACallbackIsAFailure(t *testing.T) {
	context := newContext(t)
	check(context.LoadDialect(must(DialectDef{Name: "bad", Ops: []OpDef{
		{Mnemonic: "verify", Signature: "()", Format: "attr-dict", Verify: func(Operation) error { return errors.New("no luck") }},
		{Mnemonic: "fold", Signature: "() -> (result: i1)", Fold: func(Operation, []Attribute) ([]ValueOrAttr, error) { panic("no luck") }},
	}}.Finish())))
	expectError(t, errorOf(context.ParseModule("bad.verify", "a")), "a:1:1: error: no luck")
	module := parse(t, context, square)
	expectError(t, errorOf(must(NewBuilder(module.Body()).Insert(Op("bad.fold"))).Fold()), "panicked: no luck")
	pattern := func(Builder, Operation) (bool, error) { return Operation{}.Name() == "", nil }
	expectError(t, Rewrites{Patterns: map[string]Pattern{"arith.muli": pattern}}.ApplyGreedily(module.Operation), "zero handle")
}

func TestADialectHasTypesAttributesAndRegions(t *testing.T) {
	context := newContext(t)
	check(context.LoadDialect(must(DialectDef{
		Name:       "geo",
		Types:      []TermDef{{Mnemonic: "point", Rule: "Point", Parameters: "rank: I32"}},
		Attributes: []TermDef{{Mnemonic: "tag", Rule: "Tag", Parameters: "name: String", Format: "`<` `of` $name `>`"}},
		Ops: []OpDef{
			{Mnemonic: "end", Signature: "()", Format: "attr-dict", Traits: TraitTerminator},
			{Mnemonic: "at", Signature: "() -> (point: Point) {tag: Tag} [body: Block]", Terminator: "geo.end",
				Format: "$tag $body attr-dict `:` qualified(type($point))"},
		},
	}.Finish())))
	module := parse(t, context, `%0 = geo.at <of "a"> {} : !geo.point<2>`)
	expect(t, names(module.Operation) == "geo.end geo.at builtin.module ", module)
	expectError(t, errorOf(DialectDef{Name: "faulty", Ops: []OpDef{{Mnemonic: "op", Signature: "(x: Nothing)"}}}.Finish()), "'Nothing'")
}

func TestConversionsChangeTypes(t *testing.T) {
	context := newContext(t)
	module, whole, i64 := parse(t, context, square), parse(t, context, square), context.IntegerType(64)
	before := module.String()
	expectError(t, Conversion{Legal: []string{"func"}}.ApplyFull(module.Operation), "arith.muli")
	expectLines(t, module, before)

	widening := Conversion{
		Legal:   []string{""},
		LegalIf: map[string]func(Operation) bool{"arith.muli": func(op Operation) bool { return op.Results()[0].Type() == i64 }},
		Types:   func(from Type) Type { return map[Type]Type{context.IntegerType(32): i64}[from] },
		Patterns: map[string]ConversionPattern{"arith.muli": func(b Builder, op Operation, operands []Value) (bool, error) {
			return true, b.ReplaceWithNew(op, arith.Muli(operands[0], operands[1]))
		}},
		ToSource: func(b Builder, value Value, to Type) (Value, error) { return b.Value(arith.Trunci(to, value)) },
		ToTarget: func(b Builder, value Value, to Type) (Value, error) { return b.Value(arith.Extsi(to, value)) },
	}
	check(widening.ApplyPartial(module.Operation))
	expectLines(t, module, "arith.extsi %arg0 : i32 to i64", "arith.trunci")

	widening.Signatures = []string{"func.func", "func.return"}
	check(widening.ApplyFull(whole.Operation))
	expectLines(t, whole, strings.ReplaceAll(before, "i32", "i64"))
}

func TestPlugins(t *testing.T) {
	context := newContext(t)
	check(context.LoadPlugin(os.Getenv("MLIRC_TOY_PLUGIN")))
	check(parse(t, context, "toy.func @f() { toy.return }").RunPipeline("builtin.module(toy.func(toy-shape-inference))"))
	expectError(t, context.LoadPlugin("missing.so"), "missing.so")
}

func TestCompiledCodeRuns(t *testing.T) {
	module := parse(t, newContext(t), square)
	expectError(t, errorOf(NewExecutionEngine(module, 0)), "func.func")
	check(module.RunPipeline("builtin.module(lower-to-llvm)"))
	engine := must(NewExecutionEngine(module, 2, "libm.so.6"))
	defer engine.Destroy()
	x, result := int32(7), int32(0)
	check(engine.Invoke("f", &x, &result))
	expect(t, result == 49 && engine.Lookup("f") != nil && engine.Lookup("g") == nil, result)
	expectError(t, engine.Invoke("f", x), "no pointer")
	expectError(t, engine.Invoke("g"), "'g'")
}

func TestAPatternThatLeavesInvalidIRIsUndone(t *testing.T) {
	module := parse(t, newContext(t), square)
	before := module.String()
	replaceWithBare := func(name string, regions int) Pattern {
		return func(b Builder, op Operation) (bool, error) {
			bare := must(b.InsertGeneric(Op(name).Results(op.Results()[0].Type()), regions))
			return true, b.Replace(op, bare.Results()...)
		}
	}
	for fault, pattern := range map[string]Pattern{
		"arith.addi": replaceWithBare("arith.addi", 0),
		"scf.if":     replaceWithBare("scf.if", 2),
		"terminator": func(b Builder, op Operation) (bool, error) {
			check(b.Replace(op.Block().Terminator()))
			return true, b.Replace(op, op.Operands()[0])
		},
	} {
		rewrites := Rewrites{Patterns: map[string]Pattern{"arith.muli": pattern}, Canonicalizations: true}
		expectError(t, rewrites.ApplyGreedily(module.Operation), fault)
		expectLines(t, module, before)

		convert := func(b Builder, op Operation, _ []Value) (bool, error) { return pattern(b, op) }
		conversion := Conversion{
			Legal:    []string{""},
			Illegal:  []string{"arith.muli"},
			Patterns: map[string]ConversionPattern{"arith.muli": convert},
		}
		expectError(t, conversion.ApplyPartial(module.Operation), fault)
		expectLines(t, module, before)
	}
}

func TestAFoldCannotGiveAValueOfItsOwnRegion(t *testing.T) {
	leak := func(op Operation, _ []Attribute) ([]ValueOrAttr, error) {
		body := slices.Collect(op.Regions()[0].Blocks())[0]
		return []ValueOrAttr{{Value: body.Arguments()[0]}}, nil
	}
	context := newContext(t)
	check(context.LoadDialect(must(DialectDef{Name: "leaky", Ops: []OpDef{
		{Mnemonic: "op", Signature: "() -> (result: i32) [body: Block]", Traits: TraitNoTerminator, Fold: leak},
	}}.Finish())))
	module := parse(t, context, `%0 = "leaky.op"() ({ ^bb0(%x: i32): }) : () -> i32`)
	expectError(t, Rewrites{}.ApplyGreedily(module.Operation), "has a fold that gave result #0")
	check(module.Verify())
}

func TestAPatternCannotDestroyItsContext(t *testing.T) {
	module := parse(t, newContext(t), square)
	destroy := func(_ Builder, op Operation) (bool, error) {
		op.Context().Destroy()
		return false, nil
	}
	expectError(t, Rewrites{Patterns: map[string]Pattern{"arith.muli": destroy}}.ApplyGreedily(module.Operation), "is in use")
	check(module.Verify())
}

func TestPassesAssumeLikeMLIROnRequest(t *testing.T) {
	context := newContext(t)
	expect(t, !context.AssumesLikeMLIR(), "it is on by default")
	context.AssumeLikeMLIR(true)
	expect(t, context.AssumesLikeMLIR(), "it stays off")
}
