// Lists that mix static and dynamic numbers, such as offsets, sizes and loop bounds.
//
// An op keeps such a list as an i64 array, which has DYNAMIC wherever the next operand of a group stands.
#pragma once

#include "rewrite/rewriter.h"
#include "text/format.h"

// The entry of a static number.
static inline ValueOrAttr mixed_index(Context *context, int64_t value) {
  return (ValueOrAttr){.attr = attr_index(context, value)};
}
// The constant that an entry is or is defined by, or NULL.
static inline Attr *mixed_constant(ValueOrAttr entry) { return entry.attr ? entry.attr : value_constant(entry.value); }
// The entry as a value: a static one becomes an `arith.constant`.
Value *mixed_to_value(Rewriter *rewriter, ValueOrAttr entry);

// Appends the list that a verified op keeps in a slot and an operand group.
void mixed_read(const Op *op, size_t slot, size_t group, ValueOrAttrVec *list);
// Appends the dynamic entries, and returns the array of the static ones.
Attr *mixed_split(Context *context, const ValueOrAttrVec *list, ValueVec *dynamic);
// Puts a list into a slot and an operand group.
void mixed_write(Op *op, size_t slot, size_t group, const ValueOrAttrVec *list);
// Makes the entries static that constants of at least `least` define. Returns whether there was one.
bool mixed_fold_constants(ValueOrAttrVec *list, int64_t least);
// The reverse, for the numbers below `least`, which a verifier would refuse although the op may never run.
void mixed_hide_below(Rewriter *rewriter, ValueOrAttrVec *list, int64_t least);
// Checks that the op's list has `size` entries, and an operand for each dynamic one. `noun` names an entry.
bool mixed_verify(Op *op, size_t slot, size_t group, size_t size, const char *noun);

// `[%a, 4]`, between the given brackets. With `scalable`, an entry may stand in square brackets of its own, and that
// array of flags says which do.
bool parse_mixed_list(Parser *p, const char *open, const char *close, OperandNameVec *dynamic, Attr **statics,
                      Attr **scalable);
// `scalable` may be NULL.
void print_mixed_list(Printer *p, const char *open, const char *close, Values dynamic, Attr *statics, Attr *scalable);

// The directives of formats, for a dialect's table:
//   custom<DynamicIndexList>($dynamic, $static)               [%a, 4]
//   custom<ScalableIndexList>($dynamic, $static, $scalable)   [%a, [4]]
//   custom<ParenIndexList>($dynamic, $static)                 (%a, 4)
#define MIXED_LIST_DIRECTIVES                                                                                          \
  {"DynamicIndexList", .parse = parse_dynamic_index_list, .print = print_dynamic_index_list},                          \
      {"ScalableIndexList", .parse = parse_scalable_index_list, .print = print_scalable_index_list}, {                 \
    "ParenIndexList", .parse = parse_paren_index_list, .print = print_paren_index_list                                 \
  }
bool parse_dynamic_index_list(Parser *p, ParsedOp *op, ParseArg *args);
bool parse_scalable_index_list(Parser *p, ParsedOp *op, ParseArg *args);
bool parse_paren_index_list(Parser *p, ParsedOp *op, ParseArg *args);
void print_dynamic_index_list(Printer *p, Op *op, const PrintArg *args);
void print_scalable_index_list(Printer *p, Op *op, const PrintArg *args);
void print_paren_index_list(Printer *p, Op *op, const PrintArg *args);
