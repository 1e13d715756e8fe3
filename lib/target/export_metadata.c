// Metadata, but for debug information: its numbering, and the nodes for aliasing, loops and the module.
#include "target/exporter.h"

size_t plain_node(Exporter *e, Str text) {
  StrMapEntry *known = str_map_find(&e->plain_ids, text);
  if (known) return known->number;
  buffer_format(&e->metadata, "!%zu = %S\n", e->node_count, text);
  str_map_entry(&e->plain_ids, arena_str(&e->arena, text))->number = e->node_count;
  return e->node_count++;
}

#define FORMATTED_NODE(e, ...)                                                                                         \
  ({                                                                                                                   \
    LOCAL_BUFFER(text_);                                                                                               \
    write_to(e, &text_, __VA_ARGS__);                                                                                  \
    plain_node(e, buffer_view(&text_));                                                                                \
  })

// A recursive record is one node with all the records that share its identifier, and with those that only refer to it.
size_t record_node(Exporter *e, Attr *record) {
  bool may_recur = is_record(record, DI_COMPOSITE_TYPE) || is_record(record, DI_SUBPROGRAM);
  Attr *key = may_recur && record_field(record, "recId") ? record_field(record, "recId") : record;
  if (map_add(&e->node_ids, key)) map_entry(&e->node_ids, key)->number = e->node_count++;
  size_t id = map_find(&e->node_ids, key)->number;
  if (!(may_recur && record_field(record, "isRecSelf")) && map_add(&e->queued, key))
    vec_push(&e->pending, (PendingNode){record, id});
  return id;
}

size_t list_node(Exporter *e, Attrs records) {
  LOCAL_BUFFER(text);
  buffer_text(&text, "!{");
  FOR_EACH(record, records) write_to(e, &text, record_index ? ", %M" : "%M", record);
  buffer_char(&text, '}');
  return plain_node(e, buffer_view(&text));
}

// Loops

