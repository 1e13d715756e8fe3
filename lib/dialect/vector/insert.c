// Insertion of an element or of a smaller vector.
#include "dialect/vector/internal.h"
#include "rewrite/build.h"

static bool verify_insert(Op *op) {
  return vector_verify_position(op, result_type(op), VECTOR_INSERT_DYNAMIC_POSITION, source_type(op));
}

static bool same_position(Op *a, Op *b) {
  return op_attr(a, VECTOR_NUMBERS) == op_attr(b, VECTOR_NUMBERS) &&
         values_equal(op_group(a, VECTOR_INSERT_DYNAMIC_POSITION), op_group(b, VECTOR_INSERT_DYNAMIC_POSITION));
}

// An insertion that takes the result of `op` as its destination, or NULL.
static Op *next_insertion(const Op *op) {
  FOR_USES(use, op_result(op, 0))
    if (op_is(use_owner(use), &vector_insert) && use_index(use) == VECTOR_DEST) return use_owner(use);
  return NULL;
}

// The dense constant that holds what `op` inserts, given that as a constant; or NULL.
static Attr *inserted_elements(Op *op, Attr *inserted) {
  if (!inserted || !position_is_plain(op)) return NULL;
  Attr *number = vector_as_element(inserted, type_element(result_type(op)));
  if (number) return dense_splat(result_type(op), number);
  return attr_is(inserted, ATTR_DENSE) ? inserted : NULL;
}

static Attr *constant_elements(Op *op) { return inserted_elements(op, value_constant(source_of(op))); }

// Whether the next insertion will fold this one along with itself. That spares a large constant for each.
static bool folds_with_next(Op *op) {
  Op *next = value_has_one_use(op_result(op, 0)) ? next_insertion(op) : NULL;
  return next && constant_elements(next) && (value_has_one_use(op_result(next, 0)) || next_insertion(next));
}

// A chain of insertions of constants into a constant, which ends in `last`, as one constant; or NULL.
static Attr *fold_constant_chain(Op *last) {
  LOCAL_VEC(OpVec, chain);
  Value *dest = op_result(last, 0);
  for (Op *op = last; op; op = value_op_if(dest, &vector_insert)) {
    if (!value_has_one_use(dest) || !constant_elements(op) || dest_of(op) == op_result(last, 0)) return NULL;
    vec_push(&chain, op);
    dest = dest_of(op);
  }
  Attr *start = value_constant(dest);
  if (!attr_is(start, ATTR_DENSE)) return NULL;
  LOCAL_VEC(AttrVec, elements);
  vec_resize(&elements, elements_count(start));
  while (chain.size) {
    Op *op = vec_pop(&chain);
    Attr *inserted = constant_elements(op);
    Attr **first = elements.items + vector_linearize(result_type(op), numbers_of(op));
    for (int64_t i = vector_fixed_count(source_type(op)); i--;) first[i] = elements_at(inserted, (size_t)i);
  }
  FOR_EACH(element, elements)
    if (!element) elements.items[element_index] = elements_at(start, element_index);
  return dense_from_attrs(result_type(last), elements.span);
}

static Attr *insert_constant(Op *op, Attr *constant, Attr *dest) {
  Type *type = result_type(op);
  int64_t count = constant ? vector_fixed_count(type) : -1;
  if (count < 0 || count > (value_has_one_use(op_result(op, 0)) ? CONSTANT_LIMIT : SHARED_CONSTANT_LIMIT)) return NULL;
  if (count > SHARED_CONSTANT_LIMIT && folds_with_next(op)) return NULL;
  if (count > SHARED_CONSTANT_LIMIT && !dest) return fold_constant_chain(op);
  Attr *inserted = attr_is(dest, ATTR_DENSE) ? inserted_elements(op, constant) : NULL;
  if (!inserted) return NULL;
  LOCAL_VEC(IntVec, indices);
  int64_t start = vector_linearize(type, numbers_of(op));
  for (int64_t i = 0, size = vector_fixed_count(source_type(op)); i < size; i++) vec_push(&indices, start + i);
  return vector_replace_elements(dest, inserted, indices.span);
}

