// Timers, and the report of their times.
#include "pass/timing.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

#define PHASE SIZE_MAX // the position of a timer that is no step

typedef struct Timer {
  struct Timer *parent, *next, *first;
  Str name;
  size_t position, depth;
  uint64_t started, elapsed; // in nanoseconds
} Timer;

struct Timing {
  Arena arena;
  Timer root, *running;
  size_t shares;
};

static uint64_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

Timing *timing_create(void) {
  Timing *timing = NEW(Timing);
  *timing = (Timing){.root.started = now(), .running = &timing->root, .shares = 1};
  return timing;
}

void timing_share(Timing *timing) { timing->shares++; }

void timing_release(Timing *timing) {
  if (--timing->shares) return;
  arena_free(&timing->arena);
  free(timing);
}

void timing_start_step(Timing *timing, Str name, size_t position) {
  Timer *parent = timing->running, **link = &parent->first;
  while (*link && ((*link)->position != position || !str_equal((*link)->name, name))) link = &(*link)->next;
  if (!*link) {
    *link = ARENA_NEW(&timing->arena, Timer, 1);
    **link = (Timer){parent, .name = arena_str(&timing->arena, name), .position = position, .depth = parent->depth + 1};
  }
  timing->running = *link;
  timing->running->started = now();
}

void timing_start_phase(Timing *timing, Str name) { timing_start_step(timing, name, PHASE); }

static void stop(Timing *timing) {
  timing->running->elapsed += now() - timing->running->started;
  timing->running = timing->running->parent;
}

bool timing_stop_phase(Timing *timing) {
  if (timing->running->position != PHASE) return false;
  stop(timing);
  return true;
}

void timing_stop_step(Timing *timing) {
  while (timing_stop_phase(timing)) continue;
  stop(timing);
}

// A line of the report.
typedef struct Row {
  Str name;
  size_t depth;
  uint64_t elapsed;
} Row;

typedef VEC(Row) RowVec;

static void append_tree(RowVec *rows, const Timer *root) {
  for (const Timer *timer = root->first; timer;) {
    vec_push(rows, (Row){timer->name, timer->depth - 1, timer->elapsed});
    if (timer->first) {
      timer = timer->first;
      continue;
    }
    while (timer != root && !timer->next) timer = timer->parent;
    timer = timer->next;
  }
}

static int compare_longest_first(const void *left, const void *right) {
  const Row *a = left, *b = right;
  return a->elapsed != b->elapsed ? (a->elapsed < b->elapsed ? 1 : -1) : str_compare(a->name, b->name);
}

// Turns the rows of a tree into one per name.
static void merge_rows(RowVec *rows) {
  size_t count = 0;
  FOR_EACH(row, *rows) {
    size_t same = 0;
    while (same < count && !str_equal(rows->items[same].name, row.name)) same++;
    if (same == count) rows->items[count++] = (Row){.name = row.name};
    rows->items[same].elapsed += row.elapsed;
  }
  rows->size = count;
  qsort(rows->items, count, sizeof(Row), compare_longest_first);
}

// These two print whole numbers, since the decimal point of a float depends on the locale.
static void print_seconds(Buffer *out, uint64_t nanoseconds, int width) {
  char text[32];
  uint64_t units = (nanoseconds + 50000) / 100000;
  snprintf(text, sizeof text, "%*" PRIu64 ".%04" PRIu64, width, units / 10000, units % 10000);
  buffer_text(out, text);
}

static void print_percentage(Buffer *out, uint64_t part, uint64_t total) {
  char text[32];
  uint64_t tenths = (part * 1000 + total / 2) / total;
  snprintf(text, sizeof text, "%3" PRIu64 ".%" PRIu64, tenths / 10, tenths % 10);
  buffer_text(out, text);
}

static void print_table(Buffer *out, const RowVec *rows, uint64_t total) {
  report_title(out, "Execution time report");
  buffer_text(out, "  Total Execution Time: ");
  print_seconds(out, total, 1);
  buffer_text(out, " seconds\n\n  ----Wall Time----  ----Name----\n");
  FOR_EACH(row, *rows) {
    print_seconds(out, row.elapsed, 5);
    buffer_text(out, " (");
    print_percentage(out, row.elapsed, total);
    buffer_text(out, "%)  ");
    buffer_repeat(out, ' ', 2 * row.depth);
    buffer_format(out, "%S\n", row.name);
  }
}

static void print_json(Buffer *out, const RowVec *rows, uint64_t total) {
  buffer_text(out, "[\n");
  FOR_EACH(row, *rows) {
    buffer_repeat(out, ' ', 2 * row.depth);
    buffer_text(out, "{\"wall\": {\"duration\": ");
    print_seconds(out, row.elapsed, 3);
    buffer_text(out, ", \"percentage\": ");
    print_percentage(out, row.elapsed, total);
    buffer_text(out, "}, \"name\": ");
    buffer_json_string(out, row.name);
    if (row_index + 1 == rows->size) break;
    size_t next_depth = rows->items[row_index + 1].depth;
    buffer_text(out, next_depth > row.depth ? ", \"passes\": [" : "}");
    for (size_t depth = row.depth; depth > next_depth; depth--) buffer_text(out, "]}");
    buffer_text(out, next_depth > row.depth ? "\n" : ",\n");
  }
  buffer_text(out, "}\n]\n");
}

void timing_print(Buffer *out, const Timing *timing, ReportLayout layout, TimingFormat format) {
  uint64_t total = now() - timing->root.started + 1, rest = total;
  for (const Timer *timer = timing->root.first; timer; timer = timer->next) rest -= timer->elapsed;
  LOCAL_VEC(RowVec, rows);
  append_tree(&rows, &timing->root);
  if (layout == REPORT_LIST) merge_rows(&rows);
  vec_push(&rows, (Row){str("Rest"), 0, rest});
  vec_push(&rows, (Row){str("Total"), 0, total});
  (format == TIMING_JSON ? print_json : print_table)(out, &rows, total);
}
