// Parses an op by its format: first the text, into lists per group; then the types that the text leaves out.
#include "text/format_element.h"
#include "text/parser_state.h"

// The frame has a ParsedGroup per operand group, one per result group, and then one each for `operands` and `results`.
static ParsedGroup *group_at(ParsedOp *op, bool is_result, int index) {
  size_t operands = op->info->operands.size;
  size_t position =
      index == ALL ? operands + op->info->results.size + is_result : (size_t)index + (is_result ? operands : 0);
  return &frame_of(op)->groups.items[position];
}

static ParsedGroup *group_of(ParsedOp *op, const Element *element) {
  return group_at(op, element->is_result, element->index);
}

static Attr *parse_list_attr(Parser *p, Type *element) {
  LOCAL_VEC(IntVec, values);
  FOR_LIST(p, "[", "]") {
    Wide value;
    if (!parse_wide(p, NULL, type_width(element), &value)) return NULL;
    vec_push(&values, wide_to_int(value));
  }
  return parser_ok(p) ? attr_int_array(p->context, type_width(element), values.span) : NULL;
}

Attr *parse_attr_by_rule(Parser *p, const AttrRule *rule) {
  if (rule->def) return parse_stripped(p, rule->def);
  uint32_t value;
  if (rule->enumeration)
    return parse_enum(p, rule->enumeration, &value) ? attr_int(rule->type(p->context), value) : NULL;
  switch (rule->syntax) {
  case SYNTAX_UNTYPED: return parse_attr_of_type(p, rule->type ? rule->type(p->context) : type_none(p->context));
  case SYNTAX_SYMBOL_NAME: return parse_symbol_name(p);
  case SYNTAX_LIST: return parse_list_attr(p, rule->type(p->context));
  default: return parse_attr(p);
  }
}

static bool at_enum(const Parser *p, const EnumDef *def) {
  uint32_t value;
  return parser_at_kind(p, TOKEN_STRING) || enum_lookup(def, p->lexer.token.text, &value);
}

// Whether an attribute of this rule starts here.
static bool at_attr(const Parser *p, const AttrRule *rule) {
  if (rule->def)
    return parser_at_kind(p, TOKEN_HASH) || (rule->def->bare ? at_enum(p, rule->def->enumeration) : parser_at(p, "<"));
  if (rule->enumeration) return at_enum(p, rule->enumeration);
  if (rule->syntax == SYNTAX_SYMBOL_NAME || rule->kind == ATTR_SYMBOL_REF) return parser_at_kind(p, TOKEN_SYMBOL);
  if (rule->syntax == SYNTAX_LIST || rule->kind == ATTR_ARRAY) return parser_at(p, "[");
  if (rule->kind == ATTR_STRING) return parser_at_kind(p, TOKEN_STRING);
  return parser_at_attr(p) && (!parser_at(p, "{") || rule->kind == ATTR_DICTIONARY);
}

static bool opens_line(const Parser *p) { return p->lexer.previous_end <= p->lexer.line_start; }

// Whether the next op starts here, in generic form. Its name is no attribute of this one.
static bool at_generic_op(const Parser *p) {
  if (!parser_at_kind(p, TOKEN_STRING) || !opens_line(p)) return false;
  Lexer ahead = p->lexer;
  lexer_advance(&ahead);
  return str_is(ahead.token.text, "(");
}

// Whether a value stands here that is an operand. One that opens a line may be a result of the next op instead:
// results ::= value (`:` integer)? (`,` results)? `=`
static bool at_operand(const Parser *p) {
  if (!parser_at_kind(p, TOKEN_VALUE)) return false;
  if (LIKELY(!opens_line(p))) return true;
  Lexer ahead = p->lexer;
  while (ahead.token.kind == TOKEN_VALUE || ahead.token.kind == TOKEN_INTEGER || str_is(ahead.token.text, ":") ||
         str_is(ahead.token.text, ","))
    lexer_advance(&ahead);
  return !str_is(ahead.token.text, "=");
}

