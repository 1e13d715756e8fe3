// The conversion of an op that stays what it is, with other types.
#include "ir/control_flow.h"
#include "rewrite/conversion.h"

// The slot that holds a callable's type, or NO_SLOT.
static int type_slot(Op *op) {
  for (int slot = 0; op_as_callable(op) && slot < op->slot_count; slot++)
    if (attr_is(op_attr(op, slot), ATTR_TYPE) && attr_type_value(op_attr(op, slot))->kind == TYPE_FUNCTION) return slot;
  return NO_SLOT;
}

static bool stays(const TypeConverter *converter, Type *type) {
  LOCAL_VEC(TypeVec, types);
  return type_converter_apply(converter, type, &types) && types.size == 1 && types.items[0] == type;
}

static bool all_stay(const TypeConverter *types, Values values) {
  FOR_VALUES(value, values)
    if (value && !stays(types, value_type(value))) return false;
  return true;
}

bool has_converted_types(const TypeConverter *types, Op *op) {
  FOR_REGIONS(region, op) {
    FOR_BLOCKS(block, region)
      if (!all_stay(types, block_args(block))) return false;
  }
  int slot = type_slot(op);
  return all_stay(types, op_operands(op)) && all_stay(types, op_results(op)) &&
         (slot == NO_SLOT || stays(types, attr_type_value(op_attr(op, slot))));
}

// Whether only variadic groups change their sizes.
static bool groups_can_change(Rewriter *rewriter, Op *op, const ValueSpecs *specs,
                              Values (*group)(const Op *, size_t)) {
  for (size_t i = 0; i < specs->size; i++) {
    FOR_VALUES(value, group(op, i))
      if (specs->items[i].arity != ARITY_VARIADIC && !converted_type(rewriter, value_type(value))) return false;
  }
  return true;
}

static int64_t count_converted(Rewriter *rewriter, Values values) {
  LOCAL_VEC(TypeVec, types);
  converted_types(rewriter, values, &types);
  return (int64_t)types.size;
}

static void resize_segments(Rewriter *rewriter, Op *old, Op *copy, const ValueSpecs *specs,
                            Values (*group)(const Op *, size_t)) {
  if (op_has(old, UNREGISTERED) || specs->segment_slot == NO_SLOT) return;
  LOCAL_VEC(IntVec, sizes);
  for (size_t i = 0; i < specs->size; i++) vec_push(&sizes, count_converted(rewriter, group(old, i)));
  op_set_attr(copy, (size_t)specs->segment_slot, attr_i32_array(rewriter->context, sizes.span));
}

// The dictionaries of arguments or results, by position. A type that becomes several keeps none.
static void spread_dictionaries(Rewriter *rewriter, Op *op, const char *name, Types types) {
  Attr *array = op_attr_named(op, str(name));
  if (!attr_is(array, ATTR_ARRAY) || attr_items(array).size != types.size) return;
  LOCAL_VEC(AttrVec, dictionaries);
  FOR_EACH(type, types) {
    LOCAL_VEC(TypeVec, parts);
    append_converted_types(rewriter, type, &parts);
    FOR_EACH(part, parts)
      vec_push(&dictionaries, parts.size == 1 ? attr_items(array).items[type_index]
                                              : attr_dictionary(rewriter->context, (NamedAttrs){0}));
  }
  op_set_attr_named(op, attr_string(rewriter->context, str(name)), attr_array(rewriter->context, dictionaries.span));
}

static void convert_signature_attrs(Rewriter *rewriter, Op *old, Op *copy) {
  LOCAL_VEC(TypeVec, inputs);
  LOCAL_VEC(TypeVec, results);
  int slot = type_slot(old);
  if (slot != NO_SLOT) {
    Type *type = attr_type_value(op_attr(old, slot));
    op_set_attr(copy, slot, attr_of_type(converted_type(rewriter, type)));
    vec_append(&inputs, type_inputs(type));
    vec_append(&results, type_results(type));
  } else if (op_as_call(old)) {
    values_append_types(&inputs, op_as_call(old)->arguments(old));
    values_append_types(&results, op_results(old));
  }
  spread_dictionaries(rewriter, copy, "arg_attrs", inputs.span);
  spread_dictionaries(rewriter, copy, "res_attrs", results.span);
}

// A branch may divide a group among its successors in a way that only its own methods know.
static void convert_branch_operands(Rewriter *rewriter, Op *old, Op *copy) {
  const BranchInterface *branch = op_as_branch(old);
  FOR_VALUES(operand, op_operands(old))
    if (converted_type(rewriter, value_type(operand)))
      op_set_operand(copy, operand_index, converted_value(rewriter, operand));
  for (size_t i = 0; i < op_successor_count(old); i++) {
    LOCAL_VEC(ValueVec, passed);
    converted_values(rewriter, branch->operands(old, i), &passed);
    if (!values_equal(values_of(passed), branch->operands(copy, i))) branch->set_operands(copy, i, values_of(passed));
    convert_block_types(rewriter, op_successor(old, i));
  }
}

static bool can_convert(Rewriter *rewriter, Op *op) {
  const TypeConverter *converter = conversion_of(rewriter) ? conversion_config(rewriter)->types : NULL;
  LOCAL_VEC(TypeVec, types);
  if (!converter || has_converted_types(converter, op) || !converted_types(rewriter, op_operands(op), &types) ||
      !converted_types(rewriter, op_results(op), &types))
    return false;
  int slot = type_slot(op);
  if (slot != NO_SLOT && !converted_type(rewriter, attr_type_value(op_attr(op, slot)))) return false;
  return op_has(op, UNREGISTERED) || (groups_can_change(rewriter, op, &op->info->operands, op_group) &&
                                      groups_can_change(rewriter, op, &op->info->results, op_result_group));
}

static bool convert_op_types(Rewriter *rewriter, Op *op, UNUSED void *user) {
  if (!can_convert(rewriter, op)) return false;
  LOCAL_VEC(ValueVec, operands);
  LOCAL_VEC(TypeVec, types);
  LOCAL_VEC(IntVec, counts);
  LOCAL_VEC(RegionVec, regions);
  LOCAL_VEC(BlockVec, successors);
  if (!op_as_branch(op)) converted_values(rewriter, op_operands(op), &operands);
  converted_types(rewriter, op_results(op), &types);
  converted_counts(rewriter, op_results(op), &counts);
  FOR_REGIONS(region, op) vec_push(&regions, region);
  for (size_t i = 0; i < op_successor_count(op); i++) vec_push(&successors, op_successor(op, i));
  Op *copy = op_create(&(OpState){op->info, op_loc(op), op_as_branch(op) ? op_operands(op) : values_of(operands),
                                  types.span, op_slots(op), .successors = successors.span, .regions = regions.span});
  op_set_discardables(copy, op_discardables(op));
  if (op_as_branch(op))
    convert_branch_operands(rewriter, op, copy);
  else
    resize_segments(rewriter, op, copy, &op->info->operands, op_group);
  resize_segments(rewriter, op, copy, &op->info->results, op_result_group);
  convert_signature_attrs(rewriter, op, copy);
  rewriter_insert(rewriter, copy);
  FOR_REGIONS(region, copy) convert_region_types(rewriter, region);
  conversion_replace(rewriter, op, op_results(copy), counts.items);
  return true;
}

void pattern_set_add_signature_conversion(PatternSet *set, Attr *root) {
  pattern_set_add(set, (Pattern){root, 1, .closure = convert_op_types, .name = "convert_types"});
}
