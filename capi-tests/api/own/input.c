// Sources as people save them, and sources that nest deeply.
#include "support/fixture.h"

#include <pthread.h>
#include <stdlib.h>

SUITE(input);

static const char *error_of(MlirStringRef source) {
  CHECK_NULL(mlirOperationCreateParse(context, source, str("in")));
  return take_diagnostics();
}

Test(input, line_ends_and_spaces_do_not_matter) {
  static const struct {
    const char *start, *line_end, *space;
  } styles[] = {
      {"", "\n", " "},          {"", "\r\n", " "},          {"", "\r", " "},           {"\xEF\xBB\xBF", "\r\n", "\t"},
      {"\f", "\n", "\xC2\xA0"}, {"", "\n", "\xE2\x80\x8B"}, {"", "\n", "\xEF\xBB\xBF"}};
  FOR_ROWS(row, styles) {
    const char *end = row->line_end;
    MlirOperation module =
        parse(format("%s// caf\xC3\xA9%s\"t.a\"()%s{a = dense<[1,%s2]> : tensor<2xi8>, b = #t<x%sy>} : () -> ()%s"
                     "\"t.b\"() : () -> ()",
                     row->start, end, row->space, end, end, end));
    CHECK_IR(module, "\"t.a\"() {a = dense<[1, 2]> : tensor<2xi8>, b = #t<x\ny>} : () -> () \"t.b\"() : () -> ()");
    CHECK_CONTAINS(mlirOperationGetLocation(find(module, "t.b")), ":5:1)");
    CHECK_CONTAINS(error_of(str(format("%s%s%s  ?", row->start, end, "module {"))), "\"in\":2:9");
  }
}

Test(input, stray_characters_are_named) {
  static const struct {
    const char *source, *message;
  } strays[] = {
      {"\xE2\x80\x9Ct.a\xE2\x80\x9D() : () -> ()", "U+201C"},
      {"module { \xF0\x9F\x98\x80 }", "U+1F600"},
      {"module { ; }", "U+003B ';'"},
      {"module { \xE9 }", "not UTF-8"},
      {"module { \xC0\x80 }", "not UTF-8"},
      {"module { \xED\xA0\x80 }", "not UTF-8"},
      {"\xFF\xFEm", "UTF-16"},
      {"%a = arith.constant 1e-3 : f32", "write 1.0e-3"},
      {"%a = arith.constant dense<[2.0, 25E4]> : tensor<2xf32>", "write 25.0E4"},
      {"%a = arith.constant 3 : f32", "write 3.0"},
      {"%a = arith.constnat 3", "did you mean 'arith.constant'?"},
      {"%a = airth.constant 3", "did you mean 'arith'?"},
      {"%a = tosa.const", "upstream MLIR dialect"},
  };
  FOR_ROWS(row, strays) CHECK_CONTAINS(error_of(str(row->source)), row->message);
  CHECK_CONTAINS(error_of(mlirStringRefCreate("module {\0}", 10)), "U+0000");
}

// before, then `open` so many times, inner, as many `close`, and after.
typedef struct Nesting {
  const char *before, *open, *inner, *close, *after;
} Nesting;

#define IN_ATTRIBUTE(before, open, inner, close, after)                                                                \
  {"\"t.a\"() {a = " before, open, inner, close, after "} : () -> ()"}

static const Nesting nestings[] = {
    {"", "\"t.a\"() ({", "", "}) : () -> ()", ""},
    {"", "module {", "", "}", ""},
    {"func.func @f(%c: i1) {", "scf.if %c {", "\"t.a\"() : () -> ()", "}", "return }"},
    {"func.func @f(%c: i1) {", "scf.while : () -> () { scf.condition(%c) } do {", "", "scf.yield }", "return }"},
    IN_ATTRIBUTE("", "[", "1", "]", ""),
    IN_ATTRIBUTE("", "{a = ", "1", "}", ""),
    IN_ATTRIBUTE("", "tuple<", "i1", ">", ""),
    IN_ATTRIBUTE("", "(", "i1", ") -> i1", ""),
    IN_ATTRIBUTE("", "memref<", "i1", ">", ""),
    IN_ATTRIBUTE("", "tensor<i1, ", "1", ">", ""),
    IN_ATTRIBUTE("loc(", "\"n\"(", "unknown", ")", ")"),
    IN_ATTRIBUTE("loc(", "callsite(\"a\" at ", "\"b\"", ")", ")"),
    IN_ATTRIBUTE("affine_map<(d)[s] -> (", "s floordiv (", "s", ")", ")>"),
    IN_ATTRIBUTE("affine_map<(d) -> (", "-", "d", "", ")>"),
};

