// The branch on an integer.
#include "dialect/cf/internal.h"
#include "dialect/common/branch.h"
#include "rewrite/build.h"
#include "text/parser.h"
#include "text/printer.h"

static size_t case_count(const Op *op) { return op_successor_count(op) - 1; }

// The values of `case_values` and `case_operand_segments`.
static void make_attrs(Type *flag, Attrs values, Ints operand_counts, Attr **slots) {
  if (values.size) slots[CF_SWITCH_CASE_VALUES] = dense_from_attrs(type_vector(INTS(values.size), NULL, flag), values);
  slots[CF_SWITCH_CASE_OPERAND_SEGMENTS] = attr_i32_array(flag->context, operand_counts);
}

Op *cf_build_switch(Rewriter *rewriter, Value *flag, const SwitchCaseVec *cases) {
  LOCAL_VEC(ValueVec, operands);
  LOCAL_VEC(BlockVec, successors);
  LOCAL_VEC(AttrVec, values);
  LOCAL_VEC(IntVec, counts);
  vec_push(&operands, flag);
  FOR_EACH(entry, *cases) {
    values_append(&operands, entry.jump.operands);
    vec_push(&successors, entry.jump.block);
    if (entry_index == CF_SWITCH_DEFAULT_DESTINATION) continue;
    vec_push(&values, entry.value);
    vec_push(&counts, entry.jump.operands.size);
  }
  Attr *slots[2] = {0};
  make_attrs(value_type(flag), values.span, counts.span, slots);
  int64_t default_count = cases->items[CF_SWITCH_DEFAULT_DESTINATION].jump.operands.size;
  return build(rewriter, &cf_switch, .operands = values_of(operands), .successors = successors.span,
               .attrs = {slots, COUNT(slots)}, .segments = INTS(1, default_count, operands.size - 1 - default_count));
}

static void read_cases(Op *op, SwitchCaseVec *cases) {
  vec_push(cases, (SwitchCase){NULL, cf_jump(op, CF_SWITCH_DEFAULT_DESTINATION)});
  Values rest = op_group(op, CF_SWITCH_CASE_OPERANDS);
  for (size_t successor = 1; successor <= case_count(op); successor++) {
    size_t count = attr_i32s(op_attr(op, CF_SWITCH_CASE_OPERAND_SEGMENTS))[successor - 1];
    vec_push(cases,
             (SwitchCase){cf_case_value(op, successor), {op_successor(op, successor), values_slice(rest, 0, count)}});
    rest = values_skip(rest, count);
  }
}

static size_t successor_for(Op *op, Attr *flag) {
  for (size_t successor = 1; successor <= case_count(op); successor++)
    if (cf_case_value(op, successor) == flag) return successor;
  return CF_SWITCH_DEFAULT_DESTINATION;
}

// Syntax

// case ::= integer `:` successor-and-operands
static bool parse_case(Parser *p, ParsedOp *op, Type *flag, AttrVec *values, IntVec *counts) {
  LOCAL_ARENA(arena);
  Wide value;
  size_t before = op->operands.size;
  if (!parse_wide(p, &arena, type_width(flag), &value) || !parse_expect(p, ":")) return false;
  vec_push(&op->successors, parse_successor_and_operands(p, &op->operands));
  vec_push(values, attr_wide(flag, value));
  vec_push(counts, op->operands.size - before);
  return parser_ok(p);
}

