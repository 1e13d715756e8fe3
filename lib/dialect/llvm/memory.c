// Stack slots, addresses, loads, stores and atomic operations.
#include "dialect/llvm/internal.h"

// alloca ::= `inalloca`? value `x` type attr-dict `:` `(` type `)` `->` type
static bool parse_alloca(Parser *p, ParsedOp *op) {
  OperandName count;
  Type *element, *type;
  if (parse_accept(p, "inalloca")) op->attrs.items[LLVM_ALLOCA_INALLOCA] = attr_unit(p->context);
  if (!parse_operand(p, &count) || !parse_expect(p, "x")) return false;
  element = parse_type(p);
  if (!element || !parse_attr_dict(p, op) || !parse_expect(p, ":")) return false;
  type = parse_function_type(p);
  if (!type) return false;
  for (size_t i = op->named.size; i--;) { // an alignment of zero is none
    NamedAttr entry = op->named.items[i];
    if (str_is(attr_str(entry.name), "alignment") && attr_is(entry.value, ATTR_INTEGER) && match_zero(entry.value))
      vec_erase(&op->named, i);
  }
  op->attrs.items[LLVM_ALLOCA_ELEM_TYPE] = attr_of_type(element);
  vec_append(&op->types, type_results(type));
  return resolve_operands(p, (OperandNames){&count, 1}, type_inputs(type), &op->operands);
}

static void print_alloca(Printer *p, Op *op) {
  print(p, op_attr(op, LLVM_ALLOCA_INALLOCA) ? " inalloca %V x %T" : " %V x %T", op_operand(op, LLVM_ALLOCA_ARRAY_SIZE),
        attr_type_value(op_attr(op, LLVM_ALLOCA_ELEM_TYPE)));
  print_attr_dict(p, op, llvm_number(op, LLVM_ALLOCA_ALIGNMENT) ? ~SLOT(LLVM_ALLOCA_ALIGNMENT) : ALL_SLOTS);
  print(p, " : (%T) -> %T", op_operand_type(op, LLVM_ALLOCA_ARRAY_SIZE), op_result_type(op, 0));
}

static bool verify_alloca(Op *op) {
  Type *type = attr_type_value(op_attr(op, LLVM_ALLOCA_ELEM_TYPE));
  return !llvm_is_target(type) || llvm_is_loadable(type) || op_error(op, "cannot hold %T in memory", type);
}

const OpDef llvm_alloca = {
    .name = "llvm.alloca",
    .signature = "(arraySize: SignlessInteger) -> (res: LlvmPtr @allocate) "
                 "{elem_type: Type, alignment: I64?, inalloca: Unit?}",
    .verify = verify_alloca,
    .models = llvm_alloca_slots,
    .parse = parse_alloca,
    .print = print_alloca,
};

// Addresses

// The bits of an index that a GEP holds as an attribute.
enum { STATIC_INDEX_WIDTH = 29 };

// indices ::= (value | integer), ...
bool llvm_parse_gep_indices(Parser *p, UNUSED ParsedOp *op, ParseArg *args) {
  LOCAL_VEC(IntVec, indices);
  for (bool more = !parser_at(p, "]"); more; more = parse_accept(p, ",")) {
    Wide number = wide_small(32, (uint32_t)LLVM_DYNAMIC_INDEX);
    bool is_static = parser_at_integer(p);
    if (!is_static) vec_push(args[0].operands, (OperandName){0});
    if (!(is_static ? parse_wide(p, NULL, 32, &number) : parse_operand(p, &vec_last(args[0].operands)))) return false;
    vec_push(&indices, wide_to_int(number));
  }
  *args[1].attr = attr_i32_array(p->context, indices.span);
  return true;
}

void llvm_print_gep_indices(Printer *p, UNUSED Op *op, const PrintArg *args) {
  for (size_t i = 0, next = 0; i < attr_array_size(args[1].attr); i++) {
    int32_t index = attr_i32s(args[1].attr)[i];
    if (i) print_text(p, ", ");
    if (index == LLVM_DYNAMIC_INDEX)
      print_value(p, values_at(args[0].values, next++));
    else
      buffer_int(p->out, index);
  }
}

