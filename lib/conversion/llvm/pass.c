// What the passes that lower to llvm share, and the one that lowers all dialects.
#include "conversion/llvm/pass.h"
#include "conversion/lower_dialects.h"
#include "dialect/all.h"

DEFINE_INTERFACE(LlvmLowering);

static void add_patterns(LlvmPass *self, Context *context, const LlvmLowering *lowering) {
  for (size_t i = 0; i < COUNT(lowering->tables) && lowering->tables[i]; i++)
    pattern_set_add_lowerings(&self->patterns, context, lowering->tables[i]);
  self->target.lowers_functions |= lowering->target.lowers_functions;
  self->target.lowers_vectors |= lowering->target.lowers_vectors;
}

void llvm_pass_release(Pass *pass) { pattern_set_free(&((LlvmPass *)pass->state)->patterns); }

bool llvm_pass_prepare(Pass *pass, Context *context, const LlvmLowering *lowering) {
  LlvmPass *self = pass->state;
  llvm_pass_release(pass);
  add_patterns(self, context, lowering);
  self->target = lowering->target;
  self->options.exact_log1p = !self->approximates_log1p;
  self->options.exact_expm1 = !self->approximates_expm1;
  return true;
}

PassResult llvm_pass_run(const Pass *pass, Op *root) {
  const LlvmPass *self = pass->state;
  return lower_to_llvm(root, &self->patterns, self->options, self->target);
}

// convert-to-llvm

// Adds the patterns of the built-in dialect of this name, or of all if that is null. Returns whether there were any.
static bool add_dialects(LlvmPass *self, Context *context, Str name) {
  bool has_patterns = false;
  for (const DialectDef *const *def = all_dialects; *def; def++) {
    const LlvmLowering *lowering = dialect_def_find_model(context, *def, INTERFACE(LlvmLowering));
    if (!lowering || (name.data && !str_is(name, (*def)->name))) continue;
    add_patterns(self, context, lowering);
    has_patterns = true;
  }
  return has_patterns;
}

static bool prepare_all(Pass *pass, Context *context) {
  LlvmPass *self = pass->state;
  llvm_pass_release(pass);
  self->target = (LlvmTarget){.folds_casts = true, .is_eager = !self->rolls_back, .reads_layout = self->is_dynamic};
  if (!self->dialects.size) add_dialects(self, context, (Str){0});
  FOR_EACH(name, self->dialects)
    if (!add_dialects(self, context, name) && !dialect_model(context_load_dialect(context, name), LoweringInterface))
      return error_at(loc_unknown(context), "'convert-to-llvm' has no patterns for the dialect '%S'", name);
  return true;
}

static PassResult run_all(const Pass *pass, Op *root) {
  const LlvmPass *self = pass->state;
  PassResult first = lower_dialects(root, &(LowerDialectsOptions){.names = self->dialects});
  PassResult second = first == PASS_FAILED ? first : llvm_pass_run(pass, root);
  return second == PASS_UNCHANGED ? first : second;
}

// It declares functions in the module around its op, so it runs on one op at a time.
const PassDef all_to_llvm_pass = {
    "convert-to-llvm",
    "ConvertToLLVMPass",
    "Lower arith, cf, complex, func, index, math, memref, ub, vector and each dialect with a lowering to llvm at once",
    .family = "Conversion",
    .options = OPTIONS(OPTION("allow-pattern-rollback", OPTION_BOOL, LlvmPass, rolls_back, "true",
                              "Keep replaced operations until the end, so that patterns can be undone"),
                       OPTION("dynamic", OPTION_BOOL, LlvmPass, is_dynamic, "false",
                              "Take the width of an index from the data layout"),
                       OPTION("filter-dialects", OPTION_STRINGS, LlvmPass, dialects, "", "Lower only these dialects"),
                       OPTION("store-tf32", OPTION_BOOL, LlvmPass, options.stores_tf32, "false",
                              "Lower tf32 to its bits, as the formats of up to 8 bits are")),
    .runs_in_order = true,
    .prepare = prepare_all,
    .dialects = DIALECTS(&llvm_dialect),
    .state_size = sizeof(LlvmPass),
    .run = run_all,
    .release = llvm_pass_release,
};
