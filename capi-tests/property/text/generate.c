// The generators of the text properties.
#include "generate.h"

static uint64_t state;

void seed_with(uint64_t seed) { state = seed; }

uint64_t random_bits(void) {
  uint64_t bits = state += 0x9E3779B97F4A7C15ULL;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ULL;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL;
  return bits ^ bits >> 31;
}

#define PICK(array) ((array)[below((int)COUNT(array))])
enum { MOST = 4 };

// Often an edge value.
static uint64_t random_word(void) {
  uint64_t edges[] = {0, 1, ~0ULL, 1ULL << 63, ~0ULL >> 1, 1ULL << below(64), random_bits(), random_bits()};
  return PICK(edges);
}

static MlirStringRef random_string(bool may_be_empty) {
  static char text[8];
  size_t size = (size_t)below(sizeof text) + !may_be_empty;
  for (size_t i = 0; i < size; i++) text[i] = (char)(below(3) ? 'a' + below(3) : below(256));
  return mlirStringRefCreate(text, size);
}

static MlirType random_integer_type(void) {
  static const unsigned widths[] = {1, 2, 7, 8, 16, 31, 32, 33, 63, 64, 65, 128, 200};
  MlirType (*getters[])(MlirContext, unsigned) = {mlirIntegerTypeGet, mlirIntegerTypeSignedGet,
                                                  mlirIntegerTypeUnsignedGet};
  return PICK(getters)(context, PICK(widths));
}

static MlirType random_float_type(void) {
  static const char *names[] = {"f4E2M1FN",   "f6E2M3FN",   "f6E3M2FN",      "f8E5M2", "f8E4M3",    "f8E4M3FN",
                                "f8E5M2FNUZ", "f8E4M3FNUZ", "f8E4M3B11FNUZ", "f8E3M4", "f8E8M0FNU", "bf16",
                                "f16",        "tf32",       "f32",           "f64",    "f80",       "f128"};
  return type(PICK(names));
}

static MlirType random_number_type(void) { return below(2) ? random_integer_type() : random_float_type(); }

static int random_shape(int64_t *shape, bool is_static) {
  int rank = below(MOST);
  for (int i = 0; i < rank; i++) shape[i] = is_static || below(3) ? 1 + below(3) : mlirShapedTypeGetDynamicSize();
  return rank;
}

static MlirType random_shaped_type(int depth) {
  int64_t shape[MOST];
  bool scalable[MOST] = {below(2), below(2), below(2), below(2)};
  int kind = below(5), rank = random_shape(shape, kind == 0);
  MlirType element = random_number_type();
  MlirAttribute space = below(2) ? mlirAttributeGetNull() : mlirIntegerAttrGet(type("i64"), below(3));
  MlirAttribute layout =
      below(2) ? mlirAttributeGetNull() : mlirStridedLayoutAttrGet(context, below(9) - 4, rank, shape);
  switch (kind) {
  case 0: return mlirVectorTypeGetScalable(rank, shape, scalable, element);
  case 1:
    return mlirRankedTensorTypeGet(rank, shape, element, below(2) ? mlirAttributeGetNull() : random_attr(depth - 1));
  case 2: return mlirUnrankedTensorTypeGet(element);
  case 3: return mlirMemRefTypeGet(element, rank, shape, layout, space);
  default: return mlirUnrankedMemRefTypeGet(element, space);
  }
}

MlirType random_type(int depth) {
  MlirType parts[MOST];
  int kind = below(depth > 0 ? 8 : 4), count = kind > 5 ? below(MOST + 1) : 0, inputs = below(count + 1);
  for (int i = 0; i < count; i++) parts[i] = random_type(depth - 1);
  switch (kind) {
  case 0: return below(2) ? mlirIndexTypeGet(context) : mlirNoneTypeGet(context);
  case 1: return mlirComplexTypeGet(random_number_type());
  case 2: return random_number_type();
  case 3: return mlirOpaqueTypeGet(context, str("other"), str(below(2) ? "name<[1], (a) -> b>" : "1 + 2"));
  case 6: return mlirTupleTypeGet(context, count, parts);
  case 7: return mlirFunctionTypeGet(context, inputs, parts, count - inputs, parts + inputs);
  default: return random_shaped_type(depth);
  }
}

