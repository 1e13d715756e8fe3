#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

#[macro_use]
mod ffi;

mod attribute;
mod block;
mod builder;
mod context;
mod conversion;
mod define;
pub mod dialect;
mod error;
mod execution;
mod mapping;
mod module;
mod operation;
mod pass;
mod plugin;
mod rewrite;
mod types;
mod value;

pub use attribute::{Attribute, Element, Plain};
pub use block::{Block, Region};
pub use builder::{Builder, OpSpec};
pub use context::{Context, Location, OwnedContext};
pub use conversion::Conversion;
pub use define::{Dialect, DialectDef, OpDef, Traits};
pub use error::{Error, Result};
pub use execution::ExecutionEngine;
pub use mapping::Mapping;
pub use mlirc_sys as sys;
pub use module::{Module, OperationMut};
pub use operation::{Folded, Operation, ValueOrAttr};
pub use pass::{PassDef, PassManager, PassOptions};
pub use plugin::PluginHost;
pub use rewrite::{Patterns, Replacement};
pub use types::Type;
pub use value::Value;
