// Loads and stores: plain, masked, expanding and gathering.
#include "dialect/vector/internal.h"
#include "rewrite/build.h"

bool vector_verify_index_count(Op *op, Type *base, size_t count) {
  if (!type_has_rank(base) || type_is_vector(base))
    return op_error(op, "needs a ranked memref or tensor, not %T", base);
  return count == type_rank(base) || op_error(op, "needs %zu indices for %T, not %zu", type_rank(base), base, count);
}

static bool verify_element(Op *op, Type *base, Type *vector) {
  return type_element(base) == type_element(vector) || op_error(op, "cannot find %T in %T", vector, base);
}

bool has_contiguous_rows(Type *memref) {
  if (!type_layout(memref)) return true;
  LOCAL_VEC(IntVec, strides);
  int64_t offset;
  return type_strides(memref, &strides, &offset) && (!strides.size || vec_last(&strides) == 1);
}

unsigned padded_width(unsigned width) {
  enum { WIDEST_ALIGNMENT = 128 };
  unsigned padded = 8;
  while (padded < width) padded += MIN(padded, WIDEST_ALIGNMENT);
  return padded;
}

static bool verify_plain_access(Op *op, Type *base, size_t index_count, Type *vector) {
  if (vector_fixed_count(vector) != 1 && !has_contiguous_rows(base))
    return op_error(op, "needs the stride 1 in the last dimension of %T", base);
  if (type_element(base) != vector && !verify_element(op, base, vector)) return false;
  if (type_rank(vector) > type_rank(base)) return op_error(op, "accesses %T in %T, of lower rank", vector, base);
  return vector_verify_index_count(op, base, index_count);
}

static bool verify_load(Op *op) {
  return verify_plain_access(op, source_type(op), op->operand_count - VECTOR_INDICES, result_type(op));
}

static bool verify_store(Op *op) {
  return verify_plain_access(op, op_operand_type(op, VECTOR_STORE_BASE), op->operand_count - VECTOR_STORE_INDICES,
                             source_type(op));
}

const OpDef vector_load = {
    .name = "vector.load",
    .signature = "(base: RankedMemRef @read, indices: index...) -> (result: Vector)"
                 "{nontemporal: Bool? = false, alignment: PowerOfTwo?}",
    .format = "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)",
    .verify = verify_load,
    .fold = fold_memref_casts,
};

const OpDef vector_store = {
    .name = "vector.store",
    .signature = "(valueToStore: Vector, base: RankedMemRef @write, indices: index...)"
                 "{nontemporal: Bool? = false, alignment: PowerOfTwo?}",
    .format = "$valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)",
    .verify = verify_store,
    .fold = fold_memref_casts,
};

// Every masked access ends in its mask, and the value that it stores or passes through.
static Value *mask_of(const Op *op) { return op_operand(op, op->operand_count - 2); }
static Value *value_of(const Op *op) { return op_operand(op, op->operand_count - 1); }
static bool is_load(const Op *op) { return op->result_count && type_is_vector(result_type(op)); }

static bool verify_masked_parts(Op *op) {
  Type *base = source_type(op), *vector = value_type(value_of(op));
  return vector_verify_index_count(op, base, op_group(op, VECTOR_INDICES).size) && verify_element(op, base, vector) &&
         (!is_load(op) || vector_verify_result(op, vector));
}

static bool verify_shape_of(Op *op, Value *value, const char *noun) {
  Type *type = value_type(value), *vector = value_type(value_of(op));
  return span_equal(type_shape(type), type_shape(vector)) ||
         op_error(op, "needs %s in the shape of %T, not %T", noun, vector, type);
}

static bool verify_masked(Op *op) { return verify_masked_parts(op) && verify_shape_of(op, mask_of(op), "a mask"); }

static bool verify_packed(Op *op) {
  Type *mask = value_type(mask_of(op)), *vector = value_type(value_of(op));
  return verify_masked_parts(op) &&
         (type_dim(mask, 0) == type_dim(vector, 0) || op_error(op, "needs a mask as long as %T, not %T", vector, mask));
}

