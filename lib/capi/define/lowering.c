// mlir-c/DefineLowering.h.
#include "capi/rewrite/rewrite.h"
#include "capi/rewrite/type_converter.h"
#include "conversion/lower_dialects.h"
#include "mlir-c/DefineLowering.h"

typedef struct ForeignLowering {
  LoweringInterface methods;
  CLOSURE(MlircLoweringCallback) populate;
} ForeignLowering;

static bool open_lowering(Dialect *dialect, PatternSet *patterns, const TypeConverter **types) {
  const ForeignLowering *self = (const ForeignLowering *)dialect_model(dialect, LoweringInterface);
  MlircTypeConverter converter = mlircTypeConverterCreate(wrap(dialect->context));
  PublicPatternSet set = {dialect->context, *patterns};
  PIN(converter.ptr);
  PIN(&set.patterns);
  size_t misuses = diagnostic_misuse_count();
  CALL(self->populate, wrap(dialect->context), converter, (MlirRewritePatternSet){&set});
  *patterns = set.patterns;
  *types = converter_methods(converter);
  return diagnostic_misuse_count() == misuses;
}

static void close_lowering(const TypeConverter *types) { mlircTypeConverterDestroy(converter_handle(types)); }

void mlircDialectDefSetLowering(MlircDialectDef def, MlircLoweringCallback populate, void *userData,
                                MlircDestructor deleteUserData) {
  if (!OPEN_DIALECT(def) || !NOT_NULL(def, populate)) return;
  ForeignDialect *dialect = dialect_def(def);
  ForeignLowering *lowering = ARENA_NEW(&dialect->arena, ForeignLowering, 1);
  lowering->methods = (LoweringInterface){open_lowering, close_lowering};
  SET_CLOSURE(dialect, lowering->populate, populate);
  Model model = {INTERFACE(LoweringInterface), lowering};
  vec_insert(&dialect->models, 0, model);
}
