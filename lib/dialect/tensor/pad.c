// Padding a tensor.
#include "dialect/tensor/internal.h"
#include "interfaces/effects.h"

Value *tensor_pad_value(const Op *op) {
  FOR_OPS(inner, op_body(op, 0))
    if (inner->next && !op_is_removable(inner)) return NULL;
  Value *value = tensor_yielded(op);
  return value_constant(value) || value_block(value) != op_body(op, 0) ? value : NULL;
}

static bool verify_padded_size(Op *op, size_t dim) {
  int64_t size = type_dim(tensor_source_type(op), dim), low = attr_i64s(op_attr(op, TENSOR_PAD_STATIC_LOW)).items[dim],
          high = attr_i64s(op_attr(op, TENSOR_PAD_STATIC_HIGH)).items[dim];
  if (sum_overflows(INTS(size, low, high))) return op_error(op, "pads dimension %zu past what fits in 64 bits", dim);
  int64_t padded = size_add(size_add(size, low), high);
  return padded == DYNAMIC || padded == type_dim(op_result_type(op, 0), dim) ||
         op_error(op, "pads dimension %zu to %ld, which %T does not say", dim, padded, op_result_type(op, 0));
}

static bool verify_pad(Op *op) {
  Type *source = tensor_source_type(op), *result = op_result_type(op, 0);
  if (!mixed_verify(op, TENSOR_PAD_STATIC_LOW, TENSOR_PAD_LOW, type_rank(source), "low padding") ||
      !mixed_verify(op, TENSOR_PAD_STATIC_HIGH, TENSOR_PAD_HIGH, type_rank(source), "high padding"))
    return false;
  if (type_rank(source) != type_rank(result)) return op_error(op, "needs the same rank in %T and %T", source, result);
  for (size_t dim = 0; dim < type_rank(result); dim++)
    if (!verify_padded_size(op, dim)) return false;
  return check_same_element(op, source, result);
}

static Value *source(const Op *op) { return op_operand(op, TENSOR_PAD_SOURCE); }
static bool has_no_low(const Op *op) { return mixed_all_are(op, TENSOR_PAD_STATIC_LOW, TENSOR_PAD_LOW, 0); }
static bool has_no_high(const Op *op) { return mixed_all_are(op, TENSOR_PAD_STATIC_HIGH, TENSOR_PAD_HIGH, 0); }
static ValueOrAttr high_at(const Op *op, size_t dim) {
  return mixed_at(op, TENSOR_PAD_STATIC_HIGH, TENSOR_PAD_HIGH, dim);
}

#define LOCAL_PADDING(low, high, op)                                                                                   \
  LOCAL_VEC(ValueOrAttrVec, low);                                                                                      \
  LOCAL_VEC(ValueOrAttrVec, high);                                                                                     \
  mixed_read(op, TENSOR_PAD_STATIC_LOW, TENSOR_PAD_LOW, &(low));                                                       \
  mixed_read(op, TENSOR_PAD_STATIC_HIGH, TENSOR_PAD_HIGH, &(high))

// Builds a pad that takes the attributes and the body of `op`.
static Value *rebuild(Rewriter *rewriter, Op *op, Value *tensor, const ValueOrAttrVec *low, const ValueOrAttrVec *high,
                      Type *type) {
  Op *pad = op_clone_without_regions(op, NULL);
  op_set_operand(pad, TENSOR_PAD_SOURCE, tensor);
  mixed_write(pad, TENSOR_PAD_STATIC_LOW, TENSOR_PAD_LOW, low);
  mixed_write(pad, TENSOR_PAD_STATIC_HIGH, TENSOR_PAD_HIGH, high);
  value_set_type(op_result(pad, 0), type);
  rewriter_insert(rewriter, pad);
  region_splice(op_region(pad, 0), NULL, op_region(op, 0));
  return op_result(pad, 0);
}

// The result type of `op`, with the sizes that follow from this source and padding. NULL if they contradict it.
static Type *refined_type(const Op *op, Type *tensor, const ValueOrAttrVec *low, const ValueOrAttrVec *high) {
  LOCAL_VEC(IntVec, shape);
  FOR_EACH(stated, type_shape(op_result_type(op, 0))) {
    size_t dim = stated_index;
    int64_t before = mixed_static(low->items[dim]), after = mixed_static(high->items[dim]);
    int64_t size = size_add(size_add(type_dim(tensor, dim), before), after);
    if (sum_overflows(INTS(type_dim(tensor, dim), before, after))) return NULL;
    if (size != DYNAMIC && (size < 0 || !sizes_may_agree(size, stated))) return NULL;
    vec_push(&shape, size == DYNAMIC ? stated : size);
  }
  return type_with_shape(op_result_type(op, 0), shape.span);
}

