//! Defining dialects.

use crate::error::{explained, guarded, require};
use crate::ffi::{boxed, logical, release, slice, string, unboxed};
use crate::rewrite::run_pattern;
use crate::{sys::*, Attribute, Builder, Operation, Replacement, Result, Type, ValueOrAttr};
use std::ffi::c_void;
use std::marker::PhantomData;
use std::mem::ManuallyDrop;

/// A finished dialect. It lasts as long as the process.
#[derive(Clone, Copy, Debug)]
pub struct Dialect(pub(crate) MlirDialectHandle);

// It never changes, and its callbacks are `Send` and `Sync`.
unsafe impl Send for Dialect {}
unsafe impl Sync for Dialect {}

impl Dialect {
    /// One of the library's own dialects.
    pub fn builtin(name: &str) -> Result<Self> {
        let raw = unsafe { mlircLookupDialectHandle(string(name)) };
        require(!raw.ptr.is_null(), &format!("the library has no dialect '{name}'")).map(|()| Self(raw))
    }
}

/// Facts about an operation, as the C API's `MlircTrait` describes them. They combine with `|`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traits(MlircTrait);

#[allow(missing_docs)]
impl Traits {
    pub const NONE: Self = Self(0);
    pub const TERMINATOR: Self = Self(MlircTraitTerminator);
    pub const RETURN_LIKE: Self = Self(MlircTraitReturnLike);
    pub const CONSTANT_LIKE: Self = Self(MlircTraitConstantLike);
    pub const COMMUTATIVE: Self = Self(MlircTraitCommutative);
    pub const IDEMPOTENT: Self = Self(MlircTraitIdempotent);
    pub const INVOLUTION: Self = Self(MlircTraitInvolution);
    pub const CAST: Self = Self(MlircTraitCast);
    pub const ELEMENTWISE: Self = Self(MlircTraitElementwise);
    pub const SAME_SHAPE: Self = Self(MlircTraitSameShape);
    pub const SAME_ELEMENT_TYPE: Self = Self(MlircTraitSameElementType);
    pub const NO_EFFECTS: Self = Self(MlircTraitNoEffects);
    pub const SPECULATABLE: Self = Self(MlircTraitSpeculatable);
    pub const PURE: Self = Self(MlircTraitPure);
    pub const RECURSIVE_EFFECTS: Self = Self(MlircTraitRecursiveEffects);
    pub const RECURSIVELY_SPECULATABLE: Self = Self(MlircTraitRecursivelySpeculatable);
    pub const ISOLATED: Self = Self(MlircTraitIsolated);
    pub const NO_TERMINATOR: Self = Self(MlircTraitNoTerminator);
    pub const GRAPH_REGIONS: Self = Self(MlircTraitGraphRegions);
    pub const NO_REGION_ARGUMENTS: Self = Self(MlircTraitNoRegionArguments);
    pub const CONSTANT_SCOPE: Self = Self(MlircTraitConstantScope);
    pub const AFFINE_SCOPE: Self = Self(MlircTraitAffineScope);
    pub const ALLOCATION_SCOPE: Self = Self(MlircTraitAllocationScope);
    pub const SYMBOL: Self = Self(MlircTraitSymbol);
    pub const SYMBOL_TABLE: Self = Self(MlircTraitSymbolTable);
    pub const SAME_VARIADIC_SIZES: Self = Self(MlircTraitSameVariadicSizes);
}

impl std::ops::BitOr for Traits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A dialect that is being defined. `docs/adding-an-op.md` describes signatures and formats.
pub struct DialectDef(MlircDialectDef);

impl DialectDef {
    /// Starts a dialect with this namespace.
    pub fn new(name: &str) -> Self {
        Self(unsafe { mlircDialectDefCreate(string(name)) })
    }

    /// Has another dialect loaded with this one, and lets signatures use its names.
    pub fn depends_on(&mut self, dialect: Dialect) {
        unsafe { mlircDialectDefAddDependency(self.0, dialect.0) }
    }

