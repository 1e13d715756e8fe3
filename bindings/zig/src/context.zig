//! Contexts and locations.
const std = @import("std");
const ffi = @import("ffi.zig");
const mlirc = @import("mlirc.zig");
const c = ffi.c;

fn registerAllPasses() void {
    c.mlirRegisterAllPasses();
}

pub var pass_registration = std.once(registerAllPasses);

/// Owns types, attributes and locations.
pub const Context = extern struct {
    raw: c.MlirContext,

    /// A context that knows all of the library's dialects, and loads them on demand.
    pub fn init() Context {
        pass_registration.call();
        const registry = c.mlirDialectRegistryCreate();
        defer c.mlirDialectRegistryDestroy(registry);
        c.mlirRegisterAllDialects(registry);
        return .{ .raw = c.mlirContextCreateWithRegistry(registry, true) };
    }

    /// Ends it, and all that it owns.
    pub fn deinit(self: Context) void {
        c.mlirContextDestroy(self.raw);
    }

    /// Sets whether operations of unknown dialects are accepted, in generic form.
    pub fn allowUnregisteredDialects(self: Context, allow: bool) void {
        c.mlirContextSetAllowUnregisteredDialects(self.raw, allow);
    }

    /// Sets whether passes assume, as MLIR's do, that memref arguments do not overlap, that index arguments are not
    /// negative, that sizes fit 32 bits, and that unregistered operations are harmless.
    pub fn assumeLikeMlir(self: Context, assume: bool) void {
        c.mlircContextSetAssumeLikeMlir(self.raw, assume);
    }

    /// Whether passes assume what MLIR's do.
    pub fn assumesLikeMlir(self: Context) bool {
        return c.mlircContextGetAssumeLikeMlir(self.raw);
    }

    /// Makes a dialect known, and loads it.
    pub fn loadDialect(self: Context, dialect: mlirc.Dialect) ffi.Error!void {
        try ffi.checked(c.mlirDialectHandleRegisterDialect, .{ dialect.raw, self.raw });
        _ = try ffi.checked(c.mlirDialectHandleLoadDialect, .{ dialect.raw, self.raw });
    }

    /// Loads a plugin, registers its passes, and offers its dialects to this context.
    pub fn loadPlugin(self: Context, path: []const u8) ffi.Error!void {
        const registry = c.mlirDialectRegistryCreate();
        defer c.mlirDialectRegistryDestroy(registry);
        _ = try ffi.explained(c.mlircLoadPlugin, .{ ffi.string(path), registry });
        c.mlirContextAppendDialectRegistry(self.raw, registry);
    }
};

/// Where an operation comes from.
pub const Location = extern struct {
    raw: c.MlirLocation,

    /// No particular place.
    pub fn unknown(in: Context) Location {
        return .{ .raw = c.mlirLocationUnknownGet(in.raw) };
    }

    /// A place in a file.
    pub fn file(in: Context, name: []const u8, line: u32, column: u32) Location {
        return .{ .raw = c.mlirLocationFileLineColGet(in.raw, ffi.string(name), line, column) };
    }

    /// Its context.
    pub fn context(self: Location) Context {
        return .{ .raw = c.mlirLocationGetContext(self.raw) };
    }

    /// Prints it, for `{f}`.
    pub fn format(self: Location, writer: *std.Io.Writer) std.Io.Writer.Error!void {
        return ffi.print(c.mlirLocationPrint, self.raw, writer);
    }
};
