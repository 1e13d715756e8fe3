// What the tool says about itself: --help, --version, --show-dialects and --list-passes.
#pragma once

#include "options.h"

// Answers the flags that ask for information. Returns whether there was one.
bool help_answer(const Options *options, MlirDialectRegistry registry);
