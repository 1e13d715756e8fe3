// What mem2reg and sroa can do with `llvm.alloca` and the ops that use its pointer.
#include "dialect/llvm/internal.h"
#include "dialect/llvm/reinterpret.h"
#include "interfaces/slot.h"
#include "rewrite/build.h"
#include "rewrite/stack.h"

enum { LONGEST_SPLIT_ARRAY = 16 };

static uint64_t size_at(const Op *op, Type *type) { return layout_size(layout_at(op), type); }

static bool is_settled(const Op *op, Type *type) { return layout_is_settled(layout_at(op), type); }

static size_t part_count(Type *type) {
  if (llvm_is_array(type)) return llvm_array_size(type) <= LONGEST_SPLIT_ARRAY ? llvm_array_size(type) : 0;
  return llvm_is_struct(type) ? llvm_struct_members(type).size : 0;
}

static uint64_t part_offset(const Op *op, Type *type, size_t index) {
  DataLayout layout = layout_at(op);
  return llvm_is_struct(type) ? llvm_member_offset(layout, type, index)
                              : index * layout_stride(layout, type_element(type));
}

// Allocations

static Type *allocated_type(const Op *op) { return attr_type_value(op_attr(op, LLVM_ALLOCA_ELEM_TYPE)); }
static Type *promotable_type(Op *op) {
  return block_is_entry(op->block) && llvm_is_compatible_outside(allocated_type(op)) ? allocated_type(op) : NULL;
}
static Value *build_initial(Rewriter *rewriter, UNUSED Op *op, Type *type) { return llvm_build_undef(rewriter, type); }

static void note_value(Rewriter *rewriter, Op *declaration, Value *value) {
  build(WITH_LOC(rewriter, op_loc(declaration)), &llvm_intr_dbg_value, .operands = VALUES(value),
        .attrs = op_slots(declaration));
}

static void note_argument(Rewriter *rewriter, Op *op, Value *value) {
  FOR_USES(use, op_result(op, 0))
    if (op_is(use_owner(use), &llvm_intr_dbg_declare)) note_value(rewriter, use_owner(use), value);
}

static Type *splittable_type(Op *op) {
  int64_t count;
  bool is_single = match_int64(value_constant(op_operand(op, LLVM_ALLOCA_ARRAY_SIZE)), &count) && count == 1;
  return is_single && part_count(allocated_type(op)) ? allocated_type(op) : NULL;
}

static Slot build_part(Rewriter *rewriter, Op *op, int64_t index) {
  Type *type = llvm_member_type(allocated_type(op), index);
  return (Slot){llvm_build_alloca(rewriter, op_result_type(op, 0), type, op_operand(op, LLVM_ALLOCA_ARRAY_SIZE), 0),
                type};
}

static uint64_t allocated_bytes(Op *op) {
  int64_t count;
  if (!match_int64(value_constant(op_operand(op, LLVM_ALLOCA_ARRAY_SIZE)), &count) || count < 0) return UNKNOWN_BYTES;
  uint64_t size = size_at(op, allocated_type(op));
  return size && (uint64_t)count > UNKNOWN_BYTES / size ? UNKNOWN_BYTES : (uint64_t)count * size;
}

const Model llvm_alloca_slots[] = {
    MODEL(StackAllocationInterface, allocated_bytes),
    MODEL(SlotAllocation, promotable_type, build_initial, note_argument, splittable_type, build_part),
    {0},
};

// Loads and stores

static Type *accessed_type(const Op *op) {
  return op_is(op, &llvm_load) ? op_result_type(op, 0) : op_operand_type(op, LLVM_STORE_VALUE);
}

static bool is_plain_access(const Op *op, Slot slot) {
  return slot.type && !op_attr(op, LLVM_VOLATILE) &&
         values_find(op_operands(op), slot.pointer) == op->operand_count - 1;
}

