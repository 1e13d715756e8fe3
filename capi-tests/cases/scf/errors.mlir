// ARGS: --split-input-file --verify-diagnostics --allow-unregistered-dialect
// UPSTREAM: same
func.func @f(%n: index) {
  // expected-error @below {{has 1 initial values, but 2 types for them}}
  %r:2 = scf.for %i = %n to %n step %n iter_args(%a = %n) -> (index, index) {}
}
// -----
func.func @f(%n: index) {
  // expected-error @below {{needs an induction variable}}
  "scf.for"(%n, %n, %n) ({ scf.yield }) : (index, index, index) -> ()
  return
}
// -----
func.func @f(%n: index) {
  // expected-error @below {{has bounds of type index, but an induction variable of type i64}}
  "scf.for"(%n, %n, %n) ({ ^body(%i: i64): scf.yield }) : (index, index, index) -> ()
  return
}
// -----
func.func @f(%c: i1) {
  // expected-error @below {{has results, and so needs an 'else' region}}
  %r = scf.if %c -> i1 { scf.yield %c : i1 }
  return
}
// -----
func.func @f(%n: index) {
  // expected-error @below {{has the case 3 twice}}
  scf.index_switch %n case 3 { scf.yield } case 3 { scf.yield } default {}
  return
}
// -----
func.func @f() {
  // expected-error @below {{needs its first region to end with 'scf.condition'}}
  scf.while : () -> () { scf.yield } do { scf.yield }
  return
}
// -----
func.func @f(%n: index) {
  // expected-error @below {{has 1 initial values, but its type has 0 inputs}}
  scf.while (%a = %n) : () -> () {} do {}
}
// -----
func.func @f(%n: index) {
  // expected-error @below {{has 1 results, but 0 reductions}}
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {}
  return
}
// -----
func.func @f(%n: index, %c: i1) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce(%i : index) {
    ^reduce(%a: index, %b: index):
      // expected-error @below {{operand #0 has type i1, but the reduction calls for index}}
      scf.reduce.return %c : i1
    }
  }
  return
}
// -----
func.func @f() {
  // expected-error @below {{needs 2 upper bound values, but has 1}}
  scf.forall (%i, %j) in (4) {}
  return
}
// -----
func.func @f() {
  // expected-error @below {{has 1 dimensions, but maps 2}}
  scf.forall (%i) in (4) {} {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
  return
}
// -----
func.func @f() {
  scf.forall (%i) in (4) {
    // expected-error @below {{holds 'demo.store', which does not insert into a shared output}}
    scf.forall.in_parallel { "demo.store"() : () -> () }
  }
  return
}
