// Short ways to define the dialect `d` in a test.
#pragma once

#include "support/fixture.h"

#include <mlir-c/Plugin.h>

// Declares a suite whose tests each get a fresh definition in `dialect`.
#define DEFINING_SUITE(name) TestSuite(name, .init = start_defining, .fini = end_defining)
void start_defining(void);
void end_defining(void);
extern MlircDialectDef dialect;

static inline MlircOpDef add_op(const char *mnemonic, const char *signature, const char *syntax, uint64_t traits) {
  return mlircDialectDefAddOp(dialect, str(mnemonic), str(signature), str(syntax), traits);
}
static inline bool ok(MlirLogicalResult result) { return mlirLogicalResultIsSuccess(result); }

// Finishes the dialect, which must be sound, and registers it in `context`.
void finish(void);
// Finishes the dialect, which must be faulty, and starts a new one. Returns the message.
const char *fault(void);
// The diagnostics of a source that must be refused.
const char *refusal(const char *source);
// Parses a source and runs a pipeline, such as "cse", on it.
MlirOperation after(const char *pipeline, const char *source);
// Checks that a line of ops, in a module, prints as it was written.
void check_round_trip(const char *ops);
