// How diagnostics look: the position, the source line, the caret, notes and colour.
#include "run.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

TestSuite(diagnostics, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define QUIET "--mlir-print-op-on-diagnostic=false"

static const char *after_first_line(const char *text) { return strchr(text, '\n') + 1; }

Test(diagnostics, line_and_caret_follow_the_message_whatever_ends_the_lines) {
  const char *inputs[] = {"\n\n  nonsense\n", "\r\n\r\n  nonsense\r\n", "\r\r  nonsense\r", "\r\n\r  nonsense"};
  for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++) {
    Run run = EXPECT_FAILURE(OPT(inputs[i]), "<stdin>:3:3: error: ");
    cr_expect_str_eq(after_first_line(run.err), "  nonsense\n  ^\n");
    cr_expect_str_empty(run.out);
  }
}

Test(diagnostics, columns_count_bytes_and_the_caret_counts_screen_cells) {
  Run run = EXPECT_FAILURE(OPT("\tmodule @\"é漢\" {} nonsense"), "<stdin>:1:21: error: ");
  cr_expect_str_eq(after_first_line(run.err), "        module @\"é漢\" {} nonsense\n"
                                              "                         ^\n");
}

Test(diagnostics, control_characters_do_not_reach_the_terminal) {
  Run run = EXPECT_FAILURE(OPT("nonsense // \33[2J \xff"), "nonsense // \uFFFD[2J \uFFFD\n^\n");
  EXPECT_LACKS(run.err, "\33");
}

Test(diagnostics, a_long_line_shows_as_a_window) {
  char input[10100];
  snprintf(input, sizeof input, "%5000snonsense%5000s//", "", "");
  const char *line = after_first_line(EXPECT_FAILURE(OPT(input), "<stdin>:1:5001: error: ").err);
  const char *caret = after_first_line(line);
  cr_expect_lt(caret - line, 250);
  cr_expect(!strncmp(line, "... ", 4) && strstr(line, " ...\n"));
  cr_expect_eq(strstr(line, "nonsense") - line, strchr(caret, '^') - caret);
}

Test(diagnostics, locations_without_a_file) {
  EXPECT_FAILURE(OPT(STRAY_RETURN " loc(unknown)"), "<unknown>:0: error: 'func.return'");
  EXPECT_FAILURE(OPT(STRAY_RETURN " loc(\"n\")"), "<unknown>:0: error: loc(\"n\"): 'func.return'");
}

Test(diagnostics, locations_in_other_files_show_their_lines) {
  write_file("a.py", "one\ntwo\nthree\n");
  EXPECT_HAS(OPT(STRAY_RETURN " loc(\"n\"(\"a.py\":2:2))", QUIET).err, "\ntwo\n ^\n");
  EXPECT_FAILURE(OPT(STRAY_RETURN " loc(fused[\"n\", \"a.py\":3:1, \"a.py\":1:1])"), "a.py:3:1: error: ");
  cr_expect_str_empty(after_first_line(OPT(STRAY_RETURN " loc(\"a.py\":99:1)", QUIET).err));
  cr_expect_str_empty(after_first_line(OPT(STRAY_RETURN " loc(\"absent.py\":1:1)", QUIET).err));
  cr_expect_str_empty(after_first_line(OPT(STRAY_RETURN " loc(\".\":1:1)", QUIET).err));
}

Test(diagnostics, call_sites_list_their_callers) {
  write_file("a.py", "one\ntwo\n");
  Run run = OPT(STRAY_RETURN " loc(callsite(\"a.py\":1:1 at callsite(\"b.py\":7:7 at \"a.py\":2:3)))", QUIET);
  EXPECT_FAILURE(run, "a.py:1:1: error: ");
  cr_expect_str_eq(after_first_line(run.err),
                   "one\n^\nb.py:7:7: note: called from\na.py:2:3: note: called from\ntwo\n  ^\n");
}

Test(diagnostics, notes_can_be_left_out) {
  EXPECT_FAILURE(OPT(STRAY_RETURN), "<stdin>:1:1: note: ");
  EXPECT_LACKS(OPT(STRAY_RETURN, QUIET).err, "note: ");
  EXPECT_LACKS(OPT(STRAY_RETURN, "--mlir-disable-diagnostic-notes").err, "note: ");
  EXPECT_FAILURE(OPT(STRAY_RETURN, "--mlir-diagnostic-verbosity-level=errors"), "error: ");
}

static bool is_colored_on_a_terminal(const char *flag) {
  int screen = posix_openpt(O_RDWR | O_NOCTTY);
  cr_assert(screen >= 0 && !grantpt(screen) && !unlockpt(screen));
  int terminal = open(ptsname(screen), O_WRONLY | O_NOCTTY);
  cr_expect_eq(run_tool("nonsense", terminal, (const char *const[]){"mlirc-opt", flag, NULL}).status, 1);
  char first;
  cr_assert_eq(read(screen, &first, 1), 1);
  close(terminal);
  close(screen);
  return first == '\33';
}

Test(diagnostics, color_is_for_terminals) {
  setenv("TERM", "xterm", true);
  unsetenv("NO_COLOR");
  cr_expect(is_colored_on_a_terminal(NULL));
  cr_expect(!is_colored_on_a_terminal("--color=false"));
  EXPECT_HAS(OPT("nonsense", "--color").err, "\33[1;31merror: ");
  setenv("NO_COLOR", "1", true);
  cr_expect(!is_colored_on_a_terminal(NULL));
}
