// The structured op that spells everything out, and the ops for the bodies of all structured ops.
#include "dialect/common/check.h"
#include "dialect/linalg/structured.h"
#include "ir/verify/verifier.h"

static void generic_maps(Op *op, AffineMapVec *maps) {
  linalg_append_maps(op_attr(op, LINALG_GENERIC_INDEXING_MAPS), maps);
}

static void generic_iterators(Op *op, IteratorVec *iterators) {
  FOR_EACH(iterator, attr_items(op_attr(op, LINALG_GENERIC_ITERATOR_TYPES)))
    vec_push(iterators, attr_enum_value(iterator));
}

// The custom form writes iterator types as strings.
static Attr *iterators_from_strings(Parser *p, Attr *array) {
  LOCAL_VEC(AttrVec, iterators);
  FOR_EACH(item, attr_items(array)) {
    uint32_t value = item->tag;
    if (!attr_is_def(item, &linalg_iterator_attr) &&
        !(attr_is(item, ATTR_STRING) && enum_lookup(linalg_iterator_attr.enumeration, attr_str(item), &value))) {
      parse_error(p, "an iterator type is \"parallel\" or \"reduction\", not %T", item);
      return NULL;
    }
    vec_push(&iterators, attr_enum(p->context, &linalg_iterator_attr, value));
  }
  return attr_array(p->context, iterators.span);
}

static Attr *iterators_to_strings(Attr *array) {
  LOCAL_VEC(AttrVec, strings);
  FOR_EACH(item, attr_items(array))
    vec_push(&strings,
             attr_string(array->context, str(enum_name(linalg_iterator_attr.enumeration, attr_enum_value(item)))));
  return attr_array(array->context, strings.span);
}

// header ::= dictionary operands (`attrs` `=` dictionary)?
NOINLINE static bool parse_header(Parser *p, ParsedOp *op) {
  const char *position = parser_position(p);
  Attr *traits = parse_attr(p), *name = op->info->attrs.items[LINALG_GENERIC_ITERATOR_TYPES].name;
  if (!traits) return false;
  Attr *iterators = attr_is(traits, ATTR_DICTIONARY) ? attr_lookup(traits, attr_str(name)) : NULL;
  if (!attr_is(iterators, ATTR_ARRAY))
    return parse_error_at(p, position, "expected a dictionary with the array 'iterator_types'");
  op->attrs.items[LINALG_GENERIC_ITERATOR_TYPES] = iterators_from_strings(p, iterators);
  if (!op->attrs.items[LINALG_GENERIC_ITERATOR_TYPES]) return false;
  FOR_EACH(entry, attr_entries(traits))
    if (entry.name != name) vec_push(&op->named, entry);
  return linalg_parse_operands(p, op) &&
         (!parse_accept(p, "attrs") || (parse_expect(p, "=") && parse_attr_dict(p, op)));
}

// generic ::= header region (`->` types)?
static bool parse_generic(Parser *p, ParsedOp *op) {
  return parse_header(p, op) && parse_region(p, parsed_add_region(op), (ParsedArguments){0}) &&
         parse_optional_arrow_types(p, &op->types);
}

NOINLINE static void print_header(Printer *p, Op *op) {
  LOCAL_VEC(NamedAttrVec, traits);
  for (size_t slot = LINALG_GENERIC_INDEXING_MAPS; slot <= LINALG_GENERIC_LIBRARY_CALL; slot++) {
    Attr *value = slot == LINALG_GENERIC_ITERATOR_TYPES ? iterators_to_strings(op_attr(op, slot)) : op_attr(op, slot);
    if (value) vec_push(&traits, (NamedAttr){op->info->attrs.items[slot].name, value});
  }
  named_attrs_sort(traits.items, traits.size);
  print_text(p, " ");
  print_attr_entries(p, traits.span);
  linalg_print_operands(p, op);
  if (op_discardables(op)) print_text(p, " attrs = ");
  print_attr_dict(p, op, ALL_SLOTS);
  print_text(p, " ");
}

