// Computes structured ops that only permute a constant.
#include "dialect/arith/arith.h"
#include "dialect/linalg/transforms/transforms.h"

// The elements of `source` in the order of `type`, whose dimensions have these strides in the source.
static Attr *permuted(Attr *source, Type *type, Ints strides) {
  if (attr_is_splat(source)) return dense_reshape(source, type);
  size_t size = dense_element_size(type_element(type)), count = elements_count(source);
  bool is_packed = type_is_bool(type_element(type));
  LOCAL_ARENA(arena);
  char *data = arena_alloc(&arena, size * count);
  for (size_t to = 0; to < count; to++) {
    size_t from = 0;
    for (size_t dim = strides.size, rest = to; dim--; rest /= (size_t)type_dim(type, dim))
      from += rest % (size_t)type_dim(type, dim) * (size_t)strides.items[dim];
    if (is_packed)
      data[to] = (char)(dense_int(source, from) != 0);
    else
      memcpy(data + to * size, dense_raw(source).data + from * size, size);
  }
  return dense_from_unpacked(type, data, count);
}

// transpose(constant) -> constant, for any structured op that does just that
bool fold_constant_transpose(Rewriter *rewriter, Op *op) {
  if (op->operand_count != 2 || op->result_count != 1 || !op_region_count(op) || !linalg_methods(op)) return false;
  Attr *source = value_constant(op_operand(op, LINALG_TRANSPOSE_INPUT));
  Type *from = op_operand_type(op, LINALG_TRANSPOSE_INPUT), *type = op_result_type(op, 0);
  if (!attr_is(source, ATTR_DENSE) || !type_is_tensor(from) || !is_sole_use(op_operand(op, LINALG_TRANSPOSE_INPUT)))
    return false;
  if (!linalg_only_yields(op) || values_at(linalg_yielded(op), 0) != linalg_element_of(op, 0)) return false;
  if (!type_has_static_shape(type) || !type_is_int_or_float(type_element(type))) return false;
  LOCAL_NEST(nest, op);
  if (!affine_map_is_permutation(nest.maps.items[0]) || !affine_map_is_permutation(nest.maps.items[1])) return false;
  LOCAL_VEC(IntVec, strides);
  AffineMap *dims = affine_map_compose(nest.maps.items[1], affine_map_inverse_permutation(nest.maps.items[0]));
  FOR_EACH(dim, affine_map_results(dims)) {
    size_t next = affine_position(dim) + 1;
    if (type_dim(from, next - 1) != type_dim(type, dim_index)) return false;
    vec_push(&strides, size_product(ints_slice(type_shape(from), next, type_rank(from) - next)));
  }
  return rewriter_replace_with_value(rewriter, op,
                                     arith_build_constant(rewriter, permuted(source, type, strides.span)));
}
