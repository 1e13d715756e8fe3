//! Blocks and regions.

use crate::error::checked;
use crate::{ffi, sys::*, Location, Operation, Result, Type, Value};
use std::iter::successors;

handle!(
    /// A list of operations, with arguments.
    Block, MlirBlock, mlirBlockPrint
);

handle!(
    /// A list of blocks inside an operation.
    Region, MlirRegion
);

impl<'a> Block<'a> {
    /// The operation that it is in.
    pub fn parent(self) -> Operation<'a> {
        unsafe { Operation::wrap(mlirBlockGetParentOperation(self.0)) }
    }

    /// Its operations.
    pub fn operations(self) -> impl Iterator<Item = Operation<'a>> {
        let first = unsafe { Operation::from_raw(mlirBlockGetFirstOperation(self.0)) };
        successors(first, |op| unsafe { Operation::from_raw(mlirOperationGetNextInBlock(op.0)) })
    }

    /// Its last operation, if that is a terminator.
    pub fn terminator(self) -> Option<Operation<'a>> {
        unsafe { Operation::from_raw(mlirBlockGetTerminator(self.0)) }
    }

    /// One of its arguments.
    pub fn argument(self, index: usize) -> Result<Value<'a>> {
        unsafe { Value::made(|| mlirBlockGetArgument(self.0, index as isize)) }
    }

    /// Its arguments.
    pub fn arguments(self) -> impl Iterator<Item = Value<'a>> {
        unsafe { (0..mlirBlockGetNumArguments(self.0)).map(move |i| Value::wrap(mlirBlockGetArgument(self.0, i))) }
    }
}

impl<'a> Region<'a> {
    /// Its blocks.
    pub fn blocks(self) -> impl Iterator<Item = Block<'a>> {
        let first = unsafe { Block::from_raw(mlirRegionGetFirstBlock(self.0)) };
        successors(first, |block| unsafe { Block::from_raw(mlirBlockGetNextInRegion(block.0)) })
    }

    /// Adds an empty block with arguments of these types.
    pub fn append_block(self, arguments: &[Type<'a>], location: Location<'a>) -> Result<Block<'a>> {
        let locations = vec![location.0; arguments.len()];
        unsafe {
            let block =
                Block::made(|| mlirBlockCreate(ffi::count(arguments), arguments.as_ptr().cast(), locations.as_ptr()))?;
            checked(|| mlirRegionAppendOwnedBlock(self.0, block.0)).inspect_err(|_| mlirBlockDestroy(block.0))?;
            Ok(block)
        }
    }
}
