// Removes the operands and results that a `linalg.generic` repeats or does not need.
#include "dialect/linalg/transforms/transforms.h"
#include "interfaces/effects.h"

enum { DROPPED = -1 };

// Whether the result of an output is unused, and its element is at most passed through.
static bool is_dead_output(const Op *op, size_t result) {
  Value *element = linalg_element_of(op, linalg_inputs(op).size + result);
  if (value_is_used(op_result(op, result))) return false;
  return !value_is_used(element) || (value_has_one_use(element) && values_at(linalg_yielded(op), result) == element);
}

// Whether the loops keep their ranges without this operand and those that `kept_as` has dropped or merged.
static bool can_drop(const Nest *nest, Ints kept_as, size_t operand) {
  LOCAL_VEC(AffineMapVec, maps);
  FOR_EACH(map, nest->maps)
    if (map_index > operand || (map_index < operand && kept_as.items[map_index] == (int64_t)map_index))
      vec_push(&maps, map);
  return maps.size ? linalg_maps_give_ranges(&maps) : !nest->iterators.size;
}

// The operand that stands for this one from now on: itself, an equal one before it, or DROPPED.
static int64_t choose_operand(const Op *op, const Nest *nest, Ints kept_as, size_t operand, bool is_repeated) {
  size_t input_count = linalg_inputs(op).size;
  bool is_input = operand < input_count;
  if (!is_input && !op->result_count) return (int64_t)operand;
  if ((is_input ? !linalg_reads(op, operand) : is_dead_output(op, operand - input_count)) &&
      can_drop(nest, kept_as, operand))
    return DROPPED;
  if (!is_repeated || (!is_input && linalg_reads(op, operand))) return (int64_t)operand;
  for (size_t other = is_input ? 0 : input_count; other < operand; other++) {
    if (kept_as.items[other] != (int64_t)other || op_operand(op, other) != op_operand(op, operand) ||
        nest->maps.items[other] != nest->maps.items[operand])
      continue;
    if (is_input ||
        values_at(linalg_yielded(op), other - input_count) == values_at(linalg_yielded(op), operand - input_count))
      return (int64_t)other;
  }
  return (int64_t)operand;
}

// Moves the body of `op` to `slim`, which has the operands that `kept_as` keeps, and replaces `op`.
static void move_body(Rewriter *rewriter, Op *op, Op *slim, Ints kept_as) {
  Block *body = linalg_add_body(op_region(slim, 0), op_operands(slim), true);
  size_t input_count = linalg_inputs(op).size, next = 0;
  LOCAL_VEC(ValueVec, elements);
  LOCAL_VEC(ValueVec, yielded);
  FOR_EACH(kept, kept_as) {
    bool stays = kept == (int64_t)kept_index;
    vec_push(&elements, stays ? block_arg(body, next++) : kept == DROPPED ? NULL : elements.items[kept]);
    if (kept_index < input_count || kept == DROPPED) continue;
    if (stays) vec_push(&yielded, values_at(linalg_yielded(op), kept_index - input_count));
    if (op->result_count)
      rewriter_replace_uses(rewriter, op_result(op, kept_index - input_count),
                            op_result(slim, value_index(vec_last(&elements)) - linalg_inputs(slim).size));
  }
  op_set_operands(op_body(op, 0)->last, values_of(yielded));
  FOR_EACH(element, elements)
    if (element) rewriter_replace_uses(rewriter, linalg_element_of(op, element_index), element);
  rewriter_merge_blocks(rewriter, op_body(op, 0), body, (Values){0});
  rewriter_erase(rewriter, op);
}

bool remove_spare_operands(Rewriter *rewriter, Op *op) {
  LOCAL_NEST(nest, op);
  LOCAL_VEC(IntVec, kept_as);
  LOCAL_GENERIC_PARTS(parts);
  LOCAL_MAP(seen);
  FOR_VALUES(operand, op_operands(op)) {
    vec_push(&kept_as, choose_operand(op, &nest, kept_as.span, operand_index, !map_add(&seen, operand)));
    if (vec_last(&kept_as) != (int64_t)operand_index) continue;
    generic_add_output(&parts, operand, nest.maps.items[operand_index]);
    parts.input_count += operand_index < linalg_inputs(op).size;
  }
  if (parts.operands.size == op->operand_count || (parts.operands.size && !generic_parts_agree(&parts))) return false;
  Op *slim = linalg_build_generic(rewriter, &parts, &nest.iterators);
  op_set_discardables(slim, op_discardables(op));
  op_set_attr(slim, LINALG_GENERIC_DOC, op_attr(op, LINALG_GENERIC_DOC));
  op_set_attr(slim, LINALG_GENERIC_LIBRARY_CALL, op_attr(op, LINALG_GENERIC_LIBRARY_CALL));
  move_body(rewriter, op, slim, kept_as.span);
  return true;
}

// generic outs(y) { ^(b): yield f(b) } -> generic outs(y) { ^(b): yield b }, where that result is unused
bool remove_unused_cycles(Rewriter *rewriter, Op *op) {
  bool changed = false;
  FOR_VALUES(result, op_results(op)) {
    Value *element = linalg_element_of(op, linalg_inputs(op).size + result_index);
    Value *yielded = values_at(linalg_yielded(op), result_index);
    if (value_is_used(result) || !value_has_one_use(element) || !value_has_one_use(yielded)) continue;
    Op *update = use_owner(element->first_use);
    if (update == value_op(yielded) && update->result_count == 1 && op_is_effect_free(update))
      changed = rewriter_replace_with_value(rewriter, update, element);
  }
  return changed && rewriter_modified(rewriter, op);
}
