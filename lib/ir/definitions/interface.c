// Finds and attaches the models of interfaces.
#include "ir/context/context.h"
#include "ir/definitions/op_info.h"

DEFINE_INTERFACE(ExtensionInterface);

typedef VEC(Model) ModelVec;

static void append_models(ModelVec *list, const Model *models) {
  for (; models && models->interface; models++) vec_push(list, *models);
}

#define FOR_EXTERNAL_MODELS(each, context)                                                                             \
  for (const ExternalModel *const *table = (context)->external_models; table && *table; table++)                       \
    for (const ExternalModel *each = *table; each->subject; each++)

const Model *models_collect(Context *context, const OpDef *def, Arena *arena) {
  LOCAL_VEC(ModelVec, list);
  append_models(&list, def->models);
  size_t own_count = list.size;
  FOR_EXTERNAL_MODELS(external, context)
    if (external->subject == def || model_find(def->models, external->subject)) vec_push(&list, external->model);
  if (list.size == own_count) return def->models;
  vec_push(&list, (Model){0});
  return arena_copy(arena, list.items, list.size * sizeof(Model));
}

// Other threads may be reading the old list, so it stays as it is.
void op_info_attach(const OpInfo *info, Model model) {
  _Atomic(const Model *) *place = &((OpInfo *)info)->models;
  const Model *old = atomic_load(place);
  Model *longer;
  do {
    LOCAL_VEC(ModelVec, list);
    vec_push(&list, model);
    append_models(&list, old);
    longer = context_alloc(info->context, (list.size + 1) * sizeof(Model));
    memcpy(longer, list.items, list.size * sizeof(Model));
  } while (!atomic_compare_exchange_weak(place, &old, longer));
}

typedef struct Attachment {
  ExternalModel external;
  const struct Attachment *next;
} Attachment;

void context_attach(Context *context, ExternalModel external) {
  Attachment *attachment = context_alloc(context, sizeof *attachment);
  *attachment = (Attachment){external, atomic_load(&context->attachments)};
  while (!atomic_compare_exchange_weak(&context->attachments, &attachment->next, attachment)) {
  }
}

// A builtin class has no definition, and goes by its name.
static const void *subject_of(const Term *term) { return term->def ? (const void *)term->def : term_class(term); }

void term_attach(const void *term, Model model) {
  context_attach(((const Term *)term)->context, (ExternalModel){subject_of(term), model});
}

void dialect_attach(const Dialect *dialect, Model model) {
  context_attach(dialect->context, (ExternalModel){dialect->def, model});
}

static bool matches(const ExternalModel *external, const void *subject, const Interface *interface) {
  return external->subject == subject && external->model.interface == interface;
}

static const void *find_model(Context *context, const void *subject, const Model *own, const Interface *interface) {
  for (const Attachment *each = atomic_load(&context->attachments); each; each = each->next)
    if (matches(&each->external, subject, interface)) return each->external.model.methods;
  const void *methods = model_find(own, interface);
  if (methods) return methods;
  FOR_EXTERNAL_MODELS(external, context)
    if (matches(external, subject, interface)) return external->model.methods;
  return NULL;
}

const void *term_find_model(const void *term, const Interface *interface) {
  const Term *self = term;
  return find_model(self->context, subject_of(self), self->def ? self->def->models : NULL, interface);
}

const void *dialect_def_find_model(Context *context, const DialectDef *def, const Interface *interface) {
  return find_model(context, def, def->models, interface);
}

const void *dialect_find_model(const Dialect *dialect, const Interface *interface) {
  return dialect ? dialect_def_find_model(dialect->context, dialect->def, interface) : NULL;
}
