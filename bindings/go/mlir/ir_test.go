package mlir_test

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	"mlirc.example/mlirc.git/bindings/go/dialect/arith"
	"mlirc.example/mlirc.git/bindings/go/dialect/cf"
	"mlirc.example/mlirc.git/bindings/go/dialect/funcs"
	"mlirc.example/mlirc.git/bindings/go/dialect/linalg"
	"mlirc.example/mlirc.git/bindings/go/dialect/scf"
	. "mlirc.example/mlirc.git/bindings/go/mlir"
)

const source = `func.func @f(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %four = arith.addi %two, %two : i32
  %product = arith.muli %x, %four : i32
  return %product : i32
}`

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func expect(t *testing.T, holds bool, subject any) {
	t.Helper()
	if !holds {
		t.Errorf("unexpected: %v", subject)
	}
}

func expectError(t *testing.T, err error, part string) {
	t.Helper()
	var reported *Error
	expect(t, errors.As(err, &reported) && strings.Contains(reported.Message, part), err)
}

func expectLines(t *testing.T, module Module, lines ...string) {
	t.Helper()
	for _, line := range lines {
		expect(t, strings.Contains(module.String(), line), module)
	}
}

func newContext(t *testing.T) Context {
	context := NewContext()
	t.Cleanup(context.Destroy)
	return context
}

func parse(t *testing.T, context Context, text string) Module {
	module := must(context.ParseModule(text, "-"))
	t.Cleanup(func() { check(module.Destroy()) })
	return module
}

func find(module Module, name string) Operation {
	for op := range module.Walk() {
		if op.Name() == name {
			return op
		}
	}
	panic(name)
}

func names(root Operation) (list string) {
	for op := range root.Walk() {
		list += op.Name() + " "
	}
	return list
}

func TestTextAndBytecodeRoundTrip(t *testing.T) {
	context := newContext(t)
	module := parse(t, context, source)
	expectLines(t, module, "%0 = arith.addi %c2_i32, %c2_i32 : i32")
	expectLines(t, parse(t, context, string(must(module.Bytecode()))), module.String())
	order := names(module.Operation)
	expect(t, order == "arith.constant arith.addi arith.muli func.return func.func builtin.module ", order)
}

func TestDiagnosticsAndMisusesAreErrors(t *testing.T) {
	context := newContext(t)
	expectError(t, errorOf(context.ParseModule("\nfunc.func 3", "a.mlir")), "a.mlir:2:")
	module := parse(t, context, source)
	two := find(module, "arith.constant")
	expectError(t, two.Destroy(), "used")
	expectError(t, Operation{}.Verify(), "mlirOperationVerify: 'op' is null")
	expectError(t, two.SetAttribute("a", newContext(t).IndexType()), "another context")
	expectError(t, two.SetAttribute("a", []any{struct{}{}}), "cannot be an attribute")
	expect(t, two.RemoveAttribute("value"), two)
	expectError(t, module.Verify(), "'value'")
}

func TestEachGoroutineGetsItsOwnErrors(t *testing.T) {
	context := newContext(t)
	var group sync.WaitGroup
	for _, name := range []string{"a", "b", "c", "d"} {
		group.Add(1)
		go func() {
			defer group.Done()
			for range 200 {
				err := errorOf(context.ParseModule("?", name))
				expect(t, strings.HasPrefix(err.Error(), name+":1:1: ") && !strings.Contains(err.Error(), "\n"), err)
			}
		}()
	}
	group.Wait()
}

