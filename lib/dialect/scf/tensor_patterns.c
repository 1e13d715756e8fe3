// Moving `tensor.cast` into the loops that carry tensors.
#include "dialect/common/shaped.h"
#include "dialect/scf/internal.h"
#include "ir/control_flow.h"

// What the cast that starts a loop-carried tensor forgot about; NULL if there is no such cast.
static Value *refined_init(Value *init) {
  Value *refined = type_is_tensor(value_type(init)) ? cast_refined_source(init) : NULL;
  return refined && value_type(refined) != value_type(init) ? refined : NULL;
}

// Gives a value a new type, and its users a cast back to the old one.
static void retype(Rewriter *rewriter, Value *value, Type *type) {
  Type *old = value_type(value);
  value_set_type(value, type);
  rewriter->at = point_after_value(value);
  Value *cast = shaped_build_cast(rewriter, value, old);
  rewriter_replace_uses_except(rewriter, value, cast, value_op(cast));
}

// for iter_args(a = cast(x)) { yield y } -> cast(for iter_args(b = x) { a = cast(b); yield cast(y) })
bool scf_sink_cast_into_for(Rewriter *rewriter, Op *op) {
  FOR_VALUES(init, op_as_loop(op)->inits(op)) {
    Value *refined = refined_init(init);
    if (!refined || !value_has_one_use(op_result(op, init_index))) continue;
    rewriter_set_use(rewriter, op_use(op, LOOP_INITS + init_index), refined);
    retype(rewriter, values_at(op_as_loop(op)->carried(op), init_index), value_type(refined));
    Op *yield = op_body(op, 0)->last;
    rewriter->at = point_before(yield);
    rewriter_set_use(rewriter, op_use(yield, init_index),
                     shaped_build_cast(rewriter, op_operand(yield, init_index), value_type(refined)));
    retype(rewriter, op_result(op, init_index), value_type(refined));
    return true;
  }
  return false;
}

static bool is_insertion_target(Use *use, UNUSED void *user) {
  const CombiningInterface *combining = op_model(use_owner(use), CombiningInterface);
  return combining && use_index(use) == combining->destination;
}

// Whether the insertions into a shared output stay within a more static type of it.
static bool insertions_fit(Value *shared, Type *type) {
  FOR_USES(use, shared) {
    Op *user = use_owner(use);
    if (is_insertion_target(use, NULL) && !op_model(user, CombiningInterface)->fits(user, type)) return false;
  }
  return true;
}

// forall shared_outs(a = cast(x)) -> cast(forall shared_outs(b = x) { a = cast(b) }), whose insertions go into b
bool scf_sink_casts_into_forall(Rewriter *rewriter, Op *op) {
  Values outputs = op_group(op, LOOP_INITS);
  bool changed = false;
  for (size_t i = outputs.size; i--;) {
    Value *refined = refined_init(values_at(outputs, i)), *shared = values_at(op_as_loop(op)->carried(op), i);
    if (!refined || !insertions_fit(shared, value_type(refined))) continue;
    rewriter_set_use(rewriter, values_use(outputs, i), refined);
    retype(rewriter, shared, value_type(refined));
    rewriter_replace_uses_if(rewriter, op_result(op_body(op, 0)->first, 0), shared, is_insertion_target, NULL);
    retype(rewriter, op_result(op, i), value_type(refined));
    changed = true;
  }
  return changed;
}