// An access under a false mask -> the value that passes through, or the tensor as it was
bool vector_remove_empty_access(Rewriter *rewriter, Op *op) {
  if (vector_mask_contents(mask_of(op)) != MASK_ALL_FALSE) return false;
  if (!op->result_count) return rewriter_erase(rewriter, op);
  return rewriter_replace_with_value(rewriter, op, is_load(op) ? value_of(op) : source_of(op));
}

// An access under a true mask -> load or store
static bool unmask_access(Rewriter *rewriter, Op *op) {
  Type *base = source_type(op), *vector = value_type(value_of(op));
  if (vector_mask_contents(mask_of(op)) != MASK_ALL_TRUE || !has_contiguous_rows(base) ||
      type_rank(vector) > type_rank(base))
    return false;
  Values place = values_slice(op_operands(op), 0, op->operand_count - 2);
  if (is_load(op)) return replace_with_new(rewriter, op, &vector_load, .operands = place, .types = TYPES(vector));
  LOCAL_VEC(ValueVec, operands);
  vec_push(&operands, value_of(op));
  values_append(&operands, place);
  return replace_with_new(rewriter, op, &vector_store, .operands = values_of(operands));
}

#define MASKED_LOAD(Mask)                                                                                              \
  .signature = "(base: RankedMemRef @read, indices: index..., mask: " Mask "<i1>, pass_thru: VectorND)"                \
               "-> (result: VectorND) {alignment: PowerOfTwo?}",                                                       \
  .format = "$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` type($base) `,` type($mask) `,` "           \
            "type($pass_thru) `into` type($result)",                                                                   \
  .patterns = PATTERNS(vector_remove_empty_access, unmask_access)

#define MASKED_STORE(Mask)                                                                                             \
  .signature = "(base: RankedMemRef @write, indices: index..., mask: " Mask "<i1>, valueToStore: VectorND)"            \
               "{alignment: PowerOfTwo?}",                                                                             \
  .format = "$base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict `:` type($base) `,` type($mask) `,` "        \
            "type($valueToStore)",                                                                                     \
  .patterns = PATTERNS(vector_remove_empty_access, unmask_access)

const OpDef vector_maskedload = {
    .name = "vector.maskedload", MASKED_LOAD("VectorND"), .verify = verify_masked, .fold = fold_memref_casts};
const OpDef vector_maskedstore = {
    .name = "vector.maskedstore", MASKED_STORE("VectorND"), .verify = verify_masked, .fold = fold_memref_casts};
const OpDef vector_expandload = {.name = "vector.expandload", MASKED_LOAD("FixedVectorND"), .verify = verify_packed};
const OpDef vector_compressstore = {
    .name = "vector.compressstore", MASKED_STORE("FixedVectorND"), .verify = verify_packed};

static Value *gather_indices(const Op *op) { return op_operand(op, op->operand_count - 3); }
static Type *gather_mask_type(Op *op) { return vector_mask_type(value_type(gather_indices(op))); }

static bool verify_gather(Op *op) { return verify_masked(op) && verify_shape_of(op, gather_indices(op), "indices"); }

static bool verify_scatter(Op *op) {
  if (op->result_count != type_is_tensor(source_type(op)))
    return op_error(op, "has a result exactly if it writes to a tensor");
  return verify_gather(op) && (!op->result_count || vector_verify_result(op, source_type(op)));
}

// Whether the value is the row 0, 1, 2, ...
static bool counts_from_zero(Value *value) {
  Type *type = value_type(value);
  if (type_rank(type) != 1 || type_is_scalable(type)) return false;
  if (value_op_if(value, &vector_step)) return true;
  Attr *constant = value_constant(value);
  if (!attr_is(constant, ATTR_DENSE) || type_width(type_element(type)) > 64) return false;
  for (int64_t i = 0; i < type_dim(type, 0); i++)
    if (dense_int(constant, (size_t)i) != i) return false;
  return true;
}

// gather and scatter at 0, 1, 2, ... -> maskedload and maskedstore
static bool contiguous_to_masked(Rewriter *rewriter, Op *op) {
  if (!type_is_memref(source_type(op)) || masking_op(op) || !counts_from_zero(gather_indices(op))) return false;
  LOCAL_VEC(ValueVec, operands);
  LOCAL_VEC(TypeVec, types);
  values_append(&operands, op_operands(op));
  vec_erase(&operands, operands.size - 3);
  values_append_types(&types, op_results(op));
  return replace_with_new(rewriter, op, is_load(op) ? &vector_maskedload : &vector_maskedstore,
                          .operands = values_of(operands), .types = types.span);
}

