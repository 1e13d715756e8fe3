// Unrolls affine loops, by a factor or fully.
#include "dialect/affine/transforms/bounds.h"
#include "dialect/affine/transforms/transforms.h"
#include "dialect/common/unwrapping.h"
#include "dialect/memref/loop_bodies.h"
#include "interfaces/unique.h"

enum { FULLY = -1, NO_THRESHOLD = -1 };

// The loop for a remainder can be split again and again, and each repetition looks at all the loops so far.
enum { MOST_REPETITIONS = 256 };

typedef struct Unroller {
  int64_t factor, threshold, repetitions;
  bool up_to_factor, unrolls_remainder;
} Unroller;

// Why the loop cannot be unrolled by the factor, or NULL.
static const char *obstacle(Op *loop, TripCount trips, uint64_t factor) {
  if (unwrapping_defines_symbols(loop)) return "it holds an op whose name would become a symbol";
  if (!body_can_be_copied(loop)) return "it holds an op that must not be copied";
  if (!affine_can_scale_step(loop, factor)) return "its step would be out of range";
  if (trips.divisor % factor && !affine_has_plain_bounds(loop))
    return "it has a bound of several results, and the factor may not divide its trip count";
  if (trips.divisor % factor && !affine_can_split(loop, factor))
    return "its bounds vary with a loop around it, and their distance may be out of range";
  return NULL;
}

// Where the loop yields its induction variable to nobody. There it stays that of the first copy, as in MLIR.
static void find_unread_inductions(Op *loop, IntVec *positions) {
  Block *body = op_body(loop, 0);
  FOR_VALUES(value, op_operands(body->last))
    if (value == affine_induction(loop) && !value_is_used(op_result(loop, value_index)) &&
        !value_is_used(block_arg(body, value_index + 1)))
      vec_push(positions, (int64_t)value_index);
}

static bool unroll(Op *loop, TripCount trips, uint64_t factor, uint64_t *budget) {
  if (!loop_spend_copies(loop, factor, budget)) return false;
  LOCAL_VEC(IntVec, unread);
  find_unread_inductions(loop, &unread);
  if (trips.divisor % factor) affine_split_remainder(loop, factor);
  loop_repeat_body(loop, factor, affine_advance);
  FOR_EACH(position, unread) op_set_operand(op_body(loop, 0)->last, (size_t)position, affine_induction(loop));
  affine_set_step(loop, affine_loop_step(loop) * (int64_t)factor);
  affine_promote_if_single(loop);
  return true;
}

bool affine_unroll(Op *loop, uint64_t factor) {
  TripCount trips = affine_trip_count(loop);
  if (trips.is_constant && !trips.divisor) {
    Rewriter rewriter = {.context = op_context(loop)};
    return rewriter_replace(&rewriter, loop, op_group(loop, AFFINE_FOR_INITS));
  }
  if (trips.is_constant) factor = MIN(factor, trips.divisor);
  const char *why = obstacle(loop, trips, factor);
  if (why) return op_error(loop, "is not unrolled: %s", why);
  return unroll(loop, trips, factor, &(uint64_t){UNROLL_LIMIT});
}

bool affine_unroll_fully(Op *loop) {
  if (!affine_trip_count(loop).is_constant) return op_error(loop, "is not unrolled: its trip count is not constant");
  return affine_unroll(loop, UINT64_MAX);
}

// The factor that the options ask for; 0 to leave the loop alone.
static uint64_t choose_factor(const Unroller *self, Op *loop, TripCount trips) {
  uint64_t full = trips.is_constant ? trips.divisor : 0, factor = self->factor == FULLY ? full : (uint64_t)self->factor;
  if (self->up_to_factor && trips.is_constant) factor = MIN(factor, full);
  if (factor <= 1) return factor && full == 1;
  if (op_body(loop, 0)->first == op_body(loop, 0)->last) return 0;
  bool is_short = trips.is_constant && full < factor;
  if (self->unrolls_remainder && !self->up_to_factor && (is_short || trips.divisor % factor)) return full;
  return is_short ? 0 : factor;
}

static void find_loops(const Unroller *self, Op *function, OpVec *loops) {
  if (self->factor != FULLY || self->threshold == NO_THRESHOLD) return collect_innermost(function, &affine_for, loops);
  LOCAL_VEC(OpVec, all);
  collect_ops(function, &affine_for, &all);
  FOR_EACH(loop, all) {
    TripCount trips = affine_trip_count(loop);
    if (trips.is_constant && trips.divisor <= (uint64_t)self->threshold) vec_push(loops, loop);
  }
}

static PassResult run_once(const Unroller *self, Op *function, uint64_t *budget) {
  LOCAL_VEC(OpVec, loops);
  find_loops(self, function, &loops);
  PassResult result = PASS_UNCHANGED;
  FOR_EACH(loop, loops) {
    TripCount trips = affine_trip_count(loop);
    uint64_t factor = choose_factor(self, loop, trips);
    if (!factor || obstacle(loop, trips, factor)) continue;
    if (!unroll(loop, trips, factor, budget)) return PASS_FAILED;
    result = PASS_CHANGED;
  }
  return result;
}

static PassResult run(const Pass *pass, Op *function) {
  const Unroller *self = pass->state;
  if (self->factor < 1 && self->factor != FULLY) {
    error_at(op_loc(function), "'unroll-factor' is %ld, but must be positive or -1", self->factor);
    return PASS_FAILED;
  }
  int64_t repetitions = self->factor == FULLY && self->threshold != NO_THRESHOLD ? 1 : self->repetitions;
  uint64_t budget = UNROLL_LIMIT;
  for (int64_t done = 0; done < repetitions; done++) {
    PassResult result = run_once(self, function, &budget);
    if (result != PASS_CHANGED) return done && result == PASS_UNCHANGED ? PASS_CHANGED : result;
    if (done == MOST_REPETITIONS) {
      error_at(op_loc(function), "there are still loops to unroll after %d repetitions", MOST_REPETITIONS);
      return PASS_FAILED;
    }
  }
  return PASS_CHANGED;
}

const PassDef affine_unroll_pass = {
    "affine-loop-unroll",
    "AffineLoopUnroll",
    "Unroll the innermost affine loops",
    .family = "Affine",
    .dialects = DIALECTS(&affine_dialect),
    .options = OPTIONS(
        OPTION("cleanup-unroll", OPTION_BOOL, Unroller, unrolls_remainder, "false",
               "Unroll a loop fully if the factor does not divide its trip count"),
        OPTION("unroll-factor", OPTION_INTEGER, Unroller, factor, "4", "The copies of the body, or -1 to unroll fully"),
        OPTION("unroll-full-threshold", OPTION_INTEGER, Unroller, threshold, "-1",
               "When unrolling fully, take the loops at any depth that run at most this often"),
        OPTION("unroll-num-reps", OPTION_INTEGER, Unroller, repetitions, "1",
               "How often to unroll the loops that are innermost by then"),
        OPTION("unroll-up-to-factor", OPTION_BOOL, Unroller, up_to_factor, "false",
               "Unroll a loop fully if it runs less often than the factor")),
    .state_size = sizeof(Unroller),
    .run = run,
};
