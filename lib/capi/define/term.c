// mlir-c/DefineDialect.h: parametric types and attributes, and enums.
#include "capi/define/define.h"

typedef struct ForeignTerm {
  ParametricDef def;
  ForeignDialect *dialect;
  CLOSURE(MlircParseTermCallback) parse;
  CLOSURE(MlircPrintTermCallback) print;
  CLOSURE(MlircVerifyTermCallback) verify;
} ForeignTerm;

static ForeignTerm *term_def_of(MlircTermDef def) { return def.ptr; }
#define OPEN_TERM(def) OPEN(def, term_def_of(def)->dialect)

static MlircTermDef add_term(const char *caller, MlircDialectDef def, bool is_type, MlirStringRef mnemonic,
                             MlirStringRef ruleName, MlirStringRef parameters) {
  if (!OPEN_DIALECT(def) || !VALID_TEXT(mnemonic) || !VALID_TEXT(ruleName) || !VALID_TEXT(parameters))
    return (MlircTermDef){NULL};
  ForeignDialect *dialect = dialect_def(def);
  ForeignTerm *term = ARENA_NEW(&dialect->arena, ForeignTerm, 1);
  parametric_define(&term->def, &dialect->arena, &dialect->def, unwrap_str(mnemonic), unwrap_str(parameters));
  term->dialect = dialect;
  vec_push(is_type ? &dialect->types : &dialect->attrs, &term->def.term);
  const char *rule = keep_text(dialect, ruleName).data;
  if (is_type)
    vec_push(&dialect->type_rules, (TypeRule){rule, .def = &term->def.term});
  else
    vec_push(&dialect->attr_rules, (AttrRule){rule, .def = &term->def.term});
  return (MlircTermDef){term};
}

MlircTermDef mlircDialectDefAddType(MlircDialectDef def, MlirStringRef mnemonic, MlirStringRef ruleName,
                                    MlirStringRef parameters) {
  return add_term(__func__, def, true, mnemonic, ruleName, parameters);
}

MlircTermDef mlircDialectDefAddAttribute(MlircDialectDef def, MlirStringRef mnemonic, MlirStringRef ruleName,
                                         MlirStringRef parameters) {
  return add_term(__func__, def, false, mnemonic, ruleName, parameters);
}

void mlircTermDefSetFormat(MlircTermDef def, MlirStringRef format) {
  if (OPEN_TERM(def) && VALID_TEXT(format))
    term_def_of(def)->def.parameters.format = keep_text(term_def_of(def)->dialect, format).data;
}

void mlircTermDefSetAlias(MlircTermDef def, MlirStringRef stem) {
  if (OPEN_TERM(def) && VALID_NAMESPACE(def, stem))
    term_def_of(def)->def.term.alias = keep_text(term_def_of(def)->dialect, stem).data;
}

void mlircTermDefAllowAsElement(MlircTermDef def, bool ofVectors, bool ofMemRefs) {
  if (!OPEN_TERM(def)) return;
  term_def_of(def)->def.term.vector_element = ofVectors;
  term_def_of(def)->def.term.memref_element = ofMemRefs;
}

static bool parse_term(const ParametricDef *def, Parser *p, Attr **parameters) {
  return mlirLogicalResultIsSuccess(
      CALL(((const ForeignTerm *)def)->parse, (MlircParser){&(PublicParser){.p = p}}, (MlirAttribute *)parameters));
}

static void print_term(const ParametricDef *def, Printer *p, Attr *const *parameters) {
  CALL(((const ForeignTerm *)def)->print, (MlircPrinter){p}, (const MlirAttribute *)parameters);
}

void mlircTermDefSetSyntax(MlircTermDef def, MlircParseTermCallback parse, MlircPrintTermCallback print, void *userData,
                           MlircDestructor deleteUserData) {
  if (!OPEN_TERM(def) || !NOT_NULL(def, parse) || !NOT_NULL(def, print)) return;
  ForeignTerm *term = term_def_of(def);
  SET_CLOSURE(term->dialect, term->parse, parse);
  term->print = (__typeof__(term->print)){print, userData};
  term->def.parse = parse_term;
  term->def.print = print_term;
}

