// What the files of the exporter share.
//
// Functions write on after an error, and the text is then dropped: only loops that could be long look at `failed`.
#pragma once

#include "dialect/llvm/queries.h"
#include "dialect/llvm/records.h"
#include "target/export.h"

// A node of metadata that is referred to, and still to be written.
typedef struct PendingNode {
  Attr *record;
  size_t id;
} PendingNode;

// In bytes.
typedef struct Alignment {
  uint64_t needed, preferred;
} Alignment;

// One part of a data layout string, such as `i64:32:64`. The key is a width or, of a pointer, an address space.
typedef struct LayoutEntry {
  char kind;
  uint64_t key, pointer_bits;
  Alignment alignment;
} LayoutEntry;

typedef struct Exporter {
  Op *module, *op; // the second is the one that errors are about
  Context *context;
  ExportOptions options;
  bool failed, has_emulated_globals;
  size_t depth;
  Arena arena;
  SymbolTables symbols;

  Buffer types, body, declarations, metadata; // the sections of the text, in order
  Map type_texts, passed_types;
  TypeVec named_structs;
  Map comdats;  // their names
  Map declared; // the names of intrinsics, substitutes and what those call

  VEC(LayoutEntry) layout; // read when it is first needed
  Map struct_alignments;

  Map writers; // OpDef -> how its instruction is written
  Map numbers; // of the current function's values and blocks, and of the edges that get a block of their own
  size_t hidden_callee_count;
  Attr *subprogram; // of the current function, or NULL

  size_t node_count;
  Map node_ids;     // by record, or by the identifier of a recursive one
  Map queued;       // the keys of `node_ids` whose node is or was pending
  StrMap plain_ids; // by text
  VEC(PendingNode) pending;
  AttrVec debug_globals;
} Exporter;

// export_text.c

// The formats of buffer_format, and %T (type), %V (value), %W (value after its type), %B (block), %N (a string or a
// symbol reference, as the name of a global), %Q (a string attribute, in quotes) and %M (a record, as metadata).
void write_to(Exporter *e, Buffer *out, const char *format, ...);
#define emit(e, ...) write_to(e, &(e)->body, __VA_ARGS__)
// Reports on the current op, unless there has been an error.
COLD void export_fail(Exporter *e, const char *format, ...);
#define NOT_LOWERED "it is not of the llvm dialect; the pipeline 'lower-to-llvm' converts those that can be"
// Counts a level of nesting, or fails. The caller counts it back.
bool export_descend(Exporter *e);
// An identifier after its sigil, in quotes if it needs them.
void write_name(Exporter *e, Buffer *out, char sigil, Str name);
// A type as the name of an intrinsic spells it.
void write_mangled(Exporter *e, Buffer *out, Type *type);
void write_struct_definitions(Exporter *e);

// export_constants.c

// The most members that are written one by one for an attribute that does not list them.
enum { EXPANSION_LIMIT = 1 << 28 };

// Whether it is a dense splat without a bit that is set.
bool is_all_zero_bits(Attr *attr);
// Whether the op is no instruction, but is written where its value is used.
static inline bool is_inline_constant(const Op *op) { return op_has(op, CONSTANT_LIKE) || op_is(op, &llvm_none); }
void write_inline_constant(Exporter *e, Buffer *out, Op *op);
// An attribute as a constant of this type.
void write_attr_constant(Exporter *e, Buffer *out, Attr *value, Type *type);
// What the region of a global or alias gives, after its type.
void write_initializer(Exporter *e, Buffer *out, Block *body);

// export_alignment.c. These give bytes, or zero to leave the choice to LLVM.

uint64_t access_alignment(Exporter *e, Type *type);
uint64_t alloca_alignment(Exporter *e, Type *type);

// export_body.c

// In `numbers`: the mark of a block that is named after its tag, so that other functions can name it.
#define TAGGED_BLOCK ((size_t)1 << 62)
// The number of the first tag in a block, with that mark; else zero.
size_t block_tag_number(Block *block);
// Gives the values and blocks of a function their numbers.
void number_function(Exporter *e, Op *function);
void export_body(Exporter *e, Op *function);
// `label %n` for a successor of a terminator.
void emit_destination(Exporter *e, Op *op, size_t successor);
// The fast-math flags of an op, each after a space, if its instruction can have them.
void emit_fastmath(Exporter *e, Op *op);

// export_calls.c

