// The cf dialect: branches between blocks.
#pragma once

#include "rewrite/rewriter.h"

extern const DialectDef cf_dialect;
extern const OpDef cf_assert, cf_br, cf_cond_br, cf_switch;

// Successors. The operands of successor `i` of a `cf.cond_br` are its group `1 + i`.
enum { CF_TRUE, CF_FALSE };
enum { CF_DEFAULT }; // then one per case

// Attribute slots
enum { CF_ASSERT_MESSAGE };
enum { CF_BRANCH_WEIGHTS };
enum { CF_CASE_VALUES, CF_CASE_SEGMENTS };

// What an assertion, a conditional branch or a switch tests.
static inline Value *cf_condition(const Op *op) { return op_operand(op, 0); }
// The value that leads a switch to a successor other than the default.
static inline Attr *cf_case_value(const Op *op, size_t successor) {
  return elements_at(op_attr(op, CF_CASE_VALUES), successor - 1);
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
