// Mutations of one op: its operands, results, attributes and its place.
#include "mutation.h"

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>

enum { ATTRIBUTES_PER_CLASS = 16 };

// Attributes that ops of each name have had, in this context.
static MlirNamedAttribute attributes[OP_CLASSES][ATTRIBUTES_PER_CLASS];

static MlirNamedAttribute *some_attribute_for(MlirOperation op) {
  return &ONE_OF(attributes[hash_of(mlirIdentifierStr(mlirOperationGetName(op))) % OP_CLASSES]);
}

void remember_attributes(MlirOperation root) {
  OpList ops = ops_of(root);
  for (size_t i = 0; i < ops.count; i++)
    for (intptr_t j = 0; j < mlirOperationGetNumAttributes(ops.items[i]); j++)
      *some_attribute_for(ops.items[i]) = mlirOperationGetAttribute(ops.items[i], j);
  free(ops.items);
}

// Each mutation returns whether it applied.

static bool borrow_attribute(MlirOperation op) {
  MlirNamedAttribute other = *some_attribute_for(op);
  if (mlirAttributeIsNull(other.attribute)) return false;
  MlirStringRef name = mlirIdentifierStr(other.name);
  if (mlirOperationGetAttributeByName(op, name).ptr == other.attribute.ptr) return false;
  mlirOperationSetAttributeByName(op, name, other.attribute);
  return true;
}

static bool pick_attribute(MlirOperation op, MlirNamedAttribute *picked) {
  intptr_t count = mlirOperationGetNumAttributes(op);
  if (count) *picked = mlirOperationGetAttribute(op, (intptr_t)random_below((size_t)count));
  return count != 0;
}

static bool drop_attribute(MlirOperation op) {
  MlirNamedAttribute picked;
  return pick_attribute(op, &picked) && mlirOperationRemoveAttributeByName(op, mlirIdentifierStr(picked.name));
}

enum { LONGEST_LIST = 16 };

// The positions that the entries of a changed list come from: two swap, or the last is dropped or repeated.
static intptr_t shuffle(intptr_t count, intptr_t *from) {
  for (intptr_t i = 0; i <= count; i++) from[i] = i < count ? i : count - 1;
  if (one_in(2)) return one_in(2) ? count - 1 : count + 1;
  intptr_t other = (intptr_t)random_below((size_t)count);
  from[other] = count - 1;
  from[count - 1] = other;
  return count;
}

static bool change_list(MlirOperation op) {
  MlirNamedAttribute picked;
  if (!pick_attribute(op, &picked)) return false;
  MlirAttribute list = picked.attribute;
  bool is_dense = mlirAttributeIsADenseI64Array(list);
  if (!is_dense && !mlirAttributeIsAArray(list)) return false;
  intptr_t count = is_dense ? mlirDenseArrayGetNumElements(list) : mlirArrayAttrGetNumElements(list);
  if (!count || count >= LONGEST_LIST) return false;
  intptr_t from[LONGEST_LIST];
  count = shuffle(count, from);
  int64_t numbers[LONGEST_LIST];
  MlirAttribute entries[LONGEST_LIST];
  for (intptr_t i = 0; i < count; i++) {
    if (is_dense)
      numbers[i] = mlirDenseI64ArrayGetElement(list, from[i]);
    else
      entries[i] = mlirArrayAttrGetElement(list, from[i]);
  }
  list = is_dense ? mlirDenseI64ArrayGet(worker_context, count, numbers)
                  : mlirArrayAttrGet(worker_context, count, entries);
  mlirOperationSetAttributeByName(op, mlirIdentifierStr(picked.name), list);
  return true;
}

typedef struct Choice {
  MlirValue old, chosen;
  bool takes_any_type;
  size_t seen;
} Choice;

static void offer(Choice *choice, MlirValue value) {
  bool fits = choice->takes_any_type || mlirTypeEqual(mlirValueGetType(value), mlirValueGetType(choice->old));
  if (fits && !mlirValueEqual(value, choice->old) && one_in(++choice->seen)) choice->chosen = value;
}

