// The conditional.
#include "dialect/scf/internal.h"

// if ::= value (`->` types)? region (`else` region)? attr-dict
static bool parse_if(Parser *p, ParsedOp *op) {
  OperandName condition;
  if (!parse_operand(p, &condition) || !resolve_operand(p, condition, type_bool(p->context), &op->operands) ||
      !parse_optional_arrow_types(p, &op->types) || !scf_parse_body(p, op, (ParsedArguments){0}))
    return false;
  if (!parse_accept(p, "else"))
    parsed_add_region(op);
  else if (!scf_parse_body(p, op, (ParsedArguments){0}))
    return false;
  return parse_attr_dict(p, op);
}

static void print_if(Printer *p, Op *op) {
  unsigned parts = op->result_count ? REGION_TERMINATORS : 0;
  print(p, " %V ", scf_tested(op));
  if (op->result_count) print(p, "-> (%Y) ", op_results(op));
  print_region(p, op_region(op, SCF_IF_THEN_REGION), parts);
  if (op_body(op, SCF_IF_ELSE_REGION)) {
    print_text(p, " else ");
    print_region(p, op_region(op, SCF_IF_ELSE_REGION), parts);
  }
  print_attr_dict(p, op, 0);
}

static bool verify_if(Op *op) {
  return !op->result_count || op_body(op, SCF_IF_ELSE_REGION) ||
         op_error(op, "has results, and so needs an 'else' region");
}

static bool infer_if(const OpState *state, TypeVec *types) {
  Region *then = state->regions.size ? state->regions.items[SCF_IF_THEN_REGION] : NULL;
  if (then && then->first && op_is(then->first->last, &scf_yield))
    values_append_types(types, op_operands(then->first->last));
  return true;
}

// if !c { a } else { b } -> if c { b } else { a }
static FoldStatus fold_if(Fold *fold) {
  Op *op = fold->op;
  Value *negated = op_body(op, SCF_IF_ELSE_REGION) ? scf_negated(scf_tested(op)) : NULL;
  if (!negated) return FOLD_FAILED;
  op_set_operand(op, SCF_IF_CONDITION, negated);
  Block *then = op_body(op, SCF_IF_THEN_REGION);
  block_detach(then);
  region_splice(op_region(op, SCF_IF_THEN_REGION), NULL, op_region(op, SCF_IF_ELSE_REGION));
  region_insert(op_region(op, SCF_IF_ELSE_REGION), NULL, then);
  return FOLD_IN_PLACE;
}

static void if_successors(Op *op, Op *from, Attr *const *constants, RegionVec *targets) {
  if (from) {
    vec_push(targets, NULL);
    return;
  }
  Attr *condition = constants && attr_is_bool(constants[SCF_IF_CONDITION]) ? constants[SCF_IF_CONDITION] : NULL;
  if (!condition || attr_bool_value(condition)) vec_push(targets, op_region(op, SCF_IF_THEN_REGION));
  if (!condition || !attr_bool_value(condition))
    vec_push(targets, op_body(op, SCF_IF_ELSE_REGION) ? op_region(op, SCF_IF_ELSE_REGION) : NULL);
}

const OpDef scf_if = {
    .name = "scf.if",
    .signature = "(condition: i1) -> (results: Any...) [thenRegion: Block, elseRegion: MaybeBlock]",
    .traits = RECURSIVE_EFFECTS | RECURSIVELY_SPECULATABLE | NO_REGION_ARGUMENTS,
    .terminator = &scf_yield,
    .verify = verify_if,
    .infer = infer_if,
    .parse = parse_if,
    .print = print_if,
    .fold = fold_if,
    .patterns = scf_if_patterns,
    .models = MODELS(MODEL(RegionFlowInterface, .successors = if_successors)),
};
