// Reconciliation of casts.
#include "rewrite/reconcile.h"

// The cast whose results are just the operands of this one, or NULL.
static Op *input_cast(const Op *cast) {
  Op *input = cast->operand_count ? value_op_if(op_operand(cast, 0), &builtin_unrealized_conversion_cast) : NULL;
  return input && values_equal(op_results(input), op_operands(cast)) ? input : NULL;
}

static bool uses_itself_through(const Op *cast, const Op *link) {
  FOR_VALUES(operand, op_operands(link))
    if (value_op(operand) == cast) return true;
  return false;
}

// In a graph region the chain may be a circle, which `behind` finds by going at half the pace.
static void short_circuit(Op *cast) {
  Op *link = cast, *behind = cast;
  for (size_t steps = 1; link && !values_types_equal(op_operands(link), op_results(cast)); steps++) {
    link = input_cast(link);
    if (link == behind) return;
    if (steps % 2 == 0) behind = input_cast(behind);
  }
  if (!link || uses_itself_through(cast, link)) return;
  FOR_VALUES(result, op_results(cast)) value_replace_uses(result, op_operand(link, result_index));
}

static bool has_unmarked_user(const Op *cast) {
  FOR_VALUES(result, op_results(cast)) {
    FOR_USES(use, result)
      if (!(use_owner(use)->flags & OP_MARKED)) return true;
  }
  return false;
}

// Clears the mark of a cast, and of those that it needs.
static void keep(Op *cast) {
  LOCAL_VEC(OpVec, pending);
  for (vec_push(&pending, cast); pending.size;) {
    cast = vec_pop(&pending);
    if (!cast || !(cast->flags & OP_MARKED)) continue;
    cast->flags &= (uint8_t)~OP_MARKED;
    FOR_VALUES(operand, op_operands(cast)) vec_push(&pending, value_op(operand));
  }
}

void reconcile_casts(OpVec *casts) {
  for (size_t i = casts->size; i-- > 0;) {
    short_circuit(casts->items[i]);
    casts->items[i]->flags |= OP_MARKED;
  }
  FOR_EACH(cast, *casts)
    if (has_unmarked_user(cast)) keep(cast);
  size_t kept = 0;
  FOR_EACH(cast, *casts) {
    if (cast->flags & OP_MARKED)
      op_erase(cast);
    else
      casts->items[kept++] = cast;
  }
  casts->size = kept;
}
