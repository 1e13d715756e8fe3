// The handles that live only during a callback: for each, a way to get into one.
#include "sweep.h"

#include "support/fixture.h"

#include <dlfcn.h>
#include <fnmatch.h>
#include <mlir-c/DefineDirectives.h>
#include <mlir-c/DefinePass.h>
#include <mlir-c/Diagnostics.h>
#include <mlir-c/DialectConversion.h>
#include <mlir-c/Plugin.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

static void (*waiting)(void);
static const char *live_type;
static void *live_handle;

void *staged_handle(const char *type) { return live_type && !strcmp(type, live_type) ? live_handle : NULL; }

// Acts, the first time that a callback gets here. The result ends whatever led to the callback.
static MlirLogicalResult arrive(const void *handle) {
  void (*act)(void) = waiting;
  waiting = NULL;
  if (act) {
    live_handle = (void *)handle;
    act();
  }
  return mlirLogicalResultFailure();
}

static MlirLogicalResult in_parser(MlircParser parser, void *data) {
  for (int i = 0; i < 2; i++) mlircParserParseValueName(parser);
  return arrive(parser.ptr);
}

static void in_printer(MlircPrinter printer, MlirOperation op, void *data) { arrive(printer.ptr); }
static void print_nothing(MlircPrinter printer, MlirOperation op, intptr_t count,
                          const MlircDirectiveArgument *arguments, void *data) {}
static MlirLogicalResult in_handler(MlirDiagnostic diagnostic, void *data) { return arrive(diagnostic.ptr); }
static MlirLogicalResult in_verifier(MlirOperation op, MlircSymbolTables tables, void *data) {
  return arrive(tables.ptr);
}
static MlirLogicalResult in_pass(MlirOperation op, MlircPassRun run, void *data) { return arrive(run.ptr); }
static void in_external_pass(MlirOperation op, MlirExternalPass pass, void *data) { arrive(pass.ptr); }
static MlirLogicalResult in_plugin(MlircPluginHost host) { return arrive(host.ptr); }

static MlirLogicalResult in_pattern(MlirRewritePattern pattern, MlirOperation op, MlirPatternRewriter rewriter,
                                    void *data) {
  return arrive(rewriter.ptr);
}

static bool in_conversion(MlirRewriterBase rewriter, MlirOperation op, intptr_t count, const MlirValue *operands,
                          void *data) {
  return mlirLogicalResultIsSuccess(arrive(rewriter.ptr));
}

static void load_dialect(void) {
  MlircDialectDef def = mlircDialectDefCreate(str("stage"));
  mlircOpDefSetSyntax(mlircDialectDefAddOp(def, str("syntax"), str("() -> ()"), str(""), 0), in_parser, in_printer,
                      NULL, NULL);
  mlircOpDefSetSymbolUseVerifier(mlircDialectDefAddOp(def, str("user"), str("() -> ()"), str(""), 0), in_verifier, NULL,
                                 NULL);
  mlircDialectDefAddDirective(def, str("All"), in_parser, print_nothing, NULL, NULL);
  mlircDialectDefAddOp(def, str("directive"), str("(in: Any...) {a: Any} [body: Any] ^(next...)"),
                       str("custom<All>($in, type($in), $a, $next, $body) attr-dict"), MlircTraitTerminator);
  mlirDialectHandleLoadDialect(mlircDialectDefFinish(def, collect, NULL), context);
}

static void enter_parser(void) {
  load_dialect();
  mlirModuleCreateParse(context, str("stage.syntax %a %a"));
}

static void enter_directive(void) {
  load_dialect();
  mlirModuleCreateParse(context, str("stage.directive %a %a"));
}

static void enter_printer(void) {
  load_dialect();
  TEXT(create_op("stage.syntax"));
}

static void enter_verifier(void) {
  load_dialect();
  mlirModuleCreateParse(context, str("\"stage.user\"() : () -> ()"));
}

