// Spans, which borrow a run of items, and vectors, which grow.
#pragma once

#include "support/base.h"

#define SPAN(T)                                                                                                        \
  struct {                                                                                                             \
    T const *items;                                                                                                    \
    size_t size;                                                                                                       \
  }

// A vector of T; all zero is an empty one. `span` views it as the given span type.
#define VEC_OF(T, Span)                                                                                                \
  struct {                                                                                                             \
    union {                                                                                                            \
      struct {                                                                                                         \
        T *items;                                                                                                      \
        size_t size;                                                                                                   \
      };                                                                                                               \
      Span span;                                                                                                       \
    };                                                                                                                 \
    uint32_t capacity;                                                                                                 \
    bool borrowed; /* `items` is not ours to free */                                                                   \
  }
#define VEC(T) VEC_OF(T, SPAN(T))

// A span of the listed items, which lives until the end of the enclosing block.
#define SPAN_LITERAL(Span, T, ...) ((Span){(T const[]){__VA_ARGS__}, sizeof((T const[]){__VA_ARGS__}) / sizeof(T)})

typedef SPAN(int64_t) Ints;
typedef VEC_OF(int64_t, Ints) IntVec;
#define INTS(...) SPAN_LITERAL(Ints, int64_t, __VA_ARGS__)

// Declares a vector that starts on the stack and is freed when it goes out of scope.
#define LOCAL_VEC(Vec, name)                                                                                           \
  uint64_t name##_storage[8];                                                                                          \
  CLEANUP(vec_free)                                                                                                    \
  Vec name = {                                                                                                         \
      .items = (void *)name##_storage, .capacity = sizeof name##_storage / (sizeof *name.items), .borrowed = true}

// The macros below take a pointer to a vector, and may evaluate it more than once.
#define vec_reserve(vec, wanted)                                                                                       \
  (UNLIKELY((wanted) > (vec)->capacity) ? vec_grow(vec, wanted, sizeof *(vec)->items) : (void)0)
#define vec_push(vec, ...)                                                                                             \
  ({                                                                                                                   \
    __typeof__(*(vec)->items) pushed_ = (__VA_ARGS__);                                                                 \
    vec_reserve(vec, (vec)->size + 1);                                                                                 \
    (vec)->items[(vec)->size++] = pushed_;                                                                             \
    (void)0;                                                                                                           \
  })
#define vec_pop(vec) ((vec)->items[--(vec)->size])
#define vec_last(vec) ((vec)->items[(vec)->size - 1])
// Appends the items of a span or of another vector.
#define vec_append(vec, list)                                                                                          \
  ({                                                                                                                   \
    __typeof__(list) appended_ = (list);                                                                               \
    (void)sizeof((vec)->items == appended_.items);                                                                     \
    vec_splice(vec, (vec)->size, 0, appended_.items, appended_.size, sizeof *(vec)->items);                            \
  })
#define vec_insert(vec, index, item)                                                                                   \
  vec_splice(vec, index, 0, (__typeof__ (*(vec)->items)[]){item}, 1, sizeof *(vec)->items)
#define vec_erase(vec, index) vec_splice(vec, index, 1, NULL, 0, sizeof *(vec)->items)
// Sets the size; new items are zero.
#define vec_resize(vec, size) vec_resize_items(vec, size, sizeof *(vec)->items)

// Loops over the items of a span or vector by value. `item##_index` is the position.
#define FOR_EACH(item, list)                                                                                           \
  for (size_t item##_index = 0, item##_once = 1; item##_once; item##_once = 0)                                         \
    for (__typeof__((void)0, *(list).items) item;                                                                      \
         item##_index < (list).size && ((void)(item = (list).items[item##_index]), (void)item, true); item##_index++)

// Whether two spans or vectors of pointers or integers hold the same items.
#define span_equal(a, b)                                                                                               \
  ((a).size == (b).size && (!(a).size || !memcmp((a).items, (b).items, (a).size * sizeof *(a).items)))

typedef VEC(char) __attribute__((may_alias)) AnyVec;

void vec_grow(void *vec, size_t wanted, size_t item_size);
void vec_splice(void *vec, size_t index, size_t removed, const void *added, size_t count, size_t item_size);
void vec_resize_items(void *vec, size_t size, size_t item_size);

// Releases a vector's memory. Zero the vector before using it again.
static inline void vec_free(void *vec) {
  AnyVec *any = vec;
  if (!any->borrowed) free(any->items);
}
