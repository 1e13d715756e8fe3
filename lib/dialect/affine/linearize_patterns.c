// Canonicalization of `affine.linearize_index` and `affine.delinearize_index`.
#include "dialect/affine/internal.h"
#include "ir/verify/dominance.h"
#include "rewrite/build.h"

// A size per digit. The first is all NULL if the op gives none.
typedef SPAN(ValueOrAttr) Basis;
typedef VEC_OF(ValueOrAttr, Basis) BasisVec;

#define LOCAL_BASIS(name, op)                                                                                          \
  LOCAL_VEC(BasisVec, name);                                                                                           \
  read_basis(op, &name)

static void read_basis(const Op *op, BasisVec *basis) {
  LOCAL_VEC(ValueOrAttrVec, given);
  mixed_read(op, BASIS_STATIC, BASIS_DYNAMIC, &given);
  vec_resize(basis, affine_digits(op).size - given.size);
  vec_append(basis, given);
}

static bool is_given(ValueOrAttr size) { return size.value || size.attr; }
static bool same_size(ValueOrAttr a, ValueOrAttr b) { return a.value == b.value && a.attr == b.attr; }
static int64_t size_number(ValueOrAttr size) { return is_given(size) ? mixed_number(size) : DYNAMIC; }
static Basis basis_slice(Basis basis, size_t start, size_t size) { return (Basis){basis.items + start, size}; }

// Appends the dynamic sizes, and returns the array of the static ones.
static Attr *split_basis(Context *context, Basis basis, ValueVec *operands) {
  LOCAL_VEC(ValueOrAttrVec, given);
  FOR_EACH(size, basis) {
    if (is_given(size)) vec_push(&given, size);
  }
  return mixed_split(context, &given, operands);
}

// Builds an op like `like` over other digits. No digits make zero.
static Value *build_linearize(Rewriter *rewriter, const Op *like, Values digits, Basis basis) {
  if (!digits.size) return arith_build_index(WITH_LOC(rewriter, op_loc(like)), 0);
  LOCAL_VEC(ValueVec, operands);
  values_append(&operands, digits);
  Attr *statics = split_basis(rewriter->context, basis, &operands);
  return build_value(WITH_LOC(rewriter, op_loc(like)), &affine_linearize_index, .operands = values_of(operands),
                     .attrs = ATTRS(statics, op_attr(like, AFFINE_LINEARIZE_INDEX_DISJOINT)),
                     .segments = INTS(digits.size, (int64_t)(operands.size - digits.size)));
}

static Values build_delinearize(Rewriter *rewriter, Value *index, Basis basis) {
  if (!basis.size) return (Values){0};
  LOCAL_VEC(ValueVec, operands);
  LOCAL_VEC(ValueOrAttrVec, sizes);
  vec_push(&operands, index);
  vec_append(&sizes, basis);
  mixed_hide_below(rewriter, &sizes, 1);
  Attr *statics = split_basis(rewriter->context, (Basis){sizes.items, sizes.size}, &operands);
  LOCAL_VEC(TypeVec, types);
  while (types.size < basis.size) vec_push(&types, value_type(index));
  return op_results(build(rewriter, &affine_delinearize_index, .operands = values_of(operands), .attrs = ATTRS(statics),
                          .types = types.span));
}

static Op *disjoint_source(const Op *delinearize) {
  Op *source = value_op_if(op_operand(delinearize, BASIS_INDICES), &affine_linearize_index);
  return source && affine_is_disjoint(source) && affine_digits(source).size ? source : NULL;
}

// Appends the digits over `basis` of the index that `source` makes without its last `dropped` digits.
static void redo_leading_digits(Rewriter *rewriter, Basis basis, Op *source, size_t dropped, ValueVec *digits) {
  if (!basis.size) return;
  LOCAL_BASIS(sizes, source);
  size_t kept = sizes.size - dropped;
  Value *index =
      build_linearize(rewriter, source, values_slice(affine_digits(source), 0, kept), basis_slice(sizes.span, 0, kept));
  values_append(digits, build_delinearize(rewriter, index, basis));
}

// delinearize(linearize disjoint [a..., x] by (A..., n)) into (B..., n) -> delinearize(linearize [a...] by A) into B, x
static bool cancel_common_tail(Rewriter *rewriter, Op *op) {
  Op *source = disjoint_source(op);
  if (!source) return false;
  LOCAL_BASIS(ours, op);
  LOCAL_BASIS(theirs, source);
  size_t common = 0;
  while (common < MIN(ours.size, theirs.size) &&
         same_size(ours.items[ours.size - 1 - common], theirs.items[theirs.size - 1 - common]))
    common++;
  if (!common) return false;
  LOCAL_VEC(ValueVec, digits);
  redo_leading_digits(rewriter, basis_slice(ours.span, 0, ours.size - common), source, common, &digits);
  values_append(&digits, values_skip(affine_digits(source), theirs.size - common));
  return rewriter_replace(rewriter, op, values_of(digits));
}

