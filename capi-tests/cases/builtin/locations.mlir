// ARGS: --allow-unregistered-dialect --mlir-print-debuginfo
// ARGS: --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope
// ARGS: --allow-unregistered-dialect --mlir-print-debuginfo --mlir-pretty-debuginfo --mlir-print-local-scope
// UPSTREAM: same
#early = loc("early.c":1:2 to :9)
module {
  "t.a"() {where = loc("attribute")} : () -> () loc(#late)
  "t.b"() ({
  ^bb0(%a: i32 loc(#late), %b: i32 loc("name"(#early))):
    "t.c"() : () -> () loc(callsite("callee" at callsite("f.c":3:4 to 5:6 at unknown)))
  }) : () -> () loc(fused<"tag">[#early, unknown, "f.c":7, #early])
  "t.d"() : () -> () loc(fused[fused["a", "b"], "a"])
  "t.e"() : () -> () loc("huge.c":4000000000:70000)
} loc(unknown)
#late = loc("late.c":8:1)
