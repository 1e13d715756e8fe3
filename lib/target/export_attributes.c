// The attributes of functions, calls and parameters, and those of other dialects.
#include "ir/context/context.h"
#include "ir/walk.h"
#include "target/exporter.h"

#include <errno.h>

// Whether `name` is in a list of words that each have a space on both sides.
static bool is_listed(const char *words, Str name) {
  LOCAL_BUFFER(word);
  buffer_format(&word, " %S ", name);
  return name.size && !memchr(name.data, ' ', name.size) && memmem(words, strlen(words), word.data, word.size);
}

void emit_convention(Exporter *e, uint64_t convention) {
  enum { FAST = 8, COLD_CALL = 9 };
  if (convention == FAST || convention == COLD_CALL)
    emit(e, " %s", enum_name(llvm_cconv_attr.enumeration, (uint32_t)convention));
  else if (convention)
    emit(e, " cc %lu", convention);
}

// Functions

// The attributes that are keywords. Any other is a string, as these too are to a release that does not know them.
static const struct {
  unsigned since;
  const char *words;
} keywords[] = {
    {0, " alwaysinline builtin cold convergent coro_only_destroy_when_complete disable_sanitizer_instrumentation "
        "fn_ret_thunk_extern hot hybrid_patchable inlinehint jumptable minsize mustprogress naked nobuiltin nocallback "
        "nocf_check noduplicate nofree noimplicitfloat noinline nomerge nonlazybind noprofile norecurse noredzone "
        "noreturn nosanitize_bounds nosanitize_coverage nosync nounwind null_pointer_is_valid optdebug optforfuzzing "
        "optnone optsize presplitcoroutine returns_twice safestack sanitize_address sanitize_hwaddress sanitize_memory "
        "sanitize_memtag sanitize_numerical_stability sanitize_thread shadowcallstack skipprofile speculatable "
        "speculative_load_hardening ssp sspreq sspstrong strictfp willreturn "},
    {20, " coro_elide_safe nodivergencesource sanitize_realtime sanitize_realtime_blocking sanitize_type "},
    {22, " nocreateundeforpoison sanitize_alloc_token "},
};
static const char numbered_keywords[] = " alignstack allockind allocsize memory uwtable vscale_range ";
static const char parameter_keywords[] =
    " align allocalign allocptr byref byval captures dead_on_return dead_on_unwind dereferenceable "
    "dereferenceable_or_null elementtype immarg inalloca initializes inreg nest noalias noext nofpclass nonnull "
    "noundef preallocated range readnone readonly returned signext sret swiftasync swifterror swiftself writable "
    "writeonly zeroext ";

static bool is_keyword(const Exporter *e, Str name) {
  for (size_t i = 0; i < COUNT(keywords); i++)
    if (e->options.llvm_version >= keywords[i].since && is_listed(keywords[i].words, name)) return true;
  return false;
}

// In any base that C has. `string` may be NULL.
static bool read_number(Attr *string, uint64_t *number) {
  if (!string || !is_digit(*attr_str(string).data)) return false;
  char *end;
  errno = 0;
  *number = strtoull(attr_str(string).data, &end, 0);
  return !errno && end == attr_str(string).data + string->data_size;
}

static void emit_memory_effects(Exporter *e, Attr *effects) {
  static const struct {
    char name[16];
    unsigned since;
  } places[] = {{"argmem", 0}, {"inaccessiblemem", 0}, {"errnomem", 21}, {"target_mem0", 22}, {"target_mem1", 22}};
  emit(e, " memory(");
  sort_append_name(&e->body, SORT_ACCESS, record_number(effects, "other"), "", "");
  for (size_t i = 0; i < COUNT(places); i++) {
    Attr *access = effects->children[i + 1];
    if (access == effects->children[0] || e->options.llvm_version < places[i].since) continue;
    emit(e, ", %s: ", places[i].name);
    sort_append_name(&e->body, SORT_ACCESS, (uint64_t)attr_int_value(access), "", "");
  }
  emit(e, ")");
}

static void emit_memory_bits(Exporter *e, uint64_t bits) {
  static const uint8_t shifts[] = {6, 0, 2, 4, 8, 10};
  LOCAL_VEC(AttrVec, fields);
  for (size_t i = 0; i < COUNT(shifts); i++) vec_push(&fields, attr_i64(e->context, (int64_t)(bits >> shifts[i] & 3)));
  emit_memory_effects(e, record_get(e->context, MEMORY_EFFECTS, fields.span));
}

