// `memref.alloca` as stack memory, and the scopes that give it back.
#include "dialect/memref/internal.h"
#include "ir/walk.h"
#include "rewrite/build.h"

static uint64_t saturating_product(uint64_t a, uint64_t b) {
  return b && a > UNKNOWN_BYTES / b ? UNKNOWN_BYTES : a * b;
}

// Elements whose size only a data layout knows count as a descriptor of rank 2.
static uint64_t estimate_bytes(Type *type) {
  enum { OTHER_BYTES = 56 };
  if (type_is_number(type)) return (type_width(type) + 7) / 8;
  if (type->kind == TYPE_COMPLEX) return 2 * estimate_bytes(type_element(type));
  if (!type_is_vector(type)) return OTHER_BYTES;
  return saturating_product((uint64_t)type_element_count(type), estimate_bytes(type_element(type)));
}

static uint64_t alloca_bytes(Op *op) {
  Type *type = op_result_type(op, 0);
  if (op->operand_count || !memref_has_identity_layout(type)) return UNKNOWN_BYTES;
  return saturating_product((uint64_t)type_element_count(type), estimate_bytes(type_element(type)));
}

const StackAllocationInterface memref_alloca_stack = {alloca_bytes};

// Appends the results of the ops of a block that its terminator, or an op inside that, uses.
static void find_yielded(Block *block, ValueVec *yielded) {
  LOCAL_MAP(seen);
  for (Op *op = block->last; op; op = walk_next(block->last, op)) {
    FOR_VALUES(operand, op_operands(op))
      if (value_op(operand) && value_block(operand) == block && map_add(&seen, operand)) vec_push(yielded, operand);
  }
}

static bool is_in_terminator(Use *use, void *terminator) { return op_contains(terminator, use_owner(use)); }

static void enclose_in_scope(Rewriter *outer, Block *block) {
  Op *terminator = block->last;
  Loc loc = op_loc(terminator);
  LOCAL_VEC(ValueVec, yielded);
  LOCAL_VEC(TypeVec, types);
  find_yielded(block, &yielded);
  values_append_types(&types, values_of(yielded));
  Rewriter rewriter = rewriter_at(WITH_LOC(outer, loc), point_before(terminator));
  Op *scope = build(&rewriter, &memref_alloca_scope, .types = types.span);
  FOR_EACH(value, yielded)
    rewriter_replace_uses_if(&rewriter, value, op_result(scope, value_index), is_in_terminator, terminator);
  rewriter_create_block(&rewriter, op_region(scope, 0), NULL, (Types){0});
  while (block->first != scope) rewriter_move(&rewriter, block->first, rewriter.at);
  build(&rewriter, &memref_alloca_scope_return, .operands = values_of(yielded));
}

static uint64_t stack_bytes_in(Region *region) {
  LOCAL_VEC(OpVec, allocations);
  stack_allocations_in(region, &allocations);
  uint64_t sum = 0;
  FOR_EACH(op, allocations) sum += MIN(stack_bytes(op), UNKNOWN_BYTES - sum);
  return sum;
}

void memref_keep_scope(Rewriter *rewriter, Op *loop) {
  if (stack_bytes_in(op_region(loop, 0)) && op_repeats_in_scope(loop)) enclose_in_scope(rewriter, op_body(loop, 0));
}

void memref_scope_copies(Rewriter *rewriter, Op *loop, uint64_t copies) {
  enum { MOST_BYTES_FOR_COPIES = 16 * SMALL_STACK_BYTES };
  if (saturating_product(stack_bytes_in(op_region(loop, 0)), copies) > MOST_BYTES_FOR_COPIES)
    enclose_in_scope(rewriter, op_body(loop, 0));
}
