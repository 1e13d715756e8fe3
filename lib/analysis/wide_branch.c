// Changes the operands of many successors at once.
#include "analysis/wide_branch.h"

DEFINE_INTERFACE(WideBranch);

enum { FEW_SUCCESSORS = 64 };

static Values keep(BranchEdits *edits, Values values) {
  Value **items = ARENA_NEW(&edits->arena, Value *, values.size + 1);
  FOR_VALUES(value, values) items[value_index] = value;
  return values_array(items, values.size);
}

void branch_edits_set(BranchEdits *edits, Op *branch, size_t successor, Values values) {
  size_t count = op_successor_count(branch);
  if (count <= FEW_SUCCESSORS || !op_model(branch, WideBranch)) {
    op_as_branch(branch)->set_operands(branch, successor, values);
    return;
  }
  Values *passed = map_get(&edits->passed, branch);
  if (!passed) {
    passed = ARENA_NEW(&edits->arena, Values, count);
    for (size_t i = 0; i < count; i++) passed[i] = op_as_branch(branch)->operands(branch, i);
    map_put(&edits->passed, branch, passed);
    vec_push(&edits->branches, branch);
  }
  passed[successor] = keep(edits, values);
}

void branch_edits_apply(BranchEdits *edits) {
  FOR_EACH(branch, edits->branches) {
    const WideBranch *methods = op_model(branch, WideBranch);
    methods->set_all_operands(branch, map_get(&edits->passed, branch));
  }
  vec_free(&edits->branches);
  map_free(&edits->passed);
  arena_free(&edits->arena);
  *edits = (BranchEdits){0};
}
