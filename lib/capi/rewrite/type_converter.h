// What the files behind mlir-c/DialectConversion.h share.
#pragma once

#include "capi/define/define.h"
#include "rewrite/conversion.h"

// User data, with what releases it.
typedef VEC(Possession) Possessions;
void *possess(Possessions *owned, void *user, MlircDestructor release);
void release_all(Possessions *owned);

// NULL for a null handle.
const TypeConverter *converter_methods(MlircTypeConverter converter);
MlircTypeConverter converter_handle(const TypeConverter *methods);
