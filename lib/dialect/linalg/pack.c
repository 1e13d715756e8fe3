// `pack` and `unpack`, which go between a plain tensor and one that is cut into tiles.
//
// The packed tensor has an outer dimension per plain one, in the order of `outer_dims_perm`, and then one per tile.
#include "dialect/linalg/structured.h"
#include "dialect/tensor/tensor.h"

static bool is_pack(const Op *op) { return op_is(op, &linalg_pack); }
static size_t plain_operand(const Op *op) { return is_pack(op) ? PACK_SOURCE : PACK_DEST; }
static size_t packed_operand(const Op *op) { return is_pack(op) ? PACK_DEST : PACK_SOURCE; }
static Type *plain_type(const Op *op) { return op_operand_type(op, plain_operand(op)); }
static Type *packed_type(const Op *op) { return op_operand_type(op, packed_operand(op)); }
static Value *padding_of(const Op *op) { return is_pack(op) ? op_group_value(op, LINALG_PACK_PADDING_VALUE) : NULL; }
static size_t tiles_group(const Op *op) { return op->info->operands.size - 1; }
static Ints tiled_dims(const Op *op) { return attr_i64s(op_attr(op, PACK_TILED_DIMS)); }
static Ints static_tiles(const Op *op) { return attr_i64s(op_attr(op, PACK_STATIC_TILES)); }
static ValueOrAttr tile_at(const Op *op, size_t index) {
  return mixed_at(op, PACK_STATIC_TILES, tiles_group(op), index);
}
static Ints outer_order(const Op *op) {
  return op_attr(op, PACK_OUTER_ORDER) ? attr_i64s(op_attr(op, PACK_OUTER_ORDER)) : (Ints){0};
}

// The outer dimension of the packed tensor that stands for a plain one.
static size_t outer_dim(const Op *op, size_t dim) {
  return outer_order(op).size ? (size_t)linalg_position(outer_order(op), dim) : dim;
}

// The size of that, if the plain dimension has this size.
static int64_t outer_size(const Op *op, size_t dim, int64_t size) {
  int64_t position = linalg_position(tiled_dims(op), dim), tile = position < 0 ? 1 : static_tiles(op).items[position];
  return size == DYNAMIC || tile == DYNAMIC ? DYNAMIC : size / tile + (size % tile != 0);
}

static bool outer_sizes_agree(const Op *op) {
  FOR_EACH(size, type_shape(plain_type(op)))
    if (!sizes_may_agree(outer_size(op, size_index, size), type_dim(packed_type(op), outer_dim(op, size_index))))
      return false;
  return true;
}

// Whether the last tile of a dimension is known to be incomplete.
static bool needs_padding(const Op *op) {
  FOR_EACH(dim, tiled_dims(op)) {
    int64_t size = type_dim(plain_type(op), dim), tile = static_tiles(op).items[dim_index];
    int64_t divisor = tile != DYNAMIC ? tile : type_dim(packed_type(op), outer_dim(op, dim));
    if (size != DYNAMIC && divisor > 0 && size % divisor) return true;
  }
  return false;
}

// Verification

static bool verify_lists(Op *op) {
  size_t rank = type_rank(plain_type(op)), count = tiled_dims(op).size;
  if (!linalg_verify_dims(op, "inner_dims_pos", tiled_dims(op), rank) ||
      !linalg_verify_dims(op, "outer_dims_perm", outer_order(op), rank) ||
      !mixed_verify(op, PACK_STATIC_TILES, tiles_group(op), count, "tile"))
    return false;
  if (outer_order(op).size && outer_order(op).size != rank)
    return op_error(op, "needs 'outer_dims_perm' to list all %zu dimensions, or none", rank);
  FOR_EACH(tile, static_tiles(op))
    if (tile <= 0 && tile != DYNAMIC) return op_error(op, "needs tile #%zu to have a positive size", tile_index);
  return type_rank(packed_type(op)) == rank + count ||
         op_error(op, "needs its packed tensor to have rank %zu, not %zu", rank + count, type_rank(packed_type(op)));
}

