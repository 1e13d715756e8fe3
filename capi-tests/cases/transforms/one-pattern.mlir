// ARGS: --canonicalize=disable-patterns=cf.cond_br/take_constant_side
// ARGS: --canonicalize=enable-patterns=take_constant_side
// UPSTREAM: different, its patterns have other names
func.func private @g()
func.func @f() {
  %yes = arith.constant true
  cf.cond_br %yes, ^a, ^b
^a:
  call @g() : () -> ()
  cf.br ^b
^b:
  return
}