static bool emit_allocation_kind(Exporter *e, uint64_t bits) {
  static const char kinds[][16] = {"alloc", "realloc", "free", "uninitialized", "zeroed", "aligned"};
  LOCAL_BUFFER(list);
  for (size_t i = 0; i < COUNT(kinds); i++)
    if (bits >> i & 1) buffer_format(&list, list.size ? ",%s" : "%s", kinds[i]);
  emit(e, " allockind(\"%S\")", buffer_view(&list));
  return bits && !(bits >> COUNT(kinds));
}

static bool emit_unwind_table(Exporter *e, uint64_t kind) {
  enum { NONE, SYNCHRONOUS, ASYNCHRONOUS };
  if (kind != NONE) emit(e, kind == SYNCHRONOUS ? " uwtable(sync)" : " uwtable(async)");
  return kind <= ASYNCHRONOUS;
}

// The number is as LLVM keeps the attribute: flags, an enum, or two halves of 32 bits. Returns whether it is valid.
static bool emit_numbered(Exporter *e, Str name, uint64_t number) {
  if (str_is(name, "allockind")) return emit_allocation_kind(e, number);
  if (str_is(name, "uwtable")) return emit_unwind_table(e, number);
  if (str_is(name, "alignstack")) {
    emit(e, " alignstack(%lu)", number);
    return number <= UINT32_MAX && __builtin_popcountll(number) == 1;
  }
  if (str_is(name, "memory"))
    emit_memory_bits(e, number);
  else
    emit(e, (uint32_t)number == UINT32_MAX ? " %S(%lu)" : " %S(%lu, %u)", name, number >> 32, (uint32_t)number);
  return true;
}

static void emit_passed(Exporter *e, Attr *name, Attr *value) {
  bool has_value = value && value->data_size;
  uint64_t number;
  if (is_keyword(e, attr_str(name)) || (!has_value && str_is(attr_str(name), "uwtable")))
    has_value ? export_fail(e, "the attribute %T takes no value", name) : emit(e, " %S", attr_str(name));
  else if (is_listed(parameter_keywords, attr_str(name)))
    export_fail(e, "the attribute %T is for parameters", name);
  else if (!is_listed(numbered_keywords, attr_str(name)))
    emit(e, has_value ? " %Q=%Q" : " %Q", name, value);
  else if (!read_number(value, &number))
    export_fail(e, "the attribute %T takes a number", name);
  else if (!emit_numbered(e, attr_str(name), number))
    export_fail(e, "the attribute %T cannot be %lu", name, number);
}

void emit_passthrough(Exporter *e, Attr *list) {
  Attrs entries = list ? attr_items(list) : (Attrs){0};
  FOR_EACH(entry, entries) {
    Attrs pair = entry->kind == ATTR_ARRAY ? attr_items(entry) : (Attrs){0};
    if (entry->kind == ATTR_STRING)
      emit_passed(e, entry, NULL);
    else if (pair.size == 2 && attr_is(pair.items[0], ATTR_STRING) && attr_is(pair.items[1], ATTR_STRING))
      emit_passed(e, pair.items[0], pair.items[1]);
    else
      export_fail(e, "an attribute to pass on is a string or a pair of strings, not %T", entry);
  }
}

// Unit attributes, and what each is in LLVM IR.
static const char flags[][2][32] = {
    {"always_inline", "alwaysinline"},
    {"convergent", "convergent"},
    {"inline_hint", "inlinehint"},
    {"no_inline", "noinline"},
    {"no_unwind", "nounwind"},
    {"optimize_none", "optnone"},
    {"will_return", "willreturn"},
    {"arm_streaming", "\"aarch64_pstate_sm_enabled\""},
    {"arm_locally_streaming", "\"aarch64_pstate_sm_body\""},
    {"arm_streaming_compatible", "\"aarch64_pstate_sm_compatible\""},
    {"arm_new_za", "\"aarch64_new_za\""},
    {"arm_in_za", "\"aarch64_in_za\""},
    {"arm_out_za", "\"aarch64_out_za\""},
    {"arm_inout_za", "\"aarch64_inout_za\""},
    {"arm_preserves_za", "\"aarch64_preserves_za\""},
};

// Those that are a pair of strings there, with `-` for `_` in the first.
static const char settings[] =
    " denormal_fp_math denormal_fp_math_f32 fp_contract frame_pointer instrument_function_entry "
    "instrument_function_exit no_infs_fp_math no_nans_fp_math no_signed_zeros_fp_math "
    "prefer_vector_width reciprocal_estimates target_cpu target_features tune_cpu ";

static void emit_setting(Exporter *e, Str name, Attr *value) {
  LOCAL_BUFFER(text);
  if (is_record(value, TARGET_FEATURES))
    FOR_EACH(feature, record_list(value, "features"))
      buffer_format(&text, feature_index ? ",%S" : "%S", attr_str(feature));
  else if (value->kind == ATTR_STRING)
    buffer_str(&text, attr_str(value));
  else
    buffer_text(&text, value->def               ? enum_name(value->def->enumeration, value->tag)
                       : attr_bool_value(value) ? "true"
                                                : "false");
  emit(e, " \"");
  for (size_t i = 0; i < name.size; i++) emit(e, "%c", name.data[i] == '_' ? '-' : name.data[i]);
  emit(e, "\"=");
  buffer_quoted(&e->body, buffer_view(&text));
}

