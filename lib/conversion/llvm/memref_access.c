// From memref to llvm: the ops that read and write elements.
#include "analysis/alias.h"
#include "conversion/llvm/descriptor.h"
#include "dialect/memref/memref.h"
#include "rewrite/build.h"

enum { IN_BOUNDS = LLVM_GEP_INBOUNDS | LLVM_GEP_NUW };

// The memref is the operand at `position`, and its indices follow.
static Value *emit_address(Rewriter *rewriter, const Op *op, Values operands, size_t position, unsigned flags) {
  return emit_element_address(rewriter, op_operand_type(op, position), values_at(operands, position),
                              values_skip(operands, position + 1), flags);
}

static bool replace_access(Rewriter *rewriter, Op *op, Op *access) {
  Attr *nontemporal = op_attr(op, ACCESS_NONTEMPORAL);
  if (nontemporal && attr_bool_value(nontemporal)) op_set_attr(access, LLVM_NONTEMPORAL, attr_unit(rewriter->context));
  return rewriter_replace_with_op(rewriter, op, access);
}

static bool lower_load(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Value *address = emit_address(rewriter, op, operands, LOAD_MEMREF, IN_BOUNDS);
  return replace_access(rewriter, op,
                        value_op(llvm_build_load(rewriter, converted_type(rewriter, op_result_type(op, 0)), address,
                                                 llvm_number(op, ACCESS_ALIGNMENT))));
}

static bool lower_store(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Value *address = emit_address(rewriter, op, operands, STORE_MEMREF, IN_BOUNDS);
  return replace_access(
      rewriter, op,
      llvm_build_store(rewriter, values_at(operands, STORE_VALUE), address, llvm_number(op, ACCESS_ALIGNMENT)));
}

static bool lower_prefetch(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Type *i32 = type_int(rewriter->context, 32);
  return replace_with_new(
      rewriter, op, &llvm_intr_prefetch, .operands = VALUES(emit_address(rewriter, op, operands, 0, 0)),
      .named = NAMED_ATTRS(
          NAMED(rewriter, "rw", attr_int(i32, attr_bool_value(op_attr(op, MEMREF_PREFETCH_IS_WRITE)))),
          NAMED(rewriter, "hint", op_attr(op, MEMREF_PREFETCH_LOCALITY_HINT)),
          NAMED(rewriter, "cache", attr_int(i32, attr_bool_value(op_attr(op, MEMREF_PREFETCH_IS_DATA_CACHE))))));
}

// Atomics

COMMON_POSITION(ATOMIC_DETAIL, LLVM_ATOMICRMW_BIN_OP, LLVM_CMPXCHG_FAILURE_ORDERING);

static Op *emit_atomic(Rewriter *rewriter, const OpDef *def, Values operands, Type *type, int64_t last) {
  return build(rewriter, def, .operands = operands, .types = TYPES(type),
               .attrs =
                   ATTRS([LLVM_ORDERING] = attr_i64(rewriter->context, LLVM_ACQ_REL), [ATOMIC_DETAIL] = attr_i64(
                                                                                          rewriter->context, last)));
}

static Value *emit_bitcast(Rewriter *rewriter, Value *value, Type *type) {
  return value_type(value) == type ? value : build_as(rewriter, &llvm_bitcast, type, value);
}

// The width of the integer that an element fills with its padding, and that can be exchanged; zero if there is none.
static unsigned word_width(Type *element) {
  enum { WIDEST_PADDED = 128 };
  unsigned width = 8;
  while (width < type_width(element)) width *= 2;
  return width == type_width(element) || width <= WIDEST_PADDED ? width : 0;
}

static Value *emit_to_word(Rewriter *rewriter, Value *value, Type *word) {
  Value *bits = emit_bitcast(rewriter, value, type_int(rewriter->context, type_width(value_type(value))));
  return value_type(bits) == word ? bits : build_as(rewriter, &llvm_zext, word, bits);
}

static Value *emit_from_word(Rewriter *rewriter, Value *word, Type *type) {
  Type *bits = type_int(rewriter->context, type_width(type));
  bool is_padded = type_width(value_type(word)) != type_width(type);
  if (value_type(word) == type) return word;
  return emit_bitcast(rewriter, is_padded ? build_as(rewriter, &llvm_trunc, bits, word) : word, type);
}

