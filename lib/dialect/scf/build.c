// Builds loops and conditionals whose bodies are still to be filled.
#include "dialect/scf/scf.h"

Op *scf_build_for(Rewriter *rewriter, Loc loc, Value *lower, Value *upper, Value *step, Values inits) {
  LOCAL_VEC(ValueVec, operands);
  LOCAL_VEC(TypeVec, types);
  values_append(&operands, VALUES(lower, upper, step));
  values_append(&operands, inits);
  values_append_types(&types, inits);
  Op *loop = BUILD(rewriter, &scf_for, loc, .operands = values_of(operands), .types = types.span);
  Block *body = region_add_block(op_region(loop, 0), TYPES(value_type(lower)), loc);
  FOR_VALUES(init, inits) block_add_arg(body, value_type(init), value_loc(init));
  return loop;
}

Op *scf_build_parallel(Rewriter *rewriter, Loc loc, Values lower, Values upper, Values steps) {
  LOCAL_VEC(ValueVec, operands);
  LOCAL_VEC(TypeVec, types);
  values_append(&operands, lower);
  values_append(&operands, upper);
  values_append(&operands, steps);
  values_append_types(&types, steps);
  Op *loop = BUILD(rewriter, &scf_parallel, loc, .operands = values_of(operands),
                   .segments = INTS(lower.size, upper.size, steps.size, 0));
  region_add_block(op_region(loop, 0), types.span, loc);
  region_ensure_terminator(op_region(loop, 0), &scf_reduce, loc);
  return loop;
}

Op *scf_build_if(Rewriter *rewriter, Loc loc, Value *condition, Types results, bool has_else) {
  Op *op = BUILD(rewriter, &scf_if, loc, .operands = VALUES(condition), .types = results);
  region_add_block(op_region(op, IF_THEN), (Types){0}, loc);
  if (has_else) region_add_block(op_region(op, IF_ELSE), (Types){0}, loc);
  return op;
}

Op *scf_build_yield(Rewriter *rewriter, Loc loc, Block *block, Values values) {
  Rewriter inside = *rewriter;
  inside.at = point_at_end(block);
  return BUILD(&inside, &scf_yield, loc, .operands = values);
}
