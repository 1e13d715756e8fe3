//! All tests, and that every builder compiles.
const std = @import("std");

test {
    @setEvalBranchQuota(100_000);
    _ = @import("ir.zig");
    _ = @import("extending.zig");
    std.testing.refAllDeclsRecursive(@import("mlirc").dialects);
}
