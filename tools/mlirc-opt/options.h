// The command line.
#pragma once

#include "common/flags.h"

// A field per flag; the table in options.c describes them. Strings point into the arguments.
typedef struct Options {
  CommonOptions common;
  bool verify_roundtrip;

  Words pass_flags; // Without their dashes: `canonicalize=top-down=false`.
  const char *pipeline;
  bool verify_each, dump_pipeline;

  Words print_before, print_after, debug_only;
  Words plugins;
  bool emit_bytecode, elide_resource_data;
  int64_t bytecode_version;
  const char *irdl_file;
  bool print_before_all, print_after_all, print_on_change, print_on_failure, print_module_scope;
  const char *print_directory;
  bool statistics;
  int statistics_mode;

  bool show_dialects, list_passes;
} Options;

// Reads the arguments, or reports the first fault in them. The passes must have been registered.
bool options_parse(Options *options, int count, char **arguments, MlirDialectRegistry registry);
void options_free(Options *options);

// The flags' part of --help.
void options_print_flags(void);
