"""Each test runs in a context of its own."""

from collections.abc import Iterator

import pytest

from mlirc.ir import Context, Module, Operation

SOURCE = """
func.func @f(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %four = arith.addi %two, %two : i32
  %product = arith.muli %x, %four : i32
  return %product : i32
}
"""


@pytest.fixture(autouse=True)
def context() -> Iterator[Context]:
    with Context() as context:
        yield context


@pytest.fixture
def module(context: Context) -> Module:
    return Module.parse(SOURCE)


@pytest.fixture
def ops(module: Module) -> list[Operation]:
    """The constant, the sum, the product and the return."""
    return list(module.body.operations[0].regions[0].blocks[0])
