// Lowers the ops that copy and free buffers to the memref dialect.
#include "conversion/passes.h"
#include "dialect/arith/arith.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/bufferization/transforms/passes.h"
#include "dialect/bufferization/transforms/transforms.h"
#include "dialect/common/loops.h"
#include "dialect/func/func.h"
#include "dialect/scf/scf.h"
#include "rewrite/build.h"

// A flat buffer with as many elements as one of unknown rank, under the shape of that.
static Value *build_unranked_like(Rewriter *rewriter, Value *source, Type *type) {
  Value *zero = arith_build_index(rewriter, 0), *one = arith_build_index(rewriter, 1);
  Value *rank = build_from(rewriter, &memref_rank, source);
  Type *list = type_memref(INTS(DYNAMIC), value_type(rank), NULL, NULL);
  Value *shape = memref_build_alloc(rewriter, &memref_alloca, list, VALUES(rank), NULL);
  Op *loop = scf_build_for(rewriter, zero, rank, one, VALUES(one));
  Block *body = op_body(loop, 0);
  Rewriter inside = rewriter_at(rewriter, point_at_end(body));
  Value *size = build_from(&inside, &memref_dim, source, block_arg(body, 0));
  memref_build_store(&inside, size, shape, VALUES(block_arg(body, 0)));
  scf_build_yield(&inside, body, VALUES(build_from(&inside, &arith_muli, block_arg(body, 1), size)));
  Type *flat = type_memref(INTS(DYNAMIC), type_element(type), NULL, type_memory_space(type));
  Value *buffer = memref_build_alloc(rewriter, &memref_alloc, flat, op_results(loop), NULL);
  return build_as(rewriter, &memref_reshape, type, buffer, shape);
}

static Type *dense_type(Type *type) {
  return type_memref(type_shape(type), type_element(type), NULL, type_memory_space(type));
}

static Value *build_ranked_like(Rewriter *rewriter, Value *source, Type *type) {
  LOCAL_VEC(ValueVec, sizes);
  FOR_EACH(size, type_shape(type))
    if (size == DYNAMIC) vec_push(&sizes, shaped_build_or_fold_dim(rewriter, source, size_index));
  return shaped_build_cast(rewriter,
                           memref_build_alloc(rewriter, &memref_alloc, dense_type(type), values_of(sizes), NULL), type);
}

static Value *build_like(Rewriter *rewriter, Value *source, Type *type) {
  if (type_has_rank(type)) return build_ranked_like(rewriter, source, type);
  if (!type_has_rank(value_type(source))) return build_unranked_like(rewriter, source, type);
  Type *ranked = type_memref(type_shape(value_type(source)), type_element(type), NULL, type_memory_space(type));
  return shaped_build_cast(rewriter, build_ranked_like(rewriter, source, ranked), type);
}

static void lower_clone(Op *op) {
  Rewriter rewriter = rewriter_before(op);
  Value *copy = build_like(&rewriter, op_operand(op, 0), op_result_type(op, 0));
  build(&rewriter, &memref_copy, .operands = VALUES(op_operand(op, 0), copy));
  rewriter_replace_with_value(&rewriter, op, copy);
}

static PassResult run(UNUSED const Pass *pass, Op *root) {
  LOCAL_VEC(OpVec, clones);
  collect_ops(root, &bufferization_clone, &clones);
  FOR_EACH(op, clones) {
    Type *type = op_result_type(op, 0);
    if (!type_has_rank(type) || memref_can_cast(dense_type(type), type)) continue;
    op_error(op, "cannot be lowered, since no new buffer has the layout of %T", type);
    return PASS_FAILED;
  }
  if (!lower_deallocations(root)) return PASS_FAILED;
  FOR_EACH(op, clones) lower_clone(op);
  return PASS_CHANGED;
}

const PassDef bufferization_to_memref_pass = {
    "convert-bufferization-to-memref",
    "ConvertBufferizationToMemRefPass",
    "Lower bufferization.clone and bufferization.dealloc to the memref dialect",
    .family = "Conversion",
    .dialects = DIALECTS(&memref_dialect, &func_dialect, &scf_dialect),
    .run = run,
};
