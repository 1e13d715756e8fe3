// The types that casts, slices and reshapes of memrefs have.
#include "dialect/memref/internal.h"

bool memref_is_fully_static(Type *type) {
  LOCAL_LAYOUT(layout, type);
  return type_has_static_shape(type) && layout.is_strided && layout.offset != DYNAMIC &&
         !count_dynamic(layout.strides.span);
}

static Type *contiguous_like(Type *type, Ints shape) {
  return type_memref(shape, type_element(type), NULL, type_memory_space(type));
}

static bool layouts_may_agree(Type *a, Type *b) {
  if (type_layout(a) == type_layout(b)) return true;
  LOCAL_LAYOUT(first, a);
  LOCAL_LAYOUT(second, b);
  if (!first.is_strided || !second.is_strided || !sizes_may_agree(first.offset, second.offset)) return false;
  FOR_EACH(stride, first.strides)
    if (!sizes_may_agree(stride, second.strides.items[stride_index])) return false;
  return true;
}

bool memref_can_cast(Type *from, Type *to) {
  if (type_element(from) != type_element(to) || type_memory_space(from) != type_memory_space(to)) return false;
  if (!type_has_rank(from) || !type_has_rank(to)) return type_has_rank(from) || type_has_rank(to);
  return type_shapes_compatible(from, to) && layouts_may_agree(from, to);
}

Type *memref_strided_like(Type *type, Ints shape, int64_t offset, Ints strides) {
  return type_memref(shape, type_element(type), attr_strided(type->context, offset, strides), type_memory_space(type));
}

void layout_slice(Layout *layout, Ints offsets, Ints strides) {
  FOR_EACH(stride, layout->strides) {
    layout->offset = size_add(layout->offset, size_mul(offsets.items[stride_index], stride));
    layout->strides.items[stride_index] = size_mul(stride, strides.items[stride_index]);
  }
}

Type *memref_subview_type(Type *source, const Slice *slice, const BoolVec *dropped) {
  LOCAL_VEC(IntVec, offsets);
  LOCAL_VEC(IntVec, sizes);
  LOCAL_VEC(IntVec, strides);
  mixed_statics(&slice->offsets, &offsets);
  mixed_statics(&slice->sizes, &sizes);
  mixed_statics(&slice->strides, &strides);
  LOCAL_LAYOUT(layout, source);
  layout_slice(&layout, offsets.span, strides.span);
  if (!dropped) return memref_strided_like(source, sizes.span, layout.offset, layout.strides.span);
  LOCAL_VEC(IntVec, shape);
  strides.size = 0;
  without_dropped(sizes.span, dropped, &shape);
  without_dropped(layout.strides.span, dropped, &strides);
  return memref_strided_like(source, shape.span, layout.offset, strides.span);
}

bool subview_matches_layout(const Op *op, BoolVec *dropped) {
  LOCAL_LAYOUT(full, op_operand_type(op, VIEW_SOURCE));
  LOCAL_LAYOUT(given, op_result_type(op, 0));
  if (!full.is_strided || !given.is_strided) return false;
  layout_slice(&full, slice_statics(op, SLICE_OFFSETS), slice_statics(op, SLICE_STRIDES));
  return full.offset == given.offset &&
         find_dropped_dims(slice_statics(op, SLICE_SIZES), type_shape(op_result_type(op, 0)), full.strides.items,
                           given.strides.items, dropped);
}

// Dynamic steps can leave a choice among unit dimensions. Those whose strides the result repeats are then kept.
void memref_subview_dropped(const Op *op, BoolVec *dropped) {
  if (slice_dynamics(op, SLICE_STRIDES).size) {
    LOCAL_LAYOUT(source, op_operand_type(op, VIEW_SOURCE));
    LOCAL_LAYOUT(result, op_result_type(op, 0));
    if (find_dropped_dims(slice_statics(op, SLICE_SIZES), type_shape(op_result_type(op, 0)), source.strides.items,
                          result.strides.items, dropped))
      return;
  }
  subview_matches_layout(op, dropped);
}

Type *memref_expanded_type(Type *source, Ints shape, Attr *reassociation) {
  if (memref_has_identity_layout(source)) return contiguous_like(source, shape);
  LOCAL_LAYOUT(layout, source);
  LOCAL_VEC(IntVec, strides);
  while (strides.size < shape.size) vec_push(&strides, 1);
  FOR_EACH(stride, layout.strides) {
    GroupRange group = reassociation_group(reassociation, stride_index);
    for (size_t dim = group.start + group.size; dim-- > group.start; stride = size_mul(stride, shape.items[dim]))
      strides.items[dim] = stride;
  }
  return memref_strided_like(source, shape, layout.offset, strides.span);
}

// The stride of a collapsed group is that of its innermost dimension that is not 1. Fails if the others do not follow.
static bool collapse_strides(Ints sizes, Ints strides, int64_t *collapsed) {
  size_t inner = sizes.size - 1;
  while (inner && sizes.items[inner] == 1) inner--;
  int64_t expected = *collapsed = inner && sizes.items[inner] == DYNAMIC ? DYNAMIC : strides.items[inner];
  for (size_t dim = sizes.size - 1; dim; dim--) {
    expected = size_mul(expected, sizes.items[dim]);
    if (sizes.items[dim - 1] != 1 && !sizes_may_agree(expected, strides.items[dim - 1])) return false;
  }
  return true;
}

Type *memref_collapsed_type(Type *source, Attr *reassociation) {
  LOCAL_VEC(IntVec, shape);
  collapsed_shape(type_shape(source), reassociation, &shape);
  if (memref_has_identity_layout(source)) return contiguous_like(source, shape.span);
  LOCAL_LAYOUT(layout, source);
  LOCAL_VEC(IntVec, strides);
  vec_resize(&strides, shape.size);
  for (size_t dim = 0; dim < shape.size; dim++) {
    GroupRange group = reassociation_group(reassociation, dim);
    if (!collapse_strides(group_of(type_shape(source), group), group_of(layout.strides.span, group),
                          &strides.items[dim]))
      return NULL;
  }
  return memref_strided_like(source, shape.span, layout.offset, strides.span);
}
