// The cf dialect, with its assertion and its unconditional branch.
#include "dialect/arith/arith.h"
#include "dialect/cf/internal.h"
#include "ir/control_flow.h"
#include "rewrite/build.h"

// assert true -> nothing
static bool erase_true_assertion(Rewriter *rewriter, Op *op) {
  return match_one(value_constant(cf_condition(op))) && rewriter_erase(rewriter, op);
}

// Ending the program counts as a write, which keeps the assertion in its place.
static void assert_effects(UNUSED Op *op, EffectVec *effects) { vec_push(effects, (Effect){.kind = EFFECT_WRITE}); }

const OpDef cf_assert = {
    .name = "cf.assert",
    .signature = "(arg: i1) {msg: String}",
    .format = "$arg `,` $msg attr-dict",
    .patterns = PATTERNS(erase_true_assertion),
    .effects = assert_effects,
};

Jump cf_jump(Op *op, size_t successor) {
  return (Jump){op_successor(op, successor), op_as_branch(op)->operands(op, successor)};
}

Op *cf_build_br(Rewriter *rewriter, Jump to) {
  return build(rewriter, &cf_br, .operands = to.operands, .successors = BLOCKS(to.block));
}

bool cf_replace_with_br(Rewriter *rewriter, Op *op, Jump to) {
  return rewriter_replace_with_op(rewriter, op, cf_build_br(rewriter, to));
}

Use *cf_edge_from_same_test(Op *op) {
  Use *edge = op->block->first_use;
  if (!edge || use_next(edge) || !op_is(use_owner(edge), op_def(op))) return NULL;
  return cf_condition(use_owner(edge)) == cf_condition(op) ? edge : NULL;
}

// Where a block jumps without condition, or NULL. Takes NULL.
static Block *next_block(Block *block) {
  return block && op_is(block->last, &cf_br) ? op_successor(block->last, 0) : NULL;
}

static bool jumps_forever(Block *block) {
  for (Block *ahead = next_block(block); ahead; ahead = next_block(next_block(ahead)), block = next_block(block))
    if (ahead == block) return true;
  return false;
}

// Whether a block does nothing but jump, and its arguments serve only that.
static bool only_jumps(Block *block) {
  if (!op_is(block->first, &cf_br)) return false;
  FOR_VALUES(argument, block_args(block)) {
    FOR_USES(use, argument)
      if (use_owner(use) != block->first) return false;
  }
  return true;
}

bool cf_can_bypass(Block *block) { return only_jumps(block) && !jumps_forever(block); }

// The jump that a block makes when it is entered by `jump`.
static Jump follow(Jump jump, Arena *arena) {
  Jump next = cf_jump(jump.block->first, 0);
  if (!jump.operands.size) return next;
  Value **operands = ARENA_NEW(arena, Value *, next.operands.size);
  FOR_VALUES(passed, next.operands) {
    bool is_forwarded = value_is_argument(passed) && value_block(passed) == jump.block;
    operands[passed_index] = is_forwarded ? values_at(jump.operands, value_index(passed)) : passed;
  }
  return (Jump){next.block, values_array(operands, next.operands.size)};
}

Jump cf_bypass(Jump jump, Arena *arena) {
  if (!cf_can_bypass(jump.block)) return jump;
  while (only_jumps(jump.block)) jump = follow(jump, arena);
  return jump;
}

// br ^b, where nothing else leads to ^b -> the ops of ^b
static bool merge_successor(Rewriter *rewriter, Op *op) {
  Block *block = op->block, *successor = op_successor(op, 0);
  if (successor == block || !block_single_predecessor(successor)) return false;
  LOCAL_VEC(ValueVec, operands);
  values_append(&operands, op_operands(op));
  FOR_EACH(operand, operands)
    if (value_block(operand) == successor) return false;
  rewriter_erase(rewriter, op);
  rewriter_merge_blocks(rewriter, successor, block, values_of(operands));
  return true;
}

// br ^a, where ^a: br ^b -> br ^b
static bool bypass_successor(Rewriter *rewriter, Op *op) {
  if (!cf_can_bypass(op_successor(op, 0))) return false;
  LOCAL_ARENA(arena);
  return cf_replace_with_br(rewriter, op, cf_bypass(cf_jump(op, 0), &arena));
}

static Values br_operands(Op *op, UNUSED size_t successor) { return op_operands(op); }
static void br_set_operands(Op *op, UNUSED size_t successor, Values values) { op_set_operands(op, values); }
static Block *br_taken(Op *op, UNUSED Attr *const *constants) { return op_successor(op, 0); }

const OpDef cf_br = {
    .name = "cf.br",
    .signature = "(destOperands: Any...) ^(dest)",
    .format = "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict",
    .traits = PURE | TERMINATOR,
    .patterns = PATTERNS(merge_successor, bypass_successor),
    .models =
        MODELS(MODEL(BranchInterface, .operands = br_operands, .set_operands = br_set_operands, .taken = br_taken)),
};

const DialectDef cf_dialect = {
    .name = "cf",
    .can_inline = inline_freely,
    .ops = CF_OPS,
    .dependencies = DIALECTS(&arith_dialect),
};
