// Fuses `linalg.generic` ops on tensors with what computes their inputs.
#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/linalg/transforms/transforms.h"
#include "dialect/tensor/tensor.h"
#include "rewrite/build.h"

bool is_sole_use(Value *result) {
  FOR_VALUES(other, op_results(value_op(result)))
    if (other != result && value_is_used(other)) return false;
  return value_has_one_use(result);
}

typedef struct Fusion {
  Op *producer, *consumer;
  size_t operand; // of the consumer
  size_t result;  // of the producer
  const Nest *producer_nest, *consumer_nest;
  AffineMap *producer_loops; // in terms of the consumer's
  GenericParts parts;
  ValueVec elements; // the old arguments that stand for those parts
  ValueVec yielded;
} Fusion;

static void take_operand(Fusion *self, Op *op, size_t operand) {
  AffineMap *map = op == self->consumer
                       ? self->consumer_nest->maps.items[operand]
                       : affine_map_compose(self->producer_nest->maps.items[operand], self->producer_loops);
  size_t input_count = linalg_inputs(op).size;
  (operand < input_count ? generic_add_input : generic_add_output)(&self->parts, op_operand(op, operand), map);
  vec_push(&self->elements, linalg_element_of(op, operand));
  if (operand >= input_count) vec_push(&self->yielded, values_at(linalg_yielded(op), operand - input_count));
}

// An output of the producer stays if its body reads it, or if a loop has no other range. Returns false if one that is
// read would be updated more than once.
static bool take_producer_outputs(Fusion *self) {
  LOCAL_VEC(AffineMapVec, maps);
  vec_append(&maps, self->consumer_nest->maps);
  vec_erase(&maps, self->operand);
  size_t input_count = linalg_inputs(self->producer).size, next = maps.size + input_count;
  vec_append(&maps, self->producer_nest->maps);
  for (size_t operand = input_count; operand < self->producer->operand_count; operand++) {
    AffineMap *map = maps.items[next];
    vec_erase(&maps, next);
    bool is_read = linalg_reads(self->producer, operand);
    if (is_read && !affine_map_is_permutation(self->consumer_nest->maps.items[self->operand])) return false;
    if (!is_read && linalg_maps_give_ranges(&maps)) continue;
    vec_insert(&maps, next, map);
    next++;
    take_operand(self, self->producer, operand);
  }
  return true;
}

static bool gather_operands(Fusion *self) {
  FOR_VALUES(input, linalg_inputs(self->consumer)) {
    if (input_index != self->operand) take_operand(self, self->consumer, input_index);
    for (size_t i = 0; input_index == self->operand && i < linalg_inputs(self->producer).size; i++)
      take_operand(self, self->producer, i);
  }
  size_t input_count = self->parts.input_count;
  if (!take_producer_outputs(self)) return false;
  size_t kept = self->parts.maps.size - input_count;
  for (size_t i = linalg_inputs(self->consumer).size; i < self->consumer->operand_count; i++)
    take_operand(self, self->consumer, i);
  LOCAL_VEC(AffineMapVec, maps);
  vec_append(&maps, self->parts.maps);
  if (linalg_has_reduction(self->consumer_nest)) vec_splice(&maps, input_count, kept, NULL, 0, sizeof *maps.items);
  return linalg_maps_give_ranges(&maps) && (!maps.size || generic_parts_agree(&self->parts));
}

static void map_producer_indices(Rewriter *rewriter, const Fusion *self, Mapping *mapping) {
  Loc loc = op_loc(self->producer);
  LOCAL_VEC(ValueVec, loops);
  FOR_OPS(op, op_body(self->producer, 0)) {
    if (!op_is(op, &linalg_index)) continue;
    while (loops.size < self->consumer_nest->iterators.size)
      vec_push(&loops, linalg_build_index(WITH_LOC(rewriter, loc), loops.size));
    AffineExpr *index = affine_map_results(self->producer_loops).items[linalg_index_loop(op)];
    Attr *map = attr_affine_map(affine_map_with_results(self->producer_loops, EXPRS(index)));
    map_put(mapping, op_result(op, 0),
            build_value(WITH_LOC(rewriter, loc), &affine_apply, .operands = values_of(loops), .attrs = ATTRS(map)));
  }
}

