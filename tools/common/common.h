// Small helpers that all tools use.
#pragma once

#include <mlir-c/Support.h>
#include <stdio.h>
#include <string.h>

// Each tool defines it.
extern const char tool_name[];

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static inline MlirStringRef ref(const char *text) { return mlirStringRefCreate(text, strlen(text)); }

// Returns `pointer`, the result of an allocation. Ends the process if it is null.
void *allocated(void *pointer);

// Returns the array `items` with room for one more after its `count` items. It must have grown only by this function.
void *grow(void *items, size_t count, size_t item_size);

// Appends an item to a growing array that is given as its pointer and its count.
#define APPEND(items, count, ...)                                                                                      \
  do {                                                                                                                 \
    (items) = grow((items), (count), sizeof *(items));                                                                 \
    (items)[(count)++] = __VA_ARGS__;                                                                                  \
  } while (0)

// An MlirStringCallback that writes to a FILE.
void write_to_file(MlirStringRef text, void *file);

// Text that is gathered through a FILE. `data` and `length` are valid after text_close; the owner frees `data`.
typedef struct Text {
  FILE *file;
  char *data;
  size_t length;
} Text;

FILE *text_open(Text *text);
MlirStringRef text_close(Text *text);
