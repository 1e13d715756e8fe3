// The parallel loop with reductions.
#include "dialect/common/unwrapping.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/internal.h"
#include "rewrite/build.h"

static Values inits(Op *op) { return op_group(op, LOOP_INITS); }

// `keyword (value, ...)`, with a value per induction variable.
static bool parse_bounds(Parser *p, ParsedOp *op, const char *keyword, size_t count) {
  if (!parse_expect(p, keyword)) return false;
  const char *position = parser_position(p);
  LOCAL_VEC(OperandNameVec, names);
  if (!parse_operands_in(p, "(", ")", &names)) return false;
  if (names.size != count)
    return parse_error_at(p, position, "the loop has %zu induction variables, but %zu values here", count, names.size);
  vec_push(&op->segments, count);
  return resolve_operands_as(p, names.span, type_index(p->context), &op->operands);
}

// header ::= inductions `=` bounds `to` bounds `step` bounds (`init` `(` values `)`)? (`->` types)?
NOINLINE static bool parse_header(Parser *p, ParsedOp *op, ParsedArgumentVec *arguments) {
  LOCAL_VEC(OperandNameVec, names);
  if (!scf_parse_inductions(p, arguments) || !parse_bounds(p, op, "=", arguments->size) ||
      !parse_bounds(p, op, "to", arguments->size) || !parse_bounds(p, op, "step", arguments->size) ||
      (parse_accept(p, "init") && !parse_operands_in(p, "(", ")", &names)) ||
      !parse_optional_arrow_types(p, &op->types))
    return false;
  if (names.size != op->types.size)
    return parse_error_at(p, op->position, "the loop has %zu initial values, but %zu result types", names.size,
                          op->types.size);
  vec_push(&op->segments, names.size);
  return resolve_operands(p, names.span, op->types.span, &op->operands);
}

// parallel ::= header region attr-dict
static bool parse_parallel(Parser *p, ParsedOp *op) {
  LOCAL_VEC(ParsedArgumentVec, arguments);
  return parse_header(p, op, &arguments) && scf_parse_body(p, op, arguments.span) && parse_attr_dict(p, op);
}

static void print_parallel(Printer *p, Op *op) {
  print(p, " (%R) = (%R) to (%R) step (%R)", block_args(op_body(op, 0)), op_group(op, LOOP_LOWER),
        op_group(op, LOOP_UPPER), op_group(op, LOOP_STEP));
  if (inits(op).size) print(p, " init (%R)", inits(op));
  print_optional_arrow_types(p, op_results(op));
  print_text(p, " ");
  print_region(p, op_region(op, 0), REGION_TERMINATORS);
  print_attr_dict(p, op, 0);
}

static bool verify_bounds(Op *op) {
  size_t rank = op_body(op, 0)->arg_count;
  if (!op_group(op, LOOP_STEP).size) return op_error(op, "needs at least one dimension");
  for (size_t group = LOOP_LOWER; group <= LOOP_STEP; group++)
    if (op_group(op, group).size != rank)
      return op_error(op, "needs a lower bound, an upper bound and a step for each of its %zu induction variables",
                      rank);
  return scf_verify_inductions(op, rank);
}

static bool verify_parallel(Op *op) {
  if (!verify_bounds(op)) return false;
  Op *reduce = op_body(op, 0)->last;
  if (!op_is(reduce, &scf_reduce)) return op_error(op, "needs its body to end with 'scf.reduce'");
  if (op->result_count != op_region_count(reduce))
    return op_error(op, "has %u results, but %zu reductions", op->result_count, op_region_count(reduce));
  return check_same_types(op, op_results(op), "result", inits(op), "its list of initial values") &&
         check_same_types(reduce, op_operands(reduce), "operand", op_results(op), "its loop");
}

static void append_bounds(Op *op, LoopBoundsVec *bounds) {
  Values lower = op_group(op, LOOP_LOWER), upper = op_group(op, LOOP_UPPER), step = op_group(op, LOOP_STEP);
  FOR_VALUES(induction, block_args(op_body(op, 0))) {
    vec_push(bounds, (LoopBounds){induction,
                                  {.value = values_at(lower, induction_index)},
                                  {.value = values_at(upper, induction_index)},
                                  {.value = values_at(step, induction_index)}});
  }
}

// A loop at the location of `op`, with its initial values and no body yet.
static Op *build_like(Rewriter *rewriter, Op *op, const LoopBoundsVec *dimensions) {
  LOCAL_VEC(ValueVec, operands);
  FOR_EACH(bounds, *dimensions) vec_push(&operands, bounds.lower.value);
  FOR_EACH(bounds, *dimensions) vec_push(&operands, bounds.upper.value);
  FOR_EACH(bounds, *dimensions) vec_push(&operands, bounds.step.value);
  values_append(&operands, inits(op));
  LOCAL_VEC(TypeVec, types);
  values_append_types(&types, op_results(op));
  int64_t rank = dimensions->size;
  return build(rewriter, &scf_parallel, .operands = values_of(operands), .types = types.span,
               .segments = INTS(rank, rank, rank, types.size));
}

static void clone_without_terminator(Rewriter *rewriter, Block *block, Mapping *mapping) {
  for (Op *op = block->first; op != block->last; op = op->next) rewriter_clone(rewriter, op, mapping);
}

