//! A compiler for sums and products of integers and `x`. Usage: calc EXPRESSION X
const std = @import("std");
const mlirc = @import("mlirc");
const dialect = @import("dialect.zig");
const func = mlirc.dialects.func;

const Parser = struct {
    rest: []const u8,
    b: mlirc.Builder,
    x: mlirc.Value,

    fn accept(self: *Parser, token: u8) bool {
        self.rest = std.mem.trimLeft(u8, self.rest, &std.ascii.whitespace);
        if (self.rest.len == 0 or self.rest[0] != token) return false;
        self.rest = self.rest[1..];
        return true;
    }

    /// sum ::= product (`+` product)*
    fn sum(self: *Parser) mlirc.Error!mlirc.Value {
        var value = try self.product();
        while (self.accept('+')) value = try self.b.value("calc.add", .{ .operands = .{ value, try self.product() } });
        return value;
    }

    /// product ::= factor (`*` factor)*
    fn product(self: *Parser) !mlirc.Value {
        var value = try self.factor();
        while (self.accept('*')) value = try self.b.value("calc.mul", .{ .operands = .{ value, try self.factor() } });
        return value;
    }

    /// factor ::= `x` | `(` sum `)` | integer
    fn factor(self: *Parser) !mlirc.Value {
        if (self.accept('x')) return self.x;
        if (self.accept('(')) {
            const value = try self.sum();
            return if (self.accept(')')) value else mlirc.fail("syntax error");
        }
        const digits = self.rest[0 .. std.mem.indexOfNone(u8, self.rest, "0123456789") orelse self.rest.len];
        self.rest = self.rest[digits.len..];
        return dialect.constant(self.b, std.fmt.parseInt(i64, digits, 10) catch return mlirc.fail("syntax error"));
    }
};

fn parseInto(module: mlirc.Module, source: []const u8) !void {
    const context, const b = .{ module.operation.context(), mlirc.Builder.init(module.body()) };
    const int = [_]mlirc.Type{.of(context, i64)};
    const function = try func.func(b, "calc", try .function(context, &int, &int), .{});
    const body = try (try function.region(0)).appendBlock(&int, b.location);
    var parser: Parser = .{ .rest = source, .b = b.atEnd(body), .x = try body.argument(0) };
    _ = try func.@"return"(parser.b, &.{try parser.sum()}, .{});
    if (parser.rest.len != 0) return mlirc.fail("syntax error");
}

fn run(source: []const u8, x: i64, out: *std.Io.Writer) !void {
    const context = mlirc.Context.init();
    defer context.deinit();
    try context.loadDialect(try dialect.definition.finish());
    try dialect.lowering().register();

    const module = mlirc.Module.init(.unknown(context));
    defer module.deinit();
    try parseInto(module, source);
    try out.print("// parsed\n{f}\n", .{module});
    inline for (.{ "canonicalize", "calc-to-arith" }) |pass| {
        try module.operation.runPipeline("builtin.module(" ++ pass ++ ")");
        try out.print("// {s}\n{f}\n", .{ pass, module });
    }

    try module.operation.runPipeline("builtin.module(lower-to-llvm)");
    const engine = try mlirc.ExecutionEngine.init(module, 2, &.{});
    defer engine.deinit();
    const calc = try engine.lookup(fn (i64) callconv(.c) i64, "calc");
    try out.print("calc({}) = {}\n", .{ x, calc(x) });
}

pub fn main() !void {
    const arguments = std.os.argv;
    if (arguments.len != 3) std.process.fatal("usage: calc EXPRESSION X", .{});
    var out = std.fs.File.stdout().writerStreaming(&.{});
    run(std.mem.span(arguments[1]), try std.fmt.parseInt(i64, std.mem.span(arguments[2]), 10), &out.interface) catch |err| {
        return if (err == error.Mlir) std.process.fatal("{s}", .{mlirc.lastError()}) else err;
    };
}
