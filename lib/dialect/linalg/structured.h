// What the definitions of structured ops share.
#pragma once

#include "dialect/linalg/linalg.h"
#include "text/parser.h"
#include "text/printer.h"

// The fields of an OpDef. `attrs` is the part of the signature in braces, and `methods` a StructuredInterface.
#define STRUCTURED_OP(op_name, attrs, methods)                                                                         \
  .name = op_name,                                                                                                     \
  .signature = "(inputs: Any..., outputs: Shaped...) -> (result_tensors: RankedTensor...)" attrs "[region: Any]",      \
  .traits = RECURSIVE_EFFECTS | RECURSIVELY_SPECULATABLE, .terminator = &linalg_yield, .effects = linalg_effects,      \
  .is_speculatable = linalg_is_on_tensors, .extensions = EXTENSIONS({&linalg_structured, methods})

// Other tools keep a named op's maps in this discardable attribute. It is accepted, and left out of the custom form.
#define MEMOIZED_MAPS "linalg.memoized_indexing_maps"

// For the `verify_regions` hook.
bool linalg_verify_structured(Op *op);
void linalg_effects(Op *op, EffectVec *effects);
// Appends the maps in an array of them.
void linalg_append_maps(Attr *array, AffineMapVec *maps);

// `(<{properties}>)? attr-dict (ins(values : types))? (outs(values : types))?`
bool linalg_parse_operands(Parser *p, ParsedOp *op);
// The `ins` and `outs` of that.
void linalg_print_operands(Printer *p, Op *op);
