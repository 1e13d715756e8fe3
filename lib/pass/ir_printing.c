// Printing the IR before and after passes, to standard error or to a tree of files.
#include "pass/ir_printing.h"

#include "ir/symbol.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

static bool is_selected(const PassSelection *selection, const PassDef *pass) {
  FOR_EACH(argument, selection->arguments)
    if (str_is(attr_str(argument), pass->argument)) return true;
  return selection->all;
}

static uint64_t fingerprint_of(Op *op) {
  PrintFlags flags = PRINT_DEFAULTS;
  flags.generic = flags.debug_info = flags.local_scope = true;
  LOCAL_BUFFER(text);
  text_print_op(&text, op, flags);
  return hash_str(buffer_view(&text));
}

// `moment` is a format for the pass's name.
static void print_dump(FILE *file, const IRPrinter *printer, const char *moment, const PassDef *pass, Op *op) {
  LOCAL_SINK(out, sink_to_file, file);
  buffer_text(&out, "// -----// IR Dump ");
  buffer_format(&out, moment, pass->name);
  buffer_format(&out, " (%s)", pass->argument);
  PrintFlags flags = printer->flags;
  if (printer->module_scope) {
    buffer_format(&out, " ('%S' operation", op_name(op));
    if (symbol_name(op)) buffer_format(&out, ": @%S", attr_str(symbol_name(op)));
    buffer_char(&out, ')');
    while (op_parent(op)) op = op_parent(op);
  } else if (op->block) {
    flags.local_scope = true;
  }
  buffer_text(&out, " //----- //\n");
  text_print_op(&out, op, flags);
  buffer_text(&out, "\n\n");
}

// Appends a name from the IR to a path. It cannot lead into another folder, since `replaced` has the slash.
static void append_path_part(Buffer *path, Str name, const char *replaced) {
  for (size_t i = 0; i < name.size; i++)
    buffer_char(path, (unsigned char)name.data[i] < ' ' || strchr(replaced, name.data[i]) ? '_' : name.data[i]);
}

// DIRECTORY/builtin_module_no-symbol-name/func_func_NAME/1_0_cse.mlir, with a number per folder: that of the last file
// written for its op. The path ends in a NUL.
static void append_path(Buffer *path, IRPrinter *printer, const PassDef *pass, Op *op) {
  LOCAL_VEC(OpVec, ops);
  for (Op *around = op; around; around = op_parent(around)) vec_push(&ops, around);
  LOCAL_BUFFER(numbers);
  buffer_format(path, "%S/", attr_str(printer->directory));
  while (ops.size) {
    Op *around = vec_pop(&ops);
    append_path_part(path, op_name(around), "/\\.");
    buffer_char(path, '_');
    append_path_part(path, symbol_name(around) ? attr_str(symbol_name(around)) : str("no-symbol-name"), "/\\");
    buffer_char(path, '/');
    size_t *count = &map_entry(&printer->file_counts, around)->number;
    *count += around == op || !*count;
    buffer_format(&numbers, "%zu_", *count - 1);
  }
  buffer_str(path, buffer_view(&numbers));
  append_path_part(path, str(pass->argument), "/\\");
  buffer_format(path, ".mlir%c", '\0');
}

// Where making a folder fails, so does opening the file, which tells why.
static FILE *create_with_folders(char *path) {
  for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    mkdir(path, ACCESSPERMS);
    *slash = '/';
  }
  return fopen(path, "w");
}

static bool dump(IRPrinter *printer, const char *moment, const PassDef *pass, Op *op) {
  if (!printer->directory) {
    print_dump(stderr, printer, moment, pass, op);
    return true;
  }
  LOCAL_BUFFER(path);
  append_path(&path, printer, pass, op);
  FILE *file = create_with_folders(path.data);
  if (file) print_dump(file, printer, moment, pass, op);
  bool is_written = file && !ferror(file);
  if (file && !fclose(file) && is_written) return true;
  return error_at(op_loc(op), "cannot write the IR to '%s': %s", path.data, strerror(errno));
}

static bool print_before(IRPrinter *printer, const PassDef *pass, Op *op) {
  if (printer->only_on_change && is_selected(&printer->after, pass)) printer->fingerprint = fingerprint_of(op);
  return !is_selected(&printer->before, pass) || dump(printer, "Before %s", pass, op);
}

static bool print_after(IRPrinter *printer, const PassDef *pass, Op *op, bool succeeded) {
  if (!is_selected(&printer->after, pass)) return true;
  if (!succeeded) return dump(printer, "After %s Failed", pass, op);
  if (printer->only_on_failure || (printer->only_on_change && printer->fingerprint == fingerprint_of(op))) return true;
  return dump(printer, "After %s", pass, op);
}

bool ir_printing_before(IRPrinting *printing, const PassDef *pass, Op *op) {
  for (size_t i = 0; i < printing->printers.size; i++)
    if (!print_before(&printing->printers.items[i], pass, op)) return false;
  return true;
}

// In reverse, so that printers nest around the pass.
bool ir_printing_after(IRPrinting *printing, const PassDef *pass, Op *op, bool succeeded) {
  for (size_t i = printing->printers.size; i--;)
    if (!print_after(&printing->printers.items[i], pass, op, succeeded)) return false;
  return true;
}

IRPrinter *ir_printing_last(IRPrinting *printing) {
  if (!printing->printers.size) vec_push(&printing->printers, (IRPrinter){.flags = PRINT_DEFAULTS});
  return &vec_last(&printing->printers);
}

IRPrinter *ir_printing_add(IRPrinting *printing) {
  if (printing->is_last_set_up) vec_push(&printing->printers, (IRPrinter){.flags = PRINT_DEFAULTS});
  printing->is_last_set_up = true;
  return ir_printing_last(printing);
}

static bool selects_any(PassSelection selection) { return selection.all || selection.arguments.size; }

bool ir_printing_is_on(const IRPrinting *printing) {
  FOR_EACH(printer, printing->printers) {
    if (selects_any(printer.before) || selects_any(printer.after)) return true;
  }
  return false;
}

void ir_printing_free(IRPrinting *printing) {
  FOR_EACH(printer, printing->printers) {
    vec_free(&printer.before.arguments);
    vec_free(&printer.after.arguments);
    map_free(&printer.file_counts);
  }
  vec_free(&printing->printers);
}
