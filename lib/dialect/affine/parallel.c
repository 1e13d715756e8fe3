// The band of parallel loops. The results of each of its two maps come in groups, one per loop.
#include "dialect/affine/internal.h"

// A side is the slot of its map, which that of its groups follows.
enum { LOWER = AFFINE_PARALLEL_LOWER_BOUNDS_MAP, UPPER = AFFINE_PARALLEL_UPPER_BOUNDS_MAP };

static const char *bound_keyword(size_t side) { return side == LOWER ? "max" : "min"; }
static AffineMap *bound_map(const Op *op, size_t side) { return attr_map_value(op_attr(op, side)); }
static Attrs steps(const Op *op) { return attr_items(op_attr(op, AFFINE_PARALLEL_STEPS)); }
static Attrs reductions(const Op *op) { return attr_items(op_attr(op, AFFINE_PARALLEL_REDUCTIONS)); }

AffineMap *affine_parallel_bound(const Op *op, size_t side, size_t dim) {
  AffineExprs group = {affine_map_results(bound_map(op, side)).items, 0};
  for (size_t i = 0; i <= dim; i++)
    group = (AffineExprs){group.items + group.size, (size_t)dense_int(op_attr(op, side + 1), i)};
  return affine_map_with_results(bound_map(op, side), group);
}

Values affine_parallel_operands(const Op *op, size_t side) {
  size_t lower = affine_input_count(bound_map(op, LOWER));
  return side == LOWER ? values_slice(op_operands(op), 0, lower) : values_skip(op_operands(op), lower);
}

// bounds ::= `(` (expression | (`max` | `min`) `(` expression, ... `)`), ... `)`
static bool parse_bounds(Parser *p, ParsedOp *op, size_t side) {
  LOCAL_APPLIED_MAP(all, affine_map(p->context, 0, 0, (AffineExprs){0}), (Values){0});
  LOCAL_VEC(IntVec, groups);
  FOR_LIST(p, "(", ")") {
    LOCAL_VEC(OperandNameVec, names);
    LOCAL_VEC(ValueVec, operands);
    AffineMap *map = parse_accept(p, bound_keyword(side)) ? parse_affine_map_of_operands(p, "(", ")", &names)
                                                          : parse_affine_expr_of_operands(p, &names);
    if (!map || !resolve_operands_as(p, names.span, type_index(p->context), &operands)) return false;
    applied_map_append(&all, map, values_of(operands));
    vec_push(&groups, map->child_count);
  }
  applied_map_merge_operands(&all);
  vec_append(&op->operands, all.operands);
  op->attrs.items[side] = attr_affine_map(all.map);
  op->attrs.items[side + 1] =
      dense_from_ints(type_tensor(INTS((int64_t)groups.size), type_int(p->context, 32), NULL), groups.span);
  return parser_ok(p);
}

// steps ::= (`step` `(` constant expression, ... `)`)?
static bool parse_steps(Parser *p, ParsedOp *op, size_t count) {
  LOCAL_VEC(AttrVec, list);
  if (parse_accept(p, "step")) {
    LOCAL_VEC(OperandNameVec, names);
    AffineMap *map = parse_affine_map_of_operands(p, "(", ")", &names);
    if (!map) return false;
    FOR_EACH(step, affine_map_results(map)) {
      if (!affine_is_constant(step)) return parse_error_at(p, op->position, "step #%zu is not a constant", step_index);
      vec_push(&list, attr_i64(p->context, affine_value(step)));
    }
  } else {
    while (list.size < count) vec_push(&list, attr_i64(p->context, 1));
  }
  op->attrs.items[AFFINE_PARALLEL_STEPS] = attr_array(p->context, list.span);
  return true;
}

