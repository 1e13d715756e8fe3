// Records changes to IR, and takes them back.
//
// Each op and block under the root carries the level of its journal, so the functions that change IR test one field
// that they have at hand, and IR elsewhere costs nothing. What is inserted there is marked as it arrives. Erasing only
// takes IR apart, so undoing puts the very same ops back, in the reverse order of the changes.
#include "ir/journal.h"

#include "ir/context/weak.h"
#include "ir/walk.h"

enum { LEVEL_COUNT = 1 << JOURNAL_BITS };

// By level, from 1. A journal that is undoing is not here, so nothing is recorded.
static _Thread_local Journal *recording[LEVEL_COUNT];
static _Thread_local unsigned open_count;

bool journal_is_any_open(void) { return open_count; }
Journal *journal_of(const Op *op) { return recording[op->journal]; }

void journal_note(unsigned level, Change change) {
  Journal *journal = recording[level];
  if (journal) vec_push(&journal->changes, change);
}

void journal_note_use(Op *owner, const Use *use) {
  size_t index = (size_t)(use - op_uses(owner));
  bool is_operand = index < owner->operand_count;
  journal_note(owner->journal,
               (Change){is_operand ? OPERAND_SET : SUCCESSOR_SET,
                        (uint32_t)(is_operand ? index : use_successor_index(use)), owner, .old = use->value});
}

void journal_note_operands(Op *op) {
  Journal *journal = journal_of(op);
  if (!journal) return;
  Value **operands = ARENA_NEW(&journal->arena, Value *, op->operand_count);
  FOR_VALUES(operand, op_operands(op)) operands[operand_index] = operand;
  journal_note(op->journal, (Change){OPERANDS_SPLICED, op->operand_count, op, .old = (void *)operands});
}

// Marking

static void mark_own_blocks(Op *op, unsigned level) {
  FOR_REGIONS(region, op) {
    FOR_BLOCKS(block, region) block->journal = (uint8_t)level;
  }
}

static void mark_tree(Op *root, unsigned level) {
  for (Op *op = root; op; op = walk_next(root, op)) {
    op->journal = level;
    mark_own_blocks(op, level);
  }
}

static void mark_block(Block *block, unsigned level) {
  block->journal = (uint8_t)level;
  FOR_OPS(op, block) mark_tree(op, level);
}

static void find_blocks(Op *op, unsigned level, BlockVec *pending) {
  op->journal = level;
  FOR_REGIONS(region, op) {
    FOR_BLOCKS(block, region)
      if (block->journal != level) vec_push(pending, block);
  }
}

// Marks new blocks and what is in them. What has only moved there is marked already.
static void find_contents(BlockVec *pending, unsigned level) {
  while (pending->size) {
    Block *block = vec_pop(pending);
    block->journal = (uint8_t)level;
    journal_note(level, (Change){BLOCK_FOUND, .subject = block});
    FOR_OPS(op, block) {
      if (op->journal == level) continue;
      journal_note(level, (Change){OP_FOUND, .subject = op});
      find_blocks(op, level, pending);
    }
  }
}

void journal_note_op_arrival(Op *op) {
  unsigned level = op->block->journal;
  bool is_new = op->journal != level;
  journal_note(level, (Change){is_new ? OP_ADOPTED : OP_ARRIVED, .subject = op, .place = op->block});
  if (!is_new) return;
  LOCAL_VEC(BlockVec, pending);
  find_blocks(op, level, &pending);
  if (pending.size) find_contents(&pending, level);
}

static void note_block(unsigned level, Block *block) {
  bool is_new = block->journal != level;
  journal_note(level, (Change){is_new ? BLOCK_ADOPTED : BLOCK_ARRIVED, .subject = block, .place = block->region});
  LOCAL_VEC(BlockVec, pending);
  if (is_new) vec_push(&pending, block);
  find_contents(&pending, level);
}

void journal_note_block_arrival(Block *block) { note_block(block->region->op->journal, block); }
void journal_hold_block(Journal *journal, Block *block) { note_block(journal->level, block); }

// Destroying

static void drop_uses(Use **list) {
  while (*list) use_clear(*list);
}

static void untie_block(Block *block) {
  FOR_VALUES(argument, block_args(block)) drop_uses(&argument->first_use);
  drop_uses(&block->first_use);
}

