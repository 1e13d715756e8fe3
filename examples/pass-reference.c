// Prints docs/passes.md, the reference of all passes and their options, from the registry.
#include <mlir-c/PassRegistry.h>
#include <mlir-c/RegisterEverything.h>
#include <stdio.h>

#define TEXT(string) (int)(string).length, (string).data

static void print_option(MlircPassOptionInfo option) {
  MlirStringRef name = mlircPassOptionInfoGetName(option), syntax = mlircPassOptionInfoGetSyntax(option);
  MlirStringRef description = mlircPassOptionInfoGetDescription(option),
                initial = mlircPassOptionInfoGetDefault(option);
  printf("- `%.*s=%.*s`: %.*s.", TEXT(name), TEXT(syntax), TEXT(description));
  if (initial.length) printf(" Default: `%.*s`.", TEXT(initial));
  putchar('\n');
}

static void print_pass(MlircPassInfo pass) {
  MlirStringRef argument = mlircPassInfoGetArgument(pass), description = mlircPassInfoGetDescription(pass);
  printf("\n## %.*s\n\n%.*s.\n", TEXT(argument), TEXT(description));
  if (mlircPassInfoGetNumOptions(pass)) putchar('\n');
  for (intptr_t i = 0; i < mlircPassInfoGetNumOptions(pass); i++) print_option(mlircPassInfoGetOption(pass, i));
}

int main(void) {
  mlirRegisterAllPasses();
  puts(
      "# Passes\n\nGenerated from the registry by `tools/dev generate`. [Optimizing](optimizing.md) explains how the passes work,\n"
      "and [mlirc-opt](mlirc-opt.md#pipelines) how to write pipelines.");
  for (intptr_t i = 0; i < mlircPassRegistryGetNumPasses(); i++) print_pass(mlircPassRegistryGetPass(i));
  return 0;
}
