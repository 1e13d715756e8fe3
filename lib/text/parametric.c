// Parametric types and attributes.
#include "text/parametric.h"

#include "text/parser_state.h"

static bool fill_parameter(const OpInfo *info, Loc loc, size_t slot, Attr **value) {
  const AttrSpec *spec = &info->attrs.items[slot];
  if (!*value && !spec->is_optional) *value = spec->default_value;
  if (*value ? attr_spec_accepts(spec, *value) : spec->is_optional) return true;
  return error_at(loc, "the parameter '%S' of '%S' must be %S, but is %T", attr_str(spec->name), attr_str(info->name),
                  spec->text, *value);
}

void *parametric_get(const TermDef *def, Loc loc, Attrs given) {
  const ParametricDef *self = (const ParametricDef *)def;
  const OpInfo *info = op_info_of_parameters(loc_context(loc), def);
  if (given.size != info->attrs.size) {
    error_at(loc, "'%s' takes %zu parameters, not %zu", def->name, info->attrs.size, given.size);
    return NULL;
  }
  LOCAL_VEC(AttrVec, parameters);
  vec_append(&parameters, given);
  for (size_t slot = 0; slot < parameters.size; slot++)
    if (!fill_parameter(info, loc, slot, &parameters.items[slot])) return NULL;
  if (self->verify && !self->verify(self, loc, parameters.span)) return NULL;
  return TERM(loc_context(loc), term_def_is_type(def) ? TYPE_DIALECT : ATTR_DIALECT, .def = def,
              CHILDREN_FROM(parameters));
}

static void *parse(Parser *p, const TermDef *def) {
  const ParametricDef *self = (const ParametricDef *)def;
  OpFrame *frame = NEW(OpFrame);
  ParsedOp *op = &frame->op;
  *op = (ParsedOp){op_info_of_parameters(p->context, def), parser_position(p), .loc = parser_loc(p)};
  vec_resize(&op->attrs, op->info->attrs.size);
  bool parsed = (self->parse ? self->parse(self, p, op->attrs.items) : format_parse(p, op)) && parser_ok(p);
  void *term = parsed ? parametric_get(def, op->loc, op->attrs.span) : NULL;
  if (parsed && !term) parser_give_up(p);
  op_frame_destroy(frame);
  return term;
}

static void print_parameters(Printer *p, const void *any) {
  const Term *term = any;
  const ParametricDef *self = (const ParametricDef *)term->def;
  if (self->print) {
    self->print(self, p, parameters_of(term).items);
    return;
  }
  Op *holder = op_create(
      &(OpState){op_info_of_parameters(p->context, term->def), loc_unknown(p->context), .attrs = parameters_of(term)});
  format_print(p, holder);
  op_erase(holder);
}

void parametric_define(ParametricDef *def, Arena *arena, const DialectDef *dialect, Str mnemonic, Str parameters) {
  const char *name = arena_format(arena, "%s.%S", dialect->name, mnemonic);
  *def = (ParametricDef){
      .term = {name, dialect, .parse = parse, .print = print_parameters, .parameters = &def->parameters},
      .parameters = {name, arena_format(arena, "() {%S}", parameters), .traits = PARAMETERS},
  };
}

void parametric_use_default_format(ParametricDef *def, Arena *arena, Attrs names) {
  LOCAL_BUFFER(format);
  FOR_EACH(name, names) buffer_format(&format, "`%c` $%S ", name_index ? ',' : '<', attr_str(name));
  def->parameters.format = arena_format(arena, names.size ? "%S`>`" : "", buffer_view(&format));
}
