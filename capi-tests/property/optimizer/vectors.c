// Each way to lower vectors computes what the same program does with linalg or with scalar loops.
#include "running.h"

#include <stdlib.h>

SUITE(vectors);

enum { KERNELS = 27, MOST_RANK = 4 };

// Both forms of a kernel make the same random choices.
static bool uses_vectors;

// A kernel works on copies `%w0` to `%w2` of its buffers, and on the padding `%p`, all of this type.
static const char *element;
static const char *working_buffer(void) { return format("memref<16x16x%s>", element); }

// The iterators that an operand has, in its order.
typedef struct Dims {
  int items[MOST_RANK], size;
} Dims;

static int sizes[MOST_RANK], rank;

static void choose_space(int least_rank) {
  rank = least_rank + below(MOST_RANK + 1 - least_rank);
  for (int i = 0; i < rank; i++) sizes[i] = 1 + below(4);
}

// Puts an iterator at a random place.
static void insert(Dims *dims, int iterator) {
  int at = below(dims->size + 1);
  dims->items[dims->size++] = dims->items[at];
  dims->items[at] = iterator;
}

static Dims in_order(void) { return (Dims){{0, 1, 2, 3}, rank}; }

static const char *joined(Dims dims, const char *prefix, const int *numbers, const char *separator) {
  const char *text = "";
  for (int i = 0; i < dims.size; i++)
    text = format("%s%s%s%d", text, i ? separator : "", prefix, numbers ? numbers[dims.items[i]] : dims.items[i]);
  return text;
}

static const char *shaped(const char *kind, Dims dims) {
  return format("%s<%s%s%s>", kind, joined(dims, "", sizes, "x"), dims.size ? "x" : "", element);
}
static const char *map(Dims dims) {
  return format("affine_map<(%s) -> (%s)>", joined(in_order(), "d", NULL, ", "), joined(dims, "d", NULL, ", "));
}
static const char *origin(Dims dims) { return joined(dims, "%c", (int[MOST_RANK]){0}, ", "); }

static const char *view(int buffer, Dims dims) {
  int strides[MOST_RANK];
  for (int i = dims.size, stride = 1; i--; stride *= sizes[dims.items[i]]) strides[dims.items[i]] = stride;
  return DEFINE("memref.reinterpret_cast %%w%d to offset: [0], sizes: [%s], strides: [%s] : %s to %s", buffer,
                joined(dims, "", sizes, ", "), joined(dims, "", strides, ", "), working_buffer(),
                shaped("memref", dims));
}

// Without dimensions, these take a scalar.
static const char *value_type(Dims dims) { return dims.size ? shaped("vector", dims) : element; }

static const char *read_all(int buffer, Dims dims) {
  if (!dims.size) return DEFINE("memref.load %%w%d[%%c0, %%c0] : %s", buffer, working_buffer());
  return DEFINE("vector.transfer_read %s[%s], %%p : %s, %s", view(buffer, dims), origin(dims), shaped("memref", dims),
                value_type(dims));
}

static void write_all(const char *value, Dims dims) {
  if (!dims.size) return line("memref.store %s, %%w2[%%c0, %%c0] : %s", value, working_buffer());
  line("vector.transfer_write %s, %s[%s] : %s, %s", value, view(2, dims), origin(dims), value_type(dims),
       shaped("memref", dims));
}

static bool has(Dims dims, int iterator) {
  for (int i = 0; i < dims.size; i++)
    if (dims.items[i] == iterator) return true;
  return false;
}

static const char *traits(Dims a, Dims b, Dims result) {
  const char *kinds = "";
  for (int i = 0; i < rank; i++)
    kinds = format("%s%s\"%s\"", kinds, i ? ", " : "", has(result, i) ? "parallel" : "reduction");
  return format("indexing_maps = [%s, %s, %s], iterator_types = [%s]", map(a), map(b), map(result), kinds);
}

// `body` defines `%r` from the elements `%a`, `%b` and `%c`, and lacks its last type.
static void generic(Dims a, Dims b, Dims result, const char *body) {
  const char *views[] = {view(0, a), view(1, b), view(2, result)};
  line("linalg.generic {%s} ins(%s, %s : %s, %s) outs(%s : %s) {", traits(a, b, result), views[0], views[1],
       shaped("memref", a), shaped("memref", b), views[2], shaped("memref", result));
  line("^bb0(%%a: %s, %%b: %s, %%c: %s): %s : %s  linalg.yield %%r : %s }", element, element, element, body, element,
       element);
}

