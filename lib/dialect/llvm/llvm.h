// The llvm dialect: its ops, their attribute slots, its enums, and builders for lowerings.
#pragma once

#include "dialect/common/function.h"
#include "dialect/llvm/ops.h"
#include "dialect/llvm/types.h"
#include "rewrite/rewriter.h"

extern const DialectDef llvm_dialect;

// Positions that several ops share

SHARED_NAMES(lhs, rhs, overflowFlags, isExact, nonNeg, predicate, volatile_, invariantGroup);
// The one attribute of arithmetic, casts, `select` and the intrinsics on floats.
COMMON_POSITION(LLVM_FLAGS, LLVM_OVERFLOW_FLAGS, LLVM_IS_EXACT, LLVM_NON_NEG, LLVM_OR_IS_DISJOINT,
                LLVM_FADD_FASTMATH_FLAGS, LLVM_FNEG_FASTMATH_FLAGS, LLVM_SELECT_FASTMATH_FLAGS,
                LLVM_INTR_FMA_FASTMATH_FLAGS);
COMMON_POSITION(LLVM_SYMBOL, LLVM_ADDRESSOF_GLOBAL_NAME, LLVM_DSO_LOCAL_EQUIVALENT_FUNCTION_NAME);
COMMON_POSITION(LLVM_POSITION, LLVM_EXTRACTVALUE_POSITION, LLVM_INSERTVALUE_POSITION);
COMMON_POSITION(LLVM_CONTAINER, LLVM_EXTRACTVALUE_CONTAINER, LLVM_INSERTVALUE_CONTAINER, LLVM_EXTRACTELEMENT_VECTOR,
                LLVM_INSERTELEMENT_VECTOR);
COMMON_POSITION(LLVM_INSERTED, LLVM_INSERTVALUE_VALUE, LLVM_INSERTELEMENT_VALUE);

COMMON_POSITION(LLVM_ALIGNMENT, LLVM_LOAD_ALIGNMENT, LLVM_STORE_ALIGNMENT, LLVM_ATOMICRMW_ALIGNMENT,
                LLVM_CMPXCHG_ALIGNMENT);
COMMON_POSITION(LLVM_NONTEMPORAL, LLVM_LOAD_NONTEMPORAL, LLVM_STORE_NONTEMPORAL);
COMMON_POSITION(LLVM_ORDERING, LLVM_LOAD_ORDERING, LLVM_STORE_ORDERING, LLVM_ATOMICRMW_ORDERING,
                LLVM_CMPXCHG_SUCCESS_ORDERING);
COMMON_POSITION(LLVM_SYNCSCOPE, LLVM_LOAD_SYNCSCOPE, LLVM_STORE_SYNCSCOPE, LLVM_ATOMICRMW_SYNCSCOPE,
                LLVM_CMPXCHG_SYNCSCOPE);

COMMON_POSITION(LLVM_CALLEE, LLVM_CALL_CALLEE, LLVM_INVOKE_CALLEE, LLVM_CALL_INTRINSIC_INTRIN);
COMMON_POSITION(LLVM_CALL_OPERANDS, LLVM_CALL_CALLEE_OPERANDS, LLVM_INVOKE_CALLEE_OPERANDS, LLVM_CALL_INTRINSIC_ARGS);
COMMON_POSITION(LLVM_CALL_BUNDLE_SIZES, LLVM_CALL_OP_BUNDLE_SIZES, LLVM_INVOKE_OP_BUNDLE_SIZES,
                LLVM_CALL_INTRINSIC_OP_BUNDLE_SIZES);
COMMON_POSITION(LLVM_CALL_BUNDLE_TAGS, LLVM_CALL_OP_BUNDLE_TAGS, LLVM_INVOKE_OP_BUNDLE_TAGS,
                LLVM_CALL_INTRINSIC_OP_BUNDLE_TAGS);
COMMON_POSITION(LLVM_CALL_VARIADIC_TYPE, LLVM_CALL_VAR_CALLEE_TYPE, LLVM_INVOKE_VAR_CALLEE_TYPE);
COMMON_POSITION(LLVM_CALL_CONVENTION, LLVM_CALL_CCONV, LLVM_INVOKE_CCONV);
SAME_POSITION(FUNCTION_ARG_ATTRS, LLVM_CALL_ARG_ATTRS, LLVM_INVOKE_ARG_ATTRS, LLVM_CALL_INTRINSIC_ARG_ATTRS);
SAME_POSITION(FUNCTION_RES_ATTRS, LLVM_CALL_RES_ATTRS, LLVM_INVOKE_RES_ATTRS, LLVM_CALL_INTRINSIC_RES_ATTRS);