func TestTypesAndAttributes(t *testing.T) {
	context := newContext(t)
	tensor := must(TensorType([]int64{Dynamic, 3}, context.F32Type()))
	shape, _ := tensor.Shape()
	expect(t, tensor == must(context.ParseType("tensor<?x3xf32>")) && slices.Equal(shape, []int64{Dynamic, 3}), tensor)
	inputs, results, _ := must(context.FunctionType([]Type{tensor}, nil)).Signature()
	expect(t, slices.Equal(inputs, []Type{tensor}) && len(results) == 0, inputs)

	list := must(context.Attribute([]any{"é", true, 1.5, -3}))
	expect(t, list == must(context.ParseAttribute(`["é", true, 1.5, -3]`)), list)
	items, _ := list.AsArray()
	text, _ := items[0].AsString()
	number, _ := items[3].AsInteger()
	_, isFloat := items[1].AsFloat()
	expect(t, text == "é" && number == -3 && !isFloat, items)

	vector := must(VectorType([]int64{2}, context.IntegerType(16)))
	distinct, _ := Elements[int16](must(DenseAttr(vector, []int16{1, -2})))
	splat, _ := Elements[int16](must(DenseAttr(vector, []int16{7})))
	expect(t, slices.Equal(append(distinct, splat...), []int16{1, -2, 7, 7}), distinct)
	expectError(t, errorOf(DenseAttr(vector, []float32{1})), "does not hold float32")
}

func TestTypedBuilders(t *testing.T) {
	context := newContext(t)
	module, index := parse(t, context, ""), context.IndexType()
	b := NewBuilder(module.Body())
	b.Location = context.FileLocation("a.go", 1, 2)
	body := must(b.Insert(funcs.Func("f", must(context.FunctionType([]Type{index}, nil))))).Regions()[0]
	entry, last := must(body.AppendBlock(b.Location, index)), must(body.AppendBlock(b.Location))
	b = b.AtEnd(entry)
	one := must(b.Value(arith.Constant(must(IntegerAttr(index, 1)))))
	loop := must(b.Insert(scf.For(nil, one, entry.Arguments()[0], one, nil)))
	must(b.Insert(cf.CondBr(must(b.Value(arith.Cmpi(one, one, "slt"))), nil, nil, last, last)))
	must(b.AtEnd(last).Insert(funcs.Return(nil)))
	must(b.Before(find(module, "scf.yield")).Insert(arith.Addi(one, one).Attribute("overflowFlags", "nsw")))

	check(module.Verify())
	expect(t, loop.Location() == b.Location && len(one.Users()) == 6, loop)
	expectLines(t, module, "arith.cmpi slt", "overflow<nsw>", "^bb1, ^bb1")
	expectError(t, errorOf(b.Insert(arith.Addf(one, one))), "'arith.addf' op")
}

func TestFolding(t *testing.T) {
	context := newContext(t)
	module := parse(t, context, source)
	product, i32 := find(module, "arith.muli"), context.IntegerType(32)
	expect(t, must(find(module, "arith.addi").Fold())[0].Attribute == must(IntegerAttr(i32, 4)), module)
	expect(t, must(product.Fold()) == nil, product)
	expect(t, must(product.Fold(Attribute{}, must(IntegerAttr(i32, 1))))[0].Value == product.Operands()[0], product)
}

func TestCloning(t *testing.T) {
	module, mapping := parse(t, newContext(t), source), NewMapping()
	defer mapping.Destroy()
	sum, product := find(module, "arith.addi"), find(module, "arith.muli")
	x := product.Operands()[0]
	check(mapping.MapValue(sum.Operands()[0], x))
	clone := must(NewBuilder(module.Body()).Before(product).InsertClone(sum, mapping))
	expect(t, slices.Equal(clone.Operands(), []Value{x, x}) && mapping.Value(sum.Results()[0]) == clone.Results()[0], module)
	expect(t, mapping.Operation(sum) == clone && mapping.Operation(product) == Operation{}, module)
}

func TestLinalgRegions(t *testing.T) {
	context := newContext(t)
	module := parse(t, context, "%0 = tensor.empty() : tensor<2x2xf32>")
	b, a := NewBuilder(module.Body()), find(module, "tensor.empty").Results()[0]
	matmul := linalg.Matmul([]Type{a.Type()}, []Value{a, a}, []Value{a})
	bare := must(b.InsertGeneric(matmul.Attribute("operandSegmentSizes", must(context.ParseAttribute("array<i32: 2, 1>"))), 1))
	expect(t, names(bare) == "linalg.matmul ", bare)
	check(bare.FillLinalgRegion())
	for _, op := range []Operation{bare, must(b.Insert(matmul))} {
		expect(t, names(op) == "arith.mulf arith.addf linalg.yield linalg.matmul ", op)
	}
}
