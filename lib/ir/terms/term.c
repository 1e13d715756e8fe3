// Interning, rebuilding and classifying terms.
#include "ir/terms/term.h"

#include "ir/context/context.h"
#include "ir/definitions/definition.h"

_Static_assert(sizeof(Term) == 48, "this size decides the memory that terms take");

static uint32_t hash_key(const TermKey *key) {
  uint64_t hash = ((uint64_t)key->tag << 8 | key->kind) ^ (uintptr_t)key->def << 16;
  for (size_t i = 0; i < key->child_count; i++) hash = hash_pointer(hash, ((void *const *)key->children)[i]);
  return (uint32_t)hash_word(hash, key->data_size ? hash_bytes(key->data, key->data_size) : 0);
}

static inline bool has_key(const void *item, const void *wanted) {
  const Term *term = item;
  const TermKey *key = wanted;
  if (term->kind != key->kind || term->tag != key->tag || term->def != key->def ||
      term->child_count != key->child_count || term->data_size != key->data_size)
    return false;
  for (size_t i = 0; i < key->child_count; i++)
    if (term->children[i] != ((void *const *)key->children)[i]) return false;
  return mem_equal(term_data(term), key->data, key->data_size);
}

// What the term itself is, of the things that HOLDS_ bits record.
static uint8_t own_holds(const Term *term) {
  static const uint8_t by_kind[TERM_KIND_COUNT] = {
      [ATTR_SYMBOL_REF] = HOLDS_SYMBOL_REF,   [ATTR_DENSE] = HOLDS_ELEMENTS,    [ATTR_DENSE_STRINGS] = HOLDS_ELEMENTS,
      [ATTR_DENSE_RESOURCE] = HOLDS_ELEMENTS, [ATTR_DISTINCT] = HOLDS_ELEMENTS, [AFFINE_DIM] = HOLDS_DIM,
      [AFFINE_SYMBOL] = HOLDS_SYMBOL,
  };
  return term_alias_stem(term) ? HOLDS_ALIAS : by_kind[term->kind];
}

const char *term_alias_stem(const Term *term) {
  enum { LONGEST_PLAIN_TUPLE = 16 };
  switch (term->kind) {
  case ATTR_AFFINE_MAP: return "map";
  case ATTR_INTEGER_SET: return "set";
  case ATTR_DISTINCT: return ((Term *)term->children[0])->kind == ATTR_UNIT ? NULL : "distinct";
  case TYPE_TUPLE: return term->child_count > LONGEST_PLAIN_TUPLE ? "tuple" : NULL;
  default: return term->def ? term->def->alias : attr_is_location((Attr *)term) ? "loc" : NULL;
  }
}

// Debug information shares its nodes on a grand scale, and is printed under aliases, so such a child counts once.
static void measure(Term *term) {
  enum { BYTES_PER_PART = 64 };
  uint64_t weight = 1 + term->data_size / BYTES_PER_PART;
  unsigned depth = 0;
  for (size_t i = 0; i < term->child_count; i++) {
    const Term *child = term->children[i];
    if (!child) continue;
    term->holds |= child->holds;
    bool is_left_operand = !i && term->kind >= AFFINE_ADD && term->kind <= AFFINE_CEIL_DIV;
    depth = MAX(depth, (unsigned)child->depth + !is_left_operand);
    weight += child->def && child->def->alias ? 1 : child->weight;
  }
  term->depth = (uint16_t)MIN(depth, UINT16_MAX);
  term->weight = (uint32_t)MIN(weight, UINT32_MAX);
}

static inline bool is_point(const TermKey *key) {
  const FileRange *range = key->data;
  return key->kind == LOC_FILE && range->line == range->end_line && range->column == range->end_column;
}

static Term *create(Context *context, const TermKey *key) {
  if (key->child_count > UINT32_MAX) mem_exhausted(key->child_count * sizeof(void *));
  size_t children_size = key->child_count * sizeof(void *);
  size_t state_size = key->has_state || is_point(key) ? sizeof(void *) : 0;
  bool has_nul = key->kind != LOC_FILE; // which would cost the most numerous terms eight bytes
  char *memory = arena_alloc(&context->arena, state_size + sizeof(Term) + children_size + key->data_size + has_nul);
  Term *term = (Term *)(memory + state_size);
  if (key->has_state) atomic_init(term_state(term), NULL);
  *term = (Term){
      context, key->def, NULL, key->data_size, (uint32_t)key->child_count, .tag = key->tag, .kind = (uint8_t)key->kind};
  mem_copy(term->children, key->children, children_size);
  char *data = (char *)(term->children + term->child_count);
  mem_copy(data, key->data, key->data_size);
  if (has_nul) data[key->data_size] = '\0';
  term->holds = key->has_state ? HOLDS_ELEMENTS : own_holds(term);
  measure(term);
  return term;
}

