// Response files: an argument `@FILE` stands for the words in that file.
#pragma once

#include "common.h"

// The arguments after the program's name, with such files expanded and a null at the end. They last as long as the
// process. Returns null after reporting a fault.
char **arguments_expand(int count, char **arguments);
