// Conversions between public handles and internal structs.
#pragma once

#include "ir/context/context.h"
#include "ir/context/pin.h"
#include "ir/op.h"
#include "ir/symbol.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/Diagnostics.h"
#include "mlir-c/DialectConversion.h"
#include "mlir-c/Dominance.h"
#include "mlir-c/Pass.h"
#include "mlir-c/Rewrite.h"

// The internal pointer in a handle; `void *` for those whose struct is private to one file.
#define unwrap(handle)                                                                                                 \
  ((__typeof__(_Generic((handle),                                                                                      \
                   MlirContext: (Context *)0,                                                                          \
                   MlirDialect: (Dialect *)0,                                                                          \
                   MlirDialectHandle: (const DialectDef *)0,                                                           \
                   MlirDialectRegistry: (Registry *)0,                                                                 \
                   MlirOperation: (Op *)0,                                                                             \
                   MlirModule: (Op *)0,                                                                                \
                   MlirOpOperand: (Use *)0,                                                                            \
                   MlirBlock: (Block *)0,                                                                              \
                   MlirRegion: (Region *)0,                                                                            \
                   MlirValue: (Value *)0,                                                                              \
                   MlirType: (Type *)0,                                                                                \
                   MlirAttribute: (Attr *)0,                                                                           \
                   MlirIdentifier: (Attr *)0,                                                                          \
                   MlirLocation: (Attr *)0,                                                                            \
                   MlirAffineExpr: (AffineExpr *)0,                                                                    \
                   MlirAffineMap: (AffineMap *)0,                                                                      \
                   MlirIntegerSet: (IntegerSet *)0,                                                                    \
                   MlirSymbolTable: (SymbolTable *)0,                                                                  \
                   MlirDiagnostic: (Diagnostic *)0,                                                                    \
                   MlirRewriterBase: (Rewriter *)0,                                                                    \
                   default: (void *)0)))(handle)                                                                       \
       .ptr)

// The handle for an internal pointer.
#define wrap(pointer)                                                                                                  \
  ((__typeof__(_Generic((pointer),                                                                                     \
                   Context *: (MlirContext){0},                                                                        \
                   Dialect *: (MlirDialect){0},                                                                        \
                   Op *: (MlirOperation){0},                                                                           \
                   Use *: (MlirOpOperand){0},                                                                          \
                   Block *: (MlirBlock){0},                                                                            \
                   Region *: (MlirRegion){0},                                                                          \
                   Value *: (MlirValue){0},                                                                            \
                   Type *: (MlirType){0},                                                                              \
                   Attr *: (MlirAttribute){0},                                                                         \
                   AffineExpr *: (MlirAffineExpr){0},                                                                  \
                   AffineMap *: (MlirAffineMap){0},                                                                    \
                   IntegerSet *: (MlirIntegerSet){0},                                                                  \
                   Diagnostic *: (MlirDiagnostic){0}))){pointer})

static inline MlirIdentifier wrap_identifier(Attr *string) { return (MlirIdentifier){string}; }
static inline MlirLocation wrap_location(Attr *location) { return (MlirLocation){location}; }
static inline MlirLogicalResult wrap_result(bool succeeded) { return (MlirLogicalResult){(int8_t)succeeded}; }
static inline MlirStringRef wrap_str(Str text) { return (MlirStringRef){text.data, text.size}; }
static inline MlirNamedAttribute wrap_named(NamedAttr entry) {
  return (MlirNamedAttribute){{entry.name}, {entry.value}};
}
static inline Str unwrap_str(MlirStringRef text) { return (Str){text.data ? text.data : "", text.length}; }
static inline Loc unwrap_loc(MlirLocation location) { return loc_from_attr(unwrap(location)); }
// An array of handles has the layout of an array of pointers, so these copy nothing.
#define unwrap_span(Span, count, array) ((Span){(const void *)(array), (size_t)(count)})
static inline Values unwrap_values(intptr_t count, const MlirValue *values) {
  return values_array((Value *const *)values, (size_t)count);
}

#define NO_STR ((Str){"", 0})