NOINLINE static Term *add(Context *context, const TermKey *key, uint32_t hash) {
  context_lock(context);
  Term *term = context->threaded ? shared_table_find(&context->terms, hash, has_key, key) : NULL;
  if (!term) {
    term = create(context, key);
    shared_table_add(&context->terms, hash, term, context->threaded);
  }
  context_unlock(context);
  return term;
}

// A front end makes a point in a file for nearly every op, in the order of its text. In one table with the rest, each
// would cost a cache miss. So the points of a patch of the file have a list per line, linked through their states.
enum { PATCH_LINES = 16, PATCH_COLUMNS = 64 };

typedef struct PatchKey {
  const Attr *file;
  uint32_t row, column;
} PatchKey;

typedef struct Patch {
  PatchKey key;
  _Atomic(void *) newest[PATCH_LINES];
} Patch;

static inline bool is_patch(const void *patch, const void *key) { return !memcmp(patch, key, sizeof(PatchKey)); }

static inline Term *find_point(Patch *patch, const FileRange *point) {
  Term *term = patch ? patch->newest[point->line % PATCH_LINES] : NULL;
  while (term && ((const FileRange *)term_data(term))->column != point->column) term = *term_state(term);
  return term;
}

static Term *intern_point(Context *context, const TermKey *key) {
  const FileRange *point = key->data;
  PatchKey place = {*(Attr *const *)key->children, point->line / PATCH_LINES, point->column / PATCH_COLUMNS};
  uint32_t hash = (uint32_t)hash_pointer((uint64_t)place.row << 32 | place.column, place.file);
  Patch *patch = shared_table_find(&context->patches, hash, is_patch, &place);
  Term *term = find_point(patch, point);
  if (term) return term;
  context_lock(context);
  if (!patch) patch = shared_table_find(&context->patches, hash, is_patch, &place);
  if (!patch) {
    patch = ARENA_NEW(&context->arena, Patch, 1);
    patch->key = place;
    shared_table_add(&context->patches, hash, patch, context->threaded);
  }
  if (context->threaded) term = find_point(patch, point);
  if (!term) {
    _Atomic(void *) *newest = &patch->newest[point->line % PATCH_LINES];
    term = create(context, key);
    atomic_init(term_state(term), *newest);
    atomic_store_explicit(newest, term, memory_order_release);
  }
  context_unlock(context);
  return term;
}

void *term_intern(Context *context, const TermKey *key) {
  if (is_point(key)) return intern_point(context, key);
  uint32_t hash = hash_key(key);
  Term *term = shared_table_find(&context->terms, hash, has_key, key);
  return term ? term : add(context, key, hash);
}

// The term with each child replaced by what `done` maps it to, if anything.
static Term *with_replaced_children(Term *term, const Map *done) {
  LOCAL_VEC(AttrVec, children);
  for (size_t i = 0; i < term->child_count; i++) {
    void *child = term->children[i], *replaced = child ? map_get(done, child) : NULL;
    vec_push(&children, replaced ? replaced : child);
  }
  return TERM(term->context, term->kind, term->tag, term->def, CHILDREN_FROM(children), term_data(term),
              term->data_size);
}

void *term_replace(void *root, unsigned holding, void *(*replace)(Term *part, void *user), void *user) {
  if ((((Term *)root)->holds & holding) != holding) return root;
  typedef VEC(Term *) TermVec;
  LOCAL_VEC(TermVec, pending);
  LOCAL_MAP(done); // an entry without a value waits for its children
  vec_push(&pending, root);
  while (pending.size) {
    Term *term = vec_last(&pending);
    if (!map_add(&done, term)) {
      if (!map_get(&done, term)) map_put(&done, term, with_replaced_children(term, &done));
      pending.size--;
      continue;
    }
    void *replacement = replace(term, user);
    map_put(&done, term, replacement);
    for (size_t i = 0; !replacement && i < term->child_count; i++) {
      Term *child = term->children[i];
      if (child && (child->holds & holding) == holding) vec_push(&pending, child);
    }
  }
  return map_get(&done, root);
}

