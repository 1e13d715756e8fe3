// The blocks and instructions of a function. Block arguments become phi nodes.
#include "dialect/common/branch.h"
#include "ir/control_flow.h"
#include "target/exporter.h"

static Str mnemonic(Op *op) { return str_skip(op_name(op), strlen("llvm.")); }

// The name of a case in LLVM IR: the dialect puts `_` before those that are words of C++.
static const char *case_name(const EnumDef *def, Op *op, size_t slot) {
  const char *name = enum_name(def, (uint32_t)llvm_number(op, slot));
  return name + (*name == '_');
}

static void emit_operands(Exporter *e, Values values) {
  FOR_VALUES(value, values) emit(e, value_index ? ", %W" : " %W", value);
}

static void emit_flags(Exporter *e, const EnumDef *def, uint64_t flags) {
  for (const EnumCase *flag = def->cases + 1; flags; flag++) {
    if ((flags & flag->value) != flag->value) continue;
    emit(e, " %s", flag->name);
    flags &= ~(uint64_t)flag->value;
  }
}

void emit_fastmath(Exporter *e, Op *op) {
  Attr *flags = op_attr_named(op, str("fastmathFlags"));
  Type *type = op_is(op, &llvm_fcmp) ? op_operand_type(op, LLVM_LHS) : op->result_count ? op_result_type(op, 0) : NULL;
  while (type && llvm_is_array(type)) type = type_element(type);
  if (flags && type && llvm_is_float(type_element_or_self(type)))
    emit_flags(e, llvm_fastmath_attr.enumeration, flags->tag);
}

// The mnemonic, and the flags in the first slot.
static void emit_opcode(Exporter *e, Op *op) {
  emit(e, "%S", mnemonic(op));
  Attr *flags = op->slot_count ? op_attr(op, LLVM_FLAGS) : NULL;
  if (attr_is_def(flags, &llvm_fastmath_attr))
    emit_fastmath(e, op);
  else if (attr_is(flags, ATTR_UNIT))
    emit(e, op_is(op, &llvm_or) ? " disjoint" : op->operand_count == 1 ? " nneg" : " exact");
  else if (flags && !op_is(op, &llvm_inttoptr))
    emit(e, "%s%s", attr_enum_value(flags) & LLVM_NUW ? " nuw" : "", attr_enum_value(flags) & LLVM_NSW ? " nsw" : "");
}

// Arithmetic

static void write_plain(Exporter *e, Op *op) {
  emit_opcode(e, op);
  emit_operands(e, op_operands(op));
}

static void write_binary(Exporter *e, Op *op) {
  emit_opcode(e, op);
  emit(e, " %W, %V", op_operand(op, LLVM_LHS), op_operand(op, LLVM_RHS));
}

static void write_comparison(Exporter *e, Op *op) {
  emit(e, "%S", mnemonic(op));
  if (op_is(op, &llvm_fcmp)) emit_fastmath(e, op);
  const EnumDef *predicates = op_is(op, &llvm_icmp) ? &llvm_icmp_predicates : &llvm_fcmp_predicates;
  emit(e, " %s %W, %V", case_name(predicates, op, LLVM_PREDICATE), op_operand(op, LLVM_LHS), op_operand(op, LLVM_RHS));
}

static void write_cast(Exporter *e, Op *op) {
  op_operand_type(op, 0) == op_result_type(op, 0) ? emit(e, "bitcast") : emit_opcode(e, op);
  emit(e, " %W to %T", op_operand(op, 0), op_result_type(op, 0));
}

// Aggregates

static void write_member_access(Exporter *e, Op *op) {
  Ints position = attr_i64s(op_attr(op, LLVM_POSITION));
  Value *last = op_operand(op, op->operand_count - 1);
  if (!position.size) { // the whole, which LLVM has no instruction for
    emit(e, "select i1 true, %W, %W", last, last);
    return;
  }
  emit(e, "%S", mnemonic(op));
  emit_operands(e, op_operands(op));
  FOR_EACH(index, position) emit(e, ", %ld", index);
}

