// Packs and unpacks the results of functions.
#include "conversion/llvm/results.h"

#include "conversion/llvm/frame.h"

// The layout of a type, as values: the target is not known yet.
typedef struct Extent {
  Value *size;
  Value *slack; // the alignment, less one
  Value *mask;  // the complement of that
} Extent;

static Extent emit_extent(Rewriter *rewriter, Type *type) {
  Value *size = emit_size_of(rewriter, type);
  Value *padded =
      emit_size_of(rewriter, llvm_struct_type(rewriter->context, TYPES(type_int(rewriter->context, 8), type), false));
  Value *alignment = build_from(rewriter, &llvm_sub, padded, size);
  Value *slack = build_from(rewriter, &llvm_sub, alignment, emit_index(rewriter, 1));
  return (Extent){size, slack, build_from(rewriter, &llvm_sub, emit_index(rewriter, 0), alignment)};
}

// Appends the address of each member of a struct in `memory`, without naming the struct.
static void emit_member_addresses(Rewriter *rewriter, Type *type, Value *memory, ValueVec *addresses) {
  LOCAL_MAP(extents);
  LOCAL_ARENA(arena);
  Value *end = emit_index(rewriter, 0);
  FOR_EACH(member, llvm_struct_members(type)) {
    Extent *extent = map_get(&extents, member);
    if (!extent) {
      extent = ARENA_NEW(&arena, Extent, 1);
      *extent = emit_extent(rewriter, member);
      map_put(&extents, member, extent);
    }
    Value *offset = build_from(rewriter, &llvm_and, build_from(rewriter, &llvm_add, end, extent->slack), extent->mask);
    vec_push(addresses, emit_offset(rewriter, type_int(rewriter->context, 8), memory, offset));
    end = build_from(rewriter, &llvm_add, offset, extent->size);
  }
}

static Value *emit_stack_memory(Rewriter *rewriter, Type *type) {
  return llvm_build_alloca(rewriter, llvm_ptr_type(rewriter->context, 0), type, emit_index(rewriter, 1), 0);
}

Value *emit_packed_results(Rewriter *rewriter, Type *type, Values members) {
  if (members.size <= FEW_RESULTS) {
    Value *packed = llvm_build_poison(rewriter, type);
    FOR_VALUES(member, members) packed = emit_insert(rewriter, packed, member, (int64_t)member_index);
    return packed;
  }
  Value *memory = emit_stack_memory(rewriter, type);
  LOCAL_VEC(ValueVec, addresses);
  emit_member_addresses(rewriter, type, memory, &addresses);
  FOR_EACH(address, addresses) llvm_build_store(rewriter, values_at(members, address_index), address, 0);
  return llvm_build_load(rewriter, type, memory, 0);
}

void emit_unpacked_results(Rewriter *rewriter, const Op *call, Value *packed, ValueVec *members) {
  Type *type = value_type(packed);
  if (call->result_count <= FEW_RESULTS) {
    for (size_t i = 0; i < call->result_count; i++) vec_push(members, emit_extract(rewriter, packed, (int64_t)i));
    return;
  }
  Value *memory = emit_frame_scratch(rewriter, call, type);
  if (!memory) memory = emit_stack_memory(rewriter, type);
  llvm_build_store(rewriter, packed, memory, 0);
  LOCAL_VEC(ValueVec, addresses);
  emit_member_addresses(rewriter, type, memory, &addresses);
  FOR_EACH(member, llvm_struct_members(type))
    vec_push(members, llvm_build_load(rewriter, member, addresses.items[member_index], 0));
}
