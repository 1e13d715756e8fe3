//! Running and defining passes.

use crate::error::{checked, explained, guarded, succeeded};
use crate::ffi::{self, boxed, logical, release, string, unboxed};
use crate::{sys::*, Context, Dialect, Operation, OperationMut, Result};
use std::ffi::c_void;
use std::fmt;
use std::marker::PhantomData;
use std::mem::ManuallyDrop;

/// A pipeline of passes.
pub struct PassManager<'c>(MlirPassManager, PhantomData<&'c Context>);

impl<'c> PassManager<'c> {
    /// The pipeline of a text such as `builtin.module(func.func(cse))`.
    pub fn parse(context: &'c Context, pipeline: &str) -> Result<Self> {
        let manager = Self(unsafe { mlirPassManagerCreate(context.as_raw()) }, PhantomData);
        explained(|report, data| unsafe {
            mlirParsePassPipeline(manager.top(), string(pipeline), report, data).value != 0
        })?;
        Ok(manager)
    }

    /// Appends the passes of a text such as `cse,func.func(canonicalize)`.
    pub fn add(&mut self, passes: &str) -> Result<()> {
        explained(|report, data| unsafe {
            mlirOpPassManagerAddPipeline(self.top(), string(passes), report, data).value != 0
        })
    }

    /// Runs the passes.
    pub fn run<'a>(&mut self, root: impl Into<OperationMut<'a>>) -> Result<()> {
        let root = root.into().0;
        succeeded(|| unsafe { mlirPassManagerRunOnOp(self.0, root.0) }, "a pass failed")
    }

    fn top(&self) -> MlirOpPassManager {
        unsafe { mlirPassManagerGetAsOpPassManager(self.0) }
    }
}

impl fmt::Display for PassManager<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = ffi::collect(|callback, data| unsafe { mlirPrintPassPipeline(self.top(), callback, data) });
        f.pad(&String::from_utf8_lossy(&text))
    }
}

impl Drop for PassManager<'_> {
    fn drop(&mut self) {
        unsafe { mlirPassManagerDestroy(self.0) }
    }
}

/// The options of one run of a pass.
pub struct PassOptions(MlircPassRun);

impl PassOptions {
    /// The value of an integer option.
    pub fn integer(&self, name: &str) -> Result<i64> {
        checked(|| unsafe { mlircPassRunGetOption(self.0, string(name)) })
    }

    /// The value of a flag.
    pub fn flag(&self, name: &str) -> Result<bool> {
        Ok(self.integer(name)? != 0)
    }

    /// The items of a list.
    pub fn strings(&self, name: &str) -> Result<Vec<String>> {
        let item = |i| checked(|| unsafe { ffi::bytes(mlircPassRunGetOptionString(self.0, string(name), i)) });
        (0..self.integer(name)? as isize).map(|i| Ok(String::from_utf8_lossy(item(i)?).into_owned())).collect()
    }
}

/// A pass that is being defined.
#[must_use]
pub struct PassDef(MlircPassDef);

impl PassDef {
    /// Starts a pass that pipelines call `name`. It runs on operations named `anchor`, or on any if that is empty.
    pub fn new<F>(name: &str, description: &str, anchor: &str, run: F) -> Self
    where
        F: Fn(OperationMut, &PassOptions) -> Result<()> + Send + Sync + 'static,
    {
        unsafe extern "C" fn call<F>(op: MlirOperation, run: MlircPassRun, data: *mut c_void) -> MlirLogicalResult
        where
            F: Fn(OperationMut, &PassOptions) -> Result<()>,
        {
            let body = || unboxed::<F>(data)(OperationMut(Operation::wrap(op)), &PassOptions(run));
            logical(guarded(mlirOperationGetLocation(op), body).is_some())
        }
        let (name, description, anchor) = (string(name), string(description), string(anchor));
        Self(unsafe { mlircPassDefCreate(name, description, anchor, Some(call::<F>), boxed(run), Some(release::<F>)) })
    }

    /// Has a dialect loaded before the pass runs.
    pub fn depends_on(self, dialect: Dialect) -> Self {
        unsafe { mlircPassDefAddDependency(self.0, dialect.0) };
        self
    }

    /// Adds an option that is true or false.
    pub fn flag(self, name: &str, default: bool, description: &str) -> Self {
        self.option(name, MlircOptionBool, &default.to_string(), description)
    }

    /// Adds an integer option.
    pub fn integer(self, name: &str, default: i64, description: &str) -> Self {
        self.option(name, MlircOptionInteger, &default.to_string(), description)
    }

    /// Adds an option that is a list of strings, by default empty.
    pub fn strings(self, name: &str, description: &str) -> Self {
        self.option(name, MlircOptionStrings, "", description)
    }

    fn option(self, name: &str, kind: MlircOptionKind, default: &str, description: &str) -> Self {
        unsafe { mlircPassDefAddOption(self.0, string(name), kind, string(default), string(description), string("")) };
        self
    }

    /// Lets pipelines name the pass, for the life of the process.
    pub fn register(self) -> Result<()> {
        crate::context::register_passes();
        explained(|report, data| unsafe { mlircPassDefRegister(self.into_raw(), report, data).value != 0 })
    }

    pub(crate) fn into_raw(self) -> MlircPassDef {
        ManuallyDrop::new(self).0
    }
}

impl Drop for PassDef {
    fn drop(&mut self) {
        unsafe { mlircPassDefDestroy(self.0) }
    }
}
