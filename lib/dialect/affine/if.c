// The conditional on an integer set.
#include "dialect/affine/internal.h"
#include "dialect/common/unwrapping.h"

static IntegerSet *condition(const Op *op) { return attr_set_value(op_attr(op, AFFINE_IF_CONDITION)); }

// if ::= set inputs (`->` types)? region (`else` region)? attr-dict
static bool parse_if(Parser *p, ParsedOp *op) {
  Attr *attr = op->attrs.items[AFFINE_IF_CONDITION] = affine_parse_attr(p, ATTR_INTEGER_SET, "an integer set");
  if (!attr) return false;
  IntegerSet *set = attr_set_value(attr);
  if (!affine_parse_inputs(p, affine_dim_count(set), affine_symbol_count(set), &op->operands) ||
      !parse_optional_arrow_types(p, &op->types) || !affine_parse_body(p, op, (ParsedArguments){0}))
    return false;
  if (!parse_accept(p, "else"))
    parsed_add_region(op);
  else if (!affine_parse_body(p, op, (ParsedArguments){0}))
    return false;
  return parse_attr_dict(p, op);
}

static void print_if(Printer *p, Op *op) {
  unsigned parts = op->result_count ? REGION_TERMINATORS : 0;
  print(p, " %T", op_attr(op, AFFINE_IF_CONDITION));
  affine_print_inputs(p, affine_dim_count(condition(op)), op_operands(op));
  print_optional_arrow_types(p, op_results(op));
  print_text(p, " ");
  print_region(p, op_region(op, AFFINE_IF_THEN_REGION), parts);
  if (op_body(op, AFFINE_IF_ELSE_REGION)) {
    print_text(p, " else ");
    print_region(p, op_region(op, AFFINE_IF_ELSE_REGION), parts);
  }
  print_attr_dict(p, op, ALL_SLOTS);
}

static bool verify_if(Op *op) {
  if (op->result_count && !op_body(op, AFFINE_IF_ELSE_REGION))
    return op_error(op, "has results, and so needs an 'else' region");
  return affine_check_input_count(op, affine_input_count(condition(op)), op_operands(op)) &&
         affine_check_variables(op, affine_dim_count(condition(op)), op_operands(op));
}

// The condition takes in the `affine.apply` ops that define its operands.
static FoldStatus fold_if(Fold *fold) {
  Op *op = fold->op;
  IntegerSet *set = condition(op);
  AffineMap *map =
      affine_map(set->context, affine_dim_count(set), affine_symbol_count(set), integer_set_constraints(set));
  LOCAL_APPLIED_MAP(applied, map, op_operands(op));
  bool composes = false;
  FOR_EACH(operand, applied.operands) composes |= value_op_if(operand, &affine_apply) != NULL;
  if (composes) applied_map_compose(&applied);
  applied_map_canonicalize(&applied);
  if (applied_map_is(&applied, map, op_operands(op))) return FOLD_FAILED;
  set = integer_set(set->context, affine_dim_count(applied.map), affine_symbol_count(applied.map),
                    affine_map_results(applied.map), integer_set_equalities(set));
  op_set_attr(op, AFFINE_IF_CONDITION, attr_integer_set(set));
  op_set_operands(op, values_of(applied.operands));
  return FOLD_IN_PLACE;
}

// if { a } else { } -> if { a }
static bool drop_empty_else(Rewriter *rewriter, Op *op) {
  Block *block = op_body(op, AFFINE_IF_ELSE_REGION);
  if (!block || block->first != block->last || op->result_count) return false;
  rewriter_erase_block(rewriter, block);
  return rewriter_modified(rewriter, op);
}

// if 0 == 0 { a } else { b } -> a;  if 1 == 0 { a } else { b } -> b
static bool take_known_branch(Rewriter *rewriter, Op *op) {
  AffineExprs constraints = integer_set_constraints(condition(op));
  if (constraints.size != 1 || !integer_set_equalities(condition(op))[0]) return false;
  bool holds = affine_is_value(constraints.items[0], 0);
  if (!holds && !affine_is_value(constraints.items[0], 1)) return false;
  Block *block = op_body(op, holds ? AFFINE_IF_THEN_REGION : AFFINE_IF_ELSE_REGION);
  if (!block) return rewriter_erase(rewriter, op);
  if (unwrapping_defines_symbols(op)) return false;
  Op *yield = block->last;
  rewriter_inline_block(rewriter, block, point_before(op), (Values){0});
  rewriter_replace(rewriter, op, op_operands(yield));
  return rewriter_erase(rewriter, yield);
}

static void successors(Op *op, Op *from, UNUSED Attr *const *constants, RegionVec *targets) {
  if (!from) vec_push(targets, op_region(op, AFFINE_IF_THEN_REGION));
  vec_push(targets, !from && op_body(op, AFFINE_IF_ELSE_REGION) ? op_region(op, AFFINE_IF_ELSE_REGION) : NULL);
}

const OpDef affine_if = {
    .name = "affine.if",
    .signature = "(inputs: Any...) -> (results: Any...) {condition: IntegerSet} [thenRegion: Block, elseRegion: Any]",
    .traits = RECURSIVE_EFFECTS | RECURSIVELY_SPECULATABLE | NO_REGION_ARGUMENTS,
    .terminator = &affine_yield,
    .verify = verify_if,
    .parse = parse_if,
    .print = print_if,
    .fold = fold_if,
    .patterns = PATTERNS(drop_empty_else, take_known_branch),
    .is_speculatable = affine_control_cannot_trap,
    .models = MODELS(MODEL(RegionFlowInterface, .successors = successors),
                     SHARED_MODEL(ValueBoundsInterface, &affine_if_value_bounds)),
};