static void write_shuffle(Exporter *e, Op *op) {
  Attr *mask = op_attr(op, LLVM_SHUFFLEVECTOR_MASK);
  Type *type = type_with_element(op_result_type(op, 0), attr_array_element(mask));
  emit(e, "shufflevector %W, %W, %T ", op_operand(op, LLVM_SHUFFLEVECTOR_V1), op_operand(op, LLVM_SHUFFLEVECTOR_V2),
       type);
  for (size_t i = 0; i < attr_array_size(mask) && !type_is_scalable(type); i++)
    emit(e, attr_i32s(mask)[i] < 0 ? "%si32 poison" : "%si32 %d", i ? ", " : "<", attr_i32s(mask)[i]);
  emit(e, type_is_scalable(type) ? "zeroinitializer" : ">");
}

// Memory

// The op's own, else `implied`, unless that is zero.
static void emit_alignment(Exporter *e, Op *op, size_t slot, uint64_t implied) {
  uint64_t alignment = llvm_number(op, slot) ? llvm_number(op, slot) : implied;
  if (alignment) emit(e, ", align %lu", alignment);
}

static void write_alloca(Exporter *e, Op *op) {
  emit(e, "alloca %s%T, %W", op_attr(op, LLVM_ALLOCA_INALLOCA) ? "inalloca " : "",
       attr_type_value(op_attr(op, LLVM_ALLOCA_ELEM_TYPE)), op_operand(op, LLVM_ALLOCA_ARRAY_SIZE));
  emit_alignment(e, op, LLVM_ALLOCA_ALIGNMENT,
                 alloca_alignment(e, attr_type_value(op_attr(op, LLVM_ALLOCA_ELEM_TYPE))));
  if (llvm_address_space(op_result_type(op, 0))) emit(e, ", addrspace(%u)", llvm_address_space(op_result_type(op, 0)));
}

static void write_gep(Exporter *e, Op *op) {
  emit(e, "getelementptr");
  uint64_t flags = llvm_number(op, LLVM_GETELEMENTPTR_NO_WRAP_FLAGS);
  emit_flags(e, op->info->attrs.items[LLVM_GETELEMENTPTR_NO_WRAP_FLAGS].rule->enumeration,
             flags & 1 ? flags | LLVM_GEP_INBOUNDS : flags);
  emit(e, " %T, %W", attr_type_value(op_attr(op, LLVM_GETELEMENTPTR_ELEM_TYPE)),
       op_operand(op, LLVM_GETELEMENTPTR_BASE));
  Attr *indices = op_attr(op, LLVM_GETELEMENTPTR_RAW_CONSTANT_INDICES);
  for (size_t i = 0, next = 1; i < attr_array_size(indices); i++) {
    int32_t index = attr_i32s(indices)[i];
    index == LLVM_DYNAMIC_INDEX ? emit(e, ", %W", op_operand(op, next++)) : emit(e, ", i32 %d", index);
  }
}

static void emit_ordering(Exporter *e, Op *op, size_t scope_slot, size_t slot) {
  if (op_attr(op, scope_slot) && op_attr(op, scope_slot)->data_size) emit(e, " syncscope(%Q)", op_attr(op, scope_slot));
  if (llvm_number(op, slot)) emit(e, " %s", case_name(&llvm_orderings, op, slot));
}

