// Lowers the printing of a vector to loops that print its elements and the punctuation.
#include "conversion/vector_to_scf/internal.h"
#include "rewrite/build.h"

Value *make_true_size(Rewriter *rewriter, Type *vector, size_t dim, Value *size) {
  return dim_is_scalable(vector, dim) ? build_from(rewriter, &arith_muli, size, build_value(rewriter, &vector_vscale))
                                      : size;
}

// `value` may be NULL.
static void make_print(Rewriter *rewriter, Value *value, Punctuation punctuation) {
  build(rewriter, &vector_print, .operands = values_array(&value, value != NULL),
        .attrs = ATTRS(attr_enum(rewriter->context, &vector_punctuation_attr, punctuation)));
}

// LLVM cannot pick the elements of a vector at a variable index unless their width is a power of two, from 8 on.
static Value *make_with_usual_width(Rewriter *rewriter, Value *vector) {
  Type *type = value_type(vector), *element = type_element(type);
  if (!type_is_integer(element)) return vector;
  Context *context = rewriter->context;
  unsigned width = type_width(element), wider = 8;
  while (wider < width) wider *= 2;
  if (!width || wider > INTEGER_WIDTH_LIMIT) return vector;
  vector = build_as(rewriter, &vector_bitcast, type_with_element(type, type_int(context, width)), vector);
  if (wider != width)
    vector = build_as(rewriter, width == 1 || type_signedness(element) == UNSIGNED ? &arith_extui : &arith_extsi,
                      type_with_element(type, type_int(context, wider)), vector);
  return build_as(rewriter, &vector_bitcast,
                  type_with_element(type, type_integer(context, wider, type_signedness(element))), vector);
}

// Builds `( loop )`, whose body ends with a comma unless it is the last, and enters that. Returns the index.
static Value *open_list(Rewriter *rewriter, Type *vector, size_t dim) {
  Value *zero = arith_build_index(rewriter, 0), *least = arith_build_index(rewriter, type_dim(vector, dim)),
        *one = arith_build_index(rewriter, 1);
  Value *size = make_true_size(rewriter, vector, dim, least);
  Value *last = build_from(rewriter, &arith_subi, size, one);
  make_print(rewriter, NULL, PUNCTUATION_OPEN);
  Block *body = op_body(scf_build_for(rewriter, zero, size, one, (Values){0}), 0);
  make_print(rewriter, NULL, PUNCTUATION_CLOSE);
  rewriter->at = point_at_end(body);
  Value *has_more = arith_build_cmpi(rewriter, CMPI_ULT, block_arg(body, 0), last);
  Block *comma = op_body(scf_build_if(rewriter, has_more, (Types){0}, false), SCF_IF_THEN_REGION);
  rewriter->at = point_at_end(comma);
  make_print(rewriter, NULL, PUNCTUATION_COMMA);
  scf_build_yield(rewriter, comma, (Values){0});
  scf_build_yield(rewriter, body, (Values){0});
  rewriter->at = point_at_start(body);
  return block_arg(body, 0);
}

bool print_to_loops(Rewriter *rewriter, Op *op, UNUSED void *user) {
  if (!op->operand_count || !type_is_vector(source_type(op))) return false;
  if (type_rank(source_type(op)) > 1 && type_is_scalable(source_type(op))) return false;
  if (!type_is_number(type_element(source_type(op)))) return false;
  move_before_mask(rewriter, op);
  Value *vector = make_with_usual_width(rewriter, source_of(op)), *flat = NULL;
  Type *type = value_type(vector);
  if (type_rank(type) != 1)
    vector =
        build_as(rewriter, &vector_shape_cast, vector_of(type_element_count(type), false, type_element(type)), vector);
  if (!type_rank(type)) type = value_type(vector);
  LOCAL_VEC(ValueVec, indices);
  for (size_t dim = 0; dim < type_rank(type); dim++) vec_push(&indices, open_list(rewriter, type, dim));
  for (size_t dim = type_rank(type); dim--;) {
    Value *term = build_from(rewriter, &arith_muli, arith_build_index(rewriter, vector_inner_count(type, dim + 1)),
                             indices.items[dim]);
    flat = flat ? build_from(rewriter, &arith_addi, flat, term) : term;
  }
  make_print(rewriter,
             build_value(rewriter, &vector_extract, .operands = VALUES(vector, flat),
                         .attrs = ATTRS(attr_i64_array(rewriter->context, INTS(DYNAMIC)))),
             PUNCTUATION_NONE);
  rewriter->at = point_before(op);
  make_print(rewriter, NULL, attr_enum_value(op_attr_or_default(op, VECTOR_PRINT_PUNCTUATION)));
  return rewriter_erase(rewriter, op);
}