static void build_fused(Rewriter *rewriter, Fusion *self) {
  Op *producer = self->producer, *consumer = self->consumer;
  Op *fused = linalg_build_generic(rewriter, &self->parts, &self->consumer_nest->iterators);
  Block *body = rewriter_create_block(rewriter, op_region(fused, 0), NULL, (Types){0});
  LOCAL_MAP(mapping);
  map_producer_indices(rewriter, self, &mapping);
  FOR_EACH(element, self->elements)
    map_put(&mapping, element, block_add_arg(body, value_type(element), value_loc(element)));
  for (Op *op = op_body(producer, 0)->first; op->next; op = op->next)
    if (!op_is(op, &linalg_index)) rewriter_clone(rewriter, op, &mapping);
  map_put(&mapping, linalg_element_of(consumer, self->operand),
          mapping_value(&mapping, values_at(linalg_yielded(producer), self->result)));
  for (Op *op = op_body(consumer, 0)->first; op->next; op = op->next) rewriter_clone(rewriter, op, &mapping);
  FOR_EACH(value, self->yielded) self->yielded.items[value_index] = mapping_value(&mapping, value);
  build(rewriter, &linalg_yield, .operands = values_of(self->yielded));
  rewriter_replace(rewriter, consumer, values_skip(op_results(fused), fused->result_count - consumer->result_count));
}

// Fusing copies both bodies. So that a long chain does not copy its growing body at each link, the pass works in rounds
// that allow ever greater bodies.
enum { FIRST_ROUND_SIZE = 128, ROUND_GROWTH = 4 };

typedef struct Round {
  size_t size_limit;
  bool has_deferred;
} Round;

static bool fits_round(Round *round, Op *producer, Op *consumer) {
  size_t size = producer->operand_count + consumer->operand_count;
  for (Op *op = op_body(producer, 0)->first; op && size <= round->size_limit; op = op->next) size++;
  for (Op *op = op_body(consumer, 0)->first; op && size <= round->size_limit; op = op->next) size++;
  round->has_deferred |= size > round->size_limit;
  return size <= round->size_limit;
}

static bool fuse_input(Rewriter *rewriter, Op *consumer, size_t operand, Round *round) {
  Value *input = op_operand(consumer, operand);
  Op *producer = value_op_if(input, &linalg_generic);
  if (!producer || !is_sole_use(input) || !fits_round(round, producer, consumer) || !linalg_has_pure_body(producer))
    return false;
  LOCAL_NEST(producer_nest, producer);
  LOCAL_NEST(consumer_nest, consumer);
  AffineMap *written = producer_nest.maps.items[linalg_inputs(producer).size + value_index(input)];
  if (linalg_has_reduction(&producer_nest) || !affine_map_is_permutation(written)) return false;
  Fusion self = {producer,
                 consumer,
                 operand,
                 value_index(input),
                 &producer_nest,
                 &consumer_nest,
                 .producer_loops =
                     affine_map_compose(affine_map_inverse_permutation(written), consumer_nest.maps.items[operand])};
  bool can_fuse = gather_operands(&self);
  if (can_fuse) build_fused(rewriter, &self);
  generic_parts_free(&self.parts);
  vec_free(&self.elements);
  vec_free(&self.yielded);
  return can_fuse;
}

// generic ins(generic ins(x) {f}) {g} -> generic ins(x) {g of f}
static bool fuse_producer(Rewriter *rewriter, Op *op, void *round) {
  FOR_VALUES(input, linalg_inputs(op))
    if (fuse_input(rewriter, op, input_index, round)) return true;
  return false;
}

// generic ins(fill x) { ^(a): f(a) } -> generic ins(fill x) { f(x) }
static bool use_filled_values(Rewriter *rewriter, Op *op) {
  bool changed = false;
  FOR_VALUES(input, linalg_inputs(op)) {
    if (!linalg_reads(op, input_index) || !linalg_filled_value(input)) continue;
    rewriter_replace_uses(rewriter, linalg_element_of(op, input_index), linalg_filled_value(input));
    changed = true;
  }
  return changed;
}

