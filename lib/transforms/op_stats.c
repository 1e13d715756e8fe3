// The print-op-stats pass.
#include "ir/walk.h"
#include "transforms/passes.h"

#include <stdio.h>

typedef struct Settings {
  bool json;
} Settings;

typedef struct Tally {
  Str name;
  size_t count;
} Tally;

typedef VEC(Tally) TallyVec;

static int compare_names(const void *a, const void *b) {
  return str_compare(((const Tally *)a)->name, ((const Tally *)b)->name);
}

static void count_ops(Op *root, TallyVec *tallies) {
  LOCAL_MAP(counts);
  for (Op *op = root; op; op = walk_next(root, op)) map_entry(&counts, op->info->name)->number++;
  MAP_FOR(entry, &counts) vec_push(tallies, (Tally){attr_str((Attr *)entry->key), entry->number});
  qsort(tallies->items, tallies->size, sizeof(Tally), compare_names);
}

// With its dot; 0 if there is none.
static size_t prefix_size(Str name) { return op_name_dialect(name).size ? op_name_dialect(name).size + 1 : 0; }

// The names line up at their first dot.
static void print_table(Buffer *out, const TallyVec *tallies) {
  size_t prefix_width = 0, rest_width = 0;
  FOR_EACH(tally, *tallies) {
    prefix_width = MAX(prefix_width, op_name_dialect(tally.name).size);
    rest_width = MAX(rest_width, tally.name.size - prefix_size(tally.name));
  }
  buffer_text(out, "Operations encountered:\n-----------------------\n");
  FOR_EACH(tally, *tallies) {
    buffer_repeat(out, ' ', prefix_width + 3 - prefix_size(tally.name));
    buffer_str(out, tally.name);
    buffer_repeat(out, ' ', rest_width - (tally.name.size - prefix_size(tally.name)));
    buffer_format(out, " , %zu\n", tally.count);
  }
}

static void print_json(Buffer *out, const TallyVec *tallies) {
  FOR_EACH(tally, *tallies) {
    buffer_text(out, tally_index ? ",\n  " : "{\n  ");
    buffer_json_string(out, tally.name);
    buffer_format(out, " : %zu", tally.count);
  }
  buffer_text(out, "\n}\n");
}

static PassResult run(const Pass *pass, Op *root) {
  LOCAL_VEC(TallyVec, tallies);
  count_ops(root, &tallies);
  LOCAL_BUFFER(text);
  (((const Settings *)pass->state)->json ? print_json : print_table)(&text, &tallies);
  sink_to_file(buffer_view(&text), stderr);
  return PASS_UNCHANGED;
}

const PassDef print_op_stats_pass = {
    "print-op-stats",
    "PrintOpStats",
    "Print how many operations of each name there are, to standard error",
    .family = "Transforms",
    .options = OPTIONS(OPTION("json", OPTION_BOOL, Settings, json, "false", "Print JSON in place of a table")),
    .state_size = sizeof(Settings),
    .runs_in_order = true,
    .run = run,
};
