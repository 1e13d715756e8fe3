// The layouts of memrefs, as maps and as strides.
#include "ir/terms/affine.h"
#include "ir/terms/attr.h"

// The number itself or, if it is dynamic, the next symbol.
static AffineExpr *number_or_symbol(Context *context, int64_t number, unsigned *symbol_count) {
  return number == DYNAMIC ? affine_symbol(context, (*symbol_count)++) : affine_constant(context, number);
}

AffineMap *type_layout_map(Type *memref) {
  Context *context = memref->context;
  Attr *layout = type_layout(memref);
  unsigned rank = (unsigned)type_rank(memref), symbol_count = 0;
  if (attr_is(layout, ATTR_AFFINE_MAP)) return attr_map_value(layout);
  if (!attr_is(layout, ATTR_STRIDED)) return affine_map_identity(context, rank);
  AffineExpr *sum = number_or_symbol(context, attr_strided_offset(layout), &symbol_count);
  FOR_EACH(stride, attr_strided_strides(layout)) {
    AffineExpr *dim = affine_dim(context, (unsigned)stride_index);
    sum = affine_add(sum, affine_mul(dim, number_or_symbol(context, stride, &symbol_count)));
  }
  return affine_map(context, rank, symbol_count, EXPRS(sum));
}

// Adds `expr * factor` to the terms: the stride of each dimension, then the offset.
static bool distribute(AffineExpr *expr, AffineExpr *factor, AffineExprVec *terms) {
  if (expr->kind == AFFINE_ADD)
    return distribute(affine_lhs(expr), factor, terms) && distribute(affine_rhs(expr), factor, terms);
  if (expr->kind == AFFINE_MUL) {
    AffineExpr *variable = affine_lhs(expr), *scale = affine_rhs(expr);
    if (affine_is_symbolic(variable)) SWAP(variable, scale);
    return distribute(variable, affine_mul(factor, scale), terms);
  }
  if (affine_is_binary(expr)) return false;
  bool is_dim = expr->kind == AFFINE_DIM;
  AffineExpr **term = is_dim ? &terms->items[affine_position(expr)] : &vec_last(terms);
  *term = affine_add(*term, is_dim ? factor : affine_mul(expr, factor));
  return true;
}

static int64_t constant_or_dynamic(AffineExpr *expr, AffineMap *map) {
  expr = affine_simplify(expr, affine_dim_count(map), affine_symbol_count(map));
  return affine_is_constant(expr) ? affine_value(expr) : DYNAMIC;
}

static bool map_strides(AffineMap *map, IntVec *strides, int64_t *offset) {
  if (affine_map_results(map).size != 1) return false;
  LOCAL_VEC(AffineExprVec, terms);
  for (size_t i = 0; i <= affine_dim_count(map); i++) vec_push(&terms, affine_constant(map->context, 0));
  if (!distribute(affine_map_results(affine_map_simplify(map)).items[0], affine_constant(map->context, 1), &terms))
    return false;
  *offset = constant_or_dynamic(vec_pop(&terms), map);
  FOR_EACH(term, terms) vec_push(strides, constant_or_dynamic(term, map));
  return true;
}

static void contiguous_strides(Ints shape, IntVec *strides) {
  size_t first = strides->size;
  vec_resize(strides, first + shape.size);
  int64_t stride = 1;
  for (size_t i = shape.size; i--;) {
    strides->items[first + i] = stride;
    if (stride == DYNAMIC || shape.items[i] <= 0 || __builtin_mul_overflow(stride, shape.items[i], &stride))
      stride = DYNAMIC;
  }
}

bool type_strides(Type *memref, IntVec *strides, int64_t *offset) {
  Attr *layout = type_layout(memref);
  if (attr_is(layout, ATTR_STRIDED)) {
    *offset = attr_strided_offset(layout);
    vec_append(strides, attr_strided_strides(layout));
    return true;
  }
  if (layout) return layout->kind == ATTR_AFFINE_MAP && map_strides(attr_map_value(layout), strides, offset);
  *offset = 0;
  contiguous_strides(type_shape(memref), strides);
  return true;
}
