// --verify-diagnostics.
#include "run.h"

#define VERIFY(input) OPT(input, "--verify-diagnostics", "--split-input-file")
#define ERROR "expected-error"

Test(expectations, every_way_to_name_a_line) {
  EXPECT_SUCCESS(VERIFY(STRAY_RETURN " // " ERROR " {{func.return}}"));
  EXPECT_SUCCESS(VERIFY("// " ERROR "@+2{{func.return}}\n\n" STRAY_RETURN));
  EXPECT_SUCCESS(VERIFY(STRAY_RETURN "\n// " ERROR " @-1 {{func.return}}  "));
  EXPECT_SUCCESS(VERIFY(STRAY_RETURN "\r\n// " ERROR " @above {{func.return}}\r\n"));
  EXPECT_SUCCESS(VERIFY("// " ERROR " @below {{func.return}}\r" STRAY_RETURN));
  EXPECT_SUCCESS(VERIFY("// " ERROR " @unknown {{}}\n" STRAY_RETURN " loc(unknown)"));
  EXPECT_SUCCESS(VERIFY("module {}\n// -----\n// " ERROR " @+1 {{func.return}}\n" STRAY_RETURN));
}

#define TWO_SYMBOLS "func.func private @twice() func.func private @twice()\n"

Test(expectations, above_and_below_pass_over_other_expectations) {
  EXPECT_SUCCESS(VERIFY("// " ERROR " @below {{twice}}\n// expected-note @below {{}}\n" TWO_SYMBOLS));
  EXPECT_SUCCESS(VERIFY(TWO_SYMBOLS "// " ERROR " @above {{twice}}\n// expected-note @above {{}}\n"));
}

Test(expectations, notes_must_be_expected_too) {
  EXPECT_FAILURE(VERIFY("// " ERROR " @below {{twice}}\n" TWO_SYMBOLS), "<stdin>:2:1: error: unexpected note: ");
}

Test(expectations, regular_expressions_stand_between_inner_braces) {
  EXPECT_SUCCESS(VERIFY(STRAY_RETURN " // " ERROR "-re {{'func.{{(call|ret)[a-z]+}}' op}}"));
  EXPECT_FAILURE(VERIFY(STRAY_RETURN " // " ERROR "-re {{func.*return}}"), "unexpected error");
  EXPECT_FAILURE(VERIFY(STRAY_RETURN " // " ERROR " {{func{{.}}return}}"), "unexpected error");
  EXPECT_FAILURE(VERIFY("// " ERROR "-re {{a {{[}}}}"), "<stdin>:1:4: error: invalid regular expression");
  EXPECT_FAILURE(VERIFY("// " ERROR "-re {{a {{b}}"), "has no '}}'");
}

Test(expectations, misses_fail) {
  EXPECT_FAILURE(VERIFY(STRAY_RETURN), "<stdin>:1:1: error: unexpected error: 'func.return'");
  EXPECT_FAILURE(VERIFY("\n// expected-remark {{hello}}"), "<stdin>:2:4: error: no remark with the expected text");
  EXPECT_FAILURE(VERIFY(STRAY_RETURN " // expected-warning {{func.return}}"), "but says 'warning'");
  EXPECT_FAILURE(VERIFY("// " ERROR " @-1 {{}}\n" STRAY_RETURN " loc(unknown)"), "no error with");
  EXPECT_FAILURE(VERIFY("// " ERROR " @below {{}}"), "no error with");
  EXPECT_FAILURE(VERIFY("// " ERROR " @+99999999999999999999 {{}}"), "no error with");
}

Test(expectations, only_expected_allows_other_diagnostics) {
  EXPECT_SUCCESS(OPT(STRAY_RETURN, "--verify-diagnostics=only-expected"));
  EXPECT_FAILURE(OPT("// " ERROR " {{x}}", "--verify-diagnostics=only-expected"), "no error with");
}

Test(expectations, valid_parts_are_still_printed) { EXPECT_HAS(EXPECT_SUCCESS(VERIFY(REPEAT)).out, BEFORE_CSE); }
