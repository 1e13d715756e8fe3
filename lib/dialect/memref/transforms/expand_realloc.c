// Spells out `memref.realloc` as an allocation and a copy, which happen only if the buffer grows.
#include "dialect/arith/arith.h"
#include "dialect/common/loops.h"
#include "dialect/memref/memref.h"
#include "dialect/memref/transforms/passes.h"
#include "dialect/scf/scf.h"
#include "rewrite/build.h"

typedef struct ReallocOptions {
  bool frees;
} ReallocOptions;

// Builds a subview or a `reinterpret_cast` of the first elements.
static Value *build_prefix(Rewriter *rewriter, const OpDef *def, Value *buffer, ValueOrAttr size, Type *type) {
  LOCAL_SLICE(slice, NULL);
  vec_push(&slice.offsets, mixed_index(rewriter->context, 0));
  vec_push(&slice.sizes, size);
  vec_push(&slice.strides, mixed_index(rewriter->context, 1));
  return op_result(slice_build(rewriter, def, VALUES(buffer), &slice,
                               type ? type : memref_subview_type(value_type(buffer), &slice, NULL)),
                   0);
}

static void expand(Op *op, bool frees) {
  Rewriter rewriter = rewriter_before(op);
  Value *source = op_operand(op, MEMREF_REALLOC_SOURCE);
  Type *type = op_result_type(op, 0);
  Values dynamic = op_group(op, MEMREF_REALLOC_DYNAMIC_RESULT_SIZE);
  int64_t old_count = type_dim(value_type(source), 0);
  ValueOrAttr old_size = old_count == DYNAMIC ? (ValueOrAttr){.value = shaped_build_dim(&rewriter, source, 0)}
                                              : mixed_index(rewriter.context, old_count);
  ValueOrAttr new_size =
      dynamic.size ? (ValueOrAttr){.value = values_at(dynamic, 0)} : mixed_index(rewriter.context, type_dim(type, 0));
  if (old_size.attr && new_size.attr && old_count > type_dim(type, 0)) {
    rewriter_replace_with_value(&rewriter, op,
                                build_prefix(&rewriter, &memref_reinterpret_cast, source, new_size, type));
    return;
  }
  Value *old_value = mixed_to_value(&rewriter, old_size);
  Value *grows = arith_build_cmpi(&rewriter, CMPI_ULT, old_value, mixed_to_value(&rewriter, new_size));
  Op *choice = scf_build_if(&rewriter, grows, TYPES(type), true);
  rewriter.at = point_at_end(op_body(choice, SCF_IF_THEN_REGION));
  Value *larger = memref_build_alloc(&rewriter, &memref_alloc, type, dynamic, op_attr(op, ALLOC_ALIGNMENT));
  build(&rewriter, &memref_copy,
        .operands = VALUES(source, build_prefix(&rewriter, &memref_subview, larger, old_size, NULL)));
  if (frees) build(&rewriter, &memref_dealloc, .operands = VALUES(source));
  scf_build_yield(&rewriter, rewriter.at.block, VALUES(larger));
  rewriter.at = point_at_end(op_body(choice, SCF_IF_ELSE_REGION));
  scf_build_yield(&rewriter, rewriter.at.block,
                  VALUES(build_prefix(&rewriter, &memref_reinterpret_cast, source, new_size, type)));
  rewriter_replace_with_op(&rewriter, op, choice);
}

static PassResult run(const Pass *pass, Op *root) {
  LOCAL_VEC(OpVec, ops);
  collect_ops(root, &memref_realloc, &ops);
  FOR_EACH(op, ops) expand(op, ((const ReallocOptions *)pass->state)->frees);
  return ops.size ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef expand_realloc_pass = {
    "expand-realloc",
    "ExpandReallocPass",
    "Spell out memref.realloc as an allocation and a copy",
    .family = "MemRef",
    .dialects = DIALECTS(&memref_dialect, &scf_dialect),
    .options = OPTIONS(OPTION("emit-deallocs", OPTION_BOOL, ReallocOptions, frees, "true", "Free the old buffer")),
    .state_size = sizeof(ReallocOptions),
    .run = run,
};
