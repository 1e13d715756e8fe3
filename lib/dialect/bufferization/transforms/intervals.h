// Sets of intervals, in which those that overlap a given one are found in logarithmic time.
#pragma once

#include "ir/fwd.h"

// A node of a treap that is ordered by `first`. NULL is the empty set.
typedef struct Interval {
  size_t first, last;
  Use *use;
  uint64_t priority; // random
  size_t reach;      // the greatest `last` in the subtree
  struct Interval *children[2];
} Interval;

// These return the new root. The second takes `from` apart.
Interval *intervals_add(Interval *root, Interval *interval);
Interval *intervals_merge(Interval *root, Interval *from);
// Offers those that overlap [first, last] to `accepts`, and returns whether it took one.
bool intervals_find(const Interval *root, size_t first, size_t last, bool (*accepts)(const Interval *, void *user),
                    void *user);
