// The inline pass.
//
// It visits the strongly connected components of the call graph bottom-up, so that a callee is simplified before it is
// copied. In each component it alternates between running the simplification pipeline and inlining every call that is
// legal and under the threshold, until nothing changes or `max-iterations` is reached. Calls that come in with a body
// join the worklist, and each remembers the call that brought it, so that recursion is not unrolled. A private function
// with one caller is moved instead of copied, and private functions that lose all callers are erased. A budget bounds
// the number of copied ops. rewrite/inline_call.c inlines one call.
//
// Along a chain of functions that each have one caller, bottom-up order would move and simplify every op once per link.
// So a function into which a long run of such a chain has been inlined is held back, until the head of the chain takes
// all runs at once.
#include "ir/walk.h"
#include "pass/manager.h"
#include "rewrite/inline_call.h"
#include "transforms/call_graph.h"
#include "transforms/passes.h"

enum {
  LONGEST_STRETCH = 16,
  COPY_LIMIT = 1 << 21, // how many ops one run may copy...
  COPIES_PER_OP = 8,    // ...and how many more for each op that it is given
};

typedef struct Settings {
  Str default_pipeline;
  Strings op_pipelines;
  int64_t threshold, max_iterations;
  VEC(PassManager *) simplifiers; // the default one is last
} Settings;

typedef struct Progress {
  size_t stretch; // the length of the longest chain of calls that has been inlined into it
  bool is_dead, holds_back;
} Progress;

// A call site. It stays in the list once it is inlined, as the history of the calls that its callee brought in.
typedef struct Site {
  Op *call;
  CallNode *caller, *callee;
  size_t origin; // one more than the index of the site whose inlining brought it in
} Site;

typedef struct Inliner {
  Listener listener;
  const Settings *settings;
  CallGraph graph;
  Progress *progress; // per node
  VEC(Site) sites;
  Site current;
  size_t copies_left;
  bool is_copying, may_hold_back, has_warned;
} Inliner;

static Progress *progress_of(const Inliner *self, const CallNode *node) { return &self->progress[node->index]; }
static bool has_one_caller(const CallNode *node) { return node->is_internal && node->references == 1; }

static size_t count_ops(const Op *root) {
  size_t count = 0;
  FOR_NESTED(op, root) count++;
  return count;
}

static void count_references(Inliner *self, const CallNode *node, int delta) {
  FOR_NESTED(op, node->op) call_graph_count_references(&self->graph, op, delta);
}

static void add_site(Inliner *self, Op *op, CallNode *caller, size_t origin) {
  CallNode *callee = call_graph_callee(&self->graph, op);
  if (callee) vec_push(&self->sites, (Site){op, caller, callee, origin});
}

static void on_inserted(Listener *listener, Op *op) {
  Inliner *self = (Inliner *)listener;
  if (!op_parent(op)) return; // It is announced again once its block is in place.
  if (self->is_copying) call_graph_count_references(&self->graph, op, 1);
  add_site(self, op, self->current.caller, self->current.origin);
}

static bool is_recursive(const Inliner *self, Site site) {
  FOR_EACH(called, site.callee->callees)
    if (called == site.callee || called == site.caller) return true;
  if (has_one_caller(site.callee)) return false;
  for (size_t origin = site.origin; origin; origin = self->sites.items[origin - 1].origin)
    if (self->sites.items[origin - 1].callee == site.callee) return true;
  return false;
}

static bool is_worth_it(const Inliner *self, Site site) {
  uint32_t percent = (uint32_t)self->settings->threshold;
  if (!percent || percent == UINT32_MAX) return percent;
  return count_ops(site.callee->op) * 100 / count_ops(site.caller->op) <= percent;
}

static bool holds_back(const Inliner *self, Site site) {
  if (!self->may_hold_back || !has_one_caller(site.caller) || !has_one_caller(site.callee) ||
      progress_of(self, site.callee)->stretch < LONGEST_STRETCH)
    return false;
  progress_of(self, site.caller)->holds_back = true;
  return true;
}

static bool can_afford_copy(Inliner *self, Site site) {
  size_t size = self->has_warned ? SIZE_MAX : count_ops(site.callee->op);
  if (size <= self->copies_left) {
    self->copies_left -= size;
    return true;
  }
  if (!self->has_warned)
    diagnostic_emit(diagnostic_begin(op_loc(site.call), SEVERITY_WARNING,
                                     "this call and later ones stay: inlining has reached its limit of %d copied "
                                     "operations, plus %d for each that it was given",
                                     COPY_LIMIT, COPIES_PER_OP));
  self->has_warned = true;
  return false;
}

static bool inline_site(Inliner *self, size_t index) {
  Site site = self->sites.items[index];
  Progress *caller = progress_of(self, site.caller), *callee = progress_of(self, site.callee);
  self->is_copying = !has_one_caller(site.callee);
  if (caller->is_dead || (self->is_copying && self->has_warned) || holds_back(self, site) || is_recursive(self, site) ||
      inline_call_problem(site.call, site.callee->op) || !is_worth_it(self, site) ||
      (self->is_copying && (inline_call_takes_much_stack(site.call, site.callee->op) || !can_afford_copy(self, site))))
    return false;
  self->current = (Site){.caller = site.caller, .origin = index + 1};
  Rewriter rewriter = {op_context(site.call), .listener = &self->listener};
  if (!inline_call(&rewriter, site.call, site.callee->op, !self->is_copying)) return false;
  site.callee->references--;
  if (self->is_copying) return true;
  callee->is_dead = true;
  caller->stretch = MAX(caller->stretch, callee->stretch + 1);
  return true;
}

