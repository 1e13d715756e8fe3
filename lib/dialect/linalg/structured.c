// What all structured ops share: loops, effects, operand syntax and verification.
#include "dialect/linalg/structured.h"

#include "dialect/common/check.h"

DEFINE_INTERFACE(StructuredInterface);

static bool has_operand(const Op *op, bool (*has_type)(Type *)) {
  FOR_VALUES(operand, op_operands(op))
    if (has_type(value_type(operand))) return true;
  return false;
}

static bool is_empty_tensor(Type *type) { return type_is_tensor(type) && !size_product(type_shape(type)); }

bool linalg_is_on_tensors(Op *op) { return has_operand(op, type_is_tensor); }

// Only the verifier, on static shapes that are not empty, makes sure that the indices stay within the operands.
bool linalg_is_speculatable(Op *op) {
  return linalg_is_on_tensors(op) && shapes_are_static(op) && !has_operand(op, is_empty_tensor);
}

static Values inits_of(Op *op) { return linalg_outputs(op); }
const DestinationInterface linalg_destination = {.inits = inits_of};

void nest_read(Nest *nest, Op *op) {
  nest->maps = (AffineMapVec){.items = nest->map_storage, .capacity = COUNT(nest->map_storage), .borrowed = true};
  nest->iterators =
      (IteratorVec){.items = nest->iterator_storage, .capacity = COUNT(nest->iterator_storage), .borrowed = true};
  linalg_methods(op)->maps(op, &nest->maps);
  linalg_methods(op)->iterators(op, &nest->iterators);
}

void nest_free(Nest *nest) {
  vec_free(&nest->maps);
  vec_free(&nest->iterators);
}

void linalg_parallel_iterators(Op *op, IteratorVec *iterators) {
  for (size_t rank = linalg_rank(op_operand_type(op, op->operand_count - 1)); rank; rank--)
    vec_push(iterators, ITERATOR_PARALLEL);
}

int64_t linalg_position(Ints numbers, int64_t number) {
  FOR_EACH(each, numbers)
    if (each == number) return (int64_t)each_index;
  return -1;
}

AffineMap *linalg_map_without(Context *context, size_t rank, Ints dropped) {
  LOCAL_VEC(IntVec, kept);
  for (int64_t dim = 0; dim < (int64_t)rank; dim++)
    if (linalg_position(dropped, dim) < 0) vec_push(&kept, dim);
  return affine_map_of_dims(context, rank, kept.span);
}

size_t linalg_loop_count(Op *op) {
  LOCAL_VEC(IteratorVec, iterators);
  linalg_methods(op)->iterators(op, &iterators);
  return iterators.size;
}

void linalg_append_maps(Attr *array, AffineMapVec *maps) {
  FOR_EACH(map, attr_items(array)) vec_push(maps, attr_map_value(map));
}

Attr *linalg_maps_attr(Context *context, const AffineMapVec *maps) {
  LOCAL_VEC(AttrVec, attrs);
  FOR_EACH(map, *maps) vec_push(&attrs, attr_affine_map(map));
  return attr_array(context, attrs.span);
}

enum { NO_RANGE = -1 };

// A loop takes its range from the first operand dimension that it alone indexes.
static void find_ranges(Op *op, const AffineMapVec *maps, IntVec *ranges) {
  size_t start = ranges->size;
  for (size_t count = linalg_loop_count(op); count; count--) vec_push(ranges, NO_RANGE);
  FOR_EACH(map, *maps) {
    FOR_EACH(expr, affine_map_results(map)) {
      if (expr->kind != AFFINE_DIM) continue;
      int64_t *range = &ranges->items[start + affine_position(expr)];
      if (*range == NO_RANGE) *range = type_shape(op_operand_type(op, map_index)).items[expr_index];
    }
  }
}

void linalg_loop_ranges(Op *op, IntVec *ranges) {
  LOCAL_VEC(AffineMapVec, maps);
  linalg_methods(op)->maps(op, &maps);
  find_ranges(op, &maps, ranges);
}

