// Writes a kernel for each op that may trap, which has it in loops that never run.
#include "edges.h"

#define FOUR "tensor<4xi64>"
#define ANY "tensor<?xi64>"
#define FROM_INDEX(op) "%v = " op "  %r = arith.index_cast %v : index to i64"
#define FIRST_OF(op, type) "%v = " op "  %r = tensor.extract %v[%c0] : " type

// Each defines `%r`. `%zero` is 0 and `%far` is far out of bounds, and `%t` has four elements.
static const char *const traps[] = {
    FROM_INDEX("affine.apply affine_map<()[a, b] -> (a floordiv b)>()[%far, %zero]"),
    FROM_INDEX("affine.min affine_map<()[a, b] -> (a mod b, 4)>()[%far, %zero]"),
    FROM_INDEX("affine.max affine_map<()[a, b] -> (a ceildiv b, 4)>()[%far, %zero]"),
    FROM_INDEX("index.divu %far, %zero"),
    "%v:2 = affine.delinearize_index %far into (4, %zero) : index, index  %r = arith.index_cast %v#1 : index to i64",
    "%r = affine.if affine_set<()[a, b] : (a mod b == 0)>()[%far, %zero] -> i64 { affine.yield %x : i64 }"
    " else { %w = arith.addi %x, %x : i64  affine.yield %w : i64 }",
    "%r = affine.for %j = 0 to affine_map<()[a, b] -> (a mod b)>()[%far, %zero] iter_args(%s = %x) -> i64 {"
    " %w = arith.addi %s, %s : i64  affine.yield %w : i64 }",
    "%r = affine.parallel (%j) = (0) to (symbol(%far) mod symbol(%zero)) reduce (\"addi\") -> i64 { affine.yield %x : i64 }",
    "%r = tensor.extract %t[%far] : " FOUR,
    FIRST_OF("tensor.insert %x into %t[%far] : " FOUR, FOUR),
    FIRST_OF("tensor.extract_slice %t[%far] [2] [1] : " FOUR " to tensor<2xi64>", "tensor<2xi64>"),
    "%p = tensor.splat %x : tensor<2xi64>  " FIRST_OF(
        "tensor.insert_slice %p into %t[%far] [2] [1] : tensor<2xi64> into " FOUR, FOUR),
    "%e = tensor.empty(%far) : " ANY "  " FIRST_OF("linalg.fill ins(%x : i64) outs(%e : " ANY ") -> " ANY, ANY),
    FIRST_OF("tensor.splat %x[%far] : " ANY, ANY),
    "%c = tensor.cast %t : " FOUR " to " ANY "  %v = tensor.cast %c : " ANY " to tensor<1099511627777xi64>"
    "  %at = arith.constant 1099511627776 : index  %r = tensor.extract %v[%at] : tensor<1099511627777xi64>",
    FIRST_OF("tensor.pad %t low[1] high[0] { ^bb0(%j: index): %w = index.divu %far, %zero"
             "  %y = arith.index_cast %w : index to i64  tensor.yield %y : i64 } : " FOUR " to tensor<5xi64>",
             "tensor<5xi64>"),
    "%v = vector.transfer_read %t[%far], %x {in_bounds = [true]} : " FOUR ", vector<2xi64>"
    "  %r = vector.extract %v[0] : i64 from vector<2xi64>",
    "%p = vector.broadcast %x : i64 to vector<2xi64>  " FIRST_OF(
        "vector.transfer_write %p, %t[%far] {in_bounds = [true]} : vector<2xi64>, " FOUR, FOUR),
    "%v = memref.subview %b[%far, 0] [1, 4] [1, 1] : " BUFFER " to memref<4xi64, strided<[1], offset: ?>>"
    "  %r = affine.load %v[0] : memref<4xi64, strided<[1], offset: ?>>",
    "%p = arith.index_cast %zero : index to i64  %c = arith.constant -1 : i64  %r = math.ipowi %p, %c : i64",
};

static void kernel(int index) {
  line("func.func @f%d(%%b: " BUFFER ", %%zero: index, %%far: index, %%x: i64) -> i64 {", index);
  line("%%c0 = arith.constant 0 : index  %%t = tensor.splat %%x : " FOUR);
  line("%%sum = affine.for %%i = 0 to %%zero iter_args(%%old = %%x) -> i64 { %s", traps[index]);
  line("%%twice = arith.addi %%x, %%x : i64  %%term = arith.addi %%twice, %%r : i64");
  line("%%new = arith.addi %%old, %%term : i64  affine.yield %%new : i64 }  return %%sum : i64 }");
  line("func.func @k%d" KERNEL_HEADER " {", index);
  line("%%zero = arith.constant 0 : index  %%far = arith.constant 70368744177664 : index");
  line("%%r = func.call @f%d(%%b0, %%zero, %%far, %%x) : (" BUFFER ", index, index, i64) -> i64", index);
  line("return %%r : i64 }");
}

MlirOperation dead_loops(int *count) {
  start_module();
  for (*count = 0; *count < COUNT(traps); ++*count) kernel(*count);
  return finish_module();
}
