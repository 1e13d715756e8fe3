// From memref to llvm: the ops that read descriptors and make new ones. Subviews and reassociating reshapes are left to
// expand-strided-metadata.
#include "conversion/llvm/descriptor.h"
#include "conversion/llvm/frame.h"
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "ir/terms/affine.h"

static bool is_ranked(Type *memref) { return memref->kind == TYPE_MEMREF; }
static Type *plain_pointer(Rewriter *rewriter) { return llvm_ptr_type(rewriter->context, 0); }
static Value *emit_load(Rewriter *rewriter, Type *type, Value *address) {
  return llvm_build_load(rewriter, type, address, 0);
}
static void emit_store(Rewriter *rewriter, Value *value, Value *address) {
  llvm_build_store(rewriter, value, address, 0);
}
static Value *emit_blank(Rewriter *rewriter, const Op *op) {
  return llvm_build_poison(rewriter, converted_type(rewriter, op_result_type(op, 0)));
}
static bool has_lowered_result(Rewriter *rewriter, const Op *op) {
  return converted_type(rewriter, op_result_type(op, 0));
}

// Reads the first `count` fields, up to the offset, of the ranked or unranked memref that is the op's first operand.
static void emit_base_fields(Rewriter *rewriter, const Op *op, Value *descriptor, Value **fields, int64_t count) {
  Type *memref = op_operand_type(op, VIEW_SOURCE), *pointer = descriptor_pointer_type(memref);
  Value *ranked = is_ranked(memref) ? NULL : emit_extract(rewriter, descriptor, FIELD_RANKED);
  for (int64_t field = 0; field < count; field++)
    fields[field] = ranked ? emit_load(rewriter, field == FIELD_OFFSET ? lowered_index_type(rewriter) : pointer,
                                       emit_ranked_field(rewriter, ranked, pointer, field))
                           : emit_extract(rewriter, descriptor, field);
}

// A descriptor for the op's result with the pointers of its first operand.
static Value *emit_same_buffer(Rewriter *rewriter, const Op *op, Value *source) {
  Value *blank = emit_blank(rewriter, op), *pointers[FIELD_OFFSET];
  emit_base_fields(rewriter, op, source, pointers, FIELD_OFFSET);
  return emit_insert(rewriter, emit_insert(rewriter, blank, pointers[FIELD_ALLOCATED], FIELD_ALLOCATED),
                     pointers[FIELD_ALIGNED], FIELD_ALIGNED);
}

// Queries

static Value *emit_unranked_size(Rewriter *rewriter, Value *descriptor, Value *dim) {
  Type *scalar = descriptor_type(plain_pointer(rewriter), lowered_index_type(rewriter), 0);
  Value *offset = llvm_build_gep(rewriter, scalar, emit_extract(rewriter, descriptor, FIELD_RANKED),
                                 INTS(0, FIELD_OFFSET), (Values){0}, 0);
  return emit_load(rewriter, lowered_index_type(rewriter),
                   emit_offset(rewriter, lowered_index_type(rewriter), offset,
                               build_from(rewriter, &llvm_add, emit_index(rewriter, 1), dim)));
}

static Value *emit_indexed_size(Rewriter *rewriter, const Op *op, Value *descriptor, Value *dim) {
  Value *one = emit_index(rewriter, 1), *sizes = emit_extract(rewriter, descriptor, FIELD_SIZES);
  Value *memory = emit_frame_scratch(rewriter, op, value_type(sizes));
  if (!memory) memory = llvm_build_alloca(rewriter, plain_pointer(rewriter), value_type(sizes), one, 0);
  emit_store(rewriter, sizes, memory);
  return emit_load(rewriter, lowered_index_type(rewriter),
                   llvm_build_gep(rewriter, value_type(sizes), memory, INTS(0, LLVM_DYNAMIC_INDEX), VALUES(dim), 0));
}

