// `signal.window`, a view of the samples in a span; and `signal.cell`, a stack slot for one sample.
#include "dialect.h"

#include <mlir-c/DefineAnalysis.h>
#include <mlir-c/DefineSlots.h>

static MlirValue viewed_buffer(MlirValue window, void *unused) {
  (void)unused;
  return mlirOperationGetOperand(mlirOpResultGetOwner(window), 0);
}

static void add_window(MlircDialectDef dialect) {
  mlircDialectDefAddType(dialect, ref("span"), ref("Span"), ref(""));
  mlircDialectDefAddOp(dialect, ref("span"), ref("(start: index, length: index) -> (span: '!signal.span')"),
                       ref("$start `,` $length attr-dict"), MlircTraitPure);
  MlircOpDef window = mlircDialectDefAddOp(
      dialect, ref("window"),
      ref("(buffer: 'memref<?xf32>', span: '!signal.span') -> (window: 'memref<?xf32, strided<[1], offset: ?>>')"),
      ref("$buffer `[` $span `]` attr-dict"), MlircTraitPure);
  mlircOpDefSetView(window, viewed_buffer, NULL, NULL);
}

static MlirType sample_type(MlirOperation cell, void *unused) {
  (void)unused;
  return mlirF32TypeGet(mlirOperationGetContext(cell));
}

static int64_t sample_bytes(MlirOperation cell, void *unused) {
  (void)cell;
  (void)unused;
  return sizeof(float);
}

MlirValue signal_build_silence(MlirRewriterBase rewriter, MlirOperation origin, MlirType type, void *unused) {
  (void)unused;
  return build_constant(rewriter, origin, mlirFloatAttrDoubleGet(mlirTypeGetContext(type), type, 0));
}

static void add_cell(MlircDialectDef dialect) {
  mlircDialectDefAddType(dialect, ref("cell"), ref("Cell"), ref(""));
  MlircOpDef cell =
      mlircDialectDefAddOp(dialect, ref("cell"), ref("() -> (cell: '!signal.cell' @allocate)"), ref("attr-dict"), 0);
  mlircOpDefSetStackAllocation(cell, sample_bytes, NULL, NULL);
  mlircOpDefSetSlotAllocation(cell, sample_type, signal_build_silence, NULL, NULL);
  MlircOpDef get = mlircDialectDefAddOp(dialect, ref("get"), ref("(cell: '!signal.cell' @read) -> (sample: f32)"),
                                        ref("$cell attr-dict"), 0);
  mlircOpDefSetSlotLoad(get, ref("cell"));
  MlircOpDef set = mlircDialectDefAddOp(dialect, ref("set"), ref("(sample: f32, cell: '!signal.cell' @write)"),
                                        ref("$sample `,` $cell attr-dict"), 0);
  mlircOpDefSetSlotStore(set, ref("cell"), ref("sample"));
}

void signal_add_memory(MlircDialectDef dialect) {
  add_window(dialect);
  add_cell(dialect);
}