static void emit_function_attribute(Exporter *e, Str name, Attr *value) {
  if (value->kind == ATTR_UNIT) {
    for (size_t i = 0; i < COUNT(flags); i++)
      if (str_is(name, flags[i][0])) emit(e, " %s", flags[i][1]);
  } else if (is_record(value, MEMORY_EFFECTS)) {
    emit_memory_effects(e, value);
  } else if (is_record(value, VSCALE_RANGE)) {
    emit(e, " vscale_range(%lu, %lu)", record_number(value, "minRange"), record_number(value, "maxRange"));
  } else if (value->def == &llvm_uwtable_attr) {
    if (value->tag) emit(e, " uwtable(%s)", enum_name(value->def->enumeration, value->tag));
  } else if (str_is(name, "passthrough")) {
    emit_passthrough(e, value);
  } else if (op_is(e->op, &llvm_func) && is_listed(settings, name)) {
    emit_setting(e, name, value);
  }
}

void emit_function_attributes(Exporter *e, Op *op) {
  FOR_EACH(value, op_slots(op)) {
    if (value) emit_function_attribute(e, attr_str(op->info->attrs.items[value_index].name), value);
  }
}

// Parameters

static void emit_range(Exporter *e, Attr *range) {
  emit(e, " range(%T ", attr_type(range->children[0]));
  wide_print(&e->body, attr_wide_value(range->children[0]), true);
  emit(e, ", ");
  wide_print(&e->body, attr_wide_value(range->children[1]), true);
  emit(e, ")");
}

static void emit_parameter_attribute(Exporter *e, Str name, Attr *value) {
  if (str_is(name, "range") && is_record(value, CONSTANT_RANGE))
    emit_range(e, value);
  else if (llvm_parameter_attr_kind(name) != value->kind)
    return;
  else if (value->kind == ATTR_TYPE)
    emit(e, " %S(%T)", name, attr_type_value(value));
  else if (value->kind == ATTR_INTEGER)
    emit(e, !attr_int_value(value) ? "" : str_is(name, "align") ? " %S %lu" : " %S(%lu)", name, attr_int_value(value));
  else
    emit(e, str_is(name, "nocapture") && e->options.llvm_version >= 21 ? " captures(none)" : " %S", name);
}

void emit_parameter_attributes(Exporter *e, Attr *dictionaries, size_t index) {
  if (!dictionaries || index >= attr_items(dictionaries).size) return;
  FOR_EACH(entry, attr_entries(attr_items(dictionaries).items[index])) {
    Str name = attr_str(entry.name), prefix = str("llvm.");
    if (str_starts_with(name, prefix)) emit_parameter_attribute(e, str_skip(name, prefix.size), entry.value);
  }
}

// Other dialects

// MLIR turns the attributes of these into calling conventions, metadata and code.
static const char translated_dialects[] = " nvvm omp rocdl xevm ";

// Those of a dialect that we have say nothing about the code any more. Each name is warned of once.
static void check_dictionary(Exporter *e, Attr *dictionary, Map *seen) {
  FOR_EACH(entry, attr_entries(dictionary)) {
    Str dialect = str_before(attr_str(entry.name), '.');
    if (dialect.size == entry.name->data_size || !map_add(seen, entry.name)) continue;
    if (is_listed(translated_dialects, dialect))
      export_fail(e, "mlirc cannot translate its attribute %T", entry.name);
    else if (!context_find_dialect(e->context, dialect) && !registry_find(&e->context->registry, dialect))
      diagnostic_emit(diagnostic_begin(op_loc(e->op), SEVERITY_WARNING,
                                       "the attribute %T is of an unknown dialect, and is left out of the LLVM IR",
                                       entry.name));
  }
}

void check_foreign_attributes(Exporter *e) {
  LOCAL_MAP(seen);
  for (Op *op = e->module; op && !e->failed; op = walk_next(e->module, op)) {
    e->op = op;
    check_dictionary(e, op_discardables(op), &seen);
    if (!op_is(op, &llvm_func)) continue;
    FOR_EACH(list, ATTRS(op_attr(op, FUNCTION_ARG_ATTRS), op_attr(op, FUNCTION_RES_ATTRS)))
      FOR_EACH(dictionary, list ? attr_items(list) : (Attrs){0}) check_dictionary(e, dictionary, &seen);
  }
  e->op = e->module;
}
