// `lower-to-llvm` frees each buffer that it makes once, at its last use, whatever else the program does with memory.
#include "running.h"
#include "support/fixture.h"

SUITE(ownership);

#define T "tensor<4xi32>"
#define M "memref<4xi32>"
#define MAKE(name, from) name " = func.call @make(" from ") : (i32) -> " T "\n"
#define BUFFER(name, from) name " = bufferization.to_buffer " from " : " T " to " M "\n"
#define NEXT(name, from) name " = func.call @next(" from ") : (" T ") -> " T "\n"
#define FIRST(from) "%r = tensor.extract " from "[%i0] : " T "\n"

// `@make` is public and `@next` is private. The body gives `%r`, which is summed over ten rounds.
static const char frame[] =
    "func.func @make(%%x: i32) -> " T " {\n%%t = tensor.splat %%x : " T "\nreturn %%t : " T "\n}\n"
    "func.func private @next(%%t: " T ") -> " T " {\n%%i0 = arith.constant 0 : index\n"
    "%%x = tensor.extract %%t[%%i0] : " T "\n%%y = arith.addi %%x, %%x : i32\n"
    "%%u = tensor.splat %%y : " T "\nreturn %%u : " T "\n}\n"
    "func.func @release(%%m: " M ") {\nmemref.dealloc %%m : " M "\nreturn\n}\n"
    "%s\n"
    "func.func @main(%%yes: i1) -> i32 attributes {llvm.emit_c_interface} {\n"
    "%%i0 = arith.constant 0 : index\n%%i1 = arith.constant 1 : index\n%%i10 = arith.constant 10 : index\n"
    "%%zero = arith.constant 0 : i32\n%%one = arith.constant 1 : i32\n%%two = arith.constant 2 : i32\n"
    "%%sum = scf.for %%i = %%i0 to %%i10 step %%i1 iter_args(%%old = %%zero) -> i32 {\n"
    "%s%%new = arith.addi %%old, %%r : i32\nscf.yield %%new : i32\n}\nreturn %%sum : i32\n}";

static void check(const char *functions, const char *body, int32_t expected, int most_buffers) {
  MlirExecutionEngine engine = compile_program(format(frame, functions, body), "lower-to-llvm");
  bool yes = true;
  int32_t sum = 0;
  CHECK(mlirLogicalResultIsSuccess(mlirExecutionEngineInvokePacked(engine, str("main"), (void *[]){&yes, &sum})));
  mlirExecutionEngineDestroy(engine);
  CHECK_INT(sum, 10 * expected);
  cr_expect(heap_peak() <= most_buffers, "%d buffers at once", heap_peak());
  CHECK_INT(clear_heap(), 0);
}

Test(ownership, the_result_of_a_public_function) { check("", MAKE("%t", "%two") FIRST("%t"), 2, 1); }

Test(ownership, a_public_function_that_returns_its_argument_or_a_constant) {
  check("func.func @pick(%t: " T ", %c: i1) -> (" T ", " T ") {\n%k = arith.constant dense<7> : " T "\n"
        "%p = arith.select %c, %t, %k : " T "\nreturn %p, %k : " T ", " T "\n}",
        MAKE("%t", "%two") "%u, %v = func.call @pick(%t, %yes) : (" T ", i1) -> (" T ", " T ")\n" MAKE("%w", "%one")
            FIRST("%u"),
        2, 2);
}

Test(ownership, a_chain_of_calls_holds_two_buffers) {
  check("",
        MAKE("%a", "%one") NEXT("%b", "%a") NEXT("%c", "%b") NEXT("%d", "%c") NEXT("%e", "%d") NEXT("%f", "%e")
            FIRST("%f"),
        32, 2);
}

#define MAYBE_NEXT(name, from)                                                                                         \
  name " = scf.if %yes -> " T " {\n" NEXT("%n", from) "scf.yield %n : " T "\n} else {\nscf.yield " from " : " T "\n}\n"

Test(ownership, a_chain_of_choices_holds_two_buffers) {
  check("",
        MAKE("%a", "%one") MAYBE_NEXT("%b", "%a") MAYBE_NEXT("%c", "%b") MAYBE_NEXT("%d", "%c") MAYBE_NEXT("%e", "%d")
            FIRST("%e"),
        16, 2);
}

Test(ownership, a_tensor_that_the_program_frees) {
  check("",
        MAKE("%a", "%one") "%t = scf.for %j = %i0 to %i10 step %i1 iter_args(%b = %a) -> " T
                           " {\n" NEXT("%c", "%b") "scf.yield %c : " T
                                                   "\n}\n" FIRST("%t") "bufferization.dealloc_tensor %t : " T "\n",
        1024, 3);
}

Test(ownership, one_result_goes_to_a_function_that_frees_it) {
  check("",
        MAKE("%a", "%one") BUFFER("%m", "%a") "func.call @release(%m) : (" M ") -> ()\n" MAKE("%t", "%two") FIRST("%t"),
        2, 1);
}

Test(ownership, a_buffer_that_is_reallocated) {
  check("",
        MAKE("%a", "%two") BUFFER("%m", "%a") "%g = memref.realloc %m : " M " to memref<8xi32>\n"
                                              "%r = memref.load %g[%i0] : memref<8xi32>\n"
                                              "memref.dealloc %g : memref<8xi32>\n",
        2, 2);
}

Test(ownership, an_address_keeps_its_buffer_alive) {
  check("",
        MAKE("%a", "%two") BUFFER("%m", "%a") "%p = memref.extract_aligned_pointer_as_index %m : " M " -> index\n"
                                              "%q = arith.index_cast %p : index to i64\n"
                                              "%s = llvm.inttoptr %q : i64 to !llvm.ptr\n"
                                              "%r = llvm.load %s : !llvm.ptr -> i32\n",
        2, 1);
}

Test(ownership, a_buffer_that_is_stored_is_the_programs) {
  check("",
        "%box = memref.alloca() : memref<" M ">\n" MAKE("%a", "%two")
            BUFFER("%m", "%a") "memref.store %m, %box[] : memref<" M
                               ">\n" MAKE("%other", "%one") "%n = memref.load %box[] : memref<" M
                                                            ">\n%r = memref.load %n[%i0] : " M
                                                            "\nmemref.dealloc %n : " M "\n",
        2, 2);
}

Test(ownership, a_shifted_view_outlives_its_source) {
  check("",
        "%at = arith.constant 4 : index\n%k = arith.constant 3 : i8\n%v = scf.if %yes -> memref<i8> {\n"
        "%t = tensor.splat %k : tensor<8xi8>\n%m = bufferization.to_buffer %t : tensor<8xi8> to memref<8xi8>\n"
        "%w = memref.view %m[%at][] : memref<8xi8> to memref<i8>\n%s = memref.alloca() : memref<i8>\n"
        "%x = arith.select %yes, %w, %s : memref<i8>\nscf.yield %x : memref<i8>\n"
        "} else {\n%s = memref.alloca() : memref<i8>\nscf.yield %s : memref<i8>\n}\n"
        "%b = memref.load %v[] : memref<i8>\n%r = arith.extsi %b : i8 to i32\n",
        3, 1);
}
