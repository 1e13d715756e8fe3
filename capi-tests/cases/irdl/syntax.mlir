// ARGS:
// ARGS: --mlir-print-op-generic
// UPSTREAM: same
irdl.dialect @d {
  irdl.type @t { %0 = irdl.any
   %1 = irdl.is i32 {a}
   %2 = irdl.any_of(%1, %1)
   %3 = irdl.all_of(%2)
   %4 = irdl.parametric @d::@t<%0>
   %5 = irdl.base "!builtin.integer"
   %6 = irdl.base @d::@a
   irdl.parameters(x: %3) }
  irdl.attribute @a {}
  irdl.attribute @b
  irdl.operation @o { %0 = irdl.any
   %r = irdl.region
   %r1 = irdl.region(%0) with size 2
   %r2 = irdl.region()
   %r3 = irdl.region with size 1
   irdl.operands(a: %0, b: optional %0, c: variadic %0, d: single %0)
   irdl.results()
   irdl.attributes {"k" = %0, "l" = %0}
   irdl.regions(r: %r) }
  irdl.operation @p { %0 = irdl.c_pred "x" irdl.attributes }
}
