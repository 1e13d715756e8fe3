// Replaces one call by the body of its callee.
#pragma once

#include "rewrite/rewriter.h"

// Why the callable `callee` cannot replace `call`, or NULL if it can. Both are valid.
const char *inline_call_problem(Op *call, Op *callee);

// Does it, and erases the call. With `takes_body`, the callee is left empty, for the caller to erase. Fails, changing
// nothing, if a type differs and the call's dialect has no cast for it. The listener hears of every op of the body.
bool inline_call(Rewriter *rewriter, Op *call, Op *callee, bool takes_body);
// Whether the callee has stack memory that is large, or of unknown size. Once inlined, that lasts as the caller's does.
bool inline_call_takes_much_stack(Op *call, Op *callee);
