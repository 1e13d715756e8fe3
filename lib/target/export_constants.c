// Constants: attributes, addresses, and the initializers of globals, which become one constant expression each.
#include "ir/walk.h"
#include "target/exporter.h"

// The most operators in an expression, where an operand that is shared is written each time.
enum { OPERATOR_LIMIT = 1 << 16 };

typedef struct Constant {
  Type *type;
  Attr *attr;              // a number, string, array or elements; or undef, poison or zero
  uint64_t first;          // of the elements or characters, the one that it starts with
  Op *op;                  // without an attribute: an address, or an expression whose operands are `parts`
  struct Constant **parts; // without an op: the members that differ from those of the attribute, else NULL
  size_t operator_count;
} Constant;

static bool is_sequence(Type *type) { return llvm_is_array(type) || type_is_vector(type); }

static uint64_t member_count(Type *type) {
  if (llvm_is_struct(type)) return llvm_struct_members(type).size;
  return llvm_is_array(type) ? llvm_array_size(type) : type_is_vector(type) ? (uint64_t)type_element_count(type) : 0;
}

static uint64_t scalar_count(Type *type) {
  uint64_t count = 1;
  for (; is_sequence(type); type = type_element(type))
    if (__builtin_mul_overflow(count, member_count(type), &count)) return UINT64_MAX;
  return count;
}

static bool is_marker(Attr *attr) {
  return attr->def == &llvm_undef_attr || attr->def == &llvm_poison_attr || attr->def == &llvm_zero_attr;
}

static Constant member_of(const Constant *whole, uint64_t index) {
  if (whole->parts && whole->parts[index]) return *whole->parts[index];
  Type *type = is_sequence(whole->type) ? type_element(whole->type) : llvm_member_type(whole->type, (int64_t)index);
  if (whole->attr->kind == ATTR_ARRAY) return (Constant){type, .attr = attr_items(whole->attr).items[index]};
  uint64_t size = is_sequence(whole->type) ? scalar_count(type) : 1;
  return (Constant){type, whole->attr, .first = whole->first + index * size};
}

// Numbers

static void write_hex(Buffer *out, uint64_t bits, size_t byte_count) {
  uint64_t swapped = __builtin_bswap64(bits);
  buffer_hex(out, (char *)(&swapped + 1) - byte_count, byte_count);
}

// A float is written as the double of the same value, or of the same payload.
static uint64_t bits_as_double(Float value) {
  uint64_t bits = (uint64_t)value.bits;
  if (value.kind == FLOAT_F64) return bits;
  if (float_is_nan(value)) return bits >> 31 << 63 | 0x7FFULL << 52 | (bits & 0x7FFFFF) << 29;
  return (uint64_t)float_convert(value, FLOAT_F64, ROUND_NEAREST_EVEN, NULL).bits;
}

static void write_float(Buffer *out, Float value) {
  uint64_t low = (uint64_t)value.bits, high = (uint64_t)(value.bits >> 64);
  switch (value.kind) {
  case FLOAT_F16:
    buffer_text(out, "0xH");
    write_hex(out, low, 2);
    break;
  case FLOAT_BF16:
    buffer_text(out, "0xR");
    write_hex(out, low, 2);
    break;
  case FLOAT_F80:
    buffer_text(out, "0xK");
    write_hex(out, high, 2);
    write_hex(out, low, 8);
    break;
  case FLOAT_F128:
    buffer_text(out, "0xL");
    write_hex(out, low, 8);
    write_hex(out, high, 8);
    break;
  default:
    low = bits_as_double(value);
    if (low << 28) // decimal is slow, and only worth it for short numbers
    {
      buffer_text(out, "0x");
      write_hex(out, low, 8);
    } else
      float_print(out, (Float){low, FLOAT_F64});
  }
}

// Writes the bits of a number of type `from` as one of type `to`.
static void write_number(Exporter *e, Buffer *out, Arena *arena, Wide bits, Type *from, Type *to) {
  if (type_is_float(to) && type_is_float(from)) {
    Float value = float_from_bits(type_float_kind(from), bits);
    write_float(out, from == to ? value : float_convert(value, type_float_kind(to), ROUND_NEAREST_EVEN, NULL));
  } else if (type_is_bool(to)) {
    buffer_text(out, wide_to_uint(bits) & 1 ? "true" : "false");
  } else if (type_is_integer(to)) {
    wide_print(out, wide_resize(arena, bits, type_width(to), bits.width > 1 && type_signedness(from) != UNSIGNED),
               true);
  } else {
    export_fail(e, "a number of type %T is no %T", from, to);
  }
}