// Repeats `update` until nobody else has changed the element in between. LLVM compares only integers whose width is a
// power of two, so the loop carries the element or, if that has padding, its whole word.
static bool replace_with_exchange_loop(Rewriter *rewriter, Op *op, Values operands, size_t position,
                                       Value *(*update)(Rewriter *, Op *, Value *old, Values operands)) {
  Type *type = converted_type(rewriter, op_result_type(op, 0));
  if (!region_takes_many_blocks(op_parent_region(op)) || uses_stored_float(op) || !word_width(type)) return false;
  Type *word = type_int(rewriter->context, word_width(type));
  Type *carried = word_width(type) == type_width(type) ? type : word;
  Block *rest = emit_split(rewriter, op), *loop = block_create();
  region_insert(rest->region, rest, loop);
  Value *old = block_add_arg(loop, carried, rewriter->loc),
        *address = emit_address(rewriter, op, operands, position, 0);
  Value *first = llvm_build_load(rewriter, carried, address, 0);
  emit_br(rewriter, loop, VALUES(carried == type ? first : build_from(rewriter, &llvm_freeze, first)));
  rewriter->at = point_at_end(loop);
  Value *wanted = emit_to_word(rewriter, update(rewriter, op, emit_from_word(rewriter, old, type), operands), word);
  Type *pair = llvm_struct_type(rewriter->context, TYPES(word, type_bool(rewriter->context)), false);
  Value *outcome =
      op_result(emit_atomic(rewriter, &llvm_cmpxchg, VALUES(address, emit_bitcast(rewriter, old, word), wanted), pair,
                            LLVM_MONOTONIC),
                0);
  Value *found = emit_bitcast(rewriter, emit_extract(rewriter, outcome, 0), carried);
  Value *result = emit_from_word(rewriter, found, type);
  emit_cond_br(rewriter, emit_extract(rewriter, outcome, 1), rest, (Values){0}, loop, VALUES(found));
  return rewriter_replace_with_value(rewriter, op, result);
}

static Value *run_body(Rewriter *rewriter, Op *op, Value *old, UNUSED Values operands) {
  Op *exit = op_body(op, 0)->last;
  rewriter_inline_block(rewriter, op_body(op, 0), rewriter->at, VALUES(old));
  Value *updated = converted_value(rewriter, op_operand(exit, 0));
  rewriter_erase(rewriter, exit);
  return updated;
}

static bool lower_generic_atomic(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  return replace_with_exchange_loop(rewriter, op, operands, 0, run_body);
}

static Value *combine(Rewriter *rewriter, Op *op, Value *old, Values operands) {
  static const OpDef *const combiners[] = {[ATOMIC_ADDF] = &llvm_fadd,
                                           [ATOMIC_ADDI] = &llvm_add,
                                           [ATOMIC_ANDI] = &llvm_and,
                                           [ATOMIC_MAXIMUMF] = &llvm_intr_maximum,
                                           [ATOMIC_MAXNUMF] = &llvm_intr_maxnum,
                                           [ATOMIC_MAXS] = &llvm_intr_smax,
                                           [ATOMIC_MAXU] = &llvm_intr_umax,
                                           [ATOMIC_MINIMUMF] = &llvm_intr_minimum,
                                           [ATOMIC_MINNUMF] = &llvm_intr_minnum,
                                           [ATOMIC_MINS] = &llvm_intr_smin,
                                           [ATOMIC_MINU] = &llvm_intr_umin,
                                           [ATOMIC_MULF] = &llvm_fmul,
                                           [ATOMIC_MULI] = &llvm_mul,
                                           [ATOMIC_ORI] = &llvm_or,
                                           [ATOMIC_XORI] = &llvm_xor};
  const OpDef *combiner = combiners[attr_enum_value(op_attr(op, MEMREF_ATOMIC_RMW_KIND))];
  Value *value = values_at(operands, STORE_VALUE);
  return combiner ? build_from(rewriter, combiner, old, value) : value;
}

