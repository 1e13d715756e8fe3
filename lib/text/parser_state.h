// What the files of the parser share.
#pragma once

#include "support/stack.h"
#include "text/nested_terms.h"
#include "text/parser.h"
#include "text/scope.h"

// What a format has parsed for one group of operands or results.
typedef struct ParsedGroup {
  OperandNameVec names;
  TypeVec types;
} ParsedGroup;

// `%name` or `%name:count`, before the `=` of an op.
typedef struct ResultName {
  Str name;
  uint32_t count;
} ResultName;

// The memory for parsing an op. There is one per level of nesting, used over and over, which keeps it off the stack.
typedef struct OpFrame {
  ParsedOp op;
  VEC(ResultName) results;
  VEC(ParsedGroup) groups;
  RegionVec spare_regions;
} OpFrame;

// A value that was used before its definition.
typedef struct Placeholder {
  Argument stand_in;
  OperandName name;         // the first use
  struct Placeholder *next; // of the same name
  Value *definition;
} Placeholder;

// A block that was named in the current region.
typedef struct BlockName {
  Block *block;
  const char *first_use; // NULL once it is defined
} BlockName;

typedef struct ParserState {
  Attr *file;
  const char *start;
  uint32_t first_line, first_column;
  bool failed;
  size_t term_depth, region_depth, wide_bytes;
  Arena arena;

  StrMap aliases; // by their spelling, with `#` or `!`
  StrMap resources;
  StrMap spellings;       // for parse_remembered
  Map distinct;           // identifier, as an integer attribute -> attribute
  VEC(Str) deferred_locs; // aliases that trailing locations name before their definition
  AttrVec external_resources;
  const struct DistinctNames *distinct_names; // or NULL

  Scope values;
  StrMap placeholders;
  Scope block_names; // each entry's value is a BlockName
  size_t first_visible_block;
  VEC(OpFrame *) frames;
  const char *default_dialect;
  const struct OpenTerm *open_terms; // for a dialect whose terms may hold themselves
} ParserState;

// parse_tokens.c

// Begins an error that the caller completes and emits. NULL if one has been reported.
Diagnostic *parser_begin_error(Parser *p, const char *position);
// Counts one more level in `*depth`, or reports that there are too many.
static inline bool parser_descend(Parser *p, size_t *depth) {
  return stack_allows(++*depth) || parse_error(p, "%s", stack_refusal(*depth));
}

// Programs spell the same few types and lists over and over. This calls `parse` only once for each spelling that is
// short, on one line, and ends at the first `close`.
void *parse_remembered(Parser *p, char close, void *(*parse)(Parser *p));

// A number whose type may be known only later.
typedef struct NumberLiteral {
  Token token; // an integer or a float
  bool negative;
} NumberLiteral;

bool parse_number_literal(Parser *p, NumberLiteral *literal);
// These report a literal that is no value of the type.
bool literal_to_wide(Parser *p, NumberLiteral literal, Type *type, Arena *arena, Wide *value);
bool literal_to_float(Parser *p, NumberLiteral literal, FloatKind kind, Float *value);

// parse_dialect.c

// `!alias`, `#alias`, or a dialect's type or attribute. `type` is that of an attribute, if the context gives it.
void *parse_prefixed(Parser *p, Type *type);

// parse_elements.c: each starts at its keyword.

Attr *parse_dense(Parser *p, Type *type);
Attr *parse_sparse(Parser *p, Type *type);
Attr *parse_dense_resource(Parser *p, Type *type);
Attr *parse_dense_array(Parser *p);
// The resource that a name stands for in this source.
struct Resource *parse_resource_name(Parser *p);
// Checks that the current token is a string of `0x` and pairs of hexadecimal digits, and gives the digits.
bool parser_peek_hex(Parser *p, Str *digits);

// parse_location.c

// What stands inside `loc(...)`.
Attr *parse_location(Parser *p);
// Replaces the stand-ins for deferred locations in and under `root`.
bool resolve_deferred_locs(Parser *p, Op *root);

// parse_values.c

// Gives a name to `count` results from `first` on, or to one block argument.
bool define_value(Parser *p, Str name, Value *first, uint32_t count);
// Reports the first use of a value that was never defined.
bool check_values_defined(Parser *p);
// The block of this name in the current region, made on its first mention.
BlockName *block_named(Parser *p, Str name, size_t likely_arguments);

// parse_op.c

bool parse_op(Parser *p, Block *block);
void op_frame_destroy(OpFrame *frame);
static inline OpFrame *frame_of(ParsedOp *op) { return (OpFrame *)op; }
// The state that the parts of the op make.
OpState parsed_state(const ParsedOp *op);

// parse_region.c

// Checks and forgets the block names from position `first` on. Blocks that were never defined are destroyed.
bool end_block_names(Parser *p, size_t first);