// The type of the numbers of some elements. A complex element is two of them.
static Type *number_type(Attr *elements) {
  Type *element = type_element(elements_type(elements));
  return element->kind == TYPE_COMPLEX ? type_element(element) : element;
}

static bool has_complex_elements(Attr *attr) {
  return attr_has_elements(attr) && type_element(elements_type(attr))->kind == TYPE_COMPLEX;
}

static void write_from_resource(Exporter *e, Buffer *out, Arena *arena, const Constant *c) {
  Type *number = number_type(c->attr);
  const Blob *blob = &attr_resource(c->attr)->blob;
  size_t size = type_is_number(number) ? dense_element_size(number) : 0;
  if (!size || !blob->data || blob->size / size >> has_complex_elements(c->attr) != elements_count(c->attr))
    export_fail(e, "the resource '%S' lacks the data for %T", attr_resource(c->attr)->name, elements_type(c->attr));
  else
    write_number(e, out, arena,
                 wide_from_bytes(arena, type_width(number), (const char *)blob->data + c->first * size, size), number,
                 c->type);
}

static void write_scalar(Exporter *e, Buffer *out, const Constant *c) {
  LOCAL_ARENA(arena);
  Attr *attr = c->attr;
  if (attr->kind == ATTR_INTEGER || attr->kind == ATTR_FLOAT) {
    Wide bits = attr->kind == ATTR_FLOAT ? float_bits(&arena, attr_float_value(attr)) : attr_wide_value(attr);
    write_number(e, out, &arena, bits, attr_type(attr), c->type);
  } else if (attr->kind == ATTR_DENSE) {
    write_number(e, out, &arena, dense_wide(&arena, attr, c->first), number_type(attr), c->type);
  } else if (attr->kind == ATTR_DENSE_RESOURCE) {
    write_from_resource(e, out, &arena, c);
  } else if (attr->kind == ATTR_STRING) {
    buffer_int(out, (int8_t)attr_str(attr).data[c->first]);
  } else if (attr_is_flat_symbol_ref(attr) && llvm_is_ptr(c->type)) {
    write_to(e, out, "%N", attr);
  } else {
    export_fail(e, "%T is no constant of type %T", attr, c->type);
  }
}

// Aggregates

static void write_constant(Exporter *e, Buffer *out, const Constant *c);

static void write_typed(Exporter *e, Buffer *out, Constant c) {
  write_to(e, out, "%T ", c.type);
  if (export_descend(e)) write_constant(e, out, &c);
  e->depth--;
}

static void write_complex(Exporter *e, Buffer *out, const Constant *c) {
  Types parts = llvm_struct_members(c->type);
  bool is_pair = parts.size == 2 && type_is_number(parts.items[0]) && type_is_number(parts.items[1]);
  if (!is_pair || c->first >= elements_count(c->attr)) {
    export_fail(e, "its value does not give the members of %T", c->type);
    return;
  }
  buffer_text(out, llvm_struct_is_packed(c->type) ? "<{ " : "{ ");
  FOR_EACH(part, parts) {
    write_to(e, out, part_index ? ", %T " : "%T ", part);
    write_scalar(e, out, &(Constant){part, c->attr, .first = 2 * c->first + part_index});
  }
  buffer_text(out, llvm_struct_is_packed(c->type) ? " }>" : " }");
}

bool is_all_zero_bits(Attr *attr) {
  if (attr->kind != ATTR_DENSE || !attr_is_splat(attr)) return false;
  Str raw = dense_raw(attr);
  while (raw.size && !*raw.data) raw = str_skip(raw, 1);
  return !raw.size;
}

// Whether the attribute has a value for each member.
static bool covers(const Constant *c) {
  if (c->attr->kind == ATTR_ARRAY) return attr_items(c->attr).size == member_count(c->type);
  if (c->attr->kind == ATTR_STRING) return c->attr->data_size == scalar_count(c->type) && c->parts;
  if (is_marker(c->attr) || attr_is_splat(c->attr) || !attr_has_elements(c->attr))
    return is_sequence(c->type) ? scalar_count(c->type) <= EXPANSION_LIMIT : is_marker(c->attr);
  return is_sequence(c->type) && c->first + scalar_count(c->type) <= elements_count(c->attr);
}

