//! Raw declarations of mlirc's C API, which its headers document. The crate `mlirc` is the safe interface.
#![no_std]
#![allow(non_camel_case_types, non_snake_case, non_upper_case_globals, unknown_lints)]
#![allow(unpredictable_function_pointer_comparisons)]

use core::ffi::*;

include!("generated.rs");
