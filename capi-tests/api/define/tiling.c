// DefineTensorOps.h: destinations, shape inference and tiling.
#include "define.h"

#include <mlir-c/DefineTensorOps.h>
#include <mlir-c/Dialect/Linalg.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

DEFINING_SUITE(define_tiling);

#define ELEMENTWISE "(in: Shaped, out: Shaped) -> (results: Tensor...)"

static MlircOpDef add(const char *mnemonic, const char *signature) {
  MlircOpDef def = add_op(mnemonic, signature, "operands attr-dict `:` functional-type(operands, results)", 0);
  mlircOpDefSetDestination(def, str("out"));
  return def;
}

static MlirAffineMap shaped_map;
static bool spoils_tile, retypes_tile;

static MlirAffineMap indexing_map(MlirOperation op, intptr_t position, void *data) {
  return mlirTypeIsAShaped(mlirValueGetType(operand(op, position))) ? shaped_map : affine_map("(i, j) -> ()");
}

static bool is_first(MlirOperation op, intptr_t loop, void *data) { return loop == 0; }

static void shift_start(MlirRewriterBase rewriter, MlirOperation tile, intptr_t count, const MlirValue *offsets,
                        void *data) {
  CHECK_INT(count, 2);
  MlirValue start = build(rewriter, "arith.addi", LIST(MlirValue, operand(tile, 0), offsets[1]), type("index"));
  if (spoils_tile) start = answer(rewriter, tile, start);
  if (start.ptr && mlirContextEqual(mlirValueGetContext(start), context))
    mlirOperationSetOperand(tile, 0, start);
  else
    mlirOperationSetOperands(tile, 0, NULL);
  if (retypes_tile) mlirValueSetType(result_of(tile), type("i1"));
}

// `d.scan` needs whole rows, and `d.iota` numbers the columns from `start` on.
static void define_ops(void) {
  shaped_map = affine_map("(i, j) -> (i, j)");
  mlircOpDefSetTiling(add("map", ELEMENTWISE), indexing_map, NULL, NULL);
  MlircOpDef scan = add("scan", ELEMENTWISE);
  mlircOpDefSetTiling(scan, indexing_map, NULL, NULL);
  mlircOpDefSetTileableLoops(scan, is_first, NULL, NULL);
  MlircOpDef iota = add("iota", "(start: index, out: Shaped) -> (results: Tensor...)");
  mlircOpDefSetTiling(iota, indexing_map, NULL, NULL);
  mlircOpDefSetTileAdapter(iota, shift_start, NULL, NULL);
  finish();
}

#define T "tensor<6x8xf32>"
#define M "memref<6x8xf32>"
#define ON_TENSORS(body) "func.func @f(%a: " T ", %b: " T ", %n: index) -> " T " { " body " return %r : " T " }"
#define APPLY(result, op, in) result " = d." op " " in ", %b : (" T ", " T ") -> " T " "
#define IOTA(result) result " = d.iota %n, %b : (index, " T ") -> " T " "
#define ON_BUFFERS(body) "func.func @f(%a: " M ", %b: " M ") { " body " return }"
#define WRITE(in, out) "d.map " in ", " out " : (" M ", " M ") -> () "

static const char *names_around(MlirOperation module, const char *op) {
  return op_names(mlirOperationGetBlock(find(module, op)));
}

Test(define_tiling, destinations_are_verified) {
  define_ops();
  CHECK_CONTAINS(refusal(ON_TENSORS("%r = d.map %a, %b : (" T ", " T ") -> " T " d.map %a, %b : (" T ", " T ") -> ()")),
                 "needs a result of the type of each init");
  CHECK_CONTAINS(refusal(ON_BUFFERS("%r = d.map %a, %b : (" M ", " M ") -> " T)), "none if they are memrefs");
}

Test(define_tiling, the_last_tile_may_be_partial) {
  define_ops();
  MlirOperation module = after("linalg-tile{tile-sizes=2,3}", ON_TENSORS(APPLY("%r", "map", "%a")));
  CHECK_INT(occurrences(module, "scf.for"), 2);
  CHECK_TEXT(names_around(module, "d.map"),
             "affine.min tensor.extract_slice tensor.extract_slice d.map tensor.insert_slice scf.yield");
  CHECK_TEXT(mlirValueGetType(result_of(find(module, "d.map"))), "tensor<2x?xf32>");
}

