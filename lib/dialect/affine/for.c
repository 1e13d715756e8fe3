// The loop with affine bounds.
#include "dialect/affine/internal.h"

static Values inits(Op *op) { return op_group(op, AFFINE_FOR_INITS); }
static Values carried(Op *op) { return values_skip(block_args(op_body(op, 0)), 1); }
static Values yielded(Op *op) { return op_operands(op_body(op, 0)->last); }
// What combines the results of the bound on a side.
static const char *bound_keyword(size_t side) { return side == AFFINE_FOR_LOWER_BOUND_OPERANDS ? "max" : "min"; }

static AffineMap *constant_map(Context *context, int64_t value) {
  return affine_map(context, 0, 0, EXPRS(affine_constant(context, value)));
}

bool affine_loop_constant(const Op *loop, size_t side, int64_t *value) {
  AffineExprs results = affine_map_results(affine_loop_bound(loop, side));
  if (results.size != 1 || !affine_is_constant(results.items[0])) return false;
  *value = affine_value(results.items[0]);
  return true;
}

// bound ::= (`max` | `min`)? (value | integer | map inputs)
static AffineMap *parse_bound_map(Parser *p, size_t side, ValueVec *operands) {
  bool has_keyword = parse_accept(p, bound_keyword(side));
  const char *position = parser_position(p);
  Type *index = type_index(p->context);
  LOCAL_VEC(OperandNameVec, names);
  if (!parse_operands(p, &names)) return NULL;
  if (names.size > 1) {
    parse_error_at(p, position, "a bound without a map is one value, not %zu", names.size);
    return NULL;
  }
  if (names.size)
    return resolve_operands_as(p, names.span, index, operands)
               ? affine_map(p->context, 0, 1, EXPRS(affine_symbol(p->context, 0)))
               : NULL;
  Attr *attr = parse_attr_of_type(p, index);
  if (!attr) return NULL;
  if (attr->kind == ATTR_INTEGER) return constant_map(p->context, attr_int_value(attr));
  if (attr->kind != ATTR_AFFINE_MAP) {
    parse_error_at(p, position, "expected a value, an integer or an affine map as a bound, found %T", attr);
    return NULL;
  }
  AffineMap *map = attr_map_value(attr);
  if (!affine_parse_inputs(p, affine_dim_count(map), affine_symbol_count(map), operands)) return NULL;
  if (map->child_count > 1 && !has_keyword) {
    parse_error_at(p, position, "a bound with several results needs '%s' before it", bound_keyword(side));
    return NULL;
  }
  return map;
}

static bool parse_bound(Parser *p, ParsedOp *op, size_t side) {
  AffineMap *map = parse_bound_map(p, side, &op->operands);
  if (!map) return false;
  op->attrs.items[side] = attr_affine_map(map);
  op->segments.items[side] = (int64_t)affine_input_count(map);
  return true;
}

static bool parse_step(Parser *p, ParsedOp *op) {
  int64_t step = 1;
  if (parse_accept(p, "step")) {
    const char *position = parser_position(p);
    Attr *attr = parse_attr_of_type(p, type_index(p->context));
    if (!attr) return false;
    if (!match_int64(attr, &step) || step < 0)
      return parse_error_at(p, position, "expected a positive integer as the step, found %T", attr);
  }
  op->attrs.items[AFFINE_FOR_STEP] = attr_index(p->context, step);
  return true;
}

static bool parse_inits(Parser *p, ParsedOp *op, ParsedArgumentVec *arguments) {
  LOCAL_VEC(OperandNameVec, names);
  if (!parse_assignments(p, arguments, &names)) return false;
  if (!parser_at(p, "->")) return parse_expected(p, "'->' and the types of the loop-carried values");
  if (!parse_optional_arrow_types(p, &op->types)) return false;
  if (names.size != op->types.size)
    return parse_error_at(p, op->position, "the loop has %zu initial values, but %zu types for them", names.size,
                          op->types.size);
  FOR_EACH(result, op->types) arguments->items[1 + result_index].type = result;
  op->segments.items[AFFINE_FOR_INITS] = (int64_t)names.size;
  return resolve_operands(p, names.span, op->types.span, &op->operands);
}

// header ::= value `=` bound `to` bound (`step` integer)? (`iter_args` assignments `->` types)?
NOINLINE static bool parse_header(Parser *p, ParsedOp *op, ParsedArgumentVec *arguments) {
  vec_resize(&op->segments, AFFINE_FOR_INITS + 1);
  vec_push(arguments, (ParsedArgument){0});
  if (!parse_argument(p, 0, &arguments->items[0])) return false;
  arguments->items[0].type = type_index(p->context);
  return parse_expect(p, "=") && parse_bound(p, op, AFFINE_FOR_LOWER_BOUND_OPERANDS) && parse_expect(p, "to") &&
         parse_bound(p, op, AFFINE_FOR_UPPER_BOUND_OPERANDS) && parse_step(p, op) &&
         (!parse_accept(p, "iter_args") || parse_inits(p, op, arguments));
}

