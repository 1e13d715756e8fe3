//! Building and cloning operations.
const std = @import("std");
const ffi = @import("ffi.zig");
const mlirc = @import("mlirc.zig");
const Block = mlirc.Block;
const Operation = mlirc.Operation;
const Value = mlirc.Value;
const c = ffi.c;

/// The lists of a spec, as the C API takes them.
const Parts = struct {
    operands: std.ArrayList(Value) = .empty,
    groups: std.ArrayList(isize) = .empty,
    attributes: std.ArrayList(c.MlirNamedAttribute) = .empty,
    results: std.ArrayList(mlirc.Type) = .empty,
    successors: std.ArrayList(Block) = .empty,

    fn gather(arena: std.mem.Allocator, context: mlirc.Context, spec: anytype) ffi.Error!Parts {
        var parts: Parts = .{};
        inline for (std.meta.fields(@TypeOf(spec))) |field| {
            const list = &@field(parts, field.name);
            const given = @field(spec, field.name);
            inline for (std.meta.fields(field.type)) |entry| {
                const known = list.items.len;
                if (comptime std.mem.eql(u8, field.name, "attributes")) {
                    try parts.addAttribute(arena, context, entry.name, @field(given, entry.name));
                } else try addGroup(arena, list, @field(given, entry.name));
                if (comptime std.mem.eql(u8, field.name, "operands")) try parts.groups.append(arena, ffi.index(list.items.len - known));
            }
        }
        return parts;
    }

    fn addGroup(arena: std.mem.Allocator, list: anytype, group: anytype) ffi.Error!void {
        switch (@typeInfo(@TypeOf(group))) {
            .optional => if (group) |item| try list.append(arena, item),
            .pointer => try list.appendSlice(arena, group),
            else => try list.append(arena, group),
        }
    }

    fn addAttribute(self: *Parts, arena: std.mem.Allocator, context: mlirc.Context, name: []const u8, value: anytype) ffi.Error!void {
        const present = if (@typeInfo(@TypeOf(value)) == .optional) value orelse return else value;
        const attribute = try mlirc.Attribute.of(context, present);
        try self.attributes.append(arena, .{ .name = c.mlirIdentifierGet(context.raw, ffi.string(name)), .attribute = attribute.raw });
    }

    fn array(self: Parts, comptime field: []const u8, comptime Raw: type) struct { isize, [*c]const Raw } {
        const items = @field(self, field).items;
        return .{ ffi.count(items), @ptrCast(items.ptr) };
    }
};

