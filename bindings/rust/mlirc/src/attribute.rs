//! Attributes, and the plain values that stand for them.

use crate::error::checked;
use crate::{ffi, sys::*, Context, Result, Type};

handle!(
    /// An attribute. Those without a constructor here come from [`Attribute::parse`].
    Attribute, MlirAttribute, mlirAttributePrint
);

/// An attribute, or a Rust value that stands for one. An op's definition converts it further, as a string to an enum's case.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Plain<'c> {
    Attribute(Attribute<'c>),
    Type(Type<'c>),
    Bool(bool),
    Integer(i64),
    Float(f64),
    String(String),
    Array(Vec<Plain<'c>>),
}

macro_rules! plain_from {
    ($($from:ty => $case:ident),*) => {$(
        impl<'c> From<$from> for Plain<'c> {
            fn from(value: $from) -> Self {
                Self::$case(value.into())
            }
        }
    )*};
}
plain_from!(Attribute<'c> => Attribute, Type<'c> => Type, bool => Bool, i64 => Integer, f64 => Float, &str => String);

impl<'c, T: Into<Plain<'c>> + Copy> From<&[T]> for Plain<'c> {
    fn from(items: &[T]) -> Self {
        Self::Array(items.iter().map(|&item| item.into()).collect())
    }
}

/// A number that dense attributes hold as Rust does.
///
/// # Safety
/// It has no padding, and every pattern of bits is valid.
pub unsafe trait Element: Copy + 'static {
    /// The spellings of the element types that it stands for.
    const TYPES: &'static [&'static str];
}

macro_rules! elements {
    ($($number:ty => $types:expr),*) => {$(
        unsafe impl Element for $number {
            const TYPES: &'static [&'static str] = &$types;
        }
    )*};
}
elements!(i8 => ["i8", "si8"], i16 => ["i16", "si16"], i32 => ["i32", "si32"], i64 => ["i64", "si64", "index"]);
elements!(u8 => ["i8", "ui8"], u16 => ["i16", "ui16"], u32 => ["i32", "ui32"], u64 => ["i64", "ui64"]);
elements!(f32 => ["f32"], f64 => ["f64"]);

fn holds<T: Element>(shaped: Type) -> bool {
    shaped.element().is_some_and(|element| T::TYPES.contains(&element.to_string().as_str()))
}

impl<'c> Attribute<'c> {
    /// The attribute that the text spells.
    pub fn parse(context: &'c Context, text: &str) -> Result<Self> {
        unsafe { Self::made(|| mlirAttributeParseGet(context.as_raw(), ffi::string(text))) }
    }

    /// The attribute for a plain value. Numbers get the type `i64` or `f64`.
    pub fn new(context: &'c Context, value: impl Into<Plain<'c>>) -> Result<Self> {
        let raw = context.as_raw();
        unsafe {
            match value.into() {
                Plain::Attribute(attribute) => Ok(attribute),
                Plain::Type(value) => Self::made(|| mlirTypeAttrGet(value.0)),
                Plain::Bool(value) => Self::made(|| mlirBoolAttrGet(raw, value.into())),
                Plain::Integer(value) => Self::integer(Type::integer(context, 64), value),
                Plain::Float(value) => Self::float(Type::f64(context), value),
                Plain::String(value) => Self::made(|| mlirStringAttrGet(raw, ffi::string(&value))),
                Plain::Array(items) => {
                    let items = items.into_iter().map(|item| Self::new(context, item)).collect::<Result<Vec<_>>>()?;
                    Self::made(|| mlirArrayAttrGet(raw, ffi::count(&items), items.as_ptr().cast()))
                }
            }
        }
    }

    /// An integer of that type, to whose width the value wraps.
    pub fn integer(of: Type<'c>, value: i64) -> Result<Self> {
        unsafe { Self::made(|| mlirIntegerAttrGet(of.0, value)) }
    }

