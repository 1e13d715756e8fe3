// How the functions that change IR tell a journal (ir/journal.h). They do so only for IR that one watches.
#pragma once

#include "ir/terms/location.h"

typedef enum ChangeKind {
  // The subject is an op. Where it comes or goes, `place` is the block and `old` the op that followed it.
  OP_ADOPTED, // was inserted, and is new to the journal
  OP_FOUND,   // is new to the journal, inside one that is adopted
  OP_ARRIVED,
  OP_LEFT,
  OP_DESTROYED,
  OPERAND_SET,      // at `index`, from `old`
  OPERANDS_SPLICED, // `old` has the `index` operands from before
  SUCCESSOR_SET,
  SLOT_SET,
  DISCARDABLES_SET,
  OP_LOC_SET,
  // The subject is a block. Where it comes or goes, `place` is the region and `old` the block that followed it.
  BLOCK_ADOPTED,
  BLOCK_FOUND,
  BLOCK_ARRIVED,
  BLOCK_LEFT,
  BLOCK_DESTROYED,
  ARGUMENT_ADDED,     // at `index`
  ARGUMENT_DESTROYED, // `old`, at `index`
  ARGUMENTS_MOVED,    // all `index` of them, to the end of `place`
  EDGES_MOVED,        // all that led to it, to `place`
  // The subject is a value.
  TYPE_SET,
  ARGUMENT_LOC_SET,
} ChangeKind;

typedef struct Change {
  ChangeKind kind;
  uint32_t index;
  void *subject;
  union {
    struct {
      void *old, *place;
    };
    Loc old_loc;
  };
} Change;

// `level` is the `journal` of the op or block.
void journal_note(unsigned level, Change change);
// Before a use changes, and before the operands of an op are spliced.
void journal_note_use(Op *owner, const Use *use);
void journal_note_operands(Op *op);
// After an insertion into a watched block or region.
void journal_note_op_arrival(Op *op);
void journal_note_block_arrival(Block *block);
// In place of freeing, which waits for the commit. The argument is still in its list, and the caller takes it out.
void journal_destroy_op(Op *op);
void journal_destroy_block(Block *block);
void journal_destroy_argument(Value *argument);
// Whether this thread has any.
bool journal_is_any_open(void);