MlirAffineExpr random_expr(int depth) {
  if (depth <= 0 || !below(4)) {
    int kind = below(3);
    if (kind == 2) return mlirAffineConstantExprGet(context, below(13) - 6);
    return (kind ? mlirAffineDimExprGet : mlirAffineSymbolExprGet)(context, below(2));
  }
  MlirAffineExpr (*operators[])(MlirAffineExpr, MlirAffineExpr) = {mlirAffineMulExprGet, mlirAffineModExprGet,
                                                                   mlirAffineFloorDivExprGet, mlirAffineCeilDivExprGet};
  MlirAffineExpr lhs = random_expr(depth - 1);
  if (below(2)) return mlirAffineAddExprGet(lhs, random_expr(depth - 1));
  MlirAffineExpr rhs =
      below(5) ? mlirAffineConstantExprGet(context, 1 + below(6)) : mlirAffineSymbolExprGet(context, below(2));
  return PICK(operators)(lhs, rhs);
}

static unsigned width_of(MlirType number) {
  return mlirTypeIsAFloat(number) ? mlirFloatTypeGetWidth(number) : mlirIntegerTypeGetWidth(number);
}

// Any bits, so also NaNs with payloads and subnormals. An f80 gets the leading bit that its exponent calls for.
static void random_bits_of(MlirType number, unsigned char *bytes) {
  unsigned width = width_of(number), size = (width + 7) / 8;
  for (unsigned at = 0; at < size; at += 8)
    memcpy(bytes + at, &(uint64_t){random_word()}, size - at < 8 ? size - at : 8);
  if (width % 8) bytes[size - 1] &= (1U << width % 8) - 1;
  if (width == 80) bytes[7] = (unsigned char)((bytes[7] & 0x7F) | (bytes[8] || bytes[9] & 0x7F) << 7);
}

static MlirAttribute random_number(MlirType number) {
  unsigned char bytes[32];
  random_bits_of(number, bytes);
  if (width_of(number) == 1) bytes[0] = (unsigned char)-bytes[0];
  MlirType one = mlirRankedTensorTypeGet(0, NULL, number, mlirAttributeGetNull());
  return mlirDenseElementsAttrGetSplatValue(mlirDenseElementsAttrRawBufferGet(one, (width_of(number) + 7) / 8, bytes));
}

// Some have more than the hundred elements after which they print in hexadecimal.
static MlirAttribute random_dense(void) {
  int64_t shape[MOST] = {130};
  int rank = below(8) ? random_shape(shape, true) : 1, count = 1;
  MlirAttribute elements[130];
  MlirType element = random_number_type();
  for (int i = 0; i < rank; i++) count *= (int)shape[i];
  for (int i = 0; i < count; i++) elements[i] = random_number(element);
  return mlirDenseElementsAttrGet(mlirRankedTensorTypeGet(rank, shape, element, mlirAttributeGetNull()), count,
                                  elements);
}

static int random_entries(MlirNamedAttribute *entries, int depth) {
  int count = below(MOST);
  for (int i = 0; i < count; i++) {
    MlirStringRef stem = random_string(true);
    MlirIdentifier name = mlirIdentifierGet(context, str(format("%.*s%d", (int)stem.length, stem.data, i)));
    entries[i] = mlirNamedAttributeGet(name, random_attr(depth - 1));
  }
  return count;
}

static MlirAttribute random_container(int depth) {
  MlirNamedAttribute entries[MOST];
  MlirAttribute items[MOST];
  int count = random_entries(entries, depth);
  for (int i = 0; i < count; i++) items[i] = entries[i].attribute;
  return below(2) ? mlirDictionaryAttrGet(context, count, entries) : mlirArrayAttrGet(context, count, items);
}

// Only sums of leaves: longer expressions may simplify further when they are read back.
static MlirAttribute random_map(void) {
  MlirAffineExpr results[] = {random_expr(1), random_expr(1)};
  return mlirAffineMapAttrGet(mlirAffineMapGet(context, 2, 2, below(3), results));
}

