// What follows from the notation of a named op: its maps, iterators, body, syntax and checks.
#include "dialect/linalg/named.h"

#include "dialect/arith/arith.h"
#include "dialect/linalg/notation.h"
#include "rewrite/build.h"

static const Interface compiled_notation = {0};

static const NamedOp *named_op(const OpInfo *info) { return info->def->data; }

// Compiled once per context. NULL if it is faulty, which the op's verifier has then reported.
static const Notation *notation_of(const OpInfo *info) {
  const Notation *notation = op_info_find_model(info, &compiled_notation);
  if (notation) return notation;
  notation = notation_compile(info, str(named_op(info)->notation));
  if (notation) op_info_attach(info, (Model){&compiled_notation, notation});
  return notation;
}

// Maps and iterators

static AffineMap *output_map(const Notation *notation) { return notation->maps.items[notation->maps.size - 1]; }
static size_t output_rank(const Op *op) { return linalg_rank(op_operand_type(op, op->operand_count - 1)); }

// Under `[...]`, an operand of rank 0 is the same in every iteration.
static void append_elementwise_maps(Op *op, const Notation *notation, AffineMapVec *maps) {
  AffineMap *identity = affine_map_identity(op_context(op), output_rank(op));
  FOR_EACH(map, notation->maps) {
    bool is_indexed = !map && linalg_rank(op_operand_type(op, map_index));
    vec_push(maps, is_indexed ? identity : affine_map_with_results(identity, (AffineExprs){0}));
  }
}

// An absent stride or dilation is 1.
static void append_parameterized_maps(Op *op, const Notation *notation, AffineMapVec *maps) {
  LOCAL_VEC(AffineExprVec, values);
  FOR_EACH(parameter, notation->parameters) {
    Attr *attr = op_attr_or_default(op, parameter.slot);
    vec_push(&values, affine_constant(op_context(op), attr ? dense_int(attr, parameter.position) : 1));
  }
  FOR_EACH(map, notation->maps)
    vec_push(maps,
             affine_map_simplify(affine_map_substitute(map, (AffineExprs){0}, values.span, affine_dim_count(map), 0)));
}

void named_default_maps(Op *op, AffineMapVec *maps) {
  const Notation *notation = notation_of(op->info);
  if (!output_map(notation))
    append_elementwise_maps(op, notation, maps);
  else if (notation->parameters.size)
    append_parameterized_maps(op, notation, maps);
  else
    vec_append(maps, notation->maps);
}

// The op's own `indexing_maps`, or NULL.
static Attr *given_maps(const Op *op) {
  int slot = notation_of(op->info)->maps_slot;
  return slot == NO_SLOT ? NULL : op_attr(op, slot);
}

static void named_maps(Op *op, AffineMapVec *maps) {
  if (given_maps(op))
    linalg_append_maps(given_maps(op), maps);
  else
    named_default_maps(op, maps);
}

// The loops that do not index the output are reductions. A notation without loops takes them from `indexing_maps`.
static void named_iterators(Op *op, IteratorVec *iterators) {
  AffineMap *output = output_map(notation_of(op->info));
  Attrs given = given_maps(op) ? attr_items(given_maps(op)) : (Attrs){0};
  if (output && !affine_dim_count(output) && given.size) output = attr_map_value(given.items[given.size - 1]);
  size_t count = output ? affine_dim_count(output) : output_rank(op);
  for (size_t loop = 0; loop < count; loop++)
    vec_push(iterators, !output || affine_map_uses(output, affine_dim(op_context(op), loop)) ? ITERATOR_PARALLEL
                                                                                             : ITERATOR_REDUCTION);
}

// The value that `indexing_maps` starts with; NULL where the maps depend on the op.
static Attr *fixed_maps(const Notation *notation) {
  if (!output_map(notation) || notation->parameters.size) return NULL;
  LOCAL_VEC(AffineMapVec, maps);
  vec_append(&maps, notation->maps);
  return linalg_maps_attr(output_map(notation)->context, &maps);
}

// The body

// An op, which may still be in the parser's hands, and the block that is being built for it.
typedef struct Body {
  const OpInfo *info;
  Attrs slots;
  Op *op;
  Parser *parser;       // if there is no op yet
  const char *position; // likewise
  Block *block;
  Rewriter rewriter;
} Body;

#define BODY_ERROR(body, format, ...)                                                                                  \
  ((body)->op                                                                                                          \
       ? op_error((body)->op, format, __VA_ARGS__)                                                                     \
       : parse_error_at((body)->parser, (body)->position, "'%s' op " format, (body)->info->def->name, __VA_ARGS__))

