// Contexts, which own terms, op memory and loaded dialects; and registries, which list the dialects on offer.
#pragma once

#include "ir/context/diagnostic.h"
#include "support/map.h"
#include "support/shared_table.h"
#include "support/slab.h"

#include <pthread.h>

typedef VEC(const DialectDef *) Registry;

// Adds a dialect unless one of its name is there.
void registry_add(Registry *registry, const DialectDef *def);
const DialectDef *registry_find(const Registry *registry, Str name);

// A dialect that a context has loaded.
struct Dialect {
  const DialectDef *def;
  Context *context;
  Str name;
  Dialect *next; // loaded before this one
};

struct AttrRule;

// What ir/ needs of text/.
typedef struct TextHooks {
  void (*print_term)(Buffer *out, const void *term);
  void (*print_generic_op)(Buffer *out, Op *op);
  // These report an error and return NULL, or false, if the text is faulty.
  Type *(*parse_type)(Context *context, Str text);
  Attr *(*parse_default)(Context *context, const struct AttrRule *rule, Str text);
  bool (*compile_format)(OpInfo *info, Arena *arena);
} TextHooks;

typedef struct AttachedHandler {
  uint64_t id;
  DiagnosticHandler handler;
} AttachedHandler;

// Something that is released with the context.
typedef struct Possession {
  void *object;
  void (*release)(void *object);
} Possession;

struct Context {
  const TextHooks *text;
  const ExternalModel *const *external_models;    // the library's: a list of lists
  _Atomic(const struct Attachment *) attachments; // to types, attributes and dialects
  bool threaded;                                  // whether several threads may use it, so that it must lock
  bool allows_unregistered;
  // Whether analyses may take memref arguments not to overlap, index arguments not to be negative, sizes to fit 32
  // bits, and unregistered ops to be harmless.
  bool assumes_like_mlir;
  bool notes_op_on_error; // whether op_error attaches the op as a note
  void *thread_pool;      // borrowed; may be NULL

  pthread_mutex_t lock; // guards all below but the slabs; never held across a callback
  Arena arena;          // lives as long as the context
  SharedTable terms, patches, ops_by_name, ops_by_def;
  Registry registry;
  _Atomic(Dialect *) dialects;
  VEC(AttachedHandler) handlers;
  uint64_t handler_count, distinct_count;
  StrMap resources;
  Map external_resources; // a parsed top-level op -> the file's external resources, kept for the printer
  VEC(Arena) adopted;     // the memory of compiled definitions

  VEC(Possession) possessions;
  Map weak_cells;             // an op or argument -> its WeakCell
  atomic_bool has_weak_cells; // can be read without the lock

  atomic_flag slabs_busy;
  Slabs slabs;

  // Terms that are asked for too often to be looked up.
  _Atomic(void *) signless[65], floats[FLOAT_KIND_COUNT], index, none, dims[8];
  Attr *unit, *unknown, *booleans[2];
};

// A context with the builtin dialect loaded.
Context *context_create(const TextHooks *text, const ExternalModel *const *external_models, bool threaded);
void context_destroy(Context *context);

static inline void context_lock(Context *context) {
  if (context->threaded) pthread_mutex_lock(&context->lock);
}
static inline void context_unlock(Context *context) {
  if (context->threaded) pthread_mutex_unlock(&context->lock);
}
// The term that has only this kind and tag, kept in `place` on first use. A race stores the same pointer twice.
static inline void *context_cached(_Atomic(void *) *place, Context *context, TermKind kind, uint32_t tag) {
  void *term = atomic_load_explicit(place, memory_order_acquire);
  if (LIKELY(term)) return term;
  term = TERM(context, kind, .tag = tag);
  atomic_store_explicit(place, term, memory_order_release);
  return term;
}
// Zeroed memory that lives as long as the context.
void *context_alloc(Context *context, size_t size);

// Has the context release an object first thing when it is destroyed.
void context_possess(Context *context, Possession possession);

// Offers a dialect for loading.
void context_register(Context *context, const DialectDef *def);
// NULL unless it is loaded.
Dialect *context_find_dialect(Context *context, Str name);
// Loads a registered dialect, with those that it depends on. NULL if there is none of that name.
Dialect *context_load_dialect(Context *context, Str name);
// Loads a dialect whether or not it is registered.
Dialect *context_load(Context *context, const DialectDef *def);
void context_load_all(Context *context);

// Loops over the loaded dialects, newest first.
#define FOR_DIALECTS(dialect, context)                                                                                 \
  for (Dialect *dialect = atomic_load(&(context)->dialects); dialect; dialect = dialect->next)

// Appends to a message why there is no dialect of this name, and what the user can do.
void context_explain_missing_dialect(Context *context, Str name, Diagnostic *diagnostic);

// The `external_resources` section of the file that the module `op` was parsed from: an array of [group, key, value,
// key, ...] arrays, or NULL. Setting NULL forgets it.
Attr *context_external_resources(Op *op);
void context_set_external_resources(Op *op, Attr *groups);
