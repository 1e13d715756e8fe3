// The affine dialect, with its terminator and the syntax that its ops share.
#include "dialect/affine/internal.h"
#include "dialect/common/waiting.h"
#include "dialect/ub/ub.h"

bool affine_parse_inputs(Parser *p, size_t dim_count, size_t symbol_count, ValueVec *operands) {
  const char *position = parser_position(p);
  LOCAL_VEC(OperandNameVec, names);
  if (!parse_operands_in(p, "(", ")", &names)) return false;
  size_t dims = names.size;
  if (parser_at(p, "[") && !parse_operands_in(p, "[", "]", &names)) return false;
  if (dims != dim_count || names.size - dims != symbol_count)
    return parse_error_at(p, position, "expected %zu dimensions and %zu symbols, found %zu and %zu", dim_count,
                          symbol_count, dims, names.size - dims);
  return resolve_operands_as(p, names.span, type_index(p->context), operands);
}

void affine_print_inputs(Printer *p, size_t dim_count, Values operands) {
  print(p, "(%R)", values_slice(operands, 0, dim_count));
  if (operands.size > dim_count) print(p, "[%R]", values_skip(operands, dim_count));
}

Attr *affine_parse_attr(Parser *p, TermKind kind, const char *noun) {
  const char *position = parser_position(p);
  Attr *attr = parse_attr(p);
  if (!attr || attr->kind == kind) return attr;
  parse_error_at(p, position, "expected %s, found %T", noun, attr);
  return NULL;
}

bool affine_parse_body(Parser *p, ParsedOp *op, ParsedArguments arguments) {
  Region *region = parsed_add_region(op);
  if (!parse_region(p, region, arguments)) return false;
  region_ensure_terminator(region, &affine_yield, op->loc);
  return true;
}

static bool verify_yield(Op *op) {
  return check_same_types(op, op_operands(op), "operand", op_results(op_parent(op)), "the op around it");
}

const OpDef affine_yield = {
    .name = "affine.yield",
    .signature = "(values: Any...)",
    .format = "attr-dict ($values^ `:` type($values))?",
    .traits = PURE | TERMINATOR | RETURN_LIKE,
    .parents = OPS(&affine_for, &affine_if, &affine_parallel),
    .verify = verify_yield,
};

// Anywhere else, what was a symbol in the callee may vary.
static bool can_inline(UNUSED Op *op, Region *into) {
  Op *parent = into->op;
  return op_has(parent, AFFINE_SCOPE) || op_is(parent, &affine_for) || op_is(parent, &affine_parallel) ||
         op_is(parent, &affine_if);
}

static bool is_flag(Attr *attr) { return attr->kind == ATTR_UNIT || attr_is_bool(attr); }

const DialectDef affine_dialect = {
    .name = "affine",
    .ops = AFFINE_OPS,
    .dependencies = DIALECTS(&arith_dialect, &memref_dialect, &ub_dialect),
    .attr_rules = (const AttrRule[]){{.name = "Flag", .accepts = is_flag, .is_native = true}, {0}},
    .directives = (const Directive[]){MIXED_LIST_DIRECTIVES, {0}},
    .materialize = arith_materialize,
    .can_inline = can_inline,
    .models =
        MODELS(SHARED_MODEL(InliningInterface, &affine_inlining), MODEL(RelianceInterface, affine_find_relied_on)),
};
