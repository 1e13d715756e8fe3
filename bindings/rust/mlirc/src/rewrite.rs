//! Patterns, and the greedy driver.

use crate::error::{checked, guarded, succeeded};
use crate::ffi::{boxed, count, logical, release, string, unboxed};
use crate::{sys::*, Builder, Context, Operation, OperationMut, Result, Value};
use std::ffi::c_void;
use std::marker::PhantomData;

/// What a pattern returns: the values that stand for the results of its operation, which is then erased; or `None`, if it
/// has built nothing. Its builder inserts before the operation, with that one's location.
///
/// Nothing that a pattern is lent can outlive its call:
/// ```compile_fail,E0521
/// let context = mlirc::Context::create();
/// let kept = std::cell::Cell::new(None);
/// mlirc::Patterns::new(&context).add("arith.addi", |_, op| {
///     kept.set(Some(op));
///     Ok(None)
/// });
/// ```
pub type Replacement<'a> = Result<Option<Vec<Value<'a>>>>;

pub(crate) unsafe fn run_pattern<'a>(
    rewriter: MlirRewriterBase,
    op: MlirOperation,
    pattern: impl FnOnce(Builder<'a>, Operation<'a>) -> Replacement<'a>,
) -> bool {
    let location = mlirOperationGetLocation(op);
    let replace = || {
        let op = Operation::wrap(op);
        let Some(values) = pattern(Builder::lent(rewriter, location), op)? else { return Ok(false) };
        values.iter().try_for_each(|value| op.check_same_tree(value.holder()))?;
        checked(|| mlirRewriterBaseReplaceOpWithValues(rewriter, op.0, count(&values), values.as_ptr().cast()))?;
        Ok(true)
    };
    guarded(location, replace).unwrap_or(false)
}

/// A set of patterns.
#[must_use]
pub struct Patterns<'c> {
    pub(crate) raw: MlirRewritePatternSet,
    pub(crate) context: &'c Context,
    closures: PhantomData<fn(&'c ()) -> &'c ()>,
}

impl<'c> Patterns<'c> {
    /// An empty set.
    pub fn new(context: &'c Context) -> Self {
        Self { raw: unsafe { mlirRewritePatternSetCreate(context.as_raw()) }, context, closures: PhantomData }
    }

    /// Adds a pattern for the operations of this name.
    #[allow(clippy::should_implement_trait)]
    pub fn add<F>(self, name: &str, pattern: F) -> Self
    where
        F: for<'a> Fn(Builder<'a>, Operation<'a>) -> Replacement<'a> + 'c,
    {
        unsafe extern "C" fn call<F>(
            _: MlirRewritePattern,
            op: MlirOperation,
            rewriter: MlirPatternRewriter,
            data: *mut c_void,
        ) -> MlirLogicalResult
        where
            F: for<'a> Fn(Builder<'a>, Operation<'a>) -> Replacement<'a>,
        {
            logical(run_pattern(mlirPatternRewriterAsBase(rewriter), op, unboxed::<F>(data)))
        }
        let callbacks = MlirRewritePatternCallbacks {
            construct: None,
            destruct: Some(release::<F>),
            matchAndRewrite: Some(call::<F>),
        };
        unsafe {
            let (context, data) = (self.context.as_raw(), boxed(pattern));
            let pattern =
                mlirOpRewritePatternCreate(string(name), 1, context, callbacks, data, 0, std::ptr::null_mut());
            mlirRewritePatternSetAdd(self.raw, pattern);
        }
        self
    }

    /// Adds the canonicalization patterns of the dialects that are loaded.
    pub fn add_canonicalizations(self) -> Self {
        unsafe { mlircRewritePatternSetAddCanonicalizations(self.raw) };
        self
    }

    /// Folds, rewrites and erases dead operations inside `root` until nothing changes.
    pub fn apply_greedily<'a>(self, root: impl Into<OperationMut<'a>>) -> Result<()> {
        let root = root.into().0;
        self.frozen("the rewrites did not converge", |patterns| unsafe {
            let config = mlirGreedyRewriteDriverConfigCreate();
            let result = mlirApplyPatternsAndFoldGreedilyWithOp(root.0, patterns, config);
            mlirGreedyRewriteDriverConfigDestroy(config);
            result
        })
    }

    pub(crate) fn frozen(
        &self,
        failure: &str,
        apply: impl FnOnce(MlirFrozenRewritePatternSet) -> MlirLogicalResult,
    ) -> Result<()> {
        let patterns = unsafe { mlirFreezeRewritePattern(self.raw) };
        let result = succeeded(|| apply(patterns), failure);
        unsafe { mlirFrozenRewritePatternSetDestroy(patterns) };
        result
    }
}

impl Drop for Patterns<'_> {
    fn drop(&mut self) {
        unsafe { mlirRewritePatternSetDestroy(self.raw) }
    }
}
