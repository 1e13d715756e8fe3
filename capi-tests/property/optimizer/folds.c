// What an op folds to on edge values is what it computes, by each way to lower it.
//
// The ops, and the types that each takes, are found by trying all that their dialects list. A seed picks a few forms of
// each op. Results agree to the bit, also those of libm's functions, which folds and compiled code both call; but see
// `agree`.
#include "numbers.h"

#include <mlir-c/Introspection.h>
#include <mlir-c/Reflection.h>

SUITE(folds);

enum { FORMS_PER_OP = 2, FORM_LIMIT = 2048, CANDIDATE_LIMIT = 1 << 14, PREDICATE_COUNT = 16 };

// An op with its types and attributes, and one of its results.
typedef struct Form {
  const char *name, *text, *vector_text; // the last may be NULL
  Signature signature;
  int result;
  MlirOperation op;
} Form;

static Form forms[FORM_LIMIT];
static int form_count;

// Folding

typedef struct Edges {
  Number numbers[EDGE_LIMIT];
  MlirAttribute constants[EDGE_LIMIT];
  int count;
} Edges;

static const char *literal(const Scalar *type, Bits bits) {
  bool is_negative = !is_float(type) && type->width > 1 && bits & top_bit(type->width);
  return format("%s%s : %s", is_negative ? "-" : "", hexadecimal(is_negative ? -bits & all_ones(type->width) : bits),
                type->name);
}

// Complex numbers pair each edge with a zero or with another edge, and include 1.
static const Edges *edges_of(const Scalar *type) {
  static Edges all[SCALAR_COUNT];
  Edges *edges = &all[type - scalars];
  if (edges->count) return edges;
  const Scalar *part = type->part ? type->part : type;
  Bits values[EDGE_LIMIT];
  edges->count = edge_values(part, values);
  for (int i = 0; i < edges->count; i++) {
    Bits other =
        type->part ? values[i % 2 || values[i] == rank_below(part, 1) ? i / 16 : (5 * i + 1) % edges->count] : 0;
    edges->numbers[i] = (Number){{values[i], other}};
    edges->constants[i] = attr(type->part ? format("[%s, %s]", literal(part, values[i]), literal(part, other))
                                          : literal(type, values[i]));
  }
  return edges;
}

static Bits bits_of(MlirAttribute constant, const Scalar *type) {
  MlirType tensor = mlirRankedTensorTypeGet(0, NULL, mlirAttributeGetType(constant), mlirAttributeGetNull());
  Bits bits = 0;
  memcpy(&bits, mlirDenseElementsAttrGetRawData(mlirDenseElementsAttrSplatGet(tensor, constant)),
         (size_t)(type->width + 7) / 8);
  return bits & all_ones(type->width);
}

static Number number_of(MlirAttribute constant, const Scalar *type) {
  if (!type->part) return (Number){{bits_of(constant, type), 0}};
  return (Number){{bits_of(mlirArrayAttrGetElement(constant, 0), type->part),
                   bits_of(mlirArrayAttrGetElement(constant, 1), type->part)}};
}

// All pairs of edges are numbered. A third operand follows from those two.
static int input_count(const Form *form) { return form->signature.count == 1 ? EDGE_LIMIT : EDGE_LIMIT * EDGE_LIMIT; }

// A signed division of the least number by -1 has no defined result, and traps.
static bool overflows(const Form *form, const Number *arguments) {
  const Scalar *type = form->signature.result;
  return (strstr(form->name, "divs") || strstr(form->name, "rems")) && arguments[0].parts[0] == top_bit(type->width) &&
         arguments[1].parts[0] == all_ones(type->width);
}

