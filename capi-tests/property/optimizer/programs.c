// Writes random programs as text.
#include "programs.h"

// Induction variables stay below 10, so that adding up to 3 keeps them inside a buffer.
enum { MOST_DEPTH = 3, CAPACITY = 256 };

typedef struct Names {
  const char *items[CAPACITY];
  int size;
} Names;

// What is visible at the point of writing. Each body gets a copy.
typedef struct Scope {
  Names numbers;    // of type i64
  Names dimensions; // the induction variables of affine loops
  Names indices;    // those of all loops, and `%n` and `%m`
  int depth;
} Scope;

static void add(Names *names, const char *name) { names->items[names->size < CAPACITY ? names->size++ : 0] = name; }
// Recent names are likelier.
static const char *pick(const Names *names) { return names->items[names->size - 1 - below(below(names->size) + 1)]; }
static const char *number(const Scope *scope) { return pick(&scope->numbers); }
static const char *constant_index(int value) { return DEFINE("arith.constant %d : index", value); }
static const char *any_index(const Scope *scope) {
  return below(3) ? pick(&scope->indices) : constant_index(below(10));
}
static const char *operation(void) { return ONE_OF("addi", "addi", "subi", "muli", "xori", "ori", "maxsi", "minui"); }
static const char *combine(const char *a, const char *b) { return DEFINE("arith.%s %s, %s : i64", operation(), a, b); }

static const char *mixed(const Scope *scope) {
  const char *a = number(scope);
  return combine(a, number(scope));
}

static void statements(Scope *scope, int count);

static Scope inner(const Scope *scope) {
  Scope copy = *scope;
  copy.depth++;
  return copy;
}

// Writes the statements of a region, the terminator that yields a number unless it is NULL, and `end`.
static void body(Scope scope, const char *terminator, const char *end) {
  statements(&scope, 1 + below(3));
  if (terminator) line("%s %s : i64", terminator, number(&scope));
  line("%s", end);
}

// Scalars

static void arithmetic(Scope *scope) { add(&scope->numbers, mixed(scope)); }
static void constant(Scope *scope) { add(&scope->numbers, DEFINE("arith.constant %d : i64", below(7) - 2)); }
static void cast_index(Scope *scope) {
  add(&scope->numbers, DEFINE("arith.index_cast %s : index to i64", pick(&scope->indices)));
}

static const char *condition(const Scope *scope) {
  if (!below(4)) return DEFINE("arith.constant %s", ONE_OF("true", "false"));
  const char *predicate = ONE_OF("eq", "ne", "slt", "sge", "ult"), *a = number(scope);
  return DEFINE("arith.cmpi %s, %s, %s : i64", predicate, a, number(scope));
}

static void call(Scope *scope) {
  const char *callee = ONE_OF("twice", "double", "branchy", "countdown"), *argument = number(scope);
  if (below(4)) return add(&scope->numbers, DEFINE("func.call @%s(%s) : (i64) -> i64", callee, argument));
  line("func.call @bump(%%b%d, %s) : (" BUFFER ", i64) -> ()", below(BUFFERS), argument);
}

static void variables(Scope *scope) {
  const char *pair = DEFINE("memref.alloca() : memref<2xi64>"), *places[] = {constant_index(0), constant_index(1)};
  for (int i = 0; i < 4; i++) {
    if (i == 3) line("scf.if %s {", condition(scope));
    const char *stored = i < 2 ? number(scope) : mixed(scope);
    line("memref.store %s, %s[%s] : memref<2xi64>%s", stored, pair, places[i < 2 ? i : below(2)], i == 3 ? "}" : "");
  }
  add(&scope->numbers, DEFINE("memref.load %s[%s] : memref<2xi64>", pair, places[below(2)]));
}

// Affine

static const char *subscript(const Scope *scope) {
  if (!scope->dimensions.size || !below(6)) return below(4) ? format("%d", below(3)) : "symbol(%n)";
  const char *i = pick(&scope->dimensions);
  switch (below(10)) {
  case 0: return format("12 - %s", i);
  case 1: return format("(%s * 2 + %s) mod 16", i, pick(&scope->dimensions));
  case 2: return format("%s floordiv 2", i);
  case 3:
  case 4:
  case 5: return format("%s + %d", i, below(4));
  default: return i;
  }
}

static const char *affine_place(const Scope *scope) {
  const char *row = subscript(scope), *column = subscript(scope);
  return format("%%b%d[%s, %s] : " BUFFER, below(BUFFERS), row, column);
}