// Replaces a loop by its one iteration, whose values are reduced with the initial ones.
static bool replace_with_iteration(Rewriter *rewriter, Op *op, Mapping *mapping) {
  Op *reduce = op_body(op, 0)->last;
  clone_without_terminator(rewriter, op_body(op, 0), mapping);
  LOCAL_VEC(ValueVec, results);
  FOR_VALUES(init, inits(op)) {
    Block *reduction = op_body(reduce, init_index);
    mapping_put_values(mapping, block_args(reduction),
                       VALUES(init, mapping_value(mapping, op_operand(reduce, init_index))));
    clone_without_terminator(rewriter, reduction, mapping);
    vec_push(&results, mapping_value(mapping, op_operand(reduction->last, 0)));
  }
  return rewriter_replace(rewriter, op, values_of(results));
}

// A loop with a dimension that never runs -> its initial values. A dimension that runs once -> its lower bound.
static bool remove_trivial_dimensions(Rewriter *rewriter, Op *op) {
  LOCAL_DIMENSIONS(dimensions, op);
  if (dimensions.has_empty) return rewriter_replace(rewriter, op, inits(op));
  if (!dimensions.once.size || (!dimensions.others.size && unwrapping_defines_symbols(op))) return false;
  if (!dimensions.others.size) memref_keep_scope(rewriter, op);
  LOCAL_MAP(mapping);
  FOR_EACH(bounds, dimensions.once) map_put(&mapping, bounds.induction, bounds.lower.value);
  if (!dimensions.others.size) return replace_with_iteration(rewriter, op, &mapping);
  Op *loop = build_like(rewriter, op, &dimensions.others);
  rewriter_clone_region(rewriter, op_region(op, 0), op_region(loop, 0), NULL, &mapping);
  return rewriter_replace_with_op(rewriter, op, loop);
}

// parallel (i) { parallel (j) { a } }, without reductions, where the bounds of j do not use i -> parallel (i, j) { a }
static bool merge_nested_loop(Rewriter *rewriter, Op *op) {
  Op *inner = op_body(op, 0)->first;
  if (!op_is(inner, &scf_parallel) || inner->next->next || op->result_count || inner->result_count) return false;
  FOR_VALUES(bound, op_operands(inner))
    if (value_block(bound) == inner->block) return false;
  LOCAL_VEC(LoopBoundsVec, dimensions);
  append_bounds(op, &dimensions);
  append_bounds(inner, &dimensions);
  Op *loop = build_like(rewriter, op, &dimensions);
  Block *body = rewriter_create_block(rewriter, op_region(loop, 0), NULL, (Types){0});
  LOCAL_MAP(mapping);
  FOR_EACH(bounds, dimensions)
    map_put(&mapping, bounds.induction, block_add_arg(body, value_type(bounds.induction), op_loc(op)));
  clone_without_terminator(rewriter, op_body(inner, 0), &mapping);
  build(rewriter, &scf_reduce);
  return rewriter_erase(rewriter, op);
}

static void add_body(Op *op) {
  Block *body = region_add_block(op_region(op, 0), (Types){0}, op_loc(op));
  FOR_VALUES(bound, op_group(op, LOOP_LOWER)) block_add_arg(body, value_type(bound), op_loc(op));
}

const OpDef scf_parallel = {
    .name = "scf.parallel",
    .signature = "(lowerBound: index..., upperBound: index..., step: index..., initVals: Any...) -> (results: Any...)"
                 "[region: Block]",
    .traits = RECURSIVE_EFFECTS | ALLOCATION_SCOPE | PARALLEL_REGIONS,
    .terminator = &scf_reduce,
    .verify = verify_parallel,
    .parse = parse_parallel,
    .print = print_parallel,
    .add_blocks = add_body,
    .patterns = PATTERNS(remove_trivial_dimensions, merge_nested_loop),
    .models =
        MODELS(SHARED_MODEL(RegionFlowInterface, &scf_parallel_flow), MODEL(LoopInterface, .bounds = append_bounds),
               SHARED_MODEL(IntRangeInterface, &scf_induction_range),
               SHARED_MODEL(ValueBoundsInterface, &scf_loop_value_bounds)),
};

static bool verify_reduce(Op *op) {
  if (op->operand_count != op_region_count(op))
    return op_error(op, "has %u operands, but %zu reductions", op->operand_count, op_region_count(op));
  FOR_VALUES(operand, op_operands(op)) {
    Block *reduction = op_body(op, operand_index);
    if (!check_same_types(op, block_args(reduction), "region argument", VALUES(operand, operand), "a reduction"))
      return false;
    if (!op_is(reduction->last, &scf_reduce_return))
      return op_error(op, "needs reduction #%zu to end with 'scf.reduce.return'", operand_index);
  }
  return true;
}

const OpDef scf_reduce = {
    .name = "scf.reduce",
    .signature = "(operands: Any...) [reductions: Block...]",
    .format = "(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict",
    .traits = RECURSIVE_EFFECTS | TERMINATOR | RETURN_LIKE,
    .parents = OPS(&scf_parallel),
    .verify_regions = verify_reduce,
};

static bool verify_reduce_return(Op *op) {
  Values arguments = block_args(op->block);
  return check_same_types(op, op_operands(op), "operand", values_slice(arguments, 0, MIN(arguments.size, 1)),
                          "the reduction");
}

const OpDef scf_reduce_return = {
    .name = "scf.reduce.return",
    .signature = "(result: Any)",
    .format = "$result attr-dict `:` type($result)",
    .traits = PURE | TERMINATOR,
    .parents = OPS(&scf_reduce),
    .verify = verify_reduce_return,
};