static unsigned classify_access(Op *op, Slot slot) {
  DataLayout layout = layout_at(op);
  if (!is_plain_access(op, slot) || !llvm_can_reinterpret(layout, slot.type, accessed_type(op))) return SLOT_ESCAPES;
  if (op_is(op, &llvm_load)) return SLOT_READS;
  return SLOT_WRITES | (layout_bits(layout, accessed_type(op)) < layout_bits(layout, slot.type) ? SLOT_READS : 0);
}

static Value *build_stored(Rewriter *rewriter, Op *op, UNUSED Slot slot, Value *before) {
  return llvm_build_written_part(rewriter, op, before, op_operand(op, LLVM_STORE_VALUE));
}

static void replace_load(Rewriter *rewriter, Op *op, UNUSED Slot slot, Value *before) {
  if (op->result_count)
    rewriter_replace_uses(rewriter, op_result(op, 0), llvm_build_read_part(rewriter, op, before, accessed_type(op)));
}

static bool access_stays_inside(Op *op, Slot slot, UNUSED SlotVec *inner) {
  return values_find(op_operands(op), slot.pointer) == op->operand_count - 1 &&
         size_at(op, accessed_type(op)) <= size_at(op, slot.type);
}

// One at the start of an aggregate works on its first part.
static bool can_rewire_access(Op *op, Slot slot, IntVec *indices, SlotVec *inner) {
  if (!is_plain_access(op, slot) ||
      !access_stays_inside(op, (Slot){slot.pointer, llvm_member_type(slot.type, 0)}, inner))
    return false;
  vec_push(indices, 0);
  return true;
}

static bool rewire_access(UNUSED Rewriter *rewriter, Op *op, UNUSED Slot slot, const SlotParts *parts) {
  op_set_operand(op, op->operand_count - 1, slot_part(parts, 0).pointer);
  return false;
}

const Model llvm_access_slots[] = {
    MODEL(SlotUser, classify_access, build_stored, replace_load, .can_rewire = can_rewire_access,
          .rewire = rewire_access, .stays_inside = access_stays_inside),
    {0},
};

// Addresses

// Fails unless all indices are attributes, and none is negative.
static bool gep_offset(Op *op, uint64_t *offset) {
  LOCAL_VEC(ValueOrAttrVec, indices);
  llvm_gep_indices(op, &indices);
  Type *type = attr_type_value(op_attr(op, LLVM_GETELEMENTPTR_ELEM_TYPE));
  *offset = 0;
  FOR_EACH(entry, indices) {
    int64_t index;
    if (!match_int64(entry.attr, &index) || index < 0 || index > INT32_MAX || (entry_index && !llvm_is_aggregate(type)))
      return false;
    uint64_t step =
        entry_index ? part_offset(op, type, (size_t)index) : (uint64_t)index * layout_stride(layout_at(op), type);
    if (__builtin_add_overflow(*offset, step, offset)) return false;
    if (entry_index) type = llvm_is_array(type) ? type_element(type) : llvm_member_type(type, index);
  }
  return llvm_is_ptr(op_result_type(op, 0));
}

static unsigned classify_gep(Op *op, UNUSED Slot slot) {
  uint64_t offset;
  return gep_offset(op, &offset) && !offset ? SLOT_MARKS : SLOT_ESCAPES;
}

// The rest of a part, from an offset into it.
static bool push_rest(Op *op, Type *part, uint64_t offset, SlotVec *inner) {
  if (offset >= size_at(op, part)) return false;
  vec_push(inner, (Slot){op_result(op, 0), llvm_array_type(type_int(op_context(op), 8), size_at(op, part) - offset)});
  return true;
}

static bool gep_stays_inside(Op *op, Slot slot, SlotVec *inner) {
  uint64_t offset;
  return gep_offset(op, &offset) && push_rest(op, slot.type, offset, inner);
}

// The last part that starts at or before `*offset`, which becomes relative to it.
static int64_t part_at(const Op *op, Type *type, uint64_t *offset) {
  size_t low = 0;
  for (size_t high = part_count(type); high - low > 1;) {
    size_t middle = low + (high - low) / 2;
    *(part_offset(op, type, middle) <= *offset ? &low : &high) = middle;
  }
  *offset -= part_offset(op, type, low);
  return (int64_t)low;
}

