// The ops that make masks, and the one that applies a mask to another op.
#include "dialect/common/check.h"
#include "dialect/vector/internal.h"
#include "rewrite/build.h"

DEFINE_INTERFACE(Maskable);

// A mask of rank 0 has one bound, for its one element.
static Ints mask_shape(Type *mask) {
  static const int64_t one = 1;
  return type_rank(mask) ? type_shape(mask) : (Ints){&one, 1};
}

static MaskContents constant_mask_contents(Op *op) {
  if (!numbers_of(op).items[0]) return MASK_ALL_FALSE;
  return span_equal(numbers_of(op), mask_shape(result_type(op))) ? MASK_ALL_TRUE : MASK_UNKNOWN;
}

MaskContents vector_mask_contents(Value *mask) {
  Op *op = value_op(mask);
  if (op_is(op, &vector_constant_mask)) return constant_mask_contents(op);
  if (op_is(op, &vector_create_mask)) {
    int64_t known;
    FOR_VALUES(bound, op_operands(op))
      if (match_int64(value_constant(bound), &known) && known <= 0) return MASK_ALL_FALSE;
  }
  Attr *constant = value_constant(mask);
  return match_zero(constant) ? MASK_ALL_FALSE : match_one(constant) ? MASK_ALL_TRUE : MASK_UNKNOWN;
}

bool vector_replace_with_constant_mask(Rewriter *rewriter, Op *op, IntVec *bounds) {
  FOR_EACH(size, mask_shape(result_type(op))) bounds->items[size_index] = MAX(0, MIN(bounds->items[size_index], size));
  if (ints_contain(bounds->span, 0)) memset(bounds->items, 0, bounds->size * sizeof *bounds->items);
  return replace_with_new(rewriter, op, &vector_constant_mask, .types = TYPES(result_type(op)),
                          .attrs = ATTRS(attr_i64_array(rewriter->context, bounds->span)));
}

static bool verify_bound_count(Op *op, size_t count) {
  size_t wanted = mask_shape(result_type(op)).size;
  return count == wanted || op_error(op, "needs %zu bounds for %T, not %zu", wanted, result_type(op), count);
}

static bool verify_constant_mask(Op *op) {
  Type *type = result_type(op);
  Ints bounds = numbers_of(op);
  if (!verify_bound_count(op, bounds.size)) return false;
  FOR_EACH(bound, bounds) {
    int64_t size = mask_shape(type).items[bound_index];
    if (bound < 0 || bound > size) return op_error(op, "has the bound %ld outside 0 to %ld", bound, size);
    if (type_rank(type) && dim_is_scalable(type, bound_index) && bound && bound != size)
      return op_error(op, "can set all or none of a scalable dimension, not %ld", bound);
    if (!bound != !bounds.items[0]) return op_error(op, "needs all bounds to be zero if one is");
  }
  return true;
}

// A mask that is all true or all false -> constant
static FoldStatus fold_constant_mask(Fold *fold) {
  MaskContents contents = constant_mask_contents(fold->op);
  return contents ? fold_to_attr(fold, constant_of(result_type(fold->op), contents == MASK_ALL_TRUE)) : FOLD_FAILED;
}

const OpDef vector_constant_mask = {
    .name = "vector.constant_mask",
    .signature = "() -> (result: Vector<i1>) {mask_dim_sizes: I64Array}",
    .format = "$mask_dim_sizes attr-dict `:` type($result)",
    .traits = PURE,
    .verify = verify_constant_mask,
    .fold = fold_constant_mask,
};

static bool verify_create_mask(Op *op) { return verify_bound_count(op, op->operand_count); }

// Whether the value is `vscale` times a constant.
static bool match_vscale_multiple(Value *value, int64_t *factor) {
  *factor = 1;
  Op *product = value_op_if(value, &arith_muli);
  if (!product) return value_op_if(value, &vector_vscale);
  if (value_op_if(arith_lhs(product), &vector_vscale)) return match_int64(value_constant(arith_rhs(product)), factor);
  return value_op_if(arith_rhs(product), &vector_vscale) && match_int64(value_constant(arith_lhs(product)), factor);
}

// create_mask(constants) -> constant_mask; a scalable dimension must be empty or full
static bool create_constant_mask(Rewriter *rewriter, Op *op) {
  Type *type = result_type(op);
  LOCAL_VEC(IntVec, bounds);
  FOR_VALUES(bound, op_operands(op)) {
    int64_t known;
    if (match_int64(value_constant(bound), &known)) {
      if (type_rank(type) && dim_is_scalable(type, bound_index) && known >= 0) return false;
    } else if (!match_vscale_multiple(bound, &known) || known < mask_shape(type).items[bound_index]) {
      return false;
    }
    vec_push(&bounds, known);
  }
  return vector_replace_with_constant_mask(rewriter, op, &bounds);
}

const OpDef vector_create_mask = {
    .name = "vector.create_mask",
    .signature = "(bounds: index...) -> (result: Vector<i1>)",
    .format = "$bounds attr-dict `:` type($result)",
    .traits = PURE,
    .verify = verify_create_mask,
    .patterns = PATTERNS(create_constant_mask),
};

const OpDef vector_yield = {
    .name = "vector.yield",
    .signature = "(values: Any...)",
    .format = "attr-dict ($values^ `:` type($values))?",
    .traits = PURE | TERMINATOR | RETURN_LIKE,
};

