// ARGS: --canonicalize
// UPSTREAM: same
func.func private @halve(i32) -> i32
func.func @known_callee(%x: i32, %unknown: (i32) -> i32) -> i32 {
  %known = constant @halve : (i32) -> i32
  %half = call_indirect %known(%x) : (i32) -> i32
  %result = call_indirect %unknown(%half) : (i32) -> i32
  return %result : i32
}
func.func @equal_constants(%c: i1) -> ((i32) -> i32) {
  %a = constant @halve : (i32) -> i32
  %b = constant @halve : (i32) -> i32
  %chosen = arith.select %c, %a, %b : (i32) -> i32
  return %chosen : (i32) -> i32
}
