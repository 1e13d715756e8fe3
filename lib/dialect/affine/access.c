// The ops that access memory at affine indices: loads, stores, prefetches and DMA transfers.
#include "dialect/affine/internal.h"
#include "ir/symbol.h"

// subscripted ::= value `[` expression, ... `]`
typedef struct Subscripted {
  OperandNameVec indices;
  OperandName memref;
  Attr *map;
  OperandName storage[4];
} Subscripted;

#define LOCAL_SUBSCRIPTED(name)                                                                                        \
  CLEANUP(vec_free)                                                                                                    \
  Subscripted name = {.indices = {.items = name.storage, .capacity = COUNT(name.storage), .borrowed = true}}

static bool parse_subscripted(Parser *p, Subscripted *place) {
  AffineMap *map = parse_operand(p, &place->memref) ? parse_affine_map_of_operands(p, "[", "]", &place->indices) : NULL;
  place->map = map ? attr_affine_map(map) : NULL;
  return map != NULL;
}

static bool resolve_subscripted(Parser *p, ParsedOp *op, const Subscripted *place, Type *type) {
  return resolve_operand(p, place->memref, type, &op->operands) &&
         resolve_operands_as(p, place->indices.span, type_index(p->context), &op->operands);
}

// `operands` start with the memref. Returns those after its indices.
static Values print_subscripted(Printer *p, AffineMap *map, Values operands) {
  print(p, " %V[", values_at(operands, 0));
  print_affine_map_of_operands(p, map, values_slice(operands, 1, affine_input_count(map)));
  print_text(p, "]");
  return values_skip(operands, 1 + affine_input_count(map));
}

static Type *parse_memref_type(Parser *p) {
  const char *position = parser_position(p);
  Type *type = parse_type(p);
  if (!type || type->kind == TYPE_MEMREF) return type;
  parse_error_at(p, position, "expected a ranked memref type, found %T", type);
  return NULL;
}

static bool is_store(const OpDef *def) { return def == &affine_store || def == &affine_vector_store; }
static bool is_vector_access(const OpDef *def) { return def == &affine_vector_load || def == &affine_vector_store; }
static Values memref_and_indices(const Op *op) { return values_skip(op_operands(op), is_store(op_def(op))); }
static Type *memref_type(const Op *op) { return values_type(memref_and_indices(op), 0); }
static Type *accessed_type(const Op *op) {
  return op->result_count ? op_result_type(op, 0) : op_operand_type(op, STORE_VALUE);
}

// access ::= (value `,`)? subscripted hints? attr-dict `:` type (`,` type)?
static bool parse_access(Parser *p, ParsedOp *op) {
  const OpDef *def = op->info->def;
  OperandName stored;
  LOCAL_SUBSCRIPTED(place);
  if (is_store(def) && (!parse_operand(p, &stored) || !parse_expect(p, ","))) return false;
  if (!parse_subscripted(p, &place) || (def == &affine_prefetch && !memref_parse_prefetch_hints(p, op->attrs.items)))
    return false;
  vec_last(&op->attrs) = place.map;
  Type *memref = parse_attr_dict(p, op) && parse_expect(p, ":") ? parse_memref_type(p) : NULL;
  if (!memref) return false;
  Type *accessed = !is_vector_access(def) ? type_element(memref) : parse_expect(p, ",") ? parse_type(p) : NULL;
  if (!accessed || (is_store(def) && !resolve_operand(p, stored, accessed, &op->operands))) return false;
  if (def == &affine_load || def == &affine_vector_load) vec_push(&op->types, accessed);
  return resolve_subscripted(p, op, &place, memref);
}

static void print_access(Printer *p, Op *op) {
  if (is_store(op_def(op))) print(p, " %V,", op_operand(op, STORE_VALUE));
  print_subscripted(p, affine_op_map(op), memref_and_indices(op));
  if (op_is(op, &affine_prefetch)) memref_print_prefetch_hints(p, op->slots);
  print_attr_dict(p, op, ALL_SLOTS);
  print(p, " : %T", memref_type(op));
  if (is_vector_access(op_def(op))) print(p, ", %T", accessed_type(op));
}

