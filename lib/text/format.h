// Declarative op syntax: formats, and the custom directives through which they call code.
#pragma once

#include "text/parser.h"
#include "text/printer.h"

// An argument of `custom<Name>(...)` while parsing: the field for its kind is set, for the directive to fill in or,
// under `ref(...)`, to read.
typedef struct ParseArg {
  Attr **attr;
  OperandNameVec *operands;
  TypeVec *types;
  Region *region;
  BlockVec *successors;
} ParseArg;

// The same while printing. `values` serves both operands and `type(...)`.
typedef struct PrintArg {
  Attr *attr;
  Values values;
  Region *region;
  size_t first_successor, successor_count;
} PrintArg;

typedef struct Element Element;

// In place of the two functions, for a directive with data. `custom` is the element that calls it.
typedef struct DirectiveCallback {
  bool (*parse)(Parser *p, ParsedOp *op, const Element *custom, ParseArg *args);
  void (*print)(Printer *p, Op *op, const Element *custom, const PrintArg *args);
} DirectiveCallback;

struct Directive {
  const char *name;
  bool (*parse)(Parser *p, ParsedOp *op, ParseArg *args);
  void (*print)(Printer *p, Op *op, const PrintArg *args);
  const DirectiveCallback *callback;
};

// Compiles the format of `info`, whose signature is compiled. Reports a fault and returns false.
bool format_compile(OpInfo *info, Arena *arena);
bool format_parse(Parser *p, ParsedOp *op);
void format_print(Printer *p, Op *op);

// The set of the op's slots that hold their default.
uint64_t slots_at_default(Op *op);

// An attribute as a format writes it under this rule.
Attr *parse_attr_by_rule(Parser *p, const AttrRule *rule);
void print_attr_by_rule(Printer *p, const AttrRule *rule, Attr *attr);
