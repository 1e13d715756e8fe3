// The counted loop.
#include "dialect/scf/internal.h"
#include "ir/control_flow.h"
#include "rewrite/flow_patterns.h"

static Value *induction(const Op *op) { return block_arg(op_body(op, 0), 0); }
static Values inits(Op *op) { return values_skip(op_operands(op), LOOP_INITS); }
static Values carried(Op *op) { return values_skip(block_args(op_body(op, 0)), 1); }
static Values yielded(Op *op) { return scf_yielded(op, 0); }

static LoopBounds bounds_of(const Op *op) {
  return (LoopBounds){induction(op),
                      {.value = op_operand(op, LOOP_LOWER)},
                      {.value = op_operand(op, LOOP_UPPER)},
                      {.value = op_operand(op, LOOP_STEP)}};
}

// header ::= `unsigned`? value `=` value `to` value `step` value (`iter_args` assignments `->` types)? (`:` type)?
NOINLINE static bool parse_header(Parser *p, ParsedOp *op, ParsedArgumentVec *arguments) {
  if (parse_accept(p, "unsigned")) op->attrs.items[SCF_FOR_UNSIGNED_CMP] = attr_unit(p->context);
  OperandName bounds[LOOP_INITS];
  vec_push(arguments, (ParsedArgument){0});
  if (!parse_argument(p, 0, &arguments->items[0]) || !parse_expect(p, "=") || !parse_operand(p, &bounds[LOOP_LOWER]) ||
      !parse_expect(p, "to") || !parse_operand(p, &bounds[LOOP_UPPER]) || !parse_expect(p, "step") ||
      !parse_operand(p, &bounds[LOOP_STEP]))
    return false;
  LOCAL_VEC(OperandNameVec, names);
  if (parse_accept(p, "iter_args")) {
    if (!parse_assignments(p, arguments, &names)) return false;
    if (!parser_at(p, "->")) return parse_expected(p, "'->' and the types of the loop-carried values");
    if (!parse_optional_arrow_types(p, &op->types)) return false;
  }
  Type *type = arguments->items[0].type = parse_accept(p, ":") ? parse_type(p) : type_index(p->context);
  return type && resolve_operands_as(p, (OperandNames){bounds, COUNT(bounds)}, type, &op->operands) &&
         scf_resolve_inits(p, op, names.span, op->types.span, arguments);
}

// for ::= header region attr-dict
static bool parse_for(Parser *p, ParsedOp *op) {
  LOCAL_VEC(ParsedArgumentVec, arguments);
  return parse_header(p, op, &arguments) && scf_parse_body(p, op, arguments.span) && parse_attr_dict(p, op);
}

static void print_for(Printer *p, Op *op) {
  if (op_attr(op, SCF_FOR_UNSIGNED_CMP)) print_text(p, " unsigned");
  print(p, " %V = %V to %V step %V", induction(op), op_operand(op, LOOP_LOWER), op_operand(op, LOOP_UPPER),
        op_operand(op, LOOP_STEP));
  scf_print_inits(p, " iter_args", carried(op), inits(op));
  if (op->result_count) print(p, " -> (%Y)", op_results(op));
  print_text(p, " ");
  if (!type_is_index(value_type(induction(op)))) print(p, " : %T ", value_type(induction(op)));
  print_region(p, op_region(op, 0), op->result_count ? REGION_TERMINATORS : 0);
  print_attr_dict(p, op, ALL_SLOTS);
}

static bool verify_for(Op *op) {
  if (!op_body(op, 0)->arg_count) return op_error(op, "needs an induction variable as the first argument of its body");
  Type *bound = op_operand_type(op, LOOP_LOWER);
  if (value_type(induction(op)) != bound)
    return op_error(op, "has bounds of type %T, but an induction variable of type %T", bound,
                    value_type(induction(op)));
  return check_same_types(op, op_results(op), "result", inits(op), "its list of initial values");
}

static bool is_defined_in(Values values, const Block *block) {
  FOR_VALUES(value, values)
    if (value_block(value) == block) return true;
  return false;
}

// A loop that never runs -> its initial values; one that runs once -> its body
// for { yield x }, which runs, with x from outside -> x
static bool remove_trivial_loop(Rewriter *rewriter, Op *op) {
  uint64_t count;
  if (!scf_trip_count(bounds_of(op), !op_attr(op, SCF_FOR_UNSIGNED_CMP), &count)) return false;
  if (count == 0) return rewriter_replace(rewriter, op, inits(op));
  Block *body = op_body(op, 0);
  if (count > 1)
    return scf_only_yields(body) && !is_defined_in(yielded(op), body) && rewriter_replace(rewriter, op, yielded(op));
  LOCAL_VEC(ValueVec, args);
  vec_push(&args, op_operand(op, LOOP_LOWER));
  values_append(&args, inits(op));
  return scf_replace_with_block(rewriter, op, body, values_of(args));
}

// As in MLIR, only a loop with step 1 counts.
static bool is_speculatable(Op *op) { return match_one(value_constant(op_operand(op, LOOP_STEP))); }

static void append_bounds(Op *op, LoopBoundsVec *bounds) { vec_push(bounds, bounds_of(op)); }
static Values passed(Op *op, Op *from, UNUSED Region *to) { return from ? op_operands(from) : inits(op); }
static Values received(Op *op, Region *to) { return to ? carried(op) : op_results(op); }

static void add_body(Op *op) {
  Block *body = region_add_block(op_region(op, 0), TYPES(op_operand_type(op, LOOP_LOWER)), op_loc(op));
  FOR_VALUES(init, op_as_loop(op)->inits(op)) block_add_arg(body, value_type(init), op_loc(op));
}

const OpDef scf_for = {
    .name = "scf.for",
    .signature = "(lowerBound: T, upperBound: T, step: T, initArgs: Any...) -> (results: Any...) {unsignedCmp: Unit?}"
                 "[region: Block] where T: SignlessInteger | index",
    .traits = RECURSIVE_EFFECTS | RECURSIVELY_SPECULATABLE | ALLOCATION_SCOPE,
    .terminator = &scf_yield,
    .verify = verify_for,
    .parse = parse_for,
    .print = print_for,
    .add_blocks = add_body,
    .patterns = PATTERNS(remove_trivial_loop, scf_sink_cast_into_for, flow_simplify),
    .is_speculatable = is_speculatable,
    .models =
        MODELS(MODEL(RegionFlowInterface, scf_loop_successors, passed, received),
               MODEL(LoopInterface, .bounds = append_bounds, .inits = inits, .carried = carried, .yielded = yielded),
               SHARED_MODEL(IntRangeInterface, &scf_induction_range),
               SHARED_MODEL(ValueBoundsInterface, &scf_loop_value_bounds)),
};
