// The chunks behind arenas.
#include "support/arena.h"

#include "support/buffer.h"

typedef struct Chunk {
  struct Chunk *next;
  size_t size;
} Chunk;

enum { FIRST_CHUNK = 1024, LARGEST_CHUNK = 256 << 10 };

void *arena_alloc_slow(Arena *arena, size_t size) {
  Chunk *current = arena->chunks;
  size_t regular = current ? MIN(2 * current->size, LARGEST_CHUNK) : FIRST_CHUNK;
  bool is_large = size > regular / 4;
  size_t total = is_large ? sizeof(Chunk) + size : regular;
  Chunk *chunk = mem_alloc(total);
  mem_populate(chunk, total);
  if (is_large && current) { // the current chunk stays in use
    *chunk = (Chunk){current->next, total};
    current->next = chunk;
    current->size = regular;
    return chunk + 1;
  }
  *chunk = (Chunk){current, regular};
  *arena = (Arena){(char *)(chunk + 1) + size, (char *)chunk + total, chunk};
  return chunk + 1;
}

void arena_release(Arena *arena) {
  for (Chunk *chunk = arena->chunks, *next; chunk; chunk = next) {
    next = chunk->next;
    free(chunk);
  }
  *arena = (Arena){0};
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
  void *copy = arena_alloc(arena, size);
  mem_copy(copy, data, size);
  return copy;
}

Str arena_str(Arena *arena, Str text) {
  char *copy = arena_alloc(arena, text.size + 1);
  mem_copy(copy, text.data, text.size);
  copy[text.size] = '\0';
  return (Str){copy, text.size};
}

const char *arena_format(Arena *arena, const char *format, ...) {
  LOCAL_BUFFER(text);
  va_list arguments;
  va_start(arguments, format);
  buffer_vformat(&text, format, &arguments, NULL, NULL);
  va_end(arguments);
  return arena_str(arena, buffer_view(&text)).data;
}
