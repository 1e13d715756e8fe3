// From memref to llvm: the ops that read and write elements.
#include "conversion/llvm/descriptor.h"
#include "dialect/memref/alias.h"
#include "dialect/memref/memref.h"

enum { IN_BOUNDS = LLVM_GEP_INBOUNDS | LLVM_GEP_NUW };

// The memref is the operand at `position`, and its indices follow.
static Value *emit_address(const Emitter *e, const Op *op, Values operands, size_t position, unsigned flags) {
  return emit_element_address(e, op_operand_type(op, position), values_at(operands, position),
                              values_skip(operands, position + 1), flags);
}

static bool replace_access(Rewriter *rewriter, Op *op, Op *access) {
  Attr *nontemporal = op_attr(op, ACCESS_NONTEMPORAL);
  if (nontemporal && attr_bool_value(nontemporal)) op_set_attr(access, LLVM_NONTEMPORAL, attr_unit(rewriter->context));
  return rewriter_replace_with_op(rewriter, op, access);
}

static bool lower_load(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Emitter e = emitter_for(rewriter, op);
  Value *address = emit_address(&e, op, operands, LOAD_MEMREF, IN_BOUNDS);
  return replace_access(rewriter, op,
                        value_op(llvm_build_load(rewriter, e.loc, lowered_type(&e, op_result_type(op, 0)), address,
                                                 llvm_number(op, ACCESS_ALIGNMENT))));
}

static bool lower_store(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Emitter e = emitter_for(rewriter, op);
  Value *address = emit_address(&e, op, operands, STORE_MEMREF, IN_BOUNDS);
  return replace_access(
      rewriter, op,
      llvm_build_store(rewriter, e.loc, values_at(operands, STORE_VALUE), address, llvm_number(op, ACCESS_ALIGNMENT)));
}

static bool lower_prefetch(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Emitter e = emitter_for(rewriter, op);
  Type *i32 = type_int(e.context, 32);
  return REPLACE_WITH_NEW(
      rewriter, op, &llvm_intr_prefetch, .operands = VALUES(emit_address(&e, op, operands, 0, 0)),
      .named = NAMED_ATTRS(NAMED(&e, "rw", attr_int(i32, attr_bool_value(op_attr(op, PREFETCH_IS_WRITE)))),
                           NAMED(&e, "hint", op_attr(op, PREFETCH_LOCALITY)),
                           NAMED(&e, "cache", attr_int(i32, attr_bool_value(op_attr(op, PREFETCH_IS_DATA))))));
}

// Atomics

static Op *emit_atomic(const Emitter *e, const OpDef *def, Values operands, Type *type, int64_t last) {
  return BUILD(e->rewriter, def, e->loc, .operands = operands, .types = TYPES(type),
               .attrs = ATTRS([LLVM_ORDERING] = attr_i64(e->context, LLVM_ACQ_REL), [LLVM_ACCESS_SLOT_COUNT] =
                                                                                        attr_i64(e->context, last)));
}

static Value *emit_bitcast(const Emitter *e, Value *value, Type *type) {
  return value_type(value) == type ? value : EMIT_AS(e, &llvm_bitcast, type, value);
}

// The width of the integer that an element fills with its padding, and that can be exchanged; zero if there is none.
static unsigned word_width(Type *element) {
  enum { WIDEST_PADDED = 128 };
  unsigned width = 8;
  while (width < type_width(element)) width *= 2;
  return width == type_width(element) || width <= WIDEST_PADDED ? width : 0;
}

static Value *emit_to_word(const Emitter *e, Value *value, Type *word) {
  Value *bits = emit_bitcast(e, value, type_int(e->context, type_width(value_type(value))));
  return value_type(bits) == word ? bits : EMIT_AS(e, &llvm_zext, word, bits);
}

static Value *emit_from_word(const Emitter *e, Value *word, Type *type) {
  Type *bits = type_int(e->context, type_width(type));
  bool is_padded = type_width(value_type(word)) != type_width(type);
  if (value_type(word) == type) return word;
  return emit_bitcast(e, is_padded ? EMIT_AS(e, &llvm_trunc, bits, word) : word, type);
}

