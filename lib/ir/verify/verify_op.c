// Checks one op against its signature and its traits.
#include "ir/context/context.h"
#include "ir/control_flow.h"
#include "ir/symbol.h"
#include "ir/verify/verifier.h"

static const char *plural(size_t count) { return count == 1 ? "" : "s"; }

static bool verify_count(Op *op, size_t count, size_t declared, bool last_is_variadic, const char *noun) {
  size_t least = declared - last_is_variadic;
  if (count == least || (last_is_variadic && count > least)) return true;
  return op_error(op, "takes %s%zu %s%s, but has %zu", last_is_variadic ? "at least " : "", least, noun, plural(least),
                  count);
}

static bool verify_regions_and_successors(Op *op) {
  const OpInfo *info = op->info;
  size_t regions = info->regions.size, successors = info->successors.size;
  if (!verify_count(op, op_region_count(op), regions, regions && vec_last(&info->regions).arity, "region") ||
      !verify_count(op, op_successor_count(op), successors, successors && vec_last(&info->successors).arity,
                    "successor"))
    return false;
  for (size_t i = 0; i < op_successor_count(op); i++)
    if (!op_successor(op, i)) return op_error(op, "has lost successor #%zu, which was erased", i);
  for (size_t i = 0; i < op_region_count(op); i++) {
    const RegionSpec *spec = &info->regions.items[MIN(i, regions - 1)];
    const Region *region = op_region(op, i);
    if (spec->min_blocks && !region->first) return op_error(op, "needs a block in its region '%S'", spec->name);
    if ((spec->max_blocks == 1 || info->def->terminator) && region->first != region->last)
      return op_error(op, "can have only one block in its region '%S'", spec->name);
  }
  return true;
}

COLD static bool report_groups(Op *op, const ValueSpecs *specs, size_t total, const char *noun) {
  size_t fixed = specs->size - specs->variadic_count;
  if (specs->segment_slot != NO_SLOT)
    return op_error(op, "has %zu %s%s, which %T does not divide into its %zu groups", total, noun, plural(total),
                    op->slots[specs->segment_slot], specs->size);
  if (!specs->variadic_count || total < fixed)
    return verify_count(op, total, fixed + !!specs->variadic_count, specs->variadic_count, noun);
  return op_error(op, "has %zu %ss, which do not fit its signature %s", total, noun, op_def(op)->signature);
}

static bool verify_attrs(Op *op, Type **variables) {
  for (size_t slot = 0; slot < op->slot_count; slot++) {
    AttrSpec *spec = &op->info->attrs.items[slot];
    Attr *attr = op->slots[slot];
    if (!attr && spec->is_optional) continue;
    if (!attr) return op_error(op, "needs the attribute '%S'", attr_str(spec->name));
    if (attr != atomic_load_explicit(&spec->last_accepted, memory_order_relaxed)) {
      if (!attr_spec_accepts(spec, attr))
        return op_error(op, "needs its attribute '%S' to be %S, but it is %T", attr_str(spec->name), spec->text, attr);
      if (spec->binds == NO_VARIABLE) atomic_store_explicit(&spec->last_accepted, attr, memory_order_relaxed);
    }
    if (spec->binds != NO_VARIABLE) variables[spec->binds] = attr_type(attr);
  }
  return true;
}

COLD static bool report_type(Op *op, const ValueSpec *spec, bool is_result, Type *type, Type *expected) {
  const char *noun = is_result ? "result" : "operand";
  if (expected)
    return op_error(op, "needs its %s '%S' to have type '%T', but it has '%T'", noun, spec->name, expected, type);
  return op_error(op, "needs its %s '%S' to be %S, but it has type '%T'", noun, spec->name, spec->text, type);
}

// Constraints that mention variables wait for a second round, in which all are bound.
typedef enum Round { BIND_AND_CHECK_CLOSED, CHECK_OPEN } Round;

static inline bool verify_type(Op *op, ValueSpec *spec, bool is_result, Type *type, Type **variables, Round round) {
  if (round == CHECK_OPEN)
    return spec->is_closed || type_expr_accepts(spec->constraint, type, variables) ||
           report_type(op, spec, is_result, type, type_expr_resolve(spec->constraint, variables));
  if (spec->is_closed && type != atomic_load_explicit(&spec->last_accepted, memory_order_relaxed)) {
    if (!type_expr_accepts(spec->constraint, type, NULL)) return report_type(op, spec, is_result, type, NULL);
    atomic_store_explicit(&spec->last_accepted, type, memory_order_relaxed);
  }
  if (spec->binds == NO_VARIABLE) return true;
  if (!variables[spec->binds]) variables[spec->binds] = type;
  return variables[spec->binds] == type || report_type(op, spec, is_result, type, variables[spec->binds]);
}