static void print_generic(Printer *p, Op *op) {
  print_header(p, op);
  print_region(p, op_region(op, 0), REGION_ENTRY_ARGUMENTS | REGION_TERMINATORS);
  print_optional_arrow_types(p, op_results(op));
}

// A region right after the header would be read as a dictionary.
static bool has_bare_header(Op *op) { return !op->operand_count && !op_discardables(op); }

static void name_arguments(Namer *namer, Region *region) {
  size_t input_count = linalg_inputs(region->op).size;
  FOR_VALUES(argument, region_args(region))
    namer_set(namer, argument, str(argument_index < input_count ? "in" : "out"));
}

static const StructuredInterface generic_methods = {.maps = generic_maps, .iterators = generic_iterators};

const OpDef linalg_generic = {
    STRUCTURED_OP("linalg.generic",
                  "{indexing_maps: Array<AffineMap>, iterator_types: Array<IteratorType>, doc: String?,"
                  " library_call: String?}",
                  &generic_methods),
    .verify_regions = linalg_verify_structured,
    .parse = parse_generic,
    .print = print_generic,
    .needs_generic_form = has_bare_header,
    .name_arguments = name_arguments,
    .patterns = PATTERNS(linalg_remove_identity),
};

// These ops can be verified by themselves, so they check the part of their parent that they read.
static bool verify_place(Op *op) {
  return linalg_methods(op_parent(op)) ||
         op_error(op, "must stand directly in a structured op, such as 'linalg.generic'");
}

static bool verify_yield(Op *op) {
  if (!verify_place(op) || !op_verify_signature(op_parent(op))) return false;
  LOCAL_VEC(TypeVec, elements);
  FOR_VALUES(output, linalg_outputs(op_parent(op))) vec_push(&elements, linalg_element(value_type(output)));
  return check_types(op, op_operands(op), "operand", elements.span, "the list of outputs");
}

// yield ::= values attr-dict (`:` types)?
static bool parse_yield(Parser *p, ParsedOp *op) {
  LOCAL_VEC(OperandNameVec, names);
  LOCAL_VEC(TypeVec, types);
  return parse_operands(p, &names) && parse_attr_dict(p, op) &&
         (!names.size || (parse_expect(p, ":") && parse_types(p, &types))) &&
         resolve_operands(p, names.span, types.span, &op->operands);
}

static void print_yield(Printer *p, Op *op) {
  if (op->operand_count) print(p, " %R", op_operands(op));
  print_attr_dict(p, op, 0);
  if (op->operand_count) print(p, " : %Y", op_operands(op));
}

const OpDef linalg_yield = {
    .name = "linalg.yield",
    .signature = "(values: Any...)",
    .traits = PURE | TERMINATOR | RETURN_LIKE,
    .verify = verify_yield,
    .parse = parse_yield,
    .print = print_yield,
};

static int64_t index_dim(const Op *op) { return attr_int_value(op_attr(op, LINALG_INDEX_DIM)); }

static bool verify_index(Op *op) {
  if (!verify_place(op) || !op_verify_alone(op_parent(op))) return false;
  size_t loop_count = linalg_loop_count(op_parent(op));
  return (uint64_t)index_dim(op) < loop_count ||
         op_error(op, "asks for loop %ld, but there are %zu loops", index_dim(op), loop_count);
}

// The index of a loop that runs once -> 0
static FoldStatus fold_index(Fold *fold) {
  Op *parent = op_parent(fold->op);
  if (!linalg_methods(parent)) return FOLD_FAILED;
  LOCAL_VEC(IntVec, ranges);
  linalg_loop_ranges(parent, &ranges);
  return ranges.items[index_dim(fold->op)] == 1 ? fold_to_attr(fold, attr_index(op_context(parent), 0)) : FOLD_FAILED;
}

const OpDef linalg_index = {
    .name = "linalg.index",
    .signature = "() -> (result: index) {dim: I64}",
    .format = "$dim attr-dict `:` type($result)",
    .traits = PURE | BOUND_TO_PARENT,
    .verify = verify_index,
    .fold = fold_index,
};