// The error has one note, on the earlier definition.
static void enter_handler(void) {
  mlirContextAttachDiagnosticHandler(context, in_handler, NULL, NULL);
  mlirModuleCreateParse(context, str("module @a {} module @a {}"));
}

static void enter_pass(void) {
  MlircPassDef def = mlircPassDefCreate(str("stage"), str(""), str(""), in_pass, NULL, NULL);
  mlircPassDefAddOption(def, str("a"), MlircOptionStrings, str("x,y"), str(""), str(""));
  mlircPassDefRegister(def, collect, NULL);
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirOpPassManagerAddPipeline(mlirPassManagerGetAsOpPassManager(manager), str("stage"), collect, NULL);
  mlirPassManagerRunOnOp(manager, parse(""));
}

static void enter_external_pass(void) {
  MlirPassManager manager = mlirPassManagerCreate(context);
  MlirExternalPassCallbacks callbacks = {.run = in_external_pass};
  mlirPassManagerAddOwnedPass(manager, mlirCreateExternalPass((MlirTypeID){NULL}, str("a"), str("a"), str(""), str(""),
                                                              0, NULL, callbacks, NULL));
  mlirPassManagerRunOnOp(manager, parse(""));
}

static void enter_plugin(void) {
  const char *path = MLIRC_BINARY_DIR "/tests/relay-plugin.so";
  MlirLogicalResult (**relay)(MlircPluginHost) = dlsym(dlopen(path, RTLD_NOW), "relay");
  cr_assert(relay != NULL);
  *relay = in_plugin;
  mlircLoadPlugin(str(path), (MlirDialectRegistry){NULL}, collect, NULL);
}

static void enter_pattern(void) {
  MlirRewritePatternSet set = mlirRewritePatternSetCreate(context);
  MlirRewritePatternCallbacks callbacks = {.matchAndRewrite = in_pattern};
  mlirRewritePatternSetAdd(set, mlirOpRewritePatternCreate(str("t.a"), 1, context, callbacks, NULL, 0, NULL));
  mlirWalkAndApplyPatterns(parse("\"t.a\"() : () -> ()"), mlirFreezeRewritePattern(set));
}

static void enter_conversion(void) {
  MlirRewritePatternSet set = mlirRewritePatternSetCreate(context);
  mlircRewritePatternSetAddConversion(set, str("t.a"), 1, in_conversion, NULL, NULL);
  mlircApplyConversion(parse("\"t.a\"() : () -> ()"), MlircConversionPartial, mlircConversionTargetCreate(context),
                       mlircTypeConverterCreate(context), mlirFreezeRewritePattern(set));
}

static const struct {
  const char *type, *functions;
  void (*enter)(void);
} stages[] = {
    {"MlircParser", "mlircParser*Bind*", enter_directive},
    {"MlircParser", "mlircParser*Bound*", enter_directive},
    {"MlircParser", "*", enter_parser},
    {"MlircPrinter", "*", enter_printer},
    {"MlircSymbolTables", "*", enter_verifier},
    {"MlirDiagnostic", "*", enter_handler},
    {"MlircPassRun", "*", enter_pass},
    {"MlirExternalPass", "*", enter_external_pass},
    {"MlircPluginHost", "*", enter_plugin},
    {"MlirPatternRewriter", "*", enter_pattern},
    {"MlirRewriterBase", "mlircRewriterConvert*", enter_conversion},
    {"MlirRewriterBase", "mlircRewriterReplace*", enter_conversion},
};

void stage(const Function *function, void (*act)(void)) {
  live_type = NULL;
  FOR_ROWS(row, stages) {
    if (strcmp(function->parameters[0].type, row->type) != 0 || fnmatch(row->functions, function->name, 0)) continue;
    live_type = row->type;
    waiting = act;
    row->enter();
    cr_assert(!waiting, "no callback got a %s: %s%s", row->type, take_text(), take_diagnostics());
    return;
  }
  act();
}
