// The cf dialect: branches between blocks.
#pragma once

#include "dialect/cf/ops.h"
#include "rewrite/rewriter.h"

extern const DialectDef cf_dialect;

COMMON_POSITION(CF_CONDITION, CF_ASSERT_ARG, CF_COND_BR_CONDITION, CF_SWITCH_FLAG);

// What an assertion, a conditional branch or a switch tests.
static inline Value *cf_condition(const Op *op) { return op_operand(op, CF_CONDITION); }
// The value that leads a switch to a successor other than the default.
static inline Attr *cf_case_value(const Op *op, size_t successor) {
  return elements_at(op_attr(op, CF_SWITCH_CASE_VALUES), successor - 1);
}

// A successor, with the values for its arguments.
typedef struct Jump {
  Block *block;
  Values operands;
} Jump;

typedef struct SwitchCase {
  Attr *value; // NULL for the default
  Jump jump;
} SwitchCase;

typedef VEC(SwitchCase) SwitchCaseVec;

// Of any of the three branches.
Jump cf_jump(Op *op, size_t successor);

Op *cf_build_br(Rewriter *rewriter, Jump to);
Op *cf_build_cond_br(Rewriter *rewriter, Value *condition, Jump if_true, Jump if_false);
// The default comes first.
Op *cf_build_switch(Rewriter *rewriter, Value *flag, const SwitchCaseVec *cases);
