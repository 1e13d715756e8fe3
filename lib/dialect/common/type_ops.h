// The ops that compute with indices, tensors and memrefs. The types are builtin and the ops are not, so the dialects
// that have the ops attach them to the types, and code that several dialects share asks the type.
#pragma once

#include "rewrite/rewriter.h"

// Of `index`.
typedef struct IndexOps {
  Value *(*build_constant)(Rewriter *rewriter, int64_t number);
  const OpDef *multiply;
  const OpDef *cast; // from an integer
} IndexOps;

DECLARE_INTERFACE(IndexOps);

static inline const IndexOps *index_ops(Context *context) { return term_model(type_index(context), IndexOps); }

// Of tensors, and of memrefs, with or without a rank.
typedef struct ShapedOps {
  const OpDef *dim, *cast, *expand_shape, *collapse_shape;
  // The type that `collapse_shape` gives for a ranked source, in place of one that gives `result`; NULL if there is
  // none.
  Type *(*collapsed_type)(Type *source, Attr *reassociation, Type *result);
} ShapedOps;

DECLARE_INTERFACE(ShapedOps);

static inline const ShapedOps *shaped_ops(Type *type) { return term_model(type, ShapedOps); }
