// The Signal example: the built-in passes tile, bufferize, promote, bound and lower a plugin's dialect.
#include "run.h"

#include <stdlib.h>

#define PLUGIN ("--load-dialect-plugin=" MLIRC_BINARY_DIR "/lib/signal-plugin.so")
#define EXAMPLE (MLIRC_SOURCE_DIR "/examples/signal/example.mlir")
#define BUFFERIZE "--one-shot-bufferize=bufferize-function-boundaries", "--ownership-based-buffer-deallocation=cautious"
#define WITH_PLUGIN(input, ...) EXPECT_SUCCESS(OPT(input, PLUGIN, __VA_ARGS__)).out

static void expect_right_values(const char *program) {
  char *kept = strdup(program);
  Run run = EXPECT_SUCCESS(run_tool(kept, -1, (const char *const[]){"mlirc-run", PLUGIN, NULL}));
  cr_expect_str_eq(run.out, "57\n11\n4\n");
  free(kept);
}

Test(signal, runs_as_it_is) { expect_right_values(WITH_PLUGIN("", EXAMPLE, "--verify-roundtrip")); }

Test(signal, the_filter_is_tiled) {
  const char *tiled = WITH_PLUGIN("", EXAMPLE, "--linalg-tile=tile-sizes=4,2");
  EXPECT_HAS(tiled, "(tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>");
  EXPECT_HAS(tiled, "tensor.insert_slice");
  expect_right_values(tiled);
}

Test(signal, the_filter_is_bufferized_and_leaves_the_constant_alone) {
  const char *buffers = WITH_PLUGIN("", EXAMPLE, BUFFERIZE);
  EXPECT_HAS(buffers, "memref.copy");
  EXPECT_HAS(buffers, "memref<3xf32>, memref<7xf32>) -> ()");
  expect_right_values(buffers);
}

Test(signal, the_cell_is_promoted) {
  const char *promoted = WITH_PLUGIN("", EXAMPLE, "--mem2reg");
  EXPECT_LACKS(promoted, "signal.cell");
  expect_right_values(promoted);
}

Test(signal, all_passes_together) {
  expect_right_values(WITH_PLUGIN("", EXAMPLE, "--inline", "--linalg-tile=tile-sizes=4", "--scf-for-loop-peeling",
                                  "--canonicalize", "--mem2reg", BUFFERIZE, "--linalg-tile=tile-sizes=0,2", "--cse"));
}

#define LOOP_UP_TO(interval)                                                                                               \
  "func.func @f(%n: index, %cell: !signal.cell, %x: f32) { %c0 = arith.constant 0 : index %c4 = arith.constant 4 : index " \
  "%end = signal.clamp %n in " interval " scf.for %i = %c0 to %end step %c4 { signal.set %x, %cell } return }"

Test(signal, a_bounded_loop_is_peeled_without_a_guard) {
  EXPECT_HAS(WITH_PLUGIN(LOOP_UP_TO("-8"), "--scf-for-loop-peeling"), "arith.maxsi");
  const char *peeled = WITH_PLUGIN(LOOP_UP_TO("1"), "--scf-for-loop-peeling");
  EXPECT_LACKS(peeled, "arith.maxsi");
  cr_expect(strstr(strstr(peeled, "scf.for") + 1, "scf.for"), "%s", peeled);
}

Test(signal, a_buffer_outlives_its_window) {
  const char *freed = WITH_PLUGIN(
      "func.func @f(%n: index, %span: !signal.span) -> f32 { %b = memref.alloc(%n) : memref<?xf32> "
      "%w = signal.window %b[%span] %x = memref.load %w[%n] : memref<?xf32, strided<[1], offset: ?>> return %x : f32 }",
      "--ownership-based-buffer-deallocation=cautious");
  cr_expect(strstr(strstr(freed, "memref.load"), "dealloc"), "%s", freed);
}

Test(signal, convert_to_llvm_passes_a_span_as_two_integers) {
  const char *lowered = WITH_PLUGIN("func.func @f(%span: !signal.span) -> !signal.span { return %span : !signal.span }",
                                    "--convert-to-llvm");
  EXPECT_HAS(lowered, "llvm.func @f(%arg0: i64, %arg1: i64) -> !llvm.struct<(i64, i64)>");
}
