"""Operations, regions, blocks and values, and building and cloning them."""

from __future__ import annotations

import enum
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping, Sequence
from typing import BinaryIO, Generic, TypeAlias, TypeVar

from ._attributes import Attribute, AttributeLike, Named, to_attribute
from ._capi import Handle, MLIRError, Raw, c, collect, ffi, lib, printed, require
from ._context import Context, Default, Location, default, locate, resolve, thread
from ._lifetime import Owner, Part, check_may_destroy
from ._types import Type

P = TypeVar("P", bound=Part)


class Value(Part):
    """A result of an operation, or an argument of a block."""

    _weak_getter = "mlircValueGetWeakRef"

    @property
    def type(self) -> Type:
        """Its type."""
        return Type._wrap(self.context, c.mlirValueGetType(self))

    @property
    def owner(self) -> Operation | Block:
        """What defines it."""
        if c.mlirValueIsAOpResult(self):
            return Operation._wrap(self._owner, c.mlirOpResultGetOwner(self))
        return Block._wrap(self._owner, c.mlirBlockArgumentGetOwner(self))

    @property
    def constant(self) -> Attribute | None:
        """The constant that defines it, if one does."""
        raw = c.mlircValueGetConstant(self)
        return Attribute._wrap(self.context, raw) if raw.ptr else None

    @property
    def users(self) -> list[Operation]:
        """The operation of each use."""
        users, use = [], c.mlirValueGetFirstUse(self)
        while use.ptr:
            users.append(Operation._wrap(self._owner, c.mlirOpOperandGetOwner(use)))
            use = c.mlirOpOperandGetNextUse(use)
        return users

    def replace_all_uses_with(self, other: Value) -> None:
        """Makes its users use `other`."""
        c.mlirValueReplaceAllUsesOfWith(self, other)
        self._owner.keep(other._owner)

    def __str__(self) -> str:
        return printed(c.mlirValuePrint, self)


def to_value(value: ValueLike) -> Value:
    return value.result if isinstance(value, Operation) else value


class Chain(Generic[P]):
    """A live view of a linked list. A loop over it may erase the current item."""

    def __init__(self, first: Callable[[], P | None], following: Callable[[P], P | None]) -> None:
        self._first, self._following = first, following

    def __iter__(self) -> Iterator[P]:
        item = self._first()
        while item is not None:
            following = self._following(item)
            yield item
            item = following

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, index: int) -> P:
        return (list(self) if index < 0 else list(itertools.islice(self, index + 1)))[index]


class BlockList(Chain["Block"]):
    """The blocks of a region."""

    def __init__(self, region: Region) -> None:
        owner = region.owner._owner
        super().__init__(
            lambda: Block._wrap_optional(owner, c.mlirRegionGetFirstBlock(region)),
            lambda block: Block._wrap_optional(owner, c.mlirBlockGetNextInRegion(block)),
        )
        self._region = region

    def append(self, *types: Type, loc: Location | None = None) -> Block:
        """Adds an empty block with arguments of these types."""
        op = self._region.owner
        raw = c.mlirBlockCreate(len(types), list(types), [locate(loc, op.context)] * len(types))
        try:
            c.mlirRegionAppendOwnedBlock(self._region, raw)
        except MLIRError:
            c.mlirBlockDestroy(raw)
            raise
        return Block._wrap(op._owner, raw)


class Region(Handle):
    """A list of blocks inside an operation."""

    def __init__(self, owner: Operation, index: int) -> None:
        self.owner = owner
        """Its operation."""
        self._index = index

    @property
    def _raw(self) -> Raw:
        return c.mlirOperationGetRegion(self.owner, self._index)

    @property
    def blocks(self) -> BlockList:
        """Its blocks."""
        return BlockList(self)

    def __iter__(self) -> Iterator[Block]:
        return iter(self.blocks)


