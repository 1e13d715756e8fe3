// The pass that applies the lowerings which dialects bring with them.
#include "conversion/lower_dialects.h"
#include "conversion/passes.h"
#include "interfaces/bufferizable.h"
#include "ir/control_flow.h"

DEFINE_INTERFACE(LoweringInterface);

typedef struct Source {
  Dialect *dialect;
  const TypeConverter *types;
} Source;

typedef struct Lowerings {
  TypeConverter types; // all of theirs in one
  VEC(Source) sources;
  PatternSet patterns;
  const LowerDialectsOptions *options;
} Lowerings;

// Types

static bool convert_each(const TypeConverter *converter, TypeVec *types) {
  LOCAL_VEC(TypeVec, converted);
  FOR_EACH(type, *types)
    if (!type_converter_apply(converter, type, &converted)) return false;
  types->size = 0;
  vec_append(types, converted);
  return true;
}

// One dialect's type may lower to another's, so there is a round for each.
static bool convert(const TypeConverter *methods, Type *type, TypeVec *types) {
  const Lowerings *self = (const Lowerings *)methods;
  LOCAL_VEC(TypeVec, current);
  vec_push(&current, type);
  for (size_t round = 0; round < self->sources.size; round++) {
    FOR_EACH(source, self->sources)
      if (!convert_each(source.types, &current)) return false;
  }
  vec_append(types, current);
  return true;
}

static bool materialize(const TypeConverter *methods, Rewriter *rewriter, const Materialization *wanted,
                        ValueVec *built) {
  FOR_EACH(source, ((const Lowerings *)methods)->sources) {
    LOCAL_VEC(TypeVec, types);
    if (!type_converter_apply(source.types, wanted->original, &types)) continue;
    if (types.size != 1 || types.items[0] != wanted->original)
      return source.types->materialize && source.types->materialize(source.types, rewriter, wanted, built);
  }
  return false;
}

// Ops

static bool has_tensor(Values values) {
  FOR_VALUES(value, values)
    if (type_is_tensor(value_type(value))) return true;
  return false;
}

// Functions, calls and branches do not wait: they must agree with their partners, which may have no tensors.
static bool waits_for_buffers(const Op *op) {
  if (op_has(op, TERMINATOR))
    return !op_successor_count(op) && op_parent(op)->info->dialect == op->info->dialect &&
           waits_for_buffers(op_parent(op));
  return op_model(op, Bufferizable) && !op_as_call(op) && (has_tensor(op_operands(op)) || has_tensor(op_results(op)));
}

static Legality legality_of(Op *op, void *user) {
  const Lowerings *self = user;
  FOR_EACH(source, self->sources)
    if (op->info->dialect == source.dialect)
      return self->options->keeps_tensor_ops && waits_for_buffers(op) ? LEGAL : ILLEGAL;
  return op_is(op, &builtin_unrealized_conversion_cast) || has_converted_types(&self->types, op) ? LEGAL : ILLEGAL;
}

// The pass

static bool is_selected(const LowerDialectsOptions *options, const Dialect *dialect) {
  FOR_EACH(name, options->names)
    if (str_equal(name, dialect->name)) return true;
  return !options->names.size;
}

static void lowerings_free(Lowerings *self) {
  pattern_set_free(&self->patterns);
  FOR_EACH(source, self->sources) dialect_model(source.dialect, LoweringInterface)->close(source.types);
  vec_free(&self->sources);
}

PassResult lower_dialects(Op *root, const LowerDialectsOptions *options) {
  CLEANUP(lowerings_free) Lowerings self = {.types = {convert, materialize, .is_foreign = true}, .options = options};
  FOR_DIALECTS(dialect, op_context(root)) {
    const LoweringInterface *methods = dialect_model(dialect, LoweringInterface);
    if (!methods || !is_selected(options, dialect)) continue;
    vec_push(&self.sources, (Source){.dialect = dialect});
    if (!methods->open(dialect, &self.patterns, &vec_last(&self.sources).types)) return PASS_FAILED;
  }
  if (!self.sources.size) return PASS_UNCHANGED;
  pattern_set_add_signature_conversion(&self.patterns, NULL);
  ConversionConfig config = {.legality = legality_of, .user = &self, .types = &self.types, .patterns = &self.patterns};
  bool has_changed = false;
  if (!apply_conversion(root, config, &has_changed)) return PASS_FAILED;
  return has_changed ? PASS_CHANGED : PASS_UNCHANGED;
}

static bool prepare(Pass *pass, Context *context) {
  FOR_EACH(name, ((const LowerDialectsOptions *)pass->state)->names)
    if (!dialect_model(context_load_dialect(context, name), LoweringInterface))
      return error_at(loc_unknown(context), "'lower-dialects' has no lowering for the dialect '%S'", name);
  return true;
}

static PassResult run(const Pass *pass, Op *root) { return lower_dialects(root, pass->state); }

const PassDef lower_dialects_pass = {
    "lower-dialects",
    "LowerDialectsPass",
    "Apply the lowerings that dialects bring with them",
    .family = "Conversion",
    .is_own = true,
    .options =
        OPTIONS(OPTION("filter-dialects", OPTION_STRINGS, LowerDialectsOptions, names, "", "Lower only these dialects"),
                OPTION("keep-tensor-ops", OPTION_BOOL, LowerDialectsOptions, keeps_tensor_ops, "false",
                       "Leave the operations on tensors that can be bufferized")),
    .state_size = sizeof(LowerDialectsOptions),
    .runs_in_order = true,
    .prepare = prepare,
    .run = run,
};
