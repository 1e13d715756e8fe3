// ARGS: '--one-shot-bufferize=must-infer-memory-space use-encoding-for-memory-space' --verify-diagnostics
// ARGS: --one-shot-bufferize=unknown-type-conversion=infer-layout-map --verify-diagnostics
// ARGS: '--one-shot-bufferize=copy-before-write test-analysis-only' --verify-diagnostics
// ARGS: --one-shot-bufferize=print-conflicts --verify-diagnostics
// ARGS: --one-shot-bufferize=no-analysis-func-filter=f --verify-diagnostics
// ARGS: --one-shot-bufferize=buffer-alignment=3 --verify-diagnostics
// UPSTREAM: different, its errors about options have no location, and it takes any alignment
// expected-error @+1 {{one-shot-bufferize: '}}
module {}