// Replaces `op` by a pad of `tensor` that gives the same. Amounts that contradict its type become values.
static bool replace_pad(Rewriter *rewriter, Op *op, Value *tensor, ValueOrAttrVec *low, const ValueOrAttrVec *high) {
  Type *type = refined_type(op, value_type(tensor), low, high);
  for (size_t dim = 0; !type && dim < low->size; dim++)
    low->items[dim] = (ValueOrAttr){.value = mixed_to_value(rewriter, low->items[dim])};
  return replace_with_cast(rewriter, op, rebuild(rewriter, op, tensor, low, high, type ? type : op_result_type(op, 0)));
}

// A pad that keeps a static type -> its source
static FoldStatus fold_pad(Fold *fold) {
  Op *op = fold->op;
  Type *type = op_result_type(op, 0);
  bool is_idle = type == tensor_source_type(op) && type_has_static_shape(type) && !op_attr(op, TENSOR_PAD_NOFOLD);
  return is_idle ? fold_to_value(fold, source(op)) : FOLD_FAILED;
}

// pad(x, 0, 0) -> cast(x)
static bool remove_zero_padding(Rewriter *rewriter, Op *op) {
  return !op_attr(op, TENSOR_PAD_NOFOLD) && has_no_low(op) && has_no_high(op) &&
         tensor_can_cast(tensor_source_type(op), op_result_type(op, 0)) && replace_with_cast(rewriter, op, source(op));
}

// pad(cast(x)) -> cast(pad(x)), where the cast only forgets
static bool absorb_source_cast(Rewriter *rewriter, Op *op) {
  Value *refined = cast_refined_source(source(op));
  if (!refined) return false;
  LOCAL_PADDING(low, high, op);
  Type *type = refined_type(op, value_type(refined), &low, &high);
  if (type == op_result_type(op, 0)) return rewriter_set_use(rewriter, op_use(op, TENSOR_PAD_SOURCE), refined);
  return type && replace_with_cast(rewriter, op, rebuild(rewriter, op, source(op), &low, &high, type));
}

// cast(pad(x)) -> pad(x), where the cast is the only user and only adds knowledge
static bool absorb_result_cast(Rewriter *rewriter, Op *op) {
  Value *result = op_result(op, 0);
  Op *cast = value_has_one_use(result) ? use_owner(result->first_use) : NULL;
  if (!op_is(cast, &tensor_cast) || !type_refines(op_result_type(cast, 0), value_type(result))) return false;
  LOCAL_PADDING(low, high, op);
  Value *pad = rebuild(rewriter, op, source(op), &low, &high, op_result_type(cast, 0));
  rewriter_replace_with_value(rewriter, op, pad);
  return rewriter_replace_with_value(rewriter, cast, pad);
}

// The slice that `pad` pads at its high ends only, if it has unit strides and drops no dimension; else NULL.
static Op *padded_slice(const Op *pad) {
  Op *slice = pad ? value_op_if(source(pad), &tensor_extract_slice) : NULL;
  return slice && has_no_low(pad) && slice_all_are(slice, SLICE_STRIDES, 1) &&
                 type_rank(tensor_source_type(slice)) == type_rank(tensor_source_type(pad))
             ? slice
             : NULL;
}

static Attr *padding_constant(const Op *op) {
  return tensor_pad_value(op) ? value_constant(tensor_pad_value(op)) : NULL;
}

// pad(slice(pad(slice(x)))) -> pad(slice(x)), where the two pad different dimensions with one constant
static bool merge_orthogonal_pads(Rewriter *rewriter, Op *op) {
  Op *second = padded_slice(op), *earlier = second ? value_op_if(source(second), &tensor_pad) : NULL;
  Op *first = padded_slice(earlier);
  if (!first || op_attr(earlier, TENSOR_PAD_NOFOLD) || !padding_constant(op) ||
      padding_constant(op) != padding_constant(earlier))
    return false;
  LOCAL_SLICE(slice, second);
  LOCAL_PADDING(low, high, op);
  for (size_t dim = 0; dim < high.size; dim++) {
    bool padded_now = mixed_number(high.items[dim]), padded_before = mixed_number(high_at(earlier, dim));
    if (!padded_now && !mixed_number(slice.offsets.items[dim]))
      slice.offsets.items[dim] = slice_at(first, SLICE_OFFSETS, dim);
    else if (padded_before || mixed_number(slice_at(first, SLICE_OFFSETS, dim)))
      return false;
    if (!padded_now) high.items[dim] = padded_before ? high_at(earlier, dim) : mixed_index(rewriter->context, 0);
    if (!padded_before) continue;
    int64_t size = type_dim(op_result_type(earlier, 0), dim);
    if (size == DYNAMIC || mixed_number(slice.sizes.items[dim]) != size) return false;
    slice.sizes.items[dim] = slice_at(first, SLICE_SIZES, dim);
  }
  if (!slice_fits(&slice, tensor_source_type(first))) return false;
  mixed_fold_constants(&low, 0);
  mixed_fold_constants(&high, 0);
  Value *merged = tensor_build_extract_slice(rewriter, source(first), &slice, NULL);
  return replace_pad(rewriter, op, merged, &low, &high);
}

