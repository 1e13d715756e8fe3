// SSA values, their uses, and ranges of values.
#pragma once

#include <assert.h>

#include "ir/terms/location.h"
#include "ir/use.h"

// An op's results lie before it in memory, last first. The first few keep their index in the low bits of their type's
// address; later ones, and block arguments, have larger structs that those bits announce.
struct Value {
  Use *first_use;
  uintptr_t type_and_place;
};

enum { NEAR_RESULTS = 6, PLACE_FAR_RESULT = 6, PLACE_ARGUMENT = 7, PLACE_MASK = 7 };

typedef struct FarResult {
  Value value;
  size_t index;
} FarResult;

typedef struct Argument {
  Value value;
  Block *owner;
  Attr *loc_attr; // with `line` and `column`, a Loc
  uint32_t line : LINE_BITS, column : COLUMN_BITS;
  uint32_t index : 26;
  uint32_t seat : 4; // from 1, its place in the allocation of the block that it was made for; 0 if it has its own
  uint32_t has_weak_cell : 1;
  uint32_t marked : 1; // scratch for one algorithm at a time, which leaves it false
} Argument;

static inline Type *value_type(const Value *value) { return (Type *)(value->type_and_place & ~(uintptr_t)PLACE_MASK); }
void value_set_type(Value *value, Type *type);
static inline Context *value_context(const Value *value) { return value_type(value)->context; }
static inline bool value_is_argument(const Value *value) {
  return (value->type_and_place & PLACE_MASK) == PLACE_ARGUMENT;
}
static inline Argument *value_as_argument(Value *value) { return (Argument *)value; }

// Its position among the results of its op or the arguments of its block.
static inline size_t value_index(const Value *value) {
  size_t place = value->type_and_place & PLACE_MASK;
  if (LIKELY(place < NEAR_RESULTS)) return place;
  return place == PLACE_ARGUMENT ? ((const Argument *)value)->index : ((const FarResult *)value)->index;
}

// The bytes that this many results take before their op.
static inline size_t results_size(size_t count) {
  if (LIKELY(count <= NEAR_RESULTS)) return count * sizeof(Value);
  return NEAR_RESULTS * sizeof(Value) + (count - NEAR_RESULTS) * sizeof(FarResult);
}

// The op that defines it; NULL for a block argument.
static inline Op *value_op(const Value *value) {
  return value_is_argument(value) ? NULL : (Op *)((const char *)value + results_size(value_index(value) + 1));
}
// Where a result lies, if the op has it. `op_result` checks that.
static inline Value *result_address(const Op *op, size_t index) {
  return (Value *)((const char *)op - results_size(index + 1));
}
Loc value_loc(Value *value);
void argument_set_loc(Value *argument, Loc loc);

static inline bool value_is_used(const Value *value) { return value->first_use != NULL; }
static inline bool value_has_one_use(const Value *value) { return value->first_use && !use_next(value->first_use); }

// Loop over the uses of a value or block. The second form lets the body change or remove the current one.
#define FOR_USES(use, used) for (Use *use = (used)->first_use; use; use = use_next(use))
#define FOR_USES_SAFE(use, used)                                                                                       \
  for (Use *use = (used)->first_use, *use##_following; use && ((void)(use##_following = use_next(use)), true);         \
       use = use##_following)

// For a use of nothing.
static inline void use_init(Use *use, Value *value) {
  use->value = value;
  use_link(use, &value->first_use);
}
// Moves the uses one by one from the front of one list to the front of the other.
void value_replace_uses(Value *from, Value *to);

// A borrowed run of values: in an array, operands of an op, or results of an op.
typedef struct Values {
  const void *base;
  uint32_t size;
  uint32_t source; // VALUES_ARRAY, VALUES_USES, or VALUES_RESULTS plus the index of the first result
} Values;

enum { VALUES_ARRAY, VALUES_USES, VALUES_RESULTS };

static inline Values values_array(Value *const *items, size_t size) {
  return (Values){items, (uint32_t)size, VALUES_ARRAY};
}
#define VALUES(...) values_array((Value *const[]){__VA_ARGS__}, sizeof((Value *const[]){__VA_ARGS__}) / sizeof(Value *))
#define values_of(vec) values_array((vec).items, (vec).size)

static inline Value *values_at(Values values, size_t index) {
  assert(index < values.size);
  if (values.source == VALUES_ARRAY) return ((Value *const *)values.base)[index];
  if (values.source == VALUES_USES) return ((const Use *)values.base)[index].value;
  return result_address(values.base, values.source - VALUES_RESULTS + index);
}
static inline Type *values_type(Values values, size_t index) { return value_type(values_at(values, index)); }
// The use behind an entry of a range of operands.
static inline Use *values_use(Values operands, size_t index) {
  assert(index < operands.size);
  return (Use *)operands.base + index;
}

static inline Values values_slice(Values values, size_t start, size_t size) {
  values.size = (uint32_t)size;
  if (values.source >= VALUES_RESULTS)
    values.source += (uint32_t)start;
  else if (start)
    values.base = (const char *)values.base + start * (values.source == VALUES_USES ? sizeof(Use) : sizeof(Value *));
  return values;
}
static inline Values values_skip(Values values, size_t count) {
  return values_slice(values, count, values.size - count);
}

// Loops over a range, which is evaluated once. `value##_index` is the position.
#define FOR_VALUES(value, range)                                                                                       \
  for (Values value##_range = (range), *value##_once = &value##_range; value##_once; value##_once = NULL)              \
    for (size_t value##_index = 0; value##_once; value##_once = NULL)                                                  \
      for (Value * value; value##_index < value##_range.size &&                                                        \
                          ((void)(value = values_at(value##_range, value##_index)), (void)value, true);                \
           value##_index++)

void values_append(ValueVec *vec, Values values);
void values_append_types(TypeVec *vec, Values values);
bool values_equal(Values a, Values b);
bool values_have_types(Values values, Types types);
bool values_types_equal(Values a, Values b);
// The position of the first entry that is `value`, or -1.
int64_t values_find(Values values, Value *value);
