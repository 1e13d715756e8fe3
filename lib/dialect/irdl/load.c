// Turns IRDL into definitions that a context can load. They keep a copy of the IR, and check against that.
#include "dialect/irdl/constraints.h"
#include "ir/clone.h"
#include "ir/verify/verifier.h"
#include "ir/walk.h"
#include "text/parametric.h"

typedef struct Library {
  Op *root;
  Arena arena;
  Registry dialects;
  Map classes; // irdl.type or irdl.attribute -> its class; irdl.base or irdl.parametric -> the class that it names
} Library;

typedef struct LoadedTerm {
  ParametricDef def;
  Op *definition;
  const Library *library;
} LoadedTerm;

typedef struct LoadedOp {
  OpDef def;
  Op *definition;
  const Library *library;
} LoadedOp;

static void library_destroy(void *any) {
  Library *library = any;
  op_erase(library->root);
  arena_free(&library->arena);
  vec_free(&library->dialects);
  map_free(&library->classes);
  free(library);
}

static bool verify_term(const ParametricDef *def, Loc loc, Attrs parameters) {
  const LoadedTerm *term = (const LoadedTerm *)def;
  return irdl_check_parameters(term->definition, &term->library->classes, loc, parameters);
}

static bool verify_op(Op *op) {
  const LoadedOp *loaded = (const LoadedOp *)op_def(op);
  return irdl_check_op(loaded->definition, &loaded->library->classes, op);
}

static const void *define_term(Library *library, const DialectDef *dialect, Op *definition) {
  Op *list = irdl_child(definition, &irdl_parameters);
  Attrs names = list ? attr_items(op_attr(list, IRDL_NAMES)) : (Attrs){0};
  LOCAL_BUFFER(parameters);
  FOR_EACH(name, names) buffer_format(&parameters, name_index ? ", %S: Any" : "%S: Any", attr_str(name));
  LoadedTerm *term = ARENA_NEW(&library->arena, LoadedTerm, 1);
  parametric_define(&term->def, &library->arena, dialect, irdl_defined_name(definition), buffer_view(&parameters));
  parametric_use_default_format(&term->def, &library->arena, names);
  term->def.verify = verify_term;
  term->definition = definition;
  term->library = library;
  map_put(&library->classes, definition, (void *)term->def.term.name);
  return term;
}

static const void *define_op(Library *library, const DialectDef *dialect, Op *definition) {
  OpDef def = {arena_format(&library->arena, "%s.%S", dialect->name, attr_str(symbol_name(definition))),
               "(operands: Any...) -> (results: Any...) [regions: Any...]", .verify = verify_op};
  return arena_copy(&library->arena, &(LoadedOp){def, definition, library}, sizeof(LoadedOp));
}

// A NULL-terminated list with a definition for each op of this kind.
static void *define_all(Library *library, const DialectDef *dialect, Op *source, const OpDef *kind) {
  LOCAL_VEC(VEC(const void *), list);
  FOR_OPS(op, op_body(source, 0)) {
    if (op_is(op, kind)) vec_push(&list, (kind == &irdl_operation ? define_op : define_term)(library, dialect, op));
  }
  vec_push(&list, NULL);
  return arena_copy(&library->arena, (const void *)list.items, list.size * sizeof *list.items);
}

// `@name` and `@"!name"` are two symbols, but one type.
static bool has_distinct_names(Op *source, const OpDef *kind) {
  LOCAL_STR_MAP(seen);
  FOR_OPS(op, op_body(source, 0)) {
    if (op_is(op, kind) && str_map_entry(&seen, irdl_defined_name(op))->number++)
      return op_error(op, "defines '%S' a second time", irdl_defined_name(op));
  }
  return true;
}

