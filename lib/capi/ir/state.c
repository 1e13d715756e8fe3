// mlir-c/IR.h: operation states, and creating an operation from one.
#include "capi/ir/state.h"

MlirOperationState mlirOperationStateGet(MlirStringRef name, MlirLocation location) {
  return (MlirOperationState){.name = name, .location = location};
}

static inline void *append_items(void *array, intptr_t *count, const void *items, intptr_t n, size_t item_size) {
  size_t kept = (size_t)*count * item_size, added = (size_t)n * item_size;
  char *grown = array ? mem_resize(array, kept + added) : mem_alloc(added);
  memcpy(grown + kept, items, added);
  *count += n;
  return grown;
}

// The handles themselves are checked when the op is created, since a client may also fill the fields directly.
#define APPEND(state, count, array, n)                                                                                 \
  do {                                                                                                                 \
    if (NOT_NULL(NOTHING, state) && VALID_ARRAY((state)->location, n, array) && (n))                                   \
      (state)->array = append_items((state)->array, &(state)->count, array, n, sizeof *(array));                       \
  } while (0)

void mlirOperationStateAddResults(MlirOperationState *state, intptr_t n, MlirType const *results) {
  APPEND(state, nResults, results, n);
}

void mlirOperationStateAddOperands(MlirOperationState *state, intptr_t n, MlirValue const *operands) {
  APPEND(state, nOperands, operands, n);
}

void mlirOperationStateAddOwnedRegions(MlirOperationState *state, intptr_t n, MlirRegion const *regions) {
  APPEND(state, nRegions, regions, n);
}

void mlirOperationStateAddSuccessors(MlirOperationState *state, intptr_t n, MlirBlock const *successors) {
  APPEND(state, nSuccessors, successors, n);
}

void mlirOperationStateAddAttributes(MlirOperationState *state, intptr_t n, MlirNamedAttribute const *attributes) {
  APPEND(state, nAttributes, attributes, n);
}

void mlirOperationStateEnableResultTypeInference(MlirOperationState *state) {
  if (NOT_NULL(NOTHING, state)) state->enableResultTypeInference = true;
}

static bool regions_can_be_taken(const char *caller, const MlirOperationState *state) {
  if (!VALID_HANDLES(state->location, state->nRegions, state->regions)) return false;
  LOCAL_MAP(seen);
  for (int64_t i = 0; i < state->nRegions; i++) {
    Region *region = unwrap(state->regions[i]);
    if (region->op) return MISUSE(state->location, "'state->regions[%ld]' already belongs to an operation", i);
    if (state->nRegions > 1 && !map_add(&seen, region))
      return MISUSE(state->location, "'state->regions[%ld]' is listed twice", i);
  }
  return true;
}

static bool state_is_valid(const char *caller, const MlirOperationState *state) {
  MlirLocation at = state->location;
  return VALID(state->location) && VALID_STRING(at, state->name) &&
         ENSURE(state->name.length, at, "'state->name' is empty") &&
         ENSURE(MAX(state->nResults, state->nOperands) <= OP_VALUE_LIMIT, at,
                "an operation has at most %d operands and as many results", OP_VALUE_LIMIT) &&
         VALID_HANDLES(at, state->nResults, state->results) && VALID_HANDLES(at, state->nOperands, state->operands) &&
         (!state->nSuccessors || VALID_HANDLES(at, state->nSuccessors, state->successors)) &&
         (!state->nAttributes || VALID_ENTRIES(at, state->nAttributes, state->attributes)) &&
         (!state->nRegions || regions_can_be_taken(caller, state)) &&
         ENSURE(!state->enableResultTypeInference || !state->nResults, at,
                "'state' both lists result types and asks for them to be inferred");
}

static Op *create_with_inferred_types(OpState *parts) {
  LOCAL_VEC(TypeVec, types);
  if (!op_infer_types(parts, &types)) return NULL;
  parts->types = types.span;
  return op_create(parts);
}

static Op *create_from_valid_state(const MlirOperationState *state) {
  OpState parts = {
      .info = op_info_named(context_of(state->location), unwrap_str(state->name)),
      .loc = unwrap_loc(state->location),
      .operands = unwrap_values(state->nOperands, state->operands),
      .types = unwrap_span(Types, state->nResults, state->results),
      .named = unwrap_span(NamedAttrs, state->nAttributes, state->attributes),
      .successors = unwrap_span(Blocks, state->nSuccessors, state->successors),
      .regions = unwrap_span(Regions, state->nRegions, state->regions),
  };
  Op *op = state->enableResultTypeInference ? create_with_inferred_types(&parts) : op_create(&parts);
  FOR_EACH(region, parts.regions) region_destroy(region);
  return op;
}

void release_state(MlirOperationState *state) {
  void *arrays[] = {state->results, state->operands, state->regions, state->successors, state->attributes};
  for (size_t i = 0; i < COUNT(arrays); i++)
    if (arrays[i]) free(arrays[i]);
  *state = (MlirOperationState){.name = state->name, .location = state->location};
}

Op *create_from_state(const char *caller, MlirOperationState *state) {
  if (!NOT_NULL(NOTHING, state)) return NULL;
  Op *op = state_is_valid(caller, state) ? create_from_valid_state(state) : NULL;
  release_state(state);
  return op;
}

MlirOperation mlirOperationCreate(MlirOperationState *state) { return wrap(create_from_state(__func__, state)); }
