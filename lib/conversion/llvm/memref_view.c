// From memref to llvm: the ops that read descriptors and make new ones. Subviews and reassociating reshapes are left to
// expand-strided-metadata.
#include "conversion/llvm/descriptor.h"
#include "conversion/llvm/frame.h"
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "ir/terms/affine.h"

static bool is_ranked(Type *memref) { return memref->kind == TYPE_MEMREF; }
static Type *plain_pointer(const Emitter *e) { return llvm_ptr_type(e->context, 0); }
static Value *emit_load(const Emitter *e, Type *type, Value *address) {
  return llvm_build_load(e->rewriter, e->loc, type, address, 0);
}
static void emit_store(const Emitter *e, Value *value, Value *address) {
  llvm_build_store(e->rewriter, e->loc, value, address, 0);
}
static Value *emit_blank(const Emitter *e, const Op *op) {
  return llvm_build_poison(e->rewriter, e->loc, lowered_type(e, op_result_type(op, 0)));
}
static bool has_lowered_result(const Emitter *e, const Op *op) { return lowered_type(e, op_result_type(op, 0)); }

// Reads the first `count` fields, up to the offset, of the ranked or unranked memref that is the op's first operand.
static void emit_base_fields(const Emitter *e, const Op *op, Value *descriptor, Value **fields, int64_t count) {
  Type *memref = op_operand_type(op, 0), *pointer = descriptor_pointer_type(memref);
  Value *ranked = is_ranked(memref) ? NULL : emit_extract(e, descriptor, FIELD_RANKED);
  for (int64_t field = 0; field < count; field++)
    fields[field] =
        ranked ? emit_load(e, field == FIELD_OFFSET ? e->index : pointer, emit_ranked_field(e, ranked, pointer, field))
               : emit_extract(e, descriptor, field);
}

// A descriptor for the op's result with the pointers of its first operand.
static Value *emit_same_buffer(const Emitter *e, const Op *op, Value *source) {
  Value *blank = emit_blank(e, op), *pointers[FIELD_OFFSET];
  emit_base_fields(e, op, source, pointers, FIELD_OFFSET);
  return emit_insert(e, emit_insert(e, blank, pointers[FIELD_ALLOCATED], FIELD_ALLOCATED), pointers[FIELD_ALIGNED],
                     FIELD_ALIGNED);
}

// Queries

static Value *emit_unranked_size(const Emitter *e, Value *descriptor, Value *dim) {
  Type *scalar = descriptor_type(plain_pointer(e), e->index, 0);
  Value *offset = llvm_build_gep(e->rewriter, e->loc, scalar, emit_extract(e, descriptor, FIELD_RANKED),
                                 INTS(0, FIELD_OFFSET), (Values){0}, 0);
  return emit_load(e, e->index, emit_offset(e, e->index, offset, EMIT(e, &llvm_add, emit_index(e, 1), dim)));
}

static Value *emit_indexed_size(const Emitter *e, const Op *op, Value *descriptor, Value *dim) {
  Value *one = emit_index(e, 1), *sizes = emit_extract(e, descriptor, FIELD_SIZES);
  Value *memory = emit_frame_scratch(e, op, value_type(sizes));
  if (!memory) memory = llvm_build_alloca(e->rewriter, e->loc, plain_pointer(e), value_type(sizes), one, 0);
  emit_store(e, sizes, memory);
  return emit_load(
      e, e->index,
      llvm_build_gep(e->rewriter, e->loc, value_type(sizes), memory, INTS(0, LLVM_DYNAMIC_INDEX), VALUES(dim), 0));
}

static Value *emit_size(const Emitter *e, const Op *op, Value *descriptor, Value *index) {
  Type *memref = op_operand_type(op, DIM_SOURCE);
  int64_t dim;
  if (!is_ranked(memref)) return emit_unranked_size(e, descriptor, index);
  bool is_known =
      match_int64(value_constant(op_operand(op, DIM_INDEX)), &dim) || match_int64(value_constant(index), &dim);
  if (!is_known || (uint64_t)dim >= type_rank(memref)) return emit_indexed_size(e, op, descriptor, index);
  int64_t size = type_dim(memref, (size_t)dim);
  return size == DYNAMIC ? emit_extract_dim(e, descriptor, FIELD_SIZES, (size_t)dim) : emit_index(e, size);
}

static bool lower_dim(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Emitter e = emitter_for(rewriter, op);
  return rewriter_replace_with_value(
      rewriter, op, emit_size(&e, op, values_at(operands, DIM_SOURCE), values_at(operands, DIM_INDEX)));
}

