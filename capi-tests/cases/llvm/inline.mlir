// ARGS: --inline
// UPSTREAM: same
#domain = #llvm.alias_scope_domain<id = distinct[0]<>, description = "outer">
#scope = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>
#group = #llvm.access_group<id = distinct[2]<>>
llvm.func @use(!llvm.ptr)

llvm.func @with_stack(%n: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %fixed = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %varying = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  llvm.call @use(%fixed) : (!llvm.ptr) -> ()
  llvm.call @use(%varying) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @by_value(%p: !llvm.ptr {llvm.byval = f64}) {
  llvm.call @use(%p) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @only_reads(%p: !llvm.ptr {llvm.byval = f64, llvm.align = 32}) attributes {memory_effects = #llvm.memory_effects<other = readwrite, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} {
  llvm.call @use(%p) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @apart(%to: !llvm.ptr {llvm.noalias}, %from: !llvm.ptr {llvm.noalias}, %other: !llvm.ptr, %c: i1) {
  %next = llvm.getelementptr %from[1] : (!llvm.ptr) -> !llvm.ptr, f32
  %v = llvm.load %next {alias_scopes = [#scope]} : !llvm.ptr -> f32
  %either = llvm.select %c, %to, %other : i1, !llvm.ptr
  llvm.store %v, %either : f32, !llvm.ptr
  llvm.store %v, %to : f32, !llvm.ptr
  llvm.return
}
llvm.func @twice() attributes {passthrough = ["returns_twice"]} {
  llvm.return
}
llvm.func @never() -> i32 {
  llvm.unreachable
}

llvm.func @caller(%n: i32, %p: !llvm.ptr, %q: !llvm.ptr, %c: i1) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %local = llvm.alloca %one x f64 : (i32) -> !llvm.ptr
  llvm.call @with_stack(%n) : (i32) -> ()
  llvm.call @by_value(%p) : (!llvm.ptr) -> ()
  llvm.call @only_reads(%local) : (!llvm.ptr) -> ()
  llvm.call @apart(%p, %q, %local, %c) {access_groups = [#group]} : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i1) -> ()
  llvm.call @twice() : () -> ()
  %r = llvm.call @never() : () -> i32
  llvm.return %r : i32
}
