// Inlining of LLVM functions: what forbids it, arguments that are passed by value, and the callee's stack memory.
#include "dialect/llvm/internal.h"
#include "dialect/llvm/records.h"
#include "interfaces/data_layout.h"
#include "ir/walk.h"
#include "rewrite/build.h"

bool llvm_can_inline(Op *op, UNUSED Region *into) {
  return !op_is(op, &llvm_intr_vastart) && !op_is(op, &llvm_blocktag);
}

static Attr *parameter_attr(const Op *function, size_t index, const char *name) {
  return attr_lookup(function_attrs_at(function, FUNCTION_ARG_ATTRS, index), str(name));
}

static bool has_forbidding_attr(const Op *function) {
  static const char *const names[] = {"noduplicate", "presplitcoroutine", "returns_twice", "strictfp"};
  Attr *passed = op_attr_named(function, str("passthrough"));
  FOR_EACH(attr, passed ? attr_items(passed) : (Attrs){0}) {
    for (size_t i = 0; attr->kind == ATTR_STRING && i < COUNT(names); i++)
      if (str_is(attr_str(attr), names[i])) return true;
  }
  return op_attr_named(function, str("no_inline")) || op_attr_named(function, str("personality"));
}

static bool allows_callee(Op *call, Op *callee) {
  if (!op_is(call, &llvm_call) || !op_is(callee, &llvm_func) || op_attr_named(call, str("no_inline"))) return false;
  for (size_t i = 0; i < llvm_func_inputs(function_type(callee)).size; i++)
    if (parameter_attr(callee, i, "llvm.inalloca")) return false;
  return !llvm_func_is_variadic(function_type(callee)) && !has_forbidding_attr(callee);
}

static const OpInfo *return_branch(Op *callee) { return op_info_of(op_context(callee), &llvm_br); }

// Where the function that holds `call` keeps its stack memory.
static Block *entry_around(const Op *call) {
  while (op_parent(op_parent(call)) && !op_may_have(op_parent(call), ISOLATED | ALLOCATION_SCOPE))
    call = op_parent(call);
  return op_parent_region(call)->first;
}

// Arguments by value

static uint64_t number_or_one(Attr *attr) { return attr_is(attr, ATTR_INTEGER) ? (uint64_t)attr_int_value(attr) : 1; }

// Stack memory gets the alignment, unless the stack would have to be realigned only for that.
static bool align_alloca(Op *alloca, uint64_t wanted) {
  uint64_t present = number_or_one(op_attr(alloca, LLVM_ALLOCA_ALIGNMENT));
  Attr *natural = layout_entry(layout_at(alloca), "dlti.stack_alignment");
  uint64_t bits = natural ? number_or_one(natural) : 0;
  if (wanted <= present) return true;
  if (bits && 8 * wanted > bits && 8 * present <= bits) return false;
  op_set_attr(alloca, LLVM_ALLOCA_ALIGNMENT, attr_i64(op_context(alloca), (int64_t)wanted));
  return true;
}

static bool ensure_alignment(Value *pointer, uint64_t wanted) {
  Op *op = value_op(pointer), *function = op ? NULL : block_parent_op(value_block(pointer));
  if (op_is(op, &llvm_alloca)) return align_alloca(op, wanted);
  Op *global = op_is(op, &llvm_addressof) ? llvm_resolve(NULL, op, op_attr(op, LLVM_SYMBOL)) : NULL;
  if (op_is(global, &llvm_global)) return number_or_one(op_attr(global, LLVM_GLOBAL_ALIGNMENT)) >= wanted;
  return op_is(function, &llvm_func) && block_is_entry(value_block(pointer)) &&
         number_or_one(parameter_attr(function, value_index(pointer), "llvm.align")) >= wanted;
}

static bool only_reads_arguments(const Op *function) {
  enum { WRITES = 2 };
  Attr *effects = op_attr_named(function, str("memory_effects"));
  return effects && !(record_number(effects, "argMem") & WRITES);
}

// Left to LLVM where it depends on the target.
static Value *build_size_of(Rewriter *rewriter, DataLayout layout, Type *type) {
  Type *i64 = type_i64(rewriter->context);
  if (layout_is_settled(layout, type)) return llvm_build_int(rewriter, i64, (int64_t)layout_size(layout, type));
  Value *null = llvm_build_zero(rewriter, llvm_ptr_type(rewriter->context, 0));
  Value *end = llvm_build_gep(rewriter, type, null, INTS(1), (Values){0}, 0);
  return build_as(rewriter, &llvm_ptrtoint, i64, end);
}

static Value *copy_argument(Rewriter *rewriter, Op *call, Value *pointer, Type *type, uint64_t alignment) {
  Context *context = rewriter->context;
  Loc loc = value_loc(pointer);
  Rewriter at_entry = rewriter_at(WITH_LOC(rewriter, loc), point_at_start(entry_around(call)));
  Value *copy = llvm_build_alloca(&at_entry, value_type(pointer), type, llvm_build_int(&at_entry, type_i64(context), 1),
                                  alignment);
  Value *size = build_size_of(WITH_LOC(rewriter, loc), layout_at(call), type);
  NamedAttr is_volatile = {attr_string(context, str("isVolatile")), attr_bool(context, false)};
  build(WITH_LOC(rewriter, loc), &llvm_intr_memcpy, .operands = VALUES(copy, pointer, size),
        .named = {&is_volatile, 1});
  return copy;
}

