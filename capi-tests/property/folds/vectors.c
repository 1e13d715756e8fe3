// Canonicalizing a random chain of vector rearrangements keeps each element where a plain model puts it.
#include "folding.h"

#include <mlir-c/Pass.h>
#include <mlir-c/Transforms.h>

SUITE(vectors);

enum { PROGRAMS = 400, STEPS = 5, MAX_RANK = 5, MAX_ELEMENTS = 96 };

typedef struct Shape {
  int rank, sizes[MAX_RANK];
} Shape;

// A value of the program, with the number that each of its elements must hold.
typedef struct Model {
  const char *name;
  Shape shape;
  int elements[MAX_ELEMENTS];
} Model;

static const char *program;
static int value_count;

static int below(int limit) { return (int)(random_word() % (uint64_t)limit); }

static int count_from(const Shape *shape, int dim) {
  return dim == shape->rank ? 1 : shape->sizes[dim] * count_from(shape, dim + 1);
}
static int index_in(const Shape *shape, int element, int dim) {
  return element / count_from(shape, dim + 1) % shape->sizes[dim];
}

static const char *list(const int *numbers, int count) {
  const char *text = "";
  for (int i = 0; i < count; i++) text = format(i ? "%s, %d" : "%s%d", text, numbers[i]);
  return format("[%s]", text);
}

static const char *type_of(const Model *model) {
  const char *text = "i32";
  for (int i = model->shape.rank; i--;) text = format("%dx%s", model->shape.sizes[i], text);
  return format("vector<%s>", text);
}

static const char *define(const char *op) {
  program = format("%s%%v%d = %s\n", program, ++value_count, op);
  return format("%%v%d", value_count);
}

// Defines `to` by an op of the form `name from details : type to type`.
static Model convert(const char *name, const Model *from, const char *details, Model to) {
  to.name = define(format("vector.%s %s%s : %s to %s", name, from->name, details, type_of(from), type_of(&to)));
  return to;
}

// Distinct numbers, which a barrier hides from the first canonicalization.
static Model hidden_constant(Shape shape) {
  Model row = {.shape = {1, {count_from(&shape, 0)}}};
  for (int i = 0; i < row.shape.sizes[0]; i++) row.elements[i] = value_count * MAX_ELEMENTS + i;
  row.name = define(format("arith.constant dense<%s> : %s", list(row.elements, row.shape.sizes[0]), type_of(&row)));
  Model model = row;
  model.shape = shape;
  model = convert("shape_cast", &row, "", model);
  model.name = define(format("\"test.barrier\"(%s) : (%s) -> %s", model.name, type_of(&model), type_of(&model)));
  return model;
}

static Model transpose(const Model *from) {
  int order[MAX_RANK] = {0};
  Model to = *from;
  for (int i = 0; i < to.shape.rank; i++) {
    int other = below(i + 1);
    order[i] = order[other];
    order[other] = i;
  }
  for (int i = 0; i < to.shape.rank; i++) to.shape.sizes[i] = from->shape.sizes[order[i]];
  for (int element = 0; element < count_from(&to.shape, 0); element++) {
    int source = 0;
    for (int i = 0; i < to.shape.rank; i++)
      source += index_in(&to.shape, element, i) * count_from(&from->shape, order[i] + 1);
    to.elements[element] = from->elements[source];
  }
  return convert("transpose", from, format(", %s", list(order, to.shape.rank)), to);
}

static Model shape_cast(const Model *from) {
  Model to = *from;
  to.shape = (Shape){1 + below(MAX_RANK - 1), {1, 1, 1, 1, 1}};
  for (int i = 0; i < from->shape.rank; i++) to.shape.sizes[below(to.shape.rank)] *= from->shape.sizes[i];
  return convert("shape_cast", from, "", to);
}

// Fills `to` from the elements of `from` at `offsets`, repeating them where `from` has no more.
static void fill(Model *to, const Model *from, const int *offsets) {
  int lead = to->shape.rank - from->shape.rank;
  for (int element = 0; element < count_from(&to->shape, 0); element++) {
    int source = 0;
    for (int i = 0; i < from->shape.rank; i++)
      source =
          source * from->shape.sizes[i] + (offsets[i] + index_in(&to->shape, element, lead + i)) % from->shape.sizes[i];
    to->elements[element] = from->elements[source];
  }
}

static Model broadcast(const Model *from) {
  int lead = from->shape.rank < MAX_RANK ? below(2) : 0;
  Model to = {.shape.rank = from->shape.rank + lead};
  for (int i = 0; i < to.shape.rank; i++)
    to.shape.sizes[i] = i < lead || from->shape.sizes[i - lead] == 1 ? 1 + below(3) : from->shape.sizes[i - lead];
  if (count_from(&to.shape, 0) > MAX_ELEMENTS) return *from;
  fill(&to, from, (int[MAX_RANK]){0});
  return convert("broadcast", from, "", to);
}

