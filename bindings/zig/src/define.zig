//! Defining dialects. docs/adding-an-op.md describes signatures and formats.
const std = @import("std");
const ffi = @import("ffi.zig");
const mlirc = @import("mlirc.zig");
const Attribute = mlirc.Attribute;
const Builder = mlirc.Builder;
const Operation = mlirc.Operation;
const c = ffi.c;

/// A finished dialect. It lasts as long as the process.
pub const Dialect = extern struct {
    raw: c.MlirDialectHandle,

    /// One of the library's own dialects.
    pub fn builtin(name: []const u8) ?Dialect {
        return ffi.optional(Dialect, c.mlircLookupDialectHandle(ffi.string(name)));
    }
};

/// A fact about an operation, as the C API's `MlircTrait` describes it.
pub const Trait = enum(u64) {
    terminator = c.MlircTraitTerminator,
    return_like = c.MlircTraitReturnLike,
    constant_like = c.MlircTraitConstantLike,
    commutative = c.MlircTraitCommutative,
    idempotent = c.MlircTraitIdempotent,
    involution = c.MlircTraitInvolution,
    cast = c.MlircTraitCast,
    elementwise = c.MlircTraitElementwise,
    same_shape = c.MlircTraitSameShape,
    same_element_type = c.MlircTraitSameElementType,
    no_effects = c.MlircTraitNoEffects,
    speculatable = c.MlircTraitSpeculatable,
    pure = c.MlircTraitPure,
    recursive_effects = c.MlircTraitRecursiveEffects,
    recursively_speculatable = c.MlircTraitRecursivelySpeculatable,
    isolated = c.MlircTraitIsolated,
    no_terminator = c.MlircTraitNoTerminator,
    graph_regions = c.MlircTraitGraphRegions,
    no_region_arguments = c.MlircTraitNoRegionArguments,
    constant_scope = c.MlircTraitConstantScope,
    affine_scope = c.MlircTraitAffineScope,
    allocation_scope = c.MlircTraitAllocationScope,
    symbol = c.MlircTraitSymbol,
    symbol_table = c.MlircTraitSymbolTable,
    same_variadic_sizes = c.MlircTraitSameVariadicSizes,
};

/// The definition of a type or an attribute.
pub const TermDef = struct {
    mnemonic: []const u8,
    /// What signatures call it.
    rule: []const u8,
    /// Such as "width: I32".
    parameters: []const u8 = "",
    /// Without one, the parameters are written `<a, b>`.
    format: ?[]const u8 = null,

    fn addTo(self: TermDef, dialect: c.MlircDialectDef, comptime add: anytype) void {
        const def = add(dialect, ffi.string(self.mnemonic), ffi.string(self.rule), ffi.string(self.parameters));
        if (self.format) |format| c.mlircTermDefSetFormat(def, ffi.string(format));
    }
};

