// ARGS: --allow-unregistered-dialect
// ARGS: --allow-unregistered-dialect --mlir-elide-elementsattrs-if-larger=2 --mlir-elide-resource-strings-if-larger=22
// ARGS: --allow-unregistered-dialect --mlir-print-elementsattrs-with-hex-if-larger=1 --mlir-print-local-scope
// UPSTREAM: same
!wide = tuple<i1, i2, i3, i4, i5, i6, i7, i8, i9, i10, i11, i12, i13, i14, i15, i16, i17>
#tile = affine_map<(i, j)[n] -> (i floordiv 4, j mod 4 + n, 3 - i * 2, -(i + j), i - (i floordiv 8) * 8)>
"t.integers"() {a = 255 : i8, b = 255 : ui8, c = -128 : si8, d = 0xFF : index, e = 1 : ui1, f = true, g = [1, 2 : i32],
                h = -170141183460469231731687303715884105728 : i128, i = 10000000000000000000000000000000000000000 : ui200} : () -> ()
"t.floats"() {a = 0.7 : f32, b = 0.1, c = 1.0e-45 : f32, d = 16777216.0 : f32, e = 0x7FC00001 : f32, f = -0.0 : bf16,
              g = 65520.0 : f16, h = 448.0 : f8E4M3FN, i = 0.00123456789, j = 1.23456789e+100, k = [2.5, 0x7FF0000000000000 : f64],
              l = 1.5 : f128, m = 4.0 : f8E8M0FNU, n = 7.0 : f4E2M1FN} : () -> ()
"t.text"() {a = "q\"\\\n\t\00\C3\A9", b = "typed" : i32, "odd name" = @a::@"b c", flag, d = {z, y = {}}} : () -> ()
"t.types"() {a = (i1, (i2) -> i3) -> ((i4) -> i5), b = vector<2x[4]xf16>, c = tensor<0x?x3xcomplex<f32>, "enc">, d = !wide,
             e = memref<2x?xi8, strided<[?, 1], offset: 4>, 3>, f = memref<*xf32, "shared">, g = memref<4x4xf32, #tile>,
             h = memref<4xf32, affine_map<(d) -> (d)>, 0>, i = !t.name<"a>", [b]>, j = !t<1 + 2>} : () -> ()
"t.affine"() {a = #tile, b = affine_set<(i)[n] : (i >= 0, i <= n, i == 2 * n)>, c = affine_set<() : ()>} : () -> ()
"t.elements"() {a = dense<[[1, 2], [3, 4]]> : tensor<2x2xi7>, b = dense<[5, 5]> : vector<2xi32>, c = dense<> : tensor<0x3xf32>,
                d = dense<[true, false, true]> : tensor<3xi1>, e = dense<"0x0000803F00000040"> : tensor<2xf32>,
                f = dense<[(1.0, -2.0), (0.5, 0.0)]> : tensor<2xcomplex<f32>>, g = dense<["x", "y"]> : tensor<2x!t.s>,
                h = sparse<[[0, 1], [2, 0]], [7, 8]> : tensor<3x3xi8>, i = sparse<> : tensor<2xf32>,
                j = array<i16: -1, 2>, k = array<f32>, l = array<i1: true, false>, m = dense<0> : tensor<1000000x1000000xi8>} : () -> ()
"t.others"() {a = distinct[7]<[1]>, b = distinct[3]<>, c = distinct[7]<[1]>, d = #t.opaque<x> : i8,
              e = dense_resource<small> : tensor<1xi32>, f = dense_resource<large> : tensor<2xi32>} : () -> ()
{-#
  dialect_resources: {builtin: {large: "0x040000000100000002000000", small: "0x0400000001000000", unused: "0x0100000001"}},
  external_resources: {tool: {flag: true, note: "kept"}}
#-}
