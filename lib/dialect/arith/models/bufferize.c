// How constants, selects and casts of tensors become ops on buffers.
#include "dialect/arith/arith.h"
#include "dialect/bufferization/transforms/bufferizer.h"
#include "rewrite/build.h"

static bool never(UNUSED Bufferizer *b, UNUSED Value *value) { return false; }

static bool can_hold_constants(const Bufferizer *b, const Op *op) {
  return op_is(op, &memref_global) && op_attr(op, MEMREF_GLOBAL_CONSTANT) && op_attr(op, MEMREF_GLOBAL_INITIAL_VALUE) &&
         op_attr(op, MEMREF_GLOBAL_ALIGNMENT) == buffer_alignment(b);
}

// Maps constants to the globals of a module that hold them.
static Map *globals_of(Bufferizer *b, Op *module) {
  MapEntry *entry = map_entry(&b->globals, module);
  if (entry->value) return entry->value;
  entry->value = ARENA_NEW(&b->arena, Map, 1);
  for (Op *op = op_body(module, 0)->last; op; op = op->prev)
    if (can_hold_constants(b, op)) map_put(entry->value, op_attr(op, MEMREF_GLOBAL_INITIAL_VALUE), op);
  return entry->value;
}

static Op *build_global(Bufferizer *b, Op *module, Op *constant, Type *type) {
  Context *context = op_context(module);
  LOCAL_BUFFER(name);
  buffer_format(&name, "__constant_");
  FOR_EACH(size, type_shape(type)) buffer_format(&name, size_index ? "x%ld" : "%ld", size);
  buffer_format(&name, "x");
  context->text->print_term(&name, type_element(type));
  Attr *value = op_constant(constant);
  Type *plain = type_tensor(type_shape(type), type_element(type), NULL);
  Op *global = build(
      UNPLACED(op_loc(constant)), &memref_global,
      .attrs = ATTRS(attr_string(context, (Str){name.data, name.size}), attr_string(context, str("private")),
                     attr_of_type(type),
                     attr_is(value, ATTR_DENSE) && attr_type(value) != plain ? dense_reshape(value, plain) : value,
                     attr_unit(context), buffer_alignment(b)));
  symbol_table_insert(symbol_tables_get(&b->tables, module), global);
  op_move(global, op_body(module, 0), op_body(module, 0)->first);
  return global;
}

static bool rewrite_constant(Bufferizer *b, Op *op) {
  Op *module = symbol_nearest_table(op);
  if (!module) return op_error(op, "needs a global, but no known op around it holds symbols");
  Attr *space;
  if (!default_memory_space(b, op, op_result_type(op, 0), &space)) return false;
  Op *global = map_get(globals_of(b, module), op_constant(op));
  if (!global) global = build_global(b, module, op, memref_type_for(op_result_type(op, 0), LAYOUT_IDENTITY, space));
  map_put(globals_of(b, module), op_constant(op), global);
  return replace_with_buffers(b, op,
                              op_results(build(&b->rewriter, &memref_get_global,
                                               .types = TYPES(attr_type_value(op_attr(global, MEMREF_GLOBAL_TYPE))),
                                               .attrs = ATTRS(attr_flat_symbol_ref(symbol_name(global))))));
}

static Type *index_cast_type(Bufferizer *b, Value *result) {
  Type *source = buffer_type_of(b, op_operand(value_op(result), ARITH_IN));
  return source ? type_with_element(source, type_element(value_type(result))) : NULL;
}

static void select_aliases(UNUSED Bufferizer *b, Use *operand, AliasVec *aliases) {
  if (use_index(operand) != ARITH_SELECT_CONDITION)
    vec_push(aliases, (Alias){operand, op_result(use_owner(operand), 0), MAY_BE_EQUAL});
}

static Type *select_type(Bufferizer *b, Value *result) {
  return joined_buffer_type(b, result, values_skip(op_operands(value_op(result)), ARITH_SELECT_TRUE_VALUE));
}

// `arith.select` and `arith.index_cast` take memrefs too.
static bool rewrite_arithmetic(Bufferizer *b, Op *op) {
  bool selects = op_is(op, &arith_select);
  if (selects && is_tensor(op_operand(op, ARITH_SELECT_CONDITION)))
    return op_error(op, "chooses element by element, and needs 'convert-elementwise-to-linalg' first");
  Type *type = buffer_type_of(b, op_result(op, 0));
  FOR_TENSOR_USES(operand, op)
  if (!type || !use_buffer(b, operand, selects ? type : NULL)) return false;
  retype_value(b, op_result(op, 0), type, point_after(op));
  return true;
}

const ExternalModel arith_bufferize_models[] = {
    {&arith_constant, MODEL(Bufferizable, .is_writable = never, .rewrite = rewrite_constant)},
    {&arith_index_cast,
     MODEL(Bufferizable, .aliases = result_is_source, .buffer_type = index_cast_type, .rewrite = rewrite_arithmetic)},
    {&arith_select,
     MODEL(Bufferizable, .aliases = select_aliases, .buffer_type = select_type, .rewrite = rewrite_arithmetic)},
    {0},
};
