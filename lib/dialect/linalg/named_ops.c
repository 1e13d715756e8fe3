// The definitions of the ops in the table of named ops.
#include "dialect/linalg/named.h"

#define NAMED(name, attrs, notation, check)                                                                            \
  const OpDef linalg_##name = {NAMED_OP("linalg." #name, attrs, notation, check)};
#include "dialect/linalg/named_ops.def"