// The size of a result's dimension is the range of the loop that indexes it.
static ValueOrAttr result_size(Rewriter *rewriter, Op *op, const AffineMapVec *maps, size_t output, size_t dim) {
  int64_t size = type_dim(op_operand_type(op, output), dim);
  if (size != DYNAMIC) return mixed_index(rewriter->context, size);
  AffineExpr *loop = affine_map_results(maps->items[output]).items[dim];
  FOR_EACH(map, *maps) {
    FOR_EACH(expr, affine_map_results(map))
      if (expr == loop && loop->kind == AFFINE_DIM)
        return (ValueOrAttr){.value = shaped_build_or_fold_dim(rewriter, op_operand(op, map_index), expr_index)};
  }
  return shaped_size(rewriter, op_operand(op, output), dim);
}

static void result_sizes(Rewriter *rewriter, Op *op, size_t result, ValueOrAttrVec *sizes) {
  LOCAL_NEST(nest, op);
  for (size_t dim = 0; dim < type_rank(op_result_type(op, result)); dim++)
    vec_push(sizes, result_size(rewriter, op, &nest.maps, linalg_inputs(op).size + result, dim));
}

const ReifyInterface linalg_reify = {result_sizes};

void linalg_build_sizes(Rewriter *rewriter, Value *shaped, ValueOrAttrVec *sizes) {
  FOR_EACH(size, type_shape(value_type(shaped)))
    vec_push(sizes, size == DYNAMIC ? (ValueOrAttr){.value = shaped_build_dim(rewriter, shaped, size_index)}
                                    : mixed_index(rewriter->context, size));
}

Block *linalg_add_body(Region *region, Values operands, bool is_located) {
  Block *body = block_create_for(operands.size);
  FOR_VALUES(operand, operands)
    block_add_arg(body, linalg_element(value_type(operand)),
                  is_located ? value_loc(operand) : loc_unknown(value_context(operand)));
  region_insert(region, NULL, body);
  return body;
}

bool linalg_fill_region(Op *op) {
  if (!linalg_methods(op) || !linalg_methods(op)->fill_region) return op_error(op, "is not a named linalg op");
  if (op_region_count(op) != 1 || op_body(op, 0))
    return op_error(op, "needs exactly one region, which is empty, to be filled");
  FOR_VALUES(operand, op_operands(op))
    if (!operand) return op_error(op, "operand #%zu has been erased", operand_index);
  return linalg_methods(op)->fill_region(op);
}

// A body that does not follow from the op starts as a block with its arguments.
void linalg_add_blocks(Op *op) {
  if (linalg_methods(op)->add_default_maps) linalg_methods(op)->add_default_maps(op);
  if (linalg_methods(op)->fill_region)
    linalg_methods(op)->fill_region(op);
  else
    linalg_add_body(op_region(op, 0), op_operands(op), true);
}

// An output buffer is read only if the body uses its element.
void linalg_effects(Op *op, EffectVec *effects) {
  size_t input_count = linalg_inputs(op).size;
  FOR_VALUES(operand, op_operands(op)) {
    if (!type_is_memref(value_type(operand))) continue;
    bool is_output = operand_index >= input_count;
    if (!is_output || value_is_used(block_arg(op_body(op, 0), operand_index)))
      vec_push(effects, (Effect){EFFECT_READ, operand});
    if (is_output) vec_push(effects, (Effect){EFFECT_WRITE, operand});
  }
}

// Syntax

// group ::= (keyword `(` values `:` types `)`)?
static bool parse_group(Parser *p, ParsedOp *op, const char *keyword) {
  size_t before = op->operands.size;
  if (parse_accept(p, keyword) &&
      !(parse_expect(p, "(") && parse_typed_operands(p, &op->operands) && parse_expect(p, ")")))
    return false;
  vec_push(&op->segments, op->operands.size - before);
  return true;
}

bool linalg_parse_operands(Parser *p, ParsedOp *op) {
  if (parse_accept(p, "<") && !(parse_attr_entries(p, &op->named) && parse_expect(p, ">"))) return false;
  return parse_attr_dict(p, op) && parse_group(p, op, "ins") && parse_group(p, op, "outs");
}

