// The out-of-line parts of wrap.h: finding a handle's context, and wording the reports of misuse.
#include "capi/wrap.h"

#include "capi/hooks.h"
#include "ir/context/error_scope.h"
#include "text/lexer.h"

void sink_to_callback(Str text, void *string_callback) {
  const StringCallback *callback = string_callback;
  callback->function(wrap_str(text), callback->user);
}

static Context *contents_context(const Block *block) {
  if (block->first) return op_context(block->first);
  return block->arg_count ? value_context(block_arg(block, 0)) : NULL;
}

// It looks at the ends only, so that filling a region takes linear time.
Context *region_context(const Region *region) {
  if (region->op) return op_context(region->op);
  if (!region->first) return NULL;
  Context *context = contents_context(region->first);
  return context ? context : contents_context(region->last);
}

Context *empty_block_context(const Block *block) {
  Context *context = contents_context(block);
  return context || !block->region ? context : region_context(block->region);
}

void report_misuse(const char *function, HandleKind kind, const void *about, const char *format, ...) {
  Context *context = handle_context(kind, about);
  diagnostic_count_misuse();
  va_list arguments;
  va_start(arguments, format);
  if (context) {
    Loc loc = kind == HANDLE_OP ? op_loc(about) : loc_unknown(context);
    Diagnostic *diagnostic = diagnostic_begin(loc, SEVERITY_ERROR, "%s: ", function);
    diagnostic_vappend(diagnostic, format, &arguments);
    diagnostic_emit(diagnostic);
  } else {
    LOCAL_BUFFER(message);
    buffer_format(&message, "%s: ", function);
    buffer_vformat(&message, format, &arguments, NULL, NULL);
    if (!error_scope_add_message(buffer_view(&message))) call_misuse_hook(buffer_view(&message));
  }
  va_end(arguments);
}

void report_handles(const char *function, const char *names, ...) {
  Context *shared = NULL;
  Str culprit = {0};
  const char *cause = NULL;
  va_list arguments;
  va_start(arguments, names);
  for (Str rest = str(names); rest.size;) {
    Str name = str_before(rest, ',');
    rest = str_skip(rest, MIN(name.size + strlen(", "), rest.size));
    HandleKind kind = (HandleKind)va_arg(arguments, int);
    const void *pointer = va_arg(arguments, const void *);
    bool joins = context_joins(&shared, handle_context(kind, pointer));
    if (cause || (pointer && joins)) continue;
    culprit = name;
    cause = pointer ? "belongs to another context" : "is null";
  }
  va_end(arguments);
  report_misuse(function, HANDLE_CONTEXT, shared, "'%S' %s", culprit, cause);
}

void report_range(const char *function, HandleKind kind, const void *about, const char *name, int64_t index,
                  uint64_t count) {
  report_misuse(function, kind, about, "'%s' is %ld, out of the range [0, %lu)", name, index, count);
}

void report_array(const char *function, Context *context, const char *name, HandleKind kind, const void *handles,
                  intptr_t count) {
  void *const *pointers = handles;
  int64_t bad = first_bad_handle(context, kind, handles, count);
  for (intptr_t i = 0; i < count && !context; i++) context = handle_context(kind, pointers[i]);
  report_misuse(function, HANDLE_CONTEXT, context, "'%s[%ld]' %s", name, bad,
                pointers[bad] ? "belongs to another context" : "is null");
}

void report_kind(const char *function, const char *name, const void *term, const char *what) {
  enum { SHOWN = 160 };
  LOCAL_BUFFER(text);
  ((const Term *)term)->context->text->print_term(&text, term);
  report_misuse(function, HANDLE_HEADED, term, "'%s' must be %s, but is %S%s", name, what,
                (Str){text.data, MIN(text.size, SHOWN)}, text.size > SHOWN ? "..." : "");
}

bool entries_are_valid(const char *caller, Context *context, const char *name, intptr_t count,
                       const MlirNamedAttribute *entries) {
  for (int64_t i = 0; i < count; i++) {
    Attr *key = unwrap(entries[i].name), *value = unwrap(entries[i].attribute);
    if (!key || !value) return MISUSE(wrap(context), "'%s[%ld]' has a null %s", name, i, key ? "attribute" : "name");
    if (key->context != context || value->context != context)
      return MISUSE(wrap(context), "'%s[%ld]' belongs to another context", name, i);
    if (key->kind != ATTR_STRING || !key->data_size) return MISUSE(wrap(context), "'%s[%ld]' has no name", name, i);
  }
  return true;
}

void *shallow_term(const char *caller, void *term) {
  const Term *made = term;
  if (made && made->weight > 16 * WEIGHT_LIMIT && made->weight / 16 > made->child_count + made->data_size) {
    report_misuse(caller, HANDLE_HEADED, term, "the result would have over 67 million parts, by repeating others");
    return NULL;
  }
  if (!made || made->depth <= NESTING_LIMIT + NESTING_SLACK) return term;
  report_misuse(caller, HANDLE_HEADED, term, "the result would be nested more than %d levels deep", NESTING_LIMIT);
  return NULL;
}

bool is_namespace(Str name) { return is_bare_identifier(name) && !memchr(name.data, '.', name.size); }
