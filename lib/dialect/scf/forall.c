// The parallel loop whose iterations share tensors, and its terminator.
#include "dialect/common/shaped.h"
#include "dialect/scf/internal.h"
#include "ir/verify/verifier.h"

DEFINE_INTERFACE(CombiningInterface);

static size_t rank_of(const Op *op) { return attr_array_size(op_attr(op, LOOP_LOWER)); }
static Values outputs(Op *op) { return op_group(op, LOOP_INITS); }
static Values shared_args(Op *op) { return values_skip(block_args(op_body(op, 0)), rank_of(op)); }

static bool parse_bounds(Parser *p, ParsedOp *op, size_t which) {
  LOCAL_VEC(OperandNameVec, names);
  if (!parse_mixed_list(p, "(", ")", &names, &op->attrs.items[which], NULL)) return false;
  op->segments.items[which] = names.size;
  return resolve_operands_as(p, names.span, type_index(p->context), &op->operands);
}

static Attr *repeated(Context *context, int64_t number, size_t count) {
  LOCAL_VEC(IntVec, numbers);
  while (numbers.size < count) vec_push(&numbers, number);
  return attr_i64_array(context, numbers.span);
}

// range ::= `in` bounds | `=` bounds `to` bounds `step` bounds
static bool parse_range(Parser *p, ParsedOp *op, size_t rank) {
  if (parse_accept(p, "in")) {
    op->attrs.items[LOOP_LOWER] = repeated(p->context, 0, rank);
    op->attrs.items[LOOP_STEP] = repeated(p->context, 1, rank);
    return parse_bounds(p, op, LOOP_UPPER);
  }
  if (!parse_accept(p, "=")) return parse_expected(p, "'in' or '='");
  return parse_bounds(p, op, LOOP_LOWER) && parse_expect(p, "to") && parse_bounds(p, op, LOOP_UPPER) &&
         parse_expect(p, "step") && parse_bounds(p, op, LOOP_STEP);
}

// header ::= inductions range (`shared_outs` assignments `->` types)?
NOINLINE static bool parse_header(Parser *p, ParsedOp *op, ParsedArgumentVec *arguments) {
  vec_resize(&op->segments, LOOP_INITS + 1);
  if (!scf_parse_inductions(p, arguments) || !parse_range(p, op, arguments->size)) return false;
  if (!parse_accept(p, "shared_outs")) return true;
  LOCAL_VEC(OperandNameVec, names);
  if (!parse_assignments(p, arguments, &names) || !parse_optional_arrow_types(p, &op->types)) return false;
  op->segments.items[LOOP_INITS] = names.size;
  return scf_resolve_inits(p, op, names.span, op->types.span, arguments);
}

static void ensure_block(Region *region) {
  if (region_is_empty(region)) region_insert(region, NULL, block_create());
}

// forall ::= header region attr-dict
static bool parse_forall(Parser *p, ParsedOp *op) {
  LOCAL_VEC(ParsedArgumentVec, arguments);
  if (!parse_header(p, op, &arguments) || !scf_parse_body(p, op, arguments.span)) return false;
  Op *terminator = op->regions.items[0]->last->last;
  if (op_is(terminator, &scf_in_parallel) && op_region_count(terminator)) ensure_block(op_region(terminator, 0));
  return parse_attr_dict(p, op);
}

static bool bounds_are_all(Op *op, size_t which, int64_t wanted) {
  FOR_EACH(number, attr_i64s(op_attr(op, which)))
    if (number != DYNAMIC && number != wanted) return false;
  FOR_VALUES(bound, op_group(op, which))
    if (value_constant(bound) != attr_index(op_context(op), wanted)) return false;
  return true;
}

static void print_bounds(Printer *p, Op *op, const char *open, size_t which) {
  print_mixed_list(p, open, ")", op_group(op, which), op_attr(op, which), NULL);
}

NOINLINE static void print_header(Printer *p, Op *op) {
  print(p, " (%R)", values_slice(block_args(op_body(op, 0)), 0, rank_of(op)));
  if (bounds_are_all(op, LOOP_LOWER, 0) && bounds_are_all(op, LOOP_STEP, 1)) {
    print_bounds(p, op, " in (", LOOP_UPPER);
  } else {
    print_bounds(p, op, " = (", LOOP_LOWER);
    print_bounds(p, op, " to (", LOOP_UPPER);
    print_bounds(p, op, " step (", LOOP_STEP);
  }
  scf_print_inits(p, " shared_outs", shared_args(op), outputs(op));
  if (op->result_count) print(p, " -> (%Y)", op_results(op));
  print_text(p, " ");
}

static void print_forall(Printer *p, Op *op) {
  print_header(p, op);
  print_region(p, op_region(op, 0), op->result_count ? REGION_TERMINATORS : 0);
  print_attr_dict(p, op, SLOT(LOOP_LOWER) | SLOT(LOOP_UPPER) | SLOT(LOOP_STEP));
}

