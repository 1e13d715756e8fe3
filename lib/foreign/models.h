// What the models of foreign ops share. Each embeds an interface's methods at its start, and is found through those, so
// that it also serves another dialect's op.
#pragma once

#include "foreign/foreign.h"
#include "rewrite/rewriter.h"

// The op's model of an interface, as the struct `Foreign`. On first need it is made, with the methods that `...` points
// to.
#define FOREIGN_MODEL(op, Foreign, Methods, ...)                                                                       \
  ((Foreign *)foreign_model(op, INTERFACE(Methods), sizeof(Foreign), (__VA_ARGS__), sizeof(Methods)))
void *foreign_model(ForeignOp *op, const Interface *interface, size_t size, const void *initial, size_t initial_size);

// Has finishing the op resolve a name of its signature. `roles` are PartRole bits.
void foreign_need_part(ForeignOp *op, PartName *part, Str name, unsigned roles, const char *purpose);

// Has finishing the op fail unless it has exactly one result.
void foreign_need_one_result(ForeignOp *op);

// Reports that a callback on this op has made a mistake, which fails the pass that is running. Returns false.
bool foreign_fault(Op *op, const char *what);

// Watches what a callback builds through `rewriter`.
typedef struct Callout {
  Listener listener;
  Rewriter rewriter;
  Rewriter origin; // as it started, without the listener
  Op *op;
  Value *withheld; // optional: one that is about to go, which the callback must not use
  OpVec built;
} Callout;

// Declares a Callout for a callback about `op`, which is pinned meanwhile. The first builds before the op, where its
// operands are in scope and its results are not; the second where `outer` stands.
#define LOCAL_CALLOUT(name, outer, op) LOCAL_CALLOUT_AT(name, AT_POINT(outer, point_before(op)), op)
#define LOCAL_CALLOUT_AT(name, outer, op)                                                                              \
  PIN_OP(op);                                                                                                          \
  CLEANUP(callout_free) Callout name;                                                                                  \
  callout_start(&name, outer, op)
void callout_start(Callout *callout, const Rewriter *outer, Op *op);
void callout_free(Callout *callout);
static inline MlirRewriterBase callout_rewriter(Callout *callout) { return (MlirRewriterBase){&callout->rewriter}; }
bool callout_has_built(const Callout *callout, const Op *op);
void callout_erase_built(Callout *callout);
// Whether the ops that it has built are valid. If not, it is a fault, and they are erased.
bool callout_check(Callout *callout);
// The same, giving the callback's value if that has this type and is in scope. Else it gives a stand-in, so that the
// pass can run to its end.
Value *callout_value(Callout *callout, MlirValue given, Type *type);
