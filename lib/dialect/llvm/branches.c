// The terminators, but for `invoke`.
#include "dialect/common/check.h"
#include "dialect/llvm/internal.h"

const BranchInterface llvm_branch = {
    .operands = branch_operands, .set_operands = branch_set_operands, .passes_type = llvm_is_compatible};

bool llvm_verify_segments(Op *op, Attr *sizes, size_t total) {
  int64_t sum = 0;
  for (size_t i = 0; i < attr_array_size(sizes) && sum >= 0; i++)
    sum = attr_i32s(sizes)[i] < 0 ? -1 : sum + attr_i32s(sizes)[i];
  return sum == (int64_t)total || op_error(op, "has %zu operands in a group that %T does not divide", total, sizes);
}

bool llvm_verify_weights(Op *op) {
  Attr *weights = op_attr_named(op, str("branch_weights"));
  if (!weights || !attr_array_size(weights) || attr_array_size(weights) == op_successor_count(op)) return true;
  return op_error(op, "has %zu successors, but %zu branch weights", op_successor_count(op), attr_array_size(weights));
}

// Checks the successors that share a group of operands.
static bool verify_shared_group(Op *op) {
  const BranchShape *shape = op_def(op)->data;
  Attr *sizes = op_attr(op, shape->segments_slot);
  if (attr_array_size(sizes) != op_successor_count(op) - shape->plain_count)
    return op_error(op, "has %zu destinations, but operands for %zu", op_successor_count(op) - shape->plain_count,
                    attr_array_size(sizes));
  return llvm_verify_segments(op, sizes, op_group(op, (size_t)shape->first_group + shape->plain_count).size);
}

const OpDef llvm_br = {
    .name = "llvm.br",
    .signature = "(destOperands: Llvm...) {loop_annotation: LoopAnnotation?} ^(dest)",
    .format = "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict",
    .traits = PURE | TERMINATOR,
    .data = &(const BranchShape){.plain_count = 1},
    .models = MODELS(SHARED_MODEL(BranchInterface, &llvm_branch)),
};

const OpDef llvm_cond_br = {
    .name = "llvm.cond_br",
    .signature = "(condition: i1, trueDestOperands: Llvm..., falseDestOperands: Llvm...) "
                 "{branch_weights: I32Array?, loop_annotation: LoopAnnotation?} ^(trueDest, falseDest)",
    .format = "$condition (`weights` `(` $branch_weights^ `)`)? `,` "
              "$trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,` "
              "$falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict",
    .traits = PURE | TERMINATOR,
    .verify = llvm_verify_weights,
    .data = &(const BranchShape){.first_group = 1, .plain_count = 2},
    .models = MODELS(SHARED_MODEL(BranchInterface, &llvm_branch)),
};

// Adds a successor with its operands, and their number to `counts`.
static bool parse_destination(Parser *p, ParsedOp *op, IntVec *counts) {
  size_t before = op->operands.size;
  vec_push(&op->successors, parse_successor_and_operands(p, &op->operands));
  vec_push(counts, (int64_t)(op->operands.size - before));
  return parser_ok(p);
}

static void print_destination(Printer *p, Op *op, size_t successor) {
  print_successor_and_operands(p, op_successor(op, successor), branch_operands(op, successor));
}

// `counts` has an entry for the default too.
static void make_switch_attrs(Type *flag, Attrs values, Ints counts, Attr **slots) {
  if (values.size)
    slots[LLVM_SWITCH_CASE_VALUES] = dense_from_attrs(type_vector(INTS((int64_t)values.size), NULL, flag), values);
  slots[LLVM_SWITCH_CASE_OPERAND_SEGMENTS] = attr_i32_array(flag->context, (Ints){counts.items + 1, counts.size - 1});
}

// switch ::= value `:` type `,` destination `[` (integer `:` destination), ... `]` attr-dict
static bool parse_switch(Parser *p, ParsedOp *op) {
  OperandName name;
  Type *flag;
  LOCAL_VEC(AttrVec, values);
  LOCAL_VEC(IntVec, counts);
  LOCAL_ARENA(arena);
  if (!parse_operand(p, &name)) return false;
  flag = parse_colon_type(p);
  if (!flag) return false;
  if (!type_is_integer(flag)) return parse_error_at(p, op->position, "'llvm.switch' tests an integer, not %T", flag);
  vec_push(&op->operands, NULL); // the flag, which is looked up last
  if (!parse_expect(p, ",") || !parse_destination(p, op, &counts)) return false;
  FOR_LIST(p, "[", "]") {
    Wide value;
    if (!parse_wide(p, &arena, type_width(flag), &value) || !parse_expect(p, ":") || !parse_destination(p, op, &counts))
      return false;
    vec_push(&values, attr_wide(flag, value));
  }
  make_switch_attrs(flag, values.span, counts.span, op->attrs.items);
  vec_append(&op->segments, INTS(1, counts.items[0], (int64_t)op->operands.size - 1 - counts.items[0]));
  if (!parser_ok(p) || !parse_attr_dict(p, op) || !resolve_operand(p, name, flag, &op->operands)) return false;
  op->operands.items[0] = vec_pop(&op->operands);
  return true;
}

