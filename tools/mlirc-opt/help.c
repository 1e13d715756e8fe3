// What the tool says about itself: --help, --version, --show-dialects and --list-passes.
#include "help.h"

#include <mlir-c/Introspection.h>
#include <mlir-c/PassRegistry.h>
#include <stdlib.h>

#define PRINTF_ARGUMENTS(text) (int)(text).length, (text).data

static void print_option(MlircPassOptionInfo option) {
  MlirStringRef name = mlircPassOptionInfoGetName(option), syntax = mlircPassOptionInfoGetSyntax(option);
  MlirStringRef initial = mlircPassOptionInfoGetDefault(option);
  indent_help(printf("      %.*s=%.*s", PRINTF_ARGUMENTS(name), PRINTF_ARGUMENTS(syntax)));
  write_to_file(mlircPassOptionInfoGetDescription(option), stdout);
  if (initial.length) printf(" (default: %.*s)", PRINTF_ARGUMENTS(initial));
  putchar('\n');
}

static void print_passes(void) {
  puts("Passes:");
  for (intptr_t i = 0; i < mlircPassRegistryGetNumPasses(); i++) {
    MlircPassInfo pass = mlircPassRegistryGetPass(i);
    MlirStringRef argument = mlircPassInfoGetArgument(pass), description = mlircPassInfoGetDescription(pass);
    indent_help(printf("  --%.*s", PRINTF_ARGUMENTS(argument)));
    printf("%.*s\n", PRINTF_ARGUMENTS(description));
    for (intptr_t j = 0; j < mlircPassInfoGetNumOptions(pass); j++) print_option(mlircPassInfoGetOption(pass, j));
  }
}

static void add_name(MlirStringRef name, void *data) {
  Words *names = data;
  APPEND(names->items, names->count, allocated(strndup(name.data, name.length)));
}

static int compare_names(const void *a, const void *b) { return strcmp(*(const char **)a, *(const char **)b); }

static void print_dialects(MlirDialectRegistry registry) {
  Words names = {0};
  mlircDialectRegistryListDialects(registry, add_name, &names);
  qsort(names.items, names.count, sizeof *names.items, compare_names);
  fputs("Available Dialects: ", stdout);
  for (size_t i = 0; i < names.count; i++) {
    printf("%s%s", i ? "," : "", names.items[i]);
    free((char *)names.items[i]);
  }
  putchar('\n');
  free(names.items);
}

static void print_help(MlirDialectRegistry registry) {
  puts("Usage: mlirc-opt [FLAGS] [FILE]\n\n"
       "Reads MLIR from FILE or standard input, verifies it, runs passes on it and prints it.\n"
       "Flags take one dash or two. A flag without a value is turned off by '=false'.\n"
       "Passes run in the order of their flags, and take options as in --canonicalize='top-down=false'.");
  options_print_flags();
  putchar('\n');
  print_passes();
  putchar('\n');
  print_dialects(registry);
}

bool help_answer(const Options *options, MlirDialectRegistry registry) {
  if (options->common.help)
    print_help(registry);
  else if (options->common.version)
    print_version();
  else if (options->show_dialects)
    print_dialects(registry);
  else if (options->list_passes)
    print_passes();
  else
    return false;
  return true;
}
