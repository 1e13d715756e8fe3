// Building diagnostics, and handing them to handlers.
#include "ir/context/diagnostic.h"

#include "ir/context/context.h"
#include "ir/context/error_scope.h"
#include "ir/context/pin.h"
#include "ir/op.h"

#include <stdio.h>

static _Thread_local bool is_silent;
static _Thread_local size_t error_count, misuse_count;
static _Thread_local DiagnosticVec *held_back;
static _Thread_local bool was_silent_before_holding;

// Whether a held diagnostic is seen is decided when it is emitted at last.
void diagnostic_hold_in(DiagnosticVec *held) {
  if (!held_back) was_silent_before_holding = is_silent;
  is_silent = !held && was_silent_before_holding;
  held_back = held;
}

size_t diagnostic_error_count(void) { return error_count; }
size_t diagnostic_misuse_count(void) { return misuse_count; }
void diagnostic_count_misuse(void) { misuse_count++; }

bool diagnostic_silence(void) {
  bool was_silent = is_silent;
  is_silent = true;
  return was_silent;
}

void diagnostic_restore(const bool *was_silent) { is_silent = *was_silent; }

static void format_ir(Buffer *out, char letter, va_list *arguments, UNUSED void *user) {
  const void *subject = va_arg(*arguments, const void *);
  if (!subject)
    buffer_text(out, "<<null>>");
  else if (letter == 'O')
    buffer_str(out, op_name(subject));
  else
    ((const Term *)subject)->context->text->print_term(out, subject);
}

void diagnostic_vappend(Diagnostic *diagnostic, const char *format, va_list *arguments) {
  buffer_vformat(&diagnostic->message, format, arguments, format_ir, NULL);
}

// The body of each variadic function below.
#define APPEND_ARGUMENTS(diagnostic, format)                                                                           \
  do {                                                                                                                 \
    va_list arguments;                                                                                                 \
    va_start(arguments, format);                                                                                       \
    diagnostic_vappend(diagnostic, format, &arguments);                                                                \
    va_end(arguments);                                                                                                 \
  } while (0)

void diagnostic_append(Diagnostic *diagnostic, const char *format, ...) { APPEND_ARGUMENTS(diagnostic, format); }

Diagnostic *diagnostic_begin(Loc loc, Severity severity, const char *format, ...) {
  Diagnostic *diagnostic = NEW(Diagnostic);
  *diagnostic = (Diagnostic){.loc = loc, .severity = severity};
  APPEND_ARGUMENTS(diagnostic, format);
  return diagnostic;
}

Diagnostic *diagnostic_note(Diagnostic *diagnostic, Loc loc, const char *format, ...) {
  Diagnostic *note = diagnostic_begin(loc, SEVERITY_NOTE, "");
  APPEND_ARGUMENTS(note, format);
  vec_push(&diagnostic->notes, note);
  return note;
}

static void note_op(Diagnostic *diagnostic, Op *op) {
  Diagnostic *note = diagnostic_note(diagnostic, op_loc(op), "see current operation: ");
  if (op_region_count(op)) diagnostic_append(note, "\n");
  op_context(op)->text->print_generic_op(&note->message, op);
}

Diagnostic *diagnostic_begin_op_error(Op *op, const char *format, ...) {
  Diagnostic *diagnostic = diagnostic_begin(op_loc(op), SEVERITY_ERROR, "'%O' op ", op);
  APPEND_ARGUMENTS(diagnostic, format);
  if (op_context(op)->notes_op_on_error && !is_silent) note_op(diagnostic, op);
  return diagnostic;
}

bool error_at(Loc loc, const char *format, ...) {
  Diagnostic *diagnostic = diagnostic_begin(loc, SEVERITY_ERROR, "");
  APPEND_ARGUMENTS(diagnostic, format);
  return diagnostic_emit(diagnostic);
}

bool op_error(Op *op, const char *format, ...) {
  Diagnostic *diagnostic = diagnostic_begin_op_error(op, "");
  APPEND_ARGUMENTS(diagnostic, format);
  return diagnostic_emit(diagnostic);
}

bool diagnostic_drop(Diagnostic *diagnostic) {
  FOR_EACH(note, diagnostic->notes) diagnostic_drop(note);
  vec_free(&diagnostic->notes);
  buffer_free(&diagnostic->message);
  free(diagnostic);
  return false;
}

// The newest handler that is older than `id`; its own id is zero if there is none. Handlers may come and go meanwhile.
static AttachedHandler handler_before(Context *context, uint64_t id) {
  AttachedHandler found = {0};
  context_lock(context);
  FOR_EACH(attached, context->handlers) {
    if (attached.id < id) found = attached;
  }
  context_unlock(context);
  return found;
}

typedef struct Offer {
  Context *context;
  uint64_t handler;
  Severity severity;
  const struct Offer *outer;
} Offer;

// A handler that is at work on a diagnostic is not offered those of the same severity that it causes, since that need
// never end.
static bool offer_to(AttachedHandler at, Diagnostic *diagnostic) {
  static _Thread_local const Offer *innermost;
  Offer offer = {loc_context(diagnostic->loc), at.id, diagnostic->severity, innermost};
  for (const Offer *outer = innermost; outer; outer = outer->outer)
    if (outer->context == offer.context && outer->handler == at.id && outer->severity == offer.severity) return false;
  innermost = &offer;
  bool is_taken = at.handler.handle(diagnostic, at.handler.user);
  innermost = offer.outer;
  return is_taken;
}

static bool offer_to_handlers(Diagnostic *diagnostic) {
  Context *context = loc_context(diagnostic->loc);
  PIN(context);
  for (AttachedHandler at = handler_before(context, UINT64_MAX); at.id; at = handler_before(context, at.id))
    if (offer_to(at, diagnostic)) return true;
  return false;
}

static void write_to_stderr(Diagnostic *diagnostic) {
  LOCAL_SINK(out, sink_to_file, stderr);
  Attr *location = loc_to_attr(diagnostic->loc);
  if (location->kind != LOC_UNKNOWN) {
    location->context->text->print_term(&out, location);
    buffer_text(&out, ": ");
  }
  buffer_format(&out, "error: %S\n", buffer_view(&diagnostic->message));
}

bool diagnostic_emit(Diagnostic *diagnostic) {
  error_count += diagnostic->severity == SEVERITY_ERROR;
  if (held_back && !is_silent) {
    vec_push(held_back, diagnostic);
    return false;
  }
  if (!is_silent && !offer_to_handlers(diagnostic) && diagnostic->severity == SEVERITY_ERROR &&
      !error_scope_add(diagnostic))
    write_to_stderr(diagnostic);
  return diagnostic_drop(diagnostic);
}

uint64_t diagnostic_attach(Context *context, DiagnosticHandler handler) {
  context_lock(context);
  uint64_t id = ++context->handler_count;
  vec_push(&context->handlers, (AttachedHandler){id, handler});
  context_unlock(context);
  return id;
}

bool diagnostic_detach(Context *context, uint64_t id) {
  AttachedHandler found = {0};
  context_lock(context);
  FOR_EACH(attached, context->handlers) {
    if (attached.id != id) continue;
    found = attached;
    vec_erase(&context->handlers, attached_index);
  }
  context_unlock(context);
  if (found.handler.release) found.handler.release(found.handler.user);
  return found.id != 0;
}
