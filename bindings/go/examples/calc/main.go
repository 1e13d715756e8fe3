// Calc is a compiler for sums and products of integers and x. Usage: calc EXPRESSION X
package main

import (
	"fmt"
	"log"
	"os"
	"regexp"
	"strconv"

	"mlirc.example/mlirc.git/bindings/go/dialect/funcs"
	"mlirc.example/mlirc.git/bindings/go/examples/calc/dialect"
	"mlirc.example/mlirc.git/bindings/go/mlir"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

type parser struct {
	tokens []string // the last one is empty
	b      mlir.Builder
	x      mlir.Value
}

func (p *parser) accept(token string) bool {
	if p.tokens[0] != token {
		return false
	}
	p.tokens = p.tokens[1:]
	return true
}

// sum ::= product ("+" product)*
func (p *parser) sum(closer string) mlir.Value {
	value := p.product()
	for p.accept("+") {
		value = must(p.b.Value(dialect.Binary("calc.add", value, p.product())))
	}
	if !p.accept(closer) {
		log.Fatal("syntax error")
	}
	return value
}

// product ::= factor ("*" factor)*
func (p *parser) product() mlir.Value {
	value := p.factor()
	for p.accept("*") {
		value = must(p.b.Value(dialect.Binary("calc.mul", value, p.factor())))
	}
	return value
}

// factor ::= "x" | "(" sum ")" | integer
func (p *parser) factor() mlir.Value {
	if p.accept("x") {
		return p.x
	}
	if p.accept("(") {
		return p.sum(")")
	}
	number, err := strconv.ParseInt(p.tokens[0], 10, 64)
	if err != nil {
		log.Fatal("syntax error")
	}
	p.tokens = p.tokens[1:]
	return must(p.b.Value(dialect.Constant(number)))
}

func parse(context mlir.Context, source string) mlir.Module {
	module, i64 := mlir.NewModule(context.UnknownLocation()), []mlir.Type{context.IntegerType(64)}
	b := mlir.NewBuilder(module.Body())
	function := must(b.Insert(funcs.Func("calc", must(context.FunctionType(i64, i64)))))
	body := must(function.Regions()[0].AppendBlock(b.Location, i64...))
	p := parser{append(regexp.MustCompile(`[0-9]+|\S`).FindAllString(source, -1), ""), b.AtEnd(body), body.Arguments()[0]}
	must(p.b.Insert(funcs.Return([]mlir.Value{p.sum("")})))
	return module
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: calc EXPRESSION X")
	}
	context := mlir.NewContext()
	defer context.Destroy()
	check(context.LoadDialect(must(dialect.Definition.Finish())))
	check(dialect.Lowering.Register())

	module := parse(context, os.Args[1])
	defer module.Destroy()
	fmt.Printf("// parsed\n%v\n", module)
	for _, pass := range []string{"canonicalize", "calc-to-arith"} {
		check(module.RunPipeline("builtin.module(" + pass + ")"))
		fmt.Printf("// %s\n%v\n", pass, module)
	}

	check(module.RunPipeline("builtin.module(lower-to-llvm)"))
	engine := must(mlir.NewExecutionEngine(module, 2))
	defer engine.Destroy()
	x, result := must(strconv.ParseInt(os.Args[2], 10, 64)), int64(0)
	check(engine.Invoke("calc", &x, &result))
	fmt.Printf("calc(%d) = %d\n", x, result)
}
