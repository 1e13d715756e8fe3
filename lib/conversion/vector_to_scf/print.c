// Lowers the printing of a vector to loops that print its elements and the punctuation.
#include "conversion/vector_to_scf/internal.h"

Value *make_true_size(Site s, Type *vector, size_t dim, Value *size) {
  return dim_is_scalable(vector, dim) ? make_binary(s, &arith_muli, size, MAKE(s, &vector_vscale)) : size;
}

// `value` may be NULL.
static void make_print(Site s, Value *value, Punctuation punctuation) {
  BUILD(s.rewriter, &vector_print, s.loc, .operands = values_array(&value, value != NULL),
        .attrs = ATTRS(attr_enum(s.rewriter->context, &vector_punctuation_attr, punctuation)));
}

// LLVM cannot pick the elements of a vector at a variable index unless their width is a power of two, from 8 on.
static Value *make_with_usual_width(Site s, Value *vector) {
  Type *type = value_type(vector), *element = type_element(type);
  if (!type_is_integer(element)) return vector;
  Context *context = s.rewriter->context;
  unsigned width = type_width(element), wider = 8;
  while (wider < width) wider *= 2;
  if (!width || wider > INTEGER_WIDTH_LIMIT) return vector;
  vector = make_unary(s, &vector_bitcast, vector, type_with_element(type, type_int(context, width)));
  if (wider != width)
    vector = make_unary(s, width == 1 || type_signedness(element) == UNSIGNED ? &arith_extui : &arith_extsi, vector,
                        type_with_element(type, type_int(context, wider)));
  return make_unary(s, &vector_bitcast, vector,
                    type_with_element(type, type_integer(context, wider, type_signedness(element))));
}

// Builds `( loop )`, whose body ends with a comma unless it is the last, and enters that. Returns the index.
static Value *open_list(Site s, Type *vector, size_t dim) {
  Value *zero = make_index(s, 0), *least = make_index(s, type_dim(vector, dim)), *one = make_index(s, 1);
  Value *size = make_true_size(s, vector, dim, least);
  Value *last = make_binary(s, &arith_subi, size, one);
  make_print(s, NULL, PUNCTUATION_OPEN);
  Block *body = op_body(scf_build_for(s.rewriter, s.loc, zero, size, one, (Values){0}), 0);
  make_print(s, NULL, PUNCTUATION_CLOSE);
  s.rewriter->at = point_at_end(body);
  Value *has_more = arith_build_cmpi(s.rewriter, s.loc, CMPI_ULT, block_arg(body, 0), last);
  Block *comma = op_body(scf_build_if(s.rewriter, s.loc, has_more, (Types){0}, false), IF_THEN);
  s.rewriter->at = point_at_end(comma);
  make_print(s, NULL, PUNCTUATION_COMMA);
  scf_build_yield(s.rewriter, s.loc, comma, (Values){0});
  scf_build_yield(s.rewriter, s.loc, body, (Values){0});
  s.rewriter->at = point_at_start(body);
  return block_arg(body, 0);
}

bool print_to_loops(Rewriter *rewriter, Op *op, UNUSED void *user) {
  if (!op->operand_count || !type_is_vector(source_type(op))) return false;
  if (type_rank(source_type(op)) > 1 && type_is_scalable(source_type(op))) return false;
  if (!type_is_number(type_element(source_type(op)))) return false;
  Site s = site_of(rewriter, op);
  Value *vector = make_with_usual_width(s, source_of(op)), *flat = NULL;
  Type *type = value_type(vector);
  if (type_rank(type) != 1)
    vector = make_unary(s, &vector_shape_cast, vector, vector_of(type_element_count(type), false, type_element(type)));
  if (!type_rank(type)) type = value_type(vector);
  LOCAL_VEC(ValueVec, indices);
  for (size_t dim = 0; dim < type_rank(type); dim++) vec_push(&indices, open_list(s, type, dim));
  for (size_t dim = type_rank(type); dim--;) {
    Value *term = make_binary(s, &arith_muli, make_index(s, vector_inner_count(type, dim + 1)), indices.items[dim]);
    flat = flat ? make_binary(s, &arith_addi, flat, term) : term;
  }
  make_print(s,
             MAKE(s, &vector_extract, .operands = VALUES(vector, flat),
                  .attrs = ATTRS(attr_i64_array(rewriter->context, INTS(DYNAMIC)))),
             PUNCTUATION_NONE);
  rewriter->at = point_before(op);
  make_print(s, NULL, attr_enum_value(op_attr_or_default(op, VECTOR_PRINT_PUNCTUATION)));
  return rewriter_erase(rewriter, op);
}
