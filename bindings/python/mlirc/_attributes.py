"""Attributes. Those without a class of their own come from `Attribute.parse`."""

from __future__ import annotations

import struct
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from ._capi import MLIRError, Raw, c, ffi
from ._context import ClassifiedTerm, Context, resolve
from ._types import F64Type, IntegerType, RankedTensorType, ShapedType, Type


class Attribute(ClassifiedTerm):
    """An attribute. `isinstance` tells its class, and `IntegerAttr(a)` checks it."""

    _printer = "mlirAttributePrint"

    @staticmethod
    def parse(asm: str, context: Context | None = None) -> Attribute:
        """The attribute that the text spells."""
        return Attribute._get(context, c.mlirAttributeParseGet, asm)

    @property
    def type(self) -> Type:
        """The type of its value."""
        return Type._wrap(self.context, c.mlirAttributeGetType(self))


AttributeLike: TypeAlias = Attribute | Type | bool | int | float | str | Sequence["AttributeLike"]
"""An attribute, or a plain value that stands for one."""


def to_attribute(value: AttributeLike, context: Context) -> Attribute:
    match value:
        case Attribute():
            return value
        case Type():
            return TypeAttr.get(value)
        case bool():
            return BoolAttr.get(value, context)
        case int():
            return IntegerAttr.get(IntegerType.get_signless(64, context), value)
        case float():
            return FloatAttr.get(F64Type.get(context), value)
        case str():
            return StringAttr.get(value, context)
    return ArrayAttr.get([to_attribute(item, context) for item in value], context)


class Named:
    """Attributes with their names, as the C API takes them."""

    def __init__(self, entries: Mapping[str, AttributeLike | None], context: Context) -> None:
        self._values = {name: to_attribute(value, context) for name, value in entries.items() if value is not None}
        self.raw = [(c.mlirIdentifierGet(context, name), value._raw) for name, value in self._values.items()]


class UnitAttr(Attribute):
    """A flag."""

    _test = "mlirAttributeIsAUnit"

    @classmethod
    def get(cls, context: Context | None = None) -> UnitAttr:
        """The attribute."""
        return cls._get(context, c.mlirUnitAttrGet)


class BoolAttr(Attribute):
    """An integer of type `i1`."""

    _test = "mlirAttributeIsABool"

    @classmethod
    def get(cls, value: bool, context: Context | None = None) -> BoolAttr:
        """`true` or `false`."""
        return cls._get(context, c.mlirBoolAttrGet, bool(value))

    @property
    def value(self) -> bool:
        """Its value."""
        return c.mlirBoolAttrGetValue(self)


class IntegerAttr(Attribute):
    """An integer of any width."""

    _test = "mlirAttributeIsAInteger"

    @classmethod
    def get(cls, type: Type, value: int) -> IntegerAttr:
        """The attribute of an integer or index type, which must have enough bits for the value."""
        width = type.width if isinstance(type, IntegerType) else 64
        if not -(1 << width) <= 2 * value < 2 << width:
            raise MLIRError(f"{value} does not fit in {type}")
        words = [value >> shift & (1 << 64) - 1 for shift in range(0, max(width, 1), 64)]
        return cls._wrap(type.context, c.mlirIntegerAttrGetFromWords(type, len(words), words))

    @property
    def value(self) -> int:
        """Its value, which has a sign unless the type is unsigned."""
        width, type = c.mlirIntegerAttrGetValueBitWidth(self), self.type
        words = ffi.new("uint64_t[]", max(c.mlirIntegerAttrGetValueNumWords(self), 1))
        c.mlirIntegerAttrGetValueWords(self, words)
        value = int.from_bytes(ffi.buffer(words), sys.byteorder)
        is_signed = not (isinstance(type, IntegerType) and type.is_unsigned)
        return value - (1 << width) if is_signed and 2 * value >> width else value

    def __int__(self) -> int:
        return self.value


class FloatAttr(Attribute):
    """A floating-point number."""

    _test = "mlirAttributeIsAFloat"

    @classmethod
    def get(cls, type: Type, value: float) -> FloatAttr:
        """The nearest number of that type."""
        return cls._get(type.context, c.mlirFloatAttrDoubleGet, type, value)

    @property
    def value(self) -> float:
        """Its value."""
        return c.mlirFloatAttrGetValueDouble(self)

    def __float__(self) -> float:
        return self.value


