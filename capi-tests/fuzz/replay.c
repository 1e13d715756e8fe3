// Stands in for libFuzzer: gives each file that is named to the target once.
#include "fuzz.h"

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) {
    enum { LARGEST_INPUT = 1 << 20 };
    FILE *file = fopen(argv[i], "rb");
    require(file, "the input can be opened");
    uint8_t *data = malloc(LARGEST_INPUT);
    size_t size = fread(data, 1, LARGEST_INPUT, file);
    (void)fclose(file);
    uint8_t *exact = realloc(data, size + !size); // so that a sanitizer sees any read past the end
    require(exact, "memory can shrink");
    (void)printf("%s\n", argv[i]);
    LLVMFuzzerTestOneInput(exact, size);
    free(exact);
  }
  return argc < 2;
}
