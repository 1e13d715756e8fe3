// ARGS: --convert-scf-to-cf
// UPSTREAM: different, it switches on 32 bits, and lets the last step of a loop wrap around
func.func @switch(%i: index, %x: i8, %y: i8) -> i8 {
  %0 = scf.index_switch %i -> i8
  case 3 {
    scf.yield %x : i8
  }
  default {
    scf.yield %y : i8
  }
  return %0 : i8
}
func.func @steps(%low: i8, %high: i8, %step: i8, %n: index, %a: memref<?xi8>) {
  scf.for unsigned %i = %low to %high step %step : i8 {
    memref.store %i, %a[%n] : memref<?xi8>
  }
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    memref.store %low, %a[%i] : memref<?xi8>
  }
  return
}
