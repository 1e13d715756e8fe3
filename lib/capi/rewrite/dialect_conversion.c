// mlir-c/DialectConversion.h.
#include "capi/define/define.h"
#include "capi/ir/placement.h"
#include "capi/rewrite/rewrite.h"
#include "capi/rewrite/type_converter.h"
#include "ir/verify/verifier.h"
#include "rewrite/conversion.h"

// Targets

typedef struct Rule {
  MlircLegality fixed;
  CLOSURE(MlircLegalityCallback) judge;
} Rule;

typedef struct Target {
  Context *context;
  StrMap rules;
  Arena arena;
  Possessions owned;
} Target;

MlircConversionTarget mlircConversionTargetCreate(MlirContext context) {
  Target *target = VALID(context) ? NEW(Target) : NULL;
  if (target) target->context = unwrap(context);
  return (MlircConversionTarget){target};
}

void mlircConversionTargetDestroy(MlircConversionTarget target) {
  Target *self = target.ptr;
  if (!self || !IS_IDLE(target, self)) return;
  release_all(&self->owned);
  str_map_free(&self->rules);
  arena_free(&self->arena);
  free(self);
}

static void set_rule(Target *self, MlirStringRef name, Rule rule) {
  str_map_entry(&self->rules, arena_str(&self->arena, unwrap_str(name)))->value =
      arena_copy(&self->arena, &rule, sizeof rule);
}

void mlircConversionTargetSetLegality(MlircConversionTarget target, MlirStringRef name, MlircLegality legality) {
  if (VALID(target) && VALID_STRING(target, name) && IN_RANGE(target, legality, RECURSIVELY_LEGAL + 1))
    set_rule(target.ptr, name, (Rule){.fixed = legality});
}

void mlircConversionTargetSetLegalityCallback(MlircConversionTarget target, MlirStringRef name,
                                              MlircLegalityCallback judge, void *userData,
                                              MlircDestructor deleteUserData) {
  if (VALID(target) && VALID_STRING(target, name) && NOT_NULL(target, judge))
    set_rule(target.ptr, name,
             (Rule){.judge = {judge, possess(&((Target *)target.ptr)->owned, userData, deleteUserData)}});
}

static Legality legality_of(Op *op, void *target) {
  PIN_OP(op);
  Str names[] = {op_name(op), op_name_dialect(op_name(op)), NO_STR};
  for (size_t i = 0; i < COUNT(names); i++) {
    const Rule *rule = str_map_get(&((const Target *)target)->rules, names[i]);
    MlircLegality legality = !rule              ? MlircLegalityUnknown
                             : rule->judge.call ? CALL(rule->judge, wrap(op))
                                                : rule->fixed;
    if (legality) return (unsigned)legality <= RECURSIVELY_LEGAL ? (Legality)legality : ILLEGAL;
  }
  return LEGALITY_UNKNOWN;
}

// Patterns

typedef struct CallbackLowering {
  CLOSURE(MlircConversionPatternCallback) rewrite;
  MlircDestructor release;
} CallbackLowering;

static bool call_lowering(Rewriter *rewriter, Op *op, void *lowering) {
  LOCAL_VEC(ValueVec, operands);
  return conversion_of(rewriter) && converted_values(rewriter, op_operands(op), &operands) &&
         CALL(((const CallbackLowering *)lowering)->rewrite, (MlirRewriterBase){rewriter}, wrap(op),
              (intptr_t)operands.size, (const MlirValue *)operands.items);
}

static void release_lowering(void *user) {
  CallbackLowering *lowering = user;
  if (lowering->release) lowering->release(lowering->rewrite.user);
  free(lowering);
}

void mlircRewritePatternSetAddConversion(MlirRewritePatternSet set, MlirStringRef rootName, unsigned benefit,
                                         MlircConversionPatternCallback rewrite, void *userData,
                                         MlircDestructor deleteUserData) {
  if (!VALID(set) || !VALID_STRING(set, rootName) || !NOT_NULL(set, rewrite)) return;
  CallbackLowering *lowering = NEW(CallbackLowering);
  *lowering = (CallbackLowering){{rewrite, userData}, deleteUserData};
  Attr *root = attr_string(context_of(set), unwrap_str(rootName));
  pattern_set_add(PATTERNS_OF(set), (Pattern){root, benefit, .closure = call_lowering, .user = lowering,
                                              .release = release_lowering, .is_foreign = true});
}

