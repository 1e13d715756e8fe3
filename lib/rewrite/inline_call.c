// Inlines one call.
//
// First come the casts of arguments and results whose types differ, since only they can fail. The callee's body is then
// cloned, or moved, into a detached region, where its locations become call sites and its stack allocations are hoisted
// out of any loop around the call. A body of one block is spliced in before the call. Otherwise the call's block is
// split, and each return becomes a branch to the second half, whose arguments are the results.
#include "rewrite/inline_call.h"

#include "ir/context/context.h"
#include "ir/control_flow.h"
#include "ir/symbol.h"
#include "ir/walk.h"
#include "rewrite/stack.h"

static const DialectDef *dialect_of(const Op *op) { return op_has(op, UNREGISTERED) ? NULL : op->info->dialect->def; }

static const InliningInterface *inlining_of(const Op *op) {
  static const InliningInterface none;
  const InliningInterface *methods = dialect_of(op) ? dialect_model(op->info->dialect, InliningInterface) : NULL;
  return methods ? methods : &none;
}

static bool takes_part(const Op *op) { return dialect_of(op) && dialect_of(op)->can_inline; }
static bool may_move(Op *op, Region *into) { return takes_part(op) && dialect_of(op)->can_inline(op, into); }

static bool is_straight(const Region *body) {
  return region_has_one_block(body) && op_has(body->first->last, RETURN_LIKE);
}

static bool refers_to_symbols(Op *callee) {
  LOCAL_VEC(AttrVec, references);
  FOR_NESTED(op, callee) symbol_references(op, &references);
  return references.size;
}

static const char *shape_problem(Op *call, Op *callee, Region *body) {
  if (op_as_call(call)->arguments(call).size != body->first->arg_count) return "the callee takes other arguments";
  FOR_BLOCKS(block, body) {
    if (op_has(block->last, RETURN_LIKE) && block->last->operand_count != call->result_count)
      return "the callee gives other results";
  }
  if (is_straight(body)) return NULL;
  if (!inlining_of(callee)->return_branch || !inlining_of(callee)->return_branch(callee))
    return "the callee's dialect cannot branch out of an inlined body";
  return region_takes_many_blocks(op_parent_region(call)) ? NULL
                                                          : "the callee branches, and the call's region is one block";
}

static const char *consent_problem(Op *call, Op *callee, Region *body) {
  Region *into = op_parent_region(call);
  const InliningInterface *of_call = inlining_of(call), *of_parent = inlining_of(into->op);
  if (!may_move(call, into) || !may_move(callee, into) ||
      (of_call->allows_callee && !of_call->allows_callee(call, callee)))
    return "the call or the callee forbids it";
  if (!takes_part(into->op) || (of_parent->allows_body && !of_parent->allows_body(call, body)))
    return "the operation around the call cannot hold the callee's body";
  FOR_NESTED(op, callee) {
    bool is_only_marked = takes_part(op) && dialect_of(op)->can_inline == inline_freely;
    if (!is_only_marked && !may_move(op, into)) return "the callee holds an operation that may not be inlined there";
  }
  return NULL;
}

// Appends the stack memory of a body that its return would have given back, and that the call's dialect leaves to us.
static void find_stack_allocations(const Op *call, Region *body, OpVec *allocations) {
  LOCAL_VEC(OpVec, all);
  stack_allocations_in(body, &all);
  FOR_EACH(op, all)
    if (!inlining_of(call)->moves_own_stack || dialect_of(op) != dialect_of(call)) vec_push(allocations, op);
}

bool inline_call_takes_much_stack(Op *call, Op *callee) {
  LOCAL_VEC(OpVec, allocations);
  find_stack_allocations(call, op_as_callable(callee)->body(callee), &allocations);
  FOR_EACH(op, allocations)
    if (!stack_can_hoist(op)) return true;
  return false;
}

const char *inline_call_problem(Op *call, Op *callee) {
  Region *body = op_as_callable(callee)->body(callee);
  if (!body || !body->first) return "the callee has no body";
  if (op_has(call, TERMINATOR) || !op_parent(call)) return "the call is a terminator, or stands in no operation";
  if (op_contains(callee, call)) return "the call is inside its callee";
  if (op_parent(callee) != symbol_nearest_table(call) && refers_to_symbols(callee))
    return "the callee refers to the symbols of another table";
  if (op_repeats_in_scope(call) && inline_call_takes_much_stack(call, callee))
    return "the callee takes stack memory that the loop around the call would not give back";
  const char *problem = shape_problem(call, callee, body);
  return problem ? problem : consent_problem(call, callee, body);
}

