// ARGS: --mlir-print-op-generic
// ARGS: --mlir-print-debuginfo
// ARGS: --mlir-print-debuginfo --mlir-pretty-debuginfo --mlir-print-local-scope
// ARGS: --mlir-print-skip-regions --mlir-print-assume-verified
// ARGS: --mlir-print-unique-ssa-ids --mlir-elide-elementsattrs-if-larger=2
// ARGS: --mlir-print-value-users --mlir-elide-resource-strings-if-larger=4
// ARGS: --mlir-use-nameloc-as-prefix --mlir-print-elementsattrs-with-hex-if-larger=2
// ARGS: --split-input-file --mlir-print-debuginfo
// UPSTREAM: same

func.func @f(%a: i8 loc("input")) -> i8 attributes {table = dense<[1, 2, 3]> : tensor<3xi8>} {
  %0 = arith.addi %a, %a : i8 loc("sum")
  return %0 : i8
}

// -----

func.func @g(%a: i8) attributes {map = affine_map<(d0) -> (d0)>, weights = dense_resource<blob> : tensor<2xi8>} {
  return
}

{-# dialect_resources: { builtin: { blob: "0x010000000708" } } #-}
