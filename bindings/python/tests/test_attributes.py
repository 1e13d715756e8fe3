"""Types, attributes, and dense elements to and from buffers."""

import array

import numpy
import pytest

from mlirc.ir import (
    ArrayAttr,
    Attribute,
    BoolAttr,
    DenseElementsAttr,
    DictAttr,
    F32Type,
    FloatAttr,
    FunctionType,
    IntegerAttr,
    IntegerType,
    MemRefType,
    MLIRError,
    RankedTensorType,
    ShapedType,
    StringAttr,
    Type,
)


def test_types_have_their_classes() -> None:
    tensor = Type.parse("tensor<?x3xf32>")
    assert isinstance(tensor, RankedTensorType) and isinstance(tensor.element_type, F32Type)
    assert tensor == RankedTensorType.get([ShapedType.get_dynamic_size(), 3], F32Type.get())
    assert str(MemRefType.get([2], IntegerType.get_unsigned(8))) == "memref<2xui8>"
    assert FunctionType(Type.parse("(i1) -> ()")).inputs == [IntegerType.get_signless(1)]
    with pytest.raises(ValueError, match="no IntegerType"):
        IntegerType(tensor)
    with pytest.raises(MLIRError):
        Type.parse("tensor<")


@pytest.mark.parametrize(
    ("type", "value"), [("i8", -128), ("ui8", 255), ("index", -1), ("i130", -(2**129)), ("ui0", 0)]
)
def test_integers_keep_their_value(type: str, value: int) -> None:
    attribute = IntegerAttr.get(Type.parse(type), value)
    assert attribute.value == value and str(attribute) == f"{value} : {type}"


@pytest.mark.parametrize("value", [256, -129])
def test_integers_must_fit(value: int) -> None:
    with pytest.raises(MLIRError, match="does not fit"):
        IntegerAttr.get(Type.parse("i8"), value)


def test_plain_values_become_attributes() -> None:
    entries = DictAttr.get({"b": [True, 1.5], "a": "é\0"})
    assert list(entries) == ["a", "b"] and StringAttr(entries["a"]).value == "é\0"
    flag, number = ArrayAttr(entries["b"])
    assert BoolAttr(flag).value and FloatAttr(number).value == 1.5


@pytest.mark.parametrize("dtype", ["bool", "int8", "uint16", "int64", "float16", "float32", "float64", "complex64"])
def test_arrays_round_trip(dtype: str) -> None:
    whole = numpy.arange(12).reshape(3, 4).astype(dtype)
    for original in (whole, whole.T, whole[:0], whole[1, 1, ...], numpy.ones((2, 2), dtype)):
        copy = numpy.asarray(DenseElementsAttr.get(original, signless=False))
        assert copy.dtype == original.dtype and copy.shape == original.shape and (copy == original).all()


def test_buffers_need_no_numpy() -> None:
    dense = DenseElementsAttr.get(array.array("i", [1, 2, 3, 4]), type=Type.parse("vector<2x2xi32>"))
    assert dense == Attribute.parse("dense<[[1, 2], [3, 4]]> : vector<2x2xi32>")
    assert dense.to_buffer().tolist() == [[1, 2], [3, 4]]  # type: ignore[comparison-overlap]
    with pytest.raises(MLIRError, match="does not fill"):
        DenseElementsAttr.get(b"abc", type=Type.parse("tensor<2xi32>"))
    with pytest.raises(MLIRError, match="big-endian"):
        DenseElementsAttr.get(numpy.ones(2, ">i4"))
    with pytest.raises(MLIRError, match="i4"):
        DenseElementsAttr(Attribute.parse("dense<1> : tensor<2xi4>")).tobytes()
