// ARGS: --allow-unregistered-dialect
// UPSTREAM: different, it cannot read these forms
func.func @no_operand(%x: i32) -> i32 {
  vector.print
  %a, %b = arith.addui_extended %x, %x : i32, i1
  vector.print
  %c:2 = arith.mului_extended %x, %x : i32
  vector.print
  %x : i32
  return %a : i32
}

// The custom form could not bring this body back.
func.func @vector_elements(%m: memref<2xvector<4xf32>>) {
  "linalg.exp"(%m, %m) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%x: vector<4xf32>, %unused: vector<4xf32>):
    %y = math.exp %x : vector<4xf32>
    linalg.yield %y : vector<4xf32>
  }) : (memref<2xvector<4xf32>>, memref<2xvector<4xf32>>) -> ()
  return
}

func.func @no_operands() {
  "linalg.generic"() <{indexing_maps = [], iterator_types = [], operandSegmentSizes = array<i32: 0, 0>}> ({
    linalg.yield
  }) : () -> ()
  return
}

// The name of the next op is not the optional string of this one.
irdl.dialect @d {
  irdl.type @t {
    %any = irdl.base @d::@t
    "t.use"(%any) : (!irdl.attribute) -> ()
  }
}
