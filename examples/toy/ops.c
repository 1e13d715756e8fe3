// Toy's operations on tensors, and its functions.
#include "toy.h"

#include <stdlib.h>

bool toy_may_be_equal(MlirType a, MlirType b) {
  if (!mlirTypeIsATensor(a) || !mlirTypeIsATensor(b)) return mlirTypeEqual(a, b);
  return mlirTypeEqual(a, b) || !mlirShapedTypeHasRank(a) || !mlirShapedTypeHasRank(b);
}

bool toy_constant_fits(MlirAttribute value, MlirType type) {
  if (!toy_is_struct(type))
    return mlirAttributeIsADenseFPElements(value) && mlirTypeIsATensor(mlirAttributeGetType(value)) &&
           mlirTypeIsAF64(mlirShapedTypeGetElementType(mlirAttributeGetType(value))) &&
           toy_may_be_equal(mlirAttributeGetType(value), type);
  MlirAttribute members = mlircParametricTypeGetParameter(type, 0);
  bool fits =
      mlirAttributeIsAArray(value) && mlirArrayAttrGetNumElements(value) == mlirArrayAttrGetNumElements(members);
  for (intptr_t i = 0; fits && i < mlirArrayAttrGetNumElements(members); i++)
    fits =
        toy_constant_fits(mlirArrayAttrGetElement(value, i), mlirTypeAttrGetValue(mlirArrayAttrGetElement(members, i)));
  return fits;
}

MlirType toy_transposed(MlirType tensor) {
  intptr_t rank = mlirShapedTypeGetRank(tensor);
  int64_t *shape = calloc((size_t)rank + 1, sizeof *shape);
  for (intptr_t i = 0; i < rank; i++) shape[i] = mlirShapedTypeGetDimSize(tensor, rank - 1 - i);
  MlirType transposed =
      mlirRankedTensorTypeGet(rank, shape, mlirShapedTypeGetElementType(tensor), mlirAttributeGetNull());
  free(shape);
  return transposed;
}

static MlirLogicalResult verify_constant(MlirOperation op, void *unused) {
  (void)unused;
  return require(toy_constant_fits(attribute(op, "value"), result_type(op)), op,
                 "has a value that does not fit its type");
}

static MlirLogicalResult verify_cast(MlirOperation op, void *unused) {
  (void)unused;
  return require(toy_may_be_equal(operand_type(op, 0), result_type(op)), op, "cannot change a known shape");
}

static MlirLogicalResult verify_transpose(MlirOperation op, void *unused) {
  (void)unused;
  MlirType input = operand_type(op, 0);
  return require(!mlirShapedTypeHasRank(input) || toy_may_be_equal(toy_transposed(input), result_type(op)), op,
                 "needs a result whose shape is that of its input, reversed");
}

static MlirLogicalResult verify_return(MlirOperation op, void *unused) {
  (void)unused;
  MlirType function = mlirTypeAttrGetValue(attribute(mlirOperationGetParentOperation(op), "function_type"));
  intptr_t count = mlirOperationGetNumOperands(op);
  if (count != mlirFunctionTypeGetNumResults(function))
    return require(false, op, "must return as many values as its function");
  return require(!count || toy_may_be_equal(operand_type(op, 0), mlirFunctionTypeGetResult(function, 0)), op,
                 "returns another type than its function");
}

// Arguments may be more exact than the callee's, so only their number is checked.
static MlirLogicalResult verify_callee(MlirOperation op, MlircSymbolTables tables, void *unused) {
  (void)unused;
  MlirOperation callee = mlircSymbolTablesLookup(tables, op, attribute(op, "callee"));
  MlirRegion body;
  MlirType type;
  if (mlirOperationIsNull(callee) || !mlircOperationGetCallable(callee, &body, &type))
    return require(false, op, "calls no function");
  return require(mlirFunctionTypeGetNumInputs(type) == mlirOperationGetNumOperands(op), op,
                 "must pass as many arguments as its callee takes");
}

static MlirType same_as_input(MlirOperation op) { return operand_type(op, 0); }
static MlirType transposed_input(MlirOperation op) { return toy_transposed(operand_type(op, 0)); }
static ShapeInference keeps_shape = {same_as_input}, reverses_shape = {transposed_input};

