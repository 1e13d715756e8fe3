// Arithmetic, comparisons and casts.
#include "dialect/llvm/internal.h"
#include "interfaces/select.h"

#define WRAPPING_ATTR "overflowFlags: Wrapping = none"
#define WRAPPING_FORMAT "(`overflow` `<` $overflowFlags^ `>`)? "

#define BINARY(mnemonic, class, attrs, before, after, ...)                                                             \
  const OpDef llvm_##mnemonic = {.name = "llvm." #mnemonic,                                                            \
                                 .signature = "(lhs: T, rhs: T) -> (res: T) {" attrs "} where T: " class,              \
                                 .format = before "$lhs `,` $rhs " after "attr-dict `:` type($res)",                   \
                                 __VA_ARGS__}
#define PLAIN(mnemonic) BINARY(mnemonic, "LlvmInts", "", "", "", .traits = PURE)
#define WRAPPING(mnemonic, ...) BINARY(mnemonic, "LlvmInts", WRAPPING_ATTR, "", WRAPPING_FORMAT, __VA_ARGS__)
#define EXACT(mnemonic, ...) BINARY(mnemonic, "LlvmInts", "isExact: Unit?", "(`exact` $isExact^)? ", "", __VA_ARGS__)
#define FLOATING(mnemonic) BINARY(mnemonic, "LlvmFloats", FASTMATH_ATTR, "", "", .traits = PURE)

// op(constants) -> a constant
static FoldStatus fold_numbers(Fold *fold) { return fold_to_attr(fold, llvm_calculate(fold->op, fold->constants)); }

static bool has_safe_divisor(Op *op) {
  Wide divisor;
  Attr *constant = value_constant(op_operand(op, LLVM_RHS));
  if (attr_is(constant, ATTR_INTEGER)) constant = llvm_number_as(constant, op_operand_type(op, LLVM_RHS));
  if (!match_int(constant, &divisor) || wide_is_zero(divisor)) return false;
  return op_is(op, &llvm_udiv) || op_is(op, &llvm_urem) || !wide_is_all_ones(divisor);
}

WRAPPING(add, .traits = PURE | COMMUTATIVE);
WRAPPING(sub, .traits = PURE);
WRAPPING(mul, .traits = PURE | COMMUTATIVE);
WRAPPING(shl, .traits = PURE, .fold = fold_numbers);
EXACT(udiv, .traits = NO_EFFECTS, .is_speculatable = has_safe_divisor);
EXACT(sdiv, .traits = NO_EFFECTS, .is_speculatable = has_safe_divisor);
EXACT(lshr, .traits = PURE);
EXACT(ashr, .traits = PURE);
BINARY(urem, "LlvmInts", "", "", "", .traits = NO_EFFECTS, .is_speculatable = has_safe_divisor);
BINARY(srem, "LlvmInts", "", "", "", .traits = NO_EFFECTS, .is_speculatable = has_safe_divisor);
BINARY(or, "LlvmInts", "isDisjoint: Unit?", "(`disjoint` $isDisjoint^)? ", "", .traits = PURE, .fold = fold_numbers);
PLAIN(and);
PLAIN(xor);
FLOATING(fadd);
FLOATING(fsub);
FLOATING(fmul);
FLOATING(fdiv);
FLOATING(frem);

const OpDef llvm_fneg = {
    .name = "llvm.fneg",
    .signature = "(operand: T) -> (res: T) {" FASTMATH_ATTR "} where T: LlvmFloats",
    .format = "$operand attr-dict `:` type($res)",
    .traits = PURE,
};

const OpDef llvm_freeze = {
    .name = "llvm.freeze",
    .signature = "(val: T) -> (res: T) where T: Llvm",
    .format = "$val attr-dict `:` type($val)",
    .traits = PURE,
};

const OpDef llvm_select = {
    .name = "llvm.select",
    .signature = "(condition: LlvmBools, trueValue: T, falseValue: T) -> (res: T) {" FASTMATH_ATTR "} where T: Llvm",
    .format = "$condition `,` $trueValue `,` $falseValue attr-dict `:` type($condition) `,` type($res)",
    .traits = PURE,
    .models = MODELS(SHARED_MODEL(SelectInterface, &select_after_condition)),
};

// Comparisons

static const EnumDef *predicates_of(const OpInfo *info) { return info->attrs.items[LLVM_PREDICATE].rule->enumeration; }

// predicate ::= string
bool llvm_parse_predicate(Parser *p, ParsedOp *op, ParseArg *args) {
  uint32_t value;
  if (!parser_at_kind(p, TOKEN_STRING)) return parse_expected(p, "a predicate in quotes");
  if (!parse_enum(p, predicates_of(op->info), &value)) return false;
  *args[0].attr = attr_i64(p->context, value);
  return *args[0].attr;
}

void llvm_print_predicate(Printer *p, Op *op, const PrintArg *args) {
  print(p, "\"%s\"", enum_name(predicates_of(op->info), attr_enum_value(args[0].attr)));
}

// x == x -> true; alloca == null -> false; null == alloca -> alloca == null; and the same for !=
static FoldStatus fold_icmp(Fold *fold) {
  Op *op = fold->op;
  uint64_t predicate = llvm_number(op, LLVM_PREDICATE);
  Value *lhs = op_operand(op, LLVM_LHS), *rhs = op_operand(op, LLVM_RHS);
  if (predicate != LLVM_ICMP_EQ && predicate != LLVM_ICMP_NE) return FOLD_FAILED;
  if (lhs == rhs || (value_op_if(lhs, &llvm_alloca) && value_op_if(rhs, &llvm_zero)))
    return fold_to_attr(fold, constant_of(op_result_type(op, 0), (lhs == rhs) == (predicate == LLVM_ICMP_EQ)));
  if (!value_op_if(lhs, &llvm_zero) || !value_op_if(rhs, &llvm_alloca)) return FOLD_FAILED;
  op_set_operands(op, VALUES(rhs, lhs));
  return FOLD_IN_PLACE;
}