void export_call(Exporter *e, Op *op);
void export_inline_asm(Exporter *e, Op *op);
void export_intrinsic(Exporter *e, Op *op);
// Whether the caller is to declare a function: true once, unless the module has it.
bool needs_declaration(Exporter *e, Attr *name);
// The instructions that a call needs before it, if any.
void prepare_call(Exporter *e, Op *op);

// export_substitutes.c. These define a function that does an op's work on its operands, and return its name; or NULL if
// LLVM can be left to it.

Attr *substitute_intrinsic(Exporter *e, Op *op);
Attr *substitute_instruction(Exporter *e, Op *op);
// One that gives its argument as another type with the same layout in memory.
Attr *substitute_reinterpretation(Exporter *e, Type *from, Type *to);
// Whether the reading LLVM has `experimental` in the name of this intrinsic.
bool is_experimental_intrinsic(const Exporter *e, const Op *op);

// export_attributes.c. Each attribute comes after a space.

void emit_convention(Exporter *e, uint64_t convention);
// Those of a function or a call.
void emit_function_attributes(Exporter *e, Op *op);
// An array, which may be NULL, of names and of pairs of a name and a value.
void emit_passthrough(Exporter *e, Attr *list);
// Those of one argument or result, from the slot FUNCTION_ARG_ATTRS or FUNCTION_RES_ATTRS, or one like it.
void emit_parameter_attributes(Exporter *e, Attr *dictionaries, size_t index);
// Reports the attributes of other dialects, which the text leaves out.
void check_foreign_attributes(Exporter *e);

// export_layout.c

// Writes to an empty buffer the `target datalayout` that the module's string, or else its #dlti.dl_spec, stands for.
void write_module_layout(Exporter *e, Buffer *out);
// The entries for types of such a spec, each after a dash.
void write_layout_sizes(Exporter *e, Buffer *out, Attr *spec);

// export_metadata.c

// The number of the node with this text, and that of a record's node.
size_t plain_node(Exporter *e, Str text);
size_t record_node(Exporter *e, Attr *record);
// The number of the node that lists records.
size_t list_node(Exporter *e, Attrs records);
// What follows an instruction, each after a comma.
void emit_location(Exporter *e, Loc loc);
void emit_instruction_metadata(Exporter *e, Op *op);
// What precedes the body of a function, each after a space.
void emit_function_metadata(Exporter *e, Op *function);
// Writes the named metadata of the module, and all nodes that are pending.
void finish_metadata(Exporter *e);

// export_debug.c

#define NO_NODE SIZE_MAX
// The node of a location in a scope, which may be NULL; or NO_NODE.
size_t location_node(Exporter *e, Loc loc, Attr *scope);
void write_debug_expression(Exporter *e, Buffer *out, Attr *expression);
void write_debug_node(Exporter *e, Buffer *out, Attr *record);
// `dbg.declare`, `dbg.value` and `dbg.label`, which are whole lines but no instructions.
bool is_debug_record(const Op *op);
void export_debug_record(Exporter *e, Op *op);

// export_host.c

static inline bool is_x86_host(const Exporter *e) {
  return e->options.host_triple && str_starts_with(str(e->options.host_triple), str("x86"));
}

// With AVX-512, LLVM cannot pass a `<1 x i1>` to a function, though the function can receive one. So a call passes an
// `i1`, which travels in the same way, and hides its callee from the optimizer, to which the two would not fit.
// This gives the type, or function type, with that change; mostly the same.
Type *type_as_passed(Exporter *e, Type *type);
// An instruction, up to its one operand: a pointer, which it gives back hidden.
#define HIDE_POINTER "call ptr asm \"\", \"=r,0\"("

// Code that is linked into a running process has no place among the variables that each thread was given. So such a
// global becomes a description, from which libgcc's __emutls_get_address makes a copy for each thread.
bool is_emulated_global(const Exporter *e, Op *op);
bool is_emulated_address(Exporter *e, Op *op);
// That description, whose initial value is the global named `initial`.
void export_emulated_global(Exporter *e, Op *global, Attr *initial);

// Writes a long array of numbers as a string of its bytes, which LLVM reads far faster, with that string's type.
// Returns false, and writes nothing, for any other global.
bool emit_as_bytes(Exporter *e, Op *global);

// The wrappers, and the functions that construct and destruct.
void export_host_functions(Exporter *e);
