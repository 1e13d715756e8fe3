// Branches, region edges, calls and loops of foreign ops, which declare them by naming parts of their signatures.
#include "foreign/foreign.h"

static Values operands_of(Op *op, PartName part) {
  return part.name.size ? op_group(op, part.index) : values_slice(op_operands(op), 0, 0);
}

static ValueOrAttr value_of(Op *op, PartName part) {
  if (part.kind == MlircPartAttribute) return (ValueOrAttr){.attr = op_attr(op, part.index)};
  return (ValueOrAttr){.value = op_group_value(op, part.index)};
}

static bool can_take(Op *op, Op *from, intptr_t to, Attr *const *constants) {
  return !constants || !foreign(op)->can_take.call ||
         CALL(foreign(op)->can_take, wrap(from), to, (const MlirAttribute *)constants);
}

// Branches

static Values branch_operands(Op *op, size_t successor) {
  return operands_of(op, foreign(op)->branch_operands.items[successor]);
}

static void set_branch_operands(Op *op, size_t successor, Values values) {
  op_set_group(op, foreign(op)->branch_operands.items[successor].index, values);
}

static Block *taken_successor(Op *op, Attr *const *constants) {
  Block *taken = NULL;
  for (size_t i = 0; i < op_successor_count(op); i++) {
    if (!can_take(op, op, (intptr_t)i, constants)) continue;
    if (taken) return NULL;
    taken = op_successor(op, i);
  }
  return taken;
}

const BranchInterface foreign_branch = {
    .operands = branch_operands, .set_operands = set_branch_operands, .taken = taken_successor};

// Region edges

static bool leaves_from(const RegionEdge *edge, Op *from) {
  return from ? edge->from.name.size && edge->from.index == region_index(op_parent_region(from))
              : !edge->from.name.size;
}

static Region *target_of(Op *op, const RegionEdge *edge) {
  return edge->to.name.size && op_body(op, edge->to.index) ? op_region(op, edge->to.index) : NULL;
}

static void flow_successors(Op *op, Op *from, Attr *const *constants, RegionVec *targets) {
  FOR_EACH(edge, foreign(op)->edges) {
    if (leaves_from(&edge, from) &&
        can_take(op, from ? from : op, edge.to.name.size ? (intptr_t)edge.to.index : -1, constants))
      vec_push(targets, target_of(op, &edge));
  }
}

// A terminator that lacks the named operands passes all that it has.
static Values passed_along(Op *op, Op *from, Region *to) {
  MlircPartKind kind;
  size_t group;
  FOR_EACH(edge, foreign(op)->edges) {
    if (!leaves_from(&edge, from) || target_of(op, &edge) != to) continue;
    if (find_part((from ? from : op)->info, edge.passed, &kind, &group) && kind == MlircPartOperand)
      return op_group(from ? from : op, group);
  }
  return from ? op_operands(from) : values_slice(op_operands(op), 0, 0);
}

static Values received_by(Op *op, Region *to) {
  FOR_EACH(edge, foreign(op)->edges) {
    if (to && target_of(op, &edge) == to) return values_skip(region_args(to), MIN(edge.skipped, region_args(to).size));
  }
  return to ? region_args(to) : op_results(op);
}

const RegionFlowInterface foreign_region_flow = {
    .successors = flow_successors, .passed = passed_along, .received = received_by};

// Calls

static ValueOrAttr callee_of(Op *op) { return value_of(op, foreign(op)->callee); }
static Values arguments_of(Op *op) { return operands_of(op, foreign(op)->arguments); }

const CallInterface foreign_call = {callee_of, arguments_of};

static Region *body_of(Op *op) {
  return op_body(op, foreign(op)->body.index) ? op_region(op, foreign(op)->body.index) : NULL;
}

static Type *type_of(Op *op) { return attr_type_value(op_attr(op, foreign(op)->type.index)); }

const CallableInterface foreign_callable = {.body = body_of, .type = type_of};

// Loops

static bool is_counted(Op *op) { return foreign(op)->lower.name.size && region_args(op_region(op, 0)).size; }
static Values loop_inits(Op *op) { return operands_of(op, foreign(op)->inits); }
static Values loop_carried(Op *op) { return values_skip(region_args(op_region(op, 0)), is_counted(op)); }

static Values loop_yielded(Op *op) {
  Op *terminator = op_body(op, 0) ? block_terminator(op_body(op, 0)) : NULL;
  return terminator ? op_operands(terminator) : (Values){0};
}

