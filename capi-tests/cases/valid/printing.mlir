// ARGS: --convert-vector-to-scf
// UPSTREAM: different, it makes invalid IR
// No op prints one pointer.
func.func @f(%v: vector<2x!llvm.ptr>) {
  vector.print %v : vector<2x!llvm.ptr>
  return
}
