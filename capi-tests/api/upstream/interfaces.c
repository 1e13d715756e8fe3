// Interface queries and type inference.
#include "support/fixture.h"

#include <mlir-c/Interfaces.h>

SUITE(interfaces);

static const char *const source = "%0 = arith.constant dense<1> : vector<2xi8>\n"
                                  "%1 = \"t.a\"() : () -> i8";

Test(interfaces, queries) {
  MlirOperation module = parse(source);
  MlirTypeID infer = mlirInferTypeOpInterfaceTypeID(), shaped = mlirInferShapedTypeOpInterfaceTypeID();
  CHECK(mlirOperationImplementsInterface(find(module, "arith.constant"), infer));
  CHECK(!mlirOperationImplementsInterface(find(module, "arith.constant"), shaped));
  CHECK(!mlirOperationImplementsInterface(find(module, "t.a"), infer));
  CHECK(!mlirOperationImplementsInterface(module, infer));
  CHECK(mlirOperationImplementsInterfaceStatic(str("arith.addi"), context, infer));
  CHECK(!mlirOperationImplementsInterfaceStatic(str("arith.extsi"), context, infer));
  CHECK(!mlirOperationImplementsInterfaceStatic(str("t.a"), context, infer));
}

static void collect_types(intptr_t count, MlirType *types, void *unused) {
  for (intptr_t i = 0; i < count; i++) mlirTypePrint(types[i], collect, unused);
}

static const char *infer(const char *name, intptr_t count, MlirValue *operands, MlirAttribute attributes) {
  MlirLogicalResult result = mlirInferTypeOpInterfaceInferReturnTypes(
      str(name), context, (MlirLocation){NULL}, count, operands, attributes, NULL, 0, NULL, collect_types, NULL);
  return mlirLogicalResultIsSuccess(result) ? take_text() : "failure";
}

Test(interfaces, inferring_types) {
  MlirValue vector = result_of(find(parse(source), "arith.constant"));
  MlirAttribute none = mlirAttributeGetNull();
  CHECK_TEXT(infer("arith.addi", LIST(MlirValue, vector, vector), none), "vector<2xi8>");
  CHECK_TEXT(infer("arith.cmpi", LIST(MlirValue, vector, vector), none), "vector<2xi1>");
  CHECK_TEXT(infer("arith.constant", 0, NULL, attr("{value = 1.0 : f16}")), "f16");
  CHECK_TEXT(infer("arith.addi", 0, NULL, none), "failure");
  CHECK_TEXT(infer("t.a", 0, NULL, none), "failure");
}

static void count_shape(bool ranked, intptr_t rank, const int64_t *shape, MlirType element, MlirAttribute encoding,
                        void *count) {
  (void)ranked;
  (void)rank;
  (void)shape;
  (void)element;
  (void)encoding;
  ++*(int *)count;
}

Test(interfaces, inferring_shapes_needs_a_known_op) {
  int count = 0;
  CHECK(mlirLogicalResultIsFailure(mlirInferShapedTypeOpInterfaceInferReturnTypes(
      str("t.a"), context, nowhere, 0, NULL, mlirAttributeGetNull(), NULL, 0, NULL, count_shape, &count)));
  CHECK_INT(count, 0);
}