static bool fold(const Form *form, int input, Number *arguments, Number *folded) {
  int choices[] = {input % EDGE_LIMIT, input / EDGE_LIMIT, input / 3};
  MlirAttribute constants[COUNT(choices)];
  for (int i = 0; i < form->signature.count; i++) {
    const Edges *edges = edges_of(form->signature.operands[i]);
    arguments[i] = edges->numbers[choices[i] % edges->count];
    constants[i] = edges->constants[choices[i] % edges->count];
  }
  MlirValueOrAttr results[3];
  if (overflows(form, arguments) ||
      mlirOperationFold(form->op, form->signature.count, constants, mlirOperationGetNumResults(form->op), results) !=
          MlirFoldReplaced)
    return false;
  MlirValueOrAttr result = results[form->result];
  *folded = result.value.ptr ? arguments[mlirBlockArgumentGetArgNumber(result.value)]
                             : number_of(result.attribute, form->signature.result);
  return true;
}

static bool ever_folds(const Form *form) {
  Number arguments[3], folded;
  for (int input = 0; input < input_count(form); input++)
    if (fold(form, input, arguments, &folded)) return true;
  return false;
}

// Finding the forms

// Returns whether it is valid.
static bool add_form(Form form) {
  const char *arguments = "";
  for (int i = 0; i < form.signature.count; i++)
    arguments = format("%s%s%%a%d: %s", arguments, i ? ", " : "", i, form.signature.operands[i]->name);
  MlirOperation function = mlirOperationCreateParse(
      context, str(format("func.func @f(%s) { %s\nreturn }", arguments, form.text)), str("form"));
  take_diagnostics();
  if (!function.ptr) return false;
  form.op = mlirBlockGetFirstOperation(block_at(keep(function), 0));
  cr_assert(form_count < FORM_LIMIT);
  if (ever_folds(&form)) forms[form_count++] = form;
  return true;
}

// The types of an op's operands and results. The letters T and U stand for any two.
static const char *const shapes[] = {"T>U", "T>TT", "TT>U", "TU>T", "TT>TU", "UTT>T"};

typedef struct Candidate {
  const char *shape;
  const Scalar *t, *u;
  int predicate;
} Candidate;

static const Scalar *type_for(Candidate candidate, char letter) { return letter == 'T' ? candidate.t : candidate.u; }

static const char *type_list(Candidate candidate, const char *letters, bool as_vectors) {
  const char *text = "";
  for (; *letters && *letters != '>'; letters++)
    text = format("%s%s%s", text, *text ? ", " : "", spelled(type_for(candidate, *letters), as_vectors));
  return text;
}

// The name of the attribute that must be given, or NULL.
static const char *predicate_name(MlircOpInfo info) {
  for (intptr_t i = 0; i < mlircOpInfoGetNumParts(info, MlircPartAttribute); i++)
    if (mlircOpInfoGetPartArity(info, MlircPartAttribute, i) == MlircArityOne)
      return TEXT(mlircOpInfoGetPartName(info, MlircPartAttribute, i));
  return NULL;
}

static const char *generic_text(MlircOpInfo info, Candidate candidate, bool on_vectors) {
  static const char *const operands[] = {"", "%a0", "%a0, %a1", "%a0, %a1, %a2"};
  static const char *const orders[] = {"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"};
  const char *name = TEXT(mlircOpInfoGetName(info)), *results = strchr(candidate.shape, '>') + 1,
             *key = predicate_name(info);
  const char *value = strcmp(name, "index.cmp")
                          ? format("%d", candidate.predicate)
                          : format("#index<cmp_predicate %s>", orders[candidate.predicate % COUNT(orders)]);
  return format("%%r:%zu = \"%s\"(%s) {%s} : (%s) -> (%s)", strlen(results), name,
                operands[strcspn(candidate.shape, ">")], key ? format("%s = %s", key, value) : "",
                type_list(candidate, candidate.shape, on_vectors), type_list(candidate, results, on_vectors));
}

static bool add_candidate(MlircOpInfo info, Candidate candidate) {
  Form form = {TEXT(mlircOpInfoGetName(info)), .text = generic_text(info, candidate, false)};
  if (mlircOpInfoGetTraits(info) & MlircTraitElementwise && !candidate.t->part)
    form.vector_text = generic_text(info, candidate, true);
  const char *letter = candidate.shape;
  for (; *letter != '>'; letter++) form.signature.operands[form.signature.count++] = type_for(candidate, *letter);
  for (letter++; *letter; letter++, form.result++) {
    form.signature.result = type_for(candidate, *letter);
    if (!add_form(form)) return false;
  }
  return true;
}

