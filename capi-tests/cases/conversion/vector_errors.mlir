// ARGS: --verify-diagnostics --convert-vector-to-llvm
// UPSTREAM: different, it has no limit on the size of a vector
func.func @too_large(%v: vector<100000x100000xf32>) -> vector<100000x100000xf32> {
  // expected-error @+1 {{works on more than 1048576 elements}}
  %r = vector.transpose %v, [1, 0] : vector<100000x100000xf32> to vector<100000x100000xf32>
  return %r : vector<100000x100000xf32>
}
