// The conditional branch.
#include "dialect/arith/arith.h"
#include "dialect/cf/internal.h"
#include "dialect/ub/ub.h"
#include "ir/control_flow.h"
#include "rewrite/build.h"

Op *cf_build_cond_br(Rewriter *rewriter, Value *condition, Jump if_true, Jump if_false) {
  LOCAL_VEC(ValueVec, operands);
  vec_push(&operands, condition);
  values_append(&operands, if_true.operands);
  values_append(&operands, if_false.operands);
  return build(rewriter, &cf_cond_br, .operands = values_of(operands),
               .successors = BLOCKS(if_true.block, if_false.block),
               .segments = INTS(1, if_true.operands.size, if_false.operands.size));
}

static bool verify_cond_br(Op *op) {
  Attr *weights = op_attr(op, CF_COND_BR_BRANCH_WEIGHTS);
  if (!weights || !attr_array_size(weights)) return true;
  if (attr_array_size(weights) != 2)
    return op_error(op, "needs a weight for each of its 2 successors, but has %zu", attr_array_size(weights));
  return attr_i32s(weights)[CF_COND_BR_TRUE_DEST] || attr_i32s(weights)[CF_COND_BR_FALSE_DEST] ||
         op_error(op, "needs a weight that is not zero");
}

static size_t side_taken(Attr *condition) {
  return attr_bool_value(condition) ? CF_COND_BR_TRUE_DEST : CF_COND_BR_FALSE_DEST;
}

// cond_br true, ^a, ^b -> br ^a
static bool take_constant_side(Rewriter *rewriter, Op *op) {
  Attr *condition = value_constant(cf_condition(op));
  return attr_is_bool(condition) && cf_replace_with_br(rewriter, op, cf_jump(op, side_taken(condition)));
}

// cond_br c, ^a, ^b, where ^a: br ^x -> cond_br c, ^x, ^b
static bool bypass_successors(Rewriter *rewriter, Op *op) {
  if (!cf_can_bypass(op_successor(op, CF_COND_BR_TRUE_DEST)) && !cf_can_bypass(op_successor(op, CF_COND_BR_FALSE_DEST)))
    return false;
  LOCAL_ARENA(arena);
  Jump if_true = cf_bypass(cf_jump(op, CF_COND_BR_TRUE_DEST), &arena),
       if_false = cf_bypass(cf_jump(op, CF_COND_BR_FALSE_DEST), &arena);
  Op *branch = cf_build_cond_br(rewriter, cf_condition(op), if_true, if_false);
  op_set_attr(branch, CF_COND_BR_BRANCH_WEIGHTS, op_attr(op, CF_COND_BR_BRANCH_WEIGHTS));
  return rewriter_replace_with_op(rewriter, op, branch);
}

// cond_br c, ^a(x), ^a(x) -> br ^a(x)
// cond_br c, ^a(x), ^a(y), where no other block leads to ^a -> br ^a(select c, x, y)
static bool join_equal_successors(Rewriter *rewriter, Op *op) {
  if (op_successor(op, CF_COND_BR_TRUE_DEST) != op_successor(op, CF_COND_BR_FALSE_DEST)) return false;
  Jump if_true = cf_jump(op, CF_COND_BR_TRUE_DEST), if_false = cf_jump(op, CF_COND_BR_FALSE_DEST);
  if (!values_equal(if_true.operands, if_false.operands) && !block_unique_predecessor(if_true.block)) return false;
  LOCAL_VEC(ValueVec, operands);
  FOR_VALUES(x, if_true.operands) {
    Value *y = values_at(if_false.operands, x_index);
    vec_push(&operands, x == y ? x : build_from(rewriter, &arith_select, cf_condition(op), x, y));
  }
  return cf_replace_with_br(rewriter, op, (Jump){if_true.block, values_of(operands)});
}

