// Interfaces and their models. An interface is a struct of methods that a pass asks for; a model is an instance of it
// that belongs to an op, a type, an attribute or a dialect. docs/adding-an-interface.md shows one from end to end.
#pragma once

#include "ir/fwd.h"
#include "support/arena.h"

// Its address is the identity of an interface. It is never read, since a user's identity is any address.
typedef struct Interface {
  char unused;
} Interface;

// `Methods` is the name of the struct. The first goes beside that, and the second into one source file.
#define DECLARE_INTERFACE(Methods) extern const Interface interface_of_##Methods
#define DEFINE_INTERFACE(Methods) const Interface interface_of_##Methods = {0}
#define INTERFACE(Methods) (&interface_of_##Methods)

typedef struct Model {
  const Interface *interface;
  const void *methods;
} Model;

// A model with these methods; one whose methods several share; and the `models` of a definition.
#define MODEL(Methods, ...)                                                                                            \
  {                                                                                                                    \
    INTERFACE(Methods), &(const Methods) { __VA_ARGS__ }                                                               \
  }
#define SHARED_MODEL(Methods, methods) {INTERFACE(Methods), _Generic((methods), const Methods *: (methods))}
#define MODELS(...) ((const Model[]){__VA_ARGS__, {0}})

// A model that is kept apart from the definition of its subject, as one that needs another dialect must be.
typedef struct ExternalModel {
  // An OpDef, a TermDef, a BUILTIN_CLASS or a DialectDef; or an INTERFACE, for each op whose definition has that.
  const void *subject;
  Model model;
} ExternalModel;

// The methods in a list of models, which may be NULL; or NULL.
static inline const void *model_find(const Model *models, const Interface *interface) {
  for (; models && models->interface; models++)
    if (models->interface == interface) return models->methods;
  return NULL;
}

// The methods that a subject has, or NULL. What was attached last comes first, then its definition's own models, then
// the library's external ones. `op_model` is in ir/op.h.
#define term_model(term, Methods) ((const Methods *)term_find_model(term, INTERFACE(Methods)))
#define dialect_model(dialect, Methods) ((const Methods *)dialect_find_model(dialect, INTERFACE(Methods)))
const void *term_find_model(const void *term, const Interface *interface);
// Takes NULL.
const void *dialect_find_model(const Dialect *dialect, const Interface *interface);
// The same for a dialect that need not be loaded.
const void *dialect_def_find_model(Context *context, const DialectDef *def, const Interface *interface);

// Gives a model, in one context, to all ops of a name; to all types or attributes of the class of `term`; or to a
// dialect.
void op_info_attach(const OpInfo *info, Model model);
void term_attach(const void *term, Model model);
void dialect_attach(const Dialect *dialect, Model model);
// The same for the TermDef or DialectDef of one.
void context_attach(Context *context, ExternalModel external);

// A dialect that attaches models in each context that loads it. Its dependencies are loaded by then.
typedef struct ExtensionInterface {
  void (*attach_models)(Dialect *dialect);
} ExtensionInterface;

DECLARE_INTERFACE(ExtensionInterface);

// For ir/definitions/op_info.c: all models of an op, in one list; NULL if it has none.
const Model *models_collect(Context *context, const OpDef *def, Arena *arena);
