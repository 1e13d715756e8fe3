// The passes that prepare a module for LLVM and the linker.
#include "dialect/llvm/transforms/passes.h"

#include "dialect/llvm/internal.h"
#include "dialect/llvm/records.h"
#include "ir/walk.h"
#include "rewrite/build.h"

// Comdats

static Op *comdat_of(Op *module, Attr *name) {
  Op *comdat = symbol_resolve(NULL, module, attr_flat_symbol_ref(name));
  if (comdat) return comdat;
  Rewriter rewriter = rewriter_new(point_at_start(op_body(module, 0)), op_loc(module));
  comdat = build(&rewriter, &llvm_comdat, .attrs = ATTRS(name));
  if (!op_body(comdat, 0)) region_insert(op_region(comdat, 0), NULL, block_create());
  return comdat;
}

static PassResult add_comdats(UNUSED const Pass *pass, Op *module) {
  Context *context = op_context(module);
  Attr *name = attr_string(context, str("__llvm_comdat"));
  LOCAL_SYMBOL_TABLES(tables);
  Op *comdat = NULL;
  FOR_OPS(op, op_body(module, 0)) {
    uint64_t linkage = op_is(op, &llvm_func) ? llvm_number(op, LLVM_FUNC_LINKAGE) : LLVM_EXTERNAL;
    if ((linkage != LLVM_LINKONCE && linkage != LLVM_LINKONCE_ODR) || op_attr(op, LLVM_FUNC_COMDAT)) continue;
    if (!comdat) comdat = comdat_of(module, name);
    if (!op_is(comdat, &llvm_comdat)) {
      op_error(comdat, "has the name that the comdat of this module needs");
      return PASS_FAILED;
    }
    Rewriter rewriter = rewriter_new(point_at_end(op_body(comdat, 0)), op_loc(comdat));
    if (!symbol_table_lookup(symbol_tables_get(&tables, comdat), symbol_name(op)))
      build(&rewriter, &llvm_comdat_selector, .attrs = ATTRS(symbol_name(op), attr_i64(context, 0)));
    op_set_attr(op, LLVM_FUNC_COMDAT, attr_symbol_ref(name, ATTRS(attr_flat_symbol_ref(symbol_name(op)))));
  }
  return comdat ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef add_comdats_pass = {
    "llvm-add-comdats",
    "LLVMAddComdats",
    "Give each linkonce function a comdat, so that the linker keeps one copy",
    .family = "LLVM",
    .anchor = "builtin.module",
    .run = add_comdats,
};

// Visibility

typedef struct VisibilityOptions {
  int visibility;
} VisibilityOptions;

static PassResult use_visibility(const Pass *pass, Op *module) {
  Attr *visibility = attr_i64(op_context(module), ((const VisibilityOptions *)pass->state)->visibility);
  FOR_NESTED(op, module) {
    size_t slot = op_is(op, &llvm_func) ? LLVM_FUNC_VISIBILITY : LLVM_GLOBAL_VISIBILITY;
    bool has_one = op_is(op, &llvm_func) || op_is(op, &llvm_global) || op_is(op, &llvm_alias) || op_is(op, &llvm_ifunc);
    if (has_one && !llvm_number(op, slot)) op_set_attr(op, slot, visibility);
  }
  return PASS_CHANGED;
}

const PassDef use_default_visibility_pass = {
    "llvm-use-default-visibility",
    "LLVMUseDefaultVisibilityPass",
    "Set the visibility of the functions and globals that state none",
    .family = "LLVM",
    .anchor = "builtin.module",
    .options = OPTIONS(OPTION("visibility", OPTION_CHOICE, VisibilityOptions, visibility, "default",
                              "The visibility that they get", .choices = "default|hidden|protected")),
    .state_size = sizeof(VisibilityOptions),
    .run = use_visibility,
};

// What LLVM IR cannot say

static void add_detour(Op *branch, size_t successor) {
  Block *target = op_successor(branch, successor), *detour = block_create();
  region_insert(target->region, NULL, detour);
  FOR_VALUES(argument, block_args(target)) block_add_arg(detour, value_type(argument), value_loc(argument));
  op_set_successor(branch, successor, detour);
  Rewriter rewriter = rewriter_new(point_at_end(detour), op_loc(branch));
  build(&rewriter, &llvm_br, .operands = block_args(detour), .successors = BLOCKS(target));
}

static bool takes_llvm_values(Block *block) {
  FOR_VALUES(argument, block_args(block))
    if (!llvm_is_compatible(value_type(argument))) return false;
  return block->arg_count != 0;
}

// All edges but the first to a block with arguments go through a block of their own.
static void separate_edges(Op *branch) {
  LOCAL_MAP(seen);
  for (size_t i = 0; i < op_successor_count(branch); i++)
    if (!map_add(&seen, op_successor(branch, i)) && takes_llvm_values(op_successor(branch, i))) add_detour(branch, i);
}

static bool is_fragment(Attr *operation) {
  return record_number(operation, "opcode") == DW_OP_LLVM_FRAGMENT && record_list(operation, "arguments").size == 2;
}

// fragment(a, size), fragment(b, _) -> fragment(a + b, size)
static void *merge_fragments(Term *term, UNUSED void *user) {
  if (term->def != &llvm_records[DI_EXPRESSION].term) return NULL;
  Context *context = term->context;
  LOCAL_VEC(AttrVec, merged);
  FOR_EACH(operation, record_list((Attr *)term, "operations")) {
    if (merged.size && is_fragment(operation) && is_fragment(vec_last(&merged))) {
      Attrs first = record_list(vec_pop(&merged), "arguments"), second = record_list(operation, "arguments");
      Attr *offset = attr_i64(
          context, (int64_t)((uint64_t)attr_int_value(*first.items) + (uint64_t)attr_int_value(*second.items)));
      operation = record_with(operation, "arguments", attr_array(context, ATTRS(offset, first.items[1])));
    }
    vec_push(&merged, operation);
  }
  return record_get(context, DI_EXPRESSION, ATTRS(attr_array(context, merged.span)));
}

static PassResult legalize(UNUSED const Pass *pass, Op *root) {
  for (Op *op = root; op; op = walk_next(root, op)) {
    if (op != root && op_successor_count(op) > 1) separate_edges(op);
    FOR_EACH(attr, op_slots(op)) {
      if (attr_is(attr, ATTR_DIALECT) || attr_is(attr, ATTR_ARRAY))
        op_set_attr(op, attr_index, term_replace(attr, 0, merge_fragments, NULL));
    }
    if (op_discardables(op)) op_set_discardables(op, term_replace(op_discardables(op), 0, merge_fragments, NULL));
  }
  return PASS_CHANGED;
}

const PassDef legalize_for_export_pass = {
    "llvm-legalize-for-export",
    "LLVMLegalizeForExportPass",
    "Rewrite repeated edges and nested debug fragments, which LLVM IR cannot express",
    .family = "LLVM",
    .dialects = DIALECTS(&llvm_dialect),
    .run = legalize,
};
