// mlirc-translate and mlirc-run.
#include "run.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

TestSuite(running, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define TRANSLATE(input, ...) run_tool(input, -1, (const char *const[]){"mlirc-translate", ##__VA_ARGS__, NULL})
#define RUN(input, ...) run_tool(input, -1, (const char *const[]){"mlirc-run", ##__VA_ARGS__, NULL})
#define GIVING(value, type)                                                                                            \
  "llvm.func internal @main() -> " type " { %0 = llvm.mlir.constant(" value ") : " type "\n llvm.return %0 : " type "}"

Test(running, translate_needs_no_llvm) {
  setenv("MLIRC_LIBLLVM", "/no/such/library", true);
  EXPECT_HAS(EXPECT_SUCCESS(TRANSLATE(GIVING("7", "i64"), "--mlir-to-llvmir")).out,
             "define internal i64 @main() {\n  ret i64 7\n}");
  EXPECT_SUCCESS(
      TRANSLATE("llvm.func @a()\n// -----\nllvm.func @b()", "-mlir-to-llvmir", "-split-input-file", "-o", "out.ll"));
  EXPECT_HAS(read_file("out.ll"), "declare void @a()\n// -----\nsource_filename");
  EXPECT_FAILURE(RUN(GIVING("7", "i64")), "MLIRC_LIBLLVM");
  cr_expect_str_eq(EXPECT_SUCCESS(RUN("", "--host-supports-jit")).out, "false\n");
}

Test(running, translate_explains_itself) {
  EXPECT_FAILURE(TRANSLATE(""), "mlirc-translate: error: name the translation");
  EXPECT_FAILURE(TRANSLATE("", "--mlir-to-llvm"), "did you mean '--mlir-to-llvmir'?");
  EXPECT_FAILURE(TRANSLATE("", "--import-spirv"), "see --help");
  EXPECT_FAILURE(TRANSLATE(REPEAT, "--mlir-to-llvmir"),
                 "<stdin>:1:1: error: 'func.func' op cannot be written as LLVM IR");
  EXPECT_HAS(EXPECT_SUCCESS(TRANSLATE("", "--help")).out, "Usage: mlirc-translate");
  EXPECT_HAS(EXPECT_SUCCESS(RUN("", "--help")).out, "--shared-libs");
  EXPECT_HAS(EXPECT_SUCCESS(RUN("", "--version")).out, "mlirc-run ");
}

Test(running, the_result_is_printed) {
  cr_expect_str_eq(EXPECT_SUCCESS(RUN(GIVING("1.5 : f32", "f32"))).out, "1.500000e+00\n");
  cr_expect_str_eq(EXPECT_SUCCESS(RUN(GIVING("-3 : i32", "i32"), "-O3", "--entry-point-result=i32")).out, "-3\n");
  cr_expect_str_eq(EXPECT_SUCCESS(RUN(GIVING("7", "i64"), "--entry-point-result=void")).out, "");
  cr_expect_str_eq(EXPECT_SUCCESS(RUN("", "--host-supports-jit")).out, "true\n");
  EXPECT_SUCCESS(
      RUN(GIVING("7", "i64"), "--dump-object-file", "--object-filename=a.o", "--shared-libs=libm.so.6,libc.so.6"));
  cr_expect(!strncmp(read_file("a.o"), "\177ELF", 4));
}

Test(running, faults_of_the_entry_are_named) {
  EXPECT_FAILURE(RUN(GIVING("7", "i64"), "-e", "entry"), "defines no function 'entry'");
  EXPECT_FAILURE(RUN(GIVING("7", "i64"), "--entry-point-result=f32"), "is not what --entry-point-result says");
  EXPECT_FAILURE(RUN(GIVING("true", "i1")), "is none of f32|i32|i64|void|f64");
  EXPECT_FAILURE(RUN(REPEAT, "-e", "f"), "'f' takes arguments");
  EXPECT_FAILURE(RUN("llvm.func @gone()\nllvm.func @main() { llvm.call @gone() : () -> ()\n llvm.return }"),
                 "mlirc-run: error: the module cannot be linked: Symbols not found: [ gone ]");
}

Test(running, arithmetic_that_llvm_lacks) {
  cr_expect_str_eq(EXPECT_SUCCESS(RUN("", MLIRC_SOURCE_DIR "/capi-tests/tool/numbers.mlir")).out,
                   read_file(MLIRC_SOURCE_DIR "/capi-tests/tool/numbers.out"));
}

Test(running, vector_ops_of_several_dimensions) {
  cr_expect_str_eq(EXPECT_SUCCESS(RUN("", MLIRC_SOURCE_DIR "/capi-tests/tool/vectors.mlir")).out,
                   "( ( 1, 3, 6 ), ( 4, 9, 15 ) )\n( 6, 15 )\n( ( 2, 2, 2 ), ( 2, 4, 6 ) )\n( 4, 9, 15 )\n( 15 )\n"
                   "4\n( ( 1, 2, 3 ), ( 4, 4, 6 ) )\n( ( 1, 2, 3 ), ( 1, 2, 3 ) )\n( ( ( 1, 2, 3 ), ( 4, 5, 4 ) ) )\n"
                   "( ( 0, 0, 0 ), ( 0, 1, 2 ) )\n( ( 1, 2, 3 ), ( 4, 5, 6 ) )\n( ( 2, 1, 3 ), ( 5, 4, 2 ) )\n");
}

Test(running, globals_and_views_keep_their_layout) {
  cr_expect_str_eq(EXPECT_SUCCESS(RUN("", "-O2", MLIRC_SOURCE_DIR "/capi-tests/tool/layout.mlir")).out,
                   "3\n3\n( ( -1, 0, 0 ), ( 0, 0, 6 ) )\n1.5\n( 2, 2, 3 )\n( 1, 2, 3, 4, 1, 2, 3, 4 )\n24\n");
}

Test(running, a_negative_power_can_be_subnormal) {
  cr_expect_str_eq(
      EXPECT_SUCCESS(RUN("func.func @main() { %x = arith.constant 2.0 : f32  %n = arith.constant -140 : i32"
                         "  %p = math.fpowi %x, %n : f32, i32  vector.print %p : f32  return }",
                         "-"))
          .out,
      "7.17465e-43\n");
}

Test(running, tensor_ops_without_loops_of_their_own) {
  cr_expect_str_eq(EXPECT_SUCCESS(RUN("", MLIRC_SOURCE_DIR "/capi-tests/tool/tensors.mlir")).out,
                   "0\n0\n0\n0\n( 1065353216, 3221225472 )\n( 2, 5 )\n");
}

// The program is lowered from tensors, and calls each kind of helper.
Test(running, helpers_are_built_in) {
  Run run = EXPECT_SUCCESS(RUN("", MLIRC_SOURCE_DIR "/capi-tests/tool/helpers.mlir"));
  char *shown = strdup(run.out);
  for (char *address = strstr(shown, "0x"); address; address = strstr(address + 2, "0x"))
    memmove(address + 2, address + strcspn(address, " "), strlen(address + strcspn(address, " ")) + 1);
  cr_expect_str_eq(shown, read_file(MLIRC_SOURCE_DIR "/capi-tests/tool/helpers.out"));
  EXPECT_HAS(run.err, "2 != 7 offset = 1\n");
  free(shown);
}