static void write_members(Exporter *e, Buffer *out, const Constant *c) {
  if (!covers(c))
    export_fail(e, "its value does not give the members of %T, or they are over %d", c->type, EXPANSION_LIMIT);
  bool is_struct = llvm_is_struct(c->type), is_packed = is_struct && llvm_struct_is_packed(c->type);
  buffer_text(out, is_packed ? "<{ " : is_struct ? "{ " : llvm_is_array(c->type) ? "[" : "<");
  bool repeats = !is_struct && !c->parts && attr_is_splat(c->attr); // so the text of the first member is copied
  size_t start = out->size, length = 0;
  for (uint64_t i = 0, count = member_count(c->type); i < count && !e->failed; i++) {
    if (i) buffer_text(out, ", ");
    if (i && repeats) {
      char *copy = buffer_extend(out, length);
      memcpy(copy, out->data + start, length);
    } else {
      write_typed(e, out, member_of(c, i));
      length = out->size - start;
    }
  }
  buffer_text(out, is_packed ? " }>" : is_struct ? " }" : llvm_is_array(c->type) ? "]" : ">");
}

static void write_attr(Exporter *e, Buffer *out, const Constant *c) {
  Attr *attr = c->attr;
  bool is_whole = is_sequence(c->type) || llvm_is_struct(c->type);
  if (attr->def == &llvm_zero_attr || (is_whole && (is_all_zero_bits(attr) || !member_count(c->type)))) {
    buffer_text(out, llvm_is_ptr(c->type) ? "null" : type_is_integer(c->type) ? "0" : "zeroinitializer");
  } else if (is_marker(attr)) {
    buffer_text(out, attr->def == &llvm_undef_attr ? "undef" : "poison");
  } else if (llvm_is_struct(c->type) && has_complex_elements(attr)) {
    write_complex(e, out, c);
  } else if (!is_whole && attr_has_elements(attr) && (has_complex_elements(attr) || !elements_count(attr))) {
    export_fail(e, "%T is no constant of type %T", attr, c->type);
  } else if (!is_whole) {
    write_scalar(e, out, c);
  } else if (attr->kind == ATTR_STRING) {
    write_to(e, out, "c%Q", attr);
  } else if (type_is_vector(c->type) &&
             (attr_is_splat(attr) || attr->kind == ATTR_FLOAT || attr->kind == ATTR_INTEGER)) {
    buffer_text(out, "splat (");
    write_typed(e, out, member_of(c, 0));
    buffer_char(out, ')');
  } else {
    write_members(e, out, c);
  }
}

// Addresses and expressions

static void write_block_address(Exporter *e, Buffer *out, Op *op) {
  Attr *name = record_field(op_attr(op, LLVM_CONSTANT_VALUE), "function");
  Op *function = llvm_resolve(&e->symbols, op, name);
  FOR_NESTED(inner, function) {
    if (op_is(inner, &llvm_blocktag) && llvm_block_tag(inner) == llvm_block_tag(op))
      write_to(e, out, "blockaddress(%N, %%tag%zu)", name, block_tag_number(inner->block) & ~TAGGED_BLOCK);
  }
}

static void write_gep_expression(Exporter *e, Buffer *out, const Constant *c) {
  Attr *indices = op_attr(c->op, LLVM_GETELEMENTPTR_RAW_CONSTANT_INDICES);
  bool is_inbounds = (llvm_number(c->op, LLVM_GETELEMENTPTR_NO_WRAP_FLAGS) & LLVM_GEP_INBOUNDS) == LLVM_GEP_INBOUNDS;
  write_to(e, out, "getelementptr %s(%T, ", is_inbounds ? "inbounds " : "",
           attr_type_value(op_attr(c->op, LLVM_GETELEMENTPTR_ELEM_TYPE)));
  write_typed(e, out, *c->parts[0]);
  for (size_t i = 0, next = 1; i < attr_array_size(indices); i++) {
    bool is_static = attr_i32s(indices)[i] != LLVM_DYNAMIC_INDEX;
    buffer_format(out, is_static ? ", i32 %d" : ", ", attr_i32s(indices)[i]);
    if (!is_static) write_typed(e, out, *c->parts[next++]);
  }
  buffer_char(out, ')');
}

