// ARGS: --convert-math-to-llvm --convert-index-to-llvm --convert-complex-to-llvm=complex-range=improved
// ARGS: --convert-to-llvm
// UPSTREAM: different, its formulas lose small numbers or overflow on the way
func.func @f(%x: f32, %w: vector<4xf32>, %i: index, %z: complex<f32>) {
  %5 = math.expm1 %w fastmath<nnan> : vector<4xf32>
  %6 = math.log1p %x : f32
  %13 = index.ceildivs %i, %i
  %15 = index.floordivs %i, %i
  %17 = complex.abs %z : complex<f32>
  %18 = complex.div %z, %z : complex<f32>
  return
}
