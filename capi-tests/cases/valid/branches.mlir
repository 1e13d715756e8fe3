// ARGS: --canonicalize=region-simplify=aggressive --mem2reg
// UPSTREAM: different, it makes invalid IR
// A branch of the llvm dialect cannot pass an index.
func.func @merging(%c: i1, %a: index, %b: index) -> index {
  llvm.cond_br %c, ^yes, ^no
^yes:
  return %a : index
^no:
  return %b : index
}

func.func @promotion(%c: i1, %a: index) -> index {
  %slot = memref.alloca() : memref<index>
  llvm.cond_br %c, ^write, ^read
^write:
  memref.store %a, %slot[] : memref<index>
  llvm.br ^read
^read:
  %x = memref.load %slot[] : memref<index>
  return %x : index
}