    /// Sets how a constant that a fold gives becomes a constant-like operation of that type.
    pub fn materializer<F>(&mut self, build: F)
    where
        F: for<'a> Fn(Builder<'a>, Attribute<'a>, Type<'a>) -> Result<Option<Operation<'a>>> + Send + Sync + 'static,
    {
        unsafe extern "C" fn call<F>(
            rewriter: MlirRewriterBase,
            value: MlirAttribute,
            of: MlirType,
            location: MlirLocation,
            data: *mut c_void,
        ) -> MlirOperation
        where
            F: for<'a> Fn(Builder<'a>, Attribute<'a>, Type<'a>) -> Result<Option<Operation<'a>>>,
        {
            let build = || {
                let builder = Builder::lent(rewriter, location);
                let op = unboxed::<F>(data)(builder, Attribute::wrap(value), Type::wrap(of))?;
                require(
                    op.is_none_or(|op| builder.has_inserted(op)),
                    "a materializer must return what it has just built",
                )?;
                Ok(op)
            };
            guarded(location, build).flatten().map_or(null!(MlirOperation), Operation::as_raw)
        }
        unsafe { mlircDialectDefSetMaterializer(self.0, Some(call::<F>), boxed(build), Some(release::<F>)) }
    }

    /// Adds `!dialect.mnemonic`, which signatures call `rule`, with parameters such as `width: I32`. Unless there is a
    /// format, they are written `<a, b>`.
    pub fn add_type(&mut self, mnemonic: &str, rule: &str, parameters: &str, format: Option<&str>) {
        set_format(
            unsafe { mlircDialectDefAddType(self.0, string(mnemonic), string(rule), string(parameters)) },
            format,
        )
    }

    /// The same for `#dialect.mnemonic`.
    pub fn add_attribute(&mut self, mnemonic: &str, rule: &str, parameters: &str, format: Option<&str>) {
        set_format(
            unsafe { mlircDialectDefAddAttribute(self.0, string(mnemonic), string(rule), string(parameters)) },
            format,
        )
    }

    /// Adds an operation. With an empty format, it has only the generic form.
    pub fn add_op(&mut self, mnemonic: &str, signature: &str, format: &str, traits: Traits) -> OpDef<'_> {
        let (mnemonic, signature, format) = (string(mnemonic), string(signature), string(format));
        OpDef(unsafe { mlircDialectDefAddOp(self.0, mnemonic, signature, format, traits.0.into()) }, PhantomData)
    }

    /// Checks the definition, and ends it.
    pub fn finish(self) -> Result<Dialect> {
        let mut raw = null!(MlirDialectHandle);
        explained(|report, data| {
            raw = unsafe { mlircDialectDefFinish(self.into_raw(), report, data) };
            !raw.ptr.is_null()
        })?;
        Ok(Dialect(raw))
    }

    pub(crate) fn into_raw(self) -> MlircDialectDef {
        ManuallyDrop::new(self).0
    }
}

fn set_format(term: MlircTermDef, format: Option<&str>) {
    if let Some(format) = format {
        unsafe { mlircTermDefSetFormat(term, string(format)) }
    }
}

impl Drop for DialectDef {
    fn drop(&mut self) {
        unsafe { mlircDialectDefDestroy(self.0) }
    }
}

/// An operation that is being defined.
pub struct OpDef<'d>(MlircOpDef, PhantomData<&'d mut DialectDef>);

impl OpDef<'_> {
    /// Has its regions end in the operation of this full name, which text may leave out.
    pub fn terminator(self, name: &str) -> Self {
        unsafe { mlircOpDefSetImplicitTerminator(self.0, string(name)) };
        self
    }

    /// Sets a check of operations that match the signature.
    pub fn verifier<F: Fn(Operation) -> Result<()> + Send + Sync + 'static>(self, verify: F) -> Self {
        unsafe extern "C" fn call<F: Fn(Operation) -> Result<()>>(
            op: MlirOperation,
            data: *mut c_void,
        ) -> MlirLogicalResult {
            logical(guarded(mlirOperationGetLocation(op), || unboxed::<F>(data)(Operation::wrap(op))).is_some())
        }
        unsafe { mlircOpDefSetVerifier(self.0, Some(call::<F>), boxed(verify), Some(release::<F>)) };
        self
    }

    /// Sets its fold, which gets a constant or `None` per operand, and returns what each result equals or `None`.
    pub fn fold<F>(self, fold: F) -> Self
    where
        F: for<'a> Fn(Operation<'a>, &[Option<Attribute<'a>>]) -> Result<Option<Vec<ValueOrAttr<'a>>>>
            + Send
            + Sync
            + 'static,
    {
        unsafe extern "C" fn call<F>(
            op: MlirOperation,
            constants: *const MlirAttribute,
            results: *mut MlirValueOrAttr,
            data: *mut c_void,
        ) -> MlirFoldStatus
        where
            F: for<'a> Fn(Operation<'a>, &[Option<Attribute<'a>>]) -> Result<Option<Vec<ValueOrAttr<'a>>>>,
        {
            let run = || {
                let op = Operation::wrap(op);
                let constants = slice(constants, op.operands().count()).iter().map(|&each| Attribute::from_raw(each));
                let Some(folded) = unboxed::<F>(data)(op, &constants.collect::<Vec<_>>())? else {
                    return Ok(MlirFoldFailed);
                };
                require(
                    folded.len() == op.results().count(),
                    "a fold must return one value or constant for each result",
                )?;
                for (i, each) in folded.into_iter().enumerate() {
                    match each {
                        ValueOrAttr::Value(value) => {
                            (*results.add(i)).value = op.check_same_tree(value.holder()).map(|()| value.0)?
                        }
                        ValueOrAttr::Attribute(constant) => (*results.add(i)).attribute = constant.0,
                    }
                }
                Ok(MlirFoldReplaced)
            };
            guarded(mlirOperationGetLocation(op), run).unwrap_or(MlirFoldFailed)
        }
        unsafe { mlircOpDefSetFold(self.0, Some(call::<F>), boxed(fold), Some(release::<F>)) };
        self
    }

    /// Adds a canonicalization pattern.
    pub fn pattern<F>(self, pattern: F) -> Self
    where
        F: for<'a> Fn(Builder<'a>, Operation<'a>) -> Replacement<'a> + Send + Sync + 'static,
    {
        unsafe extern "C" fn call<F>(rewriter: MlirRewriterBase, op: MlirOperation, data: *mut c_void) -> bool
        where
            F: for<'a> Fn(Builder<'a>, Operation<'a>) -> Replacement<'a>,
        {
            run_pattern(rewriter, op, unboxed::<F>(data))
        }
        unsafe { mlircOpDefAddPattern(self.0, Some(call::<F>), boxed(pattern), Some(release::<F>)) };
        self
    }
}
