// No pass makes the stack grow with the rounds of a loop.
#include "running.h"
#include "support/fixture.h"

SUITE(stack);

enum { ROUNDS = 50 };

static char *depths[ROUNDS];

static void probe(int64_t round) { depths[round] = __builtin_frame_address(0); }

#define U "memref<*xindex>"

// Each body gives `%r`, which equals the round `%i`. `%u` is an unranked memref that the loop carries, and `%n` is 8.
#define CALLEES                                                                                                        \
  "func.func private @probe(index)\n"                                                                                  \
  "func.func private @small(%%i: index) -> index {\n%%s = memref.alloca() : memref<2xindex>\n"                         \
  "%%k = arith.constant 1 : index\n%%j = arith.andi %%i, %%k : index\nmemref.store %%i, %%s[%%j] : memref<2xindex>\n"  \
  "%%r = memref.load %%s[%%j] : memref<2xindex>\nreturn %%r : index\n}\n"                                              \
  "func.func private @dynamic(%%i: index, %%n: index) -> index {\n%%s = memref.alloca(%%n) : memref<?xindex>\n"        \
  "affine.store %%i, %%s[0] : memref<?xindex>\n%%r = affine.load %%s[0] : memref<?xindex>\nreturn %%r : index\n}\n"    \
  "func.func private @unranked(%%m: memref<?xindex>) -> " U " {\n"                                                     \
  "%%u = memref.cast %%m : memref<?xindex> to " U "\nreturn %%u : " U "\n}\n"                                          \
  "func.func @main(%%n: index) -> index attributes {llvm.emit_c_interface} {\n"                                        \
  "%%i0 = arith.constant 0 : index\n%%i1 = arith.constant 1 : index\n%%end = arith.constant 50 : index\n"              \
  "%%m = memref.alloca(%%end) : memref<?xindex>\n%%wide = memref.alloca() : memref<4x4xindex>\n"                       \
  "%%none = memref.reinterpret_cast %%m to offset: [0], sizes: [%%i0], strides: [1] : memref<?xindex> to "             \
  "memref<?xindex>\n%%start = memref.cast %%none : memref<?xindex> to " U "\n"
#define ROUND "%s\nfunc.call @probe(%%i) : (index) -> ()\n%%new = arith.addi %%old, %%r : index\n"

static const char for_loop[] =
    CALLEES "%%sum:2 = scf.for %%i = %%i0 to %%end step %%i1 iter_args(%%old = %%i0, %%u = %%start) -> (index, " U
            ") {\n" ROUND "scf.yield %%new, %s : index, " U "\n}\nreturn %%sum#0 : index\n}";

static const char while_loop[] =
    CALLEES "%%sum:3 = scf.while (%%j = %%i0, %%a = %%i0, %%b = %%start) : (index, index, " U ") -> (index, index, " U
            ") {\n%%more = arith.cmpi ult, %%j, %%end : index\nscf.condition(%%more) %%j, %%a, %%b : index, index, " U
            "\n} do {\n^bb0(%%i: index, %%old: index, %%u: " U "):\n" ROUND
            "%%next = arith.addi %%i, %%i1 : index\nscf.yield %%next, %%new, %s : index, index, " U
            "\n}\nreturn %%sum#1 : index\n}";

static void check_program(const char *text, const char *passes) {
  MlirExecutionEngine engine = compile_program(text, format("%slower-to-llvm", passes));
  mlirExecutionEngineRegisterSymbol(engine, str("probe"), (void *)probe);
  int64_t eight = 8, sum = 0;
  CHECK(mlirLogicalResultIsSuccess(mlirExecutionEngineInvokePacked(engine, str("main"), (void *[]){&eight, &sum})));
  mlirExecutionEngineDestroy(engine);
  CHECK_INT(sum, ROUNDS * (ROUNDS - 1) / 2);
  cr_expect(depths[1] == depths[ROUNDS - 1], "the stack grows by %td bytes in\n%s", depths[1] - depths[ROUNDS - 1],
            text);
  CHECK_INT(clear_heap(), 0);
}

static void check(const char *body, const char *carried, const char *passes) {
  check_program(format(for_loop, body, carried), passes);
  check_program(format(while_loop, body, carried), passes);
}

#define THROUGH(type, sizes)                                                                                           \
  "%s = memref.alloca(" sizes ") : " type "\nmemref.store %i, %s[%i0] : " type "\n%x = memref.load %s[%i0] : " type "\n"
#define ONCE(body)                                                                                                     \
  "%r = scf.for %k = %i0 to %i1 step %i1 iter_args(%y = %i0) -> index {\n" body "scf.yield %x : index\n}"
#define SIZED                                                                                                          \
  "%w = memref.reinterpret_cast %m to offset: [0], sizes: [%size], strides: [1] : memref<?xindex> to memref<?xindex>\n"

Test(stack, a_loop_gives_back_what_its_body_takes) {
  check(ONCE(THROUGH("memref<2xindex>", "")), "%u", "");
  check(ONCE(THROUGH("memref<?xindex>", "%n")), "%u", "");
}

Test(stack, also_once_it_is_gone) {
  check(ONCE(THROUGH("memref<?xindex>", "%n")), "%u", "canonicalize,");
  check(ONCE(THROUGH("memref<2xindex>", "")), "%u", "scf-for-to-while,");
}

Test(stack, inlined_callees) {
  check("%r = func.call @small(%i) : (index) -> index", "%u", "inline,");
  check("%r = func.call @dynamic(%i, %n) : (index, index) -> index", "%u", "inline,");
}

Test(stack, staged_transfers) {
  check("%v = vector.broadcast %i : index to vector<4x4xindex>\n"
        "vector.transfer_write %v, %wide[%i0, %i0] : vector<4x4xindex>, memref<4x4xindex>\n"
        "%r = memref.load %wide[%i1, %i1] : memref<4x4xindex>",
        "%u", "convert-vector-to-scf,");
}

Test(stack, a_dimension_that_is_not_constant) {
  check("%size = arith.addi %i, %i0 : index\n" SIZED "%d = arith.divui %i0, %n : index\n"
        "%r = memref.dim %w, %d : memref<?xindex>",
        "%u", "");
}

// The descriptor of the round before is read after that of this round is written.
Test(stack, unranked_memrefs_that_a_loop_carries) {
  check("%size = arith.addi %i, %i1 : index\n" SIZED "%c = memref.cast %w : memref<?xindex> to " U "\n"
        "%r = memref.dim %u, %i0 : " U,
        "%c", "");
  check("%size = arith.addi %i, %i1 : index\n" SIZED "%c = func.call @unranked(%w) : (memref<?xindex>) -> " U "\n"
        "%r = memref.dim %u, %i0 : " U,
        "%c", "");
}
