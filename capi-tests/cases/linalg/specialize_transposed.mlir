// A product whose output is transposed, or both of whose inputs are, stays generic.
// ARGS: --linalg-generalize-named-ops --linalg-specialize-generic-ops
// UPSTREAM: same
#mk = affine_map<(m, n, k) -> (m, k)>
#km = affine_map<(m, n, k) -> (k, m)>
#kn = affine_map<(m, n, k) -> (k, n)>
#nk = affine_map<(m, n, k) -> (n, k)>
#mn = affine_map<(m, n, k) -> (m, n)>
#nm = affine_map<(m, n, k) -> (n, m)>
!square = memref<4x4xf32>
func.func @products(%a: !square, %b: !square, %c: !square) {
  linalg.contract indexing_maps = [#mk, #kn, #mn] ins(%a, %b : !square, !square) outs(%c : !square)
  linalg.contract indexing_maps = [#km, #nk, #mn] ins(%a, %b : !square, !square) outs(%c : !square)
  linalg.contract indexing_maps = [#mk, #kn, #nm] ins(%a, %b : !square, !square) outs(%c : !square)
  return
}
