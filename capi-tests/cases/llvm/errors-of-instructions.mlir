// Faulty instructions.
// ARGS: --split-input-file --verify-diagnostics
// UPSTREAM: same
llvm.func @f(%n: i32) {
  // expected-error @below {{must widen its operand, but goes from i32 to i32}}
  %0 = llvm.sext %n : i32 to i32
  llvm.return
}

// -----
llvm.func @f(%n: i32) {
  // expected-error @below {{cannot change the shape of i32 to that of vector<1xi64>}}
  %0 = llvm.zext %n : i32 to vector<1xi64>
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{casts pointers only to pointers, and vectors of them to such vectors; not !llvm.ptr to i64}}
  %0 = llvm.bitcast %p : !llvm.ptr to i64
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{cannot change the address space; 'llvm.addrspacecast' does that}}
  %0 = llvm.bitcast %p : !llvm.ptr to !llvm.ptr<1>
  llvm.return
}

// -----
llvm.func @f(%n: i32) {
  // expected-error @below {{expected a predicate in quotes, found 'eq'}}
  %0 = llvm.icmp eq %n, %n : i32
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @below {{cannot give 1 : i64 the type f32}}
  %0 = llvm.mlir.constant(1) : f32
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @below {{cannot give 1.000000e+00 : f32 the type i8}}
  %0 = llvm.mlir.constant(1.0 : f32) : i8
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @below {{cannot give "ab" the type !llvm.array<3 x i8>}}
  %0 = llvm.mlir.constant("ab") : !llvm.array<3 x i8>
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @below {{needs an array of 2 numbers for !llvm.struct<(i8, i8)>}}
  %0 = llvm.mlir.constant([1 : i8]) : !llvm.struct<(i8, i8)>
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @below {{cannot give 1 : i16 the type i8}}
  %0 = llvm.mlir.constant([1 : i16]) : !llvm.struct<(i8)>
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @below {{has 3 elements, but its type has 2}}
  %0 = llvm.mlir.constant(dense<1> : tensor<3xi8>) : vector<2xi8>
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @below {{needs a vector or array type for its elements, not i8}}
  %0 = llvm.mlir.constant(dense<1> : tensor<1xi8>) : i8
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @below {{cannot give elements of type i8 the type f32}}
  %0 = llvm.mlir.constant(dense<1> : tensor<1xi8>) : vector<1xf32>
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @below {{needs a splat for a scalable vector}}
  %0 = llvm.mlir.constant(dense<[1, 2]> : vector<2xi8>) : vector<[2]xi8>
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @below {{needs dense elements for !llvm.array<1 x i64>, not an array}}
  %0 = llvm.mlir.constant([1]) : !llvm.array<1 x i64>
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @below {{has 1 items for !llvm.struct<(i64, i64)>, which takes 2}}
  %0 = llvm.mlir.constant([[1], #llvm.zero]) : !llvm.array<2 x struct<(i64, i64)>>
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @below {{needs a number, a string, elements or an array, not unit}}
  %0 = llvm.mlir.constant(unit) : i8
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @below {{has the type !llvm.target<"t">, which has no zero}}
  %0 = llvm.mlir.zero : !llvm.target<"t">
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @below {{refers to @g, which is no global, function, alias or ifunc}}
  %0 = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return
}

// -----
llvm.mlir.global external @g() : i8
llvm.func @f() {
  // expected-error @below {{gives !llvm.ptr<1>, but @g is in address space 0}}
  %0 = llvm.mlir.addressof @g : !llvm.ptr<1>
  llvm.return
}

// -----
llvm.func extern_weak @g()
llvm.func @f() {
  // expected-error @below {{cannot refer to a function with 'extern_weak' linkage}}
  %0 = llvm.dso_local_equivalent @g : !llvm.ptr
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @below {{refers to #llvm.blocktag<id = 1>, which @f does not have}}
  %0 = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
  llvm.return
}

// -----
llvm.func @f() {
  llvm.blocktag <id = 1>
  // expected-error @below {{has the tag #llvm.blocktag<id = 1>, which its function already has}}
  llvm.blocktag <id = 1>
  llvm.return
}

// -----
llvm.func @f(%s: !llvm.array<2 x i8>) {
  %0 = llvm.extractvalue %s[2] : !llvm.array<2 x i8>
  // expected-error @below {{!llvm.array<2 x i8> has no member at array<i64: 2>}}
  llvm.return
}

// -----
llvm.func @f(%s: !llvm.array<2 x i8>) {
  // expected-error @below {{works on a member of type i8, not i9}}
  %0 = "llvm.extractvalue"(%s) <{position = array<i64: 0>}> : (!llvm.array<2 x i8>) -> i9
  llvm.return
}

// -----
llvm.func @f(%v: vector<[2]xi8>) {
  // expected-error @below {{can only repeat element 0 of a scalable vector}}
  %0 = llvm.shufflevector %v, %v [1] : vector<[2]xi8>
  llvm.return
}

// -----
llvm.func @f(%n: i32) {
  // expected-error @below {{cannot hold !llvm.target<"t"> in memory}}
  %0 = llvm.alloca %n x !llvm.target<"t"> : (i32) -> !llvm.ptr
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
  // expected-error @below {{needs index #1 to be the constant number of a member of !llvm.struct<(i8)>}}
  %0 = llvm.getelementptr %p[0, %n] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8)>
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{has an index #1, but i8 has no parts}}
  %0 = llvm.getelementptr %p[0, 0] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{has 0 index operands, but 'rawConstantIndices' has places for 1}}
  %0 = llvm.getelementptr %p[-2147483648] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{cannot have 'inbounds_flag' alone; write 'inbounds'}}
  %0 = llvm.getelementptr inbounds_flag %p[0] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{cannot have 'release' as its 'ordering'}}
  %0 = llvm.load %p atomic release : !llvm.ptr -> i8
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{is atomic, and needs an alignment}}
  %0 = llvm.load %p atomic acquire : !llvm.ptr -> i8
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{cannot access i24 atomically}}
  %0 = llvm.load %p atomic acquire : !llvm.ptr -> i24
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{is 'dereferenceable', and must give one pointer}}
  %0 = llvm.load %p dereferenceable<bytes = 1> : !llvm.ptr -> i8
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
  // expected-error @below {{has a 'syncscope', but is not atomic}}
  llvm.store %n, %p {syncscope = "a"} : i32, !llvm.ptr
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
  // expected-error @below {{cannot do 'fadd' on i32}}
  %0 = llvm.atomicrmw fadd %p, %n monotonic : !llvm.ptr, i32
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
  // expected-error @below {{cannot have 'release' as its 'failure_ordering'}}
  %0 = llvm.cmpxchg %p, %n, %n seq_cst release : !llvm.ptr, i32
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @below {{cannot have 'monotonic' as its 'ordering'}}
  llvm.fence monotonic
  llvm.return
}