static bool verify_relayout(Op *op) {
  if (!verify_lists(op)) return false;
  Type *plain = plain_type(op), *packed = packed_type(op);
  FOR_EACH(tile, static_tiles(op)) {
    if (type_dim(packed, type_rank(plain) + tile_index) != tile)
      return op_error(op, "needs tile #%zu to be the size of dimension %zu of %T, and static if that is", tile_index,
                      type_rank(plain) + tile_index, packed);
  }
  if (!outer_sizes_agree(op))
    return op_error(op, "needs the outer sizes of %T to count the tiles of %T", packed, plain);
  return check_same_element(op, plain, packed);
}

static bool verify_pack(Op *op) {
  if (!verify_relayout(op)) return false;
  Value *padding = padding_of(op);
  if (!padding)
    return !needs_padding(op) || op_error(op, "needs a padding value, since its tiles do not divide its source");
  return value_type(padding) == type_element(plain_type(op)) ||
         op_error(op, "has elements of type %T, but pads with %T", type_element(plain_type(op)), value_type(padding));
}

static bool has_static_tiling(const Op *op) {
  FOR_EACH(dim, tiled_dims(op))
    if (static_tiles(op).items[dim_index] == DYNAMIC || type_dim(plain_type(op), dim) == DYNAMIC) return false;
  return true;
}

// Incomplete tiles without padding are undefined, and so are tiles of size zero and shapes that disagree.
static bool is_speculatable(Op *op) { return has_static_tiling(op) && shapes_are_static(op); }

// Folds and patterns

// pack(splat x) -> splat x, unless it pads with something else; likewise for unpack
static FoldStatus fold_relayout(Fold *fold) {
  Attr *splat = tensor_resized_splat(fold->constants[PACK_SOURCE], op_result_type(fold->op, 0));
  if (splat && padding_of(fold->op) && fold->constants[LINALG_PACK_PADDING_VALUE] != constant_scalar(splat))
    return FOLD_FAILED;
  return fold_to_attr(fold, splat);
}

static void set_tensors(Op *op, Value *source, Value *dest) {
  op_set_operand(op, PACK_SOURCE, source);
  op_set_operand(op, PACK_DEST, dest);
  value_set_type(op_result(op, 0), value_type(dest));
}

static Value *skip_cast(Value *value) { return cast_refined_source(value) ? cast_refined_source(value) : value; }

// Makes each tile static whose size the packed type has. Fails if the op is then not valid.
static bool adopt_static_tiles(Op *op) {
  LOCAL_VEC(ValueOrAttrVec, tiles);
  FOR_EACH(dim, tiled_dims(op)) {
    int64_t size = type_dim(packed_type(op), type_rank(plain_type(op)) + dim_index);
    if (!size) return false;
    vec_push(&tiles, size == DYNAMIC ? tile_at(op, dim_index) : mixed_index(op_context(op), size));
  }
  mixed_write(op, PACK_STATIC_TILES, tiles_group(op), &tiles);
  return outer_sizes_agree(op) && (!is_pack(op) || padding_of(op) || !needs_padding(op));
}

// pack(cast(x)) into cast(y) -> cast(pack(x) into y), where the casts only forget; likewise for unpack
static bool absorb_casts(Rewriter *rewriter, Op *op) {
  if (!cast_refined_source(op_operand(op, PACK_SOURCE)) && !cast_refined_source(op_operand(op, PACK_DEST)))
    return false;
  Op *copy = op_clone(op, NULL);
  set_tensors(copy, skip_cast(op_operand(op, PACK_SOURCE)), skip_cast(op_operand(op, PACK_DEST)));
  if (adopt_static_tiles(copy)) return replace_with_cast(rewriter, op, op_result(rewriter_insert(rewriter, copy), 0));
  op_erase(copy);
  return false;
}

