"""The IR, under the names that upstream's `mlir.ir` has for it."""

from ._attributes import (
    ArrayAttr,
    Attribute,
    AttributeLike,
    BoolAttr,
    DenseElementsAttr,
    DenseI32ArrayAttr,
    DenseI64ArrayAttr,
    DictAttr,
    FlatSymbolRefAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    TypeAttr,
    UnitAttr,
)
from ._capi import MLIRError, StaleError
from ._context import Context, Diagnostic, DiagnosticSeverity, Location
from ._operations import (
    Block,
    BlockList,
    Chain,
    InsertionPoint,
    IRMapping,
    Module,
    OpAttributeMap,
    Operation,
    OpOperandList,
    Region,
    Value,
    ValueLike,
    WalkOrder,
    WalkResult,
)
from ._types import (
    BF16Type,
    ComplexType,
    F16Type,
    F32Type,
    F64Type,
    FloatType,
    FunctionType,
    IndexType,
    IntegerType,
    MemRefType,
    NoneType,
    RankedTensorType,
    ShapedType,
    Type,
    UnrankedTensorType,
    VectorType,
)

__all__ = [
    "ArrayAttr", "Attribute", "AttributeLike", "BF16Type", "Block", "BlockList", "BoolAttr", "Chain", "ComplexType",
    "Context", "DenseElementsAttr", "DenseI32ArrayAttr", "DenseI64ArrayAttr", "Diagnostic", "DiagnosticSeverity",
    "DictAttr", "F16Type", "F32Type", "F64Type", "FlatSymbolRefAttr", "FloatAttr", "FloatType", "FunctionType",
    "IRMapping", "IndexType", "InsertionPoint", "IntegerAttr", "IntegerType", "Location", "MLIRError", "MemRefType",
    "Module", "NoneType", "OpAttributeMap", "OpOperandList", "Operation", "RankedTensorType", "Region", "ShapedType",
    "StaleError", "StringAttr", "Type", "TypeAttr", "UnitAttr", "UnrankedTensorType", "Value", "ValueLike",
    "VectorType", "WalkOrder", "WalkResult",
]  # fmt: skip
