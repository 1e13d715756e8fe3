// What the files of the scf dialect share.
#pragma once

#include "dialect/arith/arith.h"
#include "dialect/common/check.h"
#include "dialect/scf/scf.h"
#include "interfaces/int_range.h"
#include "interfaces/value_bounds.h"
#include "text/parser.h"
#include "text/printer.h"

// Adds a region to the op and parses it. It gets the op's implicit terminator if it lacks one.
bool scf_parse_body(Parser *p, ParsedOp *op, ParsedArguments arguments);
// `(%i, ...)`, as arguments of type index.
bool scf_parse_inductions(Parser *p, ParsedArgumentVec *arguments);
// Resolves `inits` as operands of these types, which the last of the `arguments` get too.
bool scf_resolve_inits(Parser *p, ParsedOp *op, OperandNames inits, Types types, ParsedArgumentVec *arguments);
// `prefix(%argument = %init, ...)`, unless there are none.
void scf_print_inits(Printer *p, const char *prefix, Values arguments, Values inits);

// Checks that the body's arguments start with `count` of type index.
bool scf_verify_inductions(Op *op, size_t count);

// Methods of RegionFlowInterface: for a body that runs any number of times, and for one that is passed nothing.
void scf_loop_successors(Op *op, Op *from, Attr *const *constants, RegionVec *targets);
extern const RegionFlowInterface scf_parallel_flow;

// Whether a block holds nothing but its terminator. Takes NULL, for a region without a block.
static inline bool scf_only_yields(const Block *block) { return !block || block->first == block->last; }
// The `c` of `arith.xori c, true`, or NULL.
Value *scf_negated(Value *condition);
// Replaces `op` by the ops of one of its blocks, and its results by what that block yields.
bool scf_replace_with_block(Rewriter *rewriter, Op *op, Block *block, Values args);
// Replaces the terminator of `block` by one of the same kind with these operands.
void scf_replace_terminator(Rewriter *rewriter, Block *block, Values operands);

// The dimensions of a parallel loop, by how often they run.
typedef struct Dimensions {
  bool has_empty;     // some dimension never runs
  LoopBoundsVec once; // those that run exactly once
  LoopBoundsVec others;
} Dimensions;

#define LOCAL_DIMENSIONS(name, loop) CLEANUP(scf_dimensions_free) Dimensions name = scf_dimensions(loop)
Dimensions scf_dimensions(Op *loop);
void scf_dimensions_free(Dimensions *dimensions);

bool scf_sink_cast_into_for(Rewriter *rewriter, Op *op);
bool scf_sink_casts_into_forall(Rewriter *rewriter, Op *op);
extern const PatternDef scf_if_patterns[], scf_while_patterns[], scf_forall_patterns[];

// inference.c
extern const IntRangeInterface scf_induction_range;
extern const ValueBoundsInterface scf_loop_value_bounds;
