// The parts of vectors that do not depend on the item type.
#include "support/vec.h"

void vec_grow(void *vec, size_t wanted, size_t item_size) {
  AnyVec *any = vec;
  if (wanted > UINT32_MAX) mem_exhausted(wanted * item_size);
  size_t capacity = MIN(MAX(wanted, 2 * (size_t)any->capacity + 4), UINT32_MAX);
  char *items = mem_resize(any->borrowed ? NULL : any->items, capacity * item_size);
  if (any->borrowed) mem_copy(items, any->items, any->size * item_size);
  any->items = items;
  any->capacity = (uint32_t)capacity;
  any->borrowed = false;
}

void vec_splice(void *vec, size_t index, size_t removed, const void *added, size_t count, size_t item_size) {
  AnyVec *any = vec;
  if (!removed && !count) return;
  size_t following = any->size - index - removed, size = index + count + following;
  if (size > any->capacity) vec_grow(vec, size, item_size);
  char *place = any->items + index * item_size;
  if (following) memmove(place + count * item_size, place + removed * item_size, following * item_size);
  mem_copy(place, added, count * item_size);
  any->size = size;
}

void vec_resize_items(void *vec, size_t size, size_t item_size) {
  AnyVec *any = vec;
  if (size > any->capacity) vec_grow(vec, size, item_size);
  if (size > any->size) memset(any->items + any->size * item_size, 0, (size - any->size) * item_size);
  any->size = size;
}
