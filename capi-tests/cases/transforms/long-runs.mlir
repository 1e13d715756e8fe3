// Passes that treat long runs of ops in a way of their own.
// ARGS: --allow-unregistered-dialect --mem2reg --control-flow-sink
// UPSTREAM: same
func.func @copies(%x: i32) -> i32 {
  %slot = memref.alloca() : memref<i32>
  memref.store %x, %slot[] : memref<i32>
  %a = memref.load %slot[] : memref<i32>
  memref.store %a, %slot[] : memref<i32>
  %b = memref.load %slot[] : memref<i32>
  memref.store %b, %slot[] : memref<i32>
  %c = memref.load %slot[] : memref<i32>
  "use"(%a, %b) : (i32, i32) -> ()
  return %c : i32
}

func.func @user_sinks_first(%x: i32, %go: i1) {
  %a = arith.addi %x, %x : i32
  %b = arith.muli %a, %x : i32
  scf.if %go {
    "use"(%b) : (i32) -> ()
    "use"(%a) : (i32) -> ()
    "use"(%a) : (i32) -> ()
  }
  return
}
