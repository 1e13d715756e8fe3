//! A context with a module in it, and checks.
const std = @import("std");
const mlirc = @import("mlirc");
const allocator = std.testing.allocator;
const Fixture = @This();

context: mlirc.Context,
module: mlirc.Module,
root: mlirc.Operation,

pub fn init(source: []const u8) !Fixture {
    const context = mlirc.Context.init();
    const module = try mlirc.Module.parse(context, source, "-");
    return .{ .context = context, .module = module, .root = module.operation };
}

pub fn deinit(self: Fixture) void {
    self.module.deinit();
    self.context.deinit();
}

pub fn find(self: Fixture, name: []const u8) !mlirc.Operation {
    const ops = try self.root.walk(allocator);
    defer allocator.free(ops);
    for (ops) |op| if (op.is(name)) return op;
    return error.NoSuchOp;
}

fn expectContains(text: []const u8, part: []const u8) !void {
    if (std.mem.indexOf(u8, text, part) == null) try std.testing.expectEqualStrings(part, text);
}

pub fn expectPrints(subject: anytype, parts: []const []const u8) !void {
    const text = try std.fmt.allocPrint(allocator, "{f}", .{subject});
    defer allocator.free(text);
    for (parts) |part| try expectContains(text, part);
}

pub fn expectFails(result: anytype, part: []const u8) !void {
    if (result) |_| return error.NoFailure else |err| try std.testing.expectEqual(error.Mlir, err);
    try expectContains(mlirc.lastError(), part);
}

pub fn expectNames(root: mlirc.Operation, names: []const []const u8) !void {
    const ops = try root.walk(allocator);
    defer allocator.free(ops);
    try std.testing.expectEqual(names.len, ops.len);
    for (names, ops) |name, op| try std.testing.expectEqualStrings(name, op.name());
}
