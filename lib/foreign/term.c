// The hooks of foreign types and attributes, and finishing them.
#include "foreign/foreign.h"

void foreign_term_add_model(ForeignTerm *term, Model model) {
  const Model *old = term->def.term.models;
  size_t count = 0;
  while (old && old[count].interface) count++;
  Model *models = ARENA_NEW(&term->dialect->arena, Model, count + 2);
  models[0] = model;
  for (size_t i = 0; i < count; i++) models[i + 1] = old[i];
  term->def.term.models = models;
}

static bool parse_term(const ParametricDef *def, Parser *p, Attr **parameters) {
  return mlirLogicalResultIsSuccess(
      CALL(((const ForeignTerm *)def)->parse, (MlircParser){&(PublicParser){.p = p}}, (MlirAttribute *)parameters));
}

static void print_term(const ParametricDef *def, Printer *p, Attr *const *parameters) {
  CALL(((const ForeignTerm *)def)->print, (MlircPrinter){p}, (const MlirAttribute *)parameters);
}

static bool verify_term(const ParametricDef *def, Loc loc, Attrs parameters) {
  return CHECKED(CALL(((const ForeignTerm *)def)->verify, wrap_location(loc_to_attr(loc)),
                      (const MlirAttribute *)parameters.items),
                 loc, def->term.name);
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
  if (term->verify.call) term->def.verify = verify_term;
  if (term->parse.call) {
    term->def.parse = parse_term;
    term->def.print = print_term;
  }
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
