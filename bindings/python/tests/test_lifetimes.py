"""A stale object raises, and what is in use stays alive."""

import gc
import random
import weakref

import pytest

from mlirc.dialects import arith
from mlirc.ir import Context, InsertionPoint, IRMapping, MLIRError, Module, Operation, StaleError
from mlirc.passmanager import PassManager


def test_what_a_pass_erased_is_stale(module: Module, ops: list[Operation]) -> None:
    four = ops[1].result
    PassManager.parse("any(canonicalize)").run(module)
    for use in (lambda: ops[1].name, lambda: four.type, lambda: arith.addi(four, four), ops[1].erase):
        with pytest.raises(StaleError):
            use()
    assert ops[2].name == "arith.muli"


def test_the_parts_of_an_erased_op_are_stale(module: Module, ops: list[Operation]) -> None:
    function = module.body.operations[0]
    region, block, x = function.regions[0], function.regions[0].blocks[0], ops[2].operands[0]
    point, operands, mapping, user = InsertionPoint(block), ops[2].operands, IRMapping(), ops[1].clone()
    mapping.map(ops[0].result, x)
    user.operands[0] = user.operands[1] = kept = arith.constant(ops[0].attributes["value"])
    mapping.map(kept, x)
    function.erase()
    for use in (lambda: len(region.blocks), lambda: block.arguments, lambda: x.type, lambda: len(operands)):
        with pytest.raises(StaleError):
            use()
    with pytest.raises(StaleError):
        point.insert(user)
    with pytest.raises(StaleError):
        user.clone(mapping)


def test_a_part_keeps_its_module_and_context_alive() -> None:
    context = Context()
    is_context = weakref.ref(context)
    inner = Module.parse("module @a { module @b {} }", context).body.operations[0]
    other = Module.parse("", context)
    alias = inner.parent.regions[0].blocks[0].operations[0]  # type: ignore[union-attr]
    other.body.append(inner)
    del context, other, inner
    gc.collect()
    assert str(alias.attributes["sym_name"]) == '"b"'
    del alias
    gc.collect()
    assert is_context() is None


@pytest.mark.parametrize("seed", range(20))
def test_random_edits_never_crash(seed: int, module: Module) -> None:
    choose = random.Random(seed).choice
    known: list[Operation] = []
    module.operation.walk(known.append)
    edits = [
        lambda a, b: a.erase(),
        lambda a, b: a.detach_from_parent(),
        lambda a, b: a.move_before(b),
        lambda a, b: b.regions[0].blocks[0].append(a),
        lambda a, b: a.clone().walk(known.append),
        lambda a, b: a.clone(IRMapping(), InsertionPoint(b)).walk(known.append),
        lambda a, b: a.result.replace_all_uses_with(b.result),
        lambda a, b: (a.fold(), str(a), a.verify()),
        lambda a, b: PassManager.parse("any(canonicalize,cse)").run(a),
        lambda a, b: len(known) > 4 and known.pop(known.index(a)),
    ]
    done = 0
    for _ in range(150):
        try:
            choose(edits)(choose(known), choose(known))  # type: ignore[no-untyped-call]
            done += 1
        except (MLIRError, IndexError, ValueError):
            pass
    assert done