// cond_br c, ^a, ^b, reached only when c holds -> br ^a
static bool repeat_decision(Rewriter *rewriter, Op *op) {
  Use *edge = cf_edge_from_same_test(op);
  return edge && cf_replace_with_br(rewriter, op, cf_jump(op, use_successor_index(edge)));
}

// Whether a value has far more uses than a block has ops. It takes time for the fewer of the two.
static bool uses_outnumber_ops(const Value *value, const Block *block) {
  enum { HEAD_START = 64 };
  const Use *use = value->first_use;
  for (size_t i = 0; use && i < HEAD_START; i++) use = use_next(use);
  for (const Op *op = block->first; use && op; op = op->next) use = use_next(use);
  return use != NULL;
}

static void find_uses_in(Block *block, Value *value, UseVec *uses) {
  if (!uses_outnumber_ops(value, block)) {
    FOR_USES(use, value)
      if (use_owner(use)->block == block) vec_push(uses, use);
    return;
  }
  FOR_OPS_REVERSE_SAFE(op, block) {
    for (size_t i = op->operand_count; i--;)
      if (op_operand(op, i) == value) vec_push(uses, op_use(op, i));
  }
}

static bool propagate_into(Rewriter *rewriter, Op *op, size_t side) {
  Block *successor = op_successor(op, side);
  if (!block_single_predecessor(successor)) return false;
  LOCAL_VEC(UseVec, uses);
  find_uses_in(successor, cf_condition(op), &uses);
  if (!uses.size) return false;
  Value *known = arith_build_bool(rewriter, side == CF_COND_BR_TRUE_DEST);
  FOR_EACH(use, uses) rewriter_set_use(rewriter, use, known);
  return true;
}

// cond_br c, ^a, ^b: in ^a, if nothing else leads there, c -> true; in ^b likewise false
static bool propagate_condition(Rewriter *rewriter, Op *op) {
  bool changed = propagate_into(rewriter, op, CF_COND_BR_TRUE_DEST);
  return propagate_into(rewriter, op, CF_COND_BR_FALSE_DEST) || changed;
}

// cond_br c, ^a, ^b, where ^a: unreachable -> br ^b
static bool avoid_unreachable(Rewriter *rewriter, Op *op) {
  if (op_is(op_successor(op, CF_COND_BR_TRUE_DEST)->first, &ub_unreachable))
    return cf_replace_with_br(rewriter, op, cf_jump(op, CF_COND_BR_FALSE_DEST));
  return op_is(op_successor(op, CF_COND_BR_FALSE_DEST)->first, &ub_unreachable) &&
         cf_replace_with_br(rewriter, op, cf_jump(op, CF_COND_BR_TRUE_DEST));
}

static Values side_operands(Op *op, size_t side) { return op_group(op, CF_COND_BR_TRUE_DEST_OPERANDS + side); }
static void set_side_operands(Op *op, size_t side, Values values) {
  op_set_group(op, CF_COND_BR_TRUE_DEST_OPERANDS + side, values);
}
static Block *taken(Op *op, Attr *const *constants) {
  return attr_is_bool(constants[CF_CONDITION]) ? op_successor(op, side_taken(constants[CF_CONDITION])) : NULL;
}

const OpDef cf_cond_br = {
    .name = "cf.cond_br",
    .signature = "(condition: i1, trueDestOperands: Any..., falseDestOperands: Any...) {branch_weights: I32Array?}"
                 "^(trueDest, falseDest)",
    .format = "$condition (`weights` `(` $branch_weights^ `)`)? `,`"
              "$trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,`"
              "$falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict",
    .traits = PURE | TERMINATOR,
    .verify = verify_cond_br,
    .patterns = PATTERNS(take_constant_side, bypass_successors, join_equal_successors, repeat_decision,
                         propagate_condition, avoid_unreachable),
    .models =
        MODELS(MODEL(BranchInterface, .operands = side_operands, .set_operands = set_side_operands, .taken = taken)),
};
