// mlir-c/Dialect/Func.h.
#include "mlir-c/Dialect/Func.h"

#include "capi/wrap.h"
#include "dialect/func/func.h"
#include "ir/verify/verifier.h"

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