// Whether `llvm.atomicrmw` can do it.
static bool has_instruction(AtomicKind kind, Type *type) {
  if (kind == ATOMIC_MULF || kind == ATOMIC_MULI || word_width(type) != type_width(type)) return false;
  return kind == ATOMIC_ASSIGN || !type_is_integer(type) || type_width(type) <= 64;
}

static bool lower_atomic(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  static const uint8_t operations[] = {
      [ATOMIC_ADDF] = LLVM_RMW_FADD,    [ATOMIC_ADDI] = LLVM_RMW_ADD,          [ATOMIC_ANDI] = LLVM_RMW_AND,
      [ATOMIC_ASSIGN] = LLVM_RMW_XCHG,  [ATOMIC_MAXIMUMF] = LLVM_RMW_FMAXIMUM, [ATOMIC_MAXNUMF] = LLVM_RMW_FMAX,
      [ATOMIC_MAXS] = LLVM_RMW_MAX,     [ATOMIC_MAXU] = LLVM_RMW_UMAX,         [ATOMIC_MINIMUMF] = LLVM_RMW_FMINIMUM,
      [ATOMIC_MINNUMF] = LLVM_RMW_FMIN, [ATOMIC_MINS] = LLVM_RMW_MIN,          [ATOMIC_MINU] = LLVM_RMW_UMIN,
      [ATOMIC_ORI] = LLVM_RMW_OR,       [ATOMIC_XORI] = LLVM_RMW_XOR};
  AtomicKind kind = attr_enum_value(op_attr(op, MEMREF_ATOMIC_RMW_KIND));
  if (!has_instruction(kind, values_type(operands, STORE_VALUE)))
    return replace_with_exchange_loop(rewriter, op, operands, STORE_MEMREF, combine);
  if (kind != ATOMIC_ASSIGN && uses_stored_float(op)) return false;
  Value *value = values_at(operands, STORE_VALUE), *address = emit_address(rewriter, op, operands, STORE_MEMREF, 0);
  return rewriter_replace_with_op(
      rewriter, op,
      emit_atomic(rewriter, &llvm_atomicrmw, VALUES(address, value), value_type(value), operations[kind]));
}

// Copies

static bool is_contiguous(Type *memref) {
  if (memref->kind != TYPE_MEMREF || !type_layout(memref)) return memref->kind == TYPE_MEMREF;
  if (!type_has_static_shape(memref) || type_element_count(memref) <= 0) return false;
  LOCAL_LAYOUT(layout, memref);
  size_t dim = type_rank(memref);
  for (int64_t span = 1; dim && layout.strides.items[dim - 1] == span;) span *= type_dim(memref, --dim);
  while (dim && type_dim(memref, dim - 1) == 1) dim--;
  return !dim;
}

static Value *emit_start(Rewriter *rewriter, Type *element, Value *descriptor) {
  Value *aligned = emit_extract(rewriter, descriptor, FIELD_ALIGNED);
  return emit_offset(rewriter, element, aligned, emit_extract(rewriter, descriptor, FIELD_OFFSET));
}

static void copy_bytes(Rewriter *rewriter, Type *memref, Value *source, Value *target) {
  Type *element = converted_type(rewriter, type_element(memref));
  Value *count = emit_index(rewriter, 1);
  for (size_t dim = 0; dim < type_rank(memref); dim++)
    count = build_from(rewriter, &llvm_mul, count, emit_extract_dim(rewriter, source, FIELD_SIZES, dim));
  Value *size = build_from(rewriter, &llvm_mul, count, emit_size_of(rewriter, element)),
        *from = emit_start(rewriter, element, source);
  emit_memcpy(rewriter, emit_start(rewriter, element, target), from, size);
}

static Value *as_unranked(Rewriter *rewriter, Type *memref, Value *descriptor) {
  if (memref->kind != TYPE_MEMREF) return descriptor;
  Value *rank = llvm_build_int(rewriter, lowered_index_type(rewriter), (int64_t)type_rank(memref)),
        *ranked = emit_spill(rewriter, descriptor);
  return emit_pack(rewriter,
                   llvm_struct_type(rewriter->context, TYPES(lowered_index_type(rewriter), value_type(ranked)), false),
                   VALUES(rank, ranked));
}