// The op that a `vector.mask` applies to, or NULL.
static Op *masked_op(const Op *op) { return op_body(op, 0)->first->next ? op_body(op, 0)->first : NULL; }
static Values yielded(const Op *op) { return op_operands(op_body(op, 0)->last); }

// A lone op yields its results.
static void complete_body(Region *region, Loc loc) {
  Op *only = region->first && region->first->first == region->first->last ? region->first->first : NULL;
  if (only && !op_is(only, &vector_yield)) {
    Rewriter rewriter = rewriter_new(point_after(only), loc);
    build(&rewriter, &vector_yield, .operands = op_results(only));
  }
  region_ensure_terminator(region, &vector_yield, loc);
}

// mask ::= value (`,` value)? region attr-dict `:` type (`->` types)?
static bool parse_mask(Parser *p, ParsedOp *op) {
  OperandName mask, passthru;
  if (!parse_operand(p, &mask)) return false;
  bool has_passthru = parse_accept(p, ",");
  Region *region = parsed_add_region(op);
  if ((has_passthru && !parse_operand(p, &passthru)) || !parse_region(p, region, (ParsedArguments){0})) return false;
  complete_body(region, op->loc);
  Type *type = parse_attr_dict(p, op) ? parse_colon_type(p) : NULL;
  if (!type || !parse_optional_arrow_types(p, &op->types) || !resolve_operand(p, mask, type, &op->operands))
    return false;
  if (!has_passthru) return true;
  if (!op->types.size) return parse_error_at(p, op->position, "a value to pass through needs a result");
  return resolve_operand(p, passthru, op->types.items[0], &op->operands);
}

static void print_mask(Printer *p, Op *op) {
  print(p, " %R { ", op_operands(op));
  print_op_without_results(p, op_body(op, 0)->first);
  print_text(p, " }");
  print_attr_dict(p, op, 0);
  print(p, " : %T", op_operand_type(op, VECTOR_MASK_MASK));
  if (op->result_count) print(p, " -> %Y", op_results(op));
}

static bool verify_mask(Op *op) {
  Op *first = op_body(op, 0)->first, *last = op_body(op, 0)->last;
  if (!op_is(last, &vector_yield)) return op_error(op, "needs its body to end in 'vector.yield'");
  if (first != last && first->next != last) return op_error(op, "can mask only one op");
  if (!check_same_types(op, op_results(op), "result", yielded(op), "its terminator")) return false;
  Value *passthru = op_group_value(op, VECTOR_MASK_PASSTHRU);
  if (passthru && (op->result_count != 1 || result_type(op) != value_type(passthru)))
    return op_error(op, "passes %T through, and needs that as its only result", value_type(passthru));
  if (first == last) return true;
  const Maskable *maskable = op_model(first, Maskable);
  if (!maskable) return op_error(op, "cannot mask '%O'", first);
  if (!values_equal(op_results(first), yielded(op))) return op_error(op, "must yield the results of '%O'", first);
  return !passthru || maskable->takes_passthru || op_error(op, "cannot pass a value through '%O'", first);
}

static bool verify_mask_type(Op *op) {
  Op *masked = masked_op(op);
  if (!masked) return true;
  Type *wanted = ((const Maskable *)op_model(masked, Maskable))->mask_type(masked);
  Type *type = op_operand_type(op, VECTOR_MASK_MASK);
  return type == wanted || op_error(op, "needs a mask of type %T for '%O', not %T", wanted, masked, type);
}

// mask(m) { yield x } -> x
static FoldStatus fold_mask(Fold *fold) {
  Op *op = fold->op;
  if (masked_op(op) || op_group_value(op, VECTOR_MASK_PASSTHRU) || !op->result_count) return FOLD_FAILED;
  return fold_to_values(fold, yielded(op));
}

// mask(true) { op } -> op
bool vector_remove_full_mask(Rewriter *rewriter, Op *op) {
  if (vector_mask_contents(op_operand(op, VECTOR_MASK_MASK)) != MASK_ALL_TRUE) return false;
  if (masked_op(op)) rewriter_move(rewriter, masked_op(op), point_before(op));
  return rewriter_replace(rewriter, op, yielded(op));
}

// mask(m, passthru) { yield x } -> select(m, x, passthru)
static bool empty_mask_to_select(Rewriter *rewriter, Op *op) {
  Value *mask = op_operand(op, VECTOR_MASK_MASK), *passthru = op_group_value(op, VECTOR_MASK_PASSTHRU);
  return passthru && !masked_op(op) && vector_mask_type(result_type(op)) == value_type(mask) &&
         replace_with_new(rewriter, op, &arith_select, .operands = VALUES(mask, values_at(yielded(op), 0), passthru));
}

const OpDef vector_mask = {
    .name = "vector.mask",
    .signature = "(mask: VectorND<i1>, passthru: Any?) -> (results: Any...) [maskRegion: Block]",
    .traits = RECURSIVE_EFFECTS | NO_REGION_ARGUMENTS | ALTERS_BODY,
    .terminator = &vector_yield,
    .verify = verify_mask,
    .verify_regions = verify_mask_type,
    .parse = parse_mask,
    .print = print_mask,
    .fold = fold_mask,
    .patterns = PATTERNS(vector_remove_full_mask, empty_mask_to_select),
};
