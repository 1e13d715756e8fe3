// Spells out named ops as `linalg.generic`.
#include "dialect/linalg/transforms/transforms.h"

Op *linalg_generalize(Rewriter *rewriter, Op *op) {
  if (op_is(op, &linalg_generic)) return op;
  LOCAL_NEST(nest, op);
  LOCAL_GENERIC_PARTS(parts);
  FOR_VALUES(operand, op_operands(op)) generic_add_output(&parts, operand, nest.maps.items[operand_index]);
  parts.input_count = linalg_inputs(op).size;
  Op *generic = linalg_build_generic(WITH_LOC(rewriter, op_loc(op)), &parts, &nest.iterators);
  region_splice(op_region(generic, 0), NULL, op_region(op, 0));
  rewriter_replace_with_op(rewriter, op, generic);
  return generic;
}

static bool generalize_named(Rewriter *rewriter, Op *op) {
  return op_region_count(op) && linalg_methods(op) && !op_is(op, &linalg_generic) && linalg_generalize(rewriter, op);
}

static PassResult run(UNUSED const Pass *pass, Op *op) {
  return run_patterns(op, PATTERN_LIST(PATTERN(NULL, generalize_named)), NULL);
}

const PassDef linalg_generalize_pass = {
    "linalg-generalize-named-ops",
    "LinalgGeneralizeNamedOpsPass",
    "Spell out each named Linalg operation as a linalg.generic",
    .family = "Linalg",
    .dialects = DIALECTS(&linalg_dialect),
    .run = run,
};
