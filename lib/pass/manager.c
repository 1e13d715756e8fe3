// Runs pipelines.
#include "pass/manager.h"

#include "ir/context/parallel.h"
#include "ir/context/pin.h"
#include "ir/verify/verifier.h"
#include "ir/walk.h"
#include "pass/statistics.h"
#include "support/stack.h"

#include <stdio.h>

PassManager *manager_create(Context *context, Str anchor) {
  PassManager *manager = NEW(PassManager);
  *manager = (PassManager){.context = context, .root = {.context = context, .manager = manager}, .verifies = true};
  pipeline_set_anchor(&manager->root, anchor);
  return manager;
}

void manager_destroy(PassManager *manager) {
  manager->is_busy = true;
  if (manager->reports_timing) {
    LOCAL_SINK(out, sink_to_file, stderr);
    timing_print(&out, manager->timing, REPORT_TREE, TIMING_TEXT);
  }
  if (manager->timing) timing_release(manager->timing);
  pipeline_clear(&manager->root);
  ir_printing_free(&manager->printing);
  free(manager);
}

void manager_set_timing(PassManager *manager, Timing *timing, bool reports) {
  timing_share(timing);
  if (manager->timing) timing_release(manager->timing);
  manager->timing = timing;
  manager->reports_timing = reports;
}

static void start_timer(const Step *step) {
  if (!step->manager->timing) return;
  LOCAL_BUFFER(name);
  report_step_name(&name, step);
  timing_start_step(step->manager->timing, buffer_view(&name), step->position);
}

static void stop_timer(const Step *step) {
  if (step->manager->timing) timing_stop_step(step->manager->timing);
}

// An op that steps run on, and what is known about it.
typedef struct Subject {
  Op *op;
  bool is_valid;
  bool has_changed;
  bool knows_symbol_users;
  OpVec symbol_users; // as its last verification listed them
} Subject;

static bool verify(Subject *subject) {
  subject->symbol_users.size = 0;
  subject->knows_symbol_users = op_verify_listing(subject->op, &subject->symbol_users);
  return subject->knows_symbol_users;
}

static _Thread_local size_t fault_count;

void pass_note_fault(void) { fault_count++; }

static bool run_verified(const Pass *pass, Subject *subject, bool verifies) {
  if (verifies && !subject->is_valid && !pass->def->accepts_invalid_ir && !verify(subject)) return false;
  PIN_OP(subject->op);
  size_t faults_before = fault_count;
  PassResult result = pass->def->run(pass, subject->op);
  if (fault_count != faults_before) result = PASS_FAILED;
  subject->has_changed |= result != PASS_UNCHANGED;
  if (result == PASS_FAILED || (verifies && result == PASS_CHANGED && !verify(subject))) return false;
  subject->is_valid = verifies;
  return true;
}

static bool run_pass(const Step *step, Subject *subject) {
  const Pass *pass = step->pass;
  if (!pass_fits(pass, op_name(subject->op)))
    return op_error(subject->op, "cannot be given to the pass '%s', which runs on '%s'", pass->def->name,
                    pass->def->anchor);
  IRPrinting *printing = &step->manager->printing;
  if (!ir_printing_before(printing, pass->def, subject->op)) return false;
  start_timer(step);
  bool ok = run_verified(pass, subject, step->manager->verifies);
  stop_timer(step);
  return ir_printing_after(printing, pass->def, subject->op, ok) && ok;
}

static bool pipeline_applies(const Step *pipeline, const Op *op) {
  if (pipeline->anchor) return pipeline->anchor == op->info->name;
  if (!op_has(op, ISOLATED)) return false;
  for (const Step *step = pipeline->first; step; step = step->next)
    if (step->pass && !pass_fits(step->pass, op_name(op))) return false;
  return true;
}

// The step after the nested pipelines that run together with `first`: all neighbours that name their op. An op goes
// through all of them while it is in the cache.
static const Step *end_of_group(const Step *first) {
  const Step *end = first->next;
  while (first->anchor && end && end->anchor) end = end->next;
  return end;
}

static bool run_pipeline(const Step *pipeline, Subject *subject);

static bool run_group_on(const Step *first, const Step *end, Subject *child) {
  bool ok = true;
  for (const Step *pipeline = first; ok && pipeline != end; pipeline = pipeline->next) {
    if (!pipeline_applies(pipeline, child->op)) continue;
    start_timer(pipeline);
    ok = run_pipeline(pipeline, child);
    stop_timer(pipeline);
  }
  return ok;
}