class StringAttr(Attribute):
    """A string."""

    _test = "mlirAttributeIsAString"

    @classmethod
    def get(cls, value: str | bytes, context: Context | None = None) -> StringAttr:
        """The attribute with this text."""
        return cls._get(context, c.mlirStringAttrGet, value)

    @property
    def value(self) -> str:
        """Its text."""
        return c.mlirStringAttrGetValue(self)


class FlatSymbolRefAttr(Attribute):
    """`@name`."""

    _test = "mlirAttributeIsAFlatSymbolRef"

    @classmethod
    def get(cls, value: str, context: Context | None = None) -> FlatSymbolRefAttr:
        """A reference to this name."""
        return cls._get(context, c.mlirFlatSymbolRefAttrGet, value)

    @property
    def value(self) -> str:
        """The name."""
        return c.mlirFlatSymbolRefAttrGetValue(self)


class TypeAttr(Attribute):
    """A type, as an attribute."""

    _test = "mlirAttributeIsAType"

    @classmethod
    def get(cls, value: Type) -> TypeAttr:
        """The attribute that holds this type."""
        return cls._wrap(value.context, c.mlirTypeAttrGet(value))

    @property
    def value(self) -> Type:
        """The type."""
        return Type._wrap(self.context, c.mlirTypeAttrGetValue(self))


class ArrayAttr(Attribute):
    """A list of attributes."""

    _test = "mlirAttributeIsAArray"

    @classmethod
    def get(cls, attributes: Sequence[Attribute], context: Context | None = None) -> ArrayAttr:
        """The list of these."""
        return cls._get(context, c.mlirArrayAttrGet, len(attributes), list(attributes))

    def __len__(self) -> int:
        return c.mlirArrayAttrGetNumElements(self)

    def __getitem__(self, index: int) -> Attribute:
        return Attribute._wrap(self.context, c.mlirArrayAttrGetElement(self, range(len(self))[index]))

    def __iter__(self) -> Iterator[Attribute]:
        return (self[i] for i in range(len(self)))


class DictAttr(Attribute):
    """Attributes by name."""

    _test = "mlirAttributeIsADictionary"

    @classmethod
    def get(cls, value: Mapping[str, AttributeLike], context: Context | None = None) -> DictAttr:
        """The dictionary of these."""
        entries = Named(value, resolve(context))
        return cls._get(context, c.mlirDictionaryAttrGet, len(entries.raw), entries.raw)

    def __len__(self) -> int:
        return c.mlirDictionaryAttrGetNumElements(self)

    def __iter__(self) -> Iterator[str]:
        entries = (c.mlirDictionaryAttrGetElement(self, i) for i in range(len(self)))
        return (c.mlirIdentifierStr(entry.name) for entry in entries)

    def __getitem__(self, name: str) -> Attribute:
        raw = c.mlirDictionaryAttrGetElementByName(self, name)
        if not raw.ptr:
            raise KeyError(name)
        return Attribute._wrap(self.context, raw)


class DenseI32ArrayAttr(Attribute):
    """`array<i32: ...>`."""

    _test = "mlirAttributeIsADenseI32Array"

    @classmethod
    def get(cls, values: Sequence[int], context: Context | None = None) -> DenseI32ArrayAttr:
        """The array of these."""
        return cls._get(context, c.mlirDenseI32ArrayGet, len(values), list(values))

    def __iter__(self) -> Iterator[int]:
        return (c.mlirDenseI32ArrayGetElement(self, i) for i in range(c.mlirDenseArrayGetNumElements(self)))


class DenseI64ArrayAttr(Attribute):
    """`array<i64: ...>`."""

    _test = "mlirAttributeIsADenseI64Array"

    @classmethod
    def get(cls, values: Sequence[int], context: Context | None = None) -> DenseI64ArrayAttr:
        """The array of these."""
        return cls._get(context, c.mlirDenseI64ArrayGet, len(values), list(values))

    def __iter__(self) -> Iterator[int]:
        return (c.mlirDenseI64ArrayGetElement(self, i) for i in range(c.mlirDenseArrayGetNumElements(self)))


# The format of the `struct` module for each element type that buffers have.
_FORMATS = {"i1": "?", "f16": "e", "f32": "f", "f64": "d", "index": "q"} | {
    f"{sign}i{width}": format.upper() if sign == "u" else format
    for sign in ("", "s", "u")
    for width, format in ((8, "b"), (16, "h"), (32, "i"), (64, "q"))
}


