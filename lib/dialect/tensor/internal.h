// The hooks that the files of the tensor dialect share.
#pragma once

#include "dialect/arith/arith.h"
#include "dialect/tensor/tensor.h"

static inline Type *tensor_source_type(const Op *op) { return op_operand_type(op, TENSOR_SOURCE); }
// What the body of a `tensor.generate` or `tensor.pad` yields.
static inline Value *tensor_yielded(const Op *op) { return op_operand(op_body(op, 0)->last, 0); }
// Checks that such a body takes an index per dimension of the result, and yields an element.
bool tensor_verify_body(Op *op);
// The inits of the ops that insert into a tensor.
static inline Values tensor_insert_dest(Op *op) { return values_slice(op_operands(op), TENSOR_INSERT_DEST, 1); }
