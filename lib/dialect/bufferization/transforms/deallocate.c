// Inserts the ops that free buffers.
//
// A block owns what it allocates, what calls return to it, and what is handed to it together with an `i1` that is true.
// At its end, a `bufferization.dealloc` frees all that but for the buffers that live on, and tells which of those the
// block owned: these flags travel with them. A function never owns its arguments.
#include "dialect/arith/arith.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/bufferization/transforms/passes.h"
#include "dialect/cf/cf.h"
#include "dialect/func/func.h"
#include "dialect/memref/alias.h"
#include "dialect/memref/transforms/passes.h"
#include "dialect/scf/scf.h"
#include "ir/symbol.h"
#include "ir/walk.h"
#include "pass/pipeline.h"
#include "transforms/passes.h"

typedef struct OwnershipOptions {
  bool is_cautious, is_dynamic;
} OwnershipOptions;

typedef struct Deallocator {
  const OwnershipOptions *options;
  Context *context;
  SymbolTables tables;
  Map flagged; // the functions that return a flag for each buffer
  Map live_in; // block -> a ValueVec of the buffers that come to it from other blocks of its region
} Deallocator;

// The buffers that a block may own, with the flags that say whether it does.
typedef struct Owned {
  ValueVec buffers, flags;
} Owned;

static bool is_buffer(const Value *value) { return type_is_memref(value_type(value)); }

static size_t append_buffers(ValueVec *buffers, Values values) {
  size_t before = buffers->size;
  FOR_VALUES(value, values)
    if (is_buffer(value)) vec_push(buffers, value);
  return buffers->size - before;
}

static size_t count_buffers(Values values) {
  LOCAL_VEC(ValueVec, buffers);
  return append_buffers(&buffers, values);
}

// What can be handled

static bool hands_buffers_over(const Op *op) {
  return op_def(op)->flow && !op_is(op, &scf_parallel) && !op_is(op, &scf_forall);
}

// Whether a buffer is known to be none that this pass would free.
static bool is_unmanaged(Value *buffer) {
  Op *source = value_op(memref_root(buffer));
  return source &&
         (bufferization_is_manual(source) || op_is(source, &memref_alloca) || op_is(source, &memref_get_global));
}

static const char *find_problem(const Deallocator *self, Op *op) {
  if (op_is(op, &bufferization_dealloc) ||
      (!bufferization_is_manual(op) && bufferization_has_effect(op, EFFECT_FREE, NULL)))
    return "frees a buffer, which must be left to this pass or be marked 'bufferization.manual_deallocation'";
  if (op_successor_count(op) && !op_def(op)->branch) return "branches in a way that is not known";
  bool is_exit = op_has(op, TERMINATOR) && !op_successor_count(op) && !op_is(op, &func_return);
  if (is_exit && count_buffers(op_operands(op)) && !hands_buffers_over(op_parent(op)))
    return "passes a buffer to an op whose control flow is not known";
  if (!self->options->is_cautious || !count_buffers(op_operands(op))) return NULL;
  bool escapes = op_is(op, &memref_extract_aligned_pointer_as_index) ||
                 op_is(op, &builtin_unrealized_conversion_cast) ||
                 (op_is(op, &memref_store) && is_buffer(op_operand(op, STORE_VALUE)));
  return escapes && !is_unmanaged(op_operand(op, 0)) ? "lets a buffer escape" : NULL;
}

// Liveness across blocks

static ValueVec *live_in(Deallocator *self, Block *block) {
  MapEntry *entry = map_entry(&self->live_in, block);
  return entry->value = entry->value ? entry->value : NEW(ValueVec);
}

