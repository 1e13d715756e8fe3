// ARGS: '--one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops'
// ARGS: '--one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map analysis-heuristic=top-down'
// ARGS: '--one-shot-bufferize=allow-return-allocs-from-loops analysis-heuristic=bottom-up-from-terminators'
// ARGS: '--one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops test-analysis-only'
// ARGS: '--one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops no-analysis-func-filter=loops' --drop-equivalent-buffer-results
// UPSTREAM: same
func.func @loops(%t: tensor<?xf32>, %u: tensor<?xf32>, %n: index, %x: f32) -> (tensor<?xf32>, tensor<?xf32>, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0:3 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t, %b = %u, %sum = %x) -> (tensor<?xf32>, tensor<?xf32>, f32) {
    %e = tensor.extract %u[%i] : tensor<?xf32>
    %scratch = tensor.insert %sum into %u[%i] : tensor<?xf32>
    %next = tensor.insert %e into %a[%i] : tensor<?xf32>
    scf.yield %next, %scratch, %e : tensor<?xf32>, tensor<?xf32>, f32
  }
  return %0#0, %0#1, %0#2 : tensor<?xf32>, tensor<?xf32>, f32
}
func.func @swapping_while(%t: tensor<5xi1>, %u: tensor<5xi1>, %i: index) -> (tensor<5xi1>, tensor<5xi1>) {
  %0:2 = scf.while (%a = %t, %b = %u) : (tensor<5xi1>, tensor<5xi1>) -> (tensor<5xi1>, tensor<5xi1>) {
    %c = tensor.extract %a[%i] : tensor<5xi1>
    scf.condition(%c) %b, %a : tensor<5xi1>, tensor<5xi1>
  } do {
  ^bb0(%a: tensor<5xi1>, %b: tensor<5xi1>):
    %no = arith.constant false
    %next = tensor.insert %no into %a[%i] : tensor<5xi1>
    scf.yield %next, %b : tensor<5xi1>, tensor<5xi1>
  }
  return %0#0, %0#1 : tensor<5xi1>, tensor<5xi1>
}
func.func @conditionals(%t: tensor<4xf32>, %c: i1, %x: f32, %i: index) -> (tensor<4xf32>, tensor<4xf32>) {
  %0 = scf.if %c -> tensor<4xf32> {
    %w = tensor.insert %x into %t[%i] : tensor<4xf32>
    scf.yield %w : tensor<4xf32>
  } else {
    %e = tensor.extract %t[%i] : tensor<4xf32>
    %s = tensor.splat %e : tensor<4xf32>
    scf.yield %s : tensor<4xf32>
  }
  %1 = scf.execute_region -> tensor<4xf32> {
    %s = tensor.splat %x : tensor<4xf32>
    cf.cond_br %c, ^join(%0 : tensor<4xf32>), ^other
  ^other:
    cf.br ^join(%s : tensor<4xf32>)
  ^join(%a: tensor<4xf32>):
    scf.yield %a : tensor<4xf32>
  }
  return %0, %1 : tensor<4xf32>, tensor<4xf32>
}
func.func @parallel(%t: tensor<8xf32>, %shared: tensor<2xf32>, %x: f32) -> tensor<8xf32> {
  %0 = scf.forall (%i) = (0) to (8) step (2) shared_outs(%o = %t) -> tensor<8xf32> {
    %private = linalg.fill ins(%x : f32) outs(%shared : tensor<2xf32>) -> tensor<2xf32>
    %part = tensor.extract_slice %o[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %sum = linalg.add ins(%private, %part : tensor<2xf32>, tensor<2xf32>) outs(%part : tensor<2xf32>) -> tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %sum into %o[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
    }
  }
  return %0 : tensor<8xf32>
}
func.func private @reader(tensor<4xf32> {bufferization.access = "read"})
func.func private @writer(%t: tensor<4xf32>, %fixed: tensor<4xf32> {bufferization.writable = false, bufferization.buffer_layout = affine_map<(i) -> (i)>}, %i: index) -> (tensor<4xf32>, tensor<4xf32>) {
  %x = tensor.extract %fixed[%i] : tensor<4xf32>
  %0 = tensor.insert %x into %t[%i] : tensor<4xf32>
  %1 = tensor.insert %x into %fixed[%i] : tensor<4xf32>
  return %0, %1 : tensor<4xf32>, tensor<4xf32>
}
func.func @caller(%t: tensor<4xf32>, %u: tensor<4xf32>, %i: index) -> tensor<4xf32> {
  %0:2 = call @writer(%t, %u, %i) : (tensor<4xf32>, tensor<4xf32>, index) -> (tensor<4xf32>, tensor<4xf32>)
  call @reader(%t) : (tensor<4xf32>) -> ()
  call @reader(%0#1) : (tensor<4xf32>) -> ()
  return %0#0 : tensor<4xf32>
}
func.func @recursive(%t: tensor<4xf32>) -> tensor<4xf32> {
  %0 = call @recursive(%t) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
