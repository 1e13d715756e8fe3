// The ops that read and write buffers.
#include "dialect/memref/internal.h"
#include "interfaces/effects.h"

static bool verify_load(Op *op) {
  return check_index_count(op, op_operand_type(op, LOAD_MEMREF), op->operand_count - LOAD_INDICES);
}

static bool verify_store(Op *op) {
  return check_index_count(op, op_operand_type(op, STORE_MEMREF), op->operand_count - STORE_INDICES);
}

// store(v, cast(m)) -> store(v, m)
static FoldStatus fold_store(Fold *fold) { return fold_memref_casts_except(fold, op_operand(fold->op, STORE_VALUE)); }

#define ACCESS_ATTRS "{nontemporal: Bool? = false, alignment: Alignment?}"

const OpDef memref_load = {
    .name = "memref.load",
    .signature = "(memref: T @read, indices: index...) -> (result: ElementOf<T>)" ACCESS_ATTRS "where T: RankedMemRef",
    .format = "$memref `[` $indices `]` attr-dict `:` type($memref)",
    .verify = verify_load,
    .models = memref_access_models,
    .fold = fold_memref_casts,
};

const OpDef memref_store = {
    .name = "memref.store",
    .signature = "(value: ElementOf<T>, memref: T @write, indices: index...)" ACCESS_ATTRS "where T: RankedMemRef",
    .format = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)",
    .verify = verify_store,
    .models = memref_access_models,
    .fold = fold_store,
};

// copy(cast(a), cast(b)) -> copy(a, b), where the casts only forget
static FoldStatus fold_copy(Fold *fold) {
  FoldStatus status = FOLD_FAILED;
  FOR_VALUES(operand, op_operands(fold->op)) {
    Value *source = cast_refined_source(operand);
    if (!source || source == operand ||
        !type_shapes_compatible(value_type(source), op_operand_type(fold->op, 1 - operand_index)))
      continue;
    op_set_operand(fold->op, operand_index, source);
    status = FOLD_IN_PLACE;
  }
  return status;
}

static bool is_empty(Type *type) { return size_product(type_shape(type)) == 0; }

// copy(m, m), or a copy of no elements -> nothing
static bool erase_idle_copy(Rewriter *rewriter, Op *op) {
  return (op_operand(op, MEMREF_COPY_SOURCE) == op_operand(op, MEMREF_COPY_TARGET) ||
          is_empty(op_operand_type(op, MEMREF_COPY_SOURCE)) || is_empty(op_operand_type(op, MEMREF_COPY_TARGET))) &&
         rewriter_erase(rewriter, op);
}

const OpDef memref_copy = {
    .name = "memref.copy",
    .signature = "(source: MemRef @read, target: MemRef @write)",
    .format = "$source `,` $target attr-dict `:` type($source) `to` type($target)",
    .traits = SAME_SHAPE | SAME_ELEMENT_TYPE,
    .fold = fold_copy,
    .patterns = PATTERNS(erase_idle_copy),
};

// One of two keywords, as a flag that is set for the first.
static bool parse_choice(Parser *p, const char *yes, const char *no, Attr **flag) {
  *flag = attr_bool(p->context, parser_at(p, yes));
  return parse_accept(p, yes) || parse_accept(p, no) || parse_expected(p, "'%s' or '%s'", yes, no);
}

// access ::= value `[` values `]`
static bool parse_access(Parser *p, OperandNameVec *names) {
  vec_push(names, (OperandName){0});
  return parse_operand(p, &vec_last(names)) && parse_operands_in(p, "[", "]", names);
}

static bool resolve_access(Parser *p, OperandNames names, Type *type, ValueVec *values) {
  return type && resolve_operand(p, names.items[0], type, values) &&
         resolve_operands_as(p, (OperandNames){names.items + 1, names.size - 1}, type_index(p->context), values);
}

bool memref_parse_prefetch_hints(Parser *p, Attr **slots) {
  if (!parse_expect(p, ",") || !parse_choice(p, "write", "read", &slots[MEMREF_PREFETCH_IS_WRITE]) ||
      !parse_expect(p, ",") || !parse_expect(p, "locality") || !parse_expect(p, "<"))
    return false;
  slots[MEMREF_PREFETCH_LOCALITY_HINT] = parse_attr_of_type(p, type_i32(p->context));
  return slots[MEMREF_PREFETCH_LOCALITY_HINT] && parse_expect(p, ">") && parse_expect(p, ",") &&
         parse_choice(p, "data", "instr", &slots[MEMREF_PREFETCH_IS_DATA_CACHE]);
}

