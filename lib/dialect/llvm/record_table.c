// The fields of each record.
#include "dialect/llvm/llvm.h"
#include "dialect/llvm/records.h"

static const char *scope_problem(Attr *scope) {
  Attr *id = record_field(scope, "id");
  return id->kind == ATTR_STRING || id->kind == ATTR_DISTINCT ? NULL
                                                              : "an alias scope's 'id' is a string or is distinct";
}

static const char *features_problem(Attr *features) {
  FOR_EACH(feature, record_list(features, "features")) {
    Str text = attr_str(feature);
    if (*text.data != '+' && *text.data != '-') return "a target feature starts with '+' or '-'";
    if (str_before(text, ',').size < text.size) return "a target feature has no comma in it";
  }
  return NULL;
}

static bool is_call_graph(Attr *value) {
  if (value->kind != ATTR_ARRAY) return false;
  FOR_EACH(edge, attr_items(value)) {
    if (!is_record(edge, CALL_GRAPH_EDGE)) return false;
  }
  return true;
}

static const char *flag_problem(Attr *flag) {
  Str key = attr_str(record_field(flag, "key"));
  Attr *value = record_field(flag, "value");
  if (str_is(key, "CG Profile"))
    return is_call_graph(value) ? NULL : "this flag takes an array of #llvm.cgprofile_entry";
  if (str_is(key, "ProfileSummary"))
    return is_record(value, PROFILE_SUMMARY) ? NULL : "this flag takes an #llvm.profile_summary";
  return value->kind == ATTR_INTEGER || value->kind == ATTR_STRING ? NULL : "this flag takes an integer or a string";
}

#define FIELDS(...) {(const Field[]){__VA_ARGS__}, sizeof((const Field[]){__VA_ARGS__}) / sizeof(Field)}
#define TERM_OF(mnemonic, stem)                                                                                        \
  {.name = "llvm." mnemonic, &llvm_dialect, .parse = record_parse, .print = record_print, .alias = stem}
// A record that is printed in place, and one that is printed under an alias.
#define INLINE(mnemonic, ...) .term = TERM_OF(mnemonic, NULL), .fields = FIELDS(__VA_ARGS__)
#define ALIASED(mnemonic, ...) .term = TERM_OF(mnemonic, mnemonic), .fields = FIELDS(__VA_ARGS__)

// clang-format off
#define NEED(name, sort) {#name, sort, FIELD_REQUIRED}
#define MAY(name, sort) {#name, sort, FIELD_OPTIONAL}
#define LIST(name, sort) {#name, sort, FIELD_LIST}
#define TAG MAY(tag, SORT_DWARF_TAG)
#define NAME MAY(name, SORT_STRING)
#define PLACE MAY(file, DI_FILE), MAY(line, SORT_U32)
#define RECURSION MAY(recId, SORT_DISTINCT), MAY(isRecSelf, SORT_BOOL)
#define SWITCH(name) MAY(name, SORT_BOOL_ATTR)
#define FOLLOWUP(name) MAY(followup##name, LOOP_ANNOTATION)

#define NODE .families = FAMILY(ANY_DI_NODE)
#define SCOPE NODE | FAMILY(ANY_DI_SCOPE)
#define TYPE SCOPE | FAMILY(ANY_DI_TYPE)
#define VARIABLE NODE | FAMILY(ANY_DI_VARIABLE)