// switch ::= value `:` type `,` `[` `default` `:` successor-and-operands (`,` case)* `]` attr-dict
static bool parse_switch(Parser *p, ParsedOp *op) {
  OperandName name;
  Type *flag;
  if (!parse_operand(p, &name)) return false;
  flag = parse_colon_type(p);
  if (!flag) return false;
  if (!type_is_integer(flag)) return parse_error_at(p, op->position, "'cf.switch' tests an integer, not %T", flag);
  if (!resolve_operand(p, name, flag, &op->operands) || !parse_expect(p, ",") || !parse_expect(p, "[") ||
      !parse_expect(p, "default") || !parse_expect(p, ":"))
    return false;
  vec_push(&op->successors, parse_successor_and_operands(p, &op->operands));
  int64_t default_count = op->operands.size - 1;
  LOCAL_VEC(AttrVec, values);
  LOCAL_VEC(IntVec, counts);
  while (parser_ok(p) && parse_accept(p, ",")) parse_case(p, op, flag, &values, &counts);
  if (!parser_ok(p)) return false;
  make_attrs(flag, values.span, counts.span, op->attrs.items);
  vec_append(&op->segments, INTS(1, default_count, op->operands.size - 1 - default_count));
  return parse_expect(p, "]") && parse_attr_dict(p, op);
}

static void print_switch(Printer *p, Op *op) {
  LOCAL_VEC(SwitchCaseVec, cases);
  read_cases(op, &cases);
  print(p, " %V : %T, [", cf_condition(op), value_type(cf_condition(op)));
  FOR_EACH(entry, cases) {
    if (entry.value) print_text(p, ",");
    print_newline(p);
    print_text(p, entry.value ? "  " : "  default");
    if (entry.value) wide_print(p->out, attr_wide_value(entry.value), false);
    print_text(p, ": ");
    print_successor_and_operands(p, entry.jump.block, entry.jump.operands);
  }
  if (op_attr(op, CF_SWITCH_CASE_VALUES)) print_newline(p);
  print_text(p, "]");
  print_attr_dict(p, op, ALL_SLOTS);
}

// Verification

static bool segments_cover_cases(Op *op) {
  Attr *segments = op_attr(op, CF_SWITCH_CASE_OPERAND_SEGMENTS);
  if (attr_array_size(segments) != case_count(op)) return false;
  int64_t total = 0;
  for (size_t i = 0; i < case_count(op); i++) {
    if (attr_i32s(segments)[i] < 0) return false;
    total += attr_i32s(segments)[i];
  }
  return total == op_group(op, CF_SWITCH_CASE_OPERANDS).size;
}

static bool verify_switch(Op *op) {
  if (!segments_cover_cases(op))
    return op_error(op, "needs 'case_operand_segments' to divide its %u case operands among its %zu cases",
                    op_group(op, CF_SWITCH_CASE_OPERANDS).size, case_count(op));
  Attr *values = op_attr(op, CF_SWITCH_CASE_VALUES);
  Type *flag = value_type(cf_condition(op));
  if (values && type_element(elements_type(values)) != flag)
    return op_error(op, "tests a value of type %T, but its cases have type %T", flag,
                    type_element(elements_type(values)));
  size_t value_count = values ? elements_count(values) : 0;
  return value_count == case_count(op) ||
         op_error(op, "has %zu case values, but %zu case destinations", value_count, case_count(op));
}

// Canonicalization

static bool replace_cases(Rewriter *rewriter, Op *op, const SwitchCaseVec *cases) {
  return rewriter_replace_with_op(rewriter, op, cf_build_switch(rewriter, cf_condition(op), cases));
}

// switch x, [default: ^a] -> br ^a
static bool take_only_default(Rewriter *rewriter, Op *op) {
  return !case_count(op) && cf_replace_with_br(rewriter, op, cf_jump(op, CF_SWITCH_DEFAULT_DESTINATION));
}

// switch x, [default: ^a, 1: ^a, 2: ^b] -> switch x, [default: ^a, 2: ^b]
static bool drop_cases_like_default(Rewriter *rewriter, Op *op) {
  LOCAL_VEC(SwitchCaseVec, cases);
  LOCAL_VEC(SwitchCaseVec, kept);
  LOCAL_MAP(dropped); // a later case with a dropped value was never taken, and must not be now
  read_cases(op, &cases);
  Jump fallback = cases.items[CF_SWITCH_DEFAULT_DESTINATION].jump;
  FOR_EACH(entry, cases) {
    if (entry.value && entry.jump.block == fallback.block && values_equal(entry.jump.operands, fallback.operands))
      map_add(&dropped, entry.value);
    else if (!entry.value || !map_has(&dropped, entry.value))
      vec_push(&kept, entry);
  }
  return dropped.size && replace_cases(rewriter, op, &kept);
}

