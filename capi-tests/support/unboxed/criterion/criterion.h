// Stands in for Criterion under ThreadSanitizer, whose layout of memory leaves no place for Criterion's sandboxes.
// The tests of a file's one suite run in turn before `main`, each in a child process. The first failure ends all.
#ifndef MLIRC_TESTS_UNBOXED_CRITERION_H
#define MLIRC_TESTS_UNBOXED_CRITERION_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define cr_assert(condition, ...)                                                                                      \
  ((condition) ? (void)0 : (fprintf(stderr, "failed: " __VA_ARGS__), fputs("\n", stderr), _Exit(1)))
#define cr_expect cr_assert

#define TestSuite(name, ...)                                                                                           \
  int main(void) { return 0; }                                                                                         \
  static const struct {                                                                                                \
    void (*init)(void), (*fini)(void);                                                                                 \
  } suite = {__VA_ARGS__}

static inline void run_test(const char *name, void (*init)(void), void (*test)(void), void (*fini)(void)) {
  if (!fork()) {
    init();
    test();
    fini();
    exit(0);
  }
  int status;
  cr_assert(wait(&status) > 0 && status == 0, "%s", name);
  fprintf(stderr, "passed: %s\n", name);
}

#define Test(suite_name, name)                                                                                         \
  static void name(void);                                                                                              \
  __attribute__((constructor)) static void run_##name(void) { run_test(#name, suite.init, name, suite.fini); }         \
  static void name(void)

#endif
