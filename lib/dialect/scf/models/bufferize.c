// How tensors pass through loops and conditionals as buffers.
#include "dialect/bufferization/transforms/bufferizer.h"
#include "dialect/scf/scf.h"
#include "ir/control_flow.h"
#include "rewrite/build.h"

static bool always(UNUSED Bufferizer *b, UNUSED Value *value) { return true; }
static Use *yielded_use(const Op *op, size_t region, size_t position) {
  return op_use(op_body(op, region)->last, position);
}

// Conditionals and plain regions

static bool rewrite_execute_region(Bufferizer *b, Op *op) {
  return retype_blocks(b, op_region(op, 0)) && retype_op(b, op);
}

static void scf_yield_aliases(Bufferizer *b, Use *operand, AliasVec *aliases) {
  Op *parent = op_parent(use_owner(operand));
  if (!op_is(parent, &scf_for) && !op_is(parent, &scf_while)) yield_aliases(b, operand, aliases);
}

static bool rewrite_yield(Bufferizer *b, Op *op) {
  Op *parent = op_parent(op);
  return pass_buffers(b, op_operands(op),
                      op_is(parent, &scf_while) ? block_args(op_body(parent, SCF_WHILE_BEFORE)) : op_results(parent));
}

// scf.for

static Value *carried_argument(const Op *op, size_t position) { return block_arg(op_body(op, 0), 1 + position); }

static bool surely_runs(Op *op) {
  LOCAL_VEC(LoopBoundsVec, bounds);
  op_as_loop(op)->bounds(op, &bounds);
  uint64_t count;
  return scf_trip_count(bounds.items[0], !op_attr(op, SCF_FOR_UNSIGNED_CMP), &count) && count;
}

static unsigned for_access(Bufferizer *b, Use *operand) {
  bool is_overwritten = surely_runs(use_owner(operand)) &&
                        !value_is_read(b, carried_argument(use_owner(operand), use_index(operand) - LOOP_INITS));
  return is_overwritten ? WRITES : READS | WRITES;
}

static bool for_keeps_buffer(Bufferizer *b, const Op *op, size_t position) {
  return values_share_buffer(b, carried_argument(op, position), yielded_use(op, 0, position)->value);
}

static void for_aliases(Bufferizer *b, Use *operand, AliasVec *aliases) {
  size_t position = use_index(operand) - LOOP_INITS;
  vec_push(aliases, (Alias){operand, op_result(use_owner(operand), position),
                            for_keeps_buffer(b, use_owner(operand), position) ? EQUAL : MAY_OVERLAP});
}

static void for_origins(Bufferizer *b, Value *value, AliasVec *aliases) {
  if (value_op(value)) for_aliases(b, op_use(value_op(value), LOOP_INITS + value_index(value)), aliases);
}

static bool refuse_new_buffer(Op *terminator, size_t position) {
  return op_error(
      terminator,
      "passes on, as value #%zu, another buffer than the loop carries there; that needs 'allow-return-allocs-from-loops'",
      position);
}

static bool verify_for(Bufferizer *b, Op *op) {
  FOR_VALUES(result, op_results(op))
    if (is_tensor(result) && !b->options->loops_may_allocate && !for_keeps_buffer(b, op, result_index))
      return refuse_new_buffer(op_body(op, 0)->last, result_index);
  return true;
}

static bool pass_copy(Bufferizer *b, Use *operand) {
  rewriter_visit(&b->rewriter, use_owner(operand));
  Value *copy = build_tensor_like(b, operand->value, true);
  if (copy) use_set(operand, copy);
  return copy;
}

// The analysis takes the buffers that a loop carries to differ from each other, and from all outside it. So an operand
// of a terminator may share one only with the argument `own`. `seen` holds the families of the other operands.
static bool is_foreign(Bufferizer *b, Use *operand, Value *own, Map *seen) {
  return !buffer_stays_inside(b, operand->value, op_parent_region(use_owner(operand)), own) ||
         !map_add(seen, buffer_family(b, operand->value));
}

