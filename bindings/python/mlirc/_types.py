"""Types. Those without a class of their own come from `Type.parse`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, Self

from ._capi import c
from ._context import ClassifiedTerm, Context

if TYPE_CHECKING:
    from ._attributes import Attribute


class Type(ClassifiedTerm):
    """A type. `isinstance` tells its class, and `IntegerType(t)` checks it."""

    _printer = "mlirTypePrint"

    @staticmethod
    def parse(asm: str, context: Context | None = None) -> Type:
        """The type that the text spells."""
        return Type._get(context, c.mlirTypeParseGet, asm)


class _Unique(ClassifiedTerm):
    _getter: ClassVar[str]

    @classmethod
    def get(cls, context: Context | None = None) -> Self:
        """The type."""
        return cls._get(context, getattr(c, cls._getter))


class IndexType(Type, _Unique):
    """`index`."""

    _test, _getter = "mlirTypeIsAIndex", "mlirIndexTypeGet"


class NoneType(Type, _Unique):
    """`none`."""

    _test, _getter = "mlirTypeIsANone", "mlirNoneTypeGet"


class IntegerType(Type):
    """An integer type, such as `i32`."""

    _test = "mlirTypeIsAInteger"

    @classmethod
    def get_signless(cls, width: int, context: Context | None = None) -> IntegerType:
        """`i<width>`."""
        return cls._get(context, c.mlirIntegerTypeGet, width)

    @classmethod
    def get_signed(cls, width: int, context: Context | None = None) -> IntegerType:
        """`si<width>`."""
        return cls._get(context, c.mlirIntegerTypeSignedGet, width)

    @classmethod
    def get_unsigned(cls, width: int, context: Context | None = None) -> IntegerType:
        """`ui<width>`."""
        return cls._get(context, c.mlirIntegerTypeUnsignedGet, width)

    @property
    def width(self) -> int:
        """The number of bits."""
        return c.mlirIntegerTypeGetWidth(self)

    @property
    def is_signless(self) -> bool:
        """Whether it is neither signed nor unsigned."""
        return c.mlirIntegerTypeIsSignless(self)

    @property
    def is_signed(self) -> bool:
        """Whether it is signed."""
        return c.mlirIntegerTypeIsSigned(self)

    @property
    def is_unsigned(self) -> bool:
        """Whether it is unsigned."""
        return c.mlirIntegerTypeIsUnsigned(self)


class FloatType(Type):
    """A floating-point type."""

    _test = "mlirTypeIsAFloat"

    @property
    def width(self) -> int:
        """The number of bits."""
        return c.mlirFloatTypeGetWidth(self)


class BF16Type(FloatType, _Unique):
    """`bf16`."""

    _test, _getter = "mlirTypeIsABF16", "mlirBF16TypeGet"


class F16Type(FloatType, _Unique):
    """`f16`."""

    _test, _getter = "mlirTypeIsAF16", "mlirF16TypeGet"


class F32Type(FloatType, _Unique):
    """`f32`."""

    _test, _getter = "mlirTypeIsAF32", "mlirF32TypeGet"


class F64Type(FloatType, _Unique):
    """`f64`."""

    _test, _getter = "mlirTypeIsAF64", "mlirF64TypeGet"


class ComplexType(Type):
    """`complex<...>`."""

    _test = "mlirTypeIsAComplex"

    @classmethod
    def get(cls, element_type: Type) -> ComplexType:
        """The type with such parts."""
        return cls._wrap(element_type.context, c.mlirComplexTypeGet(element_type))

    @property
    def element_type(self) -> Type:
        """The type of its parts."""
        return Type._wrap(self.context, c.mlirComplexTypeGetElementType(self))


class FunctionType(Type):
    """`(inputs) -> results`."""

    _test = "mlirTypeIsAFunction"

    @classmethod
    def get(cls, inputs: Sequence[Type], results: Sequence[Type], context: Context | None = None) -> FunctionType:
        """The type with these inputs and results."""
        return cls._get(context, c.mlirFunctionTypeGet, len(inputs), list(inputs), len(results), list(results))

    @property
    def inputs(self) -> list[Type]:
        """The types of the arguments."""
        count = c.mlirFunctionTypeGetNumInputs(self)
        return [Type._wrap(self.context, c.mlirFunctionTypeGetInput(self, i)) for i in range(count)]

    @property
    def results(self) -> list[Type]:
        """The types of the results."""
        count = c.mlirFunctionTypeGetNumResults(self)
        return [Type._wrap(self.context, c.mlirFunctionTypeGetResult(self, i)) for i in range(count)]


class ShapedType(Type):
    """A vector, tensor or memref type."""

    _test = "mlirTypeIsAShaped"

    @staticmethod
    def get_dynamic_size() -> int:
        """What stands for `?` in a shape."""
        return c.mlirShapedTypeGetDynamicSize()

    @property
    def element_type(self) -> Type:
        """The type of its elements."""
        return Type._wrap(self.context, c.mlirShapedTypeGetElementType(self))

    @property
    def has_rank(self) -> bool:
        """Whether it has a rank, and so a shape."""
        return c.mlirShapedTypeHasRank(self)

    @property
    def has_static_shape(self) -> bool:
        """Whether all its sizes are known."""
        return c.mlirShapedTypeHasStaticShape(self)

    @property
    def rank(self) -> int:
        """The number of dimensions."""
        return c.mlirShapedTypeGetRank(self)

    @property
    def shape(self) -> list[int]:
        """The size of each dimension."""
        return [c.mlirShapedTypeGetDimSize(self, i) for i in range(self.rank)]


class VectorType(ShapedType):
    """`vector<...>`."""

    _test = "mlirTypeIsAVector"

    @classmethod
    def get(cls, shape: Sequence[int], element_type: Type) -> VectorType:
        """The type of this shape."""
        return cls._wrap(element_type.context, c.mlirVectorTypeGet(len(shape), list(shape), element_type))


class RankedTensorType(ShapedType):
    """`tensor<...>`, with a rank."""

    _test = "mlirTypeIsARankedTensor"

    @classmethod
    def get(cls, shape: Sequence[int], element_type: Type, encoding: Attribute | None = None) -> RankedTensorType:
        """The type of this shape."""
        raw = c.mlirRankedTensorTypeGet(len(shape), list(shape), element_type, encoding)
        return cls._wrap(element_type.context, raw)


class UnrankedTensorType(ShapedType):
    """`tensor<*x...>`."""

    _test = "mlirTypeIsAUnrankedTensor"

    @classmethod
    def get(cls, element_type: Type) -> UnrankedTensorType:
        """The type with such elements."""
        return cls._wrap(element_type.context, c.mlirUnrankedTensorTypeGet(element_type))


class MemRefType(ShapedType):
    """`memref<...>`, with a rank."""

    _test = "mlirTypeIsAMemRef"

    @classmethod
    def get(
        cls,
        shape: Sequence[int],
        element_type: Type,
        layout: Attribute | None = None,
        memory_space: Attribute | None = None,
    ) -> MemRefType:
        """The type of this shape."""
        raw = c.mlirMemRefTypeGet(element_type, len(shape), list(shape), layout, memory_space)
        return cls._wrap(element_type.context, raw)