MlirAttribute random_attr(int depth) {
  int64_t numbers[] = {(int64_t)random_word(), (int64_t)random_word()};
  MlirAttribute leaf = mlirFlatSymbolRefAttrGet(context, random_string(false));
  switch (below(depth > 0 ? 12 : 8)) {
  case 0: return mlirStringAttrGet(context, random_string(true));
  case 1: return mlirSymbolRefAttrGet(context, random_string(false), below(2), &leaf);
  case 2: return mlirDenseI64ArrayGet(context, below(3), numbers);
  case 3: return random_dense();
  case 4: return random_map();
  case 8: return mlirTypeAttrGet(random_type(depth - 1));
  case 9: return mlirLocationGetAttribute(random_location(depth - 1));
  case 10:
  case 11: return random_container(depth);
  default: return random_number(random_number_type());
  }
}

MlirLocation random_location(int depth) {
  int kind = below(depth > 0 ? 6 : 3);
  MlirLocation parts[] = {kind > 2 ? random_location(depth - 1) : nowhere,
                          kind > 2 ? random_location(depth - 1) : nowhere};
  unsigned line = (unsigned)random_word(), column = (unsigned)below(1000);
  switch (kind) {
  case 0: return nowhere;
  case 1: return mlirLocationFileLineColGet(context, random_string(true), line, column);
  case 2: return mlirLocationFileLineColRangeGet(context, str("f"), line, column, line + (unsigned)below(2), 7);
  case 3: return mlirLocationNameGet(context, random_string(false), parts[0]);
  case 4: return mlirLocationCallSiteGet(parts[0], parts[1]);
  default: return mlirLocationFusedGet(context, 2, parts, mlirAttributeGetNull());
  }
}

// The values that may be used at the place that is being filled.
static MlirValue visible[512];
static int visible_count;

static void fill_region(MlirRegion region, int depth);

static void append_op(MlirBlock block, int depth, MlirBlock successor) {
  MlirOperationState op = mlirOperationStateGet(str(below(2) ? "other.op" : "other.odd \"name\""), random_location(2));
  MlirNamedAttribute attrs[MOST];
  mlirOperationStateAddAttributes(&op, random_entries(attrs, 2), attrs);
  for (int i = visible_count ? below(3) * below(10) : 0; i; i--)
    mlirOperationStateAddOperands(&op, 1, &visible[below(visible_count)]);
  for (int i = below(4) ? below(3) : 8; i; i--) mlirOperationStateAddResults(&op, LIST(MlirType, random_type(1)));
  for (int i = depth && !below(3) ? 1 + below(2) : 0; i; i--) {
    MlirRegion region = mlirRegionCreate();
    fill_region(region, depth - 1);
    mlirOperationStateAddOwnedRegions(&op, 1, &region);
  }
  if (successor.ptr) mlirOperationStateAddSuccessors(&op, 1, &successor);
  MlirOperation created = mlirOperationCreate(&op);
  mlirBlockAppendOwnedOperation(block, created);
  for (intptr_t i = 0; i < mlirOperationGetNumResults(created) && visible_count < COUNT(visible); i++)
    visible[visible_count++] = mlirOperationGetResult(created, i);
}

// Each block branches to the next, but those after the entry are laid out in reverse: values are used before the text
// defines them.
static void fill_region(MlirRegion region, int depth) {
  int outer_count = visible_count, count = below(MOST);
  MlirBlock blocks[MOST + 1] = {0};
  for (int i = 0; i < count; i++) {
    blocks[i] = mlirBlockCreate(below(2), (MlirType[]){random_type(1)}, (MlirLocation[]){random_location(1)});
    mlirRegionInsertOwnedBlock(region, i > 0, blocks[i]);
  }
  for (int i = 0; i < count; i++) {
    if (mlirBlockGetNumArguments(blocks[i]) && visible_count < COUNT(visible))
      visible[visible_count++] = mlirBlockGetArgument(blocks[i], 0);
    for (int ops = below(3); ops; ops--) append_op(blocks[i], depth, (MlirBlock){0});
    append_op(blocks[i], 0, blocks[i + 1]);
  }
  visible_count = outer_count;
}

MlirOperation random_module(void) {
  MlirModule module = mlirModuleCreateEmpty(random_location(1));
  visible_count = 0;
  for (int ops = 0; ops < MOST; ops++) append_op(mlirModuleGetBody(module), 2, (MlirBlock){0});
  return mlirModuleGetOperation(module);
}
