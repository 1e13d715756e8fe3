// Every instruction, with its flags.
// ARGS: --verify-roundtrip
// ARGS: --mlir-print-op-generic
// UPSTREAM: same
!pair = !llvm.struct<"pair", (i32, array<2 x f32>)>
#group = #llvm.access_group<id = distinct[0]<>>
#other_group = #llvm.access_group<id = distinct[1]<>>
#domain = #llvm.alias_scope_domain<id = "domain", description = "all of it">
#scope = #llvm.alias_scope<id = "scope", domain = #domain>
#root = #llvm.tbaa_root<id = "types">
#int = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#tag = #llvm.tbaa_tag<base_type = #int, access_type = #int, offset = 0, constant = true>

llvm.func @integers(%a: i32, %b: i32, %v: vector<2xi32>) -> i1 {
  %0 = llvm.add %a, %b overflow<nsw, nuw> : i32
  %1 = llvm.sub %0, %b overflow<nsw> : i32
  %2 = llvm.mul %v, %v : vector<2xi32>
  %3 = llvm.udiv exact %1, %b : i32
  %4 = llvm.sdiv %3, %b : i32
  %5 = llvm.urem %4, %b : i32
  %6 = llvm.srem %5, %b : i32
  %7 = llvm.and %6, %b : i32
  %8 = llvm.or disjoint %7, %b : i32
  %9 = llvm.xor %8, %b {note} : i32
  %10 = llvm.shl %9, %b overflow<nuw> : i32
  %11 = llvm.lshr exact %10, %b : i32
  %12 = llvm.ashr %11, %b : i32
  %13 = llvm.freeze %12 : i32
  %14 = llvm.icmp "ule" %13, %a : i32
  %15 = llvm.select %14, %a, %b : i1, i32
  llvm.return %14 : i1
}

