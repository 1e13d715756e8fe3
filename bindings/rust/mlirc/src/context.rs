//! Contexts and locations.

use crate::error::{checked, explained};
use crate::{ffi, sys::*, Dialect, Result};
use std::marker::PhantomData;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::Once;

/// Owns types, attributes and locations, which borrow it.
///
/// ```compile_fail,E0505
/// let context = mlirc::Context::create();
/// let index = mlirc::Type::index(&context);
/// drop(context);
/// println!("{index}");
/// ```
#[repr(C)]
pub struct Context([u8; 0], PhantomData<*mut ()>);

/// A [`Context`], which ends when this is dropped.
pub struct OwnedContext(MlirContext);

// Whatever else refers to the context borrows this, and keeps it from moving.
unsafe impl Send for OwnedContext {}

impl std::ops::Deref for OwnedContext {
    type Target = Context;

    fn deref(&self) -> &Context {
        unsafe { Context::from_raw(self.0) }
    }
}

impl Drop for OwnedContext {
    fn drop(&mut self) {
        unsafe { mlirContextDestroy(self.0) }
    }
}

pub(crate) fn register_passes() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| unsafe { mlirRegisterAllPasses() });
}

impl Context {
    /// A context that knows all of the library's dialects, and loads them on demand.
    pub fn create() -> OwnedContext {
        register_passes();
        let context = OwnedContext(unsafe { mlirContextCreate() });
        context.extend(|registry| unsafe { mlirRegisterAllDialects(registry) });
        context
    }

    fn extend<T>(&self, fill: impl FnOnce(MlirDialectRegistry) -> T) -> T {
        unsafe {
            let registry = mlirDialectRegistryCreate();
            let result = fill(registry);
            mlirContextAppendDialectRegistry(self.as_raw(), registry);
            mlirDialectRegistryDestroy(registry);
            result
        }
    }

    /// Wraps a handle of the C API.
    ///
    /// # Safety
    /// It is not null, and nothing destroys the context during `'a`.
    pub unsafe fn from_raw<'a>(raw: MlirContext) -> &'a Context {
        &*raw.ptr.cast()
    }

    /// The handle, for the C API.
    pub fn as_raw(&self) -> MlirContext {
        MlirContext { ptr: std::ptr::from_ref(self).cast_mut().cast() }
    }

    /// Sets whether operations of unknown dialects are accepted, in generic form.
    pub fn allow_unregistered_dialects(&self, allow: bool) {
        unsafe { mlirContextSetAllowUnregisteredDialects(self.as_raw(), allow) }
    }

    /// Sets whether passes assume, as MLIR's do, that memref arguments do not overlap, that index arguments are not
    /// negative, that sizes fit 32 bits, and that unregistered operations are harmless.
    pub fn assume_like_mlir(&self, assume: bool) {
        unsafe { mlircContextSetAssumeLikeMlir(self.as_raw(), assume) }
    }

    /// Whether passes assume what MLIR's do.
    pub fn assumes_like_mlir(&self) -> bool {
        unsafe { mlircContextGetAssumeLikeMlir(self.as_raw()) }
    }

    /// Makes a dialect known, and loads it.
    pub fn load_dialect(&self, dialect: Dialect) -> Result<()> {
        checked(|| unsafe {
            mlirDialectHandleRegisterDialect(dialect.0, self.as_raw());
            mlirDialectHandleLoadDialect(dialect.0, self.as_raw());
        })
    }

    /// Loads a plugin, registers its passes, and offers its dialects to this context.
    ///
    /// # Safety
    /// It runs the plugin's code, which must link the same shared library as this program.
    pub unsafe fn load_plugin(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = ffi::string(path.as_ref().as_os_str().as_bytes());
        self.extend(|registry| explained(|callback, data| mlircLoadPlugin(path, registry, callback, data).value != 0))
    }
}

handle!(
    /// Where an operation comes from.
    Location, MlirLocation, mlirLocationPrint
);

impl<'c> Location<'c> {
    /// No particular place.
    pub fn unknown(context: &'c Context) -> Self {
        unsafe { Self::wrap(mlirLocationUnknownGet(context.as_raw())) }
    }

    /// A place in a file.
    pub fn file(context: &'c Context, name: &str, line: u32, column: u32) -> Self {
        unsafe { Self::wrap(mlirLocationFileLineColGet(context.as_raw(), ffi::string(name), line, column)) }
    }

    /// Its context.
    pub fn context(self) -> &'c Context {
        unsafe { Context::from_raw(mlirLocationGetContext(self.0)) }
    }
}
