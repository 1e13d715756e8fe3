// Arenas, whose memory is released all at once, and slabs, which recycle blocks by size.
#pragma once

#include "support/base.h"

// All zero is an empty arena, which costs nothing until it is used.
typedef struct Arena {
  char *next, *end;
  struct Chunk *chunks;
} Arena;

#define LOCAL_ARENA(name) CLEANUP(arena_free) Arena name = {0}

void *arena_alloc_slow(Arena *arena, size_t size);
void arena_release(Arena *arena);

// Uninitialized memory, aligned to 8 bytes.
static inline void *arena_alloc(Arena *arena, size_t size) {
  size = align_up(size, 8);
  if (UNLIKELY(size >= (size_t)((uintptr_t)arena->end - (uintptr_t)arena->next))) return arena_alloc_slow(arena, size);
  arena->next += size;
  return arena->next - size;
}
static inline void *arena_zeroed(Arena *arena, size_t size) { return memset(arena_alloc(arena, size), 0, size); }
#define ARENA_NEW(arena, T, count) ((T *)arena_zeroed(arena, (count) * sizeof(T)))
void *arena_copy(Arena *arena, const void *data, size_t size);
// A NUL-terminated copy.
Str arena_str(Arena *arena, Str text);
// A C string, from the formats of buffer_format.
const char *arena_format(Arena *arena, const char *format, ...);

// Releases everything and leaves the arena empty.
static inline void arena_free(Arena *arena) {
  if (arena->chunks) arena_release(arena);
}

// Sanitizer builds take every block from malloc, so that recycling hides no fault.
#ifdef MLIRC_PLAIN_MALLOC
enum { SLAB_LARGEST = 0 };
#else
enum { SLAB_LARGEST = 512 };
#endif

typedef struct Slabs {
  Arena arena;
  void *recycled[SLAB_LARGEST / 8 + 1]; // a list per size, linked through the first word
} Slabs;

// `size` is a positive multiple of 8.
static inline void *slab_alloc(Slabs *slabs, size_t size) {
  if (UNLIKELY(size > SLAB_LARGEST)) return mem_alloc(size);
  void **block = slabs->recycled[size / 8];
  if (block)
    slabs->recycled[size / 8] = *block;
  else
    block = arena_alloc(&slabs->arena, size);
  __builtin_prefetch(slabs->recycled[size / 8], 1);
  __builtin_prefetch((void *)((uintptr_t)slabs->arena.next + 1024), 1);
  return block;
}

static inline void slab_free(Slabs *slabs, void *block, size_t size) {
  if (UNLIKELY(size > SLAB_LARGEST)) {
    free(block);
    return;
  }
  *(void **)block = slabs->recycled[size / 8];
  slabs->recycled[size / 8] = block;
}
