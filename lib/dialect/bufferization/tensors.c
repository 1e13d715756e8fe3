// The ops that give tensors a place in memory, and that go between tensors and buffers.
#include "analysis/alias.h"
#include "dialect/bufferization/bufferization.h"
#include "rewrite/build.h"

// alloc_tensor ::= `(` value, ... `)` (`copy` `(` value `)`)? (`size_hint` `=` value)? attr-dict `:` type
static bool parse_alloc_tensor(Parser *p, ParsedOp *op) {
  LOCAL_VEC(OperandNameVec, sizes);
  OperandName copy, hint;
  if (!parse_operands_in(p, "(", ")", &sizes)) return false;
  bool has_copy = parse_accept(p, "copy");
  if (has_copy && (!parse_expect(p, "(") || !parse_operand(p, &copy) || !parse_expect(p, ")"))) return false;
  bool has_hint = parse_accept(p, "size_hint");
  if (has_hint && (!parse_expect(p, "=") || !parse_operand(p, &hint))) return false;
  Type *type = parse_attr_dict(p, op) ? parse_colon_type(p) : NULL, *index = type_index(p->context);
  if (!type) return false;
  vec_push(&op->types, type);
  vec_append(&op->segments, INTS((int64_t)sizes.size, has_copy, has_hint));
  return resolve_operands_as(p, sizes.span, index, &op->operands) &&
         (!has_copy || resolve_operand(p, copy, type, &op->operands)) &&
         (!has_hint || resolve_operand(p, hint, index, &op->operands));
}

static void print_alloc_tensor(Printer *p, Op *op) {
  print(p, "(%R)", op_group(op, BUFFERIZATION_ALLOC_TENSOR_DYNAMIC_SIZES));
  if (op_group_value(op, BUFFERIZATION_ALLOC_TENSOR_COPY))
    print(p, " copy(%R)", op_group(op, BUFFERIZATION_ALLOC_TENSOR_COPY));
  if (op_group_value(op, BUFFERIZATION_ALLOC_TENSOR_SIZE_HINT))
    print(p, " size_hint=%R", op_group(op, BUFFERIZATION_ALLOC_TENSOR_SIZE_HINT));
  print_attr_dict(p, op, 0);
  print(p, " : %T", op_result_type(op, 0));
}

static bool verify_alloc_tensor(Op *op) {
  Value *copy = op_group_value(op, BUFFERIZATION_ALLOC_TENSOR_COPY);
  Type *type = op_result_type(op, 0);
  size_t sizes = op_group(op, BUFFERIZATION_ALLOC_TENSOR_DYNAMIC_SIZES).size;
  if (!copy) return check_dynamic_sizes(op, type, sizes);
  if (sizes) return op_error(op, "takes its sizes from the tensor that it copies, and so no others");
  return value_type(copy) == type || op_error(op, "copies %T into %T", value_type(copy), type);
}

// alloc_tensor(constant) -> cast(alloc_tensor of a static size)
static bool make_sizes_static(Rewriter *rewriter, Op *op) {
  if (op_group_value(op, BUFFERIZATION_ALLOC_TENSOR_COPY)) return false;
  LOCAL_VEC(ValueVec, rest);
  Type *type =
      type_with_constant_sizes(op_result_type(op, 0), op_group(op, BUFFERIZATION_ALLOC_TENSOR_DYNAMIC_SIZES), &rest);
  return type && replace_with_cast(rewriter, op,
                                   build_value(rewriter, op_def(op), .operands = values_of(rest), .types = TYPES(type),
                                               .attrs = ATTRS(op_attr(op, BUFFERIZATION_ALLOC_TENSOR_MEMORY_SPACE)),
                                               .segments = INTS((int64_t)rest.size, 0, 0)));
}

static Value *allocated_size(Rewriter *rewriter, Op *op, size_t dim) {
  Value *copy = op_group_value(op, BUFFERIZATION_ALLOC_TENSOR_COPY);
  return copy ? shaped_build_dim(WITH_LOC(rewriter, op_loc(op)), copy, dim)
              : dynamic_size_of(op_result_type(op, 0), op_operands(op), dim);
}

