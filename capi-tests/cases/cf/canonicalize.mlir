// ARGS: --allow-unregistered-dialect --canonicalize
// UPSTREAM: same
func.func @assertions(%unknown: i1) {
  %true = arith.constant true
  %false = arith.constant false
  cf.assert %true, "gone"
  cf.assert %false, "stays"
  cf.assert %unknown, "stays too"
  return
}
func.func @constant_condition(%x: i32, %y: i32) -> i32 {
  %false = arith.constant false
  cf.cond_br %false, ^end(%x : i32), ^end(%y : i32)
^end(%r: i32):
  return %r : i32
}
func.func @bypass(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c weights([3, 4]), ^swap(%x, %y : i32, i32), ^work
^work:
  "demo.work"() : () -> ()
  cf.br ^swap(%y, %y : i32, i32)
^swap(%a: i32, %b: i32):
  cf.br ^loop(%b, %a : i32, i32)
^loop(%p: i32, %q: i32):
  %more = "demo.step"(%p, %q) : (i32, i32) -> i1
  cf.cond_br %more, ^loop(%q, %p : i32, i32), ^end
^end:
  return %p : i32
}
func.func @endless_jumps(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  cf.br ^b
^b:
  cf.br ^a
}
func.func @same_successor(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  cf.cond_br %c, ^end(%x, %x : i32, i32), ^end(%x, %y : i32, i32)
^end(%a: i32, %b: i32):
  return %a, %b : i32, i32
}
func.func @known_condition(%c: i1) -> i1 {
  cf.cond_br %c, ^again, ^no
^again:
  "demo.use"(%c) : (i1) -> ()
  cf.cond_br %c, ^yes, ^no
^yes:
  return %c : i1
^no:
  "demo.use"(%c) : (i1) -> ()
  return %c : i1
}
func.func @impossible_side(%c: i1) {
  cf.cond_br %c, ^never, ^end
^never:
  ub.unreachable
^end:
  return
}
func.func @constant_switch(%x: i32, %y: i32) -> i32 {
  %two = arith.constant 2 : i16
  cf.switch %two : i16, [default: ^end(%x : i32), 1: ^end(%x : i32), 2: ^end(%y : i32)]
^end(%r: i32):
  return %r : i32
}
func.func @nested_switches(%k: i32) {
  cf.switch %k : i32, [default: ^others, 1: ^one, 2: ^hop, 3: ^others]
^hop:
  cf.br ^b
^one:
  "demo.one"() : () -> ()
  cf.switch %k : i32, [default: ^a, 1: ^b]
^others:
  "demo.others"() : () -> ()
  cf.switch %k : i32, [default: ^a, 2: ^b, 3: ^b]
^a:
  "demo.a"() : () -> ()
  return
^b:
  "demo.b"() : () -> ()
  return
}
func.func @dead_case_argument(%k: i32, %x: f32, %y: f32) -> f32 {
  cf.switch %k : i32, [default: ^end(%y, %x : f32, f32), 4: ^end(%x, %y : f32, f32), 5: ^other(%x : f32)]
^other(%z: f32):
  return %z : f32
^end(%dead: f32, %r: f32):
  return %r : f32
}
