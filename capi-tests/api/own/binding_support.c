// What bindings build on: error scopes, weak references and plain attributes.
#include "support/fixture.h"

#include <mlir-c/Diagnostics.h>
#include <mlir-c/ErrorScope.h>
#include <mlir-c/Introspection.h>
#include <mlir-c/Reflection.h>
#include <mlir-c/WeakRef.h>

static const char *end_scope(void) {
  MlircErrors errors = mlircErrorScopeEnd();
  const char *text = mlircErrorsIsNull(errors) ? "" : TEXT(mlircErrorsGetText(errors));
  mlircErrorsDestroy(errors);
  return text;
}

SUITE(error_scope);

Test(error_scope, the_innermost_collects_errors_and_misuses) {
  MlirContext bare = mlirContextCreate();
  mlircErrorScopeBegin();
  mlirEmitError(mlirLocationFileLineColGet(bare, str("a.mlir"), 3, 4), "first");
  mlircErrorScopeBegin();
  mlircErrorScopeBegin();
  CHECK_TEXT(end_scope(), "");
  mlirOperationGetNumOperands((MlirOperation){NULL});
  CHECK_TEXT(end_scope(), "error: mlirOperationGetNumOperands: 'op' is null");
  mlirEmitError(mlirLocationNameGet(bare, str("x"), (MlirLocation){NULL}), "second");
  mlirEmitError(mlirLocationUnknownGet(bare), "third");
  CHECK_TEXT(end_scope(), "a.mlir:3:4: error: first\nloc(\"x\"): error: second\nerror: third");

  mlircErrorScopeBegin();
  mlirOperationCreateParse(bare, str("?"), str("b.mlir"));
  CHECK_CONTAINS(end_scope(), "b.mlir:1:1: error: ");

  mlircErrorScopeBegin();
  mlirOperationCreateParse(bare, str("module { module @a {}\n module @a {} }"), str("b.mlir"));
  CHECK_CONTAINS(end_scope(), "\nb.mlir:1:10: note: ");
  mlirContextDestroy(bare);
}

Test(error_scope, handlers_come_first) {
  mlircErrorScopeBegin();
  mlirEmitError(nowhere, "handled");
  CHECK_TEXT(end_scope(), "");
  CHECK_CONTAINS(take_diagnostics(), "handled");
}

SUITE(weak_ref);

static bool release(MlircWeakRef ref) {
  bool was_alive = mlircWeakRefIsAlive(ref);
  mlircWeakRefRelease(ref);
  return was_alive;
}

Test(weak_ref, dies_with_its_object) {
  MlirOperation module = parse("func.func @f(%x: i1, %y: i1) { %z = arith.xori %x, %x : i1  return }");
  MlirOperation function = find(module, "func.func"), xor = find(module, "arith.xori");
  MlirBlock body = block_at(function, 0);
  MlircWeakRef op = mlircOperationGetWeakRef(xor), result = mlircValueGetWeakRef(result_of(xor));
  MlircWeakRef x = mlircValueGetWeakRef(mlirBlockGetArgument(body, 0));
  MlircWeakRef y = mlircValueGetWeakRef(mlirBlockGetArgument(body, 1)), block = mlircBlockGetWeakRef(body);
  CHECK(release(mlircOperationGetWeakRef(xor)) && release(mlircBlockGetWeakRef(body)));

  mlirBlockEraseArgument(body, 1);
  CHECK(!release(y) && mlircWeakRefIsAlive(op) && mlircWeakRefIsAlive(result));
  mlirOperationDestroy(xor);
  CHECK(!release(op) && !release(result) && mlircWeakRefIsAlive(x) && mlircWeakRefIsAlive(block));
  mlirOperationDestroy(function);
  CHECK(!release(x) && !release(block));
}

Test(weak_ref, outlives_its_context) {
  MlirContext bare = mlirContextCreate();
  MlirModule module = mlirModuleCreateEmpty(mlirLocationUnknownGet(bare));
  MlircWeakRef ref = mlircOperationGetWeakRef(mlirModuleGetOperation(module));
  mlirModuleDestroy(module);
  mlirContextDestroy(bare);
  CHECK(!release(ref));
}

SUITE(plain);

// Builds a copy of the op `name` in `source`, with the attribute `key` given as `plain`, and returns what that became.
static MlirAttribute rebuilt(const char *source, const char *name, const char *key, const char *plain) {
  MlirOperation model = find(parse(source), name);
  MlirValue operands[2];
  intptr_t count = mlirOperationGetNumOperands(model);
  for (intptr_t i = 0; i < count; i++) operands[i] = mlirOperationGetOperand(model, i);
  MlirNamedAttribute given = named(key, plain);
  MlirType result = mlirValueGetType(result_of(model));
  MlirOperation op = mlircOperationBuild((MlirRewriterBase){NULL}, nowhere, str(name), count, operands, 0, NULL, 1,
                                         &given, 1, &result, 0, NULL);
  if (mlirOperationIsNull(op)) return mlirAttributeGetNull();
  MlirAttribute converted = mlirOperationGetAttributeByName(op, str(key));
  mlirOperationDestroy(op);
  return converted;
}