class Block(Part):
    """A list of operations, with arguments."""

    _weak_getter = "mlircBlockGetWeakRef"

    @property
    def owner(self) -> Operation:
        """The operation that it is in."""
        return Operation._wrap(self._owner, c.mlirBlockGetParentOperation(self))

    @property
    def arguments(self) -> list[Value]:
        """Its arguments."""
        count = c.mlirBlockGetNumArguments(self)
        return [Value._wrap(self._owner, c.mlirBlockGetArgument(self, i)) for i in range(count)]

    def add_argument(self, type: Type, loc: Location | None = None) -> Value:
        """Adds a last argument."""
        return Value._wrap(self._owner, c.mlirBlockAddArgument(self, type, locate(loc, self.context)))

    @property
    def operations(self) -> Chain[Operation]:
        """Its operations."""
        return Chain(
            lambda: Operation._wrap_optional(self._owner, c.mlirBlockGetFirstOperation(self)),
            lambda op: Operation._wrap_optional(self._owner, c.mlirOperationGetNextInBlock(op)),
        )

    def append(self, operation: Operation) -> None:
        """Moves an operation to its end."""
        InsertionPoint(self).insert(operation)

    def __iter__(self) -> Iterator[Operation]:
        return iter(self.operations)

    def __str__(self) -> str:
        return printed(c.mlirBlockPrint, self)


class OpOperandList:
    """A live view of an operation's operands."""

    def __init__(self, op: Operation) -> None:
        self._op = op

    def __len__(self) -> int:
        return c.mlirOperationGetNumOperands(self._op)

    def __getitem__(self, index: int) -> Value:
        return Value._wrap(self._op._owner, c.mlirOperationGetOperand(self._op, range(len(self))[index]))

    def __setitem__(self, index: int, value: Value) -> None:
        c.mlirOperationSetOperand(self._op, range(len(self))[index], value)
        self._op._owner.keep(value._owner)

    def __iter__(self) -> Iterator[Value]:
        return (self[i] for i in range(len(self)))


class OpAttributeMap(MutableMapping[str, Attribute]):
    """A live view of an operation's attributes."""

    def __init__(self, op: Operation) -> None:
        self._op = op

    def __len__(self) -> int:
        return c.mlirOperationGetNumAttributes(self._op)

    def __iter__(self) -> Iterator[str]:
        entries = (c.mlirOperationGetAttribute(self._op, i) for i in range(len(self)))
        return iter([c.mlirIdentifierStr(entry.name) for entry in entries])

    def __getitem__(self, name: str) -> Attribute:
        raw = c.mlirOperationGetAttributeByName(self._op, name)
        if not raw.ptr:
            raise KeyError(name)
        return Attribute._wrap(self._op.context, raw)

    def __setitem__(self, name: str, value: AttributeLike) -> None:
        c.mlirOperationSetAttributeByName(self._op, name, to_attribute(value, self._op.context))

    def __delitem__(self, name: str) -> None:
        if not c.mlirOperationRemoveAttributeByName(self._op, name):
            raise KeyError(name)


class WalkOrder(enum.Enum):
    """Whether an operation is visited before those inside it, or after."""

    PRE_ORDER = 0
    POST_ORDER = 1


class WalkResult(enum.Enum):
    """How a walk goes on."""

    ADVANCE = 0
    INTERRUPT = 1
    SKIP = 2


