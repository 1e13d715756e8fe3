// ARGS: --allow-unregistered-dialect --canonicalize
// UPSTREAM: different, it rounds wide literals twice, and never ends on the dead loop
// Each part of a complex<i1> is kept, and wide floats get all the digits of their literals.
"t.a"() {a = dense<[(false, true), (true, false)]> : tensor<2xcomplex<i1>>, b = 1.00000000000000000001 : f128, c = 0.1 : f80} : () -> ()

// Nothing says which operands an unknown terminator passes, so the arguments that receive them stay.
func.func @unknown_branch(%a: i32, %b: i64) -> i64 {
  "t.branch"(%a, %b)[^next] : (i32, i64) -> ()
^next(%unused: i32, %used: i64):
  return %used : i64
}

// Once the loop is unreachable, the sum feeds itself.
func.func @dead_loop(%start: i64, %again: i1) -> i64 {
  %false = arith.constant false
  %three = arith.constant 3 : i64
  cf.cond_br %false, ^test(%start : i64), ^done
^test(%sum: i64):
  cf.cond_br %again, ^step, ^done
^step:
  %more = arith.addi %sum, %three : i64
  cf.br ^test(%more : i64)
^done:
  return %start : i64
}
