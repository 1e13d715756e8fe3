// The pass convert-vector-to-llvm: rewrites vector ops until only those that LLVM has are left, and then lowers those.
#include "conversion/llvm/pass.h"
#include "dialect/memref/memref.h"
#include "dialect/tensor/tensor.h"
#include "dialect/vector/helpers.h"
#include "dialect/vector/transforms/lowering.h"
#include "ir/walk.h"

typedef enum ContractLowering { BY_DOTS, BY_MATRIX_PRODUCT, BY_OUTER_PRODUCTS, BY_ARITHMETIC } ContractLowering;
typedef enum TransposeLowering { BY_ELEMENTS, BY_MATRIX_TRANSPOSE, BY_SHUFFLE, BY_WIDE_SHUFFLE } TransposeLowering;

typedef struct Settings {
  LlvmOptions options;
  ContractLowering contracts;
  TransposeLowering transposes;
  bool narrow_mask_indices;
  struct {
    bool amx, arm_bf16, arm_i8mm, arm_neon, arm_sve, x86;
  } targets;
  PatternSet rewrites, lowerings;
} Settings;

static Type *flat_type(int64_t size, Type *like) { return type_vector(INTS(size), NULL, type_element(like)); }
static Attr *i32(Rewriter *rewriter, int64_t value) { return attr_int(type_int(rewriter->context, 32), value); }

static Value *multiply_matrices(Rewriter *rewriter, Value *lhs, Value *rhs, Ints sizes) {
  return build_value(
      rewriter, &llvm_intr_matrix_multiply, .operands = VALUES(lhs, rhs),
      .types = TYPES(flat_type(sizes.items[0] * sizes.items[2], value_type(lhs))),
      .attrs = ATTRS(i32(rewriter, sizes.items[0]), i32(rewriter, sizes.items[1]), i32(rewriter, sizes.items[2])));
}

static bool has_llvm_elements(Type *type) { return llvm_is_compatible(type_element_or_self(type)); }

static bool contract_to_intrinsic(Rewriter *rewriter, Op *op) {
  return has_llvm_elements(result_type(op)) && vector_contract_to_product(rewriter, op, multiply_matrices);
}

static bool transpose_to_intrinsic(Rewriter *rewriter, Op *op) {
  Type *type = result_type(op);
  if (!span_equal(INTS(1, 0), numbers_of(op)) || type_is_scalable(type) || !has_llvm_elements(type)) return false;
  Types flat = TYPES(flat_type(type_element_count(type), type));
  Value *matrix = build_value(rewriter, &vector_shape_cast, .operands = op_operands(op), .types = flat);
  matrix = build_value(rewriter, &llvm_intr_matrix_transpose, .operands = VALUES(matrix), .types = flat,
                       .attrs = ATTRS(i32(rewriter, type_dim(type, 0)), i32(rewriter, type_dim(type, 1))));
  return vector_replace_with_unary(rewriter, op, &vector_shape_cast, matrix);
}

static bool compare_narrow_indices(Rewriter *rewriter, Op *op) { return vector_mask_to_comparison(rewriter, op, 32); }
static bool compare_wide_indices(Rewriter *rewriter, Op *op) { return vector_mask_to_comparison(rewriter, op, 64); }
static bool row_transfer_to_access(Rewriter *rewriter, Op *op) {
  return type_rank(op_is(op, &vector_transfer_read) ? result_type(op) : source_type(op)) <= 1 &&
         vector_transfer_to_access(rewriter, op);
}

// The canonicalizations that find constant masks, and use them.
static void add_mask_folds(PatternSet *set, Context *context) {
  const OpDef *const *roots =
      OPS(&vector_create_mask, &vector_maskedload, &vector_maskedstore, &vector_expandload, &vector_compressstore);
  for (; *roots; roots++) pattern_set_add_patterns_of(set, context, *roots);
  pattern_set_add_table(set, context,
                        (const PatternDef[]){PATTERN(&vector_gather, vector_remove_empty_access),
                                             PATTERN(&vector_scatter, vector_remove_empty_access),
                                             PATTERN(&vector_extract_strided_slice, vector_slice_of_constant_mask),
                                             PATTERN(&vector_transpose, vector_merge_transposes),
                                             {0}});
}

