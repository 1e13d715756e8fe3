// A reduction of edge values gives what the chain of its arith ops does, with and without a mask or an accumulator.
#include "numbers.h"

SUITE(reductions);

enum { REDUCTIONS = 40 };

// The op of each kind on integers, and on floats.
static const char *const kinds[][3] = {
    {"add", "addi", "addf"},        {"mul", "muli", "mulf"},
    {"and", "andi", NULL},          {"or", "ori", NULL},
    {"xor", "xori", NULL},          {"minsi", "minsi", NULL},
    {"maxsi", "maxsi", NULL},       {"minui", "minui", NULL},
    {"maxui", "maxui", NULL},       {"minnumf", NULL, "minnumf"},
    {"maxnumf", NULL, "maxnumf"},   {"minimumf", NULL, "minimumf"},
    {"maximumf", NULL, "maximumf"},
};

typedef struct Reduction {
  Signature signature;
  const char *kind, *op;
  bool has_accumulator, is_masked;
} Reduction;

static Reduction random_reduction(void) {
  for (;;) {
    const Scalar *type = &scalars[below(SCALAR_COUNT)];
    const char *const *kind = kinds[below(COUNT(kinds))];
    if (type->part || (is_float(type) && type->width < 16) || !kind[1 + is_float(type)]) continue;
    bool has_accumulator = below(2);
    return (Reduction){{{type, type, type}, type, 3}, kind[0], kind[1 + is_float(type)], has_accumulator, below(2)};
  }
}

// `%a0` is the accumulator or the first element. Under a mask, the vector ends in one more, which is masked off.
static const char *vector_form(const Reduction *r) {
  const char *type = r->signature.result->name;
  int lanes = 3 - r->has_accumulator;
  const char *vector = format("vector<%dx%s>", lanes + r->is_masked, type), *mask = format("vector<%dxi1>", lanes + 1);
  const char *source = format("%%v = vector.from_elements %s%%a1, %%a2%s : %s", r->has_accumulator ? "" : "%a0, ",
                              r->is_masked ? ", %a1" : "", vector);
  const char *op =
      format("vector.reduction <%s>, %%v%s : %s into %s", r->kind, r->has_accumulator ? ", %a0" : "", vector, type);
  if (!r->is_masked) return format("%s\n%%r = %s", source, op);
  return format("%s\n%%on = vector.constant_mask [%d] : %s\n%%r = vector.mask %%on { %s } : %s -> %s", source, lanes,
                mask, op, mask, type);
}

// A sum of floats without an accumulator starts from +0.
static const char *scalar_form(const Reduction *r) {
  const char *type = r->signature.result->name;
  bool starts_from_zero = !r->has_accumulator && !strcmp(r->op, "addf");
  const char *start =
      starts_from_zero ? format("%%zero = arith.constant 0.0 : %s\n%%start = arith.addf %%zero, %%a0 : %s", type, type)
                       : "";
  return format("%s\n%%first = arith.%s %s, %%a1 : %s\n%%r = arith.%s %%first, %%a2 : %s", start, r->op,
                starts_from_zero ? "%start" : "%a0", type, r->op, type);
}

static void check_reduction(const Reduction *r, Packed on_vector, Packed on_scalars) {
  const Scalar *type = r->signature.result;
  Bits edges[EDGE_LIMIT];
  int count = edge_values(type, edges);
  for (int input = 0; input < count * count * count; input++) {
    Number arguments[] = {{{edges[input % count]}}, {{edges[input / count % count]}}, {{edges[input / count / count]}}};
    Bits computed = call(on_vector, &r->signature, arguments).parts[0],
         wanted = call(on_scalars, &r->signature, arguments).parts[0];
    if (computed == wanted || (is_nan(type, computed) && is_nan(type, wanted))) continue;
    if (strstr(r->kind, "numf") && !rank_of(type, computed) && !rank_of(type, wanted)) continue;
    cr_expect_fail("%s\nof %s, %s, %s gives %s, not %s", vector_form(r), hexadecimal(arguments[0].parts[0]),
                   hexadecimal(arguments[1].parts[0]), hexadecimal(arguments[2].parts[0]), hexadecimal(computed),
                   hexadecimal(wanted));
    return;
  }
}

Test(reductions, equal_their_scalar_ops) {
  for (int seed = 1; seed <= seed_count(); seed++) {
    seed_with((uint64_t)seed);
    Reduction reductions[REDUCTIONS];
    start_module();
    for (int i = 0; i < REDUCTIONS; i++) {
      reductions[i] = random_reduction();
      write_function(2 * i, &reductions[i].signature, vector_form(&reductions[i]), 0, false);
      write_function(2 * i + 1, &reductions[i].signature, scalar_form(&reductions[i]), 0, false);
    }
    MlirExecutionEngine jit = compile(finish_module(), "lower-to-llvm");
    for (int i = 0; i < REDUCTIONS; i++)
      check_reduction(&reductions[i], function_at(jit, 2 * i), function_at(jit, 2 * i + 1));
    mlirExecutionEngineDestroy(jit);
  }
}
