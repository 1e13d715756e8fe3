//! The dialect `calc`, and its lowering to `arith`.

use mlirc::dialect::arith;
use mlirc::*;

pub fn constant<'a>(value: impl Into<Plain<'a>>) -> OpSpec<'a> {
    OpSpec::new("calc.constant").attribute("value", value)
}

pub fn binary<'a>(name: &'a str, lhs: Value<'a>, rhs: Value<'a>) -> OpSpec<'a> {
    OpSpec::new(name).operands(&[lhs]).operands(&[rhs])
}

/// c0 op c1 -> c, and x op identity -> x
fn fold<'a>(
    op: Operation<'a>,
    constants: &[Option<Attribute>],
    apply: fn(i64, i64) -> i64,
    identity: i64,
) -> Result<Option<Vec<ValueOrAttr<'a>>>> {
    Ok(match [0, 1].map(|i| constants[i].and_then(Attribute::as_integer)) {
        [Some(lhs), Some(rhs)] => Some(vec![ValueOrAttr::Attribute(Attribute::new(op.context(), apply(lhs, rhs))?)]),
        [_, Some(rhs)] if rhs == identity => Some(vec![ValueOrAttr::Value(op.operand(0)?)]),
        _ => None,
    })
}

/// x + x -> x * 2
fn double<'a>(b: Builder<'a>, op: Operation<'a>) -> Replacement<'a> {
    let x = op.operand(0)?;
    if x != op.operand(1)? {
        return Ok(None);
    }
    Ok(Some(vec![b.value(binary("calc.mul", x, b.value(constant(2))?))?]))
}

pub fn definition() -> DialectDef {
    let mut calc = DialectDef::new("calc");
    calc.materializer(|b, value, _| b.insert(constant(value)).map(Some));
    calc.add_op(
        "constant",
        "() -> (result: i64) {value: I64}",
        "$value attr-dict",
        Traits::PURE | Traits::CONSTANT_LIKE,
    );
    let (signature, format) = ("(lhs: i64, rhs: i64) -> (result: i64)", "$lhs `,` $rhs attr-dict");
    let traits = Traits::PURE | Traits::COMMUTATIVE;
    calc.add_op("add", signature, format, traits)
        .fold(|op, known| fold(op, known, i64::wrapping_add, 0))
        .pattern(double);
    calc.add_op("mul", signature, format, traits).fold(|op, known| fold(op, known, i64::wrapping_mul, 1));
    calc
}

fn lower(root: OperationMut, _: &PassOptions) -> Result<()> {
    Conversion::new(root.context())
        .illegal("calc")
        .legal("arith")
        .pattern("calc.constant", |b, op, _| Ok(Some(vec![b.value(arith::constant(op.attribute("value").unwrap()))?])))
        .pattern("calc.add", |b, _, operands| Ok(Some(vec![b.value(arith::addi(operands[0], operands[1]))?])))
        .pattern("calc.mul", |b, _, operands| Ok(Some(vec![b.value(arith::muli(operands[0], operands[1]))?])))
        .apply_partial(root)
}

pub fn lowering() -> Result<PassDef> {
    Ok(PassDef::new("calc-to-arith", "Lower calc to arith", "", lower).depends_on(Dialect::builtin("arith")?))
}