// Repeats `update` until nobody else has changed the element in between. LLVM compares only integers whose width is a
// power of two, so the loop carries the element or, if that has padding, its whole word.
static bool replace_with_exchange_loop(const Emitter *e, Op *op, Values operands, size_t position,
                                       Value *(*update)(const Emitter *, Op *, Value *old, Values operands)) {
  Type *type = lowered_type(e, op_result_type(op, 0));
  if (!region_takes_many_blocks(op_parent_region(op)) || uses_stored_float(op) || !word_width(type)) return false;
  Type *word = type_int(e->context, word_width(type));
  Type *carried = word_width(type) == type_width(type) ? type : word;
  Block *rest = emit_split(e, op), *loop = block_create();
  region_insert(rest->region, rest, loop);
  Value *old = block_add_arg(loop, carried, e->loc), *address = emit_address(e, op, operands, position, 0);
  Value *first = llvm_build_load(e->rewriter, e->loc, carried, address, 0);
  emit_br(e, loop, VALUES(carried == type ? first : EMIT(e, &llvm_freeze, first)));
  e->rewriter->at = point_at_end(loop);
  Value *wanted = emit_to_word(e, update(e, op, emit_from_word(e, old, type), operands), word);
  Type *pair = llvm_struct_type(e->context, TYPES(word, type_bool(e->context)), false);
  Value *outcome = op_result(
      emit_atomic(e, &llvm_cmpxchg, VALUES(address, emit_bitcast(e, old, word), wanted), pair, LLVM_MONOTONIC), 0);
  Value *found = emit_bitcast(e, emit_extract(e, outcome, 0), carried);
  Value *result = emit_from_word(e, found, type);
  emit_cond_br(e, emit_extract(e, outcome, 1), rest, (Values){0}, loop, VALUES(found));
  return rewriter_replace_with_value(e->rewriter, op, result);
}

static Value *run_body(const Emitter *e, Op *op, Value *old, UNUSED Values operands) {
  Op *exit = op_body(op, 0)->last;
  rewriter_inline_block(e->rewriter, op_body(op, 0), e->rewriter->at, VALUES(old));
  Value *updated = converted_value(e->rewriter, op_operand(exit, 0));
  rewriter_erase(e->rewriter, exit);
  return updated;
}

static bool lower_generic_atomic(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Emitter e = emitter_for(rewriter, op);
  return replace_with_exchange_loop(&e, op, operands, 0, run_body);
}

