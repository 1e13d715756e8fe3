// `elementwise`, which applies the function that an attribute names.
#include "dialect/linalg/scalar.h"
#include "dialect/linalg/structured.h"
#include "rewrite/build.h"

// Gives an empty region its body, or says why there is none.
static const char *build_body(Attr *kind, Values operands, bool is_located, Region *region) {
  if (!attr_is_def(kind, &linalg_elementwise_kind_attr)) return "needs its 'kind' to be a #linalg.elementwise_kind";
  const ScalarFunction *function = scalar_function_of(kind);
  size_t arity = scalar_function_arity(function);
  if (operands.size != arity + 1) return "needs an input per argument of its function, and one output";
  Block *body = linalg_add_body(region, operands, is_located);
  Rewriter rewriter = rewriter_new(point_at_end(body), loc_unknown(kind->context));
  Value *result = scalar_apply(&rewriter, function, values_slice(block_args(body), 0, arity));
  if (result && value_type(result) == value_type(block_arg(body, arity))) {
    build(&rewriter, &linalg_yield, .operands = VALUES(result));
    return NULL;
  }
  block_erase(body);
  return result ? "has output elements of another type than it computes"
                : "cannot apply its function to the elements of its inputs";
}

static bool fill_region(Op *op) {
  const char *problem = build_body(op_attr(op, LINALG_ELEMENTWISE_KIND), op_operands(op), true, op_region(op, 0));
  return !problem || op_error(op, "%s", problem);
}

static Attr *identity_maps(Context *context, Values operands) {
  LOCAL_VEC(AffineMapVec, maps);
  AffineMap *identity = affine_map_identity(context, linalg_rank(values_type(operands, operands.size - 1)));
  while (maps.size < operands.size) vec_push(&maps, identity);
  return linalg_maps_attr(context, &maps);
}

// elementwise ::= `kind` `=` attribute (`indexing_maps` `=` array)? operands attr-dict (`->` types)?
static bool parse_elementwise(Parser *p, ParsedOp *op) {
  Attr **kind = &op->attrs.items[LINALG_ELEMENTWISE_KIND], **maps = &op->attrs.items[LINALG_ELEMENTWISE_INDEXING_MAPS];
  if (!parse_expect(p, "kind") || !parse_expect(p, "=")) return false;
  *kind = parse_attr(p);
  if (!*kind) return false;
  if (!attr_is_def(*kind, &linalg_elementwise_kind_attr))
    return parse_error(p, "expected a #linalg.elementwise_kind, not %T", *kind);
  if (parse_accept(p, "indexing_maps") && !(parse_expect(p, "=") && parse_attr_into(p, maps))) return false;
  if (!linalg_parse_operands(p, op) || !parse_attr_dict(p, op) || !parse_optional_arrow_types(p, &op->types))
    return false;
  const char *problem = build_body(*kind, values_of(op->operands), false, parsed_add_region(op));
  // As in MLIR, a wrong number of operands is reported at the end of the op.
  bool count_fits = op->operands.size == scalar_function_arity(scalar_function_of(*kind)) + 1;
  if (problem)
    return parse_error_at(p, count_fits ? op->position : parser_position(p), "'linalg.elementwise' op %s", problem);
  if (!parsed_attr(op, LINALG_ELEMENTWISE_INDEXING_MAPS)) *maps = identity_maps(p->context, values_of(op->operands));
  return true;
}

static void print_elementwise(Printer *p, Op *op) {
  print(p, " kind=%T", op_attr(op, LINALG_ELEMENTWISE_KIND));
  if (op_attr(op, LINALG_ELEMENTWISE_INDEXING_MAPS) != identity_maps(p->context, op_operands(op)))
    print(p, " indexing_maps = %T", op_attr(op, LINALG_ELEMENTWISE_INDEXING_MAPS));
  print_attr_dict(p, op, ALL_SLOTS);
  linalg_print_operands(p, op);
  print_optional_arrow_types(p, op_results(op));
}

static bool lacks_implied_body(Op *op) {
  LOCAL_VEC(TypeVec, elements);
  FOR_VALUES(operand, op_operands(op)) vec_push(&elements, linalg_element(value_type(operand)));
  Type *output = vec_pop(&elements);
  return output != vec_last(&elements) ||
         !scalar_can_apply(scalar_function_of(op_attr(op, LINALG_ELEMENTWISE_KIND)), elements.span);
}

static bool verify_elementwise(Op *op) {
  size_t arity = scalar_function_arity(scalar_function_of(op_attr(op, LINALG_ELEMENTWISE_KIND)));
  if (linalg_inputs(op).size != arity || linalg_outputs(op).size != 1)
    return op_error(op, "takes %zu inputs and one output, but has %u and %u", arity, linalg_inputs(op).size,
                    linalg_outputs(op).size);
  return op_attr(op, LINALG_ELEMENTWISE_INDEXING_MAPS) || op_error(op, "needs the attribute 'indexing_maps'");
}

static void elementwise_maps(Op *op, AffineMapVec *maps) {
  linalg_append_maps(op_attr(op, LINALG_ELEMENTWISE_INDEXING_MAPS), maps);
}

static void add_default_maps(Op *op) {
  if (op->operand_count && !op_attr(op, LINALG_ELEMENTWISE_INDEXING_MAPS))
    op_set_attr(op, LINALG_ELEMENTWISE_INDEXING_MAPS, identity_maps(op_context(op), op_operands(op)));
}

static const StructuredInterface methods = {elementwise_maps, linalg_parallel_iterators, fill_region, add_default_maps};

const OpDef linalg_elementwise = {
    STRUCTURED_OP("linalg.elementwise", "{kind: ElementwiseKind, indexing_maps: Array<AffineMap>?}", &methods),
    .verify = verify_elementwise,
    .verify_regions = linalg_verify_structured,
    .parse = parse_elementwise,
    .print = print_elementwise,
    .needs_generic_form = lacks_implied_body,
};
