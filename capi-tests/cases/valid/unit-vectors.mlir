// ARGS: --vector-expand --convert-to-llvm --reconcile-unrealized-casts --cse
// UPSTREAM: different, it has no pass vector-expand
// A row of one element stands for that element.
func.func @f(%v: vector<2x1xf32>, %i: index) -> (f32, vector<1xf32>) {
  %x = vector.extract %v[%i] : f32 from vector<2x1xf32>
  %y = vector.extract %v[1, 0] : vector<1xf32> from vector<2x1xf32>
  return %x, %y : f32, vector<1xf32>
}
