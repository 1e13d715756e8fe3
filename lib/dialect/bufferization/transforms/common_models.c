// The models that follow from the other interfaces of an op, and the methods that several models share.
#include "analysis/value_flow.h"
#include "dialect/bufferization/transforms/bufferizer.h"
#include "ir/control_flow.h"

bool leave_as_is(UNUSED Bufferizer *b, UNUSED Op *op) { return true; }

// Destinations

// The position of an operand among the inits of its op, or -1.
static int64_t init_position(const Use *operand) {
  const DestinationInterface *methods = op_model(use_owner(operand), DestinationInterface);
  Values inits = methods->inits(use_owner(operand));
  if (!inits.size) return -1;
  int64_t position = operand - values_use(inits, 0);
  return position >= 0 && position < inits.size ? position : -1;
}

void destination_aliases(UNUSED Bufferizer *b, Use *operand, AliasVec *aliases) {
  int64_t position = init_position(operand);
  if (position >= 0) vec_push(aliases, (Alias){operand, op_result(use_owner(operand), (size_t)position), EQUAL});
}

void result_is_source(UNUSED Bufferizer *b, Use *operand, AliasVec *aliases) {
  if (!use_index(operand)) vec_push(aliases, (Alias){operand, op_result(use_owner(operand), 0), EQUAL});
}

unsigned overwriting_access(UNUSED Bufferizer *b, Use *operand) { return use_index(operand) ? WRITES : READS; }

static unsigned destination_access(UNUSED Bufferizer *b, Use *operand) {
  return init_position(operand) < 0 ? READS : READS | WRITES;
}

const Bufferizable destination_bufferizable = {
    .access = destination_access, .aliases = destination_aliases, .rewrite = rewrite_on_buffers};

// Branches

static void branch_aliases(UNUSED Bufferizer *b, Use *operand, AliasVec *aliases) {
  LOCAL_VEC(ValueVec, receivers);
  operand_receivers(operand, &receivers);
  FOR_EACH(argument, receivers) vec_push(aliases, (Alias){operand, argument, MAY_BE_EQUAL});
}

void branch_origins(UNUSED Bufferizer *b, Value *argument, AliasVec *aliases) {
  FOR_USES(edge, value_block(argument)) {
    const BranchInterface *branch = op_as_branch(use_owner(edge));
    if (!branch) continue;
    Use *passed = values_use(branch->operands(use_owner(edge), use_successor_index(edge)), value_index(argument));
    vec_push(aliases, (Alias){passed, argument, MAY_BE_EQUAL});
  }
}

const Bufferizable branch_bufferizable = {.aliases = branch_aliases, .rewrite = leave_as_is};

// Ops whose results are what one of their regions yields

void yielded_origins(Bufferizer *b, Value *value, AliasVec *aliases) {
  if (value_is_argument(value)) {
    branch_origins(b, value, aliases);
    return;
  }
  size_t start = aliases->size;
  FOR_REGIONS(region, value_op(value)) {
    FOR_BLOCKS(block, region)
      if (op_has(block->last, RETURN_LIKE))
        vec_push(aliases, (Alias){op_use(block->last, value_index(value)), value, MAY_BE_EQUAL});
  }
  if (aliases->size == start + 1) vec_last(aliases).relation = EQUAL;
}

Type *yielded_type(Bufferizer *b, Value *value) {
  LOCAL_VEC(AliasVec, origins);
  LOCAL_VEC(ValueVec, sources);
  yielded_origins(b, value, &origins);
  FOR_EACH(origin, origins) vec_push(&sources, origin.use->value);
  if (sources.size) return joined_buffer_type(b, value, values_of(sources));
  Attr *space;
  return default_memory_space(b, value_owner(value), value_type(value), &space)
             ? memref_type_for(value_type(value), LAYOUT_DYNAMIC, space)
             : NULL;
}

const Bufferizable yielding_bufferizable = {
    .accesses = READS, .origins = yielded_origins, .buffer_type = yielded_type, .rewrite = retype_op};

// Their terminators, and those of functions

static bool gives_results(Bufferizer *b, const Op *exit) {
  const Bufferizable *methods = bufferizer_methods(b, op_parent(exit));
  return methods && methods->origins == yielded_origins;
}

void yield_aliases(UNUSED Bufferizer *b, Use *operand, AliasVec *aliases) {
  Op *parent = op_parent(use_owner(operand));
  if (use_index(operand) < parent->result_count)
    vec_push(aliases, (Alias){operand, op_result(parent, use_index(operand)), MAY_BE_EQUAL});
}

// Any other parent may do anything with what it is given.
static unsigned exit_access(Bufferizer *b, Use *operand) {
  if (op_as_callable(op_parent(use_owner(operand)))) return READS;
  return gives_results(b, use_owner(operand)) ? READS | ALWAYS_IN_PLACE : READS | WRITES;
}

static void exit_aliases(Bufferizer *b, Use *operand, AliasVec *aliases) {
  if (gives_results(b, use_owner(operand))) yield_aliases(b, operand, aliases);
}

// A function rewrites its returns itself.
static bool rewrite_exit(Bufferizer *b, Op *op) {
  return !gives_results(b, op) || pass_buffers(b, op_operands(op), op_results(op_parent(op)));
}

const Bufferizable exit_bufferizable = {.access = exit_access, .aliases = exit_aliases, .rewrite = rewrite_exit};
