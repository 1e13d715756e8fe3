// The programs that are mutated: files are cut at their split markers, and each part into its functions.
#include "mutation.h"

#include <ctype.h>
#include <glob.h>
#include <mlir-c/BuiltinAttributes.h>

typedef struct Seed {
  const char *text;
  size_t function, function_count;
} Seed;

static Seed *seeds;
static size_t count;

size_t seed_count(void) { return count; }

static size_t count_functions(const char *text) {
  size_t functions = 0;
  for (text = strstr(text, ".func "); text; text = strstr(text + 1, ".func ")) functions++;
  return functions;
}

static void add_part(const char *text) {
  size_t functions = count_functions(text);
  for (size_t i = 0; i == 0 || i < functions; i++) {
    if (!(count & (count - 1))) seeds = reallocarray(seeds, 2 * count + 1, sizeof *seeds);
    seeds[count++] = (Seed){.text = text, .function = i, .function_count = functions};
  }
}

static bool starts_part(const char *line) { return !strncmp(line, "// -----", 8) || !strncmp(line, "// case ", 8); }

// The text stays for as long as the process.
static void load_file(const char *path) {
  FILE *file = fopen(path, "r");
  if (!file) return;
  char *text = NULL;
  size_t capacity = 0;
  bool has_text = getdelim(&text, &capacity, 0, file) > 0;
  (void)fclose(file);
  if (!has_text) {
    free(text);
    return;
  }
  const char *part = text;
  for (char *end = strchr(text, '\n'); end; end = strchr(end + 1, '\n')) {
    if (!starts_part(end + 1)) continue;
    *end = 0;
    add_part(part);
    part = end + 1;
  }
  add_part(part);
}

// In the order of their names, so that a seed number means the same everywhere.
void seeds_load(const char *folder) {
  char pattern[LONGEST_LINE];
  (void)snprintf(pattern, sizeof pattern, "%s/*", folder);
  glob_t found = {0};
  (void)glob(pattern, GLOB_MARK, NULL, &found);
  for (size_t i = 0; i < found.gl_pathc; i++) {
    const char *path = found.gl_pathv[i], *extension = strrchr(path, '.');
    if (path[strlen(path) - 1] == '/')
      seeds_load(path);
    else if (extension && !strcmp(extension, ".mlir"))
      load_file(path);
  }
  globfree(&found);
}

// Empty unless the op is a function.
static MlirStringRef function_name(MlirOperation op) {
  MlirAttribute name = mlirOperationGetAttributeByName(op, ref("sym_name"));
  bool is_function = !mlirAttributeIsNull(mlirOperationGetAttributeByName(op, ref("function_type")));
  return is_function && !mlirAttributeIsNull(name) && mlirAttributeIsAString(name) ? mlirStringAttrGetValue(name)
                                                                                   : ref("");
}

static bool refers_to(const char *text, MlirStringRef name) {
  for (text = strchr(text, '@'); text; text = strchr(text + 1, '@')) {
    if (strncmp(text + 1, name.data, name.length) != 0) continue;
    char next = text[1 + name.length];
    if (!isalnum((unsigned char)next) && next != '_') return true;
  }
  return false;
}

// Erases the other functions that nothing calls. The generic form has an `@` only in references.
static bool erase_unused_functions(MlirOperation module, MlirOperation kept) {
  char *text = generic_text(module);
  bool has_erased = false;
  MlirOperation next = mlirBlockGetFirstOperation(mlirOperationGetBlock(kept));
  while (!mlirOperationIsNull(next)) {
    MlirOperation op = next;
    next = mlirOperationGetNextInBlock(op);
    MlirStringRef name = function_name(op);
    if (!name.length || mlirOperationEqual(op, kept) || refers_to(text, name)) continue;
    mlirOperationDestroy(op);
    has_erased = true;
  }
  free(text);
  return has_erased;
}

static MlirOperation find_function(MlirOperation module, size_t position) {
  OpList ops = ops_of(module);
  MlirOperation found = {NULL};
  for (size_t i = 1, seen = 0; i < ops.count && seen <= position; i++) {
    if (!function_name(ops.items[i]).length) continue;
    found = ops.items[i];
    seen++;
  }
  free(ops.items);
  return found;
}

MlirOperation seed_parse(size_t index) {
  MlirOperation module = parse_valid(seeds[index].text);
  // Two functions stay together, for the passes that compare them.
  if (mlirOperationIsNull(module) || seeds[index].function_count <= 2) return module;
  MlirOperation kept = find_function(module, seeds[index].function);
  for (bool goes_on = !mlirOperationIsNull(kept); goes_on;) goes_on = erase_unused_functions(module, kept);
  if (mlirOperationVerify(module)) return module;
  mlirOperationDestroy(module);
  return (MlirOperation){NULL};
}
