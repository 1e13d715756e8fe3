// The execution engine: compiles a module to an object file, which LLVM's ORC links into this process on first use.
//
// An engine keeps nothing of the module or its context. Several threads may use it at once.
#pragma once

#include "ir/op.h"

typedef struct Engine Engine;
typedef SPAN(Str) Strs;

// `module` is verified, and `level` is 0 to 3. Reports why there is no engine.
Engine *engine_create(Op *module, int level, Strs libraries, bool keeps_object);
// Runs the module's exit handlers and destructors, and lets the libraries clean up.
void engine_destroy(Engine *engine);

// The functions below append to `problem` what keeps the module from being linked.

// Runs the constructors, unless that has happened.
bool engine_initialize(Engine *engine, Buffer *problem);
// The address of the symbol `prefix` `name`, or NULL.
void *engine_lookup(Engine *engine, const char *prefix, Str name, Buffer *problem);

// Offers a symbol to the module, before those of libraries. Fails if that name has been bound to another address.
bool engine_define(Engine *engine, Str name, void *address);
// The object file; empty unless it is kept.
Str engine_object(const Engine *engine);
