// The ops that give another view of a buffer.
#include "analysis/facts.h"
#include "dialect/memref/internal.h"
#include "ir/terms/affine.h"

static Type *source_type(const Op *op) { return op_operand_type(op, VIEW_SOURCE); }

static bool verify_cast(Op *op) {
  return memref_can_cast(source_type(op), op_result_type(op, 0)) ||
         op_error(op, "cannot cast %T to %T", source_type(op), op_result_type(op, 0));
}

// A cast from an unranked memref reads a descriptor of the rank that it expects.
static bool has_ranked_source(Op *op) { return type_has_rank(source_type(op)); }

#define CAST_SYNTAX                                                                                                    \
  .signature = "(source: MemRef) -> (dest: MemRef)", .format = "$source attr-dict `:` type($source) `to` type($dest)"

const OpDef memref_cast = {
    .name = "memref.cast",
    CAST_SYNTAX,
    .traits = NO_EFFECTS | CAST,
    .is_speculatable = has_ranked_source,
    .verify = verify_cast,
    .result_name = "cast",
    .fold = memref_fold_cast,
    .models = memref_cast_models,
};

static bool verify_space_cast(Op *op) {
  Type *from = source_type(op), *to = op_result_type(op, 0);
  return (from->kind == to->kind && type_element(from) == type_element(to) &&
          span_equal(type_shape(from), type_shape(to)) &&
          (!type_has_rank(from) || type_layout(from) == type_layout(to))) ||
         op_error(op, "needs %T and %T to differ in their memory space only", from, to);
}

const OpDef memref_memory_space_cast = {
    .name = "memref.memory_space_cast",
    CAST_SYNTAX,
    .traits = PURE | CAST,
    .verify = verify_space_cast,
    .result_name = "memspacecast",
    .fold = memref_fold_space_cast,
    .models = memref_cast_models,
};

static bool verify_stated(Op *op, SliceList list, Ints stated, const char *noun) {
  FOR_EACH(number, stated)
    if (number != DYNAMIC && number != slice_statics(op, list).items[number_index])
      return op_error(op, "has %ld as %s #%zu of its type, but not in its list", number, noun, number_index);
  return true;
}

static bool verify_reinterpret_cast(Op *op) {
  Type *type = op_result_type(op, 0);
  LOCAL_LAYOUT(layout, type);
  return slice_verify_lists(op, 1, type_rank(type)) && memref_check_same_space(op, source_type(op), type) &&
         check_same_element(op, source_type(op), type) && verify_stated(op, SLICE_SIZES, type_shape(type), "size") &&
         verify_stated(op, SLICE_OFFSETS, INTS(layout.offset), "offset") &&
         verify_stated(op, SLICE_STRIDES, layout.strides.span, "stride");
}

const OpDef memref_reinterpret_cast = {
    .name = "memref.reinterpret_cast",
    .signature = "(source: MemRef, " SLICE_OPERANDS ") -> (result: StridedMemRef)" SLICE_ATTRS,
    .format = "$source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets)"
              " `` `,` `sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes)"
              " `` `,` `strides` `` `:` custom<DynamicIndexList>($strides, $static_strides)"
              " attr-dict `:` type($source) `to` type($result)",
    .traits = PURE,
    .verify = verify_reinterpret_cast,
    .result_name = "reinterpret_cast",
    .fold = memref_fold_reinterpret_cast,
    .patterns = memref_reinterpret_cast_patterns,
    .models = MODELS(SHARED_MODEL(ViewInterface, &view_of_first_operand)),
};

static bool verify_assume_alignment(Op *op) {
  int64_t alignment = attr_int_value(op_attr(op, ALLOC_ALIGNMENT));
  return (alignment > 0 && !(alignment & (alignment - 1))) ||
         op_error(op, "needs a power of two as its alignment, not %ld", alignment);
}

static void sizes_of_source(Rewriter *rewriter, Op *op, UNUSED size_t result, ValueOrAttrVec *sizes) {
  shaped_sizes(rewriter, op_operand(op, VIEW_SOURCE), sizes);
}

