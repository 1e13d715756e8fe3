// Contractions, outer products and fused multiply-add.
#include "dialect/vector/internal.h"

static Attrs iterators_of(const Op *op) { return attr_items(op_attr(op, VECTOR_CONTRACT_ITERATOR_TYPES)); }
static AffineMap *map_of(const Op *op, size_t operand) {
  return attr_map_value(attr_items(op_attr(op, VECTOR_CONTRACT_INDEXING_MAPS)).items[operand]);
}

// The text has iterator types as strings.
static Attr *parse_iterators(Parser *p, const char *position, Attr *names) {
  if (!attr_is(names, ATTR_ARRAY)) {
    parse_error_at(p, position, "expected an array 'iterator_types'");
    return NULL;
  }
  LOCAL_VEC(AttrVec, iterators);
  FOR_EACH(name, attr_items(names)) {
    uint32_t value;
    if (!attr_is(name, ATTR_STRING) || !enum_lookup(vector_iterator_attr.enumeration, attr_str(name), &value)) {
      parse_error_at(p, position, "expected \"parallel\" or \"reduction\", found %T", name);
      return NULL;
    }
    vec_push(&iterators, attr_enum(p->context, &vector_iterator_attr, value));
  }
  return attr_array(p->context, iterators.span);
}

// contract ::= dictionary operands attr-dict `:` type `,` type `into` type
static bool parse_contract(Parser *p, ParsedOp *op) {
  const char *position = parser_position(p);
  Attr *traits = parse_attr(p);
  if (!traits) return false;
  if (!attr_is(traits, ATTR_DICTIONARY)) return parse_error_at(p, position, "expected a dictionary, found %T", traits);
  LOCAL_VEC(OperandNameVec, names);
  LOCAL_VEC(TypeVec, types);
  if (!parse_operands(p, &names) || !parse_attr_dict(p, op) || !parse_expect(p, ":") || !parse_types(p, &types) ||
      !parse_expect(p, "into"))
    return false;
  Type *result = parse_type(p);
  if (!result) return false;
  types.size = MIN(types.size, VECTOR_ACC); // MLIR ignores any further ones
  vec_push(&types, result);
  vec_push(&op->types, result);
  if (!resolve_operands(p, names.span, types.span, &op->operands)) return false;
  FOR_EACH(entry, attr_entries(traits))
    if (!str_is(attr_str(entry.name), "iterator_types")) vec_push(&op->named, entry);
  op->attrs.items[VECTOR_CONTRACT_ITERATOR_TYPES] =
      parse_iterators(p, position, attr_lookup(traits, str("iterator_types")));
  return parser_ok(p);
}

static void print_contract(Printer *p, Op *op) {
  print(p, " {indexing_maps = %T, iterator_types = [", op_attr(op, VECTOR_CONTRACT_INDEXING_MAPS));
  FOR_EACH(iterator, iterators_of(op))
    print(p, iterator_index ? ", \"%s\"" : "\"%s\"", enum_name(iterator->def->enumeration, attr_enum_value(iterator)));
  print(p, "], kind = %T} %R", op_attr(op, VECTOR_CONTRACT_KIND), op_operands(op));
  print_attr_dict(p, op, ALL_SLOTS);
  print(p, " : %Y into %T", values_slice(op_operands(op), 0, VECTOR_ACC), result_type(op));
}

// What the operands say about one loop.
typedef struct Loop {
  int64_t size;
  bool scalable;
  uint8_t users, scalable_users; // a bit per operand that it indexes
} Loop;

typedef VEC(Loop) LoopVec;

