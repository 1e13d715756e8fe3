"""Passes, patterns, conversions, dialects, plugins and running code."""

import ctypes
import os
import sys
from pathlib import Path

import pytest

from mlirc.conversion import Conversion
from mlirc.define import DialectDef, Trait, register_pass
from mlirc.dialects import arith
from mlirc.execution_engine import ExecutionEngine
from mlirc.ir import Context, IntegerType, MLIRError, Module, Operation
from mlirc.passmanager import PassManager
from mlirc.rewrite import apply_patterns_and_fold_greedily

SQUARE = "func.func @f(%x: i32) -> i32 { %0 = arith.muli %x, %x : i32  return %0 : i32 }"


def fail(*_: object) -> None:
    raise KeyError("no luck")


def test_pipelines(module: Module) -> None:
    manager = PassManager("builtin.module")
    manager.add("func.func(canonicalize)")
    manager.run(module)
    assert "arith.constant 4" in str(module) and str(manager).startswith("builtin.module(func.func(canonicalize")
    with pytest.raises(MLIRError, match="nonsense"):
        manager.add("nonsense")


def test_a_pass_has_options_and_erases(module: Module) -> None:
    def run(op: Operation, keep: list[str], dry_run: bool, mark: int) -> None:
        op.attributes["py.mark"] = mark
        for inner in op.regions[0].blocks[0]:
            if not dry_run and inner.name not in keep:
                inner.erase()

    register_pass("py-sweep", run, options={"keep": ["func.func"], "dry-run": False, "mark": 1})
    PassManager.parse("builtin.module(py-sweep{mark=7})").run(module)
    assert "py.mark = 7" in str(module) and len(module.body.operations) == 1
    PassManager.parse("builtin.module(py-sweep{keep=a,b})").run(module)
    assert len(module.body.operations) == 0
    with pytest.raises(MLIRError, match="py-sweep"):
        register_pass("py-sweep", run)


def test_an_exception_in_a_callback_is_a_failure(module: Module) -> None:
    register_pass("py-fail", fail)
    dialect = DialectDef("bad")
    dialect.add_op("verify", "()", "attr-dict", verify=fail)
    dialect.add_op("fold", "() -> (result: i1)", "attr-dict", fold=fail)
    dialect.finish().load()
    for call in (
        lambda: PassManager.parse("any(py-fail)").run(module),
        lambda: apply_patterns_and_fold_greedily(module, {"arith.muli": fail}),
        lambda: Module.parse("bad.verify"),
        lambda: Operation.parse("%0 = bad.fold").fold(),
    ):
        with pytest.raises(MLIRError, match="KeyError: 'no luck'") as caught:
            call()
        assert isinstance(caught.value.__cause__, KeyError)

    module.context.attach_diagnostic_handler(lambda _: sys.exit())
    with pytest.raises(SystemExit):
        Module.parse("?")


def test_a_callback_cannot_destroy_what_its_caller_holds(module: Module) -> None:
    register_pass("py-suicide", Operation.erase)
    with pytest.raises(MLIRError, match="only what is inside"):
        PassManager.parse("any(py-suicide)").run(module)
    with pytest.raises(MLIRError, match="only a pass"):
        apply_patterns_and_fold_greedily(module, {"arith.muli": lambda op: module.operation.erase()})
    assert module.operation.verify()


def test_patterns(module: Module) -> None:
    apply_patterns_and_fold_greedily(module, {"arith.muli": lambda op: arith.shli(*op.operands)}, canonicalize=True)
    assert "arith.shli %arg0, %c4_i32" in str(module)


def test_a_dialect_has_types_attributes_and_regions() -> None:
    dialect = DialectDef("geo")
    dialect.add_type("point", "Point", "rank: I32")
    dialect.add_attribute("tag", "Tag", "name: String", "`<` `of` $name `>`")
    dialect.add_op("end", "()", "attr-dict", Trait.TERMINATOR)
    dialect.add_op(
        "at",
        "() -> (point: Point) {tag: Tag} [body: Block]",
        "$tag $body attr-dict `:` qualified(type($point))",
        terminator="geo.end",
    )
    dialect.finish().load()
    assert 'geo.at <of "a"> {\n  } : !geo.point<2>' in str(Module.parse('%0 = geo.at <of "a"> {} : !geo.point<2>'))
    with pytest.raises(MLIRError, match="finished"):
        dialect.add_op("late", "()")

    faulty = DialectDef("faulty")
    faulty.add_op("op", "(x: Nothing)")
    with pytest.raises(MLIRError, match="'Nothing'"):
        faulty.finish()


