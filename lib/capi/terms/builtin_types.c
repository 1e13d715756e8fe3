// mlir-c/BuiltinTypes.h, apart from shaped types.
#include "capi/terms/builtin_kinds.h"
#include "mlir-c/BuiltinTypes.h"

// Integers, index and none

DEFINE_TYPE_KIND(Integer, TYPE_INTEGER)
DEFINE_TYPE_KIND(Index, TYPE_INDEX)
DEFINE_TYPE_KIND(None, TYPE_NONE)

#define IS_INTEGER(type) IS_KIND(type, TYPE_INTEGER, "an integer type")

static inline MlirType integer_type(const char *caller, MlirContext context, unsigned bitwidth, Signedness signedness) {
  if (!VALID(context) || !IN_RANGE(context, bitwidth, INTEGER_WIDTH_LIMIT + 1)) return (MlirType){NULL};
  return wrap(type_integer(unwrap(context), bitwidth, signedness));
}

MlirType mlirIntegerTypeGet(MlirContext context, unsigned bitwidth) {
  return integer_type(__func__, context, bitwidth, SIGNLESS);
}

MlirType mlirIntegerTypeSignedGet(MlirContext context, unsigned bitwidth) {
  return integer_type(__func__, context, bitwidth, SIGNED);
}

MlirType mlirIntegerTypeUnsignedGet(MlirContext context, unsigned bitwidth) {
  return integer_type(__func__, context, bitwidth, UNSIGNED);
}

unsigned mlirIntegerTypeGetWidth(MlirType type) { return IS_INTEGER(type) ? type_width(unwrap(type)) : 0; }
bool mlirIntegerTypeIsSignless(MlirType type) { return IS_INTEGER(type) && type_signedness(unwrap(type)) == SIGNLESS; }
bool mlirIntegerTypeIsSigned(MlirType type) { return IS_INTEGER(type) && type_signedness(unwrap(type)) == SIGNED; }
bool mlirIntegerTypeIsUnsigned(MlirType type) { return IS_INTEGER(type) && type_signedness(unwrap(type)) == UNSIGNED; }

MlirType mlirIndexTypeGet(MlirContext context) { return wrap(VALID(context) ? type_index(unwrap(context)) : NULL); }
MlirType mlirNoneTypeGet(MlirContext context) { return wrap(VALID(context) ? type_none(unwrap(context)) : NULL); }

// Floats

bool mlirTypeIsAFloat(MlirType type) { return HAS_KIND(type, TYPE_FLOAT); }

unsigned mlirFloatTypeGetWidth(MlirType type) {
  return IS_KIND(type, TYPE_FLOAT, "a float type") ? type_width(unwrap(type)) : 0;
}

static NOINLINE MlirType float_type(const char *caller, MlirContext context, FloatKind kind) {
  return wrap(VALID(context) ? type_float(unwrap(context), kind) : NULL);
}

static NOINLINE bool is_float_type(const char *caller, MlirType type, FloatKind kind) {
  return HAS_KIND(type, TYPE_FLOAT) && type_float_kind(unwrap(type)) == kind;
}

// Defines mlirXTypeGet, mlirTypeIsAX, mlirXTypeGetName and mlirIdTypeGetTypeID.
#define DEFINE_FLOAT_TYPE(X, Id, kind)                                                                                 \
  MlirType mlir##X##TypeGet(MlirContext context) { return float_type(__func__, context, kind); }                       \
  bool mlirTypeIsA##X(MlirType type) { return is_float_type(__func__, type, kind); }                                   \
  MlirStringRef mlir##X##TypeGetName(void) { return wrap_str(str(term_kind_class(TYPE_FLOAT, kind))); }                \
  MlirTypeID mlir##Id##TypeGetTypeID(void) { return (MlirTypeID){term_kind_class(TYPE_FLOAT, kind)}; }

DEFINE_FLOAT_TYPE(Float4E2M1FN, Float4E2M1FN, FLOAT_F4E2M1FN)
DEFINE_FLOAT_TYPE(Float6E2M3FN, Float6E2M3FN, FLOAT_F6E2M3FN)
DEFINE_FLOAT_TYPE(Float6E3M2FN, Float6E3M2FN, FLOAT_F6E3M2FN)
DEFINE_FLOAT_TYPE(Float8E5M2, Float8E5M2, FLOAT_F8E5M2)
DEFINE_FLOAT_TYPE(Float8E4M3, Float8E4M3, FLOAT_F8E4M3)
DEFINE_FLOAT_TYPE(Float8E4M3FN, Float8E4M3FN, FLOAT_F8E4M3FN)
DEFINE_FLOAT_TYPE(Float8E5M2FNUZ, Float8E5M2FNUZ, FLOAT_F8E5M2FNUZ)
DEFINE_FLOAT_TYPE(Float8E4M3FNUZ, Float8E4M3FNUZ, FLOAT_F8E4M3FNUZ)
DEFINE_FLOAT_TYPE(Float8E4M3B11FNUZ, Float8E4M3B11FNUZ, FLOAT_F8E4M3B11FNUZ)
DEFINE_FLOAT_TYPE(Float8E3M4, Float8E3M4, FLOAT_F8E3M4)
DEFINE_FLOAT_TYPE(Float8E8M0FNU, Float8E8M0FNU, FLOAT_F8E8M0FNU)
DEFINE_FLOAT_TYPE(BF16, BFloat16, FLOAT_BF16)
DEFINE_FLOAT_TYPE(F16, Float16, FLOAT_F16)
DEFINE_FLOAT_TYPE(TF32, FloatTF32, FLOAT_TF32)
DEFINE_FLOAT_TYPE(F32, Float32, FLOAT_F32)
DEFINE_FLOAT_TYPE(F64, Float64, FLOAT_F64)