static Value *emit_size(Rewriter *rewriter, const Op *op, Value *descriptor, Value *index) {
  Type *memref = op_operand_type(op, DIM_SOURCE);
  int64_t dim;
  if (!is_ranked(memref)) return emit_unranked_size(rewriter, descriptor, index);
  bool is_known =
      match_int64(value_constant(op_operand(op, DIM_INDEX)), &dim) || match_int64(value_constant(index), &dim);
  if (!is_known || (uint64_t)dim >= type_rank(memref)) return emit_indexed_size(rewriter, op, descriptor, index);
  int64_t size = type_dim(memref, (size_t)dim);
  return size == DYNAMIC ? emit_extract_dim(rewriter, descriptor, FIELD_SIZES, (size_t)dim)
                         : emit_index(rewriter, size);
}

static bool lower_dim(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  return rewriter_replace_with_value(
      rewriter, op, emit_size(rewriter, op, values_at(operands, DIM_SOURCE), values_at(operands, DIM_INDEX)));
}

static bool lower_rank(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Type *memref = op_operand_type(op, 0);
  return rewriter_replace_with_value(rewriter, op,
                                     is_ranked(memref) ? emit_index(rewriter, (int64_t)type_rank(memref))
                                                       : emit_extract(rewriter, values_at(operands, 0), FIELD_RANK));
}

static bool lower_aligned_pointer(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Type *memref = op_operand_type(op, VIEW_SOURCE), *pointer = descriptor_pointer_type(memref);
  int64_t field = op_attr_named(op, str(MEMREF_OF_ALLOCATION)) ? FIELD_ALLOCATED : FIELD_ALIGNED;
  Value *address = emit_extract(rewriter, values_at(operands, VIEW_SOURCE), is_ranked(memref) ? field : FIELD_RANKED);
  if (!is_ranked(memref)) address = emit_load(rewriter, pointer, emit_ranked_field(rewriter, address, pointer, field));
  return rewriter_replace_with_value(rewriter, op,
                                     build_as(rewriter, &llvm_ptrtoint, lowered_index_type(rewriter), address));
}

static bool lower_metadata(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Value *descriptor = values_at(operands, VIEW_SOURCE), *pointers[FIELD_OFFSET];
  Type *base = op_result_type(op, METADATA_BASE);
  emit_base_fields(rewriter, op, descriptor, pointers, FIELD_OFFSET);
  LOCAL_VEC(ValueVec, results);
  vec_push(&results, emit_static_descriptor(rewriter, base, converted_type(rewriter, base), pointers[FIELD_ALLOCATED],
                                            pointers[FIELD_ALIGNED]));
  vec_push(&results, emit_extract(rewriter, descriptor, FIELD_OFFSET));
  for (int64_t field = FIELD_SIZES; field <= FIELD_STRIDES; field++)
    for (size_t dim = 0; dim < type_rank(op_operand_type(op, VIEW_SOURCE)); dim++)
      vec_push(&results, emit_extract_dim(rewriter, descriptor, field, dim));
  return rewriter_replace(rewriter, op, values_of(results));
}

// Casts

static bool lower_cast(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Type *from = op_operand_type(op, VIEW_SOURCE), *type = converted_type(rewriter, op_result_type(op, 0));
  Value *descriptor = values_at(operands, VIEW_SOURCE);
  if (!type) return false;
  if (type == value_type(descriptor)) return rewriter_replace(rewriter, op, operands);
  if (!is_ranked(from))
    return rewriter_replace_with_value(rewriter, op,
                                       emit_load(rewriter, type, emit_extract(rewriter, descriptor, FIELD_RANKED)));
  Value *ranked = emit_frame_descriptor(rewriter, op_result(op, 0), value_type(descriptor));
  if (ranked)
    emit_store(rewriter, descriptor, ranked);
  else
    ranked = emit_spill(rewriter, descriptor);
  return rewriter_replace_with_value(
      rewriter, op, emit_pack(rewriter, type, VALUES(emit_index(rewriter, (int64_t)type_rank(from)), ranked)));
}

// An unranked descriptor for the op's result, with stack memory behind it.
typedef struct Unranked {
  Value *descriptor, *ranked, *size;
} Unranked;

