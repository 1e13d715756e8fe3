// Adds the results that say who owns a buffer: to functions, to their calls, and to ops with regions.
#include "dialect/arith/arith.h"
#include "dialect/bufferization/transforms/deallocation.h"
#include "dialect/func/func.h"
#include "ir/control_flow.h"
#include "ir/walk.h"
#include "rewrite/build.h"

size_t append_buffers(ValueVec *buffers, Values values) {
  size_t before = buffers->size;
  FOR_VALUES(value, values)
    if (is_buffer(value)) vec_push(buffers, value);
  return buffers->size - before;
}

size_t count_buffers(Values values) {
  size_t count = 0;
  FOR_VALUES(value, values) count += is_buffer(value);
  return count;
}

bool hands_buffers_over(const Op *op) { return op_as_flow(op) && !op_has(op, PARALLEL_REGIONS); }

static Op *direct_callee(Deallocator *self, Op *op) {
  return op_is(op, &func_call) ? symbol_resolve(&self->tables, op, op_attr(op, FUNC_CALL_CALLEE)) : NULL;
}

Op *flagged_callee(Deallocator *self, Op *op) {
  Op *callee = direct_callee(self, op);
  return callee && map_has(&self->flagged, callee) ? callee : NULL;
}

// Functions

static void add_result_flags(Op *function) {
  LOCAL_VEC(TypeVec, results);
  LOCAL_VEC(AttrVec, attrs);
  vec_append(&results, type_results(function_type(function)));
  FOR_EACH(type, type_results(function_type(function))) {
    vec_push(&attrs, function_attrs_at(function, FUNCTION_RES_ATTRS, type_index));
    if (type_is_memref(type)) vec_push(&results, type_bool(op_context(function)));
  }
  vec_resize(&attrs, results.size);
  function_set_type(function, type_inputs(function_type(function)), results.span);
  op_set_attr(function, FUNCTION_RES_ATTRS, function_attrs_array(op_context(function), attrs.span));
}

static bool returns_buffers(const Op *function) {
  FOR_EACH(type, type_results(function_type(function)))
    if (type_is_memref(type)) return true;
  return false;
}

// Notes the functions whose types others count on, and lists the direct calls.
static void find_references(Deallocator *self, Op *root, OpVec *calls) {
  FOR_EACH(function, self->functions)
    if (function == root || symbol_visibility(function) != VISIBILITY_PRIVATE ||
        op_attr_named(function, str("llvm.emit_c_interface")))
      map_add(&self->exposed, function);
  FOR_NESTED(op, root) {
    LOCAL_VEC(AttrVec, references);
    if (op_is(op, &func_call))
      vec_push(calls, op);
    else
      symbol_references(op, &references);
    FOR_EACH(reference, references) {
      Op *symbol = symbol_resolve(&self->tables, op, reference);
      if (symbol) map_add(&self->exposed, symbol);
    }
  }
}

// Moves the body to a new private function that returns flags. The old one keeps its type, and calls that.
static Op *split_off_body(Deallocator *self, Op *function) {
  Attr *place = location_find(loc_to_attr(op_loc(function)), LOC_FILE);
  Loc loc = place ? loc_from_attr(place) : loc_unknown(self->context);
  Op *body = op_clone_without_regions(function, NULL);
  region_splice(op_region(body, 0), NULL, op_region(function, 0));
  op_set_loc(function, loc);
  op_set_discardables(body, NULL);
  symbol_set_visibility(body, VISIBILITY_PRIVATE);
  block_insert(function->block, function->next, body);
  Attr *name = symbol_table_insert(symbol_tables_get(&self->tables, op_parent(function)), body);
  add_result_flags(body);

  Rewriter rewriter = rewriter_detached(loc);
  Block *entry = rewriter_create_block(&rewriter, op_region(function, 0), NULL, type_inputs(function_type(body)));
  Op *call = build(&rewriter, &func_call, .operands = block_args(entry), .types = type_results(function_type(body)),
                   .attrs = ATTRS(attr_flat_symbol_ref(name)));
  build(&rewriter, &func_return,
        .operands = values_slice(op_results(call), 0, type_results(function_type(function)).size));
  return body;
}

