// Constants that start globals, and buffers that are not laid out or aligned as the values that are read from them.
memref.global "private" @sparse : memref<2x2xcomplex<f32>> = sparse<[[1, 1]], [(2.0, 3.0)]>
memref.global "private" @resource : memref<2xcomplex<f32>> = dense_resource<parts>
memref.global "private" @odd : memref<2x3xi24> = sparse<[[1, 2], [0, 0]], [6, -1]>
memref.global "private" @stored : memref<2xtf32> = dense<1.5>

func.func @globals(%one: index) {
  %sparse = memref.get_global @sparse : memref<2x2xcomplex<f32>>
  %z = memref.load %sparse[%one, %one] : memref<2x2xcomplex<f32>>
  %a = complex.im %z : complex<f32>
  vector.print %a : f32
  %resource = memref.get_global @resource : memref<2xcomplex<f32>>
  %w = memref.load %resource[%one] : memref<2xcomplex<f32>>
  %b = complex.re %w : complex<f32>
  vector.print %b : f32
  %odd = memref.get_global @odd : memref<2x3xi24>
  %whole = vector.type_cast %odd : memref<2x3xi24> to memref<vector<2x3xi24>>
  %v = memref.load %whole[] : memref<vector<2x3xi24>>
  vector.print %v : vector<2x3xi24>
  %stored = memref.get_global @stored : memref<2xtf32>
  %c = memref.load %stored[%one] : memref<2xtf32>
  vector.print %c : tf32
  return
}

func.func @scalars_of_vectors(%one: index) {
  %rows = memref.alloca() {alignment = 4} : memref<2xvector<3xf32>>
  %row = arith.constant dense<[1.0, 2.0, 3.0]> : vector<3xf32>
  vector.store %row, %rows[%one] : memref<2xvector<3xf32>>, vector<3xf32>
  %scalars = vector.type_cast %rows : memref<2xvector<3xf32>> to memref<2x3xf32>
  %zero = arith.constant 0 : index
  %x = memref.load %scalars[%one, %one] : memref<2x3xf32>
  memref.store %x, %scalars[%one, %zero] : memref<2x3xf32>
  %v = memref.load %rows[%one] : memref<2xvector<3xf32>>
  vector.print %v : vector<3xf32>
  return
}

func.func @copy(%from: memref<i128>, %to: memref<i128>, %lanes: memref<vector<8xi32>>) attributes {no_inline} {
  %x = memref.load %from[] : memref<i128>
  memref.store %x, %to[] : memref<i128>
  %v = memref.load %lanes[] : memref<vector<8xi32>>
  vector.print %v : vector<8xi32>
  return
}

func.func @views() {
  %c8 = arith.constant 8 : index
  %c24 = arith.constant 24 : index
  %bytes = memref.alloc() {alignment = 64} : memref<64xi8>
  %from = memref.view %bytes[%c8][] : memref<64xi8> to memref<i128>
  %to = memref.view %bytes[%c24][] : memref<64xi8> to memref<i128>
  %lanes = memref.view %bytes[%c8][] : memref<64xi8> to memref<vector<8xi32>>
  %x = arith.constant 0x4000000030000000200000001 : i128
  memref.store %x, %from[] : memref<i128>
  call @copy(%from, %to, %lanes) : (memref<i128>, memref<i128>, memref<vector<8xi32>>) -> ()
  %start = memref.extract_aligned_pointer_as_index %bytes : memref<64xi8> -> index
  %address = memref.extract_aligned_pointer_as_index %to : memref<i128> -> index
  %shift = arith.subi %address, %start : index
  vector.print %shift : index
  memref.dealloc %bytes : memref<64xi8>
  return
}

func.func @main() {
  %one = arith.constant 1 : index
  call @globals(%one) : (index) -> ()
  call @scalars_of_vectors(%one) : (index) -> ()
  call @views() : () -> ()
  return
}

{-# dialect_resources: {builtin: {parts: "0x080000000000803F000000400000404000008040"}} #-}
