// Maps together with their operands: canonical operand lists, and composition with the ops that define them.
#include "dialect/affine/internal.h"
#include "rewrite/build.h"

// Composition can double an expression with each op, and each op of a chain holds all that it has composed. So
// expressions with more than so many operations stay apart. Divisions count for more, as they are slow to simplify.
enum { COMPOSITION_LIMIT = 128, DIVISION_WEIGHT = 4 };

void applied_map_init(AppliedMap *applied, AffineMap *map, Values operands) {
  applied->map = map;
  applied->operands = (ValueVec){.items = applied->storage, .capacity = COUNT(applied->storage), .borrowed = true};
  values_append(&applied->operands, operands);
}

AffineExpr *affine_input(AffineMap *map, size_t position) {
  unsigned dims = affine_dim_count(map);
  return position < dims ? affine_dim(map->context, (unsigned)position)
                         : affine_symbol(map->context, (unsigned)position - dims);
}

static bool is_semi_affine(AffineExpr *expr) {
  for (; affine_is_binary(expr); expr = affine_lhs(expr)) {
    bool has_symbolic_factor =
        affine_is_symbolic(affine_rhs(expr)) || (expr->kind == AFFINE_MUL && affine_is_symbolic(affine_lhs(expr)));
    if ((expr->kind != AFFINE_ADD && !has_symbolic_factor) || !is_semi_affine(affine_rhs(expr))) return false;
  }
  return true;
}

// The map with a new dimension in place of a symbol, or NULL if it is then not even semi-affine.
static AffineMap *with_symbol_as_dim(AffineMap *map, AffineExpr *symbol) {
  unsigned dims = affine_dim_count(map);
  map = affine_map_replace(map, symbol, affine_dim(map->context, dims), dims + 1, affine_symbol_count(map));
  FOR_EACH(result, affine_map_results(map))
    if (!is_semi_affine(result)) return NULL;
  return map;
}

bool affine_symbol_may_be_dim(AffineMap *map, AffineExpr *symbol) { return with_symbol_as_dim(map, symbol) != NULL; }

// Adds the operands of another map, and appends its results, in terms of the new inputs, to `results`.
static void add_inputs(AppliedMap *applied, AffineMap *map, Values operands, AffineExprVec *results) {
  unsigned dims = affine_dim_count(applied->map), symbols = affine_symbol_count(applied->map);
  unsigned more_dims = affine_dim_count(map), more_symbols = affine_symbol_count(map);
  FOR_EACH(result, affine_map_results(map)) {
    vec_push(results, affine_shift(affine_shift(result, AFFINE_DIM, more_dims, dims, 0), AFFINE_SYMBOL, more_symbols,
                                   symbols, 0));
  }
  FOR_VALUES(operand, operands)
    vec_insert(&applied->operands, operand_index < more_dims ? dims + operand_index : applied->operands.size, operand);
  applied->map = affine_map(map->context, dims + more_dims, symbols + more_symbols, affine_map_results(applied->map));
}

void applied_map_append(AppliedMap *applied, AffineMap *map, Values operands) {
  LOCAL_VEC(AffineExprVec, results);
  vec_append(&results, affine_map_results(applied->map));
  add_inputs(applied, map, operands, &results);
  applied->map = affine_map_with_results(applied->map, results.span);
}

// What becomes of an operand.
typedef enum Role { DROPPED, AS_DIM, AS_SYMBOL, AS_CONSTANT } Role;
typedef VEC(Role) RoleVec;

// Whether each operand stays what and where it is.
static bool keeps_roles(const AppliedMap *applied, const Role *roles, bool merges) {
  unsigned dims = affine_dim_count(applied->map);
  FOR_EACH(operand, applied->operands) {
    if (roles[operand_index] != (operand_index < dims ? AS_DIM : AS_SYMBOL)) return false;
    if (merges && values_find(values_array(applied->operands.items, operand_index), operand) >= 0) return false;
  }
  return true;
}

