// mlir-c/DefineDialect.h: parametric types and attributes, and enums.
#include "capi/define/define.h"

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

void mlircTermDefSetSyntax(MlircTermDef def, MlircParseTermCallback parse, MlircPrintTermCallback print, void *userData,
                           MlircDestructor deleteUserData) {
  if (!OPEN_TERM(def) || !NOT_NULL(def, parse) || !NOT_NULL(def, print)) return;
  ForeignTerm *term = term_def_of(def);
  SET_CLOSURE(term->dialect, term->parse, parse);
  term->print = (__typeof__(term->print)){print, userData};
}

void mlircTermDefSetVerifier(MlircTermDef def, MlircVerifyTermCallback verify, void *userData,
                             MlircDestructor deleteUserData) {
  if (!OPEN_TERM(def) || !NOT_NULL(def, verify)) return;
  SET_CLOSURE(term_def_of(def)->dialect, term_def_of(def)->verify, verify);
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
