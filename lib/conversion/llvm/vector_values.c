// Lowers the vector ops that only move values. A vector of several dimensions is an array of its rows.
#include "conversion/llvm/lowering.h"
#include "dialect/vector/helpers.h"
#include "dialect/vector/transforms/lowering.h"
#include "rewrite/build.h"

static Value *emit_lane(Rewriter *rewriter, int64_t lane) {
  return llvm_build_int(rewriter, type_i64(rewriter->context), lane);
}

static Value *emit_get(Rewriter *rewriter, Value *vector, Value *lane) {
  return build_as(rewriter, &llvm_extractelement, type_element(value_type(vector)), vector, lane);
}

static Value *emit_set(Rewriter *rewriter, Value *vector, Value *element, Value *lane) {
  return build_as(rewriter, &llvm_insertelement, value_type(vector), vector, element, lane);
}

// The lanes `start`, `start + step`, and so on, of two vectors.
static Value *emit_lanes(Rewriter *rewriter, Value *first, Value *second, int64_t count, int64_t start, int64_t step) {
  LOCAL_VEC(IntVec, mask);
  for (int64_t i = 0; i < count; i++) vec_push(&mask, start + i * step);
  return llvm_build_shufflevector(rewriter, first, second, mask.span);
}

static bool lower_broadcast(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Type *type = result_type(op), *lowered = converted_type(rewriter, type);
  if (type_is_vector(source_type(op)) || !lowered) return false;
  size_t outer = MAX(type_rank(type), 1) - 1;
  Value *result = llvm_build_poison(rewriter, lowered);
  Value *empty = outer ? llvm_build_poison(rewriter, converted_type(rewriter, vector_part_type(type, outer))) : result;
  Value *row = emit_set(rewriter, empty, values_at(operands, VECTOR_SOURCE),
                        llvm_build_int(rewriter, type_int(rewriter->context, 32), 0));
  if (outer || vector_fixed_count(type) != 1)
    row = emit_lanes(rewriter, row, outer ? row : empty, type_dim(type, outer), 0, 0);
  if (!outer) return rewriter_replace_with_value(rewriter, op, row);
  FOR_POSITIONS(position, type_shape(type), outer)
  result = llvm_build_insertvalue(rewriter, result, row, position.span);
  return rewriter_replace_with_value(rewriter, op, result);
}

// A position, split into that of a row in the arrays and that of a lane in the row.
typedef struct Place {
  Ints row;
  bool has_lane;
  int64_t lane; // DYNAMIC for the last operand
} Place;

static bool find_place(const Op *op, Type *vector, Type *part, Place *place) {
  *place = (Place){numbers_of(op),
                   numbers_of(op).size == type_rank(vector) && (type_rank(vector) || !type_is_vector(part)), 0};
  if (place->has_lane && type_rank(vector)) place->lane = place->row.items[--place->row.size];
  FOR_EACH(index, place->row)
    if (index < 0) return false;
  return true;
}

static Value *emit_place_lane(Rewriter *rewriter, Place place, Values operands) {
  return place.lane == DYNAMIC ? values_at(operands, operands.size - 1) : emit_lane(rewriter, place.lane);
}

static bool lower_extract(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Place place;
  if (!find_place(op, source_type(op), result_type(op), &place)) return false;
  Value *part = values_at(operands, VECTOR_SOURCE);
  if (place.row.size) part = llvm_build_extractvalue(rewriter, part, place.row);
  if (place.has_lane) part = emit_get(rewriter, part, emit_place_lane(rewriter, place, operands));
  return rewriter_replace_with_value(rewriter, op, part);
}

static bool lower_insert(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Place place;
  if (!find_place(op, result_type(op), source_type(op), &place)) return false;
  Value *part = values_at(operands, VECTOR_INSERTED), *whole = values_at(operands, VECTOR_DEST);
  if (place.has_lane) {
    Value *row = place.row.size ? llvm_build_extractvalue(rewriter, whole, place.row) : whole;
    if (type_is_vector(value_type(part))) part = emit_get(rewriter, part, emit_lane(rewriter, 0));
    part = emit_set(rewriter, row, part, emit_place_lane(rewriter, place, operands));
  }
  return rewriter_replace_with_value(rewriter, op,
                                     place.row.size ? llvm_build_insertvalue(rewriter, whole, part, place.row) : part);
}

static bool lower_shuffle(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Value *first = values_at(operands, VECTOR_LHS), *second = values_at(operands, VECTOR_RHS);
  bool has_rows = type_rank(result_type(op)) > 1;
  if (!has_rows && value_type(first) == value_type(second))
    return rewriter_replace_with_value(rewriter, op, llvm_build_shufflevector(rewriter, first, second, numbers_of(op)));
  Value *result = llvm_build_poison(rewriter, converted_type(rewriter, result_type(op)));
  int64_t first_size = type_dim(source_type(op), 0);
  FOR_EACH(from, numbers_of(op)) {
    if (from == VECTOR_POISON_INDEX) continue;
    Value *source = from < first_size ? first : second;
    int64_t at = from < first_size ? from : from - first_size, to = (int64_t)from_index;
    Value *part = has_rows ? emit_extract(rewriter, source, at) : emit_get(rewriter, source, emit_index(rewriter, at));
    result =
        has_rows ? emit_insert(rewriter, result, part, to) : emit_set(rewriter, result, part, emit_index(rewriter, to));
  }
  return rewriter_replace_with_value(rewriter, op, result);
}

