// The checks that public functions make of arguments.
//
// A check is an expression. It is true if all is well; otherwise it has reported a misuse under the name of the
// function that it stands in. Its `about` is a handle, possibly null or NOTHING, that leads to a context to report to.
#pragma once

#include "foreign/handles.h"
#include "support/stack.h"

// The ID, and the name, of a builtin kind of type or attribute.
static inline MlirTypeID kind_id(TermKind kind) { return (MlirTypeID){term_kind_class(kind, 0)}; }
static inline MlirStringRef kind_name(TermKind kind) { return wrap_str(str(term_kind_class(kind, 0))); }

#define NOTHING ((MlirTypeID){NULL})

// Declares a Buffer that passes its text to a string callback, at the latest when it goes out of scope.
#define LOCAL_OUTPUT(name, callback, user)                                                                             \
  StringCallback name##_target = {callback, user};                                                                     \
  LOCAL_SINK(name, sink_to_callback, &name##_target)

typedef struct StringCallback {
  MlirStringCallback function;
  void *user;
} StringCallback;

void sink_to_callback(Str text, void *string_callback);

// How a handle leads to its context

typedef enum HandleKind {
  HANDLE_PLAIN, // it does not
  HANDLE_CONTEXT,
  HANDLE_HEADED, // its struct starts with a context, which may be NULL
  HANDLE_DIALECT,
  HANDLE_OP,
  HANDLE_VALUE,
  HANDLE_BLOCK,
  HANDLE_REGION,
  HANDLE_SYMBOL_TABLE,
  HANDLE_DIAGNOSTIC,
} HandleKind;

#define HANDLE_KIND(handle)                                                                                            \
  _Generic((handle),                                                                                                   \
      MlirContext: HANDLE_CONTEXT,                                                                                     \
      MlirType: HANDLE_HEADED,                                                                                         \
      MlirAttribute: HANDLE_HEADED,                                                                                    \
      MlirIdentifier: HANDLE_HEADED,                                                                                   \
      MlirLocation: HANDLE_HEADED,                                                                                     \
      MlirAffineExpr: HANDLE_HEADED,                                                                                   \
      MlirAffineMap: HANDLE_HEADED,                                                                                    \
      MlirIntegerSet: HANDLE_HEADED,                                                                                   \
      MlirAsmState: HANDLE_HEADED,                                                                                     \
      MlirIRMapping: HANDLE_HEADED,                                                                                    \
      MlirDominanceInfo: HANDLE_HEADED,                                                                                \
      MlirPostDominanceInfo: HANDLE_HEADED,                                                                            \
      MlirRewriterBase: HANDLE_HEADED,                                                                                 \
      MlirPassManager: HANDLE_HEADED,                                                                                  \
      MlirOpPassManager: HANDLE_HEADED,                                                                                \
      MlirRewritePattern: HANDLE_HEADED,                                                                               \
      MlirRewritePatternSet: HANDLE_HEADED,                                                                            \
      MlirFrozenRewritePatternSet: HANDLE_HEADED,                                                                      \
      MlircConversionTarget: HANDLE_HEADED,                                                                            \
      MlircTypeConverter: HANDLE_HEADED,                                                                               \
      MlirDialect: HANDLE_DIALECT,                                                                                     \
      MlirOperation: HANDLE_OP,                                                                                        \
      MlirModule: HANDLE_OP,                                                                                           \
      MlirValue: HANDLE_VALUE,                                                                                         \
      MlirBlock: HANDLE_BLOCK,                                                                                         \
      MlirRegion: HANDLE_REGION,                                                                                       \
      MlirSymbolTable: HANDLE_SYMBOL_TABLE,                                                                            \
      MlirDiagnostic: HANDLE_DIAGNOSTIC,                                                                               \
      default: HANDLE_PLAIN)

// NULL if nothing in or around it has a context.
Context *region_context(const Region *region);
Context *empty_block_context(const Block *block);

static ALWAYS_INLINE Context *handle_context(HandleKind kind, const void *pointer) {
  if (!pointer) return NULL;
  switch (kind) {
  case HANDLE_PLAIN: return NULL;
  case HANDLE_CONTEXT: return (Context *)pointer;
  case HANDLE_HEADED: return *(Context *const *)pointer;
  case HANDLE_DIALECT: return ((const Dialect *)pointer)->context;
  case HANDLE_OP: return op_context(pointer);
  case HANDLE_VALUE: return value_context(pointer);
  case HANDLE_BLOCK:
    return ((const Block *)pointer)->last ? op_context(((const Block *)pointer)->last) : empty_block_context(pointer);
  case HANDLE_REGION: return region_context(pointer);
  case HANDLE_SYMBOL_TABLE: return op_context(((const SymbolTable *)pointer)->op);
  case HANDLE_DIAGNOSTIC: return loc_context(((const Diagnostic *)pointer)->loc);
  }
  return NULL;
}

#define HANDLE(handle) HANDLE_KIND(handle), (const void *)(handle).ptr
#define context_of(handle) handle_context(HANDLE(handle))

// Checks

// A helper that checks for public functions takes the name to report as a parameter `caller`, which hides this.
static const char *const caller = NULL;
#define CALLER (caller ? caller : __func__)

// Reports a misuse, and is false. The cause has the formats of diagnostics.
#define MISUSE(about, ...) (report_misuse(CALLER, HANDLE(about), __VA_ARGS__), false)
#define ENSURE(condition, about, ...) (LIKELY(condition) || MISUSE(about, __VA_ARGS__))

// One to five handles are not null, and share their context.
#define VALID(...)                                                                                                     \
  ({                                                                                                                   \
    UNUSED Context *shared_ = NULL;                                                                                    \
    LIKELY(PICK_SIXTH(__VA_ARGS__, JOIN_5, JOIN_4, JOIN_3, JOIN_2, GIVEN, )(__VA_ARGS__)) ||                           \
        (report_handles(CALLER, #__VA_ARGS__,                                                                          \
                        PICK_SIXTH(__VA_ARGS__, HANDLE_5, HANDLE_4, HANDLE_3, HANDLE_2, HANDLE, )(__VA_ARGS__)),       \
         false);                                                                                                       \
  })
// The handle is null, or has the context of `about`.
#define OPTIONAL(about, handle) (!(handle).ptr || VALID(about, handle))
// A pointer or callback is not null.
#define NOT_NULL(about, pointer) ENSURE(pointer, about, "'%s' is null", #pointer)
#define VALID_STRING(about, string)                                                                                    \
  ENSURE(((string).data || !(string).length) && (string).length <= PTRDIFF_MAX, about,                                 \
         "'%s' has no data for its length", #string)
// 0 <= index < count.
#define IN_RANGE(about, index, count)                                                                                  \
  (LIKELY((uint64_t)(index) < (uint64_t)(count)) ||                                                                    \
   (report_range(CALLER, HANDLE(about), #index, (int64_t)(index), (uint64_t)(count)), false))
// The item of a span at `index`, or zero if that is not IN_RANGE.
#define ITEM_AT(about, span, index)                                                                                    \
  (IN_RANGE(about, index, (span).size) ? (span).items[index] : (__typeof__(*(span).items)){0})
// The count is one that the IR can hold, and the array is there unless it is empty.
#define VALID_ARRAY(about, count, array)                                                                               \
  (IN_RANGE(about, count, COUNT_LIMIT) && ((count) == 0 || NOT_NULL(about, array)))
// The same, and the handles in it are not null and share the context of `about`.
#define VALID_HANDLES(about, count, array)                                                                             \
  (VALID_ARRAY(about, count, array) &&                                                                                 \
   (LIKELY(first_bad_handle(context_of(about), HANDLE_KIND(*(array)), array, count) == (intptr_t)(count)) ||           \
    (report_array(CALLER, context_of(about), #array, HANDLE_KIND(*(array)), array, count), false)))
// The same for named attributes.
#define VALID_ENTRIES(about, count, entries)                                                                           \
  (VALID_ARRAY(about, count, entries) && entries_are_valid(CALLER, context_of(about), #entries, count, entries))
// A type, attribute, location or affine object is not null, and is `what`, as the condition tells.
#define IS(handle, condition, what)                                                                                    \
  (VALID(handle) && (LIKELY(condition) || (report_kind(CALLER, #handle, (handle).ptr, what), false)))
#define IS_KIND(handle, term_kind, what) IS(handle, unwrap(handle)->kind == (term_kind), what)
// Whether it is not null and of this kind; only the null is a misuse.
#define HAS_KIND(handle, term_kind) (VALID(handle) && unwrap(handle)->kind == (term_kind))
// A dialect's name can be written after `!` or `#`.
#define VALID_NAMESPACE(about, name)                                                                                   \
  (VALID_STRING(about, name) &&                                                                                        \
   ENSURE(is_namespace(unwrap_str(name)), about, "'%S' is not a valid dialect namespace", unwrap_str(name)))
// An op is, or is not, in a block; a block in a region.
#define ATTACHED(handle) ENSURE(PARENT(handle), handle, "'%s' has no parent", #handle)
#define DETACHED(handle) ENSURE(!PARENT(handle), handle, "'%s' already has a parent", #handle)
// No call that is under way, and has called back, uses the object.
#define IS_IDLE(about, object) ENSURE(!is_pinned(object), about, STILL_IN_USE, #about)
#define STILL_IN_USE "'%s' is in use by the call that this callback is part of"
// The term that was just made, or NULL after a report if it is nested too deeply or repeats its parts too often.
#define SHALLOW(term) ((__typeof__(term))shallow_term(CALLER, term))

// What the checks are made of

enum { COUNT_LIMIT = INT32_MAX };

COLD void report_misuse(const char *function, HandleKind kind, const void *about, const char *format, ...);
// A kind and a pointer follow for each of the names, which have commas between them.
COLD void report_handles(const char *function, const char *names, ...);
COLD void report_range(const char *function, HandleKind kind, const void *about, const char *name, int64_t index,
                       uint64_t count);
COLD void report_array(const char *function, Context *context, const char *name, HandleKind kind, const void *handles,
                       intptr_t count);
COLD void report_kind(const char *function, const char *name, const void *term, const char *what);
bool entries_are_valid(const char *caller, Context *context, const char *name, intptr_t count,
                       const MlirNamedAttribute *entries);
void *shallow_term(const char *caller, void *term);
bool is_namespace(Str name);

// Whether `context` agrees with those seen so far, of which `*shared` keeps the first. NULL agrees with all.
static inline bool context_joins(Context **shared, Context *context) {
  if (!*shared) *shared = context;
  return !context || context == *shared;
}

// The position of the first handle that is null or of another context, or `count`.
static ALWAYS_INLINE intptr_t first_bad_handle(Context *context, HandleKind kind, const void *handles, intptr_t count) {
  void *const *pointers = handles;
  intptr_t i = 0;
  while (i < count && pointers[i] && context_joins(&context, handle_context(kind, pointers[i]))) i++;
  return i;
}

#define PARENT(handle)                                                                                                 \
  _Generic((handle), MlirOperation: ((Op *)(handle).ptr)->block, MlirBlock: ((Block *)(handle).ptr)->region)
#define PICK_SIXTH(a, b, c, d, e, sixth, ...) sixth
#define GIVEN(a) ((a).ptr != NULL)
#define JOIN_1(a) (GIVEN(a) && context_joins(&shared_, context_of(a)))
#define JOIN_2(a, b) (JOIN_1(a) && JOIN_1(b))
#define JOIN_3(a, ...) (JOIN_1(a) && JOIN_2(__VA_ARGS__))
#define JOIN_4(a, ...) (JOIN_1(a) && JOIN_3(__VA_ARGS__))
#define JOIN_5(a, ...) (JOIN_1(a) && JOIN_4(__VA_ARGS__))
#define HANDLE_2(a, b) HANDLE(a), HANDLE(b)
#define HANDLE_3(a, ...) HANDLE(a), HANDLE_2(__VA_ARGS__)
#define HANDLE_4(a, ...) HANDLE(a), HANDLE_3(__VA_ARGS__)
#define HANDLE_5(a, ...) HANDLE(a), HANDLE_4(__VA_ARGS__)
