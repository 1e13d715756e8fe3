// The forms of the intrinsics that intrinsics.def lists, and the checks that some of them have.
#include "dialect/llvm/internal.h"

static bool verify_sincos(Op *op) {
  Type *type = op_operand_type(op, 0), *result = op_result_type(op, 0);
  return (llvm_is_struct(result) && span_equal(TYPES(type, type), llvm_struct_members(result))) ||
         op_error(op, "gives a struct of two %T, not %T", type, result);
}

static uint64_t least_bits(Type *vector) {
  Type *element = type_element(vector);
  return (uint64_t)type_shape(vector).items[0] * (type_is_number(element) ? type_width(element) : 0);
}

static bool verify_subvector(Op *op) {
  enum { BIT_LIMIT = 1 << 17 };
  Type *whole = op_operand_type(op, 0), *part = op_is(op, &llvm_intr_vector_insert)
                                                    ? op_operand_type(op, LLVM_INTR_VECTOR_INSERT_SRCVEC)
                                                    : op_result_type(op, 0);
  if (MAX(least_bits(whole), least_bits(part)) > BIT_LIMIT)
    return op_error(op, "takes vectors of up to %d bits", BIT_LIMIT);
  return type_is_scalable(whole) || !type_is_scalable(part) ||
         op_error(op, "cannot have the scalable %T as a part of the fixed %T", part, whole);
}

static bool verify_interleave(Op *op) {
  Type *half = op_operand_type(op, 0), *result = op_result_type(op, 0);
  uint64_t size = (uint64_t)type_shape(result).items[0];
  bool is_alike = type_element(half) == type_element(result) && type_is_scalable(half) == type_is_scalable(result);
  return (is_alike && size == 2 * (uint64_t)type_shape(half).items[0]) ||
         op_error(op, "gives twice as many elements as %T has, not %T", half, result);
}

static bool verify_pointer_lanes(Op *op, Type *pointers, Type *values) {
  return type_with_element(values, type_element(pointers)) == pointers ||
         op_error(op, "needs a pointer for each element of %T, but has %T", values, pointers);
}

static bool verify_gather(Op *op) {
  return verify_pointer_lanes(op, op_operand_type(op, LLVM_INTR_MASKED_GATHER_PTRS), op_result_type(op, 0));
}
static bool verify_scatter(Op *op) {
  return verify_pointer_lanes(op, op_operand_type(op, LLVM_INTR_MASKED_SCATTER_PTRS),
                              op_operand_type(op, LLVM_INTR_MASKED_SCATTER_VALUE));
}

// assume ::= value bundles? `:` type attr-dict
static bool parse_assume(Parser *p, ParsedOp *op) {
  OperandName condition;
  Type *type;
  LOCAL_VEC(ValueVec, bundled);
  if (!parse_operand(p, &condition) || !llvm_parse_bundles(p, op, &bundled)) return false;
  type = parse_colon_type(p);
  if (!type || !resolve_operand(p, condition, type, &op->operands)) return false;
  vec_append(&op->operands, bundled);
  return parse_attr_dict(p, op);
}

static void print_assume(Printer *p, Op *op) {
  print(p, " %V", op_operand(op, LLVM_INTR_ASSUME_COND));
  llvm_print_bundles(p, op);
  print_text(p, " : i1");
  print_attr_dict(p, op, ALL_SLOTS);
}

#define CALL_FORMAT "`(` operands `)` attr-dict `:` functional-type(operands, results)"
#define BARE_CALL "operands attr-dict `:` functional-type(operands, results)"
#define INT_VECTOR "LlvmVector<SignlessInteger>"
#define FLOAT_VECTOR "LlvmVector<Float>"

