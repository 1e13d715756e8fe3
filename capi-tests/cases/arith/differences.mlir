// Where MLIR 22.1 changes what a program computes, crashes or makes invalid IR.
// ARGS: --canonicalize
// UPSTREAM: different, it crashes, and keeps flags that no longer hold
// 100 + 100 wraps around, so the sum loses nsw; 3 - 5 does too, so the second loses nuw.
func.func @flags_of_reassociation(%a: i8) -> (i8, i8) {
  %three = arith.constant 3 : i8
  %five = arith.constant 5 : i8
  %0 = arith.constant 100 : i8
  %1 = arith.addi %a, %0 overflow<nsw, nuw> : i8
  %2 = arith.addi %1, %0 overflow<nsw, nuw> : i8
  %3 = arith.subi %a, %five overflow<nsw, nuw> : i8
  %4 = arith.addi %3, %three overflow<nsw, nuw> : i8
  return %2, %4 : i8, i8
}

// The flags say nothing of the bits that the first op dropped or filled in.
func.func @flags_of_truncation(%a: i16) -> (i8, i8) {
  %0 = arith.trunci %a overflow<nuw> : i16 to i12
  %1 = arith.trunci %0 overflow<nsw, nuw> : i12 to i8
  %2 = arith.constant 8 : i16
  %3 = arith.shrsi %a, %2 : i16
  %4 = arith.trunci %3 overflow<nsw> : i16 to i8
  return %1, %4 : i8, i8
}

func.func @lossy_round_trips(%i: index, %wide: i128) -> (index, i128) {
  %0 = arith.index_cast %i : index to i8
  %1 = arith.index_cast %0 : i8 to index
  %2 = arith.index_castui %wide : i128 to index
  %3 = arith.index_castui %2 : index to i128
  return %1, %3 : index, i128
}

func.func @two_roundings(%a: i64) -> (f32) {
  %0 = arith.sitofp %a : i64 to f64
  %1 = arith.truncf %0 : f64 to f32
  return %1 : f32
}

func.func @extended(%i: index, %a: i8) -> (index, index, i8, i1) {
  %0 = arith.constant 1 : index
  %1:2 = arith.mulsi_extended %i, %0 : index
  %2 = ub.poison : i8
  %3:2 = arith.addui_extended %a, %2 : i8, i1
  return %1#0, %1#1, %3#0, %3#1 : index, index, i8, i1
}

func.func @dynamic_shape(%t: tensor<?xi8>) -> (tensor<?xi8>, tensor<?xi1>) {
  %0 = arith.xori %t, %t : tensor<?xi8>
  %1 = arith.cmpi eq, %t, %t : tensor<?xi8>
  return %0, %1 : tensor<?xi8>, tensor<?xi1>
}

func.func @constant_predicate(%a: i8) -> (i1) {
  %0 = arith.sitofp %a : i8 to f32
  %1 = arith.constant 2.0 : f32
  %2 = arith.cmpf true, %0, %1 : f32
  return %2 : i1
}
