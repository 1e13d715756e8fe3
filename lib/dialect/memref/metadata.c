// The ops that ask for a buffer's rank, sizes, strides and address.
#include "dialect/memref/internal.h"

const OpDef memref_dim = {
    .name = "memref.dim",
    DIM_DEFINITION("MemRef"),
    .fold = memref_fold_dim,
    .patterns = PATTERNS(memref_dim_of_reshape),
    .models = memref_dim_models,
};

const OpDef memref_rank = {
    .name = "memref.rank",
    .signature = "(memref: MemRef) -> (result: index)",
    .format = "$memref attr-dict `:` type($memref)",
    .traits = PURE,
    .fold = fold_rank,
    .models = MODELS(MODEL(ShapeQueryInterface, 0)),
};

const OpDef memref_extract_aligned_pointer_as_index = {
    .name = "memref.extract_aligned_pointer_as_index",
    .signature = "(source: MemRef) -> (aligned_pointer: index)",
    .format = "$source `:` type($source) `->` type(results) attr-dict",
    .traits = PURE,
    .result_name = "intptr",
};

static Type *base_type(Type *memref) {
  return type_memref((Ints){0}, type_element(memref), NULL, type_memory_space(memref));
}

static bool infer_metadata(const OpState *state, TypeVec *types) {
  Type *source = state->operands.size ? values_type(state->operands, 0) : NULL;
  if (!source || source->kind != TYPE_MEMREF) return error_at(state->loc, "only a ranked memref has strided metadata");
  vec_push(types, base_type(source));
  for (size_t i = 0; i < 1 + 2 * type_rank(source); i++) vec_push(types, type_index(source->context));
  return true;
}

static bool verify_metadata(Op *op) {
  Type *source = op_operand_type(op, VIEW_SOURCE);
  return (op_result_type(op, METADATA_BASE) == base_type(source) &&
          op->result_count == METADATA_SIZES + 2 * type_rank(source)) ||
         op_error(op, "must give %T, an offset, %zu sizes and as many strides", base_type(source), type_rank(source));
}

static void name_metadata(Namer *namer, Op *op) {
  for (size_t group = METADATA_BASE; group <= METADATA_STRIDES; group++) {
    Values results = op_result_group(op, group);
    if (results.size) namer_set(namer, values_at(results, 0), op->info->results.items[group].name);
  }
}

const OpDef memref_extract_strided_metadata = {
    .name = "memref.extract_strided_metadata",
    .signature =
        "(source: StridedMemRef) -> (base_buffer: RankedMemRef, offset: index, sizes: index..., strides: index...)",
    .format = "$source `:` type($source) `->` type(results) attr-dict",
    .traits = PURE | SAME_VARIADIC_SIZES,
    .verify = verify_metadata,
    .infer = infer_metadata,
    .name_results = name_metadata,
    .patterns = PATTERNS(memref_simplify_metadata),
    .models = MODELS(SHARED_MODEL(ViewInterface, &view_of_first_operand)),
};
