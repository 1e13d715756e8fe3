// ARGS: --split-input-file --mlir-print-local-scope --loop-invariant-code-motion --control-flow-sink --cse --linalg-fuse-elementwise-ops --canonicalize
// UPSTREAM: different, it merges and moves ops that are not pure
// Ops that look pure, but depend on their parent, touch memory or may trap.

func.func @masked(%v: vector<4xi32>, %m: vector<4xi1>) -> (i32, i32) {
  %all = vector.reduction <add>, %v : vector<4xi32> into i32
  %some = vector.mask %m { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  return %all, %some : i32, i32
}

// -----

// The inner index is another than the outer one, which also stays out of the conditional.
#id = affine_map<(i) -> (i)>
func.func @indices(%t: tensor<4xindex>, %c: i1, %at: index) -> tensor<4xindex> {
  %outer = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%t : tensor<4xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    %inner = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%t : tensor<4xindex>) {
    ^bb0(%unused: index):
      %j = linalg.index 0 : index
      linalg.yield %j : index
    } -> tensor<4xindex>
    %r = scf.if %c -> index {
      %e = tensor.extract %inner[%i] : tensor<4xindex>
      scf.yield %e : index
    } else {
      scf.yield %old : index
    }
    linalg.yield %r : index
  } -> tensor<4xindex>
  return %outer : tensor<4xindex>
}

// -----

// Each iteration writes a buffer of its own, which is neither the other one nor the source.
func.func @buffers(%m: memref<i32>, %x: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = bufferization.to_tensor %m restrict : memref<i32> to tensor<i32>
  scf.for %i = %c0 to %n step %c1 {
    %a = bufferization.to_buffer %t : tensor<i32> to memref<i32>
    %b = bufferization.to_buffer %t : tensor<i32> to memref<i32>
    memref.store %x, %a[] : memref<i32>
    %written = memref.load %a[] : memref<i32>
    %kept = memref.load %b[] : memref<i32>
    vector.print %written : i32
    vector.print %kept : i32
  }
  return
}

// -----

// Bodies that read memory are neither merged nor moved across a store, and bodies that print all stay.
#id = affine_map<(i) -> (i)>
func.func @bodies(%t: tensor<2xi32>, %m: memref<2xi32>, %x: i32) -> (tensor<3xi32>, tensor<3xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %before = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    %0 = memref.load %m[%i] : memref<2xi32>
    tensor.yield %0 : i32
  } : tensor<2xi32> to tensor<3xi32>
  %read = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%t : tensor<2xi32>) {
  ^bb0(%old: i32):
    %0 = memref.load %m[%c0] : memref<2xi32>
    linalg.yield %0 : i32
  } -> tensor<2xi32>
  memref.store %x, %m[%c0] : memref<2xi32>
  %after = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    %0 = memref.load %m[%i] : memref<2xi32>
    tensor.yield %0 : i32
  } : tensor<2xi32> to tensor<3xi32>
  %sum = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%read : tensor<2xi32>) outs(%t : tensor<2xi32>) {
  ^bb0(%in: i32, %old: i32):
    %0 = arith.addi %in, %old : i32
    linalg.yield %0 : i32
  } -> tensor<2xi32>
  linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} ins(%m : memref<2xi32>) {
  ^bb0(%in: i32):
    vector.print %in : i32
    linalg.yield
  }
  linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} ins(%m : memref<2xi32>) {
  ^bb0(%in: i32):
    vector.print %in : i32
    linalg.yield
  }
  return %before, %after, %sum : tensor<3xi32>, tensor<3xi32>, tensor<2xi32>
}

// -----

// Neither op overwrites all of its output: the first copies a diagonal, and the second may have no columns.
#diagonal = affine_map<(i) -> (i, i)>
func.func @partial(%x: tensor<2x2xi32>, %y: tensor<2x2xi32>, %rows: tensor<2x?xi32>, %last: tensor<2xi32>)
    -> (tensor<2x2xi32>, tensor<2xi32>) {
  %0 = linalg.generic {indexing_maps = [#diagonal, #diagonal], iterator_types = ["parallel"]}
      ins(%x : tensor<2x2xi32>) outs(%y : tensor<2x2xi32>) {
  ^bb0(%in: i32, %old: i32):
    linalg.yield %in : i32
  } -> tensor<2x2xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
                       iterator_types = ["parallel", "reduction"]}
      ins(%rows : tensor<2x?xi32>) outs(%last : tensor<2xi32>) {
  ^bb0(%in: i32, %old: i32):
    linalg.yield %in : i32
  } -> tensor<2xi32>
  return %0, %1 : tensor<2x2xi32>, tensor<2xi32>
}

// -----

// The first loop may not run, so only what is known to be in bounds leaves it. The second runs up to its assertion.
func.func @traps(%t: tensor<4xi32>, %at: index, %n: index, %ok: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %n step %c1 {
    %wrapped = affine.apply affine_map<()[s0] -> (s0 mod 4)>()[%at]
    %inside = tensor.extract %t[%wrapped] : tensor<4xi32>
    %anywhere = tensor.extract %t[%at] : tensor<4xi32>
    vector.print %inside : i32
    vector.print %anywhere : i32
  }
  scf.for %i = %c0 to %c3 step %c1 {
    %reached = tensor.extract %t[%at] : tensor<4xi32>
    cf.assert %ok, "in bounds"
    %checked = tensor.extract %t[%n] : tensor<4xi32>
    vector.print %reached : i32
    vector.print %checked : i32
  }
  return
}

// -----

func.func @view_of_cast(%m: memref<64xi8>, %at: index) -> memref<f32> {
  %any = memref.cast %m : memref<64xi8> to memref<?xi8>
  %view = memref.view %any[%at][] : memref<?xi8> to memref<f32>
  return %view : memref<f32>
}
