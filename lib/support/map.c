// Hash maps with linear probing. Removal shifts later entries back, so there are no tombstones.
#include "support/map.h"

enum { FIRST_CAPACITY = 16 };

// Whether the entry at `index`, whose home is `home`, may move back to `hole`.
static bool may_fill(size_t hole, size_t index, size_t home, size_t mask) {
  return ((index - home) & mask) >= ((index - hole) & mask);
}

void map_grow(Map *map) {
  Map old = *map;
  map->capacity = MAX(2 * old.capacity, FIRST_CAPACITY);
  map->entries = mem_zeroed(map->capacity, sizeof *map->entries);
  MAP_FOR(entry, &old) *map_probe(map, entry->key) = *entry;
  free(old.entries);
}

void map_reserve(Map *map, size_t count) {
  map_free(map);
  for (map->capacity = FIRST_CAPACITY; map->capacity <= 2 * count;) map->capacity *= 2;
  map->entries = mem_zeroed(map->capacity, sizeof *map->entries);
}

void map_remove(Map *map, const void *key) {
  MapEntry *entries = map->entries, *found = map_find(map, key);
  if (!found) return;
  size_t mask = map->capacity - 1, hole = (size_t)(found - entries);
  for (size_t i = (hole + 1) & mask; entries[i].key; i = (i + 1) & mask) {
    if (!may_fill(hole, i, hash_pointer(0, entries[i].key), mask)) continue;
    entries[hole] = entries[i];
    hole = i;
  }
  entries[hole] = (MapEntry){0};
  map->size--;
}

void map_clear(Map *map) {
  if (!map->size) return;
  if (map->capacity > 32 * map->size + 256) {
    map_free(map);
    return;
  }
  memset(map->entries, 0, map->capacity * sizeof *map->entries);
  map->size = 0;
}

void map_free(Map *map) {
  free(map->entries);
  *map = (Map){0};
}

static Str key_of(const StrMapEntry *entry) { return (Str){entry->key, entry->key_size}; }

static StrMapEntry *str_map_probe(const StrMap *map, Str key) {
  for (size_t i = hash_str(key);; i++) {
    StrMapEntry *entry = &map->entries[i & (map->capacity - 1)];
    if (!entry->key || str_equal(key_of(entry), key)) return entry;
  }
}

StrMapEntry *str_map_find(const StrMap *map, Str key) {
  if (!map->size) return NULL;
  StrMapEntry *entry = str_map_probe(map, key);
  return entry->key ? entry : NULL;
}

void *str_map_get(const StrMap *map, Str key) { return map->size ? str_map_probe(map, key)->value : NULL; }

static void str_map_grow(StrMap *map) {
  StrMap old = *map;
  map->capacity = MAX(2 * old.capacity, FIRST_CAPACITY);
  map->entries = mem_zeroed(map->capacity, sizeof *map->entries);
  MAP_FOR(entry, &old) *str_map_probe(map, key_of(entry)) = *entry;
  free(old.entries);
}

StrMapEntry *str_map_entry(StrMap *map, Str key) {
  if (map->size * 2 >= map->capacity) str_map_grow(map);
  StrMapEntry *entry = str_map_probe(map, key);
  if (!entry->key) {
    *entry = (StrMapEntry){.key = key.size ? key.data : "", .key_size = key.size};
    map->size++;
  }
  return entry;
}

void str_map_remove(StrMap *map, Str key) {
  StrMapEntry *entries = map->entries, *found = str_map_find(map, key);
  if (!found) return;
  size_t mask = map->capacity - 1, hole = (size_t)(found - entries);
  for (size_t i = (hole + 1) & mask; entries[i].key; i = (i + 1) & mask) {
    if (!may_fill(hole, i, hash_str(key_of(&entries[i])), mask)) continue;
    entries[hole] = entries[i];
    hole = i;
  }
  entries[hole] = (StrMapEntry){0};
  map->size--;
}

void str_map_free(StrMap *map) {
  free(map->entries);
  *map = (StrMap){0};
}