llvm.func @floats(%a: f32, %v: vector<2xf64>) -> vector<2xi1> {
  %0 = llvm.fadd %a, %a {fastmathFlags = #llvm.fastmath<fast>} : f32
  %1 = llvm.fsub %0, %a {fastmathFlags = #llvm.fastmath<nnan, contract>} : f32
  %2 = llvm.fmul %1, %a : f32
  %3 = llvm.fdiv %2, %a : f32
  %4 = llvm.frem %3, %a : f32
  %5 = llvm.fneg %4 : f32
  %6 = llvm.fcmp "_true" %5, %a {fastmathFlags = #llvm.fastmath<ninf>} : f32
  %7 = llvm.fcmp "uno" %v, %v : vector<2xf64>
  llvm.return %7 : vector<2xi1>
}

llvm.func @casts(%a: i32, %x: f32, %p: !llvm.ptr) {
  %0 = llvm.trunc %a overflow<nuw> : i32 to i8
  %1 = llvm.zext nneg %a : i32 to i64
  %2 = llvm.sext %a : i32 to i128
  %3 = llvm.fptrunc %x : f32 to bf16
  %4 = llvm.fpext %x : f32 to f80
  %5 = llvm.fptoui %x : f32 to i8
  %6 = llvm.fptosi %x : f32 to i8
  %7 = llvm.uitofp nneg %a : i32 to f16
  %8 = llvm.sitofp %a : i32 to f128
  %9 = llvm.ptrtoint %p : !llvm.ptr to i64
  %10 = llvm.inttoptr %9 dereferenceable<bytes = 4, mayBeNull = true> : i64 to !llvm.ptr
  %11 = llvm.bitcast %a : i32 to vector<2xi16>
  %12 = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<3>
  %13 = llvm.bitcast %p : !llvm.ptr to !llvm.ptr
  %14 = llvm.trunc %a : i32 to i32
  llvm.store %a, %13 : i32, !llvm.ptr
  llvm.return
}

llvm.func @aggregates(%pair: !pair, %v: vector<4xf32>, %i: i64) -> !pair {
  %0 = llvm.extractvalue %pair[1, 0] : !pair
  %1 = llvm.insertvalue %0, %pair[1, 1] : !pair
  %2 = llvm.extractelement %v[%i : i64] : vector<4xf32>
  %3 = llvm.insertelement %2, %v[%i : i64] : vector<4xf32>
  %4 = llvm.shufflevector %v, %3 [7, -1, 0] : vector<4xf32>
  llvm.return %1 : !pair
}

llvm.func @memory(%p: !llvm.ptr, %n: i32, %x: f32) {
  %0 = llvm.alloca %n x !pair {alignment = 16 : i64} : (i32) -> !llvm.ptr
  %1 = llvm.alloca inalloca %n x i8 {alignment = 0 : i64} : (i32) -> !llvm.ptr<5>
  %2 = llvm.getelementptr inbounds|nuw %0[0, 1, %n] : (!llvm.ptr, i32) -> !llvm.ptr, !pair
  %3 = llvm.getelementptr nusw %p[-1] : (!llvm.ptr) -> !llvm.ptr, i8
  %4 = llvm.load volatile %2 atomic syncscope("singlethread") acquire {alignment = 4 : i64} : !llvm.ptr -> f32
  %5 = llvm.load %p invariant invariant_group dereferenceable<bytes = 8> {nontemporal} : !llvm.ptr -> !llvm.ptr
  llvm.store %x, %2 atomic release {alignment = 4 : i64, access_groups = [#group]} : f32, !llvm.ptr
  llvm.store volatile %n, %3 {access_groups = [#group, #other_group], alias_scopes = [#scope], noalias_scopes = [#scope], tbaa = [#tag]} : i32, !llvm.ptr
  %6 = llvm.atomicrmw volatile _and %p, %n seq_cst {llvm.mmra = #llvm.mmra_tag<"a":"b">} : !llvm.ptr, i32
  %7 = llvm.atomicrmw fmax %p, %x syncscope("agent") monotonic {alignment = 8 : i64} : !llvm.ptr, f32
  %8 = llvm.atomicrmw xchg %p, %5 acq_rel : !llvm.ptr, !llvm.ptr
  %9 = llvm.cmpxchg weak volatile %p, %n, %6 acq_rel acquire : !llvm.ptr, i32
  llvm.fence syncscope("agent") release
  %10 = llvm.va_arg %p : (!llvm.ptr) -> i32
  llvm.intr.experimental.noalias.scope.decl #scope
  llvm.return
}

llvm.func @branches(%c: i1, %n: i32) -> i32 {
  %zero = llvm.mlir.constant(0 : index) : i32
  %there = llvm.blockaddress <function = @branches, tag = <id = 7>> : !llvm.ptr
  llvm.cond_br %c weights([9, 1]), ^choose(%n : i32), ^choose(%zero : i32)
^choose(%k: i32):
  llvm.switch %k : i32, ^jump [
    -1: ^done(%n : i32),
    5: ^done(%n : i32),
    6: ^stuck
  ] {branch_weights = array<i32: 1, 2, 3, 4>}
^jump:
  llvm.indirectbr %there : !llvm.ptr, [^done(%k : i32), ^stuck]
^stuck:
  llvm.unreachable
^unused(%never: i32):
  llvm.br ^done(%never : i32)
^done(%result: i32):
  llvm.blocktag <id = 7>
  llvm.return %result : i32
}

llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func fastcc @quick(f32) -> f32
llvm.func @personality(...) -> i32
llvm.mlir.global external constant @type_info() : !llvm.ptr

llvm.func @calls(%p: !llvm.ptr, %n: i32, %x: f32) {
  %0 = llvm.call @printf(%p, %n) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr {llvm.nonnull}, i32) -> (i32 {llvm.noundef})
  %1 = llvm.call fastcc tail @quick(%x) {fastmathFlags = #llvm.fastmath<afn>, no_unwind, no_inline} : (f32) -> f32
  llvm.call preserve_mostcc %p(%n) ["deopt"(%n, %x : i32, f32), "empty"()] : !llvm.ptr, (i32) -> ()
  %2 = llvm.call_intrinsic "llvm.smax"(%n, %0) : (i32, i32) -> i32
  %3 = llvm.inline_asm has_side_effects is_align_stack asm_dialect = intel "mov $0, $1", "=r,r" %n : (i32) -> i32
  llvm.inline_asm tail_call_kind = <tail> operand_attrs = [{elementtype = i32}] "", "*m" %p : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @exceptions(%x: f32) -> f32 attributes {personality = @personality} {
  %type = llvm.mlir.addressof @type_info : !llvm.ptr
  %none = llvm.mlir.zero : !llvm.array<0 x ptr>
  %0 = llvm.invoke fastcc @quick(%x) to ^fine(%x : f32) unwind ^thrown {branch_weights = array<i32: 99, 1>} : (f32) -> f32
^fine(%y: f32):
  llvm.return %0 : f32
^thrown:
  %1 = llvm.landingpad cleanup (catch %type : !llvm.ptr) (filter %none : !llvm.array<0 x ptr>) : !llvm.struct<(ptr, i32)>
  llvm.resume %1 : !llvm.struct<(ptr, i32)>
}
