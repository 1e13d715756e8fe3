// Canonicalization of `scf.if`.
#include "dialect/scf/internal.h"
#include "ir/walk.h"
#include "rewrite/build.h"
#include "rewrite/flow_patterns.h"

enum { SIDE_COUNT = 2 };

// An `scf.if` whose regions are still empty.
static Op *build_if(Rewriter *rewriter, Value *condition, Types types) {
  return build(rewriter, &scf_if, .operands = VALUES(condition), .types = types);
}

static Value *build_select(Rewriter *rewriter, Op *op, Value *if_true, Value *if_false) {
  return build_from(rewriter, &arith_select, scf_tested(op), if_true, if_false);
}

static Value *yielded_at(const Op *op, size_t side, size_t index) { return op_operand(op_body(op, side)->last, index); }

// Moves the block of `from`, if any, behind what `region` holds; the two yields become one.
static void append_side(Rewriter *rewriter, Region *region, Region *from) {
  if (region_is_empty(region) || region_is_empty(from)) {
    region_splice(region, NULL, from);
    return;
  }
  Block *block = region->first;
  Op *first_yield = block->last, *second_yield = from->first->last;
  rewriter_merge_blocks(rewriter, from->first, block, (Values){0});
  LOCAL_VEC(ValueVec, yielded);
  values_append(&yielded, op_operands(first_yield));
  values_append(&yielded, op_operands(second_yield));
  rewriter->at = point_at_end(block);
  build(WITH_LOC(rewriter, op_loc(second_yield)), &scf_yield, .operands = values_of(yielded));
  rewriter_erase(rewriter, first_yield);
  rewriter_erase(rewriter, second_yield);
}

// Within `later`, which run when the same sides of `op` do, a result of `op` is what that side yields.
static void forward_yields(Rewriter *rewriter, Op *op, Region *const later[SIDE_COUNT]) {
  FOR_VALUES(result, op_results(op)) {
    FOR_USES_SAFE(use, result) {
      for (size_t side = 0; side < SIDE_COUNT; side++)
        if (region_contains(later[side], op_parent_region(use_owner(use))))
          rewriter_set_use(rewriter, use, yielded_at(op, side, result_index));
    }
  }
}

static bool tests_opposite(const Op *a, const Op *b) {
  return scf_negated(scf_tested(a)) == scf_tested(b) || scf_negated(scf_tested(b)) == scf_tested(a);
}

// Combining rebuilds all results. So an op that has many waits for a neighbour of like size, and each result is rebuilt
// a logarithmic number of times. At the end of a block, the last one need not wait to join a larger one.
static bool sizes_suit(const Op *first, const Op *second) {
  enum { FEW_RESULTS = 128 };
  size_t more = MAX(first->result_count, second->result_count);
  size_t fewer = MIN(first->result_count, second->result_count);
  return more < FEW_RESULTS || more <= 2 * fewer || (more == first->result_count && op_has(second->next, TERMINATOR));
}

static bool can_combine(const Op *first, const Op *second) {
  return op_is(first, &scf_if) && op_is(second, &scf_if) &&
         (scf_tested(first) == scf_tested(second) || tests_opposite(first, second)) && sizes_suit(first, second);
}

// if c { a } else { b }; if c { x } else { y } -> if c { a; x } else { b; y }, and likewise with c and !c
static bool combine_with_previous(Rewriter *rewriter, Op *op) {
  Op *previous = op->prev;
  if (!can_combine(previous, op)) return false;
  bool is_opposite = tests_opposite(previous, op);
  Region *later[SIDE_COUNT] = {op_region(op, is_opposite ? SCF_IF_ELSE_REGION : SCF_IF_THEN_REGION),
                               op_region(op, is_opposite ? SCF_IF_THEN_REGION : SCF_IF_ELSE_REGION)};
  forward_yields(rewriter, previous, later);

  LOCAL_VEC(TypeVec, types);
  values_append_types(&types, op_results(previous));
  values_append_types(&types, op_results(op));
  Op *combined = build_if(rewriter, scf_tested(previous), types.span);
  for (size_t side = 0; side < SIDE_COUNT; side++) {
    region_splice(op_region(combined, side), NULL, op_region(previous, side));
    append_side(rewriter, op_region(combined, side), later[side]);
  }
  size_t count = previous->result_count;
  rewriter_replace(rewriter, previous, values_slice(op_results(combined), 0, count));
  return rewriter_replace(rewriter, op, values_skip(op_results(combined), count));
}

