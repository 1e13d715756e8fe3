// Lowers the write of a transposed vector that has a scalable number of rows. Those cannot be unrolled, so a loop
// gathers each from the columns, which are the rows of the vector before it was transposed.
#include "conversion/vector_to_scf/rows.h"

enum { ROWS, COLUMNS };

static Op *mask_op_of(const Transfer *write) { return write->mask ? value_op(write->mask) : NULL; }

static bool writes_transposed_rows(const ScfOptions *options, const Transfer *write) {
  Op *transpose = source_op_if(write->op, &vector_transpose);
  if (!transpose || !span_equal(INTS(COLUMNS, ROWS), numbers_of(transpose))) return false;
  if (!dim_is_scalable(write->vector, ROWS) || dim_is_scalable(write->vector, COLUMNS)) return false;
  if (!moves_scalars(write) || (is_on_tensor(write) && !options->lowers_tensors)) return false;
  if (!affine_map_is_identity(write->map) || !attr_bool_value(write->in_bounds.items[ROWS])) return false;
  return !write->mask || op_is(mask_op_of(write), &vector_create_mask) ||
         op_is(mask_op_of(write), &vector_constant_mask);
}

// size * vscale
static Value *make_scaled(Rewriter *rewriter, int64_t size) {
  Value *scale = build_value(rewriter, &vector_vscale);
  return build_from(rewriter, &arith_muli, scale, arith_build_index(rewriter, size));
}

// How many rows the mask lets through.
static Value *make_masked_row_count(Rewriter *rewriter, const Op *mask) {
  return op_is(mask, &vector_constant_mask) ? make_scaled(rewriter, numbers_of(mask).items[ROWS])
                                            : op_operand(mask, ROWS);
}

// The mask of each of those.
static Value *make_row_mask(Rewriter *rewriter, const Transfer *write) {
  Op *mask = mask_op_of(write);
  Value *width = op_is(mask, &vector_constant_mask) ? arith_build_index(rewriter, numbers_of(mask).items[COLUMNS])
                                                    : op_operand(mask, COLUMNS);
  return build_as(rewriter, &vector_create_mask, vector_mask_type(vector_row_type(write->vector)), width);
}

static void make_columns(Rewriter *rewriter, const Transfer *write, ValueVec *columns) {
  Value *untransposed = source_of(value_op(source_of(write->op)));
  for (int64_t i = 0; i < type_dim(write->vector, COLUMNS); i++) vec_push(columns, make_row(rewriter, untransposed, i));
}

// Writes the row of the loop's iteration, and gives the written tensor, if there is one.
static Value *write_row(Rewriter *rewriter, const Transfer *write, Scope loop, Values columns, Value *row_mask) {
  LOCAL_VEC(ValueVec, indices);
  make_indices(rewriter, write, loop_index(loop), &indices);
  Transfer part = row_transfer(*write, &indices);
  part.mask = row_mask;
  if (loop_state(loop)) part.base = loop_state(loop);
  LOCAL_VEC(ValueVec, elements);
  FOR_VALUES(column, columns) vec_push(&elements, make_element(rewriter, column, loop_index(loop)));
  Value *row =
      build_value(rewriter, &vector_from_elements, .operands = values_of(elements), .types = TYPES(part.vector));
  return optional_result(make_write(rewriter, &part, row));
}

bool transposed_write_to_loop(Rewriter *rewriter, Op *op, void *user) {
  const ScfLowering *self = user;
  Transfer write = transfer_of(op);
  if (!writes_transposed_rows(&self->options, &write)) return false;
  move_before_mask(rewriter, op);
  Value *row_count = write.mask ? make_masked_row_count(rewriter, mask_op_of(&write)) : NULL;
  LOCAL_VEC(ValueVec, columns);
  make_columns(rewriter, &write, &columns);
  Value *zero = arith_build_index(rewriter, 0);
  if (!write.mask) row_count = make_scaled(rewriter, type_dim(write.vector, ROWS));
  Value *one = arith_build_index(rewriter, 1);
  Value *row_mask = write.mask ? make_row_mask(rewriter, &write) : NULL;
  Scope loop = open_loop(rewriter, zero, row_count, one, is_on_tensor(&write) ? write.base : NULL);
  close_loop(rewriter, loop, write_row(rewriter, &write, loop, values_of(columns), row_mask));
  return rewriter_replace_with_op(rewriter, op, loop.op);
}