static bool inline_constant_input(Rewriter *rewriter, Op *op, size_t operand) {
  Value *input = op_operand(op, operand), *element = linalg_element_of(op, operand);
  Attr *scalar = constant_scalar(value_constant(input));
  if (!scalar || !arith_is_constant(scalar, value_type(element))) return false;
  if (type_is_shaped(value_type(input)) && !type_is_int_or_float(value_type(element))) return false;
  LOCAL_NEST(nest, op);
  LOCAL_GENERIC_PARTS(parts);
  Loc loc = op_loc(op);
  FOR_VALUES(other, op_operands(op)) {
    if (other_index == operand) continue;
    generic_add_output(&parts, other, nest.maps.items[other_index]);
    if (other_index < linalg_inputs(op).size) loc = loc_fuse(loc, value_loc(other));
  }
  parts.input_count = linalg_inputs(op).size - 1;
  if (!linalg_maps_give_ranges(&parts.maps) || !generic_parts_agree(&parts)) return false;
  LOCAL_MAP(mapping);
  map_put(&mapping, element, arith_build_constant(WITH_LOC(rewriter, value_loc(input)), scalar));
  Op *generic = linalg_build_generic(WITH_LOC(rewriter, loc), &parts, &nest.iterators);
  rewriter_clone_region(rewriter, op_region(op, 0), op_region(generic, 0), NULL, &mapping);
  return rewriter_replace_with_op(rewriter, op, generic);
}

// generic ins(splat c) { ^(a): f(a) } -> generic { f(c) }
static bool inline_constants(Rewriter *rewriter, Op *op) {
  for (size_t i = 0; op->result_count && i < linalg_inputs(op).size; i++)
    if (inline_constant_input(rewriter, op, i)) return true;
  return false;
}

// generic outs(x) -> generic outs(empty), if it overwrites all of x without reading it
static bool forget_overwritten_outputs(Rewriter *rewriter, Op *op) {
  bool changed = false;
  for (size_t i = op->operand_count - op->result_count; i < op->operand_count; i++) {
    Value *output = op_operand(op, i);
    Type *type = value_type(output);
    if (value_op_if(output, &tensor_empty) || !linalg_overwrites(op, i)) continue;
    LOCAL_VEC(ValueOrAttrVec, sizes);
    shaped_sizes(rewriter, output, &sizes);
    op_set_operand(op, i, tensor_build_empty(rewriter, &sizes, type_element(type), type_encoding(type)));
    changed = true;
  }
  return changed && rewriter_modified(rewriter, op);
}

static void add_patterns(PatternSet *set, Context *context, Round *round) {
  pattern_set_add(
      set, (Pattern){attr_string(context, str(linalg_generic.name)), 1, .closure = fuse_producer, .user = round});
  pattern_set_add_lists(
      set, context,
      PATTERN_LIST(PATTERN(&linalg_generic, use_filled_values), PATTERN(&linalg_generic, inline_constants),
                   PATTERN(&linalg_generic, forget_overwritten_outputs),
                   PATTERN(&linalg_generic, remove_spare_operands), PATTERN(&linalg_generic, remove_unused_cycles)),
      NULL);
  pattern_set_add_lists(set, context, linalg_expansion_patterns,
                        OPS(&affine_apply, &linalg_generic, &tensor_expand_shape, &tensor_collapse_shape));
  pattern_set_add_lists(set, context,
                        PATTERN_LIST(PATTERN(NULL, erase_without_iterations), PATTERN(&tensor_cast, cast_of_structured),
                                     PATTERN(NULL, refine_operand_shapes), PATTERN(NULL, fold_constant_transpose)),
                        NULL);
}

static PassResult run(UNUSED const Pass *pass, Op *op) {
  Round round = {FIRST_ROUND_SIZE, .has_deferred = true};
  CLEANUP(pattern_set_free) PatternSet patterns = {0};
  add_patterns(&patterns, op_context(op), &round);
  GreedyConfig config = GREEDY_DEFAULTS;
  config.top_down = true;
  bool changed = false;
  for (; round.has_deferred; round.size_limit *= ROUND_GROWTH) {
    round.has_deferred = false;
    apply_patterns_greedily(op, &patterns, config, &changed);
  }
  return changed ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef linalg_fuse_elementwise_pass = {
    "linalg-fuse-elementwise-ops",
    "LinalgElementwiseOpFusionPass",
    "Merge elementwise linalg.generic operations on tensors into their only users, also across reshapes",
    .family = "Linalg",
    .dialects = DIALECTS(&linalg_dialect),
    .run = run,
};
