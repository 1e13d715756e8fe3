// The entry point of the Toy plugin: the dialect of MLIR's tutorial, its shape inference and its lowering.
#include "toy.h"

static bool always(MlirOperation op, MlirRegion into, void *unused) {
  (void)op;
  (void)into;
  (void)unused;
  return true;
}

static MlirLogicalResult register_all(MlircPluginHost host) {
  MlircDialectDef dialect = mlircDialectDefCreate(ref("toy"));
  mlircDialectDefAddTypeAlias(dialect, ref("F64Tensor"), ref("Tensor<f64>"));
  mlircDialectDefAddTypeAlias(dialect, ref("Value"), ref("F64Tensor | Struct"));
  toy_add_structs(dialect);
  toy_add_ops(dialect);
  mlircDialectDefSetMaterializer(dialect, toy_materialize, NULL, NULL);
  mlircDialectDefSetInlining(dialect, always, NULL, NULL);
  mlircDialectDefSetCallCast(dialect, toy_cast, NULL, NULL);
  mlircDialectDefSetThreadSafe(dialect);
  mlircPluginAddDialect(host, dialect);
  return result_of(ok(mlircPluginAddPass(host, toy_shape_inference_pass())) &&
                   ok(mlircPluginAddPass(host, toy_lower_pass())));
}

const MlircPluginInfo *mlircPluginGetInfo(void) {
  static const MlircPluginInfo info = {sizeof info, MlircAbiLevel, "toy", register_all};
  return &info;
}
