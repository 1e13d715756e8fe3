// The part of a tensor that a slice insertion overwrites.
#include "interfaces/subset.h"
#include "dialect/tensor/tensor.h"

static bool have_same_slice(const Op *a, const Op *b) {
  LOCAL_SLICE(x, a);
  LOCAL_SLICE(y, b);
  for (SliceList list = 0; list < SLICE_LISTS; list++) {
    FOR_EACH(entry, x.lists[list]) {
      ValueOrAttr other = y.lists[list].items[entry_index];
      if (mixed_number(entry) != mixed_number(other) || (mixed_number(entry) == DYNAMIC && entry.value != other.value))
        return false;
    }
  }
  return true;
}

static bool is_part(Op *op, Value *candidate) {
  Op *extraction = value_op_if(candidate, &tensor_extract_slice);
  return extraction && op_operand(extraction, TENSOR_SOURCE) == op_operand(op, INSERTION_DESTINATION) &&
         have_same_slice(extraction, op);
}

static Type *part_type(Op *op) { return op_operand_type(op, INSERTION_SOURCE); }

static Value *build_part(Rewriter *rewriter, Op *op) {
  LOCAL_SLICE(slice, op);
  return tensor_build_extract_slice(rewriter, op_operand(op, INSERTION_DESTINATION), &slice, part_type(op));
}

static const SubsetInsertionInterface slice_insertion = {is_part, part_type, build_part};

const ExternalModel tensor_subset_models[] = {
    {&tensor_insert_slice, SHARED_MODEL(SubsetInsertionInterface, &slice_insertion)},
    {&tensor_parallel_insert_slice, SHARED_MODEL(SubsetInsertionInterface, &slice_insertion)},
    {0},
};
