// Keeps the callbacks of users from handing broken IR to the library's own folds and patterns.
#pragma once

#include "ir/journal.h"
#include "rewrite/rewriter.h"

// A driver has one. It needs only `root`, and costs nothing until a callback runs.
typedef struct Supervisor {
  Op *root;
  // Whether a terminator may disagree with the ops and blocks around it, as it does while those are converted.
  bool allows_mismatches;
  bool has_stopped;   // after a report: the driver must fail
  bool has_changes;   // by a callback
  Journal *journal;   // NULL until it is needed
  size_t sound_mark;  // where the journal was when the IR was last known to be sound
  OpVec ops, parents; // these and the blocks have changed since then, and have not passed their checks yet
  BlockVec blocks;
} Supervisor;

// Opens the journal. Fails, and stops, if it cannot.
bool supervisor_watch(Supervisor *self);

// Around a callback that may rewrite `op`. The first returns false if it must not run. The second takes its answer, and
// returns whether it counts as having rewritten the op.
typedef struct Supervision {
  size_t mark, misuse_count;
} Supervision;
bool supervisor_before(Supervisor *self, Supervision *call);
bool supervisor_after(Supervisor *self, Supervision call, Op *op, bool has_succeeded);

// Whether the library's own code may look at the IR. While it may not, only callbacks run, which may mend it.
static inline bool supervisor_is_content(const Supervisor *self) {
  return !(self->ops.size | self->parents.size | self->blocks.size) && !self->has_stopped;
}
// Makes the changes so far final, if the IR is sound.
void supervisor_commit(Supervisor *self);
// Takes back the changes since a mark of the journal.
void supervisor_undo(Supervisor *self, size_t mark);
// Checks what the callbacks have left. On a fault it reports that, and goes back to the last sound IR.
bool supervisor_verdict(Supervisor *self);
// Closes the journal. It can be used again.
void supervisor_release(Supervisor *self);
