// Cells that outlive an op, block or argument.
#include "ir/context/weak.h"

#include "ir/block.h"

static WeakCell *hold(WeakCell *cell) {
  if (!cell) {
    cell = NEW(WeakCell);
    atomic_init(&cell->is_alive, true);
    atomic_init(&cell->holders, 1);
  }
  cell->holders++;
  return cell;
}

WeakCell *weak_acquire_block(Block *block) {
  WeakCell **cell = block_weak_cell(block);
  *cell = hold(*cell);
  return *cell;
}

WeakCell *weak_acquire(Context *context, const void *object) {
  context_lock(context);
  context->has_weak_cells = true;
  MapEntry *entry = map_entry(&context->weak_cells, object);
  WeakCell *cell = entry->value = hold(entry->value);
  context_unlock(context);
  return cell;
}

void weak_release(WeakCell *cell) {
  if (!--cell->holders) free(cell);
}

void weak_expire_cell(WeakCell *cell) {
  if (!cell) return;
  cell->is_alive = false;
  weak_release(cell);
}

void weak_expire_tracked(Context *context, const void *object) {
  context_lock(context);
  WeakCell *cell = map_get(&context->weak_cells, object);
  if (cell) map_remove(&context->weak_cells, object);
  context_unlock(context);
  weak_expire_cell(cell);
}
