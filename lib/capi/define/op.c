// mlir-c/DefineDialect.h: operations.
#include "capi/define/define.h"
#include "dialect/common/function.h"

#define SAME_BIT(public, internal) ((int)MlircTrait##public == (int)(internal))
_Static_assert(SAME_BIT(Terminator, TERMINATOR) && SAME_BIT(ReturnLike, RETURN_LIKE) &&
                   SAME_BIT(ConstantLike, CONSTANT_LIKE) && SAME_BIT(Commutative, COMMUTATIVE) &&
                   SAME_BIT(Idempotent, IDEMPOTENT) && SAME_BIT(Involution, INVOLUTION) && SAME_BIT(Cast, CAST) &&
                   SAME_BIT(Elementwise, ELEMENTWISE) && SAME_BIT(SameShape, SAME_SHAPE) &&
                   SAME_BIT(SameElementType, SAME_ELEMENT_TYPE) && SAME_BIT(NoEffects, NO_EFFECTS) &&
                   SAME_BIT(Pure, PURE) && SAME_BIT(RecursiveEffects, RECURSIVE_EFFECTS) &&
                   SAME_BIT(RecursivelySpeculatable, RECURSIVELY_SPECULATABLE) && SAME_BIT(Isolated, ISOLATED) &&
                   SAME_BIT(NoTerminator, NO_TERMINATOR) && SAME_BIT(GraphRegions, GRAPH_REGIONS) &&
                   SAME_BIT(NoRegionArguments, NO_REGION_ARGUMENTS) && SAME_BIT(ConstantScope, CONSTANT_SCOPE) &&
                   SAME_BIT(AffineScope, AFFINE_SCOPE) && SAME_BIT(AllocationScope, ALLOCATION_SCOPE) &&
                   SAME_BIT(Symbol, SYMBOL) && SAME_BIT(SymbolTable, SYMBOL_TABLE) &&
                   SAME_BIT(SameVariadicSizes, SAME_VARIADIC_SIZES),
               "the public traits are the internal ones");

MlircOpDef mlircDialectDefAddOp(MlircDialectDef def, MlirStringRef mnemonic, MlirStringRef signature,
                                MlirStringRef format, uint64_t traits) {
  if (!OPEN_DIALECT(def) || !VALID_TEXT(mnemonic) || !VALID_TEXT(signature) || !VALID_TEXT(format) ||
      !ENSURE(!(traits & ~(uint64_t)PUBLIC_TRAITS), def, "'traits' has bits that are no MlircTrait"))
    return (MlircOpDef){NULL};
  ForeignDialect *dialect = dialect_def(def);
  return (MlircOpDef){foreign_add_op(dialect, unwrap_str(mnemonic),
                                     (OpDef){.signature = keep_text(dialect, signature).data,
                                             .format = format.length ? keep_text(dialect, format).data : NULL,
                                             .traits = traits})};
}

MlircOpDef mlircDialectDefAddFunctionOp(MlircDialectDef def, MlirStringRef mnemonic) {
  if (!OPEN_DIALECT(def) || !VALID_TEXT(mnemonic)) return (MlircOpDef){NULL};
  ForeignOp *op = foreign_add_op(dialect_def(def), unwrap_str(mnemonic),
                                 (OpDef){.signature = "() {" FUNCTION_ATTRS("Function") "} [body: Any]",
                                         .traits = SYMBOL | ISOLATED | AFFINE_SCOPE | ALLOCATION_SCOPE,
                                         .verify = function_verify,
                                         .parse = parse_function,
                                         .print = print_function});
  foreign_op_set_model(op, (Model)SHARED_MODEL(CallableInterface, &function_callable));
  op->is_function = true;
  return (MlircOpDef){op};
}

MlircOpDef mlircDialectDefExtendOp(MlircDialectDef def, MlirStringRef opName) {
  if (!OPEN_DIALECT(def) || !VALID_TEXT(opName) ||
      !ENSURE(!str_is(op_name_dialect(unwrap_str(opName)), dialect_def(def)->def.name), def,
              "'%S' is the dialect's own operation", unwrap_str(opName)))
    return (MlircOpDef){NULL};
  return (MlircOpDef){foreign_add_extension(dialect_def(def), unwrap_str(opName))};
}

void mlircOpDefAddParent(MlircOpDef def, MlirStringRef parent) {
  if (OPEN_OP(def) && VALID_TEXT(parent))
    vec_push(&op_def_of(def)->parents, keep_text(op_def_of(def)->dialect, parent));
}

void mlircOpDefSetImplicitTerminator(MlircOpDef def, MlirStringRef terminator) {
  if (OPEN_OP(def) && VALID_TEXT(terminator))
    op_def_of(def)->terminator = keep_text(op_def_of(def)->dialect, terminator);
}

void mlircOpDefSetDefaultDialect(MlircOpDef def, MlirStringRef dialect) {
  if (OPEN_OP(def) && VALID_NAMESPACE(def, dialect))
    op_def_of(def)->def.default_dialect = keep_text(op_def_of(def)->dialect, dialect).data;
}

MlirOperation mlircSymbolTablesLookup(MlircSymbolTables tables, MlirOperation from, MlirAttribute reference) {
  bool is_valid = VALID(from, reference) && IS_KIND(reference, ATTR_SYMBOL_REF, "a symbol reference");
  return wrap(is_valid ? symbol_resolve(tables.ptr, unwrap(from), unwrap(reference)) : NULL);
}

void mlircOpDefAddPattern(MlircOpDef def, MlircPatternCallback rewrite, void *userData,
                          MlircDestructor deleteUserData) {
  if (!OPEN_OP(def) || !NOT_NULL(def, rewrite)) return;
  ForeignOp *op = op_def_of(def);
  ForeignPattern *pattern = foreign_add_pattern(op);
  SET_CLOSURE(op->dialect, pattern->rewrite, rewrite);
}

void mlircOpDefSetSyntax(MlircOpDef def, MlircParseOpCallback parse, MlircPrintOpCallback print, void *userData,
                         MlircDestructor deleteUserData) {
  if (!OPEN_OP(def) || !NOT_NULL(def, parse) || !NOT_NULL(def, print)) return;
  ForeignOp *op = op_def_of(def);
  SET_CLOSURE(op->dialect, op->parse, parse);
  op->print = (__typeof__(op->print)){print, userData};
}

OP_SETTER(mlircOpDefSetVerifier, MlircVerifyCallback, verify)
OP_SETTER(mlircOpDefSetRegionVerifier, MlircVerifyCallback, verify_regions)
OP_SETTER(mlircOpDefSetSymbolUseVerifier, MlircVerifySymbolUsesCallback, verify_symbol_uses)
OP_SETTER(mlircOpDefSetTypeInference, MlircInferTypesCallback, infer)
OP_SETTER(mlircOpDefSetFold, MlircFoldCallback, fold)
OP_SETTER(mlircOpDefSetValueNames, MlircValueNameCallback, name)