// switch 1, [default: ^a, 1: ^b] -> br ^b
static bool take_constant_case(Rewriter *rewriter, Op *op) {
  Attr *flag = value_constant(cf_condition(op));
  return attr_is(flag, ATTR_INTEGER) && cf_replace_with_br(rewriter, op, cf_jump(op, successor_for(op, flag)));
}

// switch x, [1: ^a], where ^a: br ^b -> switch x, [1: ^b]
static bool bypass_successors(Rewriter *rewriter, Op *op) {
  LOCAL_ARENA(arena);
  LOCAL_VEC(SwitchCaseVec, cases);
  read_cases(op, &cases);
  bool changed = false;
  FOR_EACH(entry, cases) {
    cases.items[entry_index].jump = cf_bypass(entry.jump, &arena);
    changed |= cases.items[entry_index].jump.block != entry.jump.block;
  }
  return changed && replace_cases(rewriter, op, &cases);
}

// switch x, [1: ^a, 2: ^b], reached only when x is 1 -> br ^a
static bool repeat_decision(Rewriter *rewriter, Op *op) {
  Use *edge = cf_edge_from_same_test(op);
  if (!edge || use_successor_index(edge) == CF_SWITCH_DEFAULT_DESTINATION) return false;
  Attr *flag = cf_case_value(use_owner(edge), use_successor_index(edge));
  return cf_replace_with_br(rewriter, op, cf_jump(op, successor_for(op, flag)));
}

// switch x, [1: ^a, 2: ^b], reached only when x is not 1 -> switch x, [2: ^b]
static bool drop_excluded_cases(Rewriter *rewriter, Op *op) {
  Use *edge = cf_edge_from_same_test(op);
  if (!edge || use_successor_index(edge) != CF_SWITCH_DEFAULT_DESTINATION) return false;
  LOCAL_MAP(excluded);
  for (size_t successor = 1; successor <= case_count(use_owner(edge)); successor++)
    map_add(&excluded, cf_case_value(use_owner(edge), successor));
  LOCAL_VEC(SwitchCaseVec, cases);
  LOCAL_VEC(SwitchCaseVec, kept);
  read_cases(op, &cases);
  FOR_EACH(entry, cases)
    if (!entry.value || !map_has(&excluded, entry.value)) vec_push(&kept, entry);
  return kept.size != cases.size && replace_cases(rewriter, op, &kept);
}

// The branch interface

static Block *taken(Op *op, Attr *const *constants) {
  if (case_count(op) && !attr_is(constants[CF_SWITCH_FLAG], ATTR_INTEGER)) return NULL;
  return op_successor(op, successor_for(op, constants[CF_SWITCH_FLAG]));
}

const OpDef cf_switch = {
    .name = "cf.switch",
    .signature = "(flag: Integer, defaultOperands: Any..., caseOperands: Any...)"
                 "{case_values: DenseIntElements?, case_operand_segments: I32Array}"
                 "^(defaultDestination, caseDestinations...)",
    .traits = PURE | TERMINATOR,
    .verify = verify_switch,
    .parse = parse_switch,
    .print = print_switch,
    .patterns = PATTERNS(take_only_default, drop_cases_like_default, take_constant_case, bypass_successors,
                         repeat_decision, drop_excluded_cases),
    .data = &(const BranchShape){.first_group = CF_SWITCH_DEFAULT_OPERANDS,
                                 .plain_count = 1,
                                 .segments_slot = CF_SWITCH_CASE_OPERAND_SEGMENTS},
    .models =
        MODELS(MODEL(BranchInterface, .operands = branch_operands, .set_operands = branch_set_operands, .taken = taken),
               SHARED_MODEL(WideBranch, &branch_sharing)),
};
