// mlir-c/Reflection.h: the definitions of operations.
#include "capi/define/define.h"

#include "ir/terms/plain.h"

static const OpInfo *info_of(MlircOpInfo info) { return info.ptr; }
#define ABOUT(info) wrap(info_of(info)->context)

MlircOpInfo mlircContextLookupOpInfo(MlirContext context, MlirStringRef name) {
  if (!VALID(context) || !VALID_STRING(context, name)) return (MlircOpInfo){NULL};
  return (MlircOpInfo){(void *)op_info_load(unwrap(context), unwrap_str(name))};
}

MlircOpInfo mlircOperationGetInfo(MlirOperation op) {
  return (MlircOpInfo){VALID(op) && !op_has(unwrap(op), UNREGISTERED) ? (void *)unwrap(op)->info : NULL};
}

MlirStringRef mlircOpInfoGetName(MlircOpInfo info) {
  return wrap_str(VALID(info) ? attr_str(info_of(info)->name) : NO_STR);
}
MlirStringRef mlircOpInfoGetSignature(MlircOpInfo info) {
  return wrap_str(VALID(info) ? str(info_of(info)->def->signature) : NO_STR);
}
uint64_t mlircOpInfoGetTraits(MlircOpInfo info) { return VALID(info) ? info_of(info)->traits & PUBLIC_TRAITS : 0; }
bool mlircOpInfoInfersResultTypes(MlircOpInfo info) { return VALID(info) && info_of(info)->infers_types; }

MlirStringRef mlircOpInfoGetFormat(MlircOpInfo info) {
  return wrap_str(VALID(info) && info_of(info)->def->format ? str(info_of(info)->def->format) : NO_STR);
}

#define VALID_KIND(info, kind) (VALID(info) && IN_RANGE(ABOUT(info), kind, MlircPartSuccessor + 1))

static Part checked_part(const char *caller, MlircOpInfo info, MlircPartKind kind, intptr_t pos) {
  if (!VALID_KIND(info, kind) || !IN_RANGE(ABOUT(info), pos, part_count(info_of(info), kind)))
    return (Part){NO_STR, .constraint = NO_STR};
  return part_at(info_of(info), kind, (size_t)pos);
}

intptr_t mlircOpInfoGetNumParts(MlircOpInfo info, MlircPartKind kind) {
  return VALID_KIND(info, kind) ? (intptr_t)part_count(info_of(info), kind) : 0;
}
MlirStringRef mlircOpInfoGetPartName(MlircOpInfo info, MlircPartKind kind, intptr_t pos) {
  return wrap_str(checked_part(__func__, info, kind, pos).name);
}
MlirStringRef mlircOpInfoGetPartConstraint(MlircOpInfo info, MlircPartKind kind, intptr_t pos) {
  return wrap_str(checked_part(__func__, info, kind, pos).constraint);
}
MlircArity mlircOpInfoGetPartArity(MlircOpInfo info, MlircPartKind kind, intptr_t pos) {
  return (MlircArity)checked_part(__func__, info, kind, pos).arity;
}
uint32_t mlircOpInfoGetPartEffects(MlircOpInfo info, MlircPartKind kind, intptr_t pos) {
  return checked_part(__func__, info, kind, pos).effects;
}

MlircPlainKind mlircOpInfoGetAttributePlainKind(MlircOpInfo info, intptr_t pos) {
  if (!checked_part(__func__, info, MlircPartAttribute, pos).name.size) return MlircPlainNone;
  return (MlircPlainKind)plain_kind(&info_of(info)->attrs.items[pos]);
}

MlirAttribute mlircOpInfoGetAttributeDefault(MlircOpInfo info, intptr_t pos) {
  return wrap(checked_part(__func__, info, MlircPartAttribute, pos).name.size
                  ? info_of(info)->attrs.items[pos].default_value
                  : NULL);
}