// reductions ::= (`reduce` `(` kind, ... `)`)?
static bool parse_reductions(Parser *p, ParsedOp *op) {
  LOCAL_VEC(AttrVec, list);
  if (parse_accept(p, "reduce")) {
    FOR_LIST(p, "(", ")") {
      uint32_t kind;
      if (!parse_enum(p, &memref_atomic_kinds, &kind)) return false;
      vec_push(&list, attr_i64(p->context, kind));
    }
  }
  op->attrs.items[AFFINE_PARALLEL_REDUCTIONS] = attr_array(p->context, list.span);
  return parser_ok(p);
}

// header ::= `(` value, ... `)` `=` bounds `to` bounds steps reductions (`->` types)?
NOINLINE static bool parse_header(Parser *p, ParsedOp *op, ParsedArgumentVec *arguments) {
  if (!parse_arguments(p, 0, arguments)) return false;
  for (size_t i = 0; i < arguments->size; i++) arguments->items[i].type = type_index(p->context);
  return parse_expect(p, "=") && parse_bounds(p, op, LOWER) && parse_expect(p, "to") && parse_bounds(p, op, UPPER) &&
         parse_steps(p, op, arguments->size) && parse_reductions(p, op) && parse_optional_arrow_types(p, &op->types);
}

// parallel ::= header region attr-dict
static bool parse_parallel(Parser *p, ParsedOp *op) {
  LOCAL_VEC(ParsedArgumentVec, arguments);
  return parse_header(p, op, &arguments) && affine_parse_body(p, op, arguments.span) && parse_attr_dict(p, op);
}

static void print_bounds(Printer *p, Op *op, size_t side) {
  AffineMap *map = bound_map(op, side);
  AffineExprs group = {affine_map_results(map).items, 0};
  for (size_t i = 0; i < steps(op).size; i++) {
    group = (AffineExprs){group.items + group.size, (size_t)dense_int(op_attr(op, side + 1), i)};
    if (i) print_text(p, ", ");
    if (group.size > 1) print(p, "%s(", bound_keyword(side));
    print_affine_map_of_operands(p, affine_map_with_results(map, group), affine_parallel_operands(op, side));
    if (group.size > 1) print_text(p, ")");
  }
}

static void print_parallel(Printer *p, Op *op) {
  print(p, " (%R) = (", block_args(op_body(op, 0)));
  print_bounds(p, op, LOWER);
  print_text(p, ") to (");
  print_bounds(p, op, UPPER);
  bool has_steps = false;
  FOR_EACH(step, steps(op)) has_steps |= !match_one(step);
  if (has_steps)
    FOR_EACH(step, steps(op)) print(p, "%s%ld", step_index ? ", " : ") step (", attr_int_value(step));
  FOR_EACH(kind, reductions(op)) {
    print(p, "%s\"%s\"", kind_index ? ", " : ") reduce (", enum_name(&memref_atomic_kinds, attr_enum_value(kind)));
  }
  if (op->result_count) print(p, ") -> (%Y", op_results(op));
  print_text(p, ") ");
  print_region(p, op_region(op, 0), op->result_count ? REGION_TERMINATORS : 0);
  print_attr_dict(p, op, ALL_SLOTS);
}

static bool verify_groups(Op *op, size_t side) {
  const char *name = side == LOWER ? "lower" : "upper";
  Attr *groups = op_attr(op, side + 1);
  if (!type_is_int(type_element(elements_type(groups)), 32))
    return op_error(op, "needs i32 sizes for its groups of %s bounds", name);
  if (elements_count(groups) != steps(op).size)
    return op_error(op, "has %zu %s bounds for %zu loops", elements_count(groups), name, steps(op).size);
  int64_t total = 0;
  for (size_t i = 0; i < steps(op).size; i++) {
    if (dense_int(groups, i) < 1) return op_error(op, "%s bound #%zu needs at least one expression", name, i);
    total += dense_int(groups, i);
  }
  return total == bound_map(op, side)->child_count ||
         op_error(op, "has groups of %ld %s bounds in all, but a map with %u", total, name,
                  bound_map(op, side)->child_count);
}

