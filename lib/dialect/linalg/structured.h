// What the definitions of structured ops share.
#pragma once

#include "dialect/common/shaped.h"
#include "dialect/linalg/linalg.h"
#include "text/parser.h"
#include "text/printer.h"

// The fields of an OpDef. `methods` is a StructuredInterface.
#define STRUCTURED_FIELDS(methods) STRUCTURED_FIELDS_WITH(methods, 0)
#define STRUCTURED_FIELDS_WITH(methods, more_traits)                                                                   \
  .traits = RECURSIVE_EFFECTS | RECURSIVELY_SPECULATABLE | (more_traits), .terminator = &linalg_yield,                 \
  .effects = linalg_effects, .is_speculatable = linalg_is_speculatable, .add_blocks = linalg_add_blocks,               \
  .models =                                                                                                            \
      MODELS(SHARED_MODEL(StructuredInterface, methods), SHARED_MODEL(DestinationInterface, &linalg_destination),      \
             SHARED_MODEL(ReifyInterface, &linalg_reify))
// The signature of most. `attrs` is its part in braces.
#define STRUCTURED_OPERANDS "(inputs: Any..., outputs: Shaped...) -> (result_tensors: RankedTensor...)"
#define STRUCTURED_REGION "[region: Any]"
#define STRUCTURED_OP(op_name, attrs, methods)                                                                         \
  .name = op_name, .signature = STRUCTURED_OPERANDS attrs STRUCTURED_REGION, .fold = fold_memref_casts,                \
  STRUCTURED_FIELDS(methods)

// Any op whose second operand group holds its inits.
extern const DestinationInterface linalg_destination;
extern const ReifyInterface linalg_reify;

// As in MLIR, the verifier notes the maps of some named ops in this discardable attribute. The maps never come from it,
// and the custom form leaves it out.
#define MEMOIZED_MAPS "linalg.memoized_indexing_maps"

// The maps and iterators of an op.
typedef struct Nest {
  AffineMapVec maps;
  IteratorVec iterators;
  AffineMap *map_storage[8];
  IteratorType iterator_storage[12];
} Nest;

#define LOCAL_NEST(name, op)                                                                                           \
  CLEANUP(nest_free) Nest name;                                                                                        \
  nest_read(&name, op)
void nest_read(Nest *nest, Op *op);
void nest_free(Nest *nest);

// For the `verify_regions` hook.
bool linalg_verify_structured(Op *op);
bool linalg_verify_arguments(Op *op); // a part of that
void linalg_add_blocks(Op *op);
void linalg_effects(Op *op, EffectVec *effects);
bool linalg_is_speculatable(Op *op);
// Appends the maps in an array of them.
void linalg_append_maps(Attr *array, AffineMapVec *maps);

// `(<{properties}>)? attr-dict (ins(values : types))? (outs(values : types))?`
bool linalg_parse_operands(Parser *p, ParsedOp *op);
// The `ins` and `outs` of that.
void linalg_print_operands(Printer *p, Op *op);
// The operands, and a result for each output that is a tensor.
bool linalg_parse_operands_and_results(Parser *p, ParsedOp *op);
// `keyword = [1, 2]` for the slot LINALG_DIMENSIONS, and the other attributes.
bool linalg_parse_dimensions(Parser *p, ParsedOp *op);
void linalg_print_dimensions(Printer *p, Op *op);

// The `iterators` method of an op with a parallel loop per dimension of its last operand.
void linalg_parallel_iterators(Op *op, IteratorVec *iterators);
// The map from `rank` loops to those that are not listed.
AffineMap *linalg_map_without(Context *context, size_t rank, Ints dropped);
// Checks that `dims` lists distinct dimensions of so many.
bool linalg_verify_dims(Op *op, const char *name, Ints dims, size_t rank);
// The position of the first entry that is `number`, or -1.
int64_t linalg_position(Ints numbers, int64_t number);
// Gives an empty region a block with an argument for the element of each operand, at its location if `is_located`.
Block *linalg_add_body(Region *region, Values operands, bool is_located);
// Appends the size of each dimension, with a `dim` op for each that is dynamic.
void linalg_build_sizes(Rewriter *rewriter, Value *shaped, ValueOrAttrVec *sizes);

// Patterns

bool linalg_remove_identity(Rewriter *rewriter, Op *op);
bool erase_without_iterations(Rewriter *rewriter, Op *op);
bool refine_operand_shapes(Rewriter *rewriter, Op *op);
bool cast_of_structured(Rewriter *rewriter, Op *op);
bool extract_of_fill(Rewriter *rewriter, Op *op);
bool reshape_of_fill(Rewriter *rewriter, Op *op);
bool concat_of_fills(Rewriter *rewriter, Op *op);
bool pad_of_fill(Rewriter *rewriter, Op *op);
bool insert_padded_into_fill(Rewriter *rewriter, Op *op);
// Replaces `op` by a fill, unless `value` is not of the output's element type.
bool replace_with_fill(Rewriter *rewriter, Op *op, Value *value, Value *output);
// Whether both are there, and are one value or equal constants.
bool linalg_same_scalar(Value *a, Value *b);
