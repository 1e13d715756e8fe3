// mlir-c/Fold.h: lists that mix static and dynamic numbers.
#include "capi/define/define.h"
#include "dialect/common/mixed.h"
#include "ir/verify/verifier.h"

// Where an op keeps a list.
typedef struct Place {
  size_t slot, group;
} Place;

static bool find_list(const char *caller, MlirOperation op, MlirStringRef staticName, MlirStringRef dynamicName,
                      Place *place) {
  if (!VALID(op) || !VALID_STRING(op, staticName) || !VALID_STRING(op, dynamicName) ||
      !ENSURE(op_verify_signature(unwrap(op)), op, "'op' is not valid"))
    return false;
  const OpInfo *info = unwrap(op)->info;
  MlircPartKind kind;
  return ENSURE(find_part(info, unwrap_str(staticName), &kind, &place->slot) && kind == MlircPartAttribute &&
                    attr_is_int_array(op_attr(unwrap(op), place->slot), 64),
                op, "'%O' has no i64 array '%S'", unwrap(op), unwrap_str(staticName)) &&
         ENSURE(find_part(info, unwrap_str(dynamicName), &kind, &place->group) && kind == MlircPartOperand &&
                    info->operands.items[place->group].arity == ARITY_VARIADIC,
                op, "'%O' has no variadic operands '%S'", unwrap(op), unwrap_str(dynamicName));
}

intptr_t mlircOperationGetMixedList(MlirOperation op, MlirStringRef staticName, MlirStringRef dynamicName,
                                    intptr_t capacity, MlirValueOrAttr *entries) {
  Place place;
  if (!find_list(__func__, op, staticName, dynamicName, &place) || !VALID_ARRAY(op, capacity, entries)) return 0;
  size_t size = attr_array_size(op_attr(unwrap(op), place.slot));
  if (!ENSURE(mixed_verify(unwrap(op), place.slot, place.group, size, "entry"), op,
              "the array and the operands make no list"))
    return 0;
  LOCAL_VEC(ValueOrAttrVec, list);
  mixed_read(unwrap(op), place.slot, place.group, &list);
  mem_copy(entries, list.items, MIN(size, (size_t)capacity) * sizeof *entries);
  return (intptr_t)size;
}

static bool take_entries(const char *caller, MlirContext context, intptr_t nEntries, const MlirValueOrAttr *entries,
                         ValueOrAttrVec *list) {
  if (!VALID_ARRAY(context, nEntries, entries)) return false;
  for (intptr_t i = 0; i < nEntries; i++) {
    ValueOrAttr entry = {unwrap(entries[i].value), unwrap(entries[i].attribute)};
    bool is_static = attr_is(entry.attr, ATTR_INTEGER) && wide_fits(attr_wide_value(entry.attr), 64, true) &&
                     attr_int_value(entry.attr) != DYNAMIC;
    if (!OPTIONAL(context, entries[i].value) || !OPTIONAL(context, entries[i].attribute) ||
        !ENSURE(entry.value ? !entry.attr : is_static, context,
                "'entries[%ld]' must be either a value or a static integer", (int64_t)i))
      return false;
    vec_push(list, entry);
  }
  return true;
}

void mlircOperationSetMixedList(MlirOperation op, MlirStringRef staticName, MlirStringRef dynamicName,
                                intptr_t nEntries, MlirValueOrAttr const *entries) {
  Place place;
  LOCAL_VEC(ValueOrAttrVec, list);
  if (find_list(__func__, op, staticName, dynamicName, &place) &&
      IN_RANGE(op, nEntries, OP_VALUE_LIMIT - unwrap(op)->operand_count) &&
      take_entries(__func__, wrap(context_of(op)), nEntries, entries, &list))
    mixed_write(unwrap(op), place.slot, place.group, &list);
}

MlirAttribute mlircMixedListSplit(MlirContext context, intptr_t nEntries, MlirValueOrAttr const *entries,
                                  intptr_t *nDynamic, MlirValue *dynamic) {
  LOCAL_VEC(ValueOrAttrVec, list);
  LOCAL_VEC(ValueVec, values);
  if (!VALID(context) || !NOT_NULL(context, nDynamic) || !VALID_ARRAY(context, nEntries, dynamic) ||
      !take_entries(__func__, context, nEntries, entries, &list))
    return (MlirAttribute){NULL};
  Attr *statics = mixed_split(unwrap(context), &list, &values);
  FOR_EACH(value, values) dynamic[value_index] = wrap(value);
  *nDynamic = (intptr_t)values.size;
  return wrap(statics);
}
