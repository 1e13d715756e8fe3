// The scf dialect, with its terminator and the helpers that its ops share.
#include "dialect/cf/cf.h"
#include "dialect/common/unwrapping.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/internal.h"
#include "rewrite/build.h"

const OpDef scf_yield = {
    .name = "scf.yield",
    .signature = "(results: Any...)",
    .format = "attr-dict ($results^ `:` type($results))?",
    .traits = PURE | TERMINATOR | RETURN_LIKE,
    .parents = OPS(&scf_execute_region, &scf_for, &scf_if, &scf_index_switch, &scf_while),
};

bool scf_parse_body(Parser *p, ParsedOp *op, ParsedArguments arguments) {
  Region *region = parsed_add_region(op);
  if (!parse_region(p, region, arguments)) return false;
  region_ensure_terminator(region, op->info->def->terminator, op->loc);
  return true;
}

bool scf_parse_inductions(Parser *p, ParsedArgumentVec *arguments) {
  if (!parse_arguments(p, 0, arguments)) return false;
  for (size_t i = 0; i < arguments->size; i++) arguments->items[i].type = type_index(p->context);
  return true;
}

bool scf_resolve_inits(Parser *p, ParsedOp *op, OperandNames inits, Types types, ParsedArgumentVec *arguments) {
  if (inits.size != types.size)
    return parse_error_at(p, op->position, "the loop has %zu initial values, but %zu types for them", inits.size,
                          types.size);
  FOR_EACH(carried, types) arguments->items[arguments->size - types.size + carried_index].type = carried;
  return resolve_operands(p, inits, types, &op->operands);
}

void scf_print_inits(Printer *p, const char *prefix, Values arguments, Values inits) {
  if (!inits.size) return;
  print_text(p, prefix);
  FOR_VALUES(init, inits) {
    print_text(p, init_index ? ", " : "(");
    print_value(p, values_at(arguments, init_index));
    print_text(p, " = ");
    print_value(p, init);
  }
  print_text(p, ")");
}

bool scf_verify_inductions(Op *op, size_t count) {
  FOR_VALUES(induction, values_slice(block_args(op_body(op, 0)), 0, count)) {
    if (!type_is_index(value_type(induction)))
      return op_error(op, "induction variable #%zu has type %T, but must be an index", induction_index,
                      value_type(induction));
  }
  return true;
}

void scf_loop_successors(Op *op, UNUSED Op *from, UNUSED Attr *const *constants, RegionVec *targets) {
  vec_push(targets, op_region(op, 0));
  vec_push(targets, NULL);
}

static Values nothing_passed(UNUSED Op *op, UNUSED Op *from, UNUSED Region *to) { return (Values){0}; }
static Values nothing_received(UNUSED Op *op, UNUSED Region *to) { return (Values){0}; }

const RegionFlowInterface scf_parallel_flow = {scf_loop_successors, nothing_passed, nothing_received};

Value *scf_negated(Value *condition) {
  Op *xor = value_op_if(condition, &arith_xori);
  return xor && match_one(value_constant(arith_rhs(xor))) ? arith_lhs(xor) : NULL;
}

bool scf_replace_with_block(Rewriter *rewriter, Op *op, Block *block, Values args) {
  if (unwrapping_defines_symbols(op)) return false;
  if (op_has(op, ALLOCATION_SCOPE)) memref_keep_scope(rewriter, op);
  Op *terminator = block->last;
  rewriter_inline_block(rewriter, block, point_before(op), args);
  rewriter_replace(rewriter, op, op_operands(terminator));
  return rewriter_erase(rewriter, terminator);
}

void scf_replace_terminator(Rewriter *rewriter, Block *block, Values operands) {
  Op *terminator = block->last;
  InsertionPoint before = rewriter->at;
  rewriter->at = point_at_end(block);
  replace_with_new(WITH_LOC(rewriter, op_loc(terminator)), terminator, op_def(terminator), .operands = operands);
  rewriter->at = before;
}

// The attributes that map loops to hardware are the gpu dialect's.
static bool is_device_mapping(Attr *attr) {
  return attr_is(attr, ATTR_OPAQUE) && str_is(attr_str(attr_opaque_dialect(attr)), "gpu");
}

const DialectDef scf_dialect = {
    .name = "scf",
    .can_inline = inline_freely,
    .ops = SCF_OPS,
    .dependencies = DIALECTS(&arith_dialect, &cf_dialect),
    .needs = DIALECTS(&memref_dialect),
    .attr_rules = (const AttrRule[]){{.name = "DeviceMapping", .accepts = is_device_mapping}, {0}},
};
