// From memref to llvm: the ops that make and free memory.
#include "conversion/llvm/descriptor.h"
#include "dialect/memref/memref.h"
#include "interfaces/data_layout.h"
#include "ir/symbol.h"

// The sizes and strides of a memref with the identity layout.
typedef struct Extent {
  ValueVec sizes;
  Value **strides;
  Value *count;
  Type *memref, *element;
} Extent;

static void extent_free(Extent *extent) {
  vec_free(&extent->sizes);
  free((void *)extent->strides);
}

static Extent emit_extent(Rewriter *rewriter, Type *memref, Values dynamic) {
  Extent extent = {.strides = mem_zeroed(type_rank(memref) + 1, sizeof(Value *)),
                   .memref = memref,
                   .element = converted_type(rewriter, type_element(memref))};
  size_t used = 0;
  FOR_EACH(size, type_shape(memref))
    vec_push(&extent.sizes, size == DYNAMIC ? values_at(dynamic, used++) : emit_index(rewriter, size));
  extent.count = emit_index(rewriter, 1);
  int64_t known = 1;
  for (size_t dim = type_rank(memref); dim-- > 0;) {
    Value *size = extent.sizes.items[dim];
    bool was_one = known == 1;
    known = known == DYNAMIC || type_dim(memref, dim) == DYNAMIC ? DYNAMIC : size_mul(known, type_dim(memref, dim));
    extent.strides[dim] = extent.count;
    extent.count = was_one            ? size
                   : known == DYNAMIC ? build_from(rewriter, &llvm_mul, extent.count, size)
                                      : emit_index(rewriter, known);
  }
  return extent;
}

static Value *emit_bytes(Rewriter *rewriter, const Extent *extent) {
  Value *null = llvm_build_zero(rewriter, llvm_ptr_type(rewriter->context, 0));
  return build_as(rewriter, &llvm_ptrtoint, lowered_index_type(rewriter),
                  emit_offset(rewriter, extent->element, null, extent->count));
}

static bool replace_with_descriptor(Rewriter *rewriter, Op *op, const Extent *extent, Value *allocated,
                                    Value *aligned) {
  Value *descriptor = emit_descriptor_start(rewriter, converted_type(rewriter, extent->memref), allocated, aligned);
  descriptor = emit_insert(rewriter, descriptor, emit_index(rewriter, 0), FIELD_OFFSET);
  FOR_EACH(size, extent->sizes) descriptor = emit_insert_dim(rewriter, descriptor, size, FIELD_SIZES, size_index);
  for (size_t dim = 0; dim < extent->sizes.size; dim++)
    descriptor = emit_insert_dim(rewriter, descriptor, extent->strides[dim], FIELD_STRIDES, dim);
  return rewriter_replace_with_value(rewriter, op, descriptor);
}

static bool can_allocate(Rewriter *rewriter, Type *memref) {
  return converted_type(rewriter, memref) && !type_layout(memref);
}

// The alignment that an op asks for, raised to what accesses to its elements claim; zero if it asks for none.
static uint64_t stated_alignment(const Op *op, size_t slot, Type *element) {
  if (!op_attr(op, slot)) return 0;
  uint64_t needed = layout_alignment(layout_at(op), element);
  return MAX(llvm_number(op, slot), needed);
}

// The least multiple of `alignment` that is not below `value`.
static Value *emit_aligned(Rewriter *rewriter, Value *value, Value *alignment) {
  Value *bumped =
      build_from(rewriter, &llvm_add, value, build_from(rewriter, &llvm_sub, alignment, emit_index(rewriter, 1)));
  return build_from(rewriter, &llvm_sub, bumped, build_from(rewriter, &llvm_urem, bumped, alignment));
}

static Value *in_address_space(Rewriter *rewriter, Value *pointer, Type *memref) {
  Type *type = descriptor_pointer_type(memref);
  return value_type(pointer) == type ? pointer : build_as(rewriter, &llvm_addrspacecast, type, pointer);
}

