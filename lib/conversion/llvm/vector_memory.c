// Lowers the loads and stores of vectors of one dimension, and `vector.type_cast`.
#include "conversion/llvm/descriptor.h"
#include "dialect/memref/memref.h"
#include "dialect/vector/helpers.h"
#include "interfaces/data_layout.h"

// What the accesses have in common.
typedef struct Access {
  Type *vector, *element; // both lowered
  Type *stored;           // the vector as memory holds it: one of wider integers if the buffer pads its elements
  Value *address;         // or a vector of them
  uint64_t alignment;     // the op's own, else the default
} Access;

static Attr *own_alignment(const Op *op) { return op_attr_named(op, str("alignment")); }
static bool is_indexed(const Op *op) { return op_is(op, &vector_gather) || op_is(op, &vector_scatter); }
static bool is_masked(const Op *op) { return op_is(op, &vector_maskedload) || op_is(op, &vector_maskedstore); }

static Type *as_integers(Type *vector, unsigned width) {
  return type_with_element(vector, type_int(vector->context, width));
}

static Type *stored_type(Type *vector, Type *element) {
  if (!type_is_number(element) || padded_width(type_width(element)) == type_width(element)) return vector;
  return as_integers(vector, padded_width(type_width(element)));
}

static Value *emit_padded(Rewriter *rewriter, const Access *access, Value *vector) {
  if (access->stored == access->vector) return vector;
  if (type_is_float(access->element))
    vector = build_as(rewriter, &llvm_bitcast, as_integers(access->vector, type_width(access->element)), vector);
  return build_as(rewriter, &llvm_zext, access->stored, vector);
}

static Value *emit_packed(Rewriter *rewriter, const Access *access, Value *stored) {
  if (access->stored == access->vector) return stored;
  Value *vector = build_as(rewriter, &llvm_trunc, as_integers(access->vector, type_width(access->element)), stored);
  return type_is_float(access->element) ? build_as(rewriter, &llvm_bitcast, access->vector, vector) : vector;
}

// That of a scalar or vector: its size, as a power of two. No allocator promises a scalar more than a word.
static uint64_t default_alignment(Type *type) {
  enum { WORD_BYTES = 8 };
  Type *scalar = type_element_or_self(type);
  if (!type_is_number(scalar)) return layout_preferred_alignment((DataLayout){0}, type);
  uint64_t bits = type_width(scalar) * (type_is_vector(type) ? (uint64_t)type_element_count(type) : 1), bytes = 1;
  while (bytes < (bits + 7) / 8) bytes *= 2;
  return type_is_vector(type) ? bytes : MIN(bytes, WORD_BYTES);
}

// The addresses of a fixed row whose elements lie apart.
static Value *emit_strided_addresses(Rewriter *rewriter, const Access *access, Value *descriptor, size_t dim) {
  Type *type = type_with_element(access->vector, lowered_index_type(rewriter));
  LOCAL_VEC(IntVec, lanes);
  LOCAL_VEC(IntVec, zeros);
  for (int64_t lane = 0; lane < type_dim(type, 0); lane++) vec_push(&lanes, lane);
  vec_resize(&zeros, lanes.size);
  Value *stride = emit_extract_dim(rewriter, descriptor, FIELD_STRIDES, dim),
        *blank = llvm_build_poison(rewriter, type);
  Value *strides = build_as(rewriter, &llvm_insertelement, type, blank, stride, emit_index(rewriter, 0));
  strides = llvm_build_shufflevector(rewriter, strides, blank, zeros.span);
  Value *offsets =
      build_from(rewriter, &llvm_mul, strides, llvm_build_constant(rewriter, type, dense_from_ints(type, lanes.span)));
  return emit_offset(rewriter, access->element, access->address, offsets);
}

// `base` is the group of the memref, which that of its indices follows.
static bool emit_access(Rewriter *rewriter, Op *op, Values operands, size_t base, Type *vector, Access *access) {
  Type *memref = value_type(op_group_value(op, base));
  if (type_rank(vector) > 1 || memref->kind != TYPE_MEMREF) return false;
  bool is_strided = !has_contiguous_rows(memref) && (is_indexed(op) || vector_fixed_count(vector) != 1);
  if (is_strided && (!is_masked(op) || type_is_scalable(vector))) return false;
  *access =
      (Access){.vector = converted_type(rewriter, vector), .element = converted_type(rewriter, type_element(memref))};
  if (!access->vector || !access->element) return false;
  access->stored = is_indexed(op) || is_strided ? access->vector : stored_type(access->vector, access->element);
  access->alignment = default_alignment(lowering_options(rewriter)->aligns_to_vectors && !is_strided ? access->stored
                                                                                                     : access->element);
  if (own_alignment(op) && !is_strided) access->alignment = (uint64_t)attr_int_value(own_alignment(op));
  Value *descriptor = values_at(converted_group(op, operands, base), 0);
  access->address = emit_element_address(rewriter, memref, descriptor, converted_group(op, operands, base + 1), 0);
  if (is_strided) access->address = emit_strided_addresses(rewriter, access, descriptor, type_rank(memref) - 1);
  return true;
}

static void copy_nontemporal(const Op *from, Op *to) {
  Attr *flag = op_attr(from, ACCESS_NONTEMPORAL);
  if (flag && attr_bool_value(flag)) op_set_attr(to, LLVM_NONTEMPORAL, attr_unit(op_context(to)));
}

