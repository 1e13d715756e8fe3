// Functions that compiled code calls, and that the libraries of a system may lack. The engine offers them to every
// module.
#pragma once

// The address of such a function, or NULL.
void *runtime_find(const char *name);
