// The func dialect: functions, calls and returns.
#pragma once

#include "dialect/common/function.h"

extern const DialectDef func_dialect;
extern const OpDef func_func, func_return, func_call, func_call_indirect, func_constant;

// Attribute slots. Those of `func.func` start with the FUNCTION_ ones.
enum { FUNC_NO_INLINE = FUNCTION_SLOT_COUNT };
enum { CALL_CALLEE, CALL_ARG_ATTRS, CALL_RES_ATTRS, CALL_NO_INLINE };
enum { FUNC_CONSTANT_VALUE };

// Appends the `func.return` ops of a function.
void func_find_returns(const Op *function, OpVec *returns);
// Sets the type, and leaves the body as it is.
void func_set_type(Op *function, Types inputs, Types results);
