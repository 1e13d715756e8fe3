// Recognizes the `linalg.generic` ops that a named op can stand for.
#include "dialect/arith/arith.h"
#include "dialect/linalg/named.h"
#include "dialect/linalg/roles.h"
#include "dialect/linalg/transforms/transforms.h"
#include "dialect/math/math.h"
#include "dialect/tensor/tensor.h"
#include "interfaces/effects.h"
#include "rewrite/build.h"

static Value *output_of(const Op *op) { return values_at(linalg_outputs(op), 0); }

static bool replace_with_named(Rewriter *rewriter, Op *op, const OpDef *def, Values inputs) {
  return rewriter_replace_with_op(rewriter, op, linalg_build_named(rewriter, def, inputs, output_of(op), (Attrs){0}));
}

// Ops whose body only yields

static bool is_increasing(AffineExprs loops) {
  FOR_EACH(loop, loops)
    if (loop_index && affine_position(loop) < affine_position(loops.items[loop_index - 1])) return false;
  return true;
}

// Appends the loops that are no index of `map`.
static void find_absent_loops(AffineMap *map, IntVec *loops) {
  for (unsigned loop = 0; loop < affine_dim_count(map); loop++)
    if (!indexes_once(map, loop)) vec_push(loops, loop);
}

// Appends the positions of the indices of a projected permutation, in the order of their loops.
static void find_sorting_order(AffineMap *map, IntVec *order) {
  for (unsigned loop = 0; loop < affine_dim_count(map); loop++) {
    FOR_EACH(index, affine_map_results(map))
      if (affine_position(index) == loop) vec_push(order, index_index);
  }
}

// fill, copy, transpose or broadcast
static bool specialize_move(Rewriter *rewriter, Op *op, const Nest *nest) {
  Value *yielded = values_at(linalg_yielded(op), 0);
  AffineMap *from = nest->maps.items[0], *to = vec_last(&nest->maps);
  if (!affine_map_is_permutation(to) || op->operand_count > 2 || linalg_is_indexed(value_type(yielded))) return false;
  if (op->operand_count == 1)
    return value_constant(yielded) && replace_with_named(rewriter, op, &linalg_fill, VALUES(yielded));
  Value *input = op_operand(op, 0);
  if (yielded != linalg_element_of(op, 0) || !affine_map_is_projected_permutation(from, false)) return false;
  if (affine_map_is_identity(from) && from == to) return replace_with_named(rewriter, op, &linalg_copy, VALUES(input));
  if (!linalg_is_indexed(value_type(input))) return replace_with_named(rewriter, op, &linalg_fill, VALUES(input));
  if (!affine_map_is_identity(to)) return false;
  LOCAL_VEC(IntVec, dims);
  find_absent_loops(from, &dims);
  const OpDef *def = dims.size ? &linalg_broadcast : &linalg_transpose;
  if (dims.size && !is_increasing(affine_map_results(from))) return false;
  if (!dims.size) find_sorting_order(from, &dims);
  FOR_EACH(index, affine_map_results(from))
    if (type_dim(value_type(input), index_index) != type_dim(value_type(output_of(op)), affine_position(index)))
      return false;
  return rewriter_replace_with_op(rewriter, op, linalg_build_move(rewriter, def, input, output_of(op), dims.span));
}

// Ops whose body is one function of the inputs

static bool specialize_elementwise(Rewriter *rewriter, Op *op, const Nest *nest) {
  static const OpDef *const named[][2] = {{&math_exp, &linalg_exp},
                                          {&arith_addf, &linalg_add},
                                          {&arith_subf, &linalg_sub},
                                          {&arith_mulf, &linalg_mul},
                                          {&arith_divf, &linalg_div}};
  Op *scalar = op_body(op, 0)->first;
  if (!nest->iterators.size || scalar->next->next || value_op(values_at(linalg_yielded(op), 0)) != scalar) return false;
  FOR_EACH(map, nest->maps)
    if (!affine_map_is_identity(map)) return false;
  if (scalar->operand_count != linalg_inputs(op).size || !type_is_float(op_result_type(scalar, 0))) return false;
  FOR_VALUES(input, linalg_inputs(op))
    if (!linalg_reads(op, input_index)) return false;
  for (size_t i = 0; i < COUNT(named); i++) {
    if (!op_is(scalar, named[i][0])) continue;
    LOCAL_VEC(ValueVec, inputs);
    FOR_VALUES(element, op_operands(scalar)) vec_push(&inputs, op_operand(op, value_index(element)));
    return replace_with_named(rewriter, op, named[i][1], values_of(inputs));
  }
  return false;
}

// Contractions and convolutions. A candidate is built, and kept if its body computes the same.