// Offers the values that come before the op in its block and in those around it.
static void offer_visible(Choice *choice, MlirOperation op) {
  for (; !mlirBlockIsNull(mlirOperationGetBlock(op)); op = mlirOperationGetParentOperation(op)) {
    MlirBlock block = mlirOperationGetBlock(op);
    for (intptr_t i = 0; i < mlirBlockGetNumArguments(block); i++) offer(choice, mlirBlockGetArgument(block, i));
    MlirOperation before = mlirBlockGetFirstOperation(block);
    for (; !mlirOperationEqual(before, op); before = mlirOperationGetNextInBlock(before))
      for (intptr_t i = 0; i < mlirOperationGetNumResults(before); i++)
        offer(choice, mlirOperationGetResult(before, i));
  }
}

static bool change_operand(MlirOperation op) {
  if (!mlirOperationGetNumOperands(op)) return false;
  intptr_t position = (intptr_t)random_below((size_t)mlirOperationGetNumOperands(op));
  Choice choice = {.old = mlirOperationGetOperand(op, position), .takes_any_type = one_in(4)};
  offer_visible(&choice, op);
  if (choice.seen) mlirOperationSetOperand(op, position, choice.chosen);
  return choice.seen != 0;
}

// Null if the type has no such constant.
static MlirAttribute edge_constant(MlirType type) {
  static const int64_t edges[] = {0, 0, 1, 1, 2, -1, -1, 100, INT32_MAX, INT64_MAX, INT64_MIN};
  if (mlirTypeIsAIndex(type) || mlirTypeIsAInteger(type)) return mlirIntegerAttrGet(type, ONE_OF(edges));
  if (mlirTypeIsAFloat(type)) return mlirFloatAttrDoubleGet(worker_context, type, (double)ONE_OF(edges));
  bool has_splats = (mlirTypeIsAVector(type) || mlirTypeIsARankedTensor(type)) && mlirShapedTypeHasStaticShape(type);
  MlirAttribute element = has_splats ? edge_constant(mlirShapedTypeGetElementType(type)) : mlirAttributeGetNull();
  return mlirAttributeIsNull(element) ? element : mlirDenseElementsAttrSplatGet(type, element);
}

// Inserts an op that only has a result. `value` may be null.
static MlirValue insert_source(MlirOperation before, const char *name, MlirType type, MlirAttribute value) {
  MlirOperationState state = mlirOperationStateGet(ref(name), mlirOperationGetLocation(before));
  mlirOperationStateAddResults(&state, 1, &type);
  MlirOperation source = mlirOperationCreate(&state);
  if (!mlirAttributeIsNull(value)) mlirOperationSetAttributeByName(source, ref("value"), value);
  mlirBlockInsertOwnedOperationBefore(mlirOperationGetBlock(before), before, source);
  return mlirOperationGetResult(source, 0);
}

static MlirValue insert_unknown(MlirOperation before, MlirType type) {
  return insert_source(before, one_in(4) ? "ub.poison" : "t.source", type, mlirAttributeGetNull());
}

static MlirType mutated_type(MlirType type) {
  char *text = type_text_of(type), *mutant = mutate_text(text);
  MlirType other = mlirTypeParseGet(worker_context, ref(mutant));
  free(mutant);
  free(text);
  return mlirTypeIsNull(other) ? type : other;
}

// An operand becomes a constant, poison, or a value that nothing is known about, at times of another type.
static bool replace_operand(MlirOperation op) {
  if (!mlirOperationGetNumOperands(op)) return false;
  intptr_t position = (intptr_t)random_below((size_t)mlirOperationGetNumOperands(op));
  MlirType type = mlirValueGetType(mlirOperationGetOperand(op, position));
  if (one_in(3)) type = mutated_type(type);
  MlirAttribute value = one_in(4) ? mlirAttributeGetNull() : edge_constant(type);
  mlirOperationSetOperand(op, position,
                          mlirAttributeIsNull(value) ? insert_unknown(op, type)
                                                     : insert_source(op, "arith.constant", type, value));
  return true;
}

