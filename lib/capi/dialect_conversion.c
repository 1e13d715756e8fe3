// mlir-c/DialectConversion.h.
#include "capi/define.h"
#include "capi/rewrite.h"
#include "ir/verifier.h"
#include "rewrite/conversion.h"

typedef VEC(Possession) Possessions;

static void *possess(Possessions *owned, void *user, MlircDestructor release) {
  if (release) vec_push(owned, (Possession){user, release});
  return user;
}

static void release_all(Possessions *owned) {
  FOR_EACH(each, *owned) each.release(each.object);
  vec_free(owned);
}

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
  if (!self) return;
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

// Type converters

typedef CLOSURE(MlircConvertTypeCallback) TypeClosure;
typedef CLOSURE(MlircConvertValueCallback) ValueClosure;

typedef struct Converter {
  Context *context;
  TypeConverter methods;
  VEC(TypeClosure) conversions;
  ValueClosure source, target;
  Possessions owned;
} Converter;

static const Converter *converter_of(const TypeConverter *methods) {
  return (const Converter *)((const char *)methods - offsetof(Converter, methods));
}

static Type *convert(const TypeConverter *methods, Type *type) {
  const Converter *self = converter_of(methods);
  for (size_t i = self->conversions.size; i-- > 0;) {
    Type *converted = unwrap(CALL(self->conversions.items[i], wrap(type)));
    if (converted &&
        ENSURE(converted->context == self->context, wrap(type), "a type converts to one of another context"))
      return converted;
  }
  if (type->kind != TYPE_FUNCTION || !stack_has_room()) return type;
  LOCAL_VEC(TypeVec, parts);
  for (size_t i = 0; i < type->child_count; i++) vec_push(&parts, convert(methods, type->children[i]));
  size_t inputs = type_inputs(type).size;
  return type_function(self->context, (Types){parts.items, inputs}, (Types){parts.items + inputs, parts.size - inputs});
}

static Value *materialize(const TypeConverter *methods, Rewriter *rewriter, const Materialization *wanted) {
  ValueClosure build = wanted->is_source ? converter_of(methods)->source : converter_of(methods)->target;
  if (!build.call || wanted->inputs.size != 1) return NULL;
  Value *value = unwrap(CALL(build, (MlirRewriterBase){rewriter}, wrap(values_at(wanted->inputs, 0)),
                             wrap(wanted->type), wrap_location(loc_to_attr(wanted->loc))));
  if (!value || value_type(value) == wanted->type) return value;
  error_at(wanted->loc, "a materialization of type '%T' has type '%T'", wanted->type, value_type(value));
  return NULL;
}

MlircTypeConverter mlircTypeConverterCreate(MlirContext context) {
  Converter *converter = VALID(context) ? NEW(Converter) : NULL;
  if (converter) *converter = (Converter){unwrap(context), .methods = {convert, materialize}};
  return (MlircTypeConverter){converter};
}

void mlircTypeConverterDestroy(MlircTypeConverter converter) {
  Converter *self = converter.ptr;
  if (!self) return;
  release_all(&self->owned);
  vec_free(&self->conversions);
  free(self);
}

void mlircTypeConverterAddConversion(MlircTypeConverter converter, MlircConvertTypeCallback convert, void *userData,
                                     MlircDestructor deleteUserData) {
  Converter *self = converter.ptr;
  if (VALID(converter) && NOT_NULL(converter, convert))
    vec_push(&self->conversions, (TypeClosure){convert, possess(&self->owned, userData, deleteUserData)});
}

void mlircTypeConverterSetSourceMaterialization(MlircTypeConverter converter, MlircConvertValueCallback build,
                                                void *userData, MlircDestructor deleteUserData) {
  Converter *self = converter.ptr;
  if (VALID(converter) && NOT_NULL(converter, build))
    self->source = (ValueClosure){build, possess(&self->owned, userData, deleteUserData)};
}

void mlircTypeConverterSetTargetMaterialization(MlircTypeConverter converter, MlircConvertValueCallback build,
                                                void *userData, MlircDestructor deleteUserData) {
  Converter *self = converter.ptr;
  if (VALID(converter) && NOT_NULL(converter, build))
    self->target = (ValueClosure){build, possess(&self->owned, userData, deleteUserData)};
}

static const TypeConverter *methods_of(MlircTypeConverter converter) {
  return converter.ptr ? &((const Converter *)converter.ptr)->methods : NULL;
}

MlirType mlircTypeConverterConvertType(MlircTypeConverter converter, MlirType type) {
  return (MlirType){VALID(converter, type) ? convert(methods_of(converter), unwrap(type)) : NULL};
}

bool mlircTypeConverterIsLegalOperation(MlircTypeConverter converter, MlirOperation op) {
  return VALID(converter, op) && has_converted_types(methods_of(converter), unwrap(op));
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
  pattern_set_add(PATTERNS_OF(set),
                  (Pattern){root, benefit, .closure = call_lowering, .user = lowering, .release = release_lowering});
}

void mlircRewritePatternSetAddSignatureConversion(MlirRewritePatternSet set, MlirStringRef rootName) {
  if (VALID(set) && VALID_STRING(set, rootName))
    pattern_set_add(PATTERNS_OF(set),
                    (Pattern){attr_string(context_of(set), unwrap_str(rootName)), 1, .function = convert_op_types});
}

#define CONVERTS(rewriter) ENSURE(conversion_of(unwrap(rewriter)), rewriter, "'rewriter' is not that of a conversion")

MlirType mlircRewriterConvertType(MlirRewriterBase rewriter, MlirType type) {
  return (MlirType){VALID(rewriter, type) && CONVERTS(rewriter) ? converted_type(unwrap(rewriter), unwrap(type))
                                                                : NULL};
}

void mlircRewriterConvertRegionTypes(MlirRewriterBase rewriter, MlirRegion region) {
  if (VALID(rewriter, region) && CONVERTS(rewriter)) convert_region_types(unwrap(rewriter), unwrap(region));
}

// The driver

static void restore_regions(Op *op, Op *backup) {
  FOR_REGIONS(region, op) {
    region_clear(region);
    region_splice(region, NULL, op_region(backup, region_index(region)));
  }
}

MlirLogicalResult mlircApplyConversion(MlirOperation op, MlircConversionMode mode, MlircConversionTarget target,
                                       MlircTypeConverter converter, MlirFrozenRewritePatternSet patterns) {
  if (!VALID(op, target, patterns) || !OPTIONAL(op, converter) || !IN_RANGE(op, mode, MlircConversionFull + 1) ||
      !ENSURE(op_verify(unwrap(op)), op, "'op' is not valid"))
    return wrap_result(false);
  Op *backup = op_clone(unwrap(op), NULL);
  ConversionConfig config = {
      legality_of,     target.ptr, methods_of(converter), PATTERNS_OF(patterns), mode == MlircConversionFull,
      .is_eager = true};
  bool ok = apply_conversion(unwrap(op), config, NULL);
  if (!ok) restore_regions(unwrap(op), backup);
  op_erase(backup);
  return wrap_result(ok);
}