/// A place to insert operations, and the location that they get.
///
/// A spec is a struct with any of the fields `operands`, `results` and `successors`, which are tuples, and `attributes`,
/// a struct of what `Attribute.of` takes. A tuple has an item, an optional or a slice for each name of the signature.
pub const Builder = struct {
    location: mlirc.Location,
    block: ?Block,
    following: c.MlirOperation = .{},
    /// In a callback, the one that must hear of each change.
    rewriter: c.MlirRewriterBase = .{},

    /// Inserts at the end of a block, with the location of the block's operation.
    pub fn init(block: Block) Builder {
        return .{ .location = block.parent().location(), .block = block };
    }

    /// Inserts where a rewriter of the C API does.
    pub fn fromRewriter(rewriter: c.MlirRewriterBase, location: c.MlirLocation) Builder {
        const block = ffi.optional(Block, c.mlirRewriterBaseGetInsertionBlock(rewriter));
        const following: c.MlirOperation = if (block == null) .{} else c.mlirRewriterBaseGetOperationAfterInsertion(rewriter);
        return .{ .location = .{ .raw = location }, .block = block, .following = following, .rewriter = rewriter };
    }

    /// The same builder, at the end of a block.
    pub fn atEnd(self: Builder, block: Block) Builder {
        return .{ .location = self.location, .block = block, .rewriter = self.rewriter };
    }

    /// The same builder, before an operation that is in a block.
    pub fn before(self: Builder, op: Operation) Builder {
        return .{ .location = self.location, .block = op.block(), .following = op.raw, .rewriter = self.rewriter };
    }

    /// Inserts a registered operation. Its definition checks the parts, and gives it regions and implied blocks.
    pub fn build(self: Builder, name: []const u8, spec: anytype) ffi.Error!Operation {
        var arena: std.heap.ArenaAllocator = .init(ffi.allocator);
        defer arena.deinit();
        return self.buildParts(name, try Parts.gather(arena.allocator(), self.location.context(), spec));
    }

    fn buildParts(self: Builder, name: []const u8, parts: Parts) ffi.Error!Operation {
        const arguments = .{ c.MlirRewriterBase{}, self.location.raw, ffi.string(name) } ++
            parts.array("operands", c.MlirValue) ++ parts.array("groups", isize) ++ parts.array("attributes", c.MlirNamedAttribute) ++
            parts.array("results", c.MlirType) ++ parts.array("successors", c.MlirBlock);
        return self.place(try ffi.made(Operation, c.mlircOperationBuild, arguments));
    }

    /// Inserts an operation, and returns its first result.
    pub fn value(self: Builder, name: []const u8, spec: anytype) ffi.Error!Value {
        return (try self.build(name, spec)).result(0);
    }

    /// Inserts any operation, registered or not, with exactly these parts and so many empty regions.
    pub fn buildGeneric(self: Builder, name: []const u8, spec: anytype, regions: usize) ffi.Error!Operation {
        var arena: std.heap.ArenaAllocator = .init(ffi.allocator);
        defer arena.deinit();
        const parts = try Parts.gather(arena.allocator(), self.location.context(), spec);
        c.mlircErrorScopeBegin();
        _ = c.mlirContextGetOrLoadDialect(self.location.context().raw, ffi.string(std.mem.sliceTo(name, '.')));
        var state = c.mlirOperationStateGet(ffi.string(name), self.location.raw);
        @call(.auto, c.mlirOperationStateAddOperands, .{&state} ++ parts.array("operands", c.MlirValue));
        @call(.auto, c.mlirOperationStateAddAttributes, .{&state} ++ parts.array("attributes", c.MlirNamedAttribute));
        @call(.auto, c.mlirOperationStateAddResults, .{&state} ++ parts.array("results", c.MlirType));
        @call(.auto, c.mlirOperationStateAddSuccessors, .{&state} ++ parts.array("successors", c.MlirBlock));
        for (0..regions) |_| c.mlirOperationStateAddOwnedRegions(&state, 1, &c.mlirRegionCreate());
        const op = ffi.optional(Operation, c.mlirOperationCreate(&state));
        try ffi.endScope();
        return self.place(op orelse return ffi.fail("the operation could not be made"));
    }

    /// Inserts a deep copy, which uses what the mapping says and is recorded there.
    pub fn clone(self: Builder, op: Operation, mapping: Mapping) ffi.Error!Operation {
        return self.place(try ffi.made(Operation, c.mlirOperationCloneWithMapping, .{ op.raw, mapping.raw }));
    }

    /// Makes these values stand for the results of an operation, and erases it. A pattern must erase in this way.
    pub fn replace(self: Builder, op: Operation, values: []const Value) ffi.Error!void {
        const own: c.MlirRewriterBase = if (self.rewriter.ptr == null) c.mlirIRRewriterCreate(op.context().raw) else .{};
        defer c.mlirIRRewriterDestroy(own);
        const rewriter = if (own.ptr == null) self.rewriter else own;
        return ffi.checked(c.mlirRewriterBaseReplaceOpWithValues, .{ rewriter, op.raw, ffi.count(values), ffi.raws(Value, values) });
    }

    fn positionRewriter(self: Builder) void {
        if (self.following.ptr != null) return c.mlirRewriterBaseSetInsertionPointBefore(self.rewriter, self.following);
        const block = self.block orelse return c.mlirRewriterBaseClearInsertionPoint(self.rewriter);
        c.mlirRewriterBaseSetInsertionPointToEnd(self.rewriter, block.raw);
    }

    fn place(self: Builder, op: Operation) ffi.Error!Operation {
        errdefer c.mlirOperationDestroy(op.raw);
        if (self.rewriter.ptr == null) {
            const block = self.block orelse return ffi.fail("the builder is in no block");
            try ffi.checked(c.mlirBlockInsertOwnedOperationBefore, .{ block.raw, self.following, op.raw });
            return op;
        }
        const saved = fromRewriter(self.rewriter, self.location.raw);
        defer saved.positionRewriter();
        try ffi.checked(positionRewriter, .{self});
        return ffi.made(Operation, c.mlirRewriterBaseInsert, .{ self.rewriter, op.raw });
    }
};

/// Says which values and blocks a copy uses in place of the original's, and holds the copy of each afterwards.
pub const Mapping = extern struct {
    raw: c.MlirIRMapping,

    /// An empty mapping.
    pub fn init() Mapping {
        return .{ .raw = c.mlirIRMappingCreate() };
    }

    /// Frees it.
    pub fn deinit(self: Mapping) void {
        c.mlirIRMappingDestroy(self.raw);
    }

    fn kind(comptime T: type) []const u8 {
        return switch (T) {
            Value => "Value",
            Block => "Block",
            Operation => "Operation",
            else => @compileError("a mapping holds values, blocks and operations"),
        };
    }

    /// Adds an entry for a value or a block.
    pub fn map(self: Mapping, from: anytype, to: @TypeOf(from)) ffi.Error!void {
        return ffi.checked(@field(c, "mlirIRMappingMap" ++ kind(@TypeOf(from))), .{ self.raw, from.raw, to.raw });
    }

    /// The entry of a value, a block or an operation.
    pub fn lookup(self: Mapping, from: anytype) ?@TypeOf(from) {
        return ffi.made(@TypeOf(from), @field(c, "mlirIRMappingLookupOrNull" ++ kind(@TypeOf(from))), .{ self.raw, from.raw }) catch null;
    }
};
