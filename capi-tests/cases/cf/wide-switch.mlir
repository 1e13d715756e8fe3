// A switch with many cases loses its dead operands all at once.
// ARGS: --allow-unregistered-dialect --canonicalize
// ARGS: --allow-unregistered-dialect --canonicalize=region-simplify=aggressive
// UPSTREAM: same
func.func @cf_switch(%flag: i32, %x: i32, %y: i32) {
  cf.switch %flag : i32, [
    default: ^a(%flag, %flag : i32, i32),
    0: ^a(%x, %x : i32, i32),
    1: ^b(%y, %y : i32, i32),
    2: ^c(%x, %y : i32, i32),
    3: ^a(%y, %x : i32, i32),
    4: ^b(%x, %y : i32, i32),
    5: ^c(%y, %y : i32, i32),
    6: ^a(%x, %x : i32, i32),
    7: ^b(%y, %y : i32, i32),
    8: ^c(%x, %y : i32, i32),
    9: ^a(%y, %x : i32, i32),
    10: ^b(%x, %y : i32, i32),
    11: ^c(%y, %y : i32, i32),
    12: ^a(%x, %x : i32, i32),
    13: ^b(%y, %y : i32, i32),
    14: ^c(%x, %y : i32, i32),
    15: ^a(%y, %x : i32, i32),
    16: ^b(%x, %y : i32, i32),
    17: ^c(%y, %y : i32, i32)
  ]
^a(%a0: i32, %a1: i32):
  "use"(%a1) : (i32) -> ()
  return
^b(%b0: i32, %b1: i32):
  "use"(%b0) : (i32) -> ()
  return
^c(%c0: i32, %c1: i32):
  "other"() : () -> ()
  return
}

llvm.func @llvm_switch(%flag: i32, %x: i32, %y: i32) {
  llvm.switch %flag : i32, ^a(%flag, %flag : i32, i32) [
    0: ^a(%x, %x : i32, i32),
    1: ^b(%y, %y : i32, i32),
    2: ^c(%x, %y : i32, i32),
    3: ^a(%y, %x : i32, i32),
    4: ^b(%x, %y : i32, i32),
    5: ^c(%y, %y : i32, i32),
    6: ^a(%x, %x : i32, i32),
    7: ^b(%y, %y : i32, i32),
    8: ^c(%x, %y : i32, i32),
    9: ^a(%y, %x : i32, i32),
    10: ^b(%x, %y : i32, i32),
    11: ^c(%y, %y : i32, i32),
    12: ^a(%x, %x : i32, i32),
    13: ^b(%y, %y : i32, i32),
    14: ^c(%x, %y : i32, i32),
    15: ^a(%y, %x : i32, i32),
    16: ^b(%x, %y : i32, i32),
    17: ^c(%y, %y : i32, i32)
  ]
^a(%a0: i32, %a1: i32):
  "use"(%a1) : (i32) -> ()
  llvm.return
^b(%b0: i32, %b1: i32):
  "use"(%b0) : (i32) -> ()
  llvm.return
^c(%c0: i32, %c1: i32):
  "other"() : () -> ()
  llvm.return
}
