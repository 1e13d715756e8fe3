// Translates types to and from those of the caller's LLVM.
#pragma once

#include "support/map.h"
#include "target/libllvm.h"

// It serves one direction.
typedef struct TypeTranslator {
  Context *context; // to translate into; or NULL
  Ref llvm_context; // of the types that it makes or reads
  LibLlvm llvm;     // the library of that
  Map known;
  size_t depth;
} TypeTranslator;

// Both report why they return NULL.
Ref translate_type_to_llvm(TypeTranslator *translator, Type *type);
Type *translate_type_from_llvm(TypeTranslator *translator, Ref type);
