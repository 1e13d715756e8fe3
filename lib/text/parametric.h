// Types and attributes whose parameters are attributes. Their signature and format are those of an op that has nothing
// but attributes, so the engine for ops checks, parses and prints them.
#pragma once

#include "text/format.h"

typedef struct ParametricDef {
  TermDef term;
  OpDef parameters;
  // Optional: a check after that of the signature. It reports at `loc`.
  bool (*verify)(const struct ParametricDef *def, Loc loc, Attrs parameters);
  // Optional, in place of a format. `parameters` has an entry for each.
  bool (*parse)(const struct ParametricDef *def, Parser *p, Attr **parameters);
  void (*print)(const struct ParametricDef *def, Printer *p, Attr *const *parameters);
} ParametricDef;

// Sets up `def` from a list such as "width: I32, element: Type". The strings go to `arena`.
void parametric_define(ParametricDef *def, Arena *arena, const DialectDef *dialect, Str mnemonic, Str parameters);
// Gives it the format `<a, b>` for parameters with these names.
void parametric_use_default_format(ParametricDef *def, Arena *arena, Attrs names);
// The instance with these parameters, of which optional ones may be NULL. Reports at `loc` why there is none.
void *parametric_get(const TermDef *def, Loc loc, Attrs parameters);

#define term_is_parametric(term) ((term)->def && (term)->def->parameters)
#define parameters_of(term) ((Attrs){(Attr **)(term)->children, (term)->child_count})
