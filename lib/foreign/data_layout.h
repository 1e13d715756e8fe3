// The sizes and alignments of foreign types.
#pragma once

#include "foreign/foreign.h"
#include "interfaces/data_layout.h"
#include "mlir-c/DataLayout.h"

typedef struct ForeignLayout {
  LayoutInterface methods;
  CLOSURE(MlircTypeLayoutCallback) measure;
} ForeignLayout;

// Gives a type a model whose closure is yet to be set.
ForeignLayout *foreign_add_layout(ForeignTerm *type);
