// ARGS: --cse --allow-unregistered-dialect
// UPSTREAM: same

// Equal operands, attributes and types make equal operations; commutative operands may be swapped.
func.func @equality(%a: i32, %b: i32) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %b, %a : i32
  %2 = arith.subi %a, %b : i32
  %3 = arith.subi %b, %a : i32
  %4 = arith.addi %a, %b overflow<nsw> : i32
  %5 = arith.addi %a, %b {tag} : i32
  %6 = arith.addi %a, %b {tag} : i32
  %7 = arith.extsi %0 : i32 to i48
  %8 = arith.extsi %1 : i32 to i48
  %9 = arith.extsi %1 : i32 to i64
  %10:2 = arith.addui_extended %a, %b : i32, i1
  %11:2 = arith.addui_extended %b, %a : i32, i1
  "use.all"(%2, %3, %4, %5, %6, %7, %8, %9, %10#0, %11#1) : (i32, i32, i32, i32, i32, i48, i48, i64, i32, i1) -> ()
  return
}

// Only operations that are unused when they are reached go; unknown ones stay, also when equal.
func.func @dead(%a: i32) {
  %0 = arith.addi %a, %a : i32
  %1 = arith.muli %0, %0 : i32
  %2 = "unknown.op"() : () -> i32
  %3 = "unknown.op"() : () -> i32
  return
}

// A block sees the operations of the blocks that dominate it, and unreachable blocks are left alone.
func.func @dominance(%c: i1, %a: i32) -> i32 {
  %entry = arith.addi %a, %a : i32
  cf.cond_br %c, ^left, ^right
^left:
  %l0 = arith.addi %a, %a : i32
  %l1 = arith.muli %l0, %a : i32
  cf.br ^join(%l1 : i32)
^right:
  %r = arith.muli %entry, %a : i32
  cf.br ^join(%r : i32)
^unreachable:
  %u = arith.addi %a, %a : i32
  cf.br ^join(%u : i32)
^join(%x: i32):
  %j0 = arith.muli %entry, %a : i32
  %j1 = arith.subi %j0, %x : i32
  return %j1 : i32
}

// A region sees what is around it, unless its operation may be isolated. Nothing leaks out of it.
func.func @scopes(%c: i1) {
  %outer = arith.constant 1 : i32
  scf.if %c {
    %0 = arith.constant 1 : i32
    %1 = arith.constant 2 : i32
    "use.all"(%0, %1) : (i32, i32) -> ()
  } else {
    %1 = arith.constant 2 : i32
    "use.all"(%1) : (i32) -> ()
  }
  "maybe.isolated"() ({
    %0 = arith.constant 1 : i32
    "use.all"(%0) : (i32) -> ()
  }) : () -> ()
  %after = arith.constant 2 : i32
  %again = arith.constant 1 : i32
  "use.all"(%outer, %after, %again) : (i32, i32, i32) -> ()
  return
}

// Operations with regions are equal if their bodies are, operand order included, and have no effects.
func.func @regions(%n: index, %a: i32, %b: i32) {
  %0 = scf.for %i = %n to %n step %n iter_args(%s = %a) -> i32 {
    %t = arith.addi %s, %a : i32
    scf.yield %t : i32
  }
  %1 = scf.for %i = %n to %n step %n iter_args(%s = %a) -> i32 {
    %t = arith.addi %a, %s : i32
    scf.yield %t : i32
  }
  %2 = scf.for %i = %n to %n step %n iter_args(%s = %a) -> i32 {
    %t = arith.addi %s, %b : i32
    scf.yield %t : i32
  }
  %same = scf.for %i = %n to %n step %n iter_args(%s = %a) -> i32 {
    %t = arith.addi %s, %b : i32
    scf.yield %t : i32
  }
  "use.all"(%same) : (i32) -> ()
  %3 = scf.execute_region -> i32 {
    %t = "unknown.op"() : () -> i32
    scf.yield %t : i32
  }
  %4 = scf.execute_region -> i32 {
    %t = "unknown.op"() : () -> i32
    scf.yield %t : i32
  }
  "use.all"(%0, %1, %2, %3, %4) : (i32, i32, i32, i32, i32) -> ()
  return
}

// In a graph region, a user that was already recorded keeps its operand.
module @graph {
  %early = arith.addi %second, %second : i32
  %first = arith.constant 7 : i32
  %second = arith.constant 7 : i32
  %third = arith.constant 7 : i32
  "use.all"(%early, %first, %second, %third) : (i32, i32, i32, i32) -> ()
}
