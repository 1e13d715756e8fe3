//! Running code.
const ffi = @import("ffi.zig");
const Module = @import("operation.zig").Module;
const c = ffi.c;

/// The native code of a module.
pub const ExecutionEngine = extern struct {
    raw: c.MlirExecutionEngine,

    /// Compiles a module in the `llvm` dialect, as the pass `lower-to-llvm` leaves it. It opens libLLVM and the shared
    /// libraries, and runs the module's global constructors.
    pub fn init(module: Module, level: u2, shared_libraries: []const []const u8) ffi.Error!ExecutionEngine {
        const paths = try ffi.allocator.alloc(c.MlirStringRef, shared_libraries.len);
        defer ffi.allocator.free(paths);
        for (paths, shared_libraries) |*path, each| path.* = ffi.string(each);
        const arguments = .{ c.mlirModuleFromOperation(module.operation.raw), level, @as(c_int, @intCast(paths.len)), paths.ptr, false, false };
        const self = try ffi.made(ExecutionEngine, c.mlirExecutionEngineCreate, arguments);
        errdefer self.deinit();
        try ffi.checked(c.mlirExecutionEngineInitialize, .{self.raw});
        return self;
    }

    /// Frees the code.
    pub fn deinit(self: ExecutionEngine) void {
        c.mlirExecutionEngineDestroy(self.raw);
    }

    /// A function, which must have the type given, such as `fn (i64) callconv(.c) i64`. It is valid as long as the engine.
    pub fn lookup(self: ExecutionEngine, comptime Function: type, name: []const u8) ffi.Error!*const Function {
        const address = try ffi.checked(c.mlirExecutionEngineLookup, .{ self.raw, ffi.string(name) });
        return @ptrCast(@alignCast(address orelse return ffi.fail("the module has no such function")));
    }
};