static void write_expression(Exporter *e, Buffer *out, const Constant *c) {
  Op *op = c->op;
  if (op_is(op, &llvm_addressof) || op_is(op, &llvm_dso_local_equivalent)) {
    write_to(e, out, op_is(op, &llvm_addressof) ? "%N" : "dso_local_equivalent %N", op_attr(op, LLVM_SYMBOL));
  } else if (op_is(op, &llvm_blockaddress)) {
    write_block_address(e, out, op);
  } else if (op_is(op, &llvm_none)) {
    buffer_text(out, "none");
  } else if (op_is(op, &llvm_getelementptr)) {
    write_gep_expression(e, out, c);
  } else {
    buffer_format(out, "%S (", str_skip(op_name(op), strlen("llvm.")));
    for (size_t i = 0; i < op->operand_count; i++) {
      buffer_text(out, i ? ", " : "");
      write_typed(e, out, *c->parts[i]);
    }
    write_to(e, out, op->operand_count == 1 ? " to %T)" : ")", c->type);
  }
}

static void write_constant(Exporter *e, Buffer *out, const Constant *c) {
  (c->op ? write_expression : c->parts ? write_members : write_attr)(e, out, c);
}

// Of two entries for one place, the first counts.
static Attr *sparse_to_dense(Attr *sparse) {
  Type *type = elements_type(sparse);
  Attr *indices = sparse_indices(sparse), *values = sparse_values(sparse);
  size_t size = dense_element_size(type_element(type)), parts = 1 + has_complex_elements(sparse);
  size_t entries = attr_is_splat(indices) || !type_rank(type) ? MIN(elements_count(values), 1) : elements_count(values);
  LOCAL_BUFFER(data);
  LOCAL_BUFFER(element);
  buffer_repeat(&data, 0, elements_count(sparse) * size);
  for (size_t entry = entries; size && entry--;) {
    LOCAL_ARENA(arena);
    size_t position = 0;
    FOR_EACH(extent, type_shape(type))
      position = position * (size_t)extent + (size_t)dense_int(indices, entry * type_rank(type) + extent_index);
    element.size = 0;
    for (size_t part = 0; part < parts; part++)
      dense_append_wide(&element, dense_wide(&arena, values, entry * parts + part));
    memcpy(data.data + position * size, element.data, size);
  }
  return dense_from_unpacked(type, data.data, elements_count(sparse));
}

// Sparse numbers as dense ones, each of which is then found in constant time. Any other attribute, or NULL, as it is.
static Attr *without_gaps(Exporter *e, Attr *attr) {
  if (!attr_is(attr, ATTR_SPARSE) || sparse_values(attr)->kind != ATTR_DENSE ||
      type_element(elements_type(sparse_values(attr))) != type_element(elements_type(attr)))
    return attr;
  if (elements_count(attr) <= EXPANSION_LIMIT) return sparse_to_dense(attr);
  export_fail(e, "its value has over %d elements", EXPANSION_LIMIT);
  return attr;
}

static Constant constant_from(Exporter *e, Op *op) {
  bool has_attr = op_is(op, &llvm_constant) || op_def(op)->data;
  Attr *attr = !has_attr          ? NULL
               : op_def(op)->data ? attr_enum(op_context(op), op_def(op)->data, 0)
                                  : op_attr(op, LLVM_CONSTANT_VALUE);
  return (Constant){op_result_type(op, 0), without_gaps(e, attr), .op = has_attr ? NULL : op};
}

void write_inline_constant(Exporter *e, Buffer *out, Op *op) {
  if (!llvm_owns(op)) return; // which is reported where it stands
  Constant constant = constant_from(e, op);
  write_constant(e, out, &constant);
}

void write_attr_constant(Exporter *e, Buffer *out, Attr *value, Type *type) {
  write_constant(e, out, &(Constant){type, .attr = without_gaps(e, value)});
}

// Initializers

static Constant *keep(Exporter *e, Constant c) { return arena_copy(&e->arena, &c, sizeof c); }

// `whole` with `value` at `position`. If nothing else sees `whole`, its list of members is reused.
static Constant *inserted(Exporter *e, Constant whole, bool is_shared, Ints position, Constant *value) {
  if (!position.size) return value;
  uint64_t count = member_count(whole.type), index = (uint64_t)*position.items;
  Constant **old = whole.parts;
  whole.parts = &value; // to ask as for a list
  if (whole.op || index >= count || !covers(&whole)) export_fail(e, "it inserts into what has no list of members");
  whole.parts = old;
  if (export_descend(e)) {
    Constant *member =
        inserted(e, member_of(&whole, index), true, (Ints){position.items + 1, position.size - 1}, value);
    if (!old || is_shared)
      whole.parts =
          old ? arena_copy(&e->arena, (void *)old, count * sizeof *old) : ARENA_NEW(&e->arena, Constant *, count);
    whole.parts[index] = member;
  }
  e->depth--;
  return keep(e, whole);
}

