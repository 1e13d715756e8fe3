// The dialects that the library has.
#include "dialect/all.h"

#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/cf/cf.h"
#include "dialect/complex/complex.h"
#include "dialect/dlti/dlti.h"
#include "dialect/func/func.h"
#include "dialect/index/index.h"
#include "dialect/irdl/irdl.h"
#include "dialect/linalg/linalg.h"
#include "dialect/llvm/llvm.h"
#include "dialect/math/math.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "dialect/ub/ub.h"
#include "dialect/vector/vector.h"

const DialectDef *const all_dialects[] = {
    &affine_dialect,        //
    &arith_dialect,         //
    &bufferization_dialect, //
    &builtin_dialect,       //
    &cf_dialect,            //
    &complex_dialect,       //
    &dlti_dialect,          //
    &func_dialect,          //
    &index_dialect,         //
    &irdl_dialect,          //
    &linalg_dialect,        //
    &llvm_dialect,          //
    &math_dialect,          //
    &memref_dialect,        //
    &scf_dialect,           //
    &tensor_dialect,        //
    &ub_dialect,            //
    &vector_dialect,        //
    NULL,
};

const ExternalModel *const all_external_models[] = {NULL};