static bool lower_rank(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Emitter e = emitter_for(rewriter, op);
  Type *memref = op_operand_type(op, 0);
  return rewriter_replace_with_value(rewriter, op,
                                     is_ranked(memref) ? emit_index(&e, (int64_t)type_rank(memref))
                                                       : emit_extract(&e, values_at(operands, 0), FIELD_RANK));
}

static bool lower_aligned_pointer(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Emitter e = emitter_for(rewriter, op);
  Type *memref = op_operand_type(op, 0), *pointer = descriptor_pointer_type(memref);
  int64_t field = op_attr_named(op, str(MEMREF_OF_ALLOCATION)) ? FIELD_ALLOCATED : FIELD_ALIGNED;
  Value *address = emit_extract(&e, values_at(operands, 0), is_ranked(memref) ? field : FIELD_RANKED);
  if (!is_ranked(memref)) address = emit_load(&e, pointer, emit_ranked_field(&e, address, pointer, field));
  return rewriter_replace_with_value(rewriter, op, EMIT_AS(&e, &llvm_ptrtoint, e.index, address));
}

static bool lower_metadata(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Emitter e = emitter_for(rewriter, op);
  Value *descriptor = values_at(operands, 0), *pointers[FIELD_OFFSET];
  Type *base = op_result_type(op, METADATA_BASE);
  emit_base_fields(&e, op, descriptor, pointers, FIELD_OFFSET);
  LOCAL_VEC(ValueVec, results);
  vec_push(&results, emit_static_descriptor(&e, base, lowered_type(&e, base), pointers[FIELD_ALLOCATED],
                                            pointers[FIELD_ALIGNED]));
  vec_push(&results, emit_extract(&e, descriptor, FIELD_OFFSET));
  for (int64_t field = FIELD_SIZES; field <= FIELD_STRIDES; field++)
    for (size_t dim = 0; dim < type_rank(op_operand_type(op, 0)); dim++)
      vec_push(&results, emit_extract_dim(&e, descriptor, field, dim));
  return rewriter_replace(rewriter, op, values_of(results));
}

// Casts

static bool lower_cast(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Emitter e = emitter_for(rewriter, op);
  Type *from = op_operand_type(op, 0), *type = lowered_type(&e, op_result_type(op, 0));
  Value *descriptor = values_at(operands, 0);
  if (!type) return false;
  if (type == value_type(descriptor)) return rewriter_replace(rewriter, op, operands);
  if (!is_ranked(from))
    return rewriter_replace_with_value(rewriter, op, emit_load(&e, type, emit_extract(&e, descriptor, FIELD_RANKED)));
  Value *ranked = emit_frame_descriptor(&e, op_result(op, 0), value_type(descriptor));
  if (ranked)
    emit_store(&e, descriptor, ranked);
  else
    ranked = emit_spill(&e, descriptor);
  return rewriter_replace_with_value(rewriter, op,
                                     emit_pack(&e, type, VALUES(emit_index(&e, (int64_t)type_rank(from)), ranked)));
}

// An unranked descriptor for the op's result, with stack memory behind it.
typedef struct Unranked {
  Value *descriptor, *ranked, *size;
} Unranked;

static Unranked emit_unranked(const Emitter *e, const Op *op, Value *rank) {
  Value *descriptor = emit_insert(e, emit_blank(e, op), rank, FIELD_RANK), *size = emit_ranked_size(e, descriptor);
  Value *ranked = emit_frame_bytes(e, op_result(op, 0), size);
  if (!ranked) ranked = llvm_build_alloca(e->rewriter, e->loc, plain_pointer(e), type_int(e->context, 8), size, 0);
  return (Unranked){emit_insert(e, descriptor, ranked, FIELD_RANKED), ranked, size};
}

static Value *emit_unranked_space_cast(const Emitter *e, const Op *op, Value *source) {
  Type *from = descriptor_pointer_type(op_operand_type(op, 0)), *to = descriptor_pointer_type(op_result_type(op, 0));
  Value *rank = emit_extract(e, source, FIELD_RANK), *old = emit_extract(e, source, FIELD_RANKED),
        *pointers[FIELD_OFFSET];
  Unranked result = emit_unranked(e, op, rank);
  for (int64_t i = 0; i < FIELD_OFFSET; i++) pointers[i] = emit_load(e, from, emit_ranked_field(e, old, from, i));
  for (int64_t i = 0; i < FIELD_OFFSET; i++) pointers[i] = EMIT_AS(e, &llvm_addrspacecast, to, pointers[i]);
  for (int64_t i = 0; i < FIELD_OFFSET; i++) emit_store(e, pointers[i], emit_ranked_field(e, result.ranked, to, i));
  Value *old_rest = emit_ranked_field(e, old, from, FIELD_OFFSET),
        *new_rest = emit_ranked_field(e, result.ranked, to, FIELD_OFFSET);
  emit_memcpy(e, new_rest, old_rest, EMIT(e, &llvm_sub, result.size, emit_index(e, 2 * sizeof(void *))));
  return result.descriptor;
}