static void affine_load(Scope *scope) { add(&scope->numbers, DEFINE("affine.load %s", affine_place(scope))); }

static void affine_store(Scope *scope) {
  const char *stored = mixed(scope);
  line("affine.store %s, %s", stored, affine_place(scope));
}

// Accesses that name one element, with others between them.
static void affine_reuse(Scope *scope) {
  const char *place = affine_place(scope);
  for (int i = 0; i < 3; i++) {
    if (below(2))
      line("affine.store %s, %s", mixed(scope), place);
    else
      add(&scope->numbers, DEFINE("affine.load %s", place));
    if (!below(3)) statements(scope, 1);
  }
}

static const char *affine_range(const Scope *scope) {
  const char *outer = scope->dimensions.size && !below(5) ? pick(&scope->dimensions) : NULL;
  const char *lower = outer ? format("affine_map<(d0) -> (d0)>(%s)", outer) : below(5) ? format("%d", below(3)) : "%n";
  const char *upper = outer && below(2) ? format("min affine_map<(d0) -> (d0 + 3, 10)>(%s)", outer)
                      : below(4)        ? format("%d", below(11))
                                        : "%m";
  return format("%s to %s step %s", lower, upper, ONE_OF("1", "1", "1", "2", "3"));
}

static Scope with_dimension(const Scope *scope, const char *name) {
  Scope copy = inner(scope);
  add(&copy.dimensions, name);
  add(&copy.indices, name);
  return copy;
}

static void affine_nest(Scope *scope) {
  const char *i = fresh();
  line("affine.for %s = %s {", i, affine_range(scope));
  Scope inside = with_dimension(scope, i);
  if (inside.depth < MOST_DEPTH && below(3)) {
    affine_nest(&inside);
  } else {
    affine_load(&inside);
    statements(&inside, below(2));
    affine_store(&inside);
  }
  line("}");
}

static void affine_loop(Scope *scope) {
  const char *i = fresh(), *carried = fresh(), *range = affine_range(scope);
  const char *result = DEFINE("affine.for %s = %s iter_args(%s = %s) -> i64 {", i, range, carried, number(scope));
  Scope inside = with_dimension(scope, i);
  if (!below(3)) add(&inside.numbers, carried);
  statements(&inside, 1 + below(3));
  line("affine.yield %s : i64 }", combine(carried, number(&inside)));
  add(&scope->numbers, result);
}

static void affine_choice(Scope *scope) {
  const char *tested = scope->dimensions.size ? pick(&scope->dimensions) : "%m";
  line("affine.if affine_set<(d0) : (%s)>(%s) {", ONE_OF("d0 - 3 >= 0", "d0 mod 2 == 0", "d0 - 1 == 0"), tested);
  body(inner(scope), NULL, "} else {");
  body(inner(scope), NULL, "}");
}

// SCF

static const char *place(const Scope *scope, int buffer) {
  const char *row = any_index(scope);
  return format("%%b%d[%s, %s] : " BUFFER, buffer, row, any_index(scope));
}

static void load(Scope *scope) { add(&scope->numbers, DEFINE("memref.load %s", place(scope, below(BUFFERS)))); }

static void store(Scope *scope) {
  const char *stored = mixed(scope);
  line("memref.store %s, %s", stored, place(scope, below(BUFFERS)));
}

static const char *upper_bound(const Scope *scope) {
  return below(3) ? any_index(scope) : DEFINE("affine.min affine_map<()[s0] -> (s0, %d)>()[%%m]", 2 + below(6));
}

static void scf_loop(Scope *scope) {
  const char *lower = any_index(scope), *upper = upper_bound(scope), *step = constant_index(1 + below(4));
  const char *i = fresh(), *carried = fresh(), *scale = constant_index(below(4) - 1);
  const char *result = DEFINE("scf.for %s = %s to %s step %s iter_args(%s = %s) -> i64 {", i, lower, upper, step,
                              carried, number(scope));
  Scope inside = inner(scope);
  const char *derived =
      below(2) ? DEFINE("arith.%s %s, %s : index", ONE_OF("addi", "muli"), i, scale)
               : DEFINE("affine.min affine_map<(d0, d1, d2) -> (d0, d1 - d2)>(%s, %s, %s)", step, upper, i);
  if (below(2)) add(&inside.indices, i);
  add(&inside.numbers, combine(carried, DEFINE("arith.index_cast %s : index to i64", derived)));
  body(inside, "scf.yield", "}");
  add(&scope->numbers, result);
}