class Operation(Part):
    """An operation. A detached one lives as long as a wrapper of it, or of something inside it."""

    _weak_getter = "mlircOperationGetWeakRef"

    @staticmethod
    def _adopt(context: Context, raw: Raw, uses: Iterable[Part] = ()) -> Operation:
        require(raw.ptr, "the operation could not be made")
        op = Operation._wrap(Owner(context, raw), raw)
        for used in uses:
            op._owner.keep(used._owner)
        return op

    def _place(self, ip: InsertionPoint | None) -> Operation:
        if ip := ip or default(InsertionPoint, self.context):
            ip.insert(self)
        return self

    @staticmethod
    def create(
        name: str,
        results: Sequence[Type] = (),
        operands: Sequence[ValueLike] = (),
        attributes: Mapping[str, AttributeLike] | None = None,
        successors: Sequence[Block] = (),
        regions: int = 0,
        loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> Operation:
        """Makes any operation from exactly these parts, unchecked, at the insertion point if there is one."""
        loc = locate(loc)
        values, named = [to_value(operand) for operand in operands], Named(attributes or {}, loc.context)
        c.mlirContextGetOrLoadDialect(loc.context, name.partition(".")[0])
        spelling = name.encode()  # The state borrows it.
        state = ffi.new("MlirOperationState *", c.mlirOperationStateGet(spelling, loc))
        c.mlirOperationStateAddResults(state, len(results), list(results))
        c.mlirOperationStateAddOperands(state, len(values), values)
        c.mlirOperationStateAddSuccessors(state, len(successors), list(successors))
        c.mlirOperationStateAddAttributes(state, len(named.raw), named.raw)
        c.mlirOperationStateAddOwnedRegions(state, regions, [c.mlirRegionCreate() for _ in range(regions)])
        return Operation._adopt(loc.context, c.mlirOperationCreate(state), [*values, *successors])._place(ip)

    @staticmethod
    def build(
        name: str,
        operands: Sequence[ValueLike | Sequence[ValueLike] | None] = (),
        attributes: Mapping[str, AttributeLike | None] | None = None,
        results: Sequence[Type] = (),
        successors: Sequence[Block] = (),
        loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> Operation:
        """Makes a registered operation by its definition, which gives it regions and, where it can, result types.

        `operands` has an entry for each name of the signature: a value, a list of them, or None.
        """
        groups = [[] if group is None else [group] if isinstance(group, Part) else group for group in operands]
        values = [to_value(operand) for group in groups for operand in group]
        loc = locate(loc, ip.context if ip else values[0].context if values else None)
        named = Named(attributes or {}, loc.context)
        lists = values, [len(group) for group in groups], named.raw, list(results), list(successors)
        raw = c.mlircOperationBuild(None, loc, name, *(part for items in lists for part in (len(items), items)))
        return Operation._adopt(loc.context, raw, [*values, *successors])._place(ip)

    @staticmethod
    def parse(source: str | bytes, source_name: str = "-", context: Context | None = None) -> Operation:
        """The one operation that the text or bytecode holds."""
        context = resolve(context)
        return Operation._adopt(context, c.mlirOperationCreateParse(context, source, source_name))

    @property
    def operation(self) -> Operation:
        """Itself, so that code can take a `Module` as well."""
        return self

    @property
    def name(self) -> str:
        """Its full name, such as `arith.addi`."""
        return c.mlirIdentifierStr(c.mlirOperationGetName(self))

    @property
    def location(self) -> Location:
        """Where it comes from."""
        return Location._wrap(self.context, c.mlirOperationGetLocation(self))

    @property
    def parent(self) -> Operation | None:
        """The operation that it is in."""
        return Operation._wrap_optional(self._owner, c.mlirOperationGetParentOperation(self))

    @property
    def block(self) -> Block | None:
        """The block that it is in."""
        return Block._wrap_optional(self._owner, c.mlirOperationGetBlock(self))

    @property
    def operands(self) -> OpOperandList:
        """Its operands."""
        return OpOperandList(self)

    @property
    def results(self) -> list[Value]:
        """Its results."""
        count = c.mlirOperationGetNumResults(self)
        return [Value._wrap(self._owner, c.mlirOperationGetResult(self, i)) for i in range(count)]

    @property
    def result(self) -> Value:
        """Its only result."""
        results = self.results
        if len(results) != 1:
            raise ValueError(f"'{self.name}' has {len(results)} results, not one")
        return results[0]

    @property
    def attributes(self) -> OpAttributeMap:
        """Its attributes, inherent and discardable."""
        return OpAttributeMap(self)

    @property
    def regions(self) -> list[Region]:
        """Its regions."""
        return [Region(self, i) for i in range(c.mlirOperationGetNumRegions(self))]

    @property
    def successors(self) -> list[Block]:
        """The blocks that it branches to."""
        count = c.mlirOperationGetNumSuccessors(self)
        return [Block._wrap(self._owner, c.mlirOperationGetSuccessor(self, i)) for i in range(count)]

    def walk(
        self, callback: Callable[[Operation], WalkResult | None], walk_order: WalkOrder = WalkOrder.POST_ORDER
    ) -> None:
        """Visits it and all operations inside it. The callback may erase any of them."""
        pending = [(self, False)]
        while pending:
            op, is_leaving = pending.pop()
            if not op.is_alive:
                continue
            result = callback(op) if is_leaving or walk_order is WalkOrder.PRE_ORDER else None
            if result is WalkResult.INTERRUPT:
                return
            if is_leaving or result is WalkResult.SKIP or not op.is_alive:
                continue
            if walk_order is WalkOrder.POST_ORDER:
                pending.append((op, True))
            pending += reversed([(inner, False) for region in op.regions for block in region for inner in block])

    def verify(self) -> bool:
        """Returns true, or raises what is wrong with it."""
        require(c.mlirOperationVerify(self), "the operation is not valid")
        return True

    def fold(self, operands: Sequence[Attribute | None] = ()) -> list[Value | Attribute] | None:
        """What each result equals; an empty list if the operation itself changed; None if it does not fold.

        `operands` has a constant or None for each operand. By default, they come from the defining operations.
        """
        count = c.mlirOperationGetNumResults(self)
        results = ffi.new("MlirValueOrAttr[]", count)
        status = c.mlirOperationFold(self, len(operands), list(operands) or ffi.NULL, count, results)
        if status != lib.MlirFoldReplaced:
            return [] if status == lib.MlirFoldInPlace else None
        return [
            Value._wrap(self._owner, ffi.new("MlirValue *", each.value)[0])
            if each.value.ptr
            else Attribute._wrap(self.context, ffi.new("MlirAttribute *", each.attribute)[0])
            for each in results
        ]

    def clone(self, mapping: IRMapping | None = None, ip: InsertionPoint | None = None) -> Operation:
        """A deep copy, at the insertion point if there is one. It uses what `mapping` says, and is recorded there."""
        if mapping is None:
            return Operation._adopt(self.context, c.mlirOperationClone(self), [self])._place(ip)
        return mapping._clone(self)._place(ip)

    def erase(self) -> None:
        """Destroys it. Nothing outside it may use its results."""
        check_may_destroy(self._raw)
        c.mlirOperationDestroy(self)

    def detach_from_parent(self) -> Operation:
        """Takes it out of its block, and returns it."""
        check_may_destroy(self._raw)
        c.mlirOperationRemoveFromParent(self)
        former, self._owner = self._owner, Owner(self.context, self._handle)
        former.keep(self._owner)
        self._owner.keep(former)
        return self

    def move_before(self, other: Operation) -> None:
        """Moves it to just before another operation."""
        InsertionPoint(other).insert(self)

    def move_after(self, other: Operation) -> None:
        """Moves it to just after another operation."""
        InsertionPoint.after(other).insert(self)

    def get_asm(
        self, *, print_generic_op_form: bool = False, enable_debug_info: bool = False, use_local_scope: bool = False
    ) -> str:
        """Its text."""
        flags = ffi.gc(c.mlirOpPrintingFlagsCreate(), lib.mlirOpPrintingFlagsDestroy)
        c.mlirOpPrintingFlagsEnableDebugInfo(flags, enable_debug_info, False)
        if print_generic_op_form:
            c.mlirOpPrintingFlagsPrintGenericOpForm(flags)
        if use_local_scope:
            c.mlirOpPrintingFlagsUseLocalScope(flags)
        return printed(c.mlirOperationPrintWithFlags, self, flags)

    def write_bytecode(self, file: BinaryIO) -> None:
        """Writes it as bytecode."""
        file.write(collect(c.mlirOperationWriteBytecode, self)[1])

    def __str__(self) -> str:
        return self.get_asm()


ValueLike: TypeAlias = Value | Operation
"""A value, or an operation that has one result."""


class Module(Handle):
    """A `builtin.module`."""

    def __init__(self, operation: Operation) -> None:
        if operation.name != "builtin.module":
            raise ValueError(f"'{operation.name}' is no module")
        self.operation = operation
        """The module, as an operation."""
        self.context = operation.context
        """Its context."""

    @staticmethod
    def create(loc: Location | None = None) -> Module:
        """An empty module."""
        loc = locate(loc)
        return Module(Operation._adopt(loc.context, c.mlirModuleGetOperation(c.mlirModuleCreateEmpty(loc))))

    @staticmethod
    def parse(asm: str | bytes, context: Context | None = None, *, source_name: str = "-") -> Module:
        """Parses and verifies text or bytecode, and wraps it in a module unless it is one."""
        context = resolve(context)
        options = ffi.gc(c.mlircParseOptionsCreate(), lib.mlircParseOptionsDestroy)
        c.mlircParseOptionsSetSourceName(options, source_name)
        return Module(Operation._adopt(context, c.mlircParseSource(context, asm, options)))

    @property
    def _raw(self) -> Raw:
        return c.mlirModuleFromOperation(self.operation)

    @property
    def body(self) -> Block:
        """Its block."""
        return Block._wrap(self.operation._owner, c.mlirModuleGetBody(self))

    def __str__(self) -> str:
        return str(self.operation)


class InsertionPoint(Default):
    """The end of a block, or the place before an operation. As a `with` block, it takes the operations built there."""

    def __init__(self, block_or_operation: Block | Operation) -> None:
        self.context = block_or_operation.context
        self._anchor = block_or_operation

    @staticmethod
    def at_block_begin(block: Block) -> InsertionPoint:
        """Before the block's first operation."""
        return InsertionPoint(next(iter(block), block))

    @staticmethod
    def at_block_terminator(block: Block) -> InsertionPoint:
        """Before the block's terminator."""
        return InsertionPoint(Operation._wrap(block._owner, c.mlirBlockGetTerminator(block)))

    @staticmethod
    def after(operation: Operation) -> InsertionPoint:
        """Before what now follows the operation."""
        following = Operation._wrap_optional(operation._owner, c.mlirOperationGetNextInBlock(operation))
        return InsertionPoint(following or InsertionPoint(operation).block)

    @property
    def block(self) -> Block:
        """The block that it is in."""
        anchor = self._anchor
        return anchor if isinstance(anchor, Block) else Block._wrap(anchor._owner, c.mlirOperationGetBlock(anchor))

    def insert(self, operation: Operation) -> None:
        """Puts an operation here, taking it from where it is."""
        if operation == self._anchor:
            return
        block, before = self.block, self._anchor if isinstance(self._anchor, Operation) else None
        ancestor: Operation | None = block.owner if c.mlirOperationGetNumRegions(operation) else None
        while ancestor is not None:
            require(ancestor != operation, "an operation cannot be put inside itself")
            ancestor = ancestor.parent
        require(operation.context is self.context, "the operation belongs to another context")
        if operation.block is not None:
            operation.detach_from_parent()
        check_may_destroy(operation._raw)
        if rewriter := thread.frames[-1].rewriter if thread.frames else None:
            point = c.mlirRewriterBaseSetInsertionPointBefore if before else c.mlirRewriterBaseSetInsertionPointToEnd
            point(rewriter, self._anchor)
            c.mlirRewriterBaseInsert(rewriter, operation)
        else:
            c.mlirBlockInsertOwnedOperationBefore(block, before, operation)
        Owner.release(operation._raw, block._owner)
        operation._owner = block._owner


class IRMapping:
    """Says which values and blocks a copy uses in place of the original's, and holds the copy of each afterwards."""

    def __init__(self) -> None:
        self._entries: dict[Part, Part] = {}

    def map(self, original: P, copy: P) -> None:
        """Adds an entry."""
        self._entries[original] = copy

    def lookup(self, original: P) -> P:
        """The entry of a value, block or operation. Raises `KeyError` if it has none."""
        return self._entries[original]  # type: ignore[return-value]

    def __contains__(self, original: Part) -> bool:
        return original in self._entries

    # The entries are kept here, where they can go stale safely. The library gets those that a copy needs.
    def _clone(self, op: Operation) -> Operation:
        raw = ffi.gc(c.mlirIRMappingCreate(), lib.mlirIRMappingDestroy)
        originals = _parts(op)
        uses: list[Part] = [op]
        for user in originals:
            for used in [*user.operands, *user.successors] if isinstance(user, Operation) else []:
                if used in self._entries:
                    uses.append(self._entries[used])
                    (c.mlirIRMappingMapValue if isinstance(used, Value) else c.mlirIRMappingMapBlock)(
                        raw, used, uses[-1]
                    )
        copy = Operation._adopt(op.context, c.mlirOperationCloneWithMapping(op, raw), uses)
        for original in originals:
            kind = type(original)
            found = getattr(c, f"mlirIRMappingLookupOrDefault{kind.__name__}")(raw, original)
            self._entries[original] = kind._wrap(copy._owner, found)
        return copy


def _parts(root: Operation) -> list[Part]:
    """All operations, blocks and values of a tree."""
    parts: list[Part] = []

    def visit(op: Operation) -> None:
        parts.extend([op, *op.results])
        parts.extend(part for region in op.regions for block in region for part in (block, *block.arguments))

    root.walk(visit)
    return parts
