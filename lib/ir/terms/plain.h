// Plain attributes, such as any language makes of its own numbers, strings and lists, and what they mean under a rule.
#pragma once

#include "ir/definitions/op_info.h"

// In the order of MlircPlainKind.
typedef enum PlainKind {
  PLAIN_NONE,
  PLAIN_BOOL,
  PLAIN_INTEGER,
  PLAIN_FLOAT,
  PLAIN_STRING,
  PLAIN_TYPE,
  PLAIN_INTEGERS
} PlainKind;

// The kind of plain attribute that can stand for this one.
PlainKind plain_kind(const AttrSpec *spec);
// What `plain` stands for; itself if it stands for nothing else. NULL is a flag that is off.
Attr *plain_convert(const AttrSpec *spec, Attr *plain);
