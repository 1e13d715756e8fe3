// Misuse of Dialect/LLVM.h.
#include "misuse.h"

#include <mlir-c/Dialect/LLVM.h>

SUITE(llvm);

Test(llvm, types_refuse_what_they_cannot_hold) {
  MlirType none = mlirLLVMVoidTypeGet(context), literal = type("!llvm.struct<(i8)>");
  CHECK_REFUSED_ZERO(mlirLLVMArrayTypeGet(none, 1), "an array can hold");
  CHECK_REFUSED_ZERO(mlirLLVMFunctionTypeGet(none, 1, &none, false), "cannot take !llvm.void");
  CHECK_REFUSED_ZERO(mlirLLVMStructTypeLiteralGet(context, 1, &none, false), "cannot hold !llvm.void");
  CHECK_REFUSED_ZERO(mlirLLVMStructTypeSetBody(literal, 0, NULL, false), "with a name");
  CHECK_REFUSED_ZERO(mlirLLVMStructTypeGetElementType(literal, 1), "position");
  CHECK_REFUSED_ZERO(mlirLLVMPointerTypeGetAddressSpace(literal), "an LLVM pointer");
}

Test(llvm, attributes_check_their_fields) {
  CHECK_REFUSED_ZERO(mlirLLVMCConvAttrGet(context, (MlirLLVMCConv)1), "1 is no case of 'llvm.cconv'");
  CHECK_REFUSED_ZERO(mlirLLVMDIFileAttrGet(context, attr("\"a\""), mlirAttributeGetNull()), "needs its 'directory'");
  CHECK_REFUSED_ZERO(mlirLLVMDIExpressionAttrGet(context, LIST(MlirAttribute, attr("1"))), "cannot be 1 : i64");
  CHECK_REFUSED_ZERO(mlirLLVMDIExpressionElemAttrGet(context, 3, 1, NULL), "is null");
  CHECK_REFUSED_ZERO(mlirLLVMDISubprogramAttrGetLine(attr("1")), "llvm.di_subprogram");
}

Test(llvm, a_complex_float_gets_the_number_of_dwarf) {
  CHECK_CONTAINS(mlirLLVMDIBasicTypeAttrGet(context, 0, attr("\"c\""), 0, MlirLLVMTypeEncodingComplexFloat),
                 "DW_ATE_complex_float");
}
