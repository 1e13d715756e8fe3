// mlir-c/IR.h: locations.
#include "capi/wrap.h"

#define IS_FILE(location) IS_KIND(location, LOC_FILE, "a file location")
#define IS_CALL_SITE(location) IS_KIND(location, LOC_CALL_SITE, "a call site")
#define IS_NAME(location) IS_KIND(location, LOC_NAME, "a name location")

bool mlirLocationEqual(MlirLocation location, MlirLocation other) { return location.ptr == other.ptr; }

MlirContext mlirLocationGetContext(MlirLocation location) {
  return wrap(VALID(location) ? context_of(location) : NULL);
}

MlirAttribute mlirLocationGetAttribute(MlirLocation location) { return wrap(unwrap(location)); }

MlirLocation mlirLocationFromAttribute(MlirAttribute attr) {
  return wrap_location(VALID(attr) && attr_is_location(unwrap(attr)) ? unwrap(attr) : NULL);
}

// Unknown locations

MlirLocation mlirLocationUnknownGet(MlirContext context) {
  return wrap_location(VALID(context) ? location_unknown(unwrap(context)) : NULL);
}

bool mlirLocationIsAUnknown(MlirLocation location) { return HAS_KIND(location, LOC_UNKNOWN); }
MlirTypeID mlirLocationUnknownGetTypeID(void) { return kind_id(LOC_UNKNOWN); }

// Files

static MlirLocation file_location(const char *caller, MlirContext context, MlirStringRef filename, FileRange range) {
  if (!VALID(context) || !VALID_STRING(context, filename)) return wrap_location(NULL);
  return wrap_location(location_file(attr_string(unwrap(context), unwrap_str(filename)), range));
}

MlirLocation mlirLocationFileLineColGet(MlirContext context, MlirStringRef filename, unsigned line, unsigned column) {
  return file_location(__func__, context, filename, (FileRange){line, column, line, column});
}

MlirLocation mlirLocationFileLineColRangeGet(MlirContext context, MlirStringRef filename, unsigned startLine,
                                             unsigned startColumn, unsigned endLine, unsigned endColumn) {
  return file_location(__func__, context, filename, (FileRange){startLine, startColumn, endLine, endColumn});
}

bool mlirLocationIsAFileLineColRange(MlirLocation location) { return HAS_KIND(location, LOC_FILE); }
MlirTypeID mlirLocationFileLineColRangeGetTypeID(void) { return kind_id(LOC_FILE); }

MlirIdentifier mlirLocationFileLineColRangeGetFilename(MlirLocation location) {
  return wrap_identifier(IS_FILE(location) ? location_string(unwrap(location)) : NULL);
}

// Upstream answers -1 for other kinds of location.
static FileRange range_of(const char *caller, MlirLocation location) {
  if (!VALID(location)) return (FileRange){0};
  return attr_is(unwrap(location), LOC_FILE) ? location_range(unwrap(location)) : (FileRange){~0U, ~0U, ~0U, ~0U};
}

int mlirLocationFileLineColRangeGetStartLine(MlirLocation location) { return (int)range_of(__func__, location).line; }
int mlirLocationFileLineColRangeGetEndLine(MlirLocation location) { return (int)range_of(__func__, location).end_line; }

int mlirLocationFileLineColRangeGetStartColumn(MlirLocation location) {
  return (int)range_of(__func__, location).column;
}

int mlirLocationFileLineColRangeGetEndColumn(MlirLocation location) {
  return (int)range_of(__func__, location).end_column;
}

// Call sites

MlirLocation mlirLocationCallSiteGet(MlirLocation callee, MlirLocation callSite) {
  return wrap_location(VALID(callee, callSite) ? SHALLOW(location_call_site(unwrap(callee), unwrap(callSite))) : NULL);
}

bool mlirLocationIsACallSite(MlirLocation location) { return HAS_KIND(location, LOC_CALL_SITE); }
MlirTypeID mlirLocationCallSiteGetTypeID(void) { return kind_id(LOC_CALL_SITE); }

MlirLocation mlirLocationCallSiteGetCallee(MlirLocation location) {
  return wrap_location(IS_CALL_SITE(location) ? location_callee(unwrap(location)) : NULL);
}

MlirLocation mlirLocationCallSiteGetCaller(MlirLocation location) {
  return wrap_location(IS_CALL_SITE(location) ? location_caller(unwrap(location)) : NULL);
}

// Fused locations

MlirLocation mlirLocationFusedGet(MlirContext context, intptr_t nLocations, MlirLocation const *locations,
                                  MlirAttribute metadata) {
  if (!VALID(context) || !VALID_HANDLES(context, nLocations, locations) || !OPTIONAL(context, metadata))
    return wrap_location(NULL);
  Attr *fused = location_fused(unwrap(context), unwrap_span(Attrs, nLocations, locations), unwrap(metadata));
  return wrap_location(SHALLOW(fused));
}

bool mlirLocationIsAFused(MlirLocation location) { return HAS_KIND(location, LOC_FUSED); }
MlirTypeID mlirLocationFusedGetTypeID(void) { return kind_id(LOC_FUSED); }

unsigned mlirLocationFusedGetNumLocations(MlirLocation location) {
  return HAS_KIND(location, LOC_FUSED) ? (unsigned)location_members(unwrap(location)).size : 0;
}

void mlirLocationFusedGetLocations(MlirLocation location, MlirLocation *parts) {
  if (!HAS_KIND(location, LOC_FUSED)) return;
  Attrs members = location_members(unwrap(location));
  if (!VALID_ARRAY(location, members.size, parts)) return;
  FOR_EACH(member, members) parts[member_index] = wrap_location(member);
}

MlirAttribute mlirLocationFusedGetMetadata(MlirLocation location) {
  return wrap(IS_KIND(location, LOC_FUSED, "a fused location") ? location_metadata(unwrap(location)) : NULL);
}

// Names

MlirLocation mlirLocationNameGet(MlirContext context, MlirStringRef name, MlirLocation child) {
  if (!VALID(context) || !VALID_STRING(context, name) || !OPTIONAL(context, child)) return wrap_location(NULL);
  return wrap_location(SHALLOW(location_name(attr_string(unwrap(context), unwrap_str(name)), unwrap(child))));
}

bool mlirLocationIsAName(MlirLocation location) { return HAS_KIND(location, LOC_NAME); }
MlirTypeID mlirLocationNameGetTypeID(void) { return kind_id(LOC_NAME); }

MlirIdentifier mlirLocationNameGetName(MlirLocation location) {
  return wrap_identifier(IS_NAME(location) ? location_string(unwrap(location)) : NULL);
}

MlirLocation mlirLocationNameGetChildLoc(MlirLocation location) {
  return wrap_location(IS_NAME(location) ? location_child(unwrap(location)) : NULL);
}
