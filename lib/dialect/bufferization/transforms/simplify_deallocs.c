// Splits each `bufferization.dealloc` into those for buffers that may share an allocation, and decides at compile time
// what it can of the rest.
#include "analysis/alias.h"
#include "dialect/arith/arith.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/bufferization/transforms/families.h"
#include "dialect/bufferization/transforms/passes.h"
#include "dialect/common/loops.h"
#include "dialect/common/pattern_pass.h"
#include "interfaces/select.h"
#include "interfaces/view.h"
#include "ir/control_flow.h"
#include "ir/walk.h"
#include "rewrite/build.h"

// Buffers that come from outside, or have been in memory, belong to the family of the map itself.
static void join_all(Families *families, Values values, void *with) {
  FOR_VALUES(value, values)
    if (type_is_memref(value_type(value))) family_join(families, value, with);
}

static void join_pairs(Families *families, Values from, Values to) {
  FOR_VALUES(value, from)
    if (type_is_memref(value_type(value)) && value_index < to.size)
      family_join(families, value, values_at(to, value_index));
}

static void join_along_flow(Families *families, Op *op) {
  LOCAL_VEC(OpVec, sources);
  vec_push(&sources, NULL);
  flow_exits(op, &sources);
  FOR_EACH(from, sources) {
    LOCAL_VEC(RegionVec, targets);
    op_as_flow(op)->successors(op, from, NULL, &targets);
    FOR_EACH(to, targets) join_pairs(families, flow_passed(op, from, to), flow_received(op, to));
  }
}

// `owned` holds the results of calls that are freed unconditionally. Those are new, since a function never owns what
// it is given.
static void join_across(Families *families, Op *op, const Map *owned) {
  for (size_t i = 0; op_as_branch(op) && i < op_successor_count(op); i++)
    join_pairs(families, op_as_branch(op)->operands(op, i), block_args(op_successor(op, i)));
  if (op_as_flow(op)) {
    join_along_flow(families, op);
    return;
  }
  if (op_is_selection(op)) {
    join_all(families, select_choices(op), op_result(op, 0));
    return;
  }
  FOR_REGIONS(region, op) join_all(families, region_args(region), families);
  if (op_is(op, &memref_store)) join_all(families, VALUES(op_operand(op, STORE_VALUE)), families);
  FOR_VALUES(result, op_results(op)) {
    if (!type_is_memref(value_type(result)) || bufferization_has_effect(op, EFFECT_ALLOCATE, result)) continue;
    if (view_source(result)) {
      family_join(families, result, view_source(result));
      continue;
    }
    family_join(families, result, map_has(owned, result) ? (void *)op : families);
    if (!map_has(owned, result)) join_all(families, op_operands(op), families);
  }
}

static void find_families(Families *families, Op *root, const OpVec *deallocs) {
  LOCAL_MAP(owned);
  FOR_EACH(op, *deallocs) {
    FOR_VALUES(buffer, op_group(op, BUFFERIZATION_DEALLOC_MEMREFS)) {
      Op *source = value_op(memref_root(buffer));
      if (source && op_as_call(source) &&
          match_one(value_constant(values_at(op_group(op, BUFFERIZATION_DEALLOC_CONDITIONS), buffer_index))))
        map_add(&owned, memref_root(buffer));
    }
  }
  for (Op *op = root; op; op = walk_next(root, op)) join_across(families, op, &owned);
}

// The part of a `dealloc` that is about one family.
typedef struct Part {
  ValueVec buffers, flags, kept;
  IntVec results; // where those that are kept stand in the op
} Part;

typedef VEC(Part) PartVec;

static void sort_into_parts(Rewriter *rewriter, Families *families, Op *op, PartVec *parts) {
  LOCAL_MAP(part_of); // the head of a family -> the position of its part, plus one
  LOCAL_MAP(place);   // the root of a view -> its position in its part, plus one
  FOR_VALUES(buffer, op_group(op, BUFFERIZATION_DEALLOC_MEMREFS)) {
    Value *flag = values_at(op_group(op, BUFFERIZATION_DEALLOC_CONDITIONS), buffer_index);
    if (match_zero(value_constant(flag))) continue;
    MapEntry *entry = map_entry(&part_of, family_head(families, buffer));
    if (!entry->number) {
      entry->number = parts->size + 1;
      vec_resize(parts, entry->number);
    }
    Part *part = &parts->items[entry->number - 1];
    entry = map_entry(&place, memref_root(buffer));
    if (entry->number) {
      Value **earlier = &part->flags.items[entry->number - 1];
      *earlier = build_or_fold_from(rewriter, &arith_ori, *earlier, flag);
      continue;
    }
    vec_push(&part->buffers, buffer);
    vec_push(&part->flags, flag);
    entry->number = part->buffers.size;
  }
  FOR_VALUES(buffer, op_group(op, BUFFERIZATION_DEALLOC_RETAINED)) {
    const MapEntry *entry = map_find(&part_of, family_head(families, buffer));
    if (!entry) continue;
    vec_push(&parts->items[entry->number - 1].kept, buffer);
    vec_push(&parts->items[entry->number - 1].results, (int64_t)buffer_index);
  }
}

// Whether the one buffer of a part is surely each of those that are kept.
static bool keeps_its_buffer(const Part *part) {
  FOR_EACH(kept, part->kept)
    if (memref_root(kept) != memref_root(part->buffers.items[0])) return false;
  return part->buffers.size == 1 && part->kept.size;
}

static void build_part(Rewriter *rewriter, Op *op, Part *part) {
  size_t count = part->buffers.size;
  Op *dealloc = NULL;
  if (!keeps_its_buffer(part)) {
    vec_append(&part->buffers, part->flags);
    vec_append(&part->buffers, part->kept);
    dealloc = build(rewriter, op_def(op), .operands = values_of(part->buffers),
                    .segments = INTS(count, count, part->kept.size));
  }
  FOR_EACH(result, part->results)
    value_replace_uses(op_result(op, (size_t)result),
                       dealloc ? op_result(dealloc, result_index) : part->flags.items[0]);
  vec_free(&part->buffers);
  vec_free(&part->flags);
  vec_free(&part->kept);
  vec_free(&part->results);
}

static void simplify(Families *families, Op *op) {
  Rewriter rewriter = rewriter_before(op);
  LOCAL_VEC(PartVec, parts);
  sort_into_parts(&rewriter, families, op, &parts);
  for (size_t i = 0; i < parts.size; i++) build_part(&rewriter, op, &parts.items[i]);
  FOR_VALUES(result, op_results(op))
    if (value_is_used(result)) value_replace_uses(result, arith_build_bool(&rewriter, false));
  rewriter_erase(&rewriter, op);
}

static PassResult run(UNUSED const Pass *pass, Op *root) {
  LOCAL_VEC(OpVec, deallocs);
  LOCAL_MAP(families);
  collect_ops(root, &bufferization_dealloc, &deallocs);
  if (!deallocs.size) return PASS_UNCHANGED;
  find_families(&families, root, &deallocs);
  FOR_EACH(op, deallocs) simplify(&families, op);
  run_patterns(root, NULL, OPS(&bufferization_dealloc));
  return PASS_CHANGED;
}

const PassDef simplify_deallocations_pass = {
    "buffer-deallocation-simplification",
    "BufferDeallocationSimplificationPass",
    "Spare bufferization.dealloc the comparisons of buffers that are known to be the same or to differ",
    .family = "Bufferization",
    .dialects = DIALECTS(&bufferization_dialect),
    .run = run,
};