static void add_rewrites(Settings *self, Context *context) {
  static const PatternDef contracts[] = {PATTERN(&vector_contract, vector_contract_to_dots),
                                         PATTERN(&vector_contract, contract_to_intrinsic),
                                         PATTERN(&vector_contract, vector_contract_to_outer_products),
                                         PATTERN(&vector_contract, vector_contract_to_elementwise)};
  PatternSet *set = &self->rewrites;
  add_mask_folds(set, context);
  if (self->transposes == BY_MATRIX_TRANSPOSE)
    pattern_set_add_function(set, context, &vector_transpose, transpose_to_intrinsic);
  pattern_set_add_function(set, context, &vector_transpose, vector_transpose_to_shape_cast);
  if (self->transposes >= BY_SHUFFLE)
    pattern_set_add_function(set, context, &vector_transpose, vector_transpose_to_shuffle);
  pattern_set_add_table(set, context,
                        (const PatternDef[]){PATTERN(&vector_transpose, vector_transpose_to_elements),
                                             PATTERN(&memref_load, vector_bypass_type_cast),
                                             PATTERN(&memref_store, vector_bypass_type_cast),
                                             contracts[self->contracts],
                                             PATTERN(&vector_contract, vector_unroll_contract),
                                             PATTERN(&vector_transfer_read, row_transfer_to_access),
                                             PATTERN(&vector_transfer_write, row_transfer_to_access),
                                             PATTERN(&vector_transfer_read, vector_mask_transfer),
                                             PATTERN(&vector_transfer_write, vector_mask_transfer),
                                             {&vector_create_mask,
                                              self->narrow_mask_indices ? compare_narrow_indices : compare_wide_indices,
                                              .name = "compare_indices"},
                                             {0}});
  const PatternDef *tables[] = {vector_row_patterns, vector_shape_cast_patterns, vector_slice_patterns,
                                vector_mask_patterns};
  for (size_t i = 0; i < COUNT(tables); i++) pattern_set_add_table(set, context, tables[i]);
}

static void release(Pass *pass) {
  Settings *self = pass->state;
  pattern_set_free(&self->rewrites);
  pattern_set_free(&self->lowerings);
  self->rewrites = self->lowerings = (PatternSet){0};
}

static const LlvmLowering lowering = {
    .tables = {vector_value_lowerings, vector_memory_lowerings, vector_reduction_lowerings},
    .target = {.lowers_vectors = true}};
const ExternalModel vector_llvm_models[] = {{&vector_dialect, SHARED_MODEL(LlvmLowering, &lowering)}, {0}};

static bool prepare(Pass *pass, Context *context) {
  Settings *self = pass->state;
  if (memchr(&self->targets, true, sizeof self->targets))
    return error_at(loc_unknown(context),
                    "'convert-vector-to-llvm' has no dialects for particular processors to enable");
  release(pass);
  self->options.wide_mask_indices = !self->narrow_mask_indices;
  add_rewrites(self, context);
  pattern_set_add_function(&self->lowerings, context, &vector_transfer_read, vector_transfer_to_access);
  pattern_set_add_function(&self->lowerings, context, &vector_transfer_write, vector_transfer_to_access);
  for (size_t i = 0; i < COUNT(lowering.tables); i++)
    pattern_set_add_lowerings(&self->lowerings, context, lowering.tables[i]);
  return true;
}

static PassResult run(const Pass *pass, Op *root) {
  const Settings *self = pass->state;
  if (!vector_check_sizes(root)) return PASS_FAILED;
  FOR_NESTED(op, root)
    if (op_is(op, &vector_contract) && !vector_check_loops(op)) return PASS_FAILED;
  bool changed = false;
  apply_patterns_greedily(root, &self->rewrites, GREEDY_DEFAULTS, &changed);
  PassResult result = lower_to_llvm(root, &self->lowerings, self->options,
                                    (LlvmTarget){.legal = DIALECTS(&arith_dialect, &memref_dialect)});
  return result == PASS_UNCHANGED && changed ? PASS_CHANGED : result;
}

#define TARGET_OPTION(name, field)                                                                                     \
  OPTION("enable-" name, OPTION_BOOL, Settings, targets.field, "false", "Refused if true: mlirc lacks this dialect")

// It declares functions in the module around its op, so it runs on one op at a time.
const PassDef vector_to_llvm_pass = {
    "convert-vector-to-llvm",
    "ConvertVectorToLLVMPass",
    "Lower vector operations to llvm, but for transfers of several dimensions and the printing of vectors",
    .family = "Conversion",
    .dialects = DIALECTS(&llvm_dialect, &memref_dialect, &tensor_dialect, &vector_dialect),
    .options = OPTIONS(
        TARGET_OPTION("amx", amx), TARGET_OPTION("arm-bf16", arm_bf16), TARGET_OPTION("arm-i8mm", arm_i8mm),
        TARGET_OPTION("arm-neon", arm_neon), TARGET_OPTION("arm-sve", arm_sve), TARGET_OPTION("x86vector", x86),
        OPTION("force-32bit-vector-indices", OPTION_BOOL, Settings, narrow_mask_indices, "true",
               "Compute masks by comparing 32-bit numbers, to which their bounds are clamped"),
        OPTION("reassociate-fp-reductions", OPTION_BOOL, Settings, options.reassociates, "false",
               "Let reductions of floats go in any order"),
        OPTION("use-vector-alignment", OPTION_BOOL, Settings, options.aligns_to_vectors, "false",
               "Take accesses to be aligned as their vectors, not only as their elements"),
        OPTION("vector-contract-lowering", OPTION_CHOICE, Settings, contracts, "dot",
               "What products of matrices become", .choices = "dot|llvmintr|outerproduct|parallelarith"),
        OPTION("vector-transpose-lowering", OPTION_CHOICE, Settings, transposes, "eltwise",
               "What transpositions of two dimensions become", .choices = "eltwise|llvmintr|shuffle1d|shuffle16x16")),
    .state_size = sizeof(Settings),
    .runs_in_order = true,
    .prepare = prepare,
    .run = run,
    .release = release,
};
