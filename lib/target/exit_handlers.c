// Exit handlers, by the Itanium C++ ABI. glibc has `atexit` and its like only as stubs that each library gets a copy
// of, and which pass that library's handle on. An engine gets such copies too.
#include "target/exit_handlers.h"

#include <dlfcn.h>

// NOLINTNEXTLINE(readability-identifier-naming, bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
void __cxa_finalize(void *owner);

// The owner follows the arguments.
static const struct Stub {
  char name[16], callee[20], arguments[24];
} stubs[] = {
    {"atexit", "__cxa_atexit", "ptr %a, ptr null"},
    {"__cxa_atexit", "__cxa_atexit", "ptr %a, ptr %b"},
    {"at_quick_exit", "__cxa_at_quick_exit", "ptr %a"},
    {"pthread_atfork", "__register_atfork", "ptr %a, ptr %b, ptr %c"},
};

bool exit_handlers_define(const char *name, const void *owner, Buffer *text) {
  for (const struct Stub *stub = stubs; stub < stubs + COUNT(stubs); stub++) {
    void *callee = strcmp(name, stub->name) ? NULL : dlsym(RTLD_DEFAULT, stub->callee);
    if (!callee) continue;
    buffer_format(text,
                  "define i32 @%s(ptr %%a, ptr %%b, ptr %%c) {\n"
                  "  %%status = call i32 inttoptr (i64 %zu to ptr)(%s, ptr inttoptr (i64 %zu to ptr))\n"
                  "  ret i32 %%status\n"
                  "}\n",
                  name, (size_t)callee, stub->arguments, (size_t)owner);
    return true;
  }
  return false;
}

void exit_handlers_run(void *owner) { __cxa_finalize(owner); }
