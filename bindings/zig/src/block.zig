//! Regions, blocks and values.
const std = @import("std");
const ffi = @import("ffi.zig");
const mlirc = @import("mlirc.zig");
const Operation = mlirc.Operation;
const c = ffi.c;

/// A list of blocks inside an operation.
pub const Region = extern struct {
    raw: c.MlirRegion,

    /// An iterator over its blocks.
    pub fn blocks(self: Region) ffi.Chain(Block, c.mlirBlockGetNextInRegion) {
        return .{ .upcoming = ffi.optional(Block, c.mlirRegionGetFirstBlock(self.raw)) };
    }

    /// Adds an empty block with arguments of these types.
    pub fn appendBlock(self: Region, arguments: []const mlirc.Type, location: mlirc.Location) ffi.Error!Block {
        const block = c.mlirBlockCreate(0, null, null);
        errdefer c.mlirBlockDestroy(block);
        for (arguments) |each| _ = try ffi.checked(c.mlirBlockAddArgument, .{ block, each.raw, location.raw });
        try ffi.checked(c.mlirRegionAppendOwnedBlock, .{ self.raw, block });
        return .{ .raw = block };
    }
};

/// A list of operations, with arguments.
pub const Block = extern struct {
    raw: c.MlirBlock,

    /// The operation that it is in.
    pub fn parent(self: Block) Operation {
        return .{ .raw = c.mlirBlockGetParentOperation(self.raw) };
    }

    /// An iterator over its operations. The loop may erase the current one.
    pub fn operations(self: Block) ffi.Chain(Operation, c.mlirOperationGetNextInBlock) {
        return .{ .upcoming = ffi.optional(Operation, c.mlirBlockGetFirstOperation(self.raw)) };
    }

    /// Its last operation, if that is a terminator.
    pub fn terminator(self: Block) ?Operation {
        return ffi.optional(Operation, c.mlirBlockGetTerminator(self.raw));
    }

    /// The number of its arguments.
    pub fn argumentCount(self: Block) usize {
        return @intCast(c.mlirBlockGetNumArguments(self.raw));
    }

    /// One of its arguments.
    pub fn argument(self: Block, position: usize) ffi.Error!Value {
        return ffi.made(Value, c.mlirBlockGetArgument, .{ self.raw, ffi.index(position) });
    }

    /// Prints it, for `{f}`.
    pub fn format(self: Block, writer: *std.Io.Writer) std.Io.Writer.Error!void {
        return ffi.print(c.mlirBlockPrint, self.raw, writer);
    }
};

/// A result of an operation, or an argument of a block.
pub const Value = extern struct {
    raw: c.MlirValue,

    /// An iterator over the operation of each use.
    pub const Users = struct {
        use: c.MlirOpOperand,

        pub fn next(self: *Users) ?Operation {
            if (self.use.ptr == null) return null;
            defer self.use = c.mlirOpOperandGetNextUse(self.use);
            return .{ .raw = c.mlirOpOperandGetOwner(self.use) };
        }
    };

    /// Whether they are the same value.
    pub fn eql(self: Value, other: Value) bool {
        return self.raw.ptr == other.raw.ptr;
    }

    /// Its type.
    pub fn typeOf(self: Value) mlirc.Type {
        return .{ .raw = c.mlirValueGetType(self.raw) };
    }

    /// The operation that it is a result of.
    pub fn definingOp(self: Value) ?Operation {
        return if (c.mlirValueIsAOpResult(self.raw)) .{ .raw = c.mlirOpResultGetOwner(self.raw) } else null;
    }

    /// The constant that defines it, if one does.
    pub fn constant(self: Value) ?mlirc.Attribute {
        return ffi.optional(mlirc.Attribute, c.mlircValueGetConstant(self.raw));
    }

    /// The operations that use it.
    pub fn users(self: Value) Users {
        return .{ .use = c.mlirValueGetFirstUse(self.raw) };
    }

    /// Makes its users use another value.
    pub fn replaceAllUsesWith(self: Value, other: Value) ffi.Error!void {
        return ffi.checked(c.mlirValueReplaceAllUsesOfWith, .{ self.raw, other.raw });
    }

    /// Prints it, for `{f}`.
    pub fn format(self: Value, writer: *std.Io.Writer) std.Io.Writer.Error!void {
        return ffi.print(c.mlirValuePrint, self.raw, writer);
    }
};
