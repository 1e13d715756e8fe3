// Which accesses may touch the same element, and how much memory they touch.
#include "dialect/affine/analysis/dependence.h"
#include "analysis/alias.h"
#include "dialect/affine/internal.h"
#include "dialect/memref/memref.h"
#include "interfaces/effects.h"
#include "ir/walk.h"

enum { PAIR_LIMIT = 1 << 16 }; // of accesses in one nest; with more, its order counts as fixed

// `memref.load` and `memref.store` have values for subscripts, and no map.
static bool is_plain_access(const Op *op) { return op_is(op, &memref_load) || op_is(op, &memref_store); }
static bool has_subscripts(const Op *op) { return affine_is_access(op) || is_plain_access(op); }
static bool is_store(const Op *op) { return affine_is_store(op) || op_is(op, &memref_store); }
static Type *accessed_type(const Op *access) { return op_operand_type(access, is_store(access)); }

// How many elements an access touches along a dimension of its memref.
static int64_t extent(const Op *access, size_t dim) {
  if (is_plain_access(access)) return 1;
  Type *moved = value_type(affine_moved(access)), *memref = accessed_type(access);
  size_t inner_dims = type_rank(memref) - dim;
  if (moved == type_element(memref) || inner_dims > type_rank(moved)) return 1;
  return type_is_scalable(moved) ? INT32_MAX : type_dim(moved, type_rank(moved) - inner_dims);
}

static Linear subscript(Facts *facts, Moment moment, Op *access, size_t dim) {
  if (is_plain_access(access)) return facts_value(facts, moment, op_operand(access, is_store(access) + 1 + dim));
  return facts_result(facts, moment, affine_op_map(access), dim, affine_op_inputs(access));
}

void facts_add_meeting(Facts *facts, Op *earlier, Op *later) {
  for (size_t dim = 0; dim < type_rank(accessed_type(earlier)); dim++) {
    Linear a = subscript(facts, EARLIER, earlier, dim), b = subscript(facts, LATER, later, dim);
    if (extent(earlier, dim) == 1 && extent(later, dim) == 1) {
      constrain_equal(&facts->system, a, b);
    } else {
      constrain_below(&facts->system, a, 1 - extent(later, dim), b);
      constrain_below(&facts->system, b, 1 - extent(earlier, dim), a);
    }
  }
  facts_add_conditions(facts, EARLIER, earlier);
  facts_add_conditions(facts, LATER, later);
}

void facts_add_lead(Facts *facts, Op *loop, Moment ahead) {
  Linear behind = facts_value(facts, !ahead, affine_induction(loop));
  constrain_below(&facts->system, behind, 1, facts_value(facts, ahead, affine_induction(loop)));
}

void facts_add_same_iteration(Facts *facts, Op *loop) {
  Linear earlier = facts_value(facts, EARLIER, affine_induction(loop));
  constrain_equal(&facts->system, earlier, facts_value(facts, LATER, affine_induction(loop)));
}

// Whether there is memory behind all elements that its type names. A view may promise more, as long as it is not used.
static bool is_surely_backed(Value *memref) {
  Op *source = value_op(memref);
  return source ? op_is_allocation(source) || op_is_global_address(source)
                : op_has(block_parent_op(value_block(memref)), ISOLATED);
}

bool affine_is_in_bounds(Op *access) {
  if (!is_surely_backed(affine_accessed(access))) return false;
  LOCAL_FACTS(facts);
  Constraints *system = &facts.system;
  FOR_EACH(size, type_shape(accessed_type(access))) {
    Linear index = subscript(&facts, EARLIER, access, size_index);
    if (size == DYNAMIC || !constraints_imply_below(system, (Linear){0}, 0, index) ||
        !constraints_imply_below(system, index, extent(access, size_index), linear_constant(system, size)))
      return false;
  }
  return true;
}

// An access to memory by any op.
typedef struct Touch {
  Op *op;
  Value *memref;
  bool writes;
} Touch;
typedef VEC(Touch) TouchVec;

// Fails for an op that may change memory that it does not name.
static bool add_touches(Op *op, TouchVec *touches) {
  if (op_is(op, &affine_prefetch) || op_is(op, &memref_prefetch)) return true;
  LOCAL_VEC(EffectVec, effects);
  if (!op_effects(op, &effects)) return op_has(op, RECURSIVE_EFFECTS) || op_is_assumed_harmless(op);
  FOR_EACH(effect, effects) {
    if (effect.kind == EFFECT_ALLOCATE) continue;
    if (!effect.value) return false;
    vec_push(touches, (Touch){op, effect.value, effect.kind != EFFECT_READ});
  }
  return true;
}