// Checks the map of an operand, and adds what it says about the loops.
static bool measure_loops(Op *op, size_t operand, LoopVec *loops) {
  AffineMap *map = map_of(op, operand);
  Type *type = op_operand_type(op, operand);
  if (affine_symbol_count(map) || affine_dim_count(map) != loops->size || affine_map_results(map).size != rank_of(type))
    return op_error(op, "needs map #%zu to take %zu dimensions, no symbols, and index %T", operand, loops->size, type);
  if (!affine_map_is_projected_permutation(map, false))
    return op_error(op, "needs map #%zu to give distinct dimensions only", operand);
  FOR_EACH(dim, affine_map_results(map)) {
    Loop *loop = &loops->items[affine_position(dim)];
    if (loop->users && loop->size != type_dim(type, dim_index))
      return op_error(op, "gives loop %T the sizes %ld and %ld", dim, loop->size, type_dim(type, dim_index));
    loop->size = type_dim(type, dim_index);
    loop->scalable |= operand != VECTOR_ACC && dim_is_scalable(type, dim_index);
    loop->scalable_users |= dim_is_scalable(type, dim_index) << operand;
    loop->users |= 1 << operand;
  }
  return true;
}

static bool measure_all_loops(Op *op, LoopVec *loops) {
  vec_resize(loops, iterators_of(op).size);
  return measure_loops(op, VECTOR_LHS, loops) && measure_loops(op, VECTOR_RHS, loops) &&
         measure_loops(op, VECTOR_ACC, loops);
}

static bool verify_contract(Op *op) {
  enum { INPUTS = 1 << VECTOR_LHS | 1 << VECTOR_RHS };
  Type *element = type_element(source_type(op));
  if (element != type_element(op_operand_type(op, VECTOR_RHS)))
    return op_error(op, "needs inputs with the same element type");
  if (type_signedness(element) != SIGNLESS) return op_error(op, "takes signless integers only, not %T", element);
  if (type_is_shaped(result_type(op)) && !type_is_vector(result_type(op)))
    return op_error(op, "gives a vector or a scalar, not %T", result_type(op));
  if (attr_items(op_attr(op, VECTOR_CONTRACT_INDEXING_MAPS)).size != 3)
    return op_error(op, "needs a map for each operand");
  LOCAL_VEC(LoopVec, loops);
  if (!measure_all_loops(op, &loops)) return false;
  size_t contracted = 0;
  FOR_EACH(loop, loops) {
    if (!(loop.users & INPUTS)) return op_error(op, "indexes neither input with loop d%zu", loop_index);
    contracted +=
        (loop.users & INPUTS) == INPUTS && attr_enum_value(iterators_of(op).items[loop_index]) == VECTOR_REDUCTION;
  }
  if (!contracted) return op_error(op, "needs a reduction loop that indexes both inputs");
  if (type_is_vector(result_type(op)) != (contracted < loops.size))
    return op_error(op, "gives a scalar exactly if it contracts every loop, so not %T", result_type(op));
  return vector_verify_result(op, op_operand_type(op, VECTOR_ACC)) &&
         vector_verify_kind(op, VECTOR_CONTRACT_KIND, type_element_or_self(result_type(op)));
}

bool vector_check_loops(Op *contract) {
  LOCAL_VEC(LoopVec, loops);
  measure_all_loops(contract, &loops);
  FOR_EACH(loop, loops) {
    if (loop.scalable_users && loop.scalable_users != loop.users)
      return op_error(contract, "is not lowered: loop d%zu has both a fixed and a scalable size", loop_index);
    bool is_reduced = attr_enum_value(iterators_of(contract).items[loop_index]) == VECTOR_REDUCTION;
    if (is_reduced && loop.users & 1 << VECTOR_ACC)
      return op_error(contract, "is not lowered: loop d%zu is reduced, but indexes the result", loop_index);
  }
  return true;
}

static Type *contract_mask_type(Op *op) {
  LOCAL_VEC(LoopVec, loops);
  measure_all_loops(op, &loops);
  LOCAL_DIMS(dims);
  FOR_EACH(loop, loops) dims_add(dims, loop.size, loop.scalable);
  return dims_vector(dims, type_bool(op_context(op)));
}

