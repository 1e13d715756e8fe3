// Builds index arithmetic that is composed and folded from the start.
#include "rewrite/build.h"
#include "dialect/affine/internal.h"

// Puts the static operands into the map, and appends the others.
static void take_operands(AppliedMap *applied, const ValueOrAttr *operands) {
  AffineMap *map = applied->map;
  unsigned old_dims = affine_dim_count(map), dims = 0, symbols = 0;
  LOCAL_VEC(AffineExprVec, inputs);
  for (size_t i = 0; i < affine_input_count(map); i++) {
    if (operands[i].value) vec_push(&applied->operands, operands[i].value);
    vec_push(&inputs, operands[i].attr ? affine_constant(map->context, attr_int_value(operands[i].attr))
                      : i < old_dims   ? affine_dim(map->context, dims++)
                                       : affine_symbol(map->context, symbols++));
  }
  applied->map = affine_map_substitute(map, (AffineExprs){inputs.items, old_dims},
                                       (AffineExprs){inputs.items + old_dims, inputs.size - old_dims}, dims, symbols);
}

// In a list of static numbers, the least one means that there is a value.
static bool can_be_static(Attr *attr) { return attr->kind == ATTR_INTEGER && attr_int_value(attr) != DYNAMIC; }

static ValueOrAttr build_applied(Rewriter *rewriter, const OpDef *def, const AppliedMap *applied) {
  Rewriter detached = rewriter_detached(rewriter->loc);
  Op *op =
      build(&detached, def, .operands = values_of(applied->operands), .attrs = ATTRS(attr_affine_map(applied->map)));
  ValueOrAttr folded;
  if (op_fold(op, NULL, &folded) != FOLD_REPLACED || (folded.attr && !can_be_static(folded.attr)))
    return (ValueOrAttr){.value = op_result(rewriter_insert(rewriter, op), 0)};
  op_erase(op);
  return folded;
}

ValueOrAttr affine_build_apply(Rewriter *rewriter, AffineMap *map, const ValueOrAttr *operands) {
  LOCAL_APPLIED_MAP(applied, map, (Values){0});
  take_operands(&applied, operands);
  applied_map_compose(&applied);
  applied_map_canonicalize(&applied);
  return build_applied(rewriter, &affine_apply, &applied);
}

ValueOrAttr affine_build_binary(Rewriter *rewriter, TermKind kind, ValueOrAttr lhs, ValueOrAttr rhs) {
  Context *context = rewriter->context;
  AffineExpr *expr = affine_binary(kind, affine_symbol(context, 0), affine_symbol(context, 1));
  return affine_build_apply(rewriter, affine_map(context, 0, 2, EXPRS(expr)), MIXED(lhs, rhs));
}

ValueOrAttr affine_build_min(Rewriter *rewriter, AffineMap *map, const ValueOrAttr *operands) {
  LOCAL_APPLIED_MAP(given, map, (Values){0});
  take_operands(&given, operands);
  LOCAL_APPLIED_MAP(all, affine_map(map->context, 0, 0, (AffineExprs){0}), (Values){0});
  FOR_EACH(result, affine_map_results(given.map)) {
    LOCAL_APPLIED_MAP(one, affine_map_with_results(given.map, EXPRS(result)), values_of(given.operands));
    applied_map_compose(&one);
    applied_map_canonicalize(&one);
    applied_map_append(&all, one.map, values_of(one.operands));
  }
  applied_map_canonicalize(&all);
  return build_applied(rewriter, &affine_min, &all);
}
