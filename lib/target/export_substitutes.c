// Functions that stand in for what the reading LLVM lacks, or what its back end for this processor fails on. Each is
// defined once, is internal, and is always inlined. The module as it is, for LLVM 22, has none.
#include "target/exporter.h"

// The releases that brought an intrinsic or an instruction.
enum { SINCE_ATAN2 = 20, SINCE_SINCOS = 20, SINCE_STEPVECTOR = 20, SINCE_ATOMIC_EXTREMES = 21 };

// One function that is being written.
typedef struct Substitute {
  Exporter *e;
  Attr *name;
  Buffer text;
} Substitute;

#define put(s, ...) write_to((s)->e, &(s)->text, __VA_ARGS__)

// Names it after its job and its first parameter, `%a0`. Returns false if it is defined already.
static bool begin(Substitute *s, const char *job, Type *result, Types inputs) {
  LOCAL_BUFFER(name);
  buffer_format(&name, "mlirc.%s.", job);
  write_mangled(s->e, &name, inputs.items[0]);
  buffer_char(&name, '.');
  write_mangled(s->e, &name, result);
  s->name = attr_string(s->e->context, buffer_view(&name));
  if (!map_add(&s->e->declared, s->name)) return false;
  put(s, "define internal %T %N(", result, s->name);
  FOR_EACH(input, inputs) put(s, input_index ? ", %T %%a%zu" : "%T %%a%zu", input, input_index);
  put(s, ") alwaysinline {\nentry:\n");
  return true;
}

// Returns `%result` from it, and gives its name.
static Attr *end(Substitute *s, Type *result) {
  put(s, "  ret %T %%result\n}\n", result);
  buffer_str(&s->e->declarations, buffer_view(&s->text));
  buffer_free(&s->text);
  return s->name;
}

// Scalars

// A function of one or two numbers of a type.
typedef struct Operation {
  const char *name;
  size_t arity;
  Attr *(*define)(Exporter *e, const struct Operation *operation, Type *type);
} Operation;

// NaN if either is; and of two zeros, the negative one is the lesser.
static Attr *define_extreme(Exporter *e, const Operation *operation, Type *type) {
  Substitute s = {.e = e};
  if (!begin(&s, operation->name, type, TYPES(type, type))) return s.name;
  bool is_maximum = !strcmp(operation->name, "maximum");
  Type *bits = type_int(e->context, type_width(type));
  put(&s, "  %%b0 = bitcast %T %%a0 to %T\n  %%b1 = bitcast %T %%a1 to %T\n", type, bits, type, bits);
  put(&s, "  %%merged = %s %T %%b0, %%b1\n", is_maximum ? "and" : "or", bits);
  put(&s, "  %%tie = bitcast %T %%merged to %T\n", bits, type);
  put(&s, "  %%wins = fcmp %s %T %%a0, %%a1\n", is_maximum ? "ogt" : "olt", type);
  put(&s, "  %%winner = select i1 %%wins, %T %%a0, %T %%a1\n", type, type);
  put(&s, "  %%ties = fcmp oeq %T %%a0, %%a1\n", type);
  put(&s, "  %%number = select i1 %%ties, %T %%tie, %T %%winner\n", type, type);
  put(&s, "  %%unordered = fcmp uno %T %%a0, %%a1\n  %%nan = fadd %T %%a0, %%a1\n", type, type);
  put(&s, "  %%result = select i1 %%unordered, %T %%nan, %T %%number\n", type, type);
  return end(&s, type);
}

static Attr *declare_libm(Exporter *e, const Operation *operation, Type *type) {
  static const char suffixes[FLOAT_KIND_COUNT][5] = {[FLOAT_F32] = "f", [FLOAT_F80] = "l", [FLOAT_F128] = "f128"};
  const char *text = arena_format(&e->arena, "%s%s", operation->name, suffixes[type_float_kind(type)]);
  Attr *name = attr_string(e->context, str(text));
  if (needs_declaration(e, name))
    write_to(e, &e->declarations, operation->arity == 1 ? "declare %T %N(%T)\n" : "declare %T %N(%T, %T)\n", type, name,
             type, type);
  return name;
}

