// mlir-c/BuiltinAttributes.h, apart from dense arrays and elements.
#include "capi/terms/builtin_kinds.h"

#define NO_ATTR ((MlirAttribute){NULL})

MlirAttribute mlirAttributeGetNull(void) { return NO_ATTR; }
bool mlirAttributeIsALocation(MlirAttribute attr) { return VALID(attr) && attr_is_location(unwrap(attr)); }

// Unit, types, affine maps and integer sets

DEFINE_ATTR_KIND(Unit, ATTR_UNIT)
DEFINE_ATTR_KIND(Type, ATTR_TYPE)
DEFINE_ATTR_KIND(AffineMap, ATTR_AFFINE_MAP)
DEFINE_ATTR_KIND(IntegerSet, ATTR_INTEGER_SET)

MlirAttribute mlirUnitAttrGet(MlirContext context) { return wrap(VALID(context) ? attr_unit(unwrap(context)) : NULL); }
MlirAttribute mlirTypeAttrGet(MlirType type) { return wrap(VALID(type) ? attr_of_type(unwrap(type)) : NULL); }
MlirAttribute mlirAffineMapAttrGet(MlirAffineMap map) { return wrap(VALID(map) ? attr_affine_map(unwrap(map)) : NULL); }
MlirAttribute mlirIntegerSetAttrGet(MlirIntegerSet set) {
  return wrap(VALID(set) ? attr_integer_set(unwrap(set)) : NULL);
}

MlirType mlirTypeAttrGetValue(MlirAttribute attr) {
  return wrap(IS_KIND(attr, ATTR_TYPE, "a type") ? attr_type_value(unwrap(attr)) : NULL);
}

MlirAffineMap mlirAffineMapAttrGetValue(MlirAttribute attr) {
  return wrap(IS_KIND(attr, ATTR_AFFINE_MAP, "an affine map") ? attr_map_value(unwrap(attr)) : NULL);
}

MlirIntegerSet mlirIntegerSetAttrGetValue(MlirAttribute attr) {
  return wrap(IS_KIND(attr, ATTR_INTEGER_SET, "an integer set") ? attr_set_value(unwrap(attr)) : NULL);
}

// Integers and booleans

DEFINE_ATTR_KIND(Integer, ATTR_INTEGER)

#define IS_INT_OR_INDEX(type) IS(type, type_is_int_or_index(unwrap(type)), "an integer or index type")
#define IS_INTEGER(attr) IS_KIND(attr, ATTR_INTEGER, "an integer")
#define FITS_A_WORD(attr, is_signed)                                                                                   \
  (IS_INTEGER(attr) && IS(attr, wide_fits(bits_of(attr), 64, is_signed), "an integer that fits in 64 bits"))

static Wide bits_of(MlirAttribute attr) { return attr_wide_value(unwrap(attr)); }

static NOINLINE Attr *attr_from_words(Type *type, size_t count, const void *words) {
  LOCAL_ARENA(arena);
  return attr_wide(type, wide_from_bytes(&arena, type_width(type), words, count * sizeof(uint64_t)));
}

MlirAttribute mlirIntegerAttrGet(MlirType type, int64_t value) {
  if (!IS_INT_OR_INDEX(type)) return NO_ATTR;
  // As upstream, only a signed type extends the sign past 64 bits.
  if (type_width(unwrap(type)) > 64 && type_signedness(unwrap(type)) != SIGNED)
    return wrap(attr_from_words(unwrap(type), 1, &(int64_t){value}));
  return wrap(attr_int(unwrap(type), value));
}

MlirAttribute mlirIntegerAttrGetFromWords(MlirType type, unsigned numWords, uint64_t *words) {
  if (!IS_INT_OR_INDEX(type) || !VALID_ARRAY(type, numWords, words)) return NO_ATTR;
  return wrap(attr_from_words(unwrap(type), numWords, words));
}

