// Sets of intervals.
#include "dialect/bufferization/transforms/intervals.h"

static Interval *renew_reach(Interval *node) {
  node->reach = node->last;
  for (size_t side = 0; side < 2; side++)
    if (node->children[side]) node->reach = MAX(node->reach, node->children[side]->reach);
  return node;
}

Interval *intervals_add(Interval *root, Interval *interval) {
  if (!root) {
    interval->children[0] = interval->children[1] = NULL;
    return renew_reach(interval);
  }
  size_t side = interval->first >= root->first;
  Interval *child = root->children[side] = intervals_add(root->children[side], interval);
  if (child->priority <= root->priority) return renew_reach(root);
  root->children[side] = child->children[!side];
  child->children[!side] = renew_reach(root);
  return renew_reach(child);
}

Interval *intervals_merge(Interval *root, Interval *from) {
  if (!from) return root;
  root = intervals_merge(intervals_merge(root, from->children[0]), from->children[1]);
  return intervals_add(root, from);
}

bool intervals_find(const Interval *root, size_t first, size_t last, bool (*accepts)(const Interval *, void *),
                    void *user) {
  for (; root && root->reach >= first; root = root->children[1]) {
    if (intervals_find(root->children[0], first, last, accepts, user)) return true;
    if (root->first > last) return false;
    if (root->last >= first && accepts(root, user)) return true;
  }
  return false;
}