static Constant *extracted(Exporter *e, Constant whole, Ints position) {
  FOR_EACH(index, position) {
    if (whole.op || (uint64_t)index >= member_count(whole.type) || !(whole.parts || covers(&whole))) return NULL;
    whole = member_of(&whole, (uint64_t)index);
  }
  return keep(e, whole);
}

// The number that a constant is, at its own type; or NULL.
static Attr *number_of(const Constant *c) {
  if (!c->attr || !type_is_number(c->type)) return NULL;
  Attr *attr = attr_is_dense(c->attr) ? elements_at(c->attr, c->first) : c->attr;
  return llvm_number_as(attr, c->type);
}

static bool is_expression(Op *op) {
  static const OpDef *const defs[] = {&llvm_getelementptr, &llvm_add,     &llvm_sub,
                                      &llvm_xor,           &llvm_trunc,   &llvm_ptrtoint,
                                      &llvm_inttoptr,      &llvm_bitcast, &llvm_addrspacecast};
  for (size_t i = 0; i < COUNT(defs); i++)
    if (op_is(op, defs[i])) return true;
  return false;
}

// NULL if the op gives no constant.
static Constant *evaluate(Exporter *e, Op *op, Constant **operands) {
  if (!llvm_owns(op) || op->result_count != 1) return NULL;
  if (is_inline_constant(op)) return keep(e, constant_from(e, op));
  bool is_insertion = op_is(op, &llvm_insertvalue) || op_is(op, &llvm_insertelement);
  bool on_vector = op_is(op, &llvm_insertelement) || op_is(op, &llvm_extractelement);
  if (is_insertion || on_vector || op_is(op, &llvm_extractvalue)) {
    Attr *lane = on_vector ? number_of(operands[op->operand_count - 1]) : NULL;
    if (on_vector && !lane) return NULL;
    int64_t index = lane ? attr_int_value(lane) : 0;
    Ints position = lane ? (Ints){&index, 1} : attr_i64s(op_attr(op, LLVM_POSITION));
    if (!is_insertion) return extracted(e, *operands[LLVM_CONTAINER], position);
    Op *source = value_op(op_operand(op, LLVM_CONTAINER));
    bool is_shared = !op_is(source, op_def(op)) || !value_has_one_use(op_result(source, 0)) || !position.size;
    return inserted(e, *operands[LLVM_CONTAINER], is_shared, position, operands[LLVM_INSERTED]);
  }
  LOCAL_VEC(AttrVec, numbers);
  for (size_t i = 0; i < op->operand_count; i++) vec_push(&numbers, number_of(operands[i]));
  Attr *number = llvm_calculate(op, numbers.items);
  if (number) return keep(e, (Constant){op_result_type(op, 0), .attr = number});
  Constant expression = {op_result_type(op, 0), .op = op, .parts = operands, .operator_count = 1};
  for (size_t i = 0; i < op->operand_count; i++) expression.operator_count += operands[i]->operator_count;
  if (expression.operator_count > OPERATOR_LIMIT)
    export_fail(e, "its expression has over %d operators", OPERATOR_LIMIT);
  return is_expression(op) ? keep(e, expression) : NULL;
}

void write_initializer(Exporter *e, Buffer *out, Block *body) {
  LOCAL_MAP(constants);
  Op *owner = e->op;
  for (e->op = body->first; e->op != body->last && !e->failed; e->op = e->op->next) {
    Constant **operands = ARENA_NEW(&e->arena, Constant *, e->op->operand_count);
    FOR_VALUES(operand, op_operands(e->op)) operands[operand_index] = map_get(&constants, operand);
    Constant *result = evaluate(e, e->op, operands);
    result ? map_put(&constants, op_result(e->op, 0), result) : export_fail(e, "it is no constant expression");
  }
  e->op = owner;
  if (e->failed) return;
  Constant *result = map_get(&constants, op_operand(body->last, 0));
  write_typed(e, out, *result);
}
