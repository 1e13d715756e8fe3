// Source locations.
#include "ir/terms/location.h"

#include "ir/context/context.h"

Attr *loc_to_attr(Loc loc) {
  if (loc.attr->kind != ATTR_STRING) return loc.attr;
  return location_file(loc.attr, (FileRange){loc.line, loc.column, loc.line, loc.column});
}

Loc loc_unknown(Context *context) { return loc_from_attr(context->unknown); }

Loc loc_fuse(Loc a, Loc b) {
  return loc_from_attr(location_fused(loc_context(a), ATTRS(loc_to_attr(a), loc_to_attr(b)), NULL));
}

Attr *location_unknown(Context *context) { return context->unknown; }

Attr *location_file(Attr *file, FileRange range) {
  return TERM(file->context, LOC_FILE, CHILDREN(file), .data = &range, .data_size = sizeof range);
}

Attr *location_name(Attr *name, Attr *child) {
  return TERM(name->context, LOC_NAME, CHILDREN(name, child ? child : name->context->unknown));
}

Attr *location_call_site(Attr *callee, Attr *caller) {
  return TERM(callee->context, LOC_CALL_SITE, CHILDREN(callee, caller));
}

Attr *location_fused(Context *context, Attrs members, Attr *metadata) {
  LOCAL_VEC(AttrVec, kept);
  LOCAL_MAP(seen);
  FOR_EACH(member, members) {
    if (member->kind == LOC_UNKNOWN) continue;
    bool flattens = member->kind == LOC_FUSED && location_metadata(member) == metadata;
    Attrs parts = flattens ? location_members(member) : (Attrs){&member, 1};
    FOR_EACH(part, parts) {
      if (map_add(&seen, part)) vec_push(&kept, part);
    }
  }
  if (!kept.size) vec_push(&kept, context->unknown);
  if (kept.size == 1 && !metadata) return kept.items[0];
  vec_push(&kept, metadata);
  return TERM(context, LOC_FUSED, CHILDREN_FROM(kept));
}

Attr *location_find(Attr *location, TermKind kind) {
  LOCAL_VEC(AttrVec, pending);
  LOCAL_MAP(seen);
  vec_push(&pending, location);
  while (pending.size) {
    Attr *next = vec_pop(&pending);
    if (next->kind == kind) return next;
    if (next->kind == LOC_FILE || !map_add(&seen, next)) continue;
    for (size_t i = next->child_count; i--;)
      if (attr_is_location(next->children[i])) vec_push(&pending, next->children[i]);
  }
  return NULL;
}
