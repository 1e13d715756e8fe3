// Faulty functions and globals.
// ARGS: --split-input-file --verify-diagnostics
// UPSTREAM: same
// expected-error @below {{an LLVM function cannot take index}}
llvm.func @f(index)

// -----
// expected-error @below {{an LLVM function has at most one result}}
llvm.func @f() -> (i8, i8)

// -----
// expected-error @below {{has no body, so its linkage must be 'external' or 'extern_weak'}}
llvm.func internal @f()

// -----
// expected-error @below {{cannot have 'common' linkage}}
llvm.func common @f()

// -----
// expected-error @below {{cannot have "llvm.noalias" on a value of type i8}}
llvm.func @f(i8 {llvm.noalias})

// -----
// expected-error @below {{needs "llvm.align" to have an integer}}
llvm.func @f(!llvm.ptr {llvm.align})

// -----
// expected-error @below {{cannot have "llvm.nocapture" on a result}}
llvm.func @f() -> (!llvm.ptr {llvm.nocapture})

// -----
// expected-error @below {{refers to @a::@b, which is no comdat selector}}
llvm.func @f() comdat(@a::@b)

// -----
// expected-error @below {{is 'optimize_none', and must be 'no_inline' too}}
llvm.func @f() attributes {optimize_none} {
  llvm.return
}

// -----
// expected-error @below {{cannot be both 'no_inline' and 'always_inline'}}
llvm.func @f() attributes {no_inline, always_inline} {
  llvm.return
}

// -----
// expected-error @below {{a global needs a type, unless its value is a string}}
llvm.mlir.global @g(1)

// -----
// expected-error @below {{cannot have the type !llvm.void}}
llvm.mlir.global @g() : !llvm.void

// -----
// expected-error @below {{holds a string, so its type must be !llvm.array<2 x i8>}}
llvm.mlir.global @g("ab") : i16

// -----
// expected-error @below {{is 'common', so its value must be zero}}
llvm.mlir.global common @g([0, 1]) : !llvm.struct<(i64, i64)>

// -----
// expected-error @below {{is 'appending', so it must be an array}}
llvm.mlir.global appending @g() : i8

// -----
// expected-error @below {{has the alignment 3, which is no power of two}}
llvm.mlir.global @g() {alignment = 3} : i8

// -----
// expected-error @below {{cannot have the type !llvm.target<"t">}}
llvm.mlir.global @g() : !llvm.target<"t">

// -----
// expected-error @below {{has an initializer that gives !llvm.void, where its own type is needed}}
llvm.mlir.global @g() : i8 {
  llvm.return
}

// -----
llvm.mlir.global @g() : i8 {
  // expected-error @below {{may have effects, and cannot stand in an initializer}}
  llvm.fence seq_cst
  %0 = llvm.mlir.undef : i8
  llvm.return %0 : i8
}

// -----
// expected-error @below {{cannot have 'common' linkage}}
llvm.mlir.alias common @a : i8 {
  llvm.return
}

// -----
llvm.func @r() -> !llvm.ptr
// expected-error @below {{needs a resolver that is defined in this module}}
llvm.mlir.ifunc external @i : !llvm.func<void ()>, !llvm.ptr @r

// -----
// expected-error @below {{needs as many priorities and data as functions}}
llvm.mlir.global_ctors ctors = [@f], priorities = [], data = []

// -----
llvm.func @f()
// expected-error @below {{refers to @f, which is no LLVM function with a body}}
llvm.mlir.global_dtors dtors = [@f], priorities = [1 : i32], data = [#llvm.zero]

// -----
llvm.comdat @c {
  // expected-error @below {{cannot stand in a comdat, which holds selectors}}
  llvm.func @f()
}

// -----
llvm.func @f() {
  // expected-error @below {{must stand directly in a module}}
  llvm.linker_options []
  llvm.return
}