// contract(a, b, 0) + c -> contract(a, b, c)
bool vector_add_into_contraction(Rewriter *rewriter, Op *add) {
  for (size_t side = ARITH_LHS; side <= ARITH_RHS; side++) {
    Op *contract = value_op_if(op_operand(add, side), &vector_contract);
    if (!contract || attr_enum_value(op_attr(contract, VECTOR_CONTRACT_KIND)) != COMBINE_ADD) continue;
    Attr *acc = value_constant(op_operand(contract, VECTOR_ACC));
    if (!match_zero(acc) && !match_double(acc, 0)) continue;
    Op *sum = rewriter_clone(rewriter, contract, NULL);
    op_set_operand(sum, VECTOR_ACC, op_operand(add, ARITH_RHS - side));
    return rewriter_replace_with_op(rewriter, add, sum);
  }
  return false;
}

const OpDef vector_contract = {
    .name = "vector.contract",
    .signature = "(lhs: VectorND, rhs: VectorND, acc: Any) -> (result: Any)"
                 "{indexing_maps: Array<AffineMap>, iterator_types: Array<IteratorType>, kind: CombiningKind = add}",
    .traits = PURE,
    .verify = verify_contract,
    .parse = parse_contract,
    .print = print_contract,
    .models = MASKABLE(.mask_type = contract_mask_type),
};

// The first dimension of `lhs` by that of `rhs`, which may be a scalar.
static Type *product_type(Type *lhs, Type *rhs) {
  LOCAL_DIMS(dims);
  dims_copy(dims, lhs, 0);
  if (rank_of(rhs)) dims_copy(dims, rhs, 0);
  return dims_vector(dims, type_element(lhs));
}

// outerproduct ::= operands attr-dict `:` type `,` type
static bool parse_outerproduct(Parser *p, ParsedOp *op) {
  LOCAL_VEC(OperandNameVec, names);
  LOCAL_VEC(TypeVec, types);
  if (!parse_operands(p, &names) || !parse_attr_dict(p, op) || !parse_expect(p, ":") || !parse_types(p, &types))
    return false;
  if (names.size < 2 || types.size != 2 || !rank_of(types.items[VECTOR_LHS]))
    return parse_error_at(p, op->position, "expected two factors and their types, the first being a vector");
  vec_push(&op->types, product_type(types.items[VECTOR_LHS], types.items[VECTOR_RHS]));
  if (names.size > 2) vec_push(&types, op->types.items[0]);
  return resolve_operands(p, names.span, types.span, &op->operands);
}

// The kind matters only with an accumulator.
static void print_outerproduct(Printer *p, Op *op) {
  print(p, " %R", op_operands(op));
  print_attr_dict(p, op, op->operand_count > VECTOR_ACC ? 0 : SLOT(VECTOR_KIND));
  print(p, " : %Y", values_slice(op_operands(op), 0, VECTOR_ACC));
}

static bool verify_outerproduct(Op *op) {
  Type *lhs = source_type(op), *rhs = op_operand_type(op, VECTOR_RHS);
  if (rhs != type_element(lhs) && (rank_of(rhs) != 1 || type_element(rhs) != type_element(lhs)))
    return op_error(op, "multiplies %T by a row of its elements or by one, not by %T", lhs, rhs);
  if (rank_of(rhs) && dim_is_scalable(lhs, 0) && !dim_is_scalable(rhs, 0))
    return op_error(op, "needs its second factor to be scalable if the first is");
  return vector_verify_result(op, product_type(lhs, rhs)) && vector_verify_kind(op, VECTOR_KIND, type_element(lhs));
}

static Type *mask_like_result(Op *op) { return vector_mask_type(result_type(op)); }

const OpDef vector_outerproduct = {
    .name = "vector.outerproduct",
    .signature = "(lhs: Vector1D, rhs: Any, acc: T?) -> (result: T) {kind: CombiningKind = add} where T: VectorND",
    .traits = PURE,
    .verify = verify_outerproduct,
    .parse = parse_outerproduct,
    .print = print_outerproduct,
    .models = MASKABLE(.mask_type = mask_like_result),
};

const OpDef vector_fma = {
    .name = "vector.fma",
    .signature = "(lhs: T, rhs: T, acc: T) -> (result: T) where T: Vector<Float>",
    .format = "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)",
    .traits = PURE | ELEMENTWISE,
};
