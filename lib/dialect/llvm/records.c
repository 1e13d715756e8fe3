// Making records, and reading their fields.
#include "dialect/llvm/records.h"

#include "ir/context/context.h"

static const RecordDef *def_of(Attr *record) { return (const RecordDef *)record->def; }

Sort record_sort(Attr *attr) {
  return attr->def && attr->def->parse == record_parse ? (Sort)(def_of(attr) - llvm_records) : RECORD_COUNT;
}

bool sort_accepts(Sort sort, Attr *attr) {
  static const uint8_t kinds[] = {[SORT_STRING] = ATTR_STRING,        [SORT_TYPE] = ATTR_TYPE,
                                  [SORT_DISTINCT] = ATTR_DISTINCT,    [SORT_FUSED_LOC] = LOC_FUSED,
                                  [SORT_INTEGER_ATTR] = ATTR_INTEGER, [SORT_FLOAT_ATTR] = ATTR_FLOAT};
  if (sort < RECORD_COUNT) return is_record(attr, sort);
  if (sort < SORT_ANY) return record_sort(attr) != RECORD_COUNT && def_of(attr)->families & FAMILY(sort);
  if (sort == SORT_SYMBOL) return attr_is_flat_symbol_ref(attr);
  if (sort == SORT_BOOL_ATTR) return attr_is_bool(attr);
  return sort == SORT_ANY || attr->kind == (sort_is_number(sort) ? ATTR_INTEGER : kinds[sort]);
}

Attr *record_get(Context *context, Sort sort, Attrs fields) {
  const RecordDef *def = &llvm_records[sort];
  LOCAL_VEC(AttrVec, children);
  uint32_t first_size = 0;
  FOR_EACH(field, def->fields) {
    Attr *value = field_index < fields.size ? fields.items[field_index] : NULL;
    if (field.presence >= FIELD_LIST) {
      if (value) vec_append(&children, attr_items(value));
      if (value && field_index + 1 < def->fields.size) first_size = value->child_count;
      continue;
    }
    bool is_zero = value && sort_is_number(field.sort) && !attr_bool_value(value);
    vec_push(&children, is_zero && field.presence == FIELD_OPTIONAL ? NULL : value);
  }
  return TERM(context, ATTR_DIALECT, first_size, &def->term, CHILDREN_FROM(children));
}

static void check_field(const RecordDef *def, const Field *field, Attr *value, Buffer *problem) {
  if (!value && field->presence == FIELD_REQUIRED)
    buffer_format(problem, "'%s' needs its '%s'", def->term.name, field->name);
  FOR_EACH(item, value && field->presence >= FIELD_LIST ? attr_items(value) : ((Attrs){&value, value != NULL})) {
    if (problem->size || sort_accepts(field->sort, item)) continue;
    buffer_format(problem, "the '%s' of '%s' cannot be ", field->name, def->term.name);
    item->context->text->print_term(problem, item);
  }
}

Attr *record_try(Context *context, Sort sort, Attrs fields, Buffer *problem) {
  const RecordDef *def = &llvm_records[sort];
  for (size_t i = 0; i < def->fields.size && !problem->size; i++)
    check_field(def, &def->fields.items[i], i < fields.size ? fields.items[i] : NULL, problem);
  Attr *record = problem->size ? NULL : record_get(context, sort, fields);
  if (record && def->problem && def->problem(record)) buffer_text(problem, def->problem(record));
  return problem->size ? NULL : record;
}

Attr *record_get_checked(Loc loc, Sort sort, Attrs fields) {
  LOCAL_BUFFER(problem);
  Attr *record = record_try(loc_context(loc), sort, fields, &problem);
  if (!record) error_at(loc, "%S", buffer_view(&problem));
  return record;
}

Attrs record_items(Attr *record, size_t index) {
  Fields fields = def_of(record)->fields;
  Attr **start = (Attr **)record->children + index;
  if (fields.items[index].presence < FIELD_LIST) return (Attrs){start, *start != NULL};
  if (index + 1 < fields.size) return (Attrs){start, record->tag};
  if (index && fields.items[index - 1].presence >= FIELD_LIST) start += (ptrdiff_t)record->tag - 1;
  return (Attrs){start, (size_t)((Attr **)record->children + record->child_count - start)};
}

void record_fields(Attr *record, AttrVec *fields) {
  FOR_EACH(field, def_of(record)->fields) {
    vec_push(fields, field.presence >= FIELD_LIST ? attr_array(record->context, record_items(record, field_index))
                                                  : record->children[field_index]);
  }
}

static size_t index_of(Attr *record, const char *name) {
  size_t index = 0;
  while (strcmp(def_of(record)->fields.items[index].name, name) != 0) index++;
  return index;
}

Attr *record_with(Attr *record, const char *name, Attr *value) {
  LOCAL_VEC(AttrVec, fields);
  record_fields(record, &fields);
  fields.items[index_of(record, name)] = value;
  return record_get(record->context, record_sort(record), fields.span);
}

Attr *record_field(Attr *record, const char *name) { return record->children[index_of(record, name)]; }
Attrs record_list(Attr *record, const char *name) { return record_items(record, index_of(record, name)); }

uint64_t record_number(Attr *record, const char *name) {
  Attr *value = record_field(record, name);
  return value ? (uint64_t)attr_int_value(value) : 0;
}

Attr *record_in_location(Attr *location, Sort sort) {
  LOCAL_VEC(AttrVec, pending);
  LOCAL_MAP(seen);
  vec_push(&pending, location);
  while (pending.size) {
    Attr *next = vec_pop(&pending);
    if (!attr_is_location(next) || next->kind <= LOC_FILE) continue;
    if (next->kind == LOC_FUSED && location_metadata(next) && sort_accepts(sort, location_metadata(next)))
      return location_metadata(next);
    if (next != location && !map_add(&seen, next)) continue;
    for (size_t i = next->child_count - (next->kind == LOC_FUSED); i--;) vec_push(&pending, next->children[i]);
  }
  return NULL;
}