const OpDef vector_gather = {
    .name = "vector.gather",
    .signature = "(base: Tensor | MemRef @read, offsets: index..., indices: VectorND<Integer | index>,"
                 "mask: VectorND<i1>, pass_thru: VectorND) -> (result: VectorND) {alignment: PowerOfTwo?}",
    .format = "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` type($base) `,` "
              "type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)",
    .verify = verify_gather,
    .patterns = PATTERNS(vector_remove_empty_access, contiguous_to_masked),
    .models = MASKABLE(.mask_type = gather_mask_type),
};

const OpDef vector_scatter = {
    .name = "vector.scatter",
    .signature = "(base: Tensor | MemRef @write, offsets: index..., indices: VectorND<Integer | index>,"
                 "mask: VectorND<i1>, valueToStore: VectorND) -> (result: RankedTensor?) {alignment: PowerOfTwo?}",
    .format = "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $valueToStore attr-dict `:` type($base) `,` "
              "type($indices) `,` type($mask) `,` type($valueToStore) (`->` type($result)^)?",
    .verify = verify_scatter,
    .patterns = PATTERNS(vector_remove_empty_access, contiguous_to_masked),
};

// Appends the sizes of a memref and then those of its vector elements, and returns the scalar type.
static Type *flatten(Type *memref, IntVec *shape) {
  Type *element = type_element(memref);
  vec_append(shape, type_shape(memref));
  if (!type_is_vector(element)) return element;
  vec_append(shape, type_shape(element));
  return type_element(element);
}

// Whether a memref of static shape is laid out as without a layout.
static bool is_row_major(Type *memref) {
  LOCAL_VEC(IntVec, strides);
  int64_t offset, expected = 1;
  if (!type_strides(memref, &strides, &offset) || offset) return false;
  for (size_t i = strides.size; i--;)
    if (strides.items[i] != expected || __builtin_mul_overflow(expected, type_dim(memref, i), &expected)) return false;
  return true;
}

static int64_t row_length(Type *element) { return rank_of(element) ? type_dim(element, type_rank(element) - 1) : 1; }

// A row packs its elements, and is padded to a power of two.
bool type_cast_repacks(Type *from, Type *to) {
  Type *scalar = type_element_or_self(type_element(from));
  if (row_length(type_element(from)) == row_length(type_element(to)) || !type_is_number(scalar)) return false;
  LOCAL_VEC(IntVec, shape);
  flatten(from, &shape);
  bool has_several_rows = false;
  for (size_t dim = 0; dim + 1 < shape.size; dim++) has_several_rows |= shape.items[dim] > 1;
  int64_t row_bits = size_mul(vec_last(&shape), type_width(scalar));
  return padded_width(type_width(scalar)) != type_width(scalar) ||
         (has_several_rows && __builtin_popcountll((uint64_t)row_bits) != 1);
}

static bool verify_type_cast(Op *op) {
  Type *from = source_type(op), *to = result_type(op);
  if (!type_has_static_shape(from)) return op_error(op, "needs a memref of static shape, not %T", from);
  if (type_layout(to) || (type_layout(from) && !is_row_major(from)))
    return op_error(op, "needs memrefs with the identity layout");
  if (type_memory_space(from) != type_memory_space(to)) return op_error(op, "cannot change the memory space");
  LOCAL_VEC(IntVec, before);
  LOCAL_VEC(IntVec, after);
  if (flatten(from, &before) == flatten(to, &after) && span_equal(before, after)) return true;
  return op_error(op, "can only move dimensions between a memref and its vectors, not from %T to %T", from, to);
}

const OpDef vector_type_cast = {
    .name = "vector.type_cast",
    .signature = "(memref: RankedMemRef) -> (result: RankedMemRef)",
    .format = "$memref attr-dict `:` type($memref) `to` type($result)",
    .traits = PURE,
    .verify = verify_type_cast,
};