static bool lower_space_cast(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Emitter e = emitter_for(rewriter, op);
  Type *memref = op_result_type(op, 0);
  if (!has_lowered_result(&e, op)) return false;
  if (!is_ranked(memref))
    return rewriter_replace_with_value(rewriter, op, emit_unranked_space_cast(&e, op, values_at(operands, 0)));
  LOCAL_VEC(ValueVec, fields);
  emit_unpack(&e, values_at(operands, 0), &fields);
  for (size_t i = 0; i < FIELD_OFFSET; i++)
    fields.items[i] = EMIT_AS(&e, &llvm_addrspacecast, descriptor_pointer_type(memref), fields.items[i]);
  return rewriter_replace_with_value(rewriter, op, emit_pack(&e, lowered_type(&e, memref), values_of(fields)));
}

// Views

static Value *emit_slice_entry(const Emitter *e, const Op *op, Values operands, SliceList list, size_t dim) {
  Ints statics = slice_statics(op, list);
  if (statics.items[dim] != DYNAMIC) return emit_index(e, statics.items[dim]);
  return values_at(converted_group(op, operands, slice_group(op, list)), count_dynamic(ints_slice(statics, 0, dim)));
}

static bool lower_reinterpret_cast(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Emitter e = emitter_for(rewriter, op);
  if (!has_lowered_result(&e, op)) return false;
  Value *view = emit_same_buffer(&e, op, values_at(operands, 0));
  view = emit_insert(&e, view, emit_slice_entry(&e, op, operands, SLICE_OFFSETS, 0), FIELD_OFFSET);
  for (size_t dim = 0; dim < type_rank(op_result_type(op, 0)); dim++) {
    view = emit_insert_dim(&e, view, emit_slice_entry(&e, op, operands, SLICE_SIZES, dim), FIELD_SIZES, dim);
    view = emit_insert_dim(&e, view, emit_slice_entry(&e, op, operands, SLICE_STRIDES, dim), FIELD_STRIDES, dim);
  }
  return rewriter_replace_with_value(rewriter, op, view);
}

static bool lower_transpose(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Emitter e = emitter_for(rewriter, op);
  Value *source = values_at(operands, 0), *view = emit_blank(&e, op);
  for (int64_t field = 0; field < FIELD_SIZES; field++)
    view = emit_insert(&e, view, emit_extract(&e, source, field), field);
  FOR_EACH(from, affine_map_results(attr_map_value(op_attr(op, TRANSPOSE_MAP)))) {
    for (int64_t field = FIELD_SIZES; field <= FIELD_STRIDES; field++)
      view = emit_insert_dim(&e, view, emit_extract_dim(&e, source, field, affine_position(from)), field, from_index);
  }
  return rewriter_replace_with_value(rewriter, op, view);
}

static bool lower_view(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Emitter e = emitter_for(rewriter, op);
  if (!has_lowered_result(&e, op)) return false;
  Type *memref = op_result_type(op, 0);
  LOCAL_LAYOUT(layout, memref);
  Value *source = values_at(operands, VIEW_SOURCE), *view = emit_blank(&e, op), *stride = NULL, *size = NULL;
  view = emit_insert(&e, view, emit_extract(&e, source, FIELD_ALLOCATED), FIELD_ALLOCATED);
  Value *start =
      emit_offset(&e, type_int(e.context, 8), emit_extract(&e, source, FIELD_ALIGNED), values_at(operands, VIEW_SHIFT));
  view = emit_insert(&e, view, start, FIELD_ALIGNED);
  view = emit_insert(&e, view, emit_index(&e, 0), FIELD_OFFSET);
  for (size_t dim = type_rank(memref); dim-- > 0;) {
    Value *inner_size = size;
    size = type_dim(memref, dim) == DYNAMIC ? dynamic_size_of(memref, values_skip(operands, VIEW_SIZES), dim)
                                            : emit_index(&e, type_dim(memref, dim));
    view = emit_insert_dim(&e, view, size, FIELD_SIZES, dim);
    stride = layout.strides.items[dim] == DYNAMIC ? EMIT(&e, &llvm_mul, stride, inner_size)
                                                  : emit_index(&e, layout.strides.items[dim]);
    view = emit_insert_dim(&e, view, stride, FIELD_STRIDES, dim);
  }
  return rewriter_replace_with_value(rewriter, op, view);
}

