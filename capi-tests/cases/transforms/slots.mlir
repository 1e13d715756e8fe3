// ARGS: --mem2reg --allow-unregistered-dialect
// ARGS: --sroa --allow-unregistered-dialect
// ARGS: --sroa --mem2reg --allow-unregistered-dialect
// UPSTREAM: same
func.func @loop(%c: i1, %x: i32) -> i32 {
  %slot = memref.alloca() : memref<i32>
  %scratch = memref.alloca() : memref<i32>
  cf.br ^head
^head:
  %old = memref.load %slot[] : memref<i32>
  memref.store %old, %scratch[] : memref<i32>
  cf.cond_br %c, ^body, ^done
^body:
  %copy = memref.load %scratch[] : memref<i32>
  %new = arith.addi %copy, %x : i32
  memref.store %new, %slot[] : memref<i32>
  cf.br ^head
^done:
  return %old : i32
}

func.func @parts(%x: f32, %i: index) -> (f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %grid = memref.alloca() : memref<2x2xf32>
  %indexed = memref.alloca() : memref<2xf32>
  %escaped = memref.alloca() : memref<f32>
  memref.store %x, %grid[%c1, %c0] : memref<2x2xf32>
  memref.store %x, %grid[%c0, %c1] : memref<2x2xf32>
  %a = memref.load %grid[%c1, %c0] : memref<2x2xf32>
  %b = memref.load %indexed[%i] : memref<2xf32>
  "x.use"(%escaped) : (memref<f32>) -> ()
  return %a, %b : f32, f32
}
