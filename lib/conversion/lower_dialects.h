// The interface of dialects that bring their own lowering, to others that the library can lower further.
#pragma once

#include "pass/pass.h"
#include "rewrite/conversion.h"

typedef struct LoweringInterface {
  // Adds the dialect's patterns, and gives its converter, which `close` frees even if this fails after a report.
  bool (*open)(Dialect *dialect, PatternSet *patterns, const TypeConverter **types);
  void (*close)(const TypeConverter *types);
} LoweringInterface;

DECLARE_INTERFACE(LoweringInterface);

typedef struct LowerDialectsOptions {
  bool keeps_tensor_ops;
  Strings names; // none stands for all
} LowerDialectsOptions;

// Applies the lowerings of the loaded dialects to the ops inside `root`, in one conversion.
PassResult lower_dialects(Op *root, const LowerDialectsOptions *options);
