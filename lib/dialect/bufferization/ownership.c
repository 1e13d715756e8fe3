// The ops that copy buffers, and that free those that are no longer needed.
#include "analysis/alias.h"
#include "dialect/arith/arith.h"
#include "dialect/bufferization/bufferization.h"
#include "rewrite/build.h"

// Finds the op that frees a buffer, or NULL. Fails if there are several.
static bool find_release(Value *buffer, Op **release) {
  *release = NULL;
  FOR_USES(use, buffer) {
    if (!bufferization_has_effect(use_owner(use), EFFECT_FREE, buffer)) continue;
    if (*release) return false;
    *release = use_owner(use);
  }
  return true;
}

// A clone that is unused, or that only extends the life of its source, is not needed:
// c = clone(m); ...; dealloc(c or m) -> m
static bool remove_clone(Rewriter *rewriter, Op *op) {
  if (!op_is_used(op)) return rewriter_erase(rewriter, op);
  Value *source = op_operand(op, 0);
  if (value_type(source) != op_result_type(op, 0) && !memref_can_cast(value_type(source), op_result_type(op, 0)))
    return false;
  Op *of_clone, *of_source;
  if (!find_release(op_result(op, 0), &of_clone) || !find_release(memref_root(source), &of_source)) return false;
  if (of_clone && of_source && of_clone->block == of_source->block) return false;
  Op *release = of_clone && of_clone->block == op->block ? of_clone : of_source;
  if (!release || release->block != op->block || op_is_used(release)) return false;
  for (Op *between = op->next; between != release; between = between->next)
    if (!between || bufferization_has_effect(between, EFFECT_FREE, NULL)) return false;
  replace_with_cast(rewriter, op, source);
  return rewriter_erase(rewriter, release);
}

static bool verify_clone(Op *op) {
  Type *from = op_operand_type(op, 0), *to = op_result_type(op, 0);
  return check_same_element(op, from, to) &&
         (type_shapes_compatible(from, to) || op_error(op, "needs %T and %T to have the same shape", from, to));
}

const OpDef bufferization_clone = {
    .name = "bufferization.clone",
    .signature = "(input: MemRef @read) -> (output: MemRef @write @allocate)",
    .format = "$input attr-dict `:` type($input) `to` type($output)",
    .verify = verify_clone,
    .fold = fold_memref_casts,
    .patterns = PATTERNS(remove_clone),
};

static Values memrefs(const Op *op) { return op_group(op, BUFFERIZATION_DEALLOC_MEMREFS); }
static Values conditions(const Op *op) { return op_group(op, BUFFERIZATION_DEALLOC_CONDITIONS); }
static Values retained(const Op *op) { return op_group(op, BUFFERIZATION_DEALLOC_RETAINED); }

static bool verify_dealloc(Op *op) {
  if (memrefs(op).size != conditions(op).size)
    return op_error(op, "has %u conditions for %u memrefs", conditions(op).size, memrefs(op).size);
  return op->result_count == retained(op).size ||
         op_error(op, "has %u results for %u retained memrefs", (unsigned)op->result_count, retained(op).size);
}

static bool infer_dealloc(const OpState *state, TypeVec *types) {
  Attr *sizes = state->attrs.size ? state->attrs.items[0] : NULL;
  int64_t count = state->segments.size > BUFFERIZATION_DEALLOC_RETAINED
                      ? state->segments.items[BUFFERIZATION_DEALLOC_RETAINED]
                  : attr_is_int_array(sizes, 32) && attr_array_size(sizes) > BUFFERIZATION_DEALLOC_RETAINED
                      ? attr_i32s(sizes)[BUFFERIZATION_DEALLOC_RETAINED]
                      : 0;
  for (int64_t i = 0; i < MIN(count, (int64_t)state->operands.size); i++)
    vec_push(types, type_bool(state->info->context));
  return true;
}

// The lists that a `dealloc` is to have.
typedef struct Releases {
  ValueVec memrefs, conditions;
} Releases;

static void keep(Releases *kept, const Op *op, size_t index) {
  vec_push(&kept->memrefs, values_at(memrefs(op), index));
  vec_push(&kept->conditions, values_at(conditions(op), index));
}

// Puts the lists into the op if they are shorter than its own, and frees them.
static bool shorten(Rewriter *rewriter, Op *op, Releases *kept) {
  bool is_shorter = kept->memrefs.size < memrefs(op).size;
  if (is_shorter) {
    op_set_group(op, BUFFERIZATION_DEALLOC_MEMREFS, values_of(kept->memrefs));
    op_set_group(op, BUFFERIZATION_DEALLOC_CONDITIONS, values_of(kept->conditions));
  }
  vec_free(&kept->memrefs);
  vec_free(&kept->conditions);
  return is_shorter && rewriter_modified(rewriter, op);
}

