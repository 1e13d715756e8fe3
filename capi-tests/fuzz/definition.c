// Fuzzes the languages of definitions. The lines of an input are a signature, a format, the parameters of a type, the
// attributes and the notation of a linalg op, the meaning of the constraint `Alias`, and then IR that uses them as
// `fuzz.op`, `!fuzz.type` and `fuzz.named`.
#include "fuzz.h"

#include <mlir-c/DefineDialect.h>
#include <mlir-c/Dialect/Arith.h>
#include <mlir-c/Dialect/Vector.h>

static MlirStringRef take_line(MlirStringRef *rest) {
  size_t size = 0;
  while (size < rest->length && rest->data[size] != '\n') size++;
  MlirStringRef line = mlirStringRefCreate(rest->data, size);
  size += size < rest->length;
  *rest = mlirStringRefCreate(rest->data + size, rest->length - size);
  return line;
}

static MlirDialectHandle define(MlirStringRef *rest) {
  MlircDialectDef dialect = mlircDialectDefCreate(ref("fuzz"));
  mlircDialectDefAddDependency(dialect, mlirGetDialectHandle__arith__());
  mlircDialectDefAddDependency(dialect, mlirGetDialectHandle__vector__());
  MlirStringRef signature = take_line(rest), format = take_line(rest), parameters = take_line(rest);
  MlirStringRef attributes = take_line(rest), notation = take_line(rest), alias = take_line(rest);
  if (alias.length) mlircDialectDefAddTypeAlias(dialect, ref("Alias"), alias);
  if (parameters.length) mlircDialectDefAddType(dialect, ref("type"), ref("Fuzzed"), parameters);
  if (notation.length) mlircDialectDefAddLinalgOp(dialect, ref("named"), attributes, notation);
  mlircDialectDefAddOp(dialect, ref("op"), signature, format, 0);
  return mlircDialectDefFinish(dialect, discard, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (!size || memchr(data, 0, size)) return -1;
  MlirStringRef rest = bytes_of(data, size);
  MlirDialectHandle handle = define(&rest);
  if (!handle.ptr) return 0;
  MlirContext context = quiet_context();
  mlirDialectHandleLoadDialect(handle, context);
  read_and_write(context, rest);
  mlirContextDestroy(context);
  mlircDialectHandleDestroy(handle);
  return 0;
}