static bool define_dialect(Library *library, Op *source) {
  Str name = attr_str(symbol_name(source));
  if (context_load_dialect(op_context(source), name) || registry_find(&library->dialects, name))
    return op_error(source, "defines '%S', but there is already a dialect of that name", name);
  if (!has_distinct_names(source, &irdl_type) || !has_distinct_names(source, &irdl_attribute)) return false;
  DialectDef *dialect = ARENA_NEW(&library->arena, DialectDef, 1);
  dialect->name = name.data;
  dialect->types = define_all(library, dialect, source, &irdl_type);
  dialect->attrs = define_all(library, dialect, source, &irdl_attribute);
  dialect->ops = define_all(library, dialect, source, &irdl_operation);
  vec_push(&library->dialects, dialect);
  return true;
}

static const char *builtin_class(Str name, bool is_type) {
  for (TermKind kind = is_type ? TYPE_INTEGER : ATTR_UNIT; kind <= (is_type ? TYPE_OPAQUE : LOC_FUSED); kind++)
    for (uint32_t tag = 0; tag < (kind == TYPE_FLOAT ? FLOAT_KIND_COUNT : 1); tag++)
      if (str_is(name, term_kind_class(kind, tag))) return term_kind_class(kind, tag);
  return NULL;
}

// The class that a name such as "!builtin.integer" stands for, or NULL.
static const char *class_named(const Library *library, Str spelling) {
  bool is_type = spelling.data[0] == '!';
  Str name = str_skip(spelling, 1), prefix = op_name_dialect(name);
  Dialect *loaded = context_load_dialect(op_context(library->root), prefix);
  const DialectDef *dialect = loaded ? loaded->def : registry_find(&library->dialects, prefix);
  if (dialect == &builtin_dialect) return builtin_class(name, is_type);
  const TermDef *def =
      dialect ? term_def_find(is_type ? dialect->types : dialect->attrs, str_skip(name, prefix.size + 1)) : NULL;
  return def ? def->name : NULL;
}

static bool accepts_everything(Value *constraint) {
  Op *op = value_op(constraint);
  while (op_is(op, &irdl_all_of) && op->operand_count) op = value_op(op_operand(op, 0));
  return op_is(op, &irdl_any);
}

static bool link_constraint(Library *library, SymbolTables *tables, Op *op) {
  if (op_is(op, &irdl_c_pred)) return op_error(op, "holds C++ code, which cannot be loaded");
  if (op->info->dialect && op->info->dialect->def == &irdl_dialect) {
    FOR_VALUES(operand, op_operands(op)) {
      Op *source = value_op(operand);
      if (!source || source->info->dialect != op->info->dialect)
        return op_error(op, "has an operand that is no constraint");
      if (op_is(op, &irdl_any_of) && accepts_everything(operand))
        return op_error(op, "has an alternative that accepts everything");
    }
  }
  if (op_is(op, &irdl_parameters) && op->operand_count > 62)
    return op_error(op, "can be loaded with at most 62 parameters");
  if (!op_is(op, &irdl_base) && !op_is(op, &irdl_parametric)) return true;
  Op *definition = op_attr(op, IRDL_REFERENCE) ? irdl_resolve(tables, op, op_attr(op, IRDL_REFERENCE)) : NULL;
  const char *class = definition                    ? map_get(&library->classes, definition)
                      : op_attr(op, IRDL_REFERENCE) ? NULL
                                                    : class_named(library, attr_str(op_attr(op, IRDL_BASE_BASE_NAME)));
  map_put(&library->classes, op, (void *)class);
  return class || op_error(op, "names no type or attribute that is known");
}

static bool define_library(Library *library) {
  LOCAL_SYMBOL_TABLES(tables);
  FOR_NESTED(op, library->root) {
    if (op_is(op, &irdl_dialect_op) && !define_dialect(library, op)) return false;
  }
  FOR_NESTED(op, library->root) {
    if (!link_constraint(library, &tables, op)) return false;
  }
  return true;
}

bool irdl_load(Op *root) {
  if (!op_verify(root)) return false;
  Library *library = NEW(Library);
  library->root = op_clone(root, NULL);
  if (!define_library(library)) {
    library_destroy(library);
    return false;
  }
  context_possess(op_context(root), (Possession){library, library_destroy});
  FOR_EACH(dialect, library->dialects) context_load(op_context(root), dialect);
  return true;
}
