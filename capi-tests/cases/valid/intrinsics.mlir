// ARGS: --convert-math-to-llvm --convert-vector-to-llvm=vector-transpose-lowering=llvmintr
// UPSTREAM: different, it makes invalid IR
// No intrinsic takes these types.
func.func @f(%x: vector<2xf32>, %n: vector<2xi32>) -> vector<2xf32> {
  %p = math.fpowi %x, %n : vector<2xf32>, vector<2xi32>
  return %p : vector<2xf32>
}
func.func @g(%m: vector<1x2xf8E5M2>) -> vector<2x1xf8E5M2> {
  %t = vector.transpose %m, [1, 0] : vector<1x2xf8E5M2> to vector<2x1xf8E5M2>
  return %t : vector<2x1xf8E5M2>
}
