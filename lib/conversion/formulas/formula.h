// Builds arith and math ops, or those of llvm, from formulas, for the lowerings that are nothing but arithmetic.
//
// The formulas are in the .def files of this folder, in a subset of C that check.c has the compiler check:
//
//   FORMULA(hypotenuse, (width, height),
//     let square = width * width + height * height;
//     return sqrt(square);)
//
//   body       ::= (`let` name (`,` name)* `=` expression `;`)* `return` expression `;`
//   expression ::= operand (operator operand)* (`?` expression `:` expression)?
//   operand    ::= name | number | `inf` | `-` operand | `(` expression `)` | name `(` expression (`,` expression)* `)`
//
// Each operator, call and number builds one op, from left to right; `?:` builds a select, and so both of its sides. The
// operators are C's `* / + - << >> < > == != & |`, on floats or signed integers; `>>` shifts zeros in, and only floats
// can be negated. A number with a point is a float. A call names an op of functions.h, an earlier formula, one of the
// bit casts `as_integer` and `as_float`, or `tuple`, with which a formula returns several values for a `let` to name.
#pragma once

#include "rewrite/build.h"

typedef struct Formula {
  const char *name, *parameters, *body;
} Formula;

#define FORMULA(name, ...) extern const Formula formula_##name;
#include "conversion/formulas/all.def"
#undef FORMULA

typedef struct FormulaBuilder {
  Rewriter *rewriter;
  Type *real, *integer; // the types of numbers, and of the bit casts
  Attr *fastmath;       // for each op that takes it; may be NULL
  bool builds_llvm;     // then a formula can use only what LLVM has, and `fastmath` is LLVM's
} FormulaBuilder;

size_t formula_parameter_count(const Formula *formula);
// Builds the ops of a formula, and appends its results; or gives its only one.
void formula_build_all(const FormulaBuilder *builder, const Formula *formula, Values arguments, ValueVec *results);
Value *formula_build(const FormulaBuilder *builder, const Formula *formula, Values arguments);
// The value with another element type, by a cast of arith or by its counterpart; as it is if it has that type.
Value *formula_cast(const FormulaBuilder *builder, const OpDef *cast, Value *value, Type *element);
// Constants of the types `real` and `integer`.
Value *formula_real(const FormulaBuilder *builder, Float number);
Value *formula_integer(const FormulaBuilder *builder, int64_t number);
