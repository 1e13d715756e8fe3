// Folding ops whose operands are constants, element by element.
#include "dialect/arith/constant_fold.h"

#include "dialect/arith/arith.h"
#include "dialect/ub/ub.h"

// A fold gives dense elements, so it leaves larger sparse ones alone.
enum { SPARSE_LIMIT = 1 << 14 };

static Number scalar_number(Attr *scalar) {
  if (scalar->kind == ATTR_FLOAT) return (Number){.real = attr_float_value(scalar)};
  return (Number){.integer = attr_wide_value(scalar)};
}

static Number element_number(Arena *arena, Attr *elements, size_t index) {
  if (elements->kind == ATTR_SPARSE) return scalar_number(elements_at(elements, index));
  if (type_is_float(type_element(elements_type(elements)))) return (Number){.real = dense_float(elements, index)};
  return (Number){.integer = dense_wide(arena, elements, index)};
}

// Whether the constant is of this type, and its numbers are at hand.
static bool is_readable(Attr *constant, Type *type) {
  if (attr_type(constant) != type) return false;
  if (constant->kind == ATTR_SPARSE) return elements_count(constant) <= SPARSE_LIMIT;
  return constant->kind == ATTR_INTEGER || constant->kind == ATTR_FLOAT || constant->kind == ATTR_DENSE;
}

static Attr *calculate_scalar(Calculator *c, Calculation calculation, Attr *a, Attr *b) {
  c->a = scalar_number(a);
  c->b = scalar_number(b);
  if (!calculation(c)) return NULL;
  return type_is_float(c->type) ? attr_float(c->type, c->result.real) : attr_wide(c->type, c->result.integer);
}

static Attr *calculate_dense(Calculator *c, Calculation calculation, Attr *a, Attr *b, Type *type) {
  if (!type_has_static_shape(type) || (size_t)type_element_count(type) != elements_count(a)) return NULL;
  size_t count = attr_is_splat(a) && attr_is_splat(b) ? 1 : elements_count(a);
  LOCAL_BUFFER(data);
  for (size_t i = 0; i < count; i++) {
    c->a = element_number(c->arena, a, i);
    c->b = b == a ? c->a : element_number(c->arena, b, i);
    if (!calculation(c)) return NULL;
    if (type_is_float(c->type))
      dense_append_float(&data, c->result.real);
    else
      dense_append_wide(&data, c->result.integer);
  }
  return dense_from_unpacked(type, data.data, count);
}

bool has_poison_operand(const Fold *fold) {
  return attr_is_poison(fold->constants[0]) || attr_is_poison(fold->constants[fold->op->operand_count - 1]);
}

// A unary op is treated as a binary one whose operands are the same.
static Attr *calculate(Fold *fold, size_t result, Calculation calculation, Calculator *c) {
  Attr *a = fold->constants[0], *b = fold->constants[fold->op->operand_count - 1];
  if (attr_is_poison(a)) return a;
  if (attr_is_poison(b)) return b;
  Type *operand_type = op_operand_type(fold->op, 0), *type = op_result_type(fold->op, result);
  if (!a || !b || !is_readable(a, operand_type) || !is_readable(b, operand_type)) return NULL;
  c->op = fold->op;
  c->arena = &fold->scratch;
  c->type = type_element_or_self(type);
  return c->type == type ? calculate_scalar(c, calculation, a, b) : calculate_dense(c, calculation, a, b, type);
}

Attr *calculate_result(Fold *fold, size_t result, Calculation calculation) {
  Calculator c;
  return calculate(fold, result, calculation, &c);
}

// The quick test that most ops fail.
static bool may_be_constant(Attr *a, Attr *b) { return (a && b) || attr_is_poison(a) || attr_is_poison(b); }

static bool apply_to_ints(Calculator *c) {
  return calculated_int(c, c->int_function(c->arena, c->a.integer, c->b.integer));
}

FoldStatus fold_ints(Fold *fold, IntFunction function) {
  if (!may_be_constant(fold->constants[ARITH_LHS], fold->constants[ARITH_RHS])) return FOLD_FAILED;
  Calculator c;
  c.int_function = function;
  return fold_to_attr(fold, calculate(fold, 0, apply_to_ints, &c));
}

static bool apply_to_floats(Calculator *c) { return calculated_float(c, c->float_function(c->a.real, c->b.real)); }

FoldStatus fold_floats(Fold *fold, FloatFunction function) {
  if (!may_be_constant(fold->constants[ARITH_LHS], fold->constants[ARITH_RHS])) return FOLD_FAILED;
  Calculator c;
  c.float_function = function;
  return fold_to_attr(fold, calculate(fold, 0, apply_to_floats, &c));
}
