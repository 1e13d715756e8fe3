// What the Criterion suites share: a context per test, and short ways to parse, print and check.
// It uses only MLIR 22's functions, so that suites built on it can also run on upstream's library.
#ifndef MLIRC_TESTS_FIXTURE_H
#define MLIRC_TESTS_FIXTURE_H

#include <criterion/criterion.h>
#include <mlir-c/AffineMap.h>
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <mlir-c/IR.h>
#include <mlir-c/IntegerSet.h>
#include <string.h>

/// Declares a suite whose tests each get a fresh `context`. A test fails if it leaves a diagnostic unread.
#define SUITE(name) TestSuite(name, .init = fixture_start, .fini = fixture_end)
void fixture_start(void);
void fixture_end(void);

/// Has the scalar dialects and linalg loaded, allows unregistered ones, and records its diagnostics.
extern MlirContext context;
/// The unknown location in `context`.
extern MlirLocation nowhere;

#define COUNT(array) ((intptr_t)(sizeof(array) / sizeof *(array)))
/// Declares `row`, which points at each element of `table` in turn.
#define FOR_ROWS(row, table) for (__typeof__(&(table)[0]) row = (table); row < (table) + COUNT(table); row++)
/// Expands to the two arguments `count, array`.
#define LIST(Type, ...)                                                                                                \
  COUNT(((Type[]){__VA_ARGS__})), (Type[]) { __VA_ARGS__ }

// Checks. A failure is reported and the test goes on.

#define CHECK(condition) check_true(condition, #condition, __FILE__, __LINE__)
#define CHECK_INT(actual, expected) check_int(actual, expected, #actual, __FILE__, __LINE__)
/// Checks that two handles are the same and not null.
#define CHECK_SAME(a, b) check_same((a).ptr, (b).ptr, #a " is " #b, __FILE__, __LINE__)
#define CHECK_NULL(handle) CHECK(!(handle).ptr)
/// Checks the whole of `TEXT(actual)`.
#define CHECK_TEXT(actual, expected) check_text(TEXT(actual), expected, true, __FILE__, __LINE__)
/// Checks that `TEXT(actual)` contains `part`.
#define CHECK_CONTAINS(actual, part) check_text(TEXT(actual), part, false, __FILE__, __LINE__)
/// Checks that `op` prints as the module that `source` spells, however that is laid out and its values are named.
#define CHECK_IR(op, source) CHECK_TEXT(op, TEXT(parse(source)))
/// Checks that an error was reported, and forgets it.
#define CHECK_ERROR() CHECK_CONTAINS(take_diagnostics(), "error: ")

void check_true(bool holds, const char *what, const char *file, int line);
void check_int(int64_t actual, int64_t expected, const char *what, const char *file, int line);
void check_same(const void *a, const void *b, const char *what, const char *file, int line);
void check_text(const char *actual, const char *expected, bool whole, const char *file, int line);

// Text. Every string that is returned lives until the test ends.

/// What a handle prints as, or the text of a string.
#define TEXT(object)                                                                                                   \
  _Generic((object),                                                                                                   \
      MlirOperation: op_text,                                                                                          \
      MlirBlock: block_text,                                                                                           \
      MlirValue: value_text,                                                                                           \
      MlirType: type_text,                                                                                             \
      MlirAttribute: attr_text,                                                                                        \
      MlirLocation: location_text,                                                                                     \
      MlirAffineExpr: expr_text,                                                                                       \
      MlirAffineMap: map_text,                                                                                         \
      MlirIntegerSet: set_text,                                                                                        \
      MlirIdentifier: identifier_text,                                                                                 \
      MlirStringRef: string_text,                                                                                      \
      default: plain_text)(object)

const char *op_text(MlirOperation handle);
const char *block_text(MlirBlock handle);
const char *value_text(MlirValue handle);
const char *type_text(MlirType handle);
const char *attr_text(MlirAttribute handle);
const char *location_text(MlirLocation handle);
const char *expr_text(MlirAffineExpr handle);
const char *map_text(MlirAffineMap handle);
const char *set_text(MlirIntegerSet handle);
const char *identifier_text(MlirIdentifier identifier);
const char *string_text(MlirStringRef string);
const char *plain_text(const char *text);

/// A string callback that gathers its pieces; `take_text` returns them and starts anew.
void collect(MlirStringRef piece, void *unused);
const char *take_text(void);
/// The diagnostics since the last call, a line each: `loc(...): error: message`, then its notes.
const char *take_diagnostics(void);
/// `sprintf` to a new string.
const char *format(const char *pattern, ...) __attribute__((format(printf, 1, 2)));

// Objects from text. Text that does not parse ends the test.

MlirStringRef str(const char *text);
MlirType type(const char *text);
MlirAttribute attr(const char *text);
MlirAffineMap affine_map(const char *text);
MlirNamedAttribute named(const char *name, const char *value);
/// The module that `source` spells. It is destroyed when the test ends.
MlirOperation parse(const char *source);
/// Returns `op`, a detached op that is now destroyed when the test ends.
MlirOperation keep(MlirOperation op);
/// A new detached op with no operands or results, which the caller owns.
MlirOperation create_op(const char *name);

// Finding one's way in IR.

/// The first op of that name in `root`, in pre-order; it must exist.
MlirOperation find(MlirOperation root, const char *name);
/// The block at `pos` of the op's first region.
MlirBlock block_at(MlirOperation op, int pos);
/// The op's first result.
MlirValue result_of(MlirOperation op);
/// The names of the block's ops, with a space between them.
const char *op_names(MlirBlock block);

#endif
