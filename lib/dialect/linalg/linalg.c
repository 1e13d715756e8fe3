// The linalg dialect, with its attributes and the patterns that apply to all of its structured ops.
#include "dialect/complex/complex.h"
#include "dialect/linalg/structured.h"
#include "dialect/math/math.h"

#define ENUM_ATTR(mnemonic, ...)                                                                                       \
  {                                                                                                                    \
    .name = "linalg." mnemonic, .dialect = &linalg_dialect, .enumeration = &(const EnumDef) {                          \
      .cases = ENUM_CASES(__VA_ARGS__)                                                                                 \
    }                                                                                                                  \
  }

const TermDef linalg_iterator_attr =
    ENUM_ATTR("iterator_type", {"parallel", ITERATOR_PARALLEL}, {"reduction", ITERATOR_REDUCTION});
const TermDef linalg_type_fn_attr =
    ENUM_ATTR("type_fn", {"cast_signed", CAST_SIGNED}, {"cast_unsigned", CAST_UNSIGNED});
const TermDef linalg_unary_fn_attr =
    ENUM_ATTR("unary_fn", {"exp", 0}, {"log", 1}, {"abs", 2}, {"ceil", 3}, {"floor", 4}, {"negf", 5}, {"reciprocal", 6},
              {"round", 7}, {"sqrt", 8}, {"rsqrt", 9}, {"square", 10}, {"tanh", 11}, {"erf", 12});
const TermDef linalg_binary_fn_attr =
    ENUM_ATTR("binary_fn", {"add", 0}, {"sub", 1}, {"mul", 2}, {"div", 3}, {"div_unsigned", 4}, {"max_signed", 5},
              {"min_signed", 6}, {"max_unsigned", 7}, {"min_unsigned", 8}, {"powf", 9});
const TermDef linalg_ternary_fn_attr = ENUM_ATTR("ternary_fn", {"select", 0});

static bool is_empty_buffer(Type *type) {
  if (type->kind != TYPE_MEMREF) return false;
  FOR_EACH(size, type_shape(type))
    if (!size) return true;
  return false;
}

// A structured op on a buffer without elements -> nothing
static bool erase_without_iterations(Rewriter *rewriter, Op *op) {
  if (op->result_count || !op_region_count(op) || !linalg_methods(op)) return false;
  FOR_VALUES(operand, op_operands(op))
    if (is_empty_buffer(value_type(operand))) return rewriter_erase(rewriter, op);
  return false;
}

static bool verify_attr(Op *op, NamedAttr attr) {
  return str_is(attr_str(attr.name), MEMOIZED_MAPS) ||
         op_error(op, "has the attribute '%S', which the linalg dialect does not define", attr_str(attr.name));
}

const DialectDef linalg_dialect = {
    .name = "linalg",
    .ops = OPS(&linalg_copy, &linalg_fill, &linalg_generic, &linalg_index, &linalg_matmul, &linalg_yield),
    .attrs = TERM_DEFS(&linalg_binary_fn_attr, &linalg_iterator_attr, &linalg_ternary_fn_attr, &linalg_type_fn_attr,
                       &linalg_unary_fn_attr),
    .dependencies = DIALECTS(&arith_dialect, &complex_dialect, &math_dialect),
    .attr_rules = (const AttrRule[]){{.name = "IteratorType", .def = &linalg_iterator_attr},
                                     {.name = "TypeFn", .def = &linalg_type_fn_attr},
                                     {.name = "UnaryFn", .def = &linalg_unary_fn_attr},
                                     {.name = "BinaryFn", .def = &linalg_binary_fn_attr},
                                     {.name = "TernaryFn", .def = &linalg_ternary_fn_attr},
                                     {0}},
    .materialize = arith_materialize,
    .patterns = (const DialectPattern[]){{NULL, erase_without_iterations}, {0}},
    .verify_attr = verify_attr,
};