static bool copy_foreign_yields(Bufferizer *b, Op *op) {
  LOCAL_MAP(seen);
  FOR_TENSOR_USES(operand, op_body(op, 0)->last)
  if (is_foreign(b, operand, carried_argument(op, use_index(operand)), &seen) && !pass_copy(b, operand)) return false;
  return true;
}

static Type *for_type(Bufferizer *b, Value *value) {
  Op *op = value_owner(value);
  size_t position = value_index(value) - value_is_argument(value);
  return joined_buffer_type(b, carried_argument(op, position),
                            VALUES(op_operand(op, LOOP_INITS + position), yielded_use(op, 0, position)->value));
}

static bool rewrite_for(Bufferizer *b, Op *op) {
  return pass_buffers(b, op_group(op, LOOP_INITS), op_results(op)) && retype_op(b, op);
}

// scf.while

static Values passed_from(const Op *op, size_t region) {
  return region == SCF_WHILE_BEFORE ? scf_condition_args(op_body(op, region)->last) : scf_yielded(op, region);
}

// Whether a region passes on the buffer of its argument at the same position.
static bool region_keeps_buffer(Bufferizer *b, const Op *op, size_t region, size_t position) {
  Values passed = passed_from(op, region), arguments = block_args(op_body(op, region));
  return position < passed.size && position < arguments.size &&
         values_share_buffer(b, values_at(passed, position), values_at(arguments, position));
}

static bool while_keeps_buffer(Bufferizer *b, const Op *op, size_t position) {
  return region_keeps_buffer(b, op, SCF_WHILE_BEFORE, position) &&
         region_keeps_buffer(b, op, SCF_WHILE_AFTER, position);
}

static void while_aliases(Bufferizer *b, Use *operand, AliasVec *aliases) {
  Op *op = use_owner(operand);
  size_t position = use_index(operand);
  if (position < op->result_count && value_type(operand->value) == op_result_type(op, position))
    vec_push(aliases,
             (Alias){operand, op_result(op, position), while_keeps_buffer(b, op, position) ? EQUAL : MAY_OVERLAP});
}

static bool verify_while(Bufferizer *b, Op *op) {
  for (size_t region = SCF_WHILE_BEFORE; region <= SCF_WHILE_AFTER && !b->options->loops_may_allocate; region++) {
    FOR_VALUES(passed, passed_from(op, region))
      if (is_tensor(passed) && !region_keeps_buffer(b, op, region, passed_index))
        return refuse_new_buffer(op_body(op, region)->last, passed_index);
  }
  return true;
}

// The condition passes on copies, so the first region needs buffers of its own only if it writes.
static bool copy_foreign_conditions(Bufferizer *b, Op *op) {
  bool writes = false;
  FOR_VALUES(argument, block_args(op_body(op, SCF_WHILE_BEFORE)))
    writes |= is_tensor(argument) && buffer_is_written(b, argument);
  FOR_TENSOR_USES(operand, op_body(op, SCF_WHILE_AFTER)->last)
  if (writes && !region_keeps_buffer(b, op, SCF_WHILE_AFTER, use_index(operand)) && !pass_copy(b, operand))
    return false;
  FOR_TENSOR_USES(operand, op_body(op, SCF_WHILE_BEFORE)->last)
  if (!while_keeps_buffer(b, op, use_index(operand) - 1) && !pass_copy(b, operand)) return false;
  return true;
}

static Type *while_type(Bufferizer *b, Value *value) {
  Op *op = value_owner(value);
  size_t position = value_index(value);
  if (value_block(value) != op_body(op, SCF_WHILE_BEFORE))
    return buffer_type_of(b, values_at(passed_from(op, SCF_WHILE_BEFORE), position));
  return joined_buffer_type(b, value,
                            VALUES(op_operand(op, position), yielded_use(op, SCF_WHILE_AFTER, position)->value));
}

