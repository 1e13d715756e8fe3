//! Types.

use crate::{ffi, sys::*, Context, Result};

handle!(
    /// A type. Those without a constructor here come from [`Type::parse`].
    Type, MlirType, mlirTypePrint
);

fn sizes(shape: &[Option<i64>]) -> Vec<i64> {
    shape.iter().map(|size| size.unwrap_or(unsafe { mlirShapedTypeGetDynamicSize() })).collect()
}

impl<'c> Type<'c> {
    /// The type that the text spells.
    pub fn parse(context: &'c Context, text: &str) -> Result<Self> {
        unsafe { Self::made(|| mlirTypeParseGet(context.as_raw(), ffi::string(text))) }
    }

    /// The signless integer type of this many bits.
    pub fn integer(context: &'c Context, width: u16) -> Self {
        unsafe { Self::wrap(mlirIntegerTypeGet(context.as_raw(), width.into())) }
    }

    /// `index`.
    pub fn index(context: &'c Context) -> Self {
        unsafe { Self::wrap(mlirIndexTypeGet(context.as_raw())) }
    }

    /// `f32`.
    pub fn f32(context: &'c Context) -> Self {
        unsafe { Self::wrap(mlirF32TypeGet(context.as_raw())) }
    }

    /// `f64`.
    pub fn f64(context: &'c Context) -> Self {
        unsafe { Self::wrap(mlirF64TypeGet(context.as_raw())) }
    }

    /// `(inputs) -> results`.
    pub fn function(context: &'c Context, inputs: &[Self], results: &[Self]) -> Result<Self> {
        let (n, m) = (ffi::count(inputs), ffi::count(results));
        unsafe {
            Self::made(|| mlirFunctionTypeGet(context.as_raw(), n, inputs.as_ptr().cast(), m, results.as_ptr().cast()))
        }
    }

    /// A tensor type. `None` is a dynamic size.
    pub fn tensor(shape: &[Option<i64>], element: Self) -> Result<Self> {
        let shape = sizes(shape);
        unsafe {
            Self::made(|| mlirRankedTensorTypeGet(ffi::count(&shape), shape.as_ptr(), element.0, null!(MlirAttribute)))
        }
    }

    /// A memref type with the identity layout. `None` is a dynamic size.
    pub fn memref(shape: &[Option<i64>], element: Self) -> Result<Self> {
        let (shape, space) = (sizes(shape), null!(MlirAttribute));
        unsafe { Self::made(|| mlirMemRefTypeContiguousGet(element.0, ffi::count(&shape), shape.as_ptr(), space)) }
    }

    /// A vector type.
    pub fn vector(shape: &[i64], element: Self) -> Result<Self> {
        unsafe { Self::made(|| mlirVectorTypeGet(ffi::count(shape), shape.as_ptr(), element.0)) }
    }

    /// Its context.
    pub fn context(self) -> &'c Context {
        unsafe { Context::from_raw(mlirTypeGetContext(self.0)) }
    }

    /// The full name of its class, such as `builtin.integer`.
    pub fn class_name(self) -> &'c str {
        std::str::from_utf8(unsafe { ffi::bytes(mlircTypeGetClassName(self.0)) }).unwrap_or_default()
    }

    /// The number of bits, if it is an integer type.
    pub fn integer_width(self) -> Option<u32> {
        unsafe { mlirTypeIsAInteger(self.0).then(|| mlirIntegerTypeGetWidth(self.0)) }
    }

    /// The type of the elements, if it is a vector, tensor or memref type.
    pub fn element(self) -> Option<Self> {
        unsafe { mlirTypeIsAShaped(self.0).then(|| Self::wrap(mlirShapedTypeGetElementType(self.0))) }
    }

    /// The sizes, if it has a rank.
    pub fn shape(self) -> Option<Vec<Option<i64>>> {
        unsafe {
            let size = |i| mlirShapedTypeIsStaticDim(self.0, i).then(|| mlirShapedTypeGetDimSize(self.0, i));
            let has_rank = mlirTypeIsAShaped(self.0) && mlirShapedTypeHasRank(self.0);
            has_rank.then(|| (0..mlirShapedTypeGetRank(self.0) as isize).map(size).collect())
        }
    }

    /// The inputs and the results, if it is a function type.
    pub fn signature(self) -> Option<(Vec<Self>, Vec<Self>)> {
        unsafe {
            mlirTypeIsAFunction(self.0).then(|| {
                let inputs =
                    (0..mlirFunctionTypeGetNumInputs(self.0)).map(|i| Self::wrap(mlirFunctionTypeGetInput(self.0, i)));
                let results = (0..mlirFunctionTypeGetNumResults(self.0))
                    .map(|i| Self::wrap(mlirFunctionTypeGetResult(self.0, i)));
                (inputs.collect(), results.collect())
            })
        }
    }
}
