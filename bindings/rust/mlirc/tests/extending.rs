//! Passes, patterns, conversions, dialects, plugins and running code.

use mlirc::dialect::arith;
use mlirc::*;

const SOURCE: &str = "func.func @f(%x: i32) -> i32 { %0 = arith.muli %x, %x : i32  return %0 : i32 }";

#[track_caller]
fn assert_fails<T>(result: Result<T>, part: &str) {
    let message = result.err().expect("an error").to_string();
    assert!(message.contains(part), "{message}");
}

#[test]
fn a_pass_has_options_and_erases() -> Result<()> {
    let sweep = |mut root: OperationMut, options: &PassOptions| {
        let names = options.strings("ops")?;
        root.get().set_attribute("rs.mark", options.integer("mark")?)?;
        let is_dry = options.flag("dry")?;
        root.erase_if(|op| !is_dry && names.iter().any(|name| *name == op.name()))
    };
    PassDef::new("sweep", "", "", sweep).strings("ops", "").integer("mark", 1, "").flag("dry", false, "").register()?;
    assert_fails(PassDef::new("sweep", "", "", sweep).register(), "sweep");

    let context = Context::create();
    let mut module = Module::parse(&context, SOURCE, "-")?;
    assert_fails(PassManager::parse(&context, "any(sweep{ops=arith.muli})")?.run(&mut module), "used");
    let mut passes = PassManager::parse(&context, "builtin.module()")?;
    assert_fails(passes.add("nonsense"), "nonsense");
    passes.add("sweep{ops=func.func mark=7}")?;
    passes.run(&mut module)?;
    assert!(passes.to_string().contains("mark=7"));
    assert_eq!(module.to_string(), "module attributes {rs.mark = 7 : i64} {\n}\n");
    Ok(())
}

#[test]
fn patterns_borrow_and_are_dropped() -> Result<()> {
    let (context, calls) = (Context::create(), std::rc::Rc::new(std::cell::Cell::new(0)));
    let (mut module, counter) = (Module::parse(&context, SOURCE, "-")?, calls.clone());
    let patterns = Patterns::new(&context).add("arith.muli", move |b, op| {
        counter.set(counter.get() + 1);
        Ok(Some(vec![b.value(arith::subi(op.operand(0)?, op.operand(1)?))?]))
    });
    patterns.add_canonicalizations().apply_greedily(&mut module)?;
    assert!(module.to_string().contains("return %c0_i32"));
    assert_eq!((calls.get(), std::rc::Rc::strong_count(&calls)), (1, 1));
    Ok(())
}

#[test]
fn a_panic_or_error_in_a_callback_is_a_failure() -> Result<()> {
    let mut bad = DialectDef::new("bad");
    bad.add_op("verify", "()", "attr-dict", Traits::NONE).verifier(|_| Err(Error::new("no luck")));
    bad.add_op("fold", "() -> (result: i1)", "attr-dict", Traits::NONE).fold(|_, _| panic!("no luck"));
    PassDef::new("panic", "", "", |_, _| panic!("no {}", String::from("luck"))).register()?;
    let context = Context::create();
    context.load_dialect(bad.finish()?)?;

    assert_fails(Module::parse(&context, "bad.verify", "a"), "a:1:1: error: no luck");
    let mut module = Module::parse(&context, SOURCE, "-")?;
    assert_fails(Builder::new(module.body()).insert(OpSpec::new("bad.fold"))?.fold(&[]), "panicked: no luck");
    assert_fails(PassManager::parse(&context, "any(panic)")?.run(&mut module), "panicked: no luck");
    assert_fails(
        Patterns::new(&context).add("arith.muli", |_, _| panic!("no luck")).apply_greedily(&mut module),
        "no luck",
    );
    module.operation().verify()
}

#[test]
fn a_dialect_has_types_attributes_and_regions() -> Result<()> {
    let mut geo = DialectDef::new("geo");
    geo.add_type("point", "Point", "rank: I32", None);
    geo.add_attribute("tag", "Tag", "name: String", Some("`<` `of` $name `>`"));
    geo.add_op("end", "()", "attr-dict", Traits::TERMINATOR);
    let format = "$tag $body attr-dict `:` qualified(type($point))";
    geo.add_op("at", "() -> (point: Point) {tag: Tag} [body: Block]", format, Traits::NONE).terminator("geo.end");
    let context = Context::create();
    context.load_dialect(geo.finish()?)?;
    let module = Module::parse(&context, "%0 = geo.at <of \"a\"> {} : !geo.point<2>", "-")?;
    assert!(module.operation().walk().map(Operation::name).eq(["builtin.module", "geo.at", "geo.end"]));

    let mut faulty = DialectDef::new("faulty");
    faulty.add_op("op", "(x: Nothing)", "", Traits::NONE);
    assert_fails(faulty.finish(), "'Nothing'");
    Ok(())
}

