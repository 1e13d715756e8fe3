//! What all wrappers share: handles, strings, arrays and boxed callbacks.

use crate::error::caught;
use crate::sys::*;
use std::ffi::c_void;

/// Declares a copyable handle that is never null, and is valid for its lifetime. Its printer gives it `Display`.
macro_rules! handle {
    ($(#[$doc:meta])* $name:ident, $raw:ident $(, $print:ident)?) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq)]
        #[repr(transparent)]
        pub struct $name<'a>(pub(crate) $raw, std::marker::PhantomData<&'a ()>);

        impl<'a> $name<'a> {
            /// Wraps a handle of the C API, unless it is null.
            ///
            /// # Safety
            /// Nothing may destroy its object during `'a`.
            pub unsafe fn from_raw(raw: $raw) -> Option<Self> {
                (!raw.ptr.is_null()).then_some(Self(raw, std::marker::PhantomData))
            }

            /// The handle, for the C API.
            pub fn as_raw(self) -> $raw {
                self.0
            }

            /// For what is null only in broken IR.
            #[allow(dead_code)]
            pub(crate) unsafe fn wrap(raw: $raw) -> Self {
                Self::from_raw(raw).expect(concat!("a null ", stringify!($name)))
            }

            /// For calls that can fail.
            #[allow(dead_code)]
            pub(crate) unsafe fn made(call: impl FnOnce() -> $raw) -> crate::Result<Self> {
                let failed = || crate::Error::new(concat!("the ", stringify!($name), " could not be made"));
                Self::from_raw(crate::error::checked(call)?).ok_or_else(failed)
            }
        }

        impl std::hash::Hash for $name<'_> {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.0.ptr.hash(state)
            }
        }

        $(
            impl std::fmt::Display for $name<'_> {
                fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                    let text = crate::ffi::collect(|callback, data| unsafe { $print(self.0, callback, data) });
                    f.pad(&String::from_utf8_lossy(&text))
                }
            }

            impl std::fmt::Debug for $name<'_> {
                fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                    std::fmt::Display::fmt(self, f)
                }
            }
        )?
    };
}

/// A null handle of any type.
macro_rules! null {
    ($raw:ident) => {
        $raw { ptr: std::ptr::null_mut() }
    };
}

pub(crate) fn string(text: &(impl AsRef<[u8]> + ?Sized)) -> MlirStringRef {
    MlirStringRef { data: text.as_ref().as_ptr().cast(), length: text.as_ref().len() }
}

pub(crate) unsafe fn slice<'a, T>(data: *const T, length: usize) -> &'a [T] {
    if length == 0 {
        &[]
    } else {
        std::slice::from_raw_parts(data, length)
    }
}

pub(crate) unsafe fn bytes<'a>(text: MlirStringRef) -> &'a [u8] {
    slice(text.data.cast(), text.length)
}

pub(crate) fn count<T>(items: &[T]) -> isize {
    items.len() as isize
}

pub(crate) fn logical(is_success: bool) -> MlirLogicalResult {
    MlirLogicalResult { value: is_success.into() }
}

/// What a call passes to its string callback.
pub(crate) fn collect(call: impl FnOnce(MlirStringCallback, *mut c_void)) -> Vec<u8> {
    unsafe extern "C" fn append(piece: MlirStringRef, output: *mut c_void) {
        (*output.cast::<Vec<u8>>()).extend_from_slice(bytes(piece));
    }
    let mut output = Vec::new();
    call(Some(append), (&raw mut output).cast());
    output
}

/// Hands a closure to the library, as user data that [`release`] drops.
pub(crate) fn boxed<F>(closure: F) -> *mut c_void {
    Box::into_raw(Box::new(closure)).cast()
}

pub(crate) unsafe fn unboxed<'a, F>(data: *mut c_void) -> &'a F {
    &*data.cast()
}

pub(crate) unsafe extern "C" fn release<F>(data: *mut c_void) {
    let closure = Box::from_raw(data.cast::<F>());
    let _ = caught(|| {
        drop(closure);
        Ok(())
    });
}