// for ::= header region attr-dict
static bool parse_for(Parser *p, ParsedOp *op) {
  LOCAL_VEC(ParsedArgumentVec, arguments);
  return parse_header(p, op, &arguments) && affine_parse_body(p, op, arguments.span) && parse_attr_dict(p, op);
}

static void print_bound(Printer *p, Op *op, size_t side) {
  AffineMap *map = affine_loop_bound(op, side);
  AffineExpr *first = affine_map_results(map).items[0];
  Values operands = op_group(op, side);
  if (map->child_count == 1 && !operands.size && affine_is_constant(first)) {
    print(p, "%ld", affine_value(first));
  } else if (map->child_count == 1 && operands.size == 1 && first->kind == AFFINE_SYMBOL) {
    print_values(p, operands);
  } else {
    if (map->child_count > 1) print(p, "%s ", bound_keyword(side));
    print_attr(p, op_attr(op, side));
    affine_print_inputs(p, affine_dim_count(map), operands);
  }
}

static void print_for(Printer *p, Op *op) {
  print_text(p, " ");
  print_untyped_argument(p, affine_induction(op));
  print_text(p, " = ");
  print_bound(p, op, AFFINE_FOR_LOWER_BOUND_OPERANDS);
  print_text(p, " to ");
  print_bound(p, op, AFFINE_FOR_UPPER_BOUND_OPERANDS);
  if (affine_loop_step(op) != 1) print(p, " step %ld", affine_loop_step(op));
  FOR_VALUES(init, inits(op))
    print(p, "%s%V = %V", init_index ? ", " : " iter_args(", values_at(carried(op), init_index), init);
  if (op->result_count) print(p, ") -> (%Y)", op_results(op));
  print_text(p, " ");
  print_region(p, op_region(op, 0), op->result_count ? REGION_TERMINATORS : 0);
  print_attr_dict(p, op, ALL_SLOTS);
}

static bool verify_for(Op *op) {
  if (!op_body(op, 0)->arg_count || !type_is_index(value_type(affine_induction(op))))
    return op_error(op, "needs an induction variable of type index as the first argument of its body");
  if (affine_loop_step(op) <= 0) return op_error(op, "needs a positive step, not %ld", affine_loop_step(op));
  for (size_t side = AFFINE_FOR_LOWER_BOUND_OPERANDS; side <= AFFINE_FOR_UPPER_BOUND_OPERANDS; side++) {
    if (!affine_check_inputs(op, affine_loop_bound(op, side), op_group(op, side))) return false;
    if (!affine_loop_bound(op, side)->child_count)
      return op_error(op, "needs at least one result in the map of each bound");
  }
  return check_same_types(op, op_results(op), "result", inits(op), "its list of initial values") &&
         check_same_types(op, carried(op), "loop-carried value", inits(op), "its list of initial values");
}

typedef enum Trips { NEVER, ONCE, OFTEN, UNKNOWN } Trips;

static Trips trips_of(const Op *op) {
  int64_t lower, upper;
  if (!affine_loop_constant(op, AFFINE_FOR_LOWER_BOUND_OPERANDS, &lower) ||
      !affine_loop_constant(op, AFFINE_FOR_UPPER_BOUND_OPERANDS, &upper) || affine_loop_step(op) <= 0)
    return UNKNOWN;
  return upper <= lower ? NEVER : (uint64_t)upper - (uint64_t)lower <= (uint64_t)affine_loop_step(op) ? ONCE : OFTEN;
}

// A bound over constants -> a constant; any other -> its composed and simplified form
static bool fold_bound(Op *op, size_t side) {
  AffineMap *map = affine_loop_bound(op, side);
  if (!affine_input_count(map) && map->child_count == 1) return false;
  LOCAL_APPLIED_MAP(bound, map, op_group(op, side));
  LOCAL_VEC(AttrVec, constants);
  FOR_EACH(operand, bound.operands) vec_push(&constants, value_constant(operand));
  int64_t value;
  if (affine_evaluate_extreme(map, constants.items, side == AFFINE_FOR_LOWER_BOUND_OPERANDS, &value)) {
    bound.map = constant_map(map->context, value);
    bound.operands.size = 0;
  }
  if (side == AFFINE_FOR_UPPER_BOUND_OPERANDS) applied_map_prune(&bound, false);
  applied_map_compose(&bound);
  applied_map_canonicalize(&bound);
  if (side == AFFINE_FOR_LOWER_BOUND_OPERANDS) applied_map_prune(&bound, true);
  bound.map = affine_map_without_repeats(bound.map);
  if (bound.map == map) return false;
  op_set_group(op, side, values_of(bound.operands));
  op_set_attr(op, side, attr_affine_map(bound.map));
  return true;
}

