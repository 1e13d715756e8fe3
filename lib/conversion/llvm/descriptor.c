// Building and reading the descriptors of memrefs.
#include "conversion/llvm/descriptor.h"

#include "dialect/common/ranges.h"
#include "dialect/memref/memref.h"

enum { POINTER_BYTES = 8, ADDRESS_SPACE_LIMIT = (1 << 24) - 1 };

Type *descriptor_pointer_type(Type *memref) {
  Attr *space = type_memory_space(memref);
  int64_t number = 0;
  if (space && (!match_int64(space, &number) || number < 0 || number > ADDRESS_SPACE_LIMIT)) return NULL;
  return llvm_ptr_type(memref->context, (unsigned)number);
}

Type *descriptor_type(Type *pointer, Type *index, size_t rank) {
  Type *array = llvm_array_type(index, rank), *fields[] = {pointer, pointer, index, array, array};
  return llvm_struct_type(index->context, (Types){fields, rank ? COUNT(fields) : FIELD_SIZES}, false);
}

Value *emit_extract_dim(const Emitter *e, Value *descriptor, int64_t field, size_t dim) {
  return llvm_build_extractvalue(e->rewriter, e->loc, descriptor, INTS(field, (int64_t)dim));
}

Value *emit_insert_dim(const Emitter *e, Value *descriptor, Value *value, int64_t field, size_t dim) {
  return llvm_build_insertvalue(e->rewriter, e->loc, descriptor, value, INTS(field, (int64_t)dim));
}

Value *emit_descriptor_start(const Emitter *e, Type *type, Value *allocated, Value *aligned) {
  return emit_insert(e, emit_insert(e, llvm_build_poison(e->rewriter, e->loc, type), allocated, FIELD_ALLOCATED),
                     aligned, FIELD_ALIGNED);
}

bool memref_is_bare(Type *memref) {
  if (memref->kind != TYPE_MEMREF || !type_has_static_shape(memref)) return false;
  LOCAL_LAYOUT(layout, memref);
  return layout.is_strided && layout.offset != DYNAMIC && !count_dynamic(layout.strides.span);
}

Value *emit_static_descriptor(const Emitter *e, Type *memref, Type *type, Value *allocated, Value *aligned) {
  LOCAL_LAYOUT(layout, memref);
  Value *descriptor = emit_descriptor_start(e, type, allocated, aligned);
  descriptor = emit_insert(e, descriptor, emit_index(e, layout.offset), FIELD_OFFSET);
  FOR_EACH(stride, layout.strides) {
    descriptor =
        emit_insert_dim(e, descriptor, emit_index(e, type_dim(memref, stride_index)), FIELD_SIZES, stride_index);
    descriptor = emit_insert_dim(e, descriptor, emit_index(e, stride), FIELD_STRIDES, stride_index);
  }
  return descriptor;
}

void descriptor_field_types(Type *descriptor, TypeVec *types) {
  FOR_EACH(member, llvm_struct_members(descriptor)) {
    if (!llvm_is_array(member)) vec_push(types, member);
    for (size_t dim = 0; llvm_is_array(member) && dim < llvm_array_size(member); dim++)
      vec_push(types, type_element(member));
  }
}

void emit_unpack(const Emitter *e, Value *descriptor, ValueVec *fields) {
  FOR_EACH(member, llvm_struct_members(value_type(descriptor))) {
    if (!llvm_is_array(member)) vec_push(fields, emit_extract(e, descriptor, (int64_t)member_index));
    for (size_t dim = 0; llvm_is_array(member) && dim < llvm_array_size(member); dim++)
      vec_push(fields, emit_extract_dim(e, descriptor, (int64_t)member_index, dim));
  }
}

