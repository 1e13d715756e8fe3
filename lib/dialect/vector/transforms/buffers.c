// Accesses to buffers whose elements are vectors.
#include "dialect/memref/memref.h"
#include "dialect/vector/transforms/make.h"
#include "ir/walk.h"
#include "rewrite/build.h"

// A `memref.load` or `memref.store`.
typedef struct Access {
  Value *memref, *stored; // the second is NULL for a load
  Values indices;
} Access;

static Access access_of(const Op *op) {
  if (op_is(op, &memref_load)) return (Access){op_operand(op, LOAD_MEMREF), NULL, op_group(op, LOAD_INDICES)};
  return (Access){op_operand(op, STORE_MEMREF), op_operand(op, STORE_VALUE), op_group(op, STORE_INDICES)};
}

static Type *element_in(const Value *memref) { return type_element(value_type(memref)); }

// Casts

enum { CAST_CHAIN_LIMIT = 64 }; // in a graph region, a cast can be its own source
enum { ELEMENT_LIMIT = 1 << 20 };

// These two take an element that is a scalar, or a vector of rank 0, to the one and to the other.
static Value *make_scalar(Rewriter *rewriter, Value *element) {
  return type_is_vector(value_type(element)) ? vector_build_extract(rewriter, element, (Ints){0}) : element;
}
static Value *make_element(Rewriter *rewriter, Value *scalar, Type *element) {
  return type_is_vector(element) ? build_as(rewriter, &vector_broadcast, element, scalar) : scalar;
}

// A vector in a buffer of scalars, one scalar at a time. Gives NULL for a store.
static Value *access_each_scalar(Rewriter *rewriter, Access access, Value *scalars) {
  Type *vector = element_in(access.memref);
  LOCAL_VEC(ValueVec, loaded);
  FOR_POSITIONS(position, type_shape(vector), type_rank(vector)) {
    LOCAL_VEC(ValueVec, indices);
    values_append(&indices, access.indices);
    FOR_EACH(index, position) vec_push(&indices, arith_build_index(rewriter, index));
    if (access.stored)
      memref_build_store(
          rewriter,
          make_element(rewriter, vector_build_extract(rewriter, access.stored, position.span), element_in(scalars)),
          scalars, values_of(indices));
    else
      vec_push(&loaded, make_scalar(rewriter, memref_build_load(rewriter, scalars, values_of(indices))));
  }
  return access.stored
             ? NULL
             : build_value(rewriter, &vector_from_elements, .operands = values_of(loaded), .types = TYPES(vector));
}

// A scalar in a buffer of vectors, by way of the whole vector. Gives NULL for a store.
static Value *access_one_lane(Rewriter *rewriter, Access access, Value *vectors) {
  Values outer = values_slice(access.indices, 0, type_rank(value_type(vectors)));
  LOCAL_VEC(ValueVec, operands);
  LOCAL_VEC(IntVec, position);
  if (access.stored) vec_push(&operands, make_scalar(rewriter, access.stored));
  vec_push(&operands, memref_build_load(rewriter, vectors, outer));
  values_append(&operands, values_skip(access.indices, outer.size));
  while (outer.size + position.size < access.indices.size) vec_push(&position, DYNAMIC);
  Value *result =
      build_value(rewriter, access.stored ? &vector_insert : &vector_extract, .operands = values_of(operands),
                  .attrs = ATTRS(attr_i64_array(rewriter->context, position.span)));
  if (!access.stored) return make_element(rewriter, result, element_in(access.memref));
  memref_build_store(rewriter, result, vectors, outer);
  return NULL;
}

