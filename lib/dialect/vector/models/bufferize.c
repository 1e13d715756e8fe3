// How transfers, gathers, scatters and their masks become ops on buffers.
#include "dialect/bufferization/transforms/bufferizer.h"
#include "dialect/vector/vector.h"
#include "ir/terms/affine.h"
#include "rewrite/build.h"

static bool writes_everything(const Op *op) {
  Type *tensor = op_operand_type(op, VECTOR_STORE_BASE), *vector = op_operand_type(op, VECTOR_STORED);
  if (op_is(op_parent(op), &vector_mask) || op_group_value(op, VECTOR_TRANSFER_MASK) || !type_has_static_shape(tensor))
    return false;
  FOR_VALUES(index, op_group(op, VECTOR_STORE_INDICES))
    if (!match_zero(value_constant(index))) return false;
  int64_t count = 1;
  FOR_EACH(dim, affine_map_results(attr_map_value(op_attr(op, VECTOR_TRANSFER_MAP))))
    count *= MIN(type_dim(vector, dim_index), type_dim(tensor, affine_position(dim)));
  return count == type_element_count(tensor);
}

static unsigned transfer_write_access(UNUSED Bufferizer *b, Use *operand) {
  return writes_everything(use_owner(operand)) ? WRITES : READS | WRITES;
}

static bool rewrite_scatter(Bufferizer *b, Op *op) {
  if (!use_buffer(b, op_use(op, VECTOR_BASE), NULL)) return false;
  build(&b->rewriter, op_def(op), .operands = op_operands(op), .attrs = op_slots(op));
  return replace_with_buffers(b, op, values_slice(op_operands(op), VECTOR_BASE, op->result_count));
}

// A mask around no op gives what it yields.
static bool rewrite_empty_mask(Bufferizer *b, Op *op) {
  if (op_group_value(op, VECTOR_MASK_PASSTHRU))
    return op_error(op, "cannot be bufferized, since it passes a tensor through");
  return rewriter_replace(&b->rewriter, op, op_operands(op_body(op, 0)->last));
}

// A masked op that has become one on buffers has no result, so the mask loses it too.
static bool rewrite_mask(Bufferizer *b, Op *op) {
  Block *body = op_body(op, 0);
  if (body->first == body->last) return rewrite_empty_mask(b, op);
  Value *tensor = values_at(op_operands(body->last), 0);
  if (body->first->result_count && body->first != value_op(tensor)) return true;
  Op *mask = build(&b->rewriter, &vector_mask, .operands = op_operands(op), .regions = REGIONS(op_region(op, 0)));
  op_set_operands(body->last, (Values){0});
  return mask && replace_with_buffers(b, op, VALUES(buffer_of(b, tensor)));
}

const ExternalModel vector_bufferize_models[] = {
    {&vector_transfer_read, MODEL(Bufferizable, READS, .rewrite = rewrite_on_buffers)},
    {&vector_transfer_write, MODEL(Bufferizable, .access = transfer_write_access, .aliases = destination_aliases,
                                   .rewrite = rewrite_on_buffers)},
    {&vector_gather, MODEL(Bufferizable, READS, .rewrite = rewrite_on_buffers)},
    {&vector_scatter, MODEL(Bufferizable, READS | WRITES, .aliases = result_is_source, .rewrite = rewrite_scatter)},
    {&vector_mask, MODEL(Bufferizable, .origins = yielded_origins, .buffer_type = yielded_type, .rewrite = rewrite_mask,
                         .wraps_one_op = true)},
    {&vector_yield, MODEL(Bufferizable, READS | ALWAYS_IN_PLACE, .aliases = yield_aliases, .rewrite = leave_as_is)},
    {0},
};
