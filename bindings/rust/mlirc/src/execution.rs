//! Running code.

use crate::error::{checked, require};
use crate::{ffi, sys::*, Module, Result};
use std::ffi::c_void;
use std::ptr::NonNull;

/// The native code of a module. Making one opens libLLVM.
pub struct ExecutionEngine(MlirExecutionEngine);

impl ExecutionEngine {
    /// Compiles a module in the `llvm` dialect, as the pass `lower-to-llvm` leaves it, at a level from 0 to 3.
    ///
    /// # Safety
    /// It loads the `shared_libraries`, and runs the module's global constructors.
    pub unsafe fn new(module: &Module, level: u8, shared_libraries: &[&str]) -> Result<Self> {
        let paths: Vec<_> = shared_libraries.iter().map(ffi::string).collect();
        let engine = Self(checked(|| {
            mlirExecutionEngineCreate(module.as_raw(), level.into(), paths.len() as _, paths.as_ptr(), false, false)
        })?);
        require(!engine.0.ptr.is_null(), "the module could not be compiled")?;
        checked(|| mlirExecutionEngineInitialize(engine.0))?;
        Ok(engine)
    }

    /// The address of a function, which is valid as long as the engine.
    pub fn lookup(&self, name: &str) -> Option<NonNull<c_void>> {
        NonNull::new(checked(|| unsafe { mlirExecutionEngineLookup(self.0, ffi::string(name)) }).ok()?)
    }

    /// Calls a function, given a pointer to each of its arguments, and then one to its result if it has any.
    ///
    /// # Safety
    /// They must point to values of the function's types, and its code must be sound.
    pub unsafe fn invoke(&self, name: &str, arguments: &mut [*mut c_void]) -> Result<()> {
        let packed = checked(|| mlirExecutionEngineLookupPacked(self.0, ffi::string(name)))?;
        require(!packed.is_null(), &format!("the module has no function '{name}'"))?;
        std::mem::transmute::<*mut c_void, unsafe extern "C" fn(*mut *mut c_void)>(packed)(arguments.as_mut_ptr());
        Ok(())
    }
}

impl Drop for ExecutionEngine {
    fn drop(&mut self) {
        if !self.0.ptr.is_null() {
            unsafe { mlirExecutionEngineDestroy(self.0) }
        }
    }
}