static bool rewrite_while(Bufferizer *b, Op *op) {
  return pass_buffers(b, op_operands(op), block_args(op_body(op, SCF_WHILE_BEFORE))) && retype_op(b, op);
}

static bool rewrite_condition(Bufferizer *b, Op *op) {
  return pass_buffers(b, scf_condition_args(op), op_results(op_parent(op)));
}

// scf.forall, whose iterations share the buffers of its outputs

static size_t loop_count(const Op *op) { return op_body(op, 0)->arg_count - op->result_count; }

static bool forall_runs_once(Op *op) {
  LOCAL_VEC(LoopBoundsVec, bounds);
  op_as_loop(op)->bounds(op, &bounds);
  uint64_t count;
  FOR_EACH(dimension, bounds)
    if (!scf_trip_count(dimension, true, &count) || count > 1) return false;
  return true;
}

static void forall_aliases(UNUSED Bufferizer *b, Use *operand, AliasVec *aliases) {
  Op *op = use_owner(operand);
  vec_push(aliases, (Alias){operand, op_result(op, use_index(operand) + op->result_count - op->operand_count), EQUAL});
}

static Type *forall_type(Bufferizer *b, Value *value) {
  Op *op = value_owner(value);
  return buffer_type_of(
      b, values_at(op_group(op, LOOP_INITS), value_index(value) - (value_op(value) ? 0 : loop_count(op))));
}

static bool rewrite_forall(Bufferizer *b, Op *op) {
  FOR_TENSOR_USES(operand, op)
  if (!use_buffer(b, operand, NULL)) return false;
  Block *body = op_body(op, 0);
  size_t count = loop_count(op);
  Values buffers = op_group(op, LOOP_INITS);
  Rewriter inside = rewriter_at(&b->rewriter, point_at_start(body));
  FOR_VALUES(buffer, buffers) {
    Value *shared = block_arg(body, count + buffer_index);
    value_replace_uses(shared, build_as(&inside, &bufferization_to_tensor, value_type(shared), buffer));
  }
  block_erase_args(body, count, buffers.size);
  Op *loop = op_create(
      &(OpState){op->info, op_loc(op), op_operands(op), .attrs = op_slots(op), .regions = REGIONS(op_region(op, 0))});
  op_set_group(loop, LOOP_INITS, (Values){0});
  op_set_discardables(loop, op_discardables(op));
  rewriter_insert(&b->rewriter, loop);
  return replace_with_buffers(b, op, buffers);
}

const ExternalModel scf_bufferize_models[] = {
    {&scf_if, SHARED_MODEL(Bufferizable, &yielding_bufferizable)},
    {&scf_index_switch, SHARED_MODEL(Bufferizable, &yielding_bufferizable)},
    {&scf_execute_region, MODEL(Bufferizable, .origins = yielded_origins, .buffer_type = yielded_type,
                                .is_writable = always, .rewrite = rewrite_execute_region, .allows_branches = true)},
    {&scf_yield, MODEL(Bufferizable, READS | ALWAYS_IN_PLACE, .aliases = scf_yield_aliases, .rewrite = rewrite_yield)},
    {&scf_for, MODEL(Bufferizable, .access = for_access, .aliases = for_aliases, .origins = for_origins,
                     .is_writable = always, .verify = verify_for, .insert_copies = copy_foreign_yields,
                     .buffer_type = for_type, .rewrite = rewrite_for)},
    {&scf_while,
     MODEL(Bufferizable, READS | WRITES, .aliases = while_aliases, .is_writable = always, .verify = verify_while,
           .insert_copies = copy_foreign_conditions, .buffer_type = while_type, .rewrite = rewrite_while)},
    {&scf_condition, MODEL(Bufferizable, READS | ALWAYS_IN_PLACE, .rewrite = rewrite_condition)},
    {&scf_forall, MODEL(Bufferizable, READS | WRITES, .aliases = forall_aliases, .is_writable = always,
                        .buffer_type = forall_type, .rewrite = rewrite_forall, .runs_once = forall_runs_once)},
    {0},
};
