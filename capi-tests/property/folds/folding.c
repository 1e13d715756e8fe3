// What the property tests of folds share.
#include "folding.h"

#include <mlir-c/Fold.h>

// SplitMix64
uint64_t random_word(void) {
  static uint64_t state = 1;
  uint64_t word = state += 0x9E3779B97F4A7C15;
  word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9;
  word = (word ^ word >> 27) * 0x94D049BB133111EB;
  return word ^ word >> 31;
}

MlirOperation op_on(const char *operand_type, const char *text) {
  MlirOperation module =
      parse(format("func.func @f(%%a: %s, %%b: %s) { %s return }", operand_type, operand_type, text));
  return mlirBlockGetFirstOperation(block_at(find(module, "func.func"), 0));
}

MlirAttribute folded(MlirOperation op, intptr_t result, MlirAttribute a, MlirAttribute b) {
  MlirAttribute operands[] = {a, b};
  MlirValueOrAttr results[2];
  if (mlirOperationFold(op, mlirOperationGetNumOperands(op), operands, mlirOperationGetNumResults(op), results) !=
      MlirFoldReplaced)
    return (MlirAttribute){NULL};
  MlirValueOrAttr only = results[result];
  if (!only.value.ptr) return only.attribute;
  return mlirValueEqual(only.value, mlirOperationGetOperand(op, 0)) ? a : b;
}