static void print_switch(Printer *p, Op *op) {
  LOCAL_ARENA(arena);
  print(p, " %V : %T, ", op_operand(op, LLVM_SWITCH_VALUE), op_operand_type(op, LLVM_SWITCH_VALUE));
  print_destination(p, op, 0);
  print_text(p, " [");
  for (size_t i = 1; i < op_successor_count(op); i++) {
    print_text(p, i > 1 ? "," : "");
    print_newline(p);
    print_text(p, "  ");
    wide_print(p->out, dense_wide(&arena, op_attr(op, LLVM_SWITCH_CASE_VALUES), i - 1), true);
    print_text(p, ": ");
    print_destination(p, op, i);
  }
  print_newline(p);
  print_text(p, "]");
  print_attr_dict(p, op, ~SLOT(LLVM_SWITCH_BRANCH_WEIGHTS));
}

static bool verify_switch(Op *op) {
  Attr *values = op_attr(op, LLVM_SWITCH_CASE_VALUES);
  size_t count = values ? elements_count(values) : 0;
  if (count != op_successor_count(op) - 1)
    return op_error(op, "has %zu case values, but %zu case destinations", count, op_successor_count(op) - 1);
  if (values && type_element(elements_type(values)) != op_operand_type(op, LLVM_SWITCH_VALUE))
    return op_error(op, "tests a value of type %T, but its cases have type %T", op_operand_type(op, LLVM_SWITCH_VALUE),
                    type_element(elements_type(values)));
  return verify_shared_group(op) && llvm_verify_weights(op);
}

const OpDef llvm_switch = {
    .name = "llvm.switch",
    .signature = "(value: SignlessInteger, defaultOperands: Any..., caseOperands: Any...) "
                 "{case_values: DenseIntElements?, case_operand_segments: I32Array, branch_weights: I32Array?} "
                 "^(defaultDestination, caseDestinations...)",
    .traits = PURE | TERMINATOR,
    .verify = verify_switch,
    .parse = parse_switch,
    .print = print_switch,
    .data =
        &(const BranchShape){.first_group = 1, .plain_count = 1, .segments_slot = LLVM_SWITCH_CASE_OPERAND_SEGMENTS},
    .models = MODELS(SHARED_MODEL(BranchInterface, &llvm_branch), SHARED_MODEL(WideBranch, &branch_sharing)),
};

// indirectbr ::= value `:` type `,` `[` destination, ... `]` attr-dict
static bool parse_indirectbr(Parser *p, ParsedOp *op) {
  OperandName name;
  Type *type;
  LOCAL_VEC(IntVec, counts);
  if (!parse_operand(p, &name) || !parse_expect(p, ":")) return false;
  type = parse_stripped(p, &llvm_ptr_def);
  if (!type || !resolve_operand(p, name, type, &op->operands) || !parse_expect(p, ",")) return false;
  FOR_LIST(p, "[", "]") {
    if (!parse_destination(p, op, &counts)) return false;
  }
  op->attrs.items[LLVM_INDIRECTBR_INDBR_OPERAND_SEGMENTS] = attr_i32_array(p->context, counts.span);
  return parser_ok(p) && parse_attr_dict(p, op);
}

static void print_indirectbr(Printer *p, Op *op) {
  Type *type = op_operand_type(op, LLVM_INDIRECTBR_ADDR);
  print(p, " %V : ", op_operand(op, LLVM_INDIRECTBR_ADDR));
  llvm_address_space(type) ? print_stripped(p, type) : print_type(p, type);
  print_text(p, ", [");
  for (size_t i = 0; i < op_successor_count(op); i++) {
    print_text(p, i ? "," : "");
    print_newline(p);
    print_destination(p, op, i);
  }
  if (op_successor_count(op)) print_newline(p);
  print_text(p, "]");
  print_attr_dict(p, op, ALL_SLOTS);
}

const OpDef llvm_indirectbr = {
    .name = "llvm.indirectbr",
    .signature = "(addr: LlvmPtr, succOperands: Any...) {indbr_operand_segments: I32Array} ^(successors...)",
    .traits = PURE | TERMINATOR,
    .verify = verify_shared_group,
    .parse = parse_indirectbr,
    .print = print_indirectbr,
    .data = &(const BranchShape){.first_group = 1},
    .models = MODELS(SHARED_MODEL(BranchInterface, &llvm_branch), SHARED_MODEL(WideBranch, &branch_sharing)),
};

static bool verify_return(Op *op) {
  Op *function = op_enclosing(op, &llvm_func);
  Type *type = function ? llvm_symbol_type(function) : NULL;
  return !type || check_types(op, op_operands(op), "operand", llvm_func_results(type), "its function");
}

const OpDef llvm_return = {
    .name = "llvm.return",
    .signature = "(arg: Llvm?)",
    .format = "attr-dict ($arg^ `:` type($arg))?",
    .traits = PURE | TERMINATOR | RETURN_LIKE,
    .verify = verify_return,
};

const OpDef llvm_unreachable = {
    .name = "llvm.unreachable", .signature = "()", .format = "attr-dict", .traits = TERMINATOR};

const OpDef llvm_resume = {
    .name = "llvm.resume",
    .signature = "(value: Llvm)",
    .format = "$value attr-dict `:` type($value)",
    .traits = TERMINATOR,
};
