// The headers in mlir-c/Dialect/.
#include "capi/wrap.h"
#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/cf/cf.h"
#include "dialect/complex/complex.h"
#include "dialect/dlti/dlti.h"
#include "dialect/func/func.h"
#include "dialect/index/index.h"
#include "dialect/linalg/linalg.h"
#include "dialect/math/math.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "dialect/ub/ub.h"
#include "dialect/vector/vector.h"
#include "ir/verify/verifier.h"
#include "mlir-c/Dialect/Affine.h"
#include "mlir-c/Dialect/Arith.h"
#include "mlir-c/Dialect/Bufferization.h"
#include "mlir-c/Dialect/Complex.h"
#include "mlir-c/Dialect/ControlFlow.h"
#include "mlir-c/Dialect/DLTI.h"
#include "mlir-c/Dialect/Func.h"
#include "mlir-c/Dialect/Index.h"
#include "mlir-c/Dialect/Linalg.h"
#include "mlir-c/Dialect/Math.h"
#include "mlir-c/Dialect/MemRef.h"
#include "mlir-c/Dialect/SCF.h"
#include "mlir-c/Dialect/Tensor.h"
#include "mlir-c/Dialect/UB.h"
#include "mlir-c/Dialect/Vector.h"

MlirDialectHandle mlirGetDialectHandle__affine__(void) { return (MlirDialectHandle){&affine_dialect}; }
MlirDialectHandle mlirGetDialectHandle__arith__(void) { return (MlirDialectHandle){&arith_dialect}; }
MlirDialectHandle mlirGetDialectHandle__bufferization__(void) { return (MlirDialectHandle){&bufferization_dialect}; }
MlirDialectHandle mlirGetDialectHandle__cf__(void) { return (MlirDialectHandle){&cf_dialect}; }
MlirDialectHandle mlirGetDialectHandle__complex__(void) { return (MlirDialectHandle){&complex_dialect}; }
MlirDialectHandle mlirGetDialectHandle__dlti__(void) { return (MlirDialectHandle){&dlti_dialect}; }
MlirDialectHandle mlirGetDialectHandle__func__(void) { return (MlirDialectHandle){&func_dialect}; }
MlirDialectHandle mlirGetDialectHandle__index__(void) { return (MlirDialectHandle){&index_dialect}; }
MlirDialectHandle mlirGetDialectHandle__linalg__(void) { return (MlirDialectHandle){&linalg_dialect}; }
MlirDialectHandle mlirGetDialectHandle__math__(void) { return (MlirDialectHandle){&math_dialect}; }
MlirDialectHandle mlirGetDialectHandle__memref__(void) { return (MlirDialectHandle){&memref_dialect}; }
MlirDialectHandle mlirGetDialectHandle__scf__(void) { return (MlirDialectHandle){&scf_dialect}; }
MlirDialectHandle mlirGetDialectHandle__tensor__(void) { return (MlirDialectHandle){&tensor_dialect}; }
MlirDialectHandle mlirGetDialectHandle__ub__(void) { return (MlirDialectHandle){&ub_dialect}; }
MlirDialectHandle mlirGetDialectHandle__vector__(void) { return (MlirDialectHandle){&vector_dialect}; }

// Func.h

// `slot` is FUNCTION_ARG_ATTRS or FUNCTION_RES_ATTRS.
static void set_function_attr(const char *caller, MlirOperation op, size_t slot, intptr_t pos, MlirStringRef name,
                              MlirAttribute attr) {
  if (!VALID(op, attr) || !VALID_STRING(op, name) || !ENSURE(name.length, op, "'name' is empty") ||
      !ENSURE(op_is(unwrap(op), &func_func), op, "'op' is '%O', not 'func.func'", unwrap(op)) ||
      !ENSURE(op_verify_signature(unwrap(op)), op, "'op' is not valid"))
    return;
  Type *type = function_type(unwrap(op));
  size_t count = (slot == FUNCTION_ARG_ATTRS ? type_inputs(type) : type_results(type)).size;
  if (!IN_RANGE(op, pos, count)) return;
  LOCAL_VEC(AttrVec, dictionaries);
  if (op_attr(unwrap(op), slot)) vec_append(&dictionaries, attr_items(op_attr(unwrap(op), slot)));
  vec_resize(&dictionaries, count);
  Attr *key = attr_string(context_of(op), unwrap_str(name));
  dictionaries.items[pos] = attr_with_entry(dictionaries.items[pos], key, unwrap(attr));
  op_set_attr(unwrap(op), slot, function_attrs_array(context_of(op), dictionaries.span));
}

void mlirFuncSetArgAttr(MlirOperation op, intptr_t pos, MlirStringRef name, MlirAttribute attr) {
  set_function_attr(__func__, op, FUNCTION_ARG_ATTRS, pos, name, attr);
}

void mlirFuncSetResultAttr(MlirOperation op, intptr_t pos, MlirStringRef name, MlirAttribute attr) {
  set_function_attr(__func__, op, FUNCTION_RES_ATTRS, pos, name, attr);
}

// Complex.h

static bool is_complex_of_floats(MlirType type) {
  return unwrap(type)->kind == TYPE_COMPLEX && type_is_float(type_element(unwrap(type)));
}

static Attr *complex_number(MlirType type, double real, double imag) {
  FloatKind kind = type_float_kind(type_element(unwrap(type)));
  context_load(context_of(type), &complex_dialect);
  return attr_complex_number(unwrap(type), float_from_double(kind, real), float_from_double(kind, imag));
}

static double complex_part(const char *caller, MlirAttribute attr, size_t part) {
  if (!IS(attr, attr_is_def(unwrap(attr), &complex_number_attr), "a complex number")) return 0;
  return float_to_double(attr_complex_part(unwrap(attr), part));
}

bool mlirAttributeIsAComplex(MlirAttribute attr) {
  return VALID(attr) && attr_is_def(unwrap(attr), &complex_number_attr);
}
MlirTypeID mlirComplexAttrGetTypeID(void) { return (MlirTypeID){complex_number_attr.name}; }
double mlirComplexAttrGetRealDouble(MlirAttribute attr) { return complex_part(__func__, attr, COMPLEX_REAL); }
double mlirComplexAttrGetImagDouble(MlirAttribute attr) { return complex_part(__func__, attr, COMPLEX_IMAGINARY); }

MlirAttribute mlirComplexAttrDoubleGet(MlirContext context, MlirType type, double real, double imag) {
  if (!VALID(context, type) || !IS(type, is_complex_of_floats(type), "a complex type of floats"))
    return (MlirAttribute){NULL};
  return wrap(complex_number(type, real, imag));
}

MlirAttribute mlirComplexAttrDoubleGetChecked(MlirLocation location, MlirType type, double real, double imag) {
  if (!VALID(location, type)) return (MlirAttribute){NULL};
  if (is_complex_of_floats(type)) return wrap(complex_number(type, real, imag));
  error_at(unwrap_loc(location), "a complex number needs a complex type of floats, not %T", type.ptr);
  return (MlirAttribute){NULL};
}
