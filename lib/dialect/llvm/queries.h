// Questions about ops of the llvm dialect, which the dialect and the exporter ask.
#pragma once

#include "dialect/common/branch.h"
#include "dialect/llvm/llvm.h"
#include "ir/context/context.h"
#include "ir/symbol.h"

extern const EnumDef llvm_icmp_predicates, llvm_fcmp_predicates, llvm_orderings, llvm_atomic_operations,
    llvm_visibilities, llvm_unnamed_addrs, llvm_rounding_modes, llvm_exception_behaviors;

// The op that a reference names in the module around `op`, or NULL.
Op *llvm_resolve(SymbolTables *tables, Op *op, Attr *reference);

// The tag of a `blocktag`, or in the attribute of a `blockaddress`.
Attr *llvm_block_tag(Op *op);

// The hooks of branches, whose `data` is a BranchShape.
extern const BranchInterface llvm_branch;

// Operand bundles: `["tag"(%a : type, ...), ...]`. They are the last group of operands.
typedef struct Bundle {
  Attr *tag;
  Values operands;
} Bundle;

typedef VEC(Bundle) BundleVec;

void llvm_bundles(Op *op, BundleVec *bundles);

// As intrinsics.def describes them.
static inline const char *llvm_intrinsic_overloads(const Op *op) { return op_def(op)->data; }

static inline bool llvm_is_intrinsic(const Op *op) { return str_starts_with(op_name(op), str("llvm.intr.")); }

static inline bool llvm_owns(const Op *op) {
  return !op_has(op, UNREGISTERED) && op->info->dialect->def == &llvm_dialect;
}

// The kind of value that an attribute of parameters, named without `llvm.`, has; TERM_KIND_COUNT for no such name.
TermKind llvm_parameter_attr_kind(Str name);

// A constant, which may be NULL, as a number of exactly this type; or NULL.
Attr *llvm_number_as(Attr *attr, Type *type);

// The number that an op with one result gives, from a constant or NULL per operand; NULL if there is none.
Attr *llvm_calculate(Op *op, Attr *const *constants);
