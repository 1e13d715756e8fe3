//! Errors on their way out of the library, and out of callbacks into it.

use crate::{ffi, sys::*};
use std::ffi::CString;
use std::fmt;
use std::panic::{catch_unwind, AssertUnwindSafe};

/// The error diagnostics or the misuse that a call reported; or why a callback fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

/// The result of anything that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// An error with this message.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

pub(crate) fn require(holds: bool, message: &str) -> Result<()> {
    holds.then_some(()).ok_or_else(|| Error::new(message))
}

/// Makes calls, which must not panic, and returns the errors that they report.
pub(crate) fn checked<T>(call: impl FnOnce() -> T) -> Result<T> {
    unsafe {
        mlircErrorScopeBegin();
        let result = call();
        let errors = mlircErrorScopeEnd();
        if errors.ptr.is_null() {
            return Ok(result);
        }
        let error = Error::new(String::from_utf8_lossy(ffi::bytes(mlircErrorsGetText(errors))));
        mlircErrorsDestroy(errors);
        Err(error)
    }
}

/// The same, for a call that also returns whether it succeeded. A host's handler may have taken its errors.
pub(crate) fn succeeded(call: impl FnOnce() -> MlirLogicalResult, message: &str) -> Result<()> {
    require(checked(call)?.value != 0, message)
}

/// The same, for a call that passes the reason for its failure to a string callback.
pub(crate) fn explained(call: impl FnOnce(MlirStringCallback, *mut std::ffi::c_void) -> bool) -> Result<()> {
    let mut is_success = false;
    let reason = checked(|| ffi::collect(|callback, data| is_success = call(callback, data)))?;
    require(is_success, &String::from_utf8_lossy(&reason))
}

/// Turns a panic into an error.
pub(crate) fn caught<T>(body: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        Err(Error(format!("a callback panicked: {}", text.unwrap_or("no message"))))
    })
}

/// Runs a callback. Its error or panic is reported at `location`, and gives `None`.
pub(crate) unsafe fn guarded<T>(location: MlirLocation, body: impl FnOnce() -> Result<T>) -> Option<T> {
    let report =
        |error: Error| mlirEmitError(location, CString::new(error.0.replace('\0', "\\0")).unwrap_or_default().as_ptr());
    caught(body).map_err(report).ok()
}
