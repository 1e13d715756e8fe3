// The functions on elements that named ops are made of.
#pragma once

#include "dialect/linalg/linalg.h"

// A case of `#linalg.unary_fn`, `#linalg.binary_fn` or `#linalg.ternary_fn`.
typedef struct ScalarFunction ScalarFunction;

// NULL if there is none of that name.
const ScalarFunction *scalar_function_named(Str name);
// The function that such an attribute stands for.
const ScalarFunction *scalar_function_of(Attr *attr);
// The definition of the attribute for functions of this many arguments, or NULL.
const TermDef *scalar_attr_def(size_t arity);
size_t scalar_function_arity(const ScalarFunction *function);
const char *scalar_function_name(const ScalarFunction *function);

// These build ops at the location of their first operand. They return NULL if the types allow no such op.
Value *scalar_apply(Rewriter *rewriter, const ScalarFunction *function, Values arguments);
Value *scalar_cast(Rewriter *rewriter, Value *value, Type *type, TypeFn cast);
// Whether those two succeed on values of these types.
bool scalar_can_apply(const ScalarFunction *function, Types arguments);
bool scalar_can_cast(Type *from, Type *to);
