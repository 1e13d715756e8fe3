// The conversion of an op that stays what it is, with other types.
#include "ir/interfaces.h"
#include "rewrite/conversion.h"

// The slot that holds a callable's type, or NO_SLOT.
static int type_slot(Op *op) {
  for (int slot = 0; op_def(op)->callable && slot < op->slot_count; slot++)
    if (attr_is(op_attr(op, slot), ATTR_TYPE) && attr_type_value(op_attr(op, slot))->kind == TYPE_FUNCTION) return slot;
  return NO_SLOT;
}

static bool stays(const TypeConverter *types, Type *type) { return types->convert(types, type) == type; }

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

bool convert_op_types(Rewriter *rewriter, Op *op) {
  const TypeConverter *converter = conversion_of(rewriter) ? conversion_config(rewriter)->types : NULL;
  LOCAL_VEC(ValueVec, operands);
  LOCAL_VEC(TypeVec, types);
  if (!converter || has_converted_types(converter, op) || !converted_types(rewriter, op_results(op), &types) ||
      !converted_values(rewriter, op_operands(op), &operands))
    return false;
  LOCAL_VEC(RegionVec, regions);
  LOCAL_VEC(BlockVec, successors);
  FOR_REGIONS(region, op) vec_push(&regions, region);
  for (size_t i = 0; i < op_successor_count(op); i++) vec_push(&successors, op_successor(op, i));
  Op *copy = op_create(&(OpState){op->info, op_loc(op), values_of(operands), types.span, op_slots(op),
                                  .successors = successors.span, .regions = regions.span});
  op_set_discardables(copy, op_discardables(op));
  int slot = type_slot(op);
  if (slot != NO_SLOT)
    op_set_attr(copy, slot, attr_of_type(converted_type(rewriter, attr_type_value(op_attr(op, slot)))));
  rewriter_insert(rewriter, copy);
  FOR_REGIONS(region, copy) convert_region_types(rewriter, region);
  return rewriter_replace_with_op(rewriter, op, copy);
}