// Floats of 16 bits are computed as f32.
static Attr *define_libm_call(Exporter *e, const Operation *operation, Type *type) {
  Substitute s = {.e = e};
  if (!begin(&s, operation->name, type, (Types){(Type *[]){type, type}, operation->arity})) return s.name;
  Type *wide = type_width(type) < 32 ? type_float(e->context, FLOAT_F32) : type;
  for (size_t i = 0; i < operation->arity; i++)
    put(&s, "  %%w%zu = %s %T %%a%zu to %T\n", i, wide == type ? "bitcast" : "fpext", type, i, wide);
  put(&s, "  %%value = call %T %N(", wide, declare_libm(e, operation, wide));
  for (size_t i = 0; i < operation->arity; i++) put(&s, i ? ", %T %%w%zu" : "%T %%w%zu", wide, i);
  put(&s, ")\n  %%result = %s %T %%value to %T\n", wide == type ? "bitcast" : "fptrunc", wide, type);
  return end(&s, type);
}

static const Operation maximum = {"maximum", 2, define_extreme}, minimum = {"minimum", 2, define_extreme};

// Vectors

static size_t lane_count(Exporter *e, Type *vector) {
  if (type_is_scalable(vector)) export_fail(e, "LLVM %u cannot do this on %T", e->options.llvm_version, vector);
  return (size_t)type_element_count(vector);
}

static Attr *define_by_lanes(Exporter *e, const Operation *operation, Type *type, Type *result) {
  Type *element = type_element_or_self(type);
  Attr *scalar = operation->define(e, operation, element);
  Substitute s = {.e = e};
  if (type == element) return scalar;
  if (!begin(&s, operation->name, result, (Types){(Type *[]){type, type}, operation->arity})) return s.name;
  put(&s, "  br label %%lane\nlane:\n  %%i = phi i64 [ 0, %%entry ], [ %%next, %%lane ]\n");
  put(&s, "  %%done = phi %T [ poison, %%entry ], [ %%result, %%lane ]\n", result);
  for (size_t i = 0; i < operation->arity; i++) put(&s, "  %%x%zu = extractelement %T %%a%zu, i64 %%i\n", i, type, i);
  put(&s, "  %%y = call %T %N(", type_element(result), scalar);
  for (size_t i = 0; i < operation->arity; i++) put(&s, i ? ", %T %%x%zu" : "%T %%x%zu", element, i);
  put(&s, ")\n  %%result = insertelement %T %%done, %T %%y, i64 %%i\n", result, type_element(result));
  put(&s, "  %%next = add i64 %%i, 1\n  %%more = icmp ult i64 %%next, %zu\n", lane_count(e, type));
  put(&s, "  br i1 %%more, label %%lane, label %%exit\nexit:\n");
  return end(&s, result);
}

static Attr *define_reduction(Exporter *e, const Operation *operation, Type *type) {
  Type *element = type_element(type);
  Substitute s = {.e = e};
  if (!begin(&s, operation->name, element, TYPES(type))) return s.name;
  size_t count = lane_count(e, type);
  put(&s, "  %%r0 = extractelement %T %%a0, i64 0\n", type);
  for (size_t i = 1; i < count; i++) {
    put(&s, "  %%x%zu = extractelement %T %%a0, i64 %zu\n", i, type, i);
    put(&s, "  %%r%zu = call %T %N(%T %%r%zu, %T %%x%zu)\n", i, element, operation->define(e, operation, element),
        element, i - 1, element, i);
  }
  put(&s, "  %%result = bitcast %T %%r%zu to %T\n", element, count - 1, element);
  return end(&s, element);
}

// Intrinsics

static Attr *define_sincos(Exporter *e, Type *type, Type *pair) {
  static const Operation parts[] = {{"sin", 1, define_libm_call}, {"cos", 1, define_libm_call}};
  Substitute s = {.e = e};
  if (!begin(&s, "sincos", pair, TYPES(type))) return s.name;
  for (size_t i = 0; i < COUNT(parts); i++)
    put(&s, "  %%%s = call %T %N(%T %%a0)\n", parts[i].name, type, define_by_lanes(e, &parts[i], type, type), type);
  put(&s, "  %%first = insertvalue %T poison, %T %%sin, 0\n", pair, type);
  put(&s, "  %%result = insertvalue %T %%first, %T %%cos, 1\n", pair, type);
  return end(&s, pair);
}

// Whether the back end may have the faults of LLVM 19. Those of 20 and 21 are taken to.
static bool has_old_back_end(const Exporter *e) {
  return e->options.host_triple && e->options.llvm_version < LLVM_VERSION;
}

// LLVM cannot select `maximum` and `minimum` on floats wider than f64. An old one gets vectors of halves wrong.
static bool lacks_extremes(const Exporter *e, Type *type) {
  unsigned width = type_width(type_element_or_self(type));
  return (e->options.host_triple && width > 64) || (has_old_back_end(e) && width == 16);
}

