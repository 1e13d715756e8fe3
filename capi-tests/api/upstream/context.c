// Contexts, registries, dialects and the functions of single dialects.
#include "support/fixture.h"

#include <mlir-c/Dialect/Arith.h>
#include <mlir-c/Dialect/Complex.h>
#include <mlir-c/Dialect/ControlFlow.h>
#include <mlir-c/Dialect/Func.h>
#include <mlir-c/Dialect/Index.h>
#include <mlir-c/Dialect/Linalg.h>
#include <mlir-c/Dialect/Math.h>
#include <mlir-c/Dialect/MemRef.h>
#include <mlir-c/Dialect/SCF.h>
#include <mlir-c/Dialect/Tensor.h>
#include <mlir-c/Dialect/UB.h>

SUITE(contexts);

Test(contexts, start_with_builtin_only) {
  MlirContext fresh = mlirContextCreate();
  CHECK(!mlirContextIsNull(fresh) && mlirContextEqual(fresh, fresh) && !mlirContextEqual(fresh, context));
  CHECK_INT(mlirContextGetNumRegisteredDialects(fresh), 1);
  CHECK_INT(mlirContextGetNumLoadedDialects(fresh), 1);
  CHECK(mlirContextIsRegisteredOperation(fresh, str("builtin.module")));
  CHECK(mlirDialectIsNull(mlirContextGetOrLoadDialect(fresh, str("func"))));
  CHECK(!mlirContextGetAllowUnregisteredDialects(fresh));
  mlirContextSetAllowUnregisteredDialects(fresh, true);
  CHECK(mlirContextGetAllowUnregisteredDialects(fresh));
  mlirContextDestroy(fresh);
}

Test(contexts, load_lazily) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  CHECK(!mlirDialectRegistryIsNull(registry));
  mlirDialectHandleInsertDialect(mlirGetDialectHandle__func__(), registry);
  mlirDialectHandleInsertDialect(mlirGetDialectHandle__func__(), registry);
  MlirContext fresh = mlirContextCreateWithThreading(false);
  mlirContextAppendDialectRegistry(fresh, registry);
  mlirDialectRegistryDestroy(registry);
  mlirDialectHandleRegisterDialect(mlirGetDialectHandle__ub__(), fresh);
  CHECK_INT(mlirContextGetNumRegisteredDialects(fresh), 3);
  CHECK_INT(mlirContextGetNumLoadedDialects(fresh), 1);
  CHECK(!mlirContextIsRegisteredOperation(fresh, str("func.call")));

  MlirDialect func = mlirContextGetOrLoadDialect(fresh, str("func"));
  CHECK_SAME(mlirDialectGetContext(func), fresh);
  CHECK(mlirDialectEqual(func, mlirDialectHandleLoadDialect(mlirGetDialectHandle__func__(), fresh)));
  CHECK(!mlirDialectEqual(func, mlirContextGetOrLoadDialect(context, str("func"))));
  CHECK(mlirContextIsRegisteredOperation(fresh, str("func.call")));
  CHECK(!mlirContextIsRegisteredOperation(fresh, str("func.missing")));
  CHECK_INT(mlirContextGetNumLoadedDialects(fresh), 2);
  mlirContextLoadAllAvailableDialects(fresh);
  CHECK_INT(mlirContextGetNumLoadedDialects(fresh), 3);
  mlirContextDestroy(fresh);
}

Test(contexts, dialect_handles) {
  const struct {
    MlirDialectHandle handle;
    const char *name, *op;
  } rows[] = {
      {mlirGetDialectHandle__arith__(), "arith", "arith.addi"},
      {mlirGetDialectHandle__cf__(), "cf", "cf.br"},
      {mlirGetDialectHandle__complex__(), "complex", "complex.abs"},
      {mlirGetDialectHandle__func__(), "func", "func.func"},
      {mlirGetDialectHandle__index__(), "index", "index.add"},
      {mlirGetDialectHandle__linalg__(), "linalg", "linalg.generic"},
      {mlirGetDialectHandle__math__(), "math", "math.sin"},
      {mlirGetDialectHandle__scf__(), "scf", "scf.for"},
      {mlirGetDialectHandle__memref__(), "memref", "memref.load"},
      {mlirGetDialectHandle__tensor__(), "tensor", "tensor.dim"},
      {mlirGetDialectHandle__ub__(), "ub", "ub.poison"},
  };
  FOR_ROWS(row, rows) {
    MlirContext fresh = mlirContextCreateWithThreading(false);
    CHECK_TEXT(mlirDialectHandleGetNamespace(row->handle), row->name);
    CHECK_TEXT(mlirDialectGetNamespace(mlirDialectHandleLoadDialect(row->handle, fresh)), row->name);
    CHECK(mlirContextIsRegisteredOperation(fresh, str(row->op)));
    mlirContextDestroy(fresh);
  }
}

Test(contexts, identifiers) {
  MlirIdentifier name = mlirIdentifierGet(context, mlirStringRefCreate("names", 4));
  CHECK_TEXT(mlirIdentifierStr(name), "name");
  CHECK(mlirIdentifierEqual(name, mlirIdentifierGet(context, str("name"))));
  CHECK(!mlirIdentifierEqual(name, mlirIdentifierGet(context, str(""))));
  CHECK_SAME(mlirIdentifierGetContext(name), context);
}

SUITE(dialects);

Test(dialects, func_argument_and_result_attributes) {
  MlirOperation func = find(parse("func.func private @f(i1, i2) -> (i3, i4)"), "func.func");
  mlirFuncSetArgAttr(func, 1, str("t.b"), attr("1"));
  mlirFuncSetArgAttr(func, 1, str("t.a"), attr("unit"));
  mlirFuncSetArgAttr(func, 1, str("t.b"), attr("2"));
  mlirFuncSetResultAttr(func, 0, str("t.c"), attr("true"));
  CHECK_TEXT(func, "func.func private @f(i1, i2 {t.a, t.b = 2 : i64}) -> (i3 {t.c = true}, i4)");
}

Test(dialects, complex_numbers) {
  MlirAttribute number = mlirComplexAttrDoubleGet(context, type("complex<f32>"), 1.5, -2);
  CHECK_SAME(number, attr("#complex.number<:f32 1.5, -2.0>"));
  CHECK_SAME(number, mlirComplexAttrDoubleGetChecked(nowhere, type("complex<f32>"), 1.5, -2));
  CHECK(mlirAttributeIsAComplex(number) && !mlirAttributeIsAComplex(attr("1.5")));
  CHECK(mlirComplexAttrGetRealDouble(number) == 1.5 && mlirComplexAttrGetImagDouble(number) == -2);
  CHECK_SAME(mlirAttributeGetTypeID(number), mlirComplexAttrGetTypeID());
  CHECK_TEXT(mlirAttributeGetType(number), "complex<f32>");
  CHECK_TEXT(mlirDialectGetNamespace(mlirAttributeGetDialect(number)), "complex");
}
