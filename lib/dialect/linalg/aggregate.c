// Ops that stand for several structured ones: `softmax`, and the three steps of a Winograd convolution.
#include "dialect/linalg/structured.h"

static bool verify_results(Op *op) {
  Type *output = op_operand_type(op, AGGREGATE_OUTPUT);
  return check_same_element(op, op_operand_type(op, AGGREGATE_INPUT), output) &&
         (values_have_types(op_results(op), (Types){&output, type_is_tensor(output)}) ||
          op_error(op, "needs a result of the type of its output if that is a tensor, and else none"));
}

static bool verify_softmax(Op *op) {
  Type *input = op_operand_type(op, AGGREGATE_INPUT), *output = op_operand_type(op, AGGREGATE_OUTPUT);
  if (!type_shapes_compatible(input, output))
    return op_error(op, "needs %T and %T to have the same shape", input, output);
  return verify_results(op) &&
         linalg_verify_dims(op, "dimension", INTS(attr_int_value(op_attr(op, LINALG_SOFTMAX_DIMENSION))),
                            type_rank(input));
}

static void softmax_effects(Op *op, EffectVec *effects) {
  FOR_VALUES(operand, op_operands(op)) {
    if (!type_is_memref(value_type(operand))) continue;
    vec_push(effects, (Effect){EFFECT_READ, operand});
    if (operand_index == AGGREGATE_OUTPUT) vec_push(effects, (Effect){EFFECT_WRITE, operand});
  }
}

static void softmax_sizes(Rewriter *rewriter, Op *op, UNUSED size_t result, ValueOrAttrVec *sizes) {
  FOR_EACH(size, type_shape(op_operand_type(op, AGGREGATE_OUTPUT)))
    vec_push(sizes, size != DYNAMIC ? mixed_index(rewriter->context, size)
                                    : (ValueOrAttr){.value = shaped_build_or_fold_dim(
                                                        rewriter, op_operand(op, AGGREGATE_INPUT), size_index)});
}

const OpDef linalg_softmax = {
    .name = "linalg.softmax",
    .signature = "(input: Shaped, output: Shaped) -> (result: RankedTensor...) {dimension: I64}",
    .format = "attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)`"
              " `outs` `(` $output `:` type($output) `)` (`->` type($result)^)?",
    .verify = verify_softmax,
    .fold = fold_memref_casts,
    .effects = softmax_effects,
    .models = MODELS(SHARED_MODEL(DestinationInterface, &linalg_destination), MODEL(ReifyInterface, softmax_sizes)),
};

// F(m, r) makes m outputs at a time with a filter of size r, from a tile of m + r - 1 inputs. Height and width are
// treated alike; one whose tiles have size 1 is not transformed.
typedef struct Winograd {
  int64_t outputs, filter, tile;
} Winograd;

static Winograd winograd_of(const Op *op) {
  static const Winograd sizes[] = {[WINOGRAD_2_3] = {2, 3, 4}, [WINOGRAD_4_3] = {4, 3, 6}, [WINOGRAD_2_5] = {2, 5, 6}};
  return sizes[attr_enum_value(op_attr(op, LINALG_FMR))];
}

static bool verify_ranks(Op *op, size_t input_rank, size_t output_rank) {
  if (type_rank(op_operand_type(op, AGGREGATE_INPUT)) != input_rank ||
      type_rank(op_operand_type(op, AGGREGATE_OUTPUT)) != output_rank)
    return op_error(op, "needs an input of rank %zu and an output of rank %zu", input_rank, output_rank);
  return verify_results(op);
}

static bool verify_output_shape(Op *op, Ints shape) {
  Type *output = op_operand_type(op, AGGREGATE_OUTPUT), *expected = type_with_shape(output, shape);
  return type_shapes_compatible(output, expected) ||
         op_error(op, "has an output of type %T, but computes %T", output, expected);
}

// [filters, height, width, channels] -> [tile, tile, channels, filters]
static bool verify_filter_transform(Op *op) {
  if (!verify_ranks(op, 4, 4)) return false;
  Winograd f = winograd_of(op);
  const int64_t *in = type_shape(op_operand_type(op, AGGREGATE_INPUT)).items;
  int64_t height = in[1], width = in[2];
  if ((height != f.filter && height != 1) || (width != f.filter && width != 1) || (height == 1 && width == 1))
    return op_error(op, "needs a filter whose height and width are %ld, or one of them 1", f.filter);
  return verify_output_shape(op, INTS(height == 1 ? 1 : f.tile, width == 1 ? 1 : f.tile, in[3], in[0]));
}

// [batch, height, width, channels] -> [tile, tile, rows, columns, batch, channels]
static bool verify_input_transform(Op *op) {
  if (!verify_ranks(op, 4, 6)) return false;
  Winograd f = winograd_of(op);
  const int64_t *in = type_shape(op_operand_type(op, AGGREGATE_INPUT)).items;
  int64_t tiles[2], counts[2];
  for (size_t axis = 0; axis < 2; axis++) {
    int64_t size = in[1 + axis];
    bool is_tiled = size == DYNAMIC || type_dim(op_operand_type(op, AGGREGATE_OUTPUT), axis) != 1;
    tiles[axis] = is_tiled ? f.tile : 1;
    counts[axis] = is_tiled && size != DYNAMIC ? MAX(size - (f.filter - 1), 0) / f.outputs : size;
  }
  return verify_output_shape(op, INTS(tiles[0], tiles[1], counts[0], counts[1], in[0], in[3]));
}

// [tile, tile, rows, columns, batch, filters] -> [batch, height, width, filters]
static bool verify_output_transform(Op *op) {
  if (!verify_ranks(op, 6, 4)) return false;
  Winograd f = winograd_of(op);
  const int64_t *in = type_shape(op_operand_type(op, AGGREGATE_INPUT)).items;
  int64_t sizes[2] = {DYNAMIC, DYNAMIC};
  for (size_t axis = 0; axis < 2; axis++) {
    int64_t tile = in[axis], count = in[2 + axis];
    if (tile == DYNAMIC || count == DYNAMIC) continue;
    if (tile != 1 && tile != f.tile) return op_error(op, "needs tiles of size %ld or 1, not %ld", f.tile, tile);
    sizes[axis] = tile == 1 ? count : size_mul(count, f.outputs);
  }
  return verify_output_shape(op, INTS(in[4], sizes[0], sizes[1], in[5]));
}

#define WINOGRAD_OP(step, input, check)                                                                                \
  .name = "linalg.winograd_" step "_transform",                                                                        \
  .signature = "(" input ": RankedTensor, output: RankedTensor) -> (result: RankedTensor) {fmr: WinogradSize}",        \
  .format = "attr-dict `fmr` `(` $fmr `)` `ins` `(` $" input " `:` type($" input ") `)`"                               \
            " `outs` `(` $output `:` type($output) `)` `->` type($result)",                                            \
  .verify = check, .models = MODELS(SHARED_MODEL(DestinationInterface, &linalg_destination))

const OpDef linalg_winograd_filter_transform = {WINOGRAD_OP("filter", "filter", verify_filter_transform)};
const OpDef linalg_winograd_input_transform = {WINOGRAD_OP("input", "input", verify_input_transform)};
const OpDef linalg_winograd_output_transform = {WINOGRAD_OP("output", "value", verify_output_transform)};
