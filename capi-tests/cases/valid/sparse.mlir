// ARGS: --allow-unregistered-dialect
// UPSTREAM: different, it prints too few positions
"t.repeated"() {a = sparse<[[1, 1], [1, 1]], [5, 2]> : tensor<2x2xi8>, b = sparse<[1, 1], [5, 2]> : tensor<2xi8>} : () -> ()
"t.rank_0"() {a = sparse<[[]], [5]> : tensor<i8>, b = sparse<[[], []], [5, 2]> : tensor<i8>, c = sparse<> : tensor<i8>} : () -> ()