const OpDef memref_assume_alignment = {
    .name = "memref.assume_alignment",
    .signature = "(memref: T) -> (result: T) {alignment: I32} where T: RankedMemRef",
    .format = "$memref `,` $alignment attr-dict `:` type($memref)",
    .traits = NO_EFFECTS,
    .verify = verify_assume_alignment,
    .result_name = "assume_align",
    .fold = memref_fold_assume_alignment,
    .models = MODELS(MODEL(ReifyInterface, sizes_of_source), SHARED_MODEL(ViewInterface, &view_inside_first_operand),
                     SHARED_MODEL(ValueBoundsInterface, &bounds_like_first_operand)),
};

static bool infer_distinct_objects(const OpState *state, TypeVec *types) {
  values_append_types(types, state->operands);
  return true;
}

static bool verify_distinct_objects(Op *op) {
  if (!values_types_equal(op_operands(op), op_results(op))) return op_error(op, "needs a result like each operand");
  return op->operand_count || op_error(op, "needs at least one operand");
}

const OpDef memref_distinct_objects = {
    .name = "memref.distinct_objects",
    .signature = "(operands: RankedMemRef...) -> (results: RankedMemRef...)",
    .format = "$operands attr-dict `:` type($operands)",
    .traits = NO_EFFECTS,
    .verify = verify_distinct_objects,
    .infer = infer_distinct_objects,
    .models = MODELS(MODEL(DistinctObjectsInterface, 0)),
};

COLD static bool report_subview_layout(Op *op) {
  LOCAL_SLICE(slice, op);
  return op_error(op, "gives %T, whose layout %T does not have", memref_subview_type(source_type(op), &slice, NULL),
                  op_result_type(op, 0));
}

static bool verify_subview(Op *op) {
  Type *type = op_result_type(op, 0);
  return slice_verify(op, source_type(op), type) && memref_check_same_space(op, source_type(op), type) &&
         (subview_matches_layout(op, NULL) || report_subview_layout(op));
}

const OpDef memref_subview = {
    .name = "memref.subview",
    .signature = "(source: StridedMemRef, " SLICE_OPERANDS ") -> (result: RankedMemRef)" SLICE_ATTRS,
    .format = "$source" SLICE_FORMAT "`:` type($source) `to` type($result)",
    .traits = PURE,
    .verify = verify_subview,
    .result_name = "subview",
    .fold = memref_fold_subview,
    .patterns = memref_subview_patterns,
    .models = memref_subview_models,
};

static bool verify_view(Op *op) {
  Type *type = op_result_type(op, 0);
  return memref_check_identity(op, source_type(op)) && memref_check_identity(op, type) &&
         memref_check_same_space(op, source_type(op), type) &&
         check_dynamic_sizes(op, type, op->operand_count - MEMREF_VIEW_SIZES);
}

const OpDef memref_view = {
    .name = "memref.view",
    .signature = "(source: FlatMemRef<i8>, byte_shift: index, sizes: index...) -> (result: RankedMemRef)",
    .format = "$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)",
    .traits = PURE,
    .verify = verify_view,
    .result_name = "view",
    .fold = memref_fold_view,
    .patterns = memref_view_patterns,
    .models = memref_view_models,
};

// transpose ::= value affine-map attr-dict `:` type `to` type
static bool parse_transpose(Parser *p, ParsedOp *op) {
  OperandName name;
  AffineMap *map;
  Type *from, *to;
  if (!parse_operand(p, &name)) return false;
  map = parse_affine_map(p);
  if (!map || !parse_attr_dict(p, op)) return false;
  from = parse_colon_type(p);
  if (!from || !resolve_operand(p, name, from, &op->operands) || !parse_expect(p, "to")) return false;
  to = parse_type(p);
  if (!to) return false;
  op->attrs.items[MEMREF_TRANSPOSE_PERMUTATION] = attr_affine_map(map);
  vec_push(&op->types, to);
  return true;
}

static void print_transpose(Printer *p, Op *op) {
  print(p, " %V %T", op_operand(op, VIEW_SOURCE), attr_map_value(op_attr(op, MEMREF_TRANSPOSE_PERMUTATION)));
  print_attr_dict(p, op, ALL_SLOTS);
  print(p, " : %T to %T", source_type(op), op_result_type(op, 0));
}

static bool is_transposed(Type *from, Type *to, AffineMap *map) {
  LOCAL_LAYOUT(before, from);
  LOCAL_LAYOUT(after, to);
  if (type_rank(from) != type_rank(to) || before.offset != after.offset) return false;
  FOR_EACH(dim, affine_map_results(map))
    if (type_dim(to, dim_index) != type_dim(from, affine_position(dim)) ||
        after.strides.items[dim_index] != before.strides.items[affine_position(dim)])
      return false;
  return true;
}

