// The pass lower-affine: affine ops become ops of arith, scf, memref and vector.
#include "conversion/affine_exprs.h"
#include "conversion/passes.h"
#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "dialect/memref/reduction.h"
#include "dialect/scf/scf.h"
#include "dialect/vector/helpers.h"
#include "ir/walk.h"
#include "rewrite/build.h"

// Builds what stands for `op`, which it may empty, and appends a value per result.
typedef void (*Lowering)(Rewriter *rewriter, Op *op, ValueVec *results);

static Value *build_extreme(Rewriter *rewriter, const OpDef *def, AffineMap *map, Values operands) {
  LOCAL_VEC(ValueVec, values);
  affine_expand_map(rewriter, map, operands, &values);
  Value *extreme = NULL;
  FOR_EACH(value, values) extreme = extreme ? build_from(rewriter, def, extreme, value) : value;
  return extreme;
}

// Also for `affine.apply`, which has one result.
static void lower_extreme(Rewriter *rewriter, Op *op, ValueVec *results) {
  const OpDef *def = op_is(op, &affine_min) ? &arith_minsi : &arith_maxsi;
  vec_push(results, build_extreme(rewriter, def, affine_op_map(op), op_operands(op)));
}

static void lower_access(Rewriter *rewriter, Op *op, ValueVec *results) {
  const OpDef *def = op_is(op, &affine_load)           ? &memref_load
                     : op_is(op, &affine_store)        ? &memref_store
                     : op_is(op, &affine_vector_load)  ? &vector_load
                     : op_is(op, &affine_vector_store) ? &vector_store
                                                       : &memref_prefetch;
  LOCAL_VEC(ValueVec, operands);
  values_append(&operands, values_slice(op_operands(op), 0, op->operand_count - affine_op_inputs(op).size));
  affine_expand_map(rewriter, affine_op_map(op), affine_op_inputs(op), &operands);
  LOCAL_VEC(TypeVec, types);
  values_append_types(&types, op_results(op));
  values_append(results, op_results(build(rewriter, def, .operands = values_of(operands), .types = types.span,
                                          .attrs = (Attrs){op->slots, op->slot_count - 1U})));
}

static void lower_dma(Rewriter *rewriter, Op *op, UNUSED ValueVec *results) {
  LOCAL_VEC(ValueVec, operands);
  Values rest = op_operands(op);
  size_t tag = 0;
  for (size_t i = 0; affine_dma_map(op, i); i++) {
    AffineMap *map = affine_dma_map(op, i);
    tag = operands.size;
    vec_push(&operands, values_at(rest, 0));
    affine_expand_map(rewriter, map, values_skip(rest, 1), &operands);
    rest = values_skip(rest, 1 + affine_input_count(map));
  }
  vec_insert(&operands, tag ? tag : operands.size, values_at(rest, 0));
  values_append(&operands, values_skip(rest, 1));
  build(rewriter, tag ? &memref_dma_start : &memref_dma_wait, .operands = values_of(operands));
}

// Builds an op that takes over the regions and the result types of `op`.
static Op *build_successor(Rewriter *rewriter, const OpDef *def, Op *op, Values operands, Ints segments,
                           ValueVec *results) {
  LOCAL_VEC(TypeVec, types);
  LOCAL_VEC(RegionVec, regions);
  values_append_types(&types, op_results(op));
  FOR_REGIONS(region, op) vec_push(&regions, region);
  Op *successor =
      build(rewriter, def, .operands = operands, .types = types.span, .regions = regions.span, .segments = segments);
  values_append(results, op_results(successor));
  return successor;
}

static void lower_for(Rewriter *rewriter, Op *op, ValueVec *results) {
  LOCAL_VEC(ValueVec, operands);
  for (size_t side = AFFINE_FOR_LOWER_BOUND_OPERANDS; side <= AFFINE_FOR_UPPER_BOUND_OPERANDS; side++)
    vec_push(&operands, build_extreme(rewriter, side == AFFINE_FOR_LOWER_BOUND_OPERANDS ? &arith_maxsi : &arith_minsi,
                                      affine_loop_bound(op, side), op_group(op, side)));
  vec_push(&operands, arith_build_index(rewriter, affine_loop_step(op)));
  values_append(&operands, op_group(op, AFFINE_FOR_INITS));
  build_successor(rewriter, &scf_for, op, values_of(operands), (Ints){0}, results);
}

static void lower_if(Rewriter *rewriter, Op *op, ValueVec *results) {
  IntegerSet *set = attr_set_value(op_attr(op, AFFINE_IF_CONDITION));
  Value *zero = arith_build_index(rewriter, 0), *all = NULL;
  FOR_EACH(constraint, integer_set_constraints(set)) {
    Value *value = affine_expand(rewriter, constraint, affine_dim_count(set), op_operands(op));
    Value *holds =
        arith_build_cmpi(rewriter, integer_set_equalities(set)[constraint_index] ? CMPI_EQ : CMPI_SGE, value, zero);
    all = all ? build_from(rewriter, &arith_andi, all, holds) : holds;
  }
  build_successor(rewriter, &scf_if, op, VALUES(all ? all : arith_build_bool(rewriter, true)), (Ints){0}, results);
}

