//! Parsing, printing, building, walking, folding and cloning.
const std = @import("std");
const mlirc = @import("mlirc");
const Fixture = @import("fixture.zig");
const Attribute = mlirc.Attribute;
const Type = mlirc.Type;
const arith = mlirc.dialects.arith;
const expect = std.testing.expect;
const expectEqual = std.testing.expectEqual;

const source =
    \\func.func @f(%x: i32) -> i32 {
    \\  %two = arith.constant 2 : i32
    \\  %four = arith.addi %two, %two : i32
    \\  %product = arith.muli %x, %four : i32
    \\  return %product : i32
    \\}
;

test "text and bytecode round trip" {
    const f = try Fixture.init(source);
    defer f.deinit();
    var bytecode: std.Io.Writer.Allocating = .init(std.testing.allocator);
    defer bytecode.deinit();
    try f.root.writeBytecode(&bytecode.writer);
    const copy = try Fixture.init(bytecode.written());
    defer copy.deinit();
    try Fixture.expectPrints(copy.module, &.{"%0 = arith.addi %c2_i32, %c2_i32 : i32"});
    try Fixture.expectNames(copy.root, &.{ "arith.constant", "arith.addi", "arith.muli", "func.return", "func.func", "builtin.module" });

    var small: [8]u8 = undefined;
    try std.testing.expectError(error.NoSpaceLeft, std.fmt.bufPrint(&small, "{f}", .{f.module}));
}

test "diagnostics and misuses are errors" {
    const f = try Fixture.init(source);
    defer f.deinit();
    try Fixture.expectFails(mlirc.Module.parse(f.context, "\nfunc.func 3", "a.mlir"), "a.mlir:2:");
    try Fixture.expectFails(mlirc.Module.parse(f.context, "?", "a" ** 5000), "aaa...");
    const two = try f.find("arith.constant");
    try Fixture.expectFails(two.operand(1), "mlirOperationGetOperand: 'pos' is 1");
    try Fixture.expectFails(two.erase(), "used");
    try expect(two.removeAttribute("value"));
    try Fixture.expectFails(f.root.verify(), "'value'");
}

test "types and attributes" {
    const context = mlirc.Context.init();
    defer context.deinit();
    const tensor = try Type.tensor(&.{ Type.dynamic, 3 }, .of(context, f32));
    try expect(tensor.eql(try .parse(context, "tensor<?x3xf32>")) and tensor.rank() == 2 and try tensor.size(1) == 3);
    try Fixture.expectPrints(try Type.memref(&.{2}, .of(context, bool)), &.{"memref<2xi1>"});

    const list = try Attribute.of(context, &[_][]const u8{ "a", "b" });
    try expect(list.eql(try .parse(context, "[\"a\", \"b\"]")) and list.itemCount() == 2 and list.asInteger() == null);
    try std.testing.expectEqualStrings("b", (try list.item(1)).asString().?);
    try expectEqual(1.5, (try Attribute.of(context, 1.5)).asFloat());
    try expectEqual(true, (try Attribute.of(context, true)).asBool());
    try expectEqual(tensor, (try Attribute.of(context, tensor)).asType());

    const vector = try Type.vector(&.{2}, .of(context, i16));
    try expectEqual(-2, (try Attribute.dense(i16, vector, &.{ 1, -2 })).elements(i16).?[1]);
    try Fixture.expectFails(Attribute.dense(f32, vector, &.{1}), "does not hold f32");
}

test "typed builders" {
    const f = try Fixture.init("");
    defer f.deinit();
    const index = Type.index(f.context);
    var b = mlirc.Builder.init(f.module.body());
    b.location = .file(f.context, "a.zig", 1, 2);
    const function = try mlirc.dialects.func.func(b, "f", try .function(f.context, &.{index}, &.{}), .{ .sym_visibility = "private" });
    const body = try function.region(0);
    const entry, const last = .{ try body.appendBlock(&.{index}, b.location), try body.appendBlock(&.{}, b.location) };
    b = b.atEnd(entry);
    const one = try arith.constant(b, try .integer(index, 1), .{});
    const loop = try mlirc.dialects.scf.@"for"(b, &.{}, one, try entry.argument(0), one, &.{}, .{});
    _ = try mlirc.dialects.cf.condBr(b, try arith.cmpi(b, one, one, "slt", .{}), &.{}, &.{}, last, last, .{});
    _ = try mlirc.dialects.func.@"return"(b.atEnd(last), &.{}, .{});
    _ = try arith.addi(b.before(try f.find("scf.yield")), one, one, .{ .overflowFlags = "nsw" });

    try f.root.verify();
    var ops, var users = .{ entry.operations(), one.users() };
    try expect(ops.next().?.is("arith.constant") and ops.next().?.is("scf.for") and users.next().?.is("arith.addi"));
    try Fixture.expectPrints(loop.location(), &.{"\"a.zig\":1:2"});
    try Fixture.expectPrints(f.module, &.{ "func.func private @f", "arith.cmpi slt", "overflow<nsw>", "^bb1, ^bb1" });
    try Fixture.expectFails(arith.addf(b, one, one, .{}), "'arith.addf' op");
}

test "folding" {
    const f = try Fixture.init(source);
    defer f.deinit();
    const product = try f.find("arith.muli");
    var results: [1]mlirc.ValueOrAttr = undefined;
    try expectEqual(.replaced, (try f.find("arith.addi")).fold(&.{}, &results));
    try expectEqual(4, results[0].attribute.asInteger());
    try expectEqual(.no, product.fold(&.{}, &results));
    try expectEqual(.replaced, product.fold(&.{ null, try .integer(.of(f.context, i32), 1) }, &results));
    try expectEqual(try product.operand(0), results[0].value);
}

test "cloning" {
    const f = try Fixture.init(source);
    defer f.deinit();
    const mapping = mlirc.Mapping.init();
    defer mapping.deinit();
    const sum, const product = .{ try f.find("arith.addi"), try f.find("arith.muli") };
    try mapping.map(try sum.operand(0), try product.operand(0));
    const copy = try mlirc.Builder.init(f.module.body()).before(product).clone(sum, mapping);
    try Fixture.expectPrints(copy, &.{"arith.addi %arg0, %arg0"});
    try expectEqual(try copy.result(0), mapping.lookup(try sum.result(0)));
    try expectEqual(null, mapping.lookup(product));
}

test "linalg regions" {
    const f = try Fixture.init("%0 = tensor.empty() : tensor<2x2xf32>");
    defer f.deinit();
    const b, const a = .{ mlirc.Builder.init(f.module.body()), try (try f.find("tensor.empty")).result(0) };
    const sizes = try Attribute.parse(f.context, "array<i32: 2, 1>");
    const spec = .{ .operands = .{ a, a, a }, .results = .{a.typeOf()}, .attributes = .{ .operandSegmentSizes = sizes } };
    const bare = try b.buildGeneric("linalg.matmul", spec, 1);
    try Fixture.expectNames(bare, &.{"linalg.matmul"});
    try bare.fillLinalgRegion();
    for ([_]mlirc.Operation{ bare, try mlirc.dialects.linalg.matmul(b, &.{a.typeOf()}, &.{ a, a }, &.{a}, .{}) }) |op| {
        try Fixture.expectNames(op, &.{ "arith.mulf", "arith.addf", "linalg.yield", "linalg.matmul" });
    }
}
