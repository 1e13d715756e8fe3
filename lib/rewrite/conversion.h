// Dialect conversion: rewrites ops until a target accepts them, while the types of values change.
//
// A type converts to any number of types. A pattern is given its op's operands with converted types, and may replace
// each result by any number of values. Where converted and unconverted IR meet, the driver puts an
// `unrealized_conversion_cast`. At the end it erases the casts that cancel out, and offers the rest to the type
// converter.
#pragma once

#include "rewrite/pattern.h"

typedef struct Conversion Conversion;

// In the order of MlircLegality.
typedef enum Legality {
  LEGALITY_UNKNOWN, // converted if a pattern can; may stay in a partial conversion
  LEGAL,
  ILLEGAL,
  RECURSIVELY_LEGAL, // with all that is inside it
} Legality;

// What a cast that is left stands for.
typedef struct Materialization {
  bool is_source; // back to an unconverted type, for a user that stays; else forward, for a converted one
  Values inputs;
  Types types;
  Type *original; // the unconverted type
} Materialization;

typedef struct TypeConverter TypeConverter;
struct TypeConverter {
  // Appends the types that replace one, or fails. The driver asks once per type.
  bool (*convert)(const TypeConverter *self, Type *type, TypeVec *types);
  // Optional: builds and appends the values. If it fails, the cast stays.
  bool (*materialize)(const TypeConverter *self, Rewriter *rewriter, const Materialization *wanted, ValueVec *built);
  bool is_foreign; // whether these call the user's code
};

// The same as `convert`. Without a converter, the type stays.
bool type_converter_apply(const TypeConverter *converter, Type *type, TypeVec *types);

typedef struct ConversionConfig {
  Legality (*legality)(Op *op, void *user);
  void *user;
  const TypeConverter *types; // NULL if all types stay
  const PatternSet *patterns;
  bool is_full;           // whether ops of unknown legality must go too
  bool keeps_unknown_ops; // whether a pattern counts although it makes an op of unknown legality that cannot be
                          // converted
  bool is_immediate; // as MLIR without rollback: each replacement takes effect at once, and each use gets its own cast
} ConversionConfig;

// Converts the ops inside `root`, which is valid. Fails with an error that names an op that stayed illegal, and then
// leaves the IR as it was. Sets `*changed`, if given, when anything changed.
bool apply_conversion(Op *root, ConversionConfig config, bool *changed);

// Patterns

// Like a PatternFn, with the converted operands. `data` is that of the table's row.
typedef bool (*LoweringFn)(Rewriter *rewriter, Op *op, Values operands, const void *data);

// A row of a table of patterns, which ends with one that is all zero.
typedef struct Lowering {
  const OpDef *root;
  LoweringFn lower;
  const void *data;
} Lowering;

// They apply only under apply_conversion, and only where each operand type converts to one. A set may also hold plain
// patterns.
void pattern_set_add_lowerings(PatternSet *set, Context *context, const Lowering *table);

// The conversion that a pattern's rewriter belongs to, or NULL.
Conversion *conversion_of(const Rewriter *rewriter);
// Its `types` and `user`.
const ConversionConfig *conversion_config(const Rewriter *rewriter);

// The functions below take the rewriter of a conversion. Each returns NULL or false if a type cannot be converted.

// The one type that replaces `type`, and the one value that stands for `value` now, cast to that if need be.
Type *converted_type(Rewriter *rewriter, Type *type);
Value *converted_value(Rewriter *rewriter, Value *value);
// These append any number for each.
bool append_converted_types(Rewriter *rewriter, Type *type, TypeVec *types);
bool converted_types(Rewriter *rewriter, Values values, TypeVec *types);
bool converted_values(Rewriter *rewriter, Values values, ValueVec *converted);
// Appends how many that is. Their types convert.
void converted_counts(Rewriter *rewriter, Values values, IntVec *counts);
// The slice of a pattern's operands for a group of its op's signature.
static inline Values converted_group(const Op *op, Values operands, size_t group) {
  GroupRange range = group_range(&op->info->operands, group, op->operand_count, op->slots);
  return values_slice(operands, range.start, range.size);
}

// Replaces an op. `counts` says how many of the values stand for each result.
void conversion_replace(Rewriter *rewriter, Op *op, Values values, const int64_t *counts);
// Gives a block arguments of these types. `counts` says how many of them stand for each old one; NULL for one each.
void convert_block_signature(Rewriter *rewriter, Block *block, Types types, const int64_t *counts);
// Converts the argument types of a block, or of all blocks of a region.
bool convert_block_types(Rewriter *rewriter, Block *block);
bool convert_region_types(Rewriter *rewriter, Region *region);

// Adds a pattern for the ops of this name, or for any if it is NULL, that keeps an op and converts the types of its
// operands, results and block arguments, and a callable's type. Several values can replace one only in variadic groups.
void pattern_set_add_signature_conversion(PatternSet *set, Attr *root);
// Whether that pattern would change nothing.
bool has_converted_types(const TypeConverter *types, Op *op);