// Whether each result that `op` takes from `inner` is the same whichever of the two conditions fails.
static bool else_sides_agree(Op *op, Op *inner) {
  FOR_VALUES(yielded, scf_yielded(op, SCF_IF_THEN_REGION)) {
    if (value_op(yielded) == inner && yielded_at(inner, SCF_IF_ELSE_REGION, value_index(yielded)) !=
                                          yielded_at(op, SCF_IF_ELSE_REGION, yielded_index))
      return false;
  }
  return true;
}

// if a { if b { x } } -> if a & b { x }. Results that come from outside become selects.
static bool combine_with_nested(Rewriter *rewriter, Op *op) {
  Op *inner = op_body(op, SCF_IF_THEN_REGION)->first;
  if (!op_is(inner, &scf_if) || inner->next->next || !scf_only_yields(op_body(op, SCF_IF_ELSE_REGION)) ||
      !scf_only_yields(op_body(inner, SCF_IF_ELSE_REGION)) || !else_sides_agree(op, inner))
    return false;
  Loc loc = op_loc(op);
  LOCAL_VEC(TypeVec, types);
  values_append_types(&types, op_results(op));
  Value *both = build_from(rewriter, &arith_andi, scf_tested(op), scf_tested(inner));
  Op *combined = build_if(rewriter, both, types.span);

  LOCAL_VEC(ValueVec, results);
  LOCAL_VEC(ValueVec, then_values);
  rewriter->at = point_before(combined);
  FOR_VALUES(yielded, scf_yielded(op, SCF_IF_THEN_REGION)) {
    bool is_inner = value_op(yielded) == inner;
    vec_push(&then_values, is_inner ? yielded_at(inner, SCF_IF_THEN_REGION, value_index(yielded)) : yielded);
    vec_push(&results, is_inner
                           ? op_result(combined, yielded_index)
                           : build_select(rewriter, op, yielded, yielded_at(op, SCF_IF_ELSE_REGION, yielded_index)));
  }
  Block *then = region_add_block(op_region(combined, SCF_IF_THEN_REGION), (Types){0}, loc);
  rewriter_merge_blocks(rewriter, op_body(inner, SCF_IF_THEN_REGION), then, (Values){0});
  scf_replace_terminator(rewriter, then, values_of(then_values));
  if (op->result_count) {
    rewriter_create_block(rewriter, op_region(combined, SCF_IF_ELSE_REGION), NULL, (Types){0});
    build(rewriter, &scf_yield, .operands = scf_yielded(op, SCF_IF_ELSE_REGION));
  }
  return rewriter_replace(rewriter, op, values_of(results));
}

// Looks through the op for no longer than the value has uses, so that many ifs on one condition stay cheap. A large op
// that is about to be combined with the next has its turn after that.
static bool may_use_inside(Op *op, Value *value) {
  enum { LARGE = 64 };
  const Use *pace = value->first_use;
  size_t seen = 0;
  FOR_NESTED(inner, op) {
    if (++seen == LARGE && can_combine(op, op->next)) return false;
    pace = use_next(pace);
    if (!pace || values_find(op_operands(inner), value) >= 0) return true;
  }
  return false;
}

// Appends uses of a value, among them all inside `op`. It looks through the op if that is far less work.
static void find_uses_near(Op *op, Value *value, UseVec *uses) {
  enum { HEAD_START = 64 };
  const Use *pace = value->first_use;
  for (size_t i = 0; pace && i < HEAD_START; i++) pace = use_next(pace);
  for (Op *inner = op_first_child(op); pace && inner; inner = walk_next(op, inner)) {
    FOR_VALUES(operand, op_operands(inner))
      if (operand == value) vec_push(uses, op_use(inner, operand_index));
    pace = use_next(pace);
  }
  if (pace) {
    for (size_t i = 0; i < uses->size / 2; i++) SWAP(uses->items[i], uses->items[uses->size - 1 - i]);
    return;
  }
  uses->size = 0;
  FOR_USES(use, value) vec_push(uses, use);
}

// if c { use(c) } else { use(c) } -> if c { use(true) } else { use(false) }
static bool propagate_condition(Rewriter *rewriter, Op *op) {
  Value *condition = scf_tested(op), *known[SIDE_COUNT] = {0};
  if (value_has_one_use(condition) || value_constant(condition) || !may_use_inside(op, condition)) return false;
  LOCAL_VEC(UseVec, uses);
  find_uses_near(op, condition, &uses);
  FOR_EACH(use, uses) {
    for (size_t side = 0; side < SIDE_COUNT && use_owner(use)->block != op->block; side++) {
      if (!region_contains(op_region(op, side), op_parent_region(use_owner(use)))) continue;
      if (!known[side]) known[side] = arith_build_bool(rewriter, side == SCF_IF_THEN_REGION);
      rewriter_set_use(rewriter, use, known[side]);
    }
  }
  return known[SCF_IF_THEN_REGION] || known[SCF_IF_ELSE_REGION];
}

