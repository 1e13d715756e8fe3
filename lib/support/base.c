// Allocation and string views.
#include "support/base.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static void (*exhausted_hook)(size_t wanted);

void mem_set_exhausted_hook(void (*hook)(size_t wanted)) { exhausted_hook = hook; }

void mem_exhausted(size_t wanted) {
  if (exhausted_hook)
    exhausted_hook(wanted);
  else
    (void)fprintf(stderr, "mlirc: out of memory for %zu more bytes\n", wanted);
  abort();
}

static void *checked(void *memory, size_t size) {
  if (UNLIKELY(!memory)) mem_exhausted(size);
  return memory;
}

void *mem_alloc(size_t size) { return checked(malloc(MAX(size, 1)), size); }
void *mem_zeroed(size_t count, size_t size) { return checked(calloc(MAX(count, 1), MAX(size, 1)), count * size); }
void *mem_resize(void *memory, size_t size) { return checked(realloc(memory, MAX(size, 1)), size); }

// Huge pages would do as much, but cost up to 2 MiB more, and far more time under a hypervisor that takes back free
// ones.
void mem_populate(UNUSED void *memory, UNUSED size_t size) {
#ifdef MADV_POPULATE_WRITE
  enum { LEAST_SIZE = 64 << 10 };
  if (size < LEAST_SIZE) return;
  size_t offset = (uintptr_t)memory % (size_t)getpagesize();
  madvise((char *)memory - offset, size + offset, MADV_POPULATE_WRITE);
#endif
}

int str_compare(Str a, Str b) {
  size_t common = MIN(a.size, b.size);
  int order = common ? memcmp(a.data, b.data, common) : 0;
  return order ? order : (a.size > b.size) - (a.size < b.size);
}

Str str_before(Str text, char separator) {
  size_t size = 0;
  while (size < text.size && text.data[size] != separator) size++;
  return (Str){text.data, size};
}

static bool is_white_space(char c) { return c && strchr(WHITE_SPACE, c); }

Str str_trim(Str text) {
  while (text.size && is_white_space(text.data[0])) text = str_skip(text, 1);
  while (text.size && is_white_space(text.data[text.size - 1])) text.size--;
  return text;
}

// The insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
static size_t edit_distance(Str a, Str b) {
  size_t columns = b.size + 1;
  size_t *rows = mem_zeroed(3 * columns, sizeof *rows);
  size_t *older = rows, *old = rows + columns, *row = rows + 2 * columns;
  for (size_t j = 0; j < columns; j++) row[j] = j;
  for (size_t i = 1; i <= a.size; i++) {
    SWAP(older, old);
    SWAP(old, row);
    row[0] = i;
    for (size_t j = 1; j < columns; j++) {
      row[j] = MIN(MIN(old[j], row[j - 1]) + 1, old[j - 1] + (a.data[i - 1] != b.data[j - 1]));
      bool swapped = i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] && a.data[i - 2] == b.data[j - 1];
      if (swapped) row[j] = MIN(row[j], older[j - 2] + 1);
    }
  }
  size_t distance = row[b.size];
  free(rows);
  return distance;
}

void nearest_offer(Nearest *nearest, Str candidate) {
  Str wanted = nearest->wanted;
  size_t allowed = nearest->best.size ? nearest->distance - (nearest->distance > 0) : MIN(wanted.size / 4 + 1, 3);
  if (wanted.size > candidate.size + allowed || candidate.size > wanted.size + allowed) return;
  size_t distance = edit_distance(wanted, candidate);
  if (distance <= allowed) *nearest = (Nearest){wanted, candidate, distance};
}
