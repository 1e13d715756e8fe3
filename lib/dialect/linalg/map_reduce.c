// `map` and `reduce`, whose body is written out or, in the short form, is one op that is only named.
#include "dialect/arith/arith.h"
#include "dialect/linalg/structured.h"
#include "rewrite/build.h"

// Syntax

static bool is_reduce(const OpInfo *info) { return info->def == &linalg_reduce; }

// Appends what the op of the short form is applied to: the last argument, for `reduce`, and then the others.
static void short_form_operands(const OpInfo *info, const Block *body, ValueVec *operands) {
  if (is_reduce(info)) vec_push(operands, block_arg(body, body->arg_count - 1));
  values_append(operands, values_slice(block_args(body), 0, body->arg_count - 1));
}

static void add_short_body(ParsedOp *op, const OpInfo *payload, NamedAttrs attrs) {
  Block *body = linalg_add_body(parsed_add_region(op), values_of(op->operands), false);
  LOCAL_VEC(ValueVec, operands);
  short_form_operands(op->info, body, &operands);
  Rewriter rewriter = rewriter_new(point_at_end(body), op->loc);
  Op *applied = op_create(&(OpState){.info = payload,
                                     .loc = op->loc,
                                     .operands = values_of(operands),
                                     .types = TYPES(value_type(block_arg(body, body->arg_count - 1))),
                                     .named = attrs});
  build(&rewriter, &linalg_yield, .operands = op_results(rewriter_insert(&rewriter, applied)));
}

// payload ::= `{` op-name dictionary? `}`
static const OpInfo *parse_payload(Parser *p, NamedAttrVec *attrs) {
  Str name;
  if (!parse_expect(p, "{") || !parse_keyword(p, &name)) return NULL;
  if (parser_at(p, "{") && !parse_attr_entries(p, attrs)) return NULL;
  context_load_dialect(p->context, op_name_dialect(name));
  return parse_expect(p, "}") ? op_info_named(p->context, name) : NULL;
}

static bool parse_operands_and_attrs(Parser *p, ParsedOp *op) {
  return linalg_parse_operands_and_results(p, op) &&
         (is_reduce(op->info) ? linalg_parse_dimensions(p, op) : parse_attr_dict(p, op));
}

NOINLINE static bool parse_short_form(Parser *p, ParsedOp *op) {
  LOCAL_VEC(NamedAttrVec, attrs);
  const OpInfo *payload = parse_payload(p, &attrs);
  if (!payload || !parse_operands_and_attrs(p, op)) return false;
  if (!op->operands.size) return parse_error_at(p, op->position, "'%s' op needs an output", op->info->def->name);
  add_short_body(op, payload, attrs.span);
  return true;
}

// op ::= payload operands attributes | operands attributes arguments region
static bool parse_with_body(Parser *p, ParsedOp *op) {
  if (parser_at(p, "{")) return parse_short_form(p, op);
  LOCAL_VEC(ParsedArgumentVec, arguments);
  return parse_operands_and_attrs(p, op) && parse_arguments(p, ARGUMENT_TYPE | ARGUMENT_ATTRS, &arguments) &&
         parse_region(p, parsed_add_region(op), arguments.span);
}

// Whether the body is just what the short form would give.
static bool has_short_form(Op *op) {
  Block *body = op_body(op, 0);
  Op *payload = body->first;
  if (payload->next != body->last || !payload->operand_count || op_region_count(payload)) return false;
  if (!is_bare_identifier(op_name(payload))) return false;
  LOCAL_VEC(ValueVec, operands);
  short_form_operands(op->info, body, &operands);
  return values_equal(op_operands(payload), values_of(operands)) && payload->result_count == 1 &&
         values_equal(op_operands(body->last), op_results(payload));
}

NOINLINE static void print_payload(Printer *p, Op *payload) {
  LOCAL_VEC(NamedAttrVec, attrs);
  LOCAL_VEC(NamedAttrVec, shown);
  op_all_attrs(payload, &attrs);
  FOR_EACH(entry, attrs)
    if (!attr_is_def(entry.value, &arith_fastmath_attr) || attr_enum_value(entry.value) ||
        !str_is(attr_str(entry.name), "fastmath"))
      vec_push(&shown, entry);
  print(p, " { %S%s", op_name(payload), shown.size ? " " : "");
  if (shown.size) print_attr_entries(p, shown.span);
  print_text(p, " }");
}

