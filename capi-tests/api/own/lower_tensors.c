// `lower-to-llvm` takes the ops that have no lowering of their own all the way.
#include "support/fixture.h"

#include <math.h>
#include <mlir-c/ExecutionEngine.h>
#include <mlir-c/Pass.h>
#include <mlir-c/RegisterEverything.h>

SUITE(lower_tensors);

// `body` computes `%r` of type `tensor<SHAPExf32>` from `%t`, which is [[1, 2, 3], [4, 5, 6]].
static const char frame[] =
    "func.func @element(%%i: index) -> f32 attributes {llvm.emit_c_interface} {\n"
    "  %%t = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>\n"
    "  %%nine = arith.constant 9.0 : f32\n"
    "  %%two = arith.constant 2 : index\n"
    "  %s\n"
    "  %%shape = arith.constant dense<%d> : tensor<1xindex>\n"
    "  %%flat = tensor.reshape %%r(%%shape) : (tensor<%sxf32>, tensor<1xindex>) -> tensor<?xf32>\n"
    "  %%e = tensor.extract %%flat[%%i] : tensor<?xf32>\n"
    "  return %%e : f32\n"
    "}";

static void check_elements(const char *body, const char *shape, intptr_t count, const float *expected) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  mlirContextAppendDialectRegistry(context, registry);
  mlirDialectRegistryDestroy(registry);
  mlirRegisterAllPasses();
  MlirOperation module = parse(format(frame, body, (int)count, shape));
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirOpPassManagerAddPipeline(mlirPassManagerGetAsOpPassManager(manager), str("lower-to-llvm"), collect, NULL);
  cr_assert(mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, module)), "%s", take_diagnostics());
  MlirExecutionEngine engine = mlirExecutionEngineCreate(mlirModuleFromOperation(module), 0, 0, NULL, false, false);
  cr_assert(engine.ptr, "%s", take_diagnostics());
  for (int64_t i = 0; i < count; i++) {
    float element = NAN;
    mlirExecutionEngineInvokePacked(engine, str("element"), (void *[]){&i, &element});
    cr_expect(fabsf(element - expected[i]) < 1e-4F, "element %ld is %g", i, element);
  }
  mlirExecutionEngineDestroy(engine);
  mlirPassManagerDestroy(manager);
}

#define PACKED                                                                                                         \
  "%d = tensor.empty(%two) : tensor<?x2x2xf32>\n"                                                                      \
  "%p = linalg.pack %t padding_value(%nine : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]"     \
  " into %d : tensor<2x3xf32> -> tensor<?x2x2xf32>\n"

Test(lower_tensors, pack_pads_and_permutes) {
  check_elements(PACKED "%r = tensor.cast %p : tensor<?x2x2xf32> to tensor<2x2x2xf32>", "2x2x2",
                 LIST(float, 1, 2, 4, 5, 3, 9, 6, 9));
}

Test(lower_tensors, unpack_undoes_pack) {
  check_elements(PACKED "%u = tensor.empty() : tensor<2x3xf32>\n"
                        "%r = linalg.unpack %p outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]"
                        " into %u : tensor<?x2x2xf32> -> tensor<2x3xf32>",
                 "2x3", LIST(float, 1, 2, 3, 4, 5, 6));
}

Test(lower_tensors, softmax_of_a_tensor) {
  check_elements(
      "%r = linalg.softmax dimension(1) ins(%t : tensor<2x3xf32>) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>", "2x3",
      LIST(float, 0.09003F, 0.24473F, 0.66524F, 0.09003F, 0.24473F, 0.66524F));
}

Test(lower_tensors, softmax_of_a_buffer) {
  check_elements("%m = bufferization.to_buffer %t : tensor<2x3xf32> to memref<2x3xf32>\n"
                 "linalg.softmax dimension(0) ins(%m : memref<2x3xf32>) outs(%m : memref<2x3xf32>)\n"
                 "%r = bufferization.to_tensor %m restrict : memref<2x3xf32> to tensor<2x3xf32>",
                 "2x3", LIST(float, 0.04743F, 0.04743F, 0.04743F, 0.95257F, 0.95257F, 0.95257F));
}

Test(lower_tensors, gather_takes_columns) {
  check_elements(
      "%at = arith.constant dense<[[2], [0]]> : tensor<2x1xi32>\n"
      "%r = tensor.gather %t[%at] gather_dims([1]) : (tensor<2x3xf32>, tensor<2x1xi32>) -> tensor<2x2x1xf32>",
      "2x2x1", LIST(float, 3, 6, 1, 4));
}

Test(lower_tensors, scatter_replaces_elements) {
  check_elements("%at = arith.constant dense<[[1, 2], [0, 1]]> : tensor<2x2xindex>\n"
                 "%new = arith.constant dense<[7.0, 8.0]> : tensor<2xf32>\n"
                 "%r = tensor.scatter %new into %t[%at] scatter_dims([0, 1]) unique"
                 " : (tensor<2xf32>, tensor<2x3xf32>, tensor<2x2xindex>) -> tensor<2x3xf32>",
                 "2x3", LIST(float, 1, 8, 3, 4, 5, 7));
}

Test(lower_tensors, bitcast_and_library_functions) {
  check_elements("%bits = tensor.bitcast %t : tensor<2x3xf32> to tensor<2x3xi32>\n"
                 "%exponent = arith.constant dense<0x1800000> : tensor<2x3xi32>\n"
                 "%sum = arith.addi %bits, %exponent : tensor<2x3xi32>\n"
                 "%times8 = tensor.bitcast %sum : tensor<2x3xi32> to tensor<2x3xf32>\n"
                 "%r = math.cbrt %times8 : tensor<2x3xf32>",
                 "2x3", LIST(float, 2, 2.51984F, 2.88450F, 3.17480F, 3.41995F, 3.63424F));
}

Test(lower_tensors, own_buffers_stay_with_the_program) {
  check_elements("%m = memref.alloc() : memref<1xf32>\n"
                 "linalg.fill ins(%nine : f32) outs(%m : memref<1xf32>)\n"
                 "%grown = memref.realloc %m : memref<1xf32> to memref<2xf32>\n"
                 "%x = affine.load %grown[0] : memref<2xf32>\n"
                 "memref.dealloc %grown : memref<2xf32>\n"
                 "%r = tensor.splat %x : tensor<2xf32>",
                 "2", LIST(float, 9, 9));
}
