// The operations and identities of reductions.
#include "dialect/memref/reduction.h"
#include "dialect/arith/arith.h"

#include <math.h>

static const struct {
  const OpDef *op;
  double identity; // of a signed integer, infinity stands for the extreme
  bool is_idempotent;
} reductions[] = {
    [ATOMIC_ADDF] = {&arith_addf, .identity = 0},
    [ATOMIC_ADDI] = {&arith_addi, .identity = 0},
    [ATOMIC_ANDI] = {&arith_andi, .identity = -1, .is_idempotent = true},
    [ATOMIC_MAXIMUMF] = {&arith_maximumf, .identity = -INFINITY, .is_idempotent = true},
    [ATOMIC_MAXNUMF] = {&arith_maxnumf, .identity = NAN, .is_idempotent = true},
    [ATOMIC_MAXS] = {&arith_maxsi, .identity = -INFINITY, .is_idempotent = true},
    [ATOMIC_MAXU] = {&arith_maxui, .identity = 0, .is_idempotent = true},
    [ATOMIC_MINIMUMF] = {&arith_minimumf, .identity = INFINITY, .is_idempotent = true},
    [ATOMIC_MINNUMF] = {&arith_minnumf, .identity = NAN, .is_idempotent = true},
    [ATOMIC_MINS] = {&arith_minsi, .identity = INFINITY, .is_idempotent = true},
    [ATOMIC_MINU] = {&arith_minui, .identity = -1, .is_idempotent = true},
    [ATOMIC_MULF] = {&arith_mulf, .identity = 1},
    [ATOMIC_MULI] = {&arith_muli, .identity = 1},
    [ATOMIC_ORI] = {&arith_ori, .identity = 0, .is_idempotent = true},
    [ATOMIC_XORI] = {&arith_xori, .identity = 0},
};

const OpDef *reduction_op(AtomicKind kind) { return reductions[kind].op; }
bool reduction_is_idempotent(AtomicKind kind) { return reductions[kind].is_idempotent; }

bool reduction_kind_of(const Op *op, AtomicKind *kind) {
  for (*kind = 0; *kind < COUNT(reductions); ++*kind)
    if (reductions[*kind].op && op_is(op, reductions[*kind].op)) return true;
  return false;
}

Attr *reduction_identity(AtomicKind kind, Type *type) {
  Type *element = type_element_or_self(type);
  double identity = reductions[kind].identity;
  if (!reductions[kind].op || !type_is_number(element)) return NULL;
  if (type_is_float(element)) return constant_like(type, attr_double(element, identity));
  if (isnan(identity)) return NULL;
  if (!isinf(identity)) return constant_of(type, (int64_t)identity);
  LOCAL_ARENA(arena);
  unsigned width = type_width(element);
  return constant_like(
      type, attr_wide(element, identity > 0 ? wide_max(&arena, width, true) : wide_min(&arena, width, true)));
}
