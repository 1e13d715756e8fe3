// Sizes and alignments of builtin types, and the entries that set them.
#include "interfaces/data_layout.h"

#include "ir/context/context.h"
#include "ir/terms/elements.h"
#include "support/stack.h"

DEFINE_INTERFACE(LayoutSpecInterface);
DEFINE_INTERFACE(LayoutInterface);

static Attr *find_value(Attrs entries, const void *key) {
  FOR_EACH(entry, entries)
    if (layout_key(entry) == key) return layout_value(entry);
  return NULL;
}

// The entries of the first spec among the attributes of a module. Returns whether there is one.
static bool own_entries(const Op *op, Attrs *entries) {
  FOR_EACH(attr, attr_entries(op_is(op, &builtin_module) ? op_discardables(op) : NULL)) {
    const LayoutSpecInterface *spec = attr.value->def ? term_model(attr.value, LayoutSpecInterface) : NULL;
    if (!spec) continue;
    *entries = spec->entries(attr.value);
    return true;
  }
  return false;
}

DataLayout layout_at(const Op *op) {
  DataLayout layout = {.scope = op};
  for (; op; op = op_parent(op)) {
    Attrs outer;
    if (!own_entries(op, &outer)) continue;
    LOCAL_VEC(AttrVec, entries);
    vec_append(&entries, layout_entries(layout));
    FOR_EACH(entry, outer)
      if (!layout_lookup(layout, layout_key(entry))) vec_push(&entries, entry);
    layout.spec = attr_array(op_context(op), entries.span);
  }
  return layout;
}

Attr *layout_lookup(DataLayout layout, const void *key) { return find_value(layout_entries(layout), key); }

Attr *layout_entry(DataLayout layout, const char *key) {
  return layout.spec ? layout_lookup(layout, attr_string(layout.spec->context, str(key))) : NULL;
}

bool layout_is_big_endian(DataLayout layout) {
  Attr *order = layout_entry(layout, "dlti.endianness");
  return attr_is(order, ATTR_STRING) && str_is(attr_str(order), "big");
}

bool layout_has_numbers(Attr *value, size_t least, size_t most) {
  return attr_is(value, ATTR_DENSE) && type_is_int(type_element(elements_type(value)), 64) &&
         elements_count(value) >= least && elements_count(value) <= most;
}

uint64_t layout_number_at(Attr *value, size_t index) { return (uint64_t)dense_int(value, index); }
uint64_t layout_bytes_at(Attr *value, size_t index) { return MAX(layout_number_at(value, index) / 8, 1); }
static uint64_t power_of_two_from(uint64_t n) { return n > 1 ? 2ULL << (63 - __builtin_clzll(n - 1)) : 1; }

TypeLayout layout_with_alignments(uint64_t bits, Attr *value) {
  return (TypeLayout){bits, layout_bytes_at(value, 0), layout_bytes_at(value, elements_count(value) - 1)};
}

unsigned layout_index_width(DataLayout layout, Type *type) {
  const LayoutInterface *model = type->def ? term_model(type, LayoutInterface) : NULL;
  if (model && model->index_width) return model->index_width(layout, type);
  Attr *value = layout_lookup(layout, type);
  return attr_is(value, ATTR_INTEGER) ? (unsigned)attr_int_value(value) : INDEX_WIDTH;
}

// An integer follows the entry of the narrowest that is at least as wide, else of the widest.
static TypeLayout integer_layout(DataLayout layout, uint64_t width) {
  Attr *best = NULL;
  uint64_t best_width = 0;
  FOR_EACH(entry, layout_entries(layout)) {
    if (layout_key(entry)->kind != TYPE_INTEGER || !layout_has_numbers(layout_value(entry), 1, 2)) continue;
    uint64_t offered = type_width((Type *)layout_key(entry));
    if (best && (best_width >= width ? offered < width || offered > best_width : offered < best_width)) continue;
    best = layout_value(entry);
    best_width = offered;
  }
  uint64_t natural = power_of_two_from((width + 7) / 8);
  return best ? layout_with_alignments(width, best) : (TypeLayout){width, width < 64 ? natural : 4, natural};
}

