package mlir

// #include "callbacks.h"
import "C"

// Pattern rewrites an operation through the builder, which inserts before it, and reports true; or changes nothing.
type Pattern func(b Builder, op Operation) (bool, error)

// Rewrites is a set of patterns.
type Rewrites struct {
	Patterns          map[string]Pattern // by the name of the operations that they are for
	Canonicalizations bool               // whether those of the loaded dialects apply too
}

// ApplyGreedily folds, rewrites and erases dead operations inside root until nothing changes.
func (r Rewrites) ApplyGreedily(root Operation) error {
	context := root.Context().raw
	config := C.mlirGreedyRewriteDriverConfigCreate()
	defer C.mlirGreedyRewriteDriverConfigDestroy(config)
	fill := func(set C.MlirRewritePatternSet) {
		callbacks := C.MlirRewritePatternCallbacks{destruct: release, matchAndRewrite: (*[0]byte)(C.mlircGoSetPattern)}
		for name, pattern := range r.Patterns {
			C.mlirRewritePatternSetAdd(set, C.mlirOpRewritePatternCreate(ref(name), 1, context, callbacks, retain(pattern), 0, nil))
		}
		if r.Canonicalizations {
			C.mlircRewritePatternSetAddCanonicalizations(set)
		}
	}
	return applyPatterns(context, fill, "the rewrites did not converge", func(patterns C.MlirFrozenRewritePatternSet) C.MlirLogicalResult {
		return C.mlirApplyPatternsAndFoldGreedilyWithOp(root.raw, patterns, config)
	})
}

func applyPatterns(context C.MlirContext, fill func(C.MlirRewritePatternSet), failure string, apply func(C.MlirFrozenRewritePatternSet) C.MlirLogicalResult) error {
	set := C.mlirRewritePatternSetCreate(context)
	defer C.mlirRewritePatternSetDestroy(set)
	if err := checked(func() { fill(set) }); err != nil {
		return err
	}
	patterns := C.mlirFreezeRewritePattern(set)
	defer C.mlirFrozenRewritePatternSetDestroy(patterns)
	return succeeded(func() bool { return apply(patterns).value != 0 }, failure)
}
