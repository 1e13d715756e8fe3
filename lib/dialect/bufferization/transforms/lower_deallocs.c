// Lowers `bufferization.dealloc` to comparisons of addresses and conditional `memref.dealloc` ops.
#include "dialect/arith/arith.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/bufferization/transforms/passes.h"
#include "dialect/bufferization/transforms/transforms.h"
#include "dialect/common/loops.h"
#include "dialect/func/func.h"
#include "dialect/scf/scf.h"
#include "ir/symbol.h"
#include "ir/walk.h"
#include "rewrite/build.h"
#include "text/text.h"

// Says which of several buffers to free, and which of the kept ones were owned. Of equal ones, the first that is owned
// is freed.
static const char helper_source[] =
    "func.func private @dealloc_helper(%buffers: memref<?xindex>, %kept: memref<?xindex>, %owned: memref<?xi1>,\n"
    "                                  %frees: memref<?xi1>, %owns_kept: memref<?xi1>) {\n"
    "  %zero = arith.constant 0 : index\n"
    "  %one = arith.constant 1 : index\n"
    "  %yes = arith.constant true\n"
    "  %no = arith.constant false\n"
    "  %buffer_count = memref.dim %buffers, %zero : memref<?xindex>\n"
    "  %kept_count = memref.dim %kept, %zero : memref<?xindex>\n"
    "  scf.for %k = %zero to %kept_count step %one {\n"
    "    memref.store %no, %owns_kept[%k] : memref<?xi1>\n"
    "  }\n"
    "  scf.for %i = %zero to %buffer_count step %one {\n"
    "    %address = memref.load %buffers[%i] : memref<?xindex>\n"
    "    %is_owned = memref.load %owned[%i] : memref<?xi1>\n"
    "    %is_dead = scf.for %k = %zero to %kept_count step %one iter_args(%so_far = %is_owned) -> i1 {\n"
    "      %other = memref.load %kept[%k] : memref<?xindex>\n"
    "      %is_same = arith.cmpi eq, %other, %address : index\n"
    "      %hands_over = arith.andi %is_same, %is_owned : i1\n"
    "      scf.if %hands_over {\n"
    "        memref.store %yes, %owns_kept[%k] : memref<?xi1>\n"
    "      }\n"
    "      %still = arith.select %is_same, %no, %so_far : i1\n"
    "      scf.yield %still : i1\n"
    "    }\n"
    "    %is_first = scf.for %j = %zero to %i step %one iter_args(%so_far = %is_dead) -> i1 {\n"
    "      %other = memref.load %buffers[%j] : memref<?xindex>\n"
    "      %is_freed = memref.load %frees[%j] : memref<?xi1>\n"
    "      %is_same = arith.cmpi eq, %other, %address : index\n"
    "      %is_done = arith.andi %is_same, %is_freed : i1\n"
    "      %still = arith.select %is_done, %no, %so_far : i1\n"
    "      scf.yield %still : i1\n"
    "    }\n"
    "    memref.store %is_first, %frees[%i] : memref<?xi1>\n"
    "  }\n"
    "  return\n"
    "}";

// `helpers` maps a symbol table to the name of its helper.
static Attr *helper_of(Map *helpers, Op *table_op) {
  if (map_has(helpers, table_op)) return map_get(helpers, table_op);
  Op *helper = text_parse(op_context(table_op), str(helper_source), (ParseOptions){.name = str("dealloc_helper")});
  SymbolTable *table = symbol_table_create(table_op);
  Attr *name = symbol_table_insert(table, helper);
  symbol_table_destroy(table);
  map_put(helpers, table_op, name);
  return name;
}

static Value *build_address(Rewriter *rewriter, bool has_shifted_views, Value *buffer) {
  Context *context = rewriter->context;
  Op *op = build(rewriter, &memref_extract_aligned_pointer_as_index, .operands = VALUES(buffer));
  if (has_shifted_views) op_set_discardable(op, attr_string(context, str(MEMREF_OF_ALLOCATION)), attr_unit(context));
  return op_result(op, 0);
}

static void build_free_if(Rewriter *rewriter, Value *condition, Value *buffer) {
  Op *choice = scf_build_if(rewriter, condition, (Types){0}, false);
  Rewriter inside = rewriter_before(scf_build_yield(rewriter, op_body(choice, SCF_IF_THEN_REGION), (Values){0}));
  build(&inside, &memref_dealloc, .operands = VALUES(buffer));
}

// One buffer is compared with each that is kept.
static void lower_single(Rewriter *rewriter, bool has_shifted_views, Value *buffer, Value *is_owned, Values kept,
                         ValueVec *results) {
  LOCAL_VEC(ValueVec, differs);
  Value *address = kept.size ? build_address(rewriter, has_shifted_views, buffer) : NULL, *is_dead = NULL;
  FOR_VALUES(other, kept)
    vec_push(&differs, arith_build_cmpi(rewriter, CMPI_NE, address, build_address(rewriter, has_shifted_views, other)));
  FOR_EACH(flag, differs) is_dead = is_dead ? build_from(rewriter, &arith_andi, is_dead, flag) : flag;
  build_free_if(rewriter, is_dead ? build_from(rewriter, &arith_andi, is_dead, is_owned) : is_owned, buffer);
  Value *yes = kept.size ? arith_build_bool(rewriter, true) : NULL;
  FOR_EACH(flag, differs)
    vec_push(results, build_from(rewriter, &arith_andi, build_from(rewriter, &arith_xori, flag, yes), is_owned));
}

