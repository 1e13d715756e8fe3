// Lowers `vector.reduction`, with or without a mask, to intrinsics.
#include "conversion/llvm/lowering.h"
#include "dialect/memref/reduction.h"
#include "dialect/vector/internal.h"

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

static bool read_reduction(const Emitter *e, Op *op, Reduction *reduction) {
  Type *element = type_element(source_type(op));
  CombiningKind kind = attr_enum_value(op_attr(op, VECTOR_KIND));
  *reduction = (Reduction){.reducer = &(type_is_float(element) ? float_reducers : integer_reducers)[kind]};
  if (uses_stored_float(op) || !(reduction->element = lowered_type(e, element))) return false;
  reduction->source = converted_value(e->rewriter, source_of(op));
  if (op->operand_count > 1) reduction->acc = converted_value(e->rewriter, op_operand(op, VECTOR_REDUCTION_ACC));
  uint32_t flags = attr_enum_value(lowered_fastmath(e->context, op_attr(op, VECTOR_REDUCTION_FASTMATH)));
  if (e->options->reassociates && !masking_op(op)) flags |= LLVM_REASSOC;
  if (type_is_float(element)) reduction->fastmath = attr_enum(e->context, &llvm_fastmath_attr, flags);
  return reduction->source;
}

static Value *emit_identity(const Emitter *e, const Reducer *reducer, Type *type) {
  Attr *identity = reducer->identity == ATOMIC_MINNUMF ? attr_double(type, -__builtin_nan(""))
                                                       : reduction_identity(reducer->identity, type);
  return llvm_build_constant(e->rewriter, e->loc, type, identity);
}

static Value *emit_start(const Emitter *e, Reduction reduction) {
  return reduction.acc ? reduction.acc : emit_identity(e, reduction.reducer, reduction.element);
}

static Value *emit_plain(const Emitter *e, Reduction reduction) {
  const Reducer *reducer = reduction.reducer;
  bool is_ordered = !reducer->join && !reducer->keeps;
  Value *total = BUILD_VALUE(
      e->rewriter, reducer->plain, e->loc,
      .operands = is_ordered ? VALUES(emit_start(e, reduction), reduction.source) : VALUES(reduction.source),
      .types = TYPES(reduction.element), .attrs = (Attrs){&reduction.fastmath, reduction.fastmath != NULL});
  if (is_ordered || !reduction.acc) return total;
  if (reducer->keeps)
    return EMIT(e, &llvm_select, emit_icmp(e, reducer->keeps, reduction.acc, total), reduction.acc, total);
  return reduction.fastmath ? EMIT(e, reducer->join, total, reduction.acc)
                            : EMIT(e, reducer->join, reduction.acc, total);
}

static Value *emit_length(const Emitter *e, Type *vector) {
  Type *i32 = type_int(e->context, 32);
  Value *length = emit_number(e, i32, type_dim(vector, 0));
  if (!type_is_scalable(vector)) return length;
  return EMIT(e, &arith_muli, length,
              EMIT_AS(e, &arith_index_cast, i32, BUILD_VALUE(e->rewriter, &vector_vscale, e->loc)));
}

static bool lower_reduction(Rewriter *rewriter, Op *op, UNUSED Values operands, UNUSED const void *data) {
  Emitter e = emitter_for(rewriter, op);
  Reduction reduction;
  return !masking_op(op) && read_reduction(&e, op, &reduction) &&
         rewriter_replace_with_value(rewriter, op, emit_plain(&e, reduction));
}

static bool lower_masked_reduction(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Op *inner = op_body(op, 0)->first;
  Emitter e = emitter_for(rewriter, inner);
  Reduction reduction;
  if (!op_is(inner, &vector_reduction) || !read_reduction(&e, inner, &reduction)) return false;
  Value *mask = values_at(operands, VECTOR_MASK), *source = reduction.source;
  if (!reduction.reducer->predicated) {
    reduction.source = EMIT(&e, &llvm_select, mask, source, emit_identity(&e, reduction.reducer, value_type(source)));
    return rewriter_replace_with_value(rewriter, op, emit_plain(&e, reduction));
  }
  Value *start = emit_start(&e, reduction), *length = emit_length(&e, value_type(source));
  return rewriter_replace_with_value(
      rewriter, op, EMIT_AS(&e, reduction.reducer->predicated, reduction.element, start, source, mask, length));
}

const Lowering vector_reduction_lowerings[] = {
    {&vector_reduction, lower_reduction, NULL},
    {&vector_mask, lower_masked_reduction, NULL},
    {0},
};
