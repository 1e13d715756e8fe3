// Lowers the printing of a vector to loops that print its elements and the punctuation.
#include "conversion/vector_to_scf/internal.h"

Value *emit_size(Emitter e, Type *vector, size_t dim) {
  Value *size = emit_index(e, type_dim(vector, dim));
  return dim_is_scalable(vector, dim) ? emit_binary(e, &arith_muli, size, EMIT(e, &vector_vscale)) : size;
}

// `value` may be NULL.
static void emit_print(Emitter e, Value *value, Punctuation punctuation) {
  BUILD(e.rewriter, &vector_print, e.loc, .operands = values_array(&value, value != NULL),
        .attrs = ATTRS(attr_enum(e.rewriter->context, &vector_punctuation_attr, punctuation)));
}

// LLVM cannot pick the elements of a vector at a variable index unless their width is a power of two, from 8 on.
static Value *emit_with_usual_width(Emitter e, Value *vector) {
  Type *type = value_type(vector), *element = type_element(type);
  if (!type_is_integer(element)) return vector;
  Context *context = e.rewriter->context;
  unsigned width = type_width(element), wider = 8;
  while (wider < width) wider *= 2;
  if (!width || wider > INTEGER_WIDTH_LIMIT) return vector;
  vector = emit_unary(e, &vector_bitcast, vector, type_with_element(type, type_int(context, width)));
  if (wider != width)
    vector = emit_unary(e, width == 1 || type_signedness(element) == UNSIGNED ? &arith_extui : &arith_extsi, vector,
                        type_with_element(type, type_int(context, wider)));
  return emit_unary(e, &vector_bitcast, vector, type_with_element(type, type_integer(context, wider, type_signedness(element))));
}

// Builds `( loop )`, whose body ends with a comma unless it is the last, and enters that. Returns the index.
static Value *open_list(Emitter e, Type *vector, size_t dim) {
  Value *zero = emit_index(e, 0), *size = emit_size(e, vector, dim), *one = emit_index(e, 1);
  Value *last = emit_binary(e, &arith_subi, size, one);
  emit_print(e, NULL, PUNCTUATION_OPEN);
  Block *body = op_body(scf_build_for(e.rewriter, e.loc, zero, size, one, (Values){0}), 0);
  emit_print(e, NULL, PUNCTUATION_CLOSE);
  e.rewriter->at = point_at_end(body);
  Value *has_more = arith_build_cmpi(e.rewriter, e.loc, CMPI_ULT, block_arg(body, 0), last);
  Block *comma = op_body(scf_build_if(e.rewriter, e.loc, has_more, (Types){0}, false), IF_THEN);
  e.rewriter->at = point_at_end(comma);
  emit_print(e, NULL, PUNCTUATION_COMMA);
  scf_build_yield(e.rewriter, e.loc, comma, (Values){0});
  scf_build_yield(e.rewriter, e.loc, body, (Values){0});
  e.rewriter->at = point_at_start(body);
  return block_arg(body, 0);
}

bool print_to_loops(Rewriter *rewriter, Op *op, UNUSED void *user) {
  if (!op->operand_count || !type_is_vector(source_type(op))) return false;
  if (type_rank(source_type(op)) > 1 && type_is_scalable(source_type(op))) return false;
  Emitter e = emitter_for(rewriter, op);
  Value *vector = emit_with_usual_width(e, source_of(op)), *flat = NULL;
  Type *type = value_type(vector);
  if (type_rank(type) != 1) vector = emit_unary(e, &vector_shape_cast, vector, vector_of(type_element_count(type), false, type_element(type)));
  if (!type_rank(type)) type = value_type(vector);
  LOCAL_VEC(ValueVec, indices);
  for (size_t dim = 0; dim < type_rank(type); dim++) vec_push(&indices, open_list(e, type, dim));
  for (size_t dim = type_rank(type); dim--;) {
    Value *term = emit_binary(e, &arith_muli, emit_index(e, vector_inner_count(type, dim + 1)), indices.items[dim]);
    flat = flat ? emit_binary(e, &arith_addi, flat, term) : term;
  }
  emit_print(e, EMIT(e, &vector_extract, .operands = VALUES(vector, flat), .attrs = ATTRS(attr_i64_array(rewriter->context, INTS(DYNAMIC)))), PUNCTUATION_NONE);
  rewriter->at = point_before(op);
  emit_print(e, NULL, attr_enum_value(op_attr_or_default(op, VECTOR_PRINT_PUNCTUATION)));
  return rewriter_erase(rewriter, op);
}
