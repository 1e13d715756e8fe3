// `arith.constant`, and the builders of constants.
#include "dialect/arith/arith.h"

#include "dialect/ub/ub.h"
#include "rewrite/build.h"
#include "text/printer.h"

// Why `arith.constant` cannot hold this typed attribute, or NULL.
static const char *constant_problem(Attr *value) {
  if (value->kind == ATTR_FLOAT) return NULL;
  if (value->kind == ATTR_INTEGER)
    return type_signedness(attr_type(value)) == SIGNLESS ? NULL : "an integer must be signless";
  if (!attr_has_elements(value)) return "it must be an integer, a float or elements";
  if (!type_has_static_shape(elements_type(value))) return "its shape must be static";
  return type_is_scalable(elements_type(value)) && !attr_is_splat(value) ? "a scalable vector must be a splat" : NULL;
}

static bool verify_constant(Op *op) {
  Attr *value = op_attr(op, ARITH_CONSTANT_VALUE);
  const char *problem = constant_problem(value);
  return !problem || op_error(op, "cannot hold this value of type %T: %s", attr_type(value), problem);
}

// %true, %c7_i32, %c7 for an index, and %cst for all that is not an integer.
static void name_constant(Namer *namer, Op *op) {
  Attr *value = op_attr(op, ARITH_CONSTANT_VALUE);
  Type *type = op_result_type(op, 0);
  LOCAL_BUFFER(name);
  if (!attr_is(value, ATTR_INTEGER)) {
    buffer_text(&name, "cst");
  } else if (type_is_bool(type)) {
    buffer_text(&name, attr_bool_value(value) ? "true" : "false");
  } else {
    buffer_char(&name, 'c');
    wide_print(&name, attr_wide_value(value), true);
    if (type_is_integer(type)) {
      buffer_text(&name, "_i");
      buffer_uint(&name, type_width(type));
    }
  }
  namer_set(namer, op_result(op, 0), buffer_view(&name));
}

const OpDef arith_constant = {
    .name = "arith.constant",
    .signature = "() -> (result: $value) {value: Typed}",
    .format = "attr-dict $value",
    .traits = PURE | CONSTANT_LIKE,
    .verify = verify_constant,
    .name_results = name_constant,
};

bool arith_is_constant(Attr *value, Type *type) { return attr_type(value) == type && !constant_problem(value); }

Value *arith_build_constant(Rewriter *rewriter, Attr *value) {
  return build_value(rewriter, &arith_constant, .types = TYPES(attr_type(value)), .attrs = ATTRS(value));
}

Op *arith_materialize(Rewriter *rewriter, Attr *value, Type *type) {
  if (arith_is_constant(value, type)) return value_op(arith_build_constant(rewriter, value));
  return ub_materialize(rewriter, value, type);
}

Value *arith_build_int(Rewriter *rewriter, Type *type, int64_t value) {
  return arith_build_constant(rewriter, constant_of(type, value));
}

Value *arith_build_index(Rewriter *rewriter, int64_t value) {
  return arith_build_constant(rewriter, attr_index(rewriter->context, value));
}

Value *arith_build_bool(Rewriter *rewriter, bool value) {
  return arith_build_constant(rewriter, attr_bool(rewriter->context, value));
}
