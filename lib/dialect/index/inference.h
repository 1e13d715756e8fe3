// What the index dialect's ops tell the analyses.
#pragma once

#include "dialect/arith/range_rules.h"

ValueRange index_binary_range(RangeQuery *query, Op *op, Value *result);
#define INDEX_RANGE(rule) .models = MODELS(RANGE_BY_RULE(index_binary_range, rule))

extern const Model index_cmp_models[], index_cast_models[], index_sizeof_models[];
