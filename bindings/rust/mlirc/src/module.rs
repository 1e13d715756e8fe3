//! Modules, which own IR, and the exclusive borrows that can erase it.

use crate::error::checked;
use crate::{ffi, sys::*, Block, Context, Location, Operation, Result};
use std::fmt;

/// A `builtin.module`, and the owner of all that is in it.
///
/// It cannot outlive its context:
/// ```compile_fail,E0505
/// let context = mlirc::Context::create();
/// let module = mlirc::Module::parse(&context, "", "-");
/// drop(context);
/// ```
/// Its parts cannot outlive it:
/// ```compile_fail,E0505
/// let context = mlirc::Context::create();
/// let module = mlirc::Module::parse(&context, "", "-").unwrap();
/// let body = module.body();
/// drop(module);
/// println!("{body}");
/// ```
/// Nor can they be kept while a pass might erase them:
/// ```compile_fail,E0502
/// let context = mlirc::Context::create();
/// let mut module = mlirc::Module::parse(&context, "%0 = ub.poison : i1", "-").unwrap();
/// let dead = module.body().operations().next().unwrap();
/// mlirc::PassManager::parse(&context, "any(cse)").unwrap().run(&mut module).unwrap();
/// println!("{dead}");
/// ```
pub struct Module<'c>(Operation<'c>);

impl<'c> Module<'c> {
    /// An empty module.
    pub fn new(location: Location<'c>) -> Self {
        Self(unsafe { Operation::wrap(mlirModuleGetOperation(mlirModuleCreateEmpty(location.0))) })
    }

    /// Parses and verifies text or bytecode, and wraps it in a module unless it is one. Locations get the file `name`.
    pub fn parse(context: &'c Context, source: impl AsRef<[u8]>, name: &str) -> Result<Self> {
        let source = ffi::string(source.as_ref());
        unsafe {
            let options = mlircParseOptionsCreate();
            mlircParseOptionsSetSourceName(options, ffi::string(name));
            let parsed = Operation::made(|| mlircParseSource(context.as_raw(), source, options));
            mlircParseOptionsDestroy(options);
            parsed.map(Self)
        }
    }

    /// The module, as an operation.
    pub fn operation(&self) -> Operation<'_> {
        self.0
    }

    /// Its block.
    pub fn body(&self) -> Block<'_> {
        unsafe { Block::wrap(mlirModuleGetBody(self.as_raw())) }
    }

    /// The handle, for the C API.
    pub fn as_raw(&self) -> MlirModule {
        unsafe { mlirModuleFromOperation(self.0 .0) }
    }
}

impl Clone for Module<'_> {
    fn clone(&self) -> Self {
        Self(unsafe { Operation::wrap(mlirOperationClone(self.0 .0)) })
    }
}

impl Drop for Module<'_> {
    fn drop(&mut self) {
        unsafe { mlirOperationDestroy(self.0 .0) }
    }
}

impl fmt::Display for Module<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Module<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// An exclusive borrow of an operation, through which what is inside it can be erased. A pass gets one, and `&mut Module`
/// converts to one.
///
/// ```compile_fail,E0502
/// fn pass(mut root: mlirc::OperationMut) -> mlirc::Result<()> {
///     let last = root.get().walk().last().unwrap();
///     root.erase_if(|_| true)?;
///     last.verify()
/// }
/// ```
pub struct OperationMut<'a>(pub(crate) Operation<'a>);

impl<'a> From<&'a mut Module<'_>> for OperationMut<'a> {
    fn from(module: &'a mut Module<'_>) -> Self {
        Self(module.0)
    }
}

impl<'a> From<&'a mut OperationMut<'_>> for OperationMut<'a> {
    fn from(op: &'a mut OperationMut<'_>) -> Self {
        Self(op.0)
    }
}

impl<'a> OperationMut<'a> {
    /// Its context.
    pub fn context(&self) -> &'a Context {
        self.0.context()
    }

    /// The operation, for as long as nothing is erased.
    pub fn get(&self) -> Operation<'_> {
        self.0
    }

    /// Erases the operations inside it that `is_doomed` picks, from last to first. Fails on one that is still used.
    pub fn erase_if(&mut self, mut is_doomed: impl FnMut(Operation) -> bool) -> Result<()> {
        let inner: Vec<_> = self.0.walk().skip(1).collect();
        let mut doomed = inner.into_iter().rev().filter(|&op| is_doomed(op));
        doomed.try_for_each(|op| checked(|| unsafe { mlirOperationDestroy(op.0) }))
    }
}