// These names of a global also serve an alias and an ifunc.
COMMON_POSITION(LLVM_GLOBAL_NAME, LLVM_GLOBAL_SYM_NAME, LLVM_ALIAS_SYM_NAME, LLVM_IFUNC_SYM_NAME);
COMMON_POSITION(LLVM_GLOBAL_TYPE, LLVM_GLOBAL_GLOBAL_TYPE, LLVM_ALIAS_ALIAS_TYPE, LLVM_IFUNC_I_FUNC_TYPE);
SAME_POSITION(LLVM_GLOBAL_LINKAGE, LLVM_ALIAS_LINKAGE, LLVM_IFUNC_LINKAGE);
SAME_POSITION(LLVM_GLOBAL_VISIBILITY, LLVM_ALIAS_VISIBILITY, LLVM_IFUNC_VISIBILITY);
SAME_POSITION(LLVM_GLOBAL_UNNAMED_ADDR, LLVM_ALIAS_UNNAMED_ADDR, LLVM_IFUNC_UNNAMED_ADDR);
SAME_POSITION(LLVM_GLOBAL_DSO_LOCAL, LLVM_ALIAS_DSO_LOCAL, LLVM_IFUNC_DSO_LOCAL);
SAME_POSITION(LLVM_GLOBAL_THREAD_LOCAL, LLVM_ALIAS_THREAD_LOCAL);

COMMON_POSITION(LLVM_STRUCTORS, LLVM_GLOBAL_CTORS_CTORS, LLVM_GLOBAL_DTORS_DTORS);
COMMON_POSITION(LLVM_STRUCTOR_PRIORITIES, LLVM_GLOBAL_CTORS_PRIORITIES, LLVM_GLOBAL_DTORS_PRIORITIES);
COMMON_POSITION(LLVM_STRUCTOR_DATA, LLVM_GLOBAL_CTORS_DATA, LLVM_GLOBAL_DTORS_DATA);

// Enums. An op holds overflow and GEP flags as an i32, those with a TermDef below as that attribute, and all others
// as an i64. The predicates of `icmp` and `fcmp` are numbered as arith's.

enum { LLVM_NSW = 1, LLVM_NUW = 2 };
enum { LLVM_GEP_NUSW = 2, LLVM_GEP_INBOUNDS = 1 | LLVM_GEP_NUSW, LLVM_GEP_NUW = 4 };
enum {
  LLVM_NNAN = 1,
  LLVM_NINF = 2,
  LLVM_NSZ = 4,
  LLVM_ARCP = 8,
  LLVM_CONTRACT = 16,
  LLVM_AFN = 32,
  LLVM_REASSOC = 64,
  LLVM_FAST = 127,
};
enum { LLVM_ICMP_EQ, LLVM_ICMP_NE };
enum { LLVM_NOT_ATOMIC, LLVM_UNORDERED, LLVM_MONOTONIC, LLVM_ACQUIRE = 4, LLVM_RELEASE, LLVM_ACQ_REL, LLVM_SEQ_CST };
enum { LLVM_NO_TAIL_HINT, LLVM_TAIL, LLVM_MUST_TAIL, LLVM_NO_TAIL };

typedef enum LlvmAtomicOperation {
  LLVM_RMW_XCHG,
  LLVM_RMW_ADD,
  LLVM_RMW_SUB,
  LLVM_RMW_AND,
  LLVM_RMW_NAND,
  LLVM_RMW_OR,
  LLVM_RMW_XOR,
  LLVM_RMW_MAX,
  LLVM_RMW_MIN,
  LLVM_RMW_UMAX,
  LLVM_RMW_UMIN,
  LLVM_RMW_FADD,
  LLVM_RMW_FSUB,
  LLVM_RMW_FMAX,
  LLVM_RMW_FMIN,
  LLVM_RMW_UINC_WRAP,
  LLVM_RMW_UDEC_WRAP,
  LLVM_RMW_USUB_COND,
  LLVM_RMW_USUB_SAT,
  LLVM_RMW_FMAXIMUM,
  LLVM_RMW_FMINIMUM,
} LlvmAtomicOperation;

