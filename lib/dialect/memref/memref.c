// The memref dialect, with the rules, checks and builders that its ops share.
#include "dialect/memref/internal.h"
#include "dialect/ub/ub.h"
#include "rewrite/build.h"

const EnumDef memref_atomic_kinds = {
    .cases = ENUM_CASES({"addf", ATOMIC_ADDF}, {"addi", ATOMIC_ADDI}, {"andi", ATOMIC_ANDI}, {"assign", ATOMIC_ASSIGN},
                        {"maximumf", ATOMIC_MAXIMUMF}, {"maxnumf", ATOMIC_MAXNUMF}, {"maxs", ATOMIC_MAXS},
                        {"maxu", ATOMIC_MAXU}, {"minimumf", ATOMIC_MINIMUMF}, {"minnumf", ATOMIC_MINNUMF},
                        {"mins", ATOMIC_MINS}, {"minu", ATOMIC_MINU}, {"mulf", ATOMIC_MULF}, {"muli", ATOMIC_MULI},
                        {"ori", ATOMIC_ORI}, {"xori", ATOMIC_XORI}),
};

bool atomic_kind_takes(AtomicKind kind, Type *type) {
  switch (kind) {
  case ATOMIC_ASSIGN: return true;
  case ATOMIC_ADDF:
  case ATOMIC_MULF:
  case ATOMIC_MAXIMUMF:
  case ATOMIC_MAXNUMF:
  case ATOMIC_MINIMUMF:
  case ATOMIC_MINNUMF: return type_is_float(type);
  default: return type_is_integer(type);
  }
}

bool memref_check_same_space(Op *op, Type *a, Type *b) {
  return type_memory_space(a) == type_memory_space(b) || op_error(op, "needs %T and %T in one memory space", a, b);
}

bool memref_check_identity(Op *op, Type *type) {
  return !type_has_rank(type) || memref_has_identity_layout(type) ||
         op_error(op, "needs %T to have the identity layout", type);
}

Value *memref_build_alloc(Rewriter *rewriter, const OpDef *def, Type *type, Values sizes, Attr *alignment) {
  return build_value(rewriter, def, .operands = sizes, .types = TYPES(type), .attrs = ATTRS(alignment),
                     .segments = INTS(sizes.size, 0));
}

Value *memref_build_load(Rewriter *rewriter, Value *memref, Values indices) {
  LOCAL_VEC(ValueVec, operands);
  vec_push(&operands, memref);
  values_append(&operands, indices);
  return build_value(rewriter, &memref_load, .operands = values_of(operands));
}

Op *memref_build_store(Rewriter *rewriter, Value *value, Value *memref, Values indices) {
  LOCAL_VEC(ValueVec, operands);
  values_append(&operands, VALUES(value, memref));
  values_append(&operands, indices);
  return build(rewriter, &memref_store, .operands = values_of(operands));
}

static bool is_strided(Type *type) {
  if (type->kind != TYPE_MEMREF) return false;
  if (!type_layout(type) || type_layout(type)->kind == ATTR_STRIDED) return true;
  LOCAL_LAYOUT(layout, type);
  return layout.is_strided;
}

static bool is_flat(Type *type) { return type->kind == TYPE_MEMREF && type_rank(type) == 1; }
static bool is_static(Type *type) { return type->kind == TYPE_MEMREF && type_has_static_shape(type); }
static bool is_alignment(Attr *attr) { return attr_int_value(attr) > 0 && wide_popcount(attr_wide_value(attr)) == 1; }
static bool is_locality(Attr *attr) { return attr_int_value(attr) >= 0 && attr_int_value(attr) <= 3; }

// initializer ::= type (`=` (`uninitialized` | elements without their type))?
static bool parse_initializer(Parser *p, UNUSED ParsedOp *op, ParseArg *args) {
  const char *position = parser_position(p);
  Type *type = parse_type(p);
  if (!type) return false;
  if (!is_static(type)) return parse_error_at(p, position, "a global needs a memref of static shape, not %T", type);
  *args[0].attr = attr_of_type(type);
  if (!parse_accept(p, "=")) return true;
  position = parser_position(p);
  Attr *value = parse_accept(p, "uninitialized")
                    ? attr_unit(p->context)
                    : parse_attr_of_type(p, type_tensor(type_shape(type), type_element(type), NULL));
  *args[1].attr = value;
  return value && (value->kind == ATTR_UNIT || attr_has_elements(value) ||
                   parse_error_at(p, position, "a global starts as 'uninitialized' or as elements, not as %T", value));
}

static void print_initializer(Printer *p, UNUSED Op *op, const PrintArg *args) {
  print_type(p, attr_type_value(args[0].attr));
  if (!args[1].attr) return;
  print_text(p, " = ");
  if (args[1].attr->kind == ATTR_UNIT)
    print_text(p, "uninitialized");
  else
    print_attr_without_type(p, args[1].attr);
}

const DialectDef memref_dialect = {
    .name = "memref",
    .ops = MEMREF_OPS,
    .dependencies = DIALECTS(&arith_dialect, &ub_dialect),
    .type_rules = (const TypeRule[]){{"StridedMemRef", .accepts = is_strided},
                                     {"FlatMemRef", .accepts = is_flat},
                                     {"StaticMemRef", .accepts = is_static},
                                     {0}},
    .attr_rules =
        (const AttrRule[]){
            {"AtomicKind", .enumeration = &memref_atomic_kinds, .type = type_i64},
            {"Alignment", is_alignment, .type = type_i64, .kind = ATTR_INTEGER, .syntax = SYNTAX_UNTYPED},
            {"Locality", is_locality, .type = type_i32, .kind = ATTR_INTEGER, .syntax = SYNTAX_UNTYPED},
            {0}},
    .directives = (const Directive[]){MIXED_LIST_DIRECTIVES,
                                      {"Initializer", .parse = parse_initializer, .print = print_initializer},
                                      {0}},
    .materialize = arith_materialize,
    .can_inline = inline_freely,
};
