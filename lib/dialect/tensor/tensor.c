// The tensor dialect and its builders.
#include "dialect/affine/affine.h"
#include "dialect/complex/complex.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/internal.h"
#include "rewrite/build.h"

Attr *tensor_resized_splat(Attr *constant, Type *type) {
  return attr_is_splat(constant) && !elements_type_problem(type) ? dense_reshape(constant, type) : NULL;
}

ValueOrAttr tensor_build_sum(Rewriter *rewriter, const ValueOrAttr *terms, size_t count) {
  AffineExpr *sum = affine_dim(rewriter->context, 0);
  for (unsigned i = 1; i < count; i++) sum = affine_add(sum, affine_dim(rewriter->context, i));
  return affine_build_apply(rewriter, affine_map(rewriter->context, (unsigned)count, 0, EXPRS(sum)), terms);
}

Value *tensor_build_empty(Rewriter *rewriter, const ValueOrAttrVec *sizes, Type *element, Attr *encoding) {
  LOCAL_VEC(ValueOrAttrVec, valid);
  LOCAL_VEC(ValueVec, dynamic);
  vec_append(&valid, *sizes);
  mixed_hide_below(rewriter, &valid, 0);
  Type *type = type_tensor(attr_i64s(mixed_split(rewriter->context, &valid, &dynamic)), element, encoding);
  return build_value(rewriter, &tensor_empty, .operands = values_of(dynamic), .types = TYPES(type));
}

Value *tensor_build_extract(Rewriter *rewriter, Value *tensor, Values indices) {
  LOCAL_VEC(ValueVec, operands);
  vec_push(&operands, tensor);
  values_append(&operands, indices);
  return build_value(rewriter, &tensor_extract, .operands = values_of(operands));
}

Value *tensor_build_extract_slice(Rewriter *rewriter, Value *source, const Slice *slice, Type *type) {
  if (!type) {
    LOCAL_VEC(IntVec, shape);
    mixed_statics(&slice->sizes, &shape);
    type = type_with_shape(value_type(source), shape.span);
  }
  return op_result(slice_build(rewriter, &tensor_extract_slice, VALUES(source), slice, type), 0);
}

Value *tensor_build_insert_slice(Rewriter *rewriter, Value *source, Value *dest, const Slice *slice) {
  return op_result(slice_build(rewriter, &tensor_insert_slice, VALUES(source, dest), slice, value_type(dest)), 0);
}

static Op *materialize(Rewriter *rewriter, Attr *value, Type *type) {
  return complex_dialect.materialize(rewriter, value, type);
}

const DialectDef tensor_dialect = {
    .name = "tensor",
    .ops = TENSOR_OPS,
    .dependencies = DIALECTS(&affine_dialect, &arith_dialect, &complex_dialect),
    .needs = DIALECTS(&scf_dialect),
    .directives = (const Directive[]){MIXED_LIST_DIRECTIVES, {0}},
    .materialize = materialize,
    .can_inline = inline_freely,
    .patterns = (const PatternDef[]){PATTERN(NULL, tensor_sink_casts), {0}},
};
