// The parser, as the syntax hooks of ops, types and attributes see it.
//
// A function that fails has reported why, and returns false or NULL; only the first error is shown. The `accept`
// functions never fail: they say whether the thing was there. Those that take a vector append to it.
#pragma once

#include "ir/context/context.h"
#include "ir/op.h"
#include "text/lexer.h"

struct Parser {
  Lexer lexer;
  Context *context;
  struct ParserState *state;
};

// Tokens

// Where the current token starts.
static inline const char *parser_position(const Parser *p) { return p->lexer.token.text.data; }
static inline bool parser_at_kind(const Parser *p, TokenKind kind) { return p->lexer.token.kind == kind; }
// `spelling` is punctuation or a keyword.
static ALWAYS_INLINE bool parser_at(const Parser *p, const char *spelling) {
  return str_is(p->lexer.token.text, spelling);
}
static inline void parser_advance(Parser *p) { lexer_advance(&p->lexer); }
static ALWAYS_INLINE bool parse_accept(Parser *p, const char *spelling) {
  if (!parser_at(p, spelling)) return false;
  parser_advance(p);
  return true;
}

// Errors take the formats of diagnostics, and return false.
COLD bool parse_error(Parser *p, const char *format, ...);
COLD bool parse_error_at(Parser *p, const char *position, const char *format, ...);
// "expected <what>, found <token>", placed after the previous token, where the missing thing belongs.
COLD bool parse_expected(Parser *p, const char *format, ...);
// The same for one token. A keyword is missed at the token that stands in its place.
COLD bool parse_missing(Parser *p, const char *spelling);

static ALWAYS_INLINE bool parse_expect(Parser *p, const char *spelling) {
  return parse_accept(p, spelling) || parse_missing(p, spelling);
}

// Loops over `open item, ... close`, which may be empty, with a body that parses one item. After the loop,
// parser_ok says whether the punctuation was right.
#define FOR_LIST(p, open, close)                                                                                       \
  for (bool more_ = parse_expect(p, open) && !parse_accept(p, close); more_; more_ = parse_list_continues(p, close))
bool parse_list_continues(Parser *p, const char *close);
// Whether no error has been reported.
bool parser_ok(const Parser *p);
// For an error that was reported past the parser: has it show no more. Returns false.
bool parser_give_up(Parser *p);
// That of the current token.
Loc parser_loc(const Parser *p);

bool parse_keyword(Parser *p, Str *keyword);
// A string literal, or `@name`, as a string attribute.
Attr *parse_string(Parser *p);
Attr *parse_symbol_name(Parser *p);
bool parser_at_integer(const Parser *p);
bool parse_int64(Parser *p, int64_t *value);
// An integer that fits in `width` bits as a signed or as an unsigned number.
bool parse_wide(Parser *p, Arena *arena, unsigned width, Wide *value);
// A decimal float, or its bits in hexadecimal.
bool parse_float(Parser *p, FloatKind kind, Float *value);
// A case, as a keyword or string; or flags with their separator.
bool parse_enum(Parser *p, const EnumDef *def, uint32_t *value);
// `[1, 2]`
bool parse_int_list(Parser *p, IntVec *values);

// Types

bool parser_at_type(const Parser *p);
Type *parse_type(Parser *p);
// `: type`
Type *parse_colon_type(Parser *p);
// `type, ...`: at least one.
bool parse_types(Parser *p, TypeVec *types);
// `(type, ...)`
bool parse_parenthesized_types(Parser *p, TypeVec *types);
// `-> type` or `-> (type, ...)`, if there is an arrow.
bool parse_optional_arrow_types(Parser *p, TypeVec *types);
// `(types) -> types`
Type *parse_function_type(Parser *p);
// `4x?x`: sizes that are each followed by `x`.
bool parse_dimensions(Parser *p, IntVec *shape);

// Attributes

