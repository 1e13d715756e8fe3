// What the property tests of folds share: seeded numbers, and folding an op with given constants.
#ifndef MLIRC_TESTS_FOLDING_H
#define MLIRC_TESTS_FOLDING_H

#include "support/fixture.h"

/// The same sequence in every test and every run.
uint64_t random_word(void);
#define RANDOM_ITEM(array) ((array)[random_word() % COUNT(array)])

/// The op that `text` spells. It may use `%a` and `%b`, which have the type `operand_type`.
MlirOperation op_on(const char *operand_type, const char *text);
/// The constant that a result of a unary or binary op folds to, or null.
MlirAttribute folded(MlirOperation op, intptr_t result, MlirAttribute a, MlirAttribute b);

#endif