void linalg_print_operands(Printer *p, Op *op) {
  Values inputs = linalg_inputs(op), outputs = linalg_outputs(op);
  if (inputs.size) print(p, " ins(%R : %Y)", inputs, inputs);
  if (outputs.size) print(p, " outs(%R : %Y)", outputs, outputs);
}

bool linalg_parse_operands_and_results(Parser *p, ParsedOp *op) {
  if (!linalg_parse_operands(p, op)) return false;
  FOR_VALUES(output, values_skip(values_of(op->operands), op->segments.items[LINALG_INPUTS]))
    if (value_type(output)->kind == TYPE_TENSOR) vec_push(&op->types, value_type(output));
  op->segments.size = 0;
  return true;
}

bool linalg_parse_dimensions(Parser *p, ParsedOp *op) {
  LOCAL_VEC(IntVec, dims);
  const char *keyword = attr_str(op->info->attrs.items[LINALG_DIMENSIONS].name).data;
  if (!parse_expect(p, keyword) || !parse_expect(p, "=") || !parse_int_list(p, &dims)) return false;
  op->attrs.items[LINALG_DIMENSIONS] = attr_i64_array(p->context, dims.span);
  return parse_attr_dict(p, op);
}

void linalg_print_dimensions(Printer *p, Op *op) {
  print(p, " %S = ", attr_str(op->info->attrs.items[LINALG_DIMENSIONS].name));
  print_int_list(p, attr_i64s(op_attr(op, LINALG_DIMENSIONS)));
  print_text(p, " ");
  print_attr_dict(p, op, SLOT(LINALG_DIMENSIONS));
}

// Verification

bool linalg_verify_dims(Op *op, const char *name, Ints dims, size_t rank) {
  LOCAL_VEC(BoolVec, is_listed);
  vec_resize(&is_listed, rank);
  FOR_EACH(dim, dims) {
    if ((uint64_t)dim >= rank) return op_error(op, "'%s' lists dimension %ld, but there are %zu", name, dim, rank);
    if (is_listed.items[dim]) return op_error(op, "'%s' lists dimension %ld twice", name, dim);
    is_listed.items[dim] = true;
  }
  return true;
}

// Each output tensor has a result, which is its new value.
static bool verify_operands(Op *op) {
  FOR_VALUES(operand, op_operands(op)) {
    Type *type = value_type(operand);
    if (type_is_shaped(type) && !type_has_rank(type))
      return op_error(op, "operand #%zu has type %T, but needs a rank", operand_index, type);
  }
  FOR_VALUES(output, linalg_outputs(op)) {
    if (!linalg_is_indexed(value_type(output)))
      return op_error(op, "output #%zu has type %T, but must be a tensor or a memref", output_index,
                      value_type(output));
  }
  bool has_tensor = has_operand(op, type_is_tensor);
  if (op->operand_count && has_tensor == has_operand(op, type_is_memref))
    return op_error(op, "must work either on tensors or on memrefs");
  return check_same_types(op, op_results(op), "result", has_tensor ? linalg_outputs(op) : (Values){0},
                          "its list of output tensors");
}

static bool verify_maps(Op *op, const AffineMapVec *maps) {
  if (maps->size != op->operand_count)
    return op_error(op, "has %u operands, but %zu indexing maps", op->operand_count, maps->size);
  size_t loop_count = linalg_loop_count(op);
  FOR_EACH(map, *maps) {
    size_t rank = linalg_rank(op_operand_type(op, map_index));
    if (affine_symbol_count(map)) return op_error(op, "indexing map #%zu cannot have symbols", map_index);
    if (affine_dim_count(map) != loop_count)
      return op_error(op, "has %zu loops, but indexing map #%zu has %u dimensions", loop_count, map_index,
                      affine_dim_count(map));
    if (affine_map_results(map).size != rank)
      return op_error(op, "operand #%zu has rank %zu, but is given %zu indices", map_index, rank,
                      affine_map_results(map).size);
  }
  return true;
}