// Whether `value` follows from the arguments of `body` as `model` does from those of a named op.
static bool computes_like(Block *body, Value *value, Value *model) {
  if (value_is_argument(model)) return value == block_arg(body, value_index(model));
  Op *wanted = value_op(model), *op = value_op_if(value, op_def(wanted));
  if (!op || value_type(value) != value_type(model) || value_constant(value) != value_constant(model)) return false;
  for (size_t shift = 0; shift <= op_has(op, COMMUTATIVE); shift++) {
    bool agrees = true;
    FOR_VALUES(operand, op_operands(op))
      agrees = agrees && computes_like(body, operand, op_operand(wanted, operand_index ^ shift));
    if (agrees) return true;
  }
  return false;
}

// A detached op with the operands and the body of `op`, or NULL.
static Op *build_candidate(Op *op, const OpDef *def, Attrs attrs) {
  SILENCE_DIAGNOSTICS();
  Op *named = linalg_build_named(UNPLACED(op_loc(op)), def, linalg_inputs(op), output_of(op), attrs);
  if (!named) return NULL;
  if (named_verify(named) &&
      computes_like(op_body(op, 0), values_at(linalg_yielded(op), 0), values_at(linalg_yielded(named), 0)))
    return named;
  op_erase(named);
  return NULL;
}

// Appends, for each loop, the one of a matrix product that has its role. Fails unless each role has one loop.
static bool find_matmul_loops(const Nest *nest, AffineExprVec *loops) {
  size_t count = nest->iterators.size, missing = 4 - count;
  unsigned seen = 0;
  FOR_EACH(iterator, nest->iterators) {
    ContractionRole role = linalg_contraction_role(nest->maps.items, iterator_index, iterator);
    if (role == CONTRACTION_NONE || role < missing) return false;
    seen |= 1u << role;
    vec_push(loops, affine_dim(nest->maps.items[0]->context, role - missing));
  }
  return (size_t)__builtin_popcount(seen) == count;
}

// The loops are in the order m, n, k, so the plain form of the second input, [k, n], is the one that does not increase.
static bool transposes_one_input_at_most(AffineMap *const *maps) {
  return is_increasing(affine_map_results(maps[2])) &&
         (is_increasing(affine_map_results(maps[0])) || !is_increasing(affine_map_results(maps[1])));
}

static bool specialize_matmul(Rewriter *rewriter, Op *op, const Nest *nest) {
  size_t count = nest->iterators.size;
  LOCAL_VEC(AffineExprVec, loops);
  if ((count != 3 && count != 4) || !find_matmul_loops(nest, &loops)) return false;
  LOCAL_VEC(AffineMapVec, maps);
  FOR_EACH(map, nest->maps) {
    vec_push(&maps, affine_map_substitute(map, loops.span, (AffineExprs){0}, count, 0));
    AffineExprs indices = affine_map_results(vec_last(&maps));
    if (indices.size != count - 1 || (count == 4 && affine_position(indices.items[0]))) return false;
  }
  if (!transposes_one_input_at_most(maps.items)) return false;
  Attr *casts[] = {NULL, attr_enum(rewriter->context, &linalg_type_fn_attr, CAST_UNSIGNED)};
  for (size_t i = 0; i < COUNT(casts); i++) {
    Op *named = build_candidate(op, count == 3 ? &linalg_matmul : &linalg_batch_matmul,
                                ATTRS(linalg_maps_attr(rewriter->context, &maps), casts[i]));
    if (named) return rewriter_replace_with_op(rewriter, op, rewriter_insert(rewriter, named));
  }
  return false;
}

static bool has_nest(Op *op, const Nest *wanted) {
  LOCAL_NEST(nest, op);
  if (!span_equal(nest.iterators, wanted->iterators)) return false;
  FOR_EACH(map, nest.maps)
    if (map != affine_map_simplify(wanted->maps.items[map_index])) return false;
  return true;
}

static Attr *steps_attr(Context *context, Ints steps) {
  return dense_from_ints(type_tensor(INTS(steps.size), type_int(context, 64), NULL), steps);
}

// The steps of the two loops in each sliding index of the image.
static void read_steps(const Nest *nest, IntVec steps[2]) {
  FOR_EACH(index, affine_map_results(nest->maps.items[0])) {
    for (size_t side = 0; index->kind == AFFINE_ADD && side < 2; side++) {
      AffineExpr *term = side ? affine_rhs(index) : affine_lhs(index);
      bool is_scaled = term->kind == AFFINE_MUL;
      IteratorType iterator = nest->iterators.items[affine_position(is_scaled ? affine_lhs(term) : term)];
      vec_push(&steps[iterator], is_scaled ? affine_value(affine_rhs(term)) : 1);
    }
  }
}

