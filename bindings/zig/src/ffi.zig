//! What all wrappers share: errors, strings, arrays and callbacks.
const std = @import("std");

pub const c = @cImport(@cInclude("all.h"));

/// `Mlir` is a diagnostic or a misuse.
pub const Error = error{ Mlir, OutOfMemory };

pub const allocator = std.heap.c_allocator;

threadlocal var message_buffer: [4096]u8 = undefined;
threadlocal var message_length: usize = 0;

/// The text of this thread's latest `error.Mlir`, until its next one. Past 4 KiB, it ends in "...".
pub fn lastError() []const u8 {
    return message_buffer[0..message_length];
}

/// Returns `error.Mlir` with this text, as a callback does to say why it fails.
pub fn fail(text: []const u8) error{Mlir} {
    message_length = @min(text.len, message_buffer.len - 1);
    std.mem.copyForwards(u8, &message_buffer, text[0..message_length]);
    if (message_length < text.len) @memcpy(message_buffer[message_length - 3 .. message_length], "...");
    return error.Mlir;
}

fn ResultOf(comptime function: anytype) type {
    return @typeInfo(@TypeOf(function)).@"fn".return_type.?;
}

/// Closes an error scope, and returns its errors.
pub fn endScope() Error!void {
    const errors = c.mlircErrorScopeEnd();
    defer c.mlircErrorsDestroy(errors);
    if (errors.ptr != null) return fail(slice(c.mlircErrorsGetText(errors)));
}

/// Calls a function, and returns the errors that it reports.
pub fn checked(comptime function: anytype, arguments: anytype) Error!ResultOf(function) {
    c.mlircErrorScopeBegin();
    const result = @call(.auto, function, arguments);
    try endScope();
    return result;
}

fn isSuccess(result: anytype) bool {
    return switch (@TypeOf(result)) {
        bool => result,
        c.MlirLogicalResult => result.value != 0,
        else => result.ptr != null,
    };
}

/// The same, for one that also says whether it worked. A host's handler may have taken its errors.
pub fn succeeded(comptime function: anytype, arguments: anytype, failure: []const u8) Error!void {
    if (!isSuccess(try checked(function, arguments))) return fail(failure);
}

/// The same, for one that returns a handle.
pub fn made(comptime T: type, comptime function: anytype, arguments: anytype) Error!T {
    return optional(T, try checked(function, arguments)) orelse fail("the object could not be made");
}

/// The same, for one whose last parameters are a string callback for the reason of its failure.
pub fn explained(comptime function: anytype, arguments: anytype) Error!ResultOf(function) {
    var reason: std.Io.Writer.Allocating = .init(allocator);
    defer reason.deinit();
    var sink: Sink = .{ .writer = &reason.writer };
    const result = try checked(function, arguments ++ .{ Sink.write, &sink });
    return if (isSuccess(result)) result else fail(reason.written());
}

const Sink = struct {
    writer: *std.Io.Writer,
    result: std.Io.Writer.Error!void = {},

    fn write(piece: c.MlirStringRef, data: ?*anyopaque) callconv(.c) void {
        const sink: *Sink = @ptrCast(@alignCast(data));
        sink.result catch return;
        sink.result = sink.writer.writeAll(slice(piece));
    }
};

/// Writes what a function passes to its string callback.
pub fn print(comptime function: anytype, subject: anytype, writer: *std.Io.Writer) std.Io.Writer.Error!void {
    var sink: Sink = .{ .writer = writer };
    function(subject, Sink.write, &sink);
    return sink.result;
}

/// The value of a callback's result; or null, after its error has been reported at `location`.
pub fn guarded(location: c.MlirLocation, result: anytype) ?@typeInfo(@TypeOf(result)).error_union.payload {
    return result catch |err| {
        var copy: [message_buffer.len]u8 = undefined;
        c.mlirEmitError(location, std.fmt.bufPrintZ(&copy, "{s}", .{describe(err)}) catch "a callback failed");
        return null;
    };
}

pub fn describe(err: anyerror) []const u8 {
    return if (err == error.Mlir) lastError() else @errorName(err);
}

/// The state that a callback is given is a pointer, or `{}`.
pub fn eraseState(state: anytype) ?*anyopaque {
    return if (@TypeOf(state) == void) null else @ptrCast(@constCast(state));
}

pub fn restoreState(comptime State: type, data: ?*anyopaque) State {
    return if (State == void) {} else @ptrCast(@alignCast(data));
}

pub fn optional(comptime T: type, raw: @FieldType(T, "raw")) ?T {
    return if (raw.ptr == null) null else .{ .raw = raw };
}

pub fn string(text: []const u8) c.MlirStringRef {
    return .{ .data = text.ptr, .length = text.len };
}

pub fn slice(text: c.MlirStringRef) []const u8 {
    return if (text.length == 0) "" else text.data[0..text.length];
}

pub fn count(items: anytype) isize {
    return @intCast(items.len);
}

/// One that is too large becomes negative, which the library refuses.
pub fn index(position: usize) isize {
    return @bitCast(position);
}

/// A slice of wrappers, as an array of their C handles.
pub fn raws(comptime T: type, items: []const T) [*c]const @FieldType(T, "raw") {
    return @ptrCast(items.ptr);
}

pub fn logical(is_success: bool) c.MlirLogicalResult {
    return .{ .value = @intFromBool(is_success) };
}

/// An iterator over a linked list. The loop may erase the current item.
pub fn Chain(comptime T: type, comptime following: anytype) type {
    return struct {
        upcoming: ?T,

        pub fn next(self: *@This()) ?T {
            const item = self.upcoming orelse return null;
            self.upcoming = optional(T, following(item.raw));
            return item;
        }
    };
}
