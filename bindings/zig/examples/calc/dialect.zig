//! The dialect `calc`, and its lowering to `arith`.
const mlirc = @import("mlirc");
const arith = mlirc.dialects.arith;
const Builder = mlirc.Builder;
const Operation = mlirc.Operation;
const Value = mlirc.Value;

pub fn constant(b: Builder, value: anytype) !Value {
    return b.value("calc.constant", .{ .attributes = .{ .value = value } });
}

fn materialize(b: Builder, value: mlirc.Attribute, _: mlirc.Type) !?Operation {
    return (try constant(b, value)).definingOp();
}

fn binary(comptime kind: enum { add, mul }, patterns: []const *const mlirc.OpDef.Pattern) mlirc.OpDef {
    const rules = struct {
        /// c0 op c1 -> c, and x op identity -> x
        fn fold(op: Operation, constants: []const ?mlirc.Attribute, results: []mlirc.ValueOrAttr) !bool {
            const rhs = (constants[1] orelse return false).asInteger() orelse return false;
            if (constants[0]) |known| {
                const lhs = known.asInteger() orelse return false;
                results[0] = .{ .attribute = try .of(op.context(), if (kind == .add) lhs +% rhs else lhs *% rhs) };
                return true;
            }
            results[0] = .{ .value = try op.operand(0) };
            return rhs == if (kind == .add) 0 else 1;
        }
    };
    return .{
        .mnemonic = @tagName(kind),
        .signature = "(lhs: i64, rhs: i64) -> (result: i64)",
        .format = "$lhs `,` $rhs attr-dict",
        .traits = &.{ .pure, .commutative },
        .fold = rules.fold,
        .patterns = patterns,
    };
}

/// x + x -> x * 2
fn double(b: Builder, op: Operation) !bool {
    const x = try op.operand(0);
    if (!x.eql(try op.operand(1))) return false;
    try b.replace(op, &.{try b.value("calc.mul", .{ .operands = .{ x, try constant(b, 2) } })});
    return true;
}

pub const definition: mlirc.DialectDef = .{
    .name = "calc",
    .materialize = materialize,
    .ops = &.{
        .{
            .mnemonic = "constant",
            .signature = "() -> (result: i64) {value: I64}",
            .format = "$value attr-dict",
            .traits = &.{ .pure, .constant_like },
        },
        binary(.add, &.{double}),
        binary(.mul, &.{}),
    },
};

fn lowerOp(_: void, b: Builder, op: Operation, operands: []const Value) !bool {
    const lowered = if (op.attribute("value")) |value|
        arith.constant(b, value, .{})
    else if (op.is("calc.add"))
        arith.addi(b, operands[0], operands[1], .{})
    else
        arith.muli(b, operands[0], operands[1], .{});
    try b.replace(op, &.{try lowered});
    return true;
}

const Options = struct {};

fn lower(root: Operation, _: Options) !void {
    const conversion = mlirc.Conversion.init(root.context());
    defer conversion.deinit();
    conversion.illegal("calc");
    conversion.legal("arith");
    inline for (definition.ops) |op| conversion.add("calc." ++ op.mnemonic, {}, lowerOp);
    try conversion.apply(root, .partial);
}

pub fn lowering() mlirc.PassDef {
    const dependencies = [_]mlirc.Dialect{mlirc.Dialect.builtin("arith").?};
    return .init(.{ .name = "calc-to-arith", .description = "Lower calc to arith", .dependencies = &dependencies }, Options, lower);
}