typedef struct Group {
  const Step *first, *end;
  VEC(Subject) children;
} Group;

static bool run_child(size_t index, void *user) {
  Group *group = user;
  return run_group_on(group->first, group->end, &group->children.items[index]);
}

// Timers and printed IR follow the order of one thread.
static bool may_run_in_parallel(const Group *group, const Op *parent) {
  enum { LEAST_OPS_FOR_THREADS = 1000 };
  const PassManager *manager = group->first->manager;
  if (manager->timing || ir_printing_is_on(&manager->printing)) return false;
  for (const Step *pipeline = group->first; pipeline != group->end; pipeline = pipeline->next) {
    FOR_STEPS(step, pipeline)
      if (step->pass && step->pass->def->runs_in_order) return false;
  }
  FOR_EACH(child, group->children)
    if (op_has(child.op, UNREGISTERED) && op_region_count(child.op)) return false;
  return parallel_pays(parent, LEAST_OPS_FOR_THREADS);
}

static bool verify_around(const Group *group, Op *parent) {
  LOCAL_VEC(OpVec, users);
  FOR_EACH(child, group->children) {
    if (child.knows_symbol_users)
      vec_append(&users, child.symbol_users);
    else
      op_list_symbol_users(child.op, &users);
  }
  return op_verify_around_children(parent, &users);
}

// A failure on one op does not keep the others from their turn, so that one run reports all errors.
static bool run_group(const Step *first, const Step *end, Subject *parent) {
  Group group = {first, .end = end};
  for (Op *op = op_first_child(parent->op); op; op = op_next_sibling(op))
    vec_push(&group.children, (Subject){.op = op, .is_valid = parent->is_valid});
  bool ok = true, has_changed = false;
  if (may_run_in_parallel(&group, parent->op))
    ok = parallel_run(first->context, group.children.size, run_child, &group, false);
  else
    for (size_t i = 0; i < group.children.size; i++) ok &= run_child(i, &group);
  FOR_EACH(child, group.children) has_changed |= child.has_changed;
  parent->has_changed |= has_changed;
  parent->knows_symbol_users &= !has_changed;
  ok = ok && (!has_changed || !first->manager->verifies || verify_around(&group, parent->op));
  FOR_EACH(child, group.children) vec_free(&child.symbol_users);
  vec_free(&group.children);
  return ok;
}

static bool run_pipeline(const Step *pipeline, Subject *subject) {
  if (!pipeline->first) return true;
  if (!op_may_have(subject->op, ISOLATED))
    return op_error(subject->op, "is not isolated from above, so no pass can run on it");
  if (!stack_allows(pipeline->depth)) return error_at(op_loc(subject->op), "%s", stack_refusal(pipeline->depth));
  for (const Step *step = pipeline->first, *next; step; step = next) {
    next = step->pass ? step->next : end_of_group(step);
    if (!(step->pass ? run_pass(step, subject) : run_group(step, next, subject))) return false;
  }
  return true;
}

bool manager_prepare(PassManager *manager) {
  FOR_STEPS(step, &manager->root) {
    const DialectDef *const *dialects = step->pass ? step->pass->def->dialects : NULL;
    for (; dialects && *dialects; dialects++) context_load(manager->context, *dialects);
  }
  const Dialect *newest = atomic_load(&manager->context->dialects);
  FOR_STEPS(step, &manager->root) {
    Pass *pass = step->pass;
    if (!pass || !pass->def->prepare || pass->prepared_for == newest) continue;
    if (!pass->def->prepare(pass, manager->context)) return false;
    pass->prepared_for = newest;
  }
  return true;
}

static bool run_root(const PassManager *manager, Subject subject) {
  bool ok = run_pipeline(&manager->root, &subject);
  vec_free(&subject.symbol_users);
  return ok;
}

bool manager_run_prepared(const PassManager *manager, Op *op) {
  return run_root(manager, (Subject){op, .is_valid = true});
}

bool manager_run(PassManager *manager, Op *op) {
  Step *root = &manager->root;
  if (root->anchor && root->anchor != op->info->name)
    return error_at(op_loc(op), "a pipeline for '%S' cannot run on '%O'; nest it, as in '%O(%S(...))'",
                    pipeline_anchor(root), op, op, pipeline_anchor(root));
  manager->is_busy = true;
  bool ok = manager_prepare(manager) && run_root(manager, (Subject){.op = op});
  manager->is_busy = false;
  if (manager->reports_statistics) {
    LOCAL_SINK(out, sink_to_file, stderr);
    statistics_print(&out, root, manager->statistics_layout);
  }
  return ok;
}