// Renumbers the inputs. Those that keep their role come before those that change to it.
static void assign_roles(AppliedMap *applied, const Role *roles, bool merges) {
  if (keeps_roles(applied, roles, merges)) return;
  Context *context = applied->map->context;
  size_t count = applied->operands.size, old_dims = affine_dim_count(applied->map), dims = 0;
  LOCAL_VEC(AffineExprVec, inputs);
  LOCAL_VEC(ValueVec, kept);
  vec_resize(&inputs, count);
  for (size_t i = 0; i < 2 * count; i++) {
    bool is_dim = i < count;
    size_t at = is_dim ? i : (i + old_dims) % count, start = is_dim ? 0 : dims;
    Value *operand = applied->operands.items[at];
    if (is_dim && roles[at] == AS_CONSTANT)
      inputs.items[at] = affine_constant(context, attr_int_value(value_constant(operand)));
    if (roles[at] != (is_dim ? AS_DIM : AS_SYMBOL)) continue;
    int64_t found = merges ? values_find(values_skip(values_of(kept), start), operand) : -1;
    unsigned position = (unsigned)(found < 0 ? kept.size - start : (size_t)found);
    if (found < 0) vec_push(&kept, operand);
    if (is_dim) dims = kept.size;
    inputs.items[at] = is_dim ? affine_dim(context, position) : affine_symbol(context, position);
  }
  applied->map = affine_map_substitute(applied->map, (AffineExprs){inputs.items, old_dims},
                                       (AffineExprs){inputs.items + old_dims, count - old_dims}, (unsigned)dims,
                                       (unsigned)(kept.size - dims));
  applied->operands.size = 0;
  vec_append(&applied->operands, kept);
}

// Gives each operand that is not NULL the role that it has.
static void present_roles(const AppliedMap *applied, RoleVec *roles) {
  FOR_EACH(operand, applied->operands) {
    vec_push(roles, !operand ? DROPPED : operand_index < affine_dim_count(applied->map) ? AS_DIM : AS_SYMBOL);
  }
}

void applied_map_merge_operands(AppliedMap *applied) {
  LOCAL_VEC(RoleVec, roles);
  present_roles(applied, &roles);
  assign_roles(applied, roles.items, true);
}

static Role natural_role(Value *operand, Role present) {
  Op *place = value_op(operand) ? value_op(operand) : value_block(operand)->first;
  Region *scope = place ? affine_scope(place) : NULL;
  if (affine_is_symbol(operand, scope)) return AS_SYMBOL;
  return present == AS_DIM || affine_is_dim(operand, scope) ? AS_DIM : AS_SYMBOL;
}

static void mark_inputs(AffineMap *map, AffineExpr *expr, Role *roles) {
  for (; affine_is_binary(expr); expr = affine_lhs(expr)) mark_inputs(map, affine_rhs(expr), roles);
  if (!affine_is_constant(expr))
    roles[affine_input_position(map, expr)] = expr->kind == AFFINE_DIM ? AS_DIM : AS_SYMBOL;
}

// A symbol stays one where a dimension cannot stand: in a divisor, or as the factor of a dimension.
static void keep_factors_symbolic(const AppliedMap *applied, Role *roles) {
  AffineMap *trial = applied->map;
  for (size_t i = affine_dim_count(applied->map); i < applied->operands.size; i++) {
    AffineMap *changed = roles[i] == AS_DIM ? with_symbol_as_dim(trial, affine_input(applied->map, i)) : trial;
    if (changed)
      trial = changed;
    else
      roles[i] = AS_SYMBOL;
  }
}

void applied_map_canonicalize(AppliedMap *applied) {
  LOCAL_VEC(RoleVec, roles);
  present_roles(applied, &roles);
  FOR_EACH(operand, applied->operands) roles.items[operand_index] = natural_role(operand, roles.items[operand_index]);
  keep_factors_symbolic(applied, roles.items);
  assign_roles(applied, roles.items, false);

  FOR_EACH(role, roles) roles.items[role_index] = DROPPED;
  FOR_EACH(result, affine_map_results(applied->map)) mark_inputs(applied->map, result, roles.items);
  FOR_EACH(operand, applied->operands) {
    if (roles.items[operand_index] == AS_SYMBOL && attr_is(value_constant(operand), ATTR_INTEGER))
      roles.items[operand_index] = AS_CONSTANT;
  }
  assign_roles(applied, roles.items, true);
}

