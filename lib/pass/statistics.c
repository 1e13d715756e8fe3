// The report of what passes have counted.
#include "pass/statistics.h"

typedef VEC(const Step *) StepVec;

// Prints the sums over `count` steps that run the same pass, below its name.
static void print_counts(Buffer *out, const Step *const *steps, size_t count, size_t indent) {
  const PassDef *def = steps[0]->pass->def;
  for (size_t i = 0; i < pass_statistic_count(def); i++) {
    uint64_t sum = 0;
    for (size_t j = 0; j < count; j++) sum += steps[j]->pass->counts[i];
    buffer_repeat(out, ' ', indent);
    buffer_format(out, "(S) %lu %s - %s\n", sum, def->statistics[i].name, def->statistics[i].description);
  }
}

static void print_tree(Buffer *out, const Step *pipeline) {
  FOR_STEPS(step, pipeline) {
    buffer_repeat(out, ' ', 2 * (step->depth - 1));
    report_step_name(out, step);
    buffer_char(out, '\n');
    if (step->pass) print_counts(out, &(const Step *){step}, 1, 2 * step->depth);
  }
}

static int compare_names(const void *a, const void *b) {
  return strcmp((*(const Step *const *)a)->pass->def->name, (*(const Step *const *)b)->pass->def->name);
}

static void print_list(Buffer *out, const Step *pipeline) {
  LOCAL_VEC(StepVec, steps);
  FOR_STEPS(step, pipeline)
    if (step->pass && step->pass->def->statistics) vec_push(&steps, step);
  qsort(steps.items, steps.size, sizeof *steps.items, compare_names);
  for (size_t first = 0, end = 0; first < steps.size; first = end) {
    while (end < steps.size && steps.items[end]->pass->def == steps.items[first]->pass->def) end++;
    buffer_format(out, "  %s\n", steps.items[first]->pass->def->name);
    print_counts(out, steps.items + first, end - first, 4);
  }
}

void statistics_print(Buffer *out, const Step *pipeline, ReportLayout layout) {
  report_title(out, "Pass statistics report");
  (layout == REPORT_TREE ? print_tree : print_list)(out, pipeline);
  buffer_char(out, '\n');
}
