// The checks that keep IR a tree and its uses alive. They work as those of wrap.h do, on handles that are VALID.
#pragma once

#include "capi/wrap.h"
#include "ir/context/pin.h"
#include "ir/nesting.h"

// No call that is under way, and has called back, works on the op or on one inside it.
#define OP_IS_IDLE(op) ENSURE(!op_is_pinned(unwrap(op)), op, STILL_IN_USE, #op)

// Nothing outside uses what the op, block or region defines.
#define OP_IS_UNUSED(op) ENSURE(!op_is_used_outside(unwrap(op)), op, "what '%s' defines is still used", #op)
#define BLOCK_IS_UNUSED(block)                                                                                         \
  (ENSURE(!block_is_pinned(unwrap(block)), block, STILL_IN_USE, #block) &&                                             \
   ENSURE(!block_is_used_outside(unwrap(block)), block, "'%s', or what it defines, is still used", #block))
#define REGION_IS_UNUSED(region)                                                                                       \
  ENSURE(!region_is_used_outside(unwrap(region)), region, "what '%s' defines is still used", #region)

// The Block, or Region, `into` does not lie inside what is to go there.
#define OP_FITS_IN(op, into)                                                                                           \
  ENSURE(!op_region_count(unwrap(op)) || !op_contains_block(unwrap(op), into), op, INSIDE_ITSELF, #op)
#define BLOCK_FITS_IN(block, into) ENSURE(!block_contains_op(unwrap(block), (into)->op), block, INSIDE_ITSELF, #block)
#define REGION_FITS_IN(region, into) ENSURE(!region_contains(unwrap(region), into), region, INSIDE_ITSELF, #region)
#define INSIDE_ITSELF "'%s' would end up inside itself"

#define CAN_MOVE_NEXT_TO(op, other) (ATTACHED(other) && OP_FITS_IN(op, unwrap(other)->block))
// The op or block `reference` is null, or directly in `parent`.
#define NULL_OR_IN(reference, parent)                                                                                  \
  ENSURE(!(reference).ptr || (void *)PARENT(reference) == (parent).ptr, reference, "'%s' is not in '%s'", #reference,  \
         #parent)