// Takes the parts of `expr` from a budget, and says whether it lasts.
static bool spend(AffineExpr *expr, int64_t *budget) {
  for (; affine_is_binary(expr); expr = affine_lhs(expr)) {
    *budget -= expr->kind == AFFINE_ADD || expr->kind == AFFINE_MUL ? 1 : DIVISION_WEIGHT;
    if (*budget < 0 || !spend(affine_rhs(expr), budget)) return false;
  }
  return true;
}

// In a graph region, an op that comes before one of its operands may be part of a cycle.
static bool follows_its_operands(Op *op) {
  FOR_VALUES(operand, op_operands(op)) {
    Op *source = value_op(operand);
    if (source && source->block == op->block && !op_is_before(source, op)) return false;
  }
  return true;
}

static bool is_too_large(AffineExpr *expr) {
  int64_t budget = COMPOSITION_LIMIT;
  return !spend(expr, &budget);
}

static bool compose_apply(AppliedMap *applied, size_t position, Op *apply) {
  if (is_too_large(affine_map_results(affine_op_map(apply)).items[0])) return false;
  FOR_EACH(result, affine_map_results(applied->map))
    if (is_too_large(result)) return false;
  AffineExpr *variable = affine_input(applied->map, position);
  LOCAL_APPLIED_MAP(inner, affine_op_map(apply), op_operands(apply));
  applied_map_canonicalize(&inner);
  if (variable->kind == AFFINE_SYMBOL && affine_dim_count(inner.map) &&
      !affine_symbol_may_be_dim(applied->map, variable))
    return false;
  FOR_VALUES(symbol, values_skip(values_of(inner.operands), affine_dim_count(inner.map)))
    if (natural_role(symbol, AS_SYMBOL) == AS_DIM) return false;
  applied->operands.items[position] = NULL;
  LOCAL_VEC(AffineExprVec, result);
  add_inputs(applied, inner.map, values_of(inner.operands), &result);
  AffineMap *map = applied->map;
  applied->map = affine_map_replace(map, variable, result.items[0], affine_dim_count(map), affine_symbol_count(map));
  return true;
}

// Replaces `terms` by `whole` in each sum that has them all.
static AffineExpr *replace_terms(AffineExpr *expr, AffineExprs terms, AffineExpr *whole) {
  if (!affine_is_binary(expr)) return expr;
  if (expr->kind != AFFINE_ADD)
    return affine_binary(expr->kind, replace_terms(affine_lhs(expr), terms, whole),
                         replace_terms(affine_rhs(expr), terms, whole));
  LOCAL_VEC(AffineExprVec, summands);
  for (; expr->kind == AFFINE_ADD; expr = affine_lhs(expr)) vec_push(&summands, affine_rhs(expr));
  vec_push(&summands, expr);
  LOCAL_VEC(AffineExprVec, others);
  vec_append(&others, summands);
  FOR_EACH(term, terms) {
    size_t at = 0;
    while (at < others.size && others.items[at] != term) at++;
    if (at < others.size) vec_erase(&others, at);
  }
  bool has_all = others.size + terms.size == summands.size;
  AffineExprVec *rest = has_all ? &others : &summands;
  AffineExpr *sum = has_all ? whole : replace_terms(vec_pop(rest), terms, whole);
  while (rest->size) sum = affine_add(sum, replace_terms(vec_pop(rest), terms, whole));
  return sum;
}

