// Reading and writing parts of values, through integers.
#include "dialect/llvm/reinterpret.h"

typedef struct Access {
  Rewriter *rewriter;
  Loc loc;
  DataLayout layout;
} Access;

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

static unsigned bits_of(const Access *access, Type *type) { return (unsigned)layout_bits(access->layout, type); }

static Value *convert(const Access *access, const OpDef *def, Value *value, Type *type) {
  if (value_type(value) == type) return value;
  return BUILD_OR_FOLD(access->rewriter, def, access->loc, .operands = VALUES(value), .types = TYPES(type));
}

static Value *combine(const Access *access, const OpDef *def, Value *lhs, Value *rhs) {
  return BUILD_OR_FOLD(access->rewriter, def, access->loc, .operands = VALUES(lhs, rhs));
}

static Value *to_integer(const Access *access, Value *value) {
  Type *type = value_type(value);
  return convert(access, llvm_is_ptr(type) ? &llvm_ptrtoint : &llvm_bitcast, value,
                 type_int(type->context, bits_of(access, type)));
}

static Value *from_integer(const Access *access, Value *value, Type *type) {
  return convert(access, llvm_is_ptr(type) ? &llvm_inttoptr : &llvm_bitcast, value, type);
}

static Value *cast_alike(const Access *access, Value *value, Type *type) {
  if (value_type(value) == type || (llvm_is_ptr(type) && llvm_is_ptr(value_type(value))))
    return convert(access, &llvm_addrspacecast, value, type);
  return from_integer(access, to_integer(access, value), type);
}

// On a big-endian machine, the start of memory holds the high bits.
static Value *shift_if_big_endian(const Access *access, const OpDef *shift, Value *value, unsigned bits) {
  if (!layout_is_big_endian(access->layout)) return value;
  return combine(access, shift, value, llvm_build_int(access->rewriter, access->loc, value_type(value), bits));
}

Value *llvm_build_read_part(Rewriter *rewriter, Op *op, Value *whole, Type *part) {
  Access access = {rewriter, op_loc(op), layout_at(op)};
  unsigned rest = value_type(whole) == part ? 0 : bits_of(&access, value_type(whole)) - bits_of(&access, part);
  if (!rest) return cast_alike(&access, whole, part);
  Value *bits = shift_if_big_endian(&access, &llvm_lshr, to_integer(&access, whole), rest);
  Type *narrow = type_int(part->context, bits_of(&access, part));
  return from_integer(
      &access, BUILD_VALUE(rewriter, &llvm_trunc, access.loc, .operands = VALUES(bits), .types = TYPES(narrow)), part);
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
  Access access = {rewriter, op_loc(op), layout_at(op)};
  Type *type = value_type(whole);
  unsigned written = bits_of(&access, value_type(part)),
           rest = type == value_type(part) ? 0 : bits_of(&access, type) - written;
  if (!rest) return cast_alike(&access, part, type);
  Value *old = to_integer(&access, whole),
        *new = convert(&access, &llvm_zext, to_integer(&access, part), value_type(old));
  new = shift_if_big_endian(&access, &llvm_shl, new, rest);
  Attr *mask = bit_mask(value_type(old), layout_is_big_endian(access.layout) ? 0 : written, rest);
  Value *kept = combine(&access, &llvm_and, old, llvm_build_constant(rewriter, access.loc, value_type(old), mask));
  return from_integer(&access, combine(&access, &llvm_or, kept, new), type);
}

static Value *repeat_constant(Rewriter *rewriter, Loc loc, int64_t byte, Type *type) {
  LOCAL_BUFFER(bytes);
  buffer_repeat(&bytes, (char)byte, type_width(type) / 8);
  Attr *one = dense_from_unpacked(type_tensor(INTS(1), type, NULL), bytes.data, 1);
  return llvm_build_constant(rewriter, loc, type, elements_at(one, 0));
}

Value *llvm_build_repeated_byte(Rewriter *rewriter, Loc loc, Value *byte, Type *type) {
  Type *integer = type_int(type->context, type_width(type));
  Value *value = byte;
  int64_t known;
  if (match_int64(value_constant(byte), &known)) {
    value = repeat_constant(rewriter, loc, known, integer);
  } else if (type_width(type) > 8) {
    value = BUILD_VALUE(rewriter, &llvm_zext, loc, .operands = VALUES(byte), .types = TYPES(integer));
    for (unsigned covered = 8; covered < type_width(type); covered *= 2) {
      Value *shifted = BUILD_VALUE(rewriter, &llvm_shl, loc,
                                   .operands = VALUES(value, llvm_build_int(rewriter, loc, integer, covered)));
      value = BUILD_VALUE(rewriter, &llvm_or, loc, .operands = VALUES(value, shifted));
    }
  }
  return type == integer ? value
                         : BUILD_VALUE(rewriter, &llvm_bitcast, loc, .operands = VALUES(value), .types = TYPES(type));
}