static bool verify_access(Op *op) {
  AffineMap *map = affine_op_map(op);
  Values inputs = affine_op_inputs(op);
  if (!check_index_count(op, memref_type(op), map->child_count)) return false;
  if (op_is(op, &affine_prefetch))
    return affine_check_input_count(op, affine_input_count(map), inputs) &&
           affine_check_variables(op, inputs.size, inputs);
  Type *accessed = accessed_type(op);
  if (is_vector_access(op_def(op))) {
    if (!type_rank(accessed)) return op_error(op, "needs a vector with at least one dimension, not %T", accessed);
    accessed = type_element(accessed);
  }
  if (accessed != type_element(memref_type(op)))
    return op_error(op, "accesses elements of type %T in %T", accessed, memref_type(op));
  return affine_check_inputs(op, map, inputs);
}

// The elements of the constant global that `memref` is, or NULL.
static Attr *constant_elements(Value *memref) {
  Op *get = value_op_if(memref, &memref_get_global);
  Op *global = get ? symbol_resolve(NULL, get, op_attr(get, MEMREF_GLOBAL_SYM_NAME)) : NULL;
  if (!op_is(global, &memref_global) || !op_attr(global, MEMREF_GLOBAL_CONSTANT)) return NULL;
  return attr_is(op_attr(global, MEMREF_GLOBAL_INITIAL_VALUE), ATTR_DENSE)
             ? op_attr(global, MEMREF_GLOBAL_INITIAL_VALUE)
             : NULL;
}

// load(constant global)[constants] -> that element;  load(splat global) -> its element
static FoldStatus fold_load(Fold *fold) {
  if (fold_memref_casts(fold) == FOLD_IN_PLACE) return FOLD_IN_PLACE;
  Attr *elements = constant_elements(op_operand(fold->op, LOAD_MEMREF));
  if (!elements) return FOLD_FAILED;
  if (attr_is_splat(elements)) return fold_to_attr(fold, elements_at(elements, 0));
  int64_t position = 0;
  FOR_EACH(result, affine_map_results(affine_op_map(fold->op))) {
    int64_t size = type_dim(elements_type(elements), result_index);
    if (!affine_is_constant(result) || affine_value(result) < 0 || affine_value(result) >= size) return FOLD_FAILED;
    position = position * size + affine_value(result);
  }
  return fold_to_attr(fold, elements_at(elements, (size_t)position));
}

static FoldStatus fold_store(Fold *fold) { return fold_memref_casts_except(fold, op_operand(fold->op, STORE_VALUE)); }

#define ACCESS_OP(op_name, op_signature)                                                                               \
  .name = (op_name), .signature = (op_signature), .verify = verify_access, .parse = parse_access,                      \
  .print = print_access, .patterns = PATTERNS(affine_simplify_op)
#define LOAD_SIGNATURE(type) "(memref: RankedMemRef @read, indices: index...) -> (result: " type ") {map: AffineMap}"
#define STORE_SIGNATURE(type) "(value: " type ", memref: RankedMemRef @write, indices: index...) {map: AffineMap}"

const OpDef affine_load = {ACCESS_OP("affine.load", LOAD_SIGNATURE("Any")), .fold = fold_load};
const OpDef affine_store = {ACCESS_OP("affine.store", STORE_SIGNATURE("Any")), .fold = fold_store};
const OpDef affine_vector_load = {ACCESS_OP("affine.vector_load", LOAD_SIGNATURE("Vector"))};
const OpDef affine_vector_store = {ACCESS_OP("affine.vector_store", STORE_SIGNATURE("Vector"))};
const OpDef affine_prefetch = {
    ACCESS_OP("affine.prefetch", "(memref: RankedMemRef, indices: index...)"
                                 "{isWrite: Bool, localityHint: Locality, isDataCache: Bool, map: AffineMap}"),
    .fold = fold_memref_casts,
};

// A DMA op has a memref and its indices for each of these places, or for the tag alone, and keeps their maps in
// discardable attributes. The number of elements follows, and then optionally a stride and the elements per stride.
typedef enum Place { SOURCE, TARGET, TAG, PLACES } Place;
static const char *const map_names[PLACES] = {"src_map", "dst_map", "tag_map"};

static Place first_place(const OpDef *def) { return def == &affine_dma_start ? SOURCE : TAG; }

static AffineMap *place_map(const Op *op, Place place) {
  Attr *attr = attr_lookup(op_discardables(op), str(map_names[place]));
  return attr_is(attr, ATTR_AFFINE_MAP) ? attr_map_value(attr) : NULL;
}

