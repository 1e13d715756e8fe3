// The llvm dialect: its ops, their attribute slots, its enums, and builders for lowerings.
#pragma once

#include "dialect/common/function.h"
#include "dialect/llvm/types.h"
#include "rewrite/rewriter.h"

extern const DialectDef llvm_dialect;

extern const OpDef llvm_add, llvm_sub, llvm_mul, llvm_udiv, llvm_sdiv, llvm_urem, llvm_srem, llvm_and, llvm_or,
    llvm_xor, llvm_shl, llvm_lshr, llvm_ashr, llvm_fadd, llvm_fsub, llvm_fmul, llvm_fdiv, llvm_frem, llvm_fneg,
    llvm_icmp, llvm_fcmp, llvm_select, llvm_freeze;
extern const OpDef llvm_trunc, llvm_zext, llvm_sext, llvm_fptrunc, llvm_fpext, llvm_fptoui, llvm_fptosi, llvm_uitofp,
    llvm_sitofp, llvm_ptrtoint, llvm_inttoptr, llvm_bitcast, llvm_addrspacecast;
extern const OpDef llvm_constant, llvm_undef, llvm_poison, llvm_zero, llvm_none, llvm_addressof,
    llvm_dso_local_equivalent, llvm_blockaddress, llvm_blocktag;
extern const OpDef llvm_extractvalue, llvm_insertvalue, llvm_extractelement, llvm_insertelement, llvm_shufflevector;
extern const OpDef llvm_alloca, llvm_getelementptr, llvm_load, llvm_store, llvm_atomicrmw, llvm_cmpxchg, llvm_fence,
    llvm_va_arg;
extern const OpDef llvm_br, llvm_cond_br, llvm_switch, llvm_indirectbr, llvm_return, llvm_unreachable, llvm_resume;
extern const OpDef llvm_call, llvm_invoke, llvm_call_intrinsic, llvm_inline_asm, llvm_landingpad;
extern const OpDef llvm_func, llvm_global, llvm_alias, llvm_ifunc, llvm_global_ctors, llvm_global_dtors, llvm_comdat,
    llvm_comdat_selector, llvm_linker_options, llvm_module_flags;

// `llvm.intr.vector.reduce.add` is llvm_intr_vector_reduce_add.
#define INTRINSIC(id, ...) extern const OpDef llvm_intr_##id;
#include "dialect/llvm/intrinsics.def"
#undef INTRINSIC

// Attribute slots

// The one attribute of arithmetic, casts and `select`: overflow flags, fast-math flags, or the unit attribute for
// `exact`, `disjoint` or `nneg`. Intrinsics on floats have their fast-math flags here too.
enum { LLVM_FLAGS };
enum { LLVM_CMP_PREDICATE, LLVM_FCMP_FASTMATH };
// The constant, symbol, position or mask of an op that has nothing else.
enum { LLVM_VALUE = 0, LLVM_SYMBOL = 0, LLVM_POSITION = 0, LLVM_MASK = 0 };
enum { LLVM_ALLOCA_TYPE, LLVM_ALLOCA_ALIGNMENT, LLVM_ALLOCA_INALLOCA };
enum { LLVM_GEP_TYPE, LLVM_GEP_INDICES, LLVM_GEP_FLAGS };
// Of `load`, `store`, `atomicrmw` and `cmpxchg`; then those of the first two, and of each of the others.
enum { LLVM_ALIGNMENT, LLVM_VOLATILE, LLVM_ORDERING, LLVM_SYNCSCOPE, LLVM_ACCESS_SLOT_COUNT };
enum {
  LLVM_NONTEMPORAL = LLVM_ACCESS_SLOT_COUNT,
  LLVM_INVARIANT_GROUP,
  LLVM_LOAD_INVARIANT,
  LLVM_LOAD_DEREFERENCEABLE
};
enum { LLVM_RMW_OPERATION = LLVM_ACCESS_SLOT_COUNT };
enum { LLVM_CMPXCHG_FAILURE_ORDERING = LLVM_ACCESS_SLOT_COUNT, LLVM_CMPXCHG_WEAK };
enum { LLVM_FENCE_ORDERING, LLVM_FENCE_SYNCSCOPE };
enum { LLVM_COND_BR_WEIGHTS };
enum { LLVM_SWITCH_VALUES, LLVM_SWITCH_SEGMENTS, LLVM_SWITCH_WEIGHTS };
// Of `call` and `invoke`; the first five also of `call_intrinsic`, and the last two only of `call`.
enum {
  LLVM_CALLEE,
  LLVM_CALL_BUNDLE_SIZES,
  LLVM_CALL_BUNDLE_TAGS,
  LLVM_CALL_ARG_ATTRS = FUNCTION_ARG_ATTRS,
  LLVM_CALL_RES_ATTRS,
  LLVM_CALL_VARIADIC_TYPE,
  LLVM_CALL_CONVENTION,
  LLVM_CALL_FASTMATH,
  LLVM_CALL_TAIL_KIND,
};
enum {
  LLVM_FUNC_LINKAGE = FUNCTION_SLOT_COUNT,
  LLVM_FUNC_VISIBILITY,
  LLVM_FUNC_UNNAMED_ADDR,
  LLVM_FUNC_CONVENTION,
  LLVM_FUNC_COMDAT,
  LLVM_FUNC_VSCALE_RANGE,
  LLVM_FUNC_DSO_LOCAL,
  LLVM_FUNC_PERSONALITY,
  LLVM_FUNC_NO_INLINE,
  LLVM_FUNC_ALWAYS_INLINE,
  LLVM_FUNC_OPTIMIZE_NONE,
};
// Of a global, an alias and an ifunc; from LLVM_GLOBAL_CONSTANT on, only of a global.
enum {
  LLVM_GLOBAL_NAME,
  LLVM_GLOBAL_TYPE,
  LLVM_GLOBAL_LINKAGE,
  LLVM_GLOBAL_VISIBILITY,
  LLVM_GLOBAL_UNNAMED_ADDR,
  LLVM_GLOBAL_DSO_LOCAL,
  LLVM_GLOBAL_THREAD_LOCAL, // not of an ifunc
  LLVM_GLOBAL_CONSTANT,
  LLVM_GLOBAL_VALUE,
  LLVM_GLOBAL_COMDAT,
  LLVM_GLOBAL_ALIGNMENT,
  LLVM_GLOBAL_ADDRESS_SPACE,
};
enum { LLVM_IFUNC_RESOLVER = LLVM_GLOBAL_THREAD_LOCAL, LLVM_IFUNC_RESOLVER_TYPE, LLVM_IFUNC_ADDRESS_SPACE };
enum { LLVM_STRUCTORS, LLVM_STRUCTOR_PRIORITIES, LLVM_STRUCTOR_DATA };
enum {
  LLVM_ASM_TEXT,
  LLVM_ASM_CONSTRAINTS,
  LLVM_ASM_HAS_EFFECTS,
  LLVM_ASM_ALIGNS_STACK,
  LLVM_ASM_TAIL_KIND,
  LLVM_ASM_DIALECT,
  LLVM_ASM_OPERAND_ATTRS,
};
enum { LLVM_LANDINGPAD_CLEANUP };

// Operands

enum { LLVM_STORED_VALUE, LLVM_STORE_ADDRESS };
// Of `insertvalue` and `insertelement`.
enum { LLVM_CONTAINER, LLVM_INSERTED };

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
