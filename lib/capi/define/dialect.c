// mlir-c/DefineDialect.h: dialects.
#include "capi/define/define.h"

MlircDialectDef mlircDialectDefCreate(MlirStringRef name) {
  if (!VALID_NAMESPACE(NOTHING, name)) return (MlircDialectDef){NULL};
  ForeignDialect *dialect = NEW(ForeignDialect);
  dialect->def = (DialectDef){keep_text(dialect, name).data, .is_foreign = true, .needs_one_thread = true};
  return (MlircDialectDef){dialect};
}

void mlircDialectDefDestroy(MlircDialectDef def) {
  if (def.ptr && OPEN_DIALECT(def)) foreign_dialect_destroy(dialect_def(def));
}

void mlircDialectHandleDestroy(MlirDialectHandle handle) {
  if (handle.ptr && ENSURE(unwrap(handle)->is_foreign, handle, "'handle' is that of a built-in dialect"))
    foreign_dialect_destroy((ForeignDialect *)handle.ptr);
}

void mlircDialectDefAddDependency(MlircDialectDef def, MlirDialectHandle dependency) {
  if (OPEN_DIALECT(def) && VALID(dependency)) vec_push(&dialect_def(def)->dependencies, unwrap(dependency));
}

void mlircDialectDefAddTypeAlias(MlircDialectDef def, MlirStringRef name, MlirStringRef constraint) {
  ForeignDialect *dialect = dialect_def(def);
  if (OPEN_DIALECT(def) && VALID_TEXT(name) && VALID_TEXT(constraint))
    vec_push(&dialect->type_rules,
             (TypeRule){keep_text(dialect, name).data, .means = keep_text(dialect, constraint).data});
}

void mlircDialectDefAddTypeConstraint(MlircDialectDef def, MlirStringRef name, MlircTypePredicate accepts,
                                      void *userData, MlircDestructor deleteUserData) {
  if (!OPEN_DIALECT(def) || !VALID_TEXT(name) || !NOT_NULL(def, accepts)) return;
  ForeignDialect *dialect = dialect_def(def);
  ForeignTest *test = foreign_new_test(dialect);
  SET_CLOSURE(dialect, test->type, accepts);
  vec_push(&dialect->type_rules, (TypeRule){keep_text(dialect, name).data, .test = &test->test});
}

void mlircDialectDefAddAttributeConstraint(MlircDialectDef def, MlirStringRef name, MlircAttributePredicate accepts,
                                           void *userData, MlircDestructor deleteUserData) {
  if (!OPEN_DIALECT(def) || !VALID_TEXT(name) || !NOT_NULL(def, accepts)) return;
  ForeignDialect *dialect = dialect_def(def);
  ForeignTest *test = foreign_new_test(dialect);
  SET_CLOSURE(dialect, test->attr, accepts);
  vec_push(&dialect->attr_rules, (AttrRule){keep_text(dialect, name).data, .test = &test->test});
}

// Defines a function that sets one closure.
#define DIALECT_SETTER(function, Callback, closure, callback)                                                          \
  void function(MlircDialectDef def, Callback callback, void *userData, MlircDestructor deleteUserData) {              \
    if (!OPEN_DIALECT(def) || !NOT_NULL(def, callback)) return;                                                        \
    SET_CLOSURE(dialect_def(def), dialect_def(def)->closure, callback);                                                \
  }
DIALECT_SETTER(mlircDialectDefSetMaterializer, MlircMaterializeCallback, materialize, callback)
DIALECT_SETTER(mlircDialectDefSetFold, MlircFoldCallback, fold, callback)
DIALECT_SETTER(mlircDialectDefSetAttributeVerifier, MlircVerifyAttributeCallback, verify_attr, callback)
DIALECT_SETTER(mlircDialectDefSetInlining, MlircInliningCallback, can_inline, callback)
DIALECT_SETTER(mlircDialectDefSetCallCast, MlircCallCastCallback, call_cast, build)

void mlircDialectDefSetThreadSafe(MlircDialectDef def) {
  if (OPEN_DIALECT(def)) dialect_def(def)->def.needs_one_thread = false;
}

void mlircDialectDefSetReturnBranch(MlircDialectDef def, MlirStringRef opName) {
  if (!OPEN_DIALECT(def) || !VALID_TEXT(opName)) return;
  ForeignDialect *dialect = dialect_def(def);
  dialect->return_branch = keep_text(dialect, opName);
}

MlirDialectHandle mlircDialectDefFinish(MlircDialectDef def, MlirStringCallback onError, void *errorData) {
  if (!OPEN_DIALECT(def) || !NOT_NULL(def, onError)) return (MlirDialectHandle){NULL};
  LOCAL_BUFFER(error);
  if (foreign_dialect_finish(dialect_def(def), &error)) return (MlirDialectHandle){def.ptr};
  onError(wrap_str(buffer_view(&error)), errorData);
  return (MlirDialectHandle){NULL};
}
