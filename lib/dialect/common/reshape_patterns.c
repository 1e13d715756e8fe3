// Folding and composing `expand_shape` and `collapse_shape`, of tensors and of memrefs.
#include "dialect/common/reshape.h"
#include "dialect/common/type_ops.h"
#include "rewrite/build.h"

static Value *source(const Op *op) { return op_operand(op, RESHAPE_SOURCE); }
static Type *source_type(const Op *op) { return value_type(source(op)); }
static Attr *groups(const Op *op) { return op_attr(op, RESHAPE_REASSOCIATION); }
static size_t group_count(const Op *op) { return attr_items(groups(op)).size; }

// These take NULL. Only `expand_shape` has a second group of operands.
static bool is_reshape(const Op *op) { return op && op_def(op)->fold == fold_reshape; }
static bool expands(const Op *op) { return is_reshape(op) && op->info->operands.size > RESHAPE_DYNAMIC_SHAPE; }
static bool collapses(const Op *op) { return is_reshape(op) && !expands(op); }

// Matching shapes

// Looks, from `*start` on, for the first run of dimensions that makes `size`. Returns its end, or 0 if there is none.
// A dynamic size takes all up to the next dynamic one. Static ones may be passed over, which moves `*start`.
static size_t find_run(Ints from, size_t *start, int64_t size) {
  for (size_t end = *start + 1; end <= from.size; end++) {
    if (from.items[end - 1] == DYNAMIC) {
      if (size == DYNAMIC) return end;
      *start = end;
    } else if (size != DYNAMIC) {
      int64_t product = size_product(ints_slice(from, *start, end - *start));
      while ((product > size || product == DYNAMIC) && *start + 1 < end) {
        ++*start;
        product = size_product(ints_slice(from, *start, end - *start));
      }
      if (product == size) return end;
    }
  }
  return 0;
}

// Appends where each group ends, if each ends as early as it can. Only a dynamic size takes in what is passed over.
static bool find_earliest_ends(Ints from, Ints to, IntVec *ends) {
  size_t end = 0;
  FOR_EACH(size, to) {
    size_t start = end, previous = end;
    end = find_run(from, &start, size);
    if (!end || (start > previous && (!size_index || to.items[size_index - 1] != DYNAMIC))) return false;
    if (size_index) vec_last(ends) = (int64_t)start;
    vec_push(ends, (int64_t)end);
  }
  vec_last(ends) = (int64_t)from.size;
  return to.items[to.size - 1] == DYNAMIC || size_product(ints_slice(from, end, from.size - end)) == 1;
}

static Ints reversed(Ints numbers, IntVec *storage) {
  for (size_t i = numbers.size; i--;) vec_push(storage, numbers.items[i]);
  return storage->span;
}

// Appends the sizes of the groups that collapse `from` to the shorter `to`. Fails if there are none, or if searching
// from both ends disagrees on more than where unit dimensions go.
static bool find_groups(Ints from, Ints to, IntVec *sizes) {
  if (from.size <= to.size) return false;
  if (!to.size) return size_product(from) == 1;
  LOCAL_VEC(IntVec, forward);
  LOCAL_VEC(IntVec, backward);
  LOCAL_VEC(IntVec, from_end);
  LOCAL_VEC(IntVec, to_end);
  if (!find_earliest_ends(from, to, &forward) ||
      !find_earliest_ends(reversed(from, &from_end), reversed(to, &to_end), &backward))
    return false;
  for (size_t i = 0; i + 1 < to.size; i++) {
    size_t a = (size_t)forward.items[i], b = from.size - (size_t)backward.items[to.size - 2 - i];
    if (size_product(ints_slice(from, MIN(a, b), MAX(a, b) - MIN(a, b))) != 1) return false;
  }
  FOR_EACH(end, forward) vec_push(sizes, end - (end_index ? forward.items[end_index - 1] : 0));
  return true;
}

// Folding

