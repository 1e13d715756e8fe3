// Building structured ops, and the questions that transformations ask about them.
#pragma once

#include "dialect/linalg/structured.h"

// The parts of a `linalg.generic`, gathered in the order of its operands. All zero has none.
typedef struct GenericParts {
  ValueVec operands;
  AffineMapVec maps;
  size_t input_count;
} GenericParts;

#define LOCAL_GENERIC_PARTS(name) CLEANUP(generic_parts_free) GenericParts name = {0}
void generic_parts_free(GenericParts *parts);
void generic_add_input(GenericParts *parts, Value *value, AffineMap *map);
void generic_add_output(GenericParts *parts, Value *value, AffineMap *map);
// Builds the op with an empty region. With NULL `iterators`, all loops are parallel.
Op *linalg_build_generic(Rewriter *rewriter, const GenericParts *parts, const IteratorVec *iterators);
// Whether each loop is, by itself, an index of one of the maps, and so has a range.
bool linalg_maps_give_ranges(const AffineMapVec *maps);
// Whether the static sizes of the parts, of which there is at least one, agree with each other.
bool generic_parts_agree(const GenericParts *parts);

// Builds `linalg.transpose` or `linalg.broadcast`.
Op *linalg_build_move(Rewriter *rewriter, const OpDef *def, Value *input, Value *init, Ints dims);
// Inserts a copy of a structured op with other operands, whose outputs give the results their types.
Op *linalg_clone_with_operands(Rewriter *rewriter, Op *op, Values operands);
// Appends how often each loop runs, and builds `dim` ops for all dynamic sizes of the operands.
void linalg_build_loop_sizes(Rewriter *rewriter, Op *op, ValueOrAttrVec *sizes);
Value *linalg_build_index(Rewriter *rewriter, size_t loop);

static inline size_t linalg_index_loop(const Op *index) {
  return (size_t)attr_int_value(op_attr(index, LINALG_INDEX_DIM));
}
// The argument of the body that stands for an operand, and whether the body uses it.
static inline Value *linalg_element_of(const Op *op, size_t operand) { return block_arg(op_body(op, 0), operand); }
static inline bool linalg_reads(const Op *op, size_t operand) { return value_is_used(linalg_element_of(op, operand)); }
static inline Values linalg_yielded(const Op *op) { return op_operands(op_body(op, 0)->last); }
// Whether the body holds nothing but its terminator.
static inline bool linalg_only_yields(const Op *op) { return op_body(op, 0)->first == op_body(op, 0)->last; }
// Whether the body touches no memory, so that its iterations may run at another time, or in another order.
bool linalg_has_pure_body(Op *op);
bool linalg_has_reduction(const Nest *nest);
// Whether the op writes every element of an output, and reads none.
bool linalg_overwrites(Op *op, size_t operand);
