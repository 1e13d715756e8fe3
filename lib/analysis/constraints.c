// Integer feasibility: equalities are solved exactly, and inequalities by Fourier-Motzkin elimination with rounding.
#include "analysis/constraints.h"
#include "ir/terms/affine.h"

enum { VARIABLE_LIMIT = 256, ROW_LIMIT = 1024 };

void constraints_free(Constraints *system) {
  vec_free(&system->rows);
  arena_free(&system->arena);
}

static int64_t entry(Linear sum, size_t column) { return column < sum.size ? sum.items[column] : 0; }

// a + factor * b. INT64_MIN counts as overflow, so that every entry can be negated.
static bool add_scaled(int64_t a, int64_t factor, int64_t b, int64_t *result) {
  return !__builtin_mul_overflow(factor, b, &b) && !__builtin_add_overflow(a, b, result) && *result != INT64_MIN;
}

Linear linear_constant(Constraints *system, int64_t value) {
  system->has_given_up |= value == INT64_MIN;
  return (Linear){arena_copy(&system->arena, &value, sizeof value), 1};
}

Linear linear_variable(Constraints *system) {
  system->has_given_up |= system->variable_count == VARIABLE_LIMIT;
  system->variable_count += !system->has_given_up;
  int64_t *entries = ARENA_NEW(&system->arena, int64_t, system->variable_count + 1);
  entries[system->variable_count] = 1;
  return (Linear){entries, system->variable_count + 1};
}

Linear linear_add(Constraints *system, Linear a, int64_t factor, Linear b) {
  size_t size = MAX(a.size, b.size);
  int64_t *entries = ARENA_NEW(&system->arena, int64_t, size);
  for (size_t i = 0; i < size; i++) system->has_given_up |= !add_scaled(entry(a, i), factor, entry(b, i), &entries[i]);
  return (Linear){entries, size};
}

Linear linear_quotient(Constraints *system, Linear dividend, int64_t divisor) {
  Linear quotient = linear_variable(system), multiple = linear_add(system, (Linear){0}, divisor, quotient);
  constrain_below(system, multiple, 0, dividend);
  constrain_below(system, dividend, 1 - divisor, multiple);
  return quotient;
}

bool linear_is_constant(Linear sum, int64_t *value) {
  for (size_t i = 1; i < sum.size; i++)
    if (sum.items[i]) return false;
  *value = entry(sum, 0);
  return true;
}

void constrain_equal(Constraints *system, Linear a, Linear b) {
  vec_push(&system->rows, (Constraint){linear_add(system, a, -1, b), .is_equality = true});
}

void constrain_below(Constraints *system, Linear a, int64_t gap, Linear b) {
  Linear distance = linear_add(system, b, -1, a);
  vec_push(&system->rows, (Constraint){.sum = linear_add(system, distance, -1, linear_constant(system, gap))});
}

typedef VEC(int64_t *) Rows;
typedef enum Verdict { OPEN, REFUTED, UNDECIDED } Verdict;

// A copy of a system whose rows are equally wide, and change in place.
typedef struct Solver {
  Rows equalities, inequalities;
  size_t width;
  Verdict verdict;
  Arena arena;
} Solver;

static void conclude(Solver *solver, Verdict verdict) {
  if (solver->verdict == OPEN) solver->verdict = verdict;
}

static void add_to(Solver *solver, int64_t *target, int64_t factor, int64_t amount) {
  if (add_scaled(*target, factor, amount, target)) return;
  *target = 0;
  conclude(solver, UNDECIDED);
}

static void add_row(Solver *solver, int64_t *row, int64_t factor, const int64_t *other) {
  for (size_t i = 0; factor && i < solver->width; i++) add_to(solver, &row[i], factor, other[i]);
}

// Divides by the common divisor of the coefficients. Returns whether the row has a variable.
static bool normalize(Solver *solver, int64_t *row, bool is_equality) {
  int64_t divisor = 0;
  for (size_t i = 1; i < solver->width && divisor != 1; i++) divisor = affine_gcd(divisor, row[i]);
  if (is_equality ? (divisor ? row[0] % divisor : row[0]) != 0 : !divisor && row[0] < 0) conclude(solver, REFUTED);
  for (size_t i = 0; divisor > 1 && i < solver->width; i++) affine_compute(AFFINE_FLOOR_DIV, row[i], divisor, &row[i]);
  return divisor;
}

static size_t smallest_column(const Solver *solver, const int64_t *row) {
  size_t best = 0;
  for (size_t i = 1; i < solver->width; i++)
    if (row[i] && (!best || llabs(row[i]) < llabs(row[best]))) best = i;
  return best;
}

