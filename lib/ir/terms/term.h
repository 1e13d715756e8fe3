// Terms: the one representation of types, attributes, locations, affine expressions, maps and sets.
//
// A term is immutable and unique in its context, so equal terms are the same pointer. It is a kind, a small tag, child
// terms and plain data, which lets one interner, one walk and one replacement serve them all. The headers for each
// family say what goes where; other code uses their accessors.
#pragma once

#include "ir/definitions/interface.h"
#include "ir/fwd.h"

#include <stdatomic.h>

typedef enum TermKind {
  TYPE_INTEGER,
  TYPE_INDEX,
  TYPE_FLOAT,
  TYPE_NONE,
  TYPE_COMPLEX,
  TYPE_FUNCTION,
  TYPE_TUPLE,
  TYPE_VECTOR,
  TYPE_TENSOR,
  TYPE_UNRANKED_TENSOR,
  TYPE_MEMREF,
  TYPE_UNRANKED_MEMREF,
  TYPE_OPAQUE,
  TYPE_DIALECT,

  ATTR_UNIT,
  ATTR_INTEGER,
  ATTR_FLOAT,
  ATTR_STRING,
  ATTR_TYPE,
  ATTR_ARRAY,
  ATTR_DICTIONARY,
  ATTR_SYMBOL_REF,
  ATTR_AFFINE_MAP,
  ATTR_INTEGER_SET,
  ATTR_STRIDED,
  ATTR_DENSE_ARRAY,
  ATTR_DENSE,
  ATTR_DENSE_STRINGS,
  ATTR_DENSE_RESOURCE,
  ATTR_SPARSE,
  ATTR_DISTINCT,
  ATTR_OPAQUE,
  ATTR_DIALECT,

  LOC_UNKNOWN,
  LOC_FILE,
  LOC_NAME,
  LOC_CALL_SITE,
  LOC_FUSED,

  AFFINE_ADD,
  AFFINE_MUL,
  AFFINE_MOD,
  AFFINE_FLOOR_DIV,
  AFFINE_CEIL_DIV,
  AFFINE_CONSTANT,
  AFFINE_DIM,
  AFFINE_SYMBOL,

  TERM_AFFINE_MAP,
  TERM_INTEGER_SET,
  TERM_KIND_COUNT
} TermKind;

// What a term, or any term inside it, is.
enum {
  HOLDS_ALIAS = 1 << 0,      // printed under an alias
  HOLDS_ELEMENTS = 1 << 1,   // printed according to the flags, or to what was printed before
  HOLDS_SYMBOL_REF = 1 << 2, // a symbol reference
  HOLDS_DIM = 1 << 3,        // an affine dimension
  HOLDS_SYMBOL = 1 << 4,     // an affine symbol
};

#define TERM_FIELDS                                                                                                    \
  Context *context;                                                                                                    \
  const TermDef *def;        /* for TYPE_DIALECT and ATTR_DIALECT */                                                   \
  _Atomic(const Str *) text; /* the printed form, once the printer has kept it */                                      \
  size_t data_size;                                                                                                    \
  uint32_t child_count;                                                                                                \
  uint32_t tag;                                                                                                        \
  uint32_t weight; /* about the parts that spelling it out takes, repeats too; saturates */                            \
  uint16_t depth;  /* of nesting, which left operands do not add to; saturates */                                      \
  uint8_t kind;    /* a TermKind */                                                                                    \
  uint8_t holds;                                                                                                       \
  void *children[] /* some may be NULL; the data follows them, and a NUL follows a string's */

// Separate structs, so that the compiler keeps the families apart.
struct Term {
  TERM_FIELDS;
};
struct Type {
  TERM_FIELDS;
};
struct Attr {
  TERM_FIELDS;
};
struct AffineExpr {
  TERM_FIELDS;
};
struct AffineMap {
  TERM_FIELDS;
};
struct IntegerSet {
  TERM_FIELDS;
};

// Sharing lets a few terms stand for an enormous one. A source's terms may weigh this much, plus 16 for each of its
// bytes.
enum { WEIGHT_LIMIT = 1 << 22 };
static inline bool term_is_too_heavy(const Term *term, size_t source_size) {
  return term->weight > WEIGHT_LIMIT + 16 * (uint64_t)source_size || term->weight == UINT32_MAX;
}
#define TOO_HEAVY "this stands for a type or attribute of over 4 million parts, by repeating others"

