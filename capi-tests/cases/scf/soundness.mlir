// ARGS: --allow-unregistered-dialect --canonicalize
// UPSTREAM: different, it makes invalid IR
// MLIR 22.1 gets each of these wrong: see docs/compatibility.md.
func.func @bounds_far_apart() {
  %low = arith.constant -100 : i8
  %high = arith.constant 100 : i8
  %one = arith.constant 1 : i8
  scf.for %i = %low to %high step %one : i8 { "demo.runs_200_times"() : () -> () }
  %zero = arith.constant 0 : i8
  %large = arith.constant 200 : i8
  scf.for unsigned %i = %zero to %large step %large : i8 { "demo.runs_once"() : () -> () }
  return
}
func.func @result_passed_twice(%fallback: i32) {
  %r:2 = scf.while : () -> (i32, i32) {
    %go = "demo.test"() : () -> i1
    %v = scf.if %go -> i32 {
      %fresh = "demo.fresh"() : () -> i32
      scf.yield %fresh : i32
    } else {
      scf.yield %fallback : i32
    }
    scf.condition(%go) %v, %v : i32, i32
  } do {
  ^body(%a: i32, %b: i32):
    "demo.both_fresh"(%a, %b) : (i32, i32) -> ()
    scf.yield
  }
  return
}
func.func @yields_value_of_first_region(%x: i32) {
  %r:2 = scf.while : () -> (i32, i32) {
    %go, %seen = "demo.test"() : () -> (i1, i32)
    %v:2 = scf.if %go -> (i32, i32) {
      %fresh = "demo.fresh"() : () -> i32
      scf.yield %fresh, %seen : i32, i32
    } else {
      scf.yield %x, %x : i32, i32
    }
    scf.condition(%go) %v#0, %v#1 : i32, i32
  } do {
  ^body(%a: i32, %b: i32):
    "demo.fresh_and_seen"(%a, %b) : (i32, i32) -> ()
    scf.yield
  }
  return
}
func.func @unknown_terminator(%c: i1) {
  scf.if %c {
    scf.execute_region { "demo.abort"() : () -> () }
  }
  return
}
