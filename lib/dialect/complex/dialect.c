// The complex dialect: its list of ops, its constants and its cast.
#include "dialect/complex/complex.h"

#include "dialect/arith/casts.h"
#include "rewrite/build.h"
#include "text/parser.h"
#include "text/printer.h"

Attr *attr_complex_number(Type *type, Float real, Float imaginary) {
  Type *element = type_element(type);
  return TERM(type->context, .kind = ATTR_DIALECT, .def = &complex_number_attr,
              CHILDREN(type, attr_float(element, real), attr_float(element, imaginary)));
}

// number ::= `<` `:` float-type float `,` float `>`
static void *parse_number(Parser *p, UNUSED const TermDef *def) {
  const char *position = parser_position(p);
  Type *element = parse_expect(p, "<") ? parse_colon_type(p) : NULL;
  if (!element) return NULL;
  Float real, imaginary;
  if (!type_is_float(element)) {
    parse_error_at(p, position, "the parts of a complex number must be floats, not %T", element);
    return NULL;
  }
  bool ok = parse_float(p, type_float_kind(element), &real) && parse_expect(p, ",") &&
            parse_float(p, type_float_kind(element), &imaginary) && parse_expect(p, ">");
  return ok ? attr_complex_number(type_complex(element), real, imaginary) : NULL;
}

static void print_number(Printer *p, const void *term) {
  Attr *number = (Attr *)term;
  print(p, "<:%T ", type_element(attr_type(number)));
  float_print(p->out, attr_complex_part(number, COMPLEX_REAL));
  print_text(p, ", ");
  float_print(p->out, attr_complex_part(number, COMPLEX_IMAGINARY));
  print_text(p, ">");
}

const TermDef complex_number_attr = {
    .name = "complex.number", .dialect = &complex_dialect, .typed = true, .parse = parse_number, .print = print_number};

bool complex_is_constant(Attr *value, Type *type) {
  if (type->kind != TYPE_COMPLEX || !attr_is(value, ATTR_ARRAY) || attr_items(value).size != 2) return false;
  FOR_EACH(part, attr_items(value))
    if ((part->kind != ATTR_FLOAT && part->kind != ATTR_INTEGER) || attr_type(part) != type_element(type)) return false;
  return true;
}

static bool verify_constant(Op *op) {
  Type *type = op_result_type(op, 0);
  return complex_is_constant(op_attr(op, ARITH_CONSTANT_VALUE), type) ||
         op_error(op, "needs an array of two numbers of type %T, not %T", type_element(type),
                  op_attr(op, ARITH_CONSTANT_VALUE));
}

const OpDef complex_constant = {
    .name = "complex.constant",
    .signature = "() -> (complex: Complex) {value: Array}",
    .format = "$value attr-dict `:` type($complex)",
    .traits = PURE | CONSTANT_LIKE,
    .verify = verify_constant,
    .result_name = "cst",
};

static Op *materialize(Rewriter *rewriter, Attr *value, Type *type) {
  if (!complex_is_constant(value, type)) return arith_materialize(rewriter, value, type);
  return build(rewriter, &complex_constant, .types = TYPES(type), .attrs = ATTRS(value));
}

static bool is_complex(Type *type) { return type->kind == TYPE_COMPLEX; }
static unsigned bit_count(Type *type) {
  return is_complex(type) ? 2 * type_width(type_element(type)) : type_width(type);
}

static bool verify_bitcast(Op *op) {
  Type *from = op_operand_type(op, ARITH_IN), *to = op_result_type(op, 0);
  if (from == to) return true;
  if (is_complex(from) == is_complex(to) || !type_is_int_or_float(is_complex(from) ? to : from))
    return op_error(op, "must cast between a complex type and an integer or float, not from %T to %T", from, to);
  return bit_count(from) == bit_count(to) || op_error(op, "cannot cast %T to %T, which has another width", from, to);
}

// bitcast(x) -> x if the type stays
static FoldStatus fold_bitcast(Fold *fold) {
  return op_operand_type(fold->op, ARITH_IN) == op_result_type(fold->op, 0) ? fold_to_operand(fold, ARITH_IN)
                                                                            : FOLD_FAILED;
}

static bool is_plain_number(Type *type) { return type_is_signless(type) || type_is_float(type); }

// The op that can reinterpret the one type as the other, or NULL.
static const OpDef *bitcast_between(Type *from, Type *to) {
  if (is_plain_number(from) && is_plain_number(to)) return &arith_bitcast;
  return from == to || is_complex(from) != is_complex(to) ? &complex_bitcast : NULL;
}

// bitcast(bitcast(x)) -> bitcast(x), where one of the two is this dialect's and the other may be arith's
static bool merge_bitcasts(Rewriter *rewriter, Op *op) {
  Op *inner = value_op(cast_in(op));
  if (!op_is(inner, &complex_bitcast) && !(op_is(inner, &arith_bitcast) && op_is(op, &complex_bitcast))) return false;
  if (cast_in(inner) == cast_in(op)) return false;
  const OpDef *bitcast = bitcast_between(value_type(cast_in(inner)), op_result_type(op, 0));
  return bitcast && replace_with_cast(rewriter, op, bitcast, cast_in(inner));
}

const OpDef complex_bitcast = {
    .name = "complex.bitcast",
    .signature = "(operand: Any) -> (result: Any)",
    .format = "$operand attr-dict `:` type($operand) `to` type($result)",
    .traits = PURE,
    .verify = verify_bitcast,
    .fold = fold_bitcast,
    .patterns = PATTERNS(merge_bitcasts),
};

const DialectDef complex_dialect = {
    .name = "complex",
    .can_inline = inline_freely,
    .ops = COMPLEX_OPS,
    .attrs = TERM_DEFS(&complex_number_attr),
    .dependencies = DIALECTS(&arith_dialect),
    .materialize = materialize,
    .patterns = (const PatternDef[]){PATTERN(&arith_bitcast, merge_bitcasts), {0}},
};
