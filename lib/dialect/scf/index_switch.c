// The choice among regions by an index.
#include "dialect/scf/internal.h"
#include "rewrite/flow_patterns.h"

static Ints switch_cases(const Op *op) { return attr_i64s(op_attr(op, SCF_INDEX_SWITCH_CASES)); }

// index-switch ::= value attr-dict (`->` type, ...)? (`case` integer region)* `default` region
static bool parse_index_switch(Parser *p, ParsedOp *op) {
  OperandName tested;
  if (!parse_operand(p, &tested) || !resolve_operand(p, tested, type_index(p->context), &op->operands) ||
      !parse_attr_dict(p, op) || (parse_accept(p, "->") && !parse_types(p, &op->types)))
    return false;
  Region *fallback = parsed_add_region(op);
  LOCAL_VEC(IntVec, cases);
  while (parse_accept(p, "case")) {
    vec_push(&cases, 0);
    if (!parse_int64(p, &vec_last(&cases)) || !parse_region(p, parsed_add_region(op), (ParsedArguments){0}))
      return false;
  }
  op->attrs.items[SCF_INDEX_SWITCH_CASES] = attr_i64_array(p->context, cases.span);
  if (!parse_expect(p, "default") || !parse_region(p, fallback, (ParsedArguments){0})) return false;
  region_ensure_terminator(fallback, &scf_yield, op->loc);
  return true;
}

static void print_index_switch(Printer *p, Op *op) {
  print(p, " %V", scf_tested(op));
  print_attr_dict(p, op, ALL_SLOTS);
  if (op->result_count) print(p, " -> %Y", op_results(op));
  print_text(p, " ");
  FOR_EACH(number, switch_cases(op)) {
    print_newline(p);
    print(p, "case %ld ", number);
    print_region(p, op_region(op, SCF_INDEX_SWITCH_CASE_REGIONS + number_index), REGION_TERMINATORS);
  }
  print_newline(p);
  print_text(p, "default ");
  bool yield_matters = op->result_count || op_discardables(op_body(op, SCF_INDEX_SWITCH_DEFAULT_REGION)->last);
  print_region(p, op_region(op, SCF_INDEX_SWITCH_DEFAULT_REGION), yield_matters ? REGION_TERMINATORS : 0);
}

static bool verify_index_switch(Op *op) {
  Ints cases = switch_cases(op);
  if (cases.size + 1 != op_region_count(op))
    return op_error(op, "has %zu case values, but %zu case regions", cases.size, op_region_count(op) - 1);
  FOR_REGIONS(region, op)
    if (!op_is(region->first->last, &scf_yield))
      return op_error(op, "needs each of its regions to end with 'scf.yield'");
  LOCAL_MAP(seen);
  FOR_EACH(number, cases)
    if (!map_add(&seen, attr_index(op_context(op), number))) return op_error(op, "has the case %ld twice", number);
  return true;
}

static Region *region_for(Op *op, int64_t tested) {
  FOR_EACH(number, switch_cases(op))
    if (number == tested) return op_region(op, SCF_INDEX_SWITCH_CASE_REGIONS + number_index);
  return op_region(op, SCF_INDEX_SWITCH_DEFAULT_REGION);
}

// index_switch 1 case 1 { a } default { b } -> a
static bool take_constant_case(Rewriter *rewriter, Op *op) {
  int64_t tested;
  return match_int64(value_constant(scf_tested(op)), &tested) &&
         scf_replace_with_block(rewriter, op, region_for(op, tested)->first, (Values){0});
}

static void switch_successors(Op *op, Op *from, Attr *const *constants, RegionVec *targets) {
  int64_t tested;
  if (from)
    vec_push(targets, NULL);
  else if (constants && match_int64(constants[SCF_INDEX_SWITCH_ARG], &tested))
    vec_push(targets, region_for(op, tested));
  else
    FOR_REGIONS(region, op) vec_push(targets, region);
}

const OpDef scf_index_switch = {
    .name = "scf.index_switch",
    .signature = "(arg: index) -> (results: Any...) {cases: I64Array} [defaultRegion: Block, caseRegions: Block...]",
    .traits = RECURSIVE_EFFECTS | NO_REGION_ARGUMENTS,
    .terminator = &scf_yield,
    .verify = verify_index_switch,
    .parse = parse_index_switch,
    .print = print_index_switch,
    .patterns = PATTERNS(take_constant_case, flow_simplify),
    .models = MODELS(MODEL(RegionFlowInterface, .successors = switch_successors)),
};
