// mlir-c/Rewrite.h: patterns, their sets, and the drivers.
#include "capi/rewrite/rewrite.h"
#include "ir/verify/verifier.h"
#include "rewrite/driver.h"

// Patterns

typedef struct CallbackPattern {
  Context *context;
  Attr *root;
  unsigned benefit;
  bool is_in_a_set;
  MlirRewritePatternCallbacks callbacks;
  void *user;
} CallbackPattern;

static bool call_pattern(Rewriter *rewriter, Op *op, void *callback_pattern) {
  const CallbackPattern *pattern = callback_pattern;
  return mlirLogicalResultIsSuccess(pattern->callbacks.matchAndRewrite((MlirRewritePattern){pattern}, wrap(op),
                                                                       (MlirPatternRewriter){rewriter}, pattern->user));
}

static void release_pattern(void *callback_pattern) {
  CallbackPattern *pattern = callback_pattern;
  if (pattern->callbacks.destruct) pattern->callbacks.destruct(pattern->user);
  free(pattern);
}

MlirRewritePattern mlirOpRewritePatternCreate(MlirStringRef rootName, unsigned benefit, MlirContext context,
                                              MlirRewritePatternCallbacks callbacks, void *userData,
                                              size_t nGeneratedNames, MlirStringRef *generatedNames) {
  if (!VALID(context) || !VALID_STRING(context, rootName) || !NOT_NULL(context, callbacks.matchAndRewrite) ||
      !VALID_ARRAY(context, nGeneratedNames, generatedNames))
    return (MlirRewritePattern){NULL};
  CallbackPattern *pattern = NEW(CallbackPattern);
  Attr *root = attr_string(unwrap(context), unwrap_str(rootName));
  *pattern = (CallbackPattern){unwrap(context), root, benefit, .callbacks = callbacks, .user = userData};
  if (callbacks.construct) callbacks.construct(userData);
  return (MlirRewritePattern){pattern};
}

// Sets

static PublicPatternSet *create_set(Context *context, PatternSet patterns) {
  PublicPatternSet *set = NEW(PublicPatternSet);
  *set = (PublicPatternSet){context, patterns};
  return set;
}

static void destroy_set(PublicPatternSet *set) {
  if (!set) return;
  destroy_foreign_listeners(set->patterns.listener);
  pattern_set_free(&set->patterns);
  free(set);
}

MlirRewritePatternSet mlirRewritePatternSetCreate(MlirContext context) {
  return (MlirRewritePatternSet){VALID(context) ? create_set(unwrap(context), (PatternSet){.any_op = NULL}) : NULL};
}

void mlirRewritePatternSetAdd(MlirRewritePatternSet set, MlirRewritePattern pattern) {
  CallbackPattern *added = unwrap(pattern);
  if (!VALID(set, pattern) || !ENSURE(!added->is_in_a_set, set, "'pattern' already belongs to a set")) return;
  added->is_in_a_set = true;
  pattern_set_add(PATTERNS_OF(set), (Pattern){added->root, added->benefit, .closure = call_pattern, .user = added,
                                              .release = release_pattern, .is_foreign = true});
}

MlirFrozenRewritePatternSet mlirFreezeRewritePattern(MlirRewritePatternSet set) {
  if (!VALID(set)) return (MlirFrozenRewritePatternSet){NULL};
  PublicPatternSet *frozen = create_set(context_of(set), *PATTERNS_OF(set));
  *PATTERNS_OF(set) = (PatternSet){.any_op = NULL};
  return (MlirFrozenRewritePatternSet){frozen};
}

void mlirRewritePatternSetDestroy(MlirRewritePatternSet set) {
  if (set.ptr && IS_IDLE(set, PATTERNS_OF(set))) destroy_set(set.ptr);
}

void mlirFrozenRewritePatternSetDestroy(MlirFrozenRewritePatternSet set) {
  if (set.ptr && IS_IDLE(set, PATTERNS_OF(set))) destroy_set(set.ptr);
}