void llvm_gep_indices(Op *gep, ValueOrAttrVec *indices) {
  Attr *all = op_attr(gep, LLVM_GETELEMENTPTR_RAW_CONSTANT_INDICES);
  for (size_t i = 0, next = 1; i < attr_array_size(all); i++) {
    int32_t index = attr_i32s(all)[i];
    vec_push(indices, index == LLVM_DYNAMIC_INDEX ? (ValueOrAttr){.value = op_operand(gep, next++)}
                                                  : (ValueOrAttr){.attr = attr_int(attr_array_element(all), index)});
  }
}

static bool verify_gep(Op *op) {
  Attr *indices = op_attr(op, LLVM_GETELEMENTPTR_RAW_CONSTANT_INDICES);
  size_t count = attr_array_size(indices), dynamic_count = 0;
  for (size_t i = 0; i < count; i++) dynamic_count += attr_i32s(indices)[i] == LLVM_DYNAMIC_INDEX;
  if (dynamic_count != op->operand_count - 1U)
    return op_error(op, "has %u index operands, but 'rawConstantIndices' has places for %zu", op->operand_count - 1,
                    dynamic_count);
  if (llvm_number(op, LLVM_GETELEMENTPTR_NO_WRAP_FLAGS) == (LLVM_GEP_INBOUNDS & ~LLVM_GEP_NUSW))
    return op_error(op, "cannot have 'inbounds_flag' alone; write 'inbounds'");
  Type *type = attr_type_value(op_attr(op, LLVM_GETELEMENTPTR_ELEM_TYPE));
  for (size_t i = 1; i < count; i++) {
    Type *inner = llvm_is_array(type) || type_is_vector(type) ? type_element(type)
                                                              : llvm_member_type(type, attr_i32s(indices)[i]);
    if (!inner)
      return op_error(op,
                      llvm_is_struct(type) ? "needs index #%zu to be the constant number of a member of %T"
                                           : "has an index #%zu, but %T has no parts",
                      i, type);
    type = inner;
  }
  return true;
}

// gep x[0] -> x; constant operands become static indices
static FoldStatus fold_gep(Fold *fold) {
  Op *op = fold->op;
  Attr *old = op_attr(op, LLVM_GETELEMENTPTR_RAW_CONSTANT_INDICES);
  LOCAL_VEC(IntVec, indices);
  LOCAL_VEC(ValueVec, operands);
  vec_push(&operands, op_operand(op, LLVM_GETELEMENTPTR_BASE));
  for (size_t i = 0, next = 1; i < attr_array_size(old); i++) {
    vec_push(&indices, attr_i32s(old)[i]);
    if (vec_last(&indices) != LLVM_DYNAMIC_INDEX) continue;
    Attr *constant = fold->constants[next];
    if (attr_is(constant, ATTR_INTEGER) && wide_fits(attr_wide_value(constant), STATIC_INDEX_WIDTH, true))
      vec_last(&indices) = attr_int_value(constant);
    else
      vec_push(&operands, op_operand(op, next));
    next++;
  }
  if (indices.size == 1 && !indices.items[0] && op_operand_type(op, LLVM_GETELEMENTPTR_BASE) == op_result_type(op, 0))
    return fold_to_value(fold, op_operand(op, LLVM_GETELEMENTPTR_BASE));
  if (operands.size == op->operand_count) return FOLD_FAILED;
  op_set_group(op, LLVM_GETELEMENTPTR_DYNAMIC_INDICES, values_skip(values_of(operands), 1));
  op_set_attr(op, LLVM_GETELEMENTPTR_RAW_CONSTANT_INDICES, attr_i32_array(op_context(op), indices.span));
  return FOLD_IN_PLACE;
}

