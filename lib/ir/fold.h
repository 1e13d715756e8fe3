// Folding, and recognizing constants.
#pragma once

#include "ir/definitions/fold_hook.h"
#include "ir/terms/elements.h"

// Tries the op's hook, its traits, then its dialect's hook. The op is valid. `constants` may be NULL, to take them from
// the defining ops. `results` has room for one per result, and means something only with FOLD_REPLACED.
FoldStatus op_fold(Op *op, Attr *const *constants, ValueOrAttr *results);

// Folds until that no longer changes the op in place.
FoldStatus op_fold_repeatedly(Op *op, ValueOrAttr *results);

// The value of a CONSTANT_LIKE op.
Attr *op_constant(Op *op);
// The constant that defines `value`, or NULL.
static inline Attr *value_constant(Value *value) {
  Op *op = value_op(value);
  return op_has(op, CONSTANT_LIKE) ? op_constant(op) : NULL;
}

// The matchers take NULL, and see a splat as its element.
Attr *constant_scalar(Attr *constant);
bool match_int(Attr *constant, Wide *value);
bool match_float(Attr *constant, Float *value);
// An integer that fits in 64 bits, sign-extended.
bool match_int64(Attr *constant, int64_t *value);
bool match_zero(Attr *constant);
bool match_one(Attr *constant);
bool match_all_ones(Attr *constant);
// A float that is exactly `number`, with its sign.
bool match_double(Attr *constant, double number);

// `scalar` itself for a scalar type, and a splat of it for a shaped one. NULL if the shape is not static.
Attr *constant_like(Type *type, Attr *scalar);
// A number, or a splat of it, of this integer, index, float or shaped type. NULL if there is no such constant.
Attr *constant_of(Type *type, int64_t value);

// Whether its dialect is defined through the public API, so that its hooks are the user's code.
bool op_is_foreign(const Op *op);