Attr *substitute_intrinsic(Exporter *e, Op *op) {
  static const Operation arc_tangent = {"atan2", 2, define_libm_call};
  Type *type = op->operand_count ? op_operand_type(op, 0) : NULL;
  if (!type || !type_is_float(type_element_or_self(type))) return NULL;
  unsigned version = e->options.llvm_version;
  if (op_is(op, &llvm_intr_atan2) && version < SINCE_ATAN2) return define_by_lanes(e, &arc_tangent, type, type);
  // LLVM 22 has `sincos`, but its optimizer crashes on the cost of one on vectors.
  bool lacks_sincos = version < SINCE_SINCOS || (is_x86_host(e) && type_is_vector(type));
  if (op_is(op, &llvm_intr_sincos) && lacks_sincos) return define_sincos(e, type, op_result_type(op, 0));
  if (!lacks_extremes(e, type)) return NULL;
  if (op_is(op, &llvm_intr_maximum)) return define_by_lanes(e, &maximum, type, type);
  if (op_is(op, &llvm_intr_minimum)) return define_by_lanes(e, &minimum, type, type);
  if (op_is(op, &llvm_intr_vector_reduce_fmaximum)) return define_reduction(e, &maximum, type);
  return op_is(op, &llvm_intr_vector_reduce_fminimum) ? define_reduction(e, &minimum, type) : NULL;
}

bool is_experimental_intrinsic(const Exporter *e, const Op *op) {
  return op_is(op, &llvm_intr_stepvector) && e->options.llvm_version < SINCE_STEPVECTOR;
}

// Instructions

// By its bits: the back end for x86 takes a vector of bf16 for one of f32, whatever it is extended to.
static Attr *define_bf16_extension(Exporter *e, Type *from, Type *to) {
  Substitute s = {.e = e};
  if (!begin(&s, "extend", to, TYPES(from))) return s.name;
  Type *halves = type_with_element(from, type_int(e->context, 16));
  Type *words = type_with_element(from, type_int(e->context, 32));
  Type *floats = type_with_element(from, type_float(e->context, FLOAT_F32));
  put(&s, "  %%halves = bitcast %T %%a0 to %T\n  %%words = zext %T %%halves to %T\n", from, halves, halves, words);
  put(&s, "  %%high = shl %T %%words, splat (i32 16)\n  %%floats = bitcast %T %%high to %T\n", words, words, floats);
  put(&s, "  %%result = %s %T %%floats to %T\n", to == floats ? "bitcast" : "fpext", floats, to);
  return end(&s, to);
}

// An old back end does not know that there are functions for this.
static Attr *declare_bf16_truncation(Exporter *e, UNUSED const Operation *operation, Type *from) {
  Attr *name = attr_string(e->context, str(type_float_kind(from) == FLOAT_F80 ? "__truncxfbf2" : "__trunctfbf2"));
  if (needs_declaration(e, name)) write_to(e, &e->declarations, "declare bfloat %N(%T)\n", name, from);
  return name;
}

// The back end goes by way of f32, and so rounds twice. With the integer first rounded to odd at 24 bits, the first of
// those is exact. The operation is named after its instruction.
static Attr *define_bf16_conversion(Exporter *e, const Operation *operation, Type *from) {
  Type *bf16 = type_float(e->context, FLOAT_BF16);
  Substitute s = {.e = e};
  if (!begin(&s, operation->name, bf16, TYPES(from))) return s.name;
  unsigned width = type_width(from), filled = 1;
  put(&s, "  %%sign = ashr %T %%a0, %u\n", from, width - 1);
  put(&s, "  %%size = xor %T %%a0, %s\n", from, !strcmp(operation->name, "sitofp") ? "%sign" : "0");
  put(&s, "  %%low1 = lshr %T %%size, %u\n", from, float_formats[FLOAT_F32].precision);
  for (; filled < width; filled *= 2) {
    put(&s, "  %%shifted%u = lshr %T %%low%u, %u\n", filled, from, filled, filled);
    put(&s, "  %%low%u = or %T %%low%u, %%shifted%u\n", 2 * filled, from, filled, filled);
  }
  put(&s, "  %%rest = and %T %%a0, %%low%u\n  %%sticky = add %T %%rest, %%low%u\n", from, filled, from, filled);
  put(&s, "  %%marked = or %T %%a0, %%sticky\n  %%high = xor %T %%low%u, -1\n", from, from, filled);
  put(&s, "  %%odd = and %T %%marked, %%high\n  %%result = %s %T %%odd to bfloat\n", from, operation->name, from);
  return end(&s, bf16);
}