// Drivers. The library's own folds and patterns rely on valid IR.

static GreedyConfig *config_of(MlirGreedyRewriteDriverConfig config) { return config.ptr; }

#define VERIFIES(op) ENSURE(op_verify(unwrap(op)), op, "'op' is not valid")

static MlirLogicalResult apply_greedily(const char *caller, MlirOperation op, MlirFrozenRewritePatternSet patterns,
                                        MlirGreedyRewriteDriverConfig config) {
  return wrap_result(VALID(op, patterns, config) && VERIFIES(op) &&
                     apply_patterns_greedily(unwrap(op), PATTERNS_OF(patterns), *config_of(config), NULL) ==
                         GREEDY_CONVERGED);
}

MlirLogicalResult mlirApplyPatternsAndFoldGreedilyWithOp(MlirOperation op, MlirFrozenRewritePatternSet patterns,
                                                         MlirGreedyRewriteDriverConfig config) {
  return apply_greedily(__func__, op, patterns, config);
}

MlirLogicalResult mlirApplyPatternsAndFoldGreedily(MlirModule module, MlirFrozenRewritePatternSet patterns,
                                                   MlirGreedyRewriteDriverConfig config) {
  return apply_greedily(__func__, wrap(unwrap(module)), patterns, config);
}

void mlirWalkAndApplyPatterns(MlirOperation op, MlirFrozenRewritePatternSet patterns) {
  if (!VALID(op, patterns)) return;
  bool verifies = PATTERNS_OF(patterns)->canonicalizes;
  if (!verifies || VERIFIES(op)) apply_patterns_once(unwrap(op), PATTERNS_OF(patterns), verifies);
}

// Options of the greedy driver

MlirGreedyRewriteDriverConfig mlirGreedyRewriteDriverConfigCreate(void) {
  GreedyConfig *config = NEW(GreedyConfig);
  *config = GREEDY_DEFAULTS;
  return (MlirGreedyRewriteDriverConfig){config};
}

void mlirGreedyRewriteDriverConfigDestroy(MlirGreedyRewriteDriverConfig config) { free(config.ptr); }

// Defines the two functions whose names end in Set and Get. `is_allowed` is a check of `value`.
#define DEFINE_OPTION(Set, Get, T, field, is_allowed)                                                                  \
  void mlirGreedyRewriteDriverConfig##Set(MlirGreedyRewriteDriverConfig config, T value) {                             \
    if (VALID(config) && (is_allowed)) config_of(config)->field = (__typeof__(config_of(config)->field))value;         \
  }                                                                                                                    \
  T mlirGreedyRewriteDriverConfig##Get(MlirGreedyRewriteDriverConfig config) {                                         \
    return (T)(VALID(config) ? config_of(config)->field : 0);                                                          \
  }

#define IS_LIMIT(value) ENSURE((value) >= NO_LIMIT, NOTHING, "the limit is %ld, neither a count nor -1", value)

DEFINE_OPTION(SetMaxIterations, GetMaxIterations, int64_t, max_iterations, IS_LIMIT(value))
DEFINE_OPTION(SetMaxNumRewrites, GetMaxNumRewrites, int64_t, max_rewrites, IS_LIMIT(value))
DEFINE_OPTION(SetUseTopDownTraversal, GetUseTopDownTraversal, bool, top_down, true)
DEFINE_OPTION(EnableFolding, IsFoldingEnabled, bool, fold, true)
DEFINE_OPTION(EnableConstantCSE, IsConstantCSEEnabled, bool, unique_constants, true)
DEFINE_OPTION(SetStrictness, GetStrictness, MlirGreedyRewriteStrictness, strictness,
              IN_RANGE(NOTHING, value, STRICT_EXISTING_OPS + 1))
DEFINE_OPTION(SetRegionSimplificationLevel, GetRegionSimplificationLevel, MlirGreedySimplifyRegionLevel, simplify,
              IN_RANGE(NOTHING, value, SIMPLIFY_AGGRESSIVE + 1))
