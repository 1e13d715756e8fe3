// Sizes and alignments of the types of the llvm dialect.
#include "dialect/llvm/internal.h"
#include "ir/terms/elements.h"

// Pointers

// The numbers of their entries, of which the last is optional.
enum { POINTER_SIZE, POINTER_ALIGNMENT, POINTER_PREFERRED, POINTER_INDEX };

// That of its own address space, else of space 0, else NULL.
static Attr *pointer_entry(DataLayout layout, Type *type) {
  Attr *value = layout_lookup(layout, type);
  if (!value && llvm_address_space(type)) value = layout_lookup(layout, llvm_ptr_type(type->context, 0));
  return layout_has_numbers(value, POINTER_INDEX, POINTER_INDEX + 1) ? value : NULL;
}

static TypeLayout measure_pointer(LayoutMeasurer *m, Type *type) {
  enum { DEFAULT_BITS = 64 };
  Attr *entry = pointer_entry(m->layout, type);
  if (!entry) return layout_aligned_to_size(DEFAULT_BITS);
  return (TypeLayout){layout_number_at(entry, POINTER_SIZE), layout_bytes_at(entry, POINTER_ALIGNMENT),
                      layout_bytes_at(entry, POINTER_PREFERRED)};
}

static unsigned pointer_index_width(DataLayout layout, Type *type) {
  Attr *entry = pointer_entry(layout, type);
  if (!entry) return INDEX_WIDTH;
  return (unsigned)layout_number_at(entry, elements_count(entry) > POINTER_INDEX ? POINTER_INDEX : POINTER_SIZE);
}

static bool verify_pointer_entry(Op *module, Type *key, Attr *value) {
  return layout_verify_alignments(module, key, value, POINTER_ALIGNMENT, POINTER_INDEX);
}

static bool lowers_alignment(Attr *outer, Attr *inner, size_t index) {
  return layout_bytes_at(outer, index) % layout_bytes_at(inner, index) == 0;
}

static bool may_replace_pointer(Attr *outer, Attr *inner) {
  return !layout_has_numbers(outer, POINTER_ALIGNMENT + 1, POINTER_INDEX + 1) ||
         (lowers_alignment(outer, inner, POINTER_ALIGNMENT) &&
          layout_number_at(outer, POINTER_SIZE) == layout_number_at(inner, POINTER_SIZE));
}

const Model llvm_ptr_models[] = {
    MODEL(LayoutInterface, .measure = measure_pointer, .index_width = pointer_index_width,
          .verify_entry = verify_pointer_entry, .may_replace = may_replace_pointer),
    {0},
};

// Structs

static Attr *struct_entry(DataLayout layout) {
  FOR_EACH(entry, layout_entries(layout)) {
    if (layout_key(entry)->def == &llvm_struct_def && layout_has_numbers(layout_value(entry), 1, 2))
      return layout_value(entry);
  }
  return NULL;
}

// Stops at the start of member `end`, if there is one.
static TypeLayout struct_layout(LayoutMeasurer *m, Type *type, size_t end) {
  uint64_t size = 0, alignment = 1;
  bool is_packed = llvm_struct_is_packed(type);
  FOR_EACH(member, llvm_struct_members(type)) {
    TypeLayout inner = layout_measure(m, member);
    size = layout_round_up(size, is_packed ? 1 : inner.alignment);
    if (member_index == end) return (TypeLayout){8 * size, 1, 1};
    m->offsets = m->offsets * 1000003 + size;
    size += m->is_native ? layout_stride_of(inner) : (inner.bits + 7) / 8;
    alignment = MAX(alignment, inner.alignment);
  }
  Attr *entry = struct_entry(m->layout);
  TypeLayout least = entry ? layout_with_alignments(0, entry) : NO_SIZE;
  return (TypeLayout){8 * layout_round_up(size, is_packed ? 1 : alignment),
                      is_packed ? 1 : MAX(alignment, least.alignment), MAX(alignment, least.preferred_alignment)};
}

uint64_t llvm_member_offset(DataLayout layout, Type *type, size_t index) {
  return struct_layout(&(LayoutMeasurer){.layout = layout}, type, index).bits / 8;
}

static TypeLayout measure_struct(LayoutMeasurer *m, Type *type) { return struct_layout(m, type, SIZE_MAX); }

// The entry of the empty struct holds for all.
static bool verify_struct_entry(Op *module, Type *key, Attr *value) {
  if (llvm_struct_members(key).size) return op_error(module, "cannot set the layout of %T", key);
  return layout_verify_alignments(module, key, value, 0, 1);
}

static bool may_replace_struct(Attr *outer, Attr *inner) {
  return !layout_has_numbers(outer, 1, 2) || lowers_alignment(outer, inner, 0);
}

const Model llvm_struct_models[] = {
    MODEL(LayoutInterface, .measure = measure_struct, .verify_entry = verify_struct_entry,
          .may_replace = may_replace_struct),
    {0},
};

// Arrays, whose entries mean nothing

static TypeLayout measure_array(LayoutMeasurer *m, Type *type) {
  TypeLayout layout = layout_measure(m, type_element(type));
  layout.bits = 8 * layout_stride_of(layout) * llvm_array_size(type);
  return layout;
}

static bool accept_entry(UNUSED Op *module, UNUSED Type *key, UNUSED Attr *value) { return true; }

const Model llvm_array_models[] = {MODEL(LayoutInterface, .measure = measure_array, .verify_entry = accept_entry), {0}};

// PowerPC's pair of doubles

static TypeLayout measure_ppc_fp128(LayoutMeasurer *m, Type *type) { return layout_of_float(m->layout, type, 128); }

const Model llvm_ppc_fp128_models[] = {MODEL(LayoutInterface, .measure = measure_ppc_fp128), {0}};
