// A compiled format.
#pragma once

#include "text/format.h"

typedef enum ElementKind {
  ELEMENT_LITERAL,
  ELEMENT_SPACE, // `text` is printed, and nothing is parsed
  ELEMENT_ATTR,
  ELEMENT_OPERANDS,
  ELEMENT_TYPES,
  ELEMENT_REGIONS,
  ELEMENT_SUCCESSORS,
  ELEMENT_FUNCTIONAL_TYPE, // `children` are its two ELEMENT_TYPES
  ELEMENT_ATTR_DICT,
  ELEMENT_OPTIONAL, // `children` if `anchor` is present, else `otherwise`
  ELEMENT_OILIST,   // `children` are ELEMENT_OPTIONAL, each starting with a keyword
  ELEMENT_CUSTOM,   // `children` are the arguments
} ElementKind;

// The `index` of an element that stands for all operands, results, regions or successors.
enum { ALL = -1 };

struct Element {
  ElementKind kind;
  int index; // of the slot, group, region or successor
  Arity arity;
  bool space_before;
  bool is_result;    // for types
  bool is_qualified; // or, for an attribute dictionary, with its keyword
  bool is_reference; // an argument that its directive only reads
  bool is_flag;      // a unit attribute that the presence of its group stands for
  bool is_inverted;  // an optional group whose anchor is in `otherwise`
  Str text;
  const TermDef *type_def; // for types that are written without their name
  const Directive *directive;
  const struct Element *anchor;
  struct Element *children, *otherwise, *next;
};

typedef struct Format {
  const Element *elements;
  uint64_t named_slots;
  // What the text gives, by group. The bit ALL_GROUPS stands for `operands` or `results`.
  uint64_t operands, operand_types, result_types;
  // If its operands and its one result all have the type that is written for one of them: which, counting operands
  // first.
  int typed_value; // or ALL
} Format;

enum { ALL_GROUPS_BIT = 63 };
#define ALL_GROUPS (1ULL << ALL_GROUPS_BIT)

// The first element that is no space, or NULL.
static inline const Element *element_first_visible(const Element *element) {
  while (element && element->kind == ELEMENT_SPACE) element = element->next;
  return element;
}
