// Checking that a call is refused and reported.
#ifndef MLIRC_TESTS_MISUSE_H
#define MLIRC_TESTS_MISUSE_H

#include "support/fixture.h"

/// Makes `call`, and checks that it reports an error to `context` with the function's name and `cause`.
#define CHECK_REFUSED(call, cause) (call, check_report(#call, cause, __FILE__, __LINE__))
/// The same, and that it returns null, zero or failure.
#define CHECK_REFUSED_ZERO(call, cause)                                                                                \
  do {                                                                                                                 \
    static const __typeof__(call) zero;                                                                                \
    __typeof__(call) returned = call;                                                                                  \
    check_bytes(&returned, &zero, sizeof zero, #call " is zero", __FILE__, __LINE__);                                  \
    check_report(#call, cause, __FILE__, __LINE__);                                                                    \
  } while (0)

static inline void check_bytes(const void *a, const void *b, size_t size, const char *what, const char *file,
                               int line) {
  check_true(!memcmp(a, b, size), what, file, line);
}

static inline void check_report(const char *call, const char *cause, const char *file, int line) {
  const char *report = take_diagnostics();
  check_text(report, format("error: %.*s: ", (int)strcspn(call, "("), call), false, file, line);
  check_text(report, cause, false, file, line);
}

#endif
