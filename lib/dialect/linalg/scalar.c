// The functions on elements that named ops are made of.
#include "dialect/linalg/scalar.h"

#include "dialect/complex/complex.h"
#include "dialect/math/math.h"
#include "rewrite/build.h"

// The op for each class of operands, where there is one.
struct ScalarFunction {
  const char *name;
  const OpDef *on_floats, *on_integers, *on_bools, *on_complex;
  size_t arity;
  enum { PLAIN, OF_ONE_AND_IT, OF_IT_TWICE } form; // how a unary function uses a binary op
};

#define UNARY(name, op, form) {name, op, NULL, NULL, NULL, 1, form}
#define BINARY(name, ...) {name, __VA_ARGS__, 2, PLAIN}

static const ScalarFunction functions[] = {
    UNARY("exp", &math_exp, PLAIN),
    UNARY("log", &math_log, PLAIN),
    UNARY("abs", &math_absf, PLAIN),
    UNARY("ceil", &math_ceil, PLAIN),
    UNARY("floor", &math_floor, PLAIN),
    UNARY("negf", &arith_negf, PLAIN),
    UNARY("reciprocal", &arith_divf, OF_ONE_AND_IT),
    UNARY("round", &math_round, PLAIN),
    UNARY("sqrt", &math_sqrt, PLAIN),
    UNARY("rsqrt", &math_rsqrt, PLAIN),
    UNARY("square", &arith_mulf, OF_IT_TWICE),
    UNARY("tanh", &math_tanh, PLAIN),
    UNARY("erf", &math_erf, PLAIN),
    BINARY("add", &arith_addf, &arith_addi, &arith_ori, &complex_add),
    BINARY("sub", &arith_subf, &arith_subi, NULL, &complex_sub),
    BINARY("mul", &arith_mulf, &arith_muli, &arith_andi, &complex_mul),
    BINARY("div", &arith_divf, &arith_divsi, NULL, &complex_div),
    BINARY("div_unsigned", NULL, &arith_divui, NULL, NULL),
    BINARY("max_signed", &arith_maximumf, &arith_maxsi, &arith_maxsi, NULL),
    BINARY("min_signed", &arith_minimumf, &arith_minsi, &arith_minsi, NULL),
    BINARY("max_unsigned", NULL, &arith_maxui, NULL, NULL),
    BINARY("min_unsigned", NULL, &arith_minui, NULL, NULL),
    BINARY("powf", &math_powf, NULL, NULL, NULL),
    {"select", &arith_select, &arith_select, &arith_select, &arith_select, 3, PLAIN},
};

const ScalarFunction *scalar_function_named(Str name) {
  for (size_t i = 0; i < COUNT(functions); i++)
    if (str_is(name, functions[i].name)) return &functions[i];
  return NULL;
}

const ScalarFunction *scalar_function_of(Attr *attr) {
  return scalar_function_named(str(enum_name(attr->def->enumeration, attr_enum_value(attr))));
}

const TermDef *scalar_attr_def(size_t arity) {
  static const TermDef *const defs[] = {NULL, &linalg_unary_fn_attr, &linalg_binary_fn_attr, &linalg_ternary_fn_attr};
  return arity < COUNT(defs) ? defs[arity] : NULL;
}

size_t scalar_function_arity(const ScalarFunction *function) { return function->arity; }
const char *scalar_function_name(const ScalarFunction *function) { return function->name; }

static bool is_complex_float(Type *type) { return type->kind == TYPE_COMPLEX && type_is_float(type_element(type)); }

static const OpDef *op_for(const ScalarFunction *function, Type *type) {
  if (type_is_float(type)) return function->on_floats;
  if (type_is_signless(type)) return type_is_bool(type) ? function->on_bools : function->on_integers;
  return is_complex_float(type) ? function->on_complex : NULL;
}

bool scalar_can_apply(const ScalarFunction *function, Types arguments) {
  Type *type = arguments.items[arguments.size - 1];
  const OpDef *def = op_for(function, type);
  if (!def || (arguments.size > 1 && arguments.items[arguments.size - 2] != type)) return false;
  return def != &arith_select || type_is_bool(arguments.items[0]);
}

Value *scalar_apply(Rewriter *rewriter, const ScalarFunction *function, Values arguments) {
  Value *first = values_at(arguments, 0), *last = values_at(arguments, arguments.size - 1);
  Type *type = value_type(last);
  LOCAL_VEC(TypeVec, types);
  values_append_types(&types, arguments);
  if (!scalar_can_apply(function, types.span)) return NULL;
  const OpDef *def = op_for(function, type);
  rewriter = WITH_LOC(rewriter, value_loc(first));
  if (function->form == OF_ONE_AND_IT) first = arith_build_int(rewriter, type, 1);
  Value *pair[] = {first, last};
  return build_value(rewriter, def, .operands = function->form == PLAIN ? arguments : values_array(pair, 2),
                     .types = TYPES(type));
}

// The op that converts between two different number types, or NULL.
static const OpDef *conversion(Type *from, Type *to, TypeFn cast) {
  bool is_signed = cast == CAST_SIGNED;
  if (type_is_signless(to) && type_is_index(from)) return &arith_index_cast;
  if (type_is_signless(to) && type_is_float(from)) return is_signed ? &arith_fptosi : &arith_fptoui;
  if (type_is_float(to) && type_is_signless(from)) return is_signed ? &arith_sitofp : &arith_uitofp;
  if (type_is_signless(to) && type_is_signless(from))
    return type_width(to) < type_width(from) ? &arith_trunci : is_signed ? &arith_extsi : &arith_extui;
  if (!type_is_float(to) || !type_is_float(from) || type_width(to) == type_width(from)) return NULL;
  return type_width(to) < type_width(from) ? &arith_truncf : &arith_extf;
}

bool scalar_can_cast(Type *from, Type *to) {
  if (is_complex_float(to))
    return scalar_can_cast(is_complex_float(from) ? type_element(from) : from, type_element(to));
  return from == to || conversion(from, to, CAST_SIGNED);
}

static Value *cast_to_complex(Rewriter *rewriter, Value *value, Type *type, TypeFn cast) {
  Type *part = type_element(type);
  rewriter = WITH_LOC(rewriter, value_loc(value));
  Value *real, *imaginary;
  if (is_complex_float(value_type(value))) {
    real = build_from(rewriter, &complex_re, value);
    imaginary = build_from(rewriter, &complex_im, value);
    real = scalar_cast(rewriter, real, part, cast);
    imaginary = scalar_cast(rewriter, imaginary, part, cast);
  } else {
    real = scalar_cast(rewriter, value, part, cast);
    imaginary = arith_build_int(rewriter, part, 0);
  }
  return real ? build_as(rewriter, &complex_create, type, real, imaginary) : NULL;
}

Value *scalar_cast(Rewriter *rewriter, Value *value, Type *type, TypeFn cast) {
  if (value_type(value) == type) return value;
  if (is_complex_float(type)) return cast_to_complex(rewriter, value, type, cast);
  const OpDef *def = conversion(value_type(value), type, cast);
  return def ? build_as(WITH_LOC(rewriter, value_loc(value)), def, type, value) : NULL;
}
