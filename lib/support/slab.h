// Slabs: pages of equal blocks. A page whose blocks are all free serves any size again, from its start. So what is
// allocated in order lies in order, however the memory was used before.
#pragma once

#include "support/vec.h"

// Sanitizer builds take every block from malloc, so that recycling hides no fault.
#ifdef MLIRC_PLAIN_MALLOC
enum { SLAB_LARGEST = 0 };
#else
enum { SLAB_LARGEST = 512 };
#endif
enum { SLAB_SIZES = SLAB_LARGEST / 8 + 1, SLAB_PAGE = 32 << 10 };

// It lies at a multiple of SLAB_PAGE, before its blocks.
typedef struct SlabPage {
  struct SlabPage *next, **link; // in the list of its size, unless it was found full; or in that of empty pages
  void **recycled;               // linked through their first word
  uint32_t used, fresh;          // the number of blocks given out, and the offset from which none ever was
} SlabPage;

// All zero is an empty allocator.
typedef struct Slabs {
  SlabPage *with_room[SLAB_SIZES], *empty;
  VEC(char *) chunks; // of pages
  char *unused;       // the rest of the newest
  size_t unused_size;
} Slabs;

void *slab_alloc_slow(Slabs *slabs, size_t size);
void slab_relist(Slabs *slabs, SlabPage *page, size_t size);
// Frees all blocks of up to SLAB_LARGEST bytes.
void slabs_release(Slabs *slabs);

// NULL if the page is full.
static inline void *slab_page_take(SlabPage *page, size_t size) {
  void **block = page->recycled;
  if (block) {
    page->recycled = *block;
  } else {
    if (UNLIKELY(page->fresh + size > SLAB_PAGE)) return NULL;
    block = (void **)((char *)page + page->fresh);
    page->fresh += (uint32_t)size;
    for (uintptr_t ahead = 1024; ahead < 1024 + 3 * 64; ahead += 64)
      __builtin_prefetch((void *)((uintptr_t)block + ahead), 1);
  }
  page->used++;
  return (void *)block;
}

// `size` is a positive multiple of 8.
static inline void *slab_alloc(Slabs *slabs, size_t size) {
  SlabPage *page = LIKELY(size <= SLAB_LARGEST) ? slabs->with_room[size / 8] : NULL;
  void *block = page ? slab_page_take(page, size) : NULL;
  return LIKELY(block) ? block : slab_alloc_slow(slabs, size);
}

static inline void slab_free(Slabs *slabs, void *block, size_t size) {
  if (UNLIKELY(size > SLAB_LARGEST)) {
    free(block);
    return;
  }
  SlabPage *page = (SlabPage *)((uintptr_t)block & -(uintptr_t)SLAB_PAGE);
  *(void **)block = (void *)page->recycled;
  page->recycled = block;
  if (UNLIKELY(!--page->used || !page->link)) slab_relist(slabs, page, size);
}