static void mark_live(Deallocator *self, Value *buffer) {
  Block *home = value_block(buffer);
  LOCAL_VEC(BlockVec, pending);
  FOR_USES(use, buffer) {
    Op *user = use_owner(use);
    while (op_parent_region(user) != home->region) user = op_parent(user);
    vec_push(&pending, user->block);
  }
  while (pending.size) {
    Block *block = vec_pop(&pending);
    ValueVec *live = live_in(self, block);
    if (block == home || block_is_entry(block) || (live->size && vec_last(live) == buffer)) continue;
    vec_push(live, buffer);
    FOR_USES(edge, block) vec_push(&pending, use_owner(edge)->block);
  }
}

static void find_live_buffers(Deallocator *self, Block *block) {
  LOCAL_VEC(ValueVec, buffers);
  if (!block_is_entry(block) || !op_is(block_parent_op(block), &func_func)) append_buffers(&buffers, block_args(block));
  FOR_OPS(op, block)
    if (!op_is(op, &memref_alloca) && !op_is(op, &memref_get_global)) append_buffers(&buffers, op_results(op));
  FOR_EACH(buffer, buffers) mark_live(self, buffer);
}

// Taking ownership

static void own(Owned *owned, Value *buffer, Value *flag) {
  vec_push(&owned->buffers, buffer);
  vec_push(&owned->flags, flag);
}

static void receive_arguments(Deallocator *self, Block *block, Owned *owned) {
  if (block_is_entry(block) && !hands_buffers_over(block_parent_op(block))) return;
  LOCAL_VEC(ValueVec, buffers);
  append_buffers(&buffers, block_args(block));
  vec_append(&buffers, *live_in(self, block));
  FOR_EACH(buffer, buffers) own(owned, buffer, block_add_arg(block, type_bool(self->context), value_loc(buffer)));
}

// Replaces an op by one that also returns a flag for each buffer.
static void receive_flagged_results(Rewriter *rewriter, Op *op, Owned *owned) {
  LOCAL_VEC(TypeVec, types);
  LOCAL_VEC(RegionVec, regions);
  values_append_types(&types, op_results(op));
  for (size_t count = count_buffers(op_results(op)); count; count--) vec_push(&types, type_bool(rewriter->context));
  FOR_REGIONS(region, op) vec_push(&regions, region);
  Op *wider =
      op_create(&(OpState){op->info, op_loc(op), op_operands(op), types.span, op_slots(op), .regions = regions.span});
  op_set_discardables(wider, op_discardables(op));
  if (op_is(op, &func_call)) op_set_attr(wider, CALL_RES_ATTRS, NULL);
  size_t next = op->result_count;
  rewriter_replace(rewriter, op, values_slice(op_results(rewriter_insert(rewriter, wider)), 0, next));
  FOR_VALUES(result, op_results(wider))
    if (is_buffer(result)) own(owned, result, op_result(wider, next++));
}

// The regions of an op only borrow the buffers that it passes to them.
static void lend_operands(Rewriter *rewriter, Op *op) {
  size_t count = count_buffers(op_operands(op));
  if (!count) return;
  size_t group = op->info->operands.size - 1;
  LOCAL_VEC(ValueVec, operands);
  values_append(&operands, op_group(op, group));
  for (Value *no = arith_build_bool(rewriter, op_loc(op), false); count; count--) vec_push(&operands, no);
  op_set_group(op, group, values_of(operands));
}

static void receive_results(Deallocator *self, Op *op, Owned *owned) {
  Rewriter rewriter = rewriter_before(op);
  if (hands_buffers_over(op)) lend_operands(&rewriter, op);
  if (!count_buffers(op_results(op))) return;
  if (hands_buffers_over(op) ||
      (op_is(op, &func_call) && map_has(&self->flagged, symbol_resolve(&self->tables, op, op_attr(op, CALL_CALLEE))))) {
    receive_flagged_results(&rewriter, op, owned);
    return;
  }
  FOR_VALUES(result, op_results(op)) {
    bool is_new = op_def(op)->call ? !self->options->is_cautious
                                   : !op_is(op, &memref_alloca) && !bufferization_is_manual(op) &&
                                         bufferization_has_effect(op, EFFECT_ALLOCATE, result);
    if (is_buffer(result) && is_new) own(owned, result, arith_build_bool(&rewriter, op_loc(op), true));
  }
}

