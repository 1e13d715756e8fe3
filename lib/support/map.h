// Hash maps keyed by pointer and by string. All zero is an empty map.
#pragma once

#include "support/hash.h"

typedef struct MapEntry {
  const void *key; // never NULL
  union {
    void *value;
    size_t number;
  };
} MapEntry;

typedef struct Map {
  MapEntry *entries;
  size_t size, capacity; // the capacity is zero or a power of two
} Map;

#define LOCAL_MAP(name) CLEANUP(map_free) Map name = {0}

// The entry of `key`, or the vacant one where it would go. The map has entries.
static inline MapEntry *map_probe(const Map *map, const void *key) {
  for (size_t i = hash_pointer(0, key);; i++) {
    MapEntry *entry = &map->entries[i & (map->capacity - 1)];
    if (entry->key == key || !entry->key) return entry;
  }
}

// NULL if the key is absent.
static inline MapEntry *map_find(const Map *map, const void *key) {
  if (!map->size) return NULL;
  MapEntry *entry = map_probe(map, key);
  return entry->key ? entry : NULL;
}
static inline void *map_get(const Map *map, const void *key) { return map->size ? map_probe(map, key)->value : NULL; }
static inline bool map_has(const Map *map, const void *key) { return map_find(map, key) != NULL; }

void map_grow(Map *map);
// Makes room for so many entries in an empty map.
void map_reserve(Map *map, size_t count);

// The entry of `key`, added with a zero value if absent. It moves when the map changes.
static inline MapEntry *map_entry(Map *map, const void *key) {
  if (UNLIKELY(map->size * 2 >= map->capacity)) map_grow(map);
  MapEntry *entry = map_probe(map, key);
  map->size += !entry->key;
  entry->key = key;
  return entry;
}
static inline void map_put(Map *map, const void *key, void *value) { map_entry(map, key)->value = value; }

// Uses the map as a set. Returns whether the key is new.
static inline bool map_add(Map *map, const void *key) {
  size_t before = map->size;
  map_entry(map, key);
  return map->size != before;
}

void map_remove(Map *map, const void *key);
// Empties the map, in time proportional to what it held.
void map_clear(Map *map);
void map_free(Map *map);

// Loops over the entries in hash order: for clean-up only.
#define MAP_FOR(entry, map)                                                                                            \
  for (__typeof__((map)->entries) entry = (map)->entries; entry && entry != (map)->entries + (map)->capacity; entry++) \
    if (entry->key)

typedef struct StrMapEntry {
  const char *key; // borrowed
  size_t key_size;
  union {
    void *value;
    size_t number;
  };
} StrMapEntry;

typedef struct StrMap {
  StrMapEntry *entries;
  size_t size, capacity;
} StrMap;

#define LOCAL_STR_MAP(name) CLEANUP(str_map_free) StrMap name = {0}

// These behave as their counterparts above. The bytes of a key must outlive its entry.
StrMapEntry *str_map_find(const StrMap *map, Str key);
void *str_map_get(const StrMap *map, Str key);
StrMapEntry *str_map_entry(StrMap *map, Str key);
void str_map_remove(StrMap *map, Str key);
void str_map_free(StrMap *map);
