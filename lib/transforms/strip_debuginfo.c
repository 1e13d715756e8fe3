// The strip-debuginfo pass.
#include "ir/walk.h"
#include "transforms/passes.h"

static PassResult run(UNUSED const Pass *pass, Op *root) {
  Loc unknown = loc_unknown(op_context(root));
  for (Op *op = root; op; op = walk_next(root, op)) {
    op_set_loc(op, unknown);
    FOR_REGIONS(region, op) {
      FOR_BLOCKS(block, region)
        FOR_VALUES(arg, block_args(block)) argument_set_loc(arg, unknown);
    }
  }
  return PASS_CHANGED;
}

const PassDef strip_debuginfo_pass = {
    "strip-debuginfo",      "StripDebugInfo", "Make the location of every operation and block argument unknown",
    .family = "Transforms", .run = run,
};