static bool specialize_convolution(Rewriter *rewriter, Op *op, const Nest *nest) {
  static const OpDef *const named_ops[] = {
#define NAMED(name, ...) &linalg_##name,
#include "dialect/linalg/named_ops.def"
  };
  IntVec steps[2] = {0};
  read_steps(nest, steps);
  Attr *attrs[] = {steps_attr(rewriter->context, steps[ITERATOR_PARALLEL].span),
                   steps_attr(rewriter->context, steps[ITERATOR_REDUCTION].span)};
  vec_free(&steps[0]);
  vec_free(&steps[1]);
  for (size_t i = 0; i < COUNT(named_ops); i++) {
    if (!strstr(named_ops[i]->name, "conv_") && !strstr(named_ops[i]->name, "pooling_")) continue;
    bool is_strided = op_info_slot(op_info_of(rewriter->context, named_ops[i]), str("strides")) != NO_SLOT;
    Op *named = build_candidate(op, named_ops[i], (Attrs){attrs, is_strided ? 2 : 0});
    if (named && has_nest(named, nest)) return rewriter_replace_with_op(rewriter, op, rewriter_insert(rewriter, named));
    if (named) op_erase(named);
  }
  return false;
}

static bool specialize(Rewriter *rewriter, Op *op) {
  if (linalg_outputs(op).size != 1) return false;
  FOR_OPS(scalar, op_body(op, 0))
    if (!op_is_effect_free(scalar)) return false;
  LOCAL_NEST(nest, op);
  if (!linalg_has_reduction(&nest))
    return linalg_only_yields(op) ? specialize_move(rewriter, op, &nest) : specialize_elementwise(rewriter, op, &nest);
  if (linalg_is_contraction(op)) return specialize_matmul(rewriter, op, &nest);
  return linalg_is_convolution(op) && specialize_convolution(rewriter, op, &nest);
}

// Operands that are permuted or broadcast on the fly

static Value *build_moved(Rewriter *rewriter, const OpDef *def, Value *input, Ints shape, Ints dims) {
  Type *type = type_tensor(shape, type_element(value_type(input)), NULL);
  Value *empty = build_value(rewriter, &tensor_empty, .types = TYPES(type));
  return op_result(linalg_build_move(rewriter, def, input, empty, dims), 0);
}

// The input, transposed and then broadcast so that the loops index it in order.
static Value *build_aligned(Rewriter *rewriter, Value *input, AffineMap *map, Ints ranges) {
  LOCAL_VEC(IntVec, order);
  LOCAL_VEC(IntVec, shape);
  LOCAL_VEC(IntVec, absent);
  find_sorting_order(map, &order);
  find_absent_loops(map, &absent);
  FOR_EACH(dim, order) vec_push(&shape, type_dim(value_type(input), dim));
  if (!is_increasing(affine_map_results(map)))
    input = build_moved(rewriter, &linalg_transpose, input, shape.span, order.span);
  return absent.size ? build_moved(rewriter, &linalg_broadcast, input, ranges, absent.span) : input;
}

// generic ins(x indexed (d1, d0)) -> generic ins(transpose(x)), and likewise with broadcast
static bool unfold_permutations(Rewriter *rewriter, Op *op) {
  LOCAL_NEST(nest, op);
  size_t input_count = linalg_inputs(op).size;
  if ((input_count == 1 && op->operand_count == 2) || linalg_only_yields(op) || linalg_has_reduction(&nest))
    return false;
  bool is_aligned = true;
  FOR_EACH(map, nest.maps) {
    Type *type = op_operand_type(op, map_index);
    if (type->kind != TYPE_TENSOR || !type_has_static_shape(type) || !affine_map_is_projected_permutation(map, false))
      return false;
    is_aligned &= map_index >= input_count || affine_map_is_identity(map);
  }
  if (is_aligned) return false;
  LOCAL_VEC(IntVec, ranges);
  LOCAL_GENERIC_PARTS(parts);
  linalg_loop_ranges(op, &ranges);
  FOR_VALUES(input, linalg_inputs(op))
    generic_add_input(&parts, build_aligned(rewriter, input, nest.maps.items[input_index], ranges.span),
                      affine_map_identity(rewriter->context, ranges.size));
  FOR_VALUES(output, linalg_outputs(op))
    generic_add_output(&parts, output, nest.maps.items[input_count + output_index]);
  Op *aligned = linalg_build_generic(rewriter, &parts, NULL);
  region_splice(op_region(aligned, 0), NULL, op_region(op, 0));
  return rewriter_replace_with_op(rewriter, op, aligned);
}

static PassResult run(UNUSED const Pass *pass, Op *op) {
  return run_patterns(
      op, PATTERN_LIST(PATTERN(&linalg_generic, specialize), PATTERN(&linalg_generic, unfold_permutations)), NULL);
}

const PassDef linalg_specialize_pass = {
    "linalg-specialize-generic-ops",
    "LinalgSpecializeGenericOpsPass",
    "Replace linalg.generic by the named operation that does the same, where there is one",
    .family = "Linalg",
    .dialects = DIALECTS(&linalg_dialect),
    .run = run,
};
