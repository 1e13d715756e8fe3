// Printing the IR before and after passes.
#pragma once

#include "pass/pass.h"
#include "text/text.h"

typedef struct PassSelection {
  bool all;
  AttrVec arguments; // strings
} PassSelection;

// All zero, but for the flags, prints nothing.
typedef struct IRPrinting {
  PassSelection before, after;
  bool module_scope, only_on_change, only_on_failure;
  PrintFlags flags;
  Attr *directory; // a string; NULL for standard error
  Map file_counts; // op -> the number of files that were written for it
} IRPrinting;

static inline bool ir_printing_is_on(const IRPrinting *printing) {
  return printing->before.all || printing->before.arguments.size || printing->after.all ||
         printing->after.arguments.size || printing->only_on_failure;
}

// Called around every pass, handing the fingerprint from one to the other. They fail if a file cannot be written.
bool ir_printing_before(IRPrinting *printing, const PassDef *pass, Op *op, uint64_t *fingerprint);
bool ir_printing_after(IRPrinting *printing, const PassDef *pass, Op *op, uint64_t fingerprint, bool succeeded);

void ir_printing_free(IRPrinting *printing);
