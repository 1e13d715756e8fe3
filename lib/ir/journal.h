// The journal: an undo log of all changes to the IR under one op, by whatever means they are made.
#pragma once

#include "ir/change.h"
#include "ir/op.h"
#include "support/arena.h"

// An op that is erased meanwhile is detached, as are those inside it, and keeps its memory until the commit.
typedef struct Journal {
  Op *root;
  unsigned level; // what the ops and blocks that it watches have as their `journal`
  unsigned users;
  VEC(Change) changes;
  VEC(Change) undone; // what undoing has taken out of the IR, to be freed at the commit
  size_t destroyed_count;
  Arena arena;
} Journal;

// Starts a journal on this thread, or joins the one that watches `root` already. NULL after a report if too many are
// open. The last user to close it commits.
Journal *journal_open(Op *root);
void journal_close(Journal *journal);
// The journal that watches an op, or NULL.
Journal *journal_of(const Op *op);

// A point to go back to.
static inline size_t journal_mark(const Journal *journal) { return journal->changes.size; }
void journal_undo(Journal *journal, size_t mark);
// Makes all changes final, unless it has other users. Returns the new mark.
size_t journal_commit(Journal *journal);
// Has it watch a new, empty block that stays in no region, so that erasing that waits for the commit.
void journal_hold_block(Journal *journal, Block *block);
