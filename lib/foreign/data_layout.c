// Calls the callbacks that measure foreign types, and checks what they give.
#include "foreign/data_layout.h"

#include "support/stack.h"

#define SIZE_LIMIT (1ULL << 56) // of bits and alignments, so that sums of a few do not overflow

static bool is_alignment(uint64_t bytes) { return bytes && !(bytes & (bytes - 1)) && bytes <= SIZE_LIMIT; }

// What is wrong with an answer, or NULL.
static const char *layout_problem(TypeLayout layout) {
  if (layout.bits > SIZE_LIMIT) return "a size of more than 2^56 bits";
  if (!is_alignment(layout.alignment) || !is_alignment(layout.preferred_alignment))
    return "an alignment that is no power of two up to 2^56";
  return layout.preferred_alignment < layout.alignment ? "a preferred alignment below its ABI alignment" : NULL;
}

static TypeLayout refuse(Type *type, const Op *scope, const char *problem) {
  diagnostic_count_misuse();
  error_at(scope ? op_loc(scope) : loc_unknown(type->context), "the data layout of %T has %s", type, problem);
  return NO_SIZE;
}

// Each query that the callback makes starts anew, so the depth of the measurer does not bound this recursion.
static TypeLayout measure(LayoutMeasurer *measurer, Type *type) {
  const ForeignLayout *self = (const ForeignLayout *)term_model(type, LayoutInterface);
  const Op *scope = measurer->layout.scope;
  measurer->is_opaque = true;
  if (!stack_has_room()) return refuse(type, scope, "parts that are nested too deeply for the stack");
  TypeLayout layout = {.alignment = 1};
  CALL(self->measure, wrap(type), wrap((Op *)scope), &layout.bits, &layout.alignment, &layout.preferred_alignment);
  if (!layout.preferred_alignment) layout.preferred_alignment = layout.alignment;
  const char *problem = layout_problem(layout);
  return problem ? refuse(type, scope, problem) : layout;
}

ForeignLayout *foreign_add_layout(ForeignTerm *type) {
  ForeignLayout *layout = ARENA_NEW(&type->dialect->arena, ForeignLayout, 1);
  layout->methods = (LayoutInterface){.measure = measure};
  foreign_term_add_model(type, (Model){INTERFACE(LayoutInterface), &layout->methods});
  return layout;
}