static void allocated_sizes(Rewriter *rewriter, Op *op, UNUSED size_t result, ValueOrAttrVec *sizes) {
  FOR_EACH(size, type_shape(op_result_type(op, 0))) {
    vec_push(sizes, size == DYNAMIC ? (ValueOrAttr){.value = allocated_size(rewriter, op, size_index)}
                                    : mixed_index(rewriter->context, size));
  }
}

const OpDef bufferization_alloc_tensor = {
    .name = "bufferization.alloc_tensor",
    .signature = "(dynamic_sizes: index..., copy: Tensor?, size_hint: index?) -> (result: Tensor) {memory_space: Any?}",
    .verify = verify_alloc_tensor,
    .parse = parse_alloc_tensor,
    .print = print_alloc_tensor,
    .patterns = PATTERNS(make_sizes_static),
    .models = MODELS(MODEL(ReifyInterface, allocated_sizes)),
};

const OpDef bufferization_dealloc_tensor = {
    .name = "bufferization.dealloc_tensor",
    .signature = "(tensor: Tensor)",
    .format = "$tensor attr-dict `:` type($tensor)",
};

static Values destination(Op *op) { return op_group(op, MATERIALIZE_DEST); }

static bool verify_materialize(Op *op) {
  Type *source = op_operand_type(op, MATERIALIZE_SOURCE), *dest = op_operand_type(op, MATERIALIZE_DEST);
  if (!check_same_element(op, source, dest)) return false;
  if (type_is_memref(dest)) {
    if (op->result_count) return op_error(op, "writes into a memref, and so has no result");
    if (!op_attr(op, BUFFER_WRITABLE)) return op_error(op, "writes into a memref, which must be marked 'writable'");
  } else {
    if (!values_types_equal(op_results(op), destination(op)))
      return op_error(op, "needs one result, of its destination's type %T", dest);
    if (op_attr(op, BUFFER_RESTRICT) || op_attr(op, BUFFER_WRITABLE))
      return op_error(op, "can mark only a memref as 'restrict' or 'writable'");
  }
  return (type_has_rank(source) == type_has_rank(dest) && type_shapes_compatible(source, dest)) ||
         op_error(op, "cannot put %T into %T, whose shape differs", source, dest);
}

static void materialize_effects(Op *op, EffectVec *effects) {
  Value *dest = op_operand(op, MATERIALIZE_DEST);
  if (type_is_memref(value_type(dest))) vec_push(effects, (Effect){EFFECT_WRITE, dest});
}

const OpDef bufferization_materialize_in_destination = {
    .name = "bufferization.materialize_in_destination",
    .signature = "(source: Tensor, dest: Tensor | MemRef) -> (result: Tensor?) {restrict: Unit?, writable: Unit?}",
    .format =
        "$source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest attr-dict `:` functional-type(operands, results)",
    .verify = verify_materialize,
    .effects = materialize_effects,
    .models = MODELS(MODEL(DestinationInterface, .inits = destination), SHARED_MODEL(ReifyInterface, &reify_like_init)),
};

static bool verify_conversion(Op *op) {
  Type *from = op_operand_type(op, 0), *to = op_result_type(op, 0);
  return check_same_element(op, from, to) &&
         ((type_has_rank(from) == type_has_rank(to) && span_equal(type_shape(from), type_shape(to))) ||
          op_error(op, "cannot turn %T into %T, whose shape differs", from, to));
}

// The operand of the op of this kind that defines the first operand of `op`, or NULL.
static Value *source_through(const Op *op, const OpDef *def) {
  Op *inner = value_op_if(op_operand(op, 0), def);
  return inner ? op_operand(inner, 0) : NULL;
}

