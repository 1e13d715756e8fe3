// Arenas, whose memory is released all at once.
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
