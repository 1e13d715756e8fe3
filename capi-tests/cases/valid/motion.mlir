// ARGS: --allow-unregistered-dialect --control-flow-sink --convert-scf-to-cf
// UPSTREAM: different, it makes invalid IR
// Inside the conditional, the cast would be no symbol.
func.func @sink(%c: i1, %n: i32, %m: memref<?xi32>) {
  %i = arith.index_cast %n : i32 to index
  affine.if affine_set<() : (0 == 0)>() {
    affine.store %n, %m[symbol(%i)] : memref<?xi32>
  }
  return
}

// Several blocks would each need a terminator.
func.func @no_terminator(%c: i1) {
  "t.region"() ({
    scf.if %c { "t.effect"() : () -> () }
  }) : () -> ()
  return
}

// And they would each have to define a value before it is used.
func.func @graph(%c: i1) {
  "t.region"() ({
    scf.if %c { "t.use"(%late) : (i8) -> () }
    %late = "t.source"() : () -> i8
  }) : () -> ()
  return
}