// pad(x, [c1], [c2]) -> cast(pad(x, [1], [2])), if the result type learns from that
static bool fold_constant_padding(Rewriter *rewriter, Op *op) {
  if (type_has_static_shape(op_result_type(op, 0))) return false;
  LOCAL_PADDING(low, high, op);
  mixed_fold_constants(&low, INT64_MIN);
  mixed_fold_constants(&high, INT64_MIN);
  Type *type = refined_type(op, tensor_source_type(op), &low, &high);
  return type && type != op_result_type(op, 0) &&
         replace_with_cast(rewriter, op, rebuild(rewriter, op, source(op), &low, &high, type));
}

static void add_padding(Rewriter *rewriter, ValueOrAttrVec *list, ValueOrAttrVec *more) {
  mixed_fold_constants(list, INT64_MIN);
  mixed_fold_constants(more, INT64_MIN);
  FOR_EACH(entry, *list)
    list->items[entry_index] = tensor_build_sum(rewriter, (ValueOrAttr[]){entry, more->items[entry_index]}, 2);
}

// pad(pad(x, a), b) -> pad(x, a + b), where both pad with one value
static bool merge_pads(Rewriter *rewriter, Op *op) {
  Op *earlier = value_op_if(source(op), &tensor_pad);
  if (!earlier || earlier == op || op_attr(op, TENSOR_PAD_NOFOLD) || op_attr(earlier, TENSOR_PAD_NOFOLD) ||
      !tensor_pad_value(op) || tensor_pad_value(op) != tensor_pad_value(earlier))
    return false;
  LOCAL_PADDING(low, high, op);
  LOCAL_PADDING(earlier_low, earlier_high, earlier);
  add_padding(rewriter, &high, &earlier_high);
  add_padding(rewriter, &low, &earlier_low);
  return replace_pad(rewriter, op, source(earlier), &low, &high);
}

static void reify_padded(Rewriter *rewriter, Op *op, UNUSED size_t result, ValueOrAttrVec *sizes) {
  LOCAL_PADDING(low, high, op);
  FOR_EACH(size, type_shape(op_result_type(op, 0))) {
    if (size != DYNAMIC) {
      vec_push(sizes, mixed_index(rewriter->context, size));
      continue;
    }
    ValueOrAttr terms[] = {{.value = shaped_build_or_fold_dim(rewriter, source(op), size_index)},
                           low.items[size_index],
                           high.items[size_index]};
    vec_push(sizes, tensor_build_sum(rewriter, terms, COUNT(terms)));
  }
}

static bool has_static_padding(Op *op) { return op->operand_count == 1 && shapes_are_static(op); }

const OpDef tensor_pad = {
    .name = "tensor.pad",
    .signature = "(source: RankedTensor, low: index..., high: index...) -> (result: RankedTensor)"
                 "{static_low: I64Array, static_high: I64Array, nofold: Unit?} [region: Block]",
    .format = "$source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low)"
              " `high` `` custom<DynamicIndexList>($high, $static_high) $region attr-dict"
              " `:` type($source) `to` type($result)",
    .traits = RECURSIVE_EFFECTS | RECURSIVELY_SPECULATABLE,
    .is_speculatable = has_static_padding,
    .terminator = &tensor_yield,
    .verify = verify_pad,
    .verify_regions = tensor_verify_body,
    .result_name = "padded",
    .fold = fold_pad,
    .patterns = PATTERNS(remove_zero_padding, absorb_source_cast, absorb_result_cast, merge_orthogonal_pads,
                         fold_constant_padding, merge_pads),
    .models = MODELS(MODEL(ReifyInterface, reify_padded), SHARED_MODEL(ValueBoundsInterface, &tensor_pad_bounds)),
};
