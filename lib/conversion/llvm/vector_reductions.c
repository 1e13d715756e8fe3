// Lowers `vector.reduction`, with or without a mask, to intrinsics.
#include "conversion/llvm/lowering.h"
#include "dialect/memref/reduction.h"
#include "dialect/vector/helpers.h"

typedef struct Reducer {
  const OpDef *plain, *predicated; // without the second, the identity takes the place of what is masked off
  const OpDef *join;               // takes in the accumulator; NULL if `plain` starts from it, or `keeps` decides
  AtomicKind identity;
  IntPredicate keeps; // if not CMPI_EQ: when the accumulator wins
} Reducer;

static const Reducer integer_reducers[] = {
    [COMBINE_ADD] = {&llvm_intr_vector_reduce_add, &llvm_intr_vp_reduce_add, &llvm_add, ATOMIC_ADDI, CMPI_EQ},
    [COMBINE_MUL] = {&llvm_intr_vector_reduce_mul, &llvm_intr_vp_reduce_mul, &llvm_mul, ATOMIC_MULI, CMPI_EQ},
    [COMBINE_AND] = {&llvm_intr_vector_reduce_and, &llvm_intr_vp_reduce_and, &llvm_and, ATOMIC_ANDI, CMPI_EQ},
    [COMBINE_OR] = {&llvm_intr_vector_reduce_or, &llvm_intr_vp_reduce_or, &llvm_or, ATOMIC_ORI, CMPI_EQ},
    [COMBINE_XOR] = {&llvm_intr_vector_reduce_xor, &llvm_intr_vp_reduce_xor, &llvm_xor, ATOMIC_XORI, CMPI_EQ},
    [COMBINE_MINUI] = {&llvm_intr_vector_reduce_umin, &llvm_intr_vp_reduce_umin, NULL, ATOMIC_MINU, CMPI_ULE},
    [COMBINE_MINSI] = {&llvm_intr_vector_reduce_smin, &llvm_intr_vp_reduce_smin, NULL, ATOMIC_MINS, CMPI_SLE},
    [COMBINE_MAXUI] = {&llvm_intr_vector_reduce_umax, &llvm_intr_vp_reduce_umax, NULL, ATOMIC_MAXU, CMPI_UGE},
    [COMBINE_MAXSI] = {&llvm_intr_vector_reduce_smax, &llvm_intr_vp_reduce_smax, NULL, ATOMIC_MAXS, CMPI_SGE},
};

static const Reducer float_reducers[] = {
    [COMBINE_ADD] = {&llvm_intr_vector_reduce_fadd, &llvm_intr_vp_reduce_fadd, NULL, ATOMIC_ADDF, CMPI_EQ},
    [COMBINE_MUL] = {&llvm_intr_vector_reduce_fmul, &llvm_intr_vp_reduce_fmul, NULL, ATOMIC_MULF, CMPI_EQ},
    [COMBINE_MINNUMF] = {&llvm_intr_vector_reduce_fmin, &llvm_intr_vp_reduce_fmin, &llvm_intr_minnum, ATOMIC_MINNUMF,
                         CMPI_EQ},
    [COMBINE_MAXNUMF] = {&llvm_intr_vector_reduce_fmax, &llvm_intr_vp_reduce_fmax, &llvm_intr_maxnum, ATOMIC_MAXNUMF,
                         CMPI_EQ},
    [COMBINE_MINIMUMF] = {&llvm_intr_vector_reduce_fminimum, NULL, &llvm_intr_minimum, ATOMIC_MINIMUMF, CMPI_EQ},
    [COMBINE_MAXIMUMF] = {&llvm_intr_vector_reduce_fmaximum, NULL, &llvm_intr_maximum, ATOMIC_MAXIMUMF, CMPI_EQ},
};

typedef struct Reduction {
  const Reducer *reducer;
  Value *source, *acc; // lowered; the second may be NULL
  Type *element;
  Attr *fastmath; // NULL for integers
} Reduction;

