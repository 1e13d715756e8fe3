// What stands behind the definitions of mlir-c/DefineDialect.h. Each struct starts with the engine's own definition,
// whose hooks find their way back to it and call the user's.
#pragma once

#include "capi/wrap.h"
#include "ir/control_flow.h"
#include "mlir-c/DefineDialect.h"
#include "text/parametric.h"

#define CLOSURE(Function)                                                                                              \
  struct {                                                                                                             \
    Function call;                                                                                                     \
    void *user;                                                                                                        \
  }
#define CALL(closure, ...) (closure).call(__VA_ARGS__, (closure).user)

typedef struct ForeignOp ForeignOp;
typedef CLOSURE(MlircFoldCallback) FoldClosure;
typedef CLOSURE(MlircVerifyCallback) VerifyClosure;

typedef struct ForeignDialect {
  DialectDef def;
  Arena arena;
  VEC(Possession) user_data;
  VEC(ForeignOp *) ops;
  VEC(const TermDef *) types, attrs;
  VEC(const DialectDef *) dependencies;
  VEC(TypeRule) type_rules;
  VEC(AttrRule) attr_rules;
  VEC(Model) models;
  CLOSURE(MlircMaterializeCallback) materialize;
  FoldClosure fold;
  CLOSURE(MlircVerifyAttributeCallback) verify_attr;
  CLOSURE(MlircInliningCallback) can_inline;
  CLOSURE(MlircCallCastCallback) call_cast;
  Str return_branch;
  InliningInterface inlining;
  bool is_finished;
} ForeignDialect;

// A name of the op's signature, and what it turned out to be. An empty name stands for nothing.
typedef struct PartName {
  Str name;
  MlircPartKind kind;
  size_t index;
} PartName;

typedef struct RegionEdge {
  PartName from, to;
  Str passed; // of the op or of a terminator
  size_t skipped;
} RegionEdge;

struct ForeignOp {
  OpDef def;
  ForeignDialect *dialect;
  VEC(Str) parents;
  Str terminator;
  VEC(Model) models;
  bool is_function;
  bool (*check)(const OpInfo *info); // optional: finds more faults in the definition

  VerifyClosure verify, verify_regions;
  CLOSURE(MlircVerifySymbolUsesCallback) verify_symbol_uses;
  CLOSURE(MlircInferTypesCallback) infer;
  FoldClosure fold;
  VEC(PatternDef) patterns;
  CLOSURE(MlircValueNameCallback) name;
  CLOSURE(MlircParseOpCallback) parse;
  CLOSURE(MlircPrintOpCallback) print;

  CLOSURE(MlircEffectsCallback) effects;
  CLOSURE(MlircOpPredicate) is_speculatable;
  CLOSURE(MlircEdgePredicate) can_take;
  VEC(PartName) branch_operands;
  VEC(RegionEdge) edges;
  PartName callee, arguments, body, type, lower, upper, step, inits;
};

static inline const ForeignOp *foreign(const Op *op) { return (const ForeignOp *)op_def(op); }
static inline ForeignDialect *dialect_def(MlircDialectDef def) { return def.ptr; }
static inline ForeignOp *op_def_of(MlircOpDef def) { return def.ptr; }

// Gives the op a model, in place of any that it has for that interface.
void foreign_op_set_model(ForeignOp *op, Model model);

// Checks that a definition can still be changed.
#define OPEN(def, dialect) (VALID(def) && ENSURE(!(dialect)->is_finished, def, "the dialect is finished"))
#define OPEN_DIALECT(def) OPEN(def, dialect_def(def))
#define OPEN_OP(def) OPEN(def, op_def_of(def)->dialect)
// Checks a string that will be kept as a C string.
#define VALID_TEXT(text)                                                                                               \
  (VALID_STRING(NOTHING, text) &&                                                                                      \
   ENSURE(!memchr(unwrap_str(text).data, 0, (text).length), NOTHING, "'%s' holds a NUL", #text))

// Sets a closure from the parameters `userData` and `deleteUserData`, which the dialect now owns.
#define SET_CLOSURE(dialect, closure, callback)                                                                        \
  ((closure).call = (callback), (closure).user = keep_user_data(dialect, userData, deleteUserData))
void *keep_user_data(ForeignDialect *dialect, void *user, MlircDestructor release);
static inline Str keep_text(ForeignDialect *dialect, MlirStringRef text) {
  return arena_str(&dialect->arena, unwrap_str(text));
}

// Makes the checks of mlircDialectDefFinish. On a fault, appends it to `error`, destroys the dialect and returns false.
bool foreign_dialect_finish(ForeignDialect *dialect, Buffer *error);
void foreign_dialect_destroy(ForeignDialect *dialect);

// The parts of finishing, which report to the scratch context.
bool foreign_term_finish(const TermDef *def, Context *context);
bool foreign_op_finish(ForeignOp *op, Context *context);
bool foreign_interfaces_finish(ForeignOp *op, const OpInfo *info);
void foreign_op_free(ForeignOp *op);
FoldStatus call_fold(const FoldClosure *closure, Fold *fold);

// Evaluates a user's check, and makes sure that a failure has a diagnostic.
#define CHECKED(result, loc, name)                                                                                     \
  ({                                                                                                                   \
    size_t errors_ = diagnostic_error_count();                                                                         \
    mlirLogicalResultIsSuccess(result) ||                                                                              \
        (diagnostic_error_count() == errors_ && error_at(loc, "'%s' is refused by its dialect", name));                \
  })

// Behind MlircParser.
typedef struct PublicParser {
  Parser *p;
  ParsedOp *op; // NULL for a type or attribute
  ParsedArgumentVec *names;
  size_t grouped; // how many operands are in groups that have ended
} PublicParser;

// The part of a signature with this name. Returns whether there is one.
bool find_part(const OpInfo *info, Str name, MlircPartKind *kind, size_t *index);

enum { PUBLIC_TRAITS = UNREGISTERED - 1 };

// Defines a function that sets one closure of `op`, and then evaluates the rest, which sets the hooks that call it.
#define OP_SETTER(function, Callback, closure, ...)                                                                    \
  void function(MlircOpDef def, Callback callback, void *userData, MlircDestructor deleteUserData) {                   \
    if (!OPEN_OP(def) || !NOT_NULL(def, callback)) return;                                                             \
    ForeignOp *op = op_def_of(def);                                                                                    \
    SET_CLOSURE(op->dialect, op->closure, callback);                                                                   \
    __VA_ARGS__;                                                                                                       \
  }
