//! Builds and canonicalizes a function with melior, and checks which libraries did that.

use melior::dialect::{DialectRegistry, arith, func};
use melior::ir::attribute::{IntegerAttribute, StringAttribute, TypeAttribute};
use melior::ir::r#type::{FunctionType, IntegerType};
use melior::ir::{Block, BlockLike, Location, Module, Region, RegionLike, Type};
use melior::pass::{PassManager, transform};
use melior::{Context, utility};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (registry, context) = (DialectRegistry::new(), Context::new());
    utility::register_all_dialects(&registry);
    context.append_dialect_registry(&registry);
    context.load_all_available_dialects();

    let (place, int): (_, Type) = (Location::unknown(&context), IntegerType::new(&context, 32).into());
    let (body, block) = (Region::new(), Block::new(&[]));
    let half = block.append_operation(arith::constant(&context, IntegerAttribute::new(int, 21).into(), place));
    let sum = block.append_operation(arith::addi(half.result(0)?.into(), half.result(0)?.into(), place));
    block.append_operation(func::r#return(&[sum.result(0)?.into()], place));
    body.append_block(block);
    let signature = TypeAttribute::new(FunctionType::new(&context, &[], &[int]).into());
    let mut module = Module::new(place);
    let name = StringAttribute::new(&context, "answer");
    module.body().append_operation(func::func(&context, name, signature, body, &[], place));

    let passes = PassManager::new(&context);
    passes.add_pass(transform::create_canonicalizer());
    passes.run(&mut module)?;

    let loaded = std::fs::read_to_string("/proc/self/maps")?;
    assert!(loaded.contains("libmlirc.so.1") && !loaded.contains("libMLIR") && !loaded.contains("libLLVM"), "{loaded}");
    println!("{}", module.as_operation());
    Ok(())
}
