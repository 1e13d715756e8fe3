// ARGS: --loop-invariant-code-motion --allow-unregistered-dialect
// ARGS: --control-flow-sink --allow-unregistered-dialect
// ARGS: --topological-sort --allow-unregistered-dialect
// ARGS: --reconcile-unrealized-casts --allow-unregistered-dialect
// UPSTREAM: same
func.func @loops(%m: memref<?xi32>, %n: index, %a: i32, %b: i32, %c: i1) {
  scf.for %i = %n to %n step %n {
    affine.for %j = 0 to 4 {
      %sum = arith.addi %a, %b : i32
      %risky = arith.divsi %a, %b : i32
      %outer = arith.index_cast %i : index to i32
      %either = scf.if %c -> i32 { scf.yield %sum : i32 } else { scf.yield %outer : i32 }
      %read = memref.load %m[%n] : memref<?xi32>
      "x.use"(%risky, %either, %read, %j) : (i32, i32, i32, index) -> ()
    }
  }
  return
}

func.func @branches(%m: memref<i32>, %a: i32, %c: i1, %k: index) -> i32 {
  %first = arith.addi %a, %a : i32
  %second = arith.muli %first, %a : i32
  %shared = arith.xori %a, %a : i32
  %read = memref.load %m[] : memref<i32>
  %late = arith.andi %a, %a : i32
  %r = scf.if %c -> i32 {
    "x.use"(%shared, %read) : (i32, i32) -> ()
    scf.yield %second : i32
  } else {
    scf.yield %shared : i32
  }
  %s = scf.index_switch %k -> i32 case 1 { scf.yield %late : i32 } default { scf.yield %r : i32 }
  return %s : i32
}

func.func @casts(%x: i64) -> (i64, i8) {
  %a = builtin.unrealized_conversion_cast %x : i64 to i32
  %b:2 = builtin.unrealized_conversion_cast %a : i32 to i16, i16
  %c = builtin.unrealized_conversion_cast %b#0, %b#1 : i16, i16 to i64
  %d = builtin.unrealized_conversion_cast %a : i32 to i8
  return %c, %d : i64, i8
}

module @graph {
  "x.holder"() ({ "x.use"(%late) : (i32) -> () }) : () -> ()
  %ping = "x.ping"(%pong, %early) : (i32, i32) -> i32
  %late = "x.late"(%early) : (i32) -> i32
  %pong = "x.pong"(%ping) : (i32) -> i32
  %early = "x.early"() : () -> i32
  %left = builtin.unrealized_conversion_cast %right : i32 to i64
  %right = builtin.unrealized_conversion_cast %left : i64 to i32
}
