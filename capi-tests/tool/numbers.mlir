// Prints the results of arithmetic that LLVM has no instruction for.
func.func @show(%z: complex<f64>) {
  %re = complex.re %z : complex<f64>
  %im = complex.im %z : complex<f64>
  %parts = vector.from_elements %re, %im : vector<2xf64>
  vector.print %parts : vector<2xf64>
  return
}

func.func @complex(%x: complex<f64>, %y: complex<f64>) {
  %three = arith.constant -3 : i32
  %neg = complex.neg %x : complex<f64>
  call @show(%neg) : (complex<f64>) -> ()
  %conj = complex.conj %x : complex<f64>
  call @show(%conj) : (complex<f64>) -> ()
  %sign = complex.sign %x : complex<f64>
  call @show(%sign) : (complex<f64>) -> ()
  %sqrt = complex.sqrt %x : complex<f64>
  call @show(%sqrt) : (complex<f64>) -> ()
  %rsqrt = complex.rsqrt %x : complex<f64>
  call @show(%rsqrt) : (complex<f64>) -> ()
  %exp = complex.exp %x : complex<f64>
  call @show(%exp) : (complex<f64>) -> ()
  %expm1 = complex.expm1 %x : complex<f64>
  call @show(%expm1) : (complex<f64>) -> ()
  %log = complex.log %x : complex<f64>
  call @show(%log) : (complex<f64>) -> ()
  %log1p = complex.log1p %x : complex<f64>
  call @show(%log1p) : (complex<f64>) -> ()
  %sin = complex.sin %x : complex<f64>
  call @show(%sin) : (complex<f64>) -> ()
  %cos = complex.cos %x : complex<f64>
  call @show(%cos) : (complex<f64>) -> ()
  %tan = complex.tan %x : complex<f64>
  call @show(%tan) : (complex<f64>) -> ()
  %tanh = complex.tanh %x : complex<f64>
  call @show(%tanh) : (complex<f64>) -> ()
  %add = complex.add %x, %y : complex<f64>
  call @show(%add) : (complex<f64>) -> ()
  %sub = complex.sub %x, %y : complex<f64>
  call @show(%sub) : (complex<f64>) -> ()
  %mul = complex.mul %x, %y : complex<f64>
  call @show(%mul) : (complex<f64>) -> ()
  %div = complex.div %x, %y : complex<f64>
  call @show(%div) : (complex<f64>) -> ()
  %pow = complex.pow %x, %y : complex<f64>
  call @show(%pow) : (complex<f64>) -> ()
  %atan2 = complex.atan2 %x, %y : complex<f64>
  call @show(%atan2) : (complex<f64>) -> ()
  %powi = complex.powi %x, %three : complex<f64>, i32
  call @show(%powi) : (complex<f64>) -> ()
  %abs = complex.abs %x : complex<f64>
  vector.print %abs : f64
  %angle = complex.angle %x : complex<f64>
  vector.print %angle : f64
  %eq = complex.eq %x, %y : complex<f64>
  vector.print %eq : i1
  %neq = complex.neq %x, %y : complex<f64>
  vector.print %neq : i1
  return
}

func.func @divide(%x: complex<f64>, %y: complex<f64>) {
  %0 = complex.div %x, %y : complex<f64>
  call @show(%0) : (complex<f64>) -> ()
  return
}

func.func @powers(%x: vector<6xi32>, %n: vector<6xi32>) {
  %0 = math.ipowi %x, %n : vector<6xi32>
  vector.print %0 : vector<6xi32>
  %1 = arith.sitofp %x : vector<6xi32> to vector<6xf32>
  %2 = math.fpowi %1, %n : vector<6xf32>, vector<6xi32>
  vector.print %2 : vector<6xf32>
  return
}

// Rounds to each kind of small format, and doubles the numbers in it.
func.func @small(%x: vector<8xf32>) {
  %a0 = arith.truncf %x : vector<8xf32> to vector<8xf8E5M2>
  %b0 = arith.addf %a0, %a0 : vector<8xf8E5M2>
  %c0 = arith.extf %b0 : vector<8xf8E5M2> to vector<8xf32>
  vector.print %c0 : vector<8xf32>
  %a1 = arith.truncf %x : vector<8xf32> to vector<8xf8E4M3FN>
  %b1 = arith.addf %a1, %a1 : vector<8xf8E4M3FN>
  %c1 = arith.extf %b1 : vector<8xf8E4M3FN> to vector<8xf32>
  vector.print %c1 : vector<8xf32>
  %a2 = arith.truncf %x : vector<8xf32> to vector<8xf8E4M3FNUZ>
  %b2 = arith.addf %a2, %a2 : vector<8xf8E4M3FNUZ>
  %c2 = arith.extf %b2 : vector<8xf8E4M3FNUZ> to vector<8xf32>
  vector.print %c2 : vector<8xf32>
  %a3 = arith.truncf %x : vector<8xf32> to vector<8xf4E2M1FN>
  %b3 = arith.addf %a3, %a3 : vector<8xf4E2M1FN>
  %c3 = arith.extf %b3 : vector<8xf4E2M1FN> to vector<8xf32>
  vector.print %c3 : vector<8xf32>
  %scale = arith.truncf %x : vector<8xf32> to vector<8xf8E8M0FNU>
  %scaled = arith.scaling_extf %a0, %scale : vector<8xf8E5M2>, vector<8xf8E8M0FNU> to vector<8xf32>
  vector.print %scaled : vector<8xf32>
  %first = vector.extract %a1[0] : f8E4M3FN from vector<8xf8E4M3FN>
  vector.print %first : f8E4M3FN
  return
}

func.func @halves(%bits: i64) {
  %0 = complex.bitcast %bits : i64 to complex<f32>
  %1 = complex.conj %0 : complex<f32>
  %2 = complex.bitcast %1 : complex<f32> to i64
  vector.print %2 : i64
  return
}

func.func @main() {
  %bits = arith.constant 5 : i64
  call @halves(%bits) : (i64) -> ()
  %x = complex.constant [-0.75, 0.4] : complex<f64>
  %y = complex.constant [2.0, -3.0] : complex<f64>
  call @complex(%x, %y) : (complex<f64>, complex<f64>) -> ()
  call @complex(%y, %x) : (complex<f64>, complex<f64>) -> ()
  %zero = complex.constant [0.0, 0.0] : complex<f64>
  %huge = complex.constant [1.0e300, 1.0e300] : complex<f64>
  %infinite = complex.constant [0x7FF0000000000000 : f64, 0x7FF0000000000000 : f64] : complex<f64>
  call @divide(%huge, %huge) : (complex<f64>, complex<f64>) -> ()
  call @divide(%y, %zero) : (complex<f64>, complex<f64>) -> ()
  call @divide(%y, %infinite) : (complex<f64>, complex<f64>) -> ()
  %bases = arith.constant dense<[3, -2, 2, -1, 1, 0]> : vector<6xi32>
  %exponents = arith.constant dense<[5, 3, -2, -3, -4, 0]> : vector<6xi32>
  call @powers(%bases, %exponents) : (vector<6xi32>, vector<6xi32>) -> ()
  %numbers = arith.constant dense<[1.3, -2.5, 0.003, 0.0, 100.0, 300.0, 50000.0, 0x7FC00000]> : vector<8xf32>
  call @small(%numbers) : (vector<8xf32>) -> ()
  return
}