static bool reduces(AtomicKind kind, Type *type) {
  if (kind == ATOMIC_MAXS || kind == ATOMIC_MINS) return type_signedness(type) == SIGNED;
  if (kind == ATOMIC_MAXU || kind == ATOMIC_MINU) return type_signedness(type) == UNSIGNED;
  return atomic_kind_takes(kind, type);
}

static bool verify_parallel(Op *op) {
  Values inductions = block_args(op_body(op, 0));
  if (inductions.size != steps(op).size)
    return op_error(op, "has %u induction variables, but %zu steps", inductions.size, steps(op).size);
  FOR_VALUES(induction, inductions) {
    if (!type_is_index(value_type(induction)))
      return op_error(op, "induction variable #%zu has type %T, but must be an index", induction_index,
                      value_type(induction));
    int64_t step = affine_parallel_step(op, induction_index);
    if (step <= 0) return op_error(op, "needs a positive step, not %ld", step);
  }
  if (!verify_groups(op, LOWER) || !verify_groups(op, UPPER)) return false;
  if (reductions(op).size != op->result_count)
    return op_error(op, "has %zu reductions for %u results", reductions(op).size, (unsigned)op->result_count);
  FOR_EACH(kind, reductions(op)) {
    if (!reduces(attr_enum_value(kind), op_result_type(op, kind_index)))
      return op_error(op, "cannot reduce values of type %T with '%s'", op_result_type(op, kind_index),
                      enum_name(&memref_atomic_kinds, attr_enum_value(kind)));
  }
  AffineMap *lower = bound_map(op, LOWER), *upper = bound_map(op, UPPER);
  return affine_check_input_count(op, affine_input_count(lower) + affine_input_count(upper), op_operands(op)) &&
         affine_check_inputs(op, lower, affine_parallel_operands(op, LOWER)) &&
         affine_check_inputs(op, upper, affine_parallel_operands(op, UPPER));
}

static bool compose_bounds(Op *op, size_t side) {
  Values operands = affine_parallel_operands(op, side);
  LOCAL_APPLIED_MAP(bounds, bound_map(op, side), operands);
  applied_map_compose(&bounds);
  applied_map_canonicalize(&bounds);
  if (applied_map_is(&bounds, bound_map(op, side), operands)) return false;
  op_splice_operands(op, side == LOWER ? 0 : op->operand_count - operands.size, operands.size,
                     values_of(bounds.operands));
  op_set_attr(op, side, attr_affine_map(bounds.map));
  return true;
}

// The bounds take in the ops that define their operands.
static FoldStatus fold_parallel(Fold *fold) {
  bool changed = compose_bounds(fold->op, LOWER);
  return compose_bounds(fold->op, UPPER) || changed ? FOLD_IN_PLACE : FOLD_FAILED;
}

const OpDef affine_parallel = {
    .name = "affine.parallel",
    .signature = "(mapOperands: index...) -> (results: Any...)"
                 "{reductions: Array<AtomicKind>, lowerBoundsMap: AffineMap, lowerBoundsGroups: DenseIntElements,"
                 " upperBoundsMap: AffineMap, upperBoundsGroups: DenseIntElements, steps: Array<I64>} [region: Block]",
    .traits = RECURSIVE_EFFECTS | RECURSIVELY_SPECULATABLE | ALLOCATION_SCOPE | PARALLEL_REGIONS,
    .terminator = &affine_yield,
    .verify = verify_parallel,
    .parse = parse_parallel,
    .print = print_parallel,
    .fold = fold_parallel,
    .is_speculatable = affine_control_cannot_trap,
    .models = MODELS(MODEL(LoopInterface, 0), SHARED_MODEL(IntRangeInterface, &affine_induction_range),
                     SHARED_MODEL(ValueBoundsInterface, &affine_loop_value_bounds)),
};