// Whether `op` surely restores what `inner`, of the opposite kind, started from.
static bool undoes(const Op *op, const Op *inner) {
  Ints shape = type_shape(source_type(inner));
  if (source_type(inner) != op_result_type(op, 0)) return false;
  if (count_dynamic(shape) < 2) return true;
  if (groups(op) != groups(inner)) return false;
  for (size_t i = 0; expands(op) && i < group_count(op); i++)
    if (count_dynamic(group_of(shape, reshape_group(op, i))) > 1) return false;
  return true;
}

// A reshape that changes nothing, or undoes another -> the source. A reshaped constant -> a constant.
FoldStatus fold_reshape(Fold *fold) {
  Op *op = fold->op, *inner = value_op(source(op));
  Type *type = op_result_type(op, 0);
  if (source_type(op) == type) return fold_to_value(fold, source(op));
  if (attr_is_dense(fold->constants[RESHAPE_SOURCE]) && !elements_type_problem(type))
    return fold_to_attr(fold, dense_reshape(fold->constants[RESHAPE_SOURCE], type));
  bool is_opposite = expands(op) ? collapses(inner) : expands(inner);
  return is_opposite && undoes(op, inner) ? fold_to_value(fold, source(inner)) : FOLD_FAILED;
}

// Composing

static bool is_plain(Type *type) { return type_is_tensor(type) || memref_has_identity_layout(type); }

// The op that defines the source of `op`, if `accepts` takes it and neither has a layout.
static Op *plain_producer(const Op *op, bool (*accepts)(const Op *op)) {
  Op *inner = value_op(source(op));
  return accepts(inner) && inner != op && is_plain(source_type(inner)) && is_plain(source_type(op)) ? inner : NULL;
}

// Replaces `op` by one reshape of `value`. To expand without `sizes`, it takes those of `op`.
static bool replace_with_reshape(Rewriter *rewriter, Op *op, Value *value, Ints group_sizes,
                                 const ValueOrAttrVec *sizes) {
  Attr *reassociation = reassociation_attr(rewriter->context, group_sizes);
  Type *type = op_result_type(op, 0);
  if (type_rank(value_type(value)) > type_rank(type))
    return rewriter_replace_with_value(rewriter, op, build_collapse_shape(rewriter, value, type, reassociation));
  LOCAL_VEC(ValueOrAttrVec, own);
  if (!sizes) expand_shape_sizes(op, &own);
  return rewriter_replace_with_value(rewriter, op,
                                     build_expand_shape(rewriter, value, type, reassociation, sizes ? sizes : &own));
}

// expand(expand(x)) -> expand(x);  collapse(collapse(x)) -> collapse(x)
bool compose_like_reshapes(Rewriter *rewriter, Op *op) {
  Op *inner = plain_producer(op, expands(op) ? expands : collapses);
  if (!inner || group_count(op) == group_count(inner)) return false;
  Op *coarse = expands(op) ? inner : op, *fine = expands(op) ? op : inner;
  LOCAL_VEC(IntVec, sizes);
  for (size_t i = 0; i < group_count(coarse); i++) {
    GroupRange group = reshape_group(coarse, i), last = reshape_group(fine, group.start + group.size - 1);
    vec_push(&sizes, (int64_t)(last.start + last.size - reshape_group(fine, group.start).start));
  }
  return replace_with_reshape(rewriter, op, source(inner), sizes.span, NULL);
}

static size_t group_end(const Op *op, size_t dim) { return reshape_group(op, dim).start + reshape_group(op, dim).size; }

// Appends how many groups of `fine` lie in each of `coarse`. Fails if one straddles two.
static bool nest_groups(const Op *fine, const Op *coarse, IntVec *sizes) {
  size_t next = 0;
  for (size_t i = 0; i < group_count(coarse); i++) {
    size_t first = next;
    while (group_end(fine, next) < group_end(coarse, i)) next++;
    if (group_end(fine, next++) != group_end(coarse, i)) return false;
    vec_push(sizes, (int64_t)(next - first));
  }
  return true;
}

