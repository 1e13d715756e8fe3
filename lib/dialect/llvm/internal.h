// What the files of the llvm dialect share.
#pragma once

#include "dialect/common/branch.h"
#include "dialect/llvm/llvm.h"
#include "ir/context/context.h"
#include "ir/symbol.h"
#include "text/format.h"

// Parts of signatures.
#define FASTMATH_ATTR "fastmathFlags: Fastmath = none"
#define ALIAS_ATTRS                                                                                                    \
  "access_groups: Array<AccessGroup>?, alias_scopes: Array<AliasScope>?, noalias_scopes: Array<AliasScope>?, "         \
  "tbaa: Array<TbaaTag>?"
#define BUNDLE_ATTRS "op_bundle_sizes: I32Array, op_bundle_tags: Array<String>?"

extern const EnumDef llvm_icmp_predicates, llvm_fcmp_predicates, llvm_orderings, llvm_atomic_operations,
    llvm_visibilities, llvm_unnamed_addrs, llvm_rounding_modes, llvm_exception_behaviors;
extern const AttrRule llvm_attr_rules[];

// The case of an enum that the current token names, which it then passes; else zero. A case without a name is never
// written.
uint32_t llvm_accept_case(Parser *p, const EnumDef *def);
// The name of a case and a space; nothing for zero.
void llvm_print_case(Printer *p, const EnumDef *def, uint64_t value);

// The op that a reference names in the module around `op`, or NULL.
Op *llvm_resolve(SymbolTables *tables, Op *op, Attr *reference);
// The function type of a function, alias or ifunc, which need not have been verified; else NULL. Takes NULL.
Type *llvm_symbol_type(Op *symbol);
// `comdat(@a::@b)`, if it is there; and the check of a slot that may hold such a reference.
bool llvm_parse_comdat(Parser *p, Attr **reference);
bool llvm_verify_comdat(Op *op, size_t slot, SymbolTables *tables);
// The tag of a `blocktag`, or in the attribute of a `blockaddress`.
Attr *llvm_block_tag(Op *op);

// The hooks of branches, whose `data` is a BranchShape.
extern const BranchInterface llvm_branch;
// Whether `sizes`, a dense array, divides `total` operands; reports if not.
bool llvm_verify_segments(Op *op, Attr *sizes, size_t total);
bool llvm_verify_weights(Op *op);

// Operand bundles: `["tag"(%a : type, ...), ...]`. They are the last group of operands.
typedef struct Bundle {
  Attr *tag;
  Values operands;
} Bundle;

typedef VEC(Bundle) BundleVec;

void llvm_bundles(Op *op, BundleVec *bundles);
bool llvm_parse_bundles(Parser *p, ParsedOp *op, ValueVec *operands);
void llvm_print_bundles(Printer *p, Op *op);
bool llvm_verify_bundles(Op *op);

bool llvm_parse_gep_indices(Parser *p, ParsedOp *op, ParseArg *args);
void llvm_print_gep_indices(Printer *p, Op *op, const PrintArg *args);
bool llvm_parse_member_type(Parser *p, ParsedOp *op, ParseArg *args);
bool llvm_parse_shuffle_type(Parser *p, ParsedOp *op, ParseArg *args);
bool llvm_parse_predicate(Parser *p, ParsedOp *op, ParseArg *args);
void llvm_print_predicate(Printer *p, Op *op, const PrintArg *args);

Op *llvm_materialize(Rewriter *rewriter, Attr *value, Type *type);
extern const ArgumentAttrInterface llvm_parameter_attrs;

// As intrinsics.def describes them.
static inline const char *llvm_intrinsic_overloads(const Op *op) { return op_def(op)->data; }
static inline bool llvm_is_intrinsic(const Op *op) { return str_starts_with(op_name(op), str("llvm.intr.")); }

// For mem2reg and sroa. A mark is an op that can go with the memory that it is given.
extern const Model llvm_alloca_slots[], llvm_access_slots[], llvm_gep_slots[], llvm_mark_slots[], llvm_declare_slots[],
    llvm_describe_slots[], llvm_block_write_slots[];

bool llvm_can_inline(Op *op, Region *into);
extern const InliningInterface llvm_inlining;
// Marks an argument of a call that is being inlined, if the callee has one that is `noalias`.
Value *llvm_track_argument(Rewriter *rewriter, Op *callee, size_t index, Value *value);
// Gives an inlined body alias scopes of its own, those that follow from such arguments, and those of the call.
void llvm_scope_inlined_body(Rewriter *rewriter, Op *call, Op *callee, Region *body);

static inline bool llvm_owns(const Op *op) {
  return !op_has(op, UNREGISTERED) && op->info->dialect->def == &llvm_dialect;
}
// The kind of value that an attribute of parameters, named without `llvm.`, has; TERM_KIND_COUNT for no such name.
TermKind llvm_parameter_attr_kind(Str name);
// A constant, which may be NULL, as a number of exactly this type; or NULL.
Attr *llvm_number_as(Attr *attr, Type *type);
// The number that an op with one result gives, from a constant or NULL per operand; NULL if there is none.
Attr *llvm_calculate(Op *op, Attr *const *constants);
