// Fuses adjacent `scf.parallel` loops over the same range, where each iteration needs only its counterpart.
#include "analysis/alias.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/transforms/internal.h"
#include "interfaces/effects.h"
#include "ir/equivalence.h"
#include "ir/walk.h"
#include "rewrite/build.h"

// Loops stay apart if one has more ops, or if they have more pairs of accesses. That keeps a long chain linear.
enum { OP_LIMIT = 2048, PAIR_LIMIT = 1 << 16 };

static bool is_store(const Op *op) { return op_is(op, &memref_store); }
static Value *accessed(const Op *access) { return op_operand(access, is_store(access)); }
static Values indices(const Op *access) { return values_skip(op_operands(access), is_store(access) + 1); }

// Appends the loads and stores of a loop. Fails if it has other effects that order could matter to, or parallel loops.
static bool find_accesses(Op *loop, OpVec *accesses) {
  size_t count = 0;
  FOR_NESTED(op, loop) {
    LOCAL_VEC(EffectVec, effects);
    if (op_is(op, &scf_parallel) || ++count > OP_LIMIT) return false;
    if (is_store(op) || op_is(op, &memref_load)) {
      vec_push(accesses, op);
      continue;
    }
    if (!op_effects(op, &effects) && !op_has(op, RECURSIVE_EFFECTS) && !op_is_assumed_harmless(op)) return false;
    FOR_EACH(effect, effects) {
      Op *source = effect.value ? value_op(memref_root(effect.value)) : NULL;
      if (!op_is_allocation(source) || !op_contains(loop, source)) return false;
    }
  }
  return true;
}

typedef struct Pair {
  Op *first, *second;
} Pair;

static bool is_same_value(Pair loops, Value *a, Value *b) {
  return a == b || (value_is_argument(a) && value_block(a) == op_body(loops.first, 0) &&
                    b == block_arg(op_body(loops.second, 0), value_index(a)));
}

static bool is_same_index(Pair loops, Value *a, Value *b) {
  if (is_same_value(loops, a, b)) return true;
  Op *first = value_op(a), *second = value_op(b);
  if (!first || !second || value_index(a) != value_index(b) || op_region_count(first) || !op_is_effect_free(first) ||
      first->operand_count != second->operand_count || !op_shells_equal(first, second, IGNORE_LOCATIONS))
    return false;
  FOR_VALUES(operand, op_operands(first))
    if (!is_same_value(loops, operand, op_operand(second, operand_index))) return false;
  return true;
}

// Whether no other iteration stores to its element. For a store that every iteration makes, that would be a race.
static bool owns_element(Op *store, Op *loop) {
  if (op_parent(store) == loop) return true;
  FOR_VALUES(induction, block_args(op_body(loop, 0)))
    if (values_find(indices(store), induction) < 0) return false;
  return true;
}

static bool stays_in_iteration(Pair loops, Op *a, Op *b) {
  if (!is_store(a) && !is_store(b)) return true;
  // As in MLIR, arguments count as distinct only between two stores.
  bool are_apart = is_store(a) && is_store(b) ? !memref_may_alias(accessed(a), accessed(b))
                                              : memref_never_alias(accessed(a), accessed(b));
  if (are_apart) return true;
  if (accessed(a) != accessed(b)) return false;
  FOR_VALUES(index, indices(a))
    if (!is_same_index(loops, index, values_at(indices(b), index_index))) return false;
  return is_store(a) ? owns_element(a, loops.first) : owns_element(b, loops.second);
}

static Values range_of(Op *loop) {
  return values_slice(op_operands(loop), 0, loop->operand_count - loop->result_count);
}

static bool can_fuse(Pair loops) {
  if (!values_equal(range_of(loops.first), range_of(loops.second))) return false;
  FOR_VALUES(result, op_results(loops.first)) {
    FOR_USES(use, result) {
      Op *user = block_ancestor_of(loops.second->block, use_owner(use));
      if (user && !op_is_before(loops.second, user)) return false;
    }
  }
  LOCAL_VEC(OpVec, first);
  LOCAL_VEC(OpVec, second);
  if (!find_accesses(loops.first, &first) || !find_accesses(loops.second, &second) ||
      first.size * second.size > PAIR_LIMIT)
    return false;
  FOR_EACH(a, first)
    FOR_EACH(b, second)
      if (!stays_in_iteration(loops, a, b)) return false;
  return true;
}

static Op *fuse(Pair loops) {
  Rewriter rewriter = rewriter_before(loops.second);
  LOCAL_VEC(ValueVec, operands);
  values_append(&operands, op_operands(loops.first));
  values_append(&operands, op_group(loops.second, LOOP_INITS));
  int64_t rank = op_body(loops.first, 0)->arg_count;
  LOCAL_VEC(TypeVec, types);
  values_append_types(&types, values_skip(values_of(operands), range_of(loops.first).size));
  Op *fused = build(&rewriter, &scf_parallel, .operands = values_of(operands), .types = types.span,
                    .segments = INTS(rank, rank, rank, (int64_t)types.size));
  scf_parallel.add_blocks(fused);
  Block *body = op_body(fused, 0);
  Op *parts[] = {loops.first, loops.second}, *reduces[COUNT(parts)];
  LOCAL_VEC(RegionVec, reductions);
  operands.size = 0;
  for (size_t i = 0; i < COUNT(parts); i++) {
    reduces[i] = op_body(parts[i], 0)->last;
    rewriter_merge_blocks(&rewriter, op_body(parts[i], 0), body, block_args(body));
    rewriter_replace(&rewriter, parts[i], values_slice(op_results(fused), operands.size, parts[i]->result_count));
    values_append(&operands, op_operands(reduces[i]));
    FOR_REGIONS(region, reduces[i]) vec_push(&reductions, region);
  }
  rewriter.at = point_at_end(body);
  build(WITH_LOC(&rewriter, op_loc(reduces[1])), &scf_reduce, .operands = values_of(operands),
        .regions = reductions.span);
  for (size_t i = 0; i < COUNT(parts); i++) op_erase(reduces[i]);
  return fused;
}

static WalkResult fuse_inside(Op *parent, UNUSED void *user) {
  FOR_REGIONS(region, parent) {
    FOR_BLOCKS(block, region) {
      Op *previous = NULL;
      FOR_OPS_SAFE(op, block) {
        if (op_is(op, &scf_parallel))
          previous = previous && can_fuse((Pair){previous, op}) ? fuse((Pair){previous, op}) : op;
        else if (previous && (op_region_count(op) || !op_is_effect_free(op)))
          previous = NULL;
      }
    }
  }
  return WALK_ADVANCE;
}

static PassResult run(UNUSED const Pass *pass, Op *root) {
  op_walk(root, POST_ORDER, fuse_inside, NULL);
  return PASS_CHANGED;
}

const PassDef scf_parallel_fusion_pass = {
    "scf-parallel-loop-fusion",
    "SCFParallelLoopFusion",
    "Fuse adjacent `scf.parallel` loops over the same range",
    .family = "SCF",
    .run = run,
};
