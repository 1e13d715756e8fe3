// What arithmetic and casts give for numbers.
#include "dialect/arith/calculate.h"
#include "dialect/llvm/internal.h"

static const struct {
  const OpDef *def;
  IntFunction on_ints;
  FloatFunction on_floats;
} binary_ops[] = {
    {&llvm_add, .on_ints = wide_add},
    {&llvm_sub, .on_ints = wide_sub},
    {&llvm_mul, .on_ints = wide_mul},
    {&llvm_and, .on_ints = wide_and},
    {&llvm_or, .on_ints = wide_or},
    {&llvm_xor, .on_ints = wide_xor},
    {&llvm_udiv, .on_ints = int_div_unsigned},
    {&llvm_sdiv, .on_ints = int_div_signed},
    {&llvm_urem, .on_ints = int_rem_unsigned},
    {&llvm_srem, .on_ints = int_rem_signed},
    {&llvm_shl, .on_ints = int_shift_left},
    {&llvm_lshr, .on_ints = int_shift_right_unsigned},
    {&llvm_ashr, .on_ints = int_shift_right_signed},
    {&llvm_fadd, .on_floats = float_add},
    {&llvm_fsub, .on_floats = float_sub},
    {&llvm_fmul, .on_floats = float_mul},
    {&llvm_fdiv, .on_floats = float_div},
    {&llvm_frem, .on_floats = float_mod},
};

static Attr *calculate_binary(Op *op, Attr *a, Attr *b, Arena *arena) {
  for (size_t i = 0; i < COUNT(binary_ops); i++) {
    if (!op_is(op, binary_ops[i].def)) continue;
    if (binary_ops[i].on_floats)
      return attr_float(attr_type(a), binary_ops[i].on_floats(attr_float_value(a), attr_float_value(b)));
    Wide result = binary_ops[i].on_ints(arena, attr_wide_value(a), attr_wide_value(b));
    return wide_exists(result) ? attr_wide(attr_type(a), result) : NULL;
  }
  return NULL;
}

static Attr *calculate_unary(Op *op, Attr *number, Type *type, Arena *arena) {
  bool is_signed = op_is(op, &llvm_sext) || op_is(op, &llvm_sitofp) || op_is(op, &llvm_fptosi);
  Wide bits = number->kind == ATTR_FLOAT ? float_bits(arena, attr_float_value(number)) : attr_wide_value(number);
  if (op_is(op, &llvm_bitcast) && bits.width == type_width(type))
    return type_is_float(type) ? attr_float(type, float_from_bits(type_float_kind(type), bits)) : attr_wide(type, bits);
  if (op_is(op, &llvm_zext) || op_is(op, &llvm_sext) || op_is(op, &llvm_trunc))
    return attr_wide(type, wide_resize(arena, bits, type_width(type), is_signed));
  if (op_is(op, &llvm_sitofp) || op_is(op, &llvm_uitofp))
    return attr_float(type, float_from_wide(type_float_kind(type), bits, is_signed));
  if (op_is(op, &llvm_fptosi) || op_is(op, &llvm_fptoui))
    return float_to_wide(arena, attr_float_value(number), type_width(type), is_signed, &bits) ? attr_wide(type, bits)
                                                                                              : NULL;
  if (op_is(op, &llvm_fpext) || op_is(op, &llvm_fptrunc))
    return attr_float(type, float_convert(attr_float_value(number), type_float_kind(type), ROUND_NEAREST_EVEN, NULL));
  return op_is(op, &llvm_fneg) ? attr_float(type, float_neg(attr_float_value(number))) : NULL;
}

Attr *llvm_number_as(Attr *attr, Type *type) {
  if (attr_is_def(attr, &llvm_zero_attr) && type_is_number(type)) return constant_of(type, 0);
  if (!attr_is(attr, ATTR_INTEGER) || !type_is_integer(type))
    return attr_is(attr, ATTR_FLOAT) && attr_type(attr) == type ? attr : NULL;
  LOCAL_ARENA(arena);
  bool is_signed = attr->tag > 1 && type_signedness(attr_type(attr)) != UNSIGNED;
  return attr_wide(type, wide_resize(&arena, attr_wide_value(attr), type_width(type), is_signed));
}

Attr *llvm_calculate(Op *op, Attr *const *constants) {
  Type *type = op_result_type(op, 0);
  Attr *numbers[2] = {0};
  if (!type_is_number(type) || !op->operand_count || op->operand_count > COUNT(numbers)) return NULL;
  for (size_t i = 0; i < op->operand_count; i++) {
    numbers[i] = llvm_number_as(constants[i], op_operand_type(op, i));
    if (!numbers[i]) return NULL;
  }
  LOCAL_ARENA(arena);
  return numbers[1] ? calculate_binary(op, numbers[0], numbers[1], &arena)
                    : calculate_unary(op, numbers[0], type, &arena);
}
