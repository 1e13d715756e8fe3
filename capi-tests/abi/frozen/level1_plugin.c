// A plugin as it was built for ABI level 1: an op that folds to its operand, and a pass with an option.
#include "level1.h"

static int fold_copy(Handle op, const Handle *constants, ValueOrAttr *results, void *unused) {
  (void)constants, (void)unused;
  results[0].value = mlirOperationGetOperand(op, 0);
  return FOLD_REPLACED;
}

static Result stamp(Handle op, Handle run, void *unused) {
  (void)unused;
  Handle value =
      mlirIntegerAttrGet(mlirIndexTypeGet(mlirOperationGetContext(op)), mlircPassRunGetOption(run, text("with")));
  mlirOperationSetDiscardableAttributeByName(op, text("old.stamp"), value);
  return (Result){1};
}

static Result register_all(Handle host) {
  Handle dialect = mlircDialectDefCreate(text("old"));
  Handle op =
      mlircDialectDefAddOp(dialect, text("copy"), text("(from: T) -> (to: T) {note: String?} where T: Like<Integer>"),
                           text("$from (`because` $note^)? attr-dict `:` type($to)"), TRAIT_PURE);
  mlircOpDefSetFold(op, fold_copy, NULL, NULL);
  mlircPluginAddDialect(host, dialect);
  Handle pass = mlircPassDefCreate(text("old-stamp"), text(""), text(""), stamp, NULL, NULL);
  mlircPassDefAddOption(pass, text("with"), OPTION_INTEGER, text("0"), text(""), text(""));
  return mlircPluginAddPass(host, pass);
}

__attribute__((visibility("default"))) const PluginInfo *mlircPluginGetInfo(void) {
  static const PluginInfo info = {sizeof info, 1, "old", register_all};
  return &info;
}
