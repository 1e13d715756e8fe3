// The `custom<Name>(...)` directives of foreign dialects.
#pragma once

#include "foreign/foreign.h"
#include "mlir-c/DefineDirectives.h"
#include "text/format_element.h"

typedef struct ForeignDirective {
  DirectiveCallback callback;
  CLOSURE(MlircParseDirectiveCallback) parse;
  CLOSURE(MlircPrintDirectiveCallback) print;
} ForeignDirective;

// Its closures are yet to be set.
ForeignDirective *foreign_add_directive(ForeignDialect *dialect, Str name);