// A function that others may call keeps its type, so the calls in sight go to its body directly.
static void redirect_calls(Deallocator *self, const OpVec *calls) {
  LOCAL_MAP(callees); // call -> its callee
  LOCAL_MAP(bodies);  // function -> the one that has its body now
  FOR_EACH(call, *calls) {
    Op *callee = direct_callee(self, call);
    if (!callee || op_parent(callee) != symbol_nearest_table(call)) continue;
    map_put(&callees, call, callee);
    map_add(&bodies, callee);
  }
  FOR_EACH(function, self->functions) {
    if (!map_has(&self->exposed, function) || !map_has(&bodies, function) || !returns_buffers(function)) continue;
    Op *body = split_off_body(self, function);
    map_put(&bodies, function, body);
    map_add(&self->flagged, body);
    map_add(&self->exposed, body);
    self->functions.items[function_index] = body;
  }
  FOR_EACH(call, *calls) {
    Op *body = map_has(&callees, call) ? map_get(&bodies, map_get(&callees, call)) : NULL;
    if (body) op_set_attr(call, FUNC_CALL_CALLEE, attr_flat_symbol_ref(symbol_name(body)));
  }
}

static void flag_functions(Deallocator *self, Op *root) {
  LOCAL_VEC(OpVec, calls);
  find_references(self, root, &calls);
  if (!self->options->is_dynamic && !self->options->is_cautious) return;
  FOR_EACH(function, self->functions) {
    if (map_has(&self->exposed, function) || !op_is(function, &func_func)) continue;
    map_add(&self->flagged, function);
    add_result_flags(function);
  }
  if (self->options->is_cautious && op_has(root, SYMBOL_TABLE)) redirect_calls(self, &calls);
}

// Ops

// Replaces an op by one that also returns a flag for each buffer.
static void widen_results(Rewriter *rewriter, Op *op) {
  LOCAL_VEC(TypeVec, types);
  LOCAL_VEC(RegionVec, regions);
  values_append_types(&types, op_results(op));
  for (size_t count = count_buffers(op_results(op)); count; count--) vec_push(&types, type_bool(rewriter->context));
  FOR_REGIONS(region, op) vec_push(&regions, region);
  Op *wider =
      op_create(&(OpState){op->info, op_loc(op), op_operands(op), types.span, op_slots(op), .regions = regions.span});
  op_set_discardables(wider, op_discardables(op));
  if (op_is(op, &func_call)) op_set_attr(wider, FUNC_CALL_RES_ATTRS, NULL);
  rewriter_insert(rewriter, wider);
  rewriter_replace(rewriter, op, values_slice(op_results(wider), 0, op->result_count));
}

// The regions of an op only borrow the buffers that it passes to them.
static void lend_operands(Rewriter *rewriter, Op *op) {
  size_t count = count_buffers(op_operands(op));
  if (!count) return;
  size_t group = op->info->operands.size - 1;
  LOCAL_VEC(ValueVec, operands);
  values_append(&operands, op_group(op, group));
  for (Value *no = arith_build_bool(rewriter, false); count; count--) vec_push(&operands, no);
  op_set_group(op, group, values_of(operands));
}

static WalkResult flag_op(Op *op, void *user) {
  Rewriter rewriter = rewriter_before(op);
  if (hands_buffers_over(op)) lend_operands(&rewriter, op);
  if (count_buffers(op_results(op)) && returns_flags(user, op)) widen_results(&rewriter, op);
  return WALK_ADVANCE;
}

void add_ownership_flags(Deallocator *self, Op *root) {
  flag_functions(self, root);
  FOR_EACH(function, self->functions) op_walk(function, POST_ORDER, flag_op, self);
}
