// Sizes and alignments, and the checks of the entries that set them.
#include "dialect/dlti/layout.h"

#include "dialect/dlti/dlti.h"
#include "dialect/llvm/types.h"
#include "ir/context/context.h"
#include "ir/terms/elements.h"
#include "support/stack.h"

// Entries give bits. That of a pointer has these numbers, the last optional; others an alignment and, optionally, a
// preferred one.
enum { POINTER_SIZE, POINTER_ALIGNMENT, POINTER_PREFERRED, POINTER_INDEX };

DataLayout layout_at(const Op *op) {
  Attr *spec = NULL;
  for (; op; op = op_parent(op)) {
    Attr *outer = dlti_spec_of(op);
    if (!outer) continue;
    LOCAL_VEC(AttrVec, entries);
    vec_append(&entries, dlti_entries(spec));
    FOR_EACH(entry, dlti_entries(outer)) {
      if (!dlti_lookup(spec, dlti_key(entry))) vec_push(&entries, entry);
    }
    spec = TERM(outer->context, ATTR_DIALECT, .def = &dlti_spec_attr, CHILDREN_FROM(entries));
  }
  return (DataLayout){spec};
}

Attr *layout_entry(DataLayout layout, const char *key) {
  return layout.spec ? dlti_lookup(layout.spec, attr_string(layout.spec->context, str(key))) : NULL;
}

bool layout_is_big_endian(DataLayout layout) {
  Attr *order = layout_entry(layout, "dlti.endianness");
  return attr_is(order, ATTR_STRING) && str_is(attr_str(order), "big");
}

// Whether an entry's value is a list of so many i64.
static bool has_numbers(Attr *value, size_t least, size_t most) {
  return attr_is(value, ATTR_DENSE) && type_is_int(type_element(elements_type(value)), 64) &&
         elements_count(value) >= least && elements_count(value) <= most;
}

static uint64_t number_at(Attr *value, size_t index) { return (uint64_t)dense_int(value, index); }
static uint64_t bytes_at(Attr *value, size_t index) { return MAX(number_at(value, index) / 8, 1); }
static uint64_t round_up(uint64_t size, uint64_t alignment) { return (size + alignment - 1) / alignment * alignment; }
static uint64_t power_of_two_from(uint64_t n) { return n > 1 ? 2ULL << (63 - __builtin_clzll(n - 1)) : 1; }

static TypeLayout with_alignments(uint64_t bits, Attr *value) {
  return (TypeLayout){bits, bytes_at(value, 0), bytes_at(value, elements_count(value) - 1)};
}

// That of its own address space, else of space 0, else NULL.
static Attr *pointer_entry(DataLayout layout, Type *type) {
  Attr *value = dlti_lookup(layout.spec, type);
  if (!value && llvm_address_space(type)) value = dlti_lookup(layout.spec, llvm_ptr_type(type->context, 0));
  return has_numbers(value, POINTER_INDEX, POINTER_INDEX + 1) ? value : NULL;
}

unsigned layout_index_width(DataLayout layout, Type *type) {
  Attr *value = llvm_is_ptr(type) ? pointer_entry(layout, type) : dlti_lookup(layout.spec, type);
  if (attr_is(value, ATTR_INTEGER)) return (unsigned)attr_int_value(value);
  if (!value || !llvm_is_ptr(type)) return INDEX_WIDTH;
  return (unsigned)number_at(value, elements_count(value) > POINTER_INDEX ? POINTER_INDEX : POINTER_SIZE);
}

// An integer follows the entry of the narrowest that is at least as wide, else of the widest.
static TypeLayout integer_layout(DataLayout layout, uint64_t width) {
  Attr *best = NULL;
  uint64_t best_width = 0;
  FOR_EACH(entry, dlti_entries(layout.spec)) {
    if (dlti_key(entry)->kind != TYPE_INTEGER || !has_numbers(dlti_value(entry), 1, 2)) continue;
    uint64_t offered = type_width((Type *)dlti_key(entry));
    if (best && (best_width >= width ? offered < width || offered > best_width : offered < best_width)) continue;
    best = dlti_value(entry);
    best_width = offered;
  }
  uint64_t natural = power_of_two_from((width + 7) / 8);
  return best ? with_alignments(width, best) : (TypeLayout){width, width < 64 ? natural : 4, natural};
}

