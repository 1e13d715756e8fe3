//! A compiler for sums and products of integers and `x`. Usage: calc EXPRESSION X

mod dialect;

use dialect::{binary, constant};
use mlirc::dialect::func;
use mlirc::*;

struct Parser<'a> {
    rest: &'a str,
    builder: Builder<'a>,
    x: Value<'a>,
}

impl<'a> Parser<'a> {
    fn accept(&mut self, token: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).inspect(|rest| self.rest = rest).is_some()
    }

    /// sum ::= product (`+` product)*
    fn sum(&mut self) -> Result<Value<'a>> {
        let mut value = self.product()?;
        while self.accept('+') {
            value = self.builder.value(binary("calc.add", value, self.product()?))?;
        }
        Ok(value)
    }

    /// product ::= factor (`*` factor)*
    fn product(&mut self) -> Result<Value<'a>> {
        let mut value = self.factor()?;
        while self.accept('*') {
            value = self.builder.value(binary("calc.mul", value, self.factor()?))?;
        }
        Ok(value)
    }

    /// factor ::= `x` | `(` sum `)` | integer
    fn factor(&mut self) -> Result<Value<'a>> {
        if self.accept('x') {
            return Ok(self.x);
        }
        if self.accept('(') {
            let value = self.sum()?;
            return self.accept(')').then_some(value).ok_or(Error::new("syntax error"));
        }
        let digits;
        (digits, self.rest) =
            self.rest.split_at(self.rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(self.rest.len()));
        self.builder.value(constant(digits.parse::<i64>().map_err(|_| Error::new("syntax error"))?))
    }
}

fn parse<'c>(context: &'c Context, source: &str) -> Result<Module<'c>> {
    let (module, int) = (Module::new(Location::unknown(context)), Type::integer(context, 64));
    let builder = Builder::new(module.body());
    let function = builder.insert(func::func("calc", Type::function(context, &[int], &[int])?))?;
    let body = function.region(0)?.append_block(&[int], builder.location())?;
    let mut parser = Parser { rest: source, builder: builder.at_end(body), x: body.argument(0)? };
    parser.builder.insert(func::r#return(&[parser.sum()?]))?;
    parser.rest.is_empty().then_some(module).ok_or(Error::new("syntax error"))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, source, x] = &std::env::args().collect::<Vec<_>>()[..] else { Err("usage: calc EXPRESSION X")? };
    let context = Context::create();
    context.load_dialect(dialect::definition().finish()?)?;
    dialect::lowering()?.register()?;

    let mut module = parse(&context, source)?;
    println!("// parsed\n{module}");
    for pass in ["canonicalize", "calc-to-arith"] {
        PassManager::parse(&context, &format!("builtin.module({pass})"))?.run(&mut module)?;
        println!("// {pass}\n{module}");
    }

    PassManager::parse(&context, "builtin.module(lower-to-llvm)")?.run(&mut module)?;
    let (mut x, mut result) = (x.parse::<i64>()?, 0i64);
    // The function takes and returns an i64, and only computes.
    unsafe {
        ExecutionEngine::new(&module, 2, &[])?.invoke("calc", &mut [(&raw mut x).cast(), (&raw mut result).cast()])?
    };
    println!("calc({x}) = {result}");
    Ok(())
}