fn widening(context: &Context) -> Conversion<'_> {
    Conversion::new(context)
        .types(|from| (from.integer_width() == Some(32)).then(|| Type::integer(from.context(), 64)))
        .legal("")
        .legal_if("arith.muli", |op| op.results().all(|result| result.ty().integer_width() == Some(64)))
        .pattern("arith.muli", |b, _, operands| Ok(Some(vec![b.value(arith::muli(operands[0], operands[1]))?])))
}

#[test]
fn conversions_change_types() -> Result<()> {
    let context = Context::create();
    let mut module = Module::parse(&context, SOURCE, "-")?;
    let (mut whole, before) = (module.clone(), module.to_string());
    assert_fails(Conversion::new(&context).legal("func").apply_full(&mut module), "arith.muli");
    assert_eq!(module.to_string(), before);

    widening(&context)
        .source_materialization(|b, value, to| b.value(arith::trunci(to, value)).map(Some))
        .target_materialization(|b, value, to| b.value(arith::extsi(to, value)).map(Some))
        .apply_partial(&mut module)?;
    assert!(["arith.extsi %arg0 : i32 to i64", "arith.trunci"].iter().all(|line| module.to_string().contains(line)));

    widening(&context).signature("func.func").signature("func.return").apply_full(&mut whole)?;
    assert_eq!(whole.to_string(), before.replace("i32", "i64"));
    Ok(())
}

#[test]
fn plugins() -> Result<()> {
    let context = Context::create();
    unsafe { context.load_plugin(std::env::var("MLIRC_TOY_PLUGIN").expect("the path of toy-plugin.so")) }?;
    let mut module = Module::parse(&context, "toy.func @f() { toy.return }", "-")?;
    PassManager::parse(&context, "builtin.module(toy.func(toy-shape-inference))")?.run(&mut module)?;
    assert_fails(unsafe { context.load_plugin("missing.so") }, "missing.so");
    Ok(())
}

#[test]
fn compiled_code_runs() -> Result<()> {
    let context = Context::create();
    let mut module = Module::parse(&context, SOURCE, "-")?;
    assert_fails(unsafe { ExecutionEngine::new(&module, 0, &[]) }, "func.func");
    PassManager::parse(&context, "builtin.module(lower-to-llvm)")?.run(&mut module)?;
    let (engine, mut x, mut square) = (unsafe { ExecutionEngine::new(&module, 2, &[]) }?, 7i32, 0i32);
    drop(module);
    drop(context);
    unsafe { engine.invoke("f", &mut [(&raw mut x).cast(), (&raw mut square).cast()]) }?;
    assert_eq!(square, 49);
    assert!(engine.lookup("f").is_some() && engine.lookup("g").is_none());
    assert_fails(unsafe { engine.invoke("g", &mut []) }, "'g'");
    Ok(())
}

#[test]
fn a_pattern_that_leaves_invalid_ir_is_undone() -> Result<()> {
    fn spoil<'a>(b: Builder<'a>, op: Operation<'a>, name: &'static str, regions: usize) -> Replacement<'a> {
        let spec = OpSpec::new(name).results(&[op.result(0)?.ty()]);
        Ok(Some(b.insert_generic(spec, regions)?.results().collect()))
    }
    let context = Context::create();
    let mut module = Module::parse(&context, SOURCE, "-")?;
    let before = module.to_string();
    for (name, regions) in [("arith.addi", 0), ("scf.if", 2)] {
        let patterns = Patterns::new(&context).add("arith.muli", move |b, op| spoil(b, op, name, regions));
        assert_fails(patterns.add_canonicalizations().apply_greedily(&mut module), name);
        assert_eq!(module.to_string(), before);

        let conversion = Conversion::new(&context).legal("").illegal("arith.muli");
        let conversion = conversion.pattern("arith.muli", move |b, op, _| spoil(b, op, name, regions));
        assert_fails(conversion.apply_partial(&mut module), name);
        assert_eq!(module.to_string(), before);
    }
    Ok(())
}

#[test]
fn a_fold_cannot_give_a_value_of_its_own_region() -> Result<()> {
    let mut leaky = DialectDef::new("leaky");
    leaky.add_op("op", "() -> (result: i32) [body: Block]", "", Traits::NO_TERMINATOR).fold(|op, _| {
        let body = op.region(0)?.blocks().next().expect("a block");
        Ok(Some(vec![ValueOrAttr::Value(body.argument(0)?)]))
    });
    let context = Context::create();
    context.load_dialect(leaky.finish()?)?;
    let mut module = Module::parse(&context, r#"%0 = "leaky.op"() ({ ^bb0(%x: i32): }) : () -> i32"#, "-")?;
    assert_fails(Patterns::new(&context).apply_greedily(&mut module), "has a fold that gave result #0");
    module.operation().verify()
}

#[test]
fn passes_assume_like_mlir_on_request() {
    let context = Context::create();
    assert!(!context.assumes_like_mlir());
    context.assume_like_mlir(true);
    assert!(context.assumes_like_mlir());
}
