// The ops that compute a map: its one result, or the least or greatest of several.
#include "dialect/affine/internal.h"
#include "dialect/ub/ub.h"
#include "rewrite/build.h"

// apply ::= map inputs attr-dict
static bool parse_apply(Parser *p, ParsedOp *op) {
  Attr *attr = op->attrs.items[AFFINE_APPLY_MAP] = affine_parse_attr(p, ATTR_AFFINE_MAP, "an affine map");
  if (!attr) return false;
  AffineMap *map = attr_map_value(attr);
  vec_push(&op->types, type_index(p->context));
  if (op->info->def == &affine_apply)
    return affine_parse_inputs(p, affine_dim_count(map), affine_symbol_count(map), &op->operands) &&
           parse_attr_dict(p, op);
  // A minimum or maximum may have any of its operands in either list.
  LOCAL_VEC(OperandNameVec, names);
  return parse_operands_in(p, "(", ")", &names) && (!parser_at(p, "[") || parse_operands_in(p, "[", "]", &names)) &&
         parse_attr_dict(p, op) && resolve_operands_as(p, names.span, type_index(p->context), &op->operands);
}

static void print_apply(Printer *p, Op *op) {
  print(p, " %T", op_attr(op, AFFINE_APPLY_MAP));
  affine_print_inputs(p, affine_dim_count(affine_op_map(op)), op_operands(op));
  print_attr_dict(p, op, ALL_SLOTS);
}

static bool verify_apply(Op *op) {
  AffineMap *map = affine_op_map(op);
  if (!affine_check_input_count(op, affine_input_count(map), op_operands(op))) return false;
  if (map->child_count != 1) return op_error(op, "needs a map with one result, not %u", map->child_count);
  Region *scope = affine_symbol_count(map) ? affine_scope(op) : NULL;
  FOR_VALUES(symbol, values_skip(op_operands(op), affine_dim_count(map))) {
    if (!affine_is_symbol(symbol, scope) && affine_is_dim(symbol, scope) &&
        affine_symbol_may_be_dim(map, affine_symbol(map->context, (unsigned)symbol_index)))
      return op_error(op, "symbol #%zu is given a dimension, which varies in the affine scope", symbol_index);
  }
  return true;
}

// (x) -> x;  constants -> the result, or poison if it divides by zero
static FoldStatus fold_apply(Fold *fold) {
  AffineMap *map = affine_op_map(fold->op);
  AffineExpr *expr = affine_map_results(map).items[0];
  if (expr->kind >= AFFINE_DIM) return fold_to_value(fold, op_operand(fold->op, affine_input_position(map, expr)));
  int64_t value;
  Evaluation status = affine_evaluate(map, expr, fold->constants, &value);
  if (status == NOT_CONSTANT) return FOLD_FAILED;
  return fold_to_attr(fold, status == EVALUATED ? attr_index(map->context, value) : attr_poison(map->context));
}

static bool cannot_trap(Op *op) { return affine_map_is_speculatable(affine_op_map(op), op_operands(op)); }

#define MAP_OP(op_name)                                                                                                \
  .name = (op_name), .signature = "(inputs: index...) -> (result: index) {map: AffineMap}", .traits = NO_EFFECTS,      \
  .is_speculatable = cannot_trap, .parse = parse_apply, .print = print_apply

const OpDef affine_apply = {
    MAP_OP("affine.apply"),
    .verify = verify_apply,
    .fold = fold_apply,
    .patterns = PATTERNS(affine_simplify_op),
    .models = affine_map_op_models,
};

static bool verify_extreme(Op *op) {
  AffineMap *map = affine_op_map(op);
  return affine_check_input_count(op, affine_input_count(map), op_operands(op)) &&
         (map->child_count || op_error(op, "needs a map with at least one result"));
}

// min(s) -> s;  min(constants) -> the least;  each result that is constant -> that constant, in place
static FoldStatus fold_extreme(Fold *fold) {
  Op *op = fold->op;
  AffineMap *map = affine_op_map(op);
  int64_t value;
  if (affine_evaluate_extreme(map, fold->constants, op_is(op, &affine_max), &value))
    return fold_to_attr(fold, attr_index(map->context, value));
  if (map->child_count == 1 && affine_symbol_count(map) == 1 && affine_map_results(map).items[0]->kind == AFFINE_SYMBOL)
    return fold_to_value(fold, op_operand(op, affine_dim_count(map)));
  LOCAL_VEC(AffineExprVec, results);
  FOR_EACH(result, affine_map_results(map)) {
    bool is_known = affine_evaluate(map, result, fold->constants, &value) == EVALUATED;
    vec_push(&results, is_known ? affine_constant(map->context, value) : result);
  }
  if (span_equal(results, affine_map_results(map))) return FOLD_FAILED;
  op_set_attr(op, AFFINE_APPLY_MAP, attr_affine_map(affine_map_with_results(map, results.span)));
  return FOLD_IN_PLACE;
}

