//! Describing operations, and inserting them.

use crate::attribute::named;
use crate::error::{checked, require};
use crate::ffi::{count, string};
use crate::{sys::*, Attribute, Block, Context, Error, Location, Mapping, Operation, Plain, Result, Type, Value};

/// The parts of an operation that is yet to be made. [`dialect`](crate::dialect) has a typed function for each built-in one.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct OpSpec<'a> {
    name: &'a str,
    operands: Vec<Value<'a>>,
    groups: Vec<isize>,
    attributes: Vec<(&'a str, Plain<'a>)>,
    results: Vec<Type<'a>>,
    successors: Vec<Block<'a>>,
}

impl<'a> OpSpec<'a> {
    /// Starts an operation with this full name.
    pub fn new(name: &'a str) -> Self {
        Self { name, ..Self::default() }
    }

    /// Adds the operands that the next name of its signature stands for.
    pub fn operands(mut self, group: &[Value<'a>]) -> Self {
        self.operands.extend(group);
        self.groups.push(count(group));
        self
    }

    /// Adds an attribute.
    pub fn attribute(mut self, name: &'a str, value: impl Into<Plain<'a>>) -> Self {
        self.attributes.push((name, value.into()));
        self
    }

    /// Adds result types. With none, they are inferred where the definition can do that.
    pub fn results(mut self, types: &[Type<'a>]) -> Self {
        self.results.extend(types);
        self
    }

    /// Adds successors.
    pub fn successors(mut self, blocks: &[Block<'a>]) -> Self {
        self.successors.extend(blocks);
        self
    }
}

/// A place to insert operations, and the location that they get.
#[derive(Clone, Copy)]
pub struct Builder<'a> {
    rewriter: MlirRewriterBase, // in a callback, the one that must hear of each insertion
    block: Option<Block<'a>>,
    before: MlirOperation,
    location: Location<'a>,
}

impl<'a> Builder<'a> {
    /// Inserts at the end of a block, with the location of the block's operation.
    pub fn new(block: Block<'a>) -> Self {
        let location = block.parent().location();
        Self { rewriter: null!(MlirRewriterBase), block: Some(block), before: null!(MlirOperation), location }
    }

    /// Inserts where a callback's rewriter does.
    pub(crate) unsafe fn lent(rewriter: MlirRewriterBase, location: MlirLocation) -> Self {
        let block = Block::from_raw(mlirRewriterBaseGetInsertionBlock(rewriter));
        let before = block.map_or(null!(MlirOperation), |_| mlirRewriterBaseGetOperationAfterInsertion(rewriter));
        Self { rewriter, block, before, location: Location::wrap(location) }
    }

    /// The same builder, at the end of a block.
    #[must_use]
    pub fn at_end(self, block: Block<'a>) -> Self {
        Self { block: Some(block), before: null!(MlirOperation), ..self }
    }

    /// The same builder, before an operation that is in a block.
    pub fn before(self, op: Operation<'a>) -> Result<Self> {
        let block = op.block().ok_or_else(|| Error::new("the operation is in no block"))?;
        Ok(Self { block: Some(block), before: op.0, ..self })
    }

    /// The same builder, with another location.
    #[must_use]
    pub fn located(self, location: Location<'a>) -> Self {
        Self { location, ..self }
    }

    /// The location that its operations get.
    pub fn location(self) -> Location<'a> {
        self.location
    }

    /// Its context.
    pub fn context(self) -> &'a Context {
        self.location.context()
    }

