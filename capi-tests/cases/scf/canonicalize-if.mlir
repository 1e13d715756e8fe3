// ARGS: --allow-unregistered-dialect --canonicalize
// UPSTREAM: same
func.func @negated(%c: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not { "demo.a"() : () -> () } else { "demo.b"() : () -> () }
  return
}
func.func @neighbours(%c: i1) -> i32 {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %r = scf.if %c -> i32 {
    %a = "demo.a"() : () -> i32
    scf.yield %a : i32
  } else {
    %b = "demo.b"() : () -> i32
    scf.yield %b : i32
  }
  scf.if %not { "demo.use"(%r, %c) : (i32, i1) -> () }
  scf.if %c { "demo.use"(%r, %c) : (i32, i1) -> () }
  return %r : i32
}
func.func @nested(%c: i1, %d: i1, %x: i32, %y: i32) -> (i32, i32) {
  %r:2 = scf.if %c -> (i32, i32) {
    %inner = scf.if %d -> i32 {
      %a = "demo.a"() : () -> i32
      scf.yield %a : i32
    } else {
      scf.yield %x : i32
    }
    scf.yield %inner, %x : i32, i32
  } else {
    scf.yield %x, %y : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
func.func @results(%c: i1, %x: i32, %y: i32) -> (i32, i32, i32, i32, i1) {
  %true = arith.constant true
  %false = arith.constant false
  %r:6 = scf.if %c -> (i32, i32, i32, i32, i1, i32) {
    %a:2 = "demo.a"() : () -> (i32, i32)
    scf.yield %x, %x, %a#0, %a#0, %false, %a#1 : i32, i32, i32, i32, i1, i32
  } else {
    scf.yield %x, %y, %y, %y, %true, %y : i32, i32, i32, i32, i1, i32
  }
  return %r#0, %r#1, %r#2, %r#3, %r#4 : i32, i32, i32, i32, i1
}
func.func @constant(%c: i1) {
  %false = arith.constant false
  scf.if %false { "demo.never"() : () -> () }
  "demo.between"() : () -> ()
  scf.if %false { "demo.never"() : () -> () } else { "demo.always"() : () -> () }
  scf.if %c { "demo.sometimes"() : () -> () } else {} {kept}
  return
}
func.func @switches(%n: index, %x: i32, %y: i32) -> (i32, i32, i32) {
  %seven = arith.constant 7 : index
  %a = scf.index_switch %seven -> i32 case 7 { scf.yield %x : i32 } default { scf.yield %y : i32 }
  %b:3 = scf.index_switch %n -> i32, i32, i32
  case 0 { scf.yield %x, %x, %y : i32, i32, i32 }
  default { scf.yield %x, %y, %x : i32, i32, i32 }
  return %a, %b#0, %b#1 : i32, i32, i32
}
func.func @regions(%c: i1, %x: i32) -> (i32, i32) {
  %a = scf.execute_region -> i32 {
    cf.cond_br %c, ^made, ^given
  ^made:
    %made = scf.execute_region -> i32 {
      %v = "demo.a"() : () -> i32
      scf.yield %v : i32
    }
    scf.yield %made : i32
  ^given:
    scf.yield %x : i32
  }
  %b = scf.execute_region -> i32 no_inline {
    "demo.b"() : () -> ()
    scf.yield %x : i32
  }
  return %a, %b : i32, i32
}
func.func @never_reached(%c: i1) {
  scf.if %c {
    scf.execute_region {
      "demo.abort"() : () -> ()
      ub.unreachable
    }
  }
  return
}