static bool shuffle_operands(MlirOperation op) {
  intptr_t count = mlirOperationGetNumOperands(op), from[LONGEST_LIST];
  if (!count || count >= LONGEST_LIST) return false;
  count = shuffle(count, from);
  MlirValue operands[LONGEST_LIST];
  for (intptr_t i = 0; i < count; i++) operands[i] = mlirOperationGetOperand(op, from[i]);
  mlirOperationSetOperands(op, count, operands);
  return true;
}

// Its users get a value of the old type, and a new user keeps it alive.
static void retype(MlirValue value, MlirOperation next) {
  MlirType type = mlirValueGetType(value);
  mlirValueReplaceAllUsesOfWith(value, insert_unknown(next, type));
  mlirValueSetType(value, mutated_type(type));
  MlirOperationState state = mlirOperationStateGet(ref("t.use"), mlirOperationGetLocation(next));
  mlirOperationStateAddOperands(&state, 1, &value);
  mlirBlockInsertOwnedOperationBefore(mlirOperationGetBlock(next), next, mlirOperationCreate(&state));
}

static bool retype_result(MlirOperation op) {
  size_t count = (size_t)mlirOperationGetNumResults(op);
  if (!count || mlirOperationIsNull(mlirOperationGetNextInBlock(op))) return false;
  retype(mlirOperationGetResult(op, (intptr_t)random_below(count)), mlirOperationGetNextInBlock(op));
  return true;
}

// Of the block that the op opens.
static bool retype_argument(MlirOperation op) {
  MlirBlock block = mlirOperationGetBlock(op);
  if (mlirBlockIsNull(block) || !mlirOperationEqual(op, mlirBlockGetFirstOperation(block))) return false;
  size_t count = (size_t)mlirBlockGetNumArguments(block);
  if (count) retype(mlirBlockGetArgument(block, (intptr_t)random_below(count)), op);
  return count != 0;
}

// Moves the op and all after it, but for the last, into the region of a new one.
static bool wrap(MlirOperation op) {
  static const char *const wrappers[] = {
      "scf.execute_region { scf.yield }",
      "affine.for %i = 0 to 2 {}",
      "affine.for %i = 0 to 1 {}",
      "affine.parallel (%i) = (0) to (2) {}",
      "scf.forall (%i) in (2) {}",
      "memref.alloca_scope { memref.alloca_scope.return }",
      "\"t.region\"() ({ \"t.end\"() : () -> () }) : () -> ()",
  };
  if (mlirOperationIsNull(mlirOperationGetNextInBlock(op))) return false;
  MlirOperation wrapper = mlirOperationCreateParse(worker_context, ref(ONE_OF(wrappers)), ref("wrapper"));
  MlirOperation end = mlirBlockGetFirstOperation(mlirRegionGetFirstBlock(mlirOperationGetRegion(wrapper, 0)));
  mlirBlockInsertOwnedOperationBefore(mlirOperationGetBlock(op), op, wrapper);
  while (!mlirOperationIsNull(mlirOperationGetNextInBlock(op))) {
    mlirOperationMoveBefore(op, end);
    op = mlirOperationGetNextInBlock(wrapper);
  }
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); i++)
    mlirOperationSetOperand(op, i, insert_unknown(op, mlirValueGetType(mlirOperationGetOperand(op, i))));
  return true;
}

void mutate_ir(MlirOperation root) {
  enum { ATTEMPTS = 20 };
  static bool (*const mutations[])(MlirOperation) = {
      borrow_attribute, borrow_attribute, drop_attribute,  change_list,     change_list,
      change_operand,   change_operand,   replace_operand, replace_operand, replace_operand,
      shuffle_operands, retype_result,    retype_result,   retype_argument, wrap,
  };
  OpList ops = ops_of(root);
  for (int i = 0; i < ATTEMPTS; i++) {
    MlirOperation op = ops.items[random_below(ops.count)];
    if (ONE_OF(mutations)(op)) break;
  }
  free(ops.items);
}