static TypeLayout aligned_to_size(uint64_t bits) {
  uint64_t alignment = power_of_two_from((bits + 7) / 8);
  return (TypeLayout){bits, alignment, alignment};
}

static TypeLayout native_integer_layout(uint64_t width) {
  enum { WIDEST_ALIGNMENT = 16 };
  uint64_t alignment = MIN(power_of_two_from((width + 7) / 8), WIDEST_ALIGNMENT);
  return (TypeLayout){width, alignment, alignment};
}

static Attr *struct_entry(Attr *spec) {
  FOR_EACH(entry, dlti_entries(spec)) {
    if (dlti_key(entry)->def == &llvm_struct_def && has_numbers(dlti_value(entry), 1, 2)) return dlti_value(entry);
  }
  return NULL;
}

typedef struct Measurer {
  DataLayout layout;
  size_t depth;
  bool is_endless;  // as a struct that holds itself is
  bool is_native;   // as on a 64-bit processor, where MLIR's default differs
  uint64_t offsets; // a hash of those of all members
} Measurer;

static TypeLayout measure(Measurer *m, Type *type);

static uint64_t stride_of(TypeLayout type) { return round_up((type.bits + 7) / 8, type.alignment); }

// Stops at the start of member `end`, if there is one.
static TypeLayout struct_layout(Measurer *m, Type *type, size_t end) {
  uint64_t size = 0, alignment = 1;
  bool is_packed = llvm_struct_is_packed(type);
  FOR_EACH(member, llvm_struct_members(type)) {
    TypeLayout inner = measure(m, member);
    size = round_up(size, is_packed ? 1 : inner.alignment);
    if (member_index == end) return (TypeLayout){8 * size, 1, 1};
    m->offsets = m->offsets * 1000003 + size;
    size += m->is_native ? stride_of(inner) : (inner.bits + 7) / 8;
    alignment = MAX(alignment, inner.alignment);
  }
  Attr *entry = struct_entry(m->layout.spec);
  TypeLayout least = entry ? with_alignments(0, entry) : (TypeLayout){0, 1, 1};
  return (TypeLayout){8 * round_up(size, is_packed ? 1 : alignment), is_packed ? 1 : MAX(alignment, least.alignment),
                      MAX(alignment, least.preferred_alignment)};
}

static TypeLayout composite_layout(Measurer *m, Type *type) {
  if (llvm_is_struct(type)) return struct_layout(m, type, SIZE_MAX);
  TypeLayout element = measure(m, type_element(type));
  if (type_is_vector(type) && m->is_native) return aligned_to_size((uint64_t)type_element_count(type) * element.bits);
  if (type_is_vector(type)) { // the last dimension is padded to a power of two
    uint64_t last = type_rank(type) ? (uint64_t)type_shape(type).items[type_rank(type) - 1] : 1;
    return aligned_to_size((uint64_t)type_element_count(type) / last * power_of_two_from(last) *
                           round_up(element.bits, 8));
  }
  element.bits = llvm_is_array(type) ? 8 * stride_of(element) * llvm_array_size(type)
                                     : round_up(element.bits, 8 * element.preferred_alignment) + element.bits;
  return element;
}

static TypeLayout measure(Measurer *m, Type *type) {
  TypeLayout result = {0, 1, 1};
  Attr *entry;
  if (type_is_integer(type) && m->is_native) return native_integer_layout(type_width(type));
  if (type_is_int_or_index(type))
    return integer_layout(m->layout, type_is_index(type) ? layout_index_width(m->layout, type) : type_width(type));
  if (type_is_float(type) || type->def == &llvm_ppc_fp128_def) {
    uint64_t bits = type->def ? 128 : type_width(type);
    return has_numbers(entry = dlti_lookup(m->layout.spec, type), 1, 2) ? with_alignments(bits, entry)
                                                                        : aligned_to_size(bits);
  }
  if (llvm_is_ptr(type)) {
    if (!(entry = pointer_entry(m->layout, type))) return aligned_to_size(64);
    return (TypeLayout){number_at(entry, POINTER_SIZE), bytes_at(entry, POINTER_ALIGNMENT),
                        bytes_at(entry, POINTER_PREFERRED)};
  }
  if (!llvm_is_aggregate(type) && !type_is_vector(type) && type->kind != TYPE_COMPLEX) return result;
  m->is_endless |= !stack_allows(++m->depth);
  if (!m->is_endless) result = composite_layout(m, type);
  m->depth--;
  return m->is_endless ? (TypeLayout){0, 1, 1} : result;
}

