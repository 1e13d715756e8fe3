// Spells out the arithmetic of views: each becomes a `reinterpret_cast` with computed offset, sizes and strides.
#include "dialect/affine/affine.h"
#include "dialect/common/pattern_pass.h"
#include "dialect/memref/internal.h"
#include "dialect/memref/transforms/passes.h"
#include "interfaces/view.h"
#include "rewrite/build.h"

// A buffer as its allocation, and the three lists of a `reinterpret_cast`.
typedef struct Metadata {
  Rewriter *rewriter;
  Value *base;
  Slice *lists;
} Metadata;

static ValueOrAttr number(const Metadata *self, int64_t value) { return mixed_index(self->rewriter->context, value); }
static AffineExpr *symbol(const Metadata *self, size_t position) {
  return affine_symbol(self->rewriter->context, (unsigned)position);
}

static ValueOrAttr build_apply(const Metadata *self, AffineExpr *expr, const ValueOrAttr *symbols, size_t count) {
  return affine_build_apply(self->rewriter, affine_map(expr->context, 0, (unsigned)count, EXPRS(expr)), symbols);
}

static ValueOrAttr build_product(const Metadata *self, const ValueOrAttr *factors, size_t count) {
  AffineExpr *product = affine_constant(self->rewriter->context, 1);
  for (size_t i = 0; i < count; i++) product = affine_mul(product, symbol(self, i));
  return build_apply(self, product, factors, count);
}

// Makes the entries static that a type gives.
static void adopt_numbers(const Metadata *self, Slice *lists, Type *type) {
  LOCAL_LAYOUT(layout, type);
  Ints known[SLICE_LISTS] = {{&layout.offset, 1}, type_shape(type), layout.strides.span};
  for (SliceList list = 0; list < SLICE_LISTS; list++) {
    FOR_EACH(value, known[list])
      if (value != DYNAMIC) lists->lists[list].items[value_index] = number(self, value);
  }
}

static bool is_strided(Type *type) {
  if (!type_has_rank(type)) return false;
  LOCAL_LAYOUT(layout, type);
  return layout.is_strided;
}

// Reads the metadata of the source of a view at run time, where its type does not give it.
static void read_source(Metadata *self, const Op *view, Slice *source) {
  Op *op = build(self->rewriter, &memref_extract_strided_metadata, .operands = VALUES(op_operand(view, VIEW_SOURCE)));
  self->base = op_result(op, METADATA_BASE);
  for (SliceList list = 0; list < SLICE_LISTS; list++)
    FOR_VALUES(result, op_result_group(op, METADATA_OFFSET + list))
      vec_push(&source->lists[list], (ValueOrAttr){.value = result});
  adopt_numbers(self, source, op_operand_type(view, VIEW_SOURCE));
}

static void resolve_subview(Metadata *self, const Op *op, const Slice *source) {
  LOCAL_SLICE(slice, op);
  LOCAL_VEC(BoolVec, dropped);
  LOCAL_VEC(ValueOrAttrVec, terms);
  memref_subview_dropped(op, &dropped);
  AffineExpr *offset = symbol(self, 0);
  vec_push(&terms, source->offsets.items[0]);
  FOR_EACH(stride, source->strides) {
    offset = affine_add(offset, affine_mul(symbol(self, terms.size), symbol(self, terms.size + 1)));
    vec_push(&terms, slice.offsets.items[stride_index]);
    vec_push(&terms, stride);
    if (dropped.items[stride_index]) continue;
    vec_push(&self->lists->sizes, slice.sizes.items[stride_index]);
    vec_push(&self->lists->strides, build_product(self, MIXED(slice.strides.items[stride_index], stride), 2));
  }
  vec_push(&self->lists->offsets, build_apply(self, offset, terms.items, terms.size));
}

static int64_t static_product(Ints sizes) {
  int64_t product = 1;
  FOR_EACH(size, sizes) product = size == DYNAMIC ? product : size_mul(product, size);
  return product;
}

