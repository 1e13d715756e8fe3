// ARGS: --allow-unregistered-dialect --canonicalize
// UPSTREAM: same
func.func @trip_counts(%n: i32, %x: f32, %y: f32) -> (f32, f32, f32) {
  %two = arith.constant 2 : i32
  %nine = arith.constant 9 : i32
  %next = arith.addi %n, %two overflow<nsw> : i32
  %never = scf.for %i = %nine to %two step %n iter_args(%a = %x) -> f32 : i32 {
    %v = "demo.never"(%a) : (f32) -> f32
    scf.yield %v : f32
  }
  %once = scf.for %i = %n to %next step %nine iter_args(%a = %x) -> f32 : i32 {
    %v = "demo.once"(%i, %a) : (i32, f32) -> f32
    scf.yield %v : f32
  }
  scf.for unsigned %i = %n to %next step %nine : i32 { "demo.may_wrap"() : () -> () }
  %empty = scf.for %i = %two to %nine step %two iter_args(%a = %x) -> f32 : i32 { scf.yield %y : f32 }
  return %never, %once, %empty : f32, f32, f32
}
func.func @carried_values(%n: index, %x: f32, %y: f32) -> (f32, f32, f32, f32) {
  %zero = arith.constant 0 : index
  %r:6 = scf.for %i = %zero to %n step %n iter_args(%a = %x, %b = %x, %c = %y, %d = %y, %e = %x, %f = %y)
      -> (f32, f32, f32, f32, f32, f32) {
    %v:2 = "demo.step"(%a, %c, %d, %f) : (f32, f32, f32, f32) -> (f32, f32)
    scf.yield %b, %a, %v#0, %v#0, %v#1, %v#1 : f32, f32, f32, f32, f32, f32
  } {kept}
  return %r#0, %r#1, %r#2, %r#3 : f32, f32, f32, f32
}
func.func @known_in_body(%start: i32, %limit: i32) -> i32 {
  %r:2 = scf.while (%i = %start) : (i32) -> (i32, i1) {
    %below = arith.cmpi slt, %i, %limit : i32
    scf.condition(%below) %i, %below : i32, i1
  } do {
  ^body(%j: i32, %flag: i1):
    %past = arith.cmpi sge, %j, %limit : i32
    %next = "demo.step"(%j, %flag, %past) : (i32, i1, i1) -> i32
    scf.yield %next : i32
  }
  return %r#0 : i32
}
func.func @reordered(%x: i32, %y: f32) -> (f32, i32) {
  %r:2 = scf.while (%a = %x, %b = %y) : (i32, f32) -> (f32, i32) {
    %go = "demo.test"() : () -> i1
    scf.condition(%go) %b, %a : f32, i32
  } do {
  ^body(%p: f32, %q: i32):
    %v:2 = "demo.step"(%p, %q) : (f32, i32) -> (i32, f32)
    scf.yield %v#0, %v#1 : i32, f32
  }
  return %r#0, %r#1 : f32, i32
}
func.func @guarded_tail(%x: i32) -> i32 {
  %r = scf.while (%a = %x) : (i32) -> i32 {
    %go, %seen = "demo.test"(%a) : (i32) -> (i1, f32)
    %b = scf.if %go -> i32 {
      %v = "demo.prepare"(%seen) : (f32) -> i32
      scf.yield %v : i32
    } else {
      scf.yield %a : i32
    }
    scf.condition(%go) %b : i32
  } do {
  ^body(%p: i32):
    %next = "demo.step"(%p) : (i32) -> i32
    scf.yield %next : i32
  }
  return %r : i32
}
func.func @parallel(%n: index, %x: f32) -> (f32, f32) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.parallel (%i, %j) = (%zero, %zero) to (%one, %n) step (%one, %one) {
    scf.parallel (%k) = (%one) to (%n) step (%one) { "demo.use"(%i, %j, %k) : (index, index, index) -> () }
  }
  %once = scf.parallel (%i) = (%zero) to (%one) step (%one) init (%x) -> f32 {
    %v = "demo.value"(%i) : (index) -> f32
    scf.reduce(%v : f32) {
    ^reduce(%a: f32, %b: f32):
      %difference = arith.subf %a, %b : f32
      scf.reduce.return %difference : f32
    }
  }
  %never = scf.parallel (%i) = (%n) to (%n) step (%one) init (%x) -> f32 {
    scf.reduce(%once : f32) {
    ^reduce(%a: f32, %b: f32):
      scf.reduce.return %b : f32
    }
  }
  return %once, %never : f32, f32
}
func.func @forall(%n: index, %t: tensor<4xf32>) -> tensor<4xf32> {
  %four = arith.constant 4 : index
  %r = scf.forall (%i, %j, %k) = (0, 3, 0) to (%four, %four, %n) step (1, 1, 1) shared_outs(%o = %t) -> tensor<4xf32> {
    "demo.use"(%i, %j, %k, %o) : (index, index, index, tensor<4xf32>) -> ()
  } {kept}
  scf.forall (%i) in (1) { "demo.once"(%i) : (index) -> () }
  scf.forall (%i, %j) in (%n, 0) { "demo.never"() : () -> () }
  return %r : tensor<4xf32>
}
