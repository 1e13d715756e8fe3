// Dialect conversion: rewrites ops until a target accepts them, while the types of values change.
//
// A pattern is given its op's operands with converted types, and may replace results by values of other types. Where
// converted and unconverted IR meet, the driver puts an `unrealized_conversion_cast`. At the end it erases the casts
// that cancel out, and offers the rest to the type converter.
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
  Type *type;
  Type *original; // the unconverted type
  Loc loc;
} Materialization;

typedef struct TypeConverter TypeConverter;
struct TypeConverter {
  // NULL if the type cannot be converted. The driver asks once per type.
  Type *(*convert)(const TypeConverter *self, Type *type);
  // Optional: builds the value. If it returns NULL, the cast stays.
  Value *(*materialize)(const TypeConverter *self, Rewriter *rewriter, const Materialization *wanted);
};

typedef struct ConversionConfig {
  Legality (*legality)(Op *op, void *user);
  void *user;
  const TypeConverter *types; // NULL if all types stay
  const PatternSet *patterns;
  bool is_full; // whether ops of unknown legality must go too
  // Whether a replaced op goes at once. Otherwise it stays in place, with its uses, until the end: patterns and folds
  // then see the original IR, and a pattern whose new ops prove illegal is undone.
  bool is_eager;
  bool repeats_casts; // if eager: whether each use gets a cast of its own, as in MLIR
} ConversionConfig;

// Converts the ops inside `root`, which is valid. An op that is not legal is first folded, and then offered to
// the patterns; what they build is converted in turn. Fails with an error that names an op that stayed illegal, and
// then leaves what was done so far. Sets `*changed`, if given, when anything changed.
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

// They apply only under apply_conversion, and only where all operand types convert. A set may also hold plain patterns.
void pattern_set_add_lowerings(PatternSet *set, Context *context, const Lowering *table);

// The conversion that a pattern's rewriter belongs to, or NULL.
Conversion *conversion_of(const Rewriter *rewriter);
// Its `types` and `user`.
const ConversionConfig *conversion_config(const Rewriter *rewriter);

// The functions below take the rewriter of a conversion. Each returns NULL or false if a type cannot be converted.

Type *converted_type(Rewriter *rewriter, Type *type);
bool converted_types(Rewriter *rewriter, Values values, TypeVec *types);
// What stands for `value` now, cast to its converted type if need be.
Value *converted_value(Rewriter *rewriter, Value *value);
bool converted_values(Rewriter *rewriter, Values values, ValueVec *converted);
// The slice of a pattern's operands for a group of its op's signature.
static inline Values converted_group(const Op *op, Values operands, size_t group) {
  GroupRange range = group_range(&op->info->operands, group, op->operand_count, op->slots);
  return values_slice(operands, range.start, range.size);
}

// Gives a block arguments of these types. `counts` says how many of them stand for each old one; NULL for one each.
void convert_block_signature(Rewriter *rewriter, Block *block, Types types, const int64_t *counts);
// Converts the argument types of a block, or of all blocks of a region.
bool convert_block_types(Rewriter *rewriter, Block *block);
bool convert_region_types(Rewriter *rewriter, Region *region);

// A pattern that keeps any op, and converts the types of its operands, results and block arguments, and a callable's
// type.
bool convert_op_types(Rewriter *rewriter, Op *op);
// Whether that pattern would change nothing.
bool has_converted_types(const TypeConverter *types, Op *op);
