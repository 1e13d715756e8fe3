//! Types.
const std = @import("std");
const ffi = @import("ffi.zig");
const Context = @import("context.zig").Context;
const c = ffi.c;

/// A type. Those without a constructor here come from `parse`.
pub const Type = extern struct {
    raw: c.MlirType,

    /// Stands for a size that is not known.
    pub const dynamic: i64 = std.math.minInt(i64);

    /// The type that the text spells.
    pub fn parse(in: Context, text: []const u8) ffi.Error!Type {
        return ffi.made(Type, c.mlirTypeParseGet, .{ in.raw, ffi.string(text) });
    }

    /// The signless integer type or the float type that matches a Zig type.
    pub fn of(in: Context, comptime T: type) Type {
        return .{ .raw = switch (T) {
            bool => c.mlirIntegerTypeGet(in.raw, 1),
            f16 => c.mlirF16TypeGet(in.raw),
            f32 => c.mlirF32TypeGet(in.raw),
            f64 => c.mlirF64TypeGet(in.raw),
            else => c.mlirIntegerTypeGet(in.raw, @typeInfo(T).int.bits),
        } };
    }

    /// `index`.
    pub fn index(in: Context) Type {
        return .{ .raw = c.mlirIndexTypeGet(in.raw) };
    }

    /// `(inputs) -> results`.
    pub fn function(in: Context, inputs: []const Type, results: []const Type) ffi.Error!Type {
        const lists = .{ ffi.count(inputs), ffi.raws(Type, inputs), ffi.count(results), ffi.raws(Type, results) };
        return ffi.made(Type, c.mlirFunctionTypeGet, .{in.raw} ++ lists);
    }

    /// The tensor type of this shape.
    pub fn tensor(shape: []const i64, item: Type) ffi.Error!Type {
        return ffi.made(Type, c.mlirRankedTensorTypeGet, .{ ffi.count(shape), shape.ptr, item.raw, c.MlirAttribute{} });
    }

    /// The memref type of this shape, with the identity layout.
    pub fn memref(shape: []const i64, item: Type) ffi.Error!Type {
        return ffi.made(Type, c.mlirMemRefTypeContiguousGet, .{ item.raw, ffi.count(shape), shape.ptr, c.MlirAttribute{} });
    }

    /// The vector type of this shape.
    pub fn vector(shape: []const i64, item: Type) ffi.Error!Type {
        return ffi.made(Type, c.mlirVectorTypeGet, .{ ffi.count(shape), shape.ptr, item.raw });
    }

    /// Whether they are the same type.
    pub fn eql(self: Type, other: Type) bool {
        return self.raw.ptr == other.raw.ptr;
    }

    /// Its context.
    pub fn context(self: Type) Context {
        return .{ .raw = c.mlirTypeGetContext(self.raw) };
    }

    /// The full name of its class, such as "builtin.integer".
    pub fn className(self: Type) []const u8 {
        return ffi.slice(c.mlircTypeGetClassName(self.raw));
    }

    /// The number of bits, if it is an integer type.
    pub fn integerWidth(self: Type) ?u32 {
        return if (c.mlirTypeIsAInteger(self.raw)) c.mlirIntegerTypeGetWidth(self.raw) else null;
    }

    /// The type of the elements, if it is a vector, tensor or memref type.
    pub fn element(self: Type) ?Type {
        return if (c.mlirTypeIsAShaped(self.raw)) .{ .raw = c.mlirShapedTypeGetElementType(self.raw) } else null;
    }

    /// The number of dimensions, if it has a rank.
    pub fn rank(self: Type) ?usize {
        const has_rank = c.mlirTypeIsAShaped(self.raw) and c.mlirShapedTypeHasRank(self.raw);
        return if (has_rank) @intCast(c.mlirShapedTypeGetRank(self.raw)) else null;
    }

    /// The size of a dimension.
    pub fn size(self: Type, dimension: usize) ffi.Error!i64 {
        return ffi.checked(c.mlirShapedTypeGetDimSize, .{ self.raw, ffi.index(dimension) });
    }

    /// Prints it, for `{f}`.
    pub fn format(self: Type, writer: *std.Io.Writer) std.Io.Writer.Error!void {
        return ffi.print(c.mlirTypePrint, self.raw, writer);
    }
};