bool affine_repeats_itself(const Op *loop, const Op *a, const Op *b) {
  return a == b && is_store(a) && value_type(op_operand(a, AFFINE_STORED)) == type_element(accessed_type(a)) &&
         (value_constant(op_operand(a, AFFINE_STORED)) ||
          !region_contains(op_region(loop, 0), value_region(op_operand(a, AFFINE_STORED))));
}

Conflicts affine_conflicts(Op *loop, OverlapTest *test, bool (*allows)(Op *earlier, Op *later, void *user),
                           void *user) {
  LOCAL_VEC(TouchVec, touches);
  FOR_NESTED(op, loop)
    if (!add_touches(op, &touches)) return CONFLICTS_UNKNOWN;
  size_t pairs = 0;
  FOR_EACH(write, touches) {
    Op *source = value_op(memref_root(write.memref));
    if (!write.writes || (op_is_allocation(source) && op_contains(loop, source))) continue;
    pairs += touches.size;
    if (pairs > PAIR_LIMIT) return CONFLICTS_UNKNOWN;
    FOR_EACH(other, touches) {
      if (write.memref != other.memref) {
        if (memref_may_alias(write.memref, other.memref) && !overlap_test_add(test, write.memref, other.memref))
          return CONFLICTS_UNKNOWN;
        continue;
      }
      if (!has_subscripts(write.op) || !has_subscripts(other.op)) return CONFLICTS_UNKNOWN;
      if (!allows(write.op, other.op, user) || (!other.writes && !allows(other.op, write.op, user)))
        return CONFLICTS_REFUSED;
    }
  }
  return CONFLICTS_ALLOWED;
}

enum { FAR = INT32_MAX }; // stands for the size of a dynamic dimension

// The least number in [least, greatest] that `sum` is known not to exceed; else `greatest`.
static int64_t ceiling_of(Constraints *system, Linear sum, int64_t least, int64_t greatest) {
  while (least < greatest) {
    int64_t middle = least + (greatest - least) / 2;
    if (constraints_imply_below(system, sum, 0, linear_constant(system, middle)))
      greatest = middle;
    else
      least = middle + 1;
  }
  return greatest;
}

typedef struct Span {
  int64_t first, last;
} Span;

static void widen_box(Span *box, Op *access, bool is_first) {
  FOR_EACH(size, type_shape(value_type(affine_accessed(access)))) {
    LOCAL_FACTS(facts);
    Constraints *system = &facts.system;
    Linear index = subscript(&facts, EARLIER, access, size_index);
    int64_t last = size == DYNAMIC ? FAR : size - 1;
    Span span = {-ceiling_of(system, linear_add(system, (Linear){0}, -1, index), -last, 0),
                 ceiling_of(system, index, 0, last)};
    Span *kept = &box[size_index];
    *kept = is_first ? span : (Span){MIN(kept->first, span.first), MAX(kept->last, span.last)};
  }
}

static int64_t box_bytes(const Span *box, Type *memref) {
  Type *element = type_element(memref), *number = type_element_or_self(element);
  if (type_layout(memref)) return 0;
  if (!type_is_int_or_float(number)) return DYNAMIC;
  int64_t bits = size_mul(type_width(number), element == number ? 1 : size_product(type_shape(element)));
  int64_t bytes = bits == DYNAMIC ? DYNAMIC : bits / 8 + (bits % 8 != 0);
  FOR_EACH(size, type_shape(memref)) {
    Span span = box[size_index];
    bytes = size == DYNAMIC && span.last == FAR ? DYNAMIC : size_mul(bytes, MAX(span.last - span.first + 1, 0));
  }
  return bytes;
}

bool affine_footprint(Op *loop, int64_t *bytes) {
  LOCAL_MAP(boxes);
  LOCAL_ARENA(arena);
  LOCAL_VEC(ValueVec, memrefs);
  FOR_NESTED(op, loop) {
    if (!affine_is_access(op)) continue;
    Value *memref = affine_accessed(op);
    bool is_first = !map_has(&boxes, memref);
    if (is_first) {
      map_put(&boxes, memref, ARENA_NEW(&arena, Span, type_rank(value_type(memref))));
      vec_push(&memrefs, memref);
    }
    widen_box(map_get(&boxes, memref), op, is_first);
  }
  *bytes = 0;
  FOR_EACH(memref, memrefs) *bytes = size_add(*bytes, box_bytes(map_get(&boxes, memref), value_type(memref)));
  return *bytes != DYNAMIC;
}
