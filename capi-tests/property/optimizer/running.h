// What the differential tests share: seeded choices, text, pipelines, and running kernels on the JIT.
#pragma once

#include "support/fixture.h"

// The seeds are 1 to MLIRC_TEST_SEEDS, or just 1.
int seed_count(void);
void seed_with(uint64_t seed);
int below(int limit);
#define ONE_OF(...) (((const char *[]){__VA_ARGS__})[below(COUNT(((const char *[]){__VA_ARGS__})))])

// Write a module as text, a line at a time. It is destroyed when the test ends.
void start_module(void);
void line(const char *pattern, ...) __attribute__((format(printf, 1, 2)));
MlirOperation finish_module(void);
// A name that no value has yet.
const char *fresh(void);
// Writes an op with one result, and returns that.
#define DEFINE(...) define(format(__VA_ARGS__))
const char *define(const char *op);

// A module has the kernels `@k0`, `@k1`, ... of this type. `%n` and `%m` are at most LIMIT, and the buffers distinct.
enum { SIDE = 16, BUFFERS = 3, LIMIT = 8 };
#define BUFFER "memref<16x16xi64>"
#define KERNEL_HEADER "(%%b0: " BUFFER ", %%b1: " BUFFER ", %%b2: " BUFFER ", %%n: index, %%m: index, %%x: i64) -> i64"

typedef struct Outcome {
  int64_t buffers[BUFFERS][SIDE][SIDE], result;
} Outcome;

// Ends the test if the pipeline, which is for a module, fails.
void run_pipeline(MlirOperation module, const char *pipeline);
// Lowers a copy of the module, and hashes the outcomes of each kernel for some arguments.
void run_kernels(MlirOperation module, int count, uint64_t *hashes);
// Checks that the first kernels of two modules have the same hashes. `what` names the difference between them.
void check_same_hashes(MlirOperation before, const uint64_t *expected, MlirOperation after, int count,
                       const char *what);