// Appends each digit of a delinearization, as an input, times its stride. Fails if one is no input, or has no constant
// stride.
static bool weigh_digits(const AppliedMap *applied, Op *delinearize, AffineExprVec *terms) {
  Ints basis = attr_i64s(op_attr(delinearize, BASIS_STATIC));
  int64_t stride = 1;
  for (size_t digit = delinearize->result_count; digit--;) {
    size_t at = applied->operands.size;
    while (at && applied->operands.items[at - 1] != op_result(delinearize, digit)) at--;
    if (!at || stride == DYNAMIC) return false;
    vec_push(terms, affine_binary_int(AFFINE_MUL, affine_input(applied->map, at - 1), stride));
    if (digit) stride = size_mul(stride, basis.items[basis.size - terms->size]);
  }
  return true;
}

// a * 6 + b, where a, b = delinearize x into (_, 6) -> x
static bool compose_delinearization(AppliedMap *applied, Op *delinearize) {
  LOCAL_VEC(AffineExprVec, terms);
  if (delinearize->operand_count > 1 || !weigh_digits(applied, delinearize, &terms)) return false;
  AffineMap *map = applied->map;
  unsigned dims = affine_dim_count(map), symbols = affine_symbol_count(map);
  bool is_dim = true;
  FOR_EACH(term, terms) is_dim &= !affine_is_symbolic(term);
  AffineExpr *whole = is_dim ? affine_dim(map->context, dims) : affine_symbol(map->context, symbols);
  LOCAL_VEC(AffineExprVec, results);
  FOR_EACH(result, affine_map_results(map)) vec_push(&results, replace_terms(result, terms.span, whole));
  AffineMap *shorter = affine_map(map->context, dims + is_dim, symbols + !is_dim, results.span);
  if (!affine_map_uses(shorter, whole)) return false;
  applied->map = shorter;
  vec_insert(&applied->operands, is_dim ? dims : applied->operands.size, op_operand(delinearize, BASIS_INDICES));
  FOR_EACH(operand, applied->operands) {
    if (operand && value_op(operand) == delinearize && !affine_map_uses(shorter, affine_input(shorter, operand_index)))
      applied->operands.items[operand_index] = NULL;
  }
  return true;
}

// Composes the first operand that allows it, which leaves NULL in its place.
static bool compose_one(AppliedMap *applied) {
  FOR_EACH(operand, applied->operands) {
    Op *op = operand ? value_op(operand) : NULL;
    if (op_is(op, &affine_apply) && follows_its_operands(op) && compose_apply(applied, operand_index, op)) return true;
    if (op_is(op, &affine_delinearize_index) && value_index(operand) + 1 == op->result_count &&
        follows_its_operands(op) && compose_delinearization(applied, op))
      return true;
  }
  return false;
}

void applied_map_compose(AppliedMap *applied) {
  if (!applied->map->child_count) applied_map_canonicalize(applied);
  for (size_t steps = 0; steps < COMPOSITION_LIMIT && compose_one(applied);) steps++;
  LOCAL_VEC(RoleVec, roles);
  present_roles(applied, &roles);
  assign_roles(applied, roles.items, false);
  applied->map = affine_map_simplify(applied->map);
}

bool affine_simplify_op(Rewriter *rewriter, Op *op) {
  Values inputs = affine_op_inputs(op);
  LOCAL_APPLIED_MAP(applied, affine_op_map(op), inputs);
  applied_map_compose(&applied);
  applied_map_canonicalize(&applied);
  applied_map_use_ranges(&applied);
  if (applied_map_is(&applied, affine_op_map(op), inputs)) return false;
  LOCAL_VEC(ValueVec, operands);
  values_append(&operands, values_slice(op_operands(op), 0, op->operand_count - inputs.size));
  vec_append(&operands, applied.operands);
  LOCAL_VEC(AttrVec, attrs);
  vec_append(&attrs, op_slots(op));
  vec_last(&attrs) = attr_affine_map(applied.map);
  LOCAL_VEC(TypeVec, types);
  values_append_types(&types, op_results(op));
  return replace_with_new(rewriter, op, op_def(op), .operands = values_of(operands), .attrs = attrs.span,
                          .types = types.span);
}