static Value *combine(const Emitter *e, Op *op, Value *old, Values operands) {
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
  const OpDef *combiner = combiners[attr_enum_value(op_attr(op, ATOMIC_KIND))];
  Value *value = values_at(operands, STORE_VALUE);
  return combiner ? EMIT(e, combiner, old, value) : value;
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
  Emitter e = emitter_for(rewriter, op);
  AtomicKind kind = attr_enum_value(op_attr(op, ATOMIC_KIND));
  if (!has_instruction(kind, values_type(operands, STORE_VALUE)))
    return replace_with_exchange_loop(&e, op, operands, STORE_MEMREF, combine);
  if (kind != ATOMIC_ASSIGN && uses_stored_float(op)) return false;
  Value *value = values_at(operands, STORE_VALUE), *address = emit_address(&e, op, operands, STORE_MEMREF, 0);
  return rewriter_replace_with_op(
      rewriter, op, emit_atomic(&e, &llvm_atomicrmw, VALUES(address, value), value_type(value), operations[kind]));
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

static Value *emit_start(const Emitter *e, Type *element, Value *descriptor) {
  Value *aligned = emit_extract(e, descriptor, FIELD_ALIGNED);
  return emit_offset(e, element, aligned, emit_extract(e, descriptor, FIELD_OFFSET));
}

static void copy_bytes(const Emitter *e, Type *memref, Value *source, Value *target) {
  Type *element = lowered_type(e, type_element(memref));
  Value *count = emit_index(e, 1);
  for (size_t dim = 0; dim < type_rank(memref); dim++)
    count = EMIT(e, &llvm_mul, count, emit_extract_dim(e, source, FIELD_SIZES, dim));
  Value *size = EMIT(e, &llvm_mul, count, emit_size_of(e, element)), *from = emit_start(e, element, source);
  emit_memcpy(e, emit_start(e, element, target), from, size);
}

static Value *as_unranked(const Emitter *e, Type *memref, Value *descriptor) {
  if (memref->kind != TYPE_MEMREF) return descriptor;
  Value *rank = emit_number(e, e->index, (int64_t)type_rank(memref)), *ranked = emit_spill(e, descriptor);
  return emit_pack(e, llvm_struct_type(e->context, TYPES(e->index, value_type(ranked)), false), VALUES(rank, ranked));
}

// The run-time library's `memrefCopy` takes the addresses of two unranked descriptors.
static void copy_elements(const Emitter *e, Op *op, Values operands) {
  Type *pointer = llvm_ptr_type(e->context, 0);
  Value *saved = BUILD_VALUE(e->rewriter, &llvm_intr_stacksave, e->loc, .types = TYPES(pointer)), *sides[2];
  for (size_t i = 0; i < COUNT(sides); i++) sides[i] = as_unranked(e, op_operand_type(op, i), values_at(operands, i));
  Value *one = emit_index(e, 1);
  for (size_t i = 0; i < COUNT(sides); i++) {
    Value *memory = llvm_build_alloca(e->rewriter, e->loc, pointer, value_type(sides[i]), one, 0);
    llvm_build_store(e->rewriter, e->loc, sides[i], memory, 0);
    sides[i] = memory;
  }
  Value *size = emit_size_of(e, lowered_type(e, type_element(op_operand_type(op, COPY_SOURCE))));
  emit_library_call(e, "memrefCopy", NULL, VALUES(size, sides[COPY_SOURCE], sides[COPY_TARGET]));
  BUILD(e->rewriter, &llvm_intr_stackrestore, e->loc, .operands = VALUES(saved));
}

static bool lower_copy(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Emitter e = emitter_for(rewriter, op);
  if (is_contiguous(op_operand_type(op, COPY_SOURCE)) && is_contiguous(op_operand_type(op, COPY_TARGET)))
    copy_bytes(&e, op_operand_type(op, COPY_SOURCE), values_at(operands, COPY_SOURCE),
               values_at(operands, COPY_TARGET));
  else
    copy_elements(&e, op, operands);
  return rewriter_erase(rewriter, op);
}

// Assumptions

static Value *emit_true(const Emitter *e) { return emit_number(e, type_bool(e->context), 1); }

static void emit_assumption(const Emitter *e, Value *truth, const char *tag, Value *first, Value *second) {
  BUILD(e->rewriter, &llvm_intr_assume, e->loc, .operands = VALUES(truth, first, second),
        .named =
            NAMED_ATTRS(NAMED(e, "op_bundle_sizes", attr_i32_array(e->context, INTS(2))),
                        NAMED(e, "op_bundle_tags", attr_array(e->context, ATTRS(attr_string(e->context, str(tag)))))));
}

static bool lower_assume_alignment(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Emitter e = emitter_for(rewriter, op);
  Value *address = emit_address(&e, op, operands, 0, 0), *truth = emit_true(&e);
  emit_assumption(&e, truth, "align", address, emit_index(&e, attr_int_value(op_attr(op, 0))));
  return rewriter_replace(rewriter, op, operands);
}

// LLVM can only be told that two allocations are separate. The op promises less: it may get two parts of one.
static bool lower_distinct_objects(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  if (operands.size < 2) return rewriter_replace(rewriter, op, operands);
  Emitter e = emitter_for(rewriter, op);
  LOCAL_VEC(ValueVec, addresses);
  FOR_VALUES(descriptor, operands)
    vec_push(&addresses, emit_buffer_address(&e, op_operand_type(op, descriptor_index), descriptor));
  Value *truth = emit_true(&e);
  FOR_EACH(first, addresses) {
    for (size_t i = first_index + 1; i < addresses.size; i++)
      if (!memref_may_alias(op_operand(op, first_index), op_operand(op, i)))
        emit_assumption(&e, truth, "separate_storage", first, addresses.items[i]);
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