// Whether it has two unrelated types.
static bool converts(MlircOpInfo info) {
  return strstr(TEXT(mlircOpInfoGetFormat(info)), "`to` type") ||
         !strcmp(TEXT(mlircOpInfoGetName(info)), "complex.powi");
}

static bool are_related(const Scalar *t, const Scalar *u) {
  return u == t || u->width == 1 || u == t->part || t == u->part;
}

static int list_candidates(MlircOpInfo info, Candidate *candidates) {
  int count = 0, predicates = predicate_name(info) ? PREDICATE_COUNT : 1;
  bool takes_any_pair = converts(info);
  FOR_ROWS(shape, shapes) {
    intptr_t operands = (intptr_t)strcspn(*shape, ">"), results = (intptr_t)strlen(*shape) - operands - 1;
    if (operands != mlircOpInfoGetNumParts(info, MlircPartOperand) ||
        results != mlircOpInfoGetNumParts(info, MlircPartResult))
      continue;
    for (int pair = 0; pair < SCALAR_COUNT * SCALAR_COUNT; pair++) {
      const Scalar *t = &scalars[pair / SCALAR_COUNT], *u = &scalars[pair % SCALAR_COUNT];
      for (int i = 0; i < predicates && (takes_any_pair || are_related(t, u)); i++)
        candidates[count++] = (Candidate){*shape, t, u, i};
    }
  }
  return count;
}

// Of the llvm dialect, the ops on numbers are those that are found. In the others, each op that takes an operand must
// be.
static void add_op(MlirStringRef name, void *is_complete) {
  static Candidate candidates[CANDIDATE_LIMIT];
  MlircOpInfo info = mlircContextLookupOpInfo(context, name);
  if (!mlircOpInfoGetNumParts(info, MlircPartOperand) || !(mlircOpInfoGetTraits(info) & MlircTraitNoEffects) ||
      strstr(TEXT(name), ".intr."))
    return;
  int left = list_candidates(info, candidates), found = 0;
  while (left && found < FORMS_PER_OP) {
    int chosen = below(left);
    found += add_candidate(info, candidates[chosen]);
    candidates[chosen] = candidates[--left];
  }
  cr_expect(found || !*(bool *)is_complete, "no form of %s is tested", TEXT(name));
}

static void add_affine_forms(void) {
  static const struct {
    const char *text;
    int operands, results;
  } ops[] = {
      {"affine.apply affine_map<(x) -> (x ceildiv 4)>(%a0)", 1, 1},
      {"affine.apply affine_map<(x) -> (x floordiv 9223372036854775807)>(%a0)", 1, 1},
      {"affine.apply affine_map<(x, y) -> ((x + y) mod 7 + y ceildiv 9223372036854775807)>(%a0, %a1)", 2, 1},
      {"affine.apply affine_map<(x)[y] -> ((x * 3 - y) floordiv 5)>(%a0)[%a1]", 2, 1},
      {"affine.min affine_map<(x, y) -> (x ceildiv 3, y)>(%a0, %a1)", 2, 1},
      {"affine.max affine_map<(x, y) -> (x mod 4294967296, y floordiv 2)>(%a0, %a1)", 2, 1},
      {"affine.delinearize_index %a0 into (3, 4294967296) : index, index, index", 1, 3},
      {"affine.delinearize_index %a0 into (4294967296, 4294967296) : index, index, index", 1, 3},
      {"affine.linearize_index [%a0, %a1] by (5) : index", 2, 1},
  };
  const Scalar *index = scalar_named("index");
  FOR_ROWS(op, ops) {
    for (int result = 0; result < op->results; result++)
      CHECK(add_form((Form){"affine",
                            format("%%r:%d = %s", op->results, op->text),
                            NULL,
                            {{index, index}, index, op->operands},
                            .result = result}));
  }
}