// It asks for more than it needs where an element may need more alignment than malloc gives.
static bool allocate_with_malloc(Rewriter *rewriter, Op *op, const Extent *extent) {
  Value *bytes = emit_bytes(rewriter, extent), *alignment = NULL;
  Type *element = type_element(extent->memref);
  if (op_attr(op, ALLOC_ALIGNMENT))
    alignment = emit_index(rewriter, (int64_t)stated_alignment(op, ALLOC_ALIGNMENT, extent->element));
  else if (!type_is_number(element) || type_signedness(element) != SIGNLESS)
    alignment = emit_size_of(rewriter, extent->element);
  Value *allocated = in_address_space(
      rewriter, emit_malloc(rewriter, alignment ? build_from(rewriter, &llvm_add, bytes, alignment) : bytes),
      extent->memref);
  Value *address =
      alignment ? emit_aligned(rewriter, build_as(rewriter, &llvm_ptrtoint, lowered_index_type(rewriter), allocated),
                               alignment)
                : NULL;
  return replace_with_descriptor(rewriter, op, extent, allocated,
                                 address ? build_as(rewriter, &llvm_inttoptr, value_type(allocated), address)
                                         : allocated);
}

static uint64_t power_of_two_from(uint64_t number) {
  uint64_t power = 1;
  while (power < number && power >> 62 == 0) power *= 2;
  return power;
}

// aligned_alloc takes only sizes that are multiples of the alignment.
static bool allocate_aligned(Rewriter *rewriter, Op *op, const Extent *extent) {
  enum { LEAST_ALIGNMENT = 16 };
  Value *bytes = emit_bytes(rewriter, extent);
  uint64_t divisor = layout_size(layout_at(op), extent->element),
           alignment = MAX(LEAST_ALIGNMENT, power_of_two_from(divisor));
  if (op_attr(op, ALLOC_ALIGNMENT)) alignment = stated_alignment(op, ALLOC_ALIGNMENT, extent->element);
  FOR_EACH(size, type_shape(extent->memref)) divisor *= size == DYNAMIC ? 1 : (uint64_t)size;
  Value *wanted = emit_index(rewriter, (int64_t)alignment);
  if (divisor % alignment) bytes = emit_aligned(rewriter, bytes, wanted);
  const char *name =
      lowering_options(rewriter)->generic_functions ? "_mlir_memref_to_llvm_aligned_alloc" : "aligned_alloc";
  Value *memory = in_address_space(
      rewriter, emit_library_call(rewriter, name, llvm_ptr_type(rewriter->context, 0), VALUES(wanted, bytes)),
      extent->memref);
  return replace_with_descriptor(rewriter, op, extent, memory, memory);
}

static bool lower_alloc(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Type *memref = op_result_type(op, 0);
  if (!can_allocate(rewriter, memref)) return false;
  CLEANUP(extent_free) Extent extent = emit_extent(rewriter, memref, operands);
  if (op_is(op, &memref_alloc))
    return (lowering_options(rewriter)->aligned_alloc ? allocate_aligned : allocate_with_malloc)(rewriter, op, &extent);
  Value *memory = llvm_build_alloca(rewriter, descriptor_pointer_type(memref), extent.element, extent.count,
                                    stated_alignment(op, ALLOC_ALIGNMENT, extent.element));
  return replace_with_descriptor(rewriter, op, &extent, memory, memory);
}

static bool lower_dealloc(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Type *memref = op_operand_type(op, 0);
  Value *descriptor = values_at(operands, 0);
  emit_free(rewriter, memref->kind == TYPE_MEMREF
                          ? emit_extract(rewriter, descriptor, FIELD_ALLOCATED)
                          : llvm_build_load(rewriter, descriptor_pointer_type(memref),
                                            emit_extract(rewriter, descriptor, FIELD_RANKED), 0));
  return rewriter_erase(rewriter, op);
}

// Globals

static Type *nested_arrays(Rewriter *rewriter, Type *memref) {
  Type *type = converted_type(rewriter, type_element(memref));
  for (size_t dim = type_rank(memref); dim-- > 0;) type = llvm_array_type(type, (uint64_t)type_dim(memref, dim));
  return type;
}