int64_t mlirIntegerAttrGetValueInt(MlirAttribute attr) {
  return FITS_A_WORD(attr, true) ? wide_to_int(bits_of(attr)) : 0;
}
int64_t mlirIntegerAttrGetValueSInt(MlirAttribute attr) {
  return FITS_A_WORD(attr, true) ? wide_to_int(bits_of(attr)) : 0;
}
uint64_t mlirIntegerAttrGetValueUInt(MlirAttribute attr) {
  return FITS_A_WORD(attr, false) ? wide_to_uint(bits_of(attr)) : 0;
}
unsigned mlirIntegerAttrGetValueBitWidth(MlirAttribute attr) { return IS_INTEGER(attr) ? bits_of(attr).width : 0; }

static unsigned word_count(Wide value) { return (value.width + 63) / 64; }

unsigned mlirIntegerAttrGetValueNumWords(MlirAttribute attr) {
  return IS_INTEGER(attr) ? word_count(bits_of(attr)) : 0;
}

void mlirIntegerAttrGetValueWords(MlirAttribute attr, uint64_t *words) {
  if (!IS_INTEGER(attr)) return;
  Wide value = bits_of(attr);
  if (VALID_ARRAY(attr, word_count(value), words))
    mem_copy(words, wide_words(&value), word_count(value) * sizeof *words);
}

bool mlirAttributeIsABool(MlirAttribute attr) { return VALID(attr) && attr_is_bool(unwrap(attr)); }

MlirAttribute mlirBoolAttrGet(MlirContext context, int value) {
  return wrap(VALID(context) ? attr_bool(unwrap(context), value != 0) : NULL);
}

bool mlirBoolAttrGetValue(MlirAttribute attr) {
  return IS(attr, attr_is_bool(unwrap(attr)), "a boolean") && attr_bool_value(unwrap(attr));
}

// Floats

DEFINE_ATTR_KIND(Float, ATTR_FLOAT)

MlirAttribute mlirFloatAttrDoubleGet(MlirContext context, MlirType type, double value) {
  if (!VALID(context, type) || !IS_KIND(type, TYPE_FLOAT, "a float type")) return NO_ATTR;
  return wrap(attr_double(unwrap(type), value));
}

MlirAttribute mlirFloatAttrDoubleGetChecked(MlirLocation location, MlirType type, double value) {
  if (!VALID(location, type)) return NO_ATTR;
  if (type_is_float(unwrap(type))) return wrap(attr_double(unwrap(type), value));
  error_at(unwrap_loc(location), "a float needs a float type, not %T", type.ptr);
  return NO_ATTR;
}

double mlirFloatAttrGetValueDouble(MlirAttribute attr) {
  return IS_KIND(attr, ATTR_FLOAT, "a float") ? float_to_double(attr_float_value(unwrap(attr))) : 0;
}

// Strings

DEFINE_ATTR_KIND(String, ATTR_STRING)

MlirAttribute mlirStringAttrGet(MlirContext context, MlirStringRef text) {
  return wrap(VALID(context) && VALID_STRING(context, text) ? attr_string(unwrap(context), unwrap_str(text)) : NULL);
}

MlirAttribute mlirStringAttrTypedGet(MlirType type, MlirStringRef text) {
  return wrap(VALID(type) && VALID_STRING(type, text) ? attr_typed_string(unwrap(type), unwrap_str(text)) : NULL);
}

MlirStringRef mlirStringAttrGetValue(MlirAttribute attr) {
  return wrap_str(IS_KIND(attr, ATTR_STRING, "a string") ? attr_str(unwrap(attr)) : NO_STR);
}

// Symbol references

DEFINE_ATTR_KIND(SymbolRef, ATTR_SYMBOL_REF)

#define IS_SYMBOL_REF(attr) IS_KIND(attr, ATTR_SYMBOL_REF, "a symbol reference")
#define IS_FLAT(attr) IS(attr, attr_is_flat_symbol_ref(unwrap(attr)), "a flat symbol reference")

