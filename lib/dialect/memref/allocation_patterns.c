// Canonicalization of allocations and their scopes.
#include "dialect/common/unwrapping.h"
#include "dialect/memref/internal.h"
#include "interfaces/effects.h"
#include "ir/walk.h"
#include "rewrite/build.h"

// alloc(c4) : memref<?> -> cast(alloc() : memref<4>)
static bool fold_constant_sizes(Rewriter *rewriter, Op *op) {
  LOCAL_VEC(ValueVec, operands);
  Type *type = type_with_constant_sizes(op_result_type(op, 0), op_group(op, ALLOC_SIZES), &operands);
  if (!type) return false;
  Ints segments = INTS((int64_t)operands.size, op_group(op, ALLOC_SYMBOLS).size);
  values_append(&operands, op_group(op, ALLOC_SYMBOLS));
  return replace_with_cast(rewriter, op,
                           build_value(rewriter, op_def(op), .operands = values_of(operands), .types = TYPES(type),
                                       .attrs = ATTRS(op_attr(op, ALLOC_ALIGNMENT)), .segments = segments));
}

// A buffer that is only stored into and freed -> nothing
bool memref_erase_unread(Rewriter *rewriter, Op *op) {
  Value *buffer = op_result(op, 0);
  FOR_USES(use, buffer)
    if (op_is(use_owner(use), &memref_store) ? use_index(use) == STORE_VALUE : !op_is(use_owner(use), &memref_dealloc))
      return false;
  while (buffer->first_use) rewriter_erase(rewriter, use_owner(buffer->first_use));
  return rewriter_erase(rewriter, op);
}

const PatternDef memref_alloc_patterns[] = PATTERN_ROWS(fold_constant_sizes, memref_erase_unread);

// The next op inside `scope` whose stack memory that scope frees, or that would if it allocated any.
static Op *next_in_scope(Op *scope, Op *op) {
  return op_has(op, ALLOCATION_SCOPE) ? walk_skip(scope, op) : walk_next(scope, op);
}

static bool is_alloca(const Op *op) { return op_model(op, StackAllocationInterface); }

static bool may_use_stack(Op *scope) {
  for (Op *op = op_first_child(scope); op; op = next_in_scope(scope, op)) {
    LOCAL_VEC(EffectVec, effects);
    if (is_alloca(op) || (!op_has(op, RECURSIVE_EFFECTS) && !op_effects(op, &effects))) return true;
  }
  return false;
}

// Whether only a terminator runs after the op in its region.
static bool is_last_in_region(const Op *op) {
  return op->next && !op->next->next && op_may_have(op->next, TERMINATOR) && op_parent_region(op) &&
         region_has_one_block(op_parent_region(op));
}

// alloca_scope { body } -> body, if that allocates nothing or another scope ends right after it
static bool inline_scope(Rewriter *rewriter, Op *op) {
  if (may_use_stack(op) && !(op_has(op_parent(op), ALLOCATION_SCOPE) && is_last_in_region(op))) return false;
  if (unwrapping_defines_symbols(op)) return false;
  Op *terminator = op_body(op, 0)->last;
  rewriter_inline_block(rewriter, op_body(op, 0), point_before(op), (Values){0});
  rewriter_replace(rewriter, op, op_operands(terminator));
  return rewriter_erase(rewriter, terminator);
}

static bool uses_value_from(Op *op, const Op *holder) {
  FOR_VALUES(operand, op_operands(op)) {
    Op *owner = block_parent_op(value_block(operand));
    if (op_contains(holder, owner)) return true;
  }
  return false;
}

// scope { op { alloca_scope { alloca } } } -> scope { alloca; op { alloca_scope {} } }, if all end together
static bool hoist_allocas(Rewriter *rewriter, Op *op) {
  Op *outermost = op;
  for (;; outermost = op_parent(outermost)) {
    if (!is_last_in_region(outermost) || !op_parent(outermost) || op_has(outermost, ISOLATED)) return false;
    if (op_has(op_parent(outermost), ALLOCATION_SCOPE)) break;
  }
  LOCAL_VEC(OpVec, allocas);
  for (Op *inner = op_first_child(op); inner && outermost != op; inner = next_in_scope(op, inner))
    if (is_alloca(inner) && !uses_value_from(inner, outermost)) vec_push(&allocas, inner);
  rewriter->at = point_before(outermost);
  FOR_EACH(each, allocas) rewriter_replace_with_op(rewriter, each, rewriter_clone(rewriter, each, NULL));
  return allocas.size;
}

const PatternDef memref_scope_patterns[] = PATTERN_ROWS(inline_scope, hoist_allocas);
