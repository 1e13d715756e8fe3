// ARGS: --allow-unregistered-dialect --canonicalize
// ARGS: --allow-unregistered-dialect '--pass-pipeline=builtin.module(affine-loop-unroll{unroll-factor=-1})'
// UPSTREAM: different, it defines the symbol twice
// Each body stays inside its op, since the module has that name already.
"t.global"() {sym_name = "taken"} : () -> ()
%true = arith.constant true
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
affine.for %i = 0 to 2 { "t.global"() {sym_name = "taken"} : () -> () }
affine.if affine_set<() : (0 == 0)>() { "t.global"() {sym_name = "taken"} : () -> () }
scf.if %true { "t.global"() {sym_name = "taken"} : () -> () }
scf.for %i = %c0 to %c1 step %c1 { "t.global"() {sym_name = "taken"} : () -> () }
scf.forall (%i) in (1) { "t.global"() {sym_name = "taken"} : () -> () }
scf.parallel (%i) = (%c0) to (%c1) step (%c1) { "t.global"() {sym_name = "taken"} : () -> () }
scf.execute_region {
  "t.global"() {sym_name = "taken"} : () -> ()
  scf.yield
}
memref.alloca_scope {
  %x = "t.source"() : () -> i8
  %y = arith.addi %x, %x {sym_name = "taken"} : i8
  "t.use"(%y) : (i8) -> ()
}