// Locations

// Past this depth a stack of call sites drops inner frames, so that a location costs no more than a constant.
enum { DEEPEST_CALL_STACK = 64 };

typedef struct CallSite {
  Attr *location;
  Map stacked; // a location in the callee -> the same at this site
} CallSite;

static Attr *push_frame(Attr *frame, Attr *stack) {
  while (stack->depth >= DEEPEST_CALL_STACK && stack->kind == LOC_CALL_SITE) stack = location_caller(stack);
  return location_call_site(frame, stack);
}

// callsite(a at b), at c -> callsite(a at callsite(b at c))
static Loc at_site(CallSite *site, Loc loc) {
  LOCAL_VEC(AttrVec, inner);
  Attr *location = loc_to_attr(loc), *stack = NULL;
  for (; location->kind == LOC_CALL_SITE; location = location_caller(location)) {
    stack = map_get(&site->stacked, location);
    if (stack) break;
    vec_push(&inner, location);
  }
  if (!stack) stack = push_frame(location, site->location);
  while (inner.size) {
    location = vec_pop(&inner);
    stack = push_frame(location_callee(location), stack);
    map_put(&site->stacked, location, stack);
  }
  return loc_from_attr(stack);
}

static void relocate_arguments(CallSite *site, Region *region) {
  FOR_BLOCKS(block, region) {
    FOR_VALUES(arg, block_args(block)) argument_set_loc(arg, at_site(site, value_loc(arg)));
  }
}

static WalkResult relocate_op(Op *op, void *site) {
  op_set_loc(op, at_site(site, op_loc(op)));
  FOR_REGIONS(region, op) relocate_arguments(site, region);
  return WALK_ADVANCE;
}

static void relocate(Region *body, Op *call) {
  CallSite site = {.location = loc_to_attr(op_loc(call))};
  if (site.location->kind == LOC_UNKNOWN) return;
  relocate_arguments(&site, body);
  region_walk(body, PRE_ORDER, relocate_op, &site);
  map_free(&site.stacked);
}

// The change

typedef struct Inlining {
  Rewriter *rewriter;
  Op *call, *callee;
  ValueVec arguments;
  ValueVec returned; // the arguments of `stand_ins`, until the body gives them
  ValueVec results;  // what they are cast to
  Block *stand_ins;
  Region body;
} Inlining;

static bool push_cast(const Inlining *self, ValueVec *values, Value *value, Type *type) {
  const InliningInterface *inlining = inlining_of(self->call);
  if (value_type(value) != type)
    value = inlining->build_cast
                ? inlining->build_cast(WITH_LOC(self->rewriter, op_loc(self->call)), self->call, value, type)
                : NULL;
  vec_push(values, value);
  return value && value_type(value) == type;
}

// Those of the callee's first return, which may be more exact than its type says.
static void add_stand_ins(Inlining *self, const Region *body) {
  Block *exit = body->first;
  while (exit && !op_has(exit->last, RETURN_LIKE)) exit = exit->next;
  FOR_VALUES(value, exit ? op_operands(exit->last) : op_results(self->call))
    vec_push(&self->returned, block_add_arg(self->stand_ins, value_type(value), op_loc(self->call)));
}

static bool build_casts(Inlining *self, const Region *body) {
  Op *call = self->call, *before = call->prev, *after = call->next;
  bool ok = true;
  self->rewriter->at = point_before(call);
  FOR_VALUES(argument, op_as_call(call)->arguments(call))
    ok = ok && push_cast(self, &self->arguments, argument, values_type(region_args(body), argument_index));
  self->rewriter->at = point_after(call);
  FOR_EACH(value, self->returned) ok = ok && push_cast(self, &self->results, value, op_result_type(call, value_index));
  while (!ok && call->next != after) rewriter_erase(self->rewriter, call->next);
  while (!ok && call->prev != before) rewriter_erase(self->rewriter, call->prev);
  return ok;
}