// The type of the first result, if that has at most one dimension and LLVM has it.
static Type *lowered_row(Rewriter *rewriter, const Op *op) {
  return rank_of(result_type(op)) > 1 ? NULL : converted_type(rewriter, result_type(op));
}

// Replaces the op by `def`, with the same operands.
static bool lower_alike(Rewriter *rewriter, Op *op, Values operands, const void *def) {
  Type *type = lowered_row(rewriter, op);
  return type && replace_with_new(rewriter, op, def, .operands = operands, .types = TYPES(type));
}

// LLVM does not take the bits of a pointer in this way.
static bool lower_bitcast(Rewriter *rewriter, Op *op, Values operands, const void *def) {
  return type_is_number(type_element(source_type(op))) && type_is_number(type_element(result_type(op))) &&
         lower_alike(rewriter, op, operands, def);
}

static bool lower_fma(Rewriter *rewriter, Op *op, Values operands, const void *def) {
  return !uses_stored_float(op) && lower_alike(rewriter, op, operands, def);
}

static bool lower_step(Rewriter *rewriter, Op *op, Values operands, const void *def) {
  return type_is_scalable(result_type(op)) && lower_alike(rewriter, op, operands, def);
}

static bool lower_scalable_part(Rewriter *rewriter, Op *op, Values operands, const void *def) {
  Type *type = lowered_row(rewriter, op);
  Values reversed = VALUES(values_at(operands, operands.size - 1), values_at(operands, 0));
  return type && replace_with_new(rewriter, op, def, .operands = values_slice(reversed, 0, operands.size),
                                  .types = TYPES(type), .attrs = op_slots(op));
}

static bool lower_interleave(Rewriter *rewriter, Op *op, Values operands, const void *def) {
  Type *type = result_type(op);
  if (type_rank(type) > 1 || type_is_scalable(type)) return lower_alike(rewriter, op, operands, def);
  LOCAL_VEC(IntVec, mask);
  for (int64_t i = 0; i < type_dim(type, 0); i++) vec_push(&mask, i / 2 + i % 2 * type_dim(type, 0) / 2);
  return rewriter_replace_with_value(
      rewriter, op,
      llvm_build_shufflevector(rewriter, values_at(operands, VECTOR_LHS), values_at(operands, VECTOR_RHS), mask.span));
}

static bool lower_deinterleave(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Type *half = lowered_row(rewriter, op);
  if (!half) return false;
  Value *source = values_at(operands, VECTOR_SOURCE), *halves[2];
  bool is_scalable = type_is_scalable(half);
  Value *other = is_scalable ? build_as(rewriter, &llvm_intr_vector_deinterleave2,
                                        llvm_struct_type(rewriter->context, TYPES(half, half), false), source)
                             : llvm_build_poison(rewriter, value_type(source));
  for (int64_t i = 0; i < 2; i++)
    halves[i] =
        is_scalable ? emit_extract(rewriter, other, i) : emit_lanes(rewriter, source, other, type_dim(half, 0), i, 2);
  return rewriter_replace(rewriter, op, values_array(halves, 2));
}

static bool lower_from_elements(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Type *type = lowered_row(rewriter, op);
  if (!type) return false;
  Value *result = llvm_build_poison(rewriter, type);
  FOR_VALUES(element, operands)
    result = emit_set(rewriter, result, element, emit_lane(rewriter, (int64_t)element_index));
  return rewriter_replace_with_value(rewriter, op, result);
}

static bool lower_to_elements(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  if (type_rank(source_type(op)) > 1) return false;
  LOCAL_VEC(ValueVec, elements);
  Value *used = NULL;
  FOR_VALUES(result, op_results(op)) {
    bool is_needed = value_is_used(result) || (!used && result_index + 1 == op->result_count);
    if (is_needed)
      used = emit_get(rewriter, values_at(operands, VECTOR_SOURCE),
                      llvm_build_int(rewriter, lowered_index_type(rewriter), (int64_t)result_index));
    vec_push(&elements, is_needed ? used : NULL);
  }
  FOR_EACH(element, elements) elements.items[element_index] = element ? element : used;
  return rewriter_replace(rewriter, op, values_of(elements));
}

// Of a scalable vector: those of fixed size have become comparisons with a constant.
static bool lower_create_mask(Rewriter *rewriter, Op *op, UNUSED Values operands, UNUSED const void *data) {
  if (type_rank(result_type(op)) != 1 || !type_is_scalable(result_type(op))) return false;
  Type *integer = type_int(rewriter->context, lowering_options(rewriter)->wide_mask_indices ? 64 : 32),
       *type = type_with_element(result_type(op), integer);
  Value *indices = build_value(rewriter, &llvm_intr_stepvector, .types = TYPES(type));
  Value *bound = vector_build_mask_bound(rewriter, op, integer);
  return rewriter_replace_with_value(
      rewriter, op, arith_build_cmpi(rewriter, CMPI_SLT, indices, build_as(rewriter, &vector_broadcast, type, bound)));
}