static void write_access(Exporter *e, Op *op) {
  bool is_plain = op_is(op, &llvm_load) || op_is(op, &llvm_store), is_exchange = op_is(op, &llvm_cmpxchg);
  emit(e, "%S%s%s%s", mnemonic(op), is_plain && llvm_number(op, LLVM_ORDERING) ? " atomic" : "",
       is_exchange && op_attr(op, LLVM_CMPXCHG_WEAK) ? " weak" : "", op_attr(op, LLVM_VOLATILE) ? " volatile" : "");
  if (op_is(op, &llvm_load)) emit(e, " %T,", op_result_type(op, 0));
  if (op_is(op, &llvm_atomicrmw)) emit(e, " %s", case_name(&llvm_atomic_operations, op, LLVM_ATOMICRMW_BIN_OP));
  emit_operands(e, op_operands(op));
  emit_ordering(e, op, LLVM_SYNCSCOPE, LLVM_ORDERING);
  if (is_exchange) emit(e, " %s", case_name(&llvm_orderings, op, LLVM_CMPXCHG_FAILURE_ORDERING));
  // An atomic update is aligned to its size under any layout.
  Type *moved = op_is(op, &llvm_load) ? op_result_type(op, 0) : op_operand_type(op, 0);
  emit_alignment(e, op, LLVM_ALIGNMENT, is_plain ? access_alignment(e, moved) : 0);
}

static void write_fence(Exporter *e, Op *op) {
  emit(e, "fence");
  emit_ordering(e, op, LLVM_FENCE_SYNCSCOPE, LLVM_FENCE_ORDERING);
}

static void write_va_arg(Exporter *e, Op *op) { emit(e, "va_arg %W, %T", op_operand(op, 0), op_result_type(op, 0)); }

// Control

void emit_destination(Exporter *e, Op *op, size_t successor) {
  const Use *edge = &op_successor_uses(op)[successor];
  emit(e, "label %B", map_has(&e->numbers, edge) ? (const void *)edge : edge->block);
}

static void write_branch(Exporter *e, Op *op) {
  bool is_indirect = op_is(op, &llvm_indirectbr);
  emit(e,
       is_indirect           ? "indirectbr %W, ["
       : op_is(op, &llvm_br) ? "br "
                             : "br %W, ",
       op_is(op, &llvm_br) ? NULL : op_operand(op, 0));
  for (size_t i = 0; i < op_successor_count(op); i++) {
    emit(e, i ? ", " : "");
    emit_destination(e, op, i);
  }
  if (is_indirect) emit(e, "]");
}

static void write_switch(Exporter *e, Op *op) {
  emit(e, "switch %W, ", op_operand(op, LLVM_SWITCH_VALUE));
  emit_destination(e, op, 0);
  emit(e, " [\n");
  for (size_t i = 1; i < op_successor_count(op); i++) {
    emit(e, "    %T ", op_operand_type(op, LLVM_SWITCH_VALUE));
    write_attr_constant(e, &e->body, elements_at(op_attr(op, LLVM_SWITCH_CASE_VALUES), i - 1),
                        op_operand_type(op, LLVM_SWITCH_VALUE));
    emit(e, ", ");
    emit_destination(e, op, i);
    emit(e, "\n");
  }
  emit(e, "  ]");
}

static void write_return(Exporter *e, Op *op) {
  op->operand_count ? emit(e, "ret %W", op_operand(op, 0)) : emit(e, "ret void");
}

static void write_landingpad(Exporter *e, Op *op) {
  emit(e, op_attr(op, LLVM_LANDINGPAD_CLEANUP) ? "landingpad %T cleanup" : "landingpad %T", op_result_type(op, 0));
  FOR_VALUES(clause, op_operands(op)) {
    Op *cast = value_op_if(clause, &llvm_bitcast);
    emit(e, llvm_is_array(value_type(clause)) ? " filter %W" : " catch %W", cast ? op_operand(cast, 0) : clause);
  }
}

