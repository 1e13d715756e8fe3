//! The Zig package, whose code is in bindings/zig. It stands here because `zig fetch` takes whole repositories.
const std = @import("std");

pub fn build(b: *std.Build) void {
    const target = b.standardTargetOptions(.{});
    const optimize = b.standardOptimizeOption(.{});

    const mlirc = b.addModule("mlirc", .{
        .root_source_file = b.path("bindings/zig/src/mlirc.zig"),
        .target = target,
        .optimize = optimize,
        .link_libc = true,
    });
    mlirc.addIncludePath(b.path("bindings/zig/src"));
    mlirc.linkSystemLibrary("mlirc", .{ .use_pkg_config = .force });

    const calc = b.addExecutable(.{ .name = "calc", .root_module = client(b, mlirc, "examples/calc/main.zig") });
    const plugin = b.addLibrary(.{
        .name = "calc-plugin",
        .linkage = .dynamic,
        .root_module = client(b, mlirc, "examples/calc/plugin.zig"),
    });
    const examples = b.step("examples", "Build the example compiler, and the same as a plugin");
    examples.dependOn(&b.addInstallArtifact(calc, .{}).step);
    examples.dependOn(&b.addInstallArtifact(plugin, .{}).step);

    const tests = b.addRunArtifact(b.addTest(.{ .root_module = client(b, mlirc, "tests/all.zig") }));
    tests.has_side_effects = true; // The library may have changed.
    b.step("test", "Run the tests").dependOn(&tests.step);

    const reference = b.addObject(.{ .name = "mlirc", .root_module = mlirc }).getEmittedDocs();
    const docs = b.addInstallDirectory(.{ .source_dir = reference, .install_dir = .prefix, .install_subdir = "docs" });
    b.step("docs", "Write the reference to zig-out/docs").dependOn(&docs.step);
}

fn client(b: *std.Build, mlirc: *std.Build.Module, comptime path: []const u8) *std.Build.Module {
    return b.createModule(.{
        .root_source_file = b.path("bindings/zig/" ++ path),
        .target = mlirc.resolved_target,
        .optimize = mlirc.optimize,
        .imports = &.{.{ .name = "mlirc", .module = mlirc }},
    });
}
