// ARGS: --canonicalize
// UPSTREAM: same

func.func @store_under_true_mask(%m: memref<16xf32>, %i: index, %v: vector<4xf32>) {
  %all = vector.constant_mask [4] : vector<4xi1>
  vector.maskedstore %m[%i], %all, %v : memref<16xf32>, vector<4xi1>, vector<4xf32>
  return
}

func.func @gather_of_constant_offsets(%m: memref<16xf32>, %i: index, %mask: vector<4xi1>, %v: vector<4xf32>)
    -> (vector<4xf32>, vector<4xf32>) {
  %row = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>
  %gaps = arith.constant dense<[0, 1, 2, 4]> : vector<4xi32>
  %0 = vector.gather %m[%i] [%row], %mask, %v : memref<16xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %1 = vector.gather %m[%i] [%gaps], %mask, %v : memref<16xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %0, %1 : vector<4xf32>, vector<4xf32>
}

func.func @shape_cast_of_mask(%n: index) -> (vector<4xi1>, vector<4xi1>, vector<4xi1>, vector<8xi1>) {
  %c1 = arith.constant 1 : index
  %a = vector.create_mask %n, %c1 : vector<4x1xi1>
  %b = vector.create_mask %n, %n : vector<4x1xi1>
  %c = vector.constant_mask [3, 1, 1] : vector<4x1x1xi1>
  %d = vector.create_mask %n, %c1 : vector<4x2xi1>
  %0 = vector.shape_cast %a : vector<4x1xi1> to vector<4xi1>
  %1 = vector.shape_cast %b : vector<4x1xi1> to vector<4xi1>
  %2 = vector.shape_cast %c : vector<4x1x1xi1> to vector<4xi1>
  %3 = vector.shape_cast %d : vector<4x2xi1> to vector<8xi1>
  return %0, %1, %2, %3 : vector<4xi1>, vector<4xi1>, vector<4xi1>, vector<8xi1>
}

func.func @elements_of_broadcast(%v: vector<2x1xf32>) -> (f32, f32, f32, f32) {
  %0 = vector.broadcast %v : vector<2x1xf32> to vector<2x2x2xf32>
  %e:8 = vector.to_elements %0 : vector<2x2x2xf32>
  return %e#1, %e#2, %e#4, %e#7 : f32, f32, f32, f32
}

func.func @type_cast_with_plain_strides(%m: memref<2x4xf32, strided<[4, 1]>>) -> memref<vector<2x4xf32>> {
  %0 = vector.type_cast %m : memref<2x4xf32, strided<[4, 1]>> to memref<vector<2x4xf32>>
  return %0 : memref<vector<2x4xf32>>
}