// Giving it up

// The whole allocation that a buffer is a view of.
static Value *build_base(Rewriter *rewriter, Loc loc, Value *buffer) {
  Type *type = value_type(buffer);
  if (value_op(buffer) && bufferization_has_effect(value_op(buffer), EFFECT_ALLOCATE, buffer)) return buffer;
  if (!type_has_rank(type)) {
    LOCAL_SLICE(lists, NULL);
    vec_push(&lists.offsets, mixed_index(rewriter->context, 0));
    return op_result(slice_build(rewriter, &memref_reinterpret_cast, loc, VALUES(buffer), &lists,
                                 type_memref((Ints){0}, type_element(type), NULL, type_memory_space(type))),
                     0);
  }
  LOCAL_LAYOUT(layout, type);
  return layout.is_strided ? BUILD_VALUE(rewriter, &memref_extract_strided_metadata, loc, .operands = VALUES(buffer))
                           : buffer;
}

// Frees, before `exit`, what the block owns but for `kept`, and appends a flag for each of those.
static void release(Op *exit, const Owned *owned, const ValueVec *kept, ValueVec *flags) {
  Rewriter rewriter = rewriter_before(exit);
  if (!owned->buffers.size) {
    FOR_EACH(buffer, *kept) vec_push(flags, arith_build_bool(&rewriter, op_loc(exit), false));
    return;
  }
  LOCAL_VEC(ValueVec, operands);
  FOR_EACH(buffer, owned->buffers) vec_push(&operands, build_base(&rewriter, op_loc(exit), buffer));
  vec_append(&operands, owned->flags);
  vec_append(&operands, *kept);
  values_append(flags,
                op_results(BUILD(&rewriter, &bufferization_dealloc, op_loc(exit), .operands = values_of(operands),
                                 .segments = INTS(owned->buffers.size, owned->flags.size, kept->size))));
}

// Each edge frees other buffers, so where there are several, each gets a block of its own.
static void leave_by_edge(Deallocator *self, Op *branch, size_t edge, const Owned *owned) {
  Block *target = op_successor(branch, edge);
  LOCAL_VEC(ValueVec, passed);
  LOCAL_VEC(ValueVec, kept);
  values_append(&passed, op_def(branch)->branch->operands(branch, edge));
  append_buffers(&kept, values_of(passed));
  vec_append(&kept, *live_in(self, target));
  if (owned->buffers.size && op_successor_count(branch) > 1) {
    Rewriter rewriter = {.context = self->context};
    op_set_successor(branch, edge,
                     rewriter_create_block(&rewriter, target->region, branch->block->next, (Types){0}, op_loc(branch)));
    op_def(branch)->branch->set_operands(branch, edge, (Values){0});
    branch = cf_build_br(&rewriter, op_loc(branch), (Jump){target, {0}});
    edge = 0;
  }
  release(branch, owned, &kept, &passed);
  op_def(branch)->branch->set_operands(branch, edge, values_of(passed));
}

// The caller is to own what it gets, so a buffer that the function does not own is copied.
static void return_owned(Op *exit, Values flags) {
  Rewriter rewriter = rewriter_before(exit);
  Loc loc = op_loc(exit);
  size_t next = 0;
  FOR_VALUES(buffer, op_operands(exit)) {
    if (!is_buffer(buffer)) continue;
    Op *choice = scf_build_if(&rewriter, loc, values_at(flags, next++), TYPES(value_type(buffer)), true);
    Rewriter inside = {rewriter.context, point_at_end(op_body(choice, IF_ELSE)), NULL};
    Value *copy =
        BUILD_VALUE(&inside, &bufferization_clone, loc, .operands = VALUES(buffer), .types = TYPES(value_type(buffer)));
    scf_build_yield(&rewriter, loc, op_body(choice, IF_THEN), VALUES(buffer));
    scf_build_yield(&rewriter, loc, op_body(choice, IF_ELSE), VALUES(copy));
    op_set_operand(exit, buffer_index, op_result(choice, 0));
  }
}