// A digit of size 1 is 0.
static bool drop_unit_results(Rewriter *rewriter, Op *op) {
  LOCAL_BASIS(basis, op);
  LOCAL_VEC(BasisVec, kept);
  FOR_EACH(size, basis) {
    if (size_number(size) != 1) vec_push(&kept, size);
  }
  if (kept.size == basis.size) return false;
  Value *zero = arith_build_index(rewriter, 0);
  Values rest = build_delinearize(rewriter, op_operand(op, BASIS_INDICES), kept.span);
  LOCAL_VEC(ValueVec, digits);
  size_t next = 0;
  FOR_EACH(size, basis) vec_push(&digits, size_number(size) == 1 ? zero : values_at(rest, next++));
  return rewriter_replace(rewriter, op, values_of(digits));
}

// delinearize(linearize disjoint [a..., x] by (A..., m * n)) into (B..., m, n)
//   -> delinearize(linearize [a...] by A) into B, delinearize(x) into (m, n)
static bool split_last_digit(Rewriter *rewriter, Op *op) {
  Op *source = disjoint_source(op);
  if (!source) return false;
  LOCAL_BASIS(ours, op);
  LOCAL_BASIS(theirs, source);
  int64_t wanted = size_number(vec_last(&theirs)), product = 1;
  size_t lead = ours.size;
  while (lead && product != DYNAMIC && product < wanted) product = size_mul(product, size_number(ours.items[--lead]));
  if (product != wanted || ours.size - lead < 2) return false;
  LOCAL_VEC(ValueVec, digits);
  redo_leading_digits(rewriter, basis_slice(ours.span, 0, lead), source, 1, &digits);
  values_append(&digits, build_delinearize(rewriter, op_operand(source, theirs.size - 1),
                                           basis_slice(ours.span, lead, ours.size - lead)));
  return rewriter_replace(rewriter, op, values_of(digits));
}

const PatternDef affine_delinearize_patterns[] = PATTERN_ROWS(cancel_common_tail, drop_unit_results, split_last_digit);

// Consecutive digits of a linearization that are consecutive results of a delinearization, with the same sizes.
typedef struct Run {
  Op *source;
  size_t start, source_start, length;
  Values outer, inner; // the digits of `source` with the run as one, and the run's own
} Run;

static bool is_available(ValueOrAttr size, Op *at) {
  LOCAL_DOMINANCE(dominance);
  return !size.value || value_properly_dominates(&dominance, size.value, at);
}

// The longest run that starts at a digit.
static Run find_run(Op *op, Basis basis, size_t start) {
  Value *first = op_operand(op, start);
  Run run = {value_op_if(first, &affine_delinearize_index), start, .source_start = value_index(first)};
  if (!run.source) return run;
  LOCAL_BASIS(theirs, run.source);
  ValueOrAttr bound = theirs.items[run.source_start];
  bool may_differ = !run.source_start && (!start || (affine_is_disjoint(op) && !is_given(bound)));
  if (!same_size(bound, basis.items[start]) && !(may_differ && is_available(basis.items[start], run.source)))
    return run;
  for (run.length = 1; start + run.length < basis.size && run.source_start + run.length < theirs.size; run.length++) {
    size_t ours = start + run.length, other = run.source_start + run.length;
    if (op_operand(op, ours) != op_result(run.source, other) || !same_size(basis.items[ours], theirs.items[other]))
      break;
  }
  return run;
}

static ValueOrAttr build_product(Rewriter *rewriter, Basis sizes) {
  Context *context = rewriter->context;
  if (!is_given(sizes.items[0])) return sizes.items[0];
  AffineExpr *product = affine_constant(context, 1);
  LOCAL_VEC(ValueVec, symbols);
  FOR_EACH(size, sizes) {
    int64_t number = size_number(size);
    product = affine_mul(product, number != DYNAMIC ? affine_constant(context, number)
                                                    : affine_symbol(context, (unsigned)symbols.size));
    if (number == DYNAMIC) vec_push(&symbols, size.value);
  }
  if (affine_is_constant(product)) return mixed_index(context, affine_value(product));
  AffineMap *map = affine_map(context, 0, (unsigned)symbols.size, EXPRS(product));
  LOCAL_APPLIED_MAP(applied, map, values_of(symbols));
  Region *scope = affine_scope(rewriter->at.before);
  bool are_symbols = true;
  FOR_EACH(symbol, symbols) are_symbols &= affine_is_symbol(symbol, scope);
  if (!are_symbols) applied_map_canonicalize(&applied);
  return (ValueOrAttr){.value = build_value(rewriter, &affine_apply, .operands = values_of(applied.operands),
                                            .attrs = ATTRS(attr_affine_map(applied.map)))};
}

