// Checks what callbacks do to IR.
//
// The journal tells which ops and blocks a callback has touched, by whichever functions. Only those are verified, each
// by itself, so a rewrite costs no more than its size. A fault is not an error yet, since the next pattern may mend it;
// it only suspends the library's own code. If it is still there at the end, the changes since it appeared are undone.
#include "rewrite/supervisor.h"

#include "ir/verify/verifier.h"

bool supervisor_watch(Supervisor *self) {
  if (self->journal || self->has_stopped) return !self->has_stopped;
  self->journal = journal_open(self->root);
  self->has_stopped = !self->journal;
  if (self->journal) self->sound_mark = journal_mark(self->journal);
  return !self->has_stopped;
}

// Finding the suspects

static void suspect_parent(Supervisor *self, Op *parent) {
  if (!parent) return;
  vec_push(&self->ops, parent);
  if (!self->allows_mismatches) vec_push(&self->parents, parent);
}

static void suspect_op(Supervisor *self, Op *op) {
  vec_push(&self->ops, op);
  if (op_region_count(op) && !self->allows_mismatches) vec_push(&self->parents, op);
  if (op->block && op_has(op, TERMINATOR)) suspect_parent(self, block_parent_op(op->block));
}

static void suspect_users(Supervisor *self, Use *first) {
  for (Use *use = first; use; use = use_next(use)) suspect_op(self, use_owner(use));
}

static void suspect_block(Supervisor *self, Block *block) {
  vec_push(&self->blocks, block);
  suspect_parent(self, block_parent_op(block));
  suspect_users(self, block->first_use);
  if (block->last) vec_push(&self->ops, block->last);
}

static void suspect_neighbours(Supervisor *self, Op *op, Block *block) {
  vec_push(&self->blocks, block);
  if (op->block == block && op->prev) vec_push(&self->ops, op->prev);
  if (op_has(op, TERMINATOR)) suspect_parent(self, block_parent_op(block));
}

static void suspect(Supervisor *self, Change change) {
  switch (change.kind) {
  case OP_DESTROYED:
  case BLOCK_DESTROYED:
  case OP_LOC_SET:
  case ARGUMENT_LOC_SET: break;
  case OP_LEFT:
    FOR_VALUES(result, op_results(change.subject)) suspect_users(self, result->first_use);
    suspect_neighbours(self, change.subject, change.place);
    break;
  case OP_ADOPTED:
  case OP_ARRIVED:
    suspect_neighbours(self, change.subject, change.place);
    suspect_op(self, change.subject);
    break;
  case BLOCK_LEFT:
    suspect_parent(self, ((Region *)change.place)->op);
    suspect_block(self, change.subject);
    break;
  case TYPE_SET:
    suspect_users(self, ((Value *)change.subject)->first_use);
    if (value_op(change.subject))
      suspect_op(self, value_op(change.subject));
    else
      suspect_block(self, value_block(change.subject));
    break;
  default:
    if (change.kind < BLOCK_ADOPTED)
      suspect_op(self, change.subject);
    else
      suspect_block(self, change.subject);
  }
}

// Checking them

static bool is_in_ir(const Supervisor *self, const Op *op) {
  return op && op->journal && (op == self->root || op_parent(op));
}

static bool check_op(const Supervisor *self, Op *op) {
  if (!is_in_ir(self, op)) return true;
  bool may_mismatch = self->allows_mismatches && op_has(op, TERMINATOR);
  return (may_mismatch ? op_verify_signature(op) : op_verify_alone(op)) && (op == self->root || op_verify_place(op));
}

// Takes off those that pass, up to the first that does not.
static bool check_suspects(Supervisor *self) {
  for (; self->ops.size; self->ops.size--)
    if (!check_op(self, vec_last(&self->ops))) return false;
  for (; self->blocks.size; self->blocks.size--)
    if (is_in_ir(self, block_parent_op(vec_last(&self->blocks))) && !block_verify_alone(vec_last(&self->blocks)))
      return false;
  for (; self->parents.size; self->parents.size--)
    if (is_in_ir(self, vec_last(&self->parents)) && !op_verify_regions(vec_last(&self->parents))) return false;
  return true;
}

static void check_silently(Supervisor *self) {
  SILENCE_DIAGNOSTICS();
  check_suspects(self);
}

static void suspect_since(Supervisor *self, size_t mark) {
  for (size_t i = mark; i < journal_mark(self->journal); i++) suspect(self, self->journal->changes.items[i]);
}

// Callbacks

bool supervisor_before(Supervisor *self, Supervision *call) {
  if (!supervisor_watch(self)) return false;
  *call = (Supervision){journal_mark(self->journal), diagnostic_misuse_count()};
  if (supervisor_is_content(self)) self->sound_mark = call->mark;
  return true;
}

// A callback that has been refused a call and has left its op in place would only do so again.
bool supervisor_after(Supervisor *self, Supervision call, Op *op, bool has_succeeded) {
  bool is_gone = !op->block;
  if (diagnostic_misuse_count() != call.misuse_count && !is_gone) {
    supervisor_undo(self, call.mark);
    self->has_stopped = true;
    return false;
  }
  if (journal_mark(self->journal) == call.mark) return has_succeeded;
  self->has_changes = true;
  suspect_since(self, call.mark);
  check_silently(self);
  return has_succeeded || is_gone;
}

void supervisor_commit(Supervisor *self) {
  if (self->journal && supervisor_is_content(self)) self->sound_mark = journal_commit(self->journal);
}

void supervisor_undo(Supervisor *self, size_t mark) {
  journal_undo(self->journal, mark);
  if (!self->has_changes) return;
  self->ops.size = 0;
  self->parents.size = 0;
  self->blocks.size = 0;
  self->sound_mark = MIN(self->sound_mark, mark);
  suspect_since(self, self->sound_mark);
  check_silently(self);
}

bool supervisor_verdict(Supervisor *self) {
  if (!self->has_changes) return !self->has_stopped;
  bool is_sound = self->has_stopped ? !(self->ops.size | self->parents.size | self->blocks.size) : check_suspects(self);
  if (!is_sound) supervisor_undo(self, self->sound_mark);
  if (!self->has_stopped && (!is_sound || !op_verify(self->root))) {
    error_at(op_loc(self->root), "a pattern has left '%O' invalid", self->root);
    self->has_stopped = true;
  }
  return !self->has_stopped;
}

void supervisor_release(Supervisor *self) {
  if (self->journal) journal_close(self->journal);
  vec_free(&self->ops);
  vec_free(&self->parents);
  vec_free(&self->blocks);
  *self = (Supervisor){self->root, self->allows_mismatches, .has_stopped = self->has_stopped};
}