def test_plugins(context: Context) -> None:
    context.load_plugin(Path(os.environ["MLIRC_TOY_PLUGIN"]))
    module = Module.parse("toy.func @f() { toy.return }")
    PassManager.parse("builtin.module(toy.func(toy-shape-inference))").run(module)
    assert "toy.return" in str(module)
    with pytest.raises(MLIRError, match="missing.so"):
        context.load_plugin("missing.so")


def test_conversions_change_types() -> None:
    module, whole = Module.parse(SQUARE), Module.parse(SQUARE)
    before, i32, i64 = str(module), IntegerType.get_signless(32), IntegerType.get_signless(64)
    with pytest.raises(MLIRError, match="arith.muli"):
        Conversion({"func": True}).apply(module, full=True)
    assert str(module) == before

    widening = Conversion(
        legality={"": True, "arith.muli": lambda op: op.result.type == i64},
        patterns={"arith.muli": lambda _, operands: arith.muli(*operands)},
        types=lambda type: i64 if type == i32 else None,
        to_source=lambda value, to: arith.trunci(to, value),
        to_target=lambda value, to: arith.extsi(to, value),
    )
    widening.apply(module)
    assert "arith.extsi %arg0 : i32 to i64" in str(module) and "arith.trunci" in str(module)
    widening.signatures = "func.func", "func.return"
    widening.apply(whole, full=True)
    assert str(whole) == before.replace("i32", "i64")


def test_compiled_code_runs() -> None:
    module = Module.parse(SQUARE)
    with pytest.raises(MLIRError, match="func.func"):
        ExecutionEngine(module)
    PassManager.parse("builtin.module(lower-to-llvm)").run(module)
    engine, result = ExecutionEngine(module, shared_libs=["libm.so.6"]), ctypes.c_int32()
    engine.invoke("f", ctypes.pointer(ctypes.c_int32(7)), ctypes.pointer(result))
    assert result.value == 49 and engine.raw_lookup("f") and not engine.raw_lookup("g")
    with pytest.raises(MLIRError, match="'g'"):
        engine.invoke("g")


@pytest.mark.parametrize("name, regions", [("arith.addi", 0), ("scf.if", 2)])
def test_a_pattern_that_leaves_invalid_ir_is_undone(name: str, regions: int) -> None:
    def spoil(op: Operation, *_: object) -> Operation:
        return Operation.create(name, [op.result.type], regions=regions)

    module = Module.parse(SQUARE)
    before = str(module)
    with pytest.raises(MLIRError, match=name):
        apply_patterns_and_fold_greedily(module, {"arith.muli": spoil}, canonicalize=True)
    assert str(module) == before
    with pytest.raises(MLIRError, match=name):
        Conversion({"": True, "arith.muli": False}, patterns={"arith.muli": spoil}).apply(module)
    assert str(module) == before


def test_a_fold_cannot_give_a_value_of_its_own_region() -> None:
    dialect = DialectDef("leaky")
    signature = "() -> (result: i32) [body: Block]"
    dialect.add_op("op", signature, "", Trait.NO_TERMINATOR, fold=lambda op, _: op.regions[0].blocks[0].arguments[0])
    dialect.finish().load()
    module = Module.parse('%0 = "leaky.op"() ({ ^bb0(%x: i32): }) : () -> i32')
    with pytest.raises(MLIRError, match="has a fold that gave result #0"):
        apply_patterns_and_fold_greedily(module, {})
    assert module.operation.verify()


def test_passes_assume_like_mlir_on_request(context: Context) -> None:
    before = context.assume_like_mlir
    context.assume_like_mlir = True
    assert (before, context.assume_like_mlir) == (False, True)
