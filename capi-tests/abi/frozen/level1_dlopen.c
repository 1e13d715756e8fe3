// A client that links with nothing of ours: it opens the library that it is given, and finds functions by name.
#include "level1.h"

#include <dlfcn.h>

#define FIND(function) ((__typeof__(function) *)dlsym(library, #function))

static void append(Text piece, void *printed) { strncat(printed, piece.data, piece.length < 64 ? piece.length : 0); }

int main(int count, char **arguments) {
  void *library = count == 2 ? dlopen(arguments[1], RTLD_NOW) : NULL;
  if (!library) return 1;
  Handle registry = FIND(mlirDialectRegistryCreate)(), context = FIND(mlirContextCreateWithRegistry)(registry, true);
  Handle module = FIND(mlirOperationCreateParse)(context, text("module @m {}"), text("source"));
  char printed[256] = "";
  FIND(mlirOperationPrint)(module, append, printed);
  FIND(mlirOperationDestroy)(module);
  FIND(mlirContextDestroy)(context);
  FIND(mlirDialectRegistryDestroy)(registry);
  return strcmp(printed, "module @m {\n}\n") != 0;
}
