//! Plugins: shared libraries that bring dialects and passes to `mlirc-opt` and other hosts.

use crate::error::{caught, require};
use crate::{ffi, sys::*, Dialect, DialectDef, PassDef, Result};

/// What a plugin adds its dialects and passes to.
pub struct PluginHost(MlircPluginHost);

impl PluginHost {
    /// Finishes a dialect, and adds it.
    ///
    /// # Safety
    /// The host destroys the dialect if the plugin goes on to fail. It must then not be used again.
    pub unsafe fn add_dialect_and_keep(&self, dialect: DialectDef) -> Result<Dialect> {
        let raw = mlircPluginAddDialect(self.0, dialect.into_raw());
        require(!raw.ptr.is_null(), "a dialect is faulty").map(|()| Dialect(raw))
    }

    /// Finishes a dialect, and adds it.
    pub fn add_dialect(&self, dialect: DialectDef) -> Result<()> {
        unsafe { self.add_dialect_and_keep(dialect) }.map(drop)
    }

    /// Adds a pass.
    pub fn add_pass(&self, pass: PassDef) -> Result<()> {
        require(unsafe { mlircPluginAddPass(self.0, pass.into_raw()) }.value != 0, "a pass is faulty")
    }

    #[doc(hidden)]
    pub unsafe fn run(raw: MlircPluginHost, register: fn(&PluginHost) -> Result<()>) -> MlirLogicalResult {
        match caught(|| register(&Self(raw))) {
            Ok(()) => ffi::logical(true),
            Err(error) => mlircPluginFail(raw, ffi::string(&error.to_string())),
        }
    }
}

/// Makes a `cdylib` a plugin with this name, whose `fn(&PluginHost) -> Result<()>` adds its dialects and passes.
///
/// It must link the host's shared library, so pkg-config has to find that when it is built.
#[macro_export]
macro_rules! plugin {
    ($name:literal, $register:expr) => {
        #[unsafe(no_mangle)]
        extern "C" fn mlircPluginGetInfo() -> *const $crate::sys::MlircPluginInfo {
            use $crate::sys::{MlirLogicalResult, MlircAbiLevel, MlircPluginHost, MlircPluginInfo};
            unsafe extern "C" fn register_all(host: MlircPluginHost) -> MlirLogicalResult {
                let register = $register;
                unsafe { $crate::PluginHost::run(host, register) }
            }
            const INFO: &MlircPluginInfo = &MlircPluginInfo {
                size: size_of::<MlircPluginInfo>(),
                abiLevel: MlircAbiLevel,
                name: concat!($name, "\0").as_ptr().cast(),
                registerAll: Some(register_all),
            };
            INFO
        }
    };
}