static void leave_region(Deallocator *self, Op *exit, const Owned *owned) {
  LOCAL_VEC(ValueVec, kept);
  LOCAL_VEC(ValueVec, flags);
  append_buffers(&kept, op_operands(exit));
  release(exit, owned, &kept, &flags);
  if (!op_is(exit, &func_return) || map_has(&self->flagged, op_parent(exit)))
    op_splice_operands(exit, exit->operand_count, 0, values_of(flags));
  else if (!self->options->is_cautious)
    return_owned(exit, values_of(flags));
}

// The pass

// Ops are replaced before liveness is found, which holds on to their results.
static void process_region(Deallocator *self, Region *region) {
  LOCAL_VEC(BlockVec, blocks);
  LOCAL_VEC(VEC(Owned), owned);
  FOR_BLOCKS(block, region) vec_push(&blocks, block);
  vec_resize(&owned, blocks.size);
  FOR_EACH(block, blocks) {
    FOR_OPS_SAFE(op, block) receive_results(self, op, &owned.items[block_index]);
  }
  FOR_EACH(block, blocks)
    if (blocks.size > 1) find_live_buffers(self, block);
  FOR_EACH(block, blocks) receive_arguments(self, block, &owned.items[block_index]);
  FOR_EACH(block, blocks) {
    Op *exit = block_terminator(block);
    for (size_t edge = 0; exit && edge < op_successor_count(exit); edge++)
      leave_by_edge(self, exit, edge, &owned.items[block_index]);
    if (exit && !op_successor_count(exit)) leave_region(self, exit, &owned.items[block_index]);
    vec_free(&owned.items[block_index].buffers);
    vec_free(&owned.items[block_index].flags);
  }
  MAP_FOR(entry, &self->live_in) {
    vec_free(entry->value);
    free(entry->value);
  }
  map_clear(&self->live_in);
}

static WalkResult process_op(Op *op, void *user) {
  FOR_REGIONS(region, op) process_region(user, region);
  return WALK_ADVANCE;
}

static void add_result_flags(Op *function) {
  LOCAL_VEC(TypeVec, results);
  LOCAL_VEC(AttrVec, attrs);
  vec_append(&results, type_results(function_type(function)));
  FOR_EACH(type, type_results(function_type(function))) {
    vec_push(&attrs, function_attrs_at(function, FUNCTION_RES_ATTRS, type_index));
    if (type_is_memref(type)) vec_push(&results, type_bool(op_context(function)));
  }
  vec_resize(&attrs, results.size);
  func_set_type(function, type_inputs(function_type(function)), results.span);
  op_set_attr(function, FUNCTION_RES_ATTRS, function_attrs_array(op_context(function), attrs.span));
}

// Only a private function whose every use is a call in sight can change its type.
static void choose_flagged(Deallocator *self, Op *root, const OpVec *functions) {
  FOR_EACH(function, *functions)
    if (function != root && symbol_visibility(function) == VISIBILITY_PRIVATE) map_add(&self->flagged, function);
  FOR_NESTED(op, root)
    if (op_is(op, &func_constant) && self->flagged.size)
      map_remove(&self->flagged, symbol_resolve(&self->tables, op, op_attr(op, FUNC_CONSTANT_VALUE)));
  FOR_EACH(function, *functions)
    if (map_has(&self->flagged, function)) add_result_flags(function);
}

