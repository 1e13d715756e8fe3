// The data layout. LLVM ends its process over some faults in one, so each part is checked as it would check it.
#include "dialect/dlti/dlti.h"
#include "target/exporter.h"

// From a #dlti.dl_spec

static void write_type_layout(Exporter *e, Buffer *out, Type *type, Attr *value) {
  if (type_is_index(type)) return;
  if (llvm_is_ptr(type))
    buffer_format(out, "-p%u", llvm_address_space(type));
  else if (type_is_signless(type) || (llvm_is_float(type) && type != type_float(e->context, FLOAT_BF16)))
    buffer_format(out, "-%c%u", type_is_integer(type) ? 'i' : 'f', type_is_number(type) ? type_width(type) : 128);
  else if (llvm_is_struct(type))
    buffer_text(out, "-a");
  else
    export_fail(e, "its data layout has an entry for %T", type);
  for (size_t i = 0; !e->failed && i < elements_count(value); i++) buffer_format(out, ":%ld", dense_int(value, i));
}

static void write_named_layout(Exporter *e, Buffer *out, Attr *key, Attr *value) {
  static const char numbers[][28] = {"Adlti.alloca_memory_space", "Gdlti.global_memory_space",
                                     "Pdlti.program_memory_space", "Sdlti.stack_alignment"};
  Str name = attr_str(key);
  size_t before = out->size;
  for (size_t i = 0; i < COUNT(numbers) && value->kind == ATTR_INTEGER; i++)
    if (str_is(name, numbers[i] + 1)) buffer_format(out, "-%c%ld", *numbers[i], attr_int_value(value));
  if (str_is(name, "dlti.endianness")) buffer_text(out, str_is(attr_str(value), "big") ? "-E" : "-e");
  if (str_is(name, "dlti.mangling_mode") && value->kind == ATTR_STRING && value->data_size == 1)
    buffer_format(out, "-m:%S", attr_str(value));
  if (value->def == &dlti_function_alignment_attr)
    buffer_format(out, "-F%c%ld", value->tag ? 'n' : 'i', attr_int_value(value->children[0]));
  for (size_t i = 0;
       str_is(name, "dlti.legal_int_widths") && attr_is_int_array(value, 32) && i < attr_array_size(value); i++)
    buffer_format(out, i ? ":%d" : "-n%d", attr_i32s(value)[i]);
  if (out->size == before && !str_is(name, "dlti.default_memory_space"))
    export_fail(e, "its data layout sets %T to %T", key, value);
}

void write_layout_sizes(Exporter *e, Buffer *out, Attr *spec) {
  FOR_EACH(entry, dlti_entries(spec))
    if (term_is_type(layout_key(entry))) write_type_layout(e, out, (Type *)layout_key(entry), layout_value(entry));
}

// Checking

// numbers ::= digit* (`:` digit+)*
// A first one that is left out is zero.
static bool read_numbers(Str text, IntVec *numbers) {
  enum { LIMIT = 1 << 24 };
  vec_push(numbers, 0);
  for (size_t i = 0; i < text.size; i++) {
    if (is_digit(text.data[i]))
      vec_last(numbers) = vec_last(numbers) * 10 + text.data[i] - '0';
    else if (text.data[i] == ':' && i + 1 < text.size && is_digit(text.data[i + 1]))
      vec_push(numbers, 0);
    else
      return false;
    if (vec_last(numbers) >= LIMIT) return false;
  }
  return true;
}

static bool is_alignment(int64_t bits) { return bits >= 8 && bits <= UINT16_MAX && !(bits & (bits - 1)); }

// The needed one and, unless the list ends there, the preferred one.
static bool are_alignments(Ints numbers, size_t first) {
  if (first >= numbers.size || !is_alignment(numbers.items[first])) return false;
  return first + 1 == numbers.size ||
         (is_alignment(numbers.items[first + 1]) && numbers.items[first + 1] >= numbers.items[first]);
}

