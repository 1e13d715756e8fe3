// Runs foreign code that may crash, abort or exit, without harm to this process.
#pragma once

#include "support/buffer.h"

// Appends its result to `answer`; or why there is none, and then returns false.
typedef bool (*IsolatedWork)(void *user, Buffer *answer);

typedef enum IsolatedOutcome {
  ISOLATED_SUCCEEDED,
  ISOLATED_FAILED,
  ISOLATED_ENDED, // the work did not return
  ISOLATED_NOT_STARTED,
} IsolatedOutcome;

// Runs `work` in a copy of this process, so that all it changes is lost but for `answer`, which starts empty. If it
// does not return, the answer is the cause, with what it wrote to standard error.
IsolatedOutcome isolate(IsolatedWork work, void *user, Buffer *answer);

// For the work: gives up at once, with this cause.
_Noreturn void isolate_give_up(const char *cause);

// From here to the end of the scope, this thread runs foreign code whose locks isolated work may need. Other threads
// put off making their copies, so that none starts with such a lock held.
#define DEFER_ISOLATION() CLEANUP(isolate_allow) UNUSED bool is_outermost_ = isolate_defer()
bool isolate_defer(void);
void isolate_allow(const bool *is_outermost);
