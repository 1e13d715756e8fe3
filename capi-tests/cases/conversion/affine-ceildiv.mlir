// ARGS: --lower-affine
// UPSTREAM: different, it gives the quotient of the least index the wrong sign
func.func @f(%i: index, %n: index) -> index {
  %0 = affine.apply affine_map<(d0)[s0] -> (d0 ceildiv s0)>(%i)[%n]
  return %0 : index
}
