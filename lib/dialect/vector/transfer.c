// The syntax and rules of transfers between vectors and memrefs or tensors.
#include "dialect/vector/transfer.h"

#include "dialect/vector/internal.h"

Transfer transfer_of(Op *op) {
  bool reads = op_is(op, &vector_transfer_read);
  return (Transfer){
      .op = op,
      .base = op_operand(op, reads ? VECTOR_BASE : VECTOR_STORE_BASE),
      .mask = op_group_value(op, VECTOR_TRANSFER_MASK),
      .indices = op_group(op, reads ? VECTOR_INDICES : VECTOR_STORE_INDICES),
      .vector = reads ? result_type(op) : source_type(op),
      .map = attr_map_value(op_attr(op, VECTOR_TRANSFER_MAP)),
      .in_bounds = attr_items(op_attr(op, VECTOR_TRANSFER_IN_BOUNDS)),
  };
}

// A mask has the vector's dimensions that are not broadcast, in the order of those in memory. The map is valid.
static Type *mask_type(Type *vector, AffineMap *map) {
  LOCAL_VEC(IntVec, sources);
  vec_resize(&sources, affine_dim_count(map));
  FOR_EACH(result, affine_map_results(map))
    if (result->kind == AFFINE_DIM) sources.items[affine_position(result)] = (int64_t)result_index + 1;
  LOCAL_DIMS(dims);
  FOR_EACH(source, sources)
    if (source) dims_copy(dims, vector, (size_t)source - 1);
  if (!dims.sizes->size) dims_add(dims, 1, false);
  return dims_vector(dims, type_bool(vector->context));
}

static Type *transfer_mask_type(Op *op) {
  Transfer transfer = transfer_of(op);
  return mask_type(transfer.vector, transfer.map);
}

// The last dimensions in memory, or NULL if there are too few.
static AffineMap *default_map(Type *base, Type *vector) {
  size_t inner = rank_of(type_element(base));
  if (type_rank(vector) < inner || type_rank(vector) - inner > type_rank(base)) return NULL;
  return affine_map_minor_identity(base->context, (unsigned)type_rank(base), (unsigned)(type_rank(vector) - inner));
}

Attr *transfer_unknown_bounds(AffineMap *map) {
  LOCAL_VEC(AttrVec, flags);
  while (flags.size < affine_map_results(map).size) vec_push(&flags, attr_bool(map->context, false));
  return attr_array(map->context, flags.span);
}

// Fills in the attributes that the text left out, and returns the map.
static AffineMap *complete_attrs(Parser *p, ParsedOp *op, Type *base, Type *vector) {
  Attr *given = parsed_attr(op, VECTOR_TRANSFER_MAP);
  AffineMap *map = given ? attr_is(given, ATTR_AFFINE_MAP) ? attr_map_value(given) : NULL : default_map(base, vector);
  if (!map) {
    parse_error_at(p, op->position, "expected a 'permutation_map' from %T to %T", base, vector);
    return NULL;
  }
  if (!given) op->attrs.items[VECTOR_TRANSFER_MAP] = attr_affine_map(map);
  if (!parsed_attr(op, VECTOR_TRANSFER_IN_BOUNDS))
    op->attrs.items[VECTOR_TRANSFER_IN_BOUNDS] = transfer_unknown_bounds(map);
  return map;
}

// The operands of a transfer as its text names them. The value is the vector that is written, or the padding.
typedef struct TransferText {
  OperandName value, base, mask;
  OperandNames indices;
  bool has_mask;
} TransferText;

static bool resolve_transfer(Parser *p, ParsedOp *op, const TransferText *text, Type *base, Type *vector) {
  bool reads = op->info->def == &vector_transfer_read;
  AffineMap *map = complete_attrs(p, op, base, vector);
  if (!map || (!reads && !resolve_operand(p, text->value, vector, &op->operands)) ||
      !resolve_operand(p, text->base, base, &op->operands) ||
      !resolve_operands_as(p, text->indices, type_index(p->context), &op->operands) ||
      (reads && !resolve_operand(p, text->value, type_element(base), &op->operands)))
    return false;
  int64_t count = (int64_t)text->indices.size;
  vec_append(&op->segments, INTS(1, reads ? count : 1, reads ? 1 : count, text->has_mask));
  if (reads || type_is_tensor(base)) vec_push(&op->types, reads ? vector : base);
  if (!text->has_mask) return true;
  if (affine_map_results(map).size != type_rank(vector) || type_is_vector(type_element(base)))
    return parse_error_at(p, text->mask.position, "a mask needs scalars in memory, and a map with the rank of %T",
                          vector);
  return resolve_operand(p, text->mask, mask_type(vector, map), &op->operands);
}

