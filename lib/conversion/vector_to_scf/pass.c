// The pass convert-vector-to-scf.
#include "conversion/passes.h"
#include "conversion/vector_to_scf/internal.h"
#include "dialect/tensor/tensor.h"

enum { ROUND_LIMIT = 64 }; // each round takes at least one dimension off a transfer

typedef bool (*Closure)(Rewriter *rewriter, Op *op, void *user);

static void add(PatternSet *set, Context *context, const OpDef *root, Closure closure, ScfLowering *self) {
  pattern_set_add(set, (Pattern){attr_string(context, str(root->name)), 1, .closure = closure, .user = self});
}

static void add_patterns(PatternSet *set, Context *context, ScfLowering *self) {
  for (const OpDef *const *root = OPS(&vector_transfer_read, &vector_transfer_write); *root; root++) {
    add(set, context, *root, self->options.unrolls ? transfer_unroll : transfer_stage_in_buffer, self);
    if (!self->options.unrolls) add(set, context, *root, transfer_to_row_loop, self);
    if (self->options.target_rank == 1) add(set, context, *root, transfer_to_element_loop, self);
  }
  if (self->options.lowers_scalable) add(set, context, &vector_transfer_write, transposed_write_to_loop, self);
  add(set, context, &vector_print, print_to_loops, self);
}

static PassResult run(const Pass *pass, Op *root) {
  ScfLowering self = {.options = *(const ScfOptions *)pass->state};
  if (self.options.target_rank < 0) {
    error_at(op_loc(root), "'target-rank' must not be negative");
    return PASS_FAILED;
  }
  if (!vector_check_sizes(root)) return PASS_FAILED;
  CLEANUP(pattern_set_free) PatternSet permutations = {0}, loops = {0};
  pattern_set_add_table(&permutations, op_context(root), vector_permutation_patterns);
  add_patterns(&loops, op_context(root), &self);
  bool permuted = false, lowered = false;
  apply_patterns_greedily(root, &permutations, GREEDY_DEFAULTS, &permuted);
  GreedyConfig config = GREEDY_DEFAULTS;
  config.max_iterations = ROUND_LIMIT;
  apply_patterns_greedily(root, &loops, config, &lowered);
  map_free(&self.pending);
  return permuted || lowered ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef vector_to_scf_pass = {
    "convert-vector-to-scf",
    "ConvertVectorToSCF",
    "Lower transfers of several dimensions, strided transfers and the printing of vectors to loops",
    .family = "Conversion",
    .dialects = DIALECTS(&affine_dialect, &memref_dialect, &scf_dialect, &tensor_dialect, &vector_dialect),
    .options = OPTIONS(
        OPTION("full-unroll", OPTION_BOOL, ScfOptions, unrolls, "false",
               "Make a transfer per row, in place of a loop over a buffer"),
        OPTION("lower-scalable", OPTION_BOOL, ScfOptions, lowers_scalable, "false",
               "Also lower writes of transposed scalable vectors"),
        OPTION("lower-tensors", OPTION_BOOL, ScfOptions, lowers_tensors, "false", "Also lower transfers on tensors"),
        OPTION("target-rank", OPTION_INTEGER, ScfOptions, target_rank, "1", "The rank of the transfers that are left")),
    .state_size = sizeof(ScfOptions),
    .run = run,
};