// to_tensor(to_buffer(t)) -> t, with nothing between them that could write
static FoldStatus fold_to_tensor(Fold *fold) {
  Op *op = fold->op;
  Value *tensor = source_through(op, &bufferization_to_buffer);
  if (!tensor || value_op(op_operand(op, 0)) != op->prev || value_type(tensor) != op_result_type(op, 0))
    return FOLD_FAILED;
  return fold_to_value(fold, tensor);
}

const OpDef bufferization_to_tensor = {
    .name = "bufferization.to_tensor",
    .signature = "(buffer: MemRef @read) -> (result: Tensor) {restrict: Unit?, writable: Unit?}",
    .format =
        "$buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` type($buffer) `to` type($result)",
    .verify = verify_conversion,
    .fold = fold_to_tensor,
};

static BufferUse use_of_buffer(const Op *op) {
  return op_attr(op, BUFFERIZATION_TO_BUFFER_READ_ONLY) ? BUFFER_ONLY_READ : memref_use(op_result(op, 0));
}

// A buffer that may change is a copy of the tensor, so no other op gives the same one.
static void to_buffer_effects(Op *op, EffectVec *effects) {
  if (use_of_buffer(op) != BUFFER_ONLY_READ) vec_push(effects, (Effect){EFFECT_WRITE, op_result(op, 0)});
}

// Whether `to_buffer(to_tensor(m))` may be `m`. If the tensor is `writable`, its other uses could write to `m` too.
static bool may_share_buffer(const Op *op) {
  Op *inner = value_op_if(op_operand(op, 0), &bufferization_to_tensor);
  if (!inner) return false;
  if (!op_attr(inner, BUFFER_WRITABLE)) return use_of_buffer(op) != BUFFER_WRITTEN;
  return value_has_one_use(op_result(inner, 0)) && (inner->block == op->block || use_of_buffer(op) != BUFFER_WRITTEN);
}

// to_buffer(to_tensor(m)) -> m
static FoldStatus fold_to_buffer(Fold *fold) {
  Value *buffer = may_share_buffer(fold->op) ? source_through(fold->op, &bufferization_to_tensor) : NULL;
  return buffer && value_type(buffer) == op_result_type(fold->op, 0) ? fold_to_value(fold, buffer) : FOLD_FAILED;
}

// to_buffer(tensor.cast(t)) -> memref.cast(to_buffer(t))
static bool cast_after_to_buffer(Rewriter *rewriter, Op *op) {
  Value *tensor = source_through(op, &tensor_cast);
  if (!tensor || !type_has_rank(value_type(tensor))) return false;
  Type *wanted = op_result_type(op, 0);
  Type *type = type_memref(type_shape(value_type(tensor)), type_element(wanted),
                           type_has_rank(wanted) ? type_layout(wanted) : NULL, type_memory_space(wanted));
  if (!memref_can_cast(type, wanted)) return false;
  return replace_with_cast(
      rewriter, op,
      build_value(rewriter, op_def(op), .operands = VALUES(tensor), .types = TYPES(type), .attrs = op_slots(op)));
}

// Whether a cast between ranked memrefs assumes nothing about strides and offsets.
static bool cast_always_holds(Type *from, Type *to) {
  LOCAL_LAYOUT(known, from);
  LOCAL_LAYOUT(wanted, to);
  if (!memref_can_cast(from, to) || !known.is_strided || !wanted.is_strided) return false;
  FOR_EACH(stride, known.strides) {
    if (!size_refines(stride, wanted.strides.items[stride_index])) return false;
  }
  return size_refines(known.offset, wanted.offset);
}