// The property that each field of a record stands for, in order, after a letter for its form: `u` is there if the field
// is true; `b` and `n` give the field, and its opposite, as an i1; `i` gives an i32; `f` a loop; `d` ends in `disable`
// or `enable`. A `-` is for a field that is handled apart.
// NOLINTBEGIN(bugprone-suspicious-missing-comma)
static const char *const loop_properties[RECORD_COUNT] = {
    [LOOP_ANNOTATION] = "uloop.disable_nonforced - - - - - - - - - uloop.mustprogress iloop.isvectorized - - -",
    [LOOP_DISTRIBUTE] =
        "nloop.distribute.enable floop.distribute.followup_coincident floop.distribute.followup_sequential "
        "floop.distribute.followup_fallback floop.distribute.followup_all",
    [LOOP_INTERLEAVE] = "iloop.interleave.count",
    [LOOP_LICM] = "ulicm.disable uloop.licm_versioning.disable",
    [LOOP_PEELED] = "iloop.peeled.count",
    [LOOP_PIPELINE] = "bloop.pipeline.disable iloop.pipeline.initiationinterval",
    [LOOP_UNROLL] = "dloop.unroll. iloop.unroll.count uloop.unroll.runtime.disable uloop.unroll.full "
                    "floop.unroll.followup_unrolled floop.unroll.followup_remainder floop.unroll.followup_all",
    [LOOP_UNROLL_AND_JAM] = "dloop.unroll_and_jam. iloop.unroll_and_jam.count floop.unroll_and_jam.followup_outer "
                            "floop.unroll_and_jam.followup_inner floop.unroll_and_jam.followup_remainder_outer "
                            "floop.unroll_and_jam.followup_remainder_inner floop.unroll_and_jam.followup_all",
    [LOOP_UNSWITCH] = "uloop.unswitch.partial.disable",
    [LOOP_VECTORIZE] = "nloop.vectorize.enable bloop.vectorize.predicate.enable bloop.vectorize.scalable.enable "
                       "iloop.vectorize.width floop.vectorize.followup_vectorized floop.vectorize.followup_epilogue "
                       "floop.vectorize.followup_all",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

static size_t property_node(Exporter *e, char form, Str name, Attr *value) {
  if (form == 'f') return FORMATTED_NODE(e, "!{!\"llvm.%S\", %M}", name, value);
  bool is_set = attr_bool_value(value);
  switch (form) {
  case 'u': return is_set ? FORMATTED_NODE(e, "!{!\"llvm.%S\"}", name) : NO_NODE;
  case 'd': return FORMATTED_NODE(e, "!{!\"llvm.%S%s\"}", name, is_set ? "disable" : "enable");
  case 'i':
    return FORMATTED_NODE(e, "!{!\"llvm.%S\", i32 %d}", name,
                          attr_is_bool(value) ? is_set : (int)attr_int_value(value));
  default: return FORMATTED_NODE(e, "!{!\"llvm.%S\", i1 %s}", name, is_set == (form == 'b') ? "true" : "false");
  }
}

static void write_loop_properties(Exporter *e, Buffer *out, Attr *record) {
  Str rest = str(loop_properties[record_sort(record)]);
  for (size_t i = 0; rest.size; i++) {
    Str word = str_before(rest, ' ');
    rest = str_skip(rest, MIN(word.size + 1, rest.size));
    FOR_EACH(value, record_items(record, i)) {
      size_t id = *word.data == '-' ? NO_NODE : property_node(e, *word.data, str_skip(word, 1), value);
      if (id != NO_NODE) buffer_format(out, ", !%zu", id);
      if (*word.data == '-' && record_sort(value) < RECORD_COUNT && loop_properties[record_sort(value)])
        write_loop_properties(e, out, value);
    }
  }
}

static void write_loop(Exporter *e, Buffer *out, Attr *loop) {
  write_to(e, out, "distinct !{%M", loop);
  FOR_EACH(place, ATTRS(record_field(loop, "startLoc"), record_field(loop, "endLoc"))) {
    size_t id = place ? location_node(e, loc_from_attr(place), NULL) : NO_NODE;
    if (id != NO_NODE) buffer_format(out, ", !%zu", id);
  }
  write_loop_properties(e, out, loop);
  LOCAL_BUFFER(groups);
  FOR_EACH(group, record_list(loop, "parallelAccesses")) write_to(e, &groups, ", %M", group);
  if (groups.size)
    buffer_format(out, ", !%zu", FORMATTED_NODE(e, "!{!\"llvm.loop.parallel_accesses\"%S}", buffer_view(&groups)));
  buffer_char(out, '}');
}

// Aliasing

// These have their fields in the order of LLVM's operands. One without a string as its identifier refers to itself.
static void write_tuple(Exporter *e, Buffer *out, Attr *record) {
  bool has_own_identity = !is_record(record, TBAA_TAG) && !attr_is(record->children[0], ATTR_STRING);
  write_to(e, out, has_own_identity ? "distinct !{%M" : "!{", record);
  for (size_t i = has_own_identity; i < record->child_count; i++) {
    Attr *field = record->children[i];
    if (field && i) buffer_text(out, ", ");
    if (is_record(field, TBAA_MEMBER))
      write_to(e, out, "%M, i64 %ld", record_field(field, "typeDesc"), record_number(field, "offset"));
    else if (attr_is(field, ATTR_INTEGER))
      buffer_format(out, "i64 %ld", attr_int_value(field));
    else if (field)
      write_to(e, out, field->kind == ATTR_STRING ? "!%Q" : "%M", field);
  }
  buffer_char(out, '}');
}

static void write_node(Exporter *e, Buffer *out, Attr *record) {
  switch (record_sort(record)) {
  case LOOP_ANNOTATION: write_loop(e, out, record); break;
  case ACCESS_GROUP: buffer_text(out, "distinct !{}"); break;
  case ALIAS_SCOPE ... TBAA_TYPE:
  case DI_ANNOTATION:
  case MMRA_TAG: write_tuple(e, out, record); break;
  default: write_debug_node(e, out, record);
  }
}

// Instructions and functions

static void emit_list(Exporter *e, const char *kind, Attr *list, bool single_stands_alone) {
  if (!list || !attr_items(list).size) return;
  bool is_single = single_stands_alone && attr_items(list).size == 1;
  emit(e, ", !%s !%zu", kind, is_single ? record_node(e, *attr_items(list).items) : list_node(e, attr_items(list)));
}

static size_t numbers_node(Exporter *e, const char *label, Attr *array) {
  LOCAL_BUFFER(text);
  for (size_t i = 0; i < attr_array_size(array); i++)
    buffer_format(&text, i || *label ? ", i32 %d" : "i32 %d", attr_i32s(array)[i]);
  return FORMATTED_NODE(e, "!{%s%S}", label, buffer_view(&text));
}

static void emit_attribute_metadata(Exporter *e, Str name, Attr *value) {
  if (is_record(value, LOOP_ANNOTATION)) emit(e, ", !llvm.loop %M", value);
  if (is_record(value, DEREFERENCEABLE))
    emit(e, ", !dereferenceable%s !%zu", record_field(value, "mayBeNull") ? "_or_null" : "",
         FORMATTED_NODE(e, "!{i64 %ld}", record_number(value, "bytes")));
  if (value->kind == ATTR_DENSE_ARRAY && str_is(name, "branch_weights") && attr_array_size(value))
    emit(e, ", !prof !%zu", numbers_node(e, "!\"branch_weights\"", value));
  if (value->kind != ATTR_UNIT && value->kind != ATTR_ARRAY) return;
  if (str_is(name, "nontemporal")) emit(e, ", !nontemporal !%zu", plain_node(e, str("!{i32 1}")));
  if (str_is(name, "invariant")) emit(e, ", !invariant.load !%zu", plain_node(e, str("!{}")));
  if (str_is(name, "invariantGroup")) emit(e, ", !invariant.group !%zu", plain_node(e, str("!{}")));
  if (str_is(name, "access_groups")) emit_list(e, "llvm.access.group", value, true);
  if (str_is(name, "alias_scopes")) emit_list(e, "alias.scope", value, false);
  if (str_is(name, "noalias_scopes")) emit_list(e, "noalias", value, false);
  if (str_is(name, "tbaa") && attr_items(value).size == 1) emit_list(e, "tbaa", value, true); // LLVM takes only one
}

static void emit_relaxations(Exporter *e, Attr *tags) {
  if (tags->kind != ATTR_ARRAY) tags = attr_array(e->context, ATTRS(tags));
  FOR_EACH(tag, attr_items(tags)) {
    if (!is_record(tag, MMRA_TAG)) export_fail(e, "'llvm.mmra' holds %T, which is no #llvm.mmra_tag", tag);
  }
  if (!e->failed) emit_list(e, "mmra", tags, true);
}

void emit_location(Exporter *e, Loc loc) {
  size_t location = e->subprogram ? location_node(e, loc, e->subprogram) : NO_NODE;
  if (location != NO_NODE) emit(e, ", !dbg !%zu", location);
}

void emit_instruction_metadata(Exporter *e, Op *op) {
  emit_location(e, op_loc(op));
  FOR_EACH(value, op_slots(op)) {
    if (value) emit_attribute_metadata(e, attr_str(op->info->attrs.items[value_index].name), value);
  }
  Attr *tags = attr_lookup(op_discardables(op), str("llvm.mmra"));
  if (tags) emit_relaxations(e, tags);
}

void emit_function_metadata(Exporter *e, Op *function) {
  if (e->subprogram) emit(e, " !dbg %M", e->subprogram);
  FOR_EACH(value, op_slots(function)) {
    Str name = attr_str(function->info->attrs.items[value_index].name);
    if (is_record(value, VEC_TYPE_HINT))
      emit(e, " !%S !%zu", name,
           FORMATTED_NODE(e, "!{%T undef, i32 %lu}", attr_type_value(record_field(value, "hint")),
                          record_number(value, "is_signed")));
    if (attr_is(value, ATTR_DENSE_ARRAY)) emit(e, " !%S !%zu", name, numbers_node(e, "", value));
    if (value && str_is(name, "intel_reqd_sub_group_size"))
      emit(e, " !%S !%zu", name, FORMATTED_NODE(e, "!{i32 %ld}", attr_int_value(value)));
    if (value && str_is(name, "function_entry_count") && op_body(function, 0))
      emit(e, " !prof !%zu", FORMATTED_NODE(e, "!{!\"function_entry_count\", i64 %ld}", attr_int_value(value)));
  }
}

// The module

static void write_call_graph(Exporter *e, Buffer *out, Attr *edges) {
  FOR_EACH(edge, attr_items(edges)) {
    buffer_text(out, edge_index ? ", !{" : "!{");
    FOR_EACH(end, ATTRS(record_field(edge, "from"), record_field(edge, "to")))
      write_to(e, out, end && llvm_resolve(&e->symbols, e->module, end) ? "ptr %N, " : "null, ", end);
    buffer_format(out, "i64 %ld}", record_number(edge, "count"));
  }
}

static void write_profile_summary(Exporter *e, Buffer *out, Attr *summary) {
  static const char keys[][20] = {"TotalCount", "MaxCount",     "MaxInternalCount", "MaxFunctionCount",
                                  "NumCounts",  "NumFunctions", "IsPartialProfile"};
  buffer_text(out, "!{!\"ProfileFormat\", !\"");
  sort_append_name(out, SORT_PROFILE_FORMAT, record_number(summary, "format"), "", "");
  buffer_text(out, "\"}");
  for (size_t i = 0; i < COUNT(keys); i++)
    if (summary->children[i + 1])
      buffer_format(out, ", !{!\"%s\", i64 %ld}", keys[i], attr_int_value(summary->children[i + 1]));
  if (record_field(summary, "partial_profile_ratio")) {
    buffer_text(out, ", !{!\"PartialProfileRatio\", double ");
    write_attr_constant(e, out, record_field(summary, "partial_profile_ratio"), type_float(e->context, FLOAT_F64));
    buffer_char(out, '}');
  }
  buffer_text(out, ", !{!\"DetailedSummary\", !{");
  FOR_EACH(entry, record_list(summary, "detailed_summary"))
    buffer_format(out, "%s!{i64 %ld, i64 %ld, i64 %ld}", entry_index ? ", " : "", record_number(entry, "cut_off"),
                  record_number(entry, "min_count"), record_number(entry, "num_counts"));
  buffer_text(out, "}}");
}

static size_t flag_node(Exporter *e, Attr *flag) {
  LOCAL_BUFFER(text);
  Attr *value = record_field(flag, "value");
  write_to(e, &text, "!{i32 %lu, !%Q, ", record_number(flag, "behavior"), record_field(flag, "key"));
  if (value->kind == ATTR_INTEGER) {
    buffer_format(&text, "i32 %d}", (int)attr_int_value(value));
  } else if (value->kind == ATTR_STRING) {
    write_to(e, &text, "!%Q}", value);
  } else {
    buffer_text(&text, "!{");
    (value->kind == ATTR_ARRAY ? write_call_graph : write_profile_summary)(e, &text, value);
    buffer_text(&text, "}}");
  }
  return plain_node(e, buffer_view(&text));
}

static size_t strings_node(Exporter *e, Attrs strings) {
  LOCAL_BUFFER(text);
  FOR_EACH(string, strings) write_to(e, &text, string_index ? ", !%Q" : "!%Q", string);
  return FORMATTED_NODE(e, "!{%S}", buffer_view(&text));
}

// Each line adds a node to the list of that name.
static void add_named(Exporter *e, const char *name, size_t id) {
  buffer_format(&e->metadata, "!llvm.%s = !{!%zu}\n", name, id);
}

// Returns whether the flags give the version of the debug information.
static bool write_module_notes(Exporter *e) {
  bool has_version = false;
  FOR_OPS(op, op_body(e->module, 0)) {
    if (op_is(op, &llvm_linker_options))
      add_named(e, "linker.options", strings_node(e, attr_items(op_attr(op, LLVM_LINKER_OPTIONS_OPTIONS))));
    if (!op_is(op, &llvm_module_flags)) continue;
    FOR_EACH(flag, attr_items(op_attr(op, LLVM_MODULE_FLAGS_FLAGS))) {
      bool is_version = str_is(attr_str(record_field(flag, "key")), "Debug Info Version");
      add_named(e, "module.flags", flag_node(e, flag));
      has_version |= is_version;
    }
  }
  FOR_EACH(entry, attr_entries(op_discardables(e->module))) {
    Str name = attr_str(entry.name);
    if (entry.value->kind == ATTR_STRING && (str_is(name, "llvm.ident") || str_is(name, "llvm.commandline")))
      add_named(e, name.data + strlen("llvm."), strings_node(e, ATTRS(entry.value)));
    if (!str_is(name, "llvm.dependent_libraries") ||
        (entry.value->kind != ATTR_ARRAY && !is_record(entry.value, DEPENDENT_LIBRARIES)))
      continue;
    FOR_EACH(library, attr_items(entry.value)) {
      if (library->kind == ATTR_STRING) add_named(e, "dependent-libraries", strings_node(e, ATTRS(library)));
    }
  }
  return has_version;
}

void finish_metadata(Exporter *e) {
  bool has_version = write_module_notes(e), has_debug_info = false;
  FOR_EACH(node, e->pending) { // which grows meanwhile
    LOCAL_BUFFER(text);
    write_node(e, &text, node.record);
    buffer_format(&e->metadata, "!%zu = %S\n", node.id, buffer_view(&text));
    if (is_record(node.record, DI_COMPILE_UNIT)) add_named(e, "dbg.cu", node.id);
    has_debug_info |= sort_accepts(ANY_DI_NODE, node.record);
  }
  if (e->queued.size != e->node_ids.size) export_fail(e, "its debug information refers to a 'recId' that nothing has");
  if (has_debug_info && !has_version)
    add_named(e, "module.flags", plain_node(e, str("!{i32 2, !\"Debug Info Version\", i32 3}")));
}
