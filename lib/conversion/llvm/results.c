// Packs and unpacks the results of functions.
#include "conversion/llvm/results.h"

#include "conversion/llvm/frame.h"

// The layout of a type, as values: the target is not known yet.
typedef struct Extent {
  Value *size;
  Value *slack; // the alignment, less one
  Value *mask;  // the complement of that
} Extent;

static Extent emit_extent(const Emitter *e, Type *type) {
  Value *size = emit_size_of(e, type);
  Value *padded = emit_size_of(e, llvm_struct_type(e->context, TYPES(type_int(e->context, 8), type), false));
  Value *alignment = EMIT(e, &llvm_sub, padded, size);
  Value *slack = EMIT(e, &llvm_sub, alignment, emit_index(e, 1));
  return (Extent){size, slack, EMIT(e, &llvm_sub, emit_index(e, 0), alignment)};
}

// Appends the address of each member of a struct in `memory`, without naming the struct.
static void emit_member_addresses(const Emitter *e, Type *type, Value *memory, ValueVec *addresses) {
  LOCAL_MAP(extents);
  LOCAL_ARENA(arena);
  Value *end = emit_index(e, 0);
  FOR_EACH(member, llvm_struct_members(type)) {
    Extent *extent = map_get(&extents, member);
    if (!extent) {
      extent = ARENA_NEW(&arena, Extent, 1);
      *extent = emit_extent(e, member);
      map_put(&extents, member, extent);
    }
    Value *offset = EMIT(e, &llvm_and, EMIT(e, &llvm_add, end, extent->slack), extent->mask);
    vec_push(addresses, emit_offset(e, type_int(e->context, 8), memory, offset));
    end = EMIT(e, &llvm_add, offset, extent->size);
  }
}

static Value *emit_stack_memory(const Emitter *e, Type *type) {
  return llvm_build_alloca(e->rewriter, e->loc, llvm_ptr_type(e->context, 0), type, emit_index(e, 1), 0);
}

Value *emit_packed_results(const Emitter *e, Type *type, Values members) {
  if (members.size <= FEW_RESULTS) {
    Value *packed = llvm_build_poison(e->rewriter, e->loc, type);
    FOR_VALUES(member, members) packed = emit_insert(e, packed, member, (int64_t)member_index);
    return packed;
  }
  Value *memory = emit_stack_memory(e, type);
  LOCAL_VEC(ValueVec, addresses);
  emit_member_addresses(e, type, memory, &addresses);
  FOR_EACH(address, addresses) llvm_build_store(e->rewriter, e->loc, values_at(members, address_index), address, 0);
  return llvm_build_load(e->rewriter, e->loc, type, memory, 0);
}

void emit_unpacked_results(const Emitter *e, const Op *call, Value *packed, ValueVec *members) {
  Type *type = value_type(packed);
  if (call->result_count <= FEW_RESULTS) {
    for (size_t i = 0; i < call->result_count; i++) vec_push(members, emit_extract(e, packed, (int64_t)i));
    return;
  }
  Value *memory = emit_frame_scratch(e, call, type);
  if (!memory) memory = emit_stack_memory(e, type);
  llvm_build_store(e->rewriter, e->loc, packed, memory, 0);
  LOCAL_VEC(ValueVec, addresses);
  emit_member_addresses(e, type, memory, &addresses);
  FOR_EACH(member, llvm_struct_members(type))
    vec_push(members, llvm_build_load(e->rewriter, e->loc, member, addresses.items[member_index], 0));
}
