// Folds and patterns of the ops on integers.
// ARGS: --canonicalize
// UPSTREAM: same
func.func @identities(%a: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %ones = arith.constant -1 : i8
  %0 = arith.addi %zero, %a : i8
  %1 = arith.subi %a, %zero : i8
  %2 = arith.subi %a, %a : i8
  %3 = arith.muli %a, %zero : i8
  %4 = arith.muli %one, %a : i8
  %5 = arith.shli %a, %zero : i8
  %6 = arith.shrsi %a, %zero : i8
  %7 = arith.shrui %a, %zero : i8
  return %0, %1, %2, %3, %4, %5, %6, %7 : i8, i8, i8, i8, i8, i8, i8, i8
}

func.func @cancelling(%a: i8, %b: i8) -> (i8, i8, i8, i8, i8) {
  %0 = arith.subi %a, %b : i8
  %1 = arith.addi %0, %b : i8
  %2 = arith.subi %a, %b : i8
  %3 = arith.addi %b, %2 : i8
  %4 = arith.addi %a, %b : i8
  %5 = arith.subi %4, %a : i8
  %6 = arith.addi %a, %b : i8
  %7 = arith.subi %6, %b : i8
  %8 = arith.subi %a, %b overflow<nsw, nuw> : i8
  %9 = arith.subi %8, %a overflow<nsw> : i8
  return %1, %3, %5, %7, %9 : i8, i8, i8, i8, i8
}

func.func @negated(%a: i8, %b: i8) -> (i8, i8) {
  %ones = arith.constant -1 : i8
  %0 = arith.muli %b, %ones : i8
  %1 = arith.addi %a, %0 : i8
  %2 = arith.muli %a, %ones overflow<nsw> : i8
  %3 = arith.addi %2, %b overflow<nsw> : i8
  return %1, %3 : i8, i8
}

func.func @reassociated_sums(%a: i8) -> (i8, i8, i8, i8) {
  %three = arith.constant 3 : i8
  %five = arith.constant 5 : i8
  %0 = arith.addi %a, %three overflow<nsw, nuw> : i8
  %1 = arith.addi %0, %five overflow<nuw> : i8
  %2 = arith.subi %a, %three overflow<nsw, nuw> : i8
  %3 = arith.addi %2, %five overflow<nsw, nuw> : i8
  %4 = arith.subi %three, %a overflow<nsw, nuw> : i8
  %5 = arith.addi %4, %five overflow<nsw, nuw> : i8
  %6 = arith.muli %a, %three overflow<nsw, nuw> : i8
  %7 = arith.muli %6, %five overflow<nsw, nuw> : i8
  return %1, %3, %5, %7 : i8, i8, i8, i8
}

func.func @reassociated_differences(%a: i8) -> (i8, i8, i8, i8, i8, i8) {
  %three = arith.constant 3 : i8
  %five = arith.constant 5 : i8
  %0 = arith.addi %a, %three overflow<nsw, nuw> : i8
  %1 = arith.subi %five, %0 overflow<nsw, nuw> : i8
  %2 = arith.addi %a, %three overflow<nsw, nuw> : i8
  %3 = arith.subi %2, %five overflow<nsw, nuw> : i8
  %4 = arith.subi %a, %three overflow<nsw, nuw> : i8
  %5 = arith.subi %five, %4 overflow<nsw, nuw> : i8
  %6 = arith.subi %three, %a overflow<nsw, nuw> : i8
  %7 = arith.subi %five, %6 overflow<nsw, nuw> : i8
  %8 = arith.subi %a, %three overflow<nsw, nuw> : i8
  %9 = arith.subi %8, %five overflow<nsw, nuw> : i8
  %10 = arith.subi %three, %a overflow<nsw, nuw> : i8
  %11 = arith.subi %10, %five overflow<nsw, nuw> : i8
  return %1, %3, %5, %7, %9, %11 : i8, i8, i8, i8, i8, i8
}

func.func @divisions(%a: i8, %b: i8) -> (i8, i8, i8, i8, i8, i8, i8) {
  %one = arith.constant 1 : i8
  %0 = arith.divsi %a, %one : i8
  %1 = arith.ceildivui %a, %one : i8
  %2 = arith.floordivsi %a, %one : i8
  %3 = arith.remsi %a, %one : i8
  %4 = arith.muli %a, %b overflow<nsw> : i8
  %5 = arith.divsi %4, %a : i8
  %6 = arith.muli %a, %b overflow<nuw> : i8
  %7 = arith.divui %6, %b : i8
  %8 = arith.muli %a, %b overflow<nuw> : i8
  %9 = arith.divsi %8, %b : i8
  return %0, %1, %2, %3, %5, %7, %9 : i8, i8, i8, i8, i8, i8, i8
}

