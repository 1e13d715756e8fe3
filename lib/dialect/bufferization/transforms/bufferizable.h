// The interface through which an op takes part in bufferization, and what its methods can ask and build.
//
// Bufferization gives each tensor a buffer. An operand is "in place" if the op works on the very buffer of its value;
// otherwise that is copied first.
#pragma once

#include "dialect/bufferization/bufferization.h"
#include "ir/symbol.h"
#include "pass/options.h"

typedef struct Bufferizer Bufferizer;

// What an op does to the buffer of a tensor operand.
typedef enum Access {
  READS = 1 << 0,
  WRITES = 1 << 1,
  ALWAYS_IN_PLACE = 1 << 2, // no copy can stand in for it
} Access;

typedef enum Relation {
  MAY_OVERLAP,  // the two buffers may have elements in common
  MAY_BE_EQUAL, // they are the same buffer, if control goes that way
  EQUAL,
} Relation;

// An operand whose buffer, if it is in place, lives on in a result or a block argument.
typedef struct Alias {
  Use *use;
  Value *value;
  Relation relation;
} Alias;

typedef VEC(Alias) AliasVec;

// Only `rewrite` is required. Methods that take a value get a result, or an argument of a block directly in the op.
typedef struct Bufferizable {
  unsigned accesses; // of every tensor operand, unless there is an `access` method
  unsigned (*access)(Bufferizer *b, Use *operand);
  // These append what an operand lives on in, and what lives on in a value. By default the second asks the first.
  void (*aliases)(Bufferizer *b, Use *operand, AliasVec *aliases);
  void (*origins)(Bufferizer *b, Value *value, AliasVec *aliases);
  // An earlier result that may have the same buffer, even if no operand is in place; or NULL.
  Value *(*sibling)(Bufferizer *b, Value *result);
  bool (*is_writable)(Bufferizer *b, Value *value);  // by default, results are and arguments are not
  bool (*is_undefined)(Op *op);                      // whether its result has no contents yet
  bool (*is_elementwise)(Use *read, Use *written);   // whether it reads each element before it writes that one
  bool (*verify)(Bufferizer *b, Op *op);             // once the analysis is done
  bool (*insert_copies)(Bufferizer *b, Op *op);      // beyond those of the operands that are not in place
  Type *(*buffer_type)(Bufferizer *b, Value *value); // by default, that of an equal origin; NULL as buffer_type_of
  bool (*rewrite)(Bufferizer *b, Op *op);            // to buffers, inserting before it; reports why it fails
  bool allows_branches;                              // whether its regions may have several blocks
} Bufferizable;

// An op can list this among its extensions, or get it attached. The built-in ops have theirs in the tables below.
DECLARE_INTERFACE(Bufferizable);

typedef struct BufferizeModel {
  const OpDef *def;
  Bufferizable methods;
} BufferizeModel;

// Each ends with an entry that is all zero.
extern const BufferizeModel tensor_models[], flow_models[], function_models[], other_models[];
extern const Bufferizable structured_model;

typedef enum LayoutChoice { LAYOUT_INFERRED, LAYOUT_IDENTITY, LAYOUT_DYNAMIC } LayoutChoice;
typedef enum AnalysisOrder { BOTTOM_UP, TOP_DOWN, FROM_TERMINATORS, SHUFFLED } AnalysisOrder;

typedef struct BufferizeOptions {
  bool loops_may_allocate, allows_unknown_ops, crosses_functions, checks_parallel_regions, copies_before_writes;
  bool only_analyzes, notes_aliases, notes_conflicts;
  bool must_infer_space, encoding_is_space;
  AnalysisOrder order;
  LayoutChoice boundary_layout, unknown_layout;
  int64_t seed, alignment;
  Strings dialects, unanalyzed_functions;
  Map models; // definition -> its methods
} BufferizeOptions;

struct Bufferizer {
  const BufferizeOptions *options;
  Rewriter rewriter;
  Arena arena;
  SymbolTables tables;
  bool is_unanalyzed;      // whether the current ops get a copy before each write
  bool has_failed;         // whether a buffer type could not be found
  Map facts;               // value -> its Facts
  Map in_place, undefined; // sets of operands
  Map summaries;           // function -> what it does to its arguments
  Map globals;             // module -> the globals that hold its constants
  Map argument_types;      // block argument -> its buffer type, as far as that is known
  ValueVec typed;          // the keys of that, in order
  size_t gap_count;        // how often the type of an argument was needed before it had any
  uint64_t allocation_count, out_of_place_count, note_count;
};

