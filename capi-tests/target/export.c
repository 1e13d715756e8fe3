// Target/LLVMIR.h. NAME.ll is what `mlirc-translate --mlir-to-llvmir` gives for cases/llvm/NAME.mlir.
#include "target.h"

#include <mlir-c/Target/LLVMIR.h>
#include <stdlib.h>

TARGET_SUITE(export);

static LLVMContextRef create_context(void) { return LLVM(LLVMContextRef, ContextCreate, (void)); }
static void destroy_context(LLVMContextRef llvm) { LLVM(void, ContextDispose, (LLVMContextRef), llvm); }

// The text of a module, which LLVM's verifier accepts with all its debug information.
static const char *exported(const char *source) {
  MlirOperation module = parse(source);
  char *text = mlirTranslateModuleToLLVMIRToString(module);
  cr_assert(text != NULL, "%s", take_diagnostics());
  const char *kept = format("%s", text);
  free(text);
  LLVMContextRef llvm = create_context();
  LLVMModuleRef translated = mlirTranslateModuleToLLVMIR(module, llvm);
  cr_assert(translated != NULL, "%s", take_diagnostics());
  text = LLVM(char *, PrintModuleToString, (LLVMModuleRef), translated);
  CHECK(!strstr(kept, "!dbg") == !strstr(text, "!dbg"));
  free(text);
  destroy_context(llvm);
  return kept;
}

Test(export, every_kind_of_op_and_attribute) {
  static const char *const names[] = {"instructions", "intrinsics", "symbols", "debug-info"};
  FOR_ROWS(name, names)
  CHECK_TEXT(exported(file_text(format(MLIRC_SOURCE_DIR "/capi-tests/cases/llvm/%s.mlir", *name))),
             file_text(format(MLIRC_SOURCE_DIR "/capi-tests/target/%s.ll", *name)));
  CHECK_CONTAINS(take_diagnostics(), "warning: the attribute \"other.note\"");
}

Test(export, a_layout_spec_becomes_a_string) {
  CHECK_CONTAINS(
      exported(
          "module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32, i64 = dense<[32, 64]> : vector<2xi64>,"
          "!llvm.ptr<1> = dense<32> : vector<4xi64>, \"dlti.endianness\" = \"big\", \"dlti.mangling_mode\" = \"e\","
          "\"dlti.stack_alignment\" = 128, \"dlti.legal_int_widths\" = array<i32: 8, 32>,"
          "\"dlti.function_pointer_alignment\" = #dlti.function_pointer_alignment<32, function_dependent = false>>} {}"),
      "target datalayout = \"i64:32:64-p1:32:32:32:32-E-m:e-S128-n8:32-Fi32\"");
}

Test(export, the_layout_of_the_module_aligns_what_states_no_alignment) {
  static const char *const rows[][3] = {
      {"", "i128", "align 4"},
      {"llvm.data_layout = \"i64:64-i128:128\"", "i128", "align 16"},
      {"llvm.data_layout = \"i64:64-i128:128\"", "i48", "align 8"},
      {"llvm.data_layout = \"v96:32\"", "vector<3xf32>", "align 4"},
      {"llvm.data_layout = \"p1:32:32\"", "!llvm.struct<(i8, array<2 x ptr<1>>)>", "align 4"},
      {"dlti.dl_spec = #dlti.dl_spec<f64 = dense<32> : vector<2xi64>>", "f64", "align 4"},
  };
  FOR_ROWS(row, rows)
  CHECK_CONTAINS(exported(format("module attributes {%s} { llvm.func @f(%%p: !llvm.ptr) {"
                                 "%%x = llvm.load %%p : !llvm.ptr -> %s\n llvm.return } }",
                                 (*row)[0], (*row)[1])),
                 (*row)[2]);
}

Test(export, a_layout_leaves_out_what_is_unspecified) {
  const char *ir = exported(
      "module attributes {dlti.dl_spec = #dlti.dl_spec<\"dlti.stack_alignment\" = 0, \"dlti.alloca_memory_space\" = 0 : ui64,"
      "\"dlti.function_pointer_alignment\" = #dlti.function_pointer_alignment<0, function_dependent = false>>} {}");
  CHECK(!strstr(ir, "datalayout"));
  CHECK_CONTAINS(exported("module attributes {llvm.data_layout = \"e-S0-p270:32:32-a:0:64-ni:1:2-v16:16\"} {}"),
                 "\"e-p270:32:32-a:0:64-ni:1:2-v16:16\"");
}

Test(export, a_layout_that_llvm_refuses_is_reported) {
  static const char *const parts[] = {"S12",   "Fi3",           "i8:32", "i32",  "i0:8", "f32:64:32",
                                      "p:0:8", "p:32:32:32:64", "n8:0",  "ni:0", "a8:8"};
  FOR_ROWS(part, parts) {
    CHECK(!mlirTranslateModuleToLLVMIRToString(
        parse(format("module attributes {llvm.data_layout = \"e-%s\"} {}", *part))));
    CHECK_CONTAINS(take_diagnostics(), format("has '%s', which LLVM refuses", *part));
  }
}

