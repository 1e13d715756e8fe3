// Random programs on 4x4 tensors, as text, and what they must compute.
#ifndef MLIRC_TESTS_PROGRAM_H
#define MLIRC_TESTS_PROGRAM_H

#include <stdint.h>

typedef struct Program {
  char *text;        ///< A module with `@main(%yes: i1, %no: i1, %two: index) -> i32`. The caller frees it.
  uint32_t checksum; ///< What that returns.
} Program;

Program random_program(uint64_t seed);

#endif
