// Finds read-after-write conflicts.
//
// A read, a write and a definition of the tensor that is read conflict if they share a buffer and the write can run
// between the definition and the read. That is ruled out by dominance, unless a loop around both carries the write to
// the next iteration's read; by mutually exclusive regions; and by an insertion that only writes back the slice that
// was extracted.
#include "dialect/bufferization/transforms/analysis.h"
#include "interfaces/subset.h"
#include "ir/control_flow.h"

// Control flow

// Whether control may go from the end of a region to one of the same op.
static bool leads_to_region(Region *region) {
  const RegionFlowInterface *flow = op_as_flow(region->op);
  LOCAL_VEC(RegionVec, targets);
  FOR_BLOCKS(block, region)
    if (op_has(block->last, RETURN_LIKE)) flow->successors(region->op, block->last, NULL, &targets);
  FOR_EACH(target, targets)
    if (target) return true;
  return false;
}

static bool is_repetitive(Region *region) {
  Op *op = region->op;
  const Bufferizable *methods = op_model(op, Bufferizable);
  if (methods && methods->runs_once && methods->runs_once(op)) return false;
  if (op_has(op, PARALLEL_REGIONS)) return true;
  return op_as_flow(op) ? leads_to_region(region) : op_as_loop(op) != NULL;
}

Region *enclosing_parallel_region(Region *region) {
  for (; region && region->op; region = region_parent(region))
    if (op_has(region->op, PARALLEL_REGIONS) && is_repetitive(region)) return region;
  return NULL;
}

static bool happens_before(Dominance *dominance, Op *a, Op *b) {
  for (; a && (a == b || !op_contains(a, b)); a = op_parent(a))
    if (a != b && properly_dominates_op(dominance, a, b)) return true;
  return false;
}

// The region of `holder` that `op` lies in.
static Region *region_holding(const Op *holder, const Op *op) {
  while (op_parent(op) != holder) op = op_parent(op);
  return op_parent_region(op);
}

// Whether they lie in two branches of one conditional.
static bool exclude_each_other(Op *a, Op *b) {
  Op *holder = op_parent(a);
  while (holder && !op_contains(holder, b)) holder = op_parent(holder);
  if (!holder || holder == b || !op_as_flow(holder)) return false;
  Region *x = region_holding(holder, a), *y = region_holding(holder, b);
  return x != y && !leads_to_region(x) && !leads_to_region(y);
}

// Whether a path of at least one branch goes from one block to the other, and not through `avoided`.
static bool reaches(Block *from, Block *to, Block *avoided) {
  LOCAL_VEC(BlockVec, pending);
  LOCAL_MAP(seen);
  if (avoided) map_add(&seen, avoided);
  for (Block *block = from; block; block = pending.size ? vec_pop(&pending) : NULL) {
    for (size_t i = 0; i < block_successor_count(block); i++) {
      if (!map_add(&seen, block_successor(block, i))) continue;
      if (block_successor(block, i) == to) return true;
      vec_push(&pending, block_successor(block, i));
    }
  }
  return false;
}

Block *block_within(const Region *region, Block *block) {
  while (block && block->region != region) block = block_parent_op(block) ? block_parent_op(block)->block : NULL;
  return block;
}

// Whether a loop holds both ops but not the definition, so that one iteration's write precedes the next one's read.
static bool repeat_without(const ControlOrder *order, Op *read, Op *write, Value *definition) {
  for (Block *block = read->block; block && block != value_block(definition); block = block_parent_op(block)->block) {
    Region *region = block->region;
    Block *other = map_has(&order->looping, block) ? block_within(region, write->block) : NULL;
    if (other && reaches(block, other, value_block(definition)) && reaches(other, block, value_block(definition)))
      return true;
    if (region_contains(region, value_region(definition)) || !region->op) break;
    if (op_contains(region->op, write) && is_repetitive(region)) return true;
  }
  return false;
}

// Whether the two lie in different blocks of the definition's region, and no path leads from the write to the read.
static bool lie_apart(Op *read, Op *write, Value *definition) {
  Block *from = block_within(value_region(definition), write->block),
        *to = block_within(value_region(definition), read->block);
  return from && to && from != to && !reaches(from, to, NULL);
}

// Whether the write cannot come after the definition.
static bool precedes_definition(Dominance *dominance, Op *write, Value *definition) {
  Op *op = value_op(definition);
  if (op) return happens_before(dominance, write, op) || (op != write && op_contains(op, write));
  Block *block = block_within(value_region(definition), write->block);
  return !block || !dominates_block(dominance, value_block(definition), block);
}

