// The vector dialect: operations on n-dimensional vectors, fixed or scalable, and their transfers to and from memory.
#pragma once

#include "rewrite/rewriter.h"

extern const DialectDef vector_dialect;

extern const OpDef vector_extract, vector_insert, vector_extract_strided_slice, vector_insert_strided_slice;
extern const OpDef vector_scalable_extract, vector_scalable_insert, vector_from_elements, vector_to_elements;
extern const OpDef vector_broadcast, vector_shape_cast, vector_transpose, vector_bitcast;
extern const OpDef vector_shuffle, vector_interleave, vector_deinterleave;
extern const OpDef vector_contract, vector_outerproduct, vector_fma;
extern const OpDef vector_reduction, vector_multi_reduction, vector_scan;
extern const OpDef vector_constant_mask, vector_create_mask, vector_mask, vector_yield;
extern const OpDef vector_load, vector_store, vector_maskedload, vector_maskedstore, vector_expandload,
    vector_compressstore, vector_gather, vector_scatter, vector_type_cast;
extern const OpDef vector_transfer_read, vector_transfer_write;
extern const OpDef vector_print, vector_step, vector_vscale;

// Operand groups. VECTOR_SOURCE is the first operand of any op that has one input.
enum { VECTOR_SOURCE };
enum { VECTOR_INSERTED, VECTOR_DEST }; // of the three insertions
enum { VECTOR_EXTRACT_POSITION = 1, VECTOR_INSERT_POSITION };
enum { VECTOR_LHS, VECTOR_RHS, VECTOR_ACC }; // also of shuffle and interleave, without the last
enum { VECTOR_REDUCED, VECTOR_REDUCTION_ACC };
enum { VECTOR_MASK, VECTOR_PASSTHRU };
// Of load, and of the masked, expanding and compressing accesses. The value is the one stored or passed through.
enum { VECTOR_BASE, VECTOR_INDICES, VECTOR_ACCESS_MASK, VECTOR_ACCESS_VALUE };
enum { VECTOR_GATHER_INDICES = 2, VECTOR_GATHER_MASK, VECTOR_GATHER_VALUE }; // also of scatter
enum { VECTOR_STORED, VECTOR_STORE_BASE, VECTOR_STORE_INDICES };             // also of transfer_write
enum { VECTOR_READ_PADDING = 2, VECTOR_TRANSFER_MASK };

// Attribute slots
enum { VECTOR_NUMBERS }; // the only attribute: a position, a permutation, a shuffle's mask or a mask's sizes
enum { VECTOR_KIND, VECTOR_REDUCTION_FASTMATH };
enum { VECTOR_REDUCTION_DIMS = 1 };
enum { VECTOR_SCAN_DIM = 1, VECTOR_SCAN_INCLUSIVE };
enum { VECTOR_CONTRACT_MAPS, VECTOR_CONTRACT_ITERATORS, VECTOR_CONTRACT_KIND };
enum { VECTOR_SLICE_OFFSETS, VECTOR_SLICE_SIZES, VECTOR_SLICE_STRIDES };
enum { VECTOR_INSERT_STRIDES = 1 };
enum { VECTOR_TRANSFER_MAP, VECTOR_TRANSFER_IN_BOUNDS };
enum { VECTOR_PRINT_PUNCTUATION, VECTOR_PRINT_STRING };

// A position that gives poison.
enum { VECTOR_POISON_INDEX = -1 };

typedef enum CombiningKind {
  COMBINE_ADD,
  COMBINE_MUL,
  COMBINE_MINUI,
  COMBINE_MINSI,
  COMBINE_MINNUMF,
  COMBINE_MAXUI,
  COMBINE_MAXSI,
  COMBINE_MAXNUMF,
  COMBINE_AND,
  COMBINE_OR,
  COMBINE_XOR,
  COMBINE_MINIMUMF,
  COMBINE_MAXIMUMF,
} CombiningKind;

typedef enum VectorIterator { VECTOR_PARALLEL, VECTOR_REDUCTION } VectorIterator;

typedef enum Punctuation {
  PUNCTUATION_NONE,
  PUNCTUATION_NEWLINE,
  PUNCTUATION_COMMA,
  PUNCTUATION_OPEN,
  PUNCTUATION_CLOSE,
} Punctuation;

// `#vector.kind<...>`, `#vector.iterator_type<...>` and `#vector.punctuation<...>`, for attr_enum.
extern const TermDef vector_kind_attr, vector_iterator_attr, vector_punctuation_attr;

// An op that `vector.mask` can hold.
typedef struct Maskable {
  Type *(*mask_type)(Op *op); // of a verified op; NULL if no mask fits it
  bool takes_passthru;
} Maskable;
DECLARE_INTERFACE(Maskable);

// Whether a scalar or vector of type `from` can be broadcast to the vector type `to`.
bool vector_is_broadcastable(Type *from, Type *to);
// Builds `a kind b` with the arith op for the kind and type. `fastmath` may be NULL.
Value *vector_build_combination(Rewriter *rewriter, CombiningKind kind, Value *a, Value *b, Attr *fastmath);