static void contraction(void) {
  choose_space(1);
  Dims a = {0}, b = {0}, c = {0};
  for (int i = 0, reduced = below(2) ? rank - 1 : below(rank); i < rank; i++) {
    enum { FROM_A, FROM_B, BATCH, REDUCED };
    int role = i == reduced ? REDUCED : below(3) ? i % 2 : below(REDUCED + 1);
    if (role != FROM_B) insert(&a, i);
    if (role != FROM_A) insert(&b, i);
    if (role != REDUCED) insert(&c, i);
  }
  const char *kind = below(4) ? "add" : "maxsi";
  if (!uses_vectors)
    return generic(
        a, b, c,
        format("%%ab = arith.muli %%a, %%b : %s  %%r = arith.%s %%ab, %%c", element, *kind == 'a' ? "addi" : kind));
  const char *operands[] = {read_all(0, a), read_all(1, b), read_all(2, c)};
  write_all(DEFINE("vector.contract {%s, kind = #vector.kind<%s>} %s, %s, %s : %s, %s into %s", traits(a, b, c), kind,
                   operands[0], operands[1], operands[2], value_type(a), value_type(b), value_type(c)),
            c);
}

static void reduction(void) {
  choose_space(1);
  Dims all = in_order(), kept = {0}, reduced = {0};
  for (int i = 0; i < rank; i++) {
    Dims *dims = below(2) ? &kept : &reduced;
    dims->items[dims->size++] = i;
  }
  if (!uses_vectors) return generic(all, all, kept, "%r = arith.xori %a, %c");
  const char *source = read_all(0, all), *start = read_all(2, kept);
  write_all(DEFINE("vector.multi_reduction <xor>, %s, %s [%s] : %s to %s", source, start,
                   joined(reduced, "", NULL, ", "), value_type(all), value_type(kept)),
            kept);
}

static Dims shuffled(void) {
  Dims dims = {0};
  for (int i = 0; i < rank; i++) insert(&dims, i);
  return dims;
}

static void transposition(void) {
  choose_space(2);
  Dims all = in_order(), to = shuffled();
  if (!uses_vectors) return generic(all, all, to, "%r = arith.ori %a, %a");
  write_all(DEFINE("vector.transpose %s, [%s] : %s to %s", read_all(0, all), joined(to, "", NULL, ", "),
                   value_type(all), value_type(to)),
            to);
}

static void shape_cast(void) {
  choose_space(2);
  Dims all = in_order(), to = shuffled();
  if (!uses_vectors) return generic(all, all, all, "%r = arith.ori %a, %a");
  write_all(DEFINE("vector.shape_cast %s : %s to %s", read_all(0, all), value_type(all), value_type(to)), to);
}

// One element of the copy below, at `%i` along the rows of the source and `%j` along its columns.
static void copy_element(bool is_masked, bool transposes) {
  line("%%row = arith.addi %%i, %%far : index  %%column = arith.addi %%j, %%far : index");
  line("%%last = arith.maxsi %%row, %%column : index  %%inside = arith.cmpi slt, %%last, %%c16 : index");
  line(
      "%%on_i = arith.cmpi slt, %%i, %%m : index  %%on_j = arith.cmpi slt, %%j, %%n : index  %%on = arith.andi %%on_i, %%on_j : i1");
  line("%%reads = arith.andi %%inside, %s : i1", is_masked ? "%on" : "%inside");
  line("%%v = scf.if %%reads -> %s { %%e = memref.load %%w0[%%row, %%column] : %s", element, working_buffer());
  line("scf.yield %%e : %s } else { scf.yield %%p : %s }", element, element);
  line("%%to = arith.addi %s, %%far : index  %%fits = arith.cmpi slt, %%to, %%c16 : index", transposes ? "%j" : "%i");
  line("scf.if %%fits { memref.store %%v, %%w2[%%to, %s] : %s }", transposes ? "%i" : "%j", working_buffer());
}