static MlirOperation tile_by(MlirOperation op, const char *rows, const char *columns) {
  MlirRewriterBase rewriter = mlirIRRewriterCreate(context);
  MlirValueOrAttr sizes[] = {{.attribute = attr(rows)}, {.attribute = attr(columns)}};
  MlirOperation tile = mlircLinalgTile(rewriter, op, COUNT(sizes), sizes);
  mlirIRRewriterDestroy(rewriter);
  return tile;
}

Test(define_tiling, a_loop_may_have_to_stay_whole) {
  define_ops();
  const char *source = ON_TENSORS(APPLY("%r", "scan", "%a"));
  CHECK_TEXT(mlirValueGetType(result_of(find(after("linalg-tile{tile-sizes=2,4}", source), "d.scan"))),
             "tensor<2x8xf32>");
  MlirOperation module = parse(source);
  CHECK_NULL(tile_by(find(module, "d.scan"), "2", "4"));
  CHECK_CONTAINS(take_diagnostics(), "must stay whole");
  CHECK_IR(module, source);
  CHECK_TEXT(mlirValueGetType(result_of(tile_by(find(module, "d.scan"), "3", "0"))), "tensor<3x8xf32>");
}

static MlirValue start_offset(MlirOperation module) {
  return operand(mlirOpResultGetOwner(operand(find(module, "d.iota"), 0)), 1);
}

Test(define_tiling, the_adapter_learns_where_a_tile_starts) {
  define_ops();
  MlirOperation module = after("linalg-tile{tile-sizes=0,4}", ON_TENSORS(IOTA("%r")));
  CHECK_SAME(start_offset(module), mlirBlockGetArgument(block_at(find(module, "scf.for"), 0), 0));
  CHECK_CONTAINS(start_offset(after("linalg-tile{tile-sizes=2}", ON_TENSORS(IOTA("%r")))), "arith.constant 0 : index");
}

Test(define_tiling, fuses_a_foreign_producer) {
  define_ops();
  const char *source = ON_TENSORS(IOTA("%i") "%r = linalg.exp ins(%i : " T ") outs(%a : " T ") -> " T);
  MlirOperation module = after("linalg-tile{tile-sizes=0,4 fuse-producers}", source);
  CHECK_INT(occurrences(module, "scf.for"), 1);
  CHECK_INT(occurrences(module, "d.iota"), 1);
  CHECK_SAME(operand(find(module, "linalg.exp"), 0), result_of(find(module, "d.iota")));
  CHECK_SAME(start_offset(module), mlirBlockGetArgument(block_at(find(module, "scf.for"), 0), 0));
}

Test(define_tiling, a_producer_that_needs_whole_rows_stays_outside) {
  define_ops();
  const char *source = ON_TENSORS(APPLY("%s", "scan", "%a") APPLY("%r", "map", "%s"));
  MlirOperation module = after("linalg-tile{tile-sizes=0,4 fuse-producers}", source);
  CHECK_TEXT(mlirValueGetType(result_of(find(module, "d.scan"))), T);
  module = after("linalg-tile{tile-sizes=2 fuse-producers}", source);
  CHECK_SAME(operand(find(module, "d.map"), 0), result_of(find(module, "d.scan")));
}

Test(define_tiling, buffers_that_may_overlap_get_a_guard) {
  define_ops();
  MlirOperation module = after("linalg-tile{tile-sizes=2,4}", ON_BUFFERS(WRITE("%a", "%b")));
  CHECK_TEXT(names_around(module, "d.map"), "memref.subview memref.subview d.map scf.yield");
  CHECK_INT(occurrences(module, "scf.if"), 1);
  CHECK_INT(occurrences(module, "d.map"), 2);
}

Test(define_tiling, fuses_on_buffers) {
  define_ops();
  const char *source =
      ON_BUFFERS("%t = memref.alloc() : " M " %u = memref.alloc() : " M " " WRITE("%a", "%t") WRITE("%t", "%u"));
  MlirOperation module = after("linalg-tile{tile-sizes=2,4 fuse-producers}", source);
  CHECK_TEXT(names_around(module, "d.map"),
             "memref.subview memref.subview d.map memref.subview memref.subview d.map scf.yield");
  CHECK_INT(occurrences(module, "scf.if"), 0);
}

