//! Operations and modules.
const std = @import("std");
const ffi = @import("ffi.zig");
const mlirc = @import("mlirc.zig");
const Attribute = mlirc.Attribute;
const Block = mlirc.Block;
const Value = mlirc.Value;
const c = ffi.c;

/// A `builtin.module`, and the owner of all that is in it.
pub const Module = extern struct {
    operation: Operation,

    /// An empty module.
    pub fn init(location: mlirc.Location) Module {
        return .{ .operation = .{ .raw = c.mlirModuleGetOperation(c.mlirModuleCreateEmpty(location.raw)) } };
    }

    /// Parses and verifies text or bytecode, and wraps it in a module unless it is one. Locations get the file `name`.
    pub fn parse(in: mlirc.Context, source: []const u8, name: []const u8) ffi.Error!Module {
        const options = c.mlircParseOptionsCreate();
        defer c.mlircParseOptionsDestroy(options);
        c.mlircParseOptionsSetSourceName(options, ffi.string(name));
        return .{ .operation = try ffi.made(Operation, c.mlircParseSource, .{ in.raw, ffi.string(source), options }) };
    }

    /// A deep copy.
    pub fn clone(self: Module) Module {
        return .{ .operation = .{ .raw = c.mlirOperationClone(self.operation.raw) } };
    }

    /// Destroys it.
    pub fn deinit(self: Module) void {
        c.mlirOperationDestroy(self.operation.raw);
    }

    /// Its block.
    pub fn body(self: Module) Block {
        return .{ .raw = c.mlirModuleGetBody(c.mlirModuleFromOperation(self.operation.raw)) };
    }

    /// Prints it, for `{f}`.
    pub fn format(self: Module, writer: *std.Io.Writer) std.Io.Writer.Error!void {
        return self.operation.format(writer);
    }
};

/// What a result folds to.
pub const ValueOrAttr = union(enum) { value: Value, attribute: Attribute };

/// What came of a fold: nothing, a change to the operation itself, or what each result equals.
pub const Folded = enum { no, in_place, replaced };

