// The options of passes: typed fields of a struct, which are read from and printed as `name=value name=value`.
#pragma once

#include "support/arena.h"
#include "support/buffer.h"
#include "support/vec.h"

typedef SPAN(Str) Strings;

// Each with the type of its field.
typedef enum OptionKind {
  OPTION_BOOL,     // bool
  OPTION_INTEGER,  // int64_t
  OPTION_CHOICE,   // an enum whose values count from 0
  OPTION_STRINGS,  // Strings
  OPTION_STRING,   // Str
  OPTION_INTEGERS, // Ints
} OptionKind;

typedef struct Option {
  const char *name;
  OptionKind kind;
  size_t offset;       // of its field
  const char *initial; // the default, as text
  const char *description;
  const char *choices; // for OPTION_CHOICE: a word per value, with bars between them
} Option;

#define OPTIONS(...) ((const Option[]){__VA_ARGS__, {0}})
#define OPTION(name_, kind_, State, field, initial_, ...)                                                              \
  {name_, kind_, offsetof(State, field), initial_, .description = __VA_ARGS__}

// In all of these, `options` ends with an entry that has no name, and may be NULL. Values go to the struct `state`,
// and what they point to goes to `arena`.

size_t options_count(const Option *options);
void options_set_defaults(const Option *options, void *state, Arena *arena);
// Sets the options that `text` names. On failure, appends the cause to `error`.
bool options_parse(const Option *options, Str text, void *state, Arena *arena, Buffer *error);
// Prints all values, in braces. Prints nothing if there are no options.
void options_print(Buffer *out, const Option *options, const void *state);
// The values that it takes, for a help text.
const char *option_syntax(const Option *option);

// The length of the text up to the first of the characters `stops` that is in no brackets or quotes. If some are never
// closed, it is more than the text's size.
size_t option_text_span(Str text, const char *stops);