static ALWAYS_INLINE bool verify_types(Op *op, bool is_result, Type **variables, Round round) {
  const ValueSpecs *specs = is_result ? &op->info->results : &op->info->operands;
  size_t total = is_result ? op->result_count : op->operand_count;
  for (size_t group = 0, at = 0; group < specs->size; group++)
    for (size_t end = at + group_size(specs, group, total, op->slots); at < end; at++) {
      Type *type = is_result ? op_result_type(op, at) : op_operand_type(op, at);
      if (!verify_type(op, &specs->items[group], is_result, type, variables, round)) return false;
    }
  return true;
}

bool op_verify_signature(Op *op) {
  const OpInfo *info = op->info;
  for (size_t i = 0; i < op->operand_count; i++)
    if (!op_operand(op, i)) return op_error(op, "has lost operand #%zu, which was erased", i);
  if (op_has(op, UNREGISTERED)) return true;
  if ((op->flags & OP_HAS_TAIL || info->regions.size || info->successors.size) && !verify_regions_and_successors(op))
    return false;
  Type *variables[VARIABLE_LIMIT] = {0};
  if (!verify_attrs(op, variables)) return false;
  if (!groups_fit(&info->operands, op->operand_count, op->slots))
    return report_groups(op, &info->operands, op->operand_count, "operand");
  if (!groups_fit(&info->results, op->result_count, op->slots))
    return report_groups(op, &info->results, op->result_count, "result");
  if (!verify_types(op, false, variables, BIND_AND_CHECK_CLOSED) ||
      !verify_types(op, true, variables, BIND_AND_CHECK_CLOSED))
    return false;
  return !info->has_open_constraints ||
         (verify_types(op, false, variables, CHECK_OPEN) && verify_types(op, true, variables, CHECK_OPEN));
}

// The operands, then the results, as one list.
static size_t value_count(const Op *op) { return (size_t)op->operand_count + op->result_count; }
static Type *type_at(const Op *op, size_t index) {
  return index < op->operand_count ? op_operand_type(op, index) : op_result_type(op, index - op->operand_count);
}

static bool same_scalable_dims(Type *a, Type *b) {
  if (!type_is_vector(a) || !type_is_vector(b)) return !type_is_scalable(a) && !type_is_scalable(b);
  return mem_equal(type_scalable_dims(a), type_scalable_dims(b), type_rank(a));
}

// Checks the shaped types among the values against each other and, unless `skips_scalars`, that none is a scalar.
static bool verify_shapes(Op *op, bool skips_scalars) {
  for (size_t i = 1; i < value_count(op); i++)
    for (size_t j = i; j-- && type_at(op, i) != type_at(op, j);) {
      Type *a = type_at(op, j), *b = type_at(op, i);
      if (skips_scalars && (!type_is_shaped(a) || !type_is_shaped(b))) continue;
      bool kinds_agree = !skips_scalars || a->kind == b->kind;
      if (!kinds_agree || !type_shapes_compatible(a, b) || !same_scalable_dims(a, b))
        return op_error(op, "needs one shape for its operands and results, but has '%T' and '%T'", a, b);
    }
  return true;
}

static bool verify_elementwise(Op *op) {
  size_t shaped_operands = 0, shaped_results = 0;
  for (size_t i = 0; i < op->operand_count; i++) shaped_operands += type_is_shaped(op_operand_type(op, i));
  for (size_t i = 0; i < op->result_count; i++) shaped_results += type_is_shaped(op_result_type(op, i));
  if (!shaped_operands && !shaped_results) return true;
  if (!shaped_operands) return op_error(op, "has only scalar operands, so its results must be scalars too");
  if (shaped_results != op->result_count)
    return op_error(op, "has a shaped operand, so its results must be shaped too");
  return verify_shapes(op, true);
}

static bool verify_element_types(Op *op) {
  for (size_t i = 1; i < value_count(op); i++)
    if (type_element_or_self(type_at(op, i)) != type_element_or_self(type_at(op, 0)))
      return op_error(op, "needs one element type for its operands and results, but has '%T' and '%T'", type_at(op, 0),
                      type_at(op, i));
  return true;
}

