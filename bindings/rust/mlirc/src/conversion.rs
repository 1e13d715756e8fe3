//! Dialect conversion.

use crate::error::guarded;
use crate::ffi::{boxed, release, slice, string, unboxed};
use crate::rewrite::run_pattern;
use crate::{sys::*, Builder, Context, Operation, OperationMut, Patterns, Replacement, Result, Type, Value};
use std::ffi::c_void;

/// Rewrites operations until only legal ones remain, while the types of values change. A name is that of an operation or
/// of a dialect; an empty one stands for all others.
#[must_use]
pub struct Conversion<'c> {
    patterns: Patterns<'c>,
    target: MlircConversionTarget,
    types: MlircTypeConverter,
}

unsafe extern "C" fn materialize<F>(
    rewriter: MlirRewriterBase,
    value: MlirValue,
    to: MlirType,
    location: MlirLocation,
    data: *mut c_void,
) -> MlirValue
where
    F: for<'a> Fn(Builder<'a>, Value<'a>, Type<'a>) -> Result<Option<Value<'a>>>,
{
    let build = || {
        let from = Value::wrap(value);
        let built = unboxed::<F>(data)(Builder::lent(rewriter, location), from, Type::wrap(to))?;
        built.map(|built| from.holder().check_same_tree(built.holder()).map(|()| built.0)).transpose()
    };
    guarded(location, build).flatten().unwrap_or(null!(MlirValue))
}

impl<'c> Conversion<'c> {
    /// A conversion that knows of no operation, and keeps all types.
    pub fn new(context: &'c Context) -> Self {
        let (patterns, raw) = (Patterns::new(context), context.as_raw());
        unsafe { Self { patterns, target: mlircConversionTargetCreate(raw), types: mlircTypeConverterCreate(raw) } }
    }

    /// Lets these operations remain.
    pub fn legal(self, name: &str) -> Self {
        unsafe { mlircConversionTargetSetLegality(self.target, string(name), MlircLegalityLegal) };
        self
    }

    /// Requires that these operations be converted.
    pub fn illegal(self, name: &str) -> Self {
        unsafe { mlircConversionTargetSetLegality(self.target, string(name), MlircLegalityIllegal) };
        self
    }

    /// Lets those remain that `is_legal` accepts, and requires that the others be converted.
    pub fn legal_if<F: Fn(Operation) -> bool + 'c>(self, name: &str, is_legal: F) -> Self {
        unsafe extern "C" fn call<F: Fn(Operation) -> bool>(op: MlirOperation, data: *mut c_void) -> MlircLegality {
            match guarded(mlirOperationGetLocation(op), || Ok(unboxed::<F>(data)(Operation::wrap(op)))) {
                Some(true) => MlircLegalityLegal,
                _ => MlircLegalityIllegal,
            }
        }
        unsafe {
            mlircConversionTargetSetLegalityCallback(
                self.target,
                string(name),
                Some(call::<F>),
                boxed(is_legal),
                Some(release::<F>),
            )
        };
        self
    }

    /// Adds a conversion of types. With `None`, it leaves the question to those added earlier.
    pub fn types<F: for<'a> Fn(Type<'a>) -> Option<Type<'a>> + 'c>(self, convert: F) -> Self {
        unsafe extern "C" fn call<F: for<'a> Fn(Type<'a>) -> Option<Type<'a>>>(
            from: MlirType,
            data: *mut c_void,
        ) -> MlirType {
            let location = mlirLocationUnknownGet(mlirTypeGetContext(from));
            guarded(location, || Ok(unboxed::<F>(data)(Type::wrap(from))))
                .flatten()
                .map_or(null!(MlirType), Type::as_raw)
        }
        unsafe { mlircTypeConverterAddConversion(self.types, Some(call::<F>), boxed(convert), Some(release::<F>)) };
        self
    }

    /// Sets how a converted value gets its old type back, for a user that remains.
    pub fn source_materialization<F>(self, build: F) -> Self
    where
        F: for<'a> Fn(Builder<'a>, Value<'a>, Type<'a>) -> Result<Option<Value<'a>>> + 'c,
    {
        unsafe {
            mlircTypeConverterSetSourceMaterialization(
                self.types,
                Some(materialize::<F>),
                boxed(build),
                Some(release::<F>),
            )
        };
        self
    }

    /// Sets how a value that remains gets its converted type, for a converted user.
    pub fn target_materialization<F>(self, build: F) -> Self
    where
        F: for<'a> Fn(Builder<'a>, Value<'a>, Type<'a>) -> Result<Option<Value<'a>>> + 'c,
    {
        unsafe {
            mlircTypeConverterSetTargetMaterialization(
                self.types,
                Some(materialize::<F>),
                boxed(build),
                Some(release::<F>),
            )
        };
        self
    }

    /// Adds a pattern for the operations of this name. It also gets their operands, with the converted types.
    pub fn pattern<F>(self, name: &str, pattern: F) -> Self
    where
        F: for<'a> Fn(Builder<'a>, Operation<'a>, &[Value<'a>]) -> Replacement<'a> + 'c,
    {
        unsafe extern "C" fn call<F>(
            rewriter: MlirRewriterBase,
            op: MlirOperation,
            count: isize,
            operands: *const MlirValue,
            data: *mut c_void,
        ) -> bool
        where
            F: for<'a> Fn(Builder<'a>, Operation<'a>, &[Value<'a>]) -> Replacement<'a>,
        {
            run_pattern(rewriter, op, |builder, op| {
                unboxed::<F>(data)(builder, op, slice(operands.cast(), count as usize))
            })
        }
        unsafe {
            mlircRewritePatternSetAddConversion(
                self.patterns.raw,
                string(name),
                1,
                Some(call::<F>),
                boxed(pattern),
                Some(release::<F>),
            )
        };
        self
    }

    /// Keeps the operations of this name, and converts all their types. It serves functions, calls, returns, branches and loops.
    pub fn signature(self, name: &str) -> Self {
        let types = self.types;
        unsafe { mlircRewritePatternSetAddSignatureConversion(self.patterns.raw, string(name)) };
        self.legal_if(name, move |op| unsafe { mlircTypeConverterIsLegalOperation(types, op.0) })
    }

    /// Converts what is inside `root`, so that no illegal operation remains. On failure, it holds what it held before.
    pub fn apply_partial<'a>(self, root: impl Into<OperationMut<'a>>) -> Result<()> {
        self.apply(root.into(), MlircConversionPartial)
    }

    /// The same, so that only legal operations remain.
    pub fn apply_full<'a>(self, root: impl Into<OperationMut<'a>>) -> Result<()> {
        self.apply(root.into(), MlircConversionFull)
    }

    fn apply(self, root: OperationMut, mode: MlircConversionMode) -> Result<()> {
        self.patterns.frozen("the conversion failed", |patterns| unsafe {
            mlircApplyConversion(root.0.as_raw(), mode, self.target, self.types, patterns)
        })
    }
}

impl Drop for Conversion<'_> {
    fn drop(&mut self) {
        unsafe {
            mlircConversionTargetDestroy(self.target);
            mlircTypeConverterDestroy(self.types);
        }
    }
}
