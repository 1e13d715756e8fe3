// Folds and patterns of the casts.
// ARGS: --canonicalize
// UPSTREAM: same
func.func @extensions(%a: i8) -> (i32, i32, i32, i32) {
  %0 = arith.extui %a : i8 to i16
  %1 = arith.extui %0 : i16 to i32
  %2 = arith.extsi %a : i8 to i16
  %3 = arith.extsi %2 : i16 to i32
  %4 = arith.extui %a : i8 to i16
  %5 = arith.extsi %4 : i16 to i32
  %6 = arith.extsi %a : i8 to i16
  %7 = arith.extui %6 : i16 to i32
  return %1, %3, %5, %7 : i32, i32, i32, i32
}

func.func @truncations(%a: i16) -> (i16, i8, i24, i8, i8, i8) {
  %0 = arith.extsi %a : i16 to i32
  %1 = arith.trunci %0 : i32 to i16
  %2 = arith.extsi %a : i16 to i32
  %3 = arith.trunci %2 : i32 to i8
  %4 = arith.extui %a : i16 to i32
  %5 = arith.trunci %4 : i32 to i24
  %6 = arith.trunci %a : i16 to i12
  %7 = arith.trunci %6 : i12 to i8
  %8 = arith.constant 8 : i16
  %9 = arith.shrsi %a, %8 exact : i16
  %10 = arith.trunci %9 : i16 to i8
  %11 = arith.constant 7 : i16
  %12 = arith.shrsi %a, %11 : i16
  %13 = arith.trunci %12 : i16 to i8
  return %1, %3, %5, %7, %10, %13 : i16, i8, i24, i8, i8, i8
}

func.func @indices(%a: i8) -> (i8, index, index, index, index, index) {
  %0 = arith.index_cast %a : i8 to index
  %1 = arith.index_cast %0 : index to i8
  %2 = arith.extsi %a : i8 to i16
  %3 = arith.index_cast %2 : i16 to index
  %4 = arith.extui %a : i8 to i16
  %5 = arith.index_castui %4 : i16 to index
  %6 = arith.extui %a : i8 to i16
  %7 = arith.index_cast %6 : i16 to index
  %8 = arith.constant -3 : i8
  %9 = arith.index_cast %8 : i8 to index
  %10 = arith.constant -3 : i8
  %11 = arith.index_castui %10 : i8 to index
  return %1, %3, %5, %7, %9, %11 : i8, index, index, index, index, index
}

func.func @wide_integer_overflows_either_way(%a: i32) -> f16 {
  %0 = arith.sitofp %a : i32 to f32
  %1 = arith.truncf %0 : f32 to f16
  return %1 : f16
}

func.func @nan_keeps_its_payload() -> f32 {
  %0 = arith.constant 0x7F : f8E4M3FN
  %1 = arith.extf %0 : f8E4M3FN to f32
  return %1 : f32
}

func.func @bits(%a: i16) -> (bf16, i16, i16, vector<2xf16>) {
  %0 = arith.bitcast %a : i16 to f16
  %1 = arith.bitcast %0 : f16 to bf16
  %2 = arith.bitcast %a : i16 to f16
  %3 = arith.bitcast %2 : f16 to i16
  %4 = arith.constant 1.0 : f16
  %5 = arith.bitcast %4 : f16 to i16
  %6 = arith.constant dense<[0, 15360]> : vector<2xi16>
  %7 = arith.bitcast %6 : vector<2xi16> to vector<2xf16>
  return %1, %3, %5, %7 : bf16, i16, i16, vector<2xf16>
}

func.func @floats(%x: f32, %a: i16) -> (f32, f16, f32, f32, f16, f16, f16, f16) {
  %0 = arith.extf %x : f32 to f64
  %1 = arith.truncf %0 : f64 to f32
  %2 = arith.extf %x : f32 to f64
  %3 = arith.truncf %2 : f64 to f16
  %4 = arith.truncf %x fastmath<contract> : f32 to f16
  %5 = arith.extf %4 fastmath<contract> : f16 to f32
  %6 = arith.truncf %x : f32 to f16
  %7 = arith.extf %6 : f16 to f32
  %8 = arith.sitofp %a : i16 to f32
  %9 = arith.truncf %8 : f32 to f16
  %10 = arith.uitofp %a : i16 to f32
  %11 = arith.truncf %10 downward : f32 to f16
  %12 = arith.constant 0.1 : f32
  %13 = arith.truncf %12 : f32 to f16
  %14 = arith.constant 0.5 : f32
  %15 = arith.truncf %14 : f32 to f16
  return %1, %3, %5, %7, %9, %11, %13, %15 : f32, f16, f32, f32, f16, f16, f16, f16
}