#define COMPARISON_FORMAT "custom<Predicate>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)"

const OpDef llvm_icmp = {
    .name = "llvm.icmp",
    .signature = "(lhs: T, rhs: T) -> (res: BoolsOf<T>) {predicate: IcmpPredicate} where T: LlvmInts | LlvmPtrs",
    .format = COMPARISON_FORMAT,
    .traits = PURE,
    .fold = fold_icmp,
};

const OpDef llvm_fcmp = {
    .name = "llvm.fcmp",
    .signature =
        "(lhs: T, rhs: T) -> (res: BoolsOf<T>) {predicate: FcmpPredicate, " FASTMATH_ATTR "} where T: LlvmFloats",
    .format = COMPARISON_FORMAT,
    .traits = PURE,
};

// Casts

static bool verify_extension(Op *op) {
  Type *from = op_operand_type(op, 0), *to = op_result_type(op, 0), *element = type_element_or_self(to);
  if (type_with_element(from, element) != to)
    return op_error(op, "cannot change the shape of %T to that of %T", from, to);
  return type_width(type_element_or_self(from)) < type_width(element) ||
         op_error(op, "must widen its operand, but goes from %T to %T", from, to);
}

static bool verify_bitcast(Op *op) {
  Type *from = op_operand_type(op, 0), *to = op_result_type(op, 0);
  Type *source = type_element_or_self(from), *target = type_element_or_self(to);
  if (!llvm_is_ptr(source) && !llvm_is_ptr(target)) return true;
  if (!llvm_is_ptr(source) || !llvm_is_ptr(target) || type_is_vector(from) != type_is_vector(to))
    return op_error(op, "casts pointers only to pointers, and vectors of them to such vectors; not %T to %T", from, to);
  return source == target || op_error(op, "cannot change the address space; 'llvm.addrspacecast' does that");
}

static bool verify_dereferenceable_result(Op *op) {
  return !op_attr(op, LLVM_INTTOPTR_DEREFERENCEABLE) || llvm_is_ptr(op_result_type(op, 0)) ||
         op_error(op, "is 'dereferenceable', and must give one pointer");
}

// cast(x) -> x, and cast(cast(x)) -> x, if that has the type; else cast(cast(x)) -> cast(x)
static FoldStatus fold_cast_chain(Fold *fold) {
  Op *op = fold->op, *earlier = value_op_if(op_operand(op, 0), op_def(op));
  if (op_operand_type(op, 0) == op_result_type(op, 0)) return fold_to_value(fold, op_operand(op, 0));
  if (!earlier) return FOLD_FAILED;
  if (op_operand_type(earlier, 0) == op_result_type(op, 0)) return fold_to_value(fold, op_operand(earlier, 0));
  op_set_operand(op, 0, op_operand(earlier, 0));
  return FOLD_IN_PLACE;
}

#define CONVERSION(mnemonic, from, to, attrs, operand, ...)                                                            \
  const OpDef llvm_##mnemonic = {.name = "llvm." #mnemonic,                                                            \
                                 .signature = "(arg: " from ") -> (res: " to ") {" attrs "}",                          \
                                 .format = operand " attr-dict `:` type($arg) `to` type($res)",                        \
                                 .traits = PURE,                                                                       \
                                 __VA_ARGS__}
#define NNEG_FORMAT "(`nneg` $nonNeg^)? $arg"

CONVERSION(trunc, "LlvmInts", "LlvmInts", WRAPPING_ATTR, "$arg " WRAPPING_FORMAT, );
CONVERSION(zext, "LlvmInts", "LlvmInts", "nonNeg: Unit?", NNEG_FORMAT, .verify = verify_extension,
           .fold = fold_numbers);
CONVERSION(sext, "LlvmInts", "LlvmInts", "", "$arg", .verify = verify_extension);
CONVERSION(fptrunc, "LlvmFloats", "LlvmFloats", "", "$arg", );
CONVERSION(fpext, "LlvmFloats", "LlvmFloats", "", "$arg", );
CONVERSION(fptoui, "LlvmFloats", "LlvmInts", "", "$arg", );
CONVERSION(fptosi, "LlvmFloats", "LlvmInts", "", "$arg", );
CONVERSION(uitofp, "LlvmInts", "LlvmFloats", "nonNeg: Unit?", NNEG_FORMAT, );
CONVERSION(sitofp, "LlvmInts", "LlvmFloats", "", "$arg", );
CONVERSION(ptrtoint, "LlvmPtrs", "LlvmInts", "", "$arg", );
CONVERSION(inttoptr, "LlvmInts", "LlvmPtrs", "dereferenceable: Dereferenceable?",
           "$arg (`dereferenceable` `` $dereferenceable^)?", .verify = verify_dereferenceable_result);
CONVERSION(bitcast, "LlvmPlain", "LlvmPlain", "", "$arg", .verify = verify_bitcast, .fold = fold_cast_chain,
           .models = llvm_mark_slots);
CONVERSION(addrspacecast, "LlvmPtrs", "LlvmPtrs", "", "$arg", .fold = fold_cast_chain, .models = llvm_mark_slots);