// insert(a, x, []) -> a; insert(a, insert(b, x, [i]), [i]) -> insert(a, x, [i]); insert(a, x, [poison]) -> poison
static FoldStatus fold_insert(Fold *fold) {
  Op *op = fold->op;
  if (source_type(op) == result_type(op)) return fold_to_value(fold, source_of(op));
  bool was_poison = ints_contain(numbers_of(op), VECTOR_POISON_INDEX);
  Attr *inserted = fold->constants[VECTOR_INSERTED], *dest = fold->constants[VECTOR_DEST];
  bool changed = vector_fold_position(fold, result_type(op), VECTOR_INSERT_DYNAMIC_POSITION);
  Op *earlier = value_op_if(dest_of(op), &vector_insert);
  if (earlier && earlier != op && same_position(op, earlier)) {
    op_set_operand(op, VECTOR_DEST, dest_of(earlier));
    return FOLD_IN_PLACE;
  }
  if (fold_to_attr(fold, was_poison ? attr_poison(op_context(op)) : insert_constant(op, inserted, dest)))
    return FOLD_REPLACED;
  return changed ? FOLD_IN_PLACE : FOLD_FAILED;
}

// insert(a, x, [0, ...]) -> broadcast(a), where that overwrites all of x
static bool insert_of_everything(Rewriter *rewriter, Op *op) {
  return type_is_vector(source_type(op)) && vector_counts_equal(source_type(op), result_type(op)) &&
         vector_replace_with_unary(rewriter, op, &vector_broadcast, source_of(op));
}

// insert(splat(a), splat(a)) -> splat(a)
static bool insert_into_splat(Rewriter *rewriter, Op *op) {
  Value *scalar = vector_splat_source(source_of(op));
  return scalar && scalar == vector_splat_source(dest_of(op)) &&
         vector_replace_with_unary(rewriter, op, &vector_broadcast, scalar);
}

// Appends the insertions that end in `op`, last first. Returns whether they are static, serve only each other, and
// together insert at least `count` elements.
static bool collect_chain(Op *op, int64_t count, OpVec *chain) {
  if (next_insertion(op)) return false;
  for (Op *insert = op; insert; insert = value_op_if(dest_of(insert), &vector_insert)) {
    if (!position_is_plain(insert) || (insert != op && !value_has_one_use(op_result(insert, 0)))) return false;
    vec_push(chain, insert);
    if (count > 0) count -= vector_fixed_count(source_type(insert));
  }
  return count <= 0;
}

// Cuts the chain after the insertion with which every element is written. Returns whether there is one.
static bool trim_chain(OpVec *chain, int64_t count) {
  LOCAL_VEC(BoolVec, written);
  vec_resize(&written, (size_t)count);
  FOR_EACH(insert, *chain) {
    bool *first = written.items + vector_linearize(result_type(insert), numbers_of(insert));
    for (bool *flag = first + vector_fixed_count(source_type(insert)); flag-- != first; *flag = true) count -= !*flag;
    if (count) continue;
    chain->size = insert_index + 1;
    return true;
  }
  return false;
}

// A chain of insertions that writes every element -> from_elements
static bool insert_chain_to_elements(Rewriter *rewriter, Op *op) {
  Type *type = result_type(op);
  int64_t count = vector_fixed_count(type);
  LOCAL_VEC(OpVec, chain);
  if (count < 0 || count > OP_VALUE_LIMIT || !collect_chain(op, count, &chain) || !trim_chain(&chain, count))
    return false;
  LOCAL_VEC(ValueVec, elements);
  vec_resize(&elements, (size_t)count);
  while (chain.size) {
    Op *insert = vec_pop(&chain);
    Values part = values_slice(op_operands(insert), VECTOR_INSERTED, 1);
    if (type_is_vector(source_type(insert))) part = op_results(build(rewriter, &vector_to_elements, .operands = part));
    Value **first = elements.items + vector_linearize(type, numbers_of(insert));
    FOR_VALUES(element, part) first[element_index] = element;
  }
  return replace_with_new(rewriter, op, &vector_from_elements, .operands = values_of(elements), .types = TYPES(type));
}

const OpDef vector_insert = {
    .name = "vector.insert",
    .signature = "(valueToStore: Any, dest: T, dynamic_position: index...) -> (result: T) {static_position: I64Array}"
                 "where T: Vector",
    .format = "$valueToStore `,` $dest custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict `:` "
              "type($valueToStore) `into` type($dest)",
    .traits = PURE,
    .verify = verify_insert,
    .fold = fold_insert,
    .patterns = PATTERNS(insert_of_everything, insert_into_splat, insert_chain_to_elements),
};