    /// Inserts a registered operation. Its definition checks the parts, and gives it regions and implied blocks.
    pub fn insert(self, spec: OpSpec<'a>) -> Result<Operation<'a>> {
        let attributes = self.prepare(&spec)?;
        let OpSpec { name, operands, groups, results, successors, .. } = &spec;
        #[rustfmt::skip]
        let op = unsafe {
            Operation::made(|| mlircOperationBuild(
                null!(MlirRewriterBase), self.location.0, string(name),
                count(operands), operands.as_ptr().cast(), count(groups), groups.as_ptr(),
                count(&attributes), attributes.as_ptr(), count(results), results.as_ptr().cast(),
                count(successors), successors.as_ptr().cast(),
            ))
        };
        self.place(op?)
    }

    /// Inserts an operation, and returns its first result.
    pub fn value(self, spec: OpSpec<'a>) -> Result<Value<'a>> {
        self.insert(spec)?.result(0)
    }

    /// Inserts any operation, registered or not, with exactly these parts and so many empty regions.
    pub fn insert_generic(self, spec: OpSpec<'a>, regions: usize) -> Result<Operation<'a>> {
        let attributes = self.prepare(&spec)?;
        let op = unsafe {
            Operation::made(|| {
                mlirContextGetOrLoadDialect(
                    self.context().as_raw(),
                    string(spec.name.split('.').next().unwrap_or_default()),
                );
                let mut state = mlirOperationStateGet(string(spec.name), self.location.0);
                mlirOperationStateAddOperands(&mut state, count(&spec.operands), spec.operands.as_ptr().cast());
                mlirOperationStateAddAttributes(&mut state, count(&attributes), attributes.as_ptr());
                mlirOperationStateAddResults(&mut state, count(&spec.results), spec.results.as_ptr().cast());
                mlirOperationStateAddSuccessors(&mut state, count(&spec.successors), spec.successors.as_ptr().cast());
                (0..regions).for_each(|_| mlirOperationStateAddOwnedRegions(&mut state, 1, &mlirRegionCreate()));
                mlirOperationCreate(&mut state)
            })
        };
        self.place(op?)
    }

    /// Inserts a deep copy, which uses what `mapping` says and is recorded there.
    pub fn insert_clone(self, op: Operation<'a>, mapping: &mut Mapping<'a>) -> Result<Operation<'a>> {
        self.check_context(op.context())?;
        let is_inside =
            |inner: Operation| std::iter::successors(Some(inner), |each| each.parent()).any(|each| each.0 == op.0);
        for user in op.walk() {
            let is_own = |value: &Value<'a>| is_inside(value.holder()) && value.defining_op() != Some(op);
            let values = user.operands().filter(|value| !is_own(value) || mapping.value(*value).is_some());
            let blocks =
                user.successors().filter(|block| !is_inside(block.parent()) || mapping.block(*block).is_some());
            self.check_uses(
                values.map(|each| mapping.value(each).unwrap_or(each)),
                blocks.map(|each| mapping.block(each).unwrap_or(each)),
            )?;
        }
        self.place(unsafe { Operation::made(|| mlirOperationCloneWithMapping(op.0, mapping.0)) }?)
    }

    /// Whether the operation is in this builder's block, as one that it has inserted is.
    pub(crate) fn has_inserted(self, op: Operation<'a>) -> bool {
        op.block() == self.block && (self.block.is_some() || op.name() != "builtin.module")
    }

    fn check_context(self, context: &Context) -> Result<()> {
        let own = self.block.map_or(self.context(), |block| block.parent().context());
        require(own.as_raw() == context.as_raw(), "the operation belongs to another context")
    }

    fn check_uses(
        self,
        values: impl Iterator<Item = Value<'a>>,
        blocks: impl Iterator<Item = Block<'a>>,
    ) -> Result<()> {
        values.map(Value::holder).chain(blocks.map(Block::parent)).try_for_each(|holder| {
            self.block.ok_or_else(|| Error::new("a constant can use no value"))?.parent().check_same_tree(holder)
        })
    }

    fn prepare(self, spec: &OpSpec<'a>) -> Result<Vec<MlirNamedAttribute>> {
        self.check_uses(spec.operands.iter().copied(), spec.successors.iter().copied())?;
        let convert = |(name, value): &(&str, Plain<'a>)| {
            Ok(named(self.context(), name, Attribute::new(self.context(), value.clone())?))
        };
        spec.attributes.iter().map(convert).collect()
    }

    unsafe fn position_rewriter(self) {
        match self.block {
            None => mlirRewriterBaseClearInsertionPoint(self.rewriter),
            Some(block) if self.before.ptr.is_null() => mlirRewriterBaseSetInsertionPointToEnd(self.rewriter, block.0),
            Some(_) => mlirRewriterBaseSetInsertionPointBefore(self.rewriter, self.before),
        }
    }

    fn place(self, op: Operation<'a>) -> Result<Operation<'a>> {
        let placed = checked(|| unsafe {
            match self.block {
                Some(block) if self.rewriter.ptr.is_null() => {
                    mlirBlockInsertOwnedOperationBefore(block.0, self.before, op.0)
                }
                _ => {
                    let saved = Self::lent(self.rewriter, self.location.0);
                    self.position_rewriter();
                    mlirRewriterBaseInsert(self.rewriter, op.0);
                    saved.position_rewriter();
                }
            }
        });
        placed.map(|()| op).inspect_err(|_| unsafe { mlirOperationDestroy(op.0) })
    }
}