static Value *output_element(const Body *body) { return block_arg(body->block, body->block->arg_count - 1); }

// What the op has in the step's slot, or NULL. Fails if that is no such attribute.
static bool read_choice(Body *body, Step step, Attr **choice) {
  *choice = NULL;
  if (step.slot == NO_SLOT) return true;
  const AttrSpec *spec = &body->info->attrs.items[step.slot];
  *choice = body->slots.items[step.slot] ? body->slots.items[step.slot] : spec->default_value;
  if (*choice ? attr_spec_accepts(spec, *choice) : step.kind == STEP_CAST) return true;
  return BODY_ERROR(body, "needs its attribute '%S' to be a #%s", attr_str(spec->name), spec->rule->def->name);
}

static Value *run_cast(Body *body, Step step, Value *value) {
  Attr *choice;
  if (!read_choice(body, step, &choice)) return NULL;
  Type *type = step.type ? step.type : value_type(output_element(body));
  Value *result = scalar_cast(&body->rewriter, value, type, choice ? attr_enum_value(choice) : step.number);
  if (!result) BODY_ERROR(body, "cannot convert an element of type %T to %T", value_type(value), type);
  return result;
}

static Value *run_call(Body *body, Step step, Values arguments) {
  Attr *choice;
  if (!read_choice(body, step, &choice)) return NULL;
  const ScalarFunction *function = choice ? scalar_function_of(choice) : step.function;
  Value *result = scalar_apply(&body->rewriter, function, arguments);
  if (result) return result;
  Type *first = values_type(arguments, 0), *last = values_type(arguments, arguments.size - 1);
  if (first == last)
    BODY_ERROR(body, "cannot apply '%s' to elements of type %T", scalar_function_name(function), first);
  else
    BODY_ERROR(body, "cannot apply '%s' to elements of types %T and %T", scalar_function_name(function), first, last);
  return NULL;
}

// Takes the step's arguments from the stack, and returns its result.
static Value *run_step(Body *body, Step step, ValueVec *stack) {
  Context *context = body->info->context;
  switch (step.kind) {
  case STEP_INPUT: return block_arg(body->block, step.number);
  case STEP_OUTPUT: return output_element(body);
  case STEP_CONSTANT: return arith_build_constant(&body->rewriter, step.constant);
  case STEP_INDEX: return build_value(&body->rewriter, &linalg_index, .attrs = ATTRS(attr_i64(context, step.number)));
  case STEP_CAST: return run_cast(body, step, vec_pop(stack));
  case STEP_CALL:
    stack->size -= step.number;
    return run_call(body, step, values_array(stack->items + stack->size, step.number));
  }
  return NULL;
}

static bool run_steps(Body *body, const Notation *notation) {
  LOCAL_VEC(ValueVec, stack);
  FOR_EACH(step, notation->steps) {
    vec_push(&stack, run_step(body, step, &stack));
    if (!vec_last(&stack)) return false;
  }
  Type *computed = value_type(vec_last(&stack)), *wanted = value_type(output_element(body));
  if (computed != wanted) return BODY_ERROR(body, "has output elements of type %T, but computes %T", wanted, computed);
  build(&body->rewriter, &linalg_yield, .operands = values_of(stack));
  return true;
}

// Puts the body into an empty region. Its arguments have the locations of the operands if `is_located`.
static bool build_body(Body body, Values operands, bool is_located, Region *region) {
  const Notation *notation = notation_of(body.info);
  if (!notation) return false;
  if (operands.size != notation->maps.size)
    return BODY_ERROR(&body, "takes %zu operands, but has %u", notation->maps.size, operands.size);
  body.block = linalg_add_body(region, operands, is_located);
  body.rewriter = rewriter_new(point_at_end(body.block), loc_unknown(body.info->context));
  bool ok = run_steps(&body, notation);
  if (!ok) block_erase(body.block);
  return ok;
}

static Body body_of(Op *op) { return (Body){.info = op->info, .slots = op_slots(op), .op = op}; }

static bool named_fill_region(Op *op) { return build_body(body_of(op), op_operands(op), true, op_region(op, 0)); }

static void add_default_maps(Op *op) {
  const Notation *notation = notation_of(op->info);
  if (notation && notation->maps_slot != NO_SLOT && !given_maps(op))
    op_set_attr(op, notation->maps_slot, fixed_maps(notation));
}

const StructuredInterface named_methods = {named_maps, named_iterators, named_fill_region, add_default_maps};