// A mapping that is not empty has an entry per dimension, and may have a mask.
static bool verify_mapping(Op *op) {
  if (!op_attr(op, SCF_FORALL_MAPPING)) return true;
  Attrs entries = attr_items(op_attr(op, SCF_FORALL_MAPPING));
  size_t masks = 0;
  FOR_EACH(entry, entries) masks += str_starts_with(attr_opaque_text(entry), str("mask<"));
  if (masks > 1) return op_error(op, "has %zu masks in its mapping, but takes at most one", masks);
  return !entries.size || entries.size - masks == rank_of(op) ||
         op_error(op, "has %zu dimensions, but maps %zu", rank_of(op), entries.size - masks);
}

static bool verify_forall(Op *op) {
  size_t rank = rank_of(op);
  if (op_body(op, 0)->arg_count < rank)
    return op_error(op, "needs an induction variable for each of its %zu dimensions", rank);
  FOR_EACH(step, attr_i64s(op_attr(op, LOOP_STEP)))
    if (step <= 0 && step != DYNAMIC) return op_error(op, "needs a positive step, not %ld", step);
  return check_same_types(op, op_results(op), "result", outputs(op), "its list of outputs") &&
         check_same_types(op, shared_args(op), "shared argument", outputs(op), "its list of outputs") &&
         scf_verify_inductions(op, rank) && verify_mapping(op) &&
         mixed_verify(op, LOOP_LOWER, LOOP_LOWER, rank, "lower bound") &&
         mixed_verify(op, LOOP_UPPER, LOOP_UPPER, rank, "upper bound") &&
         mixed_verify(op, LOOP_STEP, LOOP_STEP, rank, "step");
}

static void append_bounds(Op *op, LoopBoundsVec *bounds) {
  LOCAL_VEC(ValueOrAttrVec, all);
  for (size_t which = LOOP_LOWER; which <= LOOP_STEP; which++) mixed_read(op, which, which, &all);
  size_t rank = rank_of(op);
  for (size_t i = 0; i < rank; i++)
    vec_push(bounds,
             (LoopBounds){block_arg(op_body(op, 0), i), all.items[i], all.items[rank + i], all.items[2 * rank + i]});
}

const OpDef scf_forall = {
    .name = "scf.forall",
    .signature = "(dynamicLowerBound: index..., dynamicUpperBound: index..., dynamicStep: index...,"
                 " outputs: RankedTensor...) -> (results: Any...)"
                 "{staticLowerBound: I64Array, staticUpperBound: I64Array, staticStep: I64Array,"
                 " mapping: Array<DeviceMapping>?} [region: Block]",
    .traits = RECURSIVE_EFFECTS | ALLOCATION_SCOPE | PARALLEL_REGIONS,
    .terminator = &scf_in_parallel,
    .verify = verify_forall,
    .parse = parse_forall,
    .print = print_forall,
    .patterns = scf_forall_patterns,
    .models = MODELS(SHARED_MODEL(RegionFlowInterface, &scf_parallel_flow),
                     MODEL(LoopInterface, .bounds = append_bounds, .inits = outputs, .carried = shared_args),
                     MODEL(DestinationInterface, outputs, .keeps_casts = true),
                     SHARED_MODEL(IntRangeInterface, &scf_induction_range),
                     SHARED_MODEL(ValueBoundsInterface, &scf_loop_value_bounds)),
};

// in-parallel ::= region attr-dict
static bool parse_in_parallel(Parser *p, ParsedOp *op) {
  Region *region = parsed_add_region(op);
  if (!parse_region(p, region, (ParsedArguments){0})) return false;
  ensure_block(region);
  return parse_attr_dict(p, op);
}

static void print_in_parallel(Printer *p, Op *op) {
  print_text(p, " ");
  print_region(p, op_region(op, 0), 0);
  print_attr_dict(p, op, 0);
}

static bool verify_in_parallel(Op *op) {
  if (op_body(op, 0)->first && !op_verify_alone(op_parent(op))) return false; // this op may be verified by itself
  FOR_OPS(inner, op_body(op, 0)) {
    const CombiningInterface *combining = op_model(inner, CombiningInterface);
    if (!combining) return op_error(op, "holds '%O', which does not insert into a shared output", inner);
    if (values_find(shared_args(op_parent(op)), op_operand(inner, combining->destination)) < 0)
      return op_error(inner, "must insert into one of the loop's 'shared_outs'");
  }
  return true;
}

const OpDef scf_in_parallel = {
    .name = "scf.forall.in_parallel",
    .signature = "() [region: Block]",
    .traits = PURE | TERMINATOR | RETURN_LIKE | NO_TERMINATOR | GRAPH_REGIONS,
    .parents = OPS(&scf_forall),
    .verify_regions = verify_in_parallel,
    .parse = parse_in_parallel,
    .print = print_in_parallel,
};