static const char source[] = "func.func @f(%i: index, %x: f32, %v: vector<2x3xf32>, %t: tensor<2xf32>) -> f32 {"
                             "  %0 = arith.cmpi eq, %i, %i : index"
                             "  %1 = arith.negf %x : f32"
                             "  %2 = vector.transpose %v, [1, 0] : vector<2x3xf32> to vector<3x2xf32>"
                             "  %3 = func.constant @f : (index, f32, vector<2x3xf32>, tensor<2xf32>) -> f32"
                             "  %4 = bufferization.to_buffer %t : tensor<2xf32> to memref<2xf32>"
                             "  %5 = index.constant 0"
                             "  return %1 : f32 }";

Test(plain, attributes_are_converted) {
  static const char *const rows[][4] = {
      {"arith.cmpi", "predicate", "\"slt\"", "2 : i64"},
      {"arith.negf", "fastmath", "\"nnan, ninf\"", "#arith.fastmath<nnan,ninf>"},
      {"arith.negf", "fastmath", "\"fast\"", "#arith.fastmath<fast>"},
      {"vector.transpose", "permutation", "[1, 0]", "array<i64: 1, 0>"},
      {"func.constant", "value", "\"f\"", "@f"},
      {"bufferization.to_buffer", "read_only", "true", "unit"},
      {"index.constant", "value", "-7 : i64", "-7 : index"},
  };
  FOR_ROWS(row, rows) CHECK_TEXT(rebuilt(source, (*row)[0], (*row)[1], (*row)[2]), (*row)[3]);
  CHECK_NULL(rebuilt(source, "bufferization.to_buffer", "read_only", "false"));
}

Test(plain, what_stands_for_nothing_is_refused) {
  CHECK_NULL(rebuilt(source, "arith.cmpi", "predicate", "\"less\""));
  CHECK_CONTAINS(take_diagnostics(), "predicate");
  CHECK_NULL(rebuilt(source, "index.constant", "value", "18446744073709551616 : i128"));
  CHECK_CONTAINS(take_diagnostics(), "value");
  CHECK_NULL(rebuilt(source, "vector.transpose", "permutation", "[1, \"0\"]"));
  CHECK_CONTAINS(take_diagnostics(), "permutation");
}

Test(plain, kinds_follow_the_rules) {
  static const struct {
    const char *op;
    MlircPlainKind kind;
  } rows[] = {{"arith.constant", MlircPlainNone},    {"index.bool.constant", MlircPlainBool},
              {"index.constant", MlircPlainInteger}, {"arith.cmpi", MlircPlainString},
              {"func.constant", MlircPlainString},   {"vector.transpose", MlircPlainIntegers}};
  FOR_ROWS(row, rows)
  CHECK_INT(mlircOpInfoGetAttributePlainKind(mlircContextLookupOpInfo(context, str(row->op)), 0), row->kind);
}

SUITE(dialect_handles);

Test(dialect_handles, are_found_by_name) {
  CHECK_TEXT(mlirDialectHandleGetNamespace(mlircLookupDialectHandle(str("scf"))), "scf");
  CHECK_NULL(mlircLookupDialectHandle(str("sc")));
}

// Builds an op from the arguments of a function with these, and with `groups` operands for each name of its signature.
static MlirOperation build_from(const char *name, const char *arguments, intptr_t count, const intptr_t *groups,
                                const char *kind, const char *result) {
  MlirBlock entry = block_at(find(parse(format("func.func @f(%s) { return }", arguments)), "func.func"), 0);
  MlirValue operands[4];
  intptr_t size = mlirBlockGetNumArguments(entry);
  for (intptr_t i = 0; i < size; i++) operands[i] = mlirBlockGetArgument(entry, i);
  MlirNamedAttribute given = named("kind", kind ? kind : "unit");
  MlirType given_type = type(result ? result : "none");
  return keep(mlircOperationBuild((MlirRewriterBase){NULL}, nowhere, str(name), size, operands, count, groups,
                                  kind != NULL, &given, result != NULL, &given_type, 0, NULL));
}

Test(plain, builders_add_what_the_definition_implies) {
  MlirOperation loop = build_from("scf.while", "%a: i8", 0, NULL, NULL, "f32");
  CHECK_TEXT(mlirValueGetType(mlirBlockGetArgument(block_at(loop, 0), 0)), "i8");
  MlirBlock after = mlirRegionGetFirstBlock(mlirOperationGetRegion(loop, 1));
  CHECK_TEXT(mlirValueGetType(mlirBlockGetArgument(after, 0)), "f32");

  MlirOperation call = build_from("func.call_indirect", "%f: (i8) -> f16, %a: i8", 0, NULL, NULL, NULL);
  CHECK_TEXT(mlirValueGetType(result_of(call)), "f16");

  MlirOperation exp = build_from("linalg.elementwise", "%a: memref<2xf32>, %b: memref<2xf32>", LIST(intptr_t, 1, 1),
                                 "#linalg.elementwise_kind<exp>", NULL);
  CHECK_TEXT(op_names(block_at(exp, 0)), "math.exp linalg.yield");
  CHECK_TEXT(mlirOperationGetAttributeByName(exp, str("indexing_maps")),
             "[affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>]");
}
