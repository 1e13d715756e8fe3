// What the files of the llvm dialect share.
#pragma once

#include "dialect/llvm/queries.h"
#include "text/format.h"

// Parts of signatures.
#define FASTMATH_ATTR "fastmathFlags: Fastmath = none"
#define ALIAS_ATTRS                                                                                                    \
  "access_groups: Array<AccessGroup>?, alias_scopes: Array<AliasScope>?, noalias_scopes: Array<AliasScope>?, "         \
  "tbaa: Array<TbaaTag>?"
#define BUNDLE_ATTRS "op_bundle_sizes: I32Array, op_bundle_tags: Array<String>?"

extern const AttrRule llvm_attr_rules[];

// The case of an enum that the current token names, which it then passes; else zero. A case without a name is never
// written.
uint32_t llvm_accept_case(Parser *p, const EnumDef *def);
// The name of a case and a space; nothing for zero.
void llvm_print_case(Printer *p, const EnumDef *def, uint64_t value);

// The function type of a function, alias or ifunc, which need not have been verified; else NULL. Takes NULL.
Type *llvm_symbol_type(Op *symbol);
// `comdat(@a::@b)`, if it is there; and the check of a slot that may hold such a reference.
bool llvm_parse_comdat(Parser *p, Attr **reference);
bool llvm_verify_comdat(Op *op, size_t slot, SymbolTables *tables);

// Whether `sizes`, a dense array, divides `total` operands; reports if not.
bool llvm_verify_segments(Op *op, Attr *sizes, size_t total);
bool llvm_verify_weights(Op *op);

// Operand bundles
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

// For mem2reg and sroa. A mark is an op that can go with the memory that it is given.
extern const Model llvm_alloca_slots[], llvm_access_slots[], llvm_gep_slots[], llvm_mark_slots[], llvm_declare_slots[],
    llvm_describe_slots[], llvm_block_write_slots[];

bool llvm_can_inline(Op *op, Region *into);
extern const InliningInterface llvm_inlining;
// Marks an argument of a call that is being inlined, if the callee has one that is `noalias`.
Value *llvm_track_argument(Rewriter *rewriter, Op *callee, size_t index, Value *value);
// Gives an inlined body alias scopes of its own, those that follow from such arguments, and those of the call.
void llvm_scope_inlined_body(Rewriter *rewriter, Op *call, Op *callee, Region *body);

// The data layout of types.
extern const Model llvm_ptr_models[], llvm_struct_models[], llvm_array_models[], llvm_ppc_fp128_models[];