static bool have_same_layout(const Op *a, const Op *b) {
  if (op_attr(a, PACK_TILED_DIMS) != op_attr(b, PACK_TILED_DIMS)) return false;
  FOR_EACH(size, type_shape(plain_type(a)))
    if (outer_dim(a, size_index) != outer_dim(b, size_index)) return false;
  FOR_EACH(dim, tiled_dims(a)) {
    ValueOrAttr x = tile_at(a, dim_index), y = tile_at(b, dim_index);
    if (mixed_number(x) != mixed_number(y) || (mixed_number(x) == DYNAMIC && x.value != y.value)) return false;
  }
  return true;
}

static Op *inverse_producer(const Op *op) {
  return value_op_if(op_operand(op, PACK_SOURCE), is_pack(op) ? &linalg_unpack : &linalg_pack);
}

// pack(unpack(x)) -> x and unpack(pack(x)) -> x, with one layout and no padding
static bool cancel_inverse(Rewriter *rewriter, Op *op) {
  Op *inverse = inverse_producer(op);
  return inverse && op_operand_type(inverse, PACK_SOURCE) == op_result_type(op, 0) && !padding_of(op) &&
         !padding_of(inverse) && have_same_layout(op, inverse) &&
         rewriter_replace_with_value(rewriter, op, op_operand(inverse, PACK_SOURCE));
}

// A padding value that no tile needs -> none
static bool drop_padding(Rewriter *rewriter, Op *op) {
  if (!padding_of(op) || !has_static_tiling(op) || needs_padding(op)) return false;
  op_set_group(op, LINALG_PACK_PADDING_VALUE, (Values){0});
  return rewriter_modified(rewriter, op);
}

// Casts the source and the destination so that a dimension without tiles is static in both if it is in one. Returns
// whether there was such a dimension.
static bool build_refined_tensors(Rewriter *rewriter, Op *op, Value *tensors[2]) {
  LOCAL_VEC(IntVec, plain);
  LOCAL_VEC(IntVec, packed);
  vec_append(&plain, type_shape(plain_type(op)));
  vec_append(&packed, type_shape(packed_type(op)));
  bool changes = false;
  FOR_EACH(size, plain) {
    int64_t *outer = &packed.items[outer_dim(op, size_index)];
    if (size == *outer || linalg_position(tiled_dims(op), size_index) >= 0) continue;
    plain.items[size_index] = *outer = MAX(size, *outer);
    changes = true;
  }
  for (size_t i = PACK_SOURCE; changes && i <= PACK_DEST; i++) {
    Type *type = type_with_shape(op_operand_type(op, i), i == plain_operand(op) ? plain.span : packed.span);
    tensors[i] = shaped_build_cast(rewriter, op_operand(op, i), type);
  }
  return changes;
}

// pack(x : tensor<?x8>) into tensor<4x4x2> -> pack(cast(x) : tensor<4x8>)
static bool refine_pack(Rewriter *rewriter, Op *op) {
  Value *tensors[2], *result = op_result(op, 0);
  Type *type = value_type(result);
  if (!build_refined_tensors(rewriter, op, tensors)) return false;
  set_tensors(op, tensors[PACK_SOURCE], tensors[PACK_DEST]);
  rewriter_modified(rewriter, op);
  rewriter->at = point_after(op);
  Value *cast = shaped_build_cast(rewriter, result, type);
  if (cast != result) rewriter_replace_uses_except(rewriter, result, cast, value_op(cast));
  return true;
}

// pack(fill x) into y -> fill x outs(y), unless it pads with something else
static bool pack_of_fill(Rewriter *rewriter, Op *op) {
  Value *value = linalg_filled_value(op_operand(op, PACK_SOURCE)), *dest = op_operand(op, PACK_DEST);
  if (!value || (padding_of(op) && !linalg_same_scalar(padding_of(op), value)) || !value_has_one_use(dest))
    return false;
  return replace_with_fill(rewriter, op, value, dest);
}

// unpack into (op outs(y)) -> unpack into y
static bool skip_overwritten_dest(Rewriter *rewriter, Op *op) {
  Value *dest = op_operand(op, PACK_DEST);
  const DestinationInterface *methods = value_op(dest) ? op_model(value_op(dest), DestinationInterface) : NULL;
  return methods && rewriter_set_use(rewriter, op_use(op, PACK_DEST),
                                     values_at(methods->inits(value_op(dest)), value_index(dest)));
}