    /// The nearest number of that type.
    pub fn float(of: Type<'c>, value: f64) -> Result<Self> {
        unsafe { Self::made(|| mlirFloatAttrDoubleGet(of.context().as_raw(), of.0, value)) }
    }

    /// The elements of a tensor or vector type, in row-major order; or one that stands for all.
    pub fn dense<T: Element>(of: Type<'c>, elements: &[T]) -> Result<Self> {
        crate::error::require(holds::<T>(of), &format!("{of} does not hold {}", std::any::type_name::<T>()))?;
        unsafe {
            Self::made(|| mlirDenseElementsAttrRawBufferGet(of.0, size_of_val(elements), elements.as_ptr().cast()))
        }
    }

    /// The type of its value; `none` if it has no type.
    pub fn ty(self) -> Type<'c> {
        unsafe { Type::wrap(mlirAttributeGetType(self.0)) }
    }

    /// The full name of its class, such as `builtin.integer`.
    pub fn class_name(self) -> &'c str {
        std::str::from_utf8(unsafe { ffi::bytes(mlircAttributeGetClassName(self.0)) }).unwrap_or_default()
    }

    /// Its value, if it is an integer of at most 64 bits. They are read with a sign.
    pub fn as_integer(self) -> Option<i64> {
        unsafe {
            let fits = mlirAttributeIsAInteger(self.0) && mlirIntegerAttrGetValueBitWidth(self.0) <= 64;
            fits.then(|| checked(|| mlirIntegerAttrGetValueInt(self.0)).ok())?
        }
    }

    /// Its value, if it is a boolean.
    pub fn as_bool(self) -> Option<bool> {
        unsafe { mlirAttributeIsABool(self.0).then(|| mlirBoolAttrGetValue(self.0)) }
    }

    /// Its value, if it is a float.
    pub fn as_float(self) -> Option<f64> {
        unsafe { mlirAttributeIsAFloat(self.0).then(|| mlirFloatAttrGetValueDouble(self.0)) }
    }

    /// Its text, if it is a string in UTF-8.
    pub fn as_str(self) -> Option<&'c str> {
        let bytes = unsafe { mlirAttributeIsAString(self.0).then(|| ffi::bytes(mlirStringAttrGetValue(self.0))) };
        std::str::from_utf8(bytes?).ok()
    }

    /// Its value, if it is a type.
    pub fn as_type(self) -> Option<Type<'c>> {
        unsafe { mlirAttributeIsAType(self.0).then(|| Type::wrap(mlirTypeAttrGetValue(self.0))) }
    }

    /// Its items, if it is an array.
    pub fn items(self) -> Option<impl Iterator<Item = Self>> {
        let count = unsafe { mlirAttributeIsAArray(self.0).then(|| mlirArrayAttrGetNumElements(self.0)) }?;
        Some((0..count).map(move |i| unsafe { Self::wrap(mlirArrayAttrGetElement(self.0, i)) }))
    }

    /// Its elements in row-major order, if they are dense numbers of this type.
    pub fn elements<T: Element>(self) -> Option<impl Iterator<Item = T> + 'c> {
        unsafe {
            (mlirAttributeIsADenseElements(self.0) && holds::<T>(self.ty())).then_some(())?;
            let data = mlirDenseElementsAttrGetRawData(self.0).cast::<u8>();
            let stride = if mlirDenseElementsAttrIsSplat(self.0) { 0 } else { size_of::<T>() };
            let count = mlirElementsAttrGetNumElements(self.0) as usize;
            Some((0..count).map(move |i| data.add(i * stride).cast::<T>().read_unaligned()))
        }
    }
}

pub(crate) fn named(context: &Context, name: &str, value: Attribute) -> MlirNamedAttribute {
    MlirNamedAttribute { name: unsafe { mlirIdentifierGet(context.as_raw(), ffi::string(name)) }, attribute: value.0 }
}
