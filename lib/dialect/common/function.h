// The syntax and the checks that all function-like ops share.
#pragma once

#include "ir/control_flow.h"
#include "text/parser.h"
#include "text/printer.h"

// A function-like op has one region, and its attributes start with FUNCTION_ATTRS, which fills these slots.
enum { FUNCTION_NAME, FUNCTION_TYPE, FUNCTION_VISIBILITY, FUNCTION_ARG_ATTRS, FUNCTION_RES_ATTRS, FUNCTION_SLOT_COUNT };
#define FUNCTION_SLOTS (SLOT(FUNCTION_SLOT_COUNT) - 1)
// The attributes of arguments and results, which calls have too.
#define SIGNATURE_ATTRS "arg_attrs: Array<Dictionary>?, res_attrs: Array<Dictionary>?"
#define FUNCTION_ATTRS(type)                                                                                           \
  "sym_name: SymbolName, function_type: Type<" type ">, sym_visibility: String?, " SIGNATURE_ATTRS

static inline Type *function_type(const Op *op) { return attr_type_value(op_attr(op, FUNCTION_TYPE)); }
// The dictionary of one argument or result, from the slot FUNCTION_ARG_ATTRS or FUNCTION_RES_ATTRS. May be NULL.
static inline Attr *function_attrs_at(const Op *op, size_t slot, size_t index) {
  return op_attr(op, slot) ? attr_items(op_attr(op, slot)).items[index] : NULL;
}
// The value for such a slot, from a dictionary or NULL per position. NULL if all are empty.
Attr *function_attrs_array(Context *context, Attrs dictionaries);

// An extension of a dialect, which checks the attributes of function arguments and results whose names have its prefix.
typedef struct ArgumentAttrInterface {
  bool (*verify)(Op *function, NamedAttr attr, Type *type, bool is_result);
} ArgumentAttrInterface;

DECLARE_INTERFACE(ArgumentAttrInterface);

// The hooks of an op whose type is a builtin function type:
// `visibility? @name signature (attributes {...})? body?`
bool parse_function(Parser *p, ParsedOp *op);
void print_function(Printer *p, Op *op);
bool function_verify(Op *op);
extern const CallableInterface function_callable;
static inline bool op_is_function(const Op *op) { return op_as_callable(op) == &function_callable; }
// Sets the type, and leaves the body as it is.
void function_set_type(Op *function, Types inputs, Types results);

// The parts of those hooks, for ops with more syntax or another type.

typedef struct FunctionSignature {
  Types inputs, results;
  bool is_variadic;
} FunctionSignature;

// `(%name: type {attrs}, ...) -> (type {attrs}, ...)`, where either all arguments have a name or none has. Fills the
// slots of their attributes. A last `...` is accepted if `is_variadic` is given, and sets it.
bool parse_function_signature(Parser *p, ParsedOp *op, ParsedArgumentVec *arguments, TypeVec *results,
                              bool *is_variadic);
// Adds the op's region, and parses it if it is there.
bool parse_function_body(Parser *p, ParsedOp *op, ParsedArguments arguments);
void print_function_signature(Printer *p, Op *op, FunctionSignature signature);
void print_function_body(Printer *p, Op *op);
bool function_verify_signature(Op *op, FunctionSignature signature);
