// Named ops: structured ops whose maps, iterators and body follow from one line of index notation.
#pragma once

#include "dialect/linalg/structured.h"

typedef struct NamedOp {
  const char *notation;
  bool (*verify)(Op *op); // optional: more checks, once it is a valid structured op
} NamedOp;

#define NAMED_HOOKS                                                                                                    \
  .verify = named_verify, .verify_regions = named_verify_regions, .parse = named_parse, .print = named_print,          \
  .needs_generic_form = named_lacks_implied_body
// The fields of an OpDef. `attrs` is the part of the signature in braces; the fields of a NamedOp follow it.
#define NAMED_OP(op_name, attrs, ...)                                                                                  \
  STRUCTURED_OP(op_name, attrs, &named_methods), NAMED_HOOKS, .data = (&(const NamedOp){.notation = __VA_ARGS__})

// Appends the maps that the notation gives, whatever the op's `indexing_maps` are.
void named_default_maps(Op *op, AffineMapVec *maps);

extern const StructuredInterface named_methods;
bool named_verify(Op *op);
bool named_verify_regions(Op *op);
bool named_parse(Parser *p, ParsedOp *op);
bool named_lacks_implied_body(Op *op);
void named_print(Printer *p, Op *op);

// For the `verify` field of contractions.
bool verify_contraction(Op *op);
bool verify_contract(Op *op);
bool verify_matmul(Op *op);
bool verify_batch_matmul(Op *op);