// Copies a tile that may reach past the end of the buffers.
static void padded_copy(void) {
  int rows = 1 + below(4), columns = 1 + below(4);
  bool is_masked = below(2), reads_transposed = below(2), writes_transposed = below(2);
  line("%%c8 = arith.constant 8 : index  %%c16 = arith.constant 16 : index  %%far = arith.addi %%n, %%c8 : index");
  if (!uses_vectors) {
    line("affine.for %%i = 0 to %d { affine.for %%j = 0 to %d {", rows, columns);
    copy_element(is_masked, reads_transposed != writes_transposed);
    return line("} }");
  }
  const char *vector =
      format("vector<%dx%dx%s>", reads_transposed ? columns : rows, reads_transposed ? rows : columns, element);
  const char *transposed = "{permutation_map = affine_map<(i, j) -> (j, i)>}";
  line("%%on = vector.create_mask %%m, %%n : vector<%dx%dxi1>", rows, columns);
  line("%%v = vector.transfer_read %%w0[%%far, %%far], %%p%s %s : %s, %s", is_masked ? ", %on" : "",
       reads_transposed ? transposed : "", working_buffer(), vector);
  line("vector.transfer_write %%v, %%w2[%%far, %%c0] %s : %s, %s", writes_transposed ? transposed : "", vector,
       working_buffer());
}

// Copies the first `%n` elements of a row, or of a column, with one kind of masked load and one kind of masked store.
static void masked_copy(void) {
  enum { MASKED, INDEXED, PACKED };
  static const char *const loads[] = {"maskedload", "gather", "expandload"}, *const stores[] = {"maskedstore",
                                                                                                "scatter",
                                                                                                "compressstore"};
  int lanes = 1 + below(LIMIT), stride = below(3) ? 1 : SIDE, load = stride == 1 ? below(3) : MASKED,
      store = stride == 1 ? below(3) : MASKED;
  const char *row = format("memref<16x%s, strided<[%d]>>", element, stride),
             *vector = format("vector<%dx%s>", lanes, element);
  const char *view = format("to offset: [0], sizes: [16], strides: [%d] : %s to %s", stride, working_buffer(), row);
  line("%%from = memref.reinterpret_cast %%w0 %s  %%to = memref.reinterpret_cast %%w2 %s", view, view);
  if (!uses_vectors) {
    line("affine.for %%i = 0 to min affine_map<()[n] -> (n, %d)>()[%%n] {", lanes);
    line("%%e = affine.load %%from[%%i + symbol(%%m)] : %s  affine.store %%e, %%to[%%i] : %s }", row, row);
    return;
  }
  const char *indices = format(" vector<%dxindex>,", lanes), *mask = format("vector<%dxi1>", lanes);
  line("%%on = vector.create_mask %%n : %s  %%steps = vector.step : vector<%dxindex>", mask, lanes);
  line("%%rest = vector.broadcast %%p : %s to %s", element, vector);
  line("%%v = vector.%s %%from[%%m]%s, %%on, %%rest : %s,%s %s, %s into %s", loads[load],
       load == INDEXED ? "[%steps]" : "", row, load == INDEXED ? indices : "", mask, vector, vector);
  line("vector.%s %%to[%%c0]%s, %%on, %%v : %s,%s %s, %s", stores[store], store == INDEXED ? "[%steps]" : "", row,
       store == INDEXED ? indices : "", mask, vector);
}

static const char *cast_to_vector(int buffer, Dims dims) {
  return DEFINE("vector.type_cast %s : %s to memref<%s>", view(buffer, dims), shaped("memref", dims), value_type(dims));
}

// Either the load or the store sees its buffer as one vector.
static void type_cast(void) {
  choose_space(1);
  Dims all = in_order();
  bool casts_source = below(2);
  if (!uses_vectors) return generic(all, all, all, "%r = arith.ori %a, %a");
  if (casts_source)
    return write_all(DEFINE("memref.load %s[] : memref<%s>", cast_to_vector(0, all), value_type(all)), all);
  const char *value = read_all(0, all);
  line("memref.store %s, %s[] : memref<%s>", value, cast_to_vector(2, all), value_type(all));
}

// Elements

static bool is_float_element(void) { return *element == 'f'; }
static int element_width(void) { return (int)strtol(element + 1, NULL, 10); }

// An odd i64 of the buffers, which is small, becomes an integer next to the least or the greatest; an even one is
// halved. A float takes the low bits as its value.
static const char *to_element(const char *word) {
  if (is_float_element())
    return DEFINE("arith.sitofp %s : i3 to %s", DEFINE("arith.trunci %s : i64 to i3", word), element);
  const char *wide = DEFINE("arith.extsi %s : i64 to i256", word);
  const char *is_odd = DEFINE("arith.trunci %s : i64 to i1", word);
  const char *high = DEFINE("arith.shli %s, %s : i256", wide, DEFINE("arith.constant %d : i256", element_width() - 1));
  const char *edge = DEFINE("arith.addi %s, %s : i256", high,
                            DEFINE("arith.shrsi %s, %s : i256", wide, DEFINE("arith.constant 9 : i256")));
  const char *half = DEFINE("arith.shrsi %s, %s : i256", wide, DEFINE("arith.constant 1 : i256"));
  return DEFINE("arith.trunci %s : i256 to %s", DEFINE("arith.select %s, %s, %s : i256", is_odd, edge, half), element);
}