TypeLayout layout_aligned_to_size(uint64_t bits) {
  uint64_t alignment = power_of_two_from((bits + 7) / 8);
  return (TypeLayout){bits, alignment, alignment};
}

static TypeLayout native_integer_layout(uint64_t width) {
  enum { WIDEST_ALIGNMENT = 16 };
  uint64_t alignment = MIN(power_of_two_from((width + 7) / 8), WIDEST_ALIGNMENT);
  return (TypeLayout){width, alignment, alignment};
}

TypeLayout layout_of_float(DataLayout layout, Type *type, uint64_t bits) {
  Attr *entry = layout_lookup(layout, type);
  return layout_has_numbers(entry, 1, 2) ? layout_with_alignments(bits, entry) : layout_aligned_to_size(bits);
}

// By default, the last dimension is padded to a power of two.
static TypeLayout vector_layout(LayoutMeasurer *m, Type *type) {
  uint64_t element_bits = layout_measure(m, type_element(type)).bits, count = (uint64_t)type_element_count(type);
  if (m->is_native) return layout_aligned_to_size(count * element_bits);
  uint64_t last = type_rank(type) ? (uint64_t)type_shape(type).items[type_rank(type) - 1] : 1;
  return layout_aligned_to_size(count / last * power_of_two_from(last) * layout_round_up(element_bits, 8));
}

static TypeLayout complex_layout(LayoutMeasurer *m, Type *type) {
  TypeLayout part = layout_measure(m, type_element(type));
  part.bits += layout_round_up(part.bits, 8 * part.preferred_alignment);
  return part;
}

static TypeLayout composite_layout(LayoutMeasurer *m, Type *type) {
  if (type_is_vector(type)) return vector_layout(m, type);
  if (type->kind == TYPE_COMPLEX) return complex_layout(m, type);
  const LayoutInterface *model = type->def ? term_model(type, LayoutInterface) : NULL;
  return model ? model->measure(m, type) : NO_SIZE;
}

TypeLayout layout_measure(LayoutMeasurer *m, Type *type) {
  if (type_is_integer(type) && m->is_native) return native_integer_layout(type_width(type));
  if (type_is_int_or_index(type))
    return integer_layout(m->layout, type_is_index(type) ? layout_index_width(m->layout, type) : type_width(type));
  if (type_is_float(type)) return layout_of_float(m->layout, type, type_width(type));
  m->depth++;
  m->is_endless |= !stack_allows(m->depth);
  TypeLayout result = m->is_endless ? NO_SIZE : composite_layout(m, type);
  m->depth--;
  return m->is_endless ? NO_SIZE : result;
}

TypeLayout layout_of(DataLayout layout, Type *type) {
  return layout_measure(&(LayoutMeasurer){.layout = layout}, type);
}
uint64_t layout_stride(DataLayout layout, Type *type) { return layout_stride_of(layout_of(layout, type)); }

bool layout_is_settled(DataLayout layout, Type *type) {
  if (layout.spec) return true;
  LayoutMeasurer usual = {.layout = layout}, native = {.layout = layout, .is_native = true};
  return layout_measure(&usual, type).bits == layout_measure(&native, type).bits && usual.offsets == native.offsets &&
         !usual.is_opaque;
}

bool layout_verify_alignments(Op *op, Type *key, Attr *value, size_t first, size_t least_count) {
  if (!layout_has_numbers(value, least_count, least_count + 1))
    return op_error(op, "needs %zu or %zu dense i64 as the layout of %T, not %T", least_count, least_count + 1, key,
                    value);
  return layout_number_at(value, first) <= layout_number_at(value, MIN(first + 1, elements_count(value) - 1)) ||
         op_error(op, "gives %T a preferred alignment that is less than the one that it needs", key);
}
