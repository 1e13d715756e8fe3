// The dataflow solver. It carries facts through branches, regions and calls, with control or against it. A sparse
// domain has a fact per value, and a dense one a fact per point between ops. A callable has one set of facts for all of
// its calls.
#pragma once

#include "ir/op.h"

typedef struct Solver Solver;

// A fact is a word that means something to its domain. NULL says nothing, and absorbs every other in a join.
typedef const void *Fact;

// No method is given NULL to join, to widen or to make a constant of.
typedef struct Domain {
  bool is_backward, is_dense;
  // What holds where either of two different facts does. It is `old` itself if that includes the other.
  Fact (*join)(Solver *solver, Fact old, Fact other, void *user);
  // Optional: a fact that includes `joined` and ends the climb sooner. It is asked where control flow has merged new
  // facts in several times. A fact that changes more than FACT_CHANGE_LIMIT times becomes NULL.
  Fact (*widen)(Solver *solver, Fact old, Fact joined, void *user);
  // Sparse: calls solver_learn for an op that is no call and has no regions. Forward, it does so for each result, once
  // all operands have facts; backward, for the operands of an op that is no terminator. It runs again on each change.
  void (*transfer)(Solver *solver, Op *op, void *user);
  // Dense: the fact on the far side of an op. The solver itself steps into regions, and into callees that have a body.
  Fact (*step)(Solver *solver, Op *op, Fact fact, void *user);
  // Optional. Sparse: the fact of a value that comes from, or goes to, where the solver cannot follow. Dense, for a
  // NULL value: the fact where control comes from, or returns to, an unknown caller.
  Fact (*boundary)(Solver *solver, Value *value, void *user);
  // Optional, for a sparse forward domain: the constant that a fact amounts to, or NULL. It decides branches.
  Attr *(*constant)(Fact fact, void *user);
  void *user;
} Domain;

enum { FACT_CHANGE_LIMIT = 1024 };

// Finds the facts under `root`, which is valid. It reads nothing outside `root`, and borrows the domain while it runs.
Solver *solver_run(const Domain *domain, Op *root);
void solver_destroy(Solver *solver);

// The points of a dense domain, as places.
static inline const void *place_before(const Op *op) { return op; }
static inline const void *place_after(const Op *op) { return op->next ? (const void *)op->next : op->block; }

// A place is a value or a point. One that no fact has reached gives NULL.
bool solver_has_fact(const Solver *solver, const void *place);
Fact solver_fact(const Solver *solver, const void *place);

// For `transfer`: joins a fact into that of a value.
void solver_learn(Solver *solver, Value *value, Fact fact);
// Forward only: joins the fact of another value, now and later, into that of a result.
void solver_learn_same(Solver *solver, Value *result, Value *other);
// Memory for facts, which lasts as long as the solver.
Arena *solver_arena(Solver *solver);
