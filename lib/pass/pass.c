// Making and destroying passes.
#include "pass/pass.h"

size_t pass_statistic_count(const PassDef *def) {
  size_t count = 0;
  while (def->statistics && def->statistics[count].name) count++;
  return count;
}

Pass *pass_create_in(Arena arena, const PassDef *def) {
  Pass *pass = NEW(Pass);
  *pass = (Pass){.def = def, .arena = arena};
  pass->state = arena_zeroed(&pass->arena, def->state_size);
  pass->counts = ARENA_NEW(&pass->arena, _Atomic(uint64_t), pass_statistic_count(def));
  options_set_defaults(def->options, pass->state, &pass->arena);
  return pass;
}

Pass *pass_create(const PassDef *def) { return pass_create_in((Arena){0}, def); }

void pass_destroy(Pass *pass) {
  if (pass->def->release) pass->def->release(pass);
  arena_free(&pass->arena);
  free(pass);
}

bool pass_needs_symbol_table(const Pass *pass, Op *op) {
  return op_has(op, SYMBOL_TABLE) || op_error(op, "is no symbol table, which '%s' must run on", pass->def->argument);
}
