// The extension by which a dialect gives attributes a bytecode of their own.
#pragma once

#include "bytecode/reader.h"
#include "bytecode/writer.h"

typedef struct AttrEncoding {
  void (*encode)(Writer *w, Buffer *out, Attr *attr); // appends nothing for one that is to be written as text
  Attr *(*decode)(Cursor *c);
} AttrEncoding;

DECLARE_INTERFACE(AttrEncoding);