static void loop_bounds(Op *op, LoopBoundsVec *bounds) {
  const ForeignOp *def = foreign(op);
  if (is_counted(op))
    vec_push(bounds, (LoopBounds){block_arg(op_body(op, 0), 0), value_of(op, def->lower), value_of(op, def->upper),
                                  value_of(op, def->step)});
}

static void add_loop_body(Op *op) {
  ValueOrAttr lower = foreign(op)->lower.name.size ? value_of(op, foreign(op)->lower) : (ValueOrAttr){0};
  Type *induction = lower.value ? value_type(lower.value) : lower.attr ? attr_type(lower.attr) : NULL;
  LOCAL_VEC(TypeVec, types);
  if (induction) vec_push(&types, induction);
  values_append_types(&types, loop_inits(op));
  region_add_block(op_region(op, 0), types.span, op_loc(op));
}

const LoopInterface foreign_loop = {
    .bounds = loop_bounds, .inits = loop_inits, .carried = loop_carried, .yielded = loop_yielded};

// Resolving the names

static bool resolve_branch(ForeignOp *op, const OpInfo *info) {
  if (op->branch_operands.size != info->successors.size || (info->successors.size && vec_last(&info->successors).arity))
    return error_at(loc_unknown(info->context), "'%s' must name operands for each successor, and have no variadic ones",
                    op->def.name);
  for (size_t i = 0; i < op->branch_operands.size; i++)
    if (!foreign_resolve_part(info, &op->branch_operands.items[i], OPERANDS, "the variadic operands of a successor"))
      return false;
  return true;
}

static bool resolve_edge(RegionEdge *edge, const OpInfo *info) {
  return foreign_resolve_part(info, &edge->from, ONE_REGION | NOTHING_AT_ALL, "a region") &&
         foreign_resolve_part(info, &edge->to, ONE_REGION | NOTHING_AT_ALL, "a region") &&
         (edge->from.name.size || foreign_resolve_part(info, &(PartName){.name = edge->passed},
                                                       ONE_OPERAND | OPERANDS | NOTHING_AT_ALL, "operands"));
}

static bool resolve_callable(ForeignOp *op, const OpInfo *info) {
  if (!foreign_resolve_part(info, &op->body, ONE_REGION, "a body") ||
      !foreign_resolve_part(info, &op->type, ONE_ATTRIBUTE, "a function type"))
    return false;
  return str_is(info->attrs.items[op->type.index].text, "Type<Function>") ||
         foreign_resolve_part(info, &op->type, 0, "a function type");
}

static bool resolve_loop(ForeignOp *op, const OpInfo *info) {
  unsigned bound = op->lower.name.size ? ONE_OPERAND | ONE_ATTRIBUTE : NOTHING_AT_ALL;
  PartName body = {.name = info->regions.size ? info->regions.items[0].name : NO_STR};
  return foreign_resolve_part(info, &body, ONE_REGION, "the body of a loop") &&
         foreign_resolve_part(info, &op->lower, bound, "a bound") &&
         foreign_resolve_part(info, &op->upper, bound, "a bound") &&
         foreign_resolve_part(info, &op->step, bound, "a step") &&
         foreign_resolve_part(info, &op->inits, ONE_OPERAND | OPERANDS | NOTHING_AT_ALL, "initial values");
}

bool foreign_interfaces_finish(ForeignOp *op, const OpInfo *info) {
  if (op_info_find_model(info, INTERFACE(LoopInterface))) op->def.add_blocks = add_loop_body;
  for (size_t i = 0; i < op->edges.size; i++)
    if (!resolve_edge(&op->edges.items[i], info)) return false;
  if (op_info_find_model(info, INTERFACE(CallInterface)) &&
      !(foreign_resolve_part(info, &op->callee, ONE_OPERAND | ONE_ATTRIBUTE, "a callee") &&
        foreign_resolve_part(info, &op->arguments, ONE_OPERAND | OPERANDS | NOTHING_AT_ALL, "arguments")))
    return false;
  return (!op_info_find_model(info, INTERFACE(BranchInterface)) || resolve_branch(op, info)) &&
         (!op_info_find_model(info, INTERFACE(CallableInterface)) || op->is_function || resolve_callable(op, info)) &&
         (!op_info_find_model(info, INTERFACE(LoopInterface)) || resolve_loop(op, info));
}
