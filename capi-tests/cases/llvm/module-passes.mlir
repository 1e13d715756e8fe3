// ARGS: --llvm-add-comdats --llvm-legalize-for-export --llvm-use-default-visibility=visibility=hidden
// ARGS: --ensure-debug-info-scope-on-llvm-func=emission-kind=Full --mlir-print-debuginfo
// UPSTREAM: same
#variable = #llvm.di_local_variable<scope = #llvm.di_file<"a" in "">>
module {
  llvm.mlir.global external @plain(0 : i8) : i8 loc(unknown)
  llvm.mlir.global external protected @stated(0 : i8) : i8 loc(unknown)
  llvm.func @declared() loc(unknown)
  llvm.func linkonce @edges(%c: i1 loc(unknown)) -> i1 {
    llvm.intr.dbg.value #variable #llvm.di_expression<[DW_OP_deref, DW_OP_LLVM_fragment(2, 1), DW_OP_LLVM_fragment(8, 8)]> = %c : i1 loc("/src/a.c":3:1)
    llvm.call @declared() : () -> () loc(callsite(callsite("c.h":1:1 at "b.h":2:1) at "/src/a.c":4:1))
    llvm.cond_br %c, ^next(%c : i1), ^next(%c : i1) loc("/other.c":5:1)
  ^next(%0: i1 loc(unknown)):
    llvm.return %0 : i1 loc(unknown)
  } loc("edges"("/src/a.c":2:1))
} loc(fused[unknown, "top.c":1:1])