void mlircRewritePatternSetAddSignatureConversion(MlirRewritePatternSet set, MlirStringRef rootName) {
  if (VALID(set) && VALID_STRING(set, rootName))
    pattern_set_add_signature_conversion(PATTERNS_OF(set), attr_string(context_of(set), unwrap_str(rootName)));
}

#define CONVERTS(rewriter) ENSURE(conversion_of(unwrap(rewriter)), rewriter, "'rewriter' is not that of a conversion")

MlirType mlircRewriterConvertType(MlirRewriterBase rewriter, MlirType type) {
  return (MlirType){VALID(rewriter, type) && CONVERTS(rewriter) ? converted_type(unwrap(rewriter), unwrap(type))
                                                                : NULL};
}

void mlircRewriterConvertToTypes(MlirRewriterBase rewriter, MlirType type, MlirTypesCallback callback, void *userData) {
  LOCAL_VEC(TypeVec, types);
  if (VALID(rewriter, type) && NOT_NULL(rewriter, callback) && CONVERTS(rewriter) &&
      append_converted_types(unwrap(rewriter), unwrap(type), &types))
    callback((intptr_t)types.size, (MlirType *)types.items, userData);
}

static bool counts_add_up(const char *caller, MlirOperation op, Ints counts, intptr_t nValues) {
  int64_t left = nValues;
  FOR_EACH(count, counts) {
    if (!ENSURE(count >= 0 && count <= left, op, "'counts[%zu]' is %ld, but %ld values are left", count_index, count,
                left))
      return false;
    left -= count;
  }
  return ENSURE(counts.size == unwrap(op)->result_count && !left, op,
                "'counts' must have an entry for each result, and add up to 'nValues'");
}

static bool are_all_one(Ints counts) {
  FOR_EACH(count, counts)
    if (count != 1) return false;
  return true;
}

void mlircRewriterReplaceOpWithMultiple(MlirRewriterBase rewriter, MlirOperation op, intptr_t nValues,
                                        MlirValue const *values, intptr_t nCounts, int64_t const *counts) {
  if (!VALID(rewriter, op) || !CONVERTS(rewriter) || !ATTACHED(op) || !VALID_HANDLES(op, nValues, values) ||
      !VALID_ARRAY(op, nCounts, counts) || !counts_add_up(__func__, op, unwrap_span(Ints, nCounts, counts), nValues) ||
      !can_replace(__func__, op, unwrap_values(nValues, values)))
    return;
  if (unwrap(op)->journal)
    conversion_replace(unwrap(rewriter), unwrap(op), unwrap_values(nValues, values), counts);
  else if (ENSURE(are_all_one(unwrap_span(Ints, nCounts, counts)), op,
                  "'op' is outside the conversion, so each result needs one value"))
    rewriter_replace(unwrap(rewriter), unwrap(op), unwrap_values(nValues, values));
}

void mlircRewriterConvertRegionTypes(MlirRewriterBase rewriter, MlirRegion region) {
  if (VALID(rewriter, region) && CONVERTS(rewriter)) convert_region_types(unwrap(rewriter), unwrap(region));
}

// The driver

MlirLogicalResult mlircApplyConversion(MlirOperation op, MlircConversionMode mode, MlircConversionTarget target,
                                       MlircTypeConverter converter, MlirFrozenRewritePatternSet patterns) {
  if (!VALID(op, target, patterns) || !OPTIONAL(op, converter) || !IN_RANGE(op, mode, MlircConversionFull + 1) ||
      !ENSURE(op_verify(unwrap(op)), op, "'op' is not valid"))
    return wrap_result(false);
  PIN(target.ptr);
  PIN(converter.ptr);
  ConversionConfig config = {.legality = legality_of,
                             .user = target.ptr,
                             .types = converter_methods(converter),
                             .patterns = PATTERNS_OF(patterns),
                             .is_full = mode == MlircConversionFull,
                             .keeps_unknown_ops = true};
  return wrap_result(apply_conversion(unwrap(op), config, NULL));
}