// The value of an index in the first or the last iteration.
static bool evaluate(AffineExpr *expr, Ints ranges, bool is_last, int64_t *value) {
  if (affine_is_binary(expr)) {
    int64_t lhs, rhs;
    return evaluate(affine_lhs(expr), ranges, is_last, &lhs) && evaluate(affine_rhs(expr), ranges, is_last, &rhs) &&
           affine_compute(expr->kind, lhs, rhs, value);
  }
  *value = affine_is_constant(expr) ? affine_value(expr) : is_last ? ranges.items[affine_position(expr)] - 1 : 0;
  return true;
}

static bool verify_extent(Op *op, size_t operand, size_t dim, AffineExpr *expr, Ints ranges) {
  int64_t size = type_shape(op_operand_type(op, operand)).items[dim], first, last;
  if (size == DYNAMIC || size == 0) return true;
  if (expr->kind == AFFINE_DIM) {
    int64_t range = ranges.items[affine_position(expr)];
    return range == size || op_error(op, "dimension %zu of operand #%zu has size %ld, but its loop has %ld iterations",
                                     dim, operand, size, range);
  }
  if (!evaluate(expr, ranges, false, &first) || !evaluate(expr, ranges, true, &last))
    return op_error(op, "the index %T of operand #%zu cannot be computed", expr, operand);
  int64_t extreme = MIN(first, last) < 0 ? MIN(first, last) : MAX(first, last);
  return (extreme >= 0 && extreme < size) ||
         op_error(op, "dimension %zu of operand #%zu has size %ld, but is indexed at %ld", dim, operand, size, extreme);
}

// Where the ranges of all loops are known, every index stays within its operand.
static bool verify_shapes(Op *op, const AffineMapVec *maps) {
  LOCAL_VEC(IntVec, ranges);
  find_ranges(op, maps, &ranges);
  bool are_static = true;
  FOR_EACH(range, ranges) {
    if (range == NO_RANGE) return op_error(op, "loop %zu has no range: no operand is indexed by it alone", range_index);
    are_static &= range != DYNAMIC;
  }
  if (!are_static) return true;
  FOR_EACH(map, *maps) {
    FOR_EACH(expr, affine_map_results(map))
      if (!verify_extent(op, map_index, expr_index, expr, ranges.span)) return false;
  }
  return true;
}

static bool has_static_ranges(AffineExpr *expr, Ints ranges) {
  FOR_EACH(range, ranges)
    if (range == DYNAMIC && affine_uses(expr, affine_dim(expr->context, range_index))) return false;
  return true;
}

bool linalg_sizes_agree(Op *op) {
  LOCAL_NEST(nest, op);
  LOCAL_VEC(IntVec, ranges);
  while (ranges.size < nest.iterators.size) vec_push(&ranges, DYNAMIC);
  FOR_EACH(map, nest.maps) {
    FOR_EACH(expr, affine_map_results(map)) {
      if (expr->kind != AFFINE_DIM) continue;
      int64_t size = type_dim(op_operand_type(op, map_index), expr_index),
              *range = &ranges.items[affine_position(expr)];
      if (!sizes_may_agree(size, *range)) return false;
      if (size != DYNAMIC) *range = size;
    }
  }
  SILENCE_DIAGNOSTICS();
  FOR_EACH(map, nest.maps) {
    FOR_EACH(expr, affine_map_results(map))
      if (has_static_ranges(expr, ranges.span) && !verify_extent(op, map_index, expr_index, expr, ranges.span))
        return false;
  }
  return true;
}

bool linalg_verify_arguments(Op *op) {
  if (!op_body(op, 0)) return op_error(op, "needs a body");
  LOCAL_VEC(TypeVec, elements);
  FOR_VALUES(operand, op_operands(op)) vec_push(&elements, linalg_element(value_type(operand)));
  return check_types(op, block_args(op_body(op, 0)), "region argument", elements.span, "its list of operands");
}

bool linalg_verify_structured(Op *op) {
  LOCAL_VEC(AffineMapVec, maps);
  linalg_methods(op)->maps(op, &maps);
  return verify_operands(op) && verify_maps(op, &maps) && verify_shapes(op, &maps) && linalg_verify_arguments(op);
}
