// Names values and blocks as MLIR does, and prints those names.
#include "text/lexer.h"
#include "text/print_state.h"

// A name is one word: its kind, whether it heads a group of results, and a number or the address of a Str.
enum {
  NAME_NUMBER,   // %0
  NAME_ARGUMENT, // %arg0
  NAME_TEXT,     // %cst
  NAME_MEMBER,   // %head#1: the number is the distance to the head
  KIND_MASK = 3,
  HEADS_GROUP = 4,
  NUMBER_SHIFT = 3,
};

static void set_number(Namer *namer, const void *key, size_t kind, size_t number) {
  map_entry(namer->current, key)->number = number << NUMBER_SHIFT | kind;
}

static bool looks_like_argument(Str name, uint64_t *number) {
  Wide digits;
  if (!str_starts_with(name, str("arg")) || name.size == 3 || (name.data[3] == '0' && name.size > 4)) return false;
  for (size_t i = 3; i < name.size; i++)
    if (!is_digit(name.data[i])) return false;
  *number = wide_parse(NULL, str_skip(name, 3), 64, &digits) ? digits.word : UINT64_MAX;
  return true;
}

// Arguments with plain names are not entered in the table.
static bool is_taken(Namer *namer, Str name, uint32_t hash) {
  uint64_t number;
  if (looks_like_argument(name, &number)) {
    namer->has_argument_lookalike = true;
    if (number < namer->next.argument) return true;
  }
  return scope_find(&namer->taken, name, hash, 0) != NULL;
}

static void append_sanitized(Buffer *out, Str name) {
  if (is_digit(name.data[0])) buffer_char(out, '_');
  for (size_t i = 0; i < name.size; i++) {
    unsigned char c = (unsigned char)name.data[i];
    if (is_letter(c) || is_digit(c) || c == '_' || c == '$' || c == '.' || c == '-' || c == ' ')
      buffer_char(out, (char)(c == ' ' ? '_' : c));
    else if (c < 16)
      buffer_char(out, "0123456789ABCDEF"[c]);
    else
      buffer_hex(out, &c, 1);
  }
}

static void set_text(Namer *namer, Value *value, Str name) {
  if (!name.size) {
    set_number(namer, value, NAME_NUMBER, namer->next.value++);
    return;
  }
  LOCAL_BUFFER(text);
  append_sanitized(&text, name);
  uint32_t hash = scope_hash(buffer_view(&text));
  for (size_t stem = text.size; is_taken(namer, buffer_view(&text), hash); hash = scope_hash(buffer_view(&text))) {
    text.size = stem;
    buffer_char(&text, '_');
    buffer_uint(&text, namer->next.conflict++);
  }
  Arena *arena = namer->current == &namer->inner ? &namer->inner_text : &namer->outer_text;
  Str *kept = arena_alloc(arena, sizeof *kept);
  *kept = (Str){arena_copy(arena, text.data, text.size), text.size};
  scope_add(&namer->taken, (ScopeEntry){*kept, .hash = hash});
  map_entry(namer->current, value)->number = (uintptr_t)kept | NAME_TEXT;
}

// The name that the value's location gives it, if the flags ask for that; else NULL.
static Attr *name_from_loc(const Namer *namer, Value *value) {
  Attr *named = namer->flags->name_loc_as_prefix ? location_find(value_loc(value).attr, LOC_NAME) : NULL;
  return named ? location_string(named) : NULL;
}

void namer_set(Namer *namer, Value *value, Str name) {
  Attr *from_loc = name_from_loc(namer, value);
  set_text(namer, value, from_loc ? attr_str(from_loc) : name);
}

static void group_results(Namer *namer, Op *op) {
  for (size_t i = 1, head = 0; i < op->result_count; i++) {
    if (map_has(namer->current, op_result(op, i))) {
      head = i;
      continue;
    }
    set_number(namer, op_result(op, i), NAME_MEMBER, i - head);
    map_find(namer->current, op_result(op, head))->number |= HEADS_GROUP;
  }
}