#define term_data(term) ((const void *)((term)->children + (term)->child_count))
#define term_is_type(term) ((term)->kind <= TYPE_DIALECT)
#define term_is_attr(term) ((term)->kind >= ATTR_UNIT && (term)->kind <= LOC_FUSED)

typedef struct TermKey {
  TermKind kind;
  uint32_t tag;
  const TermDef *def;
  const void *children; // an array of terms
  size_t child_count;
  const void *data;
  size_t data_size;
  bool has_state; // whether it gets a term_state
} TermKey;

// The one part of a term that can change, such as the body of a named struct. It is NULL at first.
#define term_state(term) ((_Atomic(void *) *)(term) - 1)

// Fill the children, or the data, of a TermKey.
#define CHILDREN(...)                                                                                                  \
  .children = (const void *[]){__VA_ARGS__}, .child_count = sizeof((const void *[]){__VA_ARGS__}) / sizeof(void *)
#define CHILDREN_FROM(span) .children = (span).items, .child_count = (span).size
#define DATA_FROM(span) .data = (span).items, .data_size = (span).size * sizeof *(span).items
#define DATA_FROM_BUFFER(buffer) .data = (buffer).data, .data_size = (buffer).size

// The term with this key, made if it is new. Safe to call from several threads.
void *term_intern(Context *context, const TermKey *key);
#define TERM(context, ...) term_intern(context, &(TermKey){__VA_ARGS__})

// Rebuilds a term from the bottom up, with each part that `replace` returns non-NULL for replaced and not entered.
// Enters only the parts that have all the HOLDS_ bits of `holding`.
void *term_replace(void *term, unsigned holding, void *(*replace)(Term *part, void *user), void *user);

// The name of the term's class, such as "builtin.integer" or "arith.fastmath". Its address identifies the class.
const char *term_class(const void *term);
// The same for a builtin kind. TYPE_FLOAT has a class per format, which `tag` selects.
const char *term_kind_class(TermKind kind, uint32_t tag);
// The same as a constant, for any other kind: the subject of an external model of a builtin type or attribute.
#define BUILTIN_CLASS(kind) term_class_names[kind]
enum { CLASS_NAME_SIZE = 40 };
extern const char term_class_names[][CLASS_NAME_SIZE];
Dialect *term_dialect(const void *term);
// The stem of the alias under which the term is printed, such as "map"; or NULL.
const char *term_alias_stem(const Term *term);

typedef struct EnumCase {
  const char *name;
  uint32_t value;
} EnumCase;

typedef struct EnumDef {
  const EnumCase *cases; // ends with a NULL name
  // Set for flags, which combine. A case of several bits, listed before them, stands for them all.
  const char *separator;
} EnumDef;

#define ENUM_CASES(...) ((const EnumCase[]){__VA_ARGS__, {NULL, 0}})

// The name of the case with exactly this value, or NULL.
const char *enum_name(const EnumDef *def, uint32_t value);
bool enum_lookup(const EnumDef *def, Str name, uint32_t *value);
// Whether the value is a case or, for flags, a combination of cases.
bool enum_is_valid(const EnumDef *def, uint64_t value);

// A dialect's type or attribute. Make one with TERM(context, TYPE_DIALECT or ATTR_DIALECT, .def = ...).
struct TermDef {
  const char *name; // "dialect.mnemonic"
  const DialectDef *dialect;
  // An enum attribute keeps its value in the tag, and is written `<case>` or, if `bare`, ` case`.
  const EnumDef *enumeration;
  bool bare;
  bool typed;                          // an attribute whose first child is its type
  bool layout;                         // an attribute that may be a memref's layout
  bool vector_element, memref_element; // a type that those may hold
  // What follows the mnemonic. With neither hooks nor an enumeration, nothing does. `parse` returns NULL on an error.
  void *(*parse)(Parser *parser, const TermDef *def);
  void (*print)(Printer *printer, const void *term);
  const OpDef *parameters; // set for one of text/parametric.h, whose children are its parameters
  const char *alias;       // the stem of the alias under which it is printed, if any
  const Model *models;     // of interfaces
};
