// Long chains and wide ops, which passes treat in other ways than short ones: results are right, and grow linearly.
#include "support/probe_pass.h"

#include <mlir-c/ExecutionEngine.h>
#include <mlir-c/RegisterEverything.h>
#include <stdio.h>
#include <stdlib.h>

SUITE(growth);

// Spells a program of size `n`. What stands in backquotes is repeated n times, with `$` for the number of the round and
// `&` for the next. Anywhere, `N` is n.
static const char *spell(const char *pattern, int n) {
  char *text = NULL;
  size_t size = 0;
  FILE *out = open_memstream(&text, &size);
  const char *start = NULL;
  int round = 0;
  for (const char *at = pattern; *at; at++) {
    if (*at == '$' || *at == '&' || *at == 'N') {
      fprintf(out, "%d", *at == 'N' ? n : round + (*at == '&'));
    } else if (*at != '`') {
      fputc(*at, out);
    } else if (!start) {
      start = at;
      round = 0;
    } else if (++round < n) {
      at = start;
    } else {
      start = NULL;
    }
  }
  fclose(out);
  const char *kept = format("%s", text);
  free(text);
  return kept;
}

static MlirOperation transformed(const char *pattern, int n, const char *passes) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  mlirContextAppendDialectRegistry(context, registry);
  mlirDialectRegistryDestroy(registry);
  MlirOperation module = parse(spell(pattern, n));
  cr_assert(run_once(pipeline(format("builtin.module(%s)", passes)), module), "%s", take_diagnostics());
  return module;
}

static int occurrences(MlirOperation op, const char *part) {
  int count = 0;
  for (const char *at = strstr(TEXT(op), part); at; at = strstr(at + 1, part)) count++;
  return count;
}

static void check_lowers_linearly(const char *pattern, int n) {
  size_t small = strlen(TEXT(transformed(pattern, n, "lower-to-llvm")));
  size_t large = strlen(TEXT(transformed(pattern, 2 * n, "lower-to-llvm")));
  cr_expect(2 * large < 5 * small, "%zu bytes grow to %zu", small, large);
}

#define ENTRY "func.func @f(%x: i64) -> i64 attributes {llvm.emit_c_interface} {\n"

// What the program's ENTRY gives after the passes.
static int64_t computed(const char *pattern, int n, const char *passes, int64_t x) {
  MlirOperation module = transformed(pattern, n, format("%s%slower-to-llvm", passes, *passes ? "," : ""));
  MlirExecutionEngine engine = mlirExecutionEngineCreate(mlirModuleFromOperation(module), 0, 0, NULL, false, false);
  cr_assert(engine.ptr, "%s", take_diagnostics());
  int64_t result = -1;
  mlirExecutionEngineInvokePacked(engine, str("f"), (void *[]){&x, &result});
  mlirExecutionEngineDestroy(engine);
  return result;
}

Test(growth, many_tensor_results) {
  check_lowers_linearly("func.func @g(%x: f32) -> (`tensor<4xf32>,` f32) {\n"
                        "  `%t$ = tensor.splat %x : tensor<4xf32>\n`"
                        "  return `%t$,` %x : `tensor<4xf32>,` f32 }\n"
                        "func.func @f(%x: f32) { `%r$,` %y = call @g(%x) : (f32) -> (`tensor<4xf32>,` f32) return }",
                        70);
}

Test(growth, many_results_of_mixed_alignment_arrive_also_in_a_loop) {
  const char *program = "func.func private @g(%x: i64) -> (`i8, i64, i16,` i64) {\n"
                        "  `%a$ = arith.constant $ : i8  %c$ = arith.constant & : i16\n`"
                        "  return `%a$, %x, %c$,` %x : `i8, i64, i16,` i64 }\n" ENTRY
                        "  %zero = arith.constant 0 : i64  %one = arith.constant 1 : i64\n"
                        "  %sum = scf.for %i = %zero to %x step %one iter_args(%s0 = %zero) -> i64 : i64 {\n"
                        "    `%a$, %b$, %c$,` %y = func.call @g(%one) : (i64) -> (`i8, i64, i16,` i64)\n"
                        "    `%d$ = arith.extui %a$ : i8 to i64  %e$ = arith.extui %c$ : i16 to i64\n"
                        "    %p$ = arith.addi %d$, %e$ : i64  %q$ = arith.muli %p$, %b$ : i64\n"
                        "    %s& = arith.addi %s$, %q$ : i64\n`"
                        "    scf.yield %sN : i64 }\n"
                        "  return %sum : i64 }";
  CHECK_INT(computed(program, 30, "", 50000), 50000L * 30 * 30);
}

#define VIEW "memref<?xi64, strided<[1], offset: ?>>"

Test(growth, a_chain_of_subviews) {
  const char *program = ENTRY "%o = arith.index_cast %x : i64 to index  %zero = arith.constant 0 : index\n"
                              "%size = arith.constant 1000 : index  %m = memref.alloca() : memref<1000xi64>\n"
                              "%v0 = memref.cast %m : memref<1000xi64> to " VIEW "\n"
                              "%s0 = arith.addi %size, %zero : index\n"
                              "`%s& = arith.subi %s$, %o : index  %k$ = arith.constant & : i64\n"
                              "%v& = memref.subview %v$[%o] [%s&] [1] : " VIEW " to " VIEW "\n"
                              "memref.store %k$, %v&[%zero] : " VIEW "\n`"
                              "%at = arith.constant 300 : index  %r = memref.load %m[%at] : memref<1000xi64>\n"
                              "return %r : i64 }";
  CHECK_INT(computed(program, 200, "", 2), 150);
  check_lowers_linearly(program, 100);
}