// read  ::= value `[` values `]` `,` value (`,` value)? attr-dict `:` type `,` type
// write ::= value `,` value `[` values `]` (`,` value)? attr-dict `:` type `,` type
static bool parse_transfer(Parser *p, ParsedOp *op) {
  bool reads = op->info->def == &vector_transfer_read;
  TransferText text = {0};
  LOCAL_VEC(OperandNameVec, indices);
  LOCAL_VEC(TypeVec, types);
  if ((!reads && !(parse_operand(p, &text.value) && parse_expect(p, ","))) || !parse_operand(p, &text.base) ||
      !parse_operands_in(p, "[", "]", &indices) || (reads && !(parse_expect(p, ",") && parse_operand(p, &text.value))))
    return false;
  text.indices = indices.span;
  text.has_mask = parse_accept(p, ",");
  if ((text.has_mask && !parse_operand(p, &text.mask)) || !parse_attr_dict(p, op)) return false;
  const char *position = parser_position(p);
  if (!parse_expect(p, ":") || !parse_types(p, &types)) return false;
  if (types.size != 2) return parse_error_at(p, position, "expected two types, found %zu", types.size);
  Type *base = types.items[!reads], *vector = types.items[reads];
  if (base->kind != TYPE_MEMREF && base->kind != TYPE_TENSOR)
    return parse_error_at(p, position, "expected a ranked memref or tensor type, found %T", base);
  if (!type_is_vector(vector)) return parse_error_at(p, position, "expected a vector type, found %T", vector);
  return resolve_transfer(p, op, &text, base, vector);
}

static void print_mask_and_attrs(Printer *p, const Transfer *transfer) {
  if (transfer->mask) print(p, ", %V", transfer->mask);
  uint64_t elided = SLOT(VECTOR_TRANSFER_IN_BOUNDS);
  FOR_EACH(flag, transfer->in_bounds)
    if (attr_bool_value(flag)) elided = 0;
  print_attr_dict(p, transfer->op,
                  elided | (affine_map_is_minor_identity(transfer->map) ? SLOT(VECTOR_TRANSFER_MAP) : 0));
}

static void print_read(Printer *p, Op *op) {
  Transfer read = transfer_of(op);
  print(p, " %V[%R], %V", read.base, read.indices, op_group_value(op, VECTOR_TRANSFER_READ_PADDING));
  print_mask_and_attrs(p, &read);
  print(p, " : %T, %T", value_type(read.base), read.vector);
}

static void print_write(Printer *p, Op *op) {
  Transfer write = transfer_of(op);
  print(p, " %V, %V[%R]", source_of(op), write.base, write.indices);
  print_mask_and_attrs(p, &write);
  print(p, " : %T, %T", write.vector, value_type(write.base));
}

static bool verify_map(const Transfer *transfer, bool may_broadcast) {
  Op *op = transfer->op;
  Type *base = value_type(transfer->base);
  AffineExprs results = affine_map_results(transfer->map);
  if (affine_symbol_count(transfer->map) || affine_dim_count(transfer->map) != type_rank(base))
    return op_error(op, "needs a map that takes the dimensions of %T, and no symbols", base);
  if (results.size + rank_of(type_element(base)) != type_rank(transfer->vector))
    return op_error(op, "has a map with %zu results, which do not lead from %T to %T", results.size, base,
                    transfer->vector);
  LOCAL_VEC(BoolVec, seen);
  vec_resize(&seen, type_rank(base));
  FOR_EACH(result, results) {
    if (may_broadcast && affine_is_value(result, 0)) continue;
    if (result->kind != AFFINE_DIM || seen.items[affine_position(result)])
      return op_error(op, "needs a map that gives distinct dimensions%s", may_broadcast ? " or 0" : "");
    seen.items[affine_position(result)] = true;
  }
  return transfer->in_bounds.size == results.size || op_error(op, "needs an 'in_bounds' flag per result of its map");
}