/// An operation.
pub const Operation = extern struct {
    raw: c.MlirOperation,

    /// Erases it and all that is inside it. Nothing else may use its results.
    pub fn erase(self: Operation) ffi.Error!void {
        return ffi.checked(c.mlirOperationDestroy, .{self.raw});
    }

    /// Its context.
    pub fn context(self: Operation) mlirc.Context {
        return .{ .raw = c.mlirOperationGetContext(self.raw) };
    }

    /// Its full name, such as "arith.addi", which the context owns.
    pub fn name(self: Operation) []const u8 {
        return ffi.slice(c.mlirIdentifierStr(c.mlirOperationGetName(self.raw)));
    }

    /// Whether that is its full name.
    pub fn is(self: Operation, full_name: []const u8) bool {
        return std.mem.eql(u8, self.name(), full_name);
    }

    /// Where it comes from.
    pub fn location(self: Operation) mlirc.Location {
        return .{ .raw = c.mlirOperationGetLocation(self.raw) };
    }

    /// The block that it is in.
    pub fn block(self: Operation) ?Block {
        return ffi.optional(Block, c.mlirOperationGetBlock(self.raw));
    }

    /// The operation that it is in.
    pub fn parent(self: Operation) ?Operation {
        return ffi.optional(Operation, c.mlirOperationGetParentOperation(self.raw));
    }

    /// The number of its operands.
    pub fn operandCount(self: Operation) usize {
        return @intCast(c.mlirOperationGetNumOperands(self.raw));
    }

    /// One of its operands.
    pub fn operand(self: Operation, position: usize) ffi.Error!Value {
        return ffi.made(Value, c.mlirOperationGetOperand, .{ self.raw, ffi.index(position) });
    }

    /// Replaces one of its operands.
    pub fn setOperand(self: Operation, position: usize, value: Value) ffi.Error!void {
        return ffi.checked(c.mlirOperationSetOperand, .{ self.raw, ffi.index(position), value.raw });
    }

    /// The number of its results.
    pub fn resultCount(self: Operation) usize {
        return @intCast(c.mlirOperationGetNumResults(self.raw));
    }

    /// One of its results.
    pub fn result(self: Operation, position: usize) ffi.Error!Value {
        return ffi.made(Value, c.mlirOperationGetResult, .{ self.raw, ffi.index(position) });
    }

    /// The number of its regions.
    pub fn regionCount(self: Operation) usize {
        return @intCast(c.mlirOperationGetNumRegions(self.raw));
    }

    /// One of its regions.
    pub fn region(self: Operation, position: usize) ffi.Error!mlirc.Region {
        return ffi.made(mlirc.Region, c.mlirOperationGetRegion, .{ self.raw, ffi.index(position) });
    }

    /// The number of the blocks that it branches to.
    pub fn successorCount(self: Operation) usize {
        return @intCast(c.mlirOperationGetNumSuccessors(self.raw));
    }

    /// One of them.
    pub fn successor(self: Operation, position: usize) ffi.Error!Block {
        return ffi.made(Block, c.mlirOperationGetSuccessor, .{ self.raw, ffi.index(position) });
    }

    /// The attribute of this name, inherent or discardable.
    pub fn attribute(self: Operation, key: []const u8) ?Attribute {
        return ffi.optional(Attribute, c.mlirOperationGetAttributeByName(self.raw, ffi.string(key)));
    }

    /// Sets an attribute to anything that `Attribute.of` takes.
    pub fn setAttribute(self: Operation, key: []const u8, value: anytype) ffi.Error!void {
        const converted = try Attribute.of(self.context(), value);
        return ffi.checked(c.mlirOperationSetAttributeByName, .{ self.raw, ffi.string(key), converted.raw });
    }

    /// Removes an attribute, and returns whether it had one.
    pub fn removeAttribute(self: Operation, key: []const u8) bool {
        return c.mlirOperationRemoveAttributeByName(self.raw, ffi.string(key));
    }

    /// The operations inside it and then itself, each after those inside it. The caller frees the slice.
    pub fn walk(self: Operation, allocator: std.mem.Allocator) error{OutOfMemory}![]Operation {
        const Walk = struct {
            allocator: std.mem.Allocator,
            ops: std.ArrayList(Operation) = .empty,
            outcome: error{OutOfMemory}!void = {},

            fn visit(op: c.MlirOperation, data: ?*anyopaque) callconv(.c) c.MlirWalkResult {
                const state = ffi.restoreState(*@This(), data);
                state.outcome = state.ops.append(state.allocator, .{ .raw = op });
                return if (state.outcome) c.MlirWalkResultAdvance else |_| c.MlirWalkResultInterrupt;
            }
        };
        var state: Walk = .{ .allocator = allocator };
        defer state.ops.deinit(allocator);
        c.mlirOperationWalk(self.raw, Walk.visit, &state, c.MlirWalkPostOrder);
        try state.outcome;
        return state.ops.toOwnedSlice(allocator);
    }

    /// Says what is wrong with it, or with an operation inside it.
    pub fn verify(self: Operation) ffi.Error!void {
        return ffi.succeeded(c.mlirOperationVerify, .{self.raw}, "the operation is not valid");
    }

    /// Asks what its results equal, and writes that to `results`, which has room for each. `operands` has a constant or
    /// null per operand; if it is empty, the constants come from the defining operations.
    pub fn fold(self: Operation, operands: []const ?Attribute, results: []ValueOrAttr) ffi.Error!Folded {
        var arena: std.heap.ArenaAllocator = .init(ffi.allocator);
        defer arena.deinit();
        const constants = try arena.allocator().alloc(c.MlirAttribute, operands.len);
        const answers = try arena.allocator().alloc(c.MlirValueOrAttr, results.len);
        for (constants, operands) |*raw, each| raw.* = if (each) |known| known.raw else .{};
        const given: [*c]const c.MlirAttribute = if (operands.len == 0) null else constants.ptr;
        const status = try ffi.checked(c.mlirOperationFold, .{ self.raw, ffi.count(operands), given, ffi.count(results), answers.ptr });
        if (status != c.MlirFoldReplaced) return if (status == c.MlirFoldInPlace) .in_place else .no;
        for (results[0..self.resultCount()], answers[0..self.resultCount()]) |*each, raw| {
            each.* = if (ffi.optional(Value, raw.value)) |value| .{ .value = value } else .{ .attribute = .{ .raw = raw.attribute } };
        }
        return .replaced;
    }

    /// Builds the body of a named Linalg operation in its empty region.
    pub fn fillLinalgRegion(self: Operation) ffi.Error!void {
        return ffi.checked(c.mlirLinalgFillBuiltinNamedOpRegion, .{self.raw});
    }

    /// Parses a pipeline, and runs it once.
    pub fn runPipeline(self: Operation, pipeline: []const u8) ffi.Error!void {
        const manager = try mlirc.PassManager.parse(self.context(), pipeline);
        defer manager.deinit();
        return manager.run(self);
    }

    /// Writes it as bytecode.
    pub fn writeBytecode(self: Operation, writer: *std.Io.Writer) (ffi.Error || std.Io.Writer.Error)!void {
        c.mlircErrorScopeBegin();
        const written = ffi.print(c.mlirOperationWriteBytecode, self.raw, writer);
        try ffi.endScope();
        return written;
    }

    /// Prints it, for `{f}`.
    pub fn format(self: Operation, writer: *std.Io.Writer) std.Io.Writer.Error!void {
        return ffi.print(c.mlirOperationPrint, self.raw, writer);
    }
};