// Where offsets are not settled, a part is known only if it is named by way of the slot's own type.
static bool can_rewire_gep(Op *op, Slot slot, IntVec *indices, SlotVec *inner) {
  uint64_t offset;
  if (!gep_offset(op, &offset)) return false;
  Type *indexed = attr_type_value(op_attr(op, LLVM_GETELEMENTPTR_ELEM_TYPE));
  bool is_known = !offset || (is_settled(op, slot.type) && is_settled(op, indexed));
  int64_t index = part_at(op, slot.type, &offset);
  bool is_named = indexed == slot.type && (!offset || is_settled(op, llvm_member_type(slot.type, index)));
  if (!is_known && !is_named) return false;
  if (offset > INT32_MAX || !push_rest(op, llvm_member_type(slot.type, index), offset, inner)) return false;
  vec_push(indices, index);
  return true;
}

static bool rewire_gep(Rewriter *rewriter, Op *op, Slot slot, const SlotParts *parts) {
  uint64_t offset;
  gep_offset(op, &offset);
  Value *pointer = slot_part(parts, part_at(op, slot.type, &offset)).pointer;
  if (offset)
    pointer = llvm_build_gep(rewriter, type_int(rewriter->context, 8), pointer, INTS((int64_t)offset), (Values){0},
                             (unsigned)llvm_number(op, LLVM_GETELEMENTPTR_NO_WRAP_FLAGS));
  rewriter_replace_uses(rewriter, op_result(op, 0), pointer);
  return true;
}

const Model llvm_gep_slots[] = {
    MODEL(SlotUser, classify_gep, .can_rewire = can_rewire_gep, .rewire = rewire_gep, .stays_inside = gep_stays_inside),
    {0},
};

// Marks

static unsigned classify_mark(UNUSED Op *op, UNUSED Slot slot) { return SLOT_MARKS; }

static void describe_nothing(Rewriter *rewriter, Op *op, Value *pointer) {
  op_set_operand(op, 0, llvm_build_undef(WITH_LOC(rewriter, value_loc(pointer)), value_type(pointer)));
}

const Model llvm_mark_slots[] = {MODEL(SlotUser, .classify = classify_mark), {0}};
const Model llvm_declare_slots[] = {MODEL(SlotUser, classify_mark, .note_value = note_value), {0}};
const Model llvm_describe_slots[] = {MODEL(SlotUser, classify_mark, .drop_pointer = describe_nothing), {0}};

// memset, memcpy and memmove

COMMON_POSITION(BLOCK_TARGET, LLVM_INTR_MEMCPY_DST, LLVM_INTR_MEMCPY_INLINE_DST, LLVM_INTR_MEMMOVE_DST,
                LLVM_INTR_MEMSET_DST, LLVM_INTR_MEMSET_INLINE_DST);
COMMON_POSITION(BLOCK_SOURCE, LLVM_INTR_MEMCPY_SRC, LLVM_INTR_MEMCPY_INLINE_SRC, LLVM_INTR_MEMMOVE_SRC,
                LLVM_INTR_MEMSET_VAL, LLVM_INTR_MEMSET_INLINE_VAL);
COMMON_POSITION(BLOCK_LENGTH, LLVM_INTR_MEMCPY_LEN, LLVM_INTR_MEMMOVE_LEN, LLVM_INTR_MEMSET_LEN);

static bool is_fill(const Op *op) { return !llvm_is_ptr(op_operand_type(op, BLOCK_SOURCE)); }

// The largest number if it is not known.
static uint64_t block_length(const Op *op) {
  int64_t length;
  Attr *constant =
      op->operand_count > BLOCK_LENGTH ? value_constant(op_operand(op, BLOCK_LENGTH)) : op_attr_named(op, str("len"));
  return match_int64(constant, &length) && length >= 0 ? (uint64_t)length : UINT64_MAX;
}

static bool is_plain_block_write(const Op *op) {
  return !attr_bool_value(op_attr_named(op, str("isVolatile"))) &&
         op_operand(op, BLOCK_TARGET) != op_operand(op, BLOCK_SOURCE);
}

