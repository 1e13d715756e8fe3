// The alignment of accesses and allocas that state none, by LLVM's rules for the module's data layout. It is spelled
// out, since whoever reads the text may do so under another layout, and would then claim more than the module did.
#include "dialect/dlti/dlti.h"
#include "target/exporter.h"

// What LLVM assumes where a layout says nothing. Later entries override earlier ones.
#define DEFAULT_LAYOUT "i8:8-i16:16-i32:32-i64:32:64-f16:16-f32:32-f64:64-f128:128-v64:64-v128:128-p:64:64-a:0:64-"

// entry ::= letter number? (`:` number)*
static LayoutEntry read_entry(const char *text) {
  enum { MOST_NUMBERS = 4 };
  uint64_t numbers[MOST_NUMBERS] = {0};
  size_t count = 0;
  for (char *end = (char *)text; count < MOST_NUMBERS && (!count || *end == ':'); count++) {
    const char *digits = end + 1;
    end += 1 + strspn(digits, "0123456789");
    numbers[count] = end == digits ? 0 : strtoull(digits, NULL, 10);
  }
  size_t first = *text == 'p' ? 2 : 1; // a pointer gives its size first
  uint64_t needed = MAX(numbers[first] / 8, 1);
  return (LayoutEntry){*text, numbers[0], numbers[1], {needed, MAX(numbers[first + 1] / 8, needed)}};
}

static void read_layout(Exporter *e) {
  LOCAL_BUFFER(text);
  buffer_text(&text, DEFAULT_LAYOUT);
  Attr *string = op_attr_named(e->module, str("llvm.data_layout"));
  if (attr_is(string, ATTR_STRING))
    buffer_str(&text, attr_str(string));
  else if (dlti_spec_of(e->module))
    write_layout_sizes(e, &text, dlti_spec_of(e->module));
  buffer_char(&text, '\0');
  for (const char *next = text.data; *next; next += strspn(next, "-")) {
    vec_push(&e->layout, read_entry(next));
    next += strcspn(next, "-");
  }
}

// NULL if there is none.
static const LayoutEntry *find_entry(const Exporter *e, char kind, uint64_t key) {
  for (size_t i = e->layout.size; i--;)
    if (e->layout.items[i].kind == kind && e->layout.items[i].key == key) return &e->layout.items[i];
  return NULL;
}

static const LayoutEntry *pointer_entry(const Exporter *e, Type *type) {
  const LayoutEntry *own = find_entry(e, 'p', llvm_address_space(type));
  return own ? own : find_entry(e, 'p', 0);
}

// That of the narrowest entry that is wide enough, else of the widest.
static Alignment integer_alignment(const Exporter *e, uint64_t width) {
  uint64_t fitting = UINT64_MAX, widest = 0;
  FOR_EACH(entry, e->layout) {
    if (entry.kind != 'i') continue;
    if (entry.key >= width) fitting = MIN(fitting, entry.key);
    widest = MAX(widest, entry.key);
  }
  return find_entry(e, 'i', MIN(fitting, widest))->alignment;
}

// Without an entry for exactly its bits, a float or a vector is aligned to its size.
static Alignment sized_alignment(const Exporter *e, char kind, uint64_t bits) {
  const LayoutEntry *entry = find_entry(e, kind, bits);
  if (entry) return entry->alignment;
  uint64_t bytes = 1;
  while (bytes < (bits + 7) / 8) bytes *= 2;
  return (Alignment){bytes, bytes};
}

static uint64_t scalar_bits(const Exporter *e, Type *type) {
  if (llvm_is_ptr(type)) return pointer_entry(e, type)->pointer_bits;
  return type_is_number(type) ? type_width(type) : 128; // of ppc_fp128
}

static Alignment alignment_of(Exporter *e, Type *type);

// Remembered, since structs can share members at every level.
static uint64_t widest_member_alignment(Exporter *e, Type *type) {
  const MapEntry *known = map_find(&e->struct_alignments, type);
  if (known) return known->number;
  uint64_t widest = 1;
  if (export_descend(e)) {
    FOR_EACH(member, llvm_struct_members(type)) {
      uint64_t needed = alignment_of(e, member).needed;
      widest = MAX(widest, needed);
    }
  }
  e->depth--;
  map_entry(&e->struct_alignments, type)->number = widest;
  return widest;
}

static Alignment struct_alignment(Exporter *e, Type *type) {
  Alignment least = find_entry(e, 'a', 0)->alignment;
  if (llvm_struct_is_packed(type)) return (Alignment){1, least.preferred};
  uint64_t members = widest_member_alignment(e, type);
  return (Alignment){MAX(members, least.needed), MAX(members, least.preferred)};
}

// All zero for a type that only its target knows.
static Alignment alignment_of(Exporter *e, Type *type) {
  if (!e->layout.size) read_layout(e);
  while (llvm_is_array(type)) type = type_element(type);
  if (type_is_integer(type)) return integer_alignment(e, type_width(type));
  if (type_is_float(type) || type->def == &llvm_ppc_fp128_def) return sized_alignment(e, 'f', scalar_bits(e, type));
  if (type_is_vector(type))
    return sized_alignment(e, 'v', (uint64_t)type_element_count(type) * scalar_bits(e, type_element(type)));
  if (llvm_is_ptr(type)) return pointer_entry(e, type)->alignment;
  return llvm_is_struct(type) ? struct_alignment(e, type) : (Alignment){0};
}

// In this process the host lays memory out, and a buffer of vectors may be a view of one of bytes. So an access there
// claims no more than any buffer of its scalars gives.
uint64_t access_alignment(Exporter *e, Type *type) {
  enum { WORD_BYTES = 8 };
  if (!e->options.host_triple) return alignment_of(e, type).needed;
  while (llvm_is_array(type)) type = type_element(type);
  uint64_t whole = alignment_of(e, type).needed, scalar = alignment_of(e, type_element_or_self(type)).needed;
  uint64_t least = MIN(whole, scalar);
  return MIN(least, WORD_BYTES);
}

uint64_t alloca_alignment(Exporter *e, Type *type) {
  return e->options.host_triple ? 0 : alignment_of(e, type).preferred;
}
