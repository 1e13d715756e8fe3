// ARGS: --irdl-file=%here/geometry.irdl --split-input-file --verify-diagnostics --allow-unregistered-dialect
// UPSTREAM: same
func.func @sound(%p: !geometry.point<f32, 2>, %o: !geometry.origin, %w: i8) {
  %d = "geometry.distance"(%p, %p) : (!geometry.point<f32, 2>, !geometry.point<f32, 2>) -> f32
  "geometry.draw"(%p, %p, %w) {color = #geometry.color<"red">, operandSegmentSizes = array<i32: 2, 1>}
      : (!geometry.point<f32, 2>, !geometry.point<f32, 2>, i8) -> ()
  "geometry.each"() ({
  ^body(%i: index):
    "t.end"() : () -> ()
  }) : () -> ()
  return
}
// -----
// expected-error@below {{}}
func.func private @wrong_parameter(!geometry.point<i32, 2>)
// -----
func.func @wrong_result(%p: !geometry.point<f32, 2>) {
  // expected-error@below {{}}
  %d = "geometry.distance"(%p, %p) : (!geometry.point<f32, 2>, !geometry.point<f32, 2>) -> f64
  return
}
// -----
func.func @unlike_operands(%p: !geometry.point<f32, 2>, %q: !geometry.point<f32, 3>) {
  // expected-error@below {{}}
  %d = "geometry.distance"(%p, %q) : (!geometry.point<f32, 2>, !geometry.point<f32, 3>) -> f32
  return
}
// -----
// expected-error@below {{}}
"geometry.draw"() {operandSegmentSizes = array<i32: 0, 0>} : () -> ()
// -----
// expected-error@below {{}}
"geometry.draw"() {color = #geometry.color<"red">} : () -> ()
// -----
// expected-error@below {{}}
"geometry.each"() ({
^body(%i: index):
  "t.end"() : () -> ()
^second:
  "t.end"() : () -> ()
}) : () -> ()
// -----
// expected-error@below {{}}
"geometry.each"() : () -> ()