Test(growth, a_chain_of_applies) {
  const char *program = ENTRY "%a0 = arith.index_cast %x : i64 to index\n"
                              "`%a& = affine.apply affine_map<(d) -> (d + d floordiv 64)>(%a$)\n`"
                              "%r = arith.index_cast %aN : index to i64  return %r : i64 }";
  int64_t expected = 1000;
  for (int i = 0; i < 30; i++) expected += expected / 64;
  CHECK_INT(computed(program, 30, "canonicalize", 1000), expected);
}

Test(growth, a_chain_of_constant_insertions_is_one_constant) {
  const char *program =
      "func.func @f() -> vector<2xNxi32> {\n"
      "  %v0 = arith.constant dense<-1> : vector<2xNxi32>\n"
      "  `%k$ = arith.constant $ : i32  %w$ = vector.insert %k$, %v$[1, $] : i32 into vector<2xNxi32>\n"
      "  %v& = vector.insert %k$, %w$[1, 0] : i32 into vector<2xNxi32>\n`"
      "  return %vN : vector<2xNxi32> }";
  MlirOperation module = transformed(program, 200, "canonicalize");
  MlirOperation function = mlirBlockGetFirstOperation(mlirModuleGetBody(mlirModuleFromOperation(module)));
  MlirOperation constant = mlirBlockGetFirstOperation(mlirRegionGetFirstBlock(mlirOperationGetRegion(function, 0)));
  MlirAttribute elements = mlirOperationGetAttributeByName(constant, str("value"));
  CHECK_INT(occurrences(module, " = "), 1);
  for (int i = 0; i < 400; i++)
    CHECK_INT(mlirDenseElementsAttrGetInt32Value(elements, i), i < 200 ? -1 : i == 200 ? 199 : i - 200);
}

Test(growth, a_condition_with_many_uses_is_known_on_each_side) {
  const char *branches = "func.func private @g(i1)  func.func @f(%c: i1) { cf.br ^b0\n"
                         "`^b$: cf.cond_br %c, ^t$, ^b&  ^t$: call @g(%c) : (i1) -> ()  cf.br ^b&\n` ^bN: return }";
  CHECK_INT(occurrences(transformed(branches, 100, "canonicalize"), "@g(%true)"), 100);
  const char *ifs = "func.func private @g(i1)  func.func @f(%c: i1) {\n"
                    "`scf.if %c { func.call @g(%c) : (i1) -> () }  call @g(%c) : (i1) -> ()\n` return }";
  CHECK_INT(occurrences(transformed(ifs, 100, "canonicalize"), "@g(%true)"), 100);
}

Test(growth, a_run_of_ifs_merges) {
  const char *program = "func.func private @g() -> i32  func.func @f(%c: i1, %x: i32) -> (`i32,` i32) {\n"
                        "`%r$ = scf.if %c -> i32 { %y = func.call @g() : () -> i32  scf.yield %y : i32 }\n"
                        "else { scf.yield %x : i32 }\n` return `%r$,` %x : `i32,` i32 }";
  MlirOperation module = transformed(program, 400, "canonicalize");
  CHECK_INT(occurrences(module, "scf.if"), 1);
  CHECK_INT(occurrences(module, "call @g"), 400);
}

Test(growth, sccp_follows_rotating_arguments) {
  const char *loop = ENTRY "%zero = arith.constant 0 : i64  %one = arith.constant 1 : i64\n"
                           "`%r$,` %last, %same = scf.for %i = %zero to %x step %one\n"
                           "iter_args(`%v$ = %zero,` %vN = %zero, %k = %one) -> (`i64,` i64, i64) : i64 {\n"
                           "  scf.yield `%v&,` %x, %k : `i64,` i64, i64 }\n"
                           "%r = arith.addi %r0, %same : i64  return %r : i64 }";
  CHECK_CONTAINS(transformed(loop, 40, "sccp"), "#0, %c1_i64");
  CHECK_INT(computed(loop, 40, "sccp", 50), 51);
}

Test(growth, each_case_of_a_wide_switch_keeps_its_operands) {
  const char *program = ENTRY "%slot = memref.alloca() : memref<i64>  memref.store %x, %slot[] : memref<i64>\n"
                              "%heap = memref.alloc() : memref<i64>  memref.store %x, %heap[] : memref<i64>\n"
                              "`%k$ = arith.constant $000 : i64\n`"
                              "cf.switch %x : i64, [default: ^other `, $: ^b$(%x : i64), 1000$: ^end(%k$ : i64)`]\n"
                              "`^b$(%a$: i64): %p$ = arith.subi %k$, %a$ : i64  cf.br ^end(%p$ : i64)\n`"
                              "^other: memref.store %k1, %slot[] : memref<i64>  cf.br ^end(%x : i64)\n"
                              "^end(%v: i64): %s = memref.load %slot[] : memref<i64>\n"
                              "%h = memref.load %heap[] : memref<i64>  %t = arith.addi %v, %s : i64\n"
                              "%r = arith.addi %t, %h : i64  return %r : i64 }";
  const char *passes[] = {"mem2reg,buffer-deallocation-pipeline",
                          "canonicalize{region-simplify=aggressive},buffer-deallocation-pipeline",
                          "buffer-deallocation-pipeline"};
  FOR_ROWS(pass, passes) {
    CHECK_INT(computed(program, 70, *pass, 67), 67000 + 67);
    CHECK_INT(computed(program, 70, *pass, 100068), 68000 + 2 * 100068);
  }
}