static const struct Writer {
  void (*write)(Exporter *e, Op *op);
  const OpDef *const *ops;
} writers[] = {
    {write_binary,
     OPS(&llvm_add, &llvm_sub, &llvm_mul, &llvm_udiv, &llvm_sdiv, &llvm_urem, &llvm_srem, &llvm_and, &llvm_or,
         &llvm_xor, &llvm_shl, &llvm_lshr, &llvm_ashr, &llvm_fadd, &llvm_fsub, &llvm_fmul, &llvm_fdiv, &llvm_frem)},
    {write_plain, OPS(&llvm_fneg, &llvm_select, &llvm_freeze, &llvm_extractelement, &llvm_insertelement, &llvm_resume,
                      &llvm_unreachable)},
    {write_comparison, OPS(&llvm_icmp, &llvm_fcmp)},
    {write_cast, OPS(&llvm_trunc, &llvm_zext, &llvm_sext, &llvm_fptrunc, &llvm_fpext, &llvm_fptoui, &llvm_fptosi,
                     &llvm_uitofp, &llvm_sitofp, &llvm_ptrtoint, &llvm_inttoptr, &llvm_bitcast, &llvm_addrspacecast)},
    {write_member_access, OPS(&llvm_extractvalue, &llvm_insertvalue)},
    {write_shuffle, OPS(&llvm_shufflevector)},
    {write_alloca, OPS(&llvm_alloca)},
    {write_gep, OPS(&llvm_getelementptr)},
    {write_access, OPS(&llvm_load, &llvm_store, &llvm_atomicrmw, &llvm_cmpxchg)},
    {write_fence, OPS(&llvm_fence)},
    {write_va_arg, OPS(&llvm_va_arg)},
    {write_branch, OPS(&llvm_br, &llvm_cond_br, &llvm_indirectbr)},
    {write_switch, OPS(&llvm_switch)},
    {write_return, OPS(&llvm_return)},
    {write_landingpad, OPS(&llvm_landingpad)},
    {export_call, OPS(&llvm_call, &llvm_invoke, &llvm_call_intrinsic)},
    {export_inline_asm, OPS(&llvm_inline_asm)},
};

// Whether the op is an instruction with a result.
static bool has_name(Exporter *e, Op *op) {
  if (is_inline_constant(op)) return is_emulated_address(e, op);
  return op->result_count && !llvm_is_void(op_result_type(op, 0));
}

// The number of the value that a pointer is cast from, if that changes nothing: LLVM asks for some pointers uncast.
static const MapEntry *uncast_number(Exporter *e, Op *op) {
  if (!op_is(op, &llvm_bitcast) && !op_is(op, &llvm_addrspacecast)) return NULL;
  return op_operand_type(op, 0) == op_result_type(op, 0) && op_operand(op, 0) != op_result(op, 0)
             ? map_find(&e->numbers, op_operand(op, 0))
             : NULL;
}

static void export_instruction(Exporter *e, Op *op, const struct Writer *writer) {
  Attr *substitute = substitute_instruction(e, op);
  prepare_call(e, op);
  has_name(e, op) ? emit(e, "  %V = ", op_result(op, 0)) : emit(e, "  ");
  if (substitute) {
    emit(e, "call %T %N(", op_result_type(op, 0), substitute);
    emit_operands(e, op_operands(op));
    emit(e, ")");
    emit_location(e, op_loc(op));
  } else {
    (writer ? writer->write : export_intrinsic)(e, op);
    emit_instruction_metadata(e, op);
  }
  emit(e, "\n");
}

static void export_op(Exporter *e, Op *op) {
  const struct Writer *writer = map_get(&e->writers, op_def(op));
  const MapEntry *uncast = uncast_number(e, op);
  if (uncast && uncast->number == map_find(&e->numbers, op_result(op, 0))->number) return;
  e->op = op;
  if (!writer && !llvm_owns(op)) {
    export_fail(e, NOT_LOWERED);
  } else if (!writer && is_debug_record(op)) {
    export_debug_record(e, op);
  } else if (!writer && is_emulated_address(e, op)) {
    emit(e, "  %V = call ptr @__emutls_get_address(ptr %N)\n", op_result(op, 0), op_attr(op, LLVM_SYMBOL));
  } else if (op_is(op, &llvm_intr_threadlocal_address) && e->has_emulated_globals) {
    emit(e, "  %V = freeze %W\n", op_result(op, 0), op_operand(op, 0));
  } else if (writer || llvm_is_intrinsic(op)) {
    export_instruction(e, op, writer);
  } else if (!is_inline_constant(op) && !op_is(op, &llvm_blocktag)) {
    export_fail(e, "it cannot stand in a function");
  }
}