// Whether the element, which is no group or custom directive, starts here.
static inline bool at_element(const Parser *p, const ParsedOp *op, const Element *element) {
  switch (element->kind) {
  case ELEMENT_LITERAL: return str_equal(p->lexer.token.text, element->text);
  case ELEMENT_ATTR: return !at_generic_op(p) && at_attr(p, op->info->attrs.items[element->index].rule);
  case ELEMENT_OPERANDS: return at_operand(p);
  case ELEMENT_TYPES: return parser_at_type(p);
  case ELEMENT_REGIONS: return parser_at(p, "{");
  default: return parser_at_kind(p, TOKEN_BLOCK);
  }
}

static bool parse_attr_element(Parser *p, ParsedOp *op, const Element *element) {
  const AttrSpec *spec = &op->info->attrs.items[element->index];
  const char *position = parser_position(p);
  Attr *attr = element->is_flag        ? attr_unit(p->context)
               : element->is_qualified ? parse_attr(p)
                                       : parse_attr_by_rule(p, spec->rule);
  op->attrs.items[element->index] = attr;
  if (!attr || !spec->rule->kind || attr->kind == spec->rule->kind) return attr != NULL;
  return parse_error_at(p, position, "the attribute '%S' must be %S, not %T", attr_str(spec->name), spec->text, attr);
}

static bool parse_operands_element(Parser *p, ParsedOp *op, const Element *element) {
  OperandNameVec *names = &group_of(op, element)->names;
  if (element->arity == ARITY_VARIADIC) return parse_operands(p, names);
  vec_reserve(names, 1);
  names->size = 1;
  return parse_operand(p, names->items);
}

static bool parse_types_element(Parser *p, ParsedOp *op, const Element *element) {
  TypeVec *types = &group_of(op, element)->types;
  if (element->arity == ARITY_VARIADIC) return parse_types(p, types);
  vec_push(types, element->type_def ? parse_stripped(p, element->type_def) : parse_type(p));
  return vec_last(types) != NULL;
}

// The regions and successors that are not variadic have their places from the start.
static bool parse_regions_element(Parser *p, ParsedOp *op, const Element *element) {
  size_t index = element->index == ALL ? 0 : (size_t)element->index;
  do {
    Region *region = index < op->regions.size ? op->regions.items[index] : parsed_add_region(op);
    if (!parse_region(p, region, (ParsedArguments){0})) return false;
    const RegionSpec *spec = &op->info->regions.items[MIN(index, op->info->regions.size - 1)];
    if (op->info->def->terminator) region_ensure_terminator(region, op->info->def->terminator, op->loc);
    if (!region->first && spec->min_blocks && op->info->traits & NO_TERMINATOR)
      region_insert(region, NULL, block_create());
    index++;
  } while (element->arity == ARITY_VARIADIC && parse_accept(p, ","));
  return true;
}

static void set_successor(ParsedOp *op, size_t index, Block *block) {
  if (index >= op->successors.size) vec_resize(&op->successors, index + 1);
  op->successors.items[index] = block;
}

static bool parse_successors_element(Parser *p, ParsedOp *op, const Element *element) {
  size_t index = element->index == ALL ? 0 : (size_t)element->index;
  do {
    Block *block = parse_successor(p);
    if (!block) return false;
    set_successor(op, index++, block);
  } while (element->arity == ARITY_VARIADIC && parse_accept(p, ","));
  return true;
}

static bool parse_functional_type(Parser *p, ParsedOp *op, const Element *inputs) {
  return parse_parenthesized_types(p, &group_of(op, inputs)->types) &&
         (parser_at(p, "->") || parse_expected(p, "'->'")) &&
         parse_optional_arrow_types(p, &group_of(op, inputs->next)->types);
}

static void fill_argument(ParseArg *arg, ParsedOp *op, const Element *element, Arena *arena) {
  size_t index = (size_t)MAX(element->index, 0);
  switch (element->kind) {
  case ELEMENT_ATTR: arg->attr = &op->attrs.items[index]; break;
  case ELEMENT_OPERANDS: arg->operands = &group_of(op, element)->names; break;
  case ELEMENT_TYPES: arg->types = &group_of(op, element)->types; break;
  case ELEMENT_REGIONS: arg->region = index < op->regions.size ? op->regions.items[index] : NULL; break;
  default: arg->successors = ARENA_NEW(arena, BlockVec, 1);
  }
}

