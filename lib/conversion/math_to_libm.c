// Lowers math ops to calls of the C library.
#include "conversion/passes.h"
#include "dialect/func/func.h"
#include "dialect/math/math.h"
#include "dialect/vector/vector.h"
#include "ir/symbol.h"
#include "ir/walk.h"
#include "rewrite/build.h"

static const OpDef *const functions[] = {
    &math_absf,  &math_acos, &math_acosh, &math_asin,  &math_asinh,     &math_atan,  &math_atan2,
    &math_atanh, &math_cbrt, &math_ceil,  &math_cos,   &math_cosh,      &math_erf,   &math_erfc,
    &math_exp,   &math_exp2, &math_expm1, &math_floor, &math_fma,       &math_log,   &math_log10,
    &math_log1p, &math_log2, &math_powf,  &math_round, &math_roundeven, &math_rsqrt, &math_sin,
    &math_sinh,  &math_sqrt, &math_tan,   &math_tanh,  &math_trunc};

static const char *const suffixes[FLOAT_KIND_COUNT] = {
    [FLOAT_F32] = "f", [FLOAT_F64] = "", [FLOAT_F80] = "l", [FLOAT_F128] = "f128"};

// The type in which the op is computed, or NULL if it has no function.
static Type *computed_type(const Op *op) {
  size_t i = 0;
  while (i < COUNT(functions) && !op_is(op, functions[i])) i++;
  if (i == COUNT(functions) || type_is_tensor(op_result_type(op, 0)) || type_is_scalable(op_result_type(op, 0)))
    return NULL;
  Type *element = type_element_or_self(op_result_type(op, 0));
  if (type_width(element) == 16) return type_float(element->context, FLOAT_F32);
  return suffixes[type_float_kind(element)] ? element : NULL;
}

// Declares the function unless it is there. Returns a reference to it, or NULL if its name means something else.
static Attr *declare(SymbolTables *tables, Op *op, Type *number) {
  Context *context = op_context(op);
  LOCAL_BUFFER(text);
  const char *stem = op_is(op, &math_absf)   ? "fabs"
                     : op_is(op, &math_powf) ? "pow"
                                             : op_def(op)->name + strlen("math.");
  buffer_format(&text, "%s%s", stem, suffixes[type_float_kind(number)]);
  Attr *name = attr_string(context, (Str){text.data, text.size});
  Type *type = type_function(context, (Types){(Type *[]){number, number, number}, op->operand_count}, TYPES(number));
  Op *module = symbol_nearest_table(op);
  if (!module) return NULL;
  SymbolTable *table = symbol_tables_get(tables, module);
  Op *function = symbol_table_lookup(table, name);
  if (!function) {
    Rewriter rewriter = rewriter_new(point_at_start(op_body(module, 0)), loc_unknown(context));
    function =
        build(&rewriter, &func_func, .attrs = ATTRS(name, attr_of_type(type), attr_string(context, str("private"))));
    op_set_discardable(function, attr_string(context, str("llvm.readnone")), attr_unit(context));
    symbol_table_insert(table, function);
  }
  return op_is(function, &func_func) && function_type(function) == type ? attr_flat_symbol_ref(name) : NULL;
}

static Value *build_cast(Rewriter *rewriter, const OpDef *def, Value *value, Type *type) {
  return value_type(value) == type ? value : build_as(rewriter, def, type, value);
}

static Value *build_call(Rewriter *rewriter, Op *op, Attr *callee, Values arguments) {
  Type *type = computed_type(op);
  LOCAL_VEC(ValueVec, widened);
  FOR_VALUES(argument, arguments) vec_push(&widened, build_cast(rewriter, &arith_extf, argument, type));
  Value *result =
      build_value(rewriter, &func_call, .operands = values_of(widened), .types = TYPES(type), .attrs = ATTRS(callee));
  return build_cast(rewriter, &arith_truncf, result, values_type(arguments, 0));
}

static Value *build_calls_per_element(Rewriter *rewriter, Op *op, Attr *callee) {
  Type *type = op_result_type(op, 0);
  Ints shape = type_shape(type);
  Value *result = arith_build_int(rewriter, type, 0);
  LOCAL_VEC(IntVec, position);
  vec_resize(&position, shape.size);
  for (int64_t count = type_element_count(type); count; count--) {
    Attr *place = attr_i64_array(type->context, position.span);
    LOCAL_VEC(ValueVec, elements);
    FOR_VALUES(operand, op_operands(op))
      vec_push(&elements, build_value(rewriter, &vector_extract, .operands = VALUES(operand),
                                      .types = TYPES(type_element(type)), .attrs = ATTRS(place)));
    result = build_value(rewriter, &vector_insert,
                         .operands = VALUES(build_call(rewriter, op, callee, values_of(elements)), result),
                         .types = TYPES(type), .attrs = ATTRS(place));
    for (size_t dim = shape.size; dim-- && ++position.items[dim] == shape.items[dim];) position.items[dim] = 0;
  }
  return result;
}

enum { ELEMENT_LIMIT = 1 << 20 };

// An op that has no function is only folded.
static bool lower(SymbolTables *tables, Op *op) {
  Rewriter rewriter = rewriter_before(op);
  Type *type = op_result_type(op, 0);
  ValueOrAttr folded;
  LOCAL_VEC(ValueVec, values);
  if (op_fold(op, NULL, &folded) == FOLD_REPLACED && rewriter_materialize_fold(&rewriter, op, &folded, &values))
    return rewriter_replace(&rewriter, op, values_of(values));
  if (!computed_type(op)) return true;
  if (type_is_vector(type) && (uint64_t)type_element_count(type) > ELEMENT_LIMIT)
    return op_error(op, "has more than %d elements, each of which would be a call", ELEMENT_LIMIT);
  Attr *callee = declare(tables, op, computed_type(op));
  if (!callee)
    return op_error(op, "cannot call the C library, since the name of its function is taken by another symbol");
  return rewriter_replace_with_value(&rewriter, op,
                                     type_is_vector(type) ? build_calls_per_element(&rewriter, op, callee)
                                                          : build_call(&rewriter, op, callee, op_operands(op)));
}

static PassResult run(UNUSED const Pass *pass, Op *module) {
  LOCAL_SYMBOL_TABLES(tables);
  LOCAL_VEC(OpVec, ops);
  FOR_NESTED(op, module)
    if (op->info->dialect && op->info->dialect->def == &math_dialect && op->result_count == 1) vec_push(&ops, op);
  FOR_EACH(op, ops)
    if (!lower(&tables, op)) return PASS_FAILED;
  return ops.size ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef math_to_libm_pass = {
    "convert-math-to-libm",
    "ConvertMathToLibmPass",
    "Lower math operations to calls of the C library, one for each element",
    .family = "Conversion",
    .anchor = "builtin.module",
    .dialects = DIALECTS(&func_dialect, &vector_dialect),
    .run = run,
};