bool parser_at_attr(const Parser *p);
Attr *parse_attr(Parser *p);
static inline bool parse_attr_into(Parser *p, Attr **attr) {
  *attr = parse_attr(p);
  return *attr;
}
// An attribute without its `: type`, which is given.
Attr *parse_attr_of_type(Parser *p, Type *type);
// A dialect's type or attribute, with or without its name.
void *parse_stripped(Parser *p, const TermDef *def);
// `{name = value, ...}`
bool parse_attr_entries(Parser *p, NamedAttrVec *entries);
// `(d0)[s0] -> (...)` and `(d0)[s0] : (...)`
AffineMap *parse_affine_map(Parser *p);
IntegerSet *parse_integer_set(Parser *p);

// Operands, arguments, regions and successors

// `%name` or `%name#number`, not yet looked up.
typedef struct OperandName {
  const char *position;
  uint32_t size, number;
} OperandName;

typedef SPAN(OperandName) OperandNames;
typedef VEC_OF(OperandName, OperandNames) OperandNameVec;

// An argument of a region's entry block that the op's syntax declares.
typedef struct ParsedArgument {
  OperandName name;
  Type *type;
  Attr *attrs; // a dictionary, or NULL
  Loc loc;
} ParsedArgument;

typedef SPAN(ParsedArgument) ParsedArguments;
typedef VEC_OF(ParsedArgument, ParsedArguments) ParsedArgumentVec;

// The parts of the op that is being parsed, which its hook fills in. They become an OpState.
struct ParsedOp {
  const OpInfo *info;
  const char *position; // of its name
  Loc loc;
  ValueVec operands;
  TypeVec types;
  AttrVec attrs; // an entry per slot, NULL at first
  NamedAttrVec named;
  BlockVec successors;
  RegionVec regions;
  IntVec segments; // the size of each operand group, for an op with `operandSegmentSizes`
};

bool parse_operand(Parser *p, OperandName *name);
// `%a, ...`, which may be empty.
bool parse_operands(Parser *p, OperandNameVec *names);
// The same between brackets, such as "(" and ")".
bool parse_operands_in(Parser *p, const char *open, const char *close, OperandNameVec *names);
// `%a, ... : type, ...`, which may be empty, resolved.
bool parse_typed_operands(Parser *p, ValueVec *values);
// Look names up, as values of one type or of a type each.
bool resolve_operand(Parser *p, OperandName name, Type *type, ValueVec *values);
bool resolve_operands_as(Parser *p, OperandNames names, Type *type, ValueVec *values);
bool resolve_operands(Parser *p, OperandNames names, Types types, ValueVec *values);
// `[%i + 1, symbol(%n)]` between the given brackets: a map, with the names of its dimensions and then its symbols.
AffineMap *parse_affine_map_of_operands(Parser *p, const char *open, const char *close, OperandNameVec *names);
// The same for one expression, without brackets.
AffineMap *parse_affine_expr_of_operands(Parser *p, OperandNameVec *names);

enum { ARGUMENT_TYPE = 1, ARGUMENT_ATTRS = 2 };
// `%name`, then `: type` and an optional `{attrs}` if `parts` asks for them, then an optional `loc(...)`.
bool parse_argument(Parser *p, unsigned parts, ParsedArgument *argument);
// `(argument, ...)`
bool parse_arguments(Parser *p, unsigned parts, ParsedArgumentVec *arguments);
// `(%argument = %operand, ...)`. The arguments get no type.
bool parse_assignments(Parser *p, ParsedArgumentVec *arguments, OperandNameVec *operands);
// `loc(...)` if it is there; else `*loc` stays.
bool parse_optional_loc(Parser *p, Loc *loc);

// `{...}` if it is there, or `attributes {...}` if that is, into `op->named`.
bool parse_attr_dict(Parser *p, ParsedOp *op);
bool parse_attr_dict_with_keyword(Parser *p, ParsedOp *op);
// An attribute that was parsed, into its slot or by its name; or NULL.
Attr *parsed_attr(const ParsedOp *op, size_t slot);

// Adds an empty region to the op. The parser owns it.
Region *parsed_add_region(ParsedOp *op);
// `{ ... }`. With `arguments`, which all have a type, the entry block is made from them and has no label.
bool parse_region(Parser *p, Region *region, ParsedArguments arguments);
// `^name`
Block *parse_successor(Parser *p);
// `^name`, then an optional `(%a, ... : type, ...)`.
Block *parse_successor_and_operands(Parser *p, ValueVec *operands);
