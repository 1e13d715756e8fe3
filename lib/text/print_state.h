// What the files of the printer share.
#pragma once

#include "ir/terms/elements.h"
#include "support/stack.h"
#include "text/printer.h"
#include "text/scope.h"
#include "text/text.h"

typedef struct Counters {
  uint32_t value, argument, conflict;
} Counters;

// The names of values and blocks. What is deeper than the root's own regions is named when it is first asked for, one
// op of those regions at a time, and can be forgotten afterward: that keeps the maps small.
struct Namer {
  Op *root;
  const PrintFlags *flags;
  Map outer, inner, *current; // value, block or op -> name
  Arena outer_text, inner_text;
  Scope taken;
  Counters next;
  Region *outer_region; // the one whose names are taken
  Counters after_outer;
  bool has_argument_lookalike; // whether a hook has chosen a name like `arg0`
};

typedef struct Alias {
  const Term *term;
  const char *stem; // NULL for a term that only holds aliased ones
  uint32_t depth, position, suffix;
  bool is_deferred; // whether it can be defined after its uses
} Alias;

typedef struct Aliases {
  Map by_term;
  VEC(Alias *) list; // those with a stem
  Arena arena;
} Aliases;

struct PrinterState {
  Context *context;
  Op *root; // what it covers, or NULL
  PrintFlags flags;
  Namer names;
  Aliases aliases;
  Map distinct_ids, seen_resources;
  const DistinctNames *distinct_names; // or NULL
  VEC(Resource *) resources;
  size_t indent, term_depth, region_depth;
  size_t parts_left; // of the outermost term that is being spelled out
  const char *default_dialect;
  const struct OpenTerm *open_terms; // for a dialect whose terms may hold themselves
  bool collects;                     // whether this is the pass that only finds aliases
  bool is_transient;                 // whether it prints once, and so can forget names
  bool is_too_deep;                  // whether that has been reported
};

// print_names.c

void namer_begin(Namer *namer, Op *root, const PrintFlags *flags);
void namer_free(Namer *namer);
// Forgets the names inside the ops of the root.
void namer_forget_inner(Namer *namer);
// `%a, %b:2`
void print_result_names(Printer *p, Op *op);
// The number under which an op without results is listed as a user.
void print_op_id(Printer *p, Op *op);
// The position of a block in its region, or SIZE_MAX.
size_t block_number(Printer *p, Block *block);

// print_aliases.c

// Takes note of the aliases in a term. Only locations that trail an op can be deferred.
void aliases_visit(Printer *p, const void *term, bool may_defer);
// Orders and numbers them.
void aliases_finish(Aliases *aliases);
void aliases_free(Aliases *aliases);
// Prints the alias of a term, and returns true, if it has one.
bool print_alias(Printer *p, const void *term);
void print_alias_definitions(Printer *p, bool deferred);

// print_term.c

typedef enum TypeElision { KEEP_TYPE, ELIDE_DEFAULT_TYPE, ELIDE_TYPE } TypeElision;
// Any term, under its alias if it has one.
void print_term(Printer *p, const void *term, TypeElision elision);
// The same, spelled out.
void print_term_itself(Printer *p, const void *term, TypeElision elision);
// Whether a recursion that is this deep may go on. If not, prints a mark in its place, and reports that once.
bool printer_may_descend(Printer *p, size_t depth);
// What follows the mnemonic of a dialect's type or attribute.
void print_dialect_body(Printer *p, const Term *term);
void print_dialect_term(Printer *p, const Term *term);

// print_attr.c, print_elements.c, print_location.c, print_affine.c

void print_builtin_attr(Printer *p, Attr *attr, TypeElision elision);
// Without the type.
void print_elements(Printer *p, Attr *attr);
// `loc(...)`. With `by_alias`, what is inside may be its own alias.
void print_location(Printer *p, Attr *location, bool by_alias);
// An expression, map or set.
void print_affine(Printer *p, const Term *term);

// print_op.c

// With its indentation, results and location, and without a line end.
void print_op(Printer *p, Op *op);
void print_block(Printer *p, Block *block, bool with_label, bool with_terminator);

// print_users.c: the comments of the `value_users` flag.

void print_op_users(Printer *p, Op *op);
void print_argument_users(Printer *p, Value *argument);