AffineMap *affine_dma_map(const Op *op, size_t position) {
  size_t place = first_place(op_def(op)) + position;
  return place < PLACES ? place_map(op, (Place)place) : NULL;
}

// dma ::= (subscripted `,`)+ value (`,` value `,` value)? `:` type, ...
static bool parse_dma(Parser *p, ParsedOp *op) {
  LOCAL_SUBSCRIPTED(source);
  LOCAL_SUBSCRIPTED(target);
  LOCAL_SUBSCRIPTED(tag);
  Subscripted *places[PLACES] = {&source, &target, &tag};
  Place first = first_place(op->info->def);
  for (Place place = first; place < PLACES; place++)
    if (!parse_subscripted(p, places[place]) || !parse_expect(p, ",")) return false;
  LOCAL_VEC(OperandNameVec, sizes);
  LOCAL_VEC(TypeVec, types);
  do { // upstream's syntax allows a comma after the last
    vec_push(&sizes, (OperandName){0});
    if (!parse_operand(p, &vec_last(&sizes))) return false;
  } while (parse_accept(p, ",") && !parser_at(p, ":"));
  if (!parse_expect(p, ":") || !parse_types(p, &types)) return false;
  if (types.size != (size_t)(PLACES - first))
    return parse_error_at(p, op->position, "expected a type for each of the %u memrefs, found %zu", PLACES - first,
                          types.size);
  for (Place place = first; place < PLACES; place++) {
    if (!resolve_subscripted(p, op, places[place], types.items[place - first])) return false;
    vec_push(&op->named, (NamedAttr){attr_string(p->context, str(map_names[place])), places[place]->map});
  }
  return resolve_operands_as(p, sizes.span, type_index(p->context), &op->operands);
}

static void print_dma(Printer *p, Op *op) {
  Values rest = op_operands(op);
  LOCAL_VEC(ValueVec, memrefs);
  for (Place place = first_place(op_def(op)); place < PLACES; place++) {
    vec_push(&memrefs, values_at(rest, 0));
    rest = print_subscripted(p, place_map(op, place), rest);
    print_text(p, ",");
  }
  print(p, " %R : %Y", rest, values_of(memrefs));
}

static bool verify_dma(Op *op) {
  Values rest = op_operands(op);
  for (Place place = first_place(op_def(op)); place < PLACES; place++) {
    AffineMap *map = place_map(op, place);
    if (!map) return op_error(op, "needs an affine map in the attribute '%s'", map_names[place]);
    size_t count = affine_input_count(map);
    if (rest.size <= count)
      return op_error(op, "lacks the memref and the %zu operands for '%s'", count, map_names[place]);
    if (values_type(rest, 0)->kind != TYPE_MEMREF)
      return op_error(op, "applies '%s' to %T, which is no ranked memref", map_names[place], values_type(rest, 0));
    if (!affine_check_variables(op, count, values_slice(rest, 1, count))) return false;
    rest = values_skip(rest, 1 + count);
  }
  FOR_VALUES(size, rest)
    if (!type_is_index(value_type(size))) return op_error(op, "needs an index as a size, not %T", value_type(size));
  if (op_is(op, &affine_dma_wait))
    return rest.size == 1 || op_error(op, "needs one operand after its tag, not %u", rest.size);
  return rest.size == 1 || rest.size == 3 ||
         op_error(op, "needs a size, or a size and two strides, after its tag, but has %u operands there", rest.size);
}

static void dma_effects(Op *op, EffectVec *effects) {
  size_t at = 0;
  for (Place place = first_place(op_def(op)); place < PLACES && place_map(op, place) && at < op->operand_count;
       place++) {
    vec_push(effects, (Effect){place == TARGET ? EFFECT_WRITE : EFFECT_READ, op_operand(op, at)});
    at += 1 + affine_input_count(place_map(op, place));
  }
}

#define DMA_OP(op_name)                                                                                                \
  .name = (op_name), .signature = "(inputs: Any...)", .verify = verify_dma, .parse = parse_dma, .print = print_dma,    \
  .fold = fold_memref_casts

const OpDef affine_dma_start = {DMA_OP("affine.dma_start"), .effects = dma_effects};
const OpDef affine_dma_wait = {DMA_OP("affine.dma_wait")};