TypeLayout layout_of(DataLayout layout, Type *type) { return measure(&(Measurer){.layout = layout}, type); }
uint64_t layout_stride(DataLayout layout, Type *type) { return stride_of(layout_of(layout, type)); }

bool layout_is_settled(DataLayout layout, Type *type) {
  if (layout.spec) return true;
  Measurer usual = {0}, native = {.is_native = true};
  return measure(&usual, type).bits == measure(&native, type).bits && usual.offsets == native.offsets;
}

uint64_t layout_member_offset(DataLayout layout, Type *type, size_t index) {
  return struct_layout(&(Measurer){.layout = layout}, type, index).bits / 8;
}

// Verification

static bool verify_alignments(Op *op, Type *key, Attr *value, size_t first, size_t least_count) {
  if (!has_numbers(value, least_count, least_count + 1))
    return op_error(op, "needs %zu or %zu dense i64 as the layout of %T, not %T", least_count, least_count + 1, key,
                    value);
  return number_at(value, first) <= number_at(value, MIN(first + 1, elements_count(value) - 1)) ||
         op_error(op, "gives %T a preferred alignment that is less than the one that it needs", key);
}

static bool verify_type_entry(Op *op, Type *key, Attr *value) {
  if (type_is_index(key))
    return value->kind == ATTR_INTEGER || op_error(op, "needs a number of bits for index, not %T", value);
  if (llvm_is_ptr(key)) return verify_alignments(op, key, value, POINTER_ALIGNMENT, POINTER_INDEX);
  if (type_is_number(key) || (llvm_is_struct(key) && !llvm_struct_members(key).size))
    return verify_alignments(op, key, value, 0, 1);
  return llvm_is_array(key) || op_error(op, "cannot set the layout of %T", key);
}

// A name of a dialect that is not loaded may mean anything.
static bool verify_named_entry(Op *op, Attr *key, Attr *value) {
  static const char names[][32] = {"dlti.alloca_memory_space",        "dlti.default_memory_space",
                                   "dlti.function_pointer_alignment", "dlti.global_memory_space",
                                   "dlti.legal_int_widths",           "dlti.mangling_mode",
                                   "dlti.program_memory_space",       "dlti.stack_alignment"};
  Str name = attr_str(key), prefix = op_name_dialect(name),
      text = attr_is(value, ATTR_STRING) ? attr_str(value) : str("");
  if (str_is(name, "dlti.endianness"))
    return str_is(text, "big") || str_is(text, "little") || op_error(op, "needs \"big\" or \"little\" for %T", key);
  for (size_t i = 0; i < COUNT(names); i++)
    if (str_is(name, names[i])) return true;
  return !context_find_dialect(op_context(op), prefix) ||
         op_error(op, "has %T in its layout, which knows no such entry", key);
}

// An inner module may lower the alignment of a pointer or struct, and set that of a number freely.
static bool may_replace(Term *key, Attr *outer, Attr *inner) {
  if (!outer || outer == inner || !term_is_type(key)) return !outer || outer == inner;
  bool is_pointer = key->def == &llvm_ptr_def;
  if ((!is_pointer && key->def != &llvm_struct_def) || !has_numbers(outer, 1 + is_pointer, 4)) return true;
  size_t alignment = is_pointer ? POINTER_ALIGNMENT : 0;
  return bytes_at(outer, alignment) % bytes_at(inner, alignment) == 0 &&
         (!is_pointer || number_at(outer, POINTER_SIZE) == number_at(inner, POINTER_SIZE));
}

bool dlti_verify_spec(Op *module, Attr *spec) {
  Attr *outer = layout_at(op_parent(module)).spec;
  FOR_EACH(entry, dlti_entries(spec)) {
    Term *key = dlti_key(entry);
    Attr *value = dlti_value(entry);
    if (!(term_is_type(key) ? verify_type_entry(module, (Type *)key, value)
                            : verify_named_entry(module, (Attr *)key, value)))
      return false;
    if (!may_replace(key, dlti_lookup(outer, key), value))
      return op_error(module, "sets %T to %T, which does not go with the layout around it", key, value);
  }
  return true;
}