// A loop around an exchange, with the strongest ordering.
static Attr *define_atomic_update(Exporter *e, const Operation *operation, Type *pointer, Type *type) {
  Substitute s = {.e = e};
  if (!begin(&s, arena_format(&e->arena, "atomic.%s", operation->name), type, TYPES(pointer, type))) return s.name;
  Type *bits = type_int(e->context, type_width(type));
  put(&s, "  br label %%try\ntry:\n  %%guess = phi %T [ 0, %%entry ], [ %%seen, %%try ]\n", bits);
  put(&s, "  %%result = bitcast %T %%guess to %T\n", bits, type);
  put(&s, "  %%new = call %T %N(%T %%result, %T %%a1)\n", type, operation->define(e, operation, type), type, type);
  put(&s, "  %%bits = bitcast %T %%new to %T\n", type, bits);
  put(&s, "  %%pair = cmpxchg volatile %T %%a0, %T %%guess, %T %%bits seq_cst seq_cst\n", pointer, bits, bits);
  put(&s, "  %%seen = extractvalue { %T, i1 } %%pair, 0\n  %%ok = extractvalue { %T, i1 } %%pair, 1\n", bits, bits);
  put(&s, "  br i1 %%ok, label %%exit, label %%try\nexit:\n");
  return end(&s, type);
}

static Attr *substitute_atomic(Exporter *e, Op *op) {
  const char *kind = enum_name(&llvm_atomic_operations, (uint32_t)llvm_number(op, LLVM_ATOMICRMW_BIN_OP));
  const Operation *operation = !strcmp(kind, "fmaximum") ? &maximum : !strcmp(kind, "fminimum") ? &minimum : NULL;
  Type *type = op_result_type(op, 0);
  if (!operation || !type_is_float(type)) return NULL;
  if (e->options.llvm_version >= SINCE_ATOMIC_EXTREMES && !lacks_extremes(e, type)) return NULL;
  return define_atomic_update(e, operation, op_operand_type(op, LLVM_ATOMICRMW_PTR), type);
}

static Attr *substitute_cast(Exporter *e, Type *from, Type *to) {
  static const Operation truncation = {"truncate", 1, declare_bf16_truncation};
  Type *bf16 = type_float(e->context, FLOAT_BF16);
  Type *element = type_element_or_self(from);
  if (type_is_vector(from) && element == bf16) return define_bf16_extension(e, from, to);
  bool is_wide = type_is_float(element) && type_width(element) > 64;
  return is_wide && type_element_or_self(to) == bf16 && has_old_back_end(e) ? define_by_lanes(e, &truncation, from, to)
                                                                            : NULL;
}

static Attr *substitute_conversion(Exporter *e, Op *op) {
  static const Operation from_signed = {"sitofp", 1, define_bf16_conversion},
                         from_unsigned = {"uitofp", 1, define_bf16_conversion};
  Type *from = op_operand_type(op, 0), *to = op_result_type(op, 0);
  bool rounds_twice = type_element_or_self(to) == type_float(e->context, FLOAT_BF16) &&
                      type_width(type_element_or_self(from)) > float_formats[FLOAT_F32].precision;
  if (!rounds_twice || !is_x86_host(e)) return NULL;
  return define_by_lanes(e, op_is(op, &llvm_sitofp) ? &from_signed : &from_unsigned, from, to);
}

Attr *substitute_instruction(Exporter *e, Op *op) {
  if (op_is(op, &llvm_atomicrmw)) return substitute_atomic(e, op);
  if (op_is(op, &llvm_sitofp) || op_is(op, &llvm_uitofp)) return substitute_conversion(e, op);
  bool is_float_cast = op_is(op, &llvm_fpext) || op_is(op, &llvm_fptrunc);
  return is_float_cast && is_x86_host(e) ? substitute_cast(e, op_operand_type(op, 0), op_result_type(op, 0)) : NULL;
}

// Through memory, where both are alike.
Attr *substitute_reinterpretation(Exporter *e, Type *from, Type *to) {
  Substitute s = {.e = e};
  if (!begin(&s, "reinterpret", to, TYPES(from))) return s.name;
  put(&s, "  %%place = alloca %T\n  store %T %%a0, ptr %%place\n  %%result = load %T, ptr %%place\n", from, from, to);
  return end(&s, to);
}