NOINLINE static bool parse_custom(Parser *p, ParsedOp *op, const Element *custom) {
  LOCAL_ARENA(arena);
  uint64_t storage[6 * sizeof(ParseArg) / sizeof(uint64_t)];
  CLEANUP(vec_free) VEC(ParseArg) args = {.items = (void *)storage, .capacity = 6, .borrowed = true};
  for (const Element *child = custom->children; child; child = child->next) {
    vec_push(&args, (ParseArg){0});
    fill_argument(&vec_last(&args), op, child, &arena);
  }
  const Directive *directive = custom->directive;
  bool parsed =
      directive->callback ? directive->callback->parse(p, op, custom, args.items) : directive->parse(p, op, args.items);
  const ParseArg *arg = args.items;
  for (const Element *child = custom->children; child; child = child->next, arg++) {
    if (!arg->successors) continue;
    FOR_EACH(block, *arg->successors) set_successor(op, (size_t)MAX(child->index, 0) + block_index, block);
    vec_free(arg->successors);
  }
  return parsed;
}

static bool parse_sequence(Parser *p, ParsedOp *op, const Element *element);

// A custom directive that starts a group says that the group is absent by taking no token.
static inline bool parse_optional(Parser *p, ParsedOp *op, const Element *group) {
  const Element *first = element_first_visible(group->children);
  if (first->kind != ELEMENT_CUSTOM) {
    const Element *chosen = at_element(p, op, first) ? first : group->otherwise;
    return !chosen || parse_sequence(p, op, chosen);
  }
  const char *before = parser_position(p);
  return parse_custom(p, op, first) &&
         parse_sequence(p, op, parser_position(p) != before ? first->next : group->otherwise);
}

NOINLINE static bool parse_oilist(Parser *p, ParsedOp *op, const Element *list) {
  LOCAL_MAP(seen);
  for (const Element *clause = list->children; clause;) {
    if (!at_element(p, op, clause->children)) {
      clause = clause->next;
      continue;
    }
    if (!map_add(&seen, clause)) return parse_error(p, "the clause '%S' is given twice", clause->children->text);
    if (!parse_sequence(p, op, clause->children)) return false;
    clause = list->children;
  }
  return true;
}

// An inherent attribute that breaks its rule is reported at the dictionary, which may lie lines after the op's name.
static bool parse_checked_attr_dict(Parser *p, ParsedOp *op, const Element *element) {
  const char *position = parser_position(p);
  if (LIKELY(parser_at(p, ":") && !op->named.size)) return true;
  if (!(element->is_qualified ? parse_attr_dict_with_keyword(p, op) : parse_attr_dict(p, op))) return false;
  FOR_EACH(entry, op->named) {
    int slot = op_info_slot(op->info, attr_str(entry.name));
    if (slot == NO_SLOT || attr_spec_accepts(&op->info->attrs.items[slot], entry.value)) continue;
    return parse_error_at(p, position, "'%S' op needs its attribute '%S' to be %S, but it is %T",
                          attr_str(op->info->name), attr_str(entry.name), op->info->attrs.items[slot].text,
                          entry.value);
  }
  return true;
}

static inline bool parse_element(Parser *p, ParsedOp *op, const Element *element) {
  if (element->arity != ARITY_ONE && !element->is_flag && !at_element(p, op, element)) return true;
  switch (element->kind) {
  case ELEMENT_LITERAL:
    if (!at_element(p, op, element)) return parse_expected(p, "'%S'", element->text);
    parser_advance(p);
    return true;
  case ELEMENT_SPACE: return true;
  case ELEMENT_ATTR: return parse_attr_element(p, op, element);
  case ELEMENT_OPERANDS: return parse_operands_element(p, op, element);
  case ELEMENT_TYPES: return parse_types_element(p, op, element);
  case ELEMENT_REGIONS: return parse_regions_element(p, op, element);
  case ELEMENT_SUCCESSORS: return parse_successors_element(p, op, element);
  case ELEMENT_FUNCTIONAL_TYPE: return parse_functional_type(p, op, element->children);
  case ELEMENT_ATTR_DICT: return parse_checked_attr_dict(p, op, element);
  case ELEMENT_OPTIONAL: return parse_optional(p, op, element);
  case ELEMENT_OILIST: return parse_oilist(p, op, element);
  default: return parse_custom(p, op, element);
  }
}