static void scf_while(Scope *scope) {
  const char *left = fresh(), *carried = fresh(), *zero = constant_index(0), *one = constant_index(1),
             *result = fresh();
  const char *start = any_index(scope);
  line("%s:2 = scf.while (%s = %s, %s = %s) : (index, i64) -> (index, i64) {", result, left, start, carried,
       number(scope));
  line("scf.condition(%s) %s, %s : index, i64", DEFINE("arith.cmpi sgt, %s, %s : index", left, zero), left, carried);
  line("} do { ^bb0(%s: index, %s: i64):", left, carried);
  Scope inside = inner(scope);
  add(&inside.numbers, carried);
  statements(&inside, 1 + below(2));
  line("scf.yield %s, %s : index, i64 }", DEFINE("arith.subi %s, %s : index", left, one), number(&inside));
  add(&scope->numbers, format("%s#1", result));
}

static void scf_choice(Scope *scope) {
  const char *result = DEFINE("scf.if %s -> i64 {", condition(scope));
  body(inner(scope), "scf.yield", "} else {");
  body(inner(scope), "scf.yield", "}");
  add(&scope->numbers, result);
}

// Loops over one range. Each writes its own element of one buffer, and reads another buffer.
static void parallel_loops(Scope *scope) {
  const char *lower = constant_index(below(2)), *rows = upper_bound(scope), *columns = upper_bound(scope);
  const char *step = constant_index(1 + below(2)), *i = fresh(), *j = fresh();
  for (int loop = 0, written = below(BUFFERS); loop < 2; loop++) {
    int read = written;
    written = (written + 1 + below(2)) % BUFFERS;
    line("scf.%s (%s, %s) = (%s, %s) to (%s, %s) step (%s, %s) {", below(4) ? "parallel" : "forall", i, j, lower, lower,
         rows, columns, step, step);
    const char *loaded = DEFINE("memref.load %%b%d[%s, %s] : " BUFFER, read, below(4) ? i : j, j);
    line("memref.store %s, %%b%d[%s, %s] : " BUFFER " }", combine(loaded, number(scope)), written, i, j);
  }
}

// Linalg

static void linalg_on_buffers(Scope *scope) {
  int target = below(BUFFERS), a = (target + 1) % BUFFERS, b = (target + 1 + below(2)) % BUFFERS;
  const char *outs = format("outs(%%b%d : " BUFFER ")", target);
  switch (scope->depth > 1 ? 0 : below(4)) {
  case 0:
    return line("linalg.%s ins(%%b%d, %%b%d : " BUFFER ", " BUFFER ") %s", ONE_OF("add", "sub", "mul", "max"), a, b,
                outs);
  case 1: return line("linalg.matmul ins(%%b%d, %%b%d : " BUFFER ", " BUFFER ") %s", a, b, outs);
  case 2: return line("linalg.transpose ins(%%b%d : " BUFFER ") %s permutation = [1, 0]", a, outs);
  default: return line("linalg.fill ins(%s : i64) %s", number(scope), outs);
  }
}

#define TENSOR "tensor<5x5xi64>"

// `map` is that of the output, and `kind` that of the second loop.
static const char *generic(const char *input, const char *scalar, const char *init, const char *type, const char *map,
                           const char *kind) {
  const char *a = fresh(), *b = fresh(), *old = fresh();
  const char *result = DEFINE("linalg.generic {indexing_maps = [affine_map<(i, j) -> (%s)>, affine_map<(i, j) -> ()>, "
                              "affine_map<(i, j) -> (%s)>], iterator_types = [\"parallel\", \"%s\"]} "
                              "ins(%s, %s : " TENSOR ", tensor<i64>) outs(%s : %s) { ^bb0(%s: i64, %s: i64, %s: i64):",
                              ONE_OF("i, j", "j, i"), map, kind, input, scalar, init, type, a, b, old);
  const char *position = DEFINE("arith.index_cast %s : index to i64", DEFINE("linalg.index %d : index", below(2)));
  const char *term = combine(combine(a, position), b);
  line("linalg.yield %s : i64 } -> %s", below(2) ? DEFINE("arith.addi %s, %s : i64", old, term) : term, type);
  return result;
}