// Each of these rounds twice unless care is taken, so every seed has them.
static void add_wide_conversions(void) {
  static const char *const rows[][3] = {{"arith.sitofp", "i32", "bf16"},
                                        {"arith.sitofp", "i65", "bf16"},
                                        {"arith.uitofp", "i128", "bf16"},
                                        {"arith.uitofp", "i64", "f8E8M0FNU"}};
  FOR_ROWS(row, rows)
  CHECK(add_candidate(mlircContextLookupOpInfo(context, str((*row)[0])),
                      (Candidate){"T>U", scalar_named((*row)[1]), .u = scalar_named((*row)[2])}));
}

static void find_forms(void) {
  static const char *const dialects[] = {"arith", "index", "math", "complex", "llvm"};
  form_count = 0;
  FOR_ROWS(dialect, dialects) {
    bool is_complete = strcmp(*dialect, "llvm") != 0;
    mlircDialectListOperations(mlirContextGetOrLoadDialect(context, str(*dialect)), add_op, &is_complete);
  }
  add_affine_forms();
  add_wide_conversions();
}

// Comparing

// Any NaN is as good as another, and `maxnumf` and `minnumf` may give either zero. Without libm, `expm1` and `log1p`
// are put together from `exp` and `log`, which rounds four times: they may be off by `ulps`.
static bool agree(const Form *form, Bits folded, Bits computed, int ulps) {
  const Scalar *type = form->signature.result->part ? form->signature.result->part : form->signature.result;
  if (folded == computed || !is_float(type)) return folded == computed;
  if (is_nan(type, folded) || is_nan(type, computed)) return is_nan(type, folded) && is_nan(type, computed);
  if (strstr(form->name, "numf")) return !rank_of(type, folded) && !rank_of(type, computed);
  bool is_composed = !strcmp(form->name, "math.expm1") || !strcmp(form->name, "math.log1p");
  return is_composed && (folded > computed ? folded - computed : computed - folded) <= (Bits)ulps;
}

typedef struct Route {
  const char *pipeline;
  bool uses_vectors;
  int ulps;
} Route;

static const char *text_on(Route route, const Form *form) {
  return route.uses_vectors ? form->vector_text : form->text;
}

static void check_form(Route route, const Form *form, Packed function) {
  for (int input = 0; input < input_count(form); input++) {
    Number arguments[3] = {0}, folded;
    if (!fold(form, input, arguments, &folded)) continue;
    Number computed = call(function, &form->signature, arguments);
    for (int part = 0; part < 2; part++) {
      if (agree(form, folded.parts[part], computed.parts[part], route.ulps)) continue;
      cr_expect_fail("%s of %s, %s folds to %s, but gives %s after %.30s", text_on(route, form),
                     hexadecimal(arguments[0].parts[0]), hexadecimal(arguments[1].parts[0]),
                     hexadecimal(folded.parts[part]), hexadecimal(computed.parts[part]), route.pipeline);
      return;
    }
  }
}

static void check_route(Route route, int first_seed) {
  for (int seed = 0; seed < seed_count(); seed++) {
    seed_with((uint64_t)first_seed + (uint64_t)seed);
    find_forms();
    start_module();
    for (int i = 0; i < form_count; i++)
      if (text_on(route, &forms[i]))
        write_function(i, &forms[i].signature, text_on(route, &forms[i]), forms[i].result, route.uses_vectors);
    MlirExecutionEngine jit = compile(finish_module(), route.pipeline);
    for (int i = 0; i < form_count; i++)
      if (text_on(route, &forms[i])) check_form(route, &forms[i], function_at(jit, i));
    mlirExecutionEngineDestroy(jit);
  }
}

Test(folds, equal_the_whole_lowering) { check_route((Route){.pipeline = "lower-to-llvm"}, 1000); }
Test(folds, equal_the_lowering_of_vectors) { check_route((Route){"lower-to-llvm", .uses_vectors = true}, 2000); }
Test(folds, equal_the_expansion) {
  check_route((Route){.pipeline = "arith-expand{include-bf16 include-f4e2m1 include-f8e8m0},lower-to-llvm"}, 3000);
}
Test(folds, equal_the_single_passes) { check_route((Route){SINGLE_PASSES, .ulps = 3}, 4000); }
