// Fuzzes the text parser and the verifier, and the writers with what those accept.
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  MlirContext context = quiet_context();
  read_and_write(context, bytes_of(data, size));
  mlirContextDestroy(context);
  return 0;
}
