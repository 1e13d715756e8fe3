// mlir-c/DialectConversion.h: type converters.
#include "capi/rewrite/type_converter.h"

void *possess(Possessions *owned, void *user, MlircDestructor release) {
  if (release) vec_push(owned, (Possession){user, release});
  return user;
}

void release_all(Possessions *owned) {
  FOR_EACH(each, *owned) each.release(each.object);
  vec_free(owned);
}

// One of the two is set.
typedef struct TypeRewrite {
  CLOSURE(MlircConvertTypeCallback) to_one;
  CLOSURE(MlircConvertToTypesCallback) to_many;
} TypeRewrite;

typedef CLOSURE(MlircConvertValueCallback) ValueClosure;

typedef struct Converter {
  Context *context;
  TypeConverter methods;
  VEC(TypeRewrite) rewrites;
  ValueClosure source, target;
  CLOSURE(MlircConvertValuesCallback) multiple;
  Possessions owned;
} Converter;

static const Converter *converter_of(const TypeConverter *methods) {
  return (const Converter *)((const char *)methods - offsetof(Converter, methods));
}

const TypeConverter *converter_methods(MlircTypeConverter converter) {
  return converter.ptr ? &((const Converter *)converter.ptr)->methods : NULL;
}

MlircTypeConverter converter_handle(const TypeConverter *methods) {
  return (MlircTypeConverter){(void *)converter_of(methods)};
}

// Types

static void add_types(intptr_t count, MlirType *types, void *list) {
  if (count > 0 && types) vec_append((TypeVec *)list, unwrap_span(Types, count, types));
}

static bool try_rewrite(TypeRewrite rewrite, Type *type, TypeVec *types) {
  LOCAL_VEC(TypeVec, given);
  if (rewrite.to_one.call) vec_push(&given, unwrap(CALL(rewrite.to_one, wrap(type))));
  if (rewrite.to_one.call ? !given.items[0] : !CALL(rewrite.to_many, wrap(type), add_types, &given)) return false;
  FOR_EACH(each, given)
    if (!ENSURE(each && each->context == type->context, wrap(type),
                "a type converts to null, or to one of another context"))
      return false;
  vec_append(types, given);
  return true;
}

static bool convert_nested(const Converter *self, Type *type, TypeVec *types, size_t depth) {
  if (!stack_allows(depth))
    return error_at(loc_unknown(self->context), "cannot convert a type: %s", stack_refusal(depth));
  for (size_t i = self->rewrites.size; i-- > 0;)
    if (try_rewrite(self->rewrites.items[i], type, types)) return true;
  if (type->kind == TYPE_FUNCTION) {
    LOCAL_VEC(TypeVec, inputs);
    LOCAL_VEC(TypeVec, results);
    FOR_EACH(input, type_inputs(type))
      if (!convert_nested(self, input, &inputs, depth + 1)) return false;
    FOR_EACH(result, type_results(type))
      if (!convert_nested(self, result, &results, depth + 1)) return false;
    type = type_function(self->context, inputs.span, results.span);
  }
  vec_push(types, type);
  return true;
}

static bool convert(const TypeConverter *methods, Type *type, TypeVec *types) {
  PIN(converter_of(methods));
  return convert_nested(converter_of(methods), type, types, 0);
}

// Values

static bool call_materialization(const Converter *self, Rewriter *rewriter, const Materialization *wanted,
                                 ValueVec *built) {
  LOCAL_VEC(ValueVec, inputs);
  values_append(&inputs, wanted->inputs);
  vec_resize(built, wanted->types.size);
  MlirLocation location = wrap_location(loc_to_attr(rewriter->loc));
  ValueClosure single = wanted->is_source ? self->source : self->target;
  if (single.call && inputs.size == 1 && built->size == 1) {
    built->items[0] = unwrap(
        CALL(single, (MlirRewriterBase){rewriter}, wrap(inputs.items[0]), wrap(wanted->types.items[0]), location));
    return built->items[0];
  }
  return self->multiple.call &&
         CALL(self->multiple, (MlirRewriterBase){rewriter}, (intptr_t)inputs.size, (const MlirValue *)inputs.items,
              (intptr_t)built->size, (const MlirType *)wanted->types.items, location, (MlirValue *)built->items);
}

