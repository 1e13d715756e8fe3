// Alias scopes of inlined code. What a function says about aliasing holds for one call, so each copy gets new scopes.
#include "dialect/llvm/internal.h"
#include "dialect/llvm/records.h"
#include "interfaces/select.h"
#include "ir/control_flow.h"
#include "ir/walk.h"
#include "rewrite/build.h"

// While a call is inlined, an `ssa.copy` with this attribute, the position, stands for each pointer argument.
#define TRACKED "llvm.inlined_argument"

typedef struct Scoping {
  Op *call;
  Map renewed; // scope or domain -> its copy
  ValueVec tracked;
  ValueVec distinct; // those of them that are `noalias`
  AttrVec scopes;    // one for each of those
} Scoping;

static bool is_noalias(const Op *function, size_t index) {
  return attr_lookup(function_attrs_at(function, FUNCTION_ARG_ATTRS, index), str("llvm.noalias"));
}

Value *llvm_track_argument(Rewriter *rewriter, Op *callee, size_t index, Value *value) {
  if (!op_attr(callee, FUNCTION_ARG_ATTRS) || !llvm_is_ptr(value_type(value))) return value;
  NamedAttr position = {attr_string(rewriter->context, str(TRACKED)), attr_index(rewriter->context, (int64_t)index)};
  return build_value(rewriter, &llvm_intr_ssa_copy, .operands = VALUES(value), .named = {&position, 1});
}

static Value *tracker_of(Value *argument, size_t index) {
  FOR_USES(use, argument) {
    Attr *position = attr_lookup(op_discardables(use_owner(use)), str(TRACKED));
    if (op_is(use_owner(use), &llvm_intr_ssa_copy) && position == attr_index(value_context(argument), (int64_t)index))
      return op_result(use_owner(use), 0);
  }
  return NULL;
}

static Attr *new_identity(Context *context) { return attr_distinct(attr_unit(context)); }

static void *renew(Term *part, void *user) {
  Scoping *self = user;
  Attr *record = (Attr *)part;
  if (!is_record(record, ALIAS_SCOPE) && !is_record(record, ALIAS_SCOPE_DOMAIN)) return NULL;
  Attr *copy = map_get(&self->renewed, record);
  if (copy) return copy;
  copy = is_record(record, ALIAS_SCOPE)
             ? record_with(record, "domain", renew((Term *)record_field(record, "domain"), self))
             : record;
  copy = record_with(copy, "id", new_identity(record->context));
  map_put(&self->renewed, record, copy);
  return copy;
}

static void append_to(Op *op, const char *name, Attrs added) {
  int slot = op_info_slot(op->info, str(name));
  if (slot == NO_SLOT || !added.size) return;
  LOCAL_VEC(AttrVec, items);
  if (op_attr(op, slot)) vec_append(&items, attr_items(op_attr(op, slot)));
  vec_append(&items, added);
  op_set_attr(op, slot, attr_array(op_context(op), items.span));
}

static bool push_incoming(Value *argument, ValueVec *pending) {
  FOR_USES(edge, value_block(argument)) {
    const BranchInterface *branch = op_as_branch(use_owner(edge));
    if (!branch) return false;
    vec_push(pending, values_at(branch->operands(use_owner(edge), use_successor_index(edge)), value_index(argument)));
  }
  return value_block(argument)->first_use;
}

// Finds all that the op's pointers may be based on. Fails if that is not known.
static bool find_bases(const Scoping *self, Op *op, Map *seen, bool *has_other_base) {
  LOCAL_VEC(ValueVec, pending);
  FOR_VALUES(operand, values_slice(op_operands(op), op_is(op, &llvm_store),
                                   op_is(op, &llvm_call) || llvm_is_intrinsic(op) ? op->operand_count : 1))
    if (llvm_is_ptr(value_type(operand))) vec_push(&pending, operand);
  while (pending.size) {
    Value *pointer = vec_pop(&pending);
    Op *source = value_op(pointer);
    if (!map_add(seen, pointer) || values_find(values_of(self->distinct), pointer) >= 0) continue;
    if (op_is(source, &llvm_getelementptr) || op_is(source, &llvm_addrspacecast))
      vec_push(&pending, op_operand(source, 0));
    else if (op_is_selection(source))
      values_append(&pending, select_choices(source));
    else if (op_is(source, &llvm_alloca) || op_is(source, &llvm_addressof) ||
             values_find(values_of(self->tracked), pointer) >= 0)
      *has_other_base = true;
    else if (source ? !op_has(source, CONSTANT_LIKE) : !push_incoming(pointer, &pending))
      return false;
  }
  return true;
}

