//! Mappings, for cloning.

use crate::error::checked;
use crate::{sys::*, Block, Operation, Result, Value};
use std::marker::PhantomData;

/// Says which values and blocks a copy uses in place of the original's, and holds the copy of each afterwards.
///
/// ```compile_fail,E0505
/// let context = mlirc::Context::create();
/// let module = mlirc::Module::parse(&context, "", "-").unwrap();
/// let mut mapping = mlirc::Mapping::new();
/// mapping.map_block(module.body(), module.body()).unwrap();
/// drop(module);
/// ```
pub struct Mapping<'a>(pub(crate) MlirIRMapping, PhantomData<Value<'a>>);

impl<'a> Mapping<'a> {
    /// An empty mapping.
    pub fn new() -> Self {
        Self(unsafe { mlirIRMappingCreate() }, PhantomData)
    }

    /// Adds an entry for a value.
    pub fn map_value(&mut self, from: Value<'a>, to: Value<'a>) -> Result<()> {
        checked(|| unsafe { mlirIRMappingMapValue(self.0, from.0, to.0) })
    }

    /// Adds an entry for a block.
    pub fn map_block(&mut self, from: Block<'a>, to: Block<'a>) -> Result<()> {
        checked(|| unsafe { mlirIRMappingMapBlock(self.0, from.0, to.0) })
    }

    /// The entry of a value.
    pub fn value(&self, from: Value) -> Option<Value<'a>> {
        unsafe { Value::made(|| mlirIRMappingLookupOrNullValue(self.0, from.0)).ok() }
    }

    /// The entry of a block.
    pub fn block(&self, from: Block) -> Option<Block<'a>> {
        unsafe { Block::made(|| mlirIRMappingLookupOrNullBlock(self.0, from.0)).ok() }
    }

    /// The copy of an operation.
    pub fn operation(&self, from: Operation) -> Option<Operation<'a>> {
        unsafe { Operation::made(|| mlirIRMappingLookupOrNullOperation(self.0, from.0)).ok() }
    }
}

impl Default for Mapping<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl Drop for Mapping<'_> {
    fn drop(&mut self) {
        unsafe { mlirIRMappingDestroy(self.0) }
    }
}
