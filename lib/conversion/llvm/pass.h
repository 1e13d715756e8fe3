// What the passes that lower to llvm are made of, and how a dialect joins `convert-to-llvm` with patterns to llvm.
#pragma once

#include "conversion/llvm/lowering.h"
#include "conversion/passes.h"

// An interface of dialects.
typedef struct LlvmLowering {
  const Lowering *tables[3];
  LlvmTarget target; // of the pass that applies only these
} LlvmLowering;

DECLARE_INTERFACE(LlvmLowering);

typedef struct LlvmPass {
  LlvmOptions options;
  bool approximates_log1p, approximates_expm1, rolls_back, is_dynamic;
  Strings dialects;
  LlvmTarget target;
  PatternSet patterns;
} LlvmPass;

// For the `prepare` hook of the pass of one dialect.
bool llvm_pass_prepare(Pass *pass, Context *context, const LlvmLowering *lowering);
PassResult llvm_pass_run(const Pass *pass, Op *root);
void llvm_pass_release(Pass *pass);

#define INDEX_WIDTH_OPTION                                                                                             \
  OPTION("index-bitwidth", OPTION_INTEGER, LlvmPass, options.index_width, "0",                                         \
         "The bits of an index; 0 for the default")
// The other fields of such a pass.
#define LOWERS_TO_LLVM                                                                                                 \
  .dialects = DIALECTS(&llvm_dialect), .state_size = sizeof(LlvmPass), .run = llvm_pass_run,                           \
  .release = llvm_pass_release