static bool replace_map(Rewriter *rewriter, Op *op, AffineMap *map, Values operands) {
  return replace_with_new(rewriter, op, op_def(op), .operands = operands, .attrs = ATTRS(attr_affine_map(map)));
}

// min(x) -> apply(x)
static bool single_result(Rewriter *rewriter, Op *op) {
  SILENCE_DIAGNOSTICS();
  return affine_op_map(op)->child_count == 1 && verify_apply(op) &&
         replace_with_new(rewriter, op, &affine_apply, .operands = op_operands(op), .attrs = op_slots(op));
}

AffineMap *affine_map_without_repeats(AffineMap *map) {
  LOCAL_VEC(AffineExprVec, unique);
  FOR_EACH(result, affine_map_results(map)) {
    size_t at = 0;
    while (at < unique.size && unique.items[at] != result) at++;
    if (at == unique.size) vec_push(&unique, result);
  }
  return unique.size == map->child_count ? map : affine_map_with_results(map, unique.span);
}

// min(x, y, x) -> min(x, y)
static bool drop_repeats(Rewriter *rewriter, Op *op) {
  AffineMap *map = affine_map_without_repeats(affine_op_map(op));
  return map != affine_op_map(op) && replace_map(rewriter, op, map, op_operands(op));
}

// min(x, min(y, z)) -> min(x, y, z)
static bool merge_nested(Rewriter *rewriter, Op *op) {
  AffineMap *map = affine_op_map(op);
  LOCAL_VEC(AffineExprVec, own);
  LOCAL_VEC(OpVec, nested);
  FOR_EACH(result, affine_map_results(map)) {
    Op *inner =
        result->kind < AFFINE_DIM ? NULL : value_op_if(op_operand(op, affine_input_position(map, result)), op_def(op));
    if (inner && (inner->block != op->block || op_is_before(inner, op)))
      vec_push(&nested, inner);
    else
      vec_push(&own, result);
  }
  if (!nested.size) return false;
  LOCAL_APPLIED_MAP(merged, affine_map_with_results(map, own.span), op_operands(op));
  FOR_EACH(inner, nested) applied_map_append(&merged, affine_op_map(inner), op_operands(inner));
  return replace_map(rewriter, op, merged.map, values_of(merged.operands));
}

// A result with its coefficient for each input, and then its constant.
typedef struct Row {
  AffineExpr *expr;
  int64_t *numbers;
  size_t size;
} Row;

// Fills a row of zeros from a simplified expression. Fails if that is not linear.
static bool read_row(AffineMap *map, AffineExpr *expr, Row row) {
  for (; expr->kind == AFFINE_ADD; expr = affine_lhs(expr))
    if (!read_row(map, affine_rhs(expr), row)) return false;
  bool is_scaled = expr->kind == AFFINE_MUL && affine_is_constant(affine_rhs(expr));
  AffineExpr *leaf = is_scaled ? affine_lhs(expr) : expr;
  if (leaf->kind >= AFFINE_DIM)
    row.numbers[affine_input_position(map, leaf)] = is_scaled ? affine_value(affine_rhs(expr)) : 1;
  if (affine_is_constant(expr)) row.numbers[row.size - 1] = affine_value(expr);
  return leaf->kind >= AFFINE_DIM || affine_is_constant(expr);
}

static int compare_rows(const void *a, const void *b) {
  const Row *left = a, *right = b;
  for (size_t i = 0; i < left->size; i++)
    if (left->numbers[i] != right->numbers[i]) return left->numbers[i] < right->numbers[i] ? -1 : 1;
  return 0;
}

// Linear results go in the order of their coefficients.
static bool sort_results(Rewriter *rewriter, Op *op) {
  AffineMap *map = affine_op_map(op);
  size_t width = affine_input_count(map) + 1;
  LOCAL_VEC(IntVec, numbers);
  LOCAL_VEC(VEC(Row), rows);
  vec_resize(&numbers, width * map->child_count);
  bool is_sorted = true;
  FOR_EACH(result, affine_map_results(map)) {
    Row row = {result, numbers.items + result_index * width, width};
    if (!read_row(map, result, row)) return false;
    is_sorted &= !rows.size || compare_rows(&vec_last(&rows), &row) <= 0;
    vec_push(&rows, row);
  }
  if (is_sorted) return false;
  qsort(rows.items, rows.size, sizeof(Row), compare_rows);
  LOCAL_VEC(AffineExprVec, results);
  FOR_EACH(row, rows) vec_push(&results, row.expr);
  return replace_map(rewriter, op, affine_map_with_results(map, results.span), op_operands(op));
}

static const PatternDef extreme_patterns[] =
    PATTERN_ROWS(single_result, drop_repeats, merge_nested, affine_simplify_op, sort_results);

const OpDef affine_min = {MAP_OP("affine.min"), .verify = verify_extreme, .fold = fold_extreme,
                          .patterns = extreme_patterns, .models = affine_map_op_models};
const OpDef affine_max = {MAP_OP("affine.max"), .verify = verify_extreme, .fold = fold_extreme,
                          .patterns = extreme_patterns, .models = affine_map_op_models};