// With one dynamic size in a group, that follows from the size of the whole.
static void expand_group(Metadata *self, const Op *op, GroupRange group, ValueOrAttr whole, ValueOrAttr stride) {
  Ints shape = group_of(type_shape(op_result_type(op, 0)), group);
  int64_t known = static_product(shape);
  bool is_derived = count_dynamic(shape) == 1 && known > 0;
  FOR_EACH(size, shape)
    vec_push(&self->lists->sizes,
             size != DYNAMIC ? number(self, size)
             : is_derived    ? build_apply(self, affine_binary_int(AFFINE_FLOOR_DIV, symbol(self, 0), known), &whole, 1)
                             : mixed_at(op, RESHAPE_STATIC_SHAPE, RESHAPE_DYNAMIC_SHAPE, group.start + size_index));
  for (size_t next = 1; next <= group.size; next++) {
    Ints inner = ints_slice(shape, next, group.size - next);
    if (is_derived && count_dynamic(inner)) {
      AffineExpr *count = affine_binary_int(
          AFFINE_FLOOR_DIV, affine_binary_int(AFFINE_MUL, symbol(self, 0), static_product(inner)), known);
      vec_push(&self->lists->strides, build_apply(self, affine_mul(count, symbol(self, 1)), MIXED(whole, stride), 2));
      continue;
    }
    LOCAL_VEC(ValueOrAttrVec, factors);
    vec_push(&factors, stride);
    for (size_t i = next; i < group.size; i++) vec_push(&factors, self->lists->sizes.items[group.start + i]);
    vec_push(&self->lists->strides, build_product(self, factors.items, factors.size));
  }
}

static void resolve_expand(Metadata *self, const Op *op, const Slice *source) {
  vec_push(&self->lists->offsets, source->offsets.items[0]);
  FOR_EACH(size, source->sizes)
    expand_group(self, op, reshape_group(op, size_index), size, source->strides.items[size_index]);
  while (self->lists->sizes.size < type_rank(op_result_type(op, 0))) {
    vec_push(&self->lists->sizes, number(self, 1));
    vec_push(&self->lists->strides, number(self, 1));
  }
}

// A group has the stride of its innermost dimension that is not known to have one element.
static void resolve_collapse(Metadata *self, const Op *op, const Slice *source) {
  vec_push(&self->lists->offsets, source->offsets.items[0]);
  for (size_t dim = 0; dim < type_rank(op_result_type(op, 0)); dim++) {
    GroupRange group = reshape_group(op, dim);
    size_t inner = group.start + group.size - 1;
    while (inner > group.start && mixed_static(source->sizes.items[inner]) == 1) inner--;
    vec_push(&self->lists->sizes, build_product(self, &source->sizes.items[group.start], group.size));
    vec_push(&self->lists->strides, source->strides.items[inner]);
  }
}

static void resolve_view(Metadata *self, const Op *op) {
  LOCAL_SLICE(source, NULL);
  read_source(self, op, &source);
  (op_is(op, &memref_subview)        ? resolve_subview
   : op_is(op, &memref_expand_shape) ? resolve_expand
                                     : resolve_collapse)(self, op, &source);
  adopt_numbers(self, self->lists, op_result_type(op, 0));
}

static bool has_negative_offset(Type *type) {
  LOCAL_LAYOUT(layout, type);
  return layout.offset < 0 && layout.offset != DYNAMIC;
}

// subview, expand_shape or collapse_shape -> reinterpret_cast
static bool expand_view(Rewriter *rewriter, Op *op) {
  if (!is_strided(op_result_type(op, 0)) || has_negative_offset(op_result_type(op, 0))) return false;
  LOCAL_SLICE(lists, NULL);
  Metadata self = {rewriter, .lists = &lists};
  resolve_view(&self, op);
  mixed_hide_below(rewriter, &lists.offsets, 0);
  mixed_hide_below(rewriter, &lists.sizes, 0);
  return rewriter_replace_with_op(
      rewriter, op, slice_build(rewriter, &memref_reinterpret_cast, VALUES(self.base), &lists, op_result_type(op, 0)));
}

// An allocation or a global without a layout.
static void resolve_dense(Metadata *self, Op *op, Type *base_type) {
  Slice *lists = self->lists;
  vec_push(&lists->offsets, number(self, 0));
  mixed_join(self->rewriter->context, type_shape(op_result_type(op, 0)), op_operands(op), &lists->sizes);
  vec_resize(&lists->strides, lists->sizes.size);
  for (size_t dim = lists->sizes.size; dim--;)
    lists->strides.items[dim] = build_product(self, lists->sizes.items + dim + 1, lists->sizes.size - dim - 1);
  self->base = op_result(op, 0);
  if (base_type == value_type(self->base)) return;
  LOCAL_SLICE(start, NULL);
  vec_push(&start.offsets, number(self, 0));
  self->base =
      op_result(slice_build(self->rewriter, &memref_reinterpret_cast, VALUES(self->base), &start, base_type), 0);
}