Test(export, attributes_that_are_passed_on_keep_their_meaning) {
  CHECK_CONTAINS(
      exported("llvm.func @f() -> !llvm.ptr attributes {passthrough = [[\"uwtable\", \"1\"], [\"allockind\", \"41\"],"
               "[\"alignstack\", \"0x10\"], \"coro_elide_safe\", \"sanitize_alloc_token\", \"other\"]}"),
      "uwtable(sync) allockind(\"alloc,uninitialized,aligned\") alignstack(16) coro_elide_safe "
      "sanitize_alloc_token \"other\"");
}

Test(export, attributes_of_unknown_dialects_are_warned_of_once) {
  free(mlirTranslateModuleToLLVMIRToString(
      parse("llvm.func @f(i8 {my.flag}) attributes {arith.note, plain}\n llvm.func @g() attributes {my.flag}")));
  CHECK_TEXT(
      take_diagnostics(),
      "loc(\"-\":1:1): warning: the attribute \"my.flag\" is of an unknown dialect, and is left out of the LLVM IR\n");
}

Test(export, a_variadic_intrinsic_is_called_with_its_type) {
  CHECK_CONTAINS(
      exported(
          "llvm.func @f(%a: f32) { %i = llvm.mlir.constant(1) : i64\n %n = llvm.mlir.constant(0 : i32) : i32\n"
          "llvm.call_intrinsic \"llvm.experimental.stackmap\"(%i, %n, %a) : (i64, i32, f32) -> ()\n llvm.return }"),
      "call void (i64, i32, ...) @llvm.experimental.stackmap(i64 1, i32 0, float %0)");
}

Test(export, a_phi_keeps_its_location) {
  const char *ir = exported(
      "llvm.func @f(%a: i32) { llvm.br ^b(%a : i32)\n ^b(%x: i32 loc(\"a\":77:3)): llvm.return }"
      "loc(fused<#llvm.di_subprogram<id = distinct[1]<>, compileUnit = <id = distinct[0]<>, sourceLanguage = DW_LANG_C,"
      "file = <\"a\" in \"b\">, isOptimized = false, emissionKind = Full>, name = \"f\", subprogramFlags = Definition>>[unknown])");
  CHECK_CONTAINS(ir, "[ %0, %1 ], !dbg");
  CHECK_CONTAINS(ir, "line: 77, column: 3");
}

// Each byte, between quotes and before what would be a global of its own if it got out.
Test(export, names_and_strings_stay_text) {
  for (int byte = 1; byte < 256; byte += byte < 128 ? 1 : 63) {
    const char *text = format("\"\\%02X\\22\\0A@escaped = global i8 0 ;\\%02X\"", byte, byte);
    const char *ir =
        exported(format("llvm.func @%s(!llvm.struct<%s, (i8)>) attributes {section = %s, passthrough = [[%s, %s]]}",
                        text, text, text, text, text));
    CHECK(!strstr(ir, "\n@escaped"));
  }
}

Test(export, what_has_no_text_is_reported) {
  static const char *const faults[][2] = {
      {"func.func private @f()", "'func.func' op cannot be written as LLVM IR: it is not of the llvm dialect"},
      {"llvm.func @f() -> i8 { %0 = arith.constant 1 : i8\n llvm.return %0 : i8 }",
       "'arith.constant' op cannot be written"},
      {"%0 = llvm.mlir.undef : i8", "stands outside a function"},
      {"llvm.func @f() { llvm.mlir.global_ctors ctors = [], priorities = [], data = []\n llvm.return }",
       "cannot stand in a function"},
      {"llvm.func @\"\"()", "a name there is not empty"},
      {"llvm.func @\"a\\00b\"()", "holds no NUL"},
      {"llvm.mlir.global @g() : !llvm.array<1 x index>", "LLVM has no type index"},
      {"llvm.mlir.global @g(1.0) : !llvm.ptr", "is no !llvm.ptr"},
      {"llvm.mlir.global @g(unit) : i8", "unit is no constant of type i8"},
      {"llvm.mlir.global @g(dense<[1, 2]> : tensor<2xi8>) : !llvm.array<3 x i8>", "does not give the members"},
      {"llvm.mlir.global @g(1 : i8) : !llvm.array<1000000000000 x i8>", "or they are over"},
      {"llvm.mlir.global @g(dense_resource<none> : tensor<1xi8>) : !llvm.array<1 x i8>", "'none' lacks the data"},
      {"llvm.mlir.global @g() : i8 { %0 = llvm.mlir.undef : i8\n %1 = llvm.mul %0, %0 : i8\n llvm.return %1 : i8 }",
       "no constant expression"},
      {"llvm.func @f() attributes {passthrough = [[\"cold\", \"1\"]]}", "takes no value"},
      {"llvm.func @f() attributes {passthrough = [[\"alignstack\", \"4) nounwind (\"]]}", "takes a number"},
      {"llvm.func @f() attributes {passthrough = [[\"uwtable\", \"3\"]]}", "cannot be 3"},
      {"llvm.func @f() attributes {passthrough = [\"readnone\"]}", "is for parameters"},
      {"llvm.func @f() attributes {nvvm.kernel}", "cannot translate its attribute \"nvvm.kernel\""},
      {"llvm.comdat @a { llvm.comdat_selector @x any }\n llvm.comdat @b { llvm.comdat_selector @x any }",
       "another comdat has"},
      {"llvm.func @f() attributes {passthrough = [1]}", "a string or a pair of strings"},
      {"module attributes {dlti.dl_spec = #dlti.dl_spec<\"a.b\" = 1>} {}", "its data layout sets \"a.b\""},
      {"llvm.func @f() loc(fused<#llvm.di_subprogram<recId = distinct[0]<>, isRecSelf = true>>[unknown])",
       "'recId' that nothing has"},
  };
  FOR_ROWS(fault, faults) {
    CHECK(!mlirTranslateModuleToLLVMIRToString(parse((*fault)[0])));
    CHECK_CONTAINS(take_diagnostics(), (*fault)[1]);
  }
  CHECK(!mlirTranslateModuleToLLVMIRToString(find(parse("llvm.func @f()"), "llvm.func")));
  CHECK_CONTAINS(take_diagnostics(), "which is no module");
}

