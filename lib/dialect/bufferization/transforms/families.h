// Families of buffers: those that may share an allocation are in one.
#pragma once

#include "support/map.h"

// Maps each member to one nearer the head of its family. Any pointer can be a member.
typedef Map Families;

static inline void *family_head(Families *families, void *member) {
  for (void *parent = map_get(families, member); parent; parent = map_get(families, member)) {
    void *grandparent = map_get(families, parent);
    if (grandparent) map_put(families, member, grandparent);
    member = grandparent ? grandparent : parent;
  }
  return member;
}

static inline void family_join(Families *families, void *a, void *b) {
  a = family_head(families, a);
  b = family_head(families, b);
  if (a != b) map_put(families, a, b);
}
