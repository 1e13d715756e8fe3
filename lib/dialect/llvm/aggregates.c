// Taking structs, arrays and vectors apart, and putting them together.
#include "dialect/common/look_back.h"
#include "dialect/llvm/internal.h"
#include "rewrite/build.h"

static Ints position_of(Op *op) { return attr_i64s(op_attr(op, LLVM_POSITION)); }

// custom<MemberType>(type of the member, ref(type of the container), ref(position))
bool llvm_parse_member_type(Parser *p, UNUSED ParsedOp *op, ParseArg *args) {
  Type *container = args[1].types->items[0], *member = llvm_type_at(container, attr_i64s(*args[2].attr));
  if (!member) return parse_error(p, "%T has no member at %T", container, *args[2].attr);
  vec_push(args[0].types, member);
  return true;
}

static bool verify_member(Op *op, Type *given) {
  Type *container = op_operand_type(op, LLVM_CONTAINER), *member = llvm_type_at(container, position_of(op));
  if (!member) return op_error(op, "finds no member of %T at %T", container, op_attr(op, LLVM_POSITION));
  return member == given || op_error(op, "works on a member of type %T, not %T", member, given);
}

static bool verify_extractvalue(Op *op) { return verify_member(op, op_result_type(op, 0)); }
static bool verify_insertvalue(Op *op) { return verify_member(op, op_operand_type(op, LLVM_INSERTED)); }

static FoldStatus extract_instead(Op *op, Value *container, Ints position) {
  op_set_attr(op, LLVM_POSITION, attr_i64_array(op_context(op), position));
  op_set_operand(op, LLVM_CONTAINER, container);
  return FOLD_IN_PLACE;
}

static Attr *constant_member(Attr *constant, size_t index) {
  if (attr_is(constant, ATTR_ARRAY)) return index < constant->child_count ? attr_items(constant).items[index] : NULL;
  if (attr_is_dense(constant) || attr_is(constant, ATTR_SPARSE))
    return type_rank(elements_type(constant)) == 1 && index < elements_count(constant) ? elements_at(constant, index)
                                                                                       : NULL;
  const TermDef *def = constant ? constant->def : NULL;
  return def == &llvm_zero_attr || def == &llvm_undef_attr || def == &llvm_poison_attr ? constant : NULL;
}

// extract(insert(c, v, p), p) -> v, also where v was built by insertions; extract(insert(c, v, p), q) -> extract(c, q)
// if p and q are apart; extract(constant) -> a constant
static FoldStatus fold_through_insertions(Fold *fold) {
  Ints position = position_of(fold->op), wanted = position;
  Value *container = op_operand(fold->op, LLVM_CONTAINER), *simpler = NULL;
  LookBack search = {0};
  for (Op *insert = value_op_if(container, &llvm_insertvalue); insert;
       insert = value_op_if(container, &llvm_insertvalue)) {
    if (look_back_ends(&search)) return FOLD_FAILED;
    Ints written = position_of(insert);
    bool overlaps = mem_equal(wanted.items, written.items, MIN(wanted.size, written.size) * sizeof *wanted.items);
    if (overlaps && written.size > wanted.size) break;
    container = op_operand(insert, overlaps ? LLVM_INSERTED : LLVM_CONTAINER);
    if (overlaps) wanted = (Ints){wanted.items + written.size, wanted.size - written.size};
    if (overlaps && !wanted.size) return fold_to_value(fold, container);
    if (wanted.size == position.size) simpler = container;
  }
  Attr *constant = value_constant(container);
  FOR_EACH(index, wanted) constant = constant_member(constant, (size_t)index);
  if (constant) return fold_to_attr(fold, constant);
  return simpler ? extract_instead(fold->op, simpler, position) : FOLD_FAILED;
}

// extract(extract(c, p), q) -> extract(c, p q)
static FoldStatus fold_extractvalue(Fold *fold) {
  Op *op = fold->op, *outer = value_op_if(op_operand(op, LLVM_CONTAINER), &llvm_extractvalue);
  if (!outer) return fold_through_insertions(fold);
  LOCAL_VEC(IntVec, position);
  vec_append(&position, position_of(outer));
  vec_append(&position, position_of(op));
  return extract_instead(op, op_operand(outer, LLVM_CONTAINER), position.span);
}