// memref.reshape

enum { RESHAPED, NEW_SHAPE };

static Value *emit_shape_entry(const Emitter *e, const Op *op, Value *address) {
  return emit_resize(e, emit_load(e, lowered_type(e, type_element(op_operand_type(op, NEW_SHAPE))), address), e->index,
                     true);
}

static Value *emit_ranked_reshape(const Emitter *e, const Op *op, Values operands) {
  Type *memref = op_result_type(op, 0);
  LOCAL_LAYOUT(layout, memref);
  Value *view = emit_same_buffer(e, op, values_at(operands, RESHAPED)), *stride = NULL;
  view = emit_insert(e, view, emit_index(e, 0), FIELD_OFFSET);
  for (size_t dim = type_rank(memref); dim-- > 0;) {
    if (layout.strides.items[dim] != DYNAMIC) stride = emit_index(e, layout.strides.items[dim]);
    Value *size = emit_index(e, type_dim(memref, dim) == DYNAMIC ? (int64_t)dim : type_dim(memref, dim));
    if (type_dim(memref, dim) == DYNAMIC)
      size = emit_shape_entry(e, op,
                              emit_element_address(e, op_operand_type(op, NEW_SHAPE), values_at(operands, NEW_SHAPE),
                                                   VALUES(size), LLVM_GEP_INBOUNDS | LLVM_GEP_NUW));
    view = emit_insert_dim(e, emit_insert_dim(e, view, size, FIELD_SIZES, dim), stride, FIELD_STRIDES, dim);
    stride = EMIT(e, &llvm_mul, stride, size);
  }
  return view;
}

// A loop over the dimensions, last first, that fills in the sizes and strides behind `ranked`.
static void emit_shape_loop(const Emitter *e, Op *op, Value *shape, Value *rank, Value *ranked) {
  Type *pointer = descriptor_pointer_type(op_result_type(op, 0));
  Type *layout = llvm_struct_type(e->context, TYPES(pointer, pointer, e->index, e->index), false);
  Value *sizes = llvm_build_gep(e->rewriter, e->loc, layout, ranked, INTS(0, FIELD_SIZES), (Values){0}, 0);
  Value *strides = emit_offset(e, e->index, sizes, rank), *entries = emit_extract(e, shape, FIELD_ALIGNED);
  Value *one = emit_index(e, 1), *last = EMIT(e, &llvm_sub, rank, one);
  Block *rest = emit_split(e, op), *test = block_create(), *body = block_create();
  region_insert(rest->region, rest, test);
  region_insert(rest->region, rest, body);
  Value *dim = block_add_arg(test, e->index, e->loc), *stride = block_add_arg(test, e->index, e->loc);
  emit_br(e, test, VALUES(last, one));
  e->rewriter->at = point_at_end(test);
  emit_cond_br(e, emit_icmp(e, CMPI_SGE, dim, emit_index(e, 0)), body, (Values){0}, rest, (Values){0});
  e->rewriter->at = point_at_end(body);
  Value *size = emit_shape_entry(
      e, op, emit_offset(e, lowered_type(e, type_element(op_operand_type(op, NEW_SHAPE))), entries, dim));
  emit_store(e, size, emit_offset(e, e->index, sizes, dim));
  emit_store(e, stride, emit_offset(e, e->index, strides, dim));
  Value *outer_stride = EMIT(e, &llvm_mul, stride, size);
  emit_br(e, test, VALUES(EMIT(e, &llvm_sub, dim, one), outer_stride));
}

static bool lower_reshape(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Emitter e = emitter_for(rewriter, op);
  Type *memref = op_result_type(op, 0);
  if (!has_lowered_result(&e, op)) return false;
  if (is_ranked(memref)) return rewriter_replace_with_value(rewriter, op, emit_ranked_reshape(&e, op, operands));
  if (!region_takes_many_blocks(op_parent_region(op))) return false;
  Value *shape = values_at(operands, NEW_SHAPE), *rank = emit_extract_dim(&e, shape, FIELD_SIZES, 0),
        *fields[FIELD_SIZES];
  Unranked result = emit_unranked(&e, op, rank);
  emit_base_fields(&e, op, values_at(operands, RESHAPED), fields, FIELD_SIZES);
  for (int64_t i = 0; i < FIELD_SIZES; i++)
    emit_store(&e, fields[i], emit_ranked_field(&e, result.ranked, descriptor_pointer_type(memref), i));
  emit_shape_loop(&e, op, shape, rank, result.ranked);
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