bool vector_bypass_type_cast(Rewriter *rewriter, Op *op) {
  Access access = access_of(op);
  Value *source = access.memref;
  bool repacks = false;
  for (size_t i = 0; i < CAST_CHAIN_LIMIT && value_op_if(source, &vector_type_cast); i++) {
    repacks |= type_cast_repacks(source_type(value_op(source)), value_type(source));
    source = source_of(value_op(source));
  }
  Type *ours = element_in(access.memref), *theirs = element_in(source);
  if (!repacks || (rank_of(ours) > 0) == (rank_of(theirs) > 0)) return false;
  Type *vector = rank_of(ours) ? ours : theirs;
  if (type_is_scalable(vector) || (uint64_t)type_element_count(vector) > ELEMENT_LIMIT) return false;
  move_before_mask(rewriter, op);
  Value *loaded = (rank_of(ours) ? access_each_scalar : access_one_lane)(rewriter, access, source);
  return rewriter_replace(rewriter, op, values_array(&loaded, op->result_count));
}

// All accesses

static bool is_transfer(const Op *op) { return op_is(op, &vector_transfer_read) || op_is(op, &vector_transfer_write); }

static bool holds_vectors(const Value *base) {
  return value_type(base)->kind == TYPE_MEMREF && type_is_vector(element_in(base));
}

static bool transfer_of_element(Rewriter *rewriter, Op *op) {
  return is_transfer(op) && holds_vectors(transfer_of(op).base) && vector_transfer_to_access(rewriter, op);
}

// vector.load of a whole element -> memref.load, and likewise for stores
static bool access_of_element(Rewriter *rewriter, Op *op) {
  bool loads = op_is(op, &vector_load);
  if (!loads && !op_is(op, &vector_store)) return false;
  Value *base = op_operand(op, loads ? VECTOR_BASE : VECTOR_STORE_BASE);
  return holds_vectors(base) && replace_with_new(rewriter, op, loads ? &memref_load : &memref_store,
                                                 .operands = op_operands(op), .attrs = op_slots(op));
}

static bool is_memref_access(const Op *op) { return op_is(op, &memref_load) || op_is(op, &memref_store); }

static bool access_through_cast(Rewriter *rewriter, Op *op) {
  return is_memref_access(op) && vector_bypass_type_cast(rewriter, op);
}

// The buffer may be a view of scalars or of bytes, so it need not be aligned as its vectors would be.
static bool state_alignment(Rewriter *rewriter, Op *op) {
  enum { MOST_BYTES = 4 };
  if (!is_memref_access(op) || op_attr(op, ACCESS_ALIGNMENT) || !holds_vectors(access_of(op).memref)) return false;
  Type *scalar = type_element(element_in(access_of(op).memref));
  int64_t bytes = type_is_number(scalar) ? padded_width(type_width(scalar)) / 8 : MOST_BYTES;
  op_set_attr(op, ACCESS_ALIGNMENT, attr_i64(rewriter->context, MIN(bytes, MOST_BYTES)));
  return true;
}

static bool erase_unused_casts(Rewriter *rewriter, Op *op) {
  return op_is(op, &vector_type_cast) && !value_is_used(op_result(op, 0)) && rewriter_erase(rewriter, op);
}

static bool concerns_vector_buffers(const Op *op) {
  if (op_is(op, &vector_type_cast)) return true;
  if (!is_memref_access(op) && !is_transfer(op) && !op_is(op, &vector_load) && !op_is(op, &vector_store)) return false;
  FOR_VALUES(operand, op_operands(op))
    if (holds_vectors(operand) || value_op_if(operand, &vector_type_cast)) return true;
  return false;
}

// Each step sees what the one before it has built. Users come before their casts.
bool vector_rewrite_buffers(Op *root) {
  static const PatternFn steps[] = {transfer_of_element, access_of_element, access_through_cast, state_alignment,
                                    erase_unused_casts};
  bool changed = false;
  for (size_t i = 0; i < COUNT(steps); i++) {
    LOCAL_VEC(OpVec, ops);
    FOR_NESTED(op, root)
      if (concerns_vector_buffers(op)) vec_push(&ops, op);
    if (!ops.size) break;
    while (ops.size) {
      Rewriter rewriter = rewriter_before(vec_last(&ops));
      changed |= steps[i](&rewriter, vec_pop(&ops));
    }
  }
  return changed;
}