Op *linalg_build_named(Rewriter *rewriter, const OpDef *def, Values inputs, Value *output, Attrs attrs) {
  LOCAL_VEC(ValueVec, operands);
  values_append(&operands, inputs);
  vec_push(&operands, output);
  Type *type = value_type(output);
  Op *op = build(UNPLACED(rewriter->loc), def, .operands = values_of(operands), .types = {&type, type_is_tensor(type)},
                 .attrs = attrs, .segments = INTS(inputs.size, 1));
  if (!build_body(body_of(op), op_operands(op), false, op_region(op, 0))) {
    op_erase(op);
    return NULL;
  }
  add_default_maps(op);
  return rewriter_insert(rewriter, op);
}

// Syntax

// named ::= (`indexing_maps` `=` array)? operands attr-dict (`->` types)?
bool named_parse(Parser *p, ParsedOp *op) {
  const Notation *notation = notation_of(op->info);
  if (!notation) return parse_error_at(p, op->position, "the definition of this op is faulty");
  int maps_slot = notation->maps_slot;
  if (maps_slot != NO_SLOT && parse_accept(p, "indexing_maps") &&
      !(parse_expect(p, "=") && parse_attr_into(p, &op->attrs.items[maps_slot])))
    return false;
  if (maps_slot != NO_SLOT && !op->info->attrs.items[maps_slot].is_optional && !op->attrs.items[maps_slot])
    return parse_missing(p, "indexing_maps");
  if (!linalg_parse_operands(p, op) || !parse_attr_dict(p, op) || !parse_optional_arrow_types(p, &op->types))
    return false;
  if (maps_slot != NO_SLOT && !parsed_attr(op, maps_slot)) op->attrs.items[maps_slot] = fixed_maps(notation);
  LOCAL_VEC(AttrVec, slots);
  while (slots.size < op->attrs.size) vec_push(&slots, parsed_attr(op, slots.size));
  // As in MLIR, a wrong number of operands is reported at the end of the op.
  const char *position = op->operands.size == notation->maps.size ? op->position : parser_position(p);
  return build_body((Body){.info = op->info, .slots = slots.span, .parser = p, .position = position},
                    values_of(op->operands), false, parsed_add_region(op));
}

// The type of a step's result, or NULL if it cannot be built. Takes the types of its arguments from the stack.
static Type *step_type(Op *op, Step step, TypeVec *stack) {
  Type *output = linalg_element(op_operand_type(op, op->operand_count - 1));
  switch (step.kind) {
  case STEP_INPUT: return linalg_element(op_operand_type(op, step.number));
  case STEP_OUTPUT: return output;
  case STEP_CONSTANT: return attr_type(step.constant);
  case STEP_INDEX: return type_index(op_context(op));
  case STEP_CAST: {
    Type *type = step.type ? step.type : output;
    return scalar_can_cast(vec_pop(stack), type) ? type : NULL;
  }
  case STEP_CALL: {
    Attr *choice = step.slot == NO_SLOT ? NULL : op_attr_or_default(op, step.slot);
    const ScalarFunction *function = choice ? scalar_function_of(choice) : step.function;
    Type *last = vec_last(stack);
    stack->size -= step.number;
    return function && scalar_can_apply(function, (Types){stack->items + stack->size, step.number}) ? last : NULL;
  }
  }
  return NULL;
}

// The generic form can bring a body for element types, such as vectors, that the notation has none for.
bool named_lacks_implied_body(Op *op) {
  LOCAL_VEC(TypeVec, stack);
  FOR_EACH(step, notation_of(op->info)->steps) {
    Type *type = step_type(op, step, &stack);
    if (!type) return true;
    vec_push(&stack, type);
  }
  return vec_last(&stack) != linalg_element(op_operand_type(op, op->operand_count - 1));
}

static bool has_default_maps(Op *op) {
  LOCAL_VEC(AffineMapVec, maps);
  LOCAL_VEC(AffineMapVec, defaults);
  named_maps(op, &maps);
  named_default_maps(op, &defaults);
  return span_equal(maps, defaults);
}

static void print_attrs(Printer *p, Op *op) {
  LOCAL_VEC(NamedAttrVec, attrs);
  int maps_slot = notation_of(op->info)->maps_slot;
  for (int slot = 0; slot < op->slot_count; slot++) {
    Attr *attr = op_attr(op, slot);
    if (attr && slot != maps_slot && slot != op->info->operands.segment_slot)
      vec_push(&attrs, (NamedAttr){op->info->attrs.items[slot].name, attr});
  }
  FOR_EACH(entry, attr_entries(op_discardables(op)))
    if (!str_is(attr_str(entry.name), MEMOIZED_MAPS)) vec_push(&attrs, entry);
  if (!attrs.size) return;
  named_attrs_sort(attrs.items, attrs.size);
  print_text(p, " ");
  print_attr_entries(p, attrs.span);
}

