// Evaluates IRDL constraints. Each constraint is a variable too: once it has accepted something, it accepts only that.
#include "dialect/irdl/constraints.h"

#include "support/stack.h"
#include "text/parametric.h"

typedef struct Checker {
  const Map *bases;
  Map bound;      // constraint -> attribute
  ValueVec trail; // the constraints in the order of binding
  size_t depth;
} Checker;

static void checker_free(Checker *checker) {
  map_free(&checker->bound);
  vec_free(&checker->trail);
}
#define LOCAL_CHECKER(name, of) CLEANUP(checker_free) Checker name = {.bases = (of)}

static bool accepts(Checker *checker, Value *constraint, Attr *attr);

static bool accepts_parameters(Checker *checker, Values constraints, Attrs parameters) {
  bool accepted = constraints.size == parameters.size;
  FOR_EACH(parameter, parameters)
    accepted = accepted && accepts(checker, values_at(constraints, parameter_index), parameter);
  return accepted;
}

// An alternative that fails leaves nothing bound.
static bool accepts_any_of(Checker *checker, Values alternatives, Attr *attr) {
  size_t mark = checker->trail.size;
  FOR_VALUES(alternative, alternatives) {
    if (accepts(checker, alternative, attr)) return true;
    while (checker->trail.size > mark) map_remove(&checker->bound, vec_pop(&checker->trail));
  }
  return false;
}

static bool evaluate(Checker *checker, Op *op, Attr *attr) {
  if (op_is(op, &irdl_is)) return attr == op_attr(op, IRDL_IS_EXPECTED);
  if (op_is(op, &irdl_any_of)) return accepts_any_of(checker, op_operands(op), attr);
  if (op_is(op, &irdl_base) || op_is(op, &irdl_parametric)) {
    Term *term = attr->kind == ATTR_TYPE ? (Term *)attr_type_value(attr) : (Term *)attr;
    const void *base = map_get(checker->bases, op);
    return (term_class(term) == base || term_class(attr) == base) &&
           (op_is(op, &irdl_base) || accepts_parameters(checker, op_operands(op), parameters_of(term)));
  }
  bool accepted = true; // irdl.all_of, or irdl.any, which has no operands
  FOR_VALUES(part, op_operands(op)) accepted = accepted && accepts(checker, part, attr);
  return accepted;
}

static bool accepts(Checker *checker, Value *constraint, Attr *attr) {
  Attr *known = map_get(&checker->bound, constraint);
  if (known) return known == attr;
  bool accepted = stack_allows(++checker->depth) && evaluate(checker, value_op(constraint), attr);
  checker->depth--;
  if (!accepted) return false;
  map_put(&checker->bound, constraint, attr);
  vec_push(&checker->trail, constraint);
  return true;
}

static Values constraints_of(Op *list) { return list ? op_operands(list) : (Values){0}; }

bool irdl_check_parameters(Op *definition, const Map *bases, Loc loc, Attrs parameters) {
  LOCAL_CHECKER(checker, bases);
  Op *list = irdl_child(definition, &irdl_parameters);
  FOR_VALUES(constraint, constraints_of(list)) {
    Attr *parameter = parameters.items[constraint_index];
    if (!accepts(&checker, constraint, parameter))
      return error_at(loc, "%T does not meet the constraint on the parameter %T of %T", parameter,
                      attr_items(op_attr(list, IRDL_NAMES)).items[constraint_index], symbol_name(definition));
  }
  return true;
}

static bool check_attributes(Checker *checker, Op *list, Op *op) {
  FOR_VALUES(constraint, constraints_of(list)) {
    Attr *name = attr_items(op_attr(list, IRDL_NAMES)).items[constraint_index],
         *attr = op_attr_named(op, attr_str(name));
    if (!attr) return op_error(op, "needs the attribute %T", name);
    if (!accepts(checker, constraint, attr))
      return op_error(op, "has %T for the attribute %T, which does not meet its constraint", attr, name);
  }
  return true;
}

// With several optional or variadic entries, the discardable attribute `segments` gives the sizes.
static bool check_values(Checker *checker, Op *list, Op *op, Values values, const char *noun, const char *segments) {
  Values constraints = constraints_of(list);
  LOCAL_ARENA(arena);
  ValueSpecs specs = {ARENA_NEW(&arena, ValueSpec, constraints.size), constraints.size, 0, NO_SLOT};
  for (size_t i = 0; i < specs.size; i++) {
    specs.items[i].arity = (Arity)attr_items(op_attr(list, IRDL_VARIADICITY)).items[i]->tag;
    specs.variadic_count += specs.items[i].arity != ARITY_ONE;
  }
  if (specs.variadic_count > 1) specs.segment_slot = 0;
  Attr *sizes = op_attr_named(op, str(segments));
  if (!groups_fit(&specs, values.size, &sizes))
    return op_error(op,
                    specs.variadic_count > 1 ? "has %u %ss, which its '%s' must divide as its definition says"
                                             : "cannot have %u %ss",
                    values.size, noun, segments);
  for (size_t group = 0, at = 0; group < specs.size; group++)
    for (size_t end = at + group_size(&specs, group, values.size, &sizes); at < end; at++)
      if (!accepts(checker, values_at(constraints, group), attr_of_type(values_type(values, at))))
        return op_error(op, "has type '%T' for %s #%zu, which does not meet its constraint", values_type(values, at),
                        noun, at);
  return true;
}

static bool check_region(Checker *checker, Op *constraint, Op *op, Region *region) {
  int64_t blocks = 0;
  FOR_BLOCKS(block, region) blocks++;
  Attr *size = op_attr(constraint, IRDL_REGION_NUMBER_OF_BLOCKS);
  if (size && attr_int_value(size) != blocks)
    return op_error(op, "needs %ld blocks in region #%zu, but has %ld", attr_int_value(size), region_index(region),
                    blocks);
  LOCAL_VEC(AttrVec, types);
  FOR_VALUES(argument, region_args(region)) vec_push(&types, attr_of_type(value_type(argument)));
  return !op_attr(constraint, IRDL_REGION_CONSTRAINED_ARGUMENTS) ||
         accepts_parameters(checker, op_operands(constraint), types.span) ||
         op_error(op, "has arguments in region #%zu that do not meet their constraints", region_index(region));
}

bool irdl_check_op(Op *definition, const Map *bases, Op *op) {
  LOCAL_CHECKER(checker, bases);
  if (!check_attributes(&checker, irdl_child(definition, &irdl_attributes), op) ||
      !check_values(&checker, irdl_child(definition, &irdl_operands), op, op_operands(op), "operand",
                    "operandSegmentSizes") ||
      !check_values(&checker, irdl_child(definition, &irdl_results), op, op_results(op), "result",
                    "resultSegmentSizes"))
    return false;
  Values regions = constraints_of(irdl_child(definition, &irdl_regions));
  if (regions.size != op_region_count(op))
    return op_error(op, "takes %u regions, but has %zu", regions.size, op_region_count(op));
  FOR_VALUES(constraint, regions) {
    if (!check_region(&checker, value_op(constraint), op, op_region(op, constraint_index))) return false;
  }
  return true;
}