const RecordDef llvm_records[RECORD_COUNT] = {
  [DI_ANNOTATION] = {INLINE("di_annotation", NEED(name, SORT_STRING), NEED(value, SORT_STRING)), NODE},
  [DI_BASIC_TYPE] = {ALIASED("di_basic_type", TAG, NEED(name, SORT_STRING), MAY(sizeInBits, SORT_U64),
      MAY(encoding, SORT_DWARF_ENCODING)), TYPE},
  [DI_COMMON_BLOCK] = {ALIASED("di_common_block", NEED(scope, ANY_DI_SCOPE), MAY(decl, DI_GLOBAL_VARIABLE),
      NEED(name, SORT_STRING), PLACE), SCOPE},
  [DI_COMPILE_UNIT] = {ALIASED("di_compile_unit", NEED(id, SORT_DISTINCT), NEED(sourceLanguage, SORT_DWARF_LANGUAGE),
      NEED(file, DI_FILE), MAY(producer, SORT_STRING), NEED(isOptimized, SORT_BOOL), NEED(emissionKind, SORT_EMISSION),
      MAY(nameTableKind, SORT_NAME_TABLE), MAY(splitDebugFilename, SORT_STRING)), SCOPE},
  [DI_COMPOSITE_TYPE] = {ALIASED("di_composite_type", RECURSION, TAG, NAME, PLACE, MAY(scope, ANY_DI_SCOPE),
      MAY(baseType, ANY_DI_TYPE), MAY(flags, SORT_DI_FLAGS), MAY(sizeInBits, SORT_U64), MAY(alignInBits, SORT_U64),
      MAY(dataLocation, DI_EXPRESSION), MAY(rank, DI_EXPRESSION), MAY(allocated, DI_EXPRESSION),
      MAY(associated, DI_EXPRESSION), LIST(elements, ANY_DI_NODE)), TYPE},
  [DI_DERIVED_TYPE] = {ALIASED("di_derived_type", TAG, NAME, MAY(baseType, ANY_DI_TYPE), MAY(sizeInBits, SORT_U64),
      MAY(alignInBits, SORT_U32), MAY(offsetInBits, SORT_U64), {"dwarfAddressSpace", SORT_U32, FIELD_NULLABLE},
      MAY(extraData, ANY_DI_NODE)), TYPE},
  [DI_EXPRESSION] = {INLINE("di_expression", LIST(operations, DI_OPERATION)), .shape = "<[$]>"},
  [DI_OPERATION] = {INLINE("di_expression_elem", NEED(opcode, SORT_DWARF_OPERATION), LIST(arguments, SORT_U64))},
  [DI_FILE] = {ALIASED("di_file", NEED(name, SORT_STRING), NEED(directory, SORT_STRING)), .shape = "<$ in $>", SCOPE},
  [DI_GENERIC_SUBRANGE] = {INLINE("di_generic_subrange", MAY(count, SORT_ANY), NEED(lowerBound, SORT_ANY),
      MAY(upperBound, SORT_ANY), NEED(stride, SORT_ANY)), NODE},
  [DI_GLOBAL_VARIABLE] = {ALIASED("di_global_variable", MAY(scope, ANY_DI_SCOPE), NAME, MAY(linkageName, SORT_STRING),
      NEED(file, DI_FILE), NEED(line, SORT_U32), NEED(type, ANY_DI_TYPE), MAY(isLocalToUnit, SORT_BOOL),
      MAY(isDefined, SORT_BOOL), MAY(alignInBits, SORT_U32)), VARIABLE},
  [DI_GLOBAL_VARIABLE_EXPRESSION] = {ALIASED("di_global_variable_expression", NEED(var, DI_GLOBAL_VARIABLE),
      MAY(expr, DI_EXPRESSION))},
  [DI_IMPORTED_ENTITY] = {ALIASED("di_imported_entity", TAG, NEED(scope, ANY_DI_SCOPE), NEED(entity, ANY_DI_NODE), PLACE,
      NAME, LIST(elements, ANY_DI_NODE)), NODE},
  [DI_LABEL] = {ALIASED("di_label", NEED(scope, ANY_DI_SCOPE), NAME, PLACE), NODE},
  [DI_LEXICAL_BLOCK] = {ALIASED("di_lexical_block", NEED(scope, ANY_DI_SCOPE), PLACE, MAY(column, SORT_U32)), SCOPE},
  [DI_LEXICAL_BLOCK_FILE] = {ALIASED("di_lexical_block_file", NEED(scope, ANY_DI_SCOPE), MAY(file, DI_FILE),
      NEED(discriminator, SORT_U32)), SCOPE},
  [DI_LOCAL_VARIABLE] = {ALIASED("di_local_variable", NEED(scope, ANY_DI_SCOPE), NAME, PLACE, MAY(arg, SORT_U32),
      MAY(alignInBits, SORT_U32), MAY(type, ANY_DI_TYPE), MAY(flags, SORT_DI_FLAGS)), VARIABLE},
  [DI_MODULE] = {ALIASED("di_module", MAY(file, DI_FILE), MAY(scope, ANY_DI_SCOPE), NAME, MAY(configMacros, SORT_STRING),
      MAY(includePath, SORT_STRING), MAY(apinotes, SORT_STRING), MAY(line, SORT_U32), MAY(isDecl, SORT_BOOL)), SCOPE},
  [DI_NAMESPACE] = {ALIASED("di_namespace", NAME, MAY(scope, ANY_DI_SCOPE), NEED(exportSymbols, SORT_BOOL)), SCOPE},
  [DI_NULL_TYPE] = {TERM_OF("di_null_type", "di_null_type"), .shape = "", TYPE},
  [DI_STRING_TYPE] = {ALIASED("di_string_type", TAG, NEED(name, SORT_STRING), MAY(sizeInBits, SORT_U64),
      MAY(alignInBits, SORT_U32), MAY(stringLength, ANY_DI_VARIABLE), MAY(stringLengthExp, DI_EXPRESSION),
      MAY(stringLocationExp, DI_EXPRESSION), MAY(encoding, SORT_DWARF_ENCODING)), TYPE},
  [DI_SUBPROGRAM] = {ALIASED("di_subprogram", RECURSION, MAY(id, SORT_DISTINCT), MAY(compileUnit, DI_COMPILE_UNIT),
      MAY(scope, ANY_DI_SCOPE), NAME, MAY(linkageName, SORT_STRING), PLACE, MAY(scopeLine, SORT_U32),
      MAY(subprogramFlags, SORT_SUBPROGRAM_FLAGS), MAY(type, DI_SUBROUTINE_TYPE), LIST(retainedNodes, ANY_DI_NODE),
      LIST(annotations, ANY_DI_NODE)), SCOPE},
  [DI_SUBRANGE] = {INLINE("di_subrange", MAY(count, SORT_ANY), MAY(lowerBound, SORT_ANY), MAY(upperBound, SORT_ANY),
      MAY(stride, SORT_ANY)), NODE},
  [DI_SUBROUTINE_TYPE] = {ALIASED("di_subroutine_type", MAY(callingConvention, SORT_DWARF_CONVENTION),
      LIST(types, ANY_DI_TYPE)), TYPE},

  [LOOP_ANNOTATION] = {ALIASED("loop_annotation", SWITCH(disableNonforced), MAY(vectorize, LOOP_VECTORIZE),
      MAY(interleave, LOOP_INTERLEAVE), MAY(unroll, LOOP_UNROLL), MAY(unrollAndJam, LOOP_UNROLL_AND_JAM),
      MAY(licm, LOOP_LICM), MAY(distribute, LOOP_DISTRIBUTE), MAY(pipeline, LOOP_PIPELINE), MAY(peeled, LOOP_PEELED),
      MAY(unswitch, LOOP_UNSWITCH), SWITCH(mustProgress), SWITCH(isVectorized), MAY(startLoc, SORT_FUSED_LOC),
      MAY(endLoc, SORT_FUSED_LOC), LIST(parallelAccesses, ACCESS_GROUP))},
  [LOOP_DISTRIBUTE] = {ALIASED("loop_distribute", SWITCH(disable), FOLLOWUP(Coincident), FOLLOWUP(Sequential),
      FOLLOWUP(Fallback), FOLLOWUP(All))},
  [LOOP_INTERLEAVE] = {ALIASED("loop_interleave", NEED(count, SORT_INTEGER_ATTR))},
  [LOOP_LICM] = {ALIASED("loop_licm", SWITCH(disable), SWITCH(versioningDisable))},
  [LOOP_PEELED] = {ALIASED("loop_peeled", MAY(count, SORT_INTEGER_ATTR))},
  [LOOP_PIPELINE] = {ALIASED("loop_pipeline", SWITCH(disable), MAY(initiationinterval, SORT_INTEGER_ATTR))},
  [LOOP_UNROLL] = {ALIASED("loop_unroll", SWITCH(disable), MAY(count, SORT_INTEGER_ATTR), SWITCH(runtimeDisable),
      SWITCH(full), FOLLOWUP(Unrolled), FOLLOWUP(Remainder), FOLLOWUP(All))},
  [LOOP_UNROLL_AND_JAM] = {ALIASED("loop_unroll_and_jam", SWITCH(disable), MAY(count, SORT_INTEGER_ATTR), FOLLOWUP(Outer),
      FOLLOWUP(Inner), FOLLOWUP(RemainderOuter), FOLLOWUP(RemainderInner), FOLLOWUP(All))},
  [LOOP_UNSWITCH] = {ALIASED("loop_unswitch", SWITCH(partialDisable))},
  [LOOP_VECTORIZE] = {ALIASED("loop_vectorize", SWITCH(disable), SWITCH(predicateEnable), SWITCH(scalableEnable),
      MAY(width, SORT_INTEGER_ATTR), FOLLOWUP(Vectorized), FOLLOWUP(Epilogue), FOLLOWUP(All))},

  [ACCESS_GROUP] = {ALIASED("access_group", NEED(id, SORT_DISTINCT))},
  [ALIAS_SCOPE] = {ALIASED("alias_scope", NEED(id, SORT_ANY), NEED(domain, ALIAS_SCOPE_DOMAIN),
      MAY(description, SORT_STRING)), .problem = scope_problem},
  [ALIAS_SCOPE_DOMAIN] = {ALIASED("alias_scope_domain", NEED(id, SORT_ANY), MAY(description, SORT_STRING))},
  [TBAA_MEMBER] = {INLINE("tbaa_member", NEED(typeDesc, ANY_TBAA_NODE), NEED(offset, SORT_I64)), .shape = "<$, $>"},
  [TBAA_ROOT] = {ALIASED("tbaa_root", MAY(id, SORT_STRING)), .families = FAMILY(ANY_TBAA_NODE)},
  [TBAA_TAG] = {ALIASED("tbaa_tag", NEED(base_type, TBAA_TYPE), NEED(access_type, TBAA_TYPE), NEED(offset, SORT_I64),
      MAY(constant, SORT_BOOL))},
  [TBAA_TYPE] = {ALIASED("tbaa_type_desc", NEED(id, SORT_STRING), {"members", TBAA_MEMBER, FIELD_BRACED}),
      .families = FAMILY(ANY_TBAA_NODE)},

  [ADDRESS_SPACE] = {INLINE("address_space", NEED(addressSpace, SORT_U32)), .shape = "<$>"},
  [BLOCK_ADDRESS] = {INLINE("blockaddress", NEED(function, SORT_SYMBOL), NEED(tag, BLOCK_TAG))},
  [BLOCK_TAG] = {INLINE("blocktag", NEED(id, SORT_U32))},
  [CALL_GRAPH_EDGE] = {INLINE("cgprofile_entry", MAY(from, SORT_SYMBOL), MAY(to, SORT_SYMBOL), NEED(count, SORT_U64))},
  [CONSTANT_RANGE] = {INLINE("constant_range", NEED(lower, SORT_INTEGER_ATTR), NEED(upper, SORT_INTEGER_ATTR))},
  [DEPENDENT_LIBRARIES] = {INLINE("dependent_libraries", LIST(libs, SORT_STRING)), .shape = "<$>"},
  [DEREFERENCEABLE] = {INLINE("dereferenceable", NEED(bytes, SORT_U64), MAY(mayBeNull, SORT_BOOL))},
  [DSO_LOCAL_EQUIVALENT] = {INLINE("dso_local_equivalent", NEED(sym, SORT_SYMBOL)), .shape = " $"},
  [MEMORY_EFFECTS] = {INLINE("memory_effects", NEED(other, SORT_ACCESS), NEED(argMem, SORT_ACCESS),
      NEED(inaccessibleMem, SORT_ACCESS), NEED(errnoMem, SORT_ACCESS), NEED(targetMem0, SORT_ACCESS),
      NEED(targetMem1, SORT_ACCESS))},
  [MMRA_TAG] = {ALIASED("mmra_tag", NEED(prefix, SORT_STRING), NEED(suffix, SORT_STRING)), .shape = "<$:$>"},
  [MODULE_FLAG] = {INLINE("mlir.module_flag", NEED(behavior, SORT_FLAG_BEHAVIOR), NEED(key, SORT_STRING),
      NEED(value, SORT_ANY)), .shape = "<$, $, $>", .problem = flag_problem},
  [PROFILE_CUTOFF] = {INLINE("profile_summary_detailed", NEED(cut_off, SORT_U32), NEED(min_count, SORT_U64),
      NEED(num_counts, SORT_U32))},
  [PROFILE_SUMMARY] = {INLINE("profile_summary", NEED(format, SORT_PROFILE_FORMAT), NEED(total_count, SORT_U64),
      NEED(max_count, SORT_U64), NEED(max_internal_count, SORT_U64), NEED(max_function_count, SORT_U64),
      NEED(num_counts, SORT_U64), NEED(num_functions, SORT_U64), {"is_partial_profile", SORT_U64, FIELD_NULLABLE},
      MAY(partial_profile_ratio, SORT_FLOAT_ATTR), LIST(detailed_summary, PROFILE_CUTOFF))},
  [TARGET] = {INLINE("target", NEED(triple, SORT_STRING), NEED(chip, SORT_STRING), MAY(features, TARGET_FEATURES))},
  [TARGET_FEATURES] = {INLINE("target_features", LIST(features, SORT_STRING)), .shape = "<[$]>",
      .problem = features_problem},
  [VEC_TYPE_HINT] = {INLINE("vec_type_hint", NEED(hint, SORT_TYPE), MAY(is_signed, SORT_BOOL))},
  [VSCALE_RANGE] = {INLINE("vscale_range", NEED(minRange, SORT_INTEGER_ATTR), NEED(maxRange, SORT_INTEGER_ATTR))},
  [WORKGROUP_ATTRIBUTION] = {INLINE("mlir.workgroup_attribution", NEED(num_elements, SORT_INTEGER_ATTR),
      NEED(element_type, SORT_TYPE)), .shape = "<$, $>"},
};
// clang-format on
