// The ops that extract and insert slices.
#include "dialect/scf/scf.h"
#include "dialect/tensor/internal.h"

static Value *dest(Op *op) { return op_operand(op, TENSOR_INSERT_DEST); }

void tensor_slice_dropped(const Op *op, BoolVec *dropped) {
  Type *part = op_is(op, &tensor_extract_slice) ? op_result_type(op, 0) : tensor_source_type(op);
  find_dropped_dims(slice_statics(op, SLICE_SIZES), type_shape(part), NULL, NULL, dropped);
}

static bool verify_extract(Op *op) { return slice_verify(op, tensor_source_type(op), op_result_type(op, 0)); }

static void reify_extracted(Rewriter *rewriter, Op *op, UNUSED size_t result, ValueOrAttrVec *sizes) {
  mixed_join(rewriter->context, type_shape(op_result_type(op, 0)), slice_dynamics(op, SLICE_SIZES), sizes);
}

static bool stays_inside(const Op *op, Type *whole) {
  FOR_EACH(limit, type_shape(whole)) {
    IntRange size = range_of_entry(slice_at(op, SLICE_SIZES, limit_index));
    if (size.least < 0) return false;
    IntRange steps = {0, MAX(size.greatest - 1, 0)};
    IntRange reach = range_mul(steps, range_of_entry(slice_at(op, SLICE_STRIDES, limit_index)));
    if (!range_is_in_bounds(range_add(range_of_entry(slice_at(op, SLICE_OFFSETS, limit_index)), reach), 1, limit))
      return false;
  }
  return true;
}

static bool extracts_in_bounds(Op *op) { return stays_inside(op, tensor_source_type(op)); }

// A dynamic size may differ from that of the source.
static bool inserts_in_bounds(Op *op) { return shapes_are_static(op) && stays_inside(op, op_result_type(op, 0)); }

const OpDef tensor_extract_slice = {
    .name = "tensor.extract_slice",
    .signature = "(source: RankedTensor, " SLICE_OPERANDS ") -> (result: RankedTensor)" SLICE_ATTRS,
    .format = "$source" SLICE_FORMAT "`:` type($source) `to` type($result)",
    .traits = NO_EFFECTS,
    .is_speculatable = extracts_in_bounds,
    .verify = verify_extract,
    .result_name = "extracted_slice",
    .fold = tensor_fold_extract_slice,
    .patterns = PATTERNS(tensor_refine_extract_slice),
    .models = MODELS(MODEL(ReifyInterface, reify_extracted), SHARED_MODEL(ValueBoundsInterface, &tensor_slice_bounds)),
};

static bool verify_insert(Op *op) { return slice_verify(op, value_type(dest(op)), tensor_source_type(op)); }

#define INSERT_FORMAT "$source `into` $dest" SLICE_FORMAT "`:` type($source) `into` type($dest)"

const OpDef tensor_insert_slice = {
    .name = "tensor.insert_slice",
    .signature =
        "(source: RankedTensor, dest: T, " SLICE_OPERANDS ") -> (result: T)" SLICE_ATTRS "where T: RankedTensor",
    .format = INSERT_FORMAT,
    .traits = NO_EFFECTS,
    .is_speculatable = inserts_in_bounds,
    .verify = verify_insert,
    .result_name = "inserted_slice",
    .fold = tensor_fold_insert_slice,
    .patterns = tensor_insert_slice_patterns,
    .models = MODELS(MODEL(DestinationInterface, tensor_insert_dest, .keeps_casts = true),
                     SHARED_MODEL(ReifyInterface, &reify_like_init)),
};

static Value *build_sequential(Rewriter *rewriter, Op *op, Value *destination) {
  LOCAL_SLICE(slice, op);
  return tensor_build_insert_slice(rewriter, op_operand(op, TENSOR_INSERT_SOURCE), destination, &slice);
}

static bool insertion_fits(Op *op, Type *type) {
  LOCAL_SLICE(slice, op);
  return slice_fits(&slice, type);
}

const OpDef tensor_parallel_insert_slice = {
    .name = "tensor.parallel_insert_slice",
    .signature = "(source: RankedTensor, dest: RankedTensor, " SLICE_OPERANDS ")" SLICE_ATTRS,
    .format = INSERT_FORMAT,
    .parents = OPS(&scf_in_parallel),
    .verify = verify_insert,
    .patterns = tensor_insert_slice_patterns,
    .models = MODELS(MODEL(CombiningInterface, .destination = TENSOR_INSERT_DEST, .fits = insertion_fits,
                           .build_sequential = build_sequential)),
};
