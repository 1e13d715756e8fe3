//! Parsing, printing, building, walking, folding and cloning.

use mlirc::dialect::{arith, cf, func, linalg, scf};
use mlirc::*;

const SOURCE: &str = "func.func @f(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %four = arith.addi %two, %two : i32
  %product = arith.muli %x, %four : i32
  return %product : i32
}";

fn find<'a>(module: &'a Module, name: &str) -> Operation<'a> {
    module.operation().walk().find(|op| op.name() == name).unwrap()
}

#[track_caller]
fn assert_fails<T: std::fmt::Debug>(result: Result<T>, part: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(part), "{message}");
}

#[test]
fn text_and_bytecode_round_trip() -> Result<()> {
    let context = Context::create();
    let module = Module::parse(&context, SOURCE, "-")?;
    assert!(module.to_string().contains("%0 = arith.addi %c2_i32, %c2_i32 : i32"));
    assert_eq!(Module::parse(&context, module.operation().to_bytecode()?, "-")?.to_string(), module.to_string());
    let names: Vec<_> = module.operation().walk().map(Operation::name).collect();
    assert_eq!(names.join(" "), "builtin.module func.func arith.constant arith.addi arith.muli func.return");
    Ok(())
}

#[test]
fn diagnostics_and_misuses_are_errors() -> Result<()> {
    let (context, other) = (Context::create(), Context::create());
    assert_fails(Module::parse(&context, "\nfunc.func 3", "a.mlir"), "a.mlir:2:");
    let module = Module::parse(&context, SOURCE, "-")?;
    let two = find(&module, "arith.constant");
    assert_fails(two.operand(1), "mlirOperationGetOperand: 'pos' is 1");
    assert_fails(two.set_attribute("a", Type::index(&other)), "another context");
    assert!(two.remove_attribute("value"));
    assert_fails(module.operation().verify(), "'value'");
    Ok(())
}

#[test]
fn types_and_attributes() -> Result<()> {
    let context = Context::create();
    let tensor = Type::tensor(&[None, Some(3)], Type::f32(&context))?;
    assert_eq!(tensor, Type::parse(&context, "tensor<?x3xf32>")?);
    assert_eq!((tensor.shape(), tensor.element()), (Some(vec![None, Some(3)]), Some(Type::f32(&context))));
    assert_eq!(Type::function(&context, &[tensor], &[])?.signature(), Some((vec![tensor], vec![])));
    assert_fails(Type::vector(&[-1], Type::f32(&context)), "error");

    let list = Attribute::new(&context, &["a", "é"][..])?;
    assert_eq!(list.items().unwrap().filter_map(Attribute::as_str).collect::<String>(), "aé");
    assert_eq!(Attribute::integer(Type::integer(&context, 8), 255)?.as_integer(), Some(-1));
    assert_eq!((list.as_integer(), list.class_name()), (None, "builtin.array"));

    let vector = Type::vector(&[2], Type::integer(&context, 16))?;
    for (given, held) in [(&[1i16, -2][..], [1, -2]), (&[7], [7, 7])] {
        assert!(Attribute::dense(vector, given)?.elements::<i16>().unwrap().eq(held));
    }
    assert_fails(Attribute::dense(vector, &[1.0f32]), "does not hold f32");
    Ok(())
}

#[test]
fn typed_builders() -> Result<()> {
    let context = Context::create();
    let (index, place) = (Type::index(&context), Location::file(&context, "a.rs", 1, 2));
    let module = Module::new(Location::unknown(&context));
    let b = Builder::new(module.body()).located(place);
    let body = b.insert(func::func("f", Type::function(&context, &[index], &[])?))?.region(0)?;
    let (entry, last) = (body.append_block(&[index], place)?, body.append_block(&[], place)?);
    let b = b.at_end(entry);
    let one = b.value(arith::constant(Attribute::integer(index, 1)?))?;
    let repeat = b.insert(scf::r#for(&[], one, entry.argument(0)?, one, &[]))?;
    b.insert(cf::cond_br(b.value(arith::cmpi(one, one, "slt"))?, &[], &[], last, last))?;
    b.at_end(last).insert(func::r#return(&[]))?;
    b.before(find(&module, "scf.yield"))?.insert(arith::addi(one, one).attribute("overflowFlags", "nsw"))?;

    module.operation().verify()?;
    assert_eq!((repeat.location(), one.users().count()), (place, 6));
    assert!(["arith.cmpi slt", "overflow<nsw>", "^bb1, ^bb1"].iter().all(|line| module.to_string().contains(line)));
    assert_fails(b.insert(arith::addf(one, one)), "'arith.addf' op");
    Ok(())
}

#[test]
fn folding() -> Result<()> {
    let context = Context::create();
    let module = Module::parse(&context, SOURCE, "-")?;
    let (product, number) =
        (find(&module, "arith.muli"), |value| Attribute::integer(Type::integer(&context, 32), value));
    assert_eq!(find(&module, "arith.addi").fold(&[])?, Folded::To(vec![ValueOrAttr::Attribute(number(4)?)]));
    assert_eq!(product.fold(&[])?, Folded::No);
    assert_eq!(product.fold(&[None, Some(number(1)?)])?, Folded::To(vec![ValueOrAttr::Value(product.operand(0)?)]));
    Ok(())
}

#[test]
fn cloning_keeps_modules_apart() -> Result<()> {
    let context = Context::create();
    let module = Module::parse(&context, SOURCE, "-")?;
    let other = Module::new(Location::unknown(&context));
    let (sum, product) = (find(&module, "arith.addi"), find(&module, "arith.muli"));
    let (x, mut mapping) = (product.operand(0)?, Mapping::new());
    mapping.map_value(sum.operand(0)?, x)?;
    let copy = Builder::new(module.body()).before(product)?.insert_clone(sum, &mut mapping)?;
    assert!(copy.operands().eq([x, x]) && mapping.value(sum.result(0)?) == Some(copy.result(0)?));

    let (b, mut mapping) = (Builder::new(other.body()), Mapping::new());
    assert_fails(b.insert_clone(sum, &mut mapping), "another module");
    assert_fails(b.insert(arith::addi(x, x)), "another module");
    b.insert_clone(find(&module, "func.func"), &mut mapping)?;
    assert_eq!(other.to_string(), module.clone().to_string());
    assert_fails(product.set_operand(0, mapping.value(x).unwrap()), "another module");
    assert_fails(x.replace_all_uses_with(mapping.value(x).unwrap()), "another module");
    Ok(())
}

#[test]
fn linalg_regions() -> Result<()> {
    let context = Context::create();
    let module = Module::parse(&context, "%0 = tensor.empty() : tensor<2x2xf32>", "-")?;
    let (b, a) = (Builder::new(module.body()), find(&module, "tensor.empty").result(0)?);
    let matmul = linalg::matmul(&[a.ty()], &[a, a], &[a]);
    let sizes = Attribute::parse(&context, "array<i32: 2, 1>")?;
    let bare = b.insert_generic(matmul.clone().attribute("operandSegmentSizes", sizes), 1)?;
    assert_eq!(bare.walk().count(), 1);
    bare.fill_linalg_region()?;
    for op in [bare, b.insert(matmul)?] {
        assert!(op.walk().skip(1).map(Operation::name).eq(["arith.mulf", "arith.addf", "linalg.yield"]));
    }
    Ok(())
}
