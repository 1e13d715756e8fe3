// Prints docs/ops.md, the reference of all operations, from their definitions.
#include <mlir-c/Introspection.h>
#include <mlir-c/Reflection.h>
#include <mlir-c/RegisterEverything.h>
#include <stdio.h>

// By the position of their bit in MlircTrait.
static const char *const trait_names[] = {"terminator",
                                          "return-like",
                                          "constant-like",
                                          "commutative",
                                          "idempotent",
                                          "involution",
                                          "cast",
                                          "elementwise",
                                          "same shape",
                                          "same element type",
                                          "no effects",
                                          "speculatable",
                                          "recursive effects",
                                          "recursively speculatable",
                                          "isolated",
                                          "no terminator",
                                          "graph regions",
                                          "no region arguments",
                                          "constant scope",
                                          "affine scope",
                                          "allocation scope",
                                          "symbol",
                                          "symbol table",
                                          "same variadic sizes"};

static void print_line(const char *label, MlirStringRef text) {
  if (!text.length) return;
  printf("  %s ", label);
  for (size_t i = 0; i < text.length; i++) putchar(text.data[i] == '\n' ? ' ' : text.data[i]);
  putchar('\n');
}

static void print_op(MlirStringRef name, void *context) {
  MlircOpInfo info = mlircContextLookupOpInfo(*(MlirContext *)context, name);
  printf("%.*s\n", (int)name.length, name.data);
  print_line("signature", mlircOpInfoGetSignature(info));
  print_line("format   ", mlircOpInfoGetFormat(info));
  uint64_t traits = mlircOpInfoGetTraits(info);
  for (size_t bit = 0; bit < sizeof trait_names / sizeof *trait_names; bit++)
    if (traits >> bit & 1)
      printf("%s%s%s", traits & ((1ULL << bit) - 1) ? ", " : "  traits    ", trait_names[bit],
             traits >> bit == 1 ? "\n" : "");
}

static void print_dialect(MlirStringRef name, void *context) {
  printf("\n## %.*s\n\n```\n", (int)name.length, name.data);
  mlircDialectListOperations(mlirContextGetOrLoadDialect(*(MlirContext *)context, name), print_op, context);
  puts("```");
}

int main(void) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  MlirContext context = mlirContextCreateWithRegistry(registry, false);
  puts(
      "# Operations\n\nGenerated from the definitions: `build/examples/example-op-reference > docs/ops.md`.\n"
      "[Adding an op](adding-an-op.md) explains signatures and formats. An op without a format has syntax written in C.");
  mlircContextListDialects(context, print_dialect, &context);
  mlirContextDestroy(context);
  mlirDialectRegistryDestroy(registry);
  return 0;
}