static const char *float_printer(Type *type) {
  switch (type_float_kind(type)) {
  case FLOAT_F16: return "printF16";
  case FLOAT_BF16: return "printBF16";
  case FLOAT_F32: return "printF32";
  case FLOAT_F64: return "printF64";
  default: return NULL;
  }
}

// A format without a printer of its own is passed as its number in LLVM's APFloat, with the bits of the value.
static bool emit_print_stored_float(Rewriter *rewriter, Type *type, Value *bits) {
  static const uint8_t formats[FLOAT_KIND_COUNT] = {
      [FLOAT_F8E5M2] = 7,      [FLOAT_F8E5M2FNUZ] = 8,     [FLOAT_F8E4M3] = 9,    [FLOAT_F8E4M3FN] = 10,
      [FLOAT_F8E4M3FNUZ] = 11, [FLOAT_F8E4M3B11FNUZ] = 12, [FLOAT_F8E3M4] = 13,   [FLOAT_TF32] = 14,
      [FLOAT_F8E8M0FNU] = 15,  [FLOAT_F6E3M2FN] = 16,      [FLOAT_F6E2M3FN] = 17, [FLOAT_F4E2M1FN] = 18};
  if (!formats[type_float_kind(type)] || !type_is_integer(value_type(bits))) return false;
  Value *format = llvm_build_int(rewriter, type_int(rewriter->context, 32), formats[type_float_kind(type)]);
  emit_library_call(rewriter, "printApFloat", NULL,
                    VALUES(format, emit_resize(rewriter, bits, type_i64(rewriter->context), false)));
  return true;
}

// Halves are passed as their bits, and integers in 64 bits; a boolean prints as 0 or 1.
static bool emit_print_number(Rewriter *rewriter, Type *type, Value *value) {
  if (type_is_float(type) && !float_printer(type)) return emit_print_stored_float(rewriter, type, value);
  if (!type_is_number(type) || type_width(type) > 64) return false;
  bool is_unsigned = type_is_index(type) || type_signedness(type) == UNSIGNED;
  if (type_is_float(type) && type_width(type) == 16)
    value = build_as(rewriter, &llvm_bitcast, type_int(rewriter->context, 16), value);
  if (!type_is_float(type) && type_width(value_type(value)) < 64)
    value = build_as(rewriter, is_unsigned || type_width(type) == 1 ? &arith_extui : &arith_extsi,
                     type_i64(rewriter->context), value);
  emit_library_call(rewriter,
                    type_is_float(type) ? float_printer(type)
                    : is_unsigned       ? "printU64"
                                        : "printI64",
                    NULL, VALUES(value));
  return true;
}

static bool lower_print(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  static const char *const printers[] = {[PUNCTUATION_NEWLINE] = "printNewline",
                                         [PUNCTUATION_COMMA] = "printComma",
                                         [PUNCTUATION_OPEN] = "printOpen",
                                         [PUNCTUATION_CLOSE] = "printClose"};
  if (!op_enclosing_with(op, SYMBOL_TABLE) ||
      (operands.size && !emit_print_number(rewriter, source_type(op), values_at(operands, VECTOR_SOURCE))))
    return false;
  const char *punctuation = printers[attr_enum_value(op_attr_or_default(op, VECTOR_PRINT_PUNCTUATION))];
  if (op_attr(op, VECTOR_PRINT_STRING_LITERAL))
    emit_print_string(rewriter, "vector_print_str", attr_str(op_attr(op, VECTOR_PRINT_STRING_LITERAL)), "printString");
  else if (punctuation)
    emit_library_call(rewriter, punctuation, NULL, (Values){0});
  return rewriter_erase(rewriter, op);
}

const Lowering vector_value_lowerings[] = {
    {&vector_broadcast, lower_broadcast, NULL},
    {&vector_extract, lower_extract, NULL},
    {&vector_insert, lower_insert, NULL},
    {&vector_shuffle, lower_shuffle, NULL},
    {&vector_bitcast, lower_bitcast, &llvm_bitcast},
    {&vector_fma, lower_fma, &llvm_intr_fmuladd},
    {&vector_vscale, lower_alike, &llvm_intr_vscale},
    {&vector_step, lower_step, &llvm_intr_stepvector},
    {&vector_scalable_extract, lower_scalable_part, &llvm_intr_vector_extract},
    {&vector_scalable_insert, lower_scalable_part, &llvm_intr_vector_insert},
    {&vector_interleave, lower_interleave, &llvm_intr_vector_interleave2},
    {&vector_deinterleave, lower_deinterleave, NULL},
    {&vector_from_elements, lower_from_elements, NULL},
    {&vector_to_elements, lower_to_elements, NULL},
    {&vector_create_mask, lower_create_mask, NULL},
    {&vector_print, lower_print, NULL},
    {0},
};