static bool verify_parent(Op *op) {
  const OpDef *const *parents = op_def(op)->parents;
  for (size_t i = 0; parents[i]; i++)
    if (op_is(op_parent(op), parents[i])) return true;
  Diagnostic *error = diagnostic_begin_op_error(op, "must stand directly in '%s'", parents[0]->name);
  for (size_t i = 1; parents[i]; i++)
    diagnostic_append(error, "%s '%s'", parents[i + 1] ? "," : " or", parents[i]->name);
  return diagnostic_emit(error);
}

static bool verify_no_region_arguments(Op *op) {
  FOR_REGIONS(region, op) {
    if (region_args(region).size) return op_error(op, "takes no arguments in region #%zu", region_index(region));
  }
  return true;
}

static bool verify_traits(Op *op) {
  if (op_has(op, ELEMENTWISE) && !verify_elementwise(op)) return false;
  if (op_def(op)->parents && !verify_parent(op)) return false;
  if (!op_has(op, TERMINATOR | SAME_SHAPE | SAME_ELEMENT_TYPE | NO_REGION_ARGUMENTS | SYMBOL)) return true;
  if (op_has(op, TERMINATOR) && (op->next || !op->block))
    return op_error(op, "is a terminator, and must be the last op of a block");
  return (!op_has(op, SAME_SHAPE) || verify_shapes(op, false)) &&
         (!op_has(op, SAME_ELEMENT_TYPE) || verify_element_types(op)) &&
         (!op_has(op, NO_REGION_ARGUMENTS) || verify_no_region_arguments(op)) &&
         (!op_has(op, SYMBOL) || symbol_verify(op));
}

static bool verify_discardable(Op *op) {
  FOR_EACH(attr, attr_entries(op_discardables(op))) {
    Str prefix = str_before(attr_str(attr.name), '.');
    Dialect *dialect = prefix.size < attr.name->data_size ? context_find_dialect(op_context(op), prefix) : NULL;
    if (dialect && dialect->def->verify_attr && !dialect->def->verify_attr(op, attr)) return false;
  }
  return true;
}

static bool verify_unregistered(Op *op) {
  if (!op->info->dialect && op_context(op)->allows_unregistered) return true;
  Diagnostic *error = diagnostic_begin_op_error(op, "is unknown: ");
  op_info_explain_unknown(op_context(op), op_name(op), error);
  return diagnostic_emit(error);
}

// The one type of all its values, if it has just those that its signature names, and at least one result; else NULL.
static inline Type *uniform_type_of(const Op *op) {
  const OpInfo *info = op->info;
  if (op->result_count != 1 || info->results.size != 1 || op->operand_count != info->operands.size ||
      op->flags & OP_HAS_TAIL)
    return NULL;
  Type *type = op_result_type(op, 0);
  FOR_VALUES(operand, op_operands(op))
    if (!operand || value_type(operand) != type) return NULL;
  return type;
}

static bool attrs_bind_only(Op *op, Type *type) {
  for (size_t slot = 0; slot < op->slot_count; slot++) {
    const AttrSpec *spec = &op->info->attrs.items[slot];
    Attr *attr = op->slots[slot];
    if (!attr || (spec->binds != NO_VARIABLE && attr_type(attr) != type)) return false;
    if (attr != atomic_load_explicit(&spec->last_accepted, memory_order_relaxed) &&
        !(spec->binds != NO_VARIABLE && attr_spec_accepts(spec, attr)))
      return false;
  }
  return true;
}

static void remember_uniform_type(Op *op, Type *type) {
  OpInfo *info = (OpInfo *)op->info;
  if (info->operands.variadic_count || info->results.variadic_count || info->def->parents ||
      op_has(op, TERMINATOR | SYMBOL) || info->has_open_constraints)
    return;
  atomic_store_explicit(&info->uniform_type, type, memory_order_relaxed);
}

bool op_verify_alone(Op *op) {
  const OpDef *def = op_def(op);
  Type *uniform = uniform_type_of(op);
  if (uniform && uniform == atomic_load_explicit(&op->info->uniform_type, memory_order_relaxed) &&
      !op_discardables(op) && attrs_bind_only(op, uniform))
    return !def->verify || def->verify(op);
  if (!op_verify_signature(op) || (op_discardables(op) && !verify_discardable(op))) return false;
  if (op_has(op, UNREGISTERED)) return verify_unregistered(op);
  if (!verify_traits(op)) return false;
  if (uniform) remember_uniform_type(op, uniform);
  return (!def->verify || def->verify(op)) && (!op_successor_count(op) || !op_as_branch(op) || branch_verify(op));
}