def _element_type_name(view: memoryview, signless: bool) -> str:
    format = view.format.lstrip("@=<")
    if format == "?":
        return "i1"
    if format in ("e", "f", "d"):
        return f"f{8 * view.itemsize}"
    if format in ("Zf", "Zd"):
        return f"complex<f{4 * view.itemsize}>"
    if format.lower() in ("b", "h", "i", "l", "q", "n"):
        return f"{'' if signless else 'u' if format.isupper() else 's'}i{8 * view.itemsize}"
    raise MLIRError(f"no element type has the buffer format {view.format!r}")


class DenseElementsAttr(Attribute):
    """The elements of a tensor or a vector. `numpy.asarray` takes one."""

    _test = "mlirAttributeIsADenseElements"

    @classmethod
    def get(
        cls, array: Raw, signless: bool = True, type: Type | None = None, context: Context | None = None
    ) -> DenseElementsAttr:
        """A copy of anything with the buffer protocol, as a tensor of its shape.

        `type` is another element type of the same size, or the whole shaped type.
        """
        view = memoryview(array)
        if view.format[0] in ">!":
            raise MLIRError("the buffer is big-endian")
        if type is None:
            type = Type.parse(_element_type_name(view, signless), context)
        if not isinstance(type, ShapedType):
            type = RankedTensorType.get(view.shape or (), type)
        if str(type.element_type) == "i1" and view.itemsize == 1:
            raw = c.mlirDenseElementsAttrBoolGet(type, view.nbytes, list(view.tobytes()))
        else:
            data = ffi.from_buffer(view if view.c_contiguous else view.tobytes())
            raw = c.mlirDenseElementsAttrRawBufferGet(type, view.nbytes, data)
        if not raw.ptr:
            raise MLIRError(f"a buffer of {view.nbytes} bytes does not fill {type}")
        return cls._wrap(type.context, raw)

    @classmethod
    def get_splat(cls, shaped_type: Type, element_attr: Attribute) -> DenseElementsAttr:
        """Elements that are all the same."""
        return cls._wrap(shaped_type.context, c.mlirDenseElementsAttrSplatGet(shaped_type, element_attr))

    @property
    def is_splat(self) -> bool:
        """Whether all elements are the same."""
        return c.mlirDenseElementsAttrIsSplat(self)

    def __len__(self) -> int:
        return c.mlirElementsAttrGetNumElements(self)

    def _layout(self) -> tuple[list[int], str, int]:
        """The shape, the format of the numbers, and the bytes of an element."""
        type = ShapedType(self.type)
        name = str(type.element_type)
        part = name.removeprefix("complex<").removesuffix(">")
        if part not in _FORMATS or name == "complex<i1>":
            raise MLIRError(f"no buffer format has the element type {name}")
        shape = type.shape if part == name else [*type.shape, 2]
        return shape, _FORMATS[part], struct.calcsize(_FORMATS[part]) * (1 if part == name else 2)

    def tobytes(self) -> bytes:
        """A copy of all elements, in row-major order. Each `i1` takes a byte."""
        _, format, size = self._layout()
        count = len(self)
        stored = min(count, 1) if self.is_splat else count
        if format == "?":
            data = bytes(c.mlirDenseElementsAttrGetBoolValue(self, i) for i in range(stored))
        else:
            data = bytes(ffi.buffer(c.mlirDenseElementsAttrGetRawData(self), stored * size))
        return data if stored == count else data * count

    def to_buffer(self) -> memoryview:
        """A copy with the attribute's shape and element format. Complex numbers add a last dimension of two."""
        shape, format, _ = self._layout()
        view: Any = memoryview(self.tobytes())
        return view.cast(format, shape) if len(view) else view.cast(format)

    def __buffer__(self, flags: int) -> memoryview:
        return self.to_buffer()

    @property
    def __array_interface__(self) -> dict[str, object]:
        shape, format, size = self._layout()
        kind = "b" if format == "?" else "f" if format in "efd" else "u" if format.isupper() else "i"
        if kind == "f" and size == 2 * struct.calcsize(format) > 4:
            shape, kind = shape[:-1], "c"
        else:
            size = struct.calcsize(format)
        return {"version": 3, "shape": tuple(shape), "typestr": f"<{kind}{size}", "data": self.tobytes()}
