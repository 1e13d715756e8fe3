// mlir-c/Reflection.h: building an operation in one call.
#include "capi/define/define.h"
#include "capi/rewrite/rewrite.h"
#include "ir/terms/plain.h"
#include "ir/verify/verifier.h"

static bool sizes_fit(const char *caller, const OpState *state) {
  const ValueSpecs *specs = &state->info->operands;
  MlirContext about = wrap(state->info->context);
  if (!state->segments.size)
    return ENSURE(specs->segment_slot == NO_SLOT, about, "'%s' needs 'groupSizes' for its %zu groups of operands",
                  state->info->def->name, specs->size);
  int64_t total = 0;
  FOR_EACH(size, state->segments) {
    if (!IN_RANGE(about, size, OP_VALUE_LIMIT)) return false;
    total += size;
  }
  return ENSURE(state->segments.size == specs->size && total == state->operands.size, about,
                "'groupSizes' does not divide %u operands into %zu groups", state->operands.size, specs->size);
}

static void add_required_blocks(Op *op) {
  for (size_t i = 0; i < op_region_count(op); i++)
    if (op->info->regions.items[i].min_blocks) region_add_block(op_region(op, i), (Types){0}, op_loc(op));
}

// The signature is checked with the bare blocks that it asks for; the hook then makes the real ones.
static bool complete(Op *op) {
  const OpDef *def = op_def(op);
  add_required_blocks(op);
  if (!op_verify_signature(op)) return false;
  if (def->add_blocks) {
    FOR_REGIONS(region, op) region_clear(region);
    size_t errors = diagnostic_error_count();
    def->add_blocks(op);
    if (diagnostic_error_count() != errors) return false;
  }
  FOR_REGIONS(region, op) {
    if (def->terminator && region->first && !op->result_count)
      region_ensure_terminator(region, def->terminator, op_loc(op));
  }
  return true;
}

static void convert_plain_attrs(const OpState *state, NamedAttrVec *converted) {
  FOR_EACH(entry, state->named) {
    int slot = op_info_slot(state->info, attr_str(entry.name));
    if (slot != NO_SLOT) entry.value = plain_convert(&state->info->attrs.items[slot], entry.value);
    if (entry.value) vec_push(converted, entry);
  }
}

static Op *build(const char *caller, OpState state) {
  LOCAL_VEC(TypeVec, types);
  LOCAL_VEC(NamedAttrVec, named);
  if (!sizes_fit(caller, &state)) return NULL;
  convert_plain_attrs(&state, &named);
  state.named = named.span;
  if (!state.types.size && state.info->infers_types) {
    if (!op_infer_types(&state, &types)) return NULL;
    state.types = types.span;
  }
  Op *op = op_create_complete(state);
  if (complete(op)) return op;
  op_erase(op);
  return NULL;
}

MlirOperation mlircOperationBuild(MlirRewriterBase rewriter, MlirLocation location, MlirStringRef name,
                                  intptr_t nOperands, MlirValue const *operands, intptr_t nGroups,
                                  intptr_t const *groupSizes, intptr_t nAttributes,
                                  MlirNamedAttribute const *attributes, intptr_t nResultTypes,
                                  MlirType const *resultTypes, intptr_t nSuccessors, MlirBlock const *successors) {
  if (!VALID(location) || !OPTIONAL(location, rewriter) || (rewriter.ptr && !HAS_SOUND_POINT(rewriter)) ||
      !VALID_STRING(location, name) || !IN_RANGE(location, nOperands, OP_VALUE_LIMIT + 1) ||
      !IN_RANGE(location, nResultTypes, OP_VALUE_LIMIT + 1) || !VALID_HANDLES(location, nOperands, operands) ||
      !VALID_ARRAY(location, nGroups, groupSizes) || !VALID_ENTRIES(location, nAttributes, attributes) ||
      !VALID_HANDLES(location, nResultTypes, resultTypes) || !VALID_HANDLES(location, nSuccessors, successors))
    return (MlirOperation){NULL};
  const OpInfo *info = op_info_load(context_of(location), unwrap_str(name));
  if (!info) {
    Diagnostic *error =
        diagnostic_begin(unwrap_loc(location), SEVERITY_ERROR, "%s: cannot build '%S': ", __func__, unwrap_str(name));
    op_info_explain_unknown(context_of(location), unwrap_str(name), error);
    diagnostic_emit(error);
    return (MlirOperation){NULL};
  }
  LOCAL_VEC(IntVec, sizes);
  for (intptr_t i = 0; i < nGroups; i++) vec_push(&sizes, groupSizes[i]);
  Op *op =
      build(__func__, (OpState){info, unwrap_loc(location), unwrap_values(nOperands, operands),
                                unwrap_span(Types, nResultTypes, resultTypes),
                                .named = unwrap_span(NamedAttrs, nAttributes, attributes),
                                .successors = unwrap_span(Blocks, nSuccessors, successors), .segments = sizes.span});
  return wrap(op && rewriter.ptr ? rewriter_insert(unwrap(rewriter), op) : op);
}