// An i64 that depends on the low bits of an element, and on its sign.
static const char *from_element(const char *value) {
  if (is_float_element()) return DEFINE("arith.fptosi %s : %s to i64", value, element);
  const char *wide = DEFINE("arith.extsi %s : %s to i256", value, element);
  const char *high = DEFINE("arith.shrui %s, %s : i256", wide, DEFINE("arith.constant 224 : i256"));
  return DEFINE("arith.trunci %s : i256 to i64", DEFINE("arith.xori %s, %s : i256", wide, high));
}

static void open_kernel(int number) {
  line("func.func @k%d" KERNEL_HEADER " { %%c0 = arith.constant 0 : index", number);
  for (int i = 0; i < BUFFERS; i++) {
    line("%%w%d = memref.alloca() : %s", i, working_buffer());
    line("call @to_%s(%%b%d, %%w%d) : (" BUFFER ", %s) -> ()", element, i, i, working_buffer());
  }
  line("%%p = memref.load %%w1[%%m, %%n] : %s", working_buffer());
}

static void close_kernel(void) {
  line("call @from_%s(%%w2, %%b2) : (%s, " BUFFER ") -> ()", element, working_buffer());
  line("return %%x : i64 }");
}

static void write_conversion(const char *name, const char *from, const char *to, const char *(*convert)(const char *)) {
  line("func.func private @%s_%s(%%from: %s, %%to: %s) {", name, element, from, to);
  line("affine.for %%i = 0 to 16 { affine.for %%j = 0 to 16 { %%e = affine.load %%from[%%i, %%j] : %s", from);
  line("affine.store %s, %%to[%%i, %%j] : %s } } return }", convert("%e"), to);
}

static MlirOperation kernels(int seed, bool with_vectors) {
  // The kinds and the elements that are for integers come first.
  enum { INTEGER_KINDS = 6, INTEGER_ELEMENTS = 7 };
  static void (*const kinds[])(void) = {contraction, contraction, reduction,   transposition, shape_cast,
                                        type_cast,   padded_copy, masked_copy, masked_copy};
  static const char *const elements[] = {"i1", "i4", "i24", "i64", "i65", "i128", "i192", "f80", "f6E3M2FN", "f32"};
  seed_with((uint64_t)seed);
  uses_vectors = with_vectors;
  start_module();
  FOR_ROWS(row, elements) {
    element = *row;
    write_conversion("to", BUFFER, working_buffer(), to_element);
    write_conversion("from", working_buffer(), BUFFER, from_element);
  }
  for (int i = 0; i < KERNELS; i++) {
    int kind = i % (int)COUNT(kinds);
    element = elements[below(kind < INTEGER_KINDS ? INTEGER_ELEMENTS : COUNT(elements))];
    open_kernel(i);
    kinds[kind]();
    close_kernel();
  }
  return finish_module();
}

Test(vectors, all_lowerings_agree_with_scalar_code) {
  static const char *const pipelines[] = {
      "strip-debuginfo",
      "canonicalize,convert-vector-to-scf{full-unroll target-rank=0}",
      "func.func(lower-vector-multi-reduction{lowering-strategy=inner-reduction}),convert-vector-to-scf,"
      "convert-vector-to-llvm{vector-contract-lowering=outerproduct vector-transpose-lowering=shuffle1d}",
      "func.func(lower-vector-multi-reduction),convert-vector-to-scf{full-unroll},"
      "convert-vector-to-llvm{vector-contract-lowering=parallelarith force-32bit-vector-indices=false}",
  };
  for (int seed = 1; seed <= seed_count(); seed++) {
    uint64_t expected[KERNELS];
    run_kernels(kernels(seed, false), KERNELS, expected);
    MlirOperation before = kernels(seed, true);
    FOR_ROWS(pipeline, pipelines) {
      MlirOperation after = mlirOperationClone(before);
      run_pipeline(after, *pipeline);
      check_same_hashes(before, expected, after, KERNELS, format("seed %d, %s", seed, *pipeline));
      mlirOperationDestroy(after);
    }
  }
}
