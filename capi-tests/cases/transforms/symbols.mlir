// ARGS: --symbol-dce --allow-unregistered-dialect
// ARGS: --symbol-privatize=exclude=root --symbol-dce --allow-unregistered-dialect
// ARGS: --duplicate-function-elimination --allow-unregistered-dialect
// ARGS: --strip-debuginfo --mlir-print-debuginfo --allow-unregistered-dialect
// UPSTREAM: same
func.func private @ping() {
  call @pong() : () -> ()
  return
}
func.func private @pong() {
  call @ping() : () -> ()
  return
}
func.func private @same(%x: i32, %y: i32) -> i32 {
  %z = arith.subi %x, %y : i32
  return %z : i32
}
func.func private @twin(%a: i32, %b: i32) -> i32 {
  %c = arith.subi %a, %b : i32
  return %c : i32
}
func.func @mirror(%a: i32, %b: i32) -> i32 {
  %c = arith.subi %b, %a : i32
  return %c : i32
}
module @library attributes {sym_visibility = "private"} {
  func.func nested @wanted()
  func.func nested @unwanted()
}
func.func @root(%x: i32) -> i32 {
  "x.use"() {uses = [{deep = @library::@wanted}]} : () -> ()
  %y = call @twin(%x, %x) : (i32, i32) -> i32
  return %y : i32
}