// Finds the metadata of what `op` makes from its operands.
static bool resolve(Metadata *self, Op *op, Type *base_type) {
  if (op_is(op, &memref_subview) || op_is(op, &memref_expand_shape) || op_is(op, &memref_collapse_shape)) {
    resolve_view(self, op);
  } else if (op_is(op, &memref_alloc) || op_is(op, &memref_alloca) || op_is(op, &memref_get_global)) {
    if (!memref_has_identity_layout(op_result_type(op, 0))) return false;
    resolve_dense(self, op, base_type);
  } else if (op_is(op, &memref_reinterpret_cast) && is_strided(op_operand_type(op, VIEW_SOURCE))) {
    self->base = build_from(self->rewriter, &memref_extract_strided_metadata, op_operand(op, VIEW_SOURCE));
    slice_read(self->lists, op);
  } else if (op_is(op, &memref_extract_strided_metadata)) {
    self->base = op_result(op, METADATA_BASE);
    vec_push(&self->lists->offsets, number(self, 0));
  } else if (op_is(op, &memref_memory_space_cast) && is_strided(op_operand_type(op, VIEW_SOURCE))) {
    read_source(self, op, self->lists);
    self->base = build_as(self->rewriter, op_def(op), base_type, self->base);
  } else {
    return false;
  }
  return true;
}

// metadata(op(m)) -> arithmetic on metadata(m)
static bool look_through_source(Rewriter *rewriter, Op *op) {
  Op *source = value_op(op_operand(op, VIEW_SOURCE));
  if (op_is(source, &memref_assume_alignment))
    return rewriter_set_use(rewriter, op_uses(op), op_operand(source, VIEW_SOURCE));
  LOCAL_SLICE(lists, NULL);
  Metadata self = {rewriter, .lists = &lists};
  if (source == op || !resolve(&self, source, op_result_type(op, METADATA_BASE))) return false;
  LOCAL_VEC(ValueVec, results);
  vec_push(&results, self.base);
  for (SliceList list = 0; list < SLICE_LISTS; list++)
    FOR_EACH(entry, lists.lists[list]) vec_push(&results, mixed_to_value(rewriter, entry));
  return rewriter_replace(rewriter, op, values_of(results));
}

static bool is_own_view(const Op *op) {
  return op && op_model(op, ViewInterface) && op->info->dialect->def == &memref_dialect;
}

// aligned_pointer(view(m)) -> aligned_pointer(m), but for the two views that have a pointer of their own
static bool address_of_source(Rewriter *rewriter, Op *op) {
  Op *view = value_op(op_operand(op, VIEW_SOURCE));
  return is_own_view(view) && !op_is(view, &memref_memory_space_cast) && !op_is(view, &memref_view) &&
         op_operand(view, VIEW_SOURCE) != op_result(view, 0) &&
         rewriter_set_use(rewriter, op_uses(op), op_operand(view, VIEW_SOURCE));
}

static PassResult run(UNUSED const Pass *pass, Op *op) {
  return run_patterns_on_chains(op, is_own_view,
                                PATTERN_LIST(PATTERN(&memref_extract_strided_metadata, memref_simplify_metadata),
                                             PATTERN(&memref_subview, expand_view),
                                             PATTERN(&memref_expand_shape, expand_view),
                                             PATTERN(&memref_collapse_shape, expand_view),
                                             PATTERN(&memref_extract_strided_metadata, look_through_source),
                                             PATTERN(&memref_extract_aligned_pointer_as_index, address_of_source)),
                                NULL);
}

const PassDef expand_strided_metadata_pass = {
    "expand-strided-metadata",
    "ExpandStridedMetadataPass",
    "Turn subviews and reshapes of memrefs into reinterpret_cast, with their offsets and strides spelled out",
    .family = "MemRef",
    .dialects = DIALECTS(&affine_dialect, &memref_dialect),
    .run = run,
};