static Value *pass_argument(Rewriter *rewriter, Op *call, Op *callee, size_t index, Value *value) {
  Attr *by_value = parameter_attr(callee, index, "llvm.byval");
  if (!attr_is(by_value, ATTR_TYPE)) return llvm_track_argument(rewriter, callee, index, value);
  uint64_t wanted = number_or_one(parameter_attr(callee, index, "llvm.align"));
  uint64_t natural = layout_alignment(layout_at(callee), attr_type_value(by_value));
  if (only_reads_arguments(callee) && (wanted <= natural || ensure_alignment(value, wanted))) return value;
  return copy_argument(rewriter, call, value, attr_type_value(by_value), MAX(wanted, natural));
}

// Stack memory. What has a constant size moves to the caller's entry, so that a loop does not grow the stack.

static bool has_lifetime_markers(Value *pointer) {
  FOR_USES(use, pointer)
    if (op_is(use_owner(use), &llvm_intr_lifetime_start) || op_is(use_owner(use), &llvm_intr_lifetime_end)) return true;
  return false;
}

// Appends its pointer to `started` if it now starts a lifetime.
static void hoist_alloca(Rewriter *at_entry, Op *alloca, ValueVec *started) {
  Value *pointer = op_result(alloca, 0), *count = op_operand(alloca, LLVM_ALLOCA_ARRAY_SIZE);
  if (!match_zero(value_constant(count)) && !has_lifetime_markers(pointer)) {
    Rewriter in_place = rewriter_before(alloca);
    build(&in_place, &llvm_intr_lifetime_start, .operands = VALUES(pointer));
    vec_push(started, pointer);
  }
  op_set_operand(alloca, LLVM_ALLOCA_ARRAY_SIZE,
                 llvm_build_constant(WITH_LOC(at_entry, op_loc(alloca)), value_type(count), value_constant(count)));
  rewriter_move(at_entry, alloca, at_entry->at);
}

static void adapt_allocas(Rewriter *rewriter, Op *call, Region *body) {
  Rewriter at_entry = rewriter_at(rewriter, point_at_start(entry_around(call)));
  LOCAL_VEC(ValueVec, started);
  bool has_dynamic = false;
  FOR_BLOCKS(block, body) {
    FOR_OPS_SAFE(op, block) {
      if (!op_is(op, &llvm_alloca)) continue;
      if (block == body->first && attr_is(value_constant(op_operand(op, LLVM_ALLOCA_ARRAY_SIZE)), ATTR_INTEGER))
        hoist_alloca(&at_entry, op, &started);
      else
        has_dynamic = true;
    }
  }
  Rewriter inside = rewriter_new(point_at_start(body->first), op_loc(call));
  Value *saved =
      has_dynamic ? build_value(&inside, &llvm_intr_stacksave, .types = TYPES(llvm_ptr_type(inside.context, 0))) : NULL;
  FOR_BLOCKS(block, body) {
    if (!op_has(block->last, RETURN_LIKE)) continue;
    inside.at = point_before(block->last);
    if (saved) build(&inside, &llvm_intr_stackrestore, .operands = VALUES(saved));
    FOR_EACH(pointer, started)
      build(WITH_LOC(&inside, value_loc(pointer)), &llvm_intr_lifetime_end, .operands = VALUES(pointer));
  }
}

// The places where a loop starts and ends are now inside the call.
static void relocate_loops(Op *call, Region *body) {
  static const char *const fields[] = {"startLoc", "endLoc"};
  Op *caller = op_enclosing(call, &llvm_func);
  Attr *scope = caller ? llvm_subprogram(caller) : NULL, *name = attr_string(op_context(call), str("loop_annotation"));
  for (Block *block = scope ? body->first : NULL; block; block = block->next) {
    Attr *loop = op_attr_named(block->last, attr_str(name));
    for (size_t i = 0; is_record(loop, LOOP_ANNOTATION) && i < COUNT(fields); i++) {
      if (!record_field(loop, fields[i])) continue;
      Attr *site = location_call_site(record_field(loop, fields[i]), loc_to_attr(op_loc(call)));
      loop = record_with(loop, fields[i], location_fused(scope->context, ATTRS(site), scope));
      op_set_attr_named(block->last, name, loop);
    }
  }
}

static void adapt_body(Rewriter *rewriter, Op *call, Op *callee, Region *body) {
  adapt_allocas(rewriter, call, body);
  llvm_scope_inlined_body(rewriter, call, callee, body);
  relocate_loops(call, body);
}

const InliningInterface llvm_inlining = {allows_callee, .return_branch = return_branch, .pass_argument = pass_argument,
                                         .adapt_body = adapt_body, .moves_own_stack = true};
