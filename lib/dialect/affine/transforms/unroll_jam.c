// Unroll and jam: unrolls an outer loop, and merges the copies of the loops inside it.
#include "dialect/affine/analysis/dependence.h"
#include "dialect/affine/transforms/bounds.h"
#include "dialect/affine/transforms/guard.h"
#include "dialect/memref/reduction.h"
#include "interfaces/effects.h"
#include "ir/walk.h"
#include "rewrite/build.h"

// Adjacent ops that are copied together.
typedef struct Run {
  Op *first, *last;
} Run;

typedef struct Jam {
  Op *outer;
  uint64_t factor;
  VEC(Run) runs;   // in the order of the text
  OpVec loops;     // the outer one, and those that stand directly in one of these
  BoolVec is_read; // per result of the outer loop, before a loop for the remainder reads them all
  Map run_numbers; // op of a run -> its position in `runs`, from 1
} Jam;

static void jam_free(Jam *jam) {
  vec_free(&jam->runs);
  vec_free(&jam->loops);
  vec_free(&jam->is_read);
  map_free(&jam->run_numbers);
}

static void find_runs(Jam *jam) {
  vec_push(&jam->loops, jam->outer);
  for (Op *op = op_first_child(jam->outer); op;
       op = op_is(op, &affine_for) ? walk_next(jam->outer, op) : walk_skip(jam->outer, op)) {
    if (op_is(op, &affine_for)) vec_push(&jam->loops, op);
    if (op_is(op, &affine_for) || !op->next) continue;
    if (!op->prev || op_is(op->prev, &affine_for)) vec_push(&jam->runs, (Run){op, op});
    vec_last(&jam->runs).last = op;
    map_entry(&jam->run_numbers, op)->number = jam->runs.size;
  }
}

static bool inner_bounds_are_fixed(Op *outer) {
  FOR_NESTED(op, outer) {
    if (!op_is(op, &affine_for)) continue;
    FOR_VALUES(operand, values_slice(op_operands(op), 0, op->operand_count - op->result_count))
      if (region_contains(op_region(outer, 0), value_region(operand))) return false;
  }
  return true;
}

// Sums and products of floats round differently in another order.
static bool may_reassociate(const Op *reducer, AtomicKind kind) {
  if (kind != ATOMIC_ADDF && kind != ATOMIC_MULF) return true;
  return attr_enum_value(op_attr_or_default(reducer, ARITH_FLAGS)) & FASTMATH_REASSOC;
}

// The op that folds a term into a carried value which nothing else reads, or NULL.
static Op *reducer_of(Op *loop, size_t position, AtomicKind *kind) {
  Value *carried = block_arg(op_body(loop, 0), position + 1), *next = op_operand(op_body(loop, 0)->last, position);
  Op *reducer = value_op(next);
  return value_has_one_use(carried) && use_owner(carried->first_use) == reducer && value_has_one_use(next) &&
                 reduction_kind_of(reducer, kind) && may_reassociate(reducer, *kind) &&
                 reduction_identity(*kind, value_type(next))
             ? reducer
             : NULL;
}

static bool is_passed_on_unchanged(Op *loop, size_t position) {
  return op_operand(op_body(loop, 0)->last, position) == block_arg(op_body(loop, 0), position + 1);
}

// Whether each copy can carry its own values, without those of the others.
static bool carries_separably(Op *loop) {
  AtomicKind kind;
  FOR_VALUES(result, op_results(loop))
    if (!is_passed_on_unchanged(loop, result_index) && !reducer_of(loop, result_index, &kind)) return false;
  return true;
}

// The op of a run that is or holds `op`.
static Op *run_member(const Jam *jam, Op *op) {
  while (!map_has(&jam->run_numbers, op)) op = op_parent(op);
  return op;
}

// An access of a later copy must not overtake one of an earlier copy that it meets.
static bool keeps_order(Op *earlier, Op *later, void *user) {
  Jam *jam = user;
  if (affine_repeats_itself(jam->outer, earlier, later)) return true;
  LOCAL_FACTS(facts, .boundary = jam->outer);
  Constraints *system = &facts.system;
  facts_add_meeting(&facts, earlier, later);
  facts_add_lead(&facts, jam->outer, LATER);
  Linear first = facts_value(&facts, EARLIER, affine_induction(jam->outer));
  constrain_below(system, facts_value(&facts, LATER, affine_induction(jam->outer)),
                  1 - affine_loop_step(jam->outer) * (int64_t)jam->factor, first);
  earlier = run_member(jam, earlier);
  later = run_member(jam, later);
  for (Op *loop = jam->outer;;) {
    loop = block_ancestor_of(op_body(loop, 0), earlier);
    if (loop == earlier || !op_contains(loop, later)) break;
    Linear before = facts_value(&facts, EARLIER, affine_induction(loop));
    if (!constraints_imply_below(system, before, 0, facts_value(&facts, LATER, affine_induction(loop)))) return false;
    facts_add_same_iteration(&facts, loop);
  }
  return map_find(&jam->run_numbers, earlier)->number <= map_find(&jam->run_numbers, later)->number ||
         !constraints_may_hold(system);
}

