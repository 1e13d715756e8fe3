// The state of one conversion to the llvm dialect, which is the `user` of its configuration.
#pragma once

#include "conversion/llvm/frame.h"
#include "conversion/llvm/lowering.h"
#include "ir/symbol.h"

typedef struct LlvmRun {
  TypeConverter types;
  LlvmOptions options;
  LlvmTarget target;
  Type *index;
  Op *root;
  bool has_failed;
  Map waiting;         // the ops that are left for later
  Map open_structs;    // the named ones that are being converted
  SymbolTables tables; // may hold symbols that have been replaced by ones of the same name
  Map added_symbols;   // a set
  FramePlan frames;
} LlvmRun;

static inline LlvmRun *llvm_run_of(const Rewriter *rewriter) { return conversion_config(rewriter)->user; }