void memref_print_prefetch_hints(Printer *p, Attr *const *slots) {
  print(p, ", %s, locality<%ld>, %s", attr_bool_value(slots[MEMREF_PREFETCH_IS_WRITE]) ? "write" : "read",
        attr_int_value(slots[MEMREF_PREFETCH_LOCALITY_HINT]),
        attr_bool_value(slots[MEMREF_PREFETCH_IS_DATA_CACHE]) ? "data" : "instr");
}

// prefetch ::= access hints attr-dict `:` type
static bool parse_prefetch(Parser *p, ParsedOp *op) {
  LOCAL_VEC(OperandNameVec, names);
  return parse_access(p, &names) && memref_parse_prefetch_hints(p, op->attrs.items) && parse_attr_dict(p, op) &&
         resolve_access(p, names.span, parse_colon_type(p), &op->operands);
}

static void print_prefetch(Printer *p, Op *op) {
  print(p, " %V[%R]", op_operand(op, LOAD_MEMREF), op_group(op, LOAD_INDICES));
  memref_print_prefetch_hints(p, op->slots);
  print_attr_dict(p, op, ALL_SLOTS);
  print(p, " : %T", op_operand_type(op, LOAD_MEMREF));
}

const OpDef memref_prefetch = {
    .name = "memref.prefetch",
    .signature = "(memref: RankedMemRef @write, indices: index...)"
                 "{isWrite: Bool, localityHint: Locality, isDataCache: Bool}",
    .verify = verify_load,
    .models = memref_access_models,
    .parse = parse_prefetch,
    .print = print_prefetch,
    .fold = fold_memref_casts,
};

// The operands of `memref.dma_start` are three memrefs, each with its indices; the number of elements before the third;
// and perhaps a stride with the number of elements per stride.
enum { DMA_SOURCE, DMA_TARGET, DMA_TAG, DMA_MEMREFS };

// dma-start ::= access `,` access `,` value `,` access (`,` value `,` value)? attr-dict `:` type `,` type `,` type
static bool parse_dma_start(Parser *p, ParsedOp *op) {
  LOCAL_VEC(OperandNameVec, names);
  size_t starts[DMA_MEMREFS];
  for (size_t i = 0; i < DMA_MEMREFS; i++) {
    if (i == DMA_TAG) {
      vec_push(&names, (OperandName){0});
      if (!parse_operand(p, &vec_last(&names)) || !parse_expect(p, ",")) return false;
    }
    starts[i] = names.size;
    if (!parse_access(p, &names) || (i < DMA_TAG && !parse_expect(p, ","))) return false;
  }
  size_t required = names.size;
  if (parse_accept(p, ",") && !parse_operands(p, &names)) return false;
  if (names.size != required && names.size != required + 2)
    return parse_error_at(p, op->position, "a strided transfer needs a stride and a number of elements per stride");
  LOCAL_VEC(TypeVec, types);
  if (!parse_attr_dict(p, op) || !parse_expect(p, ":") || !parse_types(p, &types)) return false;
  if (types.size != DMA_MEMREFS)
    return parse_error_at(p, op->position, "expected the types of the source, the target and the tag");
  for (size_t i = 0; i < DMA_MEMREFS; i++) {
    OperandNames access = {names.items + starts[i], (i == DMA_TAG ? names.size : starts[i + 1]) - starts[i]};
    if (!resolve_access(p, access, types.items[i], &op->operands)) return false;
  }
  return true;
}

static void print_dma_start(Printer *p, Op *op) {
  Value *memrefs[DMA_MEMREFS];
  size_t end = 0;
  for (size_t i = 0; i < DMA_MEMREFS; i++) {
    if (i == DMA_TAG) print(p, ", %V", op_operand(op, end++));
    memrefs[i] = op_operand(op, end++);
    Values indices = values_slice(op_operands(op), end, type_rank(value_type(memrefs[i])));
    print(p, "%s %V[%R]", i ? "," : "", memrefs[i], indices);
    end += indices.size;
  }
  if (end < op->operand_count) print(p, ", %R", values_skip(op_operands(op), end));
  print_attr_dict(p, op, 0);
  print(p, " : %Y", values_array(memrefs, DMA_MEMREFS));
}

