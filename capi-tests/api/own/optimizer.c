// Inlining one call, the limits of the inliner, and the passes that print.
#include "support/probe_pass.h"

#include <mlir-c/Transforms.h>

SUITE(optimizer);

static bool inline_first_call(MlirOperation module) {
  MlirRewriterBase rewriter = mlirIRRewriterCreate(context);
  MlirLogicalResult result = mlircRewriterInlineCall(rewriter, find(module, "func.call"), (MlirOperation){NULL});
  mlirIRRewriterDestroy(rewriter);
  return mlirLogicalResultIsSuccess(result);
}

#define DOUBLE "func.func @double(%x: i32) -> i32 { %y = arith.addi %x, %x : i32  return %y : i32 }"

Test(optimizer, one_call_is_inlined) {
  MlirOperation module = parse(DOUBLE "func.func @f(%a: i32) -> i32 { %b = call @double(%a) : (i32) -> i32"
                                      "  %c = call @double(%b) : (i32) -> i32  return %c : i32 }");
  CHECK(inline_first_call(module));
  CHECK_IR(module, DOUBLE "func.func @f(%a: i32) -> i32 { %b = arith.addi %a, %a : i32"
                          "  %c = call @double(%b) : (i32) -> i32  return %c : i32 }");
}

Test(optimizer, a_refusal_says_why_and_changes_nothing) {
  const char *rows[][2] = {
      {"func.func private @g()  func.func @f() { call @g() : () -> ()  return }", "has no body"},
      {"func.func @f() { call @f() : () -> ()  return }", "inside its callee"},
      {"func.func @g() { return }  func.func @f() { call @g() {no_inline} : () -> ()  return }", "forbids it"},
      {"func.func @g() { \"x.y\"() : () -> ()  return }  func.func @f() { call @g() : () -> ()  return }",
       "may not be inlined"},
      {"func.func @g() { cf.br ^a  ^a: return }  func.func @f(%c: i1) { scf.if %c { func.call @g() : () -> () }  return }",
       "one block"},
  };
  FOR_ROWS(row, rows) {
    MlirOperation module = parse((*row)[0]);
    CHECK(!inline_first_call(module));
    CHECK_CONTAINS(take_diagnostics(), (*row)[1]);
    CHECK_IR(module, (*row)[0]);
  }
}

// Longer than the stretches that the inliner works in, and than the deepest stack of call sites.
Test(optimizer, a_long_chain_becomes_one_function) {
  enum { LENGTH = 1100 };
  const char *source = "func.func private @f0(%x: f32) -> f32 { return %x : f32 }";
  for (int i = 1; i <= LENGTH; i++)
    source = format(
        "%s\nfunc.func %s @f%d(%%x: f32) -> f32 { %%y = call @f%d(%%x) : (f32) -> f32  %%z = math.sin %%y : f32  return %%z : f32 }",
        source, i < LENGTH ? "private" : "", i, i - 1);
  MlirOperation module = parse(source);
  CHECK(run_once(pipeline("builtin.module(inline)"), module));
  CHECK_TEXT(op_names(block_at(module, 0)), "func.func");
  CHECK_CONTAINS(module, "%1099 = math.sin %1098 : f32\n    return %1099");
  CHECK_CONTAINS(mlirOperationGetLocation(find(module, "math.sin")), "loc(callsite(\"-\":2:");
}

static const char *printed_by(const char *pass, const char *source) {
  capture_stderr();
  CHECK(run_once(pipeline(format("builtin.module(%s)", pass)), parse(source)));
  return take_stderr();
}

Test(optimizer, statistics_line_up) {
  CHECK_TEXT(printed_by("print-op-stats", DOUBLE),
             "Operations encountered:\n-----------------------\n    arith.addi   , 1\n"
             "  builtin.module , 1\n     func.func   , 1\n     func.return , 1\n");
  CHECK_TEXT(printed_by("print-op-stats{json}", "\"a.\\22\"() : () -> ()"),
             "{\n  \"a.\\u0022\" : 1,\n  \"builtin.module\" : 1\n}\n");
}

Test(optimizer, the_graph_joins_values_to_their_uses) {
  const char *graph = printed_by("view-op-graph{print-control-flow-edges}", DOUBLE);
  CHECK_CONTAINS(
      graph, "v10 [fillcolor = \"0.000000 0.3 0.95\", label = \"{{<arg_arg0> %arg0|<arg_arg0> %arg0}|arith.addi\\l");
  CHECK_CONTAINS(graph, "  v10 -> v11[style = dashed];\n");
  CHECK_CONTAINS(graph, "  v10:res_0:s -> v11:arg_0:n[style = solid];\n}\n");
}

Test(optimizer, text_in_the_graph_stays_text) {
  const char *graph = printed_by(
      "view-op-graph", "\"x.\\22];\\0A{|}\"() {\"<k>\" = \"\\\\N&\", big = dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, "
                       "10, 11, 12, 13, 14, 15, 16]> : tensor<17xi8>} : () -> ()");
  CHECK_CONTAINS(graph,
                 "{x.\\\"];\\\\0A\\{\\|\\}\\l\\l\\<k\\>: \\\"\\\\\\\\N&amp;\\\"\\lbig: [...] : tensor\\<17xi8\\>\\l}");
}
