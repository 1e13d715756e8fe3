// Building and reading the descriptors of memrefs.
#include "conversion/llvm/descriptor.h"

#include "analysis/ranges.h"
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

Value *emit_extract_dim(Rewriter *rewriter, Value *descriptor, int64_t field, size_t dim) {
  return llvm_build_extractvalue(rewriter, descriptor, INTS(field, (int64_t)dim));
}

Value *emit_insert_dim(Rewriter *rewriter, Value *descriptor, Value *value, int64_t field, size_t dim) {
  return llvm_build_insertvalue(rewriter, descriptor, value, INTS(field, (int64_t)dim));
}

Value *emit_descriptor_start(Rewriter *rewriter, Type *type, Value *allocated, Value *aligned) {
  return emit_insert(rewriter, emit_insert(rewriter, llvm_build_poison(rewriter, type), allocated, FIELD_ALLOCATED),
                     aligned, FIELD_ALIGNED);
}

bool memref_is_bare(Type *memref) {
  if (memref->kind != TYPE_MEMREF || !type_has_static_shape(memref)) return false;
  LOCAL_LAYOUT(layout, memref);
  return layout.is_strided && layout.offset != DYNAMIC && !count_dynamic(layout.strides.span);
}

// As emit_index, but takes the type from the descriptor, since casts are resolved outside any pattern.
static Value *emit_field(Rewriter *rewriter, Type *descriptor, int64_t value) {
  return llvm_build_constant(rewriter, llvm_member_type(descriptor, FIELD_OFFSET),
                             attr_index(rewriter->context, value));
}

Value *emit_static_descriptor(Rewriter *rewriter, Type *memref, Type *type, Value *allocated, Value *aligned) {
  LOCAL_LAYOUT(layout, memref);
  Value *descriptor = emit_descriptor_start(rewriter, type, allocated, aligned);
  descriptor = emit_insert(rewriter, descriptor, emit_field(rewriter, type, layout.offset), FIELD_OFFSET);
  FOR_EACH(stride, layout.strides) {
    descriptor = emit_insert_dim(rewriter, descriptor, emit_field(rewriter, type, type_dim(memref, stride_index)),
                                 FIELD_SIZES, stride_index);
    descriptor = emit_insert_dim(rewriter, descriptor, emit_field(rewriter, type, stride), FIELD_STRIDES, stride_index);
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

void emit_unpack(Rewriter *rewriter, Value *descriptor, ValueVec *fields) {
  FOR_EACH(member, llvm_struct_members(value_type(descriptor))) {
    if (!llvm_is_array(member)) vec_push(fields, emit_extract(rewriter, descriptor, (int64_t)member_index));
    for (size_t dim = 0; llvm_is_array(member) && dim < llvm_array_size(member); dim++)
      vec_push(fields, emit_extract_dim(rewriter, descriptor, (int64_t)member_index, dim));
  }
}

Value *emit_pack(Rewriter *rewriter, Type *descriptor, Values fields) {
  Value *packed = llvm_build_poison(rewriter, descriptor);
  size_t scalars = MIN(fields.size, FIELD_SIZES), rank = (fields.size - scalars) / 2;
  for (size_t i = 0; i < scalars; i++) packed = emit_insert(rewriter, packed, values_at(fields, i), (int64_t)i);
  for (size_t dim = 0; dim < rank; dim++) {
    packed = emit_insert_dim(rewriter, packed, values_at(fields, scalars + dim), FIELD_SIZES, dim);
    packed = emit_insert_dim(rewriter, packed, values_at(fields, scalars + rank + dim), FIELD_STRIDES, dim);
  }
  return packed;
}

Value *emit_buffer_address(Rewriter *rewriter, Type *memref, Value *descriptor) {
  LOCAL_LAYOUT(layout, memref);
  Value *aligned = emit_extract(rewriter, descriptor, FIELD_ALIGNED);
  if (!layout.offset) return aligned;
  Value *offset =
      layout.offset == DYNAMIC ? emit_extract(rewriter, descriptor, FIELD_OFFSET) : emit_index(rewriter, layout.offset);
  return emit_offset(rewriter, converted_type(rewriter, type_element(memref)), aligned, offset);
}

Value *emit_element_address(Rewriter *rewriter, Type *memref, Value *descriptor, Values indices, unsigned flags) {
  LOCAL_LAYOUT(layout, memref);
  FOR_EACH(stride, layout.strides)
    if (range_stride_may_be_negative(memref, stride)) flags &= ~(unsigned)LLVM_GEP_NUW;
  unsigned overflow = (flags & LLVM_GEP_NUSW ? LLVM_NSW : 0) | (flags & LLVM_GEP_NUW ? LLVM_NUW : 0);
  Attrs attrs = ATTRS(attr_int(type_int(rewriter->context, 32), overflow));
  Value *base = emit_buffer_address(rewriter, memref, descriptor), *sum = NULL;
  FOR_VALUES(index, indices) {
    int64_t stride = layout.strides.items[index_index];
    Value *term = index;
    if (stride != 1) {
      Value *factor = stride == DYNAMIC ? emit_extract_dim(rewriter, descriptor, FIELD_STRIDES, index_index)
                                        : emit_index(rewriter, stride);
      term = build_value(rewriter, &llvm_mul, .operands = VALUES(index, factor), .attrs = attrs);
    }
    sum = sum ? build_value(rewriter, &llvm_add, .operands = VALUES(sum, term), .attrs = attrs) : term;
  }
  if (!sum) return base;
  return llvm_build_gep(rewriter, converted_type(rewriter, type_element(memref)), base, INTS(LLVM_DYNAMIC_INDEX),
                        VALUES(sum), flags);
}

// 2 * sizeof(pointer) + (2 * rank + 1) * sizeof(index)
Value *emit_ranked_size(Rewriter *rewriter, Value *unranked) {
  Value *one = emit_index(rewriter, 1), *two = emit_index(rewriter, 2),
        *index_size = emit_index(rewriter, (type_width(lowered_index_type(rewriter)) + 7) / 8);
  Value *pointers = build_from(rewriter, &llvm_mul, two, emit_index(rewriter, POINTER_BYTES));
  Value *count = build_from(rewriter, &llvm_add,
                            build_from(rewriter, &llvm_mul, two, emit_extract(rewriter, unranked, FIELD_RANK)), one);
  return build_from(rewriter, &llvm_add, pointers, build_from(rewriter, &llvm_mul, count, index_size));
}

Value *emit_ranked_field(Rewriter *rewriter, Value *ranked, Type *pointer, int64_t field) {
  return field ? llvm_build_gep(rewriter, pointer, ranked, INTS(field), (Values){0}, 0) : ranked;
}

Value *emit_malloc(Rewriter *rewriter, Value *size) {
  const char *name = lowering_options(rewriter)->generic_functions ? "_mlir_memref_to_llvm_alloc" : "malloc";
  return emit_library_call(rewriter, name, llvm_ptr_type(rewriter->context, 0), VALUES(size));
}

void emit_free(Rewriter *rewriter, Value *pointer) {
  if (llvm_address_space(value_type(pointer)))
    pointer = build_as(rewriter, &llvm_addrspacecast, llvm_ptr_type(rewriter->context, 0), pointer);
  emit_library_call(rewriter, lowering_options(rewriter)->generic_functions ? "_mlir_memref_to_llvm_free" : "free",
                    NULL, VALUES(pointer));
}