Test(define_tiling, wrong_maps_fail_the_pass) {
  define_ops();
  MlirAffineMap maps[] = {{NULL},
                          affine_map("(i, j) -> (i)"),
                          affine_map("(i, j)[s] -> (i, j)"),
                          affine_map("(i, j, k) -> (i, j)"),
                          affine_map("(i, j) -> (i, i + j)"),
                          mlirAffineMapMultiDimIdentityGet(other_context(), 2)};
  const char *source = ON_TENSORS(APPLY("%r", "map", "%a"));
  FOR_ROWS(map, maps) {
    shaped_map = *map;
    CHECK_CONTAINS(failure("linalg-tile{tile-sizes=2,4}", source), "indexing map");
    CHECK_NULL(tile_by(find(parse(source), "d.map"), "2", "4"));
    CHECK_CONTAINS(take_diagnostics(), "its indexing maps are faulty");
  }
}

Test(define_tiling, a_wrong_adapter_fails_the_pass) {
  define_ops();
  spoils_tile = true;
  check_wrong_values("linalg-tile{tile-sizes=2,4}", ON_TENSORS(IOTA("%r")));
  retypes_tile = true;
  MlirOperation module = parse(ON_TENSORS(IOTA("%r")));
  CHECK_NULL(tile_by(find(module, "d.iota"), "2", "4"));
  CHECK_CONTAINS(take_diagnostics(), "has left its tile invalid");
  CHECK(mlirOperationVerify(module));
}

Test(define_tiling, faulty_definitions) {
  add("map", "(out: Shaped, in: Shaped)");
  CHECK_CONTAINS(fault(), "'out' cannot serve as its last operands");
  mlircOpDefSetTiling(add_op("map", ELEMENTWISE, "", 0), indexing_map, NULL, NULL);
  CHECK_CONTAINS(fault(), "needs destinations and indexing maps");
  mlircOpDefSetTileableLoops(add("map", ELEMENTWISE), is_first, NULL, NULL);
  CHECK_CONTAINS(fault(), "needs destinations and indexing maps");
}

// Shape inference

typedef struct Inferred {
  int count; // -1 for a failure
  intptr_t rank;
  const int64_t *sizes;
  MlirType element;
} Inferred;

static MlirLogicalResult infer(MlirLocation location, intptr_t count, const MlirValue *operands,
                               MlirAttribute attributes, MlirShapedTypeComponentsCallback add_shape, void *list,
                               void *data) {
  const Inferred *shape = data;
  CHECK_TEXT(attributes, "{n = 3 : i64}");
  for (int i = 0; i < shape->count; i++)
    add_shape(true, shape->rank, shape->sizes, shape->element, (MlirAttribute){NULL}, list);
  return shape->count < 0 ? mlirLogicalResultFailure() : mlirLogicalResultSuccess();
}

static void collect_shape(bool has_rank, intptr_t rank, const int64_t *sizes, MlirType element, MlirAttribute encoding,
                          void *result) {
  *(MlirType *)result = mlirRankedTensorTypeGet(rank, sizes, element, encoding);
}

static MlirType inferred_type(void) {
  MlirType result = {NULL};
  MlirLogicalResult status = mlirInferShapedTypeOpInterfaceInferReturnTypes(
      str("d.make"), context, nowhere, 0, NULL, attr("{n = 3}"), NULL, 0, NULL, collect_shape, &result);
  CHECK(ok(status) == (result.ptr != NULL));
  return result;
}

Test(define_tiling, infers_shapes) {
  int64_t sizes[] = {3, mlirShapedTypeGetDynamicSize(), -2};
  Inferred shape = {1, 2, sizes, type("f32")};
  mlircOpDefSetShapeInference(add_op("make", "() -> (out: Tensor) {n: I64}", "", 0), infer, &shape, NULL);
  finish();
  mlirContextGetOrLoadDialect(context, str("d"));
  CHECK_TEXT(inferred_type(), "tensor<3x?xf32>");
  Inferred wrong[] = {{-1, 2, sizes, type("f32")},
                      {0, 2, sizes, type("f32")},
                      {2, 2, sizes, type("f32")},
                      {1, -1, sizes, type("f32")},
                      {1, 3, sizes, type("f32")},
                      {1, 2, NULL, type("f32")},
                      {1, 2, sizes, mlirF32TypeGet(other_context())}};
  FOR_ROWS(row, wrong) {
    shape = *row;
    CHECK_NULL(inferred_type());
    CHECK_CONTAINS(take_diagnostics(), "error: 'd.make'");
  }
}
