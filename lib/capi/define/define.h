// What the functions of mlir-c/DefineDialect.h share: their checks, and how they keep callbacks.
#pragma once

#include "capi/wrap.h"
#include "foreign/foreign.h"

static inline ForeignDialect *dialect_def(MlircDialectDef def) { return def.ptr; }
static inline ForeignTerm *term_def_of(MlircTermDef def) { return def.ptr; }
static inline ForeignOp *op_def_of(MlircOpDef def) { return def.ptr; }

// Checks that a definition can still be changed.
#define OPEN(def, dialect) (VALID(def) && ENSURE(!(dialect)->is_finished, def, "the dialect is finished"))
#define OPEN_DIALECT(def) OPEN(def, dialect_def(def))
#define OPEN_TERM(def) OPEN(def, term_def_of(def)->dialect)
#define OPEN_OP(def) OPEN(def, op_def_of(def)->dialect)
// Checks a string that will be kept as a C string.
#define VALID_TEXT(text)                                                                                               \
  (VALID_STRING(NOTHING, text) &&                                                                                      \
   ENSURE(!memchr(unwrap_str(text).data, 0, (text).length), NOTHING, "'%s' holds a NUL", #text))

// Sets a closure from the parameters `userData` and `deleteUserData`, which the dialect now owns.
#define SET_CLOSURE(dialect, closure, callback)                                                                        \
  do {                                                                                                                 \
    (closure).call = (callback);                                                                                       \
    (closure).user = keep_user_data(dialect, userData, deleteUserData);                                                \
  } while (0)
// Sets a further closure from the same parameters.
#define SHARE_CLOSURE(closure, callback) ((closure) = (__typeof__(closure)){callback, userData})
static inline Str keep_text(ForeignDialect *dialect, MlirStringRef text) {
  return arena_str(&dialect->arena, unwrap_str(text));
}

enum { PUBLIC_TRAITS = UNREGISTERED - 1 };

// Defines a function that sets one closure of an op. Finishing the op sets the hook that calls it.
#define OP_SETTER(function, Callback, closure)                                                                         \
  void function(MlircOpDef def, Callback callback, void *userData, MlircDestructor deleteUserData) {                   \
    if (!OPEN_OP(def) || !NOT_NULL(def, callback)) return;                                                             \
    SET_CLOSURE(op_def_of(def)->dialect, op_def_of(def)->closure, callback);                                           \
  }

// The same for a closure of the model that `model_of` gives the op.
#define MODEL_SETTER(function, Callback, model_of, closure)                                                            \
  void function(MlircOpDef def, Callback callback, void *userData, MlircDestructor deleteUserData) {                   \
    if (!OPEN_OP(def) || !NOT_NULL(def, callback)) return;                                                             \
    __auto_type model = model_of(op_def_of(def));                                                                      \
    SET_CLOSURE(op_def_of(def)->dialect, model->closure, callback);                                                    \
  }