static Unranked emit_unranked(Rewriter *rewriter, const Op *op, Value *rank) {
  Value *descriptor = emit_insert(rewriter, emit_blank(rewriter, op), rank, FIELD_RANK),
        *size = emit_ranked_size(rewriter, descriptor);
  Value *ranked = emit_frame_bytes(rewriter, op_result(op, 0), size);
  if (!ranked) ranked = llvm_build_alloca(rewriter, plain_pointer(rewriter), type_int(rewriter->context, 8), size, 0);
  return (Unranked){emit_insert(rewriter, descriptor, ranked, FIELD_RANKED), ranked, size};
}

static Value *emit_unranked_space_cast(Rewriter *rewriter, const Op *op, Value *source) {
  Type *from = descriptor_pointer_type(op_operand_type(op, VIEW_SOURCE)),
       *to = descriptor_pointer_type(op_result_type(op, 0));
  Value *rank = emit_extract(rewriter, source, FIELD_RANK), *old = emit_extract(rewriter, source, FIELD_RANKED),
        *pointers[FIELD_OFFSET];
  Unranked result = emit_unranked(rewriter, op, rank);
  for (int64_t i = 0; i < FIELD_OFFSET; i++)
    pointers[i] = emit_load(rewriter, from, emit_ranked_field(rewriter, old, from, i));
  for (int64_t i = 0; i < FIELD_OFFSET; i++) pointers[i] = build_as(rewriter, &llvm_addrspacecast, to, pointers[i]);
  for (int64_t i = 0; i < FIELD_OFFSET; i++)
    emit_store(rewriter, pointers[i], emit_ranked_field(rewriter, result.ranked, to, i));
  Value *old_rest = emit_ranked_field(rewriter, old, from, FIELD_OFFSET),
        *new_rest = emit_ranked_field(rewriter, result.ranked, to, FIELD_OFFSET);
  emit_memcpy(rewriter, new_rest, old_rest,
              build_from(rewriter, &llvm_sub, result.size, emit_index(rewriter, 2 * sizeof(void *))));
  return result.descriptor;
}

static bool lower_space_cast(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Type *memref = op_result_type(op, 0);
  if (!has_lowered_result(rewriter, op)) return false;
  if (!is_ranked(memref))
    return rewriter_replace_with_value(rewriter, op,
                                       emit_unranked_space_cast(rewriter, op, values_at(operands, VIEW_SOURCE)));
  LOCAL_VEC(ValueVec, fields);
  emit_unpack(rewriter, values_at(operands, VIEW_SOURCE), &fields);
  for (size_t i = 0; i < FIELD_OFFSET; i++)
    fields.items[i] = build_as(rewriter, &llvm_addrspacecast, descriptor_pointer_type(memref), fields.items[i]);
  return rewriter_replace_with_value(rewriter, op,
                                     emit_pack(rewriter, converted_type(rewriter, memref), values_of(fields)));
}

// Views

static Value *emit_slice_entry(Rewriter *rewriter, const Op *op, Values operands, SliceList list, size_t dim) {
  Ints statics = slice_statics(op, list);
  if (statics.items[dim] != DYNAMIC) return emit_index(rewriter, statics.items[dim]);
  return values_at(converted_group(op, operands, slice_group(op, list)), count_dynamic(ints_slice(statics, 0, dim)));
}

static bool lower_reinterpret_cast(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  if (!has_lowered_result(rewriter, op)) return false;
  Value *view = emit_same_buffer(rewriter, op, values_at(operands, VIEW_SOURCE));
  view = emit_insert(rewriter, view, emit_slice_entry(rewriter, op, operands, SLICE_OFFSETS, 0), FIELD_OFFSET);
  for (size_t dim = 0; dim < type_rank(op_result_type(op, 0)); dim++) {
    view =
        emit_insert_dim(rewriter, view, emit_slice_entry(rewriter, op, operands, SLICE_SIZES, dim), FIELD_SIZES, dim);
    view = emit_insert_dim(rewriter, view, emit_slice_entry(rewriter, op, operands, SLICE_STRIDES, dim), FIELD_STRIDES,
                           dim);
  }
  return rewriter_replace_with_value(rewriter, op, view);
}