static void untie_op(Op *op) {
  for (size_t i = 0; i < op->operand_count; i++) use_clear(&op_uses(op)[i]);
  for (size_t i = 0; i < op_successor_count(op); i++) use_clear(&op_successor_uses(op)[i]);
  FOR_VALUES(result, op_results(op)) drop_uses(&result->first_use);
  FOR_REGIONS(region, op) {
    FOR_BLOCKS(block, region) untie_block(block);
  }
}

static void note_destroyed(unsigned level, Change change) {
  Journal *journal = recording[level];
  if (!journal) return;
  journal->destroyed_count++;
  vec_push(&journal->changes, change);
}

// The op has no others inside it any more.
static void destroy_emptied(Op *op) {
  unsigned level = op->journal;
  untie_op(op);
  op_detach(op);
  weak_expire(op_context(op), op);
  op->journal = 0;
  mark_own_blocks(op, 0);
  note_destroyed(level, (Change){OP_DESTROYED, .subject = op});
}

void journal_destroy_op(Op *root) {
  for (Op *op = op_innermost_last(root); op != root;) {
    Op *sibling = op_previous_sibling(op);
    Op *next = sibling ? op_innermost_last(sibling) : op_parent(op);
    destroy_emptied(op);
    op = next;
  }
  destroy_emptied(root);
}

void journal_destroy_block(Block *block) {
  unsigned level = block->journal;
  while (block->last) journal_destroy_op(block->last);
  untie_block(block);
  block_detach(block);
  block->journal = 0;
  note_destroyed(level, (Change){BLOCK_DESTROYED, .subject = block});
}

void journal_destroy_argument(Value *argument) {
  Block *block = value_block(argument);
  drop_uses(&argument->first_use);
  if (value_as_argument(argument)->has_weak_cell) weak_expire(value_context(argument), argument);
  note_destroyed(block->journal, (Change){ARGUMENT_DESTROYED, (uint32_t)value_index(argument), block, .old = argument});
}

// Undoing

static void undo_op_change(Journal *journal, Change change) {
  Op *op = change.subject;
  switch (change.kind) {
  case OP_ADOPTED:
    vec_push(&journal->undone, change);
    op_detach(op);
    break;
  case OP_ARRIVED: op_detach(op); break;
  case OP_LEFT: op_move(op, change.place, change.old); break;
  case OP_DESTROYED:
    op->journal = journal->level;
    mark_own_blocks(op, journal->level);
    break;
  case OPERAND_SET:
    use_drop(&op_uses(op)[change.index]);
    if (change.old) use_init(&op_uses(op)[change.index], change.old);
    break;
  case OPERANDS_SPLICED: op_set_operands(op, values_array((Value **)change.old, change.index)); break;
  case SUCCESSOR_SET: op_set_successor(op, change.index, change.old); break;
  case SLOT_SET: op_set_attr(op, change.index, change.old); break;
  case DISCARDABLES_SET: op_set_discardables(op, change.old); break;
  case OP_LOC_SET: op_set_loc(op, change.old_loc); break;
  default: break;
  }
}

static void undo_block_change(Journal *journal, Change change) {
  Block *block = change.subject;
  switch (change.kind) {
  case BLOCK_ADOPTED:
    vec_push(&journal->undone, change);
    block_detach(block);
    break;
  case BLOCK_ARRIVED: block_detach(block); break;
  case BLOCK_LEFT:
    block_detach(block);
    region_insert(change.place, change.old, block);
    break;
  case BLOCK_DESTROYED: block->journal = (uint8_t)journal->level; break;
  case ARGUMENT_ADDED:
    change.old = block_take_arg(block, change.index);
    vec_push(&journal->undone, change);
    break;
  case ARGUMENT_DESTROYED: block_put_arg(block, change.index, change.old); break;
  case ARGUMENTS_MOVED: block_move_args(change.place, ((Block *)change.place)->arg_count - change.index, block); break;
  case EDGES_MOVED: block_move_edges(change.place, block); break;
  default: break;
  }
}

static void undo_change(Journal *journal, Change change) {
  if (change.kind < BLOCK_ADOPTED)
    undo_op_change(journal, change);
  else if (change.kind < TYPE_SET)
    undo_block_change(journal, change);
  else if (change.kind == TYPE_SET)
    value_set_type(change.subject, change.old);
  else
    argument_set_loc(change.subject, change.old_loc);
}

