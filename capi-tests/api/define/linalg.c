// DefineDialect.h: named linalg operations.
#include "define.h"

#include <mlir-c/Dialect/Linalg.h>

DEFINING_SUITE(define_linalg);

#define INPUTS "%a, %b, %c = \"t.f\"() : () -> (tensor<2xi8>, tensor<3xi8>, tensor<2x3xi32>) "

Test(define_linalg, maps_and_body_follow_from_the_notation) {
  mlircDialectDefAddLinalgOp(dialect, str("outer"), str(""), str("O[i, j] += cast(A[i]) * cast(B[j])"));
  finish();
  MlirOperation module = parse(
      INPUTS "%0 = d.outer ins(%a, %b : tensor<2xi8>, tensor<3xi8>) outs(%c : tensor<2x3xi32>) -> tensor<2x3xi32>");
  MlirOperation outer = find(module, "d.outer");
  MlirAttribute maps = mlirAttributeParseGet(
      context, str("[affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>]"));
  cr_assert(mlirAttributeEqual(mlirLinalgGetIndexingMapsAttribute(outer), maps));
  cr_assert(!mlirOperationIsNull(find(outer, "arith.extsi")));
  cr_assert(!mlirOperationIsNull(find(outer, "arith.muli")));
  CHECK_CONTAINS(
      refusal(INPUTS
              "%0 = d.outer ins(%b, %a : tensor<3xi8>, tensor<2xi8>) outs(%c : tensor<2x3xi32>) -> tensor<2x3xi32>"),
      "d.outer");
}

Test(define_linalg, the_notation_may_span_lines) {
  mlircDialectDefAddLinalgOp(dialect, str("outer"), str("\r\n"),
                             str("\r\n\tO[i, j] +=\r\n\tcast(A[i]) * cast(B[j])\r\n"));
  finish();
  MlirOperation module = parse(
      INPUTS "%0 = d.outer ins(%a, %b : tensor<2xi8>, tensor<3xi8>) outs(%c : tensor<2x3xi32>) -> tensor<2x3xi32>");
  cr_assert(!mlirOperationIsNull(find(module, "arith.muli")));
}

Test(define_linalg, a_fault_in_the_notation_is_found_when_finishing) {
  mlircDialectDefAddLinalgOp(dialect, str("op"), str(""), str("O[i] = frobnicate(A[i])"));
  CHECK_CONTAINS(fault(), "no such function");
}