// Blocks

size_t block_tag_number(Block *block) {
  FOR_OPS(op, block) {
    if (op_is(op, &llvm_blocktag)) return TAGGED_BLOCK | record_number(llvm_block_tag(op), "id");
  }
  return 0;
}

// A phi node has one value per block that leads to it. So where a terminator passes different values to one block,
// the later edges go through a block of their own.
static void number_detours(Exporter *e, Op *op, size_t *next) {
  LOCAL_MAP(first_edges);
  for (size_t i = 0; op_successor_count(op) > 1 && i < op_successor_count(op) && op_as_branch(op) == &llvm_branch;
       i++) {
    if (!op_successor(op, i)->arg_count) continue;
    MapEntry *first = map_entry(&first_edges, op_successor(op, i));
    if (!first->number)
      first->number = i + 1;
    else if (!values_equal(branch_operands(op, i), branch_operands(op, first->number - 1)))
      map_entry(&e->numbers, &op_successor_uses(op)[i])->number = (*next)++;
  }
}

void number_function(Exporter *e, Op *function) {
  size_t next = 0;
  map_clear(&e->numbers);
  FOR_VALUES(argument, region_args(op_region(function, 0))) map_entry(&e->numbers, argument)->number = next++;
  FOR_BLOCKS(block, op_region(function, 0)) {
    size_t tag = block_tag_number(block);
    map_entry(&e->numbers, block)->number = tag ? tag : next++;
    for (size_t i = 0; block->prev && i < block->arg_count; i++)
      map_entry(&e->numbers, block_arg(block, i))->number = next++;
    FOR_OPS(op, block) {
      if (!has_name(e, op)) continue;
      size_t number = uncast_number(e, op) ? uncast_number(e, op)->number : next++;
      map_entry(&e->numbers, op_result(op, 0))->number = number;
    }
    if (block->last) number_detours(e, block->last, &next);
  }
}

static void emit_label(Exporter *e, const void *block_or_edge) {
  size_t number = map_find(&e->numbers, block_or_edge)->number;
  emit(e, number & TAGGED_BLOCK ? "\ntag%zu:\n" : "\n%zu:\n", number & ~TAGGED_BLOCK);
}

static void emit_phi(Exporter *e, Block *block, Value *argument) {
  emit(e, block->first_use ? "  %V = phi %T " : "  %V = freeze %T poison", argument, value_type(argument));
  FOR_USES(edge, block) {
    if (op_as_branch(use_owner(edge)) != &llvm_branch) continue; // which is reported where it stands
    Value *passed = values_at(branch_operands(use_owner(edge), use_successor_index(edge)), value_index(argument));
    emit(e, "%s[ %V, %B ]", edge == block->first_use ? "" : ", ", passed,
         map_has(&e->numbers, edge) ? (void *)edge : use_owner(edge)->block);
  }
  if (e->subprogram) emit_location(e, value_loc(argument));
  emit(e, "\n");
}

static void export_block(Exporter *e, Block *block) {
  if (block->prev || map_find(&e->numbers, block)->number & TAGGED_BLOCK) emit_label(e, block);
  for (size_t i = 0; block->prev && i < block->arg_count; i++) emit_phi(e, block, block_arg(block, i));
  for (Op *op = block->first; op && !e->failed; op = op->next) export_op(e, op);
  for (size_t i = 0; i < block_successor_count(block); i++) {
    const Use *edge = &op_successor_uses(block->last)[i];
    if (!map_has(&e->numbers, edge)) continue;
    emit_label(e, edge);
    emit(e, "  br label %B\n", edge->block);
  }
}

void export_body(Exporter *e, Op *function) {
  for (size_t i = e->writers.size ? COUNT(writers) : 0; i < COUNT(writers); i++)
    for (const OpDef *const *def = writers[i].ops; *def; def++) map_put(&e->writers, *def, (void *)&writers[i]);
  FOR_BLOCKS(block, op_region(function, 0)) export_block(e, block);
}
