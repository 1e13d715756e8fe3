// Reassociations, and checking and building the reshapes that have one.
#include "dialect/common/reshape.h"

#include "dialect/common/type_ops.h"
#include "rewrite/build.h"

Attr *reassociation_attr(Context *context, Ints group_sizes) {
  LOCAL_VEC(AttrVec, groups);
  int64_t next = 0;
  FOR_EACH(size, group_sizes) {
    LOCAL_VEC(AttrVec, members);
    while (members.size < (size_t)size) vec_push(&members, attr_i64(context, next++));
    vec_push(&groups, attr_array(context, members.span));
  }
  return attr_array(context, groups.span);
}

static int64_t collapsed_size(Ints sizes) { return count_dynamic(sizes) ? DYNAMIC : size_product(sizes); }

void collapsed_shape(Ints expanded, Attr *reassociation, IntVec *shape) {
  for (size_t dim = 0; dim < attr_items(reassociation).size; dim++)
    vec_push(shape, collapsed_size(group_of(expanded, reassociation_group(reassociation, dim))));
}

static bool verify_groups(Op *op, Type *expanded, Type *collapsed) {
  Attrs groups = attr_items(op_attr(op, RESHAPE_REASSOCIATION));
  if (groups.size != type_rank(collapsed))
    return op_error(op, "needs a reassociation group per dimension of %T, but has %zu", collapsed, groups.size);
  size_t next = 0;
  FOR_EACH(group, groups) {
    if (!attr_items(group).size) return op_error(op, "has no dimension in reassociation group #%zu", group_index);
    FOR_EACH(member, attr_items(group)) {
      if (!attr_is(member, ATTR_INTEGER) || !type_is_int(attr_type(member), 64) ||
          attr_int_value(member) != (int64_t)next)
        return op_error(op, "has %T in its reassociation, where dimension %zu is due", member, next);
      next++;
    }
  }
  return !groups.size || next == type_rank(expanded) ||
         op_error(op, "reassociates %zu dimensions, but %T has %zu", next, expanded, type_rank(expanded));
}

static bool verify_reshape(Op *op, Type *expanded, Type *collapsed) {
  if (type_rank(expanded) < type_rank(collapsed))
    return op_error(op, "needs %T to have at least the rank of %T", expanded, collapsed);
  if (!verify_groups(op, expanded, collapsed)) return false;
  if (!type_rank(collapsed) && collapsed_size(type_shape(expanded)) != 1)
    return op_error(op, "needs all sizes of %T to be 1, since %T has no dimension", expanded, collapsed);
  FOR_EACH(size, type_shape(collapsed))
    if (size != collapsed_size(group_of(type_shape(expanded), reshape_group(op, size_index))))
      return op_error(op, "needs dimension %zu of %T to be the product of its group in %T", size_index, collapsed,
                      expanded);
  return check_same_element(op, expanded, collapsed);
}

bool verify_collapse_shape(Op *op) {
  return verify_reshape(op, op_operand_type(op, RESHAPE_SOURCE), op_result_type(op, 0));
}

bool verify_expand_shape(Op *op) {
  Type *type = op_result_type(op, 0);
  if (!verify_reshape(op, type, op_operand_type(op, RESHAPE_SOURCE)) ||
      !mixed_verify(op, RESHAPE_STATIC_SHAPE, RESHAPE_DYNAMIC_SHAPE, type_rank(type), "output_shape"))
    return false;
  FOR_EACH(size, attr_i64s(op_attr(op, RESHAPE_STATIC_SHAPE)))
    if (size < 0 && size != DYNAMIC) return op_error(op, "has the negative size %ld in its output_shape", size);
  return true;
}

Value *build_collapse_shape(Rewriter *rewriter, Value *source, Type *type, Attr *reassociation) {
  return build_value(rewriter, shaped_ops(type)->collapse_shape, .operands = VALUES(source), .types = TYPES(type),
                     .attrs = ATTRS(reassociation));
}

Value *build_expand_shape(Rewriter *rewriter, Value *source, Type *type, Attr *reassociation,
                          const ValueOrAttrVec *sizes) {
  LOCAL_VEC(ValueVec, operands);
  vec_push(&operands, source);
  Attr *statics = mixed_split(rewriter->context, sizes, &operands);
  return build_value(rewriter, shaped_ops(type)->expand_shape, .operands = values_of(operands), .types = TYPES(type),
                     .attrs = ATTRS(reassociation, statics));
}

void expand_shape_sizes(const Op *op, ValueOrAttrVec *sizes) {
  FOR_EACH(size, type_shape(op_result_type(op, 0))) {
    ValueOrAttr listed = mixed_at(op, RESHAPE_STATIC_SHAPE, RESHAPE_DYNAMIC_SHAPE, size_index);
    vec_push(sizes, sizes_may_agree(size, mixed_static(listed)) ? listed : mixed_index(op_context(op), size));
  }
}

static void reify_expanded(Rewriter *rewriter, Op *op, UNUSED size_t result, ValueOrAttrVec *sizes) {
  FOR_EACH(size, type_shape(op_result_type(op, 0)))
    vec_push(sizes, size == DYNAMIC ? mixed_at(op, RESHAPE_STATIC_SHAPE, RESHAPE_DYNAMIC_SHAPE, size_index)
                                    : mixed_index(rewriter->context, size));
}

const ReifyInterface expand_shape_reify = {reify_expanded};

bool verify_reshape_by_operand(Op *op) {
  Type *result = op_result_type(op, 0), *shape = op_operand_type(op, RESHAPE_DYNAMIC_SHAPE);
  if (type_rank(shape) != 1) return op_error(op, "needs a shape operand of rank 1, not %T", shape);
  if (type_has_rank(result) && type_dim(shape, 0) != (int64_t)type_rank(result))
    return op_error(op, "needs a shape operand with a static length of %zu for %T, not %T", type_rank(result), result,
                    shape);
  return check_same_element(op, op_operand_type(op, RESHAPE_SOURCE), result);
}