// Rows of one aligned array, since their addresses serve as the C API's type IDs.
_Alignas(8) const char term_class_names[][CLASS_NAME_SIZE] = {
    [TYPE_INTEGER] = "builtin.integer",
    [TYPE_INDEX] = "builtin.index",
    [TYPE_NONE] = "builtin.none",
    [TYPE_COMPLEX] = "builtin.complex",
    [TYPE_FUNCTION] = "builtin.function",
    [TYPE_TUPLE] = "builtin.tuple",
    [TYPE_VECTOR] = "builtin.vector",
    [TYPE_TENSOR] = "builtin.tensor",
    [TYPE_UNRANKED_TENSOR] = "builtin.unranked_tensor",
    [TYPE_MEMREF] = "builtin.memref",
    [TYPE_UNRANKED_MEMREF] = "builtin.unranked_memref",
    [TYPE_OPAQUE] = "builtin.opaque",
    [ATTR_UNIT] = "builtin.unit",
    [ATTR_INTEGER] = "builtin.integer",
    [ATTR_FLOAT] = "builtin.float",
    [ATTR_STRING] = "builtin.string",
    [ATTR_TYPE] = "builtin.type",
    [ATTR_ARRAY] = "builtin.array",
    [ATTR_DICTIONARY] = "builtin.dictionary",
    [ATTR_SYMBOL_REF] = "builtin.symbol_ref",
    [ATTR_AFFINE_MAP] = "builtin.affine_map",
    [ATTR_INTEGER_SET] = "builtin.integer_set",
    [ATTR_STRIDED] = "builtin.strided_layout",
    [ATTR_DENSE_ARRAY] = "builtin.dense_array",
    [ATTR_DENSE] = "builtin.dense_int_or_fp_elements",
    [ATTR_DENSE_STRINGS] = "builtin.dense_string_elements",
    [ATTR_DENSE_RESOURCE] = "builtin.dense_resource_elements",
    [ATTR_SPARSE] = "builtin.sparse_elements",
    [ATTR_DISTINCT] = "builtin.distinct",
    [ATTR_OPAQUE] = "builtin.opaque",
    [LOC_UNKNOWN] = "builtin.unknown_loc",
    [LOC_FILE] = "builtin.file_line_range",
    [LOC_NAME] = "builtin.name_loc",
    [LOC_CALL_SITE] = "builtin.call_site_loc",
    [LOC_FUSED] = "builtin.fused_loc",
    [TERM_KIND_COUNT] = "builtin.f4E2M1FN", // the floats, by FloatKind
    "builtin.f6E2M3FN",
    "builtin.f6E3M2FN",
    "builtin.f8E5M2",
    "builtin.f8E4M3",
    "builtin.f8E4M3FN",
    "builtin.f8E5M2FNUZ",
    "builtin.f8E4M3FNUZ",
    "builtin.f8E4M3B11FNUZ",
    "builtin.f8E3M4",
    "builtin.f8E8M0FNU",
    "builtin.bf16",
    "builtin.f16",
    "builtin.tf32",
    "builtin.f32",
    "builtin.f64",
    "builtin.f80",
    "builtin.f128",
};

const char *term_kind_class(TermKind kind, uint32_t tag) {
  return term_class_names[kind == TYPE_FLOAT ? TERM_KIND_COUNT + tag : kind];
}

const char *term_class(const void *any) {
  const Term *term = any;
  return term->def ? term->def->name : term_kind_class(term->kind, term->tag);
}

Dialect *term_dialect(const void *any) {
  const Term *term = any;
  return context_load(term->context, term->def ? term->def->dialect : &builtin_dialect);
}

const char *enum_name(const EnumDef *def, uint32_t value) {
  for (const EnumCase *entry = def->cases; entry->name; entry++)
    if (entry->value == value) return entry->name;
  return NULL;
}

bool enum_lookup(const EnumDef *def, Str name, uint32_t *value) {
  const EnumCase *entry = def->cases;
  while (entry->name && !str_is(name, entry->name)) entry++;
  if (entry->name) *value = entry->value;
  return entry->name != NULL;
}

bool enum_is_valid(const EnumDef *def, uint64_t value) {
  if (!def->separator) return value <= UINT32_MAX && enum_name(def, (uint32_t)value);
  for (const EnumCase *entry = def->cases; entry->name; entry++) value &= ~(uint64_t)entry->value;
  return !value;
}