MlirAttribute mlirSymbolRefAttrGet(MlirContext context, MlirStringRef symbol, intptr_t numReferences,
                                   MlirAttribute const *references) {
  if (!VALID(context) || !VALID_STRING(context, symbol) || !VALID_HANDLES(context, numReferences, references))
    return NO_ATTR;
  for (intptr_t i = 0; i < numReferences; i++)
    if (!IS_FLAT(references[i])) return NO_ATTR;
  Attr *root = attr_string(unwrap(context), unwrap_str(symbol));
  return wrap(attr_symbol_ref(root, unwrap_span(Attrs, numReferences, references)));
}

MlirStringRef mlirSymbolRefAttrGetRootReference(MlirAttribute attr) {
  return wrap_str(IS_SYMBOL_REF(attr) ? attr_str(attr_symbol_root(unwrap(attr))) : NO_STR);
}

MlirStringRef mlirSymbolRefAttrGetLeafReference(MlirAttribute attr) {
  return wrap_str(IS_SYMBOL_REF(attr) ? attr_str(attr_symbol_leaf(unwrap(attr))) : NO_STR);
}

intptr_t mlirSymbolRefAttrGetNumNestedReferences(MlirAttribute attr) {
  return IS_SYMBOL_REF(attr) ? (intptr_t)attr_symbol_nested(unwrap(attr)).size : 0;
}

MlirAttribute mlirSymbolRefAttrGetNestedReference(MlirAttribute attr, intptr_t pos) {
  return wrap(IS_SYMBOL_REF(attr) ? ITEM_AT(attr, attr_symbol_nested(unwrap(attr)), pos) : NULL);
}

bool mlirAttributeIsAFlatSymbolRef(MlirAttribute attr) { return VALID(attr) && attr_is_flat_symbol_ref(unwrap(attr)); }
MlirStringRef mlirFlatSymbolRefAttrGetName(void) { return kind_name(ATTR_SYMBOL_REF); }

MlirAttribute mlirFlatSymbolRefAttrGet(MlirContext context, MlirStringRef symbol) {
  if (!VALID(context) || !VALID_STRING(context, symbol)) return NO_ATTR;
  return wrap(attr_flat_symbol_ref(attr_string(unwrap(context), unwrap_str(symbol))));
}

MlirStringRef mlirFlatSymbolRefAttrGetValue(MlirAttribute attr) {
  return wrap_str(IS_FLAT(attr) ? attr_str(attr_symbol_root(unwrap(attr))) : NO_STR);
}

// Arrays and dictionaries

DEFINE_ATTR_KIND(Array, ATTR_ARRAY)
DEFINE_ATTR_KIND(Dictionary, ATTR_DICTIONARY)

#define IS_ARRAY(attr) IS_KIND(attr, ATTR_ARRAY, "an array")
#define IS_DICTIONARY(attr) IS_KIND(attr, ATTR_DICTIONARY, "a dictionary")

MlirAttribute mlirArrayAttrGet(MlirContext context, intptr_t numElements, MlirAttribute const *elements) {
  if (!VALID(context) || !VALID_HANDLES(context, numElements, elements)) return NO_ATTR;
  return wrap(SHALLOW(attr_array(unwrap(context), unwrap_span(Attrs, numElements, elements))));
}

intptr_t mlirArrayAttrGetNumElements(MlirAttribute attr) {
  return IS_ARRAY(attr) ? (intptr_t)attr_items(unwrap(attr)).size : 0;
}

MlirAttribute mlirArrayAttrGetElement(MlirAttribute attr, intptr_t pos) {
  return wrap(IS_ARRAY(attr) ? ITEM_AT(attr, attr_items(unwrap(attr)), pos) : NULL);
}

MlirAttribute mlirDictionaryAttrGet(MlirContext context, intptr_t numElements, MlirNamedAttribute const *elements) {
  if (!VALID(context) || !VALID_ENTRIES(context, numElements, elements)) return NO_ATTR;
  Attr *dictionary = attr_dictionary(unwrap(context), unwrap_span(NamedAttrs, numElements, elements));
  if (!ENSURE(attr_entries(dictionary).size == (size_t)numElements, context, "'elements' has a name twice"))
    return NO_ATTR;
  return wrap(SHALLOW(dictionary));
}

