// Systems of linear constraints over integers, and the test of whether they can hold.
//
// The test errs in one direction only: what it refutes has no solution. It gives up on overflow and past a budget.
#pragma once

#include "support/arena.h"
#include "support/vec.h"

// A constant, then a coefficient per variable. Those past the end are zero.
typedef Ints Linear;

typedef struct Constraint {
  Linear sum;
  bool is_equality; // `sum == 0`, else `sum >= 0`
} Constraint;

// All zero is a system without variables. It owns each Linear that its functions return.
typedef struct Constraints {
  VEC(Constraint) rows;
  size_t variable_count;
  bool has_given_up;
  Arena arena;
} Constraints;

void constraints_free(Constraints *system);

Linear linear_constant(Constraints *system, int64_t value);
// A new variable.
Linear linear_variable(Constraints *system);
// a + factor * b
Linear linear_add(Constraints *system, Linear a, int64_t factor, Linear b);
// The floor of `dividend / divisor`, for a positive divisor.
Linear linear_quotient(Constraints *system, Linear dividend, int64_t divisor);
bool linear_is_constant(Linear sum, int64_t *value);

// Require a == b, and a + gap <= b.
void constrain_equal(Constraints *system, Linear a, Linear b);
void constrain_below(Constraints *system, Linear a, int64_t gap, Linear b);

// False only if no integers satisfy the system.
bool constraints_may_hold(const Constraints *system);
// Whether the system is known to imply a + gap <= b.
bool constraints_imply_below(Constraints *system, Linear a, int64_t gap, Linear b);
// Finds the greatest number that a sum is known to reach, if there is one within 2^61 of zero.
bool constraints_lower_bound(Constraints *system, Linear sum, int64_t *bound);
