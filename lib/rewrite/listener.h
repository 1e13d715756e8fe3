// Listeners, which hear of the changes that a rewriter makes.
#pragma once

#include "ir/op.h"

// A pattern, whose name may be NULL, and the op that a driver on `root` has offered it.
typedef struct PatternEvent {
  const char *pattern;
  Attr *op_name;
  Loc loc;
  Op *root;
} PatternEvent;

// Each method is optional.
typedef struct Listener Listener;
struct Listener {
  void (*inserted)(Listener *self, Op *op); // a new one
  void (*modified)(Listener *self, Op *op);
  void (*erasing)(Listener *self, Op *op);
  void (*moved)(Listener *self, Op *op);
  void (*replacing)(Listener *self, Op *op, Values values); // before its uses change, and it is erased
  void (*block_inserted)(Listener *self, Block *block);     // or moved
  void (*block_erasing)(Listener *self, Block *block);
  // A pattern has rewritten an op; a conversion has rolled that back, with all that it led to.
  void (*pattern_applied)(Listener *self, const PatternEvent *event);
  void (*pattern_undone)(Listener *self, const PatternEvent *event);
  // Of the first in a chain: replaces and erases ops in place of the rewriter. `values` is empty for an erasure.
  void (*retire)(Listener *self, Op *op, Values values);
  Listener *next; // hears of everything after this one
};

#define NOTIFY(first, method, ...)                                                                                     \
  for (Listener *listener_ = (first); listener_; listener_ = listener_->next)                                          \
    if (listener_->method) listener_->method(listener_, __VA_ARGS__)
