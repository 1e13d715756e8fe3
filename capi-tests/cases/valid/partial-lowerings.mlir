// ARGS: --emulate-arithmetic --arith-expand --convert-complex-to-standard --convert-scf-to-cf --convert-vector-to-llvm --convert-arith-to-llvm
// UPSTREAM: different, it has no pass emulate-arithmetic
// An op waits where what it becomes could not stand.

func.func @contraction(%a: memref<2x2xf32>, %b: memref<2x2xf8E5M2>, %z: memref<2x2xcomplex<f32>>) {
  linalg.matmul ins(%z, %z : memref<2x2xcomplex<f32>>, memref<2x2xcomplex<f32>>) outs(%z : memref<2x2xcomplex<f32>>)
  linalg.matmul ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%a : memref<2x2xf32>)
  linalg.matmul ins(%b, %b : memref<2x2xf8E5M2>, memref<2x2xf8E5M2>) outs(%b : memref<2x2xf8E5M2>)
  return
}

func.func @affine_symbol(%m: memref<?xi32>, %n: index) {
  %two = arith.constant 2 : index
  affine.for %i = 0 to 4 {
    %half = arith.ceildivui %n, %two : index
    %x = affine.load %m[symbol(%half)] : memref<?xi32>
    %y = arith.addi %x, %x : i32
    affine.store %y, %m[%i] : memref<?xi32>
  }
  return
}

func.func @one_block(%c: i1, %m: memref<i1>) {
  scf.if %c {
    affine.for %i = 0 to 4 {
      scf.if %c { memref.store %c, %m[] : memref<i1> }
    }
  }
  return
}

func.func private @printU64(index)
func.func @own_printer(%n: index) {
  vector.print %n : index punctuation <no_punctuation>
  return
}

func.func @no_counterpart(%v: vector<2xf8E5M2>) -> (vector<2xf8E5M2>, memref<1xi8>) {
  %w = vector.fma %v, %v, %v : vector<2xf8E5M2>
  %m = arith.constant dense<1> : memref<1xi8>
  return %w, %m : vector<2xf8E5M2>, memref<1xi8>
}