static bool verify_transfer(const Transfer *transfer, bool may_broadcast) {
  Op *op = transfer->op;
  Type *base = value_type(transfer->base), *vector = transfer->vector;
  if (!vector_verify_index_count(op, base, transfer->indices.size) || !verify_map(transfer, may_broadcast))
    return false;
  if (attr_lookup(op_discardables(op), str("masked")))
    return op_error(op, "takes 'in_bounds' in the place of 'masked'");
  Type *element = type_element(base);
  uint128_t unit = vector_row_bits(element);
  if (type_element(vector) != element && (!unit || vector_row_bits(vector) % unit))
    return op_error(op, "needs the rows of %T to hold a whole number of the elements of %T", vector, base);
  if (!transfer->mask) return true;
  if (type_is_vector(element)) return op_error(op, "cannot mask a transfer in %T, which holds vectors", base);
  Type *wanted = mask_type(vector, transfer->map), *mask = value_type(transfer->mask);
  return mask == wanted || op_error(op, "needs a mask of type %T, not %T", wanted, mask);
}

static bool verify_read(Op *op) {
  Transfer read = transfer_of(op);
  if (!verify_transfer(&read, true)) return false;
  Type *element = type_element(value_type(read.base)),
       *padding = value_type(op_group_value(op, VECTOR_TRANSFER_READ_PADDING));
  if (padding != element) return op_error(op, "needs a padding of type %T, not %T", element, padding);
  return type_is_vector(element) || !type_vector_problem((Ints){0}, element) ||
         op_error(op, "reads elements of type %T, which no vector can hold", element);
}

static bool verify_write(Op *op) {
  Transfer write = transfer_of(op);
  if (!verify_transfer(&write, false)) return false;
  Type *base = value_type(write.base);
  if (op->result_count != type_is_tensor(base)) return op_error(op, "has a result exactly if it writes to a tensor");
  return !op->result_count || vector_verify_result(op, base);
}

static void transfer_effects(Op *op, EffectVec *effects) {
  bool reads = op_is(op, &vector_transfer_read);
  Value *base = op_operand(op, reads ? VECTOR_BASE : VECTOR_STORE_BASE);
  if (type_is_memref(value_type(base))) vec_push(effects, (Effect){reads ? EFFECT_READ : EFFECT_WRITE, base});
}

const OpDef vector_transfer_read = {
    .name = "vector.transfer_read",
    .signature = "(base: Shaped, indices: index..., padding: Any, mask: VectorND<i1>?) -> (vector: Vector)"
                 "{permutation_map: AffineMap, in_bounds: Array<Bool>}",
    .verify = verify_read,
    .parse = parse_transfer,
    .print = print_read,
    .fold = transfer_fold_read,
    .patterns = PATTERNS(transfer_forward_permuted),
    .effects = transfer_effects,
    .is_speculatable = transfer_is_speculatable,
    .models = MASKABLE(.mask_type = transfer_mask_type, .takes_passthru = true),
};

static Values written_base(Op *op) { return op_group(op, VECTOR_STORE_BASE); }

const OpDef vector_transfer_write = {
    .name = "vector.transfer_write",
    .signature = "(valueToStore: Vector, base: Shaped, indices: index..., mask: VectorND<i1>?)"
                 "-> (result: RankedTensor?) {permutation_map: AffineMap, in_bounds: Array<Bool>}",
    .verify = verify_write,
    .parse = parse_transfer,
    .print = print_write,
    .fold = transfer_fold_write,
    .patterns = PATTERNS(transfer_skip_overwritten),
    .effects = transfer_effects,
    .is_speculatable = transfer_is_speculatable,
    .models =
        MODELS(MODEL(Maskable, .mask_type = transfer_mask_type), MODEL(DestinationInterface, .inits = written_base)),
};
