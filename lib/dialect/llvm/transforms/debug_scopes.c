// ensure-debug-info-scope-on-llvm-func: the least debug information that turns locations into line tables.
#include "dialect/llvm/internal.h"
#include "dialect/llvm/records.h"
#include "dialect/llvm/transforms/passes.h"
#include "ir/walk.h"

enum { DW_LANG_C = 2, DW_CC_NORMAL = 1 };

typedef struct ScopeOptions {
  int emission_kind;
} ScopeOptions;

// The first point in a file that a location has, taking the caller of a call site; or NULL.
static Attr *point_in(Attr *location) {
  LOCAL_VEC(AttrVec, pending);
  LOCAL_MAP(seen);
  vec_push(&pending, location);
  while (pending.size) {
    Attr *next = vec_pop(&pending);
    if (next->kind == LOC_FILE) return next;
    if (!map_add(&seen, next)) continue;
    if (next->kind == LOC_NAME) vec_push(&pending, location_child(next));
    if (next->kind == LOC_CALL_SITE) vec_push(&pending, location_caller(next));
    for (size_t i = next->kind == LOC_FUSED ? location_members(next).size : 0; i--;)
      vec_push(&pending, location_members(next).items[i]);
  }
  return NULL;
}

// `point` may be NULL.
static Attr *file_of(Context *context, Attr *point) {
  Str path = point ? attr_str(location_string(point)) : str("<unknown>");
  const char *slash = memrchr(path.data, '/', path.size);
  Str folder = {path.data, slash ? MAX((size_t)(slash - path.data), 1) : 0};
  Str name = slash ? str_between(slash + 1, path.data + path.size) : path;
  return record_get(context, DI_FILE, ATTRS(attr_string(context, name), attr_string(context, folder)));
}

static Attr *with_metadata(Attr *location, Attr *metadata) {
  return location_fused(location->context, ATTRS(location), metadata);
}

static Attr *compile_unit(Op *module, int emission_kind) {
  Context *context = op_context(module);
  Attr *given = record_in_location(op_loc(module).attr, DI_COMPILE_UNIT);
  if (given) return given;
  return record_get(context, DI_COMPILE_UNIT,
                    ATTRS(attr_distinct(attr_unit(context)), attr_i64(context, DW_LANG_C),
                          file_of(context, point_in(loc_to_attr(op_loc(module)))), attr_string(context, str("MLIR")),
                          attr_i64(context, true), attr_i64(context, emission_kind)));
}

static void add_subprogram(Op *function, Attr *unit) {
  Context *context = op_context(function);
  Attr *location = loc_to_attr(op_loc(function)), *point = point_in(location), *name = symbol_name(function);
  Attr *file = point ? file_of(context, point) : record_field(unit, "file");
  Attr *line = attr_i64(context, point ? location_range(point).line : 1);
  bool is_defined = op_body(function, 0);
  Attr *flags = attr_i64(context, SUBPROGRAM_OPTIMIZED | (is_defined ? SUBPROGRAM_DEFINITION : 0));
  Attr *type = record_get(context, DI_SUBROUTINE_TYPE, ATTRS(attr_i64(context, DW_CC_NORMAL)));
  Attr *id = is_defined ? attr_distinct(attr_unit(context)) : NULL;
  Attr *subprogram =
      record_get(context, DI_SUBPROGRAM,
                 ATTRS(NULL, NULL, id, is_defined ? unit : NULL, file, name, name, file, line, line, flags, type));
  op_set_loc(function, loc_from_attr(with_metadata(location, subprogram)));
}

static Attr *scope_in_file(Attr *scope, Attr *point) {
  Context *context = scope->context;
  return record_get(context, DI_LEXICAL_BLOCK_FILE, ATTRS(scope, file_of(context, point), attr_i64(context, 0)));
}

// Code that was inlined gets a scope for the file of each callee.
static Attr *scoped_callee(Attr *callee, Attr *scope) {
  LOCAL_VEC(AttrVec, scopes);
  for (;; callee = location_callee(callee)) {
    scope = scope_in_file(scope, point_in(callee));
    vec_push(&scopes, scope);
    if (callee->kind != LOC_CALL_SITE) break;
  }
  while (scopes.size) callee = with_metadata(callee, vec_pop(&scopes));
  return callee;
}

static void scope_op(Op *op, Attr *subprogram, Attr *function_point) {
  Attr *location = loc_to_attr(op_loc(op)), *point = point_in(location);
  if (location->kind == LOC_CALL_SITE)
    location = location_call_site(scoped_callee(location_callee(location), subprogram), location_caller(location));
  else if (point && function_point && location_string(point) != location_string(function_point))
    location = with_metadata(location, scope_in_file(subprogram, point));
  op_set_loc(op, loc_from_attr(location));
}

// Such a call needs a location once both functions have debug information.
static bool is_unlocated_call(SymbolTables *tables, Op *op) {
  if (!op_is(op, &llvm_call) || op_loc(op).attr->kind != LOC_UNKNOWN || !op_attr(op, LLVM_CALLEE)) return false;
  Op *callee = symbol_resolve(tables, op, op_attr(op, LLVM_CALLEE));
  return op_is(callee, &llvm_func) && op_body(callee, 0);
}

static PassResult add_scopes(const Pass *pass, Op *module) {
  Attr *unit = compile_unit(module, ((const ScopeOptions *)pass->state)->emission_kind);
  LOCAL_SYMBOL_TABLES(tables);
  FOR_NESTED(function, module) {
    if (!op_is(function, &llvm_func)) continue;
    if (!llvm_subprogram(function)) add_subprogram(function, unit);
    Attr *subprogram = llvm_subprogram(function), *point = point_in(op_loc(function).attr);
    FOR_NESTED(op, function) {
      if (is_unlocated_call(&tables, op))
        op_set_loc(op, op_loc(function));
      else
        scope_op(op, subprogram, point);
    }
  }
  return PASS_CHANGED;
}

const PassDef debug_scopes_pass = {
    "ensure-debug-info-scope-on-llvm-func",
    "DIScopeForLLVMFuncOpPass",
    "Give each function the debug information that turns its locations into a line table",
    .family = "LLVM",
    .anchor = "builtin.module",
    .dialects = DIALECTS(&llvm_dialect),
    .options = OPTIONS(OPTION("emission-kind", OPTION_CHOICE, ScopeOptions, emission_kind, "LineTablesOnly",
                              "How much LLVM is to emit", .choices = "None|Full|LineTablesOnly|DebugDirectivesOnly")),
    .state_size = sizeof(ScopeOptions),
    .run = add_scopes,
};
