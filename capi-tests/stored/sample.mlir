// The files beside this one are its bytecode, as release 0.1 wrote it. None of them ever changes.
module @sample attributes {
  t.weights = dense_resource<weights> : tensor<2xi32>,
  t.numbers = [1, -2 : i7, 300 : ui16, -18446744073709551617 : i100, 0.5 : f16, 2.0 : f8E5M2, 1.5 : f128, true],
  t.elements = [dense<[true, false]> : tensor<2xi1>, dense<1.0> : vector<2x[4]xf32>, dense<["a", "b"]> : tensor<2x!t.s>,
                sparse<[[1]], [7]> : tensor<3xi8>, array<i16: 1, 2>],
  t.types = [tuple<index, none, complex<bf16>>, tensor<?x2xf64, "enc">, tensor<*xf80>, memref<2xi8>, memref<*xi8, 3>,
             memref<?xi8, strided<[2]>, "far">],
  t.others = {text = "typed" : i8, path = @a::@b, flag, same = [distinct[0]<1>, distinct[0]<1>], map = affine_map<(d0) -> (d0 + 1)>}
} {
  func.func @f(%n: index loc("n"), %c: i1 loc(unknown)) -> index {
    %sum = scf.for %i = %n to %n step %n iter_args(%s = %n) -> index {
      %next = arith.addi %s, %n overflow<nsw> : index loc("f.c":1:2 to 3:4)
      scf.yield %next : index loc(callsite("f.c":5:6 at fused<"why">["g.c":7:8, "h"]))
    } loc("f.c":9:1 to :5)
    cf.cond_br %c, ^late(%sum : index), ^late(%n : index) loc(fused["a", "b"])
  ^early:
    "t.use"(%twice, %twice) {note} : (index, index) -> () loc("f.c":10:1)
    return %twice : index loc("f.c":11:1)
  ^late(%x: index loc("f.c":12:1)):
    %twice = arith.muli %x, %x : index loc("f.c":13:1)
    cf.br ^early loc("f.c":14:1)
  } loc("f.c":15:1)
} loc("f.c":16:1)
{-#
  dialect_resources: {builtin: {weights: "0x100000000100000002000000"}},
  external_resources: {tool: {flag: true, note: "kept"}}
#-}