const OpDef llvm_getelementptr = {
    .name = "llvm.getelementptr",
    .signature = "(base: LlvmPtrs, dynamicIndices: LlvmInts...) -> (res: LlvmPtrs) "
                 "{elem_type: Type, rawConstantIndices: I32Array, noWrapFlags: GepFlags = none}",
    .format = "($noWrapFlags^)? $base `[` custom<GepIndices>($dynamicIndices, $rawConstantIndices) `]` attr-dict `:` "
              "functional-type(operands, results) `,` $elem_type",
    .traits = PURE,
    .verify = verify_gep,
    .models = llvm_gep_slots,
    .fold = fold_gep,
};

// Accesses

// The slots that all accesses have.
#define ACCESS_ATTRS(ordering) "alignment: I64?, volatile_: Unit?, " ordering ", syncscope: String?, "
#define SYNCSCOPE_FORMAT "(`syncscope` `(` $syncscope^ `)`)? "
#define ATOMIC_FORMAT "(`atomic` " SYNCSCOPE_FORMAT "$ordering^)? "

// Whether a value of this type can be accessed in one piece.
static bool is_atomic_type(Type *type) {
  if (llvm_is_ptr(type) || type->def == &llvm_ppc_fp128_def) return true;
  if (!type_is_integer(type) && !llvm_is_float(type)) return false;
  return type_width(type) >= 8 && !(type_width(type) & (type_width(type) - 1));
}

static bool verify_atomic_type(Op *op, Type *type) {
  return is_atomic_type(type) || op_error(op, "cannot access %T atomically", type);
}

static bool refuse_ordering(Op *op, size_t slot) {
  return op_error(op, "cannot have '%s' as its '%S'", enum_name(&llvm_orderings, (uint32_t)llvm_number(op, slot)),
                  attr_str(op->info->attrs.items[slot].name));
}

static bool verify_access(Op *op, Type *type, uint64_t other_direction) {
  uint64_t ordering = llvm_number(op, LLVM_ORDERING);
  if (ordering == LLVM_NOT_ATOMIC)
    return !op_attr(op, LLVM_SYNCSCOPE) || op_error(op, "has a 'syncscope', but is not atomic");
  if (ordering == other_direction || ordering == LLVM_ACQ_REL) return refuse_ordering(op, LLVM_ORDERING);
  return verify_atomic_type(op, type) &&
         (op_attr(op, LLVM_ALIGNMENT) || op_error(op, "is atomic, and needs an alignment"));
}

static bool verify_load(Op *op) {
  if (!llvm_is_ptr(op_result_type(op, 0)) && op_attr(op, LLVM_LOAD_DEREFERENCEABLE))
    return op_error(op, "is 'dereferenceable', and must give one pointer");
  return verify_access(op, op_result_type(op, 0), LLVM_RELEASE);
}

static bool verify_store(Op *op) { return verify_access(op, op_operand_type(op, LLVM_STORE_VALUE), LLVM_ACQUIRE); }

// An access that is volatile or ordered takes part in what other threads and devices do to any memory.
static void ordering_effects(Op *op, EffectVec *effects) {
  if (!op_attr(op, LLVM_VOLATILE) && llvm_number(op, LLVM_ORDERING) <= LLVM_UNORDERED) return;
  vec_push(effects, (Effect){EFFECT_WRITE, NULL});
  vec_push(effects, (Effect){EFFECT_READ, NULL});
}

const OpDef llvm_load = {
    .name = "llvm.load",
    .signature = "(addr: LlvmPtr @read) -> (res: LlvmLoadable) {" ACCESS_ATTRS(
        "ordering: Ordering = not_atomic") "nontemporal: Unit?, invariantGroup: Unit?, invariant: Unit?, dereferenceable: Dereferenceable?, " ALIAS_ATTRS
                                           "}",
    .format = "(`volatile` $volatile_^)? $addr " ATOMIC_FORMAT "(`invariant` $invariant^)? "
              "(`invariant_group` $invariantGroup^)? (`dereferenceable` `` $dereferenceable^)? "
              "attr-dict `:` type($addr) `->` type($res)",
    .verify = verify_load,
    .models = llvm_access_slots,
    .effects = ordering_effects,
};

