// ARGS: --allow-unregistered-dialect --canonicalize
// UPSTREAM: different, it truncates a wide case value, and takes the second of two equal cases
// MLIR 22.1 gets each of these wrong: see docs/compatibility.md.
func.func @wide_case(%k: i128) {
  cf.switch %k : i128, [default: ^other, -1: ^all_ones]
^all_ones:
  "demo.all_ones"() : () -> ()
  return
^other:
  return
}
func.func @repeated_case(%k: i8) {
  cf.switch %k : i8, [default: ^end, 1: ^end, 1: ^shadowed]
^shadowed:
  "demo.never"() : () -> ()
  return
^end:
  return
}
