// Smooths a signal, and adds up windows of it. It prints 57, 11 and 4.
//
//   mlirc-run --load-dialect-plugin=signal-plugin.so example.mlir

func.func private @smooth(%input: tensor<9xf32>) -> tensor<7xf32> {
  %taps = arith.constant dense<[0.5, 1.0, 1.5]> : tensor<3xf32>
  %zeros = arith.constant dense<0.0> : tensor<7xf32>
  %output = signal.filter %input, %taps into %zeros : (tensor<9xf32>, tensor<3xf32>, tensor<7xf32>) -> tensor<7xf32>
  return %output : tensor<7xf32>
}

// The sum of the first `count` samples of a span, but of at least one and at most three.
func.func private @sum(%buffer: memref<?xf32>, %span: !signal.span, %count: index) -> f32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %window = signal.window %buffer[%span]
  %end = signal.clamp %count in 1 to 3
  %total = signal.cell
  cf.br ^next(%zero : index)
^next(%i: index):
  %sample = memref.load %window[%i] : memref<?xf32, strided<[1], offset: ?>>
  %before = signal.get %total
  %after = arith.addf %before, %sample : f32
  signal.set %after, %total
  %following = arith.addi %i, %one : index
  %more = arith.cmpi slt, %following, %end : index
  cf.cond_br %more, ^next(%following : index), ^done
^done:
  %result = signal.get %total
  return %result : f32
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c7 = arith.constant 7 : index
  %input = arith.constant dense<[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]> : tensor<9xf32>
  %smooth = call @smooth(%input) : (tensor<9xf32>) -> tensor<7xf32>
  %buffer = memref.alloc(%c7) : memref<?xf32>
  scf.for %i = %c0 to %c7 step %c1 {
    %sample = tensor.extract %smooth[%i] : tensor<7xf32>
    memref.store %sample, %buffer[%i] : memref<?xf32>
  }
  %head = signal.span %c0, %c4
  %rest = arith.subi %c7, %c4 : index
  %tail = signal.span %c4, %rest
  %a = call @sum(%buffer, %tail, %c7) : (memref<?xf32>, !signal.span, index) -> f32
  %b = call @sum(%buffer, %head, %c2) : (memref<?xf32>, !signal.span, index) -> f32
  %c = call @sum(%buffer, %head, %c0) : (memref<?xf32>, !signal.span, index) -> f32
  memref.dealloc %buffer : memref<?xf32>
  vector.print %a : f32
  vector.print %b : f32
  vector.print %c : f32
  return
}