static bool lower_transpose(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Value *source = values_at(operands, VIEW_SOURCE), *view = emit_blank(rewriter, op);
  for (int64_t field = 0; field < FIELD_SIZES; field++)
    view = emit_insert(rewriter, view, emit_extract(rewriter, source, field), field);
  FOR_EACH(from, affine_map_results(attr_map_value(op_attr(op, MEMREF_TRANSPOSE_PERMUTATION)))) {
    for (int64_t field = FIELD_SIZES; field <= FIELD_STRIDES; field++)
      view = emit_insert_dim(rewriter, view, emit_extract_dim(rewriter, source, field, affine_position(from)), field,
                             from_index);
  }
  return rewriter_replace_with_value(rewriter, op, view);
}

static bool lower_view(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  if (!has_lowered_result(rewriter, op)) return false;
  Type *memref = op_result_type(op, 0);
  LOCAL_LAYOUT(layout, memref);
  Value *source = values_at(operands, VIEW_SOURCE), *view = emit_blank(rewriter, op), *stride = NULL, *size = NULL;
  view = emit_insert(rewriter, view, emit_extract(rewriter, source, FIELD_ALLOCATED), FIELD_ALLOCATED);
  Value *start = emit_offset(rewriter, type_int(rewriter->context, 8), emit_extract(rewriter, source, FIELD_ALIGNED),
                             values_at(operands, MEMREF_VIEW_BYTE_SHIFT));
  view = emit_insert(rewriter, view, start, FIELD_ALIGNED);
  view = emit_insert(rewriter, view, emit_index(rewriter, 0), FIELD_OFFSET);
  for (size_t dim = type_rank(memref); dim-- > 0;) {
    Value *inner_size = size;
    size = type_dim(memref, dim) == DYNAMIC ? dynamic_size_of(memref, values_skip(operands, MEMREF_VIEW_SIZES), dim)
                                            : emit_index(rewriter, type_dim(memref, dim));
    view = emit_insert_dim(rewriter, view, size, FIELD_SIZES, dim);
    stride = layout.strides.items[dim] == DYNAMIC ? build_from(rewriter, &llvm_mul, stride, inner_size)
                                                  : emit_index(rewriter, layout.strides.items[dim]);
    view = emit_insert_dim(rewriter, view, stride, FIELD_STRIDES, dim);
  }
  return rewriter_replace_with_value(rewriter, op, view);
}

// memref.reshape

static Value *emit_shape_entry(Rewriter *rewriter, const Op *op, Value *address) {
  return emit_resize(
      rewriter,
      emit_load(rewriter, converted_type(rewriter, type_element(op_operand_type(op, MEMREF_RESHAPE_SHAPE))), address),
      lowered_index_type(rewriter), true);
}

static Value *emit_ranked_reshape(Rewriter *rewriter, const Op *op, Values operands) {
  Type *memref = op_result_type(op, 0);
  LOCAL_LAYOUT(layout, memref);
  Value *view = emit_same_buffer(rewriter, op, values_at(operands, MEMREF_RESHAPE_SOURCE)), *stride = NULL;
  view = emit_insert(rewriter, view, emit_index(rewriter, 0), FIELD_OFFSET);
  for (size_t dim = type_rank(memref); dim-- > 0;) {
    if (layout.strides.items[dim] != DYNAMIC) stride = emit_index(rewriter, layout.strides.items[dim]);
    Value *size = emit_index(rewriter, type_dim(memref, dim) == DYNAMIC ? (int64_t)dim : type_dim(memref, dim));
    if (type_dim(memref, dim) == DYNAMIC)
      size = emit_shape_entry(rewriter, op,
                              emit_element_address(rewriter, op_operand_type(op, MEMREF_RESHAPE_SHAPE),
                                                   values_at(operands, MEMREF_RESHAPE_SHAPE), VALUES(size),
                                                   LLVM_GEP_INBOUNDS | LLVM_GEP_NUW));
    view =
        emit_insert_dim(rewriter, emit_insert_dim(rewriter, view, size, FIELD_SIZES, dim), stride, FIELD_STRIDES, dim);
    stride = build_from(rewriter, &llvm_mul, stride, size);
  }
  return view;
}