intptr_t mlirDictionaryAttrGetNumElements(MlirAttribute attr) {
  return IS_DICTIONARY(attr) ? (intptr_t)attr_entries(unwrap(attr)).size : 0;
}

MlirNamedAttribute mlirDictionaryAttrGetElement(MlirAttribute attr, intptr_t pos) {
  return wrap_named(IS_DICTIONARY(attr) ? ITEM_AT(attr, attr_entries(unwrap(attr)), pos) : (NamedAttr){0});
}

MlirAttribute mlirDictionaryAttrGetElementByName(MlirAttribute attr, MlirStringRef name) {
  return wrap(IS_DICTIONARY(attr) && VALID_STRING(attr, name) ? attr_lookup(unwrap(attr), unwrap_str(name)) : NULL);
}

// Opaque and distinct attributes

DEFINE_ATTR_KIND(Opaque, ATTR_OPAQUE)

#define IS_OPAQUE(attr) IS_KIND(attr, ATTR_OPAQUE, "an opaque attribute")

MlirAttribute mlirOpaqueAttrGet(MlirContext context, MlirStringRef dialectNamespace, intptr_t dataLength,
                                const char *data, MlirType type) {
  if (!VALID(context) || !VALID_NAMESPACE(context, dialectNamespace) || !VALID_ARRAY(context, dataLength, data) ||
      !OPTIONAL(context, type))
    return NO_ATTR;
  return wrap(attr_opaque(attr_string(unwrap(context), unwrap_str(dialectNamespace)), (Str){data, (size_t)dataLength},
                          type.ptr ? unwrap(type) : type_none(unwrap(context))));
}

MlirStringRef mlirOpaqueAttrGetDialectNamespace(MlirAttribute attr) {
  return wrap_str(IS_OPAQUE(attr) ? attr_str(attr_opaque_dialect(unwrap(attr))) : NO_STR);
}

MlirStringRef mlirOpaqueAttrGetData(MlirAttribute attr) {
  return wrap_str(IS_OPAQUE(attr) ? attr_opaque_text(unwrap(attr)) : NO_STR);
}

static MlirAttribute create_distinct(const char *caller, MlirAttribute referenced) {
  return wrap(VALID(referenced) ? SHALLOW(attr_distinct(unwrap(referenced))) : NULL);
}

MlirAttribute mlirDistinctAttrCreate(MlirAttribute referenced) { return create_distinct(__func__, referenced); }
MlirAttribute mlirDisctinctAttrCreate(MlirAttribute referenced) { return create_distinct(__func__, referenced); }

// Strided layouts

DEFINE_ATTR_KIND(StridedLayout, ATTR_STRIDED)

#define IS_STRIDED(attr) IS_KIND(attr, ATTR_STRIDED, "a strided layout")

MlirAttribute mlirStridedLayoutAttrGet(MlirContext context, int64_t offset, intptr_t numStrides,
                                       const int64_t *strides) {
  if (!VALID(context) || !VALID_ARRAY(context, numStrides, strides)) return NO_ATTR;
  return wrap(attr_strided(unwrap(context), offset, unwrap_span(Ints, numStrides, strides)));
}

int64_t mlirStridedLayoutAttrGetOffset(MlirAttribute attr) {
  return IS_STRIDED(attr) ? attr_strided_offset(unwrap(attr)) : 0;
}

intptr_t mlirStridedLayoutAttrGetNumStrides(MlirAttribute attr) {
  return IS_STRIDED(attr) ? (intptr_t)attr_strided_strides(unwrap(attr)).size : 0;
}

int64_t mlirStridedLayoutAttrGetStride(MlirAttribute attr, intptr_t pos) {
  return IS_STRIDED(attr) ? ITEM_AT(attr, attr_strided_strides(unwrap(attr)), pos) : 0;
}