#define FORM(text, syntax, bits) .signature = (text), .format = (syntax), .traits = (bits)
#define GENERIC(text, bits) FORM(text, NULL, bits)
#define BARE(text) FORM(text, BARE_CALL, 0)
#define FUNCTION(text) FORM(text, CALL_FORMAT, PURE)
#define FLOAT_FUNCTION(operands) FUNCTION("(" operands ") -> (res: T) {" FASTMATH_ATTR "} where T: LlvmFloats")
#define FAST_FUNCTION(operands) FUNCTION("(" operands ") -> (res: Llvm) {" FASTMATH_ATTR "}")
#define INT_FUNCTION(operands) FUNCTION("(" operands ") -> (res: T) where T: LlvmInts")
#define WITH_OVERFLOW GENERIC("(a: LlvmInts, b: LlvmInts) -> (res: Llvm)", PURE), .verify = verify_same_elements
#define SOURCE(type, bits) FORM("() -> (res: " type ")", "attr-dict `:` type($res)", bits)
#define IDENTITY(type, bits) FORM("(operand: T) -> (res: T) where T: " type, "$operand attr-dict `:` type($res)", bits)
#define ON_POINTER FORM("(ptr: LlvmPtr)", "$ptr attr-dict `:` type($ptr)", 0)

#define CONSTRAINED(attrs, syntax)                                                                                     \
  FORM("(arg_0: Llvm) -> (res: Llvm) {" attrs "fpExceptionBehavior: Exceptions}",                                      \
       "$arg_0 " syntax "$fpExceptionBehavior attr-dict `:` type($arg_0) `to` type($res)", NO_EFFECTS)
#define ROUNDING CONSTRAINED("roundingmode: Rounding, ", "$roundingmode ")

#define INT_REDUCTION GENERIC("(in: " INT_VECTOR ") -> (res: Llvm)", PURE | SAME_ELEMENT_TYPE)
#define FLOAT_REDUCTION                                                                                                \
  FORM("(in: " FLOAT_VECTOR ") -> (res: Llvm) {" FASTMATH_ATTR "}", CALL_FORMAT, PURE | SAME_ELEMENT_TYPE)
#define ORDERED_REDUCTION                                                                                              \
  GENERIC("(start_value: LlvmFloat, input: " FLOAT_VECTOR ") -> (res: Llvm) {" FASTMATH_ATTR "}",                      \
          PURE | SAME_ELEMENT_TYPE)

// A length past that of the vector is undefined behaviour, and some of these divide.
#define PREDICATED(operands) GENERIC("(" operands ", mask: LlvmMask, evl: i32) -> (res: Llvm)", NO_EFFECTS)
#define PREDICATED_LOAD(address) GENERIC("(" address ", mask: LlvmMask, evl: i32) -> (res: Llvm)", 0)
#define PREDICATED_STORE(address) GENERIC("(val: LlvmVector, " address ", mask: LlvmMask, evl: i32)", 0)
#define PREDICATED_CHOICE                                                                                              \
  GENERIC("(cond: LlvmMask, true_val: LlvmVector, false_val: LlvmVector, evl: i32) -> (res: Llvm)", NO_EFFECTS)

#define BLOCK_WRITE(operands, attrs)                                                                                   \
  GENERIC("(dst: LlvmPtr @write, " operands ") {" attrs "isVolatile: Bool, " ALIAS_ATTRS ", " SIGNATURE_ATTRS "}", 0), \
      .models = llvm_block_write_slots
#define MARK .models = llvm_mark_slots
#define DEBUG_RECORD(type)                                                                                             \
  FORM("(value: " type ") {varInfo: DebugVariable, locationExpr: DebugExpression = <>}",                               \
       "qualified($varInfo) (qualified($locationExpr)^)? `=` $value `:` type($value) attr-dict", 0)

static bool verify_same_elements(Op *op) {
  Type *a = op_operand_type(op, LLVM_INTR_SADD_WITH_OVERFLOW_A); // WITH_OVERFLOW gives all of them one signature
  Type *b = op_operand_type(op, LLVM_INTR_SADD_WITH_OVERFLOW_B);
  return type_element_or_self(a) == type_element_or_self(b) || op_error(op, "needs one element type for both operands");
}

#define INTRINSIC(id, mnemonic, overloads, ...)                                                                        \
  const OpDef llvm_intr_##id = {.name = "llvm.intr." mnemonic, .data = overloads, __VA_ARGS__};
#include "dialect/llvm/intrinsics.def"
