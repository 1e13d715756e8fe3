// Folds and patterns of comparisons and of select.
// ARGS: --canonicalize
// UPSTREAM: same
func.func @integers(%a: i8, %b: i8, %c: i1) -> (i1, i1, i1, i1, i1, i1) {
  %true = arith.constant true
  %zero = arith.constant 0 : i8
  %0 = arith.cmpi sle, %a, %a : i8
  %1 = arith.cmpi ult, %zero, %a : i8
  %2 = arith.extsi %c : i1 to i8
  %3 = arith.cmpi ne, %2, %zero : i8
  %4 = arith.cmpi eq, %c, %true : i1
  %5 = arith.extui %a : i8 to i16
  %6 = arith.extui %b : i8 to i16
  %7 = arith.cmpi eq, %5, %6 : i16
  %8 = arith.cmpi sgt, %a, %b : i8
  %9 = arith.xori %8, %true : i1
  return %0, %1, %3, %4, %7, %9 : i1, i1, i1, i1, i1, i1
}

func.func @converted_integers(%a: i8, %wide: i32) -> (i1, i1, i1, i1, i1, i1, i1) {
  %signed = arith.sitofp %a : i8 to f32
  %unsigned = arith.uitofp %a : i8 to f32
  %0 = arith.constant 4.5 : f32
  %1 = arith.cmpf olt, %signed, %0 : f32
  %2 = arith.constant -4.5 : f32
  %3 = arith.cmpf ole, %signed, %2 : f32
  %4 = arith.constant 4.5 : f32
  %5 = arith.cmpf une, %signed, %4 : f32
  %6 = arith.constant 200.0 : f32
  %7 = arith.cmpf ogt, %signed, %6 : f32
  %8 = arith.constant 200.0 : f32
  %9 = arith.cmpf ogt, %unsigned, %8 : f32
  %10 = arith.constant 3.0e7 : f32
  %11 = arith.sitofp %wide : i32 to f32
  %12 = arith.cmpf oeq, %11, %10 : f32
  %13 = arith.constant 0x7FC00000 : f32
  %14 = arith.cmpf ult, %signed, %13 : f32
  return %1, %3, %5, %7, %9, %12, %14 : i1, i1, i1, i1, i1, i1, i1
}

func.func @selects(%c: i1, %a: i8, %b: i8, %d: i8) -> (i8, i8, i8, i8, i8, i8, i8) {
  %true = arith.constant true
  %0 = arith.select %true, %a, %b : i8
  %1 = arith.select %c, %a, %a : i8
  %2 = ub.poison : i8
  %3 = arith.select %c, %2, %b : i8
  %4 = arith.cmpi ne, %b, %a : i8
  %5 = arith.select %4, %a, %b : i8
  %6 = arith.xori %c, %true : i1
  %7 = arith.select %6, %a, %b : i8
  %8 = arith.select %c, %a, %b : i8
  %9 = arith.select %c, %8, %d : i8
  %10 = arith.select %c, %a, %b : i8
  %11 = arith.select %c, %d, %10 : i8
  return %0, %1, %3, %5, %7, %9, %11 : i8, i8, i8, i8, i8, i8, i8
}

func.func @selects_of_constants(%c: i1) -> (i1, i1, i8, i8, vector<2xi8>) {
  %true = arith.constant true
  %false = arith.constant false
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %mask = arith.constant dense<[false, true]> : vector<2xi1>
  %0 = arith.select %c, %true, %false : i1
  %1 = arith.select %c, %false, %true : i1
  %2 = arith.select %c, %one, %zero : i8
  %3 = arith.select %c, %zero, %one : i8
  %4 = arith.constant dense<1> : vector<2xi8>
  %5 = arith.constant dense<[2, 3]> : vector<2xi8>
  %6 = arith.select %mask, %4, %5 : vector<2xi1>, vector<2xi8>
  return %0, %1, %2, %3, %6 : i1, i1, i8, i8, vector<2xi8>
}
