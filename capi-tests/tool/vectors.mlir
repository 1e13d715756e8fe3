// Prints the results of vector ops that only vector-expand takes apart.
!table = vector<2x3xi32>

func.func @scans(%v: !table) {
  %zeros = arith.constant dense<0> : vector<2xi32>
  %0:2 = vector.scan <add>, %v, %zeros {inclusive = true, reduction_dim = 1} : !table, vector<2xi32>
  vector.print %0#0 : !table
  vector.print %0#1 : vector<2xi32>
  %twos = arith.constant dense<2> : vector<3xi32>
  %1:2 = vector.scan <mul>, %v, %twos {inclusive = false, reduction_dim = 0} : !table, vector<3xi32>
  vector.print %1#0 : !table
  %row = vector.extract %v[1] : vector<3xi32> from !table
  %zero = arith.constant dense<0> : vector<i32>
  %2:2 = vector.scan <add>, %row, %zero {inclusive = true, reduction_dim = 0} : vector<3xi32>, vector<i32>
  vector.print %2#0 : vector<3xi32>
  vector.print %2#1 : vector<i32>
  return
}

func.func @positions(%v: !table, %one: index) {
  %0 = vector.extract %v[%one, 0] : i32 from !table
  vector.print %0 : i32
  %1 = vector.insert %0, %v[%one, %one] : i32 into !table
  vector.print %1 : !table
  %row = vector.extract %v[0] : vector<3xi32> from !table
  %2 = vector.insert %row, %v[%one] : vector<3xi32> into !table
  vector.print %2 : !table
  %cube = vector.broadcast %v : !table to vector<1x2x3xi32>
  %3 = vector.insert %0, %cube[0, %one, 2] : i32 into vector<1x2x3xi32>
  vector.print %3 : vector<1x2x3xi32>
  return
}

// The loop inside the scope needs lower-alloca-scopes.
func.func @accesses(%v: !table, %one: index) {
  memref.alloca_scope {
    %c0 = index.constant 0
    %zero = arith.constant 0 : i32
    %m = memref.alloca() : memref<3x4xi32>
    linalg.fill ins(%zero : i32) outs(%m : memref<3x4xi32>)
    vector.store %v, %m[%one, %one] : memref<3x4xi32>, !table
    %0 = affine.vector_load %m[0, 0] : memref<3x4xi32>, !table
    vector.print %0 : !table
    %mask = vector.constant_mask [2, 2] : vector<2x3xi1>
    %1 = vector.maskedload %m[%one, %one], %mask, %v : memref<3x4xi32>, vector<2x3xi1>, !table into !table
    vector.print %1 : !table
    vector.maskedstore %m[%c0, %one], %mask, %v : memref<3x4xi32>, vector<2x3xi1>, !table
    %places = arith.constant dense<[[1, 0, 2], [5, 4, 6]]> : !table
    %some = arith.constant dense<[[true, true, true], [true, true, false]]> : vector<2x3xi1>
    vector.store %0, %m[%c0, %c0] : memref<3x4xi32>, !table
    vector.scatter %m[%c0, %c0] [%places], %some, %v : memref<3x4xi32>, !table, vector<2x3xi1>, !table
    %2 = vector.load %m[%c0, %c0] : memref<3x4xi32>, !table
    vector.print %2 : !table
  }
  return
}

func.func @main() {
  %v = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : !table
  %one = index.constant 1
  call @scans(%v) : (!table) -> ()
  call @positions(%v, %one) : (!table, index) -> ()
  call @accesses(%v, %one) : (!table, index) -> ()
  return
}