static bool verify_term(const ParametricDef *def, Loc loc, Attrs parameters) {
  return CHECKED(CALL(((const ForeignTerm *)def)->verify, wrap_location(loc_to_attr(loc)),
                      (const MlirAttribute *)parameters.items),
                 loc, def->term.name);
}

void mlircTermDefSetVerifier(MlircTermDef def, MlircVerifyTermCallback verify, void *userData,
                             MlircDestructor deleteUserData) {
  if (!OPEN_TERM(def) || !NOT_NULL(def, verify)) return;
  SET_CLOSURE(term_def_of(def)->dialect, term_def_of(def)->verify, verify);
  term_def_of(def)->def.verify = verify_term;
}

void mlircDialectDefAddEnum(MlircDialectDef def, MlirStringRef mnemonic, MlirStringRef ruleName, bool isFlags,
                            intptr_t nCases, MlirStringRef const *names, uint32_t const *values) {
  if (!OPEN_DIALECT(def) || !VALID_TEXT(mnemonic) || !VALID_TEXT(ruleName) || !VALID_ARRAY(def, nCases, names) ||
      !VALID_ARRAY(def, nCases, values))
    return;
  for (intptr_t i = 0; i < nCases; i++)
    if (!VALID_TEXT(names[i])) return;
  ForeignDialect *dialect = dialect_def(def);
  EnumCase *cases = ARENA_NEW(&dialect->arena, EnumCase, (size_t)nCases + 1);
  for (intptr_t i = 0; i < nCases; i++) cases[i] = (EnumCase){keep_text(dialect, names[i]).data, values[i]};
  TermDef *term = ARENA_NEW(&dialect->arena, TermDef, 1);
  *term =
      (TermDef){arena_format(&dialect->arena, "%s.%S", dialect->def.name, unwrap_str(mnemonic)), &dialect->def,
                .enumeration = arena_copy(&dialect->arena, &(EnumDef){cases, isFlags ? ", " : NULL}, sizeof(EnumDef))};
  vec_push(&dialect->attrs, term);
  vec_push(&dialect->attr_rules, (AttrRule){keep_text(dialect, ruleName).data, .def = term});
}

static bool check_cases(const TermDef *def, Loc loc) {
  const EnumCase *cases = def->enumeration->cases;
  for (const EnumCase *each = cases; each->name; each++) {
    if (!is_bare_identifier(str(each->name)))
      return error_at(loc, "the case '%s' of '%s' is no keyword", each->name, def->name);
    for (const EnumCase *earlier = cases; earlier != each; earlier++)
      if (earlier->value == each->value || !strcmp(earlier->name, each->name))
        return error_at(loc, "the case '%s' of '%s' repeats a name or a value", each->name, def->name);
  }
  if (def->enumeration->separator && !enum_name(def->enumeration, 0))
    return error_at(loc, "the flags '%s' need a case for zero", def->name);
  return cases->name || error_at(loc, "the enum '%s' has no case", def->name);
}

// The default format follows from the compiled signature.
bool foreign_term_finish(const TermDef *def, Context *context) {
  if (def->enumeration) return check_cases(def, loc_unknown(context));
  ForeignTerm *term = (ForeignTerm *)def;
  const OpInfo *info = op_info_of_parameters(context, def);
  if (info->traits & UNREGISTERED) return false;
  if (term->def.parameters.format || term->def.parse) return true;
  LOCAL_VEC(AttrVec, names);
  for (size_t slot = 0; slot < info->attrs.size; slot++) {
    if (info->attrs.items[slot].is_optional)
      return error_at(loc_unknown(context), "'%s' has an optional parameter, and so needs a format", def->name);
    vec_push(&names, info->attrs.items[slot].name);
  }
  parametric_use_default_format(&term->def, &term->dialect->arena, names.span);
  return context->text->compile_format((OpInfo *)info, &term->dialect->arena);
}
