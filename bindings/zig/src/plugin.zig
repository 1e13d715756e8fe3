//! Plugins: shared libraries that bring dialects and passes to `mlirc-opt` and other hosts.
const ffi = @import("ffi.zig");
const mlirc = @import("mlirc.zig");
const c = ffi.c;

/// What a plugin adds its dialects and passes to, while it registers.
pub const PluginHost = extern struct {
    raw: c.MlircPluginHost,

    /// Finishes a dialect, and adds it.
    pub fn addDialect(self: PluginHost, def: mlirc.DialectDef) ffi.Error!mlirc.Dialect {
        return ffi.made(mlirc.Dialect, c.mlircPluginAddDialect, .{ self.raw, def.toRaw() });
    }

    /// Adds a pass.
    pub fn addPass(self: PluginHost, def: mlirc.PassDef) ffi.Error!void {
        return ffi.succeeded(c.mlircPluginAddPass, .{ self.raw, def.raw }, "the pass is faulty");
    }
};

/// Makes a shared library a plugin with this name. Call it in a `comptime` block.
pub fn exportPlugin(comptime name: [:0]const u8, comptime register: fn (PluginHost) anyerror!void) void {
    const plugin = struct {
        const info: c.MlircPluginInfo = .{
            .size = @sizeOf(c.MlircPluginInfo),
            .abiLevel = c.MlircAbiLevel,
            .name = name,
            .registerAll = registerAll,
        };

        fn registerAll(host: c.MlircPluginHost) callconv(.c) c.MlirLogicalResult {
            register(.{ .raw = host }) catch |err| return c.mlircPluginFail(host, ffi.string(ffi.describe(err)));
            return ffi.logical(true);
        }

        fn getInfo() callconv(.c) *const c.MlircPluginInfo {
            return &info;
        }
    };
    @export(&plugin.getInfo, .{ .name = "mlircPluginGetInfo" });
}