typedef enum LlvmLinkage {
  LLVM_EXTERNAL,
  LLVM_AVAILABLE_EXTERNALLY,
  LLVM_LINKONCE,
  LLVM_LINKONCE_ODR,
  LLVM_WEAK,
  LLVM_WEAK_ODR,
  LLVM_APPENDING,
  LLVM_INTERNAL,
  LLVM_PRIVATE,
  LLVM_EXTERN_WEAK,
  LLVM_COMMON,
} LlvmLinkage;

// Make these with attr_enum. The last three have no value.
extern const TermDef llvm_fastmath_attr, llvm_overflow_attr, llvm_linkage_attr, llvm_cconv_attr, llvm_tail_kind_attr,
    llvm_frame_pointer_attr, llvm_uwtable_attr, llvm_comdat_attr, llvm_undef_attr, llvm_poison_attr, llvm_zero_attr;

// The value of the enum or number in a slot; zero if it is empty.
static inline uint64_t llvm_number(const Op *op, size_t slot) {
  Attr *attr = op_attr(op, slot);
  return !attr ? 0 : attr->kind == ATTR_INTEGER ? wide_to_uint(attr_wide_value(attr)) : attr->tag;
}

// In the indices of a GEP, the place of one that is an operand.
#define LLVM_DYNAMIC_INDEX INT32_MIN

// Appends the indices of a GEP: values, and i32 attributes.
void llvm_gep_indices(Op *gep, ValueOrAttrVec *indices);
// The operands of a `call` or `invoke` that the callee receives.
Values llvm_call_arguments(Op *op);

// Builders. An alignment of zero is left out.

// `llvm.mlir.constant`; the type of `value` may differ from `type`, as an index attribute's does.
Value *llvm_build_constant(Rewriter *rewriter, Type *type, Attr *value);
// The same for a number of an integer type, or a splat of it for a vector type.
Value *llvm_build_int(Rewriter *rewriter, Type *type, int64_t value);
Value *llvm_build_poison(Rewriter *rewriter, Type *type);
Value *llvm_build_undef(Rewriter *rewriter, Type *type);
Value *llvm_build_zero(Rewriter *rewriter, Type *type);
Value *llvm_build_extractvalue(Rewriter *rewriter, Value *container, Ints position);
Value *llvm_build_insertvalue(Rewriter *rewriter, Value *container, Value *value, Ints position);
Value *llvm_build_shufflevector(Rewriter *rewriter, Value *first, Value *second, Ints mask);
// Each LLVM_DYNAMIC_INDEX among `indices` stands for the next of `dynamic`. `flags` are LLVM_GEP_ bits. The result
// is a vector of pointers if the base or an index is a vector.
Value *llvm_build_gep(Rewriter *rewriter, Type *element, Value *base, Ints indices, Values dynamic, unsigned flags);
Value *llvm_build_alloca(Rewriter *rewriter, Type *pointer, Type *element, Value *count, uint64_t alignment);
Value *llvm_build_load(Rewriter *rewriter, Type *type, Value *address, uint64_t alignment);
Op *llvm_build_store(Rewriter *rewriter, Value *value, Value *address, uint64_t alignment);
// The address of an `llvm.func` or a global.
Value *llvm_build_addressof(Rewriter *rewriter, Op *symbol);
// A call of an `llvm.func`.
Op *llvm_build_call(Rewriter *rewriter, Op *function, Values arguments);
// A call of a flat symbol reference or, if `callee` is NULL, of the first operand. `results` has at most one type.
Op *llvm_build_call_to(Rewriter *rewriter, Attr *callee, Types results, Values operands);
// An `llvm.func` with an empty region. `name` is a string, and `type` an LLVM function type.
Op *llvm_build_func(Rewriter *rewriter, Attr *name, Type *type, LlvmLinkage linkage);
// A global with an empty region. `value` may be NULL. Set other attributes by their slots.
Op *llvm_build_global(Rewriter *rewriter, Attr *name, Type *type, LlvmLinkage linkage, bool is_constant, Attr *value);

// Removes the attributes of an `llvm.func`'s arguments and result that their types cannot have, as `llvm.noalias` on a
// struct.
void llvm_drop_unsuited_attrs(Op *function);