static void name_results(Namer *namer, Op *op) {
  op_prefetch_following(op);
  if (!op->result_count) {
    if (namer->flags->value_users) set_number(namer, op, NAME_NUMBER, namer->next.value++);
    return;
  }
  const OpDef *def = op_def(op);
  Value *first = op_result(op, 0);
  bool has_hook = def->name_results && !namer->flags->generic;
  if (has_hook) def->name_results(namer, op);
  if (!has_hook || !map_has(namer->current, first))
    namer_set(namer, first, def->result_name && !namer->flags->generic ? str(def->result_name) : (Str){0});
  group_results(namer, op);
}

static void name_entry_argument(Namer *namer, Value *argument) {
  if (name_from_loc(namer, argument)) {
    namer_set(namer, argument, (Str){0});
  } else if (namer->has_argument_lookalike) {
    LOCAL_BUFFER(name);
    buffer_format(&name, "arg%u", namer->next.argument);
    set_text(namer, argument, buffer_view(&name));
  } else {
    set_number(namer, argument, NAME_ARGUMENT, namer->next.argument);
  }
  namer->next.argument++;
}

static void name_region(Namer *namer, Region *region) {
  bool has_hook = op_def(region->op)->name_arguments && !namer->flags->generic;
  if (has_hook && region->first) op_def(region->op)->name_arguments(namer, region);
  size_t number = 0;
  FOR_BLOCKS(block, region) {
    set_number(namer, block, NAME_NUMBER, number++);
    FOR_VALUES(argument, block_args(block)) {
      if (has_hook && map_has(namer->current, argument)) continue;
      if (block->prev)
        namer_set(namer, argument, (Str){0});
      else
        name_entry_argument(namer, argument);
    }
    FOR_OPS(op, block) name_results(namer, op);
  }
}

// A region to be named, with what was taken when the region around it was done.
typedef struct Pending {
  Region *region;
  Counters next;
  uint32_t taken;
} Pending;

typedef VEC(Pending) PendingVec;

static void push_regions(Namer *namer, Op *op, PendingVec *pending) {
  FOR_REGIONS(region, op) vec_push(pending, (Pending){region, namer->next, (uint32_t)namer->taken.entries.size});
}

static bool wants_unique_names(const Namer *namer) { return namer->flags->unique_ids || namer->flags->generic; }

// Takes the last region first. Sibling regions reuse numbers, unless they are to be unique.
static void name_pending(Namer *namer, PendingVec *pending) {
  while (pending->size) {
    Pending next = vec_pop(pending);
    if (!wants_unique_names(namer)) namer->next = next.next;
    scope_truncate(&namer->taken, next.taken);
    name_region(namer, next.region);
    FOR_BLOCKS(block, next.region) {
      FOR_OPS(op, block) push_regions(namer, op, pending);
    }
  }
}

void namer_begin(Namer *namer, Op *root, const PrintFlags *flags) {
  *namer = (Namer){root, flags, .current = &namer->outer};
  LOCAL_VEC(PendingVec, pending);
  push_regions(namer, root, &pending);
  name_results(namer, root);
  for (size_t i = 0; i < pending.size; i++) pending.items[i].taken = (uint32_t)namer->taken.entries.size;
  if (wants_unique_names(namer) || pending.size != 1) {
    name_pending(namer, &pending);
    return;
  }
  namer->next = pending.items[0].next;
  namer->outer_region = pending.items[0].region;
  name_region(namer, namer->outer_region);
  namer->after_outer = namer->next;
}

void namer_free(Namer *namer) {
  map_free(&namer->outer);
  map_free(&namer->inner);
  arena_free(&namer->outer_text);
  arena_free(&namer->inner_text);
  scope_free(&namer->taken);
}

void namer_forget_inner(Namer *namer) {
  map_clear(&namer->inner);
  arena_free(&namer->inner_text);
}

