// The operations and identities of reductions.
#include "dialect/memref/reduction.h"
#include "dialect/arith/arith.h"

#include <math.h>

static const struct {
  const OpDef *op;
  double identity; // of a signed integer, infinity stands for the extreme
  bool is_idempotent;
} reductions[] = {
    [ATOMIC_ADDF] = {&arith_addf, 0, false},        [ATOMIC_ADDI] = {&arith_addi, 0, false},
    [ATOMIC_ANDI] = {&arith_andi, -1, true},        [ATOMIC_MAXIMUMF] = {&arith_maximumf, -INFINITY, true},
    [ATOMIC_MAXNUMF] = {&arith_maxnumf, NAN, true}, [ATOMIC_MAXS] = {&arith_maxsi, -INFINITY, true},
    [ATOMIC_MAXU] = {&arith_maxui, 0, true},        [ATOMIC_MINIMUMF] = {&arith_minimumf, INFINITY, true},
    [ATOMIC_MINNUMF] = {&arith_minnumf, NAN, true}, [ATOMIC_MINS] = {&arith_minsi, INFINITY, true},
    [ATOMIC_MINU] = {&arith_minui, -1, true},       [ATOMIC_MULF] = {&arith_mulf, 1, false},
    [ATOMIC_MULI] = {&arith_muli, 1, false},        [ATOMIC_ORI] = {&arith_ori, 0, true},
    [ATOMIC_XORI] = {&arith_xori, 0, false},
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