static PassResult deallocate(Deallocator *self, Op *root) {
  LOCAL_VEC(OpVec, functions);
  bool allocates = false;
  for (Op *op = root; op; op = op_is(op, &func_func) ? walk_skip(root, op) : walk_next(root, op))
    if (op_is(op, &func_func) && op_body(op, 0)) vec_push(&functions, op);
  FOR_EACH(function, functions) {
    FOR_NESTED(op, function) {
      allocates |= op_is(op, &memref_alloc) && !bufferization_is_manual(op);
      const char *problem = find_problem(self, op);
      if (problem) return self->options->is_cautious ? PASS_UNCHANGED : (op_error(op, "%s", problem), PASS_FAILED);
    }
  }
  if (self->options->is_cautious && !allocates) return PASS_UNCHANGED;
  if (self->options->is_dynamic) choose_flagged(self, root, &functions);
  FOR_EACH(function, functions) op_walk(function, POST_ORDER, process_op, self);
  return PASS_CHANGED;
}

static PassResult run(const Pass *pass, Op *root) {
  Deallocator self = {pass->state, .context = op_context(root)};
  PassResult result = deallocate(&self, root);
  symbol_tables_free(&self.tables);
  map_free(&self.flagged);
  map_free(&self.live_in);
  return result;
}

#define DYNAMIC_OPTION                                                                                                 \
  OPTION("private-function-dynamic-ownership", OPTION_BOOL, OwnershipOptions, is_dynamic, "false",                     \
         "Let private functions say which of their results the caller owns, instead of copying the others")

const PassDef ownership_deallocation_pass = {
    "ownership-based-buffer-deallocation",
    "OwnershipBasedBufferDeallocationPass",
    "Insert bufferization.dealloc, so that each buffer is freed by the block that owns it last",
    .dialects = DIALECTS(&bufferization_dialect, &cf_dialect, &scf_dialect),
    .options =
        OPTIONS(OPTION("cautious", OPTION_BOOL, OwnershipOptions, is_cautious, "false",
                       "Neither copy nor free results unless a private function says who owns them, and change nothing "
                       "in IR that frees buffers or takes their addresses"),
                DYNAMIC_OPTION),
    .state_size = sizeof(OwnershipOptions),
    .run = run,
};

// A buffer that the program frees is marked only if it surely comes from one of its own allocations.
static PassResult mark_manual_buffers(UNUSED const Pass *pass, Op *root) {
  PassResult result = PASS_UNCHANGED;
  FOR_NESTED(op, root) {
    bool frees = op_is(op, &memref_dealloc) || op_is(op, &memref_realloc);
    if (frees ? !is_unmanaged(op_operand(op, 0)) : !op_is(op, &memref_alloc) && !op_is(op, &bufferization_clone))
      continue;
    bufferization_mark_manual(op);
    result = PASS_CHANGED;
  }
  return result;
}

const PassDef keep_manual_buffers_pass = {
    "bufferization-keep-manual",
    "KeepManualBuffersPass",
    "Mark the allocations that exist so far, and what frees them, so that deallocation leaves them alone",
    .dialects = DIALECTS(&bufferization_dialect),
    .run = mark_manual_buffers,
};

static void expand(const Pass *pass, Step *pipeline) {
  const OwnershipOptions *options = pass->state;
  pipeline_add_new(pipeline, &expand_realloc_pass, "emit-deallocs=false");
  pipeline_add_new(pipeline, &canonicalize_pass, "");
  pipeline_add_new(pipeline, &ownership_deallocation_pass,
                   options->is_dynamic ? "private-function-dynamic-ownership" : "");
  pipeline_add_new(pipeline, &canonicalize_pass, "");
  pipeline_add_new(pipeline, &simplify_deallocations_pass, "");
  pipeline_add_new(pipeline, &lower_deallocations_pass, "");
  pipeline_add_new(pipeline, &cse_pass, "");
  pipeline_add_new(pipeline, &canonicalize_pass, "");
}

const PassDef deallocation_pipeline = {
    "buffer-deallocation-pipeline",
    "BufferDeallocationPipeline",
    "A pipeline that frees every buffer of a program that frees none",
    .options = OPTIONS(DYNAMIC_OPTION),
    .state_size = sizeof(OwnershipOptions),
    .expand = expand,
};
