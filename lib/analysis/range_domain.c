// Integer ranges as a domain of the dataflow solver.
#include "analysis/ranges.h"

typedef struct RangeFact {
  ValueRange range;
  Type *type;
} RangeFact;

typedef struct SolverQuery {
  RangeQuery query;
  const Solver *solver;
} SolverQuery;

ValueRange ranges_solved(const Solver *solver, Value *integer) {
  const RangeFact *fact = solver_fact(solver, integer);
  return fact ? fact->range : ranges_of_type(value_type(integer));
}

static ValueRange of_operand(RangeQuery *query, Value *integer) {
  return ranges_solved(((SolverQuery *)query)->solver, integer);
}

// The solver's arena does not align for 128 bits.
static Fact new_fact(Solver *solver, ValueRange range, Type *type) {
  if (ranges_within(ranges_of_type(type), range)) return NULL;
  char *room = arena_zeroed(solver_arena(solver), sizeof(RangeFact) + _Alignof(RangeFact));
  RangeFact *fact = (RangeFact *)(room + (-(uintptr_t)room % _Alignof(RangeFact)));
  *fact = (RangeFact){range, type};
  return fact;
}

static Fact infer(Solver *solver, Value *value, UNUSED void *user) {
  Type *type = value_type(value);
  if (!type_has_range(type) || type_width(type) > WIDEST_RANGE) return NULL;
  SolverQuery query = {{.of = of_operand, .ignores_poison = true}, solver};
  return new_fact(solver, range_query_definition(&query.query, value), type);
}

static void transfer(Solver *solver, Op *op, void *user) {
  FOR_VALUES(result, op_results(op)) solver_learn(solver, result, infer(solver, result, user));
}

static Fact join(Solver *solver, Fact a, Fact b, UNUSED void *user) {
  const RangeFact *old = a, *other = b;
  if (ranges_within(other->range, old->range)) return old;
  return new_fact(solver, ranges_join(old->range, other->range), old->type);
}

// An end that moves goes all the way.
static IntRange widened(IntRange before, IntRange after, IntRange all) {
  return (IntRange){after.least < before.least ? all.least : after.least,
                    after.greatest > before.greatest ? all.greatest : after.greatest};
}

static Fact widen(Solver *solver, Fact a, Fact b, UNUSED void *user) {
  const RangeFact *before = a, *after = b;
  ValueRange range = ranges_of_type(before->type);
  range.as_signed = widened(before->range.as_signed, after->range.as_signed, range.as_signed);
  range.as_unsigned = widened(before->range.as_unsigned, after->range.as_unsigned, range.as_unsigned);
  return new_fact(solver, range, before->type);
}

static Attr *constant(Fact fact, UNUSED void *user) {
  const RangeFact *known = fact;
  IntRange range = known->range.as_signed;
  return range_is_single(range) ? attr_int(known->type, (int64_t)range.least) : NULL;
}

Solver *ranges_solve(Op *root) {
  static const Domain domain = {
      .join = join, .widen = widen, .transfer = transfer, .boundary = infer, .constant = constant};
  return solver_run(&domain, root);
}