static bool lower_global(Rewriter *rewriter, Op *op, UNUSED Values operands, UNUSED const void *data) {
  Type *memref = attr_type_value(op_attr(op, MEMREF_GLOBAL_TYPE));
  if (!can_allocate(rewriter, memref) || !op_has(op_parent(op), SYMBOL_TABLE)) return false;
  Attr *initial = op_attr(op, MEMREF_GLOBAL_INITIAL_VALUE), *value = attr_has_elements(initial) ? initial : NULL;
  if (attr_is_dense(value) && !type_rank(memref)) value = elements_at(value, 0);
  Type *type = nested_arrays(rewriter, memref);
  LlvmLinkage linkage = symbol_visibility(op) == VISIBILITY_PUBLIC ? LLVM_EXTERNAL : LLVM_PRIVATE;
  Op *global = llvm_build_global(rewriter, op_attr(op, MEMREF_GLOBAL_SYM_NAME), type, linkage,
                                 op_attr(op, MEMREF_GLOBAL_CONSTANT), value);
  uint64_t alignment = stated_alignment(op, MEMREF_GLOBAL_ALIGNMENT, converted_type(rewriter, type_element(memref)));
  if (alignment) op_set_attr(global, LLVM_GLOBAL_ALIGNMENT, attr_i64(rewriter->context, (int64_t)alignment));
  op_set_attr(global, LLVM_GLOBAL_ADDR_SPACE,
              attr_int(type_int(rewriter->context, 32), llvm_address_space(descriptor_pointer_type(memref))));
  if (initial && !value) {
    rewriter_create_block(rewriter, op_region(global, 0), NULL, (Types){0});
    build(rewriter, &llvm_return, .operands = VALUES(llvm_build_undef(rewriter, type)));
  }
  return rewriter_erase(rewriter, op);
}

// A global must never be freed, so its allocated pointer is one that stands out.
static bool lower_get_global(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Type *memref = op_result_type(op, 0);
  if (!can_allocate(rewriter, memref) || !converts_symbols(rewriter)) return false;
  CLEANUP(extent_free) Extent extent = emit_extent(rewriter, memref, operands);
  emit_bytes(rewriter, &extent);
  Type *pointer = descriptor_pointer_type(memref);
  Value *address = build_value(rewriter, &llvm_addressof, .types = TYPES(pointer), .attrs = op_slots(op));
  LOCAL_VEC(IntVec, zeros);
  vec_resize(&zeros, type_rank(memref) + 1);
  Value *first = llvm_build_gep(rewriter, nested_arrays(rewriter, memref), address, zeros.span, (Values){0}, 0);
  Value *marker = llvm_build_constant(rewriter, type_i64(rewriter->context), attr_index(rewriter->context, 0xDEADBEEF));
  return replace_with_descriptor(rewriter, op, &extent, build_as(rewriter, &llvm_inttoptr, pointer, marker), first);
}

// The body runs between saving and restoring the stack pointer.
static bool lower_alloca_scope(Rewriter *rewriter, Op *op, UNUSED Values operands, UNUSED const void *data) {
  Block *body = op_body(op, 0);
  Op *exit = body->last;
  LOCAL_VEC(TypeVec, types);
  LOCAL_VEC(ValueVec, results);
  if (!region_takes_many_blocks(op_parent_region(op)) || !converted_types(rewriter, op_results(op), &types))
    return false;
  Block *rest = emit_split(rewriter, op), *join = rest;
  Value *saved = build_value(rewriter, &llvm_intr_stacksave, .types = TYPES(llvm_ptr_type(rewriter->context, 0)));
  emit_br(rewriter, body, (Values){0});
  region_splice(rest->region, rest, op_region(op, 0));
  if (types.size) {
    join = rewriter_create_block(rewriter, rest->region, rest, types.span);
    emit_br(rewriter, rest, (Values){0});
  }
  rewriter->at = point_before(exit);
  converted_values(rewriter, op_operands(exit), &results);
  build(rewriter, &llvm_intr_stackrestore, .operands = VALUES(saved));
  emit_br(rewriter, join, values_of(results));
  rewriter_erase(rewriter, exit);
  return rewriter_replace(rewriter, op, block_args(join));
}

const Lowering memref_allocation_lowerings[] = {
    {&memref_alloc, lower_alloc, NULL},
    {&memref_alloca, lower_alloc, NULL},
    {&memref_dealloc, lower_dealloc, NULL},
    {&memref_global, lower_global, NULL},
    {&memref_get_global, lower_get_global, NULL},
    {&memref_alloca_scope, lower_alloca_scope, NULL},
    {0},
};