static const char *filled(const Scope *scope, const char *type) {
  const char *empty = DEFINE("tensor.empty() : %s", type);
  return DEFINE("linalg.fill ins(%s : i64) outs(%s : %s) -> %s", number(scope), empty, type, type);
}

static void linalg_on_tensors(Scope *scope) {
  const char *scalar = DEFINE("tensor.from_elements %s : tensor<i64>", number(scope)), *first = filled(scope, TENSOR),
             *last = first;
  for (int steps = 1 + below(3); steps; steps--) {
    last = generic(last, scalar, below(2) ? first : filled(scope, TENSOR), TENSOR, "i, j", "parallel");
    if (!below(3)) last = DEFINE("arith.%s %s, %s : " TENSOR, operation(), last, first);
    if (!below(4))
      last = DEFINE("linalg.matmul ins(%s, %s : " TENSOR ", " TENSOR ") outs(%s : " TENSOR ") -> " TENSOR, first, last,
                    last);
  }
  last = generic(last, scalar, filled(scope, "tensor<5xi64>"), "tensor<5xi64>", "i", "reduction");
  add(&scope->numbers, DEFINE("tensor.extract %s[%s] : tensor<5xi64>", last, constant_index(below(5))));
}

static void statements(Scope *scope, int count) {
  static void (*const simple[])(Scope *) = {arithmetic,  arithmetic,   constant,     cast_index,  affine_load,
                                            affine_load, affine_store, affine_store, affine_reuse};
  static void (*const rare[])(Scope *) = {
      call, call, variables, load, store, linalg_on_buffers, linalg_on_tensors, parallel_loops};
  static void (*const nested[])(Scope *) = {affine_nest, affine_loop, affine_choice, scf_loop,
                                            scf_loop,    scf_while,   scf_choice};
  for (; count > 0; count--) {
    if (scope->depth < MOST_DEPTH && !below(2 + 2 * scope->depth))
      nested[below(COUNT(nested))](scope);
    else if (!below(2 + 3 * scope->depth))
      rare[below(COUNT(rare))](scope);
    else
      simple[below(COUNT(simple))](scope);
  }
}

static const char helpers[] =
    "func.func private @twice(%a: i64) -> i64 { %r = arith.addi %a, %a : i64  return %r : i64 }\n"
    "func.func private @double(%a: i64) -> i64 { %r = arith.addi %a, %a : i64  return %r : i64 }\n"
    "func.func private @branchy(%a: i64) -> i64 {\n"
    "  %odd = arith.trunci %a : i64 to i1  %c = arith.constant 3 : i64  cf.cond_br %odd, ^a, ^b(%c : i64)\n"
    "  ^a: %t = func.call @twice(%a) : (i64) -> i64  return %t : i64\n"
    "  ^b(%v: i64): %r = arith.muli %a, %v : i64  return %r : i64 }\n"
    "func.func private @countdown(%a: i64) -> i64 {\n"
    "  %odd = arith.trunci %a : i64 to i1  %one = arith.constant 1 : i64\n"
    "  %r = scf.if %odd -> i64 { %h = arith.shrui %a, %one : i64  %v = func.call @countdown(%h) : (i64) -> i64\n"
    "    scf.yield %v : i64 } else { scf.yield %a : i64 }\n"
    "  return %r : i64 }\n"
    "func.func private @bump(%b: " BUFFER ", %a: i64) {\n"
    "  affine.for %i = 0 to 3 { %v = affine.load %b[%i, 1] : " BUFFER "  %w = arith.addi %v, %a : i64\n"
    "    affine.store %w, %b[%i, %i] : " BUFFER " }\n"
    "  return }\n";

// Most start with an affine loop, which is where unroll and jam looks.
static void kernel(int index) {
  Scope scope = {.numbers = {{"%x"}, 1}, .indices = {{"%n", "%m"}, 2}};
  line("func.func @k%d" KERNEL_HEADER " {", index);
  if (below(4)) (below(3) ? affine_nest : affine_loop)(&scope);
  statements(&scope, 2 + below(3));
  const char *total = "%x";
  for (int i = 1; i < scope.numbers.size; i++)
    total = DEFINE("arith.addi %s, %s : i64", DEFINE("arith.addi %s, %s : i64", total, total), scope.numbers.items[i]);
  line("return %s : i64 }", total);
}

MlirOperation random_programs(int count) {
  start_module();
  line("%s", helpers);
  for (int i = 0; i < count; i++) kernel(i);
  return finish_module();
}