static bool materialize(const TypeConverter *methods, Rewriter *rewriter, const Materialization *wanted,
                        ValueVec *built) {
  if (!call_materialization(converter_of(methods), rewriter, wanted, built)) return false;
  FOR_EACH(type, wanted->types) {
    Value *value = built->items[type_index];
    if (!value || value_type(value) != type)
      return error_at(rewriter->loc, "a materialization of type '%T' has type '%T'", type,
                      value ? value_type(value) : NULL);
  }
  return true;
}

// The public functions

MlircTypeConverter mlircTypeConverterCreate(MlirContext context) {
  Converter *converter = VALID(context) ? NEW(Converter) : NULL;
  if (converter) *converter = (Converter){unwrap(context), .methods = {convert, materialize, .is_foreign = true}};
  return (MlircTypeConverter){converter};
}

void mlircTypeConverterDestroy(MlircTypeConverter converter) {
  Converter *self = converter.ptr;
  if (!self || !IS_IDLE(converter, self)) return;
  release_all(&self->owned);
  vec_free(&self->rewrites);
  free(self);
}

void mlircTypeConverterAddConversion(MlircTypeConverter converter, MlircConvertTypeCallback convert, void *userData,
                                     MlircDestructor deleteUserData) {
  Converter *self = converter.ptr;
  if (VALID(converter) && NOT_NULL(converter, convert))
    vec_push(&self->rewrites, (TypeRewrite){.to_one = {convert, possess(&self->owned, userData, deleteUserData)}});
}

void mlircTypeConverterAddConversionToTypes(MlircTypeConverter converter, MlircConvertToTypesCallback convert,
                                            void *userData, MlircDestructor deleteUserData) {
  Converter *self = converter.ptr;
  if (VALID(converter) && NOT_NULL(converter, convert))
    vec_push(&self->rewrites, (TypeRewrite){.to_many = {convert, possess(&self->owned, userData, deleteUserData)}});
}

#define MATERIALIZATION_SETTER(function, Callback, closure)                                                            \
  void function(MlircTypeConverter converter, Callback build, void *userData, MlircDestructor deleteUserData) {        \
    Converter *self = converter.ptr;                                                                                   \
    if (!VALID(converter) || !NOT_NULL(converter, build)) return;                                                      \
    self->closure.call = build;                                                                                        \
    self->closure.user = possess(&self->owned, userData, deleteUserData);                                              \
  }
MATERIALIZATION_SETTER(mlircTypeConverterSetSourceMaterialization, MlircConvertValueCallback, source)
MATERIALIZATION_SETTER(mlircTypeConverterSetTargetMaterialization, MlircConvertValueCallback, target)
MATERIALIZATION_SETTER(mlircTypeConverterSetMultipleMaterialization, MlircConvertValuesCallback, multiple)

MlirType mlircTypeConverterConvertType(MlircTypeConverter converter, MlirType type) {
  LOCAL_VEC(TypeVec, types);
  if (VALID(converter, type)) convert(converter_methods(converter), unwrap(type), &types);
  return (MlirType){types.size == 1 ? types.items[0] : NULL};
}

void mlircTypeConverterConvertToTypes(MlircTypeConverter converter, MlirType type, MlirTypesCallback callback,
                                      void *userData) {
  if (!VALID(converter, type) || !NOT_NULL(converter, callback)) return;
  LOCAL_VEC(TypeVec, types);
  convert(converter_methods(converter), unwrap(type), &types);
  callback((intptr_t)types.size, (MlirType *)types.items, userData);
}

bool mlircTypeConverterIsLegalOperation(MlircTypeConverter converter, MlirOperation op) {
  return VALID(converter, op) && has_converted_types(converter_methods(converter), unwrap(op));
}
