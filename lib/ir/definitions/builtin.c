// The ops of the builtin dialect.
#include "ir/definitions/fold_hook.h"

static bool verify_module(Op *op) {
  FOR_EACH(attr, attr_entries(op_discardables(op))) {
    if (str_before(attr_str(attr.name), '.').size == attr.name->data_size)
      return op_error(op, "takes only attributes whose names have a dialect's prefix, not '%S'", attr_str(attr.name));
  }
  return true;
}

const OpDef builtin_module = {
    .name = "builtin.module",
    .signature = "() {sym_name: SymbolName?, sym_visibility: String?} [bodyRegion: Block]",
    .format = "($sym_name^)? attr-dict-with-keyword $bodyRegion",
    .traits = ISOLATED | NO_TERMINATOR | GRAPH_REGIONS | NO_REGION_ARGUMENTS | SYMBOL | SYMBOL_TABLE | AFFINE_SCOPE,
    .verify = verify_module,
    .default_dialect = "builtin",
};

Op *module_create(Loc loc) {
  Op *module = op_create_complete((OpState){op_info_of(loc_context(loc), &builtin_module), .loc = loc});
  region_add_block(op_region(module, 0), (Types){0}, loc);
  return module;
}

static bool verify_cast(Op *op) { return op->result_count || op_error(op, "needs at least one result"); }

// cast(cast(x)) -> x, if the types come full circle
static FoldStatus fold_cast(Fold *fold) {
  Op *op = fold->op, *inner = op->operand_count ? value_op_if(op_operand(op, 0), op_def(op)) : NULL;
  if (values_types_equal(op_operands(op), op_results(op))) return fold_to_values(fold, op_operands(op));
  if (!inner || !values_equal(op_results(inner), op_operands(op))) return FOLD_FAILED;
  return values_types_equal(op_operands(inner), op_results(op)) ? fold_to_values(fold, op_operands(inner))
                                                                : FOLD_FAILED;
}

const OpDef builtin_unrealized_conversion_cast = {
    .name = "builtin.unrealized_conversion_cast",
    .signature = "(inputs: Any...) -> (outputs: Any...)",
    .format = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict",
    .traits = PURE,
    .verify = verify_cast,
    .fold = fold_cast,
};

const DialectDef builtin_dialect = {
    .name = "builtin",
    .can_inline = inline_freely,
    .ops = OPS(&builtin_module, &builtin_unrealized_conversion_cast),
};
