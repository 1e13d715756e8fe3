// Uses: the operands and successors of ops, and the lists that they form.
#pragma once

#include "ir/fwd.h"

// The uses of a value or block form a list, newest first.
struct Use {
  union {
    Value *value;
    Block *block;
  };
  // The next use, and the word that points to this one. Their low bits together are the use's mark.
  uintptr_t marked_next, marked_link;
};

// Uses are the most numerous part of IR, so a mark of six bits stands in for a pointer to the owner.
enum {
  MARK_BITS = 7,    // in each of the two words
  MARK_FIRST = 0,   // the word before this use points to the owner
  MARK_BACK = 1,    // plus n: the use 2^n places earlier has the same owner
  MARK_INSIDE = 25, // plus n: this use lies n words after the header of its owner
  MARK_END = 64,
};

// Makes fresh memory a use of nothing.
static inline void use_prepare(Use *use, unsigned mark) {
  use->value = NULL;
  use->marked_next = mark & MARK_BITS;
  use->marked_link = mark >> 3;
}
static inline unsigned use_mark(const Use *use) {
  return (use->marked_next & MARK_BITS) | (use->marked_link & MARK_BITS) << 3;
}

static inline void *marked_address(uintptr_t word) { return (void *)(word & ~(uintptr_t)MARK_BITS); }
static inline void set_marked_address(uintptr_t *word, const void *address) {
  *word = (*word & MARK_BITS) | (uintptr_t)address;
}

static inline Use *use_next(const Use *use) { return marked_address(use->marked_next); }

static inline void use_link(Use *use, Use **list) {
  Use *next = *list;
  set_marked_address(&use->marked_next, next);
  set_marked_address(&use->marked_link, (void *)list);
  if (next) set_marked_address(&next->marked_link, &use->marked_next);
  *list = use;
}

// Makes it a use of nothing.
static inline void use_drop(Use *use) {
  if (!use->value) return;
  Use *next = use_next(use);
  set_marked_address(marked_address(use->marked_link), next);
  if (next) set_marked_address(&next->marked_link, marked_address(use->marked_link));
  use->value = NULL;
}
