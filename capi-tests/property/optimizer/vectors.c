// Each way to lower vectors computes what the same program does with linalg or with scalar loops.
#include "running.h"

SUITE(vectors);

enum { KERNELS = 24, MOST_RANK = 4 };

// Both forms of a kernel make the same random choices.
static bool uses_vectors;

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
  return format("%s<%s%si64>", kind, joined(dims, "", sizes, "x"), dims.size ? "x" : "");
}
static const char *map(Dims dims) {
  return format("affine_map<(%s) -> (%s)>", joined(in_order(), "d", NULL, ", "), joined(dims, "d", NULL, ", "));
}
static const char *origin(Dims dims) { return joined(dims, "%c", (int[MOST_RANK]){0}, ", "); }

static const char *view(int buffer, Dims dims) {
  int strides[MOST_RANK];
  for (int i = dims.size, stride = 1; i--; stride *= sizes[dims.items[i]]) strides[dims.items[i]] = stride;
  return DEFINE("memref.reinterpret_cast %%b%d to offset: [0], sizes: [%s], strides: [%s] : " BUFFER " to %s", buffer,
                joined(dims, "", sizes, ", "), joined(dims, "", strides, ", "), shaped("memref", dims));
}

// Without dimensions, these take a scalar.
static const char *value_type(Dims dims) { return dims.size ? shaped("vector", dims) : "i64"; }

static const char *read_all(int buffer, Dims dims) {
  if (!dims.size) return DEFINE("memref.load %%b%d[%%c0, %%c0] : " BUFFER, buffer);
  return DEFINE("vector.transfer_read %s[%s], %%x : %s, %s", view(buffer, dims), origin(dims), shaped("memref", dims),
                value_type(dims));
}

static void write_all(const char *value, Dims dims) {
  if (!dims.size) return line("memref.store %s, %%b2[%%c0, %%c0] : " BUFFER, value);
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

// `body` defines `%r` from the elements `%a`, `%b` and `%c`.
static void generic(Dims a, Dims b, Dims result, const char *body) {
  const char *views[] = {view(0, a), view(1, b), view(2, result)};
  line(
      "linalg.generic {%s} ins(%s, %s : %s, %s) outs(%s : %s) { ^bb0(%%a: i64, %%b: i64, %%c: i64): %s  linalg.yield %%r : i64 }",
      traits(a, b, result), views[0], views[1], shaped("memref", a), shaped("memref", b), views[2],
      shaped("memref", result), body);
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
        format("%%p = arith.muli %%a, %%b : i64  %%r = arith.%s %%p, %%c : i64", *kind == 'a' ? "addi" : kind));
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
  if (!uses_vectors) return generic(all, all, kept, "%r = arith.xori %a, %c : i64");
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
  if (!uses_vectors) return generic(all, all, to, "%r = arith.ori %a, %a : i64");
  write_all(DEFINE("vector.transpose %s, [%s] : %s to %s", read_all(0, all), joined(to, "", NULL, ", "),
                   value_type(all), value_type(to)),
            to);
}

static void shape_cast(void) {
  choose_space(2);
  Dims all = in_order(), to = shuffled();
  if (!uses_vectors) return generic(all, all, all, "%r = arith.ori %a, %a : i64");
  write_all(DEFINE("vector.shape_cast %s : %s to %s", read_all(0, all), value_type(all), value_type(to)), to);
}

// One element of the copy below, at `%i` along the rows of the source and `%j` along its columns.
static void copy_element(bool is_masked, bool transposes) {
  line("%%row = arith.addi %%i, %%far : index  %%column = arith.addi %%j, %%far : index");
  line("%%last = arith.maxsi %%row, %%column : index  %%inside = arith.cmpi slt, %%last, %%c16 : index");
  line(
      "%%on_i = arith.cmpi slt, %%i, %%m : index  %%on_j = arith.cmpi slt, %%j, %%n : index  %%on = arith.andi %%on_i, %%on_j : i1");
  line("%%reads = arith.andi %%inside, %s : i1", is_masked ? "%on" : "%inside");
  line("%%v = scf.if %%reads -> i64 { %%e = memref.load %%b0[%%row, %%column] : " BUFFER
       "  scf.yield %%e : i64 } else { scf.yield %%x : i64 }");
  line("%%to = arith.addi %s, %%far : index  %%fits = arith.cmpi slt, %%to, %%c16 : index", transposes ? "%j" : "%i");
  line("scf.if %%fits { memref.store %%v, %%b2[%%to, %s] : " BUFFER " }", transposes ? "%i" : "%j");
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
      format("vector<%dx%dxi64>", reads_transposed ? columns : rows, reads_transposed ? rows : columns);
  const char *transposed = "{permutation_map = affine_map<(i, j) -> (j, i)>}";
  line("%%on = vector.create_mask %%m, %%n : vector<%dx%dxi1>", rows, columns);
  line("%%v = vector.transfer_read %%b0[%%far, %%far], %%x%s %s : " BUFFER ", %s", is_masked ? ", %on" : "",
       reads_transposed ? transposed : "", vector);
  line("vector.transfer_write %%v, %%b2[%%far, %%c0] %s : %s, " BUFFER, writes_transposed ? transposed : "", vector);
}

static MlirOperation kernels(int seed, bool with_vectors) {
  static void (*const kinds[])(void) = {contraction, contraction, reduction, transposition, shape_cast, padded_copy};
  seed_with((uint64_t)seed);
  uses_vectors = with_vectors;
  start_module();
  for (int i = 0; i < KERNELS; i++) {
    line("func.func @k%d" KERNEL_HEADER " { %%c0 = arith.constant 0 : index", i);
    kinds[i % COUNT(kinds)]();
    line("return %%x : i64 }");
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
