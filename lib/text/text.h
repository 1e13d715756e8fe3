// Reading and printing whole pieces of IR.
#pragma once

#include "ir/context/context.h"
#include "ir/op.h"

// For context_create.
extern const TextHooks text_hooks;

typedef struct ParseOptions {
  Str name;                          // of the file, for locations
  uint32_t first_line, first_column; // where the source starts if it is a piece of a file; else 0
  bool wraps; // puts the ops in a new module unless they are one module; else there must be just one op
  bool verifies;
} ParseOptions;

// These report an error and return NULL on failure. The op is detached.
Op *text_parse(Context *context, Str source, ParseOptions options);
Type *text_parse_type(Context *context, Str source);
Attr *text_parse_attr(Context *context, Str source);

// Lets pieces of text that are printed and parsed apart share their distinct attributes.
typedef struct DistinctNames {
  uint64_t (*id_of)(Attr *distinct, void *user);
  Attr *(*known)(uint64_t id, void *user); // NULL for an identifier that is the piece's own
  void *user;
} DistinctNames;

void *text_parse_piece(Context *context, Str source, bool is_type, const DistinctNames *names);
void text_print_piece(Buffer *out, const void *term, const DistinctNames *names);

// The end of reading any source, whose ops are in `module`: returns the op that it stands for, and erases the rest.
Op *source_finish(Op *module, bool was_read, ParseOptions options, Attrs external_resources);

typedef struct PrintFlags {
  int64_t elide_elements_over;  // a count of elements; negative for never
  int64_t hex_elements_over;    // likewise
  int64_t elide_resources_over; // a count of characters; negative for never
  bool debug_info, pretty_debug_info;
  bool generic, local_scope, assume_verified, skip_regions;
  bool unique_ids, value_users, name_loc_as_prefix;
} PrintFlags;

#define PRINT_DEFAULTS ((PrintFlags){.elide_elements_over = -1, .hex_elements_over = 100, .elide_resources_over = -1})

// The names of the values and blocks under an op, for printing several pieces of it. It holds while the IR is
// unchanged.
typedef struct PrinterState PrinterState;
// Covers the outermost op around `op` or, with `local_scope`, the nearest isolated one. If that is not valid, the
// state prints the generic form.
PrinterState *printer_state_create(Op *op, PrintFlags flags);
// A state that has no names.
PrinterState *printer_state_create_empty(Context *context, PrintFlags flags);
// Whether `op` is among those that the state has checked and named, and so may be printed with it.
bool printer_state_covers(const PrinterState *state, const Op *op);
void printer_state_destroy(PrinterState *state);

// An op without a parent is printed as a file is, with aliases, resources and a last line end, unless `local_scope`.
void text_print_op(Buffer *out, Op *op, PrintFlags flags);
void text_print_op_with_state(Buffer *out, Op *op, PrinterState *state);
void text_print_block(Buffer *out, Block *block);
// The op that defines it, or a description of the block argument.
void text_print_value(Buffer *out, Value *value);
void text_print_operand(Buffer *out, Value *value, PrinterState *state);
// An op that may be invalid, for a message.
void text_print_generic_op(Buffer *out, Op *op);
// Any term, without aliases.
void text_print_term(Buffer *out, const void *term);
