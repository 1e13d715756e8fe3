// What a context knows about an op name: its definition, compiled on first use.
#pragma once

#include "ir/context/diagnostic.h"
#include "ir/definitions/definition.h"

typedef enum Arity { ARITY_ONE, ARITY_OPTIONAL, ARITY_VARIADIC } Arity;

typedef enum TypeExprKind {
  TYPE_EXPR_ANY,
  TYPE_EXPR_EXACT,    // `type`
  TYPE_EXPR_RULE,     // what `rule` accepts, with elements that `left` accepts if that is set
  TYPE_EXPR_LIKE,     // `left`, or a vector or tensor of it
  TYPE_EXPR_EITHER,   // `left` or `right`
  TYPE_EXPR_VARIABLE, // the type that `variable` is bound to
  TYPE_EXPR_DERIVED,  // `rule` applied to `left`
} TypeExprKind;

typedef struct TypeExpr {
  TypeExprKind kind;
  int variable;
  Type *type;
  const TypeRule *rule;
  const struct TypeExpr *left, *right;
} TypeExpr;

enum { NO_VARIABLE = -1, NO_SLOT = -1, VARIABLE_LIMIT = 16, SLOT_LIMIT = 255 };

// A named operand or result, or a variadic group of them.
typedef struct ValueSpec {
  Str name;
  Str text; // the constraint as written
  const TypeExpr *constraint;
  int binds; // the variable that stands for its type, if any
  Arity arity;
  unsigned effects;              // EffectKind bits
  bool is_closed;                // whether the constraint mentions no variable
  _Atomic(Type *) last_accepted; // spares the verifier a closed constraint
} ValueSpec;

// An inherent attribute. Its position among these is its slot in the op.
typedef struct AttrSpec {
  Attr *name;
  Str text;
  const AttrRule *rule;
  const AttrRule *item_rule;  // for `Array<Rule>`
  const TypeExpr *type_bound; // for `Type<...>`
  Attr *default_value;        // put in when the op is created, unless it is optional
  bool is_optional;
  int binds; // the variable that stands for its type, if any
  _Atomic(Attr *) last_accepted;
} AttrSpec;

typedef struct RegionSpec {
  Str name;
  size_t min_blocks, max_blocks;
  Arity arity;
} RegionSpec;

typedef struct SuccessorSpec {
  Str name;
  Arity arity;
} SuccessorSpec;

// The operands, or the results, of an op.
typedef struct ValueSpecs {
  ValueSpec *items;
  size_t size;
  size_t variadic_count; // of those that are optional or variadic
  int segment_slot;      // the attribute that holds the group sizes, if any
} ValueSpecs;

struct OpInfo {
  const OpDef *def; // never NULL: unregistered ops share one that has no hooks
  Traits traits;
  Context *context;
  Attr *name;
  Dialect *dialect; // NULL if it is not loaded

  ValueSpecs operands, results;
  struct {
    AttrSpec *items;
    size_t size;
  } attrs;
  const uint8_t *slots_by_name; // the slots in the order of their names
  SPAN(RegionSpec) regions;
  SPAN(SuccessorSpec) successors;
  size_t variable_count;
  bool infers_types; // from its signature or its hook
  bool has_stated_effects, has_open_constraints;

  // For an op with a fixed number of values and nothing else: a type that all of them may have, as far as its signature
  // and traits go. It spares the verifier those checks.
  _Atomic(Type *) uniform_type;

  const struct Format *format;
  _Atomic(const Model *) models; // all that it has: its own, external and attached ones
};

// The part of an op's name before its dot; empty if there is none, or nothing follows it.
static inline Str op_name_dialect(Str name) {
  Str prefix = str_before(name, '.');
  return (Str){name.data, prefix.size + 1 < name.size ? prefix.size : 0};
}

// The op of this name in a loaded dialect, else an unregistered one.
const OpInfo *op_info_named(Context *context, Str name);
// NULL unless a loaded dialect has it.
const OpInfo *op_info_registered(Context *context, Str name);
// The same, after loading its dialect if that is registered.
const OpInfo *op_info_load(Context *context, Str name);
// Loads the op's dialect if need be. That is registered, or a dependency of one that is loaded.
const OpInfo *op_info_of(Context *context, const OpDef *def);
// The compiled parameters of a parametric type or attribute; UNREGISTERED, after a report, if they are faulty.
const OpInfo *op_info_of_parameters(Context *context, const TermDef *def);

// Appends to a message why no op of this name is registered, with the nearest name that is.
void op_info_explain_unknown(Context *context, Str name, Diagnostic *diagnostic);

// The slot of an inherent attribute, or NO_SLOT.
int op_info_slot(const OpInfo *info, Str name);
// The methods that ops of this name have for an interface, or NULL.
static inline const void *op_info_find_model(const OpInfo *info, const Interface *interface) {
  return model_find(atomic_load_explicit(&((OpInfo *)info)->models, memory_order_acquire), interface);
}

// Where a group lies among the operands or the results.
typedef struct GroupRange {
  size_t start, size;
} GroupRange;

// Whether `total` values can be divided into the groups. `slots` are the op's.
bool groups_fit(const ValueSpecs *specs, size_t total, Attr *const *slots);
// The size, and the range, of a group of values that fit.
static inline size_t group_size(const ValueSpecs *specs, size_t group, size_t total, Attr *const *slots) {
  if (specs->items[group].arity == ARITY_ONE) return 1;
  if (specs->segment_slot != NO_SLOT) return (size_t)attr_i32s(slots[specs->segment_slot])[group];
  size_t rest = total - (specs->size - specs->variadic_count);
  return specs->variadic_count == 1 ? rest : rest / specs->variadic_count;
}
GroupRange group_range(const ValueSpecs *specs, size_t group, size_t total, Attr *const *slots);

// Whether `type` meets a constraint, given the types that variables are bound to. An unbound variable accepts any.
bool type_expr_accepts(const TypeExpr *expr, Type *type, Type *const *variables);
// The one type that a constraint allows, or NULL.
Type *type_expr_resolve(const TypeExpr *expr, Type *const *variables);
// Whether it allows one type only, once the variables in the bit set `bound` are known.
bool type_expr_is_determined(const TypeExpr *expr, unsigned bound);
// The one type that the spec allows, or NULL.
Type *value_spec_resolve(const ValueSpec *spec, Type *const *variables);
bool attr_rule_accepts(const AttrRule *rule, Attr *attr);
bool attr_spec_accepts(const AttrSpec *spec, Attr *attr);

// Fills in the specs of `info` from its definition's signature. Reports a fault and returns false.
bool signature_compile(OpInfo *info, Arena *arena);
// The rules that every signature can use.
extern const TypeRule builtin_type_rules[];
extern const AttrRule builtin_attr_rules[];
// For the `type` field of attribute rules.
Type *type_i32(Context *context);
Type *type_i64(Context *context);
