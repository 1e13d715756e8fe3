// ARGS:
// ARGS: --mlir-print-op-generic
// UPSTREAM: same
func.func @counted(%n: index, %k: i16, %x: f32) {
  scf.for %i = %n to %n step %n {
  } {unroll}
  %sum, %count = scf.for unsigned %i = %k to %k step %k iter_args(%a = %x, %b = %k) -> (f32, i16) : i16 {
    scf.yield %a, %i : f32, i16
  }
  return
}
func.func @choices(%c: i1, %n: index, %x: f32) {
  scf.if %c {}
  scf.if %c {} else {} {likely}
  %a = scf.if %c -> f32 { scf.yield %x : f32 } else { scf.yield %x : f32 }
  scf.index_switch %n {table} case -4 { scf.yield } default {}
  %b:2 = scf.index_switch %n -> f32, i1 default { scf.yield %x, %c : f32, i1 }
  %d = scf.execute_region -> f32 no_inline {
    cf.br ^next
  ^next:
    scf.yield %x : f32
  } {outlined}
  return
}
func.func @general(%c: i1, %x: f32) {
  scf.while : () -> () { scf.condition(%c) {rare} } do { scf.yield } attributes {spin}
  %r:2 = scf.while (%a = %x) : (f32) -> (i1, f32) {
    scf.condition(%c) %c, %a : i1, f32
  } do {
  ^body(%flag: i1, %b: f32):
    scf.yield %b : f32
  }
  return
}
func.func @parallel(%n: index, %x: f32, %t: tensor<8xf32>) {
  scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) {} {tiled}
  %r:2 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x, %n) -> (f32, index) {
    scf.reduce(%x, %i : f32, index) {
    ^sum(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }, {
    ^last(%a: index, %b: index):
      scf.reduce.return %b : index
    }
  }
  scf.forall (%i, %j) in (%n, 16) {} {mapping = []}
  scf.forall (%i) = (0) to (%n) step (1) {}
  %s = scf.forall (%i, %j) = (%n, -2) to (8, %n) step (2, %n) shared_outs(%o = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {} {empty}
  }
  return
}