// An access is in the scopes of the `noalias` arguments that it is based on, and aliases none of the others.
static void add_argument_scopes(const Scoping *self, Op *op) {
  LOCAL_MAP(bases);
  bool has_other_base = op_is(op, &llvm_call);
  if (!self->distinct.size || !find_bases(self, op, &bases, &has_other_base)) return;
  FOR_EACH(argument, self->distinct) {
    bool is_base = map_has(&bases, argument);
    if (!is_base || !has_other_base)
      append_to(op, is_base ? "alias_scopes" : "noalias_scopes", ATTRS(self->scopes.items[argument_index]));
  }
}

static WalkResult scope_op(Op *op, void *user) {
  static const char *const lists[] = {"alias_scopes", "noalias_scopes", "access_groups"};
  Scoping *self = user;
  bool accesses = op_info_slot(op->info, str(lists[0])) != NO_SLOT;
  if (!accesses && !op_is(op, &llvm_intr_experimental_noalias_scope_decl)) return WALK_ADVANCE;
  FOR_EACH(attr, op_slots(op))
    if (attr) op_set_attr(op, attr_index, term_replace(attr, 0, renew, self));
  if (accesses) add_argument_scopes(self, op);
  for (size_t i = 0; i < COUNT(lists); i++) {
    Attr *of_call = op_attr_named(self->call, str(lists[i]));
    if (of_call) append_to(op, lists[i], attr_items(of_call));
  }
  return WALK_ADVANCE;
}

// The positions of the pointer arguments. Those of one value stand together, the last first, which is MLIR's order.
static void order_pointers(Values arguments, IntVec *positions) {
  FOR_VALUES(argument, arguments) {
    if (!llvm_is_ptr(value_type(argument)) || (size_t)values_find(arguments, argument) < argument_index) continue;
    for (size_t i = arguments.size; i-- > argument_index;)
      if (values_at(arguments, i) == argument) vec_push(positions, (int64_t)i);
  }
}

static void declare_scopes(Scoping *self, Rewriter *rewriter, Op *callee) {
  Context *context = rewriter->context;
  Attr *domain = NULL;
  Values arguments = llvm_call_arguments(self->call);
  LOCAL_VEC(IntVec, positions);
  if (op_attr(callee, FUNCTION_ARG_ATTRS)) order_pointers(arguments, &positions);
  FOR_EACH(position, positions) {
    Value *tracker = tracker_of(values_at(arguments, (size_t)position), (size_t)position);
    if (tracker) vec_push(&self->tracked, tracker);
    if (!tracker || !is_noalias(callee, (size_t)position)) continue;
    if (!domain) domain = record_get(context, ALIAS_SCOPE_DOMAIN, ATTRS(new_identity(context), symbol_name(callee)));
    vec_push(&self->distinct, tracker);
    vec_push(&self->scopes, record_get(context, ALIAS_SCOPE, ATTRS(new_identity(context), domain)));
    build(WITH_LOC(rewriter, op_loc(self->call)), &llvm_intr_experimental_noalias_scope_decl,
          .attrs = ATTRS(vec_last(&self->scopes)));
  }
}

void llvm_scope_inlined_body(Rewriter *rewriter, Op *call, Op *callee, Region *body) {
  Scoping self = {.call = call};
  declare_scopes(&self, rewriter, callee);
  region_walk(body, PRE_ORDER, scope_op, &self);
  FOR_EACH(tracker, self.tracked) rewriter_replace(rewriter, value_op(tracker), op_operands(value_op(tracker)));
  map_free(&self.renewed);
  vec_free(&self.tracked);
  vec_free(&self.distinct);
  vec_free(&self.scopes);
}
