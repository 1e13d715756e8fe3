// Records: the attributes of the llvm dialect that consist of named fields, such as debug information.
//
// A record's children are its fields in order. A number is an i64 attribute, and an absent field is NULL, as is an
// optional number that is zero. Lists come last, with their items in line; the tag is the size of the first of two.
#pragma once

#include "ir/op.h"

// The records: those that have an encoding in bytecode, in the order of their codes, and the others.
// clang-format off
#define ENCODED_RECORDS(X) \
  X(DI_BASIC_TYPE) X(DI_COMPILE_UNIT) X(DI_COMPOSITE_TYPE) X(DI_DERIVED_TYPE) X(DI_OPERATION) X(DI_EXPRESSION) \
  X(DI_FILE) X(DI_GLOBAL_VARIABLE) X(DI_GLOBAL_VARIABLE_EXPRESSION) X(DI_IMPORTED_ENTITY) X(DI_LABEL) \
  X(DI_LEXICAL_BLOCK) X(DI_LEXICAL_BLOCK_FILE) X(DI_LOCAL_VARIABLE) X(DI_NAMESPACE) X(DI_SUBPROGRAM) X(DI_SUBRANGE) \
  X(DI_SUBROUTINE_TYPE) X(LOOP_ANNOTATION)
#define OTHER_RECORDS(X) \
  X(DI_ANNOTATION) X(DI_COMMON_BLOCK) X(DI_GENERIC_SUBRANGE) X(DI_MODULE) X(DI_NULL_TYPE) X(DI_STRING_TYPE) \
  X(LOOP_DISTRIBUTE) X(LOOP_INTERLEAVE) X(LOOP_LICM) X(LOOP_PEELED) X(LOOP_PIPELINE) X(LOOP_UNROLL) \
  X(LOOP_UNROLL_AND_JAM) X(LOOP_UNSWITCH) X(LOOP_VECTORIZE) X(ACCESS_GROUP) X(ALIAS_SCOPE) X(ALIAS_SCOPE_DOMAIN) \
  X(TBAA_MEMBER) X(TBAA_ROOT) X(TBAA_TAG) X(TBAA_TYPE) X(ADDRESS_SPACE) X(BLOCK_ADDRESS) X(BLOCK_TAG) \
  X(CALL_GRAPH_EDGE) X(CONSTANT_RANGE) X(DEPENDENT_LIBRARIES) X(DEREFERENCEABLE) X(DSO_LOCAL_EQUIVALENT) \
  X(MEMORY_EFFECTS) X(MMRA_TAG) X(MODULE_FLAG) X(PROFILE_CUTOFF) X(PROFILE_SUMMARY) X(TARGET) X(TARGET_FEATURES) \
  X(VEC_TYPE_HINT) X(VSCALE_RANGE) X(WORKGROUP_ATTRIBUTION)
// clang-format on
#define RECORD_SORT(sort) sort,

// What a field holds: a record, or one of the sorts after them.
typedef enum Sort {
  // clang-format off
  ENCODED_RECORDS(RECORD_SORT)
  OTHER_RECORDS(RECORD_SORT)
  // clang-format on
  RECORD_COUNT,
  ENCODED_RECORD_COUNT = DI_ANNOTATION, // the first of the others

  // Families of records
  ANY_DI_NODE = RECORD_COUNT,
  ANY_DI_SCOPE,
  ANY_DI_TYPE,
  ANY_DI_VARIABLE,
  ANY_TBAA_NODE,

  // Builtin attributes
  SORT_ANY,
  SORT_STRING,
  SORT_SYMBOL,
  SORT_TYPE,
  SORT_DISTINCT,
  SORT_FUSED_LOC,
  SORT_BOOL_ATTR,
  SORT_INTEGER_ATTR,
  SORT_FLOAT_ATTR,

  // Numbers
  SORT_U32,
  SORT_U64,
  SORT_I64,
  SORT_BOOL,
  // Numbers with names
  SORT_DWARF_TAG,
  SORT_DWARF_ENCODING,
  SORT_DWARF_LANGUAGE,
  SORT_DWARF_CONVENTION,
  SORT_DWARF_OPERATION,
  SORT_DI_FLAGS,
  SORT_SUBPROGRAM_FLAGS,
  SORT_EMISSION,
  SORT_NAME_TABLE,
  SORT_ACCESS,
  SORT_FLAG_BEHAVIOR,
  SORT_PROFILE_FORMAT,
  SORT_COUNT
} Sort;

static inline bool sort_is_number(Sort sort) { return sort >= SORT_U32; }
// The bit of a family in a RecordDef.
#define FAMILY(sort) (1 << ((sort) - ANY_DI_NODE))

typedef enum Presence {
  FIELD_REQUIRED,
  FIELD_OPTIONAL,
  FIELD_NULLABLE, // an optional number that may be zero
  FIELD_LIST,     // left out when empty
  FIELD_BRACED,   // a list in braces
} Presence;

typedef struct Field {
  char name[24];
  uint8_t sort, presence;
} Field;

typedef SPAN(Field) Fields;

typedef struct RecordDef {
  TermDef term;
  Fields fields;
  // Its text, with `$` for each field in turn. Without one, that is `<name = value, ...>` in any order.
  const char *shape;
  unsigned families;
  const char *(*problem)(Attr *record); // optional: why the fields do not go together, or NULL
} RecordDef;

extern const RecordDef llvm_records[RECORD_COUNT];

// Takes NULL.
static inline bool is_record(Attr *attr, Sort sort) { return attr_is_def(attr, &llvm_records[sort].term); }
// RECORD_COUNT for an attribute that is no record.
Sort record_sort(Attr *attr);
bool sort_accepts(Sort sort, Attr *attr);

// `fields` has an entry for each, or fewer if the last are absent; a list is an array attribute. They are trusted.
Attr *record_get(Context *context, Sort sort, Attrs fields);
// The same, but appends why there is none; or reports that at `loc`.
Attr *record_try(Context *context, Sort sort, Attrs fields, Buffer *problem);
Attr *record_get_checked(Loc loc, Sort sort, Attrs fields);
// Appends the fields in the form that those take.
void record_fields(Attr *record, AttrVec *fields);
// The record with one field replaced.
Attr *record_with(Attr *record, const char *name, Attr *value);

// By position: the items of a list, or the field if it is present.
Attrs record_items(Attr *record, size_t index);
// By name, which the record has.
Attr *record_field(Attr *record, const char *name);
uint64_t record_number(Attr *record, const char *name);
Attrs record_list(Attr *record, const char *name);

extern const struct AttrEncoding llvm_attr_encoding;

// The hooks of all records.
void *record_parse(Parser *p, const TermDef *def);
void record_print(Printer *p, const void *term);

// Appends the name of a number of one of the sorts that have names; for flags, with `separator` between them and
// `prefix` before each. Returns false, and appends nothing, if it has none.
bool sort_append_name(Buffer *out, Sort sort, uint64_t value, const char *prefix, const char *separator);
bool sort_lookup_name(Sort sort, Str name, uint64_t *value);
enum { DW_OP_LLVM_FRAGMENT = 0x1000, DW_OP_LLVM_CONVERT };
enum { SUBPROGRAM_DEFINITION = 8, SUBPROGRAM_OPTIMIZED = 16 };

// The metadata of this sort on the first fused location in `location` that has such, or NULL.
Attr *record_in_location(Attr *location, Sort sort);
// The debug information of a function, or NULL.
static inline Attr *llvm_subprogram(Op *function) { return record_in_location(op_loc(function).attr, DI_SUBPROGRAM); }