const OpDef llvm_store = {
    .name = "llvm.store",
    .signature = "(value: LlvmLoadable, addr: LlvmPtr @write) {" ACCESS_ATTRS(
        "ordering: Ordering = not_atomic") "nontemporal: Unit?, invariantGroup: Unit?, " ALIAS_ATTRS "}",
    .format = "(`volatile` $volatile_^)? $value `,` $addr " ATOMIC_FORMAT "(`invariant_group` $invariantGroup^)? "
              "attr-dict `:` type($value) `,` type($addr)",
    .verify = verify_store,
    .models = llvm_access_slots,
    .effects = ordering_effects,
};

static bool suits_operation(Type *type, uint64_t operation) {
  if (operation == LLVM_RMW_XCHG) return is_atomic_type(type);
  if ((operation >= LLVM_RMW_FADD && operation <= LLVM_RMW_FMIN) || operation >= LLVM_RMW_FMAXIMUM)
    return !type_is_scalable(type) && llvm_is_float(type_element_or_self(type));
  return type_is_integer(type) && is_atomic_type(type) && type_width(type) <= 64;
}

static bool verify_atomicrmw(Op *op) {
  uint64_t operation = llvm_number(op, LLVM_ATOMICRMW_BIN_OP);
  if (!suits_operation(op_result_type(op, 0), operation))
    return op_error(op, "cannot do '%s' on %T", enum_name(&llvm_atomic_operations, (uint32_t)operation),
                    op_result_type(op, 0));
  return llvm_number(op, LLVM_ORDERING) >= LLVM_MONOTONIC || refuse_ordering(op, LLVM_ORDERING);
}

const OpDef llvm_atomicrmw = {
    .name = "llvm.atomicrmw",
    .signature = "(ptr: LlvmPtr, val: T) -> (res: T) {" ACCESS_ATTRS(
        "ordering: Ordering") "bin_op: AtomicOperation, " ALIAS_ATTRS "} where T: Llvm",
    .format = "(`volatile` $volatile_^)? $bin_op $ptr `,` $val " SYNCSCOPE_FORMAT "$ordering "
              "attr-dict `:` type($ptr) `,` type($val)",
    .verify = verify_atomicrmw,
};

static bool verify_cmpxchg(Op *op) {
  uint64_t failure = llvm_number(op, LLVM_CMPXCHG_FAILURE_ORDERING);
  if (llvm_number(op, LLVM_ORDERING) < LLVM_MONOTONIC) return refuse_ordering(op, LLVM_ORDERING);
  if (failure < LLVM_MONOTONIC || failure == LLVM_RELEASE || failure == LLVM_ACQ_REL)
    return refuse_ordering(op, LLVM_CMPXCHG_FAILURE_ORDERING);
  return verify_atomic_type(op, op_operand_type(op, LLVM_CMPXCHG_CMP));
}

const OpDef llvm_cmpxchg = {
    .name = "llvm.cmpxchg",
    .signature = "(ptr: LlvmPtr, cmp: T, val: T) -> (res: WithFlag<T>) {" ACCESS_ATTRS(
        "success_ordering: Ordering") "failure_ordering: Ordering, weak: Unit?, " ALIAS_ATTRS
                                      "} where T: SignlessInteger | LlvmPtr",
    .format = "(`weak` $weak^)? (`volatile` $volatile_^)? $ptr `,` $cmp `,` $val " SYNCSCOPE_FORMAT
              "$success_ordering $failure_ordering attr-dict `:` type($ptr) `,` type($val)",
    .verify = verify_cmpxchg,
};

static bool verify_fence(Op *op) {
  return llvm_number(op, LLVM_FENCE_ORDERING) >= LLVM_ACQUIRE || refuse_ordering(op, LLVM_FENCE_ORDERING);
}

const OpDef llvm_fence = {
    .name = "llvm.fence",
    .signature = "() {ordering: Ordering, syncscope: String?}",
    .format = SYNCSCOPE_FORMAT "$ordering attr-dict",
    .verify = verify_fence,
};

const OpDef llvm_va_arg = {
    .name = "llvm.va_arg",
    .signature = "(arg: LlvmPtr) -> (res: Llvm)",
    .format = "$arg attr-dict `:` functional-type($arg, $res)",
};