static MlircOpDef add_op(MlircDialectDef dialect, const char *mnemonic, const char *signature, const char *format,
                         uint64_t traits) {
  return mlircDialectDefAddOp(dialect, ref(mnemonic), ref(signature), ref(format), traits);
}

static void add_constants(MlircDialectDef dialect) {
  const uint64_t traits = MlircTraitPure | MlircTraitConstantLike;
  MlircOpDef op = add_op(dialect, "constant", "() -> (output: F64Tensor) {value: Elements}", "", traits);
  mlircOpDefSetSyntax(op, toy_parse_constant, toy_print_constant, NULL, NULL);
  mlircOpDefSetVerifier(op, verify_constant, NULL, NULL);

  op = add_op(dialect, "struct_constant", "() -> (output: Struct) {value: Array}",
              "$value attr-dict `:` qualified(type($output))", traits);
  mlircOpDefSetVerifier(op, verify_constant, NULL, NULL);
}

static void add_arithmetic(MlircDialectDef dialect, const char *mnemonic) {
  MlircOpDef op =
      add_op(dialect, mnemonic, "(lhs: F64Tensor, rhs: F64Tensor) -> (output: F64Tensor)", "", MlircTraitPure);
  mlircOpDefSetSyntax(op, toy_parse_binary, toy_print_binary, NULL, NULL);
  mlircOpDefAddInterface(op, toy_shape_inference_id(), &keeps_shape, NULL);
}

static void add_shape_ops(MlircDialectDef dialect) {
  const char *unary = "(input: F64Tensor) -> (output: F64Tensor)";
  const char *in_parentheses = "`(` $input `:` type($input) `)` attr-dict `to` type($output)";
  MlircOpDef op = add_op(dialect, "transpose", unary, in_parentheses, MlircTraitPure);
  mlircOpDefSetVerifier(op, verify_transpose, NULL, NULL);
  mlircOpDefAddPattern(op, toy_cancel_transposes, NULL, NULL);
  mlircOpDefAddInterface(op, toy_shape_inference_id(), &reverses_shape, NULL);

  op = add_op(dialect, "reshape", "(input: F64Tensor) -> (output: StaticShaped<f64>)", in_parentheses,
              MlircTraitPure | MlircTraitCast);
  mlircOpDefAddPattern(op, toy_merge_reshapes, NULL, NULL);
  mlircOpDefAddPattern(op, toy_reshape_constant, NULL, NULL);

  op = add_op(dialect, "cast", unary, "$input attr-dict `:` type($input) `to` type($output)",
              MlircTraitPure | MlircTraitCast);
  mlircOpDefSetVerifier(op, verify_cast, NULL, NULL);
  mlircOpDefAddInterface(op, toy_shape_inference_id(), &keeps_shape, NULL);
}

static void add_functions(MlircDialectDef dialect) {
  mlircDialectDefAddFunctionOp(dialect, ref("func"));

  MlircOpDef op = add_op(dialect, "generic_call", "(inputs: Value...) -> (output: Value) {callee: FlatSymbolRef}",
                         "$callee `(` $inputs `)` attr-dict `:` functional-type($inputs, results)", 0);
  mlircOpDefSetCall(op, ref("callee"), ref("inputs"));
  mlircOpDefSetSymbolUseVerifier(op, verify_callee, NULL, NULL);

  op = add_op(dialect, "return", "(input: Value?)", "($input^ `:` type($input))? attr-dict",
              MlircTraitPure | MlircTraitTerminator | MlircTraitReturnLike);
  mlircOpDefAddParent(op, ref("toy.func"));
  mlircOpDefSetVerifier(op, verify_return, NULL, NULL);
}

void toy_add_ops(MlircDialectDef dialect) {
  add_constants(dialect);
  add_arithmetic(dialect, "add");
  add_arithmetic(dialect, "mul");
  add_shape_ops(dialect);
  add_functions(dialect);
  add_op(dialect, "print", "(input: F64Tensor | MemRef<f64>)", "$input attr-dict `:` type($input)", 0);
}