static bool verify_indices(Op *op, size_t start, size_t count) {
  if (start + count > op->operand_count) return op_error(op, "needs at least %zu operands", start + count);
  for (size_t i = start; i < start + count; i++)
    if (!type_is_index(op_operand_type(op, i)))
      return op_error(op, "operand #%zu must be an index, not %T", i, op_operand_type(op, i));
  return true;
}

static bool verify_dma_start(Op *op) {
  static const char *const nouns[] = {"source", "target", "tag"};
  size_t next = 0;
  for (size_t i = 0; i < DMA_MEMREFS; i++) {
    if (next >= op->operand_count || op_operand_type(op, next)->kind != TYPE_MEMREF)
      return op_error(op, "needs a ranked memref as operand #%zu, its %s", next, nouns[i]);
    size_t count = type_rank(op_operand_type(op, next)) + (i == DMA_TARGET);
    if (!verify_indices(op, next + 1, count)) return false;
    next += 1 + count;
  }
  size_t rest = op->operand_count - next;
  if (rest && rest != 2) return op_error(op, "needs %zu operands, or two more for a stride", next);
  return verify_indices(op, next, rest);
}

const OpDef memref_dma_start = {
    .name = "memref.dma_start",
    .signature = "(operands: Any...)",
    .verify = verify_dma_start,
    .parse = parse_dma_start,
    .print = print_dma_start,
    .fold = fold_memref_casts,
};

static bool verify_dma_wait(Op *op) {
  return check_index_count(op, op_operand_type(op, LOAD_MEMREF), op_group(op, LOAD_INDICES).size);
}

const OpDef memref_dma_wait = {
    .name = "memref.dma_wait",
    .signature = "(tagMemRef: RankedMemRef, tagIndices: index..., numElements: index)",
    .format = "$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)",
    .verify = verify_dma_wait,
    .fold = fold_memref_casts,
};

static bool verify_atomic_rmw(Op *op) {
  AtomicKind kind = attr_enum_value(op_attr(op, MEMREF_ATOMIC_RMW_KIND));
  Type *type = op_result_type(op, 0);
  return verify_store(op) && (atomic_kind_takes(kind, type) ||
                              op_error(op, "cannot apply '%s' to %T", enum_name(&memref_atomic_kinds, kind), type));
}

const OpDef memref_atomic_rmw = {
    .name = "memref.atomic_rmw",
    .signature = "(value: ElementOf<T>, memref: T @read @write, indices: index...) -> (result: ElementOf<T>)"
                 "{kind: AtomicKind} where T: RankedMemRef<SignlessInteger | Float>",
    .format = "$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)`"
              " `->` type($result)",
    .verify = verify_atomic_rmw,
    .fold = fold_store,
};

static bool verify_atomic_body(Op *op) {
  if (!values_types_equal(region_args(op_region(op, 0)), op_results(op)))
    return op_error(op, "needs a body with one argument, of type %T", op_result_type(op, 0));
  return true;
}

static bool verify_atomic_effects(Op *op) {
  FOR_OPS(inner, op_body(op, 0))
    if (!op_is_effect_free(inner)) return op_error(inner, "may have effects, which the body of '%O' must not", op);
  return true;
}

const OpDef memref_generic_atomic_rmw = {
    .name = "memref.generic_atomic_rmw",
    .signature = "(memref: T @read @write, indices: index...) -> (result: ElementOf<T>) [atomic_body: Block]"
                 "where T: RankedMemRef<SignlessInteger | Float>",
    .format = "$memref `[` $indices `]` `:` type($memref) $atomic_body attr-dict",
    .terminator = &memref_atomic_yield,
    .verify = verify_atomic_body,
    .verify_regions = verify_atomic_effects,
};

static bool verify_atomic_yield(Op *op) {
  return values_types_equal(op_operands(op), op_results(op_parent(op))) ||
         op_error(op, "yields %T, which is not the element type of the memref", op_operand_type(op, 0));
}

const OpDef memref_atomic_yield = {
    .name = "memref.atomic_yield",
    .signature = "(result: Any)",
    .format = "$result attr-dict `:` type($result)",
    .traits = PURE | TERMINATOR | RETURN_LIKE,
    .parents = OPS(&memref_generic_atomic_rmw),
    .verify = verify_atomic_yield,
};