// Builds the digit that stands for a whole run, which has these sizes.
static Value *join_run(Rewriter *rewriter, Run *run, Basis sizes, ValueOrAttr product) {
  if (run->length == run->source->result_count) return op_operand(run->source, BASIS_INDICES);
  LOCAL_BASIS(basis, run->source);
  vec_splice(&basis, run->source_start, run->length, &product, 1, sizeof product);
  run->outer =
      build_delinearize(WITH_LOC(rewriter, op_loc(run->source)), op_operand(run->source, BASIS_INDICES), basis.span);
  run->inner =
      build_delinearize(WITH_LOC(rewriter, op_loc(run->source)), values_at(run->outer, run->source_start), sizes);
  return values_at(run->outer, run->source_start);
}

static void replace_source(Rewriter *rewriter, Run run) {
  LOCAL_VEC(ValueVec, digits);
  values_append(&digits, values_slice(run.outer, 0, run.source_start));
  values_append(&digits, run.inner);
  values_append(&digits, values_skip(run.outer, run.source_start + 1));
  rewriter_replace(rewriter, run.source, values_of(digits));
}

// linearize [..., a, b, ...] by (..., m, n, ...), where ..., a, b, ... = delinearize x into (..., m, n, ...)
//   -> linearize [..., c, ...] by (..., m * n, ...), where ..., c, ... = delinearize x into (..., m * n, ...)
static bool join_runs(Rewriter *rewriter, Op *op) {
  LOCAL_BASIS(basis, op);
  LOCAL_VEC(VEC(Run), runs);
  LOCAL_VEC(ValueVec, digits);
  LOCAL_VEC(BasisVec, sizes);
  for (size_t at = 0; at < basis.size;) {
    Run run = find_run(op, basis.span, at);
    FOR_EACH(earlier, runs) {
      if (earlier.source == run.source) run.length = 0;
    }
    if (run.length < 2) {
      vec_push(&digits, op_operand(op, at));
      vec_push(&sizes, basis.items[at++]);
      continue;
    }
    rewriter->at = point_before(run.source);
    Basis joined = basis_slice(basis.span, at, run.length);
    vec_push(&sizes, build_product(rewriter, joined));
    vec_push(&digits, join_run(rewriter, &run, joined, vec_last(&sizes)));
    vec_push(&runs, run);
    at += run.length;
  }
  if (!runs.size) return false;
  rewriter->at = point_before(op);
  rewriter_replace_with_value(rewriter, op, build_linearize(rewriter, op, values_of(digits), sizes.span));
  FOR_EACH(run, runs) {
    if (run.outer.size) replace_source(rewriter, run);
  }
  return true;
}

// linearize [0, a...] by (n, A...) -> linearize [a...] by A
static bool drop_leading_zero(Rewriter *rewriter, Op *op) {
  Values digits = affine_digits(op);
  if (digits.size < 2 || !match_zero(value_constant(op_operand(op, 0)))) return false;
  LOCAL_BASIS(basis, op);
  return rewriter_replace_with_value(
      rewriter, op, build_linearize(rewriter, op, values_skip(digits, 1), basis_slice(basis.span, 1, basis.size - 1)));
}

// A digit of size 1 that is 0, as it must be in a disjoint linearization, adds nothing.
static bool drop_unit_digits(Rewriter *rewriter, Op *op) {
  LOCAL_BASIS(basis, op);
  LOCAL_VEC(ValueVec, digits);
  LOCAL_VEC(BasisVec, sizes);
  FOR_VALUES(digit, affine_digits(op)) {
    if (size_number(basis.items[digit_index]) == 1 && (affine_is_disjoint(op) || match_zero(value_constant(digit))))
      continue;
    vec_push(&digits, digit);
    vec_push(&sizes, basis.items[digit_index]);
  }
  return digits.size < basis.size &&
         rewriter_replace_with_value(rewriter, op, build_linearize(rewriter, op, values_of(digits), sizes.span));
}

const PatternDef affine_linearize_patterns[] = PATTERN_ROWS(join_runs, drop_leading_zero, drop_unit_digits);
