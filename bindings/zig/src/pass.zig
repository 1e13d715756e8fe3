//! Running and defining passes.
const std = @import("std");
const ffi = @import("ffi.zig");
const mlirc = @import("mlirc.zig");
const c = ffi.c;

/// A pipeline of passes.
pub const PassManager = extern struct {
    raw: c.MlirPassManager,

    /// The pipeline of a text such as "builtin.module(func.func(cse))".
    pub fn parse(context: mlirc.Context, pipeline: []const u8) ffi.Error!PassManager {
        const self: PassManager = .{ .raw = c.mlirPassManagerCreate(context.raw) };
        errdefer self.deinit();
        _ = try ffi.explained(c.mlirParsePassPipeline, .{ c.mlirPassManagerGetAsOpPassManager(self.raw), ffi.string(pipeline) });
        return self;
    }

    /// Frees it.
    pub fn deinit(self: PassManager) void {
        c.mlirPassManagerDestroy(self.raw);
    }

    /// Runs the passes.
    pub fn run(self: PassManager, op: mlirc.Operation) ffi.Error!void {
        return ffi.succeeded(c.mlirPassManagerRunOnOp, .{ self.raw, op.raw }, "a pass failed");
    }

    /// Prints it, for `{f}`.
    pub fn format(self: PassManager, writer: *std.Io.Writer) std.Io.Writer.Error!void {
        return ffi.print(c.mlirPrintPassPipeline, c.mlirPassManagerGetAsOpPassManager(self.raw), writer);
    }
};

/// A pass that is being defined. `register` or a plugin's host uses it up.
pub const PassDef = extern struct {
    raw: c.MlircPassDef,

    /// What pipelines know of a pass.
    pub const Info = struct {
        name: []const u8,
        description: []const u8 = "",
        /// The name of the operations that it runs on; empty for any.
        anchor: []const u8 = "",
        /// Loaded before it runs.
        dependencies: []const mlirc.Dialect = &.{},
    };

    /// Starts a pass. Each field of `Options` is an option with its default: a `bool`, an `i64` or a list of strings.
    /// `run` touches nothing outside its operation.
    pub fn init(info: Info, comptime Options: type, comptime run: fn (mlirc.Operation, Options) anyerror!void) PassDef {
        const raw = c.mlircPassDefCreate(ffi.string(info.name), ffi.string(info.description), ffi.string(info.anchor), struct {
            fn body(op: c.MlirOperation, state: c.MlircPassRun) !void {
                var arena: std.heap.ArenaAllocator = .init(ffi.allocator);
                defer arena.deinit();
                return run(.{ .raw = op }, try readOptions(Options, arena.allocator(), state));
            }

            fn call(op: c.MlirOperation, state: c.MlircPassRun, _: ?*anyopaque) callconv(.c) c.MlirLogicalResult {
                return ffi.logical(ffi.guarded(c.mlirOperationGetLocation(op), body(op, state)) != null);
            }
        }.call, null, null);
        for (info.dependencies) |dialect| c.mlircPassDefAddDependency(raw, dialect.raw);
        inline for (std.meta.fields(Options)) |field| {
            const kind, const initial = comptime describeOption(field.type, field.defaultValue().?);
            c.mlircPassDefAddOption(raw, ffi.string(field.name), kind, ffi.string(initial), ffi.string(""), ffi.string(""));
        }
        return .{ .raw = raw };
    }

    /// Lets pipelines name the pass, for the life of the process.
    pub fn register(self: PassDef) ffi.Error!void {
        @import("context.zig").pass_registration.call();
        _ = try ffi.explained(c.mlircPassDefRegister, .{self.raw});
    }
};

fn describeOption(comptime T: type, comptime default: T) struct { c.MlircOptionKind, []const u8 } {
    if (T == bool or T == i64) {
        return .{ if (T == bool) c.MlircOptionBool else c.MlircOptionInteger, std.fmt.comptimePrint("{}", .{default}) };
    }
    var joined: []const u8 = "";
    for (default, 0..) |item, i| joined = joined ++ (if (i == 0) "" else ",") ++ item;
    return .{ c.MlircOptionStrings, joined };
}

fn readOptions(comptime Options: type, arena: std.mem.Allocator, state: c.MlircPassRun) !Options {
    var options: Options = .{};
    inline for (std.meta.fields(Options)) |field| {
        const number = c.mlircPassRunGetOption(state, ffi.string(field.name));
        @field(options, field.name) = switch (field.type) {
            bool => number != 0,
            i64 => number,
            else => strings: {
                const items = try arena.alloc([]const u8, @intCast(number));
                for (items, 0..) |*item, i| item.* = ffi.slice(c.mlircPassRunGetOptionString(state, ffi.string(field.name), ffi.index(i)));
                break :strings items;
            },
        };
    }
    return options;
}