/// The definition of an operation.
pub const OpDef = struct {
    mnemonic: []const u8,
    signature: []const u8,
    /// Without one, it has only the generic form.
    format: []const u8 = "",
    traits: []const Trait = &.{},
    /// The full name of the operation that ends its regions, which text may leave out.
    terminator: ?[]const u8 = null,
    /// Checks one that matches the signature.
    verify: ?*const Verify = null,
    fold: ?*const Fold = null,
    /// For canonicalization.
    patterns: []const *const Pattern = &.{},

    /// Returns what is wrong.
    pub const Verify = fn (Operation) anyerror!void;
    /// Gets a constant or null per operand, and either writes what each result equals and returns true, or returns false.
    pub const Fold = fn (Operation, []const ?Attribute, []mlirc.ValueOrAttr) anyerror!bool;
    /// Rewrites through the builder, which inserts before the operation, and returns true; or changes nothing.
    pub const Pattern = fn (Builder, Operation) anyerror!bool;

    fn addTo(self: OpDef, dialect: c.MlircDialectDef) void {
        var traits: u64 = 0;
        for (self.traits) |trait| traits |= @intFromEnum(trait);
        const def = addOp(dialect, ffi.string(self.mnemonic), ffi.string(self.signature), ffi.string(self.format), traits);
        if (self.terminator) |name| c.mlircOpDefSetImplicitTerminator(def, ffi.string(name));
        if (self.verify) |verify| c.mlircOpDefSetVerifier(def, callVerify, ffi.eraseState(verify), null);
        if (self.fold) |fold| c.mlircOpDefSetFold(def, callFold, ffi.eraseState(fold), null);
        for (self.patterns) |pattern| c.mlircOpDefAddPattern(def, callPattern, ffi.eraseState(pattern), null);
    }

    /// On x86-64, `format` goes on the stack and `traits` in the last register. Zig's own backend skips that register,
    /// so it is given the arguments in an order that puts them in the same places.
    fn addOp(dialect: c.MlircDialectDef, mnemonic: c.MlirStringRef, signature: c.MlirStringRef, format: c.MlirStringRef, traits: u64) c.MlircOpDef {
        if (@import("builtin").zig_backend != .stage2_x86_64) return c.mlircDialectDefAddOp(dialect, mnemonic, signature, format, traits);
        const Reordered = fn (c.MlircDialectDef, c.MlirStringRef, c.MlirStringRef, u64, c.MlirStringRef) callconv(.c) c.MlircOpDef;
        return @as(*const Reordered, @ptrCast(&c.mlircDialectDefAddOp))(dialect, mnemonic, signature, traits, format);
    }

    fn callVerify(op: c.MlirOperation, data: ?*anyopaque) callconv(.c) c.MlirLogicalResult {
        const result = ffi.restoreState(*const Verify, data)(.{ .raw = op });
        return ffi.logical(ffi.guarded(c.mlirOperationGetLocation(op), result) != null);
    }

    fn callPattern(rewriter: c.MlirRewriterBase, op: c.MlirOperation, data: ?*anyopaque) callconv(.c) bool {
        const b = Builder.fromRewriter(rewriter, c.mlirOperationGetLocation(op));
        return ffi.guarded(b.location.raw, ffi.restoreState(*const Pattern, data)(b, .{ .raw = op })) orelse false;
    }

    fn callFold(op: c.MlirOperation, constants: [*c]const c.MlirAttribute, results: [*c]c.MlirValueOrAttr, data: ?*anyopaque) callconv(.c) c.MlirFoldStatus {
        const result = runFold(ffi.restoreState(*const Fold, data), .{ .raw = op }, constants, results);
        return if (ffi.guarded(c.mlirOperationGetLocation(op), result) orelse false) c.MlirFoldReplaced else c.MlirFoldFailed;
    }

    fn runFold(fold: *const Fold, op: Operation, constants: [*c]const c.MlirAttribute, results: [*c]c.MlirValueOrAttr) !bool {
        var arena: std.heap.ArenaAllocator = .init(ffi.allocator);
        defer arena.deinit();
        const known = try arena.allocator().alloc(?Attribute, op.operandCount());
        const folded = try arena.allocator().alloc(mlirc.ValueOrAttr, op.resultCount());
        for (known, 0..) |*each, i| each.* = ffi.optional(Attribute, constants[i]);
        if (!try fold(op, known, folded)) return false;
        for (folded, 0..) |each, i| results[i] = switch (each) {
            .value => |value| .{ .value = value.raw },
            .attribute => |attribute| .{ .attribute = attribute.raw },
        };
        return true;
    }
};

/// The definition of a dialect.
pub const DialectDef = struct {
    name: []const u8,
    /// Loaded with it. Signatures can use their names.
    dependencies: []const Dialect = &.{},
    types: []const TermDef = &.{},
    attributes: []const TermDef = &.{},
    ops: []const OpDef = &.{},
    /// For the constants that its operations fold to.
    materialize: ?*const Materialize = null,

    /// Builds a constant-like operation with this value and type, or returns null.
    pub const Materialize = fn (Builder, Attribute, mlirc.Type) anyerror!?Operation;

    /// Checks the definition, and makes a dialect of it.
    pub fn finish(self: DialectDef) ffi.Error!Dialect {
        return .{ .raw = try ffi.explained(c.mlircDialectDefFinish, .{self.toRaw()}) };
    }

    /// A new definition of the C API, where more can be added.
    pub fn toRaw(self: DialectDef) c.MlircDialectDef {
        const def = c.mlircDialectDefCreate(ffi.string(self.name));
        for (self.dependencies) |dialect| c.mlircDialectDefAddDependency(def, dialect.raw);
        for (self.types) |each| each.addTo(def, c.mlircDialectDefAddType);
        for (self.attributes) |each| each.addTo(def, c.mlircDialectDefAddAttribute);
        for (self.ops) |op| op.addTo(def);
        if (self.materialize) |build| c.mlircDialectDefSetMaterializer(def, callMaterialize, ffi.eraseState(build), null);
        return def;
    }

    fn callMaterialize(rewriter: c.MlirRewriterBase, value: c.MlirAttribute, to: c.MlirType, location: c.MlirLocation, data: ?*anyopaque) callconv(.c) c.MlirOperation {
        const result = ffi.restoreState(*const Materialize, data)(.fromRewriter(rewriter, location), .{ .raw = value }, .{ .raw = to });
        const op = ffi.guarded(location, result) orelse null;
        return (op orelse return .{}).raw;
    }
};