// queries.c

// Whether the options select the op; and its methods if they do and it has any, else NULL.
bool bufferizer_selects(const Bufferizer *b, const Op *op);
const Bufferizable *bufferizer_methods(const Bufferizer *b, const Op *op);
static inline bool is_tensor(const Value *value) { return type_is_tensor(value_type(value)); }
// The op that has it as a result, or as an argument of a block.
static inline Op *value_owner(const Value *value) {
  return value_op(value) ? value_op(value) : block_parent_op(value_block(value));
}
// Whether an operand, a result, a block argument or the type of a function has a tensor.
bool has_tensors(Op *op);
// Loops over the operands of an op that are tensors.
#define FOR_TENSOR_USES(use, op)                                                                                       \
  for (Use *use = op_uses(op), *use##_end = use + (op)->operand_count; use != use##_end; use++)                        \
    if (is_tensor(use->value))

// The methods with their defaults. An op without methods may do anything, and alias anything.
unsigned operand_access(Bufferizer *b, Use *operand);
void operand_aliases(Bufferizer *b, Use *operand, AliasVec *aliases);
void value_origins(Bufferizer *b, Value *value, AliasVec *aliases);
bool value_is_writable(Bufferizer *b, Value *value);
// Whether its buffer is read, directly or through ops that only pass it on.
bool value_is_read(Bufferizer *b, Value *value);
bool operand_is_in_place(Bufferizer *b, Use *operand);
// After the analysis: whether both surely have one buffer.
bool values_share_buffer(Bufferizer *b, Value *x, Value *y);
// After the analysis: whether its buffer is no constant, and is shared only with `allowed` and values inside `region`.
bool buffer_stays_inside(Bufferizer *b, Value *value, Region *region, Value *allowed);

// After the analysis: what identifies the tensors that may share its buffer, and whether one of them is written.
const void *buffer_family(Bufferizer *b, Value *value);
bool buffer_is_written(Bufferizer *b, Value *value);

// Methods that several models share.
void destination_aliases(Bufferizer *b, Use *operand, AliasVec *aliases);
void result_is_source(Bufferizer *b, Use *operand, AliasVec *aliases); // equal to the first operand
void unknown_aliases(Use *operand, AliasVec *aliases);
void branch_origins(Bufferizer *b, Value *argument, AliasVec *aliases);

// types.c

// The type that the buffer of a tensor will have; a memref's own. NULL after a report, or while it depends on a block
// argument whose type is being sought.
Type *buffer_type_of(Bufferizer *b, Value *value);
// A memref with the shape and the elements of `shaped`.
Type *memref_type_for(Type *shaped, LayoutChoice layout, Attr *space);
// The memory space of a tensor that says nothing about it. Reports at `op`, and fails, if it must be inferred.
bool default_memory_space(Bufferizer *b, Op *op, Type *tensor, Attr **space);
// The type for a value that takes the buffer of any of `sources`, which may depend on a block argument itself.
Type *joined_buffer_type(Bufferizer *b, Value *value, Values sources);
Type *branch_argument_type(Bufferizer *b, Value *argument);

// rewrite.c. These build at the rewriter's insertion point, and return NULL or false after a report.

// The buffer of a tensor; any other value as it is.
Value *buffer_of(Bufferizer *b, Value *value);
// Makes an operand the buffer of its value, cast to `type` unless that is NULL.
bool use_buffer(Bufferizer *b, Use *operand, Type *type);
// Gives a tensor this buffer type in place. Its users get a `to_tensor` of it, which is built at `at`.
void retype_value(Bufferizer *b, Value *value, Type *type, InsertionPoint at);
// The same for the arguments of each block of a region, and for what branches pass to them.
bool retype_blocks(Bufferizer *b, Region *region);
// Replaces the results of `op`, of which those that are tensors by buffers, and erases it.
bool replace_with_buffers(Bufferizer *b, Op *op, Values values);
// A `rewrite` method: the same op on buffers, with the buffers of its inits in the place of its results.
bool rewrite_on_buffers(Bufferizer *b, Op *op);
Value *build_to_buffer(Rewriter *rewriter, Value *tensor, Type *type);
void build_copy(Rewriter *rewriter, Value *from, Value *to);
Attr *buffer_alignment(const Bufferizer *b);

// copies.c

// An `alloc_tensor` with the shape of `tensor` and, with `copies`, its contents.
Value *build_tensor_like(Bufferizer *b, Value *tensor, bool copies);