// dealloc (m, m) if (a, b) -> dealloc (m) if (a | b)
static bool merge_repeated_memrefs(Rewriter *rewriter, Op *op) {
  Releases kept = {0};
  FOR_VALUES(memref, memrefs(op)) {
    int64_t first = values_find(values_of(kept.memrefs), memref);
    Value *condition = values_at(conditions(op), memref_index);
    if (first < 0)
      keep(&kept, op, memref_index);
    else if (kept.conditions.items[first] != condition)
      kept.conditions.items[first] = build_from(rewriter, &arith_ori, kept.conditions.items[first], condition);
  }
  return shorten(rewriter, op, &kept);
}

// retain (m, m) -> retain (m)
static bool merge_repeated_retained(Rewriter *rewriter, Op *op) {
  LOCAL_VEC(ValueVec, operands);
  size_t count = memrefs(op).size;
  values_append(&operands, values_slice(op_operands(op), 0, 2 * count));
  FOR_VALUES(memref, retained(op))
    if (values_find(retained(op), memref) == (int64_t)memref_index) vec_push(&operands, memref);
  if (operands.size == op->operand_count) return false;
  Op *merged = build(rewriter, op_def(op), .operands = values_of(operands),
                     .segments = INTS((int64_t)count, (int64_t)count, (int64_t)(operands.size - 2 * count)));
  LOCAL_VEC(ValueVec, results);
  FOR_VALUES(memref, retained(op)) vec_push(&results, op_result(merged, (size_t)values_find(retained(merged), memref)));
  return rewriter_replace(rewriter, op, values_of(results));
}

// dealloc () -> false
static bool remove_empty(Rewriter *rewriter, Op *op) {
  if (memrefs(op).size) return false;
  Value *no = arith_build_bool(rewriter, false);
  FOR_VALUES(result, op_results(op)) rewriter_replace_uses(rewriter, result, no);
  return rewriter_erase(rewriter, op);
}

// dealloc (m, n) if (false, a) -> dealloc (n) if (a)
static bool drop_false_conditions(Rewriter *rewriter, Op *op) {
  Releases kept = {0};
  FOR_VALUES(condition, conditions(op))
    if (!match_zero(value_constant(condition))) keep(&kept, op, condition_index);
  return shorten(rewriter, op, &kept);
}

static bool is_allocated(Value *memref) {
  return value_op(memref) && bufferization_has_effect(value_op(memref), EFFECT_ALLOCATE, memref);
}

// dealloc (the base of an allocation) -> dealloc (the allocation)
static bool skip_metadata(Rewriter *rewriter, Op *op) {
  bool changed = false;
  FOR_VALUES(memref, memrefs(op)) {
    Op *metadata = value_op_if(memref, &memref_extract_strided_metadata);
    if (metadata && is_allocated(op_operand(metadata, 0)))
      changed = rewriter_set_use(rewriter, values_use(memrefs(op), memref_index), op_operand(metadata, 0));
  }
  return changed;
}

// An allocation that is only freed goes, with its entry.
static bool drop_unused_allocations(Rewriter *rewriter, Op *op) {
  Releases kept = {0};
  LOCAL_VEC(OpVec, unused);
  FOR_VALUES(memref, memrefs(op)) {
    if (value_has_one_use(memref) && is_allocated(memref) && value_op(memref)->result_count == 1 &&
        !bufferization_has_effect(value_op(memref), EFFECT_READ | EFFECT_WRITE | EFFECT_FREE, NULL))
      vec_push(&unused, value_op(memref));
    else
      keep(&kept, op, memref_index);
  }
  shorten(rewriter, op, &kept);
  FOR_EACH(allocation, unused) rewriter_erase(rewriter, allocation);
  return unused.size;
}

const OpDef bufferization_dealloc = {
    .name = "bufferization.dealloc",
    .signature = "(memrefs: MemRef..., conditions: i1..., retained: MemRef...) -> (updatedConditions: i1...)",
    .format = "(` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)?"
              " (`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict",
    .verify = verify_dealloc,
    .infer = infer_dealloc,
    .patterns = PATTERNS(merge_repeated_memrefs, merge_repeated_retained, remove_empty, drop_false_conditions,
                         skip_metadata, drop_unused_allocations),
};
