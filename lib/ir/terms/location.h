// Source locations.
#pragma once

#include "ir/terms/attr.h"

// A location as ops and block arguments keep it: a point in a file is not interned until someone asks for that.
typedef struct Loc {
  Attr *attr; // a location attribute; or a file name, which `line` and `column` complete
  uint32_t line, column;
} Loc;

static inline bool attr_is_location(Attr *attr) { return attr && attr->kind >= LOC_UNKNOWN && attr->kind <= LOC_FUSED; }

static inline Loc loc_from_attr(Attr *location) { return (Loc){location, 0, 0}; }
Attr *loc_to_attr(Loc loc);
// Ops and block arguments keep a point in 32 bits. One that does not fit is interned.
enum { LINE_BITS = 23, COLUMN_BITS = 9 };
static inline Loc loc_packable(Loc loc) {
  return UNLIKELY(loc.line >> LINE_BITS || loc.column >> COLUMN_BITS) ? loc_from_attr(loc_to_attr(loc)) : loc;
}
static inline Context *loc_context(Loc loc) { return loc.attr->context; }
Loc loc_unknown(Context *context);
// The two fused into one.
Loc loc_fuse(Loc a, Loc b);

typedef struct FileRange {
  uint32_t line, column, end_line, end_column;
} FileRange;

Attr *location_unknown(Context *context);
// `file` and `name` are strings.
Attr *location_file(Attr *file, FileRange range);
// `child` may be NULL, for unknown.
Attr *location_name(Attr *name, Attr *child);
Attr *location_call_site(Attr *callee, Attr *caller);
// Flattens members with the same metadata and drops repeated and unknown ones, so the result may be of any kind.
Attr *location_fused(Context *context, Attrs members, Attr *metadata);

// The file of a file location, or the name of a name location.
static inline Attr *location_string(Attr *location) { return location->children[0]; }
static inline FileRange location_range(Attr *location) { return *(const FileRange *)term_data(location); }
static inline Attr *location_child(Attr *name) { return name->children[1]; }
static inline Attr *location_callee(Attr *call_site) { return call_site->children[0]; }
static inline Attr *location_caller(Attr *call_site) { return call_site->children[1]; }
static inline Attrs location_members(Attr *fused) { return (Attrs){(Attr **)fused->children, fused->child_count - 1}; }
// May be NULL.
static inline Attr *location_metadata(Attr *fused) { return fused->children[fused->child_count - 1]; }
// The first location of this kind in or under `location`, or NULL.
Attr *location_find(Attr *location, TermKind kind);
