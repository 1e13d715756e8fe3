// Rewrites the steps of a Winograd convolution as generic ops. Each multiplies its tiles by a matrix along both axes.
#include "dialect/arith/arith.h"
#include "dialect/linalg/transforms/transforms.h"
#include "rewrite/build.h"

typedef enum WinogradStep { STEP_FILTER, STEP_INPUT, STEP_OUTPUT } WinogradStep;

typedef struct Matrix {
  int8_t rows, columns, divisor;
  int8_t numerators[36];
} Matrix;

// The matrices G, Bᵀ and Aᵀ of each size, scaled as in MLIR so that each step gives the same numbers.
// clang-format off
static const Matrix matrices[][3] = {
    [WINOGRAD_2_3] = {{4, 3, 2, {-2, 0, 0,  1, -1, 1,  1, 1, 1,  0, 0, 2}},
                      {4, 4, 1, {-1, 0, 1, 0,  0, -1, 1, 0,  0, 1, 1, 0,  0, -1, 0, 1}},
                      {2, 4, 1, {1, 1, 1, 0,  0, -1, 1, 1}}},
    [WINOGRAD_4_3] = {{6, 3, 12, {12, 0, 0,  -4, 4, -4,  -4, -4, -4,  1, -2, 4,  1, 2, 4,  0, 0, 12}},
                      {6, 6, 16, {4, 0, -5, 0, 1, 0,   0, 4, -4, -1, 1, 0,  0, -4, -4, 1, 1, 0,
                                  0, 4, -2, -4, 2, 0,  0, -4, -2, 4, 2, 0,  0, 4, 0, -5, 0, 1}},
                      {4, 6, 1, {4, 8, 8, 4, 4, 0,  0, -8, 8, -8, 8, 0,  0, 8, 8, 16, 16, 0,  0, -8, 8, -32, 32, 16}}},
    [WINOGRAD_2_5] = {{6, 5, 60, {60, 0, 0, 0, 0,     10, -10, 10, -10, 10,  -10, -10, -10, -10, -10,
                                  -16, 8, -4, 2, -1,  1, 2, 4, 8, 16,        0, 0, 0, 0, 60}},
                      {6, 6, 16, {2, 3, -4, -3, 2, 0,   0, 2, 1, -5, 2, 0,   0, -2, -5, -1, 2, 0,
                                  0, 4, -2, -4, 2, 0,   0, -2, -4, 2, 4, 0,  0, 2, 3, -4, -3, 2}},
                      {2, 6, 1, {8, 16, 16, 32, 16, 0,  0, -16, 16, -16, 32, 8}}},
};
// clang-format on

// For an axis along which the filter has one element.
static const Matrix identity = {1, 1, 1, {1}};

bool linalg_is_float_winograd(const Op *op) {
  return (op_is(op, &linalg_winograd_filter_transform) || op_is(op, &linalg_winograd_input_transform) ||
          op_is(op, &linalg_winograd_output_transform)) &&
         type_is_float(type_element(op_result_type(op, 0)));
}

static Value *build_matrix(Rewriter *rewriter, const Matrix *matrix, Type *element) {
  LOCAL_VEC(AttrVec, entries);
  for (int i = 0; i < matrix->rows * matrix->columns; i++)
    vec_push(&entries, attr_double(element, (double)matrix->numerators[i] / matrix->divisor));
  Type *type = type_tensor(INTS(matrix->rows, matrix->columns), element, NULL);
  return arith_build_constant(rewriter, dense_from_attrs(type, entries.span));
}

// Builds an op that reduces `reductions` last loops. It adds the product of its inputs to the output; with no inputs,
// it clears the output.
static Value *build_sum_of_products(Rewriter *rewriter, const GenericParts *parts, size_t loops, size_t reductions) {
  LOCAL_VEC(IteratorVec, iterators);
  vec_resize(&iterators, loops - reductions);
  while (iterators.size < loops) vec_push(&iterators, ITERATOR_REDUCTION);
  Op *generic = linalg_build_generic(rewriter, parts, &iterators);
  Block *body = linalg_add_body(op_region(generic, 0), op_operands(generic), true);
  rewriter->at = point_at_end(body);
  Value *value = block_arg(body, 0);
  if (generic->operand_count == 1) value = arith_build_int(rewriter, value_type(value), 0);
  for (size_t i = 1; i < generic->operand_count; i++)
    value = build_from(rewriter, i + 1 < generic->operand_count ? &arith_mulf : &arith_addf, value, block_arg(body, i));
  build(rewriter, &linalg_yield, .operands = VALUES(value));
  rewriter->at = point_after(generic);
  return op_result(generic, 0);
}

// The loops are the dimensions of the output, then p and q within a tile. With m outputs to a tile:
//
//   filter:  out[a, b, c, f]        = G[a, p] G[b, q] in[f, p, q, c]
//   input:   out[a, b, y, x, n, c]  = Bᵀ[a, p] Bᵀ[b, q] in[n, y m + p, x m + q, c]
//   output:  out[n, y, x, f]       += Aᵀ[y % m, p] Aᵀ[x % m, q] in[p, q, y / m, x / m, n, f]
Value *linalg_decompose_winograd(Rewriter *rewriter, Op *op) {
  Context *context = rewriter->context;
  WinogradStep step = op_is(op, &linalg_winograd_filter_transform)  ? STEP_FILTER
                      : op_is(op, &linalg_winograd_input_transform) ? STEP_INPUT
                                                                    : STEP_OUTPUT;
  const Matrix *family = matrices[attr_enum_value(op_attr(op, LINALG_FMR))];
  Value *input = op_operand(op, AGGREGATE_INPUT), *output = op_operand(op, AGGREGATE_OUTPUT);
  unsigned rank = (unsigned)type_rank(value_type(output)), loops = rank + 2;
  AffineExpr *d[8], *at[2];
  for (unsigned i = 0; i < COUNT(d); i++) d[i] = affine_dim(context, i);
  LOCAL_GENERIC_PARTS(parts);
  for (size_t axis = 0; axis < 2; axis++) {
    bool is_tiled = type_dim(value_type(step == STEP_OUTPUT ? input : output), axis) != 1;
    AffineExpr *m = affine_constant(context, is_tiled ? family[STEP_OUTPUT].rows : 1), *inner = d[rank + axis];
    AffineExpr *row = step == STEP_OUTPUT ? affine_binary(AFFINE_MOD, d[1 + axis], m) : d[axis];
    at[axis] = step == STEP_OUTPUT ? affine_binary(AFFINE_FLOOR_DIV, d[1 + axis], m)
                                   : affine_add(affine_mul(d[2 + axis], m), inner);
    generic_add_input(&parts,
                      build_matrix(rewriter, is_tiled ? &family[step] : &identity, type_element(value_type(input))),
                      affine_map(context, loops, 0, EXPRS(row, inner)));
  }
  generic_add_input(&parts, input,
                    affine_map(context, loops, 0,
                               step == STEP_FILTER  ? EXPRS(d[3], d[4], d[5], d[2])
                               : step == STEP_INPUT ? EXPRS(d[4], at[0], at[1], d[5])
                                                    : EXPRS(d[4], d[5], at[0], at[1], d[0], d[3])));
  if (step != STEP_OUTPUT) {
    LOCAL_GENERIC_PARTS(cleared);
    generic_add_output(&cleared, output, affine_map_identity(context, rank));
    output = build_sum_of_products(rewriter, &cleared, rank, 0);
  }
  generic_add_output(&parts, output, affine_map(context, loops, 0, (AffineExprs){d, rank}));
  return build_sum_of_products(rewriter, &parts, loops, 2);
}
