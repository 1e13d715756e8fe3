//! Operations, as a shared borrow of their module shows them.

use crate::error::{checked, require};
use crate::{ffi, sys::*, Attribute, Block, Context, Location, Plain, Region, Result, Value};
use std::borrow::Cow;
use std::iter::{from_fn, successors};

handle!(
    /// An operation. Like blocks and values, it borrows its module. Through it, IR can be changed and added to, but not
    /// erased: that takes an [`OperationMut`](crate::OperationMut).
    Operation, MlirOperation, mlirOperationPrint
);

/// What a result folds to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ValueOrAttr<'a> {
    /// A value that exists.
    Value(Value<'a>),
    /// A constant.
    Attribute(Attribute<'a>),
}

/// What came of a fold.
#[derive(Clone, Debug, PartialEq)]
pub enum Folded<'a> {
    /// Nothing changed.
    No,
    /// The operation's operands or attributes changed.
    InPlace,
    /// What each result equals.
    To(Vec<ValueOrAttr<'a>>),
}

impl<'a> Operation<'a> {
    /// Its context.
    pub fn context(self) -> &'a Context {
        unsafe { Context::from_raw(mlirOperationGetContext(self.0)) }
    }

    /// Its full name, such as `arith.addi`.
    pub fn name(self) -> Cow<'a, str> {
        String::from_utf8_lossy(unsafe { ffi::bytes(mlirIdentifierStr(mlirOperationGetName(self.0))) })
    }

    /// Where it comes from.
    pub fn location(self) -> Location<'a> {
        unsafe { Location::wrap(mlirOperationGetLocation(self.0)) }
    }

    /// The block that it is in.
    pub fn block(self) -> Option<Block<'a>> {
        unsafe { Block::from_raw(mlirOperationGetBlock(self.0)) }
    }

    /// The operation that it is in.
    pub fn parent(self) -> Option<Self> {
        unsafe { Self::from_raw(mlirOperationGetParentOperation(self.0)) }
    }

    /// One of its operands.
    pub fn operand(self, index: usize) -> Result<Value<'a>> {
        unsafe { Value::made(|| mlirOperationGetOperand(self.0, index as isize)) }
    }

    /// Its operands.
    pub fn operands(self) -> impl Iterator<Item = Value<'a>> {
        let exists = move |&i: &isize| i < unsafe { mlirOperationGetNumOperands(self.0) };
        (0..).take_while(exists).map(move |i| unsafe { Value::wrap(mlirOperationGetOperand(self.0, i)) })
    }

    /// Makes an operand another value of the same module.
    pub fn set_operand(self, index: usize, value: Value<'a>) -> Result<()> {
        self.check_same_tree(value.holder())?;
        checked(|| unsafe { mlirOperationSetOperand(self.0, index as isize, value.0) })
    }

    /// One of its results.
    pub fn result(self, index: usize) -> Result<Value<'a>> {
        unsafe { Value::made(|| mlirOperationGetResult(self.0, index as isize)) }
    }

    /// Its results.
    pub fn results(self) -> impl Iterator<Item = Value<'a>> {
        unsafe { (0..mlirOperationGetNumResults(self.0)).map(move |i| Value::wrap(mlirOperationGetResult(self.0, i))) }
    }

    /// One of its regions.
    pub fn region(self, index: usize) -> Result<Region<'a>> {
        unsafe { Region::made(|| mlirOperationGetRegion(self.0, index as isize)) }
    }

    /// Its regions.
    pub fn regions(self) -> impl Iterator<Item = Region<'a>> {
        unsafe { (0..mlirOperationGetNumRegions(self.0)).map(move |i| Region::wrap(mlirOperationGetRegion(self.0, i))) }
    }

    /// The blocks that it branches to.
    pub fn successors(self) -> impl Iterator<Item = Block<'a>> {
        let count = unsafe { mlirOperationGetNumSuccessors(self.0) };
        (0..count).map(move |i| unsafe { Block::wrap(mlirOperationGetSuccessor(self.0, i)) })
    }

    /// The attribute of this name, inherent or discardable.
    pub fn attribute(self, name: &str) -> Option<Attribute<'a>> {
        unsafe { Attribute::from_raw(mlirOperationGetAttributeByName(self.0, ffi::string(name))) }
    }

    /// The attributes that it has now, with their names.
    pub fn attributes(self) -> impl Iterator<Item = (Cow<'a, str>, Attribute<'a>)> {
        let entry = |i| unsafe {
            let entry = mlirOperationGetAttribute(self.0, i);
            (String::from_utf8_lossy(ffi::bytes(mlirIdentifierStr(entry.name))), Attribute::wrap(entry.attribute))
        };
        (0..unsafe { mlirOperationGetNumAttributes(self.0) }).map(entry).collect::<Vec<_>>().into_iter()
    }

    /// Sets an attribute.
    pub fn set_attribute(self, name: &str, value: impl Into<Plain<'a>>) -> Result<()> {
        let value = Attribute::new(self.context(), value)?;
        checked(|| unsafe { mlirOperationSetAttributeByName(self.0, ffi::string(name), value.0) })
    }

    /// Removes an attribute, and returns whether it had one.
    pub fn remove_attribute(self, name: &str) -> bool {
        unsafe { mlirOperationRemoveAttributeByName(self.0, ffi::string(name)) }
    }

    /// Itself and all operations inside it, each before those inside it.
    pub fn walk(self) -> impl Iterator<Item = Self> {
        let mut pending = vec![self];
        from_fn(move || {
            let (op, known) = (pending.pop()?, pending.len());
            pending.extend(op.regions().flat_map(Region::blocks).flat_map(Block::operations));
            pending[known..].reverse();
            Some(op)
        })
    }

    /// Says what is wrong with it, or with an operation inside it.
    pub fn verify(self) -> Result<()> {
        require(checked(|| unsafe { mlirOperationVerify(self.0) })?, "the operation is not valid")
    }

    /// Asks what its results equal, given a constant or `None` per operand; or, given none, the constants that define them.
    pub fn fold(self, operands: &[Option<Attribute<'a>>]) -> Result<Folded<'a>> {
        let constants: Vec<_> =
            operands.iter().map(|each| each.map_or(null!(MlirAttribute), Attribute::as_raw)).collect();
        let given = if constants.is_empty() { std::ptr::null() } else { constants.as_ptr() };
        let nothing = MlirValueOrAttr { value: null!(MlirValue), attribute: null!(MlirAttribute) };
        let mut results = vec![nothing; self.results().count()];
        let (n, m) = (ffi::count(&constants), ffi::count(&results));
        let status = checked(|| unsafe { mlirOperationFold(self.0, n, given, m, results.as_mut_ptr()) })?;
        let wrap = |each: MlirValueOrAttr| unsafe {
            Value::from_raw(each.value)
                .map_or_else(|| ValueOrAttr::Attribute(Attribute::wrap(each.attribute)), ValueOrAttr::Value)
        };
        Ok(match status {
            crate::sys::MlirFoldReplaced => Folded::To(results.into_iter().map(wrap).collect()),
            crate::sys::MlirFoldInPlace => Folded::InPlace,
            _ => Folded::No,
        })
    }

    /// Builds the body of a named Linalg operation in its empty region.
    pub fn fill_linalg_region(self) -> Result<()> {
        checked(|| unsafe { mlirLinalgFillBuiltinNamedOpRegion(self.0) })
    }

    /// It, as bytecode.
    pub fn to_bytecode(self) -> Result<Vec<u8>> {
        checked(|| ffi::collect(|callback, data| unsafe { mlirOperationWriteBytecode(self.0, callback, data) }))
    }

    /// No module may refer to another, since a borrow of one says nothing about the other.
    pub(crate) fn check_same_tree(self, other: Operation) -> Result<()> {
        let root = |op: Operation| successors(Some(op), |op| op.parent()).last().map(Operation::as_raw);
        require(root(self) == root(other), "a value or block of another module cannot be used")
    }
}