// for { yield x } -> x, where that does not depend on how often the loop runs
static FoldStatus fold_empty_loop(Fold *fold, Trips trips) {
  Op *op = fold->op;
  Block *body = op_body(op, 0);
  if (body->first != body->last) return FOLD_FAILED;
  FOR_VALUES(value, yielded(op)) {
    bool is_carried = value_block(value) == body;
    if (value == affine_induction(op)) return FOLD_FAILED;
    if (is_carried ? trips != ONCE && value != values_at(carried(op), value_index) : trips == UNKNOWN)
      return FOLD_FAILED;
    fold->results[value_index] =
        (ValueOrAttr){.value = is_carried ? values_at(inits(op), (size_t)values_find(carried(op), value)) : value};
  }
  return FOLD_REPLACED;
}

// A loop that never runs -> its initial values
static FoldStatus fold_for(Fold *fold) {
  Op *op = fold->op;
  bool changed = fold_bound(op, AFFINE_FOR_LOWER_BOUND_OPERANDS);
  changed |= fold_bound(op, AFFINE_FOR_UPPER_BOUND_OPERANDS);
  if (op->result_count && trips_of(op) == NEVER) return fold_to_values(fold, inits(op));
  if (op->result_count && fold_empty_loop(fold, trips_of(op)) == FOLD_REPLACED) return FOLD_REPLACED;
  return changed ? FOLD_IN_PLACE : FOLD_FAILED;
}

// As in MLIR, only a loop with step 1 counts.
static bool is_speculatable(Op *op) { return affine_loop_step(op) == 1 && affine_control_cannot_trap(op); }

static void successors(Op *op, Op *from, UNUSED Attr *const *constants, RegionVec *targets) {
  Trips trips = trips_of(op);
  if (trips != (from ? ONCE : NEVER)) vec_push(targets, op_region(op, 0));
  if (from || trips == NEVER || trips == UNKNOWN) vec_push(targets, NULL);
}

static Values passed(Op *op, Op *from, UNUSED Region *to) { return from ? op_operands(from) : inits(op); }
static Values received(Op *op, Region *to) { return to ? carried(op) : op_results(op); }

// A constant, or one operand as it is; nothing for any other bound.
static ValueOrAttr plain_bound(Op *op, size_t side) {
  AffineMap *map = affine_loop_bound(op, side);
  AffineExpr *first = affine_map_results(map).items[0];
  if (map->child_count > 1 || affine_is_binary(first)) return (ValueOrAttr){0};
  if (affine_is_constant(first)) return mixed_index(op_context(op), affine_value(first));
  return (ValueOrAttr){.value = values_at(op_group(op, side), affine_input_position(map, first))};
}

static void append_bounds(Op *op, LoopBoundsVec *bounds) {
  ValueOrAttr lower = plain_bound(op, AFFINE_FOR_LOWER_BOUND_OPERANDS),
              upper = plain_bound(op, AFFINE_FOR_UPPER_BOUND_OPERANDS);
  if ((lower.value || lower.attr) && (upper.value || upper.attr))
    vec_push(bounds, (LoopBounds){affine_induction(op), lower, upper, {.attr = op_attr(op, AFFINE_FOR_STEP)}});
}

const OpDef affine_for = {
    .name = "affine.for",
    .signature = "(lowerBoundOperands: index..., upperBoundOperands: index..., inits: Any...) -> (results: Any...)"
                 "{lowerBoundMap: AffineMap, upperBoundMap: AffineMap, step: Index} [region: Block]",
    .traits = RECURSIVE_EFFECTS | RECURSIVELY_SPECULATABLE | ALLOCATION_SCOPE,
    .terminator = &affine_yield,
    .verify = verify_for,
    .parse = parse_for,
    .print = print_for,
    .fold = fold_for,
    .is_speculatable = is_speculatable,
    .models =
        MODELS(MODEL(RegionFlowInterface, successors, passed, received),
               MODEL(LoopInterface, .bounds = append_bounds, .inits = inits, .carried = carried, .yielded = yielded),
               SHARED_MODEL(IntRangeInterface, &affine_induction_range),
               SHARED_MODEL(ValueBoundsInterface, &affine_loop_value_bounds)),
};
