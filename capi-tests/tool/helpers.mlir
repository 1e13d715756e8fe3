// Calls each kind of mlirc-run's helpers.
func.func private @printMemrefF32(tensor<*xf32>)
func.func private @printMemrefI64(memref<*xi64>)
func.func private @printMemrefC64(memref<*xcomplex<f64>>)
func.func private @printMemrefBF16(memref<*xbf16>) attributes {llvm.emit_c_interface}
func.func private @printMemrefShapeI32(memref<*xi32>) attributes {llvm.emit_c_interface}
func.func private @printMemref1dI32(memref<3xi32>) attributes {llvm.emit_c_interface}
func.func private @printMemrefVector4x4xf32(memref<1x1xvector<4x4xf32>>) attributes {llvm.emit_c_interface}
func.func private @verifyMemRefI32(memref<*xi32>, memref<*xi32>) -> i64 attributes {llvm.emit_c_interface}
func.func private @verifyMemRefF64(memref<*xf64>, memref<*xf64>) -> i64 attributes {llvm.emit_c_interface}
func.func private @shuffle(memref<?xi64>, !llvm.ptr) attributes {llvm.emit_c_interface}
func.func private @stdSortI64(i64, memref<?xi64>) attributes {llvm.emit_c_interface}
func.func private @rtsrand(i64) -> !llvm.ptr
func.func private @rtdrand(!llvm.ptr)
func.func private @rtclock() -> f64
func.func private @printI64(i64)
func.func private @printU64(i64)
func.func private @printF16(i16)
func.func private @printComma()
func.func private @printNewline()

memref.global constant @first : memref<3xi32> = dense<[1, 2, 3]>
memref.global constant @second : memref<3xi32> = dense<[1, 7, 3]>
memref.global constant @complex : memref<complex<f64>> = dense<(1.5, -2.0)>
memref.global constant @doubles : memref<2xf64> = dense<[1.00390625000001, 1.00390625]>
memref.global constant @rows : memref<2x2xi64> = dense<[[1, 2], [3, 4]]>

func.func @tensors() {
  %a = arith.constant dense<[[[1.0, 2.5], [3.0, 4.0]], [[5.0, 6.0], [7.0, 1.0e10]]]> : tensor<2x2x2xf32>
  %b = arith.addf %a, %a : tensor<2x2x2xf32>
  %0 = tensor.cast %b : tensor<2x2x2xf32> to tensor<*xf32>
  call @printMemrefF32(%0) : (tensor<*xf32>) -> ()
  return
}

func.func @memrefs() {
  %c = memref.get_global @complex : memref<complex<f64>>
  %0 = memref.cast %c : memref<complex<f64>> to memref<*xcomplex<f64>>
  call @printMemrefC64(%0) : (memref<*xcomplex<f64>>) -> ()

  %rows = memref.get_global @rows : memref<2x2xi64>
  %columns = memref.transpose %rows (i, j) -> (j, i) : memref<2x2xi64> to memref<2x2xi64, strided<[1, 2]>>
  %copy = memref.alloca() : memref<2x2xi64>
  memref.copy %columns, %copy : memref<2x2xi64, strided<[1, 2]>> to memref<2x2xi64>
  %1 = memref.cast %copy : memref<2x2xi64> to memref<*xi64>
  call @printMemrefI64(%1) : (memref<*xi64>) -> ()

  %zero = arith.constant 0 : index
  %vectors = memref.alloca() : memref<1x1xvector<4x4xf32>>
  %v = arith.constant dense<0.5> : vector<4x4xf32>
  memref.store %v, %vectors[%zero, %zero] : memref<1x1xvector<4x4xf32>>
  call @printMemrefVector4x4xf32(%vectors) : (memref<1x1xvector<4x4xf32>>) -> ()
  return
}

// The first number is just over a tie, which rounding to f32 on the way would hide.
func.func @rounding() {
  %doubles = memref.get_global @doubles : memref<2xf64>
  %halves = memref.alloca() : memref<2xbf16>
  affine.for %i = 0 to 2 {
    %x = affine.load %doubles[%i] : memref<2xf64>
    %y = arith.truncf %x : f64 to bf16
    affine.store %y, %halves[%i] : memref<2xbf16>
  }
  %0 = memref.cast %halves : memref<2xbf16> to memref<*xbf16>
  call @printMemrefBF16(%0) : (memref<*xbf16>) -> ()
  %least = arith.constant 0x8001 : i16
  call @printF16(%least) : (i16) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @comparing() {
  %first = memref.get_global @first : memref<3xi32>
  %second = memref.get_global @second : memref<3xi32>
  %0 = memref.cast %first : memref<3xi32> to memref<*xi32>
  %1 = memref.cast %second : memref<3xi32> to memref<*xi32>
  call @printMemref1dI32(%first) : (memref<3xi32>) -> ()
  call @printMemrefShapeI32(%0) : (memref<*xi32>) -> ()
  %differences = call @verifyMemRefI32(%0, %1) : (memref<*xi32>, memref<*xi32>) -> i64
  call @printI64(%differences) : (i64) -> ()
  call @printComma() : () -> ()
  %doubles = memref.get_global @doubles : memref<2xf64>
  %2 = memref.cast %doubles : memref<2xf64> to memref<*xf64>
  %none = call @verifyMemRefF64(%2, %2) : (memref<*xf64>, memref<*xf64>) -> i64
  call @printU64(%none) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @sorting() {
  %count = arith.constant 5 : i64
  %fixed = memref.alloca() : memref<5xi64>
  %list = memref.cast %fixed : memref<5xi64> to memref<?xi64>
  %generator = call @rtsrand(%count) : (i64) -> !llvm.ptr
  call @shuffle(%list, %generator) : (memref<?xi64>, !llvm.ptr) -> ()
  call @rtdrand(%generator) : (!llvm.ptr) -> ()
  call @stdSortI64(%count, %list) : (i64, memref<?xi64>) -> ()
  %0 = memref.cast %list : memref<?xi64> to memref<*xi64>
  call @printMemrefI64(%0) : (memref<*xi64>) -> ()
  return
}

func.func @main() -> i32 {
  %start = call @rtclock() : () -> f64
  call @tensors() : () -> ()
  call @memrefs() : () -> ()
  call @rounding() : () -> ()
  call @comparing() : () -> ()
  call @sorting() : () -> ()
  %end = call @rtclock() : () -> f64
  %0 = arith.cmpf olt, %start, %end : f64
  %1 = arith.extui %0 : i1 to i32
  return %1 : i32
}