static bool parse_sequence(Parser *p, ParsedOp *op, const Element *element) {
  for (; element; element = element->next)
    if (!parse_element(p, op, element)) return false;
  return true;
}

// Hands out the list of `operands`, or of `type(results)`, to the groups.
static bool divide_list(Parser *p, ParsedOp *op, bool is_result) {
  const ValueSpecs *specs = is_result ? &op->info->results : &op->info->operands;
  const ParsedGroup *all = group_at(op, is_result, ALL);
  size_t total = is_result ? all->types.size : all->names.size;
  if (specs->segment_slot != NO_SLOT)
    op->attrs.items[specs->segment_slot] = parsed_attr(op, (size_t)specs->segment_slot);
  if (!groups_fit(specs, total, op->attrs.items))
    return parse_error_at(p, op->position, "'%s' cannot have %zu %s", op->info->def->name, total,
                          is_result ? "results" : "operands");
  for (size_t i = 0, start = 0; i < specs->size; i++) {
    size_t size = group_size(specs, i, total, op->attrs.items);
    ParsedGroup *group = group_at(op, is_result, (int)i);
    if (size && is_result) vec_append(&group->types, ((Types){all->types.items + start, size}));
    if (size && !is_result) vec_append(&group->names, ((OperandNames){all->names.items + start, size}));
    start += size;
  }
  return true;
}

// Hands out the list of `type(operands)`, as the names are.
static bool divide_operand_types(Parser *p, ParsedOp *op) {
  Types all = group_at(op, false, ALL)->types.span;
  size_t start = 0;
  for (size_t i = 0; i < op->info->operands.size; i++) {
    ParsedGroup *group = group_at(op, false, (int)i);
    for (size_t end = start + group->names.size; start < end; start++)
      if (start < all.size) vec_push(&group->types, all.items[start]);
  }
  return start == all.size ||
         parse_error_at(p, op->position, "the number of operands, %zu, is not that of their types, %zu", start,
                        all.size);
}

static bool is_written(uint64_t types, size_t group) {
  return types & (ALL_GROUPS | 1ULL << MIN(group, ALL_GROUPS_BIT));
}

// Binds the variables of groups whose type is written or, in later rounds, derived. Returns whether one stays unbound.
static bool bind_groups(const ValueSpecs *specs, const ParsedGroup *groups, Type **variables) {
  bool is_open = false;
  for (size_t i = 0; i < specs->size; i++) {
    const ValueSpec *spec = &specs->items[i];
    if (spec->binds == NO_VARIABLE || variables[spec->binds]) continue;
    if (groups[i].types.size)
      variables[spec->binds] = groups[i].types.items[0];
    else if (!spec->is_closed || spec->constraint->type)
      variables[spec->binds] = type_expr_resolve(spec->constraint, variables);
    is_open |= !variables[spec->binds] && !spec->is_closed;
  }
  return is_open;
}

static void bind_variables(ParsedOp *op, Type **variables) {
  const OpInfo *info = op->info;
  for (size_t slot = 0; slot < info->attrs.size; slot++) {
    int variable = info->attrs.items[slot].binds;
    Attr *attr = variable == NO_VARIABLE ? NULL : parsed_attr(op, slot);
    if (attr) variables[variable] = attr_type(attr);
  }
  bool is_open = true;
  for (size_t round = 0; is_open && round < info->variable_count; round++) {
    is_open = bind_groups(&info->results, group_at(op, true, 0), variables);
    is_open |= bind_groups(&info->operands, group_at(op, false, 0), variables);
  }
}

