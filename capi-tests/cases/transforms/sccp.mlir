// ARGS: --sccp
// ARGS: --pass-pipeline=builtin.module(func.func(sccp))
// UPSTREAM: same
func.func @around_a_loop(%c: i1) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^head(%one : i32)
^head(%x: i32):
  %is_one = arith.cmpi eq, %x, %one : i32
  cf.cond_br %is_one, ^same, ^never
^never:
  %two = arith.addi %x, %one : i32
  cf.br ^head(%two : i32)
^same:
  %again = arith.muli %x, %x : i32
  cf.cond_br %c, ^head(%again : i32), ^done
^done:
  return %x : i32
}

func.func @through_regions(%c: i1, %n: index, %y: i32) -> (i32, i32) {
  %five = arith.constant 5 : i32
  %true = arith.constant true
  %a = scf.if %true -> i32 { scf.yield %five : i32 } else { scf.yield %y : i32 }
  %b:2 = scf.for %i = %n to %n step %n iter_args(%p = %a, %q = %a) -> (i32, i32) {
    %grown = arith.addi %q, %p : i32
    %chosen = arith.select %true, %p, %y : i32
    scf.yield %chosen, %grown : i32, i32
  }
  return %b#0, %b#1 : i32, i32
}

func.func private @known(%x: i32, %y: i32) -> (i32, i32) {
  %z = arith.addi %x, %x : i32
  return %z, %y : i32, i32
}
func.func private @escapes(%x: i32) -> i32 {
  return %x : i32
}
func.func @across_calls() -> (i32, i32, i32, (i32) -> i32) {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %a:2 = call @known(%two, %one) : (i32, i32) -> (i32, i32)
  %b:2 = call @known(%two, %two) : (i32, i32) -> (i32, i32)
  %e = call @escapes(%one) : (i32) -> i32
  %f = func.constant @escapes : (i32) -> i32
  return %a#0, %b#1, %e, %f : i32, i32, i32, (i32) -> i32
}
