// ARGS: --canonicalize --allow-unregistered-dialect --mlir-print-local-scope
// UPSTREAM: same
memref.global constant @table : memref<2x2xi8> = dense<[[1, 2], [3, 4]]>

func.func @composes(%n: index, %m: memref<?xf32>) {
  %three = arith.constant 3 : index
  affine.for %i = 0 to 32 step 4 {
    affine.for %j = 0 to 4 {
      %a = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%i, %j)
      %b = affine.apply affine_map<(d0, d1, d2) -> (d0 * 2 + d1 + d2)>(%a, %three, %n)
      %v = affine.load %m[%b] : memref<?xf32>
      affine.store %v, %m[%a mod 4 + %j floordiv 4] : memref<?xf32>
    }
  }
  return
}

func.func @extremes(%a: index, %b: index) -> (index, index) {
  %five = arith.constant 5 : index
  %inner = affine.min affine_map<()[s0] -> (s0 + 1, 16)>()[%a]
  %outer = affine.min affine_map<()[s0, s1] -> (s0, s1, 16)>()[%inner, %b]
  %known = affine.max affine_map<(d0) -> (d0 * 2, 7)>(%five)
  return %outer, %known : index, index
}

func.func @bounds(%x: f32, %y: f32, %n: index) -> (f32, f32, f32) {
  %two = arith.constant 2 : index
  %never = affine.for %i = %two to 2 iter_args(%a = %x) -> f32 {
    %r = "test.next"(%a) : (f32) -> f32
    affine.yield %r : f32
  }
  %swapped:2 = affine.for %i = 0 to %two iter_args(%a = %x, %b = %y) -> (f32, f32) {
    affine.yield %b, %a : f32, f32
  }
  affine.for %i = 0 to 4 {
    affine.for %j = max affine_map<(d0) -> (d0, -1)>(%i) to min affine_map<(d0) -> (d0 + 2, 9)>(%i) {
      affine.if affine_set<(d0) : (d0 - 2 == 0)>(%two) {
        "test.use"(%j) : (index) -> ()
      }
    }
  }
  affine.parallel (%i) = (%two) to (%n + %two) {
    "test.use"(%i) : (index) -> ()
  }
  return %never, %swapped#0, %swapped#1 : f32, f32, f32
}

func.func @constants() -> (i8, index, index, index) {
  %table = memref.get_global @table : memref<2x2xi8>
  %element = affine.load %table[1, 0] : memref<2x2xi8>
  %zero = arith.constant 0 : index
  %negative = arith.constant -7 : index
  %undefined = affine.apply affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%negative, %zero]
  %d:2 = affine.delinearize_index %negative into (4) : index, index
  return %element, %undefined, %d#0, %d#1 : i8, index, index, index
}

func.func @digits(%x: index, %y: index) -> (index, index, index, index, index) {
  %d:3 = affine.delinearize_index %x into (2, 3, 5) : index, index, index
  %joined = affine.linearize_index [%y, %d#1, %d#2] by (3, 5) : index
  %whole = affine.linearize_index disjoint [%x, %y] by (6, 8) : index
  %e:4 = affine.delinearize_index %whole into (6, 1, 2, 4) : index, index, index, index
  return %joined, %e#0, %e#1, %e#2, %e#3 : index, index, index, index, index
}
