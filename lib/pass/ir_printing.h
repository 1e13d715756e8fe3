// Printing the IR before and after passes.
#pragma once

#include "pass/pass.h"
#include "text/text.h"

typedef struct PassSelection {
  bool all;
  AttrVec arguments; // strings
} PassSelection;

// All zero, but for the flags, prints nothing.
typedef struct IRPrinter {
  PassSelection before, after;
  bool module_scope, only_on_change, only_on_failure;
  PrintFlags flags;
  Attr *directory;      // a string; NULL for standard error
  Map file_counts;      // op -> the number of files that were written for it
  uint64_t fingerprint; // of the op that the current pass runs on, if a change matters
} IRPrinter;

// All zero prints nothing.
typedef struct IRPrinting {
  VEC(IRPrinter) printers;
  bool is_last_set_up; // else it only has a selection, and the next settings are for it
} IRPrinting;

// The printer that was added last, whose selection may be widened. It is added if there is none.
IRPrinter *ir_printing_last(IRPrinting *printing);
// A printer for the caller to set up.
IRPrinter *ir_printing_add(IRPrinting *printing);
bool ir_printing_is_on(const IRPrinting *printing);

// Called around every pass, on one thread. They fail if a file cannot be written.
bool ir_printing_before(IRPrinting *printing, const PassDef *pass, Op *op);
bool ir_printing_after(IRPrinting *printing, const PassDef *pass, Op *op, bool succeeded);

void ir_printing_free(IRPrinting *printing);
