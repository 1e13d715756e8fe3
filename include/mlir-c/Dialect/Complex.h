/// \file
/// The `complex` dialect: complex numbers.

#ifndef MLIR_C_DIALECT_COMPLEX_H
#define MLIR_C_DIALECT_COMPLEX_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The dialect's static handle.
MLIR_CAPI_EXPORTED MlirDialectHandle mlirGetDialectHandle__complex__(void);

/// Whether the attribute is a `#complex.number`.
MLIR_CAPI_EXPORTED bool mlirAttributeIsAComplex(MlirAttribute attr);

/// The ID of this kind of attribute.
MLIR_CAPI_EXPORTED MlirTypeID mlirComplexAttrGetTypeID(void);

/// The number of a complex float type that is nearest to these parts. The context owns it.
MLIR_CAPI_EXPORTED MlirAttribute mlirComplexAttrDoubleGet(MlirContext context, MlirType type, double real, double imag);

/// As mlirComplexAttrDoubleGet(); for a wrong type, reports an error at `location` and returns null.
MLIR_CAPI_EXPORTED MlirAttribute mlirComplexAttrDoubleGetChecked(MlirLocation location, MlirType type, double real,
                                                                 double imag);

/// The `double` that is nearest to the real part.
MLIR_CAPI_EXPORTED double mlirComplexAttrGetRealDouble(MlirAttribute attr);

/// The `double` that is nearest to the imaginary part.
MLIR_CAPI_EXPORTED double mlirComplexAttrGetImagDouble(MlirAttribute attr);

#ifdef __cplusplus
}
#endif

#endif