Value *emit_pack(const Emitter *e, Type *descriptor, Values fields) {
  Value *packed = llvm_build_poison(e->rewriter, e->loc, descriptor);
  size_t scalars = MIN(fields.size, FIELD_SIZES), rank = (fields.size - scalars) / 2;
  for (size_t i = 0; i < scalars; i++) packed = emit_insert(e, packed, values_at(fields, i), (int64_t)i);
  for (size_t dim = 0; dim < rank; dim++) {
    packed = emit_insert_dim(e, packed, values_at(fields, scalars + dim), FIELD_SIZES, dim);
    packed = emit_insert_dim(e, packed, values_at(fields, scalars + rank + dim), FIELD_STRIDES, dim);
  }
  return packed;
}

Value *emit_buffer_address(const Emitter *e, Type *memref, Value *descriptor) {
  LOCAL_LAYOUT(layout, memref);
  Value *aligned = emit_extract(e, descriptor, FIELD_ALIGNED);
  if (!layout.offset) return aligned;
  Value *offset = layout.offset == DYNAMIC ? emit_extract(e, descriptor, FIELD_OFFSET) : emit_index(e, layout.offset);
  return emit_offset(e, lowered_type(e, type_element(memref)), aligned, offset);
}

Value *emit_element_address(const Emitter *e, Type *memref, Value *descriptor, Values indices, unsigned flags) {
  LOCAL_LAYOUT(layout, memref);
  FOR_EACH(stride, layout.strides)
    if (range_stride_may_be_negative(memref, stride)) flags &= ~(unsigned)LLVM_GEP_NUW;
  unsigned overflow = (flags & LLVM_GEP_NUSW ? LLVM_NSW : 0) | (flags & LLVM_GEP_NUW ? LLVM_NUW : 0);
  Attrs attrs = ATTRS(attr_int(type_int(e->context, 32), overflow));
  Value *base = emit_buffer_address(e, memref, descriptor), *sum = NULL;
  FOR_VALUES(index, indices) {
    int64_t stride = layout.strides.items[index_index];
    Value *term = index;
    if (stride != 1) {
      Value *factor =
          stride == DYNAMIC ? emit_extract_dim(e, descriptor, FIELD_STRIDES, index_index) : emit_index(e, stride);
      term = BUILD_VALUE(e->rewriter, &llvm_mul, e->loc, .operands = VALUES(index, factor), .attrs = attrs);
    }
    sum = sum ? BUILD_VALUE(e->rewriter, &llvm_add, e->loc, .operands = VALUES(sum, term), .attrs = attrs) : term;
  }
  if (!sum) return base;
  return llvm_build_gep(e->rewriter, e->loc, lowered_type(e, type_element(memref)), base, INTS(LLVM_DYNAMIC_INDEX),
                        VALUES(sum), flags);
}

// 2 * sizeof(pointer) + (2 * rank + 1) * sizeof(index)
Value *emit_ranked_size(const Emitter *e, Value *unranked) {
  Value *one = emit_index(e, 1), *two = emit_index(e, 2), *index_size = emit_index(e, (type_width(e->index) + 7) / 8);
  Value *pointers = EMIT(e, &llvm_mul, two, emit_index(e, POINTER_BYTES));
  Value *count = EMIT(e, &llvm_add, EMIT(e, &llvm_mul, two, emit_extract(e, unranked, FIELD_RANK)), one);
  return EMIT(e, &llvm_add, pointers, EMIT(e, &llvm_mul, count, index_size));
}

Value *emit_ranked_field(const Emitter *e, Value *ranked, Type *pointer, int64_t field) {
  return field ? llvm_build_gep(e->rewriter, e->loc, pointer, ranked, INTS(field), (Values){0}, 0) : ranked;
}

Value *emit_malloc(const Emitter *e, Value *size) {
  const char *name = e->options->generic_functions ? "_mlir_memref_to_llvm_alloc" : "malloc";
  return emit_library_call(e, name, llvm_ptr_type(e->context, 0), VALUES(size));
}

void emit_free(const Emitter *e, Value *pointer) {
  if (llvm_address_space(value_type(pointer)))
    pointer = EMIT_AS(e, &llvm_addrspacecast, llvm_ptr_type(e->context, 0), pointer);
  emit_library_call(e, e->options->generic_functions ? "_mlir_memref_to_llvm_free" : "free", NULL, VALUES(pointer));
}