// The run-time library's `memrefCopy` takes the addresses of two unranked descriptors.
static void copy_elements(Rewriter *rewriter, Op *op, Values operands) {
  Type *pointer = llvm_ptr_type(rewriter->context, 0);
  Value *saved = build_value(rewriter, &llvm_intr_stacksave, .types = TYPES(pointer)), *sides[2];
  for (size_t i = 0; i < COUNT(sides); i++)
    sides[i] = as_unranked(rewriter, op_operand_type(op, i), values_at(operands, i));
  Value *one = emit_index(rewriter, 1);
  for (size_t i = 0; i < COUNT(sides); i++) {
    Value *memory = llvm_build_alloca(rewriter, pointer, value_type(sides[i]), one, 0);
    llvm_build_store(rewriter, sides[i], memory, 0);
    sides[i] = memory;
  }
  Value *size = emit_size_of(rewriter, converted_type(rewriter, type_element(op_operand_type(op, MEMREF_COPY_SOURCE))));
  emit_library_call(rewriter, "memrefCopy", NULL, VALUES(size, sides[MEMREF_COPY_SOURCE], sides[MEMREF_COPY_TARGET]));
  build(rewriter, &llvm_intr_stackrestore, .operands = VALUES(saved));
}

static bool lower_copy(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  if (is_contiguous(op_operand_type(op, MEMREF_COPY_SOURCE)) && is_contiguous(op_operand_type(op, MEMREF_COPY_TARGET)))
    copy_bytes(rewriter, op_operand_type(op, MEMREF_COPY_SOURCE), values_at(operands, MEMREF_COPY_SOURCE),
               values_at(operands, MEMREF_COPY_TARGET));
  else
    copy_elements(rewriter, op, operands);
  return rewriter_erase(rewriter, op);
}

// Assumptions

static Value *emit_true(Rewriter *rewriter) { return llvm_build_int(rewriter, type_bool(rewriter->context), 1); }

static void emit_assumption(Rewriter *rewriter, Value *truth, const char *tag, Value *first, Value *second) {
  build(rewriter, &llvm_intr_assume, .operands = VALUES(truth, first, second),
        .named = NAMED_ATTRS(NAMED(rewriter, "op_bundle_sizes", attr_i32_array(rewriter->context, INTS(2))),
                             NAMED(rewriter, "op_bundle_tags",
                                   attr_array(rewriter->context, ATTRS(attr_string(rewriter->context, str(tag)))))));
}

static bool lower_assume_alignment(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Value *address = emit_address(rewriter, op, operands, 0, 0), *truth = emit_true(rewriter);
  emit_assumption(rewriter, truth, "align", address,
                  emit_index(rewriter, attr_int_value(op_attr(op, MEMREF_ASSUME_ALIGNMENT_ALIGNMENT))));
  return rewriter_replace(rewriter, op, operands);
}

// LLVM can only be told that two allocations are separate. The op promises less: it may get two parts of one.
static bool lower_distinct_objects(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  if (operands.size < 2) return rewriter_replace(rewriter, op, operands);
  LOCAL_VEC(ValueVec, addresses);
  FOR_VALUES(descriptor, operands)
    vec_push(&addresses, emit_buffer_address(rewriter, op_operand_type(op, descriptor_index), descriptor));
  Value *truth = emit_true(rewriter);
  FOR_EACH(first, addresses) {
    for (size_t i = first_index + 1; i < addresses.size; i++)
      if (!memref_may_alias(op_operand(op, first_index), op_operand(op, i)))
        emit_assumption(rewriter, truth, "separate_storage", first, addresses.items[i]);
  }
  return rewriter_replace(rewriter, op, operands);
}

const Lowering memref_access_lowerings[] = {
    {&memref_load, lower_load, NULL},
    {&memref_store, lower_store, NULL},
    {&memref_prefetch, lower_prefetch, NULL},
    {&memref_atomic_rmw, lower_atomic, NULL},
    {&memref_generic_atomic_rmw, lower_generic_atomic, NULL},
    {&memref_copy, lower_copy, NULL},
    {&memref_assume_alignment, lower_assume_alignment, NULL},
    {&memref_distinct_objects, lower_distinct_objects, NULL},
    {0},
};
