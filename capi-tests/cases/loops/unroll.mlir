// ARGS: --assume-like-mlir --allow-unregistered-dialect '--pass-pipeline=builtin.module(func.func(affine-loop-unroll{unroll-factor=2}))'
// ARGS: --assume-like-mlir --allow-unregistered-dialect '--pass-pipeline=builtin.module(func.func(affine-loop-unroll{unroll-factor=-1 unroll-num-reps=2}))'
// ARGS: --assume-like-mlir --allow-unregistered-dialect '--pass-pipeline=builtin.module(func.func(affine-loop-unroll{unroll-factor=-1 unroll-full-threshold=2}))'
// ARGS: --assume-like-mlir --allow-unregistered-dialect '--pass-pipeline=builtin.module(func.func(affine-loop-unroll{unroll-factor=4 cleanup-unroll}))'
// ARGS: --assume-like-mlir --allow-unregistered-dialect '--pass-pipeline=builtin.module(func.func(affine-loop-unroll{unroll-factor=4 unroll-up-to-factor}))'
// ARGS: --assume-like-mlir --allow-unregistered-dialect '--pass-pipeline=builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))'
// UPSTREAM: same
func.func @nest(%n: index) {
  affine.for %i = 0 to 2 {
    "t.row"(%i) : (index) -> ()
    affine.for %j = 1 to 6 step 2 {
      "t.use"(%i, %j) : (index, index) -> ()
    }
  }
  affine.for %i = %n to affine_map<()[s0] -> (s0 + 3)>()[%n] {
    "t.use"(%i) : (index) -> ()
  }
  return
}
func.func @symbolic(%n: index, %m: index) {
  affine.for %i = 0 to %n step 3 {
    "t.use"(%i) : (index) -> ()
  }
  affine.for %i = 0 to min affine_map<()[s0, s1] -> (s0, s1)>()[%n, %m] {
    "t.use"(%i) : (index) -> ()
  }
  return
}
func.func @reduce(%a: memref<5x2xi32>) -> i32 {
  %zero = arith.constant 0 : i32
  %sum = affine.for %i = 0 to 3 iter_args(%s = %zero) -> i32 {
    %x = affine.load %a[%i, 0] : memref<5x2xi32>
    %t = arith.addi %s, %x : i32
    affine.yield %t : i32
  }
  return %sum : i32
}
func.func @greatest(%a: memref<5x2xi32>, %start: i32) -> i32 {
  %max = affine.for %i = 0 to 5 iter_args(%s = %start) -> i32 {
    %row = affine.for %j = 0 to 2 iter_args(%r = %start) -> i32 {
      %x = affine.load %a[%i, %j] : memref<5x2xi32>
      %t = arith.addi %r, %x : i32
      affine.yield %t : i32
    }
    %t = arith.maxsi %s, %row : i32
    affine.yield %t : i32
  }
  return %max : i32
}
