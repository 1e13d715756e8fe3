// The ops, types and attributes of the IRDL dialect.
#include "dialect/irdl/irdl.h"
#include "dialect/irdl/syntax.h"

static const TermDef attribute_type = {"irdl.attribute", .dialect = &irdl_dialect};
static const TermDef region_type = {"irdl.region", .dialect = &irdl_dialect};

const TermDef irdl_variadicity_attr = {
    "irdl.variadicity",
    &irdl_dialect,
    &(const EnumDef){.cases =
                         ENUM_CASES({"single", ARITY_ONE}, {"optional", ARITY_OPTIONAL}, {"variadic", ARITY_VARIADIC})},
    .bare = true,
};

const TermDef irdl_variadicity_array_attr = {"irdl.variadicity_array", &irdl_dialect, .parse = irdl_parse_variadicities,
                                             .print = irdl_print_variadicities};

Op *irdl_child(Op *definition, const OpDef *kind) {
  Op *child = op_body(definition, 0)->first;
  while (child && !op_is(child, kind)) child = child->next;
  return child;
}

Str irdl_defined_name(const Op *definition) {
  Str name = attr_str(symbol_name(definition));
  bool has_sigil = (op_is(definition, &irdl_type) && str_starts_with(name, str("!"))) ||
                   (op_is(definition, &irdl_attribute) && str_starts_with(name, str("#")));
  return str_skip(name, has_sigil);
}

// References start beside the dialect, so that they name it.
Op *irdl_resolve(SymbolTables *tables, Op *user, Attr *ref) {
  Op *dialect = op_enclosing(user, &irdl_dialect_op);
  Op *found = dialect && op_parent(dialect) ? symbol_resolve(tables, op_parent(dialect), ref) : NULL;
  return op_is(found, &irdl_type) || op_is(found, &irdl_attribute) ? found : NULL;
}

// Lower-case letters, digits and single underscores, starting with no underscore.
static bool verify_name(Op *op, Str text) {
  bool is_valid = text.size;
  for (size_t i = 0; i < text.size; i++) {
    char c = text.data[i];
    is_valid &= c == '_' ? i && text.data[i - 1] != '_' : is_digit(c) || (c >= 'a' && c <= 'z');
  }
  return is_valid || op_error(op, "has the name %T, which is not in snake_case", attr_string(op_context(op), text));
}

static bool verify_definition(Op *op) {
  LOCAL_MAP(seen);
  FOR_OPS(child, op_body(op, 0)) {
    bool is_list = child->info->dialect == op->info->dialect && !child->result_count && !op_region_count(child);
    if (is_list && !map_add(&seen, child->info)) return op_error(op, "can hold only one '%O'", child);
  }
  return verify_name(op, irdl_defined_name(op));
}

static bool verify_part_names(Op *op) {
  const OpDef *kinds[] = {&irdl_operands, &irdl_results, &irdl_regions};
  LOCAL_MAP(seen);
  for (size_t i = 0; i < COUNT(kinds); i++) {
    Op *list = irdl_child(op, kinds[i]);
    if (!list) continue;
    FOR_EACH(name, attr_items(op_attr(list, IRDL_NAMES))) {
      if (!map_add(&seen, name))
        return op_error(op, "gives the name %T to two of its operands, results and regions", name);
    }
  }
  return true;
}

#define DEFINITION(mnemonic)                                                                                           \
  .name = "irdl." mnemonic, .signature = "() {sym_name: SymbolName} [body: Block]",                                    \
  .format = "$sym_name attr-dict-with-keyword custom<Body>($body)", .verify = verify_definition
#define MEMBER(mnemonic)                                                                                               \
  DEFINITION(mnemonic), .traits = NO_TERMINATOR | NO_REGION_ARGUMENTS | SYMBOL, .parents = OPS(&irdl_dialect_op)

const OpDef irdl_dialect_op = {DEFINITION("dialect"), .traits = ISOLATED | NO_TERMINATOR | SYMBOL | SYMBOL_TABLE};
const OpDef irdl_type = {MEMBER("type")};
const OpDef irdl_attribute = {MEMBER("attribute")};
const OpDef irdl_operation = {MEMBER("operation"), .verify_regions = verify_part_names};

static bool verify_counts(Op *op) {
  FOR_EACH(list, op_slots(op)) {
    if (list->child_count != op->operand_count)
      return op_error(op, "has %u constraints, which %T does not match", op->operand_count, list);
  }
  return true;
}

static bool verify_list(Op *op) {
  LOCAL_MAP(seen);
  FOR_EACH(name, attr_items(op_attr(op, IRDL_NAMES))) {
    if (!verify_name(op, attr_str(name))) return false;
    if (!map_add(&seen, name)) return op_error(op, "has the name %T twice", name);
  }
  return verify_counts(op);
}

#define LIST(mnemonic, type)                                                                                           \
  .name = "irdl." mnemonic, .signature = "(args: " type "...) {names: Array<String>}",                                 \
  .format = "`` custom<Named>($args, $names) attr-dict", .verify = verify_list
