"""A compiler for sums and products of integers and `x`. Usage: calc.py EXPRESSION X"""

import ctypes
import operator
import re
import sys
from collections.abc import Callable

from mlirc.conversion import Conversion
from mlirc.define import Dialect, DialectDef, Fold, Trait, register_pass
from mlirc.dialects import arith, func
from mlirc.execution_engine import ExecutionEngine
from mlirc.ir import (
    Attribute,
    Context,
    FunctionType,
    InsertionPoint,
    IntegerAttr,
    IntegerType,
    Module,
    Operation,
    Value,
)
from mlirc.passmanager import PassManager


def constant(value: int | Attribute) -> Operation:
    return Operation.build("calc.constant", attributes={"value": value})


def folder(apply: Callable[[int, int], int], identity: int) -> Fold:
    """c0 op c1 -> c, and x op identity -> x"""

    def fold(op: Operation, constants: list[Attribute | None]) -> Value | Attribute | None:
        match constants:
            case IntegerAttr(value=lhs), IntegerAttr(value=rhs):
                return IntegerAttr.get(op.result.type, apply(lhs, rhs) % 2**64)
            case _, IntegerAttr(value=rhs) if rhs == identity:
                return op.operands[0]
        return None

    return fold


def double(op: Operation) -> Operation | None:
    """x + x -> x * 2"""
    lhs, rhs = op.operands
    return Operation.build("calc.mul", [lhs, constant(2)]) if lhs == rhs else None


def define_dialect() -> Dialect:
    calc = DialectDef("calc", materialize=lambda value, _: constant(value))
    calc.add_op("constant", "() -> (result: i64) {value: I64}", "$value attr-dict", Trait.PURE | Trait.CONSTANT_LIKE)
    binary = "(lhs: i64, rhs: i64) -> (result: i64)", "$lhs `,` $rhs attr-dict", Trait.PURE | Trait.COMMUTATIVE
    calc.add_op("add", *binary, fold=folder(operator.add, 0), patterns=[double])
    calc.add_op("mul", *binary, fold=folder(operator.mul, 1))
    return calc.finish()


LOWERING = Conversion(
    legality={"calc": False, "arith": True},
    patterns={
        "calc.constant": lambda op, _: arith.constant(op.attributes["value"]),
        "calc.add": lambda _, operands: arith.addi(*operands),
        "calc.mul": lambda _, operands: arith.muli(*operands),
    },
)


class Parser:
    """sum ::= product (`+` product)*;  product ::= factor (`*` factor)*;  factor ::= integer | `x` | `(` sum `)`"""

    def __init__(self, source: str, x: Value) -> None:
        self.tokens: list[str] = ["", *reversed(re.findall(r"[0-9]+|\S", source))]
        self.x = x

    def accept(self, token: str) -> bool:
        return self.tokens[-1] == token and self.tokens.pop() == token

    def sum(self, closer: str) -> Value:
        value = self.product()
        while self.accept("+"):
            value = Operation.build("calc.add", [value, self.product()]).result
        if not self.accept(closer):
            raise SystemExit("syntax error")
        return value

    def product(self) -> Value:
        value = self.factor()
        while self.accept("*"):
            value = Operation.build("calc.mul", [value, self.factor()]).result
        return value

    def factor(self) -> Value:
        if self.accept("x"):
            return self.x
        if self.accept("("):
            return self.sum(")")
        if not self.tokens[-1].isdecimal():
            raise SystemExit("syntax error")
        return constant(int(self.tokens.pop())).result


def parse(source: str) -> Module:
    module, i64 = Module.create(), IntegerType.get_signless(64)
    function = func.func("calc", FunctionType.get([i64], [i64]), ip=InsertionPoint(module.body))
    body = function.regions[0].blocks.append(i64)
    with InsertionPoint(body):
        func.return_([Parser(source, body.arguments[0]).sum("")])
    return module


def main(source: str, x: str) -> None:
    register_pass("calc-to-arith", LOWERING.apply, dependencies=[Dialect.builtin("arith")])
    with Context():
        define_dialect().load()
        module = parse(source)
        print(f"// parsed\n{module}")
        for pipeline in ("canonicalize", "calc-to-arith"):
            PassManager.parse(f"builtin.module({pipeline})").run(module)
            print(f"// {pipeline}\n{module}")

        PassManager.parse("builtin.module(lower-to-llvm)").run(module)
        argument, result = ctypes.c_int64(int(x)), ctypes.c_int64()
        ExecutionEngine(module).invoke("calc", ctypes.pointer(argument), ctypes.pointer(result))
        print(f"calc({x}) = {result.value}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        raise SystemExit(__doc__)
    main(*sys.argv[1:])
