// ARGS: --assume-like-mlir --convert-scf-to-cf
// UPSTREAM: same
func.func @choices(%c: i1, %i: index, %x: i8) -> i8 {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %0 = scf.if %not -> i8 {
    scf.if %c {
      cf.assert %c, "holds"
    }
    scf.yield %x : i8
  } else {
    %1 = scf.index_switch %i -> i8
    case 3 {
      scf.yield %x : i8
    }
    default {
      %2 = scf.execute_region -> i8 {
        cf.cond_br %c, ^a, ^b
      ^a:
        scf.yield %x : i8
      ^b:
        %3 = arith.addi %x, %x : i8
        scf.yield %3 : i8
      }
      scf.yield %2 : i8
    }
    scf.yield %1 : i8
  }
  return %0 : i8
}
func.func @loops(%c: i1, %n: index, %x: i8, %a: memref<?xi8>) -> i8 {
  %one = arith.constant 1 : i8
  %0 = scf.for unsigned %i = %x to %x step %one iter_args(%s = %x) -> i8 : i8 {
    %1 = scf.while (%v = %s) : (i8) -> i8 {
      scf.condition(%c) %v : i8
    } do {
    ^bb0(%v: i8):
      %w = arith.addi %v, %i : i8
      scf.yield %w : i8
    }
    %2 = scf.while (%v = %1) : (i8) -> i8 {
      %w = arith.muli %v, %v : i8
      scf.condition(%c) %w : i8
    } do {
    ^bb0(%v: i8):
      scf.yield %v : i8
    }
    scf.yield %2 : i8
  }
  %3 = scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) init (%0) -> i8 {
    scf.forall (%k) in (4) {
      memref.store %x, %a[%k] : memref<?xi8>
    }
    scf.reduce(%x : i8) {
    ^bb0(%l: i8, %r: i8):
      %s = arith.subi %l, %r : i8
      scf.reduce.return %s : i8
    }
  }
  return %3 : i8
}
