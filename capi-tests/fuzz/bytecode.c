// Fuzzes the bytecode reader and the verifier, and the writers with what those accept.
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const char magic[] = {'M', 'L', '\xEF', 'R'};
  if (size < sizeof magic || memcmp(data, magic, sizeof magic) != 0) return -1;
  MlirContext context = quiet_context();
  read_and_write(context, bytes_of(data, size));
  mlirContextDestroy(context);
  return 0;
}
