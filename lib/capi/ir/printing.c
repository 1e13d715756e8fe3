// Printing flags and states, and every public function that prints or dumps a piece of IR.
#include "capi/wrap.h"
#include "text/text.h"

#include <stdio.h>

// Flags

static PrintFlags *flags_of(MlirOpPrintingFlags flags) { return flags.ptr; }

MlirOpPrintingFlags mlirOpPrintingFlagsCreate(void) {
  PrintFlags *flags = NEW(PrintFlags);
  *flags = PRINT_DEFAULTS;
  return (MlirOpPrintingFlags){flags};
}

void mlirOpPrintingFlagsDestroy(MlirOpPrintingFlags flags) { free(flags.ptr); }

void mlirOpPrintingFlagsElideLargeElementsAttrs(MlirOpPrintingFlags flags, intptr_t limit) {
  if (VALID(flags)) flags_of(flags)->elide_elements_over = limit;
}

void mlirOpPrintingFlagsElideLargeResourceString(MlirOpPrintingFlags flags, intptr_t limit) {
  if (VALID(flags)) flags_of(flags)->elide_resources_over = limit;
}

void mlirOpPrintingFlagsEnableDebugInfo(MlirOpPrintingFlags flags, bool enable, bool prettyForm) {
  if (!VALID(flags)) return;
  flags_of(flags)->debug_info = enable;
  flags_of(flags)->pretty_debug_info = prettyForm;
}

void mlirOpPrintingFlagsPrintGenericOpForm(MlirOpPrintingFlags flags) {
  if (VALID(flags)) flags_of(flags)->generic = true;
}

void mlirOpPrintingFlagsPrintNameLocAsPrefix(MlirOpPrintingFlags flags) {
  if (VALID(flags)) flags_of(flags)->name_loc_as_prefix = true;
}

void mlirOpPrintingFlagsUseLocalScope(MlirOpPrintingFlags flags) {
  if (VALID(flags)) flags_of(flags)->local_scope = true;
}

void mlirOpPrintingFlagsAssumeVerified(MlirOpPrintingFlags flags) {
  if (VALID(flags)) flags_of(flags)->assume_verified = true;
}

void mlirOpPrintingFlagsSkipRegions(MlirOpPrintingFlags flags) {
  if (VALID(flags)) flags_of(flags)->skip_regions = true;
}

// States

typedef struct AsmState {
  Context *context;
  PrinterState *names;
} AsmState;

static PrinterState *names_of(MlirAsmState state) { return ((AsmState *)state.ptr)->names; }

static MlirAsmState create_state(Op *op, MlirOpPrintingFlags flags) {
  AsmState *state = NEW(AsmState);
  *state = (AsmState){op_context(op), printer_state_create(op, *flags_of(flags))};
  return (MlirAsmState){state};
}

MlirAsmState mlirAsmStateCreateForOperation(MlirOperation op, MlirOpPrintingFlags flags) {
  return VALID(op, flags) ? create_state(unwrap(op), flags) : (MlirAsmState){NULL};
}

MlirAsmState mlirAsmStateCreateForValue(MlirValue value, MlirOpPrintingFlags flags) {
  if (!VALID(value, flags)) return (MlirAsmState){NULL};
  Op *op = value_is_argument(unwrap(value)) ? block_parent_op(value_block(unwrap(value))) : value_op(unwrap(value));
  return ENSURE(op, value, "the block of 'value' is in no operation") ? create_state(op, flags) : (MlirAsmState){NULL};
}

void mlirAsmStateDestroy(MlirAsmState state) {
  if (state.ptr) printer_state_destroy(names_of(state));
  free(state.ptr);
}

// Operations, blocks and values

// Passes what `print` appends to its first argument to a string callback.
#define PRINT_TO(context, callback, user, print, ...)                                                                  \
  ({                                                                                                                   \
    PIN(context);                                                                                                      \
    LOCAL_OUTPUT(out, callback, user);                                                                                 \
    print(&out, __VA_ARGS__);                                                                                          \
  })

static void to_stderr(MlirStringRef text, UNUSED void *user) { sink_to_file(unwrap_str(text), stderr); }

