// The dialects that the library has.
#include "dialect/all.h"

#include "dialect/func/func.h"
#include "dialect/ub/ub.h"

const DialectDef *const all_dialects[] = {
    &builtin_dialect, //
    &func_dialect,    //
    &ub_dialect,      //
    NULL,
};
