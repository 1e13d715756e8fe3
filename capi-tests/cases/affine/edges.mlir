// ARGS: --canonicalize --mlir-print-local-scope
// UPSTREAM: different, it crashes on a division that overflows
// What overflows stays unfolded.
func.func @overflow() -> (index, index, index) {
  %big = arith.constant 9223372036854775807 : index
  %least = arith.constant -9223372036854775808 : index
  %sum = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%big]
  %quotient = affine.apply affine_map<()[s0] -> (s0 floordiv -1)>()[%least]
  %index = affine.linearize_index [%big, %big] by (4) : index
  return %sum, %quotient, %index : index, index, index
}

// The only result is the symbol, not the first operand.
func.func @one_symbol(%a: index, %b: index) -> index {
  %least = affine.min affine_map<(d0)[s0] -> (s0)>(%a)[%b]
  return %least : index
}
