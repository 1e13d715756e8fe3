// The printer, as the syntax hooks of ops, types and attributes see it.
//
// A hook may run twice, first with its output dropped to find the aliases, so it only prints.
#pragma once

#include "ir/op.h"
#include "support/buffer.h"

struct Printer {
  Buffer *out;
  Context *context;
  struct PrinterState *state;
};

static inline void print_text(Printer *p, const char *text) { buffer_text(p->out, text); }
// The formats of buffer_format, and %T (type or attribute), %V (Value *), %R (Values, with commas between), %Y (the
// types of a Values, likewise) and %B (Block *).
void print(Printer *p, const char *format, ...);
// Starts a new line at the current indentation, which print_indent changes by so many levels.
void print_newline(Printer *p);
void print_indent(Printer *p, int levels);

// A keyword if it is one, else a string.
void print_keyword_or_string(Printer *p, Str text);
// `@name`, from a string attribute.
void print_symbol_name(Printer *p, Attr *name);
void print_enum(Printer *p, const EnumDef *def, uint32_t value);
// `[1, 2]`
void print_int_list(Printer *p, Ints values);

void print_type(Printer *p, Type *type);
// With commas between.
void print_types(Printer *p, Types types);
// What follows the arrow of a function type: one type, or a list in parentheses.
void print_result_types(Printer *p, Types types);
// ` -> ` and the same, unless there are none.
void print_optional_arrow_types(Printer *p, Values values);
// `(types) -> types`
void print_functional_type(Printer *p, Values inputs, Values results);

void print_attr(Printer *p, Attr *attr);
void print_attr_without_type(Printer *p, Attr *attr);
// A dialect's type or attribute without its name, where that leaves something.
void print_stripped(Printer *p, const void *term);
// The elements of a dense array, with commas between.
void print_array_elements(Printer *p, Attr *array);
// `{name = value, ...}`
void print_attr_entries(Printer *p, NamedAttrs entries);
// The results of a map, with commas between, with `operands` in the place of its dimensions and symbols.
void print_affine_map_of_operands(Printer *p, AffineMap *map, Values operands);

// A set of slots, for the two functions below. Only the first 64 can be in it.
#define SLOT(slot) (1ULL << (slot))
#define ALL_SLOTS (~0ULL)
// ` {...}`, or ` attributes {...}`, with the attributes of the op but for the `elided` slots and the segment sizes;
// nothing if none is left.
void print_attr_dict(Printer *p, Op *op, uint64_t elided);
void print_attr_dict_with_keyword(Printer *p, Op *op, uint64_t elided);

void print_value(Printer *p, Value *value);
void print_values(Printer *p, Values values);
void print_value_types(Printer *p, Values values);
// `%name: type`, then the entries of the dictionary `attrs` if it has any, then its location if those are printed.
void print_argument(Printer *p, Value *argument, Attr *attrs);
// The same without type and entries.
void print_untyped_argument(Printer *p, Value *argument);
// ` loc(...)` if locations are printed.
void print_optional_loc(Printer *p, Loc loc);
void print_successor(Printer *p, Block *block);
// `^name`, then `(%a, ... : type, ...)` if there are operands.
void print_successor_and_operands(Printer *p, Block *block, Values operands);

enum {
  REGION_ENTRY_ARGUMENTS = 1, // the entry block's label, if it has arguments
  REGION_TERMINATORS = 2,     // the terminator of the entry block
  REGION_EMPTY_BLOCK = 4,     // the entry block's label, if it has no ops
};
// `{ ... }`, with those of the parts above that `parts` lists.
void print_region(Printer *p, Region *region, unsigned parts);
// An op from its name on, for a hook that prints its body in one line.
void print_op_without_results(Printer *p, Op *op);

// For the `name_results` and `name_arguments` hooks. Names are made valid and unique. Naming a result other than the
// first starts a new group of results; an empty name gives a number.
void namer_set(Namer *namer, Value *value, Str name);