static bool inline_sites(Inliner *self, CallNodes component) {
  self->sites.size = 0;
  FOR_EACH(node, component) {
    progress_of(self, node)->is_dead |= node->is_internal && !node->references;
    if (progress_of(self, node)->is_dead) continue;
    for (Op *op = op_first_child(node->op); op; op = call_graph_next(node->op, op)) add_site(self, op, node, 0);
  }
  bool changed = false;
  for (size_t i = 0; i < self->sites.size; i++) changed |= inline_site(self, i);
  return changed;
}

static bool simplify(Inliner *self, const CallNode *node) {
  if (progress_of(self, node)->is_dead || node->has_nested_callable || !op_has(node->op, ISOLATED)) return true;
  FOR_EACH(simplifier, self->settings->simplifiers) {
    if (simplifier->root.anchor && simplifier->root.anchor != node->op->info->name) continue;
    count_references(self, node, -1);
    if (!manager_run_prepared(simplifier, node->op)) return false;
    count_references(self, node, 1);
    break;
  }
  return true;
}

static bool work_on(Inliner *self, CallNodes component) {
  int64_t iterations = 0;
  do {
    FOR_EACH(node, component)
      if (!simplify(self, node)) return false;
  } while (inline_sites(self, component) && ++iterations < self->settings->max_iterations);
  return true;
}

static bool work_on_all(Inliner *self) {
  CallNodes order = self->graph.bottom_up.span;
  self->may_hold_back = true;
  for (size_t first = 0, last = 0; last < order.size; last++) {
    if (!order.items[last]->ends_component) continue;
    if (!work_on(self, (CallNodes){order.items + first, last + 1 - first})) return false;
    first = last + 1;
  }
  // A function that was held back, but then not inlined, is the head of its chain.
  self->may_hold_back = false;
  for (size_t i = order.size; i-- > 0;)
    if (progress_of(self, order.items[i])->holds_back && !work_on(self, (CallNodes){order.items + i, 1})) return false;
  return true;
}

static PassResult run(const Pass *pass, Op *root) {
  if (!pass_needs_symbol_table(pass, root)) return PASS_FAILED;
  Inliner self = {{.inserted = on_inserted}, pass->state, .copies_left = COPY_LIMIT + COPIES_PER_OP * count_ops(root)};
  call_graph_build(&self.graph, root);
  self.progress = ARENA_NEW(&self.graph.arena, Progress, self.graph.nodes.size);
  bool ok = work_on_all(&self);
  for (size_t i = self.graph.nodes.size; i-- > 0;)
    if (self.progress[i].is_dead) op_erase(self.graph.nodes.items[i]->op);
  call_graph_free(&self.graph);
  vec_free(&self.sites);
  return ok ? PASS_CHANGED : PASS_FAILED;
}

static void release(Pass *pass) {
  Settings *settings = pass->state;
  FOR_EACH(simplifier, settings->simplifiers) manager_destroy(simplifier);
  vec_free(&settings->simplifiers);
  memset(&settings->simplifiers, 0, sizeof settings->simplifiers);
}

// `canonicalize` is there even if no pass is registered, and leaves valid IR.
static bool parse_default(Step *pipeline, Str text, Buffer *error) {
  if (!str_is(text, canonicalize_pass.argument)) return pipeline_parse_steps(pipeline, text, error);
  pipeline_add_new(pipeline, &canonicalize_pass, "");
  pipeline->manager->verifies = false;
  return true;
}

static bool add_simplifier(Settings *settings, Context *context, Str text, bool (*parse)(Step *, Str, Buffer *)) {
  PassManager *manager = manager_create(context, str("any"));
  vec_push(&settings->simplifiers, manager);
  LOCAL_BUFFER(error);
  if (parse(&manager->root, text, &error)) return manager_prepare(manager);
  return error_at(loc_unknown(context), "in a pipeline of 'inline': %S", buffer_view(&error));
}

static bool prepare(Pass *pass, Context *context) {
  Settings *settings = pass->state;
  release(pass);
  FOR_EACH(text, settings->op_pipelines)
    if (!add_simplifier(settings, context, text, pipeline_parse)) return false;
  return !settings->default_pipeline.size ||
         add_simplifier(settings, context, settings->default_pipeline, parse_default);
}

const PassDef inline_pass = {
    "inline",
    "Inliner",
    "Replace calls by the bodies of their callees, and erase the private functions that are left unused",
    .family = "Transforms",
    .options = OPTIONS(OPTION("default-pipeline", OPTION_STRING, Settings, default_pipeline, "canonicalize",
                              "The passes that simplify a function before and after inlining"),
                       OPTION("inlining-threshold", OPTION_INTEGER, Settings, threshold, "4294967295",
                              "The largest size of a callee, in percent of its caller's"),
                       OPTION("max-iterations", OPTION_INTEGER, Settings, max_iterations, "4",
                              "The most rounds of simplifying and inlining for each function"),
                       OPTION("op-pipelines", OPTION_STRINGS, Settings, op_pipelines, "",
                              "Pipelines for kinds of function, such as func.func(cse), in place of the default")),
    .state_size = sizeof(Settings),
    .runs_in_order = true, // Its pipelines may hold any pass.
    .prepare = prepare,
    .run = run,
    .release = release,
};
