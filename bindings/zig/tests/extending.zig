//! Passes, patterns, conversions, dialects, plugins and running code.
const std = @import("std");
const mlirc = @import("mlirc");
const Fixture = @import("fixture.zig");
const Builder = mlirc.Builder;
const Operation = mlirc.Operation;
const Type = mlirc.Type;
const Value = mlirc.Value;
const arith = mlirc.dialects.arith;

const source = "func.func @f(%x: i32) -> i32 { %0 = arith.muli %x, %x : i32  return %0 : i32 }";

const Sweep = struct {
    ops: []const []const u8 = &.{ "arith.muli", "func.return" },
    mark: i64 = 1,
    dry: bool = false,

    fn run(root: Operation, options: Sweep) !void {
        try root.setAttribute("zig.mark", options.mark);
        const ops = try root.walk(std.testing.allocator);
        defer std.testing.allocator.free(ops);
        for (ops) |op| for (options.ops) |name| {
            if (!options.dry and op.is(name)) break try op.erase();
        };
    }
};

test "a pass has options and erases" {
    const f = try Fixture.init(source);
    defer f.deinit();
    try mlirc.PassDef.init(.{ .name = "sweep" }, Sweep, Sweep.run).register();
    try Fixture.expectFails(mlirc.PassDef.init(.{ .name = "sweep" }, Sweep, Sweep.run).register(), "sweep");
    try Fixture.expectFails(f.root.runPipeline("any(nonsense)"), "nonsense");
    try Fixture.expectFails(f.root.runPipeline("any(sweep)"), "used");
    try f.root.runPipeline("builtin.module(sweep{ops=func.func mark=7})");
    try Fixture.expectPrints(f.module, &.{"module attributes {zig.mark = 7 : i64} {\n}"});
}

fn subtract(calls: *u32, b: Builder, op: Operation) !bool {
    calls.* += 1;
    try b.replace(op, &.{try arith.subi(b, try op.operand(0), try op.operand(1), .{})});
    return true;
}

test "patterns" {
    const f = try Fixture.init(source);
    defer f.deinit();
    const patterns = mlirc.Patterns.init(f.context);
    defer patterns.deinit();
    var calls: u32 = 0;
    patterns.add("arith.muli", &calls, subtract);
    patterns.addCanonicalizations();
    try patterns.applyGreedily(f.root);
    try Fixture.expectPrints(f.module, &.{"return %c0_i32"});
    try std.testing.expectEqual(1, calls);
}

fn refuse(_: Operation) !void {
    return mlirc.fail("no luck");
}

fn failToFold(_: Operation, _: []const ?mlirc.Attribute, _: []mlirc.ValueOrAttr) !bool {
    return error.NoLuck;
}

test "a dialect has types, attributes, regions and callbacks that fail" {
    const f = try Fixture.init("");
    defer f.deinit();
    try f.context.loadDialect(try mlirc.DialectDef.finish(.{
        .name = "geo",
        .types = &.{.{ .mnemonic = "point", .rule = "Point", .parameters = "rank: I32" }},
        .attributes = &.{.{ .mnemonic = "tag", .rule = "Tag", .parameters = "name: String", .format = "`<` `of` $name `>`" }},
        .ops = &.{
            .{ .mnemonic = "end", .signature = "()", .format = "attr-dict", .traits = &.{.terminator} },
            .{
                .mnemonic = "at",
                .signature = "() -> (point: Point) {tag: Tag} [body: Block]",
                .format = "$tag $body attr-dict `:` qualified(type($point))",
                .terminator = "geo.end",
            },
            .{ .mnemonic = "verify", .signature = "()", .format = "attr-dict", .verify = refuse },
            .{ .mnemonic = "fold", .signature = "() -> (result: i1)", .fold = failToFold },
        },
    }));
    const module = try mlirc.Module.parse(f.context, "%0 = geo.at <of \"a\"> {} : !geo.point<2>", "-");
    defer module.deinit();
    try Fixture.expectNames(module.operation, &.{ "geo.end", "geo.at", "builtin.module" });

    var results: [1]mlirc.ValueOrAttr = undefined;
    try Fixture.expectFails(mlirc.Module.parse(f.context, "geo.verify", "a"), "a:1:1: error: no luck");
    try Fixture.expectFails((try Builder.init(module.body()).build("geo.fold", .{})).fold(&.{}, &results), "NoLuck");
    const faulty: mlirc.DialectDef = .{ .name = "faulty", .ops = &.{.{ .mnemonic = "op", .signature = "(x: Nothing)" }} };
    try Fixture.expectFails(faulty.finish(), "'Nothing'");
}

