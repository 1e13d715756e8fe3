// ARGS:
// ARGS: --mlir-print-op-generic
// UPSTREAM: same
func.func @branches(%ready: i1, %code: i8, %x: f32) {
  cf.assert %ready, "not \"ready\"" {level = 2}
  cf.cond_br %ready weights([9, 1]), ^choose(%x : f32), ^none {hot}
^choose(%y: f32):
  cf.switch %code : i8, [default: ^choose(%y : f32), -1: ^none, 7: ^pair(%x, %y : f32, f32)] {dense}
^none:
  cf.switch %code : i8, [default: ^end]
^pair(%a: f32, %b: f32):
  cf.br ^choose(%b : f32) {back}
^end:
  return
}