Test(export, an_expression_that_doubles_each_line_is_refused) {
  collect(
      str("llvm.mlir.global @g() : i64 { %p = llvm.mlir.addressof @g : !llvm.ptr\n %0 = llvm.ptrtoint %p : !llvm.ptr to i64\n"),
      NULL);
  for (int i = 0; i < 60; i++) collect(str(format("%%%d = llvm.add %%%d, %%%d : i64\n", i + 1, i, i)), NULL);
  CHECK(!mlirTranslateModuleToLLVMIRToString(parse(format("%s llvm.return %%60 : i64 }", take_text()))));
  CHECK_CONTAINS(take_diagnostics(), "over 65536 operators");
}

// Only LLVM knows that these are wrong. Its parser would end the process over the second, which has debug information.
Test(export, what_llvm_refuses_is_reported) {
  static const char *const locations[] = {"unknown", "fused<#llvm.di_subprogram<name = \"f\">>[unknown]"};
  LLVMContextRef llvm = create_context();
  FOR_ROWS(location, locations) {
    const char *source = format(
        "llvm.func @f(%%p: !llvm.ptr) { llvm.intr.lifetime.end %%p : !llvm.ptr\n llvm.return } loc(%s)", *location);
    CHECK(!mlirTranslateModuleToLLVMIR(parse(source), llvm));
    CHECK_CONTAINS(take_diagnostics(), "llvm.lifetime.start/end can only");
  }
  destroy_context(llvm);
}

Test(export, types_go_to_llvm_and_back) {
  static const char *const types[][2] = {
      {"!llvm.func<void (i7, f16, bf16, f32, f64, f80, f128, ...)>",
       "void (i7, half, bfloat, float, double, x86_fp80, fp128, ...)"},
      {"!llvm.struct<packed (ptr<2>, array<3 x vector<[4]xi1>>, vector<2xf32>)>",
       "<{ ptr addrspace(2), [3 x <vscale x 4 x i1>], <2 x float> }>"},
      {"!llvm.func<token (metadata, x86_amx, target<\"t\", i8, 5>)>",
       "token (metadata, x86_amx, target(\"t\", i8, 5))"},
      {"!llvm.struct<\"hidden\", opaque>", "%hidden = type opaque"},
  };
  LLVMContextRef llvm = create_context();
  MlirTypeToLLVMIRTranslator to = mlirTypeToLLVMIRTranslatorCreate(llvm);
  MlirTypeFromLLVMIRTranslator from = mlirTypeFromLLVMIRTranslatorCreate(context);
  FOR_ROWS(row, types) {
    LLVMTypeRef translated = mlirTypeToLLVMIRTranslatorTranslateType(to, type((*row)[0]));
    char *text = LLVM(char *, PrintTypeToString, (LLVMTypeRef), translated);
    CHECK_TEXT(text, (*row)[1]);
    free(text);
    CHECK_SAME(mlirTypeFromLLVMIRTranslatorTranslateType(from, translated), type((*row)[0]));
  }
  LLVMTypeRef pair = mlirTypeToLLVMIRTranslatorTranslateType(to, type("!llvm.struct<\"pair\", (i8, i8)>"));
  CHECK_TEXT(mlirTypeFromLLVMIRTranslatorTranslateType(from, pair), "!llvm.struct<\"pair.1\", (i8, i8)>");
  CHECK(!mlirTypeToLLVMIRTranslatorTranslateType(to, type("!llvm.array<1 x index>")));
  CHECK_CONTAINS(take_diagnostics(), "LLVM has no type index");
  mlirTypeToLLVMIRTranslatorDestroy(to);
  mlirTypeFromLLVMIRTranslatorDestroy(from);
  destroy_context(llvm);
}