static AtomicKind reduction_kind(const Op *parallel, size_t result) {
  return (AtomicKind)attr_enum_value(attr_items(op_attr(parallel, AFFINE_PARALLEL_REDUCTIONS)).items[result]);
}

static void replace_with_reduce(Op *yield, const Op *parallel) {
  Rewriter rewriter = rewriter_before(yield);
  LOCAL_VEC(RegionVec, regions);
  vec_resize(&regions, yield->operand_count);
  Op *reduce = build(&rewriter, &scf_reduce, .operands = op_operands(yield), .regions = regions.span);
  Rewriter combiner = rewriter_detached(op_loc(parallel));
  FOR_VALUES(value, op_operands(yield)) {
    Block *block = rewriter_create_block(&rewriter, op_region(reduce, value_index), NULL,
                                         TYPES(value_type(value), value_type(value)));
    combiner.at = point_at_end(block);
    Value *combined =
        build_value(&combiner, reduction_op(reduction_kind(parallel, value_index)), .operands = block_args(block));
    build(&combiner, &scf_reduce_return, .operands = VALUES(combined));
  }
  op_erase(yield);
}

static void lower_parallel(Rewriter *rewriter, Op *op, ValueVec *results) {
  int64_t rank = op_body(op, 0)->arg_count;
  LOCAL_VEC(ValueVec, operands);
  vec_resize(&operands, 2 * (size_t)rank);
  for (size_t i = 0; i < operands.size; i++) {
    size_t dim = i / 2, side = i % 2 ? AFFINE_PARALLEL_UPPER_BOUNDS_MAP : AFFINE_PARALLEL_LOWER_BOUNDS_MAP;
    operands.items[i % 2 * (size_t)rank + dim] =
        build_extreme(rewriter, i % 2 ? &arith_minsi : &arith_maxsi, affine_parallel_bound(op, side, dim),
                      affine_parallel_operands(op, side));
  }
  for (size_t dim = 0; dim < (size_t)rank; dim++)
    vec_push(&operands, arith_build_index(rewriter, affine_parallel_step(op, dim)));
  FOR_VALUES(result, op_results(op))
    vec_push(&operands,
             arith_build_constant(rewriter, reduction_identity(reduction_kind(op, result_index), value_type(result))));
  Op *loop = build_successor(rewriter, &scf_parallel, op, values_of(operands), INTS(rank, rank, rank, op->result_count),
                             results);
  replace_with_reduce(op_body(loop, 0)->last, op);
}

static void lower_yield(Rewriter *rewriter, Op *op, UNUSED ValueVec *results) {
  build(rewriter, &scf_yield, .operands = op_operands(op));
}

static Lowering lowering_of(const Op *op) {
  static const struct {
    const OpDef *def;
    Lowering lower;
  } lowerings[] = {
      {&affine_apply, lower_extreme},
      {&affine_load, lower_access},
      {&affine_store, lower_access},
      {&affine_for, lower_for},
      {&affine_yield, lower_yield},
      {&affine_if, lower_if},
      {&affine_min, lower_extreme},
      {&affine_max, lower_extreme},
      {&affine_parallel, lower_parallel},
      {&affine_vector_load, lower_access},
      {&affine_vector_store, lower_access},
      {&affine_prefetch, lower_access},
      {&affine_dma_start, lower_dma},
      {&affine_dma_wait, lower_dma},
      {&affine_linearize_index, affine_expand_linearize},
      {&affine_delinearize_index, affine_expand_delinearize},
  };
  for (size_t i = 0; i < COUNT(lowerings); i++)
    if (op_is(op, lowerings[i].def)) return lowerings[i].lower;
  return NULL;
}

static bool indexes_all_dims(const Op *dma) {
  size_t position = 0;
  for (size_t i = 0; affine_dma_map(dma, i); i++) {
    if (affine_dma_map(dma, i)->child_count != type_rank(op_operand_type(dma, position))) return false;
    position += 1 + affine_input_count(affine_dma_map(dma, i));
  }
  return true;
}

// Whether `vector.load` and `vector.store` take such types.
static bool is_plain_access(Type *memref, Type *vector) {
  return type_rank(vector) <= type_rank(memref) && (vector_fixed_count(vector) == 1 || has_contiguous_rows(memref));
}

static bool has_plain_counterpart(const Op *op) {
  if (op_is(op, &affine_vector_load)) return is_plain_access(op_operand_type(op, LOAD_MEMREF), op_result_type(op, 0));
  return !op_is(op, &affine_vector_store) ||
         is_plain_access(op_operand_type(op, STORE_MEMREF), op_operand_type(op, STORE_VALUE));
}

