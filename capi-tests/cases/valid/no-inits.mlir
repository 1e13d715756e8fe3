// ARGS: --allow-unregistered-dialect --one-shot-bufferize
// UPSTREAM: same
func.func @only_reads(%t: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%t : tensor<4xf32>) {
  ^bb0(%x: f32):
    "t.use"(%x) : (f32) -> ()
    linalg.yield
  }
  return
}
