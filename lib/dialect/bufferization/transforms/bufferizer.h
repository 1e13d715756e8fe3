// What the models of interfaces/bufferizable.h can ask and build.
#pragma once

#include "dialect/bufferization/bufferization.h"
#include "interfaces/bufferizable.h"
#include "ir/symbol.h"
#include "pass/options.h"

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
// What `operand_aliases` gives for such an op.
void unknown_aliases(Use *operand, AliasVec *aliases);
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

// types.c

// The type that the buffer of a tensor will have; a memref's own. NULL after a report, or while it depends on a block
// argument whose type is being sought.
Type *buffer_type_of(Bufferizer *b, Value *value);
// A memref with the shape and the elements of `shaped`.
Type *memref_type_for(Type *shaped, LayoutChoice layout, Attr *space);
// Whether there is a memref type for a tensor in this memory space. Reports at `op` if not.
bool buffer_can_hold(Bufferizer *b, Op *op, Type *tensor, Attr *space);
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
// The same for the results of an op, and for the arguments of its regions, which have one block.
bool retype_op(Bufferizer *b, Op *op);
// Makes the tensors among `operands` the buffers that `receivers` are to hold.
bool pass_buffers(Bufferizer *b, Values operands, Values receivers);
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

// common_models.c: models for whole kinds of ops, and methods that several models share.

extern const Bufferizable destination_bufferizable; // reads all, writes its inits, and works on buffers too
extern const Bufferizable yielding_bufferizable;    // its results are what one of its regions yields
extern const Bufferizable exit_bufferizable;        // the terminator of such an op, or of a function
extern const Bufferizable branch_bufferizable;

// For an op that overwrites its second operand with what it computes from its first.
unsigned overwriting_access(Bufferizer *b, Use *operand);
void destination_aliases(Bufferizer *b, Use *operand, AliasVec *aliases);
void result_is_source(Bufferizer *b, Use *operand, AliasVec *aliases); // equal to the first operand
void yield_aliases(Bufferizer *b, Use *operand, AliasVec *aliases);    // may be the parent's result at that position
void branch_origins(Bufferizer *b, Value *argument, AliasVec *aliases);
void yielded_origins(Bufferizer *b, Value *value, AliasVec *aliases);
Type *yielded_type(Bufferizer *b, Value *value);
bool leave_as_is(Bufferizer *b, Op *op);

// function_models.c

extern const Bufferizable function_bufferizable; // for an op with `function_callable`
extern const Bufferizable call_bufferizable;     // for a call of such an op, by its name