// The product of the sizes that an `expand_shape` gives a group of dimensions. It is static if `known` is.
static ValueOrAttr build_product(Rewriter *rewriter, const Op *expand, GroupRange group, int64_t known) {
  if (known != DYNAMIC) return mixed_index(rewriter->context, known);
  const IndexOps *indices = index_ops(rewriter->context);
  uint64_t factor = 1;
  Value *product = NULL;
  for (size_t dim = group.start; dim < group.start + group.size; dim++) {
    ValueOrAttr size = mixed_at(expand, RESHAPE_STATIC_SHAPE, RESHAPE_DYNAMIC_SHAPE, dim);
    if (size.attr || mixed_number(size) != DYNAMIC)
      factor *= (uint64_t)mixed_number(size);
    else
      product = product ? build_from(rewriter, indices->multiply, product, size.value) : size.value;
  }
  if (product && factor == 1) return (ValueOrAttr){.value = product};
  if (!product && factor <= INT64_MAX) return mixed_index(rewriter->context, (int64_t)factor);
  Value *constant = indices->build_constant(rewriter, (int64_t)factor);
  return (ValueOrAttr){product ? build_from(rewriter, indices->multiply, product, constant) : constant, NULL};
}

// collapse(expand(x)) -> collapse(x), expand(x) or cast(x), where the groups of one nest in those of the other
bool compose_collapse_of_expand(Rewriter *rewriter, Op *op) {
  Op *inner = plain_producer(op, expands);
  Type *type = op_result_type(op, 0);
  if (!inner || source_type(inner) == type) return false;
  bool shrinks = group_count(inner) > group_count(op);
  LOCAL_VEC(IntVec, nested);
  if (!nest_groups(shrinks ? inner : op, shrinks ? op : inner, &nested)) return false;
  if (group_count(inner) == group_count(op)) return replace_with_cast(rewriter, op, source(inner));
  LOCAL_VEC(ValueOrAttrVec, sizes);
  for (size_t i = 0; !shrinks && i < group_count(op); i++)
    vec_push(&sizes, build_product(rewriter, inner, reshape_group(op, i), type_dim(type, i)));
  return replace_with_reshape(rewriter, op, source(inner), nested.span, &sizes);
}

// Appends the groups that collapse `from` to `to`, which both collapse to one dimension.
static bool match_within_group(Ints from, Ints to, IntVec *sizes) {
  if (count_dynamic(from) > 1 && count_dynamic(to) > 1) return false;
  if (!span_equal(from, to)) return find_groups(from, to, sizes);
  for (size_t i = 0; i < to.size; i++) vec_push(sizes, 1);
  return true;
}

// expand(collapse(x)) -> collapse(x) or expand(x), where the shapes leave no doubt about the groups
bool compose_expand_of_collapse(Rewriter *rewriter, Op *op) {
  Op *inner = plain_producer(op, collapses);
  if (!inner) return false;
  Op *wide = inner, *narrow = op;
  Ints from = type_shape(source_type(inner)), to = type_shape(op_result_type(op, 0));
  if (from.size == to.size) return false;
  if (from.size < to.size) {
    SWAP(wide, narrow);
    SWAP(from, to);
  }
  LOCAL_VEC(IntVec, sizes);
  if (!group_count(op) && !find_groups(from, to, &sizes)) return false;
  for (size_t i = 0; i < group_count(op); i++)
    if (!match_within_group(group_of(from, reshape_group(wide, i)), group_of(to, reshape_group(narrow, i)), &sizes))
      return false;
  return replace_with_reshape(rewriter, op, source(inner), sizes.span, NULL);
}

// collapse(cast(x)) -> cast(collapse(x)), where the cast only forgets
bool sink_cast_below_collapse(Rewriter *rewriter, Op *op) {
  Value *refined = cast_refined_source(source(op));
  if (!refined) return false;
  Type *type = shaped_ops(source_type(op))->collapsed_type(value_type(refined), groups(op), op_result_type(op, 0));
  if (type == op_result_type(op, 0)) return rewriter_set_use(rewriter, op_use(op, RESHAPE_SOURCE), refined);
  return type && replace_with_cast(rewriter, op, build_collapse_shape(rewriter, refined, type, groups(op)));
}