static void hoist_stack_allocations(Inlining *self) {
  LOCAL_VEC(OpVec, allocations);
  if (op_repeats_in_scope(self->call)) find_stack_allocations(self->call, &self->body, &allocations);
  while (allocations.size) stack_hoist(self->rewriter, vec_pop(&allocations), op_stack_region(self->call));
}

static void fetch_body(Inlining *self, Region *body, bool takes_body) {
  const InliningInterface *inlining = inlining_of(self->callee);
  self->rewriter->at = point_before(self->call);
  for (size_t i = 0; inlining->pass_argument && i < self->arguments.size; i++)
    self->arguments.items[i] = inlining->pass_argument(WITH_LOC(self->rewriter, op_loc(self->call)), self->call,
                                                       self->callee, i, self->arguments.items[i]);
  if (takes_body) {
    FOR_EACH(value, self->arguments) value_replace_uses(block_arg(body->first, value_index), value);
    block_erase_args(body->first, 0, body->first->arg_count);
    region_splice(&self->body, NULL, body);
  } else {
    LOCAL_MAP(mapping);
    mapping_put_values(&mapping, region_args(body), values_of(self->arguments));
    region_clone(body, &self->body, NULL, &mapping);
  }
  relocate(&self->body, self->call);
  hoist_stack_allocations(self);
  if (inlining_of(self->call)->adapt_body)
    inlining_of(self->call)
        ->adapt_body(WITH_LOC(self->rewriter, op_loc(self->call)), self->call, self->callee, &self->body);
}

static void replace_call(Inlining *self, Values returned) {
  rewriter_replace_all_uses(self->rewriter, op_results(self->call), values_of(self->results));
  rewriter_replace_all_uses(self->rewriter, values_of(self->returned), returned);
  rewriter_erase(self->rewriter, self->call);
}

static WalkResult announce(Op *op, void *user) {
  NOTIFY(user, inserted, op);
  return WALK_ADVANCE;
}

static void move_ops(const Inlining *self, Block *from, InsertionPoint to) {
  FOR_OPS_SAFE(op, from) {
    op_move(op, to.block, to.before);
    if (self->rewriter->listener) op_walk(op, PRE_ORDER, announce, self->rewriter->listener);
  }
  block_erase(from);
}

static void splice_straight(Inlining *self) {
  Op *exit = self->body.first->last;
  move_ops(self, self->body.first, point_before(self->call));
  replace_call(self, op_operands(exit));
  rewriter_erase(self->rewriter, exit);
}

static void splice_branching(Inlining *self) {
  Rewriter *rewriter = self->rewriter;
  const OpInfo *branch = inlining_of(self->callee)->return_branch(self->callee);
  Block *head = self->call->block, *rest = block_split_quickly(&head, self->call);
  FOR_EACH(value, self->returned) block_add_arg(rest, value_type(value), op_loc(self->call));
  move_ops(self, self->body.first, point_at_end(head));
  region_splice(rest->region, rest, &self->body);
  for (Block *block = head; block != rest; block = block->next) {
    for (Op *op = block->first; op && block != head && rewriter->listener; op = op->next)
      op_walk(op, PRE_ORDER, announce, rewriter->listener);
    Op *exit = block->last;
    if (!op_has(exit, RETURN_LIKE)) continue;
    rewriter->at = point_before(exit);
    rewriter_insert(rewriter,
                    op_create(&(OpState){branch, op_loc(exit), op_operands(exit), .successors = BLOCKS(rest)}));
    rewriter_erase(rewriter, exit);
  }
  rewriter->at = point_before(self->call);
  replace_call(self, block_args(rest));
}

bool inline_call(Rewriter *rewriter, Op *call, Op *callee, bool takes_body) {
  Inlining self = {rewriter, call, callee, .stand_ins = block_create()};
  Region *body = op_as_callable(callee)->body(callee);
  add_stand_ins(&self, body);
  bool ok = build_casts(&self, body);
  if (ok) {
    fetch_body(&self, body, takes_body);
    rewriter->at = point_before(call);
    (is_straight(&self.body) ? splice_straight : splice_branching)(&self);
  }
  block_erase(self.stand_ins);
  vec_free(&self.arguments);
  vec_free(&self.returned);
  vec_free(&self.results);
  return ok;
}
