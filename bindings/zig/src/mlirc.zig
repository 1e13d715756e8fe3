//! MLIR for Zig, on the mlirc library.
//!
//! Its types are small handles. What `init` or `parse` returns needs `deinit`, a module before its context. A handle must
//! not be used after that, or after a pass has erased its object.
//!
//! A diagnostic or a misuse is `error.Mlir`, and `lastError` has its text. So is the error that a callback returns, for
//! the call that led there.

/// The whole C API. Each handle here has its C handle in the field `raw`.
pub const c = @import("ffi.zig").c;
pub const Error = @import("ffi.zig").Error;
pub const fail = @import("ffi.zig").fail;
pub const lastError = @import("ffi.zig").lastError;

pub const Attribute = @import("attribute.zig").Attribute;
pub const Block = @import("block.zig").Block;
pub const Builder = @import("builder.zig").Builder;
pub const Context = @import("context.zig").Context;
pub const Conversion = @import("conversion.zig").Conversion;
pub const Dialect = @import("define.zig").Dialect;
pub const DialectDef = @import("define.zig").DialectDef;
pub const ExecutionEngine = @import("execution.zig").ExecutionEngine;
pub const Folded = @import("operation.zig").Folded;
pub const Location = @import("context.zig").Location;
pub const Mapping = @import("builder.zig").Mapping;
pub const Module = @import("operation.zig").Module;
pub const OpDef = @import("define.zig").OpDef;
pub const Operation = @import("operation.zig").Operation;
pub const PassDef = @import("pass.zig").PassDef;
pub const PassManager = @import("pass.zig").PassManager;
pub const Patterns = @import("rewrite.zig").Patterns;
pub const PluginHost = @import("plugin.zig").PluginHost;
pub const Region = @import("block.zig").Region;
pub const TermDef = @import("define.zig").TermDef;
pub const Trait = @import("define.zig").Trait;
pub const Type = @import("type.zig").Type;
pub const Value = @import("block.zig").Value;
pub const ValueOrAttr = @import("operation.zig").ValueOrAttr;
pub const exportPlugin = @import("plugin.zig").exportPlugin;

/// A builder for each op. It takes a `Builder`, the result types that cannot be inferred, the operands, the required
/// attributes, the successors, and a struct of the optional attributes. It returns the result if the operation always has
/// exactly one and no regions, and otherwise the operation.
pub const dialects = @import("dialects.zig");