func.func @undefined_stays() -> (i8, i8, i8, i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %ones = arith.constant -1 : i8
  %least = arith.constant -128 : i8
  %0 = arith.divui %one, %zero : i8
  %1 = arith.remsi %ones, %zero : i8
  %2 = arith.divsi %least, %ones : i8
  %3 = arith.shli %one, %ones : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

func.func @logic(%a: i8, %b: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %ones = arith.constant -1 : i8
  %0 = arith.andi %a, %zero : i8
  %1 = arith.andi %a, %ones : i8
  %2 = arith.xori %a, %ones : i8
  %3 = arith.andi %2, %a : i8
  %4 = arith.andi %a, %b : i8
  %5 = arith.andi %b, %4 : i8
  %6 = arith.ori %a, %ones : i8
  %7 = arith.ori %a, %a : i8
  %8 = arith.xori %a, %ones : i8
  %9 = arith.ori %a, %8 : i8
  %10 = arith.xori %a, %a : i8
  %11 = arith.xori %a, %b : i8
  %12 = arith.xori %a, %11 : i8
  return %0, %1, %3, %5, %6, %7, %9, %10, %12 : i8, i8, i8, i8, i8, i8, i8, i8, i8
}

func.func @logic_on_extensions(%a: i8, %b: i8) -> (i16, i16, i16) {
  %0 = arith.extui %a : i8 to i16
  %1 = arith.extui %b : i8 to i16
  %2 = arith.andi %0, %1 : i16
  %3 = arith.extsi %a : i8 to i16
  %4 = arith.extsi %b : i8 to i16
  %5 = arith.xori %3, %4 : i16
  %6 = arith.extsi %a : i8 to i16
  %7 = arith.extui %b : i8 to i16
  %8 = arith.ori %6, %7 : i16
  return %2, %5, %8 : i16, i16, i16
}

func.func @extrema(%a: i8) -> (i8, i8, i8, i8, i8, i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %ones = arith.constant -1 : i8
  %greatest = arith.constant 127 : i8
  %0 = arith.maxsi %a, %greatest : i8
  %1 = arith.minsi %a, %greatest : i8
  %2 = arith.maxui %a, %zero : i8
  %3 = arith.minui %a, %zero : i8
  %4 = arith.maxui %a, %ones : i8
  %5 = arith.minsi %a, %a : i8
  return %0, %1, %2, %3, %4, %5 : i8, i8, i8, i8, i8, i8
}

func.func @extended(%a: i8, %b: i8) -> (i8, i1, i8, i8, i8, i8, i8, i8, i8, i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %ones = arith.constant -1 : i8
  %0:2 = arith.addui_extended %a, %zero : i8, i1
  %1:2 = arith.addui_extended %a, %b : i8, i1
  %2:2 = arith.mului_extended %a, %one : i8
  %3:2 = arith.mulsi_extended %a, %one : i8
  %4:2 = arith.mulsi_extended %zero, %a : i8
  %5:2 = arith.mulsi_extended %a, %b : i8
  return %0#0, %0#1, %1#0, %2#0, %2#1, %3#0, %3#1, %4#0, %4#1, %5#0 : i8, i1, i8, i8, i8, i8, i8, i8, i8, i8
}

func.func @elements(%a: vector<2xi8>) -> (vector<2xi8>, vector<2xi8>, vector<2xi8>, vector<2xi8>) {
  %dense = arith.constant dense<[3, -4]> : vector<2xi8>
  %splat = arith.constant dense<2> : vector<2xi8>
  %sparse = arith.constant sparse<[[1]], [7]> : vector<2xi8>
  %poison = ub.poison : vector<2xi8>
  %0 = arith.muli %dense, %splat : vector<2xi8>
  %1 = arith.addi %sparse, %dense : vector<2xi8>
  %2 = arith.divsi %dense, %sparse : vector<2xi8>
  %3 = arith.subi %a, %poison : vector<2xi8>
  return %0, %1, %2, %3 : vector<2xi8>, vector<2xi8>, vector<2xi8>, vector<2xi8>
}
