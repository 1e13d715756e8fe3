// ARGS: --verify-roundtrip %here/debug-info.mlir -o /dev/null
// UPSTREAM: different, its bytecode makes several distinct attributes of one