// Why an affine op cannot be lowered, or NULL.
static const char *obstacle(const Op *op) {
  LOCAL_VEC(AttrVec, attrs);
  vec_append(&attrs, op_slots(op));
  FOR_EACH(entry, attr_entries(op_discardables(op))) vec_push(&attrs, entry.value);
  FOR_EACH(attr, attrs) {
    if (!attr_is(attr, ATTR_AFFINE_MAP) && !attr_is(attr, ATTR_INTEGER_SET)) continue;
    FOR_EACH(expr, attr->kind == ATTR_AFFINE_MAP ? affine_map_results(attr_map_value(attr))
                                                 : integer_set_constraints(attr_set_value(attr)))
      if (!affine_can_expand(expr)) return "it divides by a constant that is not positive";
  }
  if ((op_is(op, &affine_min) || op_is(op, &affine_max)) && !affine_op_map(op)->child_count)
    return "its map has no result";
  if ((op_is(op, &affine_dma_start) || op_is(op, &affine_dma_wait)) && !indexes_all_dims(op))
    return "a memref does not get an index per dimension";
  if (!has_plain_counterpart(op)) return "its vector does not lie in contiguous rows of its memref";
  if (!op_is(op, &affine_parallel)) return NULL;
  FOR_VALUES(result, op_results(op))
    if (!reduction_identity(reduction_kind(op, result_index), value_type(result))) return "a reduction has no identity";
  FOR_VALUES(induction, block_args(op_body(op, 0))) {
    if (!affine_parallel_bound(op, AFFINE_PARALLEL_LOWER_BOUNDS_MAP, induction_index)->child_count ||
        !affine_parallel_bound(op, AFFINE_PARALLEL_UPPER_BOUNDS_MAP, induction_index)->child_count)
      return "a bound is empty";
  }
  return op_body(op, 0)->arg_count ? NULL : "it has no induction variable";
}

static bool is_in_target(const Op *op) {
  const DialectDef *dialect = op->info->dialect ? op->info->dialect->def : NULL;
  return dialect == &arith_dialect || dialect == &memref_dialect || dialect == &scf_dialect ||
         dialect == &vector_dialect;
}

// As in any conversion, an op outside the target is folded first, unless that takes a constant outside it too.
static bool fold_away(Rewriter *rewriter, Op *op, ValueVec *results) {
  enum { ROUNDS = 4 };
  LOCAL_VEC(ValueOrAttrVec, folded);
  vec_reserve(&folded, op->result_count);
  FoldStatus status = FOLD_IN_PLACE;
  for (int i = 0; i < ROUNDS && status == FOLD_IN_PLACE; i++) status = op_fold(op, NULL, folded.items);
  Op *previous = op->prev;
  if (status != FOLD_REPLACED || !rewriter_materialize_fold(rewriter, op, folded.items, results)) return false;
  bool is_legal = true;
  for (Op *constant = op->prev; constant != previous; constant = constant->prev) is_legal &= is_in_target(constant);
  if (is_legal) return true;
  while (op->prev != previous) op_erase(op->prev);
  results->size -= op->result_count;
  return false;
}

static bool find_work(Op *root, OpVec *ops) {
  FOR_NESTED(op, root) {
    if (is_in_target(op) || op_has(op, CONSTANT_LIKE | UNREGISTERED)) continue;
    if (op_is(op, &affine_yield) && op_is(op_parent(op), &affine_parallel)) continue;
    const char *why = lowering_of(op) ? obstacle(op) : NULL;
    if (why) return op_error(op, "cannot be lowered: %s", why);
    vec_push(ops, op);
  }
  return true;
}

// `results` has the replacements of all results of `ops`, which may be such results themselves.
static void replace_all(const OpVec *ops, Value *const *results) {
  LOCAL_MAP(replaced);
  FOR_EACH(op, *ops) {
    FOR_VALUES(result, op_results(op)) {
      Value *value = mapping_value(&replaced, *results++);
      map_put(&replaced, result, value);
      if (value != result) value_replace_uses(result, value);
    }
  }
  FOR_EACH(op, *ops) op_erase(op);
}

// Results are replaced at the end, so that each op folds with the affine ops that it was written with.
static PassResult run(UNUSED const Pass *pass, Op *root) {
  LOCAL_VEC(OpVec, ops);
  if (!find_work(root, &ops)) return PASS_FAILED;
  LOCAL_VEC(ValueVec, results);
  LOCAL_VEC(OpVec, replaced);
  Op *folded = NULL;
  FOR_EACH(op, ops) {
    if (folded && op_contains(folded, op)) continue;
    Rewriter rewriter = rewriter_before(op);
    Lowering lower = lowering_of(op);
    folded = fold_away(&rewriter, op, &results) ? op : NULL;
    if (!folded && lower) lower(&rewriter, op, &results);
    if (folded || lower) vec_push(&replaced, op);
  }
  replace_all(&replaced, results.items);
  return PASS_CHANGED;
}

const PassDef lower_affine_pass = {
    "lower-affine",
    "LowerAffinePass",
    "Lower affine operations to arith, scf, memref and vector",
    .family = "Conversion",
    .dialects = DIALECTS(&arith_dialect, &memref_dialect, &scf_dialect, &vector_dialect),
    .run = run,
};
