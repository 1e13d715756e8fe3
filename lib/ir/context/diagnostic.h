// Diagnostics and their handlers.
//
// Messages take the formats of buffer_format, and also %T for any term (type, attribute, affine map...) and %O for the
// name of an op.
#pragma once

#include "ir/terms/location.h"
#include "support/buffer.h"

// In the order of MlirDiagnosticSeverity.
typedef enum Severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE, SEVERITY_REMARK } Severity;

typedef struct Diagnostic {
  Loc loc;
  Severity severity;
  Buffer message;
  VEC(struct Diagnostic *) notes;
} Diagnostic;

// Report an error, and return false for the caller to pass on. op_error puts "'name' op " before the message.
COLD bool error_at(Loc loc, const char *format, ...);
COLD bool op_error(Op *op, const char *format, ...);

// For other severities and for notes: begin, add to it, then emit. Emitting frees it and returns false.
Diagnostic *diagnostic_begin(Loc loc, Severity severity, const char *format, ...);
Diagnostic *diagnostic_begin_op_error(Op *op, const char *format, ...);
void diagnostic_append(Diagnostic *diagnostic, const char *format, ...);
void diagnostic_vappend(Diagnostic *diagnostic, const char *format, va_list *arguments);
Diagnostic *diagnostic_note(Diagnostic *diagnostic, Loc loc, const char *format, ...);
bool diagnostic_emit(Diagnostic *diagnostic);

// Frees it unseen, and returns false.
bool diagnostic_drop(Diagnostic *diagnostic);

// From now on this thread appends what it would emit to `held` or, if that is NULL, emits it again.
typedef VEC(Diagnostic *) DiagnosticVec;
void diagnostic_hold_in(DiagnosticVec *held);

// How many errors this thread has emitted: tells whether a callback that failed has said why.
size_t diagnostic_error_count(void);
// How many calls of the public API on this thread have been refused.
size_t diagnostic_misuse_count(void);
void diagnostic_count_misuse(void);

// Handlers are asked newest first, until one returns true. An error that none takes goes to standard error.
typedef struct DiagnosticHandler {
  bool (*handle)(Diagnostic *diagnostic, void *user);
  void *user;
  void (*release)(void *user); // optional: called on detaching, or with the context's end
} DiagnosticHandler;

// Returns a positive identifier.
uint64_t diagnostic_attach(Context *context, DiagnosticHandler handler);
// Returns whether there was such a handler.
bool diagnostic_detach(Context *context, uint64_t id);

// Drops the diagnostics that this thread emits from here to the end of the enclosing block.
#define SILENCE_DIAGNOSTICS() CLEANUP(diagnostic_restore) UNUSED bool was_silent_ = diagnostic_silence()
bool diagnostic_silence(void);
void diagnostic_restore(const bool *was_silent);