// -----
llvm.func @f(%c: i1) {
  // expected-error @below {{has 2 successors, but 1 branch weights}}
  llvm.cond_br %c weights([1]), ^a, ^a
^a:
  llvm.return
}

// -----
llvm.func @f(%n: i32) {
  // expected-error @below {{has 0 case values, but 1 case destinations}}
  "llvm.switch"(%n)[^a, ^a] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^a:
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{has 0 operands in a group that array<i32: 1> does not divide}}
  "llvm.indirectbr"(%p)[^a] <{indbr_operand_segments = array<i32: 1>}> : (!llvm.ptr) -> ()
^a:
  llvm.return
}

// -----
llvm.func @f() -> i8 {
  // expected-error @below {{has 0 operands, but its function calls for 1}}
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @below {{calls @g, which is not declared}}
  llvm.call @g() : () -> ()
  llvm.return
}

// -----
llvm.func @f(%n: i32) {
  // expected-error @below {{has 2 arguments, but the callee calls for 1}}
  llvm.call @f(%n, %n) : (i32, i32) -> ()
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @below {{a call has one result that is not void, or none}}
  %0:2 = llvm.call @f() : () -> (i8, i8)
  llvm.return
}

// -----
llvm.func @f(%n: i32) {
  // expected-error @below {{needs a 'callee', or a pointer as its first operand}}
  llvm.call %n() : i32, () -> ()
  llvm.return
}

// -----
llvm.func @f(...) {
  // expected-error @below {{calls a variadic function, and must state 'vararg(!llvm.func<void (...)>)'}}
  llvm.call @f() : () -> ()
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @below {{has !llvm.func<void ()> as its 'vararg' type, which is not variadic}}
  llvm.call @f() vararg(!llvm.func<void ()>) : () -> ()
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @below {{calls "sin", but the name of an intrinsic starts with "llvm."}}
  llvm.call_intrinsic "sin"() : () -> ()
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @below {{cannot be 'musttail'}}
  llvm.inline_asm tail_call_kind = <musttail> "", "" : () -> ()
  llvm.return
}

// -----
llvm.func @f(%c: i1) {
  // expected-error @below {{has 1 operand bundles, but 0 tags}}
  "llvm.intr.assume"(%c) <{op_bundle_sizes = array<i32: 0>}> : (i1) -> ()
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @below {{unwinds to a block that does not start with 'llvm.landingpad'}}
  llvm.invoke @f() to ^a unwind ^a : () -> ()
^a:
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @below {{needs a function with a 'personality'}}
  %0 = llvm.landingpad cleanup : i8
  llvm.return
}

// -----
llvm.func @f(%x: f32) {
  // expected-error @below {{gives a struct of two f32, not f32}}
  %0 = llvm.intr.sincos(%x) : (f32) -> f32
  llvm.return
}

// -----
llvm.func @f(%v: vector<2xi8>) {
  // expected-error @below {{cannot have the scalable vector<[1]xi8> as a part of the fixed vector<2xi8>}}
  %0 = llvm.intr.vector.extract %v[0] : vector<[1]xi8> from vector<2xi8>
  llvm.return
}

// -----
llvm.func @f(%v: vector<2xi8>) {
  // expected-error @below {{gives twice as many elements as vector<2xi8> has, not vector<[4]xi8>}}
  %0 = "llvm.intr.vector.interleave2"(%v, %v) : (vector<2xi8>, vector<2xi8>) -> vector<[4]xi8>
  llvm.return
}

// -----
llvm.func @f(%p: vector<2x!llvm.ptr>, %m: vector<2xi1>) {
  // expected-error @below {{needs a pointer for each element of vector<3xi8>, but has vector<2x!llvm.ptr>}}
  %0 = llvm.intr.masked.gather %p, %m {alignment = 1 : i32} : (vector<2x!llvm.ptr>, vector<2xi1>) -> vector<3xi8>
  llvm.return
}