void mlirOperationPrint(MlirOperation op, MlirStringCallback callback, void *userData) {
  if (VALID(op) && NOT_NULL(op, callback))
    PRINT_TO(context_of(op), callback, userData, text_print_op, unwrap(op), PRINT_DEFAULTS);
}

void mlirOperationPrintWithFlags(MlirOperation op, MlirOpPrintingFlags flags, MlirStringCallback callback,
                                 void *userData) {
  if (VALID(op, flags) && NOT_NULL(op, callback))
    PRINT_TO(context_of(op), callback, userData, text_print_op, unwrap(op), *flags_of(flags));
}

void mlirOperationPrintWithState(MlirOperation op, MlirAsmState state, MlirStringCallback callback, void *userData) {
  if (!VALID(op) || !OPTIONAL(op, state) || !NOT_NULL(op, callback)) return;
  if (!state.ptr)
    mlirOperationPrint(op, callback, userData);
  else if (ENSURE(printer_state_covers(names_of(state), unwrap(op)), op, "'state' was made for other IR"))
    PRINT_TO(context_of(op), callback, userData, text_print_op_with_state, unwrap(op), names_of(state));
}

void mlirOperationDump(MlirOperation op) {
  if (!VALID(op)) return;
  PrintFlags flags = PRINT_DEFAULTS;
  flags.local_scope = true;
  PRINT_TO(context_of(op), to_stderr, NULL, text_print_op, unwrap(op), flags);
  fputc('\n', stderr);
}

void mlirBlockPrint(MlirBlock block, MlirStringCallback callback, void *userData) {
  if (VALID(block) && NOT_NULL(block, callback))
    PRINT_TO(context_of(block), callback, userData, text_print_block, unwrap(block));
}

void mlirValuePrint(MlirValue value, MlirStringCallback callback, void *userData) {
  if (!NOT_NULL(value, callback)) return;
  if (value.ptr)
    PRINT_TO(context_of(value), callback, userData, text_print_value, unwrap(value));
  else
    callback(wrap_str(str("<<NULL VALUE>>")), userData);
}

void mlirValuePrintAsOperand(MlirValue value, MlirAsmState state, MlirStringCallback callback, void *userData) {
  if (VALID(value, state) && NOT_NULL(value, callback))
    PRINT_TO(context_of(value), callback, userData, text_print_operand, unwrap(value), names_of(state));
}

void mlirValueDump(MlirValue value) {
  mlirValuePrint(value, to_stderr, NULL);
  fputc('\n', stderr);
}

// Terms

static void print_term(const char *caller, const void *term, const char *if_null, MlirStringCallback callback,
                       void *user) {
  if (!NOT_NULL((MlirType){term}, callback)) return;
  if (term)
    PRINT_TO(((const Term *)term)->context, callback, user, text_print_term, term);
  else
    callback(wrap_str(str(if_null)), user);
}

// Defines mlirXPrint and mlirXDump.
#define DEFINE_TERM_PRINTING(X, if_null)                                                                               \
  void mlir##X##Print(Mlir##X term, MlirStringCallback callback, void *userData) {                                     \
    print_term(__func__, term.ptr, if_null, callback, userData);                                                       \
  }                                                                                                                    \
  void mlir##X##Dump(Mlir##X term) {                                                                                   \
    mlir##X##Print(term, to_stderr, NULL);                                                                             \
    fputc('\n', stderr);                                                                                               \
  }

DEFINE_TERM_PRINTING(Type, "<<NULL TYPE>>")
DEFINE_TERM_PRINTING(Attribute, "<<NULL ATTRIBUTE>>")
DEFINE_TERM_PRINTING(AffineExpr, "<<NULL AFFINE EXPR>>")
DEFINE_TERM_PRINTING(AffineMap, "<<NULL AFFINE MAP>>")
DEFINE_TERM_PRINTING(IntegerSet, "<<NULL INTEGER SET>>")

void mlirLocationPrint(MlirLocation location, MlirStringCallback callback, void *userData) {
  print_term(__func__, location.ptr, "<<NULL ATTRIBUTE>>", callback, userData);
}
