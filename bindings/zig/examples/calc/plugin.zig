//! The dialect and its lowering, as a plugin for `mlirc-opt`.
const mlirc = @import("mlirc");
const dialect = @import("dialect.zig");

fn register(host: mlirc.PluginHost) !void {
    _ = try host.addDialect(dialect.definition);
    try host.addPass(dialect.lowering());
}

comptime {
    mlirc.exportPlugin("calc", register);
}
