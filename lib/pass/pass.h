// Passes. A definition is constant data; a pass is a definition with values for its options.
#pragma once

#include "ir/context/context.h"
#include "ir/op.h"
#include "pass/options.h"

typedef struct Pass Pass;
struct Step;

// IR that a pass left unchanged is not verified again.
typedef enum PassResult { PASS_FAILED, PASS_CHANGED, PASS_UNCHANGED } PassResult;

typedef struct Statistic {
  const char *name, *description;
} Statistic;

#define STATISTICS(...) ((const Statistic[]){__VA_ARGS__, {NULL, NULL}})

// Every list ends with an entry that is all zero, and may be NULL.
typedef struct PassDef {
  const char *argument; // in pipelines: "canonicalize"
  const char *name;     // in reports: "Canonicalizer"
  const char *description;
  // Names its C functions and their header: "Transforms" gives mlirCreateTransformsCanonicalizer. A pass without one
  // is known to pipeline text only. `tools/dev generate` reads these two.
  const char *family;
  bool is_own; // MLIR has no such pass, so its functions start with `mlirc`

  const char *anchor;                // the name of the ops that it runs on; NULL for any
  const DialectDef *const *dialects; // those whose ops it may create
  const Option *options;             // sorted by name
  const Statistic *statistics;       // sorted by name
  size_t state_size;                 // of the struct that holds its options and what `prepare` derives
  bool accepts_invalid_ir;           // else the IR is verified before it runs, unless that is known to be valid

  bool runs_in_order; // on one op after another, never side by side

  // Optional. Called before it first runs, and again once the context has loaded more dialects.
  bool (*prepare)(Pass *pass, Context *context);
  // Touches nothing outside `op`, and only reads the pass's state, so that isolated ops could run side by side.
  PassResult (*run)(const Pass *pass, Op *op);
  // Optional. Frees what the state holds outside the pass's arena.
  void (*release)(Pass *pass);
  // Set in place of `run` for a named pipeline, which only text can name: appends the steps that it stands for.
  void (*expand)(const Pass *pass, struct Step *pipeline);
} PassDef;

struct Pass {
  const PassDef *def;
  void *state;
  _Atomic(uint64_t) *counts;   // one per statistic
  Arena arena;                 // holds the two above, and the values of options
  const Dialect *prepared_for; // the context's newest dialect when it was last prepared
  bool is_in_pipeline;
};

// A pass with the default options.
Pass *pass_create(const PassDef *def);
// The same, taking over an arena, which may hold the definition.
Pass *pass_create_in(Arena arena, const PassDef *def);
void pass_destroy(Pass *pass);

// Adds to the statistic at this position.
static inline void pass_count(const Pass *pass, size_t statistic, uint64_t amount) {
  if (amount) atomic_fetch_add_explicit(&pass->counts[statistic], amount, memory_order_relaxed);
}
size_t pass_statistic_count(const PassDef *def);

// Reports an error and returns false unless `op` is a symbol table.
bool pass_needs_symbol_table(const Pass *pass, Op *op);

// Whether it can run on ops of this name.
static inline bool pass_fits(const Pass *pass, Str name) {
  return !pass->def->anchor || str_is(name, pass->def->anchor);
}
