// Lowers structured ops on buffers to nests of `scf.for`, `scf.parallel` or `affine.for`.
#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/linalg/transforms/transforms.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "rewrite/build.h"

typedef enum LoopKind { LOOPS_SEQUENTIAL, LOOPS_PARALLEL, LOOPS_AFFINE } LoopKind;

typedef struct Lowering {
  Rewriter *rewriter;
  Op *op;
  LoopKind kind;
  ValueVec lower, upper, steps, inductions;
} Lowering;

static Op *build_affine_for(Rewriter *rewriter, Value *upper) {
  Context *context = rewriter->context;
  int64_t count = mixed_number((ValueOrAttr){.value = upper});
  bool is_dynamic = count == DYNAMIC;
  AffineMap *bound =
      is_dynamic ? affine_map_identity(context, 1) : affine_map(context, 0, 0, EXPRS(affine_constant(context, count)));
  Op *loop = build(rewriter, &affine_for, .operands = values_array(&upper, is_dynamic),
                   .attrs = ATTRS(attr_affine_map(affine_map(context, 0, 0, EXPRS(affine_constant(context, 0)))),
                                  attr_affine_map(bound), attr_index(context, 1)),
                   .segments = INTS(0, is_dynamic, 0));
  region_add_block(op_region(loop, 0), TYPES(type_index(context)), rewriter->loc);
  return loop;
}

// Builds the next loop, or one `scf.parallel` for as many as are parallel, and moves into it.
static void open_loop(Lowering *self, const IteratorVec *iterators) {
  size_t first = self->inductions.size, count = 0;
  while (self->kind == LOOPS_PARALLEL && first + count < iterators->size &&
         iterators->items[first + count] == ITERATOR_PARALLEL)
    count++;
  Value **lower = &self->lower.items[first], **upper = &self->upper.items[first], **steps = &self->steps.items[first];
  Loc loc = op_loc(self->op);
  Op *loop = count ? scf_build_parallel(self->rewriter, values_array(lower, count), values_array(upper, count),
                                        values_array(steps, count))
             : self->kind == LOOPS_AFFINE ? build_affine_for(self->rewriter, *upper)
                                          : scf_build_for(self->rewriter, *lower, *upper, *steps, (Values){0});
  region_ensure_terminator(op_region(loop, 0), op_def(loop)->terminator, loc);
  values_append(&self->inductions, block_args(op_body(loop, 0)));
  self->rewriter->at = point_before(op_body(loop, 0)->last);
}

static Value *build_subscript(Lowering *self, AffineMap *map, AffineExpr *index) {
  if (index->kind == AFFINE_DIM) return self->inductions.items[affine_position(index)];
  LOCAL_APPLIED_MAP(applied, affine_map_with_results(map, EXPRS(index)), values_of(self->inductions));
  applied_map_canonicalize(&applied);
  return build_value(self->rewriter, &affine_apply, .operands = values_of(applied.operands),
                     .attrs = ATTRS(attr_affine_map(applied.map)));
}

// Appends a buffer and its subscripts.
static void build_place(Lowering *self, Value *buffer, AffineMap *map, ValueVec *place) {
  vec_push(place, buffer);
  FOR_EACH(index, affine_map_results(map)) vec_push(place, build_subscript(self, map, index));
}

// Loads from a place or, given a value, stores that.
static Op *build_access(Lowering *self, Value *stored, Values place) {
  LOCAL_VEC(ValueVec, operands);
  if (stored) vec_push(&operands, stored);
  values_append(&operands, place);
  if (self->kind != LOOPS_AFFINE)
    return build(self->rewriter, stored ? &memref_store : &memref_load, .operands = values_of(operands));
  Attr *map = attr_affine_map(affine_map_identity(self->rewriter->context, place.size - 1));
  Type *element = type_element(values_type(place, 0));
  return build(self->rewriter, stored ? &affine_store : &affine_load, .operands = values_of(operands),
               .types = {&element, !stored}, .attrs = ATTRS(map));
}

static Value *build_element(Lowering *self, Value *operand, AffineMap *map) {
  if (!linalg_is_indexed(value_type(operand))) return operand;
  LOCAL_VEC(ValueVec, place);
  build_place(self, operand, map, &place);
  return op_result(build_access(self, NULL, values_of(place)), 0);
}