static bool verify_transpose(Op *op) {
  AffineMap *map = attr_map_value(op_attr(op, MEMREF_TRANSPOSE_PERMUTATION));
  Type *from = source_type(op), *to = op_result_type(op, 0);
  if (!affine_map_is_permutation(map) || affine_dim_count(map) != type_rank(from))
    return op_error(op, "needs a permutation of the %zu dimensions of its source, not %T", type_rank(from), map);
  return check_same_element(op, from, to) && memref_check_same_space(op, from, to) &&
         (is_transposed(from, to, map) ||
          op_error(op, "needs %T to have the permuted sizes and strides of %T", to, from));
}

const OpDef memref_transpose = {
    .name = "memref.transpose",
    .signature = "(in: StridedMemRef) -> (result: StridedMemRef) {permutation: AffineMap}",
    .traits = PURE,
    .verify = verify_transpose,
    .parse = parse_transpose,
    .print = print_transpose,
    .result_name = "transpose",
    .fold = memref_fold_transpose,
    .models = MODELS(SHARED_MODEL(ViewInterface, &view_inside_first_operand)),
};

static bool verify_reshape(Op *op) {
  return verify_reshape_by_operand(op) && memref_check_identity(op, source_type(op)) &&
         memref_check_identity(op, op_result_type(op, 0)) &&
         memref_check_same_space(op, source_type(op), op_result_type(op, 0));
}

const OpDef memref_reshape = {
    .name = "memref.reshape",
    .signature = "(source: MemRef, shape: FlatMemRef<SignlessInteger | index> @read) -> (result: MemRef)",
    .format = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
    .traits = SPECULATABLE,
    .verify = verify_reshape,
    .result_name = "reshape",
    .models = MODELS(SHARED_MODEL(ViewInterface, &view_inside_first_operand)),
};

static bool check_result(Op *op, Type *expected) {
  return op_result_type(op, 0) == expected || op_error(op, "gives %T, not %T", expected, op_result_type(op, 0));
}

static bool verify_expand(Op *op) {
  if (!verify_expand_shape(op)) return false;
  Ints shape = type_shape(op_result_type(op, 0));
  FOR_EACH(size, shape)
    if (size != DYNAMIC && size != attr_i64s(op_attr(op, RESHAPE_STATIC_SHAPE)).items[size_index])
      return op_error(op, "has %ld as size #%zu of its type, but not of its output_shape", size, size_index);
  return check_result(op, memref_expanded_type(source_type(op), shape, op_attr(op, RESHAPE_REASSOCIATION)));
}

const OpDef memref_expand_shape = {
    .name = "memref.expand_shape",
    .signature = EXPAND_SIGNATURE("StridedMemRef"),
    .format = EXPAND_FORMAT,
    .traits = PURE,
    .verify = verify_expand,
    .result_name = "expand_shape",
    .fold = fold_reshape,
    .patterns = PATTERNS(compose_like_reshapes, compose_expand_of_collapse, memref_sink_cast_below_expand),
    .models = MODELS(SHARED_MODEL(ReifyInterface, &expand_shape_reify),
                     SHARED_MODEL(ViewInterface, &view_inside_first_operand)),
};

static bool verify_collapse(Op *op) {
  if (!verify_collapse_shape(op)) return false;
  Type *expected = memref_collapsed_type(source_type(op), op_attr(op, RESHAPE_REASSOCIATION));
  return expected ? check_result(op, expected)
                  : op_error(op, "collapses dimensions of %T that are not contiguous", source_type(op));
}

const OpDef memref_collapse_shape = {
    .name = "memref.collapse_shape",
    .signature = COLLAPSE_SIGNATURE("StridedMemRef"),
    .format = COLLAPSE_FORMAT,
    .traits = PURE,
    .verify = verify_collapse,
    .result_name = "collapse_shape",
    .fold = fold_reshape,
    .patterns = PATTERNS(compose_like_reshapes, compose_collapse_of_expand, sink_cast_below_collapse),
    .models = MODELS(SHARED_MODEL(ViewInterface, &view_inside_first_operand)),
};
