// Run-time alias checks.
//
// A strided memref lies between the addresses of its lowest and its highest element. Those of an empty one mean
// nothing, which does no harm: it is never accessed, so either outcome of the test is right.
#include "dialect/memref/overlap.h"

#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "interfaces/data_layout.h"
#include "interfaces/view.h"
#include "rewrite/build.h"

enum { PAIR_LIMIT = 64, VIEW_LIMIT = 256 };

// Whether the data layout and LLVM surely agree on its size.
static bool has_plain_size(Type *element) {
  bool is_vector = type_is_vector(element);
  Type *number = is_vector || element->kind == TYPE_COMPLEX ? type_element(element) : element;
  if (!type_is_number(number) || (is_vector && (type_is_scalable(element) || type_width(number) < 8))) return false;
  return __builtin_popcount(type_width(number)) == 1;
}

static bool has_address_range(Type *type) {
  if (type->kind != TYPE_MEMREF || !has_plain_size(type_element(type))) return false;
  LOCAL_LAYOUT(layout, type);
  return layout.is_strided;
}

// Whether it is a view that has no element outside its source.
static bool is_narrowing(Value *memref) {
  return view_source(memref) && op_model(value_op(memref), ViewInterface)->stays_inside;
}

// A memref that is defined before the test and has all elements of this one, or NULL.
static Value *stand_in(const OverlapTest *test, Value *memref) {
  for (size_t i = 0; op_contains(test->place, block_parent_op(value_block(memref))); i++) {
    if (i == VIEW_LIMIT || !is_narrowing(memref)) return NULL;
    memref = view_source(memref);
  }
  return has_address_range(value_type(memref)) ? memref : NULL;
}

static bool has_pair(const OverlapTest *test, Value *a, Value *b) {
  for (size_t i = 0; i < test->pairs.size; i += 2)
    if (test->pairs.items[i] == a && test->pairs.items[i + 1] == b) return true;
  return false;
}

bool overlap_test_add(OverlapTest *test, Value *a, Value *b) {
  a = stand_in(test, a);
  b = stand_in(test, b);
  if (has_pair(test, a, b) || has_pair(test, b, a)) return true;
  if (!a || !b || a == b || type_memory_space(value_type(a)) != type_memory_space(value_type(b)) ||
      test->pairs.size / 2 == PAIR_LIMIT) {
    test->has_failed = true;
    return false;
  }
  values_append(&test->pairs, VALUES(a, b));
  return true;
}

// An address: a value, and a number of bytes past it.
typedef struct Address {
  Value *base;
  uint64_t bytes;
} Address;

// Builds the address range of one memref.
typedef struct Measurer {
  Rewriter *rewriter;
  Value *memref;
  uint64_t element_size;
  Op *metadata; // built on first need
  Address begin, end;
} Measurer;

static Value *compute(const Measurer *self, const OpDef *def, Value *lhs, Value *rhs) {
  return build_from(self->rewriter, def, lhs, rhs);
}

static Value *number(const Measurer *self, uint64_t value) { return arith_build_index(self->rewriter, (int64_t)value); }

static Value *metadata(Measurer *self, size_t group, size_t dim) {
  if (!self->metadata)
    self->metadata = build(self->rewriter, &memref_extract_strided_metadata, .operands = VALUES(self->memref));
  return values_at(op_result_group(self->metadata, group), dim);
}

static Value *metadata_in_bytes(Measurer *self, size_t group, size_t dim) {
  Value *elements = metadata(self, group, dim);
  return compute(self, &arith_muli, elements, number(self, self->element_size));
}

static void advance(const Measurer *self, Address *address, Value *bytes) {
  address->base = compute(self, &arith_addi, address->base, bytes);
}

// Moves the end of the range, or with a negative stride its beginning, by (size - 1) * stride.
static void add_dimension(Measurer *self, size_t dim, int64_t size, int64_t stride) {
  Address *moved = stride < 0 ? &self->begin : &self->end;
  uint64_t stride_bytes = (uint64_t)stride * self->element_size;
  if (size != DYNAMIC && stride != DYNAMIC) {
    moved->bytes += ((uint64_t)size - 1) * stride_bytes;
    return;
  }
  Value *last = number(self, size == DYNAMIC ? UINT64_MAX : (uint64_t)size - 1);
  if (size == DYNAMIC) last = compute(self, &arith_addi, metadata(self, METADATA_SIZES, dim), last);
  if (stride != DYNAMIC) {
    advance(self, moved, compute(self, &arith_muli, last, number(self, stride_bytes)));
    return;
  }
  Value *reach = compute(self, &arith_muli, last, metadata_in_bytes(self, METADATA_STRIDES, dim));
  Value *zero = number(self, 0);
  advance(self, &self->begin, compute(self, &arith_minsi, reach, zero));
  advance(self, &self->end, compute(self, &arith_maxsi, reach, zero));
}

static Value *build_address(const Measurer *self, Address address) {
  return address.bytes ? compute(self, &arith_addi, address.base, number(self, address.bytes)) : address.base;
}

// The ranges that have been built: a memref -> its first byte, and the one after its last.
typedef struct Ranges {
  Map begins, ends;
} Ranges;

static void build_range(Rewriter *rewriter, Op *place, Value *memref, Ranges *ranges) {
  Type *type = value_type(memref);
  LOCAL_LAYOUT(layout, type);
  Measurer self = {rewriter, memref, .element_size = layout_stride(layout_at(place), type_element(type))};
  self.begin.base = build_from(rewriter, &memref_extract_aligned_pointer_as_index, memref);
  if (layout.offset == DYNAMIC)
    advance(&self, &self.begin, metadata_in_bytes(&self, METADATA_OFFSET, 0));
  else
    self.begin.bytes = (uint64_t)layout.offset * self.element_size;
  self.end = (Address){self.begin.base, self.begin.bytes + self.element_size};
  FOR_EACH(size, type_shape(type)) add_dimension(&self, size_index, size, layout.strides.items[size_index]);
  map_put(&ranges->begins, memref, build_address(&self, self.begin));
  map_put(&ranges->ends, memref, build_address(&self, self.end));
}

static Value *build_is_below(Rewriter *rewriter, const Ranges *ranges, Value *low, Value *high) {
  return arith_build_cmpi(rewriter, CMPI_ULE, map_get(&ranges->ends, low), map_get(&ranges->begins, high));
}

Value *overlap_test_build(Rewriter *rewriter, const OverlapTest *test) {
  rewriter = WITH_LOC(rewriter, op_loc(test->place));
  Ranges ranges = {0};
  FOR_EACH(memref, test->pairs)
    if (!map_has(&ranges.begins, memref)) build_range(rewriter, test->place, memref, &ranges);
  Value *all = NULL;
  for (size_t i = 0; i < test->pairs.size; i += 2) {
    Value *a = test->pairs.items[i], *b = test->pairs.items[i + 1];
    Value *below = build_is_below(rewriter, &ranges, a, b);
    Value *above = build_is_below(rewriter, &ranges, b, a);
    Value *apart = build_from(rewriter, &arith_ori, below, above);
    all = all ? build_from(rewriter, &arith_andi, all, apart) : apart;
  }
  map_free(&ranges.begins);
  map_free(&ranges.ends);
  return all;
}
