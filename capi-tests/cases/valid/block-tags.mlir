// ARGS: '--pass-pipeline=builtin.module(llvm.func(affine-loop-unroll,scf-for-loop-peeling))'
// UPSTREAM: different, it copies a block tag, which its function may have only once
llvm.func @tagged() {
  affine.for %i = 0 to 8 {
    llvm.blocktag <id = 0>
  }
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c9 = arith.constant 9 : index
  scf.for %i = %c0 to %c9 step %c4 {
    llvm.blocktag <id = 1>
  }
  llvm.return
}
