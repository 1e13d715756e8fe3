// Ops and dialects as data. docs/adding-an-op.md describes the signature and format languages.
#pragma once

#include "ir/terms/location.h"
#include "support/macros.h"

// A set of these has room for 64.
typedef enum Trait {
  TERMINATOR = 1ULL << 0,
  RETURN_LIKE = 1ULL << 1, // a terminator that hands its operands to where its parent sends control next
  // No operands, one result. Its value is what `fold` gives or, without that hook, its first attribute.
  CONSTANT_LIKE = 1ULL << 2,
  COMMUTATIVE = 1ULL << 3,
  IDEMPOTENT = 1ULL << 4,        // f(f(x)) = f(x), or f(x, x) = x
  INVOLUTION = 1ULL << 5,        // f(f(x)) = x
  CAST = 1ULL << 6,              // folds away when operand and result types are the same
  ELEMENTWISE = 1ULL << 7,       // works alike on scalars, vectors and tensors, whose shapes agree
  SAME_SHAPE = 1ULL << 8,        // of all operands and results
  SAME_ELEMENT_TYPE = 1ULL << 9, // of all operands and results

  NO_EFFECTS = 1ULL << 10,
  SPECULATABLE = 1ULL << 11, // free of undefined behaviour, and ends
  PURE = NO_EFFECTS | SPECULATABLE,
  RECURSIVE_EFFECTS = 1ULL << 12, // has the effects of the ops inside it
  RECURSIVELY_SPECULATABLE = 1ULL << 13,

  ISOLATED = 1ULL << 14, // its regions use no value from outside
  NO_TERMINATOR = 1ULL << 15,
  GRAPH_REGIONS = 1ULL << 16, // values may be used before their definition
  NO_REGION_ARGUMENTS = 1ULL << 17,
  CONSTANT_SCOPE = 1ULL << 18, // constants are not hoisted out of it
  AFFINE_SCOPE = 1ULL << 19,
  ALLOCATION_SCOPE = 1ULL << 20,

  SYMBOL = 1ULL << 21, // named by `sym_name`, unless that attribute is optional and absent
  SYMBOL_TABLE = 1ULL << 22,
  // Its variadic operands are equally long. Without this, several of them add the attribute `operandSegmentSizes`.
  SAME_VARIADIC_SIZES = 1ULL << 23,
  UNREGISTERED = 1ULL << 24, // not for definitions: marks the ops that have none
  PARAMETERS = 1ULL << 25,   // no op: its attributes are the parameters of a type or attribute
  // Its results depend on the op directly around it, so it equals no op in another region and never leaves its own.
  BOUND_TO_PARENT = 1ULL << 26,
  ALTERS_BODY = 1ULL << 27, // changes what the ops inside it compute, as a mask does, so they equal no op outside

  PARALLEL_REGIONS = 1ULL << 28, // several runs of its regions may be under way at once
} Trait;

typedef uint64_t Traits;

// In the order of MlirFoldStatus.
typedef enum FoldStatus { FOLD_FAILED, FOLD_IN_PLACE, FOLD_REPLACED } FoldStatus;

// Rewrites `op` and returns true, or changes nothing and returns false. The rewriter inserts before `op`.
typedef bool (*PatternFn)(Rewriter *rewriter, Op *op);

// A pattern that calls a function of the user's.
typedef struct PatternCallback {
  bool (*call)(const struct PatternCallback *self, Rewriter *rewriter, Op *op);
} PatternCallback;

typedef struct PatternDef {
  const OpDef *root; // NULL for any op or, in the list of an op, for that one
  PatternFn rewrite;
  const char *name;                // to trace and disable it by; a list ends with an entry that has none
  const PatternCallback *callback; // in place of `rewrite`
} PatternDef;

// One entry, named as its function is; the initializer of a list for one op; and such a list.
#define PATTERN(root, function) {root, function, #function, NULL}
#define PATTERN_ROWS(...) {MAP_ARGUMENTS(OWN_PATTERN, __VA_ARGS__), {0}}
#define PATTERNS(...) ((const PatternDef[])PATTERN_ROWS(__VA_ARGS__))
#define OWN_PATTERN(function) PATTERN(NULL, function)

// NULL-terminated lists for definitions.
#define OPS(...) ((const OpDef *const[]){__VA_ARGS__, NULL})
#define TERM_DEFS(...) ((const TermDef *const[]){__VA_ARGS__, NULL})
#define DIALECTS(...) ((const DialectDef *const[]){__VA_ARGS__, NULL})

typedef enum EffectKind {
  EFFECT_READ = 1 << 0,
  EFFECT_WRITE = 1 << 1,
  EFFECT_ALLOCATE = 1 << 2,
  EFFECT_FREE = 1 << 3,
} EffectKind;

typedef struct Effect {
  EffectKind kind;
  Value *value; // NULL if it may touch any memory
} Effect;

typedef VEC(Effect) EffectVec;

struct SymbolTables;

struct OpDef {
  const char *name;
  const char *signature;
  const char *format; // or `parse` and `print`; with neither, the op has only the generic form
  Traits traits;
  const OpDef *terminator;     // ends each of its regions, which have at most one block; text may leave it out
  const OpDef *const *parents; // the ops that it may stand directly in; NULL for any