static WalkResult disown(Op *op, UNUSED void *user) {
  untie_op(op);
  weak_expire(op_context(op), op);
  op->journal = 0;
  mark_own_blocks(op, 0);
  return WALK_ADVANCE;
}

// What is new, and is gone again, uses nothing from now on.
static void disown_undone(Change change) {
  if (change.kind == OP_ADOPTED) op_walk(change.subject, POST_ORDER, disown, NULL);
  if (change.kind != BLOCK_ADOPTED) return;
  Block *block = change.subject;
  FOR_OPS(op, block) op_walk(op, POST_ORDER, disown, NULL);
  block->journal = 0;
}

// A new op that has been detached again belongs to whoever did that.
static void spare_detached(Journal *journal, size_t mark, OpVec *spared) {
  for (Change *change = journal->changes.items + mark; change != journal->changes.items + journal->changes.size;
       change++) {
    Op *op = change->subject;
    if (change->kind != OP_ADOPTED || op->block || !op->journal) continue;
    change->kind = OP_ARRIVED;
    vec_push(spared, op);
  }
}

void journal_undo(Journal *journal, size_t mark) {
  if (mark == journal_mark(journal)) return;
  size_t first_undone = journal->undone.size;
  LOCAL_VEC(OpVec, spared);
  spare_detached(journal, mark, &spared);
  recording[journal->level] = NULL;
  while (journal->changes.size > mark) undo_change(journal, vec_pop(&journal->changes));
  for (size_t i = first_undone; i < journal->undone.size; i++) disown_undone(journal->undone.items[i]);
  FOR_EACH(op, spared) mark_tree(op, 0);
  recording[journal->level] = journal;
}

// Committing

// What has left the root for good is watched no longer.
static void forget_if_outside(Change change) {
  if (change.kind == OP_LEFT) {
    Op *op = change.subject;
    if (op->journal && (!op->block || !op->block->journal)) mark_tree(op, 0);
  } else if (change.kind == BLOCK_LEFT || change.kind == BLOCK_ADOPTED) {
    Block *block = change.subject;
    if (block->journal && (!block_parent_op(block) || !block_parent_op(block)->journal)) mark_block(block, 0);
  }
}

static void free_changes(Journal *journal) {
  FOR_EACH(change, journal->changes) forget_if_outside(change);
  for (size_t i = 0; journal->destroyed_count && i < journal->changes.size; i++) {
    Change change = journal->changes.items[i];
    if (change.kind == OP_DESTROYED) op_erase(change.subject);
    if (change.kind == BLOCK_DESTROYED) block_erase(change.subject);
    if (change.kind == ARGUMENT_DESTROYED) argument_free(change.old);
  }
  FOR_EACH(change, journal->undone) {
    if (change.kind == OP_ADOPTED) op_erase(change.subject);
    if (change.kind == BLOCK_ADOPTED) block_erase(change.subject);
    if (change.kind == ARGUMENT_ADDED) argument_free(change.old);
  }
  journal->changes.size = 0;
  journal->undone.size = 0;
  journal->destroyed_count = 0;
  arena_free(&journal->arena);
}

size_t journal_commit(Journal *journal) {
  if (journal->users == 1 && (journal->changes.size || journal->undone.size)) free_changes(journal);
  return journal_mark(journal);
}

Journal *journal_open(Op *root) {
  Journal *journal = journal_of(root);
  if (journal) {
    journal->users++;
    return journal;
  }
  if (open_count + 1 == LEVEL_COUNT) {
    op_error(root, "cannot be rewritten: patterns have started too many drivers inside each other");
    return NULL;
  }
  journal = NEW(Journal);
  *journal = (Journal){root, ++open_count, .users = 1};
  recording[journal->level] = journal;
  mark_tree(root, journal->level);
  return journal;
}

void journal_close(Journal *journal) {
  if (--journal->users) return;
  free_changes(journal);
  mark_tree(journal->root, 0);
  recording[journal->level] = NULL;
  open_count--;
  vec_free(&journal->changes);
  vec_free(&journal->undone);
  free(journal);
}
