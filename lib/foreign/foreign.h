// Dialects that users define through mlir-c/DefineDialect.h. Each struct starts with the core's own definition, whose
// hooks find their way back to it, call the user's callback and check what that gives. The C API fills in closures and
// names; finishing the dialect resolves the names and sets the hooks.
#pragma once

#include "foreign/handles.h"
#include "foreign/parts.h"
#include "ir/control_flow.h"
#include "mlir-c/DefineDialect.h"
#include "text/format.h"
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
  VEC(ForeignOp *) extensions; // each has the name of another dialect's op, and models for that
  VEC(Directive) directives;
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

// What such a name may stand for. LAST_OPERANDS is a further demand on operands.
typedef enum PartRole {
  ONE_OPERAND = 1 << 0,
  OPERANDS = 1 << 1,
  ONE_ATTRIBUTE = 1 << 2,
  ONE_REGION = 1 << 3,
  NOTHING_AT_ALL = 1 << 4,
  LAST_OPERANDS = 1 << 5,
} PartRole;

// Fills in what the name stands for. Reports one that has none of the PartRole bits `roles`.
bool foreign_resolve_part(const OpInfo *info, PartName *part, unsigned roles, const char *purpose);

typedef struct NeededPart {
  PartName *part;
  unsigned roles;
  const char *purpose;
} NeededPart;

// Completes a model once the op is compiled. Reports why it fails.
typedef struct ModelFinisher {
  bool (*finish)(const OpInfo *info, void *model);
  void *model;
} ModelFinisher;

typedef bool (*ModelCheck)(Op *op);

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
  VEC(Model) own_models; // those that foreign/models.h has made
  VEC(NeededPart) needed_parts;
  VEC(ModelFinisher) finishers;
  VEC(ModelCheck) model_checks; // what its models take for granted, which the verifier sees to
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

typedef struct ForeignTerm {
  ParametricDef def;
  ForeignDialect *dialect;
  CLOSURE(MlircParseTermCallback) parse;
  CLOSURE(MlircPrintTermCallback) print;
  CLOSURE(MlircVerifyTermCallback) verify;
} ForeignTerm;

// One of the two closures is set.
typedef struct ForeignTest {
  TermTest test;
  CLOSURE(MlircTypePredicate) type;
  CLOSURE(MlircAttributePredicate) attr;
} ForeignTest;

typedef struct ForeignPattern {
  PatternCallback callback;
  CLOSURE(MlircPatternCallback) rewrite;
} ForeignPattern;

static inline const ForeignOp *foreign(const Op *op) { return (const ForeignOp *)op_def(op); }

// These live as long as the dialect.
ForeignOp *foreign_add_op(ForeignDialect *dialect, Str mnemonic, OpDef def);
ForeignOp *foreign_add_extension(ForeignDialect *dialect, Str name);
ForeignTest *foreign_new_test(ForeignDialect *dialect);
ForeignPattern *foreign_add_pattern(ForeignOp *op);

extern const ExtensionInterface foreign_extensions;

// The models that work from the parts that an op names.
extern const BranchInterface foreign_branch;
extern const RegionFlowInterface foreign_region_flow;
extern const CallInterface foreign_call;
extern const CallableInterface foreign_callable;
extern const LoopInterface foreign_loop;

// Gives the op a model, in place of any that it has for that interface.
void foreign_op_set_model(ForeignOp *op, Model model);
// Gives a type or attribute a model, which hides any that it has for that interface.
void foreign_term_add_model(ForeignTerm *term, Model model);

// Makes the dialect own `user`, and returns that.
void *keep_user_data(ForeignDialect *dialect, void *user, MlircDestructor release);

// Makes the checks of mlircDialectDefFinish. On a fault, appends it to `error`, destroys the dialect and returns false.
bool foreign_dialect_finish(ForeignDialect *dialect, Buffer *error);
void foreign_dialect_destroy(ForeignDialect *dialect);

// The parts of finishing, which report to the scratch context.
bool foreign_term_finish(const TermDef *def, Context *context);
bool foreign_op_finish(ForeignOp *op, Context *context);
bool foreign_extension_finish(ForeignOp *extension, Context *context);
bool foreign_interfaces_finish(ForeignOp *op, const OpInfo *info);
bool foreign_models_finish(ForeignOp *op, const OpInfo *info);
void foreign_op_free(ForeignOp *op);
// Points the definition of an op at its closures and lists.
void foreign_op_seal(ForeignOp *op);
// The definition of an op of the dialect or of a dependency. Reports that `user` names none.
const OpDef *foreign_find_op(const ForeignOp *user, Context *context, Str name);
// All attributes of an op that is yet to be created, as a dictionary.
Attr *foreign_state_attrs(const OpState *state);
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
  size_t grouped;           // how many operands are in groups that have ended
  const Element *directive; // if the callback is one, whose arguments follow
  ParseArg *arguments;
} PublicParser;