Value *bufferization_build_as(Rewriter *rewriter, Value *buffer, Type *to, Attr *alignment) {
  Type *from = value_type(buffer);
  rewriter = WITH_LOC(rewriter, value_loc(buffer));
  if (from == to) return buffer;
  if (!type_has_rank(to)) return memref_can_cast(from, to) ? shaped_build_cast(rewriter, buffer, to) : NULL;
  if (cast_always_holds(from, to)) return shaped_build_cast(rewriter, buffer, to);
  Type *dense = type_memref(type_shape(to), type_element(to), NULL, type_memory_space(to));
  LOCAL_LAYOUT(layout, to);
  bool needs_symbols =
      type_layout(to) && (!layout.is_strided || layout.offset == DYNAMIC || count_dynamic(layout.strides.span));
  if (needs_symbols && !cast_always_holds(dense, to)) return NULL;
  LOCAL_VEC(ValueVec, sizes);
  FOR_EACH(size, type_shape(to)) {
    if (size == DYNAMIC) vec_push(&sizes, shaped_build_dim(rewriter, buffer, size_index));
  }
  Value *copy = memref_build_alloc(rewriter, &memref_alloc, needs_symbols ? dense : to, values_of(sizes), alignment);
  build(rewriter, &memref_copy, .operands = VALUES(buffer, copy));
  return shaped_build_cast(rewriter, copy, to);
}

bool bufferization_reuse_buffer(Rewriter *rewriter, Op *op, Attr *alignment) {
  Value *buffer = source_through(op, &bufferization_to_tensor);
  if (buffer) buffer = bufferization_build_as(rewriter, buffer, op_result_type(op, 0), alignment);
  return buffer && rewriter_replace_with_value(rewriter, op, buffer);
}

// to_buffer(to_tensor(m)) -> memref.cast(m), or else a copy of m
static bool reuse_buffer(Rewriter *rewriter, Op *op) {
  return may_share_buffer(op) && bufferization_reuse_buffer(rewriter, op, NULL);
}

const OpDef bufferization_to_buffer = {
    .name = "bufferization.to_buffer",
    .signature = "(tensor: Tensor) -> (buffer: MemRef) {read_only: Unit?}",
    .format = "$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)",
    .traits = SPECULATABLE,
    .effects = to_buffer_effects,
    .verify = verify_conversion,
    .fold = fold_to_buffer,
    .patterns = PATTERNS(cast_after_to_buffer, reuse_buffer),
};

// dim(alloc_tensor(size)) -> size
static bool dim_of_alloc_tensor(Rewriter *rewriter, Op *op) {
  Op *alloc = value_op_if(op_operand(op, DIM_SOURCE), &bufferization_alloc_tensor);
  size_t dim;
  return alloc && type_has_rank(op_result_type(alloc, 0)) && dim_position(op, &dim) &&
         type_dim(op_result_type(alloc, 0), dim) == DYNAMIC &&
         rewriter_replace_with_value(rewriter, op, allocated_size(rewriter, alloc, dim));
}

// tensor.dim(to_tensor(m)) -> memref.dim(m);  memref.dim(to_buffer(t)) -> tensor.dim(t)
static bool dim_of_conversion(Rewriter *rewriter, Op *op) {
  bool is_tensor = op_is(op, &tensor_dim);
  Value *source = source_through(op, is_tensor ? &bufferization_to_tensor : &bufferization_to_buffer);
  return source && replace_with_new(rewriter, op, is_tensor ? &memref_dim : &tensor_dim,
                                    .operands = VALUES(source, op_operand(op, DIM_INDEX)));
}

// load(to_buffer(t)) -> extract(t), unless the buffer may be written
static bool load_of_to_buffer(Rewriter *rewriter, Op *op) {
  Value *tensor = source_through(op, &bufferization_to_buffer);
  return tensor && use_of_buffer(value_op(op_operand(op, LOAD_MEMREF))) != BUFFER_WRITTEN &&
         rewriter_replace_with_value(rewriter, op, tensor_build_extract(rewriter, tensor, op_group(op, LOAD_INDICES)));
}

const PatternDef bufferization_patterns[] = {
    PATTERN(&tensor_dim, dim_of_alloc_tensor),
    PATTERN(&tensor_dim, dim_of_conversion),
    PATTERN(&memref_dim, dim_of_conversion),
    PATTERN(&memref_load, load_of_to_buffer),
    {0},
};
