// Input and output files, and the splitting of an input into parts.
#include "run.h"

#include <glob.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

TestSuite(files, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define EMPTY_MODULE "module {\n}\n\n"

Test(files, output_replaces_the_file_and_keeps_its_mode) {
  write_file("in.mlir", REPEAT);
  cr_assert_eq(chmod("in.mlir", 0640), 0);
  cr_expect_str_empty(EXPECT_SUCCESS(OPT("", "in.mlir", "--cse", "-o", "in.mlir")).out);
  EXPECT_HAS(read_file("in.mlir"), AFTER_CSE);
  struct stat status;
  cr_expect(!stat("in.mlir", &status) && (status.st_mode & 0777) == 0640);
}

Test(files, output_stays_the_same_file) {
  write_file("out.mlir", "a text that is much longer than an empty module");
  struct stat before;
  struct stat after;
  cr_assert(!stat("out.mlir", &before) && !chmod(".", 0500));
  EXPECT_SUCCESS(OPT("", "-o", "out.mlir"));
  cr_assert(!stat("out.mlir", &after) && !chmod(".", 0700));
  cr_expect_eq(before.st_ino, after.st_ino);
  cr_expect_str_eq(read_file("out.mlir"), EMPTY_MODULE);
}

Test(files, output_may_have_the_longest_name) {
  char name[NAME_MAX + 1] = {0};
  memset(name, 'n', NAME_MAX);
  EXPECT_SUCCESS(OPT("", "-o", name));
  cr_expect_str_eq(read_file(name), EMPTY_MODULE);
}

Test(files, response_files_hold_arguments) {
  write_file("with space.mlir", REPEAT);
  write_file("inner", "-p\r\n'builtin.module( cse )'");
  write_file("outer", "  with\\ spa\"ce.\"mlir @inner\n");
  EXPECT_HAS(EXPECT_SUCCESS(OPT("", "@outer")).out, AFTER_CSE);
  write_file("loop", "@loop");
  EXPECT_FAILURE(OPT("", "@loop"), "does it name itself?");
  EXPECT_FAILURE(OPT("", "@absent"), "cannot read '@absent'");
}

Test(files, an_error_leaves_the_output_as_it_was) {
  write_file("out.mlir", "precious");
  EXPECT_FAILURE(OPT("module {}\n// -----\n" STRAY_RETURN, "--split-input-file", "-o", "out.mlir"), "error");
  EXPECT_FAILURE(OPT("nonsense", "-o=new.mlir"), "error");
  cr_expect_str_eq(read_file("out.mlir"), "precious");
  glob_t found;
  cr_expect(!glob("*", 0, NULL, &found) && found.gl_pathc == 1);
  globfree(&found);
}

Test(files, output_follows_a_link) {
  write_file("target", "old");
  cr_assert_eq(symlink("target", "link"), 0);
  EXPECT_SUCCESS(OPT("", "-o", "link"));
  cr_expect_str_eq(read_file("target"), EMPTY_MODULE);
}

Test(files, failures_to_read_and_write_name_the_file_and_the_cause) {
  EXPECT_FAILURE(OPT("", "absent.mlir"), "cannot read 'absent.mlir': No such file");
  EXPECT_FAILURE(OPT("", "."), "cannot read '.': Is a directory");
  EXPECT_FAILURE(OPT("", "-o", "absent/out.mlir"), "cannot write 'absent/out.mlir': No such file");
  EXPECT_FAILURE(OPT("", "-o", "."), "cannot write '.': Is a directory");
}

Test(files, two_dashes_end_the_flags) {
  write_file("-odd.mlir", REPEAT);
  EXPECT_HAS(OPT("", "--", "-odd.mlir").out, BEFORE_CSE);
}

Test(files, parts_are_independent_and_keep_their_line_numbers) {
  Run run = OPT("module {}\n// -----\nnonsense\n// -----\nmodule {}\n", "--split-input-file");
  EXPECT_FAILURE(run, "<stdin>:3:1: error: ");
  cr_expect_str_eq(run.out, EMPTY_MODULE "// -----\n// -----\n" EMPTY_MODULE);
}

Test(files, markers_can_be_chosen) {
  Run run = OPT("module {}\n#####\nmodule {}\n", "--split-input-file=#####", "--output-split-marker=// next");
  cr_expect_str_eq(run.out, EMPTY_MODULE "// next\n" EMPTY_MODULE);
}

Test(files, a_marker_may_open_the_file) {
  cr_expect_str_eq(OPT("// -----\r\nmodule {}\r\n", "--split-input-file").out, EMPTY_MODULE "// -----\n" EMPTY_MODULE);
}

Test(files, near_misses_of_the_marker_warn_and_do_not_split) {
  Run run = EXPECT_SUCCESS(OPT("// ----\n// ---------\nmodule {}\n", "--split-input-file"));
  cr_expect_str_eq(run.out, EMPTY_MODULE);
  EXPECT_HAS(run.err, "<stdin>:1:7: warning: ");
  EXPECT_HAS(run.err, "<stdin>:2:7: warning: ");
}