// A step of Euclid's algorithm on the coefficients of `row`, as a change of variables that keeps all integer points.
static void reduce_columns(Solver *solver, int64_t *row, size_t pivot) {
  for (size_t i = 1; i < solver->width; i++) {
    int64_t factor = i == pivot ? 0 : -(row[i] / row[pivot]);
    add_to(solver, &row[i], factor, row[pivot]);
    FOR_EACH(other, solver->equalities) add_to(solver, &other[i], factor, other[pivot]);
    FOR_EACH(other, solver->inequalities) add_to(solver, &other[i], factor, other[pivot]);
  }
}

static void solve_equality(Solver *solver, int64_t *row) {
  if (!normalize(solver, row, true)) return;
  size_t pivot = 0;
  while (solver->verdict == OPEN && llabs(row[pivot = smallest_column(solver, row)]) != 1)
    reduce_columns(solver, row, pivot);
  if (solver->verdict != OPEN) return;
  FOR_EACH(other, solver->equalities) add_row(solver, other, -other[pivot] * row[pivot], row);
  FOR_EACH(other, solver->inequalities) add_row(solver, other, -other[pivot] * row[pivot], row);
}

// Of rows with the same coefficients, only the tightest stays.
static void keep_inequality(Solver *solver, Rows *kept, int64_t *row) {
  if (!normalize(solver, row, false)) return;
  FOR_EACH(other, *kept) {
    if (!mem_equal(other + 1, row + 1, (solver->width - 1) * sizeof *row)) continue;
    other[0] = MIN(other[0], row[0]);
    return;
  }
  vec_push(kept, row);
}

// The variable whose elimination makes the fewest rows, or 0 if none is left. Those for which it is exact come first.
static size_t cheapest_column(const Solver *solver, size_t *new_rows) {
  size_t best = 0, best_cost = SIZE_MAX;
  for (size_t i = 1; i < solver->width; i++) {
    size_t lower = 0, upper = 0;
    bool lower_are_units = true, upper_are_units = true;
    FOR_EACH(row, solver->inequalities) {
      lower += row[i] > 0;
      upper += row[i] < 0;
      lower_are_units &= row[i] <= 1;
      upper_are_units &= row[i] >= -1;
    }
    size_t cost = lower * upper + (lower_are_units || upper_are_units ? 0 : ROW_LIMIT);
    if (lower + upper && cost < best_cost) {
      best = i;
      best_cost = cost;
      *new_rows = lower * upper;
    }
  }
  return best;
}

static void eliminate(Solver *solver, size_t column) {
  Rows kept = {0};
  FOR_EACH(lower, solver->inequalities) {
    if (!lower[column]) keep_inequality(solver, &kept, lower);
    if (lower[column] <= 0) continue;
    FOR_EACH(upper, solver->inequalities) {
      if (upper[column] >= 0) continue;
      int64_t *row = ARENA_NEW(&solver->arena, int64_t, solver->width);
      add_row(solver, row, -upper[column], lower);
      add_row(solver, row, lower[column], upper);
      keep_inequality(solver, &kept, row);
    }
  }
  vec_free(&solver->inequalities);
  solver->inequalities = kept;
}

bool constraints_may_hold(const Constraints *system) {
  if (system->has_given_up || system->rows.size > ROW_LIMIT) return true;
  Solver solver = {.width = system->variable_count + 1};
  FOR_EACH(constraint, system->rows) {
    int64_t *row = ARENA_NEW(&solver.arena, int64_t, solver.width);
    mem_copy(row, constraint.sum.items, constraint.sum.size * sizeof *row);
    vec_push(constraint.is_equality ? &solver.equalities : &solver.inequalities, row);
  }
  while (solver.equalities.size && solver.verdict == OPEN) solve_equality(&solver, vec_pop(&solver.equalities));
  FOR_EACH(row, solver.inequalities) normalize(&solver, row, false);
  while (solver.verdict == OPEN) {
    size_t new_rows = 0, column = cheapest_column(&solver, &new_rows);
    if (!column || solver.inequalities.size + new_rows > ROW_LIMIT) break;
    eliminate(&solver, column);
  }
  vec_free(&solver.equalities);
  vec_free(&solver.inequalities);
  arena_free(&solver.arena);
  return solver.verdict != REFUTED;
}

bool constraints_imply_below(Constraints *system, Linear a, int64_t gap, Linear b) {
  constrain_below(system, b, 1 - gap, a);
  bool is_implied = !constraints_may_hold(system);
  system->rows.size--;
  return is_implied;
}

// Searches outward from zero, since the test may give up on large numbers.
bool constraints_lower_bound(Constraints *system, Linear sum, int64_t *bound) {
  const int64_t limit = INT64_C(1) << 61;
  int64_t proved = 0;
  for (; !constraints_imply_below(system, (Linear){0}, proved, sum); proved = 2 * proved - 1)
    if (proved < -limit) return false;
  int64_t step = 1;
  for (; step <= limit && constraints_imply_below(system, (Linear){0}, proved + step, sum); step *= 2) proved += step;
  for (step /= 2; step; step /= 2)
    if (constraints_imply_below(system, (Linear){0}, proved + step, sum)) proved += step;
  *bound = proved;
  return true;
}
