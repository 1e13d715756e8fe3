// The one-shot-bufferize pass: turns tensors into memrefs, with as few copies as the analysis can justify.
//
// Ops on tensors are in destination-passing style: a result may reuse the buffer of an operand. The pass has three
// phases. The in-place analysis (analysis.c) runs on the tensors' SSA form, and decides for each operand whether the op
// may work in its buffer. Copy insertion (copies.c) gives every other operand a copy, as a
// `bufferization.alloc_tensor`, after which all is in place. The rewrite (rewrite.c) then replaces the ops one by one,
// and joins what is done to what is not with `to_tensor` and `to_buffer`, which cancel at the end. Across function
// boundaries, callees go first, and a summary tells their callers which arguments they read, write and return. Nothing
// is freed here: that is the job of deallocation.
#include "dialect/bufferization/transforms/analysis.h"
#include "dialect/bufferization/transforms/passes.h"
#include "dialect/linalg/linalg.h"

enum { ALLOCATIONS, IN_PLACE, OUT_OF_PLACE };

static const char *options_problem(const BufferizeOptions *options) {
  if (options->must_infer_space && options->encoding_is_space)
    return "'must-infer-memory-space' and 'use-encoding-for-memory-space' exclude each other";
  if (options->unknown_layout == LAYOUT_INFERRED) return "'unknown-type-conversion' cannot be 'infer-layout-map'";
  if (options->copies_before_writes && options->only_analyzes)
    return "'copy-before-write' and 'test-analysis-only' exclude each other";
  if ((options->notes_conflicts || options->notes_aliases) && !options->only_analyzes)
    return "'print-conflicts' and 'dump-alias-sets' need 'test-analysis-only'";
  if (options->unanalyzed_functions.size && !options->crosses_functions)
    return "'no-analysis-func-filter' needs 'bufferize-function-boundaries'";
  return options->alignment < 0 || (options->alignment & (options->alignment - 1))
             ? "'buffer-alignment' must be a power of two, or 0"
             : NULL;
}

static bool bufferize(Bufferizer *b, Op *module) {
  if (b->options->crosses_functions) return bufferize_functions(b, module);
  b->is_unanalyzed = b->options->copies_before_writes;
  if (!b->is_unanalyzed && !analyze_buffers(b, module)) return false;
  return b->options->only_analyzes || (insert_copies(b, module) && rewrite_to_buffers(b, module, false));
}

static void bufferizer_free(Bufferizer *b) {
  MAP_FOR(entry, &b->globals) map_free(entry->value);
  Map *maps[] = {&b->facts, &b->in_place, &b->undefined, &b->summaries, &b->globals, &b->argument_types};
  for (size_t i = 0; i < COUNT(maps); i++) map_free(maps[i]);
  vec_free(&b->typed);
  symbol_tables_free(&b->tables);
  arena_free(&b->arena);
}

static PassResult run(const Pass *pass, Op *module) {
  const char *problem = options_problem(pass->state);
  if (problem) {
    error_at(op_loc(module), "one-shot-bufferize: %s", problem);
    return PASS_FAILED;
  }
  CLEANUP(bufferizer_free) Bufferizer b = {pass->state, .rewriter = {.context = op_context(module)}};
  bool ok = bufferize(&b, module);
  pass_count(pass, ALLOCATIONS, b.allocation_count);
  pass_count(pass, IN_PLACE, b.in_place.size);
  pass_count(pass, OUT_OF_PLACE, b.out_of_place_count);
  return ok ? PASS_CHANGED : PASS_FAILED;
}

#define FLAG(name, field, initial, description) OPTION(name, OPTION_BOOL, BufferizeOptions, field, initial, description)
#define LAYOUTS "infer-layout-map|identity-layout-map|fully-dynamic-layout-map"

const PassDef one_shot_bufferize_pass = {
    "one-shot-bufferize",
    "OneShotBufferizePass",
    "Give each tensor a buffer, and copy one only where a write would destroy what is still to be read",
    .family = "Bufferization",
    .anchor = "builtin.module",
    .dialects = DIALECTS(&bufferization_dialect, &linalg_dialect),
    .options = OPTIONS(
        FLAG("allow-return-allocs-from-loops", loops_may_allocate, "false",
             "Let a loop pass on another buffer than it was given"),
        FLAG("allow-unknown-ops", allows_unknown_ops, "false",
             "Let operations that cannot be bufferized keep their tensors"),
        OPTION("analysis-fuzzer-seed", OPTION_INTEGER, BufferizeOptions, seed, "0", "The seed of the order 'fuzzer'"),
        OPTION("analysis-heuristic", OPTION_CHOICE, BufferizeOptions, order, "bottom-up",
               "The order in which operands get the chance to be in place",
               .choices = "bottom-up|top-down|bottom-up-from-terminators|fuzzer"),
        OPTION("buffer-alignment", OPTION_INTEGER, BufferizeOptions, alignment, "64",
               "The alignment of new buffers in bytes, or 0 for none"),
        FLAG("bufferize-function-boundaries", crosses_functions, "false",
             "Also change the types of functions, and calls"),
        FLAG("check-parallel-regions", checks_parallel_regions, "true",
             "Give each iteration of a parallel loop its own copy of what it writes"),
        FLAG("copy-before-write", copies_before_writes, "false", "Skip the analysis, and copy before every write"),
        OPTION("dialect-filter", OPTION_STRINGS, BufferizeOptions, dialects, "",
               "Bufferize only the operations of these dialects"),
        FLAG("dump-alias-sets", notes_aliases, "false", "Note the tensors that may share a buffer in attributes"),
        OPTION(
            "function-boundary-type-conversion", OPTION_CHOICE, BufferizeOptions, boundary_layout, "infer-layout-map",
            "The layout of arguments and results; inferring takes any for arguments and the most precise for results",
            .choices = LAYOUTS),
        FLAG("must-infer-memory-space", must_infer_space, "false",
             "Fail where no memory space is given, instead of using the default one"),
        OPTION("no-analysis-func-filter", OPTION_STRINGS, BufferizeOptions, unanalyzed_functions, "",
               "Copy before every write in the functions of these names"),
        FLAG("print-conflicts", notes_conflicts, "false", "Note the reason for each copy in attributes"),
        FLAG("test-analysis-only", only_analyzes, "false", "Only note in attributes which operands are in place"),
        OPTION("unknown-type-conversion", OPTION_CHOICE, BufferizeOptions, unknown_layout, "fully-dynamic-layout-map",
               "The layout of tensors that come from operations which are not bufferized", .choices = LAYOUTS),
        FLAG("use-encoding-for-memory-space", encoding_is_space, "false",
             "Take the encoding of a tensor as its memory space")),
    .statistics = STATISTICS({"num-buffer-alloc", "Buffers that are allocated"},
                             {"num-tensor-in-place", "Operands that are in place"},
                             {"num-tensor-out-of-place", "Operands that are copied"}),
    .state_size = sizeof(BufferizeOptions),
    .run = run,
};