void named_print(Printer *p, Op *op) {
  if (given_maps(op) && !has_default_maps(op)) print(p, " indexing_maps = %T", given_maps(op));
  print_attrs(p, op);
  linalg_print_operands(p, op);
  print_optional_arrow_types(p, op_results(op));
}

// Verification

// An attribute that indices refer to is a list of as many i64 as they use.
static bool verify_parameter(Op *op, const Notation *notation, size_t slot) {
  Attr *attr = op_attr_or_default(op, slot);
  size_t count = 0;
  FOR_EACH(parameter, notation->parameters)
    if (parameter.slot == slot) count = MAX(count, parameter.position + 1);
  if (!attr || !count) return true;
  Type *type = attr_is(attr, ATTR_DENSE) ? elements_type(attr) : NULL;
  return (type && type_is_int(type_element(type), 64) && type_rank(type) == 1 && elements_count(attr) == count) ||
         op_error(op, "needs its attribute '%S' to be a dense list of %zu i64",
                  attr_str(op->info->attrs.items[slot].name), count);
}

bool named_verify(Op *op) {
  const Notation *notation = notation_of(op->info);
  if (!notation) return false;
  if (op->operand_count != notation->maps.size || linalg_outputs(op).size != 1)
    return op_error(op, "takes %zu inputs and one output, but has %u and %u", notation->maps.size - 1,
                    linalg_inputs(op).size, linalg_outputs(op).size);
  for (size_t slot = 0; slot < op->slot_count; slot++)
    if (!verify_parameter(op, notation, slot)) return false;
  return true;
}

// Whether two maps differ at most in the factors of their loops.
static bool have_same_form(AffineMap *a, AffineMap *b) {
  AffineExprs others = affine_map_results(b);
  if (affine_input_count(a) != affine_input_count(b) || affine_map_results(a).size != others.size) return false;
  FOR_EACH(index, affine_map_results(a)) {
    for (unsigned loop = 0; loop < affine_dim_count(a); loop++) {
      AffineExpr *dim = affine_dim(a->context, loop);
      if (affine_uses(index, dim) != affine_uses(others.items[index_index], dim)) return false;
    }
  }
  return true;
}

static bool is_outdated_memo(Attr *memo, const AffineMapVec *maps) {
  if (!attr_is(memo, ATTR_ARRAY) || attr_items(memo).size != maps->size) return false;
  FOR_EACH(item, attr_items(memo))
    if (!attr_is(item, ATTR_AFFINE_MAP) || !have_same_form(maps->items[item_index], attr_map_value(item))) return false;
  return true;
}

// Notes the maps, again if strides or dilations have changed. Refuses a note that cannot be this op's.
static bool memoize_maps(Op *op) {
  const Notation *notation = notation_of(op->info);
  if (!output_map(notation) || notation->maps_slot != NO_SLOT || op->info->dialect->def != &linalg_dialect) return true;
  LOCAL_VEC(AffineMapVec, maps);
  named_default_maps(op, &maps);
  Attr *memo = attr_lookup(op_discardables(op), str(MEMOIZED_MAPS)), *current = linalg_maps_attr(op_context(op), &maps);
  if (memo == current) return true;
  if (memo && !is_outdated_memo(memo, &maps))
    return op_error(op, "has the maps %T, but '" MEMOIZED_MAPS "' lists others", current);
  op_set_discardable(op, attr_string(op_context(op), str(MEMOIZED_MAPS)), current);
  return true;
}

bool named_verify_regions(Op *op) {
  return memoize_maps(op) && linalg_verify_structured(op) &&
         (!named_op(op->info)->verify || named_op(op->info)->verify(op));
}

// Definitions that are made at run time

OpDef linalg_define_named(Arena *arena, Str attrs, Str notation) {
  OpDef def = linalg_add; // has only what all named ops have
  def.signature = arena_format(arena, STRUCTURED_OPERANDS "%S" STRUCTURED_REGION, attrs);
  def.data = arena_copy(arena, &(NamedOp){.notation = arena_str(arena, notation).data}, sizeof(NamedOp));
  return def;
}

bool linalg_check_notation(const OpInfo *info) { return notation_of(info); }