static void build_iteration(Lowering *self, const AffineMapVec *maps) {
  Op *op = self->op;
  LOCAL_MAP(mapping);
  FOR_EACH(map, *maps)
    map_put(&mapping, linalg_element_of(op, map_index), build_element(self, op_operand(op, map_index), map));
  LOCAL_VEC(ValueVec, places);
  FOR_VALUES(output, linalg_outputs(op))
    build_place(self, output, maps->items[linalg_inputs(op).size + output_index], &places);
  for (Op *scalar = op_body(op, 0)->first; scalar->next; scalar = scalar->next) {
    if (op_is(scalar, &linalg_index))
      map_put(&mapping, op_result(scalar, 0), self->inductions.items[linalg_index_loop(scalar)]);
    else
      rewriter_clone(self->rewriter, scalar, &mapping);
  }
  Values rest = values_of(places);
  FOR_VALUES(yielded, linalg_yielded(op)) {
    size_t size = 1 + type_rank(values_type(rest, 0));
    build_access(self, mapping_value(&mapping, yielded), values_slice(rest, 0, size));
    rest = values_skip(rest, size);
  }
}

static void build_bounds(Lowering *self) {
  LOCAL_VEC(ValueOrAttrVec, sizes);
  linalg_build_loop_sizes(self->rewriter, self->op, &sizes);
  FOR_EACH(size, sizes) {
    vec_push(&self->lower, arith_build_index(self->rewriter, 0));
    vec_push(&self->upper, mixed_to_value(self->rewriter, size));
    vec_push(&self->steps, arith_build_index(self->rewriter, 1));
  }
}

// Where a size cannot bound an affine loop, `scf.for` stands in.
static bool lower(Rewriter *rewriter, Op *op, LoopKind kind) {
  if (!op_region_count(op) || !linalg_methods(op) || !op->operand_count || linalg_is_on_tensors(op)) return false;
  Lowering self = {rewriter, op, .kind = kind};
  LOCAL_NEST(nest, op);
  build_bounds(&self);
  FOR_EACH(upper, self.upper)
    if (kind == LOOPS_AFFINE && !affine_is_dim(upper, affine_scope(op))) self.kind = LOOPS_SEQUENTIAL;
  while (self.inductions.size < nest.iterators.size) open_loop(&self, &nest.iterators);
  build_iteration(&self, &nest.maps);
  vec_free(&self.lower);
  vec_free(&self.upper);
  vec_free(&self.steps);
  vec_free(&self.inductions);
  return rewriter_erase(rewriter, op);
}

static bool lower_to_loops(Rewriter *rewriter, Op *op) { return lower(rewriter, op, LOOPS_SEQUENTIAL); }
static bool lower_to_parallel_loops(Rewriter *rewriter, Op *op) { return lower(rewriter, op, LOOPS_PARALLEL); }
static bool lower_to_affine_loops(Rewriter *rewriter, Op *op) { return lower(rewriter, op, LOOPS_AFFINE); }

static bool is_apply(const Op *op) { return op_is(op, &affine_apply); }

static PassResult run(const Pass *pass, Op *op) {
  PatternFn pattern = pass->def == &linalg_to_loops_pass          ? lower_to_loops
                      : pass->def == &linalg_to_affine_loops_pass ? lower_to_affine_loops
                                                                  : lower_to_parallel_loops;
  return run_patterns_on_chains(op, is_apply, PATTERN_LIST(PATTERN(NULL, pattern)),
                                OPS(&memref_dim, &tensor_dim, &affine_apply));
}

#define LOWERING .dialects = DIALECTS(&linalg_dialect, &scf_dialect), .run = run

const PassDef linalg_to_loops_pass = {"convert-linalg-to-loops", "ConvertLinalgToLoopsPass",
                                      "Lower Linalg operations on memrefs to scf.for", .family = "Linalg", LOWERING};
const PassDef linalg_to_affine_loops_pass = {"convert-linalg-to-affine-loops", "ConvertLinalgToAffineLoopsPass",
                                             "Lower Linalg operations on memrefs to affine.for", .family = "Linalg",
                                             LOWERING};
const PassDef linalg_to_parallel_loops_pass = {
    "convert-linalg-to-parallel-loops", "ConvertLinalgToParallelLoopsPass",
    "Lower Linalg operations on memrefs to scf.parallel, and their reductions to scf.for", .family = "Linalg",
    LOWERING};