// Parts of tensors

static bool is_insertion(const Op *op) { return op_model(op, SubsetInsertionInterface); }

// Whether the buffer of `start` is, on every path, within the part that the insertion overwrites.
static bool lies_in_overwritten_part(Bufferizer *b, Value *start, Op *insertion) {
  LOCAL_VEC(ValueVec, visited);
  LOCAL_SEARCH(search, start);
  for (Value *value = search_next(&search); value; value = search_next(&search)) {
    if (facts_of(b, value)->slice_for == insertion || subset_is_part(insertion, value)) continue;
    if (value == op_operand(insertion, INSERTION_DESTINATION) || !search_push_origins(b, &search, value)) return false;
    vec_push(&visited, value);
  }
  FOR_EACH(value, visited) facts_of(b, value)->slice_for = insertion;
  return true;
}

// An insertion does not need the part of its destination that it overwrites, and writes nothing new if its source
// already lies there.
static bool touch_other_parts(Bufferizer *b, Use *read, Use *write) {
  if (is_insertion(use_owner(read)) && use_index(read) == INSERTION_DESTINATION &&
      lies_in_overwritten_part(b, write->value, use_owner(read)))
    return true;
  Op *op = use_owner(write);
  return is_insertion(op) && use_index(write) == INSERTION_DESTINATION &&
         read->value == op_operand(op, INSERTION_SOURCE) && lies_in_overwritten_part(b, read->value, op);
}

// Whether `start` is the buffer of `wanted`, with the same shape.
static bool comes_from(Bufferizer *b, Value *start, Value *wanted) {
  LOCAL_SEARCH(search, start);
  for (Value *value = search_next(&search); value; value = search_next(&search)) {
    if (value == wanted) return true;
    LOCAL_VEC(AliasVec, origins);
    if (bufferizer_methods(b, value_owner(value))) value_origins(b, value, &origins);
    FOR_EACH(origin, origins)
      if (origin.relation != MAY_OVERLAP &&
          (value_type(origin.use->value) == value_type(value) || op_has(value_op(value), CAST)))
        search_push(&search, origin.use->value);
  }
  return false;
}

static bool reads_before_writing(Bufferizer *b, Use *read, Use *write) {
  const Bufferizable *methods = use_owner(read) == use_owner(write) ? bufferizer_methods(b, use_owner(read)) : NULL;
  return methods && methods->is_elementwise && methods->is_elementwise(read, write) &&
         (read->value == write->value || comes_from(b, read->value, write->value) ||
          comes_from(b, write->value, read->value));
}

// Whether a parallel insertion puts the whole of its destination back in its place.
static bool inserts_itself(Bufferizer *b, Use *read, Use *write) {
  return use_owner(read) == use_owner(write) && subset_inserts_in_parallel(use_owner(read)) &&
         comes_from(b, read->value, write->value);
}

static bool makes_definition(Bufferizer *b, Use *write, Value *definition) {
  LOCAL_VEC(AliasVec, aliases);
  operand_aliases(b, write, &aliases);
  return aliases.size == 1 && aliases.items[0].value == definition;
}

// The first reaching definition of the read that the write may clobber, or NULL.
static Value *find_overwritten(Bufferizer *b, ControlOrder *order, Use *read, Use *write) {
  FOR_VALUES(source, value_sources(b, read->value))
    if (value_is_definition(b, source) && !makes_definition(b, write, source) &&
        !precedes_definition(&order->dominance, use_owner(write), source) &&
        !lie_apart(use_owner(read), use_owner(write), source))
      return source;
  return NULL;
}

Value *find_conflict(Bufferizer *b, ControlOrder *order, Use *read, Use *write) {
  Value *missed = find_overwritten(b, order, read, write);
  if (!missed) return NULL;
  bool repeats = false;
  FOR_VALUES(source, value_sources(b, read->value))
    repeats =
        repeats || (value_is_definition(b, source) && repeat_without(order, use_owner(read), use_owner(write), source));
  if (!repeats && (read == write || happens_before(&order->dominance, use_owner(read), use_owner(write)) ||
                   exclude_each_other(use_owner(read), use_owner(write)) || reads_before_writing(b, read, write)))
    return NULL;
  return touch_other_parts(b, read, write) || inserts_itself(b, read, write) ? NULL : missed;
}
