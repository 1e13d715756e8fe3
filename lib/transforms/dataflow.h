// A sparse forward dataflow solver. It follows values through branches, regions and calls, and only along the control
// flow that can happen. A domain says what is known about a value, and what an op makes of that.
#pragma once

#include "ir/op.h"

typedef struct Solver Solver;

// A fact is a pointer that means something to its domain. Equal facts are the same pointer, and NULL says nothing.
typedef const void *Fact;

typedef struct Domain {
  // What holds of a value that has either of two different facts. No chain of joins is endless.
  Fact (*join)(Fact a, Fact b, void *user);
  // Calls solver_learn or solver_learn_same for each result of an op that is no call and has no regions, once all its
  // operands have facts, and again when those change.
  void (*transfer)(Solver *solver, Op *op, void *user);
  // The constant that a fact amounts to, or NULL. It decides branches.
  Attr *(*constant)(Fact fact);
  void *user;
} Domain;

// Finds the facts about all values under `root`, which is valid. It reads nothing outside `root`.
Solver *solver_run(const Domain *domain, Op *root);
void solver_destroy(Solver *solver);
// NULL also for a value that is never computed.
Fact solver_fact(const Solver *solver, const Value *value);

// For `transfer`: joins a fact, or that of another value now and later, into the fact of a result.
void solver_learn(Solver *solver, Value *result, Fact fact);
void solver_learn_same(Solver *solver, Value *result, Value *other);