// Complex numbers

DEFINE_TYPE_KIND(Complex, TYPE_COMPLEX)

MlirType mlirComplexTypeGet(MlirType elementType) {
  if (!VALID(elementType) || !NO_PROBLEM(elementType, NULL, type_complex_problem(unwrap(elementType))))
    return (MlirType){NULL};
  return wrap(type_complex(unwrap(elementType)));
}

MlirType mlirComplexTypeGetElementType(MlirType type) {
  return wrap(IS_KIND(type, TYPE_COMPLEX, "a complex type") ? type_element(unwrap(type)) : NULL);
}

// Tuples and functions

DEFINE_TYPE_KIND(Tuple, TYPE_TUPLE)
DEFINE_TYPE_KIND(Function, TYPE_FUNCTION)

#define IS_TUPLE(type) IS_KIND(type, TYPE_TUPLE, "a tuple")
#define IS_FUNCTION(type) IS_KIND(type, TYPE_FUNCTION, "a function type")

MlirType mlirTupleTypeGet(MlirContext context, intptr_t numElements, MlirType const *elements) {
  if (!VALID(context) || !VALID_HANDLES(context, numElements, elements)) return (MlirType){NULL};
  return wrap(SHALLOW(type_tuple(unwrap(context), unwrap_span(Types, numElements, elements))));
}

intptr_t mlirTupleTypeGetNumTypes(MlirType type) {
  return IS_TUPLE(type) ? (intptr_t)type_members(unwrap(type)).size : 0;
}

MlirType mlirTupleTypeGetType(MlirType type, intptr_t pos) {
  return wrap(IS_TUPLE(type) ? ITEM_AT(type, type_members(unwrap(type)), pos) : NULL);
}

MlirType mlirFunctionTypeGet(MlirContext context, intptr_t numInputs, MlirType const *inputs, intptr_t numResults,
                             MlirType const *results) {
  if (!VALID(context) || !VALID_HANDLES(context, numInputs, inputs) || !VALID_HANDLES(context, numResults, results))
    return (MlirType){NULL};
  Type *function =
      type_function(unwrap(context), unwrap_span(Types, numInputs, inputs), unwrap_span(Types, numResults, results));
  return wrap(SHALLOW(function));
}

intptr_t mlirFunctionTypeGetNumInputs(MlirType type) {
  return IS_FUNCTION(type) ? (intptr_t)type_inputs(unwrap(type)).size : 0;
}

intptr_t mlirFunctionTypeGetNumResults(MlirType type) {
  return IS_FUNCTION(type) ? (intptr_t)type_results(unwrap(type)).size : 0;
}

MlirType mlirFunctionTypeGetInput(MlirType type, intptr_t pos) {
  return wrap(IS_FUNCTION(type) ? ITEM_AT(type, type_inputs(unwrap(type)), pos) : NULL);
}

MlirType mlirFunctionTypeGetResult(MlirType type, intptr_t pos) {
  return wrap(IS_FUNCTION(type) ? ITEM_AT(type, type_results(unwrap(type)), pos) : NULL);
}

// Opaque types

DEFINE_TYPE_KIND(Opaque, TYPE_OPAQUE)

#define IS_OPAQUE(type) IS_KIND(type, TYPE_OPAQUE, "an opaque type")

MlirType mlirOpaqueTypeGet(MlirContext context, MlirStringRef dialectNamespace, MlirStringRef data) {
  if (!VALID(context) || !VALID_NAMESPACE(context, dialectNamespace) || !VALID_STRING(context, data))
    return (MlirType){NULL};
  return wrap(type_opaque(attr_string(unwrap(context), unwrap_str(dialectNamespace)), unwrap_str(data)));
}

MlirStringRef mlirOpaqueTypeGetDialectNamespace(MlirType type) {
  return wrap_str(IS_OPAQUE(type) ? attr_str(type_opaque_dialect(unwrap(type))) : NO_STR);
}

MlirStringRef mlirOpaqueTypeGetData(MlirType type) {
  return wrap_str(IS_OPAQUE(type) ? type_opaque_text(unwrap(type)) : NO_STR);
}
