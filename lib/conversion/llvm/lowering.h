// What the lowerings to the llvm dialect share: options, the conversion of types, and short ways to build ops.
#pragma once

#include "dialect/llvm/llvm.h"
#include "pass/pass.h"
#include "rewrite/build.h"
#include "rewrite/conversion.h"

typedef enum ComplexRange { COMPLEX_RANGE_IMPROVED, COMPLEX_RANGE_BASIC, COMPLEX_RANGE_NONE } ComplexRange;

// The options of all these passes. Zero is what convert-to-llvm uses.
typedef struct LlvmOptions {
  int64_t index_width; // 0 for the default
  bool bare_pointers, aligned_alloc, generic_functions, exact_log1p, exact_expm1, stores_tf32;
  ComplexRange complex_range;
  bool reassociates, aligns_to_vectors, wide_mask_indices; // for vectors
} LlvmOptions;

// Which ops a pass leaves alone, and which it must convert. All others are converted if they fold or have a pattern.
typedef struct LlvmTarget {
  const DialectDef *illegal;
  const DialectDef *only;         // if set, all ops of other dialects are legal
  const DialectDef *const *legal; // besides llvm; may be NULL
  bool folds_casts, is_eager;
  bool reads_layout; // for the width of an index
  bool lowers_functions, lowers_vectors;
} LlvmTarget;

// Converts the ops inside `root`.
PassResult lower_to_llvm(Op *root, const PatternSet *patterns, LlvmOptions options, LlvmTarget target);

// The tables of patterns of the dialects that have several.
extern const Lowering memref_allocation_lowerings[], memref_access_lowerings[], memref_view_lowerings[];
extern const Lowering vector_value_lowerings[], vector_memory_lowerings[], vector_reduction_lowerings[];

// These, and the builders below, take the rewriter that lower_to_llvm hands to a pattern.

const LlvmOptions *lowering_options(const Rewriter *rewriter);
// The integer type that stands for `index`.
Type *lowered_index_type(const Rewriter *rewriter);
// Makes the pass fail, for a pattern that has reported an error. Returns false.
bool lowering_fail(const Rewriter *rewriter);

// An op with attributes by name: NAMED(rewriter, "bit", attr) is one.
#define NAMED(rewriter, name, value) ((NamedAttr){attr_string((rewriter)->context, str(name)), value})
#define NAMED_ATTRS(...) SPAN_LITERAL(NamedAttrs, NamedAttr, __VA_ARGS__)

// A constant of the type that stands for `index`, whose attribute is an index.
Value *emit_index(Rewriter *rewriter, int64_t value);
// `predicate` is one of arith's.
Value *emit_icmp(Rewriter *rewriter, unsigned predicate, Value *lhs, Value *rhs);
Value *emit_extract(Rewriter *rewriter, Value *aggregate, int64_t index);
Value *emit_insert(Rewriter *rewriter, Value *aggregate, Value *value, int64_t index);
// `base + index * sizeof(element)`
Value *emit_offset(Rewriter *rewriter, Type *element, Value *base, Value *index);
// The bytes that one value of an LLVM type takes in an array.
Value *emit_size_of(Rewriter *rewriter, Type *type);
// Truncates or extends an integer, or a vector of them, to another type.
Value *emit_resize(Rewriter *rewriter, Value *value, Type *type, bool is_signed);
// Stack memory that holds the value.
Value *emit_spill(Rewriter *rewriter, Value *value);
void emit_memcpy(Rewriter *rewriter, Value *to, Value *from, Value *size);
void emit_br(Rewriter *rewriter, Block *to, Values operands);
void emit_cond_br(Rewriter *rewriter, Value *condition, Block *if_true, Values true_operands, Block *if_false,
                  Values false_operands);
// Splits the block of `op` before it, and goes on at the end of the first part. Returns the second.
Block *emit_split(Rewriter *rewriter, Op *op);
// `#llvm.fastmath` from `#arith.fastmath`, which may be NULL.
Attr *lowered_fastmath(Context *context, Attr *flags);

// Symbols. These work on the symbol table around the insertion point.

Op *lookup_symbol(Rewriter *rewriter, Attr *reference);
// Whether the conversion reaches the symbols of the table. If it runs on one function, ops that refer to them must
// stay.
bool converts_symbols(Rewriter *rewriter);
// Calls a function, and declares it at the start of the table unless it is there. `result` may be NULL, and then so is
// what this gives. The pass fails if the name means something else.
Value *emit_library_call(Rewriter *rewriter, const char *name, Type *result, Values arguments);
// Adds a global with the text and a NUL, named after `stem`, and passes its address to the function.
void emit_print_string(Rewriter *rewriter, const char *stem, Str text, const char *function);

// Elementwise ops

// Builds the op for scalars or vectors of one dimension, with a result of type `type`.
typedef Value *(*ElementwiseFn)(Rewriter *rewriter, Op *op, Type *type, Values operands, const void *data);
// Replaces `op` by that or, if its vectors have become arrays, by that for each of their innermost vectors.
bool lower_elementwise(Rewriter *rewriter, Op *op, Values operands, ElementwiseFn emit, const void *data);
// Replaces an elementwise op by the op `def`, which gets its attributes, with flags in LLVM's form.
bool lower_one_to_one(Rewriter *rewriter, Op *op, Values operands, const void *def);
// The ElementwiseFn of `arith.truncf` with a rounding mode.
Value *emit_rounded_truncation(Rewriter *rewriter, Op *op, Type *type, Values operands, const void *data);
// Whether an operand or result has a float format that LLVM lacks, and so only stores.
bool uses_stored_float(const Op *op);
