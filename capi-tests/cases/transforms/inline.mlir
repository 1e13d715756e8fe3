// ARGS: --inline
// ARGS: --inline=default-pipeline= --mlir-print-debuginfo --mlir-print-local-scope
// ARGS: --inline=op-pipelines=func.func(cse) --symbol-dce
// ARGS: --inline=inlining-threshold=70
// UPSTREAM: same
func.func private @square(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  return %y : i32
}
func.func private @fourth(%x: i32) -> i32 {
  %y = call @square(%x) : (i32) -> i32
  %z = call @square(%y) : (i32) -> i32
  return %z : i32
}
func.func private @pick(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^first, ^second
^first:
  return %a : i32
^second:
  return %b : i32
}
func.func private @unused() {
  return
}
func.func private @kept(%x: i32) -> i32 attributes {no_inline} {
  return %x : i32
}
func.func private @countdown(%x: i32) -> i32 {
  %y = call @countdown(%x) : (i32) -> i32
  return %y : i32
}
func.func @caller(%c: i1, %x: i32) -> (i32, i32) {
  %three = arith.constant 3 : i32
  %a = call @fourth(%three) : (i32) -> i32
  %b = call @pick(%c, %a, %x) : (i1, i32, i32) -> i32
  %k = call @kept(%b) : (i32) -> i32
  %r = scf.if %c -> i32 {
    %inner = func.call @pick(%c, %k, %x) : (i1, i32, i32) -> i32
    scf.yield %inner : i32
  } else {
    %down = func.call @countdown(%x) : (i32) -> i32
    scf.yield %down : i32
  }
  %f = func.constant @square : (i32) -> i32
  %s = func.call_indirect %f(%r) : (i32) -> i32
  return %r, %s : i32, i32
}

func.func private @by_dimension(%m: memref<?xf32>, %i: index) -> f32 {
  %v = affine.load %m[%i + 1] : memref<?xf32>
  return %v : f32
}
func.func private @by_symbol(%m: memref<?xf32>, %i: index) -> f32 {
  %v = affine.load %m[symbol(%i) + 1] : memref<?xf32>
  return %v : f32
}
func.func @into_a_loop(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %b = func.call @by_symbol(%m, %n) : (memref<?xf32>, index) -> f32
    %c = func.call @by_dimension(%m, %n) : (memref<?xf32>, index) -> f32
    %e = arith.addf %b, %c : f32
    affine.store %e, %m[%i] : memref<?xf32>
  }
  return
}
