// Builds loops and conditionals whose bodies are still to be filled.
#include "rewrite/build.h"
#include "dialect/scf/scf.h"

Op *scf_build_for(Rewriter *rewriter, Value *lower, Value *upper, Value *step, Values inits) {
  LOCAL_VEC(ValueVec, operands);
  LOCAL_VEC(TypeVec, types);
  values_append(&operands, VALUES(lower, upper, step));
  values_append(&operands, inits);
  values_append_types(&types, inits);
  Op *loop = build(rewriter, &scf_for, .operands = values_of(operands), .types = types.span);
  Block *body = region_add_block(op_region(loop, 0), TYPES(value_type(lower)), rewriter->loc);
  FOR_VALUES(init, inits) block_add_arg(body, value_type(init), value_loc(init));
  return loop;
}

Op *scf_build_parallel(Rewriter *rewriter, Values lower, Values upper, Values steps) {
  LOCAL_VEC(ValueVec, operands);
  LOCAL_VEC(TypeVec, types);
  values_append(&operands, lower);
  values_append(&operands, upper);
  values_append(&operands, steps);
  values_append_types(&types, steps);
  Op *loop = build(rewriter, &scf_parallel, .operands = values_of(operands),
                   .segments = INTS(lower.size, upper.size, steps.size, 0));
  region_add_block(op_region(loop, 0), types.span, rewriter->loc);
  region_ensure_terminator(op_region(loop, 0), &scf_reduce, rewriter->loc);
  return loop;
}

Op *scf_build_if(Rewriter *rewriter, Value *condition, Types results, bool has_else) {
  Op *op = build(rewriter, &scf_if, .operands = VALUES(condition), .types = results);
  region_add_block(op_region(op, SCF_IF_THEN_REGION), (Types){0}, rewriter->loc);
  if (has_else) region_add_block(op_region(op, SCF_IF_ELSE_REGION), (Types){0}, rewriter->loc);
  return op;
}

Op *scf_build_yield(Rewriter *rewriter, Block *block, Values values) {
  Rewriter inside = *rewriter;
  inside.at = point_at_end(block);
  return build(&inside, &scf_yield, .operands = values);
}