const widening = struct {
    fn init(context: mlirc.Context) mlirc.Conversion {
        const conversion = mlirc.Conversion.init(context);
        conversion.legal("");
        conversion.legalIf("arith.muli", {}, isWide);
        conversion.convertTypes(widen);
        conversion.materializeSource(truncate);
        conversion.materializeTarget(extend);
        conversion.add("arith.muli", {}, multiply);
        return conversion;
    }

    fn isWide(_: void, op: Operation) bool {
        return (op.result(0) catch return false).typeOf().integerWidth() == 64;
    }

    fn widen(from: Type) !?Type {
        return if (from.integerWidth() == 32) .of(from.context(), i64) else null;
    }

    fn truncate(b: Builder, value: Value, to: Type) !?Value {
        return try arith.trunci(b, to, value, .{});
    }

    fn extend(b: Builder, value: Value, to: Type) !?Value {
        return try arith.extsi(b, to, value, .{});
    }

    fn multiply(_: void, b: Builder, op: Operation, operands: []const Value) !bool {
        try b.replace(op, &.{try arith.muli(b, operands[0], operands[1], .{})});
        return true;
    }
};

test "conversions change types" {
    const f = try Fixture.init(source);
    defer f.deinit();
    const whole = f.module.clone();
    defer whole.deinit();
    const conversions = [_]mlirc.Conversion{ .init(f.context), widening.init(f.context), widening.init(f.context) };
    defer for (conversions) |each| each.deinit();

    conversions[0].legal("func");
    try Fixture.expectFails(conversions[0].apply(f.root, .full), "arith.muli");
    try conversions[1].apply(f.root, .partial);
    try Fixture.expectPrints(f.module, &.{ "arith.extsi %arg0 : i32 to i64", "arith.trunci" });
    conversions[2].convertSignature("func.func");
    conversions[2].convertSignature("func.return");
    try conversions[2].apply(whole.operation, .full);
    try Fixture.expectPrints(whole, &.{"@f(%arg0: i64) -> i64 {\n    %0 = arith.muli %arg0, %arg0 : i64"});
}

test "plugins" {
    const f = try Fixture.init("");
    defer f.deinit();
    try f.context.loadPlugin(std.posix.getenv("MLIRC_TOY_PLUGIN").?);
    const module = try mlirc.Module.parse(f.context, "toy.func @f() { toy.return }", "-");
    defer module.deinit();
    try module.operation.runPipeline("builtin.module(toy.func(toy-shape-inference))");
    try Fixture.expectFails(f.context.loadPlugin("missing.so"), "missing.so");
}

test "compiled code runs" {
    const f = try Fixture.init(source);
    defer f.deinit();
    try Fixture.expectFails(mlirc.ExecutionEngine.init(f.module, 0, &.{}), "func.func");
    try f.root.runPipeline("builtin.module(lower-to-llvm)");
    const engine = try mlirc.ExecutionEngine.init(f.module, 2, &.{"libm.so.6"});
    defer engine.deinit();
    const Square = fn (i32) callconv(.c) i32;
    try std.testing.expectEqual(49, (try engine.lookup(Square, "f"))(7));
    try std.testing.expectError(error.Mlir, engine.lookup(Square, "g"));
}

fn addNothing(_: void, b: Builder, op: Operation) !bool {
    const bare = try b.buildGeneric("arith.addi", .{ .results = .{(try op.result(0)).typeOf()} }, 0);
    try b.replace(op, &.{try bare.result(0)});
    return true;
}

fn destroyContext(_: void, _: Builder, op: Operation) !bool {
    op.context().deinit();
    return false;
}

test "a pattern that leaves invalid IR, or destroys its context, is undone" {
    const f = try Fixture.init(source);
    defer f.deinit();
    inline for (.{ addNothing, destroyContext }, .{ "arith.addi", "is in use" }) |pattern, fault| {
        const patterns = mlirc.Patterns.init(f.context);
        defer patterns.deinit();
        patterns.add("arith.muli", {}, pattern);
        patterns.addCanonicalizations();
        try Fixture.expectFails(patterns.applyGreedily(f.root), fault);
        try Fixture.expectNames(f.root, &.{ "arith.muli", "func.return", "func.func", "builtin.module" });
    }
}

fn foldToArgument(op: Operation, _: []const ?mlirc.Attribute, results: []mlirc.ValueOrAttr) !bool {
    var blocks = (try op.region(0)).blocks();
    results[0] = .{ .value = try blocks.next().?.argument(0) };
    return true;
}

test "a fold cannot give a value of its own region" {
    const f = try Fixture.init("");
    defer f.deinit();
    try f.context.loadDialect(try mlirc.DialectDef.finish(.{ .name = "leaky", .ops = &.{.{
        .mnemonic = "op",
        .signature = "() -> (result: i32) [body: Block]",
        .traits = &.{.no_terminator},
        .fold = foldToArgument,
    }} }));
    const module = try mlirc.Module.parse(f.context, "%0 = \"leaky.op\"() ({ ^bb0(%x: i32): }) : () -> i32", "-");
    defer module.deinit();
    const patterns = mlirc.Patterns.init(f.context);
    defer patterns.deinit();
    try Fixture.expectFails(patterns.applyGreedily(module.operation), "has a fold that gave result #0");
    try module.operation.verify();
}

test "passes assume like MLIR on request" {
    const context = mlirc.Context.init();
    defer context.deinit();
    try std.testing.expect(!context.assumesLikeMlir());
    context.assumeLikeMlir(true);
    try std.testing.expect(context.assumesLikeMlir());
}