  // `verify` runs once the op matches its signature and traits, before the ops inside it; `verify_regions` after them.
  bool (*verify)(Op *op);
  bool (*verify_regions)(Op *op);
  bool (*verify_symbol_uses)(Op *op, struct SymbolTables *tables);
  // Appends the result types where the signature does not give them. The state has an attribute or NULL per slot, and
  // nothing in it is verified. Reports why it fails.
  bool (*infer)(const OpState *state, TypeVec *types);

  bool (*parse)(Parser *parser, ParsedOp *op); // what follows the name
  void (*print)(Printer *printer, Op *op);     // likewise, for a verified op
  bool (*needs_generic_form)(Op *op);          // whether `parse` would refuse what `print` writes for this op
  const char *result_name;                     // of the first result, such as "cst"
  void (*name_results)(Namer *namer, Op *op);
  void (*name_arguments)(Namer *namer, Region *region);
  const char *default_dialect; // whose prefix may be left out in its regions

  // For the one-call builder: gives the empty regions of an op that matches its signature the blocks that it implies.
  void (*add_blocks)(Op *op);

  FoldStatus (*fold)(Fold *fold);
  const PatternDef *patterns; // for canonicalization, tried in order

  // Adds to the effects that the signature states. An op with neither, nor an effects trait, may do anything.
  void (*effects)(Op *op, EffectVec *effects);
  bool (*is_speculatable)(Op *op); // where that depends on the op
  const Model *models;             // of interfaces
  const void *data;                // for hooks that several ops share
};

// A predicate on terms that carries data, as those of foreign dialects do.
typedef struct TermTest {
  bool (*accepts)(const struct TermTest *self, void *term);
} TermTest;

// A name that signatures can use for types. Exactly one of the other fields is set.
typedef struct TypeRule {
  const char *name;
  const char *means;           // an abbreviation, such as "Like<SignlessInteger | index>"
  bool (*accepts)(Type *type); // `Name`, or `Name<X>`, which also holds its element type to X
  Type *(*derive)(Type *from); // `Name<T>` is this function of T; it returns NULL if there is none
  const TermDef *def;          // any instance of a dialect's type
  const TermTest *test;
} TypeRule;

// How a format writes an attribute.
typedef enum AttrSyntax {
  SYNTAX_FULL,        // as anywhere else; a dialect's attribute without its name, an enum as its case
  SYNTAX_UNTYPED,     // without `: type`, which the rule fixes
  SYNTAX_SYMBOL_NAME, // a string, as `@name`
  SYNTAX_LIST,        // a dense array of the rule's type, as `[1, 2]`
} AttrSyntax;

// A name that signatures can use for attributes. An attribute must meet every field that is set.
typedef struct AttrRule {
  const char *name;
  bool (*accepts)(Attr *attr);
  const TermDef *def;
  const EnumDef *enumeration;      // an integer, of type `type`, that stands for a case
  Type *(*type)(Context *context); // of its value, or of a dense array's elements
  TermKind kind;                   // zero for any
  AttrSyntax syntax;
  const TermTest *test;
  bool is_native; // a unit, boolean or enum that MLIR keeps as a plain number, which bytecode shows
} AttrRule;

// Every list ends with an entry that is all zero, and may be NULL.
struct DialectDef {
  const char *name;
  const OpDef *const *ops;
  const TermDef *const *types;
  const TermDef *const *attrs;
  const DialectDef *const *dependencies; // loaded with it
  const DialectDef *const *needs; // further ones that its code uses: built with it, and loaded when they are used
  // For signatures and formats: its own names, then those of its dependencies, then the builtin ones.
  const TypeRule *type_rules;
  const AttrRule *attr_rules;
  const Directive *directives;

  // Builds an op that is this constant, or returns NULL.
  Op *(*materialize)(Rewriter *rewriter, Attr *value, Type *type);
  // The same, for a dialect that needs its own definition to do that.
  Op *(*materialize_for)(const DialectDef *self, Rewriter *rewriter, Attr *value, Type *type);
  FoldStatus (*fold)(Fold *fold); // for its ops that did not fold by themselves
  const PatternDef *patterns;     // for canonicalization while it is loaded, of other dialects' ops or of any
  // Checks a discardable attribute, on any op, whose name has this dialect's prefix.
  bool (*verify_attr)(Op *op, NamedAttr attr);
  // Whether one of its ops may be inlined into a region or, for a call, whether its callee may. Without it, none may.
  bool (*can_inline)(Op *op, Region *into);
  bool is_foreign;       // defined through the public API
  bool needs_one_thread; // its callbacks may run only on the thread that called the library
  const Model *models;
};

extern const DialectDef builtin_dialect;
extern const OpDef builtin_module, builtin_unrealized_conversion_cast;

// A `can_inline` hook that refuses only ops with the attribute `no_inline`.
bool inline_freely(Op *op, Region *into);

// The dialect's type or attribute with this mnemonic, or NULL.
const TermDef *term_def_find(const TermDef *const *defs, Str mnemonic);
bool term_def_is_type(const TermDef *def);
