// ARGS: --allow-unregistered-dialect
// ARGS: --allow-unregistered-dialect --mlir-print-op-generic
// UPSTREAM: same
func.func private @declared(i32 {demo.unit = "m"}, f32) -> (f32 {demo.exact})
func.func private @named_declaration(%count: index {}) -> ()
func.func nested @maker() -> (() -> i1) attributes {no_inline, purpose = "test"}
func.func public @"two words"(i8) -> (i8, i8 {demo.copy}) {
^entry(%byte: i8):
  return {note} %byte, %byte : i8, i8
}
func.func @calls(%length: i32 {demo.unit = "m"}, %scale: f32) -> f32 {
  %direct = call @declared(%length, %scale) {no_inline} : (i32, f32) -> f32
  %pointer = constant {kept} @declared : (i32, f32) -> f32
  %indirect = call_indirect %pointer(%length, %direct) {tail} : (i32, f32) -> f32
  "demo.region"() ({
    func.call_indirect %pointer(%length, %scale) : (i32, f32) -> f32
  }) : () -> ()
  return %indirect : f32
}