static char *nested(const Nesting *nesting, int depth) {
  char *text = malloc((strlen(nesting->open) + strlen(nesting->close)) * (size_t)depth + 200),
       *end = stpcpy(text, nesting->before);
  for (int i = 0; i < depth; i++) end = stpcpy(end, nesting->open);
  end = stpcpy(end, nesting->inner);
  for (int i = 0; i < depth; i++) end = stpcpy(end, nesting->close);
  stpcpy(end, nesting->after);
  return text;
}

static void count_bytes(MlirStringRef piece, void *total) { *(size_t *)total += piece.length; }

static void *nest_to_the_limit(void *unused) {
  FOR_ROWS(row, nestings) {
    char *text = nested(row, 4096);
    MlirOperation op = mlirOperationCreateParse(context, str(text), str("in"));
    free(text);
    cr_assert(op.ptr, "%s: %s", row->open, take_diagnostics());
    MlirOperation clone = mlirOperationClone(op);
    size_t size = 0;
    mlirOperationPrint(clone, count_bytes, &size);
    CHECK(size > (*row->close ? 4096 : 0) && mlirOperationIsStructurallyEquivalent(op, clone, 0));
    mlirOperationDestroy(clone);
    mlirOperationDestroy(op);
  }
  return unused;
}

static void *nest_too_deeply(void *message) {
  FOR_ROWS(row, nestings) {
    char *text = nested(row, 100000);
    CHECK_CONTAINS(error_of(str(text)), (const char *)message);
    free(text);
  }
  return NULL;
}

static void run_on_stack(size_t size, void *(*function)(void *), const char *argument) {
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, size);
  cr_assert_eq(pthread_create(&thread, &attributes, function, (void *)argument), 0);
  pthread_join(thread, NULL);
  pthread_attr_destroy(&attributes);
}

// The promise is about optimized code: other builds have larger frames.
#if defined(NDEBUG) && !defined(MLIRC_PLAIN_MALLOC)
enum { USUAL_STACK = 8 << 20 };
#else
enum { USUAL_STACK = 64 << 20 };
#endif

Test(input, nesting_works_to_the_limit) { run_on_stack(USUAL_STACK, nest_to_the_limit, NULL); }
Test(input, deeper_nesting_is_refused) { run_on_stack(USUAL_STACK, nest_too_deeply, "limit of 4096 levels"); }
Test(input, a_small_stack_is_noticed) { run_on_stack(128 << 10, nest_too_deeply, "this thread's stack"); }

Test(input, aliases_count_toward_the_depth) {
  enum { DEPTH = 5000 };
  char *text = malloc((size_t)DEPTH * 32), *end = stpcpy(text, "#a0 = 1\n");
  for (int i = 1; i < DEPTH; i++) end = stpcpy(end, format("#a%d = [#a%d]\n", i, i - 1));
  CHECK_CONTAINS(error_of(str(text)), "limit of 4096 levels");
  free(text);
}

Test(input, a_long_sum_is_not_nesting) {
  char *text = nested(&(Nesting){"(d0)[s0] -> (d0", " + d0 floordiv 2 + s0", "", "", ")"}, 20000);
  MlirAffineMap map = affine_map(text);
  CHECK_TEXT(map, text);
  CHECK_TEXT(mlirSimplifyAffineExpr(mlirAffineMapGetResult(map, 0), 1, 1), "d0 + (d0 floordiv 2) * 20000 + s0 * 20000");
  free(text);
}
