// The linalg dialect, with its attributes.
#include "dialect/affine/affine.h"
#include "dialect/common/waiting.h"
#include "dialect/complex/complex.h"
#include "dialect/linalg/structured.h"
#include "dialect/math/math.h"
#include "dialect/memref/memref.h"
#include "dialect/tensor/tensor.h"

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
#define UNARY_CASES                                                                                                    \
  {"exp", 0}, {"log", 1}, {"abs", 2}, {"ceil", 3}, {"floor", 4}, {"negf", 5}, {"reciprocal", 6}, {"round", 7},         \
      {"sqrt", 8}, {"rsqrt", 9}, {"square", 10}, {"tanh", 11}, {"erf", 12}
#define BINARY_CASES(first)                                                                                            \
  {"add", first}, {"sub", (first) + 1}, {"mul", (first) + 2}, {"div", (first) + 3}, {"div_unsigned", (first) + 4},     \
      {"max_signed", (first) + 5}, {"min_signed", (first) + 6}, {"max_unsigned", (first) + 7},                         \
      {"min_unsigned", (first) + 8}, {"powf", (first) + 9}
const TermDef linalg_unary_fn_attr = ENUM_ATTR("unary_fn", UNARY_CASES);
const TermDef linalg_binary_fn_attr = ENUM_ATTR("binary_fn", BINARY_CASES(0));
const TermDef linalg_ternary_fn_attr = ENUM_ATTR("ternary_fn", {"select", 0});
const TermDef linalg_elementwise_kind_attr =
    ENUM_ATTR("elementwise_kind", UNARY_CASES, BINARY_CASES(13), {"select", 23});

static const EnumDef winograd_sizes = {
    .cases = ENUM_CASES({"F_2_3", WINOGRAD_2_3}, {"F_4_3", WINOGRAD_4_3}, {"F_2_5", WINOGRAD_2_5})};

static const PatternDef patterns[] = {
    PATTERN(NULL, erase_without_iterations),
    PATTERN(NULL, refine_operand_shapes),
    PATTERN(&tensor_cast, cast_of_structured),
    PATTERN(&tensor_concat, concat_of_fills),
    PATTERN(&tensor_extract, extract_of_fill),
    PATTERN(&tensor_pad, pad_of_fill),
    PATTERN(&tensor_collapse_shape, reshape_of_fill),
    PATTERN(&tensor_expand_shape, reshape_of_fill),
    PATTERN(&tensor_insert_slice, insert_padded_into_fill),
    {0},
};

static bool verify_attr(Op *op, NamedAttr attr) {
  return str_is(attr_str(attr.name), MEMOIZED_MAPS) ||
         op_error(op, "has the attribute '%S', which the linalg dialect does not define", attr_str(attr.name));
}

// The verifier of a named contraction insists on its body, but for an op that must follow its symbol.
static void find_relied_on(Op *op, Map *ops) {
  if (!op_region_count(op) || !linalg_is_named_contraction(op)) return;
  FOR_OPS(inner, op_body(op, 0))
    if (!op_def(inner)->verify_symbol_uses) map_add(ops, inner);
}

const DialectDef linalg_dialect = {
    .name = "linalg",
    .ops = LINALG_OPS,
    .attrs = TERM_DEFS(&linalg_binary_fn_attr, &linalg_elementwise_kind_attr, &linalg_iterator_attr,
                       &linalg_ternary_fn_attr, &linalg_type_fn_attr, &linalg_unary_fn_attr),
    .dependencies =
        DIALECTS(&affine_dialect, &arith_dialect, &complex_dialect, &math_dialect, &memref_dialect, &tensor_dialect),
    .type_rules = (const TypeRule[]){{.name = "TensorOrMemRef", .means = "RankedTensor | RankedMemRef"}, {0}},
    .attr_rules = (const AttrRule[]){{.name = "IteratorType", .def = &linalg_iterator_attr},
                                     {.name = "TypeFn", .def = &linalg_type_fn_attr},
                                     {.name = "UnaryFn", .def = &linalg_unary_fn_attr},
                                     {.name = "BinaryFn", .def = &linalg_binary_fn_attr},
                                     {.name = "TernaryFn", .def = &linalg_ternary_fn_attr},
                                     {.name = "ElementwiseKind", .def = &linalg_elementwise_kind_attr},
                                     {.name = "WinogradSize", .enumeration = &winograd_sizes, .type = type_i32},
                                     {0}},
    .materialize = arith_materialize,
    .patterns = patterns,
    .directives = (const Directive[]){MIXED_LIST_DIRECTIVES, {0}},
    .can_inline = inline_freely,
    .verify_attr = verify_attr,
    .models = MODELS(MODEL(RelianceInterface, find_relied_on)),
};