// Replaces a loop by one that carries its values once per copy, and tells each copy's mapping of its own.
static Op *widen(Op *loop, uint64_t factor, Mapping *mappings) {
  size_t count = loop->result_count;
  LOCAL_VEC(ValueVec, operands);
  LOCAL_VEC(ValueVec, yielded);
  LOCAL_VEC(TypeVec, types);
  Block *body = op_body(loop, 0);
  values_append(&operands, values_slice(op_operands(loop), 0, loop->operand_count - count));
  for (uint64_t copy = 0; copy < factor; copy++) {
    values_append(&operands, op_group(loop, AFFINE_FOR_INITS));
    values_append(&yielded, op_operands(body->last));
    values_append_types(&types, op_results(loop));
  }
  for (size_t i = count; i < types.size; i++) block_add_arg(body, types.items[i], op_loc(loop));
  op_set_operands(body->last, values_of(yielded));
  Rewriter rewriter = rewriter_before(loop);
  Op *wide = build(&rewriter, &affine_for, .operands = values_of(operands), .types = types.span,
                   .attrs = (Attrs){loop->slots, AFFINE_FOR_STEP + 1}, .regions = REGIONS(op_region(loop, 0)),
                   .segments = INTS(op_group(loop, AFFINE_FOR_LOWER_BOUND_OPERANDS).size,
                                    op_group(loop, AFFINE_FOR_UPPER_BOUND_OPERANDS).size, (int64_t)types.size));
  rewriter_replace(&rewriter, loop, values_slice(op_results(wide), 0, count));
  for (size_t i = count; i < types.size; i++) {
    map_put(&mappings[i / count], block_arg(body, 1 + i % count), block_arg(body, 1 + i));
    map_put(&mappings[i / count], op_result(wide, i % count), op_result(wide, i));
  }
  return wide;
}

static void add_copy(Jam *jam, uint64_t copy, Mapping *mapping) {
  Value *induction = affine_induction(jam->outer);
  FOR_EACH(run, jam->runs) {
    Rewriter rewriter = {.context = op_context(jam->outer), .at = point_after(run.last)};
    if (value_is_used(induction)) map_put(mapping, induction, affine_advance(&rewriter, jam->outer, copy));
    for (Op *op = run.first; op; op = op == run.last ? NULL : op->next) rewriter_clone(&rewriter, op, mapping);
  }
  FOR_EACH(loop, jam->loops) {
    size_t count = loop->result_count / jam->factor;
    Values lists[] = {op_group(loop, AFFINE_FOR_INITS), op_operands(op_body(loop, 0)->last)};
    for (size_t i = 0; i < COUNT(lists) * count; i++) {
      Values list = lists[i / count];
      Value *original = values_at(list, i % count);
      Rewriter rewriter = rewriter_before(use_owner(values_use(list, 0)));
      use_set(values_use(list, copy * count + i % count),
              original == induction ? affine_advance(&rewriter, jam->outer, copy) : mapping_value(mapping, original));
    }
  }
}

// Each copy reduces its own terms. Only the first starts from the initial value, unless repeating that is harmless.
static void join_reduction(Op *loop, size_t position, size_t count, bool is_read) {
  if (is_passed_on_unchanged(loop, position)) return;
  AtomicKind kind;
  const OpDef *reducer = op_def(reducer_of(loop, position, &kind));
  Rewriter rewriter = rewriter_before(loop);
  Values inits = op_group(loop, AFFINE_FOR_INITS);
  Value *start = values_at(inits, position), *total = op_result(loop, position);
  Attr *identity = reduction_identity(kind, value_type(start));
  if (is_read && !reduction_is_idempotent(kind) && value_constant(start) != identity)
    start = arith_build_constant(&rewriter, identity);
  LOCAL_VEC(UseVec, uses);
  FOR_USES(use, total) vec_push(&uses, use);
  rewriter.at = point_after(loop);
  for (size_t i = loop->result_count - count + position; i >= count; i -= count) {
    use_set(values_use(inits, i), start);
    total = build_from(&rewriter, reducer, total, op_result(loop, i));
  }
  FOR_EACH(use, uses) use_set(use, total);
}

