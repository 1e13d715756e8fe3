// Places the stack memory of lowerings in the function's frame.
//
// An unranked memref points to its descriptor. When the op that makes it runs again, the old descriptor is dead unless
// a block argument has carried it around the loop. So an op with n such carriers gets n + 1 slots, and each time takes
// one to which none of them points.
#include "conversion/llvm/frame.h"

#include "analysis/cycles.h"
#include "analysis/value_flow.h"
#include "conversion/llvm/descriptor.h"
#include "conversion/llvm/results.h"
#include "conversion/llvm/run.h"
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "ir/control_flow.h"
#include "ir/verify/dominance.h"
#include "ir/walk.h"

enum { LARGEST_SLOT_RANK = 64, SLOT_WORDS = FIELD_SIZES + 2 * LARGEST_SLOT_RANK };

static bool shares_frame(const Op *op) { return op && op_as_flow(op) && !op_has(op, PARALLEL_REGIONS); }

// The region whose start runs once for all runs of `op`.
static Region *frame_region(const Op *op) {
  while (shares_frame(op_parent(op))) op = op_parent(op);
  return op_parent_region(op);
}

static bool repeats_in_frame(Cycles *cycles, const Op *op) {
  for (; !block_is_on_cycle(cycles, op->block); op = op_parent(op)) {
    if (!shares_frame(op_parent(op))) return false;
    if (op_as_loop(op_parent(op))) return true;
  }
  return true;
}

// Planning

static bool is_unranked(Type *type) { return type->kind == TYPE_UNRANKED_MEMREF; }

static bool is_descriptor(Type *type) {
  return is_unranked(type) || (llvm_is_struct(type) && llvm_struct_members(type).size == FIELD_RANKED + 1 &&
                               llvm_is_ptr(llvm_struct_members(type).items[FIELD_RANKED]));
}

static bool holds_descriptors(Type *type) { return type_is_memref(type) && is_unranked(type_element(type)); }

// Appends the values that may become what an operand is. Fails if it goes where it cannot be followed.
static bool follow(Use *use, ValueVec *next) {
  Op *user = use_owner(use);
  if (op_is(user, &llvm_store) && use_index(use) == LLVM_STORE_VALUE) return false;
  if (!operand_receivers(use, next)) return op_as_callable(op_parent(user)) != NULL;
  if (op_region_count(user) || op_as_call(user)) return true;
  FOR_VALUES(result, op_results(user))
    if (is_descriptor(value_type(result))) vec_push(next, result);
  return true;
}

static bool find_carriers(Dominance *dominance, Value *unranked, ValueVec *carriers) {
  LOCAL_MAP(seen);
  LOCAL_VEC(ValueVec, pending);
  vec_push(&pending, unranked);
  while (pending.size) {
    Value *value = vec_pop(&pending);
    if (!map_add(&seen, value)) continue;
    if (value_is_argument(value) && value_properly_dominates(dominance, value, value_op(unranked)))
      vec_push(carriers, value);
    FOR_USES(use, value)
      if (!follow(use, &pending)) return false;
  }
  return true;
}

static void plan_result(FramePlan *plan, Dominance *dominance, Value *unranked) {
  LOCAL_VEC(ValueVec, carriers);
  if (!find_carriers(dominance, unranked, &carriers)) return;
  Value **items = ARENA_NEW(&plan->arena, Value *, carriers.size);
  mem_copy((void *)items, (void *)carriers.items, carriers.size * sizeof *items);
  Values kept = values_array(items, carriers.size);
  map_put(&plan->carriers, unranked, arena_copy(&plan->arena, &kept, sizeof kept));
}

// A program that keeps unranked memrefs in memory may need every descriptor that it has made.
static bool stores_descriptors(Op *root) {
  FOR_NESTED(op, root) {
    FOR_VALUES(operand, op_operands(op))
      if (holds_descriptors(value_type(operand))) return true;
  }
  return false;
}

void frame_plan_build(FramePlan *plan, Op *root) {
  LOCAL_CYCLES(cycles);
  LOCAL_VEC(ValueVec, repeated);
  FOR_NESTED(op, root) {
    if (op_region_count(op) || op_is(op, &builtin_unrealized_conversion_cast)) continue;
    bool needs_scratch = op_is(op, &memref_dim) || (op_as_call(op) && op->result_count > FEW_RESULTS);
    if (needs_scratch && repeats_in_frame(&cycles, op)) map_add(&plan->repeated, op);
    FOR_VALUES(result, op_results(op))
      if (is_unranked(value_type(result)) && repeats_in_frame(&cycles, op)) vec_push(&repeated, result);
  }
  if (!repeated.size || stores_descriptors(root)) return;
  LOCAL_DOMINANCE(dominance);
  FOR_EACH(result, repeated) plan_result(plan, &dominance, result);
}

void frame_plan_free(FramePlan *plan) {
  map_free(&plan->carriers);
  map_free(&plan->repeated);
  arena_free(&plan->arena);
}

// Emitting

static Value *emit_slot(Rewriter *rewriter, const Op *op, Type *type) {
  Rewriter at_start = rewriter_at(rewriter, point_at_start(frame_region(op)->first));
  Value *one = llvm_build_int(&at_start, type_i64(rewriter->context), 1);
  return llvm_build_alloca(&at_start, llvm_ptr_type(rewriter->context, 0), type, one, 0);
}

Value *emit_frame_scratch(Rewriter *rewriter, const Op *op, Type *type) {
  return map_has(&llvm_run_of(rewriter)->frames.repeated, op) ? emit_slot(rewriter, op, type) : NULL;
}

static Value *emit_is_none_of(Rewriter *rewriter, Value *slot, Values pointers) {
  Value *is_free = llvm_build_int(rewriter, type_bool(rewriter->context), 1);
  FOR_VALUES(pointer, pointers)
    is_free = build_from(rewriter, &llvm_and, is_free, emit_icmp(rewriter, CMPI_NE, slot, pointer));
  return is_free;
}

Value *emit_frame_descriptor(Rewriter *rewriter, Value *unranked, Type *type) {
  const Values *carriers = map_get(&llvm_run_of(rewriter)->frames.carriers, unranked);
  if (!carriers) return NULL;
  Value *chosen = emit_slot(rewriter, value_op(unranked), type);
  LOCAL_VEC(ValueVec, taken);
  FOR_VALUES(carrier, *carriers)
    vec_push(&taken, emit_extract(rewriter, converted_value(rewriter, carrier), FIELD_RANKED));
  for (size_t i = 0; i < taken.size; i++) {
    Value *slot = emit_slot(rewriter, value_op(unranked), type);
    chosen = build_as(rewriter, &llvm_select, value_type(slot), emit_is_none_of(rewriter, slot, values_of(taken)), slot,
                      chosen);
  }
  return chosen;
}

// A descriptor that does not fit in a slot gets memory of its own.
Value *emit_frame_bytes(Rewriter *rewriter, Value *unranked, Value *size) {
  Value *slot = emit_frame_descriptor(rewriter, unranked, llvm_array_type(type_i64(rewriter->context), SLOT_WORDS));
  if (!slot) return NULL;
  Value *fits = emit_icmp(rewriter, CMPI_ULE, size, emit_index(rewriter, SLOT_WORDS * sizeof(int64_t)));
  Value *excess = build_as(rewriter, &llvm_select, lowered_index_type(rewriter), fits, emit_index(rewriter, 0), size);
  Value *own = llvm_build_alloca(rewriter, value_type(slot), type_int(rewriter->context, 8), excess, 0);
  return build_as(rewriter, &llvm_select, value_type(slot), fits, slot, own);
}
