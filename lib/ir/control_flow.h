// The interfaces of control flow. They are here, and not in interfaces/, since the verifier needs them.
#pragma once

#include "ir/op.h"

// A terminator that passes operands to the arguments of its successors.
typedef struct BranchInterface {
  Values (*operands)(Op *op, size_t successor); // a slice of the op's operands
  void (*set_operands)(Op *op, size_t successor, Values values);
  // Optional: the successor that is taken, given a constant or NULL per operand; NULL if that is not known.
  Block *(*taken)(Op *op, Attr *const *constants);
  bool (*passes_type)(Type *type); // optional: then it passes any
} BranchInterface;

DECLARE_INTERFACE(BranchInterface);
static inline const BranchInterface *op_as_branch(const Op *op) { return op_model(op, BranchInterface); }

// Whether all that branch to the block can be made to pass it one more value, of this type.
bool branches_can_pass(Block *block, Type *type);

// An op that sends control through its regions. A NULL region stands for the op itself, on its way out.
typedef struct RegionFlowInterface {
  // Appends where control may go after `from`: a terminator directly inside the op or, if NULL, the op's start.
  // `constants` is NULL, or has a constant or NULL per operand of `from`, or of the op at its start.
  void (*successors)(Op *op, Op *from, Attr *const *constants, RegionVec *targets);
  // The operands that `from`, as above, passes on to `to`. Optional: then the op passes none and a terminator all.
  Values (*passed)(Op *op, Op *from, Region *to);
  // The arguments of `to`, or the results, that receive them. Optional: then all of them do.
  Values (*received)(Op *op, Region *to);
} RegionFlowInterface;

DECLARE_INTERFACE(RegionFlowInterface);
static inline const RegionFlowInterface *op_as_flow(const Op *op) { return op_model(op, RegionFlowInterface); }

// The methods above with their defaults.
Values flow_passed(Op *op, Op *from, Region *to);
Values flow_received(Op *op, Region *to);
// Appends the terminators directly inside `op` that hand control back to it: those that are RETURN_LIKE.
void flow_exits(Op *op, OpVec *exits);

typedef struct CallInterface {
  ValueOrAttr (*callee)(Op *op); // a function value or a symbol reference
  Values (*arguments)(Op *op);
} CallInterface;

DECLARE_INTERFACE(CallInterface);
static inline const CallInterface *op_as_call(const Op *op) { return op_model(op, CallInterface); }

typedef struct CallableInterface {
  Region *(*body)(Op *op); // NULL for a declaration
  Type *(*type)(Op *op);   // a function type
  bool declares_in_public; // whether a declaration may be a public symbol
} CallableInterface;

DECLARE_INTERFACE(CallableInterface);
static inline const CallableInterface *op_as_callable(const Op *op) { return op_model(op, CallableInterface); }

// What the inliner asks of a dialect beyond `can_inline`. Each method is optional.
typedef struct InliningInterface {
  // Of the call's dialect: whether this callee may replace it.
  bool (*allows_callee)(Op *call, Op *callee);
  // Of the dialect of the op around the call: whether that can hold this body, whose arguments the call passes.
  bool (*allows_body)(Op *call, Region *body);
  // Of the call's dialect: builds a value of another type, or returns NULL. Without it, types must agree.
  Value *(*build_cast)(Rewriter *rewriter, Op *call, Value *value, Type *type);
  // Of the callee's dialect: the branch that replaces a return, or NULL. Without one, a body must be one block.
  const OpInfo *(*return_branch)(Op *callee);
  // Of the callee's dialect: builds, before the call, what the body sees as one argument, such as a copy.
  Value *(*pass_argument)(Rewriter *rewriter, Op *call, Op *callee, size_t index, Value *value);
  // Of the call's dialect: last changes to the body, which stands alone, has no arguments left, and still returns.
  void (*adapt_body)(Rewriter *rewriter, Op *call, Op *callee, Region *body);
  bool moves_own_stack; // whether that sees to the dialect's allocations of stack memory
} InliningInterface;

DECLARE_INTERFACE(InliningInterface);

typedef struct LoopBounds {
  Value *induction;
  ValueOrAttr lower, upper, step;
} LoopBounds;

typedef VEC(LoopBounds) LoopBoundsVec;

// An op whose regions run repeatedly. Each method is optional.
typedef struct LoopInterface {
  void (*bounds)(Op *op, LoopBoundsVec *bounds); // appends one entry per dimension, or none if it cannot
  Values (*inits)(Op *op);                       // the operands that start the loop-carried values
  Values (*carried)(Op *op);                     // the block arguments that hold them
  Values (*yielded)(Op *op);                     // the operands that give their next values
} LoopInterface;

DECLARE_INTERFACE(LoopInterface);
static inline const LoopInterface *op_as_loop(const Op *op) { return op_model(op, LoopInterface); }

// What the verifier checks for ops with these interfaces: that passed and received values agree.
bool branch_verify(Op *op);
bool flow_verify(Op *op);