static void unroll_and_jam(Jam *jam) {
  size_t carried = jam->outer->result_count;
  Mapping *mappings = mem_zeroed(jam->factor, sizeof *mappings);
  FOR_EACH(loop, jam->loops)
    if (loop->result_count) jam->loops.items[loop_index] = widen(loop, jam->factor, mappings);
  jam->outer = jam->loops.items[0];
  for (uint64_t copy = jam->factor; --copy;) {
    add_copy(jam, copy, &mappings[copy]);
    map_free(&mappings[copy]);
  }
  free(mappings);
  for (size_t i = carried; i--;) join_reduction(jam->outer, i, carried, jam->is_read.items[i]);
  affine_set_step(jam->outer, affine_loop_step(jam->outer) * (int64_t)jam->factor);
  affine_promote_if_single(jam->outer);
}

static bool can_jam(Op *loop, TripCount trips, uint64_t factor) {
  return op_body(loop, 0)->first != op_body(loop, 0)->last && (!trips.is_constant || trips.divisor >= factor) &&
         affine_can_scale_step(loop, factor) && (trips.divisor % factor == 0 || affine_can_split(loop, factor)) &&
         inner_bounds_are_fixed(loop) && carries_separably(loop);
}

static uint64_t carried_count(const Jam *jam) {
  uint64_t count = 0;
  FOR_EACH(loop, jam->loops) count += loop->result_count;
  return count;
}

// The first op of a function or, if the function opens with a guard and its test, the first that this guards.
static Op *opening_op(Op *function) {
  Op *first = op_first_child(function), *op = first;
  while (op && !op_region_count(op) && op_is_effect_free(op)) op = op->next;
  if (!affine_guarded(op)) return first;
  while (affine_guarded(op)) op = affine_guarded(op);
  return op;
}

// Leaves in `test` the memrefs that must not overlap for it to be legal.
static bool is_legal(Jam *jam, OverlapTest *test) {
  if (jam->loops.size == 1) return true;
  return affine_conflicts(jam->outer, test, keeps_order, jam) == CONFLICTS_ALLOWED &&
         (!test->pairs.size || affine_can_guard(test, (Values){0}));
}

typedef struct Jammer {
  int64_t factor;
} Jammer;

static PassResult run(const Pass *pass, Op *function) {
  int64_t factor = ((const Jammer *)pass->state)->factor;
  if (factor < 1) {
    error_at(op_loc(function), "'unroll-jam-factor' is %ld, but must be positive", factor);
    return PASS_FAILED;
  }
  Op *loop = opening_op(function);
  if (!op_is(loop, &affine_for)) return PASS_UNCHANGED;
  if (factor == 1) return affine_promote_if_single(loop) ? PASS_CHANGED : PASS_UNCHANGED;
  CLEANUP(jam_free) Jam jam = {.outer = loop, .factor = (uint64_t)factor};
  TripCount trips = affine_trip_count(loop);
  if (!can_jam(loop, trips, jam.factor)) return PASS_UNCHANGED;
  find_runs(&jam);
  LOCAL_OVERLAP_TEST(test, affine_guard_place(loop));
  if (!is_legal(&jam, &test)) return PASS_UNCHANGED;
  if (!loop_spend_copies(loop, jam.factor, &(uint64_t){UNROLL_LIMIT})) return PASS_FAILED;
  if (carried_count(&jam) * jam.factor > UNROLL_LIMIT) return PASS_UNCHANGED;
  FOR_VALUES(result, op_results(loop)) vec_push(&jam.is_read, value_is_used(result));
  affine_guard(loop, &test, NULL);
  if (trips.divisor % jam.factor) affine_split_remainder(loop, jam.factor);
  unroll_and_jam(&jam);
  return PASS_CHANGED;
}

const PassDef affine_unroll_jam_pass = {
    "affine-loop-unroll-jam",
    "AffineLoopUnrollAndJam",
    "Unroll the affine loop that opens a function, and merge the copies of the loops inside it",
    .family = "Affine",
    .dialects = DIALECTS(&affine_dialect),
    .options = OPTIONS(OPTION("unroll-jam-factor", OPTION_INTEGER, Jammer, factor, "4", "The copies of the body")),
    .state_size = sizeof(Jammer),
    .run = run,
};