const OpDef llvm_extractvalue = {
    .name = "llvm.extractvalue",
    .signature = "(container: LlvmAggregate) -> (res: Llvm) {position: I64Array}",
    .format = "$container `` $position attr-dict `:` type($container) "
              "custom<MemberType>(type($res), ref(type($container)), ref($position))",
    .traits = PURE,
    .verify = verify_extractvalue,
    .fold = fold_extractvalue,
};

const OpDef llvm_insertvalue = {
    .name = "llvm.insertvalue",
    .signature = "(container: T, value: Llvm) -> (res: T) {position: I64Array} where T: LlvmAggregate",
    .format = "$value `,` $container `` $position attr-dict `:` type($container) "
              "custom<MemberType>(type($value), ref(type($container)), ref($position))",
    .traits = PURE,
    .verify = verify_insertvalue,
};

const OpDef llvm_extractelement = {
    .name = "llvm.extractelement",
    .signature = "(vector: T, position: SignlessInteger) -> (res: ElementOf<T>) where T: LlvmVector",
    .format = "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)",
    .traits = PURE,
};

const OpDef llvm_insertelement = {
    .name = "llvm.insertelement",
    .signature = "(vector: T, value: ElementOf<T>, position: SignlessInteger) -> (res: T) where T: LlvmVector",
    .format = "$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)",
    .traits = PURE,
};

static Type *shuffled_type(Type *source, size_t size) {
  return type_vector(INTS((int64_t)size), type_scalable_dims(source), type_element(source));
}

// custom<ShuffleType>(ref(type of the sources), type of the result, ref(mask))
bool llvm_parse_shuffle_type(Parser *p, ParsedOp *op, ParseArg *args) {
  Type *source = args[0].types->items[0];
  if (!llvm_is_vector(source)) return parse_error_at(p, op->position, "%T is no vector that LLVM has", source);
  if (!attr_array_size(*args[2].attr)) return parse_error_at(p, op->position, "the mask of a shuffle cannot be empty");
  vec_push(args[1].types, shuffled_type(source, attr_array_size(*args[2].attr)));
  return true;
}

Value *llvm_build_shufflevector(Rewriter *rewriter, Value *first, Value *second, Ints mask) {
  return build_value(rewriter, &llvm_shufflevector, .operands = VALUES(first, second),
                     .types = TYPES(shuffled_type(value_type(first), mask.size)),
                     .attrs = ATTRS(attr_i32_array(rewriter->context, mask)));
}

static bool verify_shuffle(Op *op) {
  Attr *mask = op_attr(op, LLVM_SHUFFLEVECTOR_MASK);
  if (!attr_array_size(mask)) return op_error(op, "needs a mask that is not empty");
  Type *type = shuffled_type(op_operand_type(op, LLVM_SHUFFLEVECTOR_V1), attr_array_size(mask));
  if (op_result_type(op, 0) != type) return op_error(op, "gives %T, not %T", type, op_result_type(op, 0));
  for (size_t i = 0; type_is_scalable(op_operand_type(op, LLVM_SHUFFLEVECTOR_V1)) && i < attr_array_size(mask); i++)
    if (attr_i32s(mask)[i]) return op_error(op, "can only repeat element 0 of a scalable vector");
  return true;
}

// shuffle(a, b, [0]) -> a, for vectors of one element
static FoldStatus fold_shuffle(Fold *fold) {
  Op *op = fold->op;
  Type *type = op_result_type(op, 0);
  Attr *mask = op_attr(op, LLVM_SHUFFLEVECTOR_MASK);
  if (type != op_operand_type(op, LLVM_SHUFFLEVECTOR_V1) || type_is_scalable(type) || attr_array_size(mask) != 1)
    return FOLD_FAILED;
  return fold_to_value(fold, attr_i32s(mask)[0] ? NULL : op_operand(op, LLVM_SHUFFLEVECTOR_V1));
}

const OpDef llvm_shufflevector = {
    .name = "llvm.shufflevector",
    .signature = "(v1: T, v2: T) -> (res: LlvmVector) {mask: I32Array} where T: LlvmVector",
    .format = "$v1 `,` $v2 $mask attr-dict `:` type($v1) custom<ShuffleType>(ref(type($v1)), type($res), ref($mask))",
    .traits = PURE,
    .verify = verify_shuffle,
    .fold = fold_shuffle,
};
