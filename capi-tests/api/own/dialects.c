// Each dialect has exactly the ops that it has in MLIR 22, and each definition compiles.
#include "support/fixture.h"

#include <mlir-c/Introspection.h>
#include <mlir-c/Reflection.h>
#include <mlir-c/RegisterEverything.h>

SUITE(dialects);

static const struct {
  const char *name, *mnemonics;
} dialects[] = {
    {"affine", "apply delinearize_index dma_start dma_wait for if linearize_index load max min parallel prefetch store "
               "vector_load vector_store yield "},
    {"arith",
     "addf addi addui_extended andi bitcast ceildivsi ceildivui cmpf cmpi constant divf divsi divui extf extsi "
     "extui floordivsi fptosi fptoui index_cast index_castui maximumf maxnumf maxsi maxui minimumf minnumf minsi "
     "minui mulf muli mulsi_extended mului_extended negf ori remf remsi remui scaling_extf scaling_truncf select "
     "shli shrsi shrui sitofp subf subi truncf trunci uitofp xori "},
    {"bufferization", "alloc_tensor clone dealloc dealloc_tensor materialize_in_destination to_buffer to_tensor "},
    {"cf", "assert br cond_br switch "},
    {"complex",
     "abs add angle atan2 bitcast conj constant cos create div eq exp expm1 im log log1p mul neg neq pow powi re "
     "rsqrt sign sin sqrt sub tan tanh "},
    {"func", "call call_indirect constant func return "},
    {"index",
     "add and bool.constant casts castu ceildivs ceildivu cmp constant divs divu floordivs maxs maxu mins minu mul "
     "or rems remu shl shrs shru sizeof sub xor "},
    {"irdl", "all_of any any_of attribute attributes base c_pred dialect is operands operation parameters parametric "
             "region regions results type "},
    {"linalg",
     "abs add batch_matmul batch_matvec batch_mmt4d batch_reduce_matmul batch_vecmat broadcast ceil contract "
     "conv_1d conv_1d_ncw_fcw conv_1d_nwc_wcf conv_2d conv_2d_nchw_fchw conv_2d_nchw_fchw_q conv_2d_ngchw_fgchw "
     "conv_2d_ngchw_gfchw conv_2d_ngchw_gfchw_q conv_2d_nhwc_fhwc conv_2d_nhwc_fhwc_q conv_2d_nhwc_hwcf "
     "conv_2d_nhwc_hwcf_q conv_2d_nhwgc_gfhwc conv_2d_nhwgc_gfhwc_q conv_3d conv_3d_ncdhw_fcdhw "
     "conv_3d_ndhwc_dhwcf conv_3d_ndhwc_dhwcf_q copy depthwise_conv_1d_ncw_cw depthwise_conv_1d_nwc_wc "
     "depthwise_conv_1d_nwc_wcm depthwise_conv_2d_nchw_chw depthwise_conv_2d_nhwc_hwc depthwise_conv_2d_nhwc_hwc_q "
     "depthwise_conv_2d_nhwc_hwcm depthwise_conv_2d_nhwc_hwcm_q depthwise_conv_3d_ncdhw_cdhw "
     "depthwise_conv_3d_ndhwc_dhwc depthwise_conv_3d_ndhwc_dhwcm div div_unsigned dot elementwise erf exp fill "
     "fill_rng_2d floor generic index log map matmul matvec max min mmt4d mul negf pack pooling_nchw_max "
     "pooling_nchw_sum pooling_ncw_max pooling_ncw_sum pooling_ndhwc_max pooling_ndhwc_min pooling_ndhwc_sum "
     "pooling_nhwc_max pooling_nhwc_max_unsigned pooling_nhwc_min pooling_nhwc_min_unsigned pooling_nhwc_sum "
     "pooling_nwc_max pooling_nwc_max_unsigned pooling_nwc_min pooling_nwc_min_unsigned pooling_nwc_sum powf "
     "quantized_batch_matmul quantized_matmul reciprocal reduce round rsqrt select softmax sqrt square sub tanh "
     "transpose unpack vecmat winograd_filter_transform winograd_input_transform winograd_output_transform yield "},
    {"math",
     "absf absi acos acosh asin asinh atan atan2 atanh cbrt ceil clampf copysign cos cosh ctlz ctpop cttz erf erfc "
     "exp exp2 expm1 floor fma fpowi ipowi isfinite isinf isnan isnormal log log10 log1p log2 powf round roundeven "
     "rsqrt sin sincos sinh sqrt tan tanh trunc "},
    {"memref",
     "alloc alloca alloca_scope alloca_scope.return assume_alignment atomic_rmw atomic_yield cast collapse_shape "
     "copy dealloc dim distinct_objects dma_start dma_wait expand_shape extract_aligned_pointer_as_index "
     "extract_strided_metadata generic_atomic_rmw get_global global load memory_space_cast prefetch rank realloc "
     "reinterpret_cast reshape store subview transpose view "},
    {"scf",
     "condition execute_region for forall forall.in_parallel if index_switch parallel reduce reduce.return while "
     "yield "},
    {"tensor", "bitcast cast collapse_shape concat dim empty expand_shape extract extract_slice from_elements gather "
               "generate insert insert_slice pad parallel_insert_slice rank reshape scatter splat yield "},
    {"ub", "poison unreachable "},
    {"vector",
     "bitcast broadcast compressstore constant_mask contract create_mask deinterleave expandload extract "
     "extract_strided_slice fma from_elements gather insert insert_strided_slice interleave load mask maskedload "
     "maskedstore multi_reduction outerproduct print reduction scalable.extract scalable.insert scan scatter "
     "shape_cast shuffle step store to_elements transfer_read transfer_write transpose type_cast vscale yield "},
};

static void count_op(MlirStringRef name, void *count) {
  (void)name;
  ++*(int *)count;
}

Test(dialects, no_op_is_missing) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  mlirContextAppendDialectRegistry(context, registry);
  mlirDialectRegistryDestroy(registry);
  FOR_ROWS(dialect, dialects) {
    int expected = 0, count = 0;
    for (const char *mnemonic = dialect->mnemonics; *mnemonic; mnemonic = strchr(mnemonic, ' ') + 1, expected++) {
      const char *name = format("%s.%.*s", dialect->name, (int)strcspn(mnemonic, " "), mnemonic);
      cr_expect(!mlircOpInfoIsNull(mlircContextLookupOpInfo(context, str(name))), "%s is missing", name);
    }
    mlircDialectListOperations(mlirContextGetOrLoadDialect(context, str(dialect->name)), count_op, &count);
    cr_expect_eq(count, expected, "%s has %d ops, not %d", dialect->name, count, expected);
  }
}
