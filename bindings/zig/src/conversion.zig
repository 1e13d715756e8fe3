//! Dialect conversion.
const ffi = @import("ffi.zig");
const mlirc = @import("mlirc.zig");
const Builder = mlirc.Builder;
const Operation = mlirc.Operation;
const Type = mlirc.Type;
const Value = mlirc.Value;
const c = ffi.c;

/// Rewrites operations until only legal ones remain, while the types of values change. A name is that of an operation or
/// of a dialect; an empty one stands for all others.
pub const Conversion = struct {
    patterns: c.MlirRewritePatternSet,
    target: c.MlircConversionTarget,
    types: c.MlircTypeConverter,

    /// Builds a value of another type from a value, or returns null.
    pub const Materialization = fn (Builder, Value, Type) anyerror!?Value;

    /// Which operations may remain: all but the illegal ones, or only the legal ones.
    pub const Mode = enum(c.MlircConversionMode) { partial = c.MlircConversionPartial, full = c.MlircConversionFull };

    /// A conversion that knows of no operation, and keeps all types.
    pub fn init(context: mlirc.Context) Conversion {
        return .{
            .patterns = c.mlirRewritePatternSetCreate(context.raw),
            .target = c.mlircConversionTargetCreate(context.raw),
            .types = c.mlircTypeConverterCreate(context.raw),
        };
    }

    /// Frees it.
    pub fn deinit(self: Conversion) void {
        c.mlirRewritePatternSetDestroy(self.patterns);
        c.mlircConversionTargetDestroy(self.target);
        c.mlircTypeConverterDestroy(self.types);
    }

    /// Lets these operations remain.
    pub fn legal(self: Conversion, name: []const u8) void {
        c.mlircConversionTargetSetLegality(self.target, ffi.string(name), c.MlircLegalityLegal);
    }

    /// Requires that these operations be converted.
    pub fn illegal(self: Conversion, name: []const u8) void {
        c.mlircConversionTargetSetLegality(self.target, ffi.string(name), c.MlircLegalityIllegal);
    }

    /// Lets those remain that `isLegal` accepts, given `state`, and requires that the others be converted.
    pub fn legalIf(self: Conversion, name: []const u8, state: anytype, comptime isLegal: fn (@TypeOf(state), Operation) bool) void {
        const State = @TypeOf(state);
        c.mlircConversionTargetSetLegalityCallback(self.target, ffi.string(name), struct {
            fn call(op: c.MlirOperation, data: ?*anyopaque) callconv(.c) c.MlircLegality {
                return if (isLegal(ffi.restoreState(State, data), .{ .raw = op })) c.MlircLegalityLegal else c.MlircLegalityIllegal;
            }
        }.call, ffi.eraseState(state), null);
    }

    /// Adds a conversion of types. With null, it leaves the question to those added earlier.
    pub fn convertTypes(self: Conversion, comptime convert: fn (Type) anyerror!?Type) void {
        c.mlircTypeConverterAddConversion(self.types, struct {
            fn call(from: c.MlirType, _: ?*anyopaque) callconv(.c) c.MlirType {
                const to = ffi.guarded(c.mlirLocationUnknownGet(c.mlirTypeGetContext(from)), convert(.{ .raw = from })) orelse null;
                return (to orelse return .{}).raw;
            }
        }.call, null, null);
    }

    fn materializer(comptime build: Materialization) c.MlircConvertValueCallback {
        return struct {
            fn call(rewriter: c.MlirRewriterBase, value: c.MlirValue, to: c.MlirType, location: c.MlirLocation, _: ?*anyopaque) callconv(.c) c.MlirValue {
                const built = ffi.guarded(location, build(.fromRewriter(rewriter, location), .{ .raw = value }, .{ .raw = to })) orelse null;
                return (built orelse return .{}).raw;
            }
        }.call;
    }

    /// Sets how a converted value gets its old type back, for a user that remains.
    pub fn materializeSource(self: Conversion, comptime build: Materialization) void {
        c.mlircTypeConverterSetSourceMaterialization(self.types, materializer(build), null, null);
    }

    /// Sets how a value that remains gets its converted type, for a converted user.
    pub fn materializeTarget(self: Conversion, comptime build: Materialization) void {
        c.mlircTypeConverterSetTargetMaterialization(self.types, materializer(build), null, null);
    }

    /// Adds a pattern as `Patterns.add` does. It also gets the operation's operands, with the converted types.
    pub fn add(
        self: Conversion,
        name: []const u8,
        state: anytype,
        comptime pattern: fn (@TypeOf(state), Builder, Operation, []const Value) anyerror!bool,
    ) void {
        const State = @TypeOf(state);
        c.mlircRewritePatternSetAddConversion(self.patterns, ffi.string(name), 1, struct {
            fn call(rewriter: c.MlirRewriterBase, op: c.MlirOperation, count: isize, raws: [*c]const c.MlirValue, data: ?*anyopaque) callconv(.c) bool {
                const b = Builder.fromRewriter(rewriter, c.mlirOperationGetLocation(op));
                const operands: []const Value = if (count == 0) &.{} else @ptrCast(raws[0..@intCast(count)]);
                return ffi.guarded(b.location.raw, pattern(ffi.restoreState(State, data), b, .{ .raw = op }, operands)) orelse false;
            }
        }.call, ffi.eraseState(state), null);
    }

    /// Keeps the operations of this name, and converts all their types. It serves functions, calls, returns, branches and loops.
    pub fn convertSignature(self: Conversion, name: []const u8) void {
        c.mlircRewritePatternSetAddSignatureConversion(self.patterns, ffi.string(name));
        self.legalIf(name, self.types.ptr.?, hasLegalTypes);
    }

    fn hasLegalTypes(types: *anyopaque, op: Operation) bool {
        return c.mlircTypeConverterIsLegalOperation(.{ .ptr = types }, op.raw);
    }

    /// Converts what is inside `root`, and uses up the patterns. On failure, `root` holds a copy of what it held before.
    /// Either way, handles to what was inside it must not be used again.
    pub fn apply(self: Conversion, root: Operation, mode: Mode) ffi.Error!void {
        const frozen = c.mlirFreezeRewritePattern(self.patterns);
        defer c.mlirFrozenRewritePatternSetDestroy(frozen);
        return ffi.succeeded(c.mlircApplyConversion, .{ root.raw, @intFromEnum(mode), self.target, self.types, frozen }, "the conversion failed");
    }
};
