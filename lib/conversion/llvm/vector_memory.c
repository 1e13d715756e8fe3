// Lowers the loads and stores of vectors of one dimension, and `vector.type_cast`.
#include "conversion/llvm/descriptor.h"
#include "dialect/dlti/layout.h"
#include "dialect/memref/memref.h"
#include "dialect/vector/internal.h"

// What the accesses have in common.
typedef struct Access {
  Type *vector, *element; // both lowered
  Value *address;
  uint64_t alignment; // the op's own, else the default
} Access;

static Attr *own_alignment(const Op *op) { return op_attr_named(op, str("alignment")); }

// `base` is the group of the memref, which that of its indices follows.
static bool emit_access(const Emitter *e, Op *op, Values operands, size_t base, Type *vector, Access *access) {
  Type *memref = value_type(op_group_value(op, base));
  if (type_rank(vector) > 1 || memref->kind != TYPE_MEMREF) return false;
  if (!has_contiguous_rows(memref) && (op_is(op, &vector_gather) || op_is(op, &vector_scatter))) return false;
  *access = (Access){.vector = lowered_type(e, vector), .element = lowered_type(e, type_element(memref))};
  if (!access->vector || !access->element) return false;
  Type *aligned = e->options->aligns_to_vectors ? access->vector : access->element;
  access->alignment = own_alignment(op) ? (uint64_t)attr_int_value(own_alignment(op))
                                        : layout_preferred_alignment((DataLayout){0}, aligned);
  access->address = emit_element_address(e, memref, values_at(converted_group(op, operands, base), 0),
                                         converted_group(op, operands, base + 1), 0);
  return true;
}

static void copy_nontemporal(const Op *from, Op *to) {
  Attr *flag = op_attr(from, ACCESS_NONTEMPORAL);
  if (flag && attr_bool_value(flag)) op_set_attr(to, LLVM_NONTEMPORAL, attr_unit(op_context(to)));
}

static bool lower_load(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Emitter e = emitter_for(rewriter, op);
  Access access;
  if (!emit_access(&e, op, operands, VECTOR_BASE, result_type(op), &access)) return false;
  Value *loaded = llvm_build_load(rewriter, e.loc, access.vector, access.address, access.alignment);
  copy_nontemporal(op, value_op(loaded));
  return rewriter_replace_with_value(rewriter, op, loaded);
}

static bool lower_store(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Emitter e = emitter_for(rewriter, op);
  Access access;
  if (!emit_access(&e, op, operands, VECTOR_STORE_BASE, source_type(op), &access)) return false;
  copy_nontemporal(
      op, llvm_build_store(rewriter, e.loc, values_at(operands, VECTOR_STORED), access.address, access.alignment));
  return rewriter_erase(rewriter, op);
}

// The intrinsics that pack their elements have the alignment on their pointer argument, and only if it is not 1.
static NamedAttr packed_alignment(const Emitter *e, const Op *op) {
  Attr *none = attr_dictionary(e->context, (NamedAttrs){0});
  Attr *aligned = attr_dictionary(e->context, NAMED_ATTRS(NAMED(e, "llvm.align", own_alignment(op))));
  return NAMED(e, "arg_attrs",
               attr_array(e->context, op->result_count ? ATTRS(aligned, none, none) : ATTRS(none, aligned, none)));
}

// Any access whose last operands are a mask and the value that is stored or passes through.
static bool lower_masked(Rewriter *rewriter, Op *op, Values operands, const void *def) {
  Emitter e = emitter_for(rewriter, op);
  size_t last = operands.size - 1;
  Access access;
  if (masking_op(op) || !emit_access(&e, op, operands, VECTOR_BASE, op_operand_type(op, last), &access)) return false;
  if (op_is(op, &vector_gather) || op_is(op, &vector_scatter))
    access.address = emit_offset(&e, access.element, access.address, values_at(operands, last - 2));
  Value *mask = values_at(operands, last - 1), *value = values_at(operands, last);
  bool packs = op_is(op, &vector_expandload) || op_is(op, &vector_compressstore);
  bool has_alignment = !packs || (own_alignment(op) && access.alignment != 1);
  NamedAttr alignment = packs && has_alignment
                            ? packed_alignment(&e, op)
                            : NAMED(&e, "alignment", attr_int(type_int(e.context, 32), (int64_t)access.alignment));
  return REPLACE_WITH_NEW(
      rewriter, op, def,
      .operands = op->result_count ? VALUES(access.address, mask, value) : VALUES(value, access.address, mask),
      .types = (Types){&access.vector, op->result_count}, .named = (NamedAttrs){&alignment, has_alignment});
}

// Both memrefs are static and contiguous.
static bool lower_type_cast(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Emitter e = emitter_for(rewriter, op);
  Type *to = result_type(op), *lowered = lowered_type(&e, to);
  if (!lowered || !memref_is_bare(source_type(op)) || !memref_is_bare(to)) return false;
  Value *result = llvm_build_poison(rewriter, e.loc, lowered);
  for (int64_t field = FIELD_ALLOCATED; field <= FIELD_ALIGNED; field++)
    result = emit_insert(&e, result, emit_extract(&e, values_at(operands, 0), field), field);
  result = emit_insert(&e, result, emit_index(&e, 0), FIELD_OFFSET);
  LOCAL_LAYOUT(layout, to);
  FOR_EACH(size, type_shape(to)) {
    result = emit_insert_dim(&e, result, emit_index(&e, size), FIELD_SIZES, size_index);
    result = emit_insert_dim(&e, result, emit_index(&e, layout.strides.items[size_index]), FIELD_STRIDES, size_index);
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
