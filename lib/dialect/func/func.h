// The func dialect: functions, calls and returns.
#pragma once

#include "dialect/common/function.h"
#include "dialect/func/ops.h"

extern const DialectDef func_dialect;

// The slots that FUNCTION_ATTRS fills, here and in any other op.
SAME_POSITION(FUNCTION_NAME, FUNC_FUNC_SYM_NAME);
SAME_POSITION(FUNCTION_TYPE, FUNC_FUNC_FUNCTION_TYPE);
SAME_POSITION(FUNCTION_VISIBILITY, FUNC_FUNC_SYM_VISIBILITY);
SAME_POSITION(FUNCTION_ARG_ATTRS, FUNC_FUNC_ARG_ATTRS);
SAME_POSITION(FUNCTION_RES_ATTRS, FUNC_FUNC_RES_ATTRS);

// Appends the `func.return` ops of a function.
void func_find_returns(const Op *function, OpVec *returns);
