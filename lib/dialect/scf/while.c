// The general loop, and the terminator that decides whether it goes on.
#include "dialect/scf/internal.h"

const OpDef scf_condition = {
    .name = "scf.condition",
    .signature = "(condition: i1, args: Any...)",
    .format = "`(` $condition `)` attr-dict ($args^ `:` type($args))?",
    .traits = PURE | TERMINATOR | RETURN_LIKE,
    .parents = OPS(&scf_while),
};

static Values inits(Op *op) { return op_operands(op); }
static Values carried(Op *op) { return block_args(op_body(op, SCF_WHILE_BEFORE)); }
static Values yielded(Op *op) { return scf_yielded(op, SCF_WHILE_AFTER); }

// header ::= assignments? `:` function-type
NOINLINE static bool parse_header(Parser *p, ParsedOp *op, ParsedArgumentVec *arguments) {
  LOCAL_VEC(OperandNameVec, names);
  if ((parser_at(p, "(") && !parse_assignments(p, arguments, &names)) || !parse_expect(p, ":")) return false;
  const char *position = parser_position(p);
  Type *type = parse_type(p);
  if (!type) return false;
  if (type->kind != TYPE_FUNCTION) return parse_error_at(p, position, "expected a function type, found %T", type);
  if (type_inputs(type).size != names.size)
    return parse_error_at(p, position, "the loop has %zu initial values, but its type has %zu inputs", names.size,
                          type_inputs(type).size);
  vec_append(&op->types, type_results(type));
  return scf_resolve_inits(p, op, names.span, type_inputs(type), arguments);
}

// while ::= header region `do` region (`attributes` dictionary)?
static bool parse_while(Parser *p, ParsedOp *op) {
  LOCAL_VEC(ParsedArgumentVec, arguments);
  return parse_header(p, op, &arguments) && parse_region(p, parsed_add_region(op), arguments.span) &&
         parse_expect(p, "do") && parse_region(p, parsed_add_region(op), (ParsedArguments){0}) &&
         parse_attr_dict_with_keyword(p, op);
}

static void print_while(Printer *p, Op *op) {
  scf_print_inits(p, " ", carried(op), inits(op));
  print_text(p, " : ");
  print_functional_type(p, inits(op), op_results(op));
  print_text(p, " ");
  print_region(p, op_region(op, SCF_WHILE_BEFORE), REGION_TERMINATORS);
  print_text(p, " do ");
  print_region(p, op_region(op, SCF_WHILE_AFTER), REGION_ENTRY_ARGUMENTS | REGION_TERMINATORS);
  print_attr_dict_with_keyword(p, op, 0);
}

static bool verify_while(Op *op) {
  if (!op_is(op_body(op, SCF_WHILE_BEFORE)->last, &scf_condition))
    return op_error(op, "needs its first region to end with 'scf.condition'");
  return op_is(op_body(op, SCF_WHILE_AFTER)->last, &scf_yield) ||
         op_error(op, "needs its 'do' region to end with 'scf.yield'");
}

static void successors(Op *op, Op *from, Attr *const *constants, RegionVec *targets) {
  if (!op_is(from, &scf_condition)) {
    vec_push(targets, op_region(op, SCF_WHILE_BEFORE));
    return;
  }
  Attr *condition =
      constants && attr_is_bool(constants[SCF_CONDITION_CONDITION]) ? constants[SCF_CONDITION_CONDITION] : NULL;
  if (!condition || !attr_bool_value(condition)) vec_push(targets, NULL);
  if (!condition || attr_bool_value(condition)) vec_push(targets, op_region(op, SCF_WHILE_AFTER));
}

static Values passed(Op *op, Op *from, UNUSED Region *to) {
  return op_is(from, &scf_condition) ? scf_condition_args(from) : op_operands(from ? from : op);
}

static void add_bodies(Op *op) {
  FOR_REGIONS(region, op) {
    Block *body = region_add_block(region, (Types){0}, op_loc(op));
    FOR_VALUES(value, region_index(region) ? op_results(op) : op_operands(op))
      block_add_arg(body, value_type(value), op_loc(op));
  }
}

const OpDef scf_while = {
    .name = "scf.while",
    .signature = "(inits: Any...) -> (results: Any...) [before: Block, after: Block]",
    .traits = RECURSIVE_EFFECTS,
    .verify = verify_while,
    .parse = parse_while,
    .print = print_while,
    .add_blocks = add_bodies,
    .patterns = scf_while_patterns,
    .models = MODELS(MODEL(RegionFlowInterface, .successors = successors, .passed = passed),
                     MODEL(LoopInterface, .inits = inits, .carried = carried, .yielded = yielded)),
};
