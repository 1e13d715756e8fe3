// ARGS: --assume-like-mlir --allow-unregistered-dialect --convert-vector-to-llvm
// ARGS: --assume-like-mlir --allow-unregistered-dialect '--convert-vector-to-llvm=use-vector-alignment reassociate-fp-reductions force-32bit-vector-indices=false'
// UPSTREAM: same
func.func @direct(%x: f32, %v: vector<4xf32>, %w: vector<2x3xf32>, %i: index, %s: vector<[4]xf32>, %z: vector<f32>, %m: vector<4xi1>, %sm: vector<[4]xi1>, %iv: vector<4xi32>, %M: memref<?x4xf32>, %N: memref<4x4xf32>, %b: i1, %h: f16, %u: ui8, %k: i32, %bf: bf16) {
  %0 = vector.broadcast %x : f32 to vector<4xf32>
  %1 = vector.broadcast %x : f32 to vector<2x3xf32>
  %2 = vector.broadcast %x : f32 to vector<f32>
  "t.use"(%0,%1,%2) : (vector<4xf32>,vector<2x3xf32>,vector<f32>) -> ()
  %3 = vector.extract %w[1, %i] : f32 from vector<2x3xf32>
  %4 = vector.extract %z[] : f32 from vector<f32>
  %5 = vector.insert %x, %w[1, 2] : f32 into vector<2x3xf32>
  %6 = vector.insert %x, %z[] : f32 into vector<f32>
  "t.use"(%3,%4,%5,%6) : (f32,f32,vector<2x3xf32>,vector<f32>) -> ()
  %7 = vector.shuffle %w, %w [0, 3, 1] : vector<2x3xf32>, vector<2x3xf32>
  %y = vector.from_elements %x, %3 : vector<2xf32>
  %8 = vector.shuffle %v, %y [0, 5] : vector<4xf32>, vector<2xf32>
  %e:4 = vector.to_elements %v : vector<4xf32>
  "t.use"(%7,%8,%e#1) : (vector<3x3xf32>,vector<2xf32>,f32) -> ()
  %9 = vector.reduction <add>, %v : vector<4xf32> into f32
  %10 = vector.reduction <minimumf>, %v, %x fastmath<nnan> : vector<4xf32> into f32
  %11 = vector.reduction <minsi>, %iv, %k : vector<4xi32> into i32
  %12 = vector.mask %m { vector.reduction <add>, %v, %x : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %13 = vector.mask %sm { vector.reduction <minnumf>, %s : vector<[4]xf32> into f32 } : vector<[4]xi1> -> f32
  %14 = vector.mask %m { vector.reduction <maxnumf>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %15 = vector.mask %m { vector.reduction <mul>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %16 = vector.reduction <maxnumf>, %v, %x : vector<4xf32> into f32
  "t.use"(%9,%10,%11,%12,%13,%14,%15,%16) : (f32,f32,i32,f32,f32,f32,f32,f32) -> ()
  %20 = vector.load %M[%i, %i] {nontemporal = true} : memref<?x4xf32>, vector<4xf32>
  %21 = vector.maskedload %M[%i, %i], %m, %v : memref<?x4xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %22 = vector.gather %M[%i, %i][%iv], %m, %v : memref<?x4xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %23 = vector.expandload %M[%i, %i], %m, %v {alignment = 8} : memref<?x4xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %M[%i, %i], %m, %v {alignment = 8} : memref<?x4xf32>, vector<4xi1>, vector<4xf32>
  vector.compressstore %M[%i, %i], %m, %v : memref<?x4xf32>, vector<4xi1>, vector<4xf32>
  %24 = vector.type_cast %N : memref<4x4xf32> to memref<vector<4x4xf32>>
  "t.use"(%20,%21,%22,%23,%24) : (vector<4xf32>,vector<4xf32>,vector<4xf32>,vector<4xf32>,memref<vector<4x4xf32>>) -> ()
  %30 = vector.create_mask %i : vector<[4]xi1>
  %31 = vector.step : vector<[4]xindex>
  %32 = vector.vscale
  %33 = vector.interleave %s, %s : vector<[4]xf32> -> vector<[8]xf32>
  %34, %35 = vector.deinterleave %s : vector<[4]xf32> -> vector<[2]xf32>
  %36, %37 = vector.deinterleave %v : vector<4xf32> -> vector<2xf32>
  %38 = vector.create_mask %i : vector<4xi1>
  "t.use"(%30,%31,%32,%33,%34,%36,%38) : (vector<[4]xi1>,vector<[4]xindex>,index,vector<[8]xf32>,vector<[2]xf32>,vector<2xf32>,vector<4xi1>) -> ()
  vector.print %b : i1
  vector.print %h : f16 punctuation <comma>
  vector.print %bf : bf16 punctuation <open>
  vector.print %u : ui8 punctuation <close>
  vector.print %i : index
  vector.print %k : i32
  vector.print str "hi"
  vector.print str "hi"
  return
}
func.func @rest(%s: vector<[4]xi32>, %v: vector<4xi32>, %m: vector<4xi1>, %M: memref<?xi32>, %i: index, %k: i32) -> (vector<2xi64>, vector<8xi32>, i32, i32, vector<[4]xi32>) {
  %0 = vector.bitcast %v : vector<4xi32> to vector<2xi64>
  %1 = vector.interleave %v, %v : vector<4xi32> -> vector<8xi32>
  %2 = vector.mask %m { vector.reduction <minsi>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  %3 = vector.reduction <xor>, %v, %k : vector<4xi32> into i32
  %4 = vector.scalable.extract %s[0] : vector<2xi32> from vector<[4]xi32>
  %5 = vector.scalable.insert %4, %s[2] : vector<2xi32> into vector<[4]xi32>
  vector.store %v, %M[%i] : memref<?xi32>, vector<4xi32>
  vector.maskedstore %M[%i], %m, %v : memref<?xi32>, vector<4xi1>, vector<4xi32>
  vector.scatter %M[%i][%v], %m, %v {alignment = 16} : memref<?xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32>
  return %0, %1, %2, %3, %5 : vector<2xi64>, vector<8xi32>, i32, i32, vector<[4]xi32>
}
