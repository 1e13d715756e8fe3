//! Values.

use crate::error::checked;
use crate::{sys::*, Attribute, Block, Operation, Result, Type};
use std::iter::successors;

handle!(
    /// A result of an operation, or an argument of a block.
    Value, MlirValue, mlirValuePrint
);

impl<'a> Value<'a> {
    /// Its type.
    pub fn ty(self) -> Type<'a> {
        unsafe { Type::wrap(mlirValueGetType(self.0)) }
    }

    /// The operation that it is a result of.
    pub fn defining_op(self) -> Option<Operation<'a>> {
        unsafe { mlirValueIsAOpResult(self.0).then(|| Operation::wrap(mlirOpResultGetOwner(self.0))) }
    }

    /// The constant that defines it, if one does.
    pub fn constant(self) -> Option<Attribute<'a>> {
        unsafe { Attribute::from_raw(mlircValueGetConstant(self.0)) }
    }

    /// The operation of each use that it has now.
    pub fn users(self) -> impl Iterator<Item = Operation<'a>> {
        let present = |each: MlirOpOperand| (!each.ptr.is_null()).then_some(each);
        let users: Vec<_> = unsafe {
            let uses =
                successors(present(mlirValueGetFirstUse(self.0)), |&each| present(mlirOpOperandGetNextUse(each)));
            uses.map(|each| Operation::wrap(mlirOpOperandGetOwner(each))).collect()
        };
        users.into_iter()
    }

    /// Makes its users use another value of the same module.
    pub fn replace_all_uses_with(self, other: Value<'a>) -> Result<()> {
        self.holder().check_same_tree(other.holder())?;
        checked(|| unsafe { mlirValueReplaceAllUsesOfWith(self.0, other.0) })
    }

    /// The operation that it goes with: its own, or that of its block.
    pub(crate) fn holder(self) -> Operation<'a> {
        self.defining_op().unwrap_or_else(|| unsafe { Block::wrap(mlirBlockArgumentGetOwner(self.0)) }.parent())
    }
}
