// Linux's perf reads the names of such functions from /tmp/perf-PID.map, a line of `start size name` for each.
#include "support/os/profiler.h"

#include "support/vec.h"

#include <elf.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct SymbolTable {
  SPAN(Elf64_Sym) symbols;
  const char *names;
} SymbolTable;

// perf sets this for the command that it runs.
bool profiler_is_present(void) { return secure_getenv("PERF_BUILDID_DIR"); }

static SymbolTable symbols_of(Str object) {
  const Elf64_Ehdr *header = (const Elf64_Ehdr *)object.data;
  const Elf64_Shdr *sections = (const Elf64_Shdr *)(object.data + header->e_shoff);
  for (const Elf64_Shdr *section = sections; section < sections + header->e_shnum; section++)
    if (section->sh_type == SHT_SYMTAB)
      return (SymbolTable){
          {(const Elf64_Sym *)(object.data + section->sh_offset), section->sh_size / sizeof(Elf64_Sym)},
          object.data + sections[section->sh_link].sh_offset};
  return (SymbolTable){0};
}

// Anyone can write to that folder, so only a file of our own will do. Returns -1 if there is none.
static int open_map(void) {
  char path[32];
  snprintf(path, sizeof path, "/tmp/perf-%d.map", getpid());
  int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, S_IRUSR | S_IWUSR);
  struct stat status;
  if (file < 0 || (!fstat(file, &status) && status.st_uid == geteuid() && status.st_nlink == 1)) return file;
  close(file);
  return -1;
}

static bool is_function(Elf64_Sym symbol) {
  return ELF64_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_shndx != SHN_UNDEF;
}

// A section is linked as a whole, so one global function gives away where the local ones are.
void profiler_announce(Str object, void *(*find)(void *user, const char *name), void *user) {
  int file = open_map();
  if (file < 0) return;
  SymbolTable table = symbols_of(object);
  LOCAL_VEC(IntVec, section_starts);
  FOR_EACH(symbol, table.symbols) {
    if (!is_function(symbol)) continue;
    vec_resize(&section_starts, MAX(section_starts.size, symbol.st_shndx + 1U));
    if (section_starts.items[symbol.st_shndx] || ELF64_ST_BIND(symbol.st_info) == STB_LOCAL) continue;
    char *address = find(user, table.names + symbol.st_name);
    if (address) section_starts.items[symbol.st_shndx] = (intptr_t)(address - symbol.st_value);
  }
  FOR_EACH(symbol, table.symbols) {
    const char *name = table.names + symbol.st_name;
    if (is_function(symbol) && section_starts.items[symbol.st_shndx])
      dprintf(file, "%lx %lx %.*s\n", section_starts.items[symbol.st_shndx] + symbol.st_value, symbol.st_size,
              (int)strcspn(name, "\n"), name);
  }
  close(file);
}
