// Convolutions: recognizing them, and the roles of their loops.
#include "dialect/linalg/roles.h"
#include "dialect/linalg/structured.h"

enum { IMAGE, FILTER };

static size_t count_users(AffineMap *map, AffineExpr *dim) {
  size_t count = 0;
  FOR_EACH(expr, affine_map_results(map)) count += affine_uses(expr, dim);
  return count;
}

bool indexes_once(AffineMap *map, size_t loop) {
  FOR_EACH(expr, affine_map_results(map))
    if (expr->kind == AFFINE_DIM && affine_position(expr) == loop) return count_users(map, expr) == 1;
  return false;
}

// How a loop indexes the image: not at all, by itself, or as a term of `a * step + b * step`.
typedef struct ImageUse {
  enum { ABSENT, ALONE, SLIDING } kind;
  int64_t step;
} ImageUse;

typedef VEC(ImageUse) ImageUseVec;

// The loop of `loop` or `loop * step`, or NULL.
static AffineExpr *read_term(AffineExpr *term, int64_t *step) {
  bool is_scaled = term->kind == AFFINE_MUL && affine_is_constant(affine_rhs(term));
  *step = is_scaled ? affine_value(affine_rhs(term)) : 1;
  if (is_scaled) term = affine_lhs(term);
  return term->kind == AFFINE_DIM ? term : NULL;
}

// Fails for an index of another form, or with a loop that another index has too.
static bool read_index(AffineMap *image, AffineExpr *index, ImageUse *uses) {
  if (index->kind == AFFINE_DIM) {
    if (count_users(image, index) != 1) return false;
    uses[affine_position(index)].kind = ALONE;
    return true;
  }
  if (index->kind != AFFINE_ADD) return false;
  int64_t a_step, b_step;
  AffineExpr *a = read_term(affine_lhs(index), &a_step), *b = read_term(affine_rhs(index), &b_step);
  if (!a || !b || a == b || count_users(image, a) != 1 || count_users(image, b) != 1) return false;
  uses[affine_position(a)] = (ImageUse){SLIDING, a_step};
  uses[affine_position(b)] = (ImageUse){SLIDING, b_step};
  return true;
}

// Gives a use per loop, and returns whether all indices could be read.
static bool read_image(const Nest *nest, ImageUseVec *uses) {
  vec_resize(uses, nest->iterators.size);
  bool ok = true;
  FOR_EACH(index, affine_map_results(nest->maps.items[IMAGE]))
    ok &= read_index(nest->maps.items[IMAGE], index, uses->items);
  return ok;
}

static ConvolutionRole role_of(const Nest *nest, size_t loop, ImageUse use) {
  bool in_filter = indexes_once(nest->maps.items[FILTER], loop);
  if (nest->iterators.items[loop] == ITERATOR_REDUCTION) {
    if (!in_filter || use.kind == ABSENT) return CONVOLUTION_NONE;
    return use.kind == SLIDING ? CONVOLUTION_FILTER_LOOP : CONVOLUTION_INPUT_CHANNEL;
  }
  if (!indexes_once(vec_last(&nest->maps), loop)) return CONVOLUTION_NONE;
  if (use.kind == SLIDING) return CONVOLUTION_OUTPUT_IMAGE;
  if (use.kind == ALONE) return in_filter ? CONVOLUTION_DEPTH : CONVOLUTION_BATCH;
  return in_filter ? CONVOLUTION_OUTPUT_CHANNEL : CONVOLUTION_NONE;
}

bool linalg_is_convolution(Op *op) {
  if (linalg_inputs(op).size < 2 || linalg_outputs(op).size != 1) return false;
  LOCAL_NEST(nest, op);
  LOCAL_VEC(ImageUseVec, uses);
  AffineMap *filter = nest.maps.items[FILTER], *output = vec_last(&nest.maps);
  if (!read_image(&nest, &uses) || !affine_map_is_projected_permutation(filter, false) ||
      !affine_map_is_projected_permutation(output, false))
    return false;
  bool slides = false;
  FOR_EACH(use, uses) {
    ConvolutionRole role = role_of(&nest, use_index, use);
    if (role == CONVOLUTION_NONE || (role == CONVOLUTION_OUTPUT_IMAGE && indexes_once(filter, use_index))) return false;
    if (nest.iterators.items[use_index] == ITERATOR_REDUCTION && indexes_once(output, use_index)) return false;
    slides |= use.kind == SLIDING;
  }
  return slides;
}

bool linalg_read_convolution(Op *op, Convolution *convolution) {
  if (linalg_inputs(op).size != 2 || linalg_outputs(op).size != 1) return false;
  LOCAL_NEST(nest, op);
  LOCAL_VEC(ImageUseVec, uses);
  read_image(&nest, &uses);
  FOR_EACH(use, uses) {
    ConvolutionRole role = role_of(&nest, use_index, use);
    if (role != CONVOLUTION_NONE) vec_push(&convolution->loops[role], use_index);
    if (role == CONVOLUTION_OUTPUT_IMAGE) vec_push(&convolution->strides, use.step);
    if (role == CONVOLUTION_FILTER_LOOP) vec_push(&convolution->dilations, use.step);
  }
  return convolution->strides.size != 0;
}

void convolution_free(Convolution *convolution) {
  for (size_t role = 0; role < COUNT(convolution->loops); role++) vec_free(&convolution->loops[role]);
  vec_free(&convolution->strides);
  vec_free(&convolution->dilations);
}
