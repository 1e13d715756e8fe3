// Writes programs whose functions get overlapping views.
#include "edges.h"

enum { VIEWS = 3, VIEW_SIDE = 6 };

typedef struct View {
  const char *type;
  int strides[2];
  bool has_static_sizes, has_static_strides;
} View;

static View random_view(bool has_static_sizes) {
  static const int strides[][2] = {{SIDE, 1}, {SIDE, 1}, {1, SIDE}, {-SIDE, 1}, {VIEW_SIDE, -1}, {-SIDE, -2}};
  const int *chosen = strides[below(COUNT(strides))];
  View view = {.strides = {chosen[0], chosen[1]}, .has_static_sizes = has_static_sizes};
  view.has_static_strides = below(2);
  view.type = format("memref<%sxi64, strided<[%s], offset: ?>>", view.has_static_sizes ? "6x6" : "?x?",
                     view.has_static_strides ? format("%d, %d", chosen[0], chosen[1]) : "?, ?");
  return view;
}

static const char *entry(int number, bool is_static) {
  return is_static ? format("%d", number) : DEFINE("arith.constant %d : index", number);
}

// Its place in the buffer depends on the kernel's arguments. A view reaches over at most 91 elements.
static const char *make_view(const View *view) {
  int start = below(60);
  for (int dim = 0; dim < 2; dim++)
    if (view->strides[dim] < 0) start -= (VIEW_SIDE - 1) * view->strides[dim];
  const char *moving = ONE_OF("%n", "%m");
  const char *offset = DEFINE("affine.apply affine_map<()[s0] -> (s0 * %d + %d)>()[%s]", below(14), start, moving);
  const char *size = entry(VIEW_SIDE, view->has_static_sizes);
  const char *rows = entry(view->strides[0], view->has_static_strides);
  const char *columns = entry(view->strides[1], view->has_static_strides);
  return DEFINE("memref.reinterpret_cast %%b%d to offset: [%s], sizes: [%s, %s], strides: [%s, %s] : " BUFFER " to %s",
                !below(4), offset, size, size, rows, columns, view->type);
}

static const char *element(const View *views, int view) {
  const char *row = ONE_OF("%i", "%i", "%i + 1", "%j", "0"), *column = ONE_OF("%j", "%j", "%j + 1", "%i", "1");
  return format("%%a%d[%s, %s] : %s", view, row, column, views[view].type);
}

static void affine_nest(const View *views) {
  line("affine.for %%i = 0 to 5 { affine.for %%j = 0 to %s {", ONE_OF("5", "%end"));
  const char *first = DEFINE("affine.load %s", element(views, 0));
  const char *second = DEFINE("affine.load %s", element(views, 1));
  line("affine.store %s, %%a2[%%i, %%j] : %s", DEFINE("arith.subi %s, %s : i64", first, second), views[2].type);
  if (below(2))
    line("affine.store %s, %%a2[%%i, %%j] : %s", DEFINE("affine.load %s", element(views, 0)), views[2].type);
  line("} }");
}

static void linalg_ops(const View *views) {
  if (below(2))
    line("linalg.transpose ins(%%a0 : %s) outs(%%a1 : %s) permutation = [1, 0]", views[0].type, views[1].type);
  int first = below(VIEWS);
  line("linalg.%s ins(%%a%d, %%a1 : %s, %s) outs(%%a2 : %s)", ONE_OF("matmul", "sub"), first, views[first].type,
       views[1].type, views[2].type);
}

static void parallel_loops(const View *views) {
  line("%%c0 = arith.constant 0 : index  %%c1 = arith.constant 1 : index");
  for (int view = 0; view < 2; view++) {
    line("scf.parallel (%%i, %%j) = (%%c0, %%c0) to (%%end, %%end) step (%%c1, %%c1) {");
    line("memref.store %s, %%a%d[%%i, %%j] : %s }", DEFINE("arith.constant %d : i64", view), view, views[view].type);
  }
}

static void kernel(int index) {
  static void (*const bodies[])(const View *) = {affine_nest, linalg_ops, affine_nest, linalg_ops, parallel_loops};
  View views[VIEWS];
  bool has_static_sizes = below(2);
  for (int i = 0; i < VIEWS; i++) views[i] = random_view(has_static_sizes);
  const char *types = format("%s, %s, %s", views[0].type, views[1].type, views[2].type);
  line("func.func @f%d(%%a0: %s, %%a1: %s, %%a2: %s, %%end: index) {", index, views[0].type, views[1].type,
       views[2].type);
  bodies[index % COUNT(bodies)](views);
  line("return }");
  line("func.func @k%d" KERNEL_HEADER " {", index);
  const char *made[VIEWS];
  for (int i = 0; i < VIEWS; i++) made[i] = make_view(&views[i]);
  line("func.call @f%d(%s, %s, %s, %s) : (%s, index) -> ()", index, made[0], made[1], made[2], entry(5, false), types);
  line("return %%x : i64 }");
}

MlirOperation random_overlaps(int count) {
  start_module();
  for (int i = 0; i < count; i++) kernel(i);
  return finish_module();
}