static bool read_reduction(Rewriter *rewriter, Op *op, Reduction *reduction) {
  Type *element = type_element(source_type(op));
  CombiningKind kind = attr_enum_value(op_attr(op, VECTOR_KIND));
  *reduction = (Reduction){.reducer = &(type_is_float(element) ? float_reducers : integer_reducers)[kind]};
  if (uses_stored_float(op)) return false;
  reduction->element = converted_type(rewriter, element);
  if (!reduction->element) return false;
  reduction->source = converted_value(rewriter, source_of(op));
  if (op->operand_count > 1) reduction->acc = converted_value(rewriter, op_operand(op, VECTOR_REDUCTION_ACC));
  uint32_t flags = attr_enum_value(lowered_fastmath(rewriter->context, op_attr(op, VECTOR_REDUCTION_FASTMATH)));
  if (lowering_options(rewriter)->reassociates && !masking_op(op)) flags |= LLVM_REASSOC;
  if (type_is_float(element)) reduction->fastmath = attr_enum(rewriter->context, &llvm_fastmath_attr, flags);
  return reduction->source;
}

static Value *emit_identity(Rewriter *rewriter, const Reducer *reducer, Type *type) {
  Attr *identity = reducer->identity == ATOMIC_MINNUMF ? attr_double(type, -__builtin_nan(""))
                                                       : reduction_identity(reducer->identity, type);
  return llvm_build_constant(rewriter, type, identity);
}

static Value *emit_start(Rewriter *rewriter, Reduction reduction) {
  return reduction.acc ? reduction.acc : emit_identity(rewriter, reduction.reducer, reduction.element);
}

static Value *emit_plain(Rewriter *rewriter, Reduction reduction) {
  const Reducer *reducer = reduction.reducer;
  bool is_ordered = !reducer->join && !reducer->keeps;
  Value *total = build_value(
      rewriter, reducer->plain,
      .operands = is_ordered ? VALUES(emit_start(rewriter, reduction), reduction.source) : VALUES(reduction.source),
      .types = TYPES(reduction.element), .attrs = (Attrs){&reduction.fastmath, reduction.fastmath != NULL});
  if (is_ordered || !reduction.acc) return total;
  if (reducer->keeps)
    return build_from(rewriter, &llvm_select, emit_icmp(rewriter, reducer->keeps, reduction.acc, total), reduction.acc,
                      total);
  return reduction.fastmath ? build_from(rewriter, reducer->join, total, reduction.acc)
                            : build_from(rewriter, reducer->join, reduction.acc, total);
}

static Value *emit_length(Rewriter *rewriter, Type *vector) {
  Type *i32 = type_int(rewriter->context, 32);
  Value *length = llvm_build_int(rewriter, i32, type_dim(vector, 0));
  if (!type_is_scalable(vector)) return length;
  return build_from(rewriter, &arith_muli, length,
                    build_as(rewriter, &arith_index_cast, i32, build_value(rewriter, &vector_vscale)));
}

static bool lower_reduction(Rewriter *rewriter, Op *op, UNUSED Values operands, UNUSED const void *data) {
  Reduction reduction;
  return !masking_op(op) && read_reduction(rewriter, op, &reduction) &&
         rewriter_replace_with_value(rewriter, op, emit_plain(rewriter, reduction));
}

static bool lower_masked_reduction(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Op *inner = op_body(op, 0)->first;
  rewriter = WITH_LOC(rewriter, op_loc(inner));
  Reduction reduction;
  if (!op_is(inner, &vector_reduction) || !read_reduction(rewriter, inner, &reduction)) return false;
  Value *mask = values_at(operands, VECTOR_MASK_MASK), *source = reduction.source;
  if (!reduction.reducer->predicated) {
    reduction.source = build_from(rewriter, &llvm_select, mask, source,
                                  emit_identity(rewriter, reduction.reducer, value_type(source)));
    return rewriter_replace_with_value(rewriter, op, emit_plain(rewriter, reduction));
  }
  Value *start = emit_start(rewriter, reduction), *length = emit_length(rewriter, value_type(source));
  return rewriter_replace_with_value(
      rewriter, op, build_as(rewriter, reduction.reducer->predicated, reduction.element, start, source, mask, length));
}

const Lowering vector_reduction_lowerings[] = {
    {&vector_reduction, lower_reduction, NULL},
    {&vector_mask, lower_masked_reduction, NULL},
    {0},
};
