// Runs a tool as a user would, and checks what it did.
#pragma once

#include <criterion/criterion.h>
#include <string.h>

typedef struct Run {
  int status;
  const char *out, *err; // They live until the next run.
} Run;

// Runs the tool in the current folder. If `terminal` is not -1, standard error goes there and is not captured.
Run run_tool(const char *input, int terminal, const char *const *arguments);

// OPT(standard input, arguments...)
#define OPT(input, ...) run_tool(input, -1, (const char *const[]){"mlirc-opt", ##__VA_ARGS__, NULL})

#define EXPECT_HAS(text, part) cr_expect(strstr(text, part), "no \"%s\" in:\n%s", part, text)
#define EXPECT_LACKS(text, part) cr_expect(!strstr(text, part), "\"%s\" in:\n%s", part, text)

#define EXPECT_SUCCESS(run) expect_success(run, __LINE__)
#define EXPECT_FAILURE(run, message) expect_failure(run, message, __LINE__)
Run expect_success(Run run, int line);
Run expect_failure(Run run, const char *message, int line);

// A fixture: an empty current folder for the test.
void enter_scratch_folder(void);
void leave_scratch_folder(void);

void write_file(const char *path, const char *text);
const char *read_file(const char *path); // The text lives until the next call.

// A function with a repeated addition, and what it prints as before and after cse.
#define REPEAT                                                                                                         \
  "func.func @f(%a: i32) -> i32 {\n"                                                                                   \
  "  %0 = arith.addi %a, %a : i32\n"                                                                                   \
  "  %1 = arith.addi %a, %a : i32\n"                                                                                   \
  "  %2 = arith.muli %0, %1 : i32\n"                                                                                   \
  "  return %2 : i32\n"                                                                                                \
  "}\n"
#define BEFORE_CSE "arith.muli %0, %1"
#define AFTER_CSE "arith.muli %0, %0"

// An operation that fails to verify, with an error that holds "func.return".
#define STRAY_RETURN "\"func.return\"() : () -> ()"
