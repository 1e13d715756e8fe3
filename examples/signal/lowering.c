// How Signal lowers to arith, memref and linalg. A span becomes two indices, and a cell a memref.
#include "dialect.h"

#include <mlir-c/DefineLowering.h>
#include <mlir-c/Dialect/Arith.h>
#include <mlir-c/Dialect/Linalg.h>
#include <mlir-c/Dialect/MemRef.h>

#define INFERRED ((MlirType){NULL})

static bool convert_type(MlirType type, MlirTypesCallback add, void *list, void *unused) {
  (void)unused;
  MlirContext context = mlirTypeGetContext(type);
  if (mlirStringRefEqual(mlircTypeGetClassName(type), ref("signal.span")))
    add(2, (MlirType[]){mlirIndexTypeGet(context), mlirIndexTypeGet(context)}, list);
  else if (mlirStringRefEqual(mlircTypeGetClassName(type), ref("signal.cell")))
    add(1, (MlirType[]){mlirTypeParseGet(context, ref("memref<f32>"))}, list);
  else
    return false;
  return true;
}

static MlirValue result(MlirOperation op) { return mlirOperationGetResult(op, 0); }

static bool replace(MlirRewriterBase rewriter, MlirOperation op, MlirOperation replacement) {
  if (!mlirOperationIsNull(replacement)) mlirRewriterBaseReplaceOpWithOperation(rewriter, op, replacement);
  return !mlirOperationIsNull(replacement);
}

// `name` is that of an op with the same operands.
static bool lower_to_twin(MlirRewriterBase rewriter, MlirOperation op, intptr_t count, const MlirValue *operands,
                          void *name) {
  return replace(rewriter, op, build(rewriter, op, name, count, operands, INFERRED));
}

static bool lower_span(MlirRewriterBase rewriter, MlirOperation op, intptr_t count, const MlirValue *operands,
                       void *unused) {
  (void)unused;
  mlircRewriterReplaceOpWithMultiple(rewriter, op, count, operands, 1, (int64_t[]){count});
  return true;
}

static MlirNamedAttribute one_number(MlirContext context, const char *name, int64_t value) {
  return (MlirNamedAttribute){mlirIdentifierGet(context, ref(name)), mlirDenseI64ArrayGet(context, 1, &value)};
}

// The operands are the buffer, the start and the length.
static bool lower_window(MlirRewriterBase rewriter, MlirOperation op, intptr_t count, const MlirValue *operands,
                         void *unused) {
  (void)unused;
  MlirContext context = mlirOperationGetContext(op);
  MlirNamedAttribute slice[] = {one_number(context, "static_offsets", mlirShapedTypeGetDynamicSize()),
                                one_number(context, "static_sizes", mlirShapedTypeGetDynamicSize()),
                                one_number(context, "static_strides", 1)};
  MlirType type = mlirValueGetType(result(op));
  return replace(rewriter, op,
                 mlircOperationBuild(rewriter, mlirOperationGetLocation(op), ref("memref.subview"), count, operands, 4,
                                     (intptr_t[]){1, 1, 1, 0}, 3, slice, 1, &type, 0, NULL));
}

static bool lower_cell(MlirRewriterBase rewriter, MlirOperation op, intptr_t count, const MlirValue *operands,
                       void *unused) {
  MlirType type = mlircRewriterConvertType(rewriter, mlirValueGetType(result(op)));
  MlirOperation cell = mlircOperationBuild(rewriter, mlirOperationGetLocation(op), ref("memref.alloca"), count,
                                           operands, 2, (intptr_t[]){0, 0}, 0, NULL, 1, &type, 0, NULL);
  MlirValue silence = signal_build_silence(rewriter, op, mlirShapedTypeGetElementType(type), unused);
  build(rewriter, op, "memref.store", 2, (MlirValue[]){silence, result(cell)}, INFERRED);
  return replace(rewriter, op, cell);
}

static MlirOperation build_limit(MlirRewriterBase rewriter, MlirOperation clamp, const char *name, MlirValue value,
                                 const char *end) {
  MlirValue limit = build_constant(rewriter, clamp, mlirOperationGetInherentAttributeByName(clamp, ref(end)));
  return build(rewriter, clamp, name, 2, (MlirValue[]){value, limit}, INFERRED);
}

static bool lower_clamp(MlirRewriterBase rewriter, MlirOperation op, intptr_t count, const MlirValue *operands,
                        void *unused) {
  (void)count;
  (void)unused;
  MlirValue raised = result(build_limit(rewriter, op, "arith.maxsi", operands[0], "low"));
  return replace(rewriter, op, build_limit(rewriter, op, "arith.minsi", raised, "high"));
}

// It is bufferized by now.
static bool lower_filter(MlirRewriterBase rewriter, MlirOperation op, intptr_t count, const MlirValue *operands,
                         void *unused) {
  (void)unused;
  return !mlirOperationGetNumResults(op) &&
         replace(rewriter, op,
                 mlircOperationBuild(rewriter, mlirOperationGetLocation(op), ref("linalg.conv_1d"), count, operands, 2,
                                     (intptr_t[]){2, 1}, 0, NULL, 0, NULL, 0, NULL));
}

static void populate(MlirContext context, MlircTypeConverter types, MlirRewritePatternSet patterns, void *unused) {
  (void)context;
  (void)unused;
  static const struct {
    const char *name;
    MlircConversionPatternCallback lower;
    char *twin;
  } rows[] = {
      {"signal.span", lower_span, NULL},
      {"signal.window", lower_window, NULL},
      {"signal.cell", lower_cell, NULL},
      {"signal.get", lower_to_twin, "memref.load"},
      {"signal.set", lower_to_twin, "memref.store"},
      {"signal.clamp", lower_clamp, NULL},
      {"signal.filter", lower_filter, NULL},
  };
  mlircTypeConverterAddConversionToTypes(types, convert_type, NULL, NULL);
  for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
    mlircRewritePatternSetAddConversion(patterns, ref(rows[i].name), 1, rows[i].lower, rows[i].twin, NULL);
}

void signal_add_lowering(MlircDialectDef dialect) {
  mlircDialectDefAddDependency(dialect, mlirGetDialectHandle__arith__());
  mlircDialectDefAddDependency(dialect, mlirGetDialectHandle__linalg__());
  mlircDialectDefAddDependency(dialect, mlirGetDialectHandle__memref__());
  mlircDialectDefSetLowering(dialect, populate, NULL, NULL);
}