static unsigned classify_block_write(Op *op, Slot slot) {
  if (!slot.type || !is_plain_block_write(op) || block_length(op) != size_at(op, slot.type) ||
      !is_settled(op, slot.type))
    return SLOT_ESCAPES;
  if (is_fill(op))
    return type_is_int_or_float(slot.type) && type_width(slot.type) && type_width(slot.type) % 8 == 0 ? SLOT_WRITES
                                                                                                      : SLOT_ESCAPES;
  return op_operand(op, BLOCK_TARGET) == slot.pointer ? SLOT_WRITES : SLOT_READS;
}

static Value *build_block_written(Rewriter *rewriter, Op *op, Slot slot, UNUSED Value *before) {
  Value *source = op_operand(op, BLOCK_SOURCE);
  return is_fill(op) ? llvm_build_repeated_byte(rewriter, source, slot.type)
                     : llvm_build_load(rewriter, slot.type, source, 0);
}

static void replace_block_read(Rewriter *rewriter, Op *op, UNUSED Slot slot, Value *before) {
  llvm_build_store(rewriter, before, op_operand(op, BLOCK_TARGET), 0);
}

static bool block_write_stays_inside(Op *op, Slot slot, UNUSED SlotVec *inner) {
  return op_operand(op, BLOCK_TARGET) == slot.pointer && block_length(op) <= size_at(op, slot.type);
}

// A write needs no part. It goes to those that others need.
static bool can_rewire_block_write(Op *op, Slot slot, IntVec *indices, UNUSED SlotVec *inner) {
  uint64_t size = size_at(op, slot.type);
  if (!is_plain_block_write(op) || !is_settled(op, slot.type) ||
      (is_fill(op) ? block_length(op) > size : block_length(op) != size))
    return false;
  for (size_t i = 0; op_operand(op, BLOCK_SOURCE) == slot.pointer && i < part_count(slot.type); i++)
    vec_push(indices, (int64_t)i);
  return true;
}

static void build_shorter_copy(Rewriter *rewriter, Op *op, Value *const *operands, uint64_t length) {
  bool is_inline = op->operand_count == BLOCK_LENGTH;
  Value *count = is_inline ? NULL : llvm_build_int(rewriter, op_operand_type(op, BLOCK_LENGTH), (int64_t)length);
  Op *copy = build(rewriter, op_def(op),
                   .operands = values_slice(VALUES(operands[0], operands[1], count), 0, op->operand_count));
  op_set_attr_named(copy, attr_string(rewriter->context, str("isVolatile")), attr_bool(rewriter->context, false));
  if (is_inline)
    op_set_attr_named(copy, attr_string(rewriter->context, str("len")),
                      attr_int(attr_type(op_attr_named(op, str("len"))), (int64_t)length));
}

static bool rewire_block_write(Rewriter *rewriter, Op *op, Slot slot, const SlotParts *parts) {
  FOR_EACH(index, parts->indices) {
    Slot part = parts->slots[index_index];
    uint64_t offset = part_offset(op, slot.type, (size_t)index);
    if (offset >= block_length(op)) break;
    Value *operands[] = {op_operand(op, BLOCK_TARGET), op_operand(op, BLOCK_SOURCE)};
    for (size_t i = 0; i < COUNT(operands); i++) {
      if (operands[i] == slot.pointer)
        operands[i] = part.pointer;
      else if (!is_fill(op))
        operands[i] = llvm_build_gep(rewriter, slot.type, operands[i], INTS(0, index), (Values){0}, 0);
    }
    build_shorter_copy(rewriter, op, operands, MIN(block_length(op) - offset, size_at(op, part.type)));
  }
  return true;
}

const Model llvm_block_write_slots[] = {
    MODEL(SlotUser, classify_block_write, build_block_written, replace_block_read, .can_rewire = can_rewire_block_write,
          .rewire = rewire_block_write, .stays_inside = block_write_stays_inside),
    {0},
};