// Names all inside the op of the root's region that holds `block`. The address of its first region marks it as done.
NOINLINE static void name_around(Namer *namer, Block *block) {
  Op *op = block && namer->outer_region ? block_parent_op(block) : NULL;
  while (op && op_parent_region(op) != namer->outer_region) op = op_parent(op);
  if (!op || !map_add(&namer->inner, op_region(op, 0))) return;
  size_t taken = namer->taken.entries.size;
  LOCAL_VEC(PendingVec, pending);
  namer->current = &namer->inner;
  namer->next = namer->after_outer;
  push_regions(namer, op, &pending);
  name_pending(namer, &pending);
  scope_truncate(&namer->taken, taken);
}

static inline const MapEntry *find_named(Namer *namer, const void *key) {
  const MapEntry *entry = map_find(&namer->inner, key);
  return entry ? entry : map_find(&namer->outer, key);
}

// `key` is `block`, or something in it.
static const MapEntry *find(Namer *namer, const void *key, Block *block) {
  const MapEntry *entry = find_named(namer, key);
  if (entry) return entry;
  name_around(namer, block);
  return find_named(namer, key);
}

static inline const MapEntry *find_value(Namer *namer, Value *value) {
  const MapEntry *entry = map_find(&namer->inner, value);
  return entry ? entry : find(namer, value, value_block(value));
}

static void print_name(Printer *p, size_t name) {
  buffer_char(p->out, '%');
  if ((name & KIND_MASK) == NAME_TEXT) {
    buffer_str(p->out, *(const Str *)(name & ~(size_t)(KIND_MASK | HEADS_GROUP)));
    return;
  }
  if ((name & KIND_MASK) == NAME_ARGUMENT) print_text(p, "arg");
  buffer_uint(p->out, name >> NUMBER_SHIFT);
}

void print_value(Printer *p, Value *value) {
  if (p->state->collects) return;
  const MapEntry *entry = value ? find_value(&p->state->names, value) : NULL;
  if (UNLIKELY(!entry)) {
    print_text(p, value ? "<<UNKNOWN SSA VALUE>>" : "<<NULL VALUE>>");
    return;
  }
  size_t name = entry->number, distance = (name & KIND_MASK) == NAME_MEMBER ? name >> NUMBER_SHIFT : 0;
  if (distance) name = find_named(&p->state->names, op_result(value_op(value), value_index(value) - distance))->number;
  print_name(p, name);
  if (name & HEADS_GROUP) buffer_format(p->out, "#%zu", distance);
}

void print_result_names(Printer *p, Op *op) {
  Namer *namer = &p->state->names;
  for (size_t head = 0, end; head < op->result_count; head = end) {
    const MapEntry *entry = find_value(namer, op_result(op, head));
    if (head) print_text(p, ", ");
    end = head + 1;
    if (!entry) {
      print_value(p, op_result(op, head));
      continue;
    }
    print_name(p, entry->number);
    if (!(entry->number & HEADS_GROUP)) continue;
    for (; end < op->result_count; end++) {
      const MapEntry *next = find_named(namer, op_result(op, end));
      if (!next || (next->number & KIND_MASK) != NAME_MEMBER) break;
    }
    buffer_format(p->out, ":%zu", end - head);
  }
}

void print_op_id(Printer *p, Op *op) {
  const MapEntry *entry = find(&p->state->names, op, op->block);
  if (entry)
    print_name(p, entry->number);
  else
    print_text(p, "<<UNKNOWN OPERATION>>");
}

size_t block_number(Printer *p, Block *block) {
  const MapEntry *entry = block ? find(&p->state->names, block, block) : NULL;
  return entry ? entry->number >> NUMBER_SHIFT : SIZE_MAX;
}

void print_successor(Printer *p, Block *block) {
  if (p->state->collects) return;
  size_t number = block_number(p, block);
  buffer_format(p->out, number == SIZE_MAX ? "^INVALIDBLOCK" : "^bb%zu", number);
}