static bool lower_load(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Access access;
  if (!emit_access(rewriter, op, operands, VECTOR_BASE, result_type(op), &access)) return false;
  Value *loaded = llvm_build_load(rewriter, access.stored, access.address, access.alignment);
  copy_nontemporal(op, value_op(loaded));
  return rewriter_replace_with_value(rewriter, op, emit_packed(rewriter, &access, loaded));
}

static bool lower_store(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Access access;
  if (!emit_access(rewriter, op, operands, VECTOR_STORE_BASE, source_type(op), &access)) return false;
  Value *stored = emit_padded(rewriter, &access, values_at(operands, VECTOR_STORED));
  copy_nontemporal(op, llvm_build_store(rewriter, stored, access.address, access.alignment));
  return rewriter_erase(rewriter, op);
}

// The intrinsics that pack their elements have the alignment on their pointer argument, and only if it is not 1.
static NamedAttr packed_alignment(Rewriter *rewriter, const Op *op) {
  Attr *none = attr_dictionary(rewriter->context, (NamedAttrs){0});
  Attr *aligned = attr_dictionary(rewriter->context, NAMED_ATTRS(NAMED(rewriter, "llvm.align", own_alignment(op))));
  return NAMED(
      rewriter, "arg_attrs",
      attr_array(rewriter->context, op->result_count ? ATTRS(aligned, none, none) : ATTRS(none, aligned, none)));
}

// The verifier compares only the least sizes of a value, its mask and its indices.
static bool vectors_scale_alike(const Op *op) {
  bool is_scalable = type_is_scalable(op_operand_type(op, op->operand_count - 1));
  FOR_VALUES(operand, op_operands(op))
    if (type_is_vector(value_type(operand)) && type_is_scalable(value_type(operand)) != is_scalable) return false;
  return true;
}

// Any access whose last operands are a mask and the value that is stored or passes through.
static bool lower_masked(Rewriter *rewriter, Op *op, Values operands, const void *def) {
  if (!vectors_scale_alike(op)) return false;
  size_t last = operands.size - 1;
  Access access;
  if (masking_op(op) || !emit_access(rewriter, op, operands, VECTOR_BASE, op_operand_type(op, last), &access))
    return false;
  if (is_indexed(op))
    access.address = emit_offset(rewriter, access.element, access.address, values_at(operands, last - 2));
  if (type_is_vector(value_type(access.address)))
    def = op->result_count ? &llvm_intr_masked_gather : &llvm_intr_masked_scatter;
  Value *mask = values_at(operands, last - 1), *value = emit_padded(rewriter, &access, values_at(operands, last));
  bool packs = op_is(op, &vector_expandload) || op_is(op, &vector_compressstore);
  bool has_alignment = !packs || (own_alignment(op) && access.alignment != 1);
  NamedAttr alignment =
      packs && has_alignment
          ? packed_alignment(rewriter, op)
          : NAMED(rewriter, "alignment", attr_int(type_int(rewriter->context, 32), (int64_t)access.alignment));
  Op *call =
      build(rewriter, def,
            .operands = op->result_count ? VALUES(access.address, mask, value) : VALUES(value, access.address, mask),
            .types = (Types){&access.stored, op->result_count}, .named = (NamedAttrs){&alignment, has_alignment});
  if (!op->result_count) return rewriter_erase(rewriter, op);
  return rewriter_replace_with_value(rewriter, op, emit_packed(rewriter, &access, op_result(call, 0)));
}

// Both memrefs are static and contiguous. No descriptor can stand for a cast that repacks.
static bool lower_type_cast(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Type *to = result_type(op), *lowered = converted_type(rewriter, to);
  if (!lowered || !memref_is_bare(source_type(op)) || !memref_is_bare(to) || type_cast_repacks(source_type(op), to))
    return false;
  Value *result = llvm_build_poison(rewriter, lowered);
  for (int64_t field = FIELD_ALLOCATED; field <= FIELD_ALIGNED; field++)
    result = emit_insert(rewriter, result, emit_extract(rewriter, values_at(operands, VECTOR_SOURCE), field), field);
  result = emit_insert(rewriter, result, emit_index(rewriter, 0), FIELD_OFFSET);
  LOCAL_LAYOUT(layout, to);
  FOR_EACH(size, type_shape(to)) {
    result = emit_insert_dim(rewriter, result, emit_index(rewriter, size), FIELD_SIZES, size_index);
    result = emit_insert_dim(rewriter, result, emit_index(rewriter, layout.strides.items[size_index]), FIELD_STRIDES,
                             size_index);
  }
  return rewriter_replace_with_value(rewriter, op, result);
}

const Lowering vector_memory_lowerings[] = {
    {&vector_load, lower_load, NULL},
    {&vector_store, lower_store, NULL},
    {&vector_maskedload, lower_masked, &llvm_intr_masked_load},
    {&vector_maskedstore, lower_masked, &llvm_intr_masked_store},
    {&vector_gather, lower_masked, &llvm_intr_masked_gather},
    {&vector_scatter, lower_masked, &llvm_intr_masked_scatter},
    {&vector_expandload, lower_masked, &llvm_intr_masked_expandload},
    {&vector_compressstore, lower_masked, &llvm_intr_masked_compressstore},
    {&vector_type_cast, lower_type_cast, NULL},
    {0},
};