static Value *build_list(Rewriter *rewriter, size_t size, Type *element) {
  return memref_build_alloc(rewriter, &memref_alloc, type_memref(INTS(size), element, NULL, NULL), (Values){0}, NULL);
}

// Stores flags, or the addresses of buffers.
static void fill_list(Rewriter *rewriter, bool has_shifted_views, Value *list, Values values) {
  FOR_VALUES(value, values) {
    Value *item = type_is_memref(value_type(value)) ? build_address(rewriter, has_shifted_views, value) : value;
    memref_build_store(rewriter, item, list, VALUES(arith_build_index(rewriter, (int64_t)value_index)));
  }
}

static void lower_with_helper(Rewriter *rewriter, bool has_shifted_views, Op *op, Attr *helper, ValueVec *results) {
  enum { BUFFERS, KEPT, OWNED, FREES, OWNS_KEPT, LIST_COUNT };
  Values buffers = op_group(op, BUFFERIZATION_DEALLOC_MEMREFS), kept = op_group(op, BUFFERIZATION_DEALLOC_RETAINED);
  Value *lists[LIST_COUNT], *arguments[LIST_COUNT];
  for (size_t i = 0; i < LIST_COUNT; i++) {
    Type *element = i < OWNED ? type_index(rewriter->context) : type_bool(rewriter->context);
    lists[i] = build_list(rewriter, i == KEPT || i == OWNS_KEPT ? kept.size : buffers.size, element);
    arguments[i] = shaped_build_cast(rewriter, lists[i], type_memref(INTS(DYNAMIC), element, NULL, NULL));
  }
  fill_list(rewriter, has_shifted_views, lists[BUFFERS], buffers);
  fill_list(rewriter, has_shifted_views, lists[OWNED], op_group(op, BUFFERIZATION_DEALLOC_CONDITIONS));
  fill_list(rewriter, has_shifted_views, lists[KEPT], kept);
  build(rewriter, &func_call, .operands = values_array(arguments, LIST_COUNT),
        .attrs = ATTRS(attr_flat_symbol_ref(helper)));
  FOR_VALUES(buffer, buffers)
    build_free_if(rewriter,
                  memref_build_load(rewriter, lists[FREES], VALUES(arith_build_index(rewriter, (int64_t)buffer_index))),
                  buffer);
  while (results->size < kept.size)
    vec_push(results, memref_build_load(rewriter, lists[OWNS_KEPT],
                                        VALUES(arith_build_index(rewriter, (int64_t)results->size))));
  for (size_t i = 0; i < LIST_COUNT; i++) build(rewriter, &memref_dealloc, .operands = VALUES(lists[i]));
}

static void lower(Rewriter *rewriter, Op *op, Map *helpers, bool has_shifted_views) {
  Values buffers = op_group(op, BUFFERIZATION_DEALLOC_MEMREFS);
  LOCAL_VEC(ValueVec, results);
  if (buffers.size > 1)
    lower_with_helper(rewriter, has_shifted_views, op, helper_of(helpers, symbol_nearest_table(op)), &results);
  if (buffers.size == 1)
    lower_single(rewriter, has_shifted_views, values_at(buffers, 0),
                 values_at(op_group(op, BUFFERIZATION_DEALLOC_CONDITIONS), 0),
                 op_group(op, BUFFERIZATION_DEALLOC_RETAINED), &results);
  while (results.size < op->result_count) vec_push(&results, arith_build_bool(rewriter, false));
  rewriter_replace(rewriter, op, values_of(results));
}

bool lower_deallocations(Op *root) {
  LOCAL_VEC(OpVec, ops);
  collect_ops(root, &bufferization_dealloc, &ops);
  FOR_EACH(op, ops)
    if (op_group(op, BUFFERIZATION_DEALLOC_MEMREFS).size > 1 && !op_contains(root, symbol_nearest_table(op)))
      return op_error(op, "frees several buffers, for which the pass must run on a module and add a function to it");
  Map helpers = {0};
  bool has_shifted_views = false;
  FOR_NESTED(op, root) has_shifted_views |= op_is(op, &memref_view);
  FOR_EACH(op, ops) {
    Rewriter rewriter = rewriter_before(op);
    lower(&rewriter, op, &helpers, has_shifted_views);
  }
  map_free(&helpers);
  return true;
}

static PassResult run(UNUSED const Pass *pass, Op *root) {
  return lower_deallocations(root) ? PASS_CHANGED : PASS_FAILED;
}

const PassDef lower_deallocations_pass = {
    "bufferization-lower-deallocations",
    "LowerDeallocationsPass",
    "Lower bufferization.dealloc to comparisons of addresses and memref.dealloc",
    .family = "Bufferization",
    .dialects = DIALECTS(&bufferization_dialect, &func_dialect, &scf_dialect),
    .run = run,
};
