// Calls what foreign ops tell the analyses, and checks it.
#include "foreign/analysis_models.h"
#include "analysis/facts.h"
#include "ir/fold.h"

#define MODEL_OF(Foreign, op, Methods) ((const Foreign *)op_model(op, Methods))

static void refuse(Op *op, const char *problem) {
  op_error(op, "%s", problem);
  diagnostic_count_misuse();
}

static Value *source(Op *op, size_t result) {
  Value *viewed = unwrap(CALL(MODEL_OF(ForeignView, op, ViewInterface)->closure, wrap(op_result(op, result))));
  if (!viewed || values_find(op_operands(op), viewed) >= 0) return viewed;
  refuse(op, "says that it views a value that is not its operand");
  return NULL;
}

ForeignView *foreign_view(ForeignOp *op) {
  return FOREIGN_MODEL(op, ForeignView, ViewInterface, &(ViewInterface){.source = source});
}

static Values choices(Op *op) {
  size_t first = MODEL_OF(ForeignSelection, op, SelectInterface)->first_choice;
  bool is_selection = op->result_count == 1 && first < op->operand_count;
  for (size_t i = first; is_selection && i < op->operand_count; i++)
    is_selection = op_operand_type(op, i) == op_result_type(op, 0);
  if (is_selection) return values_skip(op_operands(op), first);
  refuse(op, "is a selection, but lacks one result or choices of its type");
  return (Values){0};
}

ForeignSelection *foreign_selection(ForeignOp *op) {
  return FOREIGN_MODEL(op, ForeignSelection, SelectInterface, &(SelectInterface){choices});
}

static uint64_t bytes(Op *op) {
  if (op->result_count != 1 || op_region_count(op)) return UNKNOWN_BYTES;
  FOR_VALUES(operand, op_operands(op))
    if (!value_constant(operand)) return UNKNOWN_BYTES;
  int64_t count = CALL(MODEL_OF(ForeignStackAllocation, op, StackAllocationInterface)->closure, wrap(op));
  if (count < -1) refuse(op, "says that it takes a negative number of bytes");
  return count < 0 ? UNKNOWN_BYTES : (uint64_t)count;
}

ForeignStackAllocation *foreign_stack_allocation(ForeignOp *op) {
  return FOREIGN_MODEL(op, ForeignStackAllocation, StackAllocationInterface, &(StackAllocationInterface){bytes});
}

// Integer ranges

MlircIntRange wrap_range(ValueRange range) {
  return (MlircIntRange){(int64_t)range.as_signed.least, (int64_t)range.as_signed.greatest,
                         (uint64_t)range.as_unsigned.least, (uint64_t)range.as_unsigned.greatest};
}

static ValueRange infer(RangeQuery *query, Op *op, Value *value) {
  LOCAL_VEC(VEC(MlircIntRange), operands);
  FOR_VALUES(operand, op_operands(op)) {
    ValueRange range = has_public_range(operand) ? query->of(query, operand) : ranges_any(WIDEST_RANGE);
    vec_push(&operands, wrap_range(range));
  }
  ValueRange any = ranges_of_type(value_type(value));
  MlircIntRange said = wrap_range(any);
  CALL(MODEL_OF(ForeignIntRange, op, IntRangeInterface)->closure, wrap(value), (intptr_t)operands.size, operands.items,
       &said);
  ValueRange range = {{said.signedMin, said.signedMax}, {said.unsignedMin, said.unsignedMax}, any.width};
  if (said.signedMin <= said.signedMax && said.unsignedMin <= said.unsignedMax && ranges_within(range, any))
    return ranges_meet(range, any);
  refuse(op, "gave a range that is empty or does not fit its type");
  return any;
}

ForeignIntRange *foreign_int_range(ForeignOp *op) {
  return FOREIGN_MODEL(op, ForeignIntRange, IntRangeInterface, &(IntRangeInterface){infer});
}

// Value bounds

bool is_quantity(Value *value, intptr_t dim) {
  Type *type = value_type(value);
  return dim == -1 ? type_has_range(type) : type_has_rank(type) && (size_t)dim < type_rank(type);
}

typedef struct Bounded {
  Facts *facts;
  Moment moment;
  Op *op;
  Linear variable;
} Bounded;

// What is wrong with a bound, or NULL.
static const char *bound_problem(Op *op, AffineMap *map, intptr_t count, const MlirValue *inputs,
                                 const intptr_t *dims) {
  if (!map || map->context != op_context(op)) return "gave a bound without a map of its context";
  if (count != (intptr_t)affine_dim_count(map) + affine_symbol_count(map) || (count && !inputs))
    return "gave a bound without a value for each input of its map";
  for (intptr_t i = 0; i < count; i++) {
    if (values_find(op_operands(op), unwrap(inputs[i])) < 0) return "gave a bound by a value that is not its operand";
    if (!is_quantity(unwrap(inputs[i]), dims ? dims[i] : -1))
      return "gave a bound by neither an integer nor a dimension";
  }
  return NULL;
}

static void add_bound(MlircBoundKind kind, MlirAffineMap map, intptr_t count, const MlirValue *values,
                      const intptr_t *dims, void *data) {
  const Bounded *self = data;
  const char *problem = (unsigned)kind > MlircBoundAtMost ? "gave a bound of no known kind"
                                                          : bound_problem(self->op, unwrap(map), count, values, dims);
  if (problem) {
    refuse(self->op, problem);
    return;
  }
  Constraints *system = &self->facts->system;
  AffineInputs inputs = {unwrap_values(count, values), affine_dim_count(unwrap(map)), dims};
  FOR_EACH(result, affine_map_results(unwrap(map))) {
    Linear bound = facts_apply(self->facts, self->moment, result, inputs);
    if (kind == MlircBoundEqual) constrain_equal(system, self->variable, bound);
    if (kind == MlircBoundAtLeast) constrain_below(system, bound, 0, self->variable);
    if (kind == MlircBoundAtMost) constrain_below(system, self->variable, 0, bound);
  }
}

static Linear ask_bounds(Bounded self, Value *value, intptr_t dim) {
  CALL(MODEL_OF(ForeignValueBounds, self.op, ValueBoundsInterface)->closure, wrap(value), dim, add_bound, &self);
  return self.variable;
}

static Linear of_value(Facts *facts, Moment moment, Op *op, Value *value) {
  return ask_bounds((Bounded){facts, moment, op, facts_in_range(facts, value)}, value, -1);
}

static Linear of_dim(Facts *facts, Moment moment, Op *op, Value *value, size_t dim) {
  return ask_bounds((Bounded){facts, moment, op, linear_variable(&facts->system)}, value, (intptr_t)dim);
}

ForeignValueBounds *foreign_value_bounds(ForeignOp *op) {
  return FOREIGN_MODEL(op, ForeignValueBounds, ValueBoundsInterface,
                       &(ValueBoundsInterface){.of_value = of_value, .of_dim = of_dim});
}
