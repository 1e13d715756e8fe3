// The attributes of functions, calls and parameters, and the data layout.
#include "dialect/dlti/dlti.h"
#include "target/exporter.h"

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

// The attributes that are keywords, without and with a number. Any other is a string.
static const char keywords[] =
    " alwaysinline builtin cold convergent disable_sanitizer_instrumentation fn_ret_thunk_extern hot hybrid_patchable "
    "inlinehint jumptable minsize mustprogress naked nobuiltin nocallback nocf_check nodivergencesource noduplicate "
    "nofree noimplicitfloat noinline nomerge nonlazybind noprofile norecurse noredzone noreturn nosanitize_bounds "
    "nosanitize_coverage nosync nounwind null_pointer_is_valid optdebug optforfuzzing optnone optsize "
    "presplitcoroutine returns_twice safestack sanitize_address sanitize_hwaddress sanitize_memory sanitize_memtag "
    "sanitize_numerical_stability sanitize_realtime sanitize_thread sanitize_type shadowcallstack skipprofile "
    "speculatable speculative_load_hardening ssp sspreq sspstrong strictfp uwtable willreturn ";
static const char numbered_keywords[] = " alignstack allocsize memory vscale_range ";

static bool is_number(Str text) { return text.size && strspn(text.data, "0123456789") == text.size; }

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

// The number is as LLVM keeps the attribute: two halves of 32 bits, or two bits for each kind of memory.
static void emit_numbered(Exporter *e, Str name, uint64_t number) {
  if (str_is(name, "memory")) {
    static const uint8_t shifts[] = {6, 0, 2, 4, 8, 10};
    LOCAL_VEC(AttrVec, fields);
    for (size_t i = 0; i < COUNT(shifts); i++)
      vec_push(&fields, attr_i64(e->context, (int64_t)(number >> shifts[i] & 3)));
    emit_memory_effects(e, record_get(e->context, MEMORY_EFFECTS, fields.span));
  } else if (str_is(name, "alignstack")) {
    emit(e, " alignstack(%lu)", number);
  } else {
    emit(e, (uint32_t)number == UINT32_MAX ? " %S(%lu)" : " %S(%lu, %u)", name, number >> 32, (uint32_t)number);
  }
}

static void emit_passed(Exporter *e, Attr *name, Attr *value) {
  bool has_value = value && value->data_size;
  if (is_listed(keywords, attr_str(name)))
    has_value ? export_fail(e, "the attribute %T takes no value", name) : emit(e, " %S", attr_str(name));
  else if (!is_listed(numbered_keywords, attr_str(name)))
    emit(e, has_value ? " %Q=%Q" : " %Q", name, value);
  else if (has_value && is_number(attr_str(value)))
    emit_numbered(e, attr_str(name), strtoull(attr_str(value).data, NULL, 10));
  else
    export_fail(e, "the attribute %T takes a number", name);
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

// The data layout

static void write_type_layout(Exporter *e, Buffer *out, Type *type, Attr *value) {
  if (type_is_index(type)) return;
  if (llvm_is_ptr(type))
    buffer_format(out, "-p%u", llvm_address_space(type));
  else if (type_is_signless(type) || llvm_is_float(type))
    buffer_format(out, "-%c%u", type_is_integer(type) ? 'i' : 'f', type_width(type));
  else if (llvm_is_struct(type))
    buffer_text(out, "-a");
  else
    export_fail(e, "its data layout has an entry for %T", type);
  for (size_t i = 0; !e->failed && i < elements_count(value); i++) buffer_format(out, ":%ld", dense_int(value, i));
}

static void write_named_layout(Exporter *e, Buffer *out, Attr *key, Attr *value) {
  static const char numbers[][28] = {"Adlti.alloca_memory_space", "Gdlti.global_memory_space",
                                     "Pdlti.program_memory_space", "Sdlti.stack_alignment"};
  Str name = attr_str(key);
  size_t before = out->size;
  for (size_t i = 0; i < COUNT(numbers) && value->kind == ATTR_INTEGER; i++)
    if (str_is(name, numbers[i] + 1)) buffer_format(out, "-%c%ld", *numbers[i], attr_int_value(value));
  if (str_is(name, "dlti.endianness")) buffer_text(out, str_is(attr_str(value), "big") ? "-E" : "-e");
  if (str_is(name, "dlti.mangling_mode") && value->kind == ATTR_STRING) buffer_format(out, "-m:%S", attr_str(value));
  if (value->def == &dlti_function_alignment_attr)
    buffer_format(out, "-F%c%ld", value->tag ? 'n' : 'i', attr_int_value(value->children[0]));
  for (size_t i = 0;
       str_is(name, "dlti.legal_int_widths") && attr_is_int_array(value, 32) && i < attr_array_size(value); i++)
    buffer_format(out, i ? ":%d" : "-n%d", attr_i32s(value)[i]);
  if (out->size == before && !str_is(name, "dlti.default_memory_space"))
    export_fail(e, "its data layout sets %T to %T", key, value);
}

void write_layout_sizes(Exporter *e, Buffer *out, Attr *spec) {
  FOR_EACH(entry, dlti_entries(spec))
    if (term_is_type(dlti_key(entry))) write_type_layout(e, out, (Type *)dlti_key(entry), dlti_value(entry));
}

void write_layout_string(Exporter *e, Buffer *out, Attr *spec) {
  LOCAL_BUFFER(text);
  FOR_EACH(entry, dlti_entries(spec)) {
    Term *key = dlti_key(entry);
    term_is_type(key) ? write_type_layout(e, &text, (Type *)key, dlti_value(entry))
                      : write_named_layout(e, &text, (Attr *)key, dlti_value(entry));
  }
  buffer_quoted(out, str_skip(buffer_view(&text), text.size != 0));
}