static bool is_computed_inside(const Op *op, size_t result) {
  return value_block(yielded_at(op, SCF_IF_THEN_REGION, result)) == op_body(op, SCF_IF_THEN_REGION) ||
         value_block(yielded_at(op, SCF_IF_ELSE_REGION, result)) == op_body(op, SCF_IF_ELSE_REGION);
}

// r = if c { yield x } else { yield y }, with x and y from outside -> r = select c, x, y
static bool select_outer_values(Rewriter *rewriter, Op *op) {
  LOCAL_VEC(TypeVec, types);
  FOR_VALUES(result, op_results(op))
    if (is_computed_inside(op, result_index)) vec_push(&types, value_type(result));
  if (types.size == op->result_count) return false;

  Op *rest = build_if(rewriter, scf_tested(op), types.span);
  LOCAL_VEC(ValueVec, results);
  LOCAL_VEC(ValueVec, then_values);
  LOCAL_VEC(ValueVec, else_values);
  rewriter->at = point_before(rest);
  FOR_VALUES(x, scf_yielded(op, SCF_IF_THEN_REGION)) {
    Value *y = yielded_at(op, SCF_IF_ELSE_REGION, x_index);
    if (is_computed_inside(op, x_index)) {
      vec_push(&results, op_result(rest, then_values.size));
      vec_push(&then_values, x);
      vec_push(&else_values, y);
    } else {
      vec_push(&results, x == y ? x : build_select(rewriter, op, x, y));
    }
  }
  for (size_t side = 0; side < SIDE_COUNT; side++) region_splice(op_region(rest, side), NULL, op_region(op, side));
  scf_replace_terminator(rewriter, op_body(rest, SCF_IF_THEN_REGION), values_of(then_values));
  scf_replace_terminator(rewriter, op_body(rest, SCF_IF_ELSE_REGION), values_of(else_values));
  return rewriter_replace(rewriter, op, values_of(results));
}

// if c { a } else {} -> if c { a }
static bool remove_empty_else(Rewriter *rewriter, Op *op) {
  if (op->result_count || !op_body(op, SCF_IF_ELSE_REGION) || !scf_only_yields(op_body(op, SCF_IF_ELSE_REGION)))
    return false;
  Op *copy = rewriter_insert(rewriter, op_clone_without_regions(op, NULL));
  region_splice(op_region(copy, SCF_IF_THEN_REGION), NULL, op_region(op, SCF_IF_THEN_REGION));
  return rewriter_erase(rewriter, op);
}

// if true { a } else { b } -> a
static bool take_constant_side(Rewriter *rewriter, Op *op) {
  Attr *condition = value_constant(scf_tested(op));
  if (!attr_is_bool(condition)) return false;
  Block *taken = op_body(op, attr_bool_value(condition) ? SCF_IF_THEN_REGION : SCF_IF_ELSE_REGION);
  return taken ? scf_replace_with_block(rewriter, op, taken, (Values){0}) : rewriter_erase(rewriter, op);
}

// if c { yield true } else { yield false } -> c, and the other way round -> !c
static bool yield_condition(Rewriter *rewriter, Op *op) {
  bool changed = false;
  FOR_VALUES(result, op_results(op)) {
    if (!type_is_bool(value_type(result)) || !value_is_used(result)) continue;
    Attr *x = value_constant(yielded_at(op, SCF_IF_THEN_REGION, result_index)),
         *y = value_constant(yielded_at(op, SCF_IF_ELSE_REGION, result_index));
    if (!attr_is_bool(x) || !attr_is_bool(y) || x == y) continue;
    Value *replacement = scf_tested(op);
    if (attr_bool_value(y))
      replacement = build_from(rewriter, &arith_xori, replacement, arith_build_bool(rewriter, true));
    rewriter_replace_uses(rewriter, result, replacement);
    changed = true;
  }
  return changed;
}

const PatternDef scf_if_patterns[] =
    PATTERN_ROWS(combine_with_previous, combine_with_nested, propagate_condition, select_outer_values,
                 remove_empty_else, take_constant_side, yield_condition, flow_simplify);