static bool are_positive(Ints numbers, size_t first) {
  for (size_t i = first; i < numbers.size; i++)
    if (!numbers.items[i]) return false;
  return first < numbers.size;
}

// pointer ::= space `:` size `:` needed (`:` preferred (`:` index)?)?
static bool is_pointer_layout(Ints numbers) {
  enum { SIZE = 1, NEEDED, PREFERRED, INDEX };
  return numbers.size <= INDEX + 1 && are_positive(numbers, SIZE) && are_alignments(numbers, NEEDED) &&
         (numbers.size <= INDEX || numbers.items[INDEX] <= numbers.items[SIZE]);
}

// Alone of all, aggregates may need no alignment.
static bool is_aggregate_layout(Ints numbers) {
  if (numbers.size < 2 || numbers.size > 3 || numbers.items[0]) return false;
  return numbers.items[1] ? are_alignments(numbers, 1) : numbers.size == 2 || are_alignments(numbers, 2);
}

static bool suits_numbers(Str letters, Ints numbers) {
  if (str_is(letters, "ni")) return !numbers.items[0] && are_positive(numbers, 1);
  if (str_is(letters, "Fi") || str_is(letters, "Fn") || str_is(letters, "S"))
    return numbers.size == 1 && are_alignments(numbers, 0);
  if (*letters.data == 'p') return letters.size <= strlen("pue") && is_pointer_layout(numbers);
  if (letters.size != 1) return false;
  switch (*letters.data) {
  case 'i':
  case 'f':
  case 'v':
    if (*letters.data == 'i' && numbers.size > 1 && numbers.items[0] == 8 && numbers.items[1] != 8) return false;
    return numbers.size <= 3 && numbers.items[0] && are_alignments(numbers, 1);
  case 'a': return is_aggregate_layout(numbers);
  case 'n': return are_positive(numbers, 0);
  case 'A':
  case 'G':
  case 'P': return numbers.size == 1;
  default: return *letters.data == 's';
  }
}

static bool is_valid_part(Str part) {
  if (str_is(part, "e") || str_is(part, "E")) return true;
  if (str_starts_with(part, str("m:")))
    return part.size == 3 && is_letter(part.data[2]) && strchr("elomxwa", part.data[2]);
  Str letters = {part.data, 0};
  while (letters.size < part.size && is_letter(part.data[letters.size])) letters.size++;
  LOCAL_VEC(IntVec, numbers);
  return letters.size && read_numbers(str_skip(part, letters.size), &numbers) && suits_numbers(letters, numbers.span);
}

// LLVM refuses an alignment of zero, which means that none is given.
static bool says_nothing(Str part) {
  static const char parts[][4] = {"S0", "Fi0", "Fn0", "A0", "G0", "P0", ""};
  for (size_t i = 0; i < COUNT(parts); i++)
    if (str_is(part, parts[i])) return true;
  return false;
}

static void write_spec(Exporter *e, Buffer *out, Attr *spec) {
  FOR_EACH(entry, dlti_entries(spec)) {
    Term *key = layout_key(entry);
    term_is_type(key) ? write_type_layout(e, out, (Type *)key, layout_value(entry))
                      : write_named_layout(e, out, (Attr *)key, layout_value(entry));
  }
}

void write_module_layout(Exporter *e, Buffer *out) {
  LOCAL_BUFFER(text);
  Attr *string = op_attr_named(e->module, str("llvm.data_layout"));
  attr_is(string, ATTR_STRING) ? buffer_str(&text, attr_str(string)) : write_spec(e, &text, dlti_spec_of(e->module));
  for (Str rest = buffer_view(&text); rest.size;) {
    Str part = str_before(rest, '-');
    rest = str_skip(rest, MIN(part.size + 1, rest.size));
    if (says_nothing(part)) continue;
    if (!is_valid_part(part)) export_fail(e, "its data layout has '%S', which LLVM refuses", part);
    buffer_format(out, out->size ? "-%S" : "%S", part);
  }
}