#define VARIADIC_LIST(mnemonic)                                                                                        \
  .name = "irdl." mnemonic, .signature = "(args: Constraint...) {names: Array<String>, variadicity: Variadicities}",   \
  .format = "`` custom<NamedVariadic>($args, $names, $variadicity) attr-dict", .verify = verify_list,                  \
  .parents = OPS(&irdl_operation)

const OpDef irdl_parameters = {LIST("parameters", "Constraint"), .parents = OPS(&irdl_attribute, &irdl_type)};
const OpDef irdl_regions = {LIST("regions", "RegionConstraint"), .parents = OPS(&irdl_operation)};
const OpDef irdl_operands = {VARIADIC_LIST("operands")};
const OpDef irdl_results = {VARIADIC_LIST("results")};

const OpDef irdl_attributes = {
    .name = "irdl.attributes",
    .signature = "(attributeValues: Constraint...) {attributeValueNames: Array<String>}",
    .format = "custom<Attributes>($attributeValues, $attributeValueNames) attr-dict",
    .parents = OPS(&irdl_operation),
    .verify = verify_counts,
};

static bool verify_region(Op *op) {
  Attr *size = op_attr(op, IRDL_REGION_NUMBER_OF_BLOCKS);
  if (op->operand_count && !op_attr(op, IRDL_REGION_CONSTRAINED_ARGUMENTS))
    return op_error(op, "constrains arguments, and so needs 'constrainedArguments'");
  return !size || attr_int_value(size) > 0 || op_error(op, "needs a positive number of blocks");
}

const OpDef irdl_region = {
    .name = "irdl.region",
    .signature =
        "(entryBlockArgs: Constraint...) -> (output: RegionConstraint) {numberOfBlocks: I32?, constrainedArguments: Unit?}",
    .format = "`` (`(` $entryBlockArgs $constrainedArguments^ `)`)? `` (` ` `with` `size` $numberOfBlocks^)? attr-dict",
    .parents = OPS(&irdl_operation),
    .verify = verify_region,
};

static bool verify_base(Op *op) {
  Attr *name = op_attr(op, IRDL_BASE_BASE_NAME);
  if (!name == !op_attr(op, IRDL_BASE_BASE_REF)) return op_error(op, "needs either a name or a reference");
  return !name || attr_str(name).data[0] == '!' || attr_str(name).data[0] == '#' ||
         op_error(op, "needs a name that starts with '!' or '#'");
}

static bool verify_reference(Op *op, SymbolTables *tables) {
  Attr *ref = op_attr(op, IRDL_REFERENCE);
  return !ref || irdl_resolve(tables, op, ref) ||
         op_error(op, "refers to %T, which is no definition of a type or attribute", ref);
}

#define CONSTRAINT(mnemonic, operands, attrs, syntax)                                                                  \
  .name = "irdl." mnemonic, .signature = "(" operands ") -> (output: Constraint) {" attrs "}", .format = syntax,       \
  .parents = OPS(&irdl_type, &irdl_attribute, &irdl_operation)

const OpDef irdl_is = {CONSTRAINT("is", "", "expected: Any", "$expected ` ` attr-dict"), .traits = PURE};
const OpDef irdl_any = {CONSTRAINT("any", "", "", "attr-dict")};
const OpDef irdl_any_of = {CONSTRAINT("any_of", "args: Constraint...", "", "`(` $args `)` ` ` attr-dict")};
const OpDef irdl_all_of = {CONSTRAINT("all_of", "args: Constraint...", "", "`(` $args `)` ` ` attr-dict")};
const OpDef irdl_c_pred = {CONSTRAINT("c_pred", "", "pred: String", "$pred ` ` attr-dict")};

const OpDef irdl_base = {
    CONSTRAINT("base", "", "base_ref: SymbolRef?, base_name: String?", "($base_ref^)? ($base_name^)? ` ` attr-dict"),
    .verify = verify_base,
    .verify_symbol_uses = verify_reference,
};

const OpDef irdl_parametric = {
    CONSTRAINT("parametric", "args: Constraint...", "base_type: SymbolRef", "$base_type `<` $args `>` ` ` attr-dict"),
    .traits = PURE,
    .verify_symbol_uses = verify_reference,
};

const DialectDef irdl_dialect = {
    .name = "irdl",
    .ops = IRDL_OPS,
    .types = TERM_DEFS(&attribute_type, &region_type),
    .attrs = TERM_DEFS(&irdl_variadicity_attr, &irdl_variadicity_array_attr),
    .type_rules = (const TypeRule[]){{"Constraint", .means = "'!irdl.attribute'"},
                                     {"RegionConstraint", .means = "'!irdl.region'"},
                                     {0}},
    .attr_rules = (const AttrRule[]){{"Variadicities", .def = &irdl_variadicity_array_attr}, {0}},
    .directives = irdl_directives,
};
