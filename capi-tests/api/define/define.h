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
// The same for one more dialect, which that may depend on.
MlirDialectHandle finish_other(MlircDialectDef def);
// Finishes the dialect, which must be faulty, and starts a new one. Returns the message.
const char *fault(void);
// The diagnostics of a source that must be refused.
const char *refusal(const char *source);
// Parses a source and runs a pipeline, such as "cse", on it.
MlirOperation after(const char *pipeline, const char *source);
// The diagnostics of a pipeline that must fail on a valid source.
const char *failure(const char *pipeline, const char *source);
// How often a part occurs in the text of an op.
int occurrences(MlirOperation op, const char *part);
// The names of the ops in the first block of the module's first op.
const char *body_names(MlirOperation module);
// Checks that a line of ops, in a module, prints as it was written.
void check_round_trip(const char *ops);

// For callbacks. Each builds an op, and returns its result or null.
MlirValue build(MlirRewriterBase rewriter, const char *name, intptr_t count, const MlirValue *operands,
                MlirType result);
MlirValue build_constant(MlirRewriterBase rewriter, const char *value);
static inline MlirValue operand(MlirOperation op, intptr_t position) { return mlirOperationGetOperand(op, position); }

// What a callback about `op` returns in place of the right value: that, unless check_wrong_values() is running.
MlirValue answer(MlirRewriterBase rewriter, MlirOperation op, MlirValue right);
// Checks that the pipeline fails, and blames a callback, for each kind of wrong value.
void check_wrong_values(const char *pipeline, const char *source);
// A context that is not `context`. It lives until the test ends.
MlirContext other_context(void);