// A loop over the dimensions, last first, that fills in the sizes and strides behind `ranked`.
static void emit_shape_loop(Rewriter *rewriter, Op *op, Value *shape, Value *rank, Value *ranked) {
  Type *pointer = descriptor_pointer_type(op_result_type(op, 0));
  Type *layout = llvm_struct_type(
      rewriter->context, TYPES(pointer, pointer, lowered_index_type(rewriter), lowered_index_type(rewriter)), false);
  Value *sizes = llvm_build_gep(rewriter, layout, ranked, INTS(0, FIELD_SIZES), (Values){0}, 0);
  Value *strides = emit_offset(rewriter, lowered_index_type(rewriter), sizes, rank),
        *entries = emit_extract(rewriter, shape, FIELD_ALIGNED);
  Value *one = emit_index(rewriter, 1), *last = build_from(rewriter, &llvm_sub, rank, one);
  Block *rest = emit_split(rewriter, op), *test = block_create(), *body = block_create();
  region_insert(rest->region, rest, test);
  region_insert(rest->region, rest, body);
  Value *dim = block_add_arg(test, lowered_index_type(rewriter), rewriter->loc),
        *stride = block_add_arg(test, lowered_index_type(rewriter), rewriter->loc);
  emit_br(rewriter, test, VALUES(last, one));
  rewriter->at = point_at_end(test);
  emit_cond_br(rewriter, emit_icmp(rewriter, CMPI_SGE, dim, emit_index(rewriter, 0)), body, (Values){0}, rest,
               (Values){0});
  rewriter->at = point_at_end(body);
  Value *size = emit_shape_entry(
      rewriter, op,
      emit_offset(rewriter, converted_type(rewriter, type_element(op_operand_type(op, MEMREF_RESHAPE_SHAPE))), entries,
                  dim));
  emit_store(rewriter, size, emit_offset(rewriter, lowered_index_type(rewriter), sizes, dim));
  emit_store(rewriter, stride, emit_offset(rewriter, lowered_index_type(rewriter), strides, dim));
  Value *outer_stride = build_from(rewriter, &llvm_mul, stride, size);
  emit_br(rewriter, test, VALUES(build_from(rewriter, &llvm_sub, dim, one), outer_stride));
}

static bool lower_reshape(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Type *memref = op_result_type(op, 0);
  if (!has_lowered_result(rewriter, op)) return false;
  if (is_ranked(memref)) return rewriter_replace_with_value(rewriter, op, emit_ranked_reshape(rewriter, op, operands));
  if (!region_takes_many_blocks(op_parent_region(op))) return false;
  Value *shape = values_at(operands, MEMREF_RESHAPE_SHAPE), *rank = emit_extract_dim(rewriter, shape, FIELD_SIZES, 0),
        *fields[FIELD_SIZES];
  Unranked result = emit_unranked(rewriter, op, rank);
  emit_base_fields(rewriter, op, values_at(operands, MEMREF_RESHAPE_SOURCE), fields, FIELD_SIZES);
  for (int64_t i = 0; i < FIELD_SIZES; i++)
    emit_store(rewriter, fields[i], emit_ranked_field(rewriter, result.ranked, descriptor_pointer_type(memref), i));
  emit_shape_loop(rewriter, op, shape, rank, result.ranked);
  return rewriter_replace_with_value(rewriter, op, result.descriptor);
}

const Lowering memref_view_lowerings[] = {
    {&memref_dim, lower_dim, NULL},
    {&memref_rank, lower_rank, NULL},
    {&memref_extract_aligned_pointer_as_index, lower_aligned_pointer, NULL},
    {&memref_extract_strided_metadata, lower_metadata, NULL},
    {&memref_cast, lower_cast, NULL},
    {&memref_memory_space_cast, lower_space_cast, NULL},
    {&memref_reinterpret_cast, lower_reinterpret_cast, NULL},
    {&memref_transpose, lower_transpose, NULL},
    {&memref_view, lower_view, NULL},
    {&memref_reshape, lower_reshape, NULL},
    {0},
};