static Model slice(const Model *from) {
  Model to = *from;
  int offsets[MAX_RANK] = {0}, count = 1 + below(to.shape.rank);
  for (int i = 0; i < count; i++) {
    to.shape.sizes[i] = 1 + below(from->shape.sizes[i]);
    offsets[i] = below(from->shape.sizes[i] - to.shape.sizes[i] + 1);
  }
  fill(&to, from, offsets);
  const char *lists = format(" {offsets = %s, sizes = %s, strides = %s}", list(offsets, count),
                             list(to.shape.sizes, count), list((int[]){1, 1, 1, 1, 1}, count));
  return convert("extract_strided_slice", from, lists, to);
}

static Shape row_shape(const Shape *shape) {
  Shape row = {.rank = shape->rank - 1};
  for (int i = 0; i < row.rank; i++) row.sizes[i] = shape->sizes[i + 1];
  return row;
}

static Model extract(const Model *from) {
  if (from->shape.rank == 1) return *from;
  Model to = {.shape = row_shape(&from->shape)};
  int row = below(from->shape.sizes[0]), size = count_from(&to.shape, 0);
  for (int i = 0; i < size; i++) to.elements[i] = from->elements[row * size + i];
  to.name = define(format("vector.extract %s[%d] : %s from %s", from->name, row, type_of(&to), type_of(from)));
  return to;
}

static Model insert(const Model *from) {
  if (from->shape.rank == 1) return *from;
  Model to = *from, part = hidden_constant(row_shape(&from->shape));
  int row = below(from->shape.sizes[0]), size = count_from(&part.shape, 0);
  for (int i = 0; i < size; i++) to.elements[row * size + i] = part.elements[i];
  to.name =
      define(format("vector.insert %s, %s[%d] : %s into %s", part.name, from->name, row, type_of(&part), type_of(&to)));
  return to;
}

// Hands each element, from behind a barrier, to an op that says which number it expects.
static void expect_elements(const Model *model) {
  const char *vector = type_of(model);
  const char *hidden = define(format("\"test.barrier\"(%s) : (%s) -> %s", model->name, vector, vector));
  for (int element = 0; element < count_from(&model->shape, 0); element++) {
    int position[MAX_RANK];
    for (int i = 0; i < model->shape.rank; i++) position[i] = index_in(&model->shape, element, i);
    const char *value =
        define(format("vector.extract %s%s : i32 from %s", hidden, list(position, model->shape.rank), vector));
    define(format("\"test.expect\"(%s) {value = %d : i32} : (i32) -> i1", value, model->elements[element]));
  }
}

static bool is_named(MlirOperation op, const char *name) { return !strcmp(TEXT(mlirOperationGetName(op)), name); }

static void remove_barriers(MlirBlock block) {
  for (MlirOperation op = mlirBlockGetFirstOperation(block), next; op.ptr; op = next) {
    next = mlirOperationGetNextInBlock(op);
    if (!is_named(op, "test.barrier")) continue;
    mlirValueReplaceAllUsesOfWith(result_of(op), mlirOperationGetOperand(op, 0));
    mlirOperationDestroy(op);
  }
}

static MlirAttribute value_attr(MlirOperation op) { return mlirOperationGetAttributeByName(op, str("value")); }

// A constant, or one of the elements of a constant vector; else -1.
static int64_t number_of(MlirValue value) {
  MlirOperation op = mlirOpResultGetOwner(value);
  if (is_named(op, "arith.constant")) return mlirIntegerAttrGetValueInt(value_attr(op));
  if (!is_named(op, "vector.to_elements")) return -1;
  MlirAttribute vector = value_attr(mlirOpResultGetOwner(mlirOperationGetOperand(op, 0)));
  return vector.ptr ? mlirDenseElementsAttrGetInt32Value(vector, mlirOpResultGetResultNumber(value)) : -1;
}

static int count_met_expectations(MlirBlock block) {
  int count = 0;
  for (MlirOperation op = mlirBlockGetFirstOperation(block); op.ptr; op = mlirOperationGetNextInBlock(op)) {
    if (!is_named(op, "test.expect")) continue;
    count += number_of(mlirOperationGetOperand(op, 0)) == mlirIntegerAttrGetValueInt(value_attr(op));
  }
  return count;
}

Test(vectors, rearrangements_keep_elements) {
  static Model (*const steps[])(const Model *) = {transpose, shape_cast, broadcast, slice, extract, insert};
  MlirPassManager passes = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(passes, mlirCreateTransformsCanonicalizer());
  for (int i = 0; i < PROGRAMS; i++) {
    program = "";
    value_count = 0;
    Model model = hidden_constant((Shape){1 + below(3), {1 + below(3), 1 + below(3), 1 + below(3)}});
    for (int step = 0; step < STEPS; step++) model = RANDOM_ITEM(steps)(&model);
    expect_elements(&model);
    MlirOperation module = parse(program);
    CHECK(mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(passes, module)));
    remove_barriers(block_at(module, 0));
    CHECK(mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(passes, module)));
    if (count_met_expectations(block_at(module, 0)) != count_from(&model.shape, 0))
      cr_assert_fail("%s\nbecame\n%s", program, TEXT(module));
  }
  mlirPassManagerDestroy(passes);
}
