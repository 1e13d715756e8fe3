// What arith's ops tell the analyses.
#pragma once

#include "dialect/arith/range_rules.h"

ValueRange arith_binary_range(RangeQuery *query, Op *op, Value *result);
// The models of a binary op that has only a range.
#define RANGE_MODELS(mnemonic) MODELS(RANGE_BY_RULE(arith_binary_range, ranges_##mnemonic))

extern const Model arith_addi_models[], arith_subi_models[], arith_muli_models[], arith_shli_models[],
    arith_shrsi_models[], arith_shrui_models[], arith_maxsi_models[], arith_maxui_models[], arith_minsi_models[],
    arith_minui_models[], arith_cmpi_models[], arith_select_models[], arith_signed_cast_models[],
    arith_unsigned_cast_models[], arith_trunci_models[];
