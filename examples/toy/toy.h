// What the files of the Toy plugin share.
#ifndef TOY_H
#define TOY_H

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <mlir-c/Diagnostics.h>
#include <mlir-c/Plugin.h>
#include <string.h>

static inline MlirStringRef ref(const char *text) { return mlirStringRefCreate(text, strlen(text)); }
static inline bool ok(MlirLogicalResult result) { return mlirLogicalResultIsSuccess(result); }
static inline MlirLogicalResult result_of(bool succeeded) {
  return succeeded ? mlirLogicalResultSuccess() : mlirLogicalResultFailure();
}
static inline MlirLogicalResult require(bool holds, MlirOperation op, const char *message) {
  return holds ? mlirLogicalResultSuccess() : mlircOperationEmitError(op, ref(message));
}

static inline MlirType operand_type(MlirOperation op, intptr_t pos) {
  return mlirValueGetType(mlirOperationGetOperand(op, pos));
}
static inline MlirType result_type(MlirOperation op) { return mlirValueGetType(mlirOperationGetResult(op, 0)); }
static inline MlirAttribute attribute(MlirOperation op, const char *name) {
  return mlirOperationGetInherentAttributeByName(op, ref(name));
}

// The interface of the ops whose result's shape follows from those of their operands.
typedef struct ShapeInference {
  MlirType (*result_type)(MlirOperation op); // once all operands are ranked
} ShapeInference;

MlirTypeID toy_shape_inference_id(void);
MlircPassDef toy_shape_inference_pass(void);
MlircPassDef toy_lower_pass(void);

// struct.c

void toy_add_structs(MlircDialectDef dialect);
bool toy_is_struct(MlirType type);

// ops.c

void toy_add_ops(MlircDialectDef dialect);
// Whether `value` can be a constant of this type, a tensor or a struct.
bool toy_constant_fits(MlirAttribute value, MlirType type);
// An unranked tensor can have any shape.
bool toy_may_be_equal(MlirType a, MlirType b);
MlirType toy_transposed(MlirType tensor);

// syntax.c

MlirLogicalResult toy_parse_constant(MlircParser parser, void *unused);
void toy_print_constant(MlircPrinter printer, MlirOperation op, void *unused);
MlirLogicalResult toy_parse_binary(MlircParser parser, void *unused);
void toy_print_binary(MlircPrinter printer, MlirOperation op, void *unused);

// rewrites.c

MlirOperation toy_materialize(MlirRewriterBase rewriter, MlirAttribute value, MlirType type, MlirLocation location,
                              void *unused);
MlirValue toy_cast(MlirRewriterBase rewriter, MlirValue value, MlirType type, MlirLocation location, void *unused);
bool toy_cancel_transposes(MlirRewriterBase rewriter, MlirOperation op, void *unused);
bool toy_merge_reshapes(MlirRewriterBase rewriter, MlirOperation op, void *unused);
bool toy_reshape_constant(MlirRewriterBase rewriter, MlirOperation op, void *unused);

#endif