// Whether a slice of the result of an unpack only cuts into the last tiles.
static bool only_trims(const Op *op, const Op *slice) {
  Type *type = op_result_type(slice, 0);
  if (type_rank(type) != type_rank(plain_type(op))) return false;
  FOR_EACH(size, type_shape(type)) {
    if (mixed_number(slice_at(slice, SLICE_OFFSETS, size_index)) != 0 ||
        mixed_number(slice_at(slice, SLICE_STRIDES, size_index)) != 1)
      return false;
    if (size == type_dim(plain_type(op), size_index) && linalg_position(tiled_dims(op), size_index) < 0) continue;
    int64_t count = outer_size(op, size_index, size);
    if (count == DYNAMIC || count != type_dim(packed_type(op), outer_dim(op, size_index))) return false;
  }
  return true;
}

// extract_slice(unpack into y) -> unpack into extract_slice(y)
static bool absorb_slice(Rewriter *rewriter, Op *op) {
  Op *user = value_has_one_use(op_result(op, 0)) ? use_owner(op_result(op, 0)->first_use) : NULL;
  if (!op_is(user, &tensor_extract_slice) || slice_operands(user).size || !only_trims(op, user)) return false;
  LOCAL_SLICE(slice, user);
  set_tensors(op, op_operand(op, PACK_SOURCE),
              tensor_build_extract_slice(rewriter, op_operand(op, PACK_DEST), &slice, op_result_type(user, 0)));
  rewriter_modified(rewriter, op);
  return rewriter_replace_with_op(rewriter, user, op);
}

// unpack(x : tensor<4x4x2>) into tensor<?x8> -> cast(unpack(x) into tensor<4x8>)
static bool refine_unpack(Rewriter *rewriter, Op *op) {
  Value *tensors[2];
  if (!build_refined_tensors(rewriter, op, tensors)) return false;
  Op *copy = op_clone(op, NULL);
  set_tensors(copy, tensors[PACK_SOURCE], tensors[PACK_DEST]);
  op_set_discardables(copy, NULL);
  return replace_with_cast(rewriter, op, op_result(rewriter_insert(rewriter, copy), 0));
}

// As in MLIR, an unpack of a pack is left alone unless the two cancel.
static bool simplify_unpack(Rewriter *rewriter, Op *op) {
  if (inverse_producer(op)) return cancel_inverse(rewriter, op);
  return skip_overwritten_dest(rewriter, op) || absorb_slice(rewriter, op) || refine_unpack(rewriter, op);
}

static Values inits_of(Op *op) { return op_group(op, PACK_DEST); }

#define RELAYOUT_OP(op_name, operands, padding_format)                                                                 \
  .name = "linalg." op_name,                                                                                           \
  .signature = "(source: RankedTensor, dest: RankedTensor, " operands "inner_tiles: index...) -> (result: $dest)"      \
               "{outer_dims_perm: I64Array? = [], inner_dims_pos: I64Array, static_inner_tiles: I64Array}",            \
  .format =                                                                                                            \
      "$source " padding_format " (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos"     \
      " `inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles)"                                 \
      " `into` $dest attr-dict `:` type($source) `->` type($dest)",                                                    \
  .traits = NO_EFFECTS, .result_name = op_name, .fold = fold_relayout, .is_speculatable = is_speculatable,             \
  .models = MODELS(MODEL(DestinationInterface, inits_of, .keeps_casts = true),                                         \
                   SHARED_MODEL(ReifyInterface, &reify_like_init))

const OpDef linalg_pack = {
    RELAYOUT_OP("pack", "padding_value: Any?, ", "(`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)?"),
    .verify = verify_pack,
    .patterns = PATTERNS(absorb_casts, pack_of_fill, cancel_inverse, drop_padding, refine_pack),
};

const OpDef linalg_unpack = {
    RELAYOUT_OP("unpack", "", ""),
    .verify = verify_relayout,
    .patterns = PATTERNS(absorb_casts, simplify_unpack),
};
