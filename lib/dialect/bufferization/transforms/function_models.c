// How functions and calls take and give buffers.
#include "dialect/bufferization/transforms/functions.h"

// Types at the boundary

// `layout` may be NULL.
static Type *boundary_type(Bufferizer *b, Op *function, Type *type, Attr *layout) {
  Attr *space;
  if (!type_is_tensor(type)) return type;
  if (!default_memory_space(b, function, type, &space)) return NULL;
  if (!layout || !type_has_rank(type)) return memref_type_for(type, b->options->boundary_layout, space);
  const char *problem = type_memref_problem(type_shape(type), type_element(type), layout, space);
  if (problem) b->has_failed = !op_error(function, "has a '" LAYOUT_ATTR "' that does not fit %T: %s", type, problem);
  return problem ? NULL : type_memref(type_shape(type), type_element(type), layout, space);
}

static Type *input_type(Bufferizer *b, Op *function, size_t position) {
  return boundary_type(b, function, type_inputs(function_type(function)).items[position],
                       argument_attr(function, position, LAYOUT_ATTR));
}

static Type *result_type(Bufferizer *b, Op *function, size_t position) {
  return boundary_type(b, function, type_results(function_type(function)).items[position], NULL);
}

// Calls

static size_t argument_position(const Use *operand) {
  Op *call = use_owner(operand);
  return (size_t)(operand - values_use(op_as_call(call)->arguments(call), 0));
}

static const Parameter *parameter_of(Bufferizer *b, Use *operand) {
  const Parameter *parameters = b->is_unanalyzed ? NULL : summary_of(b, callee_of(b, use_owner(operand)))->parameters;
  return parameters ? &parameters[argument_position(operand)] : NULL;
}

static unsigned call_access(Bufferizer *b, Use *operand) {
  return parameter_of(b, operand) ? parameter_of(b, operand)->access : READS | WRITES;
}

static void call_aliases(Bufferizer *b, Use *operand, AliasVec *aliases) {
  const Parameter *parameter = parameter_of(b, operand);
  if (!parameter) {
    unknown_aliases(operand, aliases);
    return;
  }
  FOR_EACH(result, parameter->results)
    vec_push(aliases, (Alias){operand, op_result(use_owner(operand), (size_t)result),
                              parameter->is_equal ? EQUAL : MAY_OVERLAP});
}

// Without a summary, any results may share a buffer.
static Value *call_sibling(Bufferizer *b, Value *result) {
  Op *call = value_op(result);
  const size_t *siblings = summary_of(b, callee_of(b, call))->siblings;
  size_t first = siblings ? siblings[value_index(result)] : 0;
  while (!is_tensor(op_result(call, first))) first++;
  return first == value_index(result) ? NULL : op_result(call, first);
}

static bool call_is_writable(Bufferizer *b, Value *result) {
  const Summary *summary = summary_of(b, callee_of(b, value_op(result)));
  return !summary->is_constant || !summary->is_constant[value_index(result)];
}

static Type *call_type(Bufferizer *b, Value *result) {
  Op *callee = callee_of(b, value_op(result));
  summary_of(b, callee)->has_fixed_type = true;
  return result_type(b, callee, value_index(result));
}

static bool rewrite_call(Bufferizer *b, Op *op) {
  FOR_TENSOR_USES(operand, op) {
    Type *type = input_type(b, callee_of(b, op), argument_position(operand));
    if (!type || !use_buffer(b, operand, NULL)) return false;
    Value *passed = bufferization_build_as(&b->rewriter, operand->value, type, buffer_alignment(b));
    if (!passed) return op_error(op, "cannot pass a buffer of type %T as %T", value_type(operand->value), type);
    use_set(operand, passed);
  }
  FOR_VALUES(result, op_results(op)) {
    Type *type = is_tensor(result) ? call_type(b, result) : value_type(result);
    if (!type) return false;
    if (is_tensor(result)) retype_value(b, result, type, point_after(op));
  }
  return true;
}

const Bufferizable call_bufferizable = {
    .access = call_access,
    .aliases = call_aliases,
    .sibling = call_sibling,
    .is_writable = call_is_writable,
    .buffer_type = call_type,
    .rewrite = rewrite_call,
};

// Functions

static bool argument_is_writable(UNUSED Bufferizer *b, Value *argument) {
  Attr *flag = block_is_entry(value_block(argument))
                   ? argument_attr(value_owner(argument), value_index(argument), WRITABLE_ATTR)
                   : NULL;
  return !flag || attr_bool_value(flag);
}

static Type *argument_type(Bufferizer *b, Value *argument) {
  return block_is_entry(value_block(argument)) ? input_type(b, value_owner(argument), value_index(argument))
                                               : branch_argument_type(b, argument);
}

static bool rewrite_function(Bufferizer *b, Op *op) {
  LOCAL_VEC(TypeVec, inputs);
  LOCAL_VEC(TypeVec, results);
  LOCAL_VEC(OpVec, returns);
  while (inputs.size < type_inputs(function_type(op)).size) vec_push(&inputs, input_type(b, op, inputs.size));
  while (results.size < type_results(function_type(op)).size) vec_push(&results, result_type(b, op, results.size));
  if (b->has_failed || !retype_blocks(b, op_region(op, 0))) return false;
  find_returns(op, &returns);
  FOR_EACH(exit, returns) {
    b->rewriter.at = point_before(exit);
    FOR_TENSOR_USES(operand, exit)
    use_set(operand,
            build_to_buffer(WITH_LOC(&b->rewriter, op_loc(exit)), operand->value, results.items[use_index(operand)]));
  }
  function_set_type(op, inputs.span, results.span);
  return true;
}

const Bufferizable function_bufferizable = {
    .origins = branch_origins,
    .is_writable = argument_is_writable,
    .buffer_type = argument_type,
    .rewrite = rewrite_function,
    .allows_branches = true,
};
