//! Attributes.
const std = @import("std");
const ffi = @import("ffi.zig");
const Context = @import("context.zig").Context;
const Type = @import("type.zig").Type;
const c = ffi.c;

/// An attribute. Those without a constructor here come from `parse`.
pub const Attribute = extern struct {
    raw: c.MlirAttribute,

    /// The attribute that the text spells.
    pub fn parse(in: Context, text: []const u8) ffi.Error!Attribute {
        return ffi.made(Attribute, c.mlirAttributeParseGet, .{ in.raw, ffi.string(text) });
    }

    /// The attribute for a plain value: an `Attribute`, a `Type`, a bool, a number, a string, or a slice of such values.
    /// Numbers get the type `i64` or `f64`.
    pub fn of(in: Context, value: anytype) ffi.Error!Attribute {
        const T = @TypeOf(value);
        if (T == Attribute) return value;
        if (T == Type) return ffi.made(Attribute, c.mlirTypeAttrGet, .{value.raw});
        switch (@typeInfo(T)) {
            .bool => return .{ .raw = c.mlirBoolAttrGet(in.raw, @intFromBool(value)) },
            .int, .comptime_int => return integer(.of(in, i64), value),
            .float, .comptime_float => return float(.of(in, f64), value),
            else => {},
        }
        if (std.meta.Elem(T) == u8) return .{ .raw = c.mlirStringAttrGet(in.raw, ffi.string(value)) };
        const items = try ffi.allocator.alloc(Attribute, value.len);
        defer ffi.allocator.free(items);
        for (items, value) |*converted, each| converted.* = try of(in, each);
        return ffi.made(Attribute, c.mlirArrayAttrGet, .{ in.raw, ffi.count(items), ffi.raws(Attribute, items) });
    }

    /// An integer of that type, to whose width the value wraps.
    pub fn integer(as: Type, value: i64) ffi.Error!Attribute {
        return ffi.made(Attribute, c.mlirIntegerAttrGet, .{ as.raw, value });
    }

    /// The nearest number of that type.
    pub fn float(as: Type, value: f64) ffi.Error!Attribute {
        return ffi.made(Attribute, c.mlirFloatAttrDoubleGet, .{ as.context().raw, as.raw, value });
    }

    fn holds(comptime T: type, shaped: Type) bool {
        comptime std.debug.assert(@bitSizeOf(T) == 8 * @sizeOf(T));
        const element = shaped.element() orelse return false;
        if (@typeInfo(T) == .float) return element.eql(.of(shaped.context(), T));
        return element.integerWidth() == @bitSizeOf(T) or (T == i64 and c.mlirTypeIsAIndex(element.raw));
    }

    /// The elements of a tensor or vector type, in row-major order; or one that stands for all.
    pub fn dense(comptime T: type, shaped: Type, numbers: []const T) ffi.Error!Attribute {
        if (!holds(T, shaped)) return ffi.fail("the type does not hold " ++ @typeName(T));
        return ffi.made(Attribute, c.mlirDenseElementsAttrRawBufferGet, .{ shaped.raw, numbers.len * @sizeOf(T), numbers.ptr });
    }

    /// Its elements, if they are dense numbers of this type; only one if all are the same. The context owns them.
    pub fn elements(self: Attribute, comptime T: type) ?[]align(1) const T {
        if (!c.mlirAttributeIsADenseElements(self.raw) or !holds(T, self.typeOf())) return null;
        const total: usize = @intCast(c.mlirElementsAttrGetNumElements(self.raw));
        if (total == 0) return &.{};
        const data: [*]align(1) const T = @ptrCast(c.mlirDenseElementsAttrGetRawData(self.raw));
        return data[0..if (c.mlirDenseElementsAttrIsSplat(self.raw)) 1 else total];
    }

    /// Whether they are the same attribute.
    pub fn eql(self: Attribute, other: Attribute) bool {
        return self.raw.ptr == other.raw.ptr;
    }

    /// The type of its value; `none` if it has no type.
    pub fn typeOf(self: Attribute) Type {
        return .{ .raw = c.mlirAttributeGetType(self.raw) };
    }

    /// The full name of its class, such as "builtin.integer".
    pub fn className(self: Attribute) []const u8 {
        return ffi.slice(c.mlircAttributeGetClassName(self.raw));
    }

    /// Its value, read with a sign, if it is an integer of at most 64 bits.
    pub fn asInteger(self: Attribute) ?i64 {
        const fits = c.mlirAttributeIsAInteger(self.raw) and c.mlirIntegerAttrGetValueBitWidth(self.raw) <= 64;
        return if (fits) c.mlirIntegerAttrGetValueInt(self.raw) else null;
    }

    /// Its value, if it is a boolean.
    pub fn asBool(self: Attribute) ?bool {
        return if (c.mlirAttributeIsABool(self.raw)) c.mlirBoolAttrGetValue(self.raw) else null;
    }

    /// Its value, if it is a float.
    pub fn asFloat(self: Attribute) ?f64 {
        return if (c.mlirAttributeIsAFloat(self.raw)) c.mlirFloatAttrGetValueDouble(self.raw) else null;
    }

    /// Its text, which the context owns, if it is a string.
    pub fn asString(self: Attribute) ?[]const u8 {
        return if (c.mlirAttributeIsAString(self.raw)) ffi.slice(c.mlirStringAttrGetValue(self.raw)) else null;
    }

    /// Its value, if it is a type.
    pub fn asType(self: Attribute) ?Type {
        return if (c.mlirAttributeIsAType(self.raw)) .{ .raw = c.mlirTypeAttrGetValue(self.raw) } else null;
    }

    /// The number of its items, if it is an array.
    pub fn itemCount(self: Attribute) ?usize {
        return if (c.mlirAttributeIsAArray(self.raw)) @intCast(c.mlirArrayAttrGetNumElements(self.raw)) else null;
    }

    /// An item of an array.
    pub fn item(self: Attribute, position: usize) ffi.Error!Attribute {
        return ffi.made(Attribute, c.mlirArrayAttrGetElement, .{ self.raw, ffi.index(position) });
    }

    /// Prints it, for `{f}`.
    pub fn format(self: Attribute, writer: *std.Io.Writer) std.Io.Writer.Error!void {
        return ffi.print(c.mlirAttributePrint, self.raw, writer);
    }
};
