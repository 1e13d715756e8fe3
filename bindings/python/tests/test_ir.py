"""Parsing, printing, building, walking, folding and cloning."""

import io

import pytest

from mlirc.dialects import arith, cf, func, linalg, scf
from mlirc.ir import (
    Context,
    DenseI32ArrayAttr,
    Diagnostic,
    DiagnosticSeverity,
    FunctionType,
    IndexType,
    InsertionPoint,
    IntegerAttr,
    IntegerType,
    IRMapping,
    Location,
    MLIRError,
    Module,
    Operation,
    Type,
    WalkOrder,
    WalkResult,
)


def test_text_and_bytecode_round_trip(module: Module) -> None:
    assert "%0 = arith.addi %c2_i32, %c2_i32 : i32" in str(module)
    file = io.BytesIO()
    module.operation.write_bytecode(file)
    for source in (file.getvalue(), module.operation.get_asm(print_generic_op_form=True)):
        assert str(Module.parse(source)) == str(module)


def test_errors_name_their_place_and_cause(ops: list[Operation]) -> None:
    with pytest.raises(MLIRError, match=r"^a\.mlir:2:\d+: error: "):
        Module.parse("\nfunc.func 3", source_name="a.mlir")
    with pytest.raises(MLIRError, match="mlirOperationDestroy: .* used"):
        ops[0].erase()
    with pytest.raises(MLIRError, match="another context"):
        ops[0].attributes["a"] = Type.parse("i1", Context())
    del ops[0].attributes["value"]
    with pytest.raises(MLIRError, match="'value'"):
        ops[0].verify()


def test_a_handler_takes_diagnostics(context: Context) -> None:
    seen: list[Diagnostic] = []
    detach = context.attach_diagnostic_handler(lambda diagnostic: not seen.append(diagnostic))  # type: ignore[func-returns-value]
    with pytest.raises(MLIRError, match="could not be made"):
        Module.parse("module @a {}\nmodule @a {}")
    assert seen[0].severity is DiagnosticSeverity.ERROR and seen[0].location == Location.file("-", 2, 1)
    assert DiagnosticSeverity.NOTE in [note.severity for note in seen[0].notes]
    detach()
    with pytest.raises(MLIRError, match="-:1:1: error"):
        Module.parse("?")


def test_typed_builders() -> None:
    module, index = Module.create(), IndexType.get()
    with InsertionPoint(module.body), Location.file("a.py", 1, 2):
        function = func.func("f", FunctionType.get([index], []), sym_visibility="private", no_inline=False)
        entry, last = function.regions[0].blocks.append(index), function.regions[0].blocks.append()
        with InsertionPoint(entry):
            one = arith.constant(IntegerAttr.get(index, 1))
            loop = scf.for_([], one, entry.arguments[0], one, [])
            cf.cond_br(arith.cmpi(one, one, "slt"), [], [], last, last)
        with InsertionPoint.at_block_terminator(loop.regions[0].blocks[0]):
            arith.addi(one, one, overflow_flags="nsw, nuw")
        func.return_([], ip=InsertionPoint(last))
    assert module.operation.verify() and loop.location == Location.file("a.py", 1, 2)
    for line in ("func.func private @f(%arg0: index) {", "arith.cmpi slt", "overflow<nsw, nuw>", "^bb1, ^bb1"):
        assert line in str(module)
    with pytest.raises(MLIRError, match="'arith.addf' op"):
        arith.addf(one, one)


def test_walks(module: Module) -> None:
    def names(order: WalkOrder, stop: str = "", result: WalkResult | None = None) -> str:
        seen = []

        def visit(op: Operation) -> WalkResult | None:
            seen.append(op.name.partition(".")[2])
            return result if op.name == stop else None

        module.operation.walk(visit, order)
        return " ".join(seen)

    assert names(WalkOrder.POST_ORDER) == "constant addi muli return func module"
    assert names(WalkOrder.PRE_ORDER, "arith.addi", WalkResult.INTERRUPT) == "module func constant addi"
    assert names(WalkOrder.PRE_ORDER, "func.func", WalkResult.SKIP) == "module func"


def test_uses_and_moves(ops: list[Operation]) -> None:
    two, four, product, _ = ops
    assert two.result.users == [four, four] and product.operands[-1].owner == four
    four.result.replace_all_uses_with(two.result)
    four.move_after(product)
    assert list(two.block or []) == [two, product, four, ops[3]] and product.operands[1] == two.result
    assert two.parent is not None
    with pytest.raises(MLIRError, match="inside itself"):
        two.parent.move_before(two)


def test_folding(ops: list[Operation]) -> None:
    i32 = IntegerType.get_signless(32)
    assert ops[1].fold() == [IntegerAttr.get(i32, 4)]
    assert ops[2].fold() is None
    assert ops[2].fold([None, IntegerAttr.get(i32, 1)]) == [ops[2].operands[0]]


def test_cloning_with_a_mapping(module: Module, ops: list[Operation]) -> None:
    mapping, x = IRMapping(), ops[2].operands[0]
    mapping.map(ops[0].result, x)
    copy = ops[1].clone(mapping, InsertionPoint(ops[2]))
    assert list(copy.operands) == [x, x] and mapping.lookup(ops[1].result) == copy.result
    mapping = IRMapping()
    whole = module.operation.clone(mapping)
    assert str(whole) == str(module) and mapping.lookup(ops[2]).operands[0] == mapping.lookup(x) != x


def test_linalg_regions() -> None:
    matrix = Type.parse("tensor<2x2xf32>")
    block = func.func("f", FunctionType.get([matrix], [])).regions[0].blocks.append(matrix)
    a = block.arguments[0]
    with InsertionPoint(block):
        built = linalg.matmul([matrix], [a, a], [a])
        sizes = {"operandSegmentSizes": DenseI32ArrayAttr.get([2, 1])}
        bare = Operation.create("linalg.matmul", [matrix], [a, a, a], sizes, regions=1)
    assert len(bare.regions[0].blocks) == 0
    linalg.fill_builtin_region(bare)
    for op in (built, bare):
        assert [inner.name for inner in op.regions[0].blocks[0]] == ["arith.mulf", "arith.addf", "linalg.yield"]