static Type *implied_type(Parser *p, const ParsedOp *op, const ValueSpec *spec, Type *const *variables) {
  Type *type = value_spec_resolve(spec, variables);
  if (!type)
    parse_error_at(p, op->position, "the type of '%S', which is %S, does not follow from this text", spec->name,
                   spec->text);
  return type;
}

static bool resolve_groups(Parser *p, ParsedOp *op, Type *const *variables) {
  const ValueSpecs *specs = &op->info->operands;
  for (size_t i = 0; i < specs->size; i++) {
    const ParsedGroup *group = group_at(op, false, (int)i);
    if (specs->segment_slot != NO_SLOT) vec_push(&op->segments, (int64_t)group->names.size);
    if (is_written(op->info->format->operand_types, i)) {
      if (!resolve_operands(p, group->names.span, group->types.span, &op->operands)) return false;
    } else if (group->names.size) {
      Type *type = implied_type(p, op, &specs->items[i], variables);
      if (!type || !resolve_operands_as(p, group->names.span, type, &op->operands)) return false;
    }
  }
  return true;
}

static bool infer_results(Parser *p, ParsedOp *op) {
  OpState state = parsed_state(op);
  return op_infer_types(&state, &op->types) || parser_give_up(p);
}

static bool collect_results(Parser *p, ParsedOp *op, Type *const *variables) {
  const ValueSpecs *specs = &op->info->results;
  uint64_t written = op->info->format->result_types;
  if (!written && op->info->def->infer) return infer_results(p, op);
  LOCAL_VEC(IntVec, sizes);
  for (size_t i = 0; i < specs->size; i++) {
    size_t before = op->types.size;
    FOR_EACH(type, group_at(op, true, (int)i)->types) vec_push(&op->types, type);
    if (!is_written(written, i) && specs->items[i].arity == ARITY_ONE)
      vec_push(&op->types, implied_type(p, op, &specs->items[i], variables));
    if (specs->segment_slot != NO_SLOT) vec_push(&sizes, (int64_t)(op->types.size - before));
  }
  if (sizes.size) op->attrs.items[specs->segment_slot] = attr_i32_array(p->context, sizes.span);
  return parser_ok(p);
}

NOINLINE static bool complete(Parser *p, ParsedOp *op) {
  const Format *format = op->info->format;
  if (format->operands & ALL_GROUPS && !divide_list(p, op, false)) return false;
  if (format->operand_types & ALL_GROUPS && !divide_operand_types(p, op)) return false;
  if (format->result_types & ALL_GROUPS && !divide_list(p, op, true)) return false;
  FOR_EACH(successor, op->successors) {
    if (!successor) return parse_error_at(p, op->position, "successor #%zu is missing", successor_index);
  }
  Type *variables[VARIABLE_LIMIT] = {0};
  bind_variables(op, variables);
  return resolve_groups(p, op, variables) && collect_results(p, op, variables);
}

// Most ops, such as those of arithmetic, take this short cut.
static bool complete_with_one_type(Parser *p, ParsedOp *op, const ParsedGroup *groups) {
  Types written = groups[op->info->format->typed_value].types.span;
  if (written.size != 1) return complete(p, op);
  vec_push(&op->types, written.items[0]);
  for (size_t i = 0; i < op->info->operands.size; i++)
    if (!resolve_operands_as(p, groups[i].names.span, written.items[0], &op->operands)) return false;
  return true;
}

bool format_parse(Parser *p, ParsedOp *op) {
  const OpInfo *info = op->info;
  OpFrame *frame = frame_of(op);
  size_t group_count = info->operands.size + info->results.size + 2;
  if (frame->groups.size < group_count) vec_resize(&frame->groups, group_count);
  for (size_t i = 0; i < group_count; i++) frame->groups.items[i].names.size = frame->groups.items[i].types.size = 0;
  FOR_EACH(region, info->regions) {
    if (region.arity == ARITY_ONE) parsed_add_region(op);
  }
  if (!parse_sequence(p, op, info->format->elements)) return false;
  return info->format->typed_value == ALL ? complete(p, op) : complete_with_one_type(p, op, frame->groups.items);
}
