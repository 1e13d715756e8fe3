//! Patterns, and the greedy driver.
const ffi = @import("ffi.zig");
const mlirc = @import("mlirc.zig");
const c = ffi.c;

/// A set of patterns.
pub const Patterns = struct {
    raw: c.MlirRewritePatternSet,
    context: mlirc.Context,

    /// An empty set.
    pub fn init(context: mlirc.Context) Patterns {
        return .{ .raw = c.mlirRewritePatternSetCreate(context.raw), .context = context };
    }

    /// Frees it.
    pub fn deinit(self: Patterns) void {
        c.mlirRewritePatternSetDestroy(self.raw);
    }

    /// Adds a pattern for the operations of this name. It gets `state`, which is a pointer or `{}`. It rewrites through
    /// the builder, which inserts before the operation, and returns true; or it changes nothing.
    pub fn add(
        self: Patterns,
        name: []const u8,
        state: anytype,
        comptime pattern: fn (@TypeOf(state), mlirc.Builder, mlirc.Operation) anyerror!bool,
    ) void {
        const State = @TypeOf(state);
        const callbacks: c.MlirRewritePatternCallbacks = .{ .matchAndRewrite = struct {
            fn call(_: c.MlirRewritePattern, op: c.MlirOperation, rewriter: c.MlirPatternRewriter, data: ?*anyopaque) callconv(.c) c.MlirLogicalResult {
                const b = mlirc.Builder.fromRewriter(c.mlirPatternRewriterAsBase(rewriter), c.mlirOperationGetLocation(op));
                return ffi.logical(ffi.guarded(b.location.raw, pattern(ffi.restoreState(State, data), b, .{ .raw = op })) orelse false);
            }
        }.call };
        const created = c.mlirOpRewritePatternCreate(ffi.string(name), 1, self.context.raw, callbacks, ffi.eraseState(state), 0, null);
        c.mlirRewritePatternSetAdd(self.raw, created);
    }

    /// Adds the canonicalization patterns of the dialects that are loaded.
    pub fn addCanonicalizations(self: Patterns) void {
        c.mlircRewritePatternSetAddCanonicalizations(self.raw);
    }

    /// Folds, rewrites and erases dead operations inside `root` until nothing changes. The set is empty afterwards.
    pub fn applyGreedily(self: Patterns, root: mlirc.Operation) ffi.Error!void {
        const frozen = c.mlirFreezeRewritePattern(self.raw);
        defer c.mlirFrozenRewritePatternSetDestroy(frozen);
        const config = c.mlirGreedyRewriteDriverConfigCreate();
        defer c.mlirGreedyRewriteDriverConfigDestroy(config);
        return ffi.succeeded(c.mlirApplyPatternsAndFoldGreedilyWithOp, .{ root.raw, frozen, config }, "the rewrites did not converge");
    }
};
