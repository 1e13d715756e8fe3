// Threads for one piece of work.
#include "ir/context/parallel.h"

#include "ir/context/pin.h"
#include "ir/op_memory.h"
#include "ir/walk.h"

enum {
  STACK_SIZE = 8 << 20,    // as the limit of nesting needs
  BATCHES_PER_THREAD = 32, // so that threads end at about the same time
};

typedef struct Job {
  Context *context;
  size_t count, batch;
  bool (*work)(size_t index, void *user);
  void *user;
  const Pin *pins;
  DiagnosticVec *held; // per index
  atomic_size_t next;
  atomic_bool has_failed;
} Job;

static _Thread_local bool is_working;

const void *context_pool(const Context *context) {
  static const char default_pool;
  if (!context->threaded) return NULL;
  return context->thread_pool ? context->thread_pool : &default_pool;
}

bool parallel_pays(const Op *root, size_t least_ops) {
  Context *context = op_context(root);
  if (!context->threaded || is_working || root->journal || !op_first_child(root) ||
      !op_next_sibling(op_first_child(root)))
    return false;
  FOR_DIALECTS(dialect, context)
    if (dialect->def->needs_one_thread) return false;
  for (const Op *op = root; op && least_ops; op = walk_next(root, op)) least_ops--;
  return !least_ops && thread_pool_size() > 1;
}

static void *take_part(void *shared) {
  Job *job = shared;
  OpCache cache;
  op_cache_begin(&cache, job->context);
  pins_set(job->pins);
  is_working = true;
  for (size_t first = atomic_fetch_add(&job->next, job->batch); first < job->count;
       first = atomic_fetch_add(&job->next, job->batch)) {
    for (size_t i = first; i < MIN(first + job->batch, job->count); i++) {
      diagnostic_hold_in(&job->held[i]);
      if (!job->work(i, job->user)) job->has_failed = true;
    }
  }
  diagnostic_hold_in(NULL);
  is_working = false;
  op_cache_end(&cache);
  return NULL;
}

// If a thread cannot be started, the others do its share.
static void run_on_threads(Job *job, size_t thread_count) {
  LOCAL_VEC(VEC(pthread_t), threads);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_SIZE);
  for (pthread_t thread; threads.size + 1 < thread_count && !pthread_create(&thread, &attributes, take_part, job);)
    vec_push(&threads, thread);
  pthread_attr_destroy(&attributes);
  take_part(job);
  FOR_EACH(thread, threads) pthread_join(thread, NULL);
}

bool parallel_run(Context *context, size_t count, bool (*work)(size_t, void *), void *user, bool drops_failures) {
  if (!count) return true;
  size_t thread_count = MIN(count, thread_pool_size());
  Job job = {context,
             count,
             MAX(1, count / (thread_count * BATCHES_PER_THREAD)),
             work,
             user,
             .pins = pins_get(),
             .held = mem_zeroed(count, sizeof(DiagnosticVec))};
  run_on_threads(&job, thread_count);
  for (size_t i = 0; i < count; i++) {
    FOR_EACH(diagnostic, job.held[i])
      (job.has_failed && drops_failures ? diagnostic_drop : diagnostic_emit)(diagnostic);
    vec_free(&job.held[i]);
  }
  free(job.held);
  return !job.has_failed;
}
