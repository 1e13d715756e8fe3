// Builds arith and math ops, or those of llvm, from formulas, for the lowerings that are nothing but arithmetic.
//
//   formula    ::= (letter `=` expression `;`)* expression (`,` expression)*
//   expression ::= operand (operator operand)* (`?` expression `:` expression)?
//   operand    ::= letter | number | `inf` | `-` operand | `(` expression `)` | name `(` expression, ... `)`
//
// The operators are C's `* / + - << >> < > == != & |`, on floats or signed integers; `>>` shifts zeros in. A number
// with a point is a float. A name is that of an op that formula.c lists, or one of the bit casts `bits` and `float`.
// Formulas are the library's own text, so nothing in them is checked.
#pragma once

#include "rewrite/rewriter.h"

typedef struct Formula {
  Rewriter *rewriter;
  Type *real, *integer; // the types of numbers, and of the bit casts
  Attr *fastmath;       // for each op that takes it; may be NULL
  bool builds_llvm;     // then the formula can use only what LLVM has, and `fastmath` is LLVM's
  Value *letters['z' - 'a' + 1];
  const char *next;
} Formula;

static inline void formula_bind(Formula *formula, char letter, Value *value) { formula->letters[letter - 'a'] = value; }
// Builds the ops from left to right, and gives the first result. Letters keep their values for later calls.
Value *formula_build(Formula *formula, const char *text);
// The value with another element type, by a cast of arith or by its counterpart; as it is if it has that type.
Value *formula_cast(Formula *formula, const OpDef *cast, Value *value, Type *element);
// A constant of the type `real`.
Value *formula_real(Formula *formula, Float number);
// Builds the next result, or gives NULL after the last.
Value *formula_next_result(Formula *formula);
