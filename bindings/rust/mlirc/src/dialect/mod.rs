//! Typed op builders. Each returns an [`OpSpec`](crate::OpSpec) for a [`Builder`](crate::Builder) to insert.
//!
//! A builder takes the result types that cannot be inferred, the operands, the required attributes and the successors,
//! in that order. [`OpSpec::attribute`](crate::OpSpec::attribute) adds an optional attribute.
#![allow(clippy::too_many_arguments, clippy::needless_lifetimes)]

include!("generated.rs");
