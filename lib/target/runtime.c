// Copies strided memrefs for compiled code.
#include "target/runtime.h"

#include <stdbool.h>
#include <string.h>

typedef struct Copy {
  const int64_t *sizes, *from_strides, *to_strides;
  int64_t rank, element_size;
} Copy;

static void copy_from(const Copy *copy, int64_t dim, const char *from, char *to) {
  bool is_last = dim + 1 == copy->rank;
  if (dim == copy->rank || (is_last && copy->from_strides[dim] == 1 && copy->to_strides[dim] == 1)) {
    int64_t count = is_last ? copy->sizes[dim] : 1;
    if (count > 0) memmove(to, from, (size_t)(count * copy->element_size));
    return;
  }
  for (int64_t i = 0; i < copy->sizes[dim]; i++)
    copy_from(copy, dim + 1, from + i * copy->from_strides[dim] * copy->element_size,
              to + i * copy->to_strides[dim] * copy->element_size);
}

void runtime_copy_memref(int64_t element_size, const UnrankedMemRef *source, const UnrankedMemRef *target) {
  const RankedMemRef *from = source->ranked, *to = target->ranked;
  Copy copy = {from->sizes, from->sizes + source->rank, to->sizes + source->rank, source->rank, element_size};
  copy_from(&copy, 0, from->data + from->offset * element_size, to->data + to->offset * element_size);
}