static void print_with_body(Printer *p, Op *op) {
  bool is_short = has_short_form(op);
  if (is_short) print_payload(p, op_body(op, 0)->first);
  linalg_print_operands(p, op);
  if (is_reduce(op->info))
    linalg_print_dimensions(p, op);
  else
    print_attr_dict(p, op, 0);
  if (is_short) return;
  print_indent(p, 1);
  print_newline(p);
  print_text(p, "(");
  FOR_VALUES(argument, block_args(op_body(op, 0))) {
    if (argument_index) print_text(p, ", ");
    print_argument(p, argument, NULL);
  }
  print_text(p, ") ");
  print_region(p, op_region(op, 0), REGION_TERMINATORS);
  print_indent(p, -1);
}

static void name_arguments(Namer *namer, Region *region) {
  size_t input_count = linalg_inputs(region->op).size;
  FOR_VALUES(argument, region_args(region))
    namer_set(namer, argument, str(argument_index < input_count ? "in" : "init"));
}

#define WITH_BODY                                                                                                      \
  .verify_regions = linalg_verify_structured, .parse = parse_with_body, .print = print_with_body,                      \
  .name_arguments = name_arguments

static bool verify_same_shapes(Op *op, Values values) {
  FOR_VALUES(value, values) {
    Type *first = values_type(values, 0), *type = value_type(value);
    if (!span_equal(type_shape(first), type_shape(type)))
      return op_error(op, "needs %T and %T to have the same shape", first, type);
  }
  return true;
}

// map

static bool verify_map(Op *op) { return linalg_verify_arguments(op) && verify_same_shapes(op, op_operands(op)); }

static void map_maps(Op *op, AffineMapVec *maps) {
  AffineMap *identity = affine_map_identity(op_context(op), type_rank(op_operand_type(op, 0)));
  FOR_VALUES(operand, op_operands(op)) vec_push(maps, identity);
}

static const StructuredInterface map_methods = {.maps = map_maps, .iterators = linalg_parallel_iterators};

const OpDef linalg_map = {
    .name = "linalg.map",
    .signature = "(inputs: TensorOrMemRef..., init: TensorOrMemRef) -> (result: Tensor...) [mapper: Block]",
    STRUCTURED_FIELDS(&map_methods),
    WITH_BODY,
    .verify = verify_map,
    .result_name = "mapped",
};

// reduce

static Ints reduced_dims(const Op *op) { return attr_i64s(op_attr(op, LINALG_DIMENSIONS)); }

static bool verify_reduce(Op *op) {
  if (!op->operand_count) return op_error(op, "needs an input");
  if (!linalg_verify_arguments(op)) return false;
  if (!verify_same_shapes(op, linalg_inputs(op)) || !verify_same_shapes(op, linalg_outputs(op))) return false;
  Type *input = op_operand_type(op, 0), *init = values_type(linalg_outputs(op), 0);
  Ints dims = reduced_dims(op);
  if (!linalg_verify_dims(op, "dimensions", dims, type_rank(input))) return false;
  FOR_EACH(dim, dims)
    if (dim_index && dim < dims.items[dim_index - 1]) return op_error(op, "needs its 'dimensions' in increasing order");
  LOCAL_VEC(IntVec, shape);
  FOR_EACH(size, type_shape(input))
    if (linalg_position(dims, size_index) < 0) vec_push(&shape, size);
  return span_equal(shape, type_shape(init)) ||
         op_error(op, "reduces %T to another shape than that of %T", input, init);
}

static void reduce_maps(Op *op, AffineMapVec *maps) {
  size_t rank = type_rank(op_operand_type(op, 0));
  AffineMap *all = affine_map_identity(op_context(op), rank),
            *kept = linalg_map_without(op_context(op), rank, reduced_dims(op));
  FOR_VALUES(input, linalg_inputs(op)) vec_push(maps, all);
  FOR_VALUES(init, linalg_outputs(op)) vec_push(maps, kept);
}

static void reduce_iterators(Op *op, IteratorVec *iterators) {
  FOR_EACH(size, type_shape(op_operand_type(op, 0)))
    vec_push(iterators, linalg_position(reduced_dims(op), size_index) < 0 ? ITERATOR_PARALLEL : ITERATOR_REDUCTION);
}

static const StructuredInterface reduce_methods = {.maps = reduce_maps, .iterators = reduce_iterators};

const OpDef linalg_reduce = {
    .name = "linalg.reduce",
    .signature =
        "(inputs: TensorOrMemRef..., inits: TensorOrMemRef...) -> (results: Tensor...) {dimensions: I64Array} [combiner: Block]",
    STRUCTURED_FIELDS_WITH(&reduce_methods, SAME_VARIADIC_SIZES),
    WITH_BODY,
    .verify = verify_reduce,
    .result_name = "reduced",
};
