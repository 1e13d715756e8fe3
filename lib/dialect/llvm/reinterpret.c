// Reading and writing parts of values, through integers.
#include "dialect/llvm/reinterpret.h"
#include "rewrite/build.h"

static bool has_plain_bits(DataLayout layout, Type *type) {
  bool is_plain = type_is_vector(type) ? !type_is_scalable(type) && type_is_number(type_element(type))
                                       : type_is_number(type) || llvm_is_ptr(type);
  if (!is_plain || layout_bits(layout, type) > INTEGER_WIDTH_LIMIT) return false;
  return !type_is_vector(type) ||
         layout_bits(layout, type) == (uint64_t)type_element_count(type) * type_width(type_element(type));
}

bool llvm_can_reinterpret(DataLayout layout, Type *whole, Type *part) {
  if (whole == part) return true;
  if (!has_plain_bits(layout, whole) || !has_plain_bits(layout, part)) return false;
  if (llvm_is_ptr(whole) && llvm_is_ptr(part)) return layout_bits(layout, whole) == layout_bits(layout, part);
  return layout_bits(layout, part) <= layout_bits(layout, whole);
}

static unsigned bits_of(DataLayout layout, Type *type) { return (unsigned)layout_bits(layout, type); }

static Value *convert(Rewriter *rewriter, const OpDef *def, Value *value, Type *type) {
  if (value_type(value) == type) return value;
  return build_or_fold(rewriter, def, .operands = VALUES(value), .types = TYPES(type));
}

static Value *to_integer(Rewriter *rewriter, DataLayout layout, Value *value) {
  Type *type = value_type(value);
  return convert(rewriter, llvm_is_ptr(type) ? &llvm_ptrtoint : &llvm_bitcast, value,
                 type_int(type->context, bits_of(layout, type)));
}

static Value *from_integer(Rewriter *rewriter, Value *value, Type *type) {
  return convert(rewriter, llvm_is_ptr(type) ? &llvm_inttoptr : &llvm_bitcast, value, type);
}

static Value *cast_alike(Rewriter *rewriter, DataLayout layout, Value *value, Type *type) {
  if (value_type(value) == type || (llvm_is_ptr(type) && llvm_is_ptr(value_type(value))))
    return convert(rewriter, &llvm_addrspacecast, value, type);
  return from_integer(rewriter, to_integer(rewriter, layout, value), type);
}

// On a big-endian machine, the start of memory holds the high bits.
static Value *shift_if_big_endian(Rewriter *rewriter, DataLayout layout, const OpDef *shift, Value *value,
                                  unsigned bits) {
  if (!layout_is_big_endian(layout)) return value;
  return build_or_fold_from(rewriter, shift, value, llvm_build_int(rewriter, value_type(value), bits));
}

Value *llvm_build_read_part(Rewriter *rewriter, Op *op, Value *whole, Type *part) {
  DataLayout layout = layout_at(op);
  unsigned rest = value_type(whole) == part ? 0 : bits_of(layout, value_type(whole)) - bits_of(layout, part);
  if (!rest) return cast_alike(rewriter, layout, whole, part);
  Value *bits = shift_if_big_endian(rewriter, layout, &llvm_lshr, to_integer(rewriter, layout, whole), rest);
  Type *narrow = type_int(part->context, bits_of(layout, part));
  return from_integer(rewriter, build_as(rewriter, &llvm_trunc, narrow, bits), part);
}

// An integer of `width` bits, of which `count` from `first` on are set.
static Attr *bit_mask(Type *type, unsigned first, unsigned count) {
  LOCAL_VEC(VEC(uint64_t), words);
  vec_resize(&words, (type_width(type) + 63) / 64);
  for (unsigned bit = first; bit < first + count; bit++) words.items[bit / 64] |= (uint64_t)1 << bit % 64;
  return attr_wide(type, words.size > 1 ? (Wide){type_width(type), .words = words.items}
                                        : wide_small(type_width(type), words.items[0]));
}

Value *llvm_build_written_part(Rewriter *rewriter, Op *op, Value *whole, Value *part) {
  DataLayout layout = layout_at(op);
  Type *type = value_type(whole);
  unsigned written = bits_of(layout, value_type(part)),
           rest = type == value_type(part) ? 0 : bits_of(layout, type) - written;
  if (!rest) return cast_alike(rewriter, layout, part, type);
  Value *old = to_integer(rewriter, layout, whole),
        *new = convert(rewriter, &llvm_zext, to_integer(rewriter, layout, part), value_type(old));
  new = shift_if_big_endian(rewriter, layout, &llvm_shl, new, rest);
  Attr *mask = bit_mask(value_type(old), layout_is_big_endian(layout) ? 0 : written, rest);
  Value *kept = build_or_fold_from(rewriter, &llvm_and, old, llvm_build_constant(rewriter, value_type(old), mask));
  return from_integer(rewriter, build_or_fold_from(rewriter, &llvm_or, kept, new), type);
}

static Value *repeat_constant(Rewriter *rewriter, int64_t byte, Type *type) {
  LOCAL_BUFFER(bytes);
  buffer_repeat(&bytes, (char)byte, type_width(type) / 8);
  Attr *one = dense_from_unpacked(type_tensor(INTS(1), type, NULL), bytes.data, 1);
  return llvm_build_constant(rewriter, type, elements_at(one, 0));
}

Value *llvm_build_repeated_byte(Rewriter *rewriter, Value *byte, Type *type) {
  Type *integer = type_int(type->context, type_width(type));
  Value *value = byte;
  int64_t known;
  if (match_int64(value_constant(byte), &known)) {
    value = repeat_constant(rewriter, known, integer);
  } else if (type_width(type) > 8) {
    value = build_as(rewriter, &llvm_zext, integer, byte);
    for (unsigned covered = 8; covered < type_width(type); covered *= 2) {
      Value *shifted = build_from(rewriter, &llvm_shl, value, llvm_build_int(rewriter, integer, covered));
      value = build_from(rewriter, &llvm_or, value, shifted);
    }
  }
  return type == integer ? value : build_as(rewriter, &llvm_bitcast, type, value);
}
