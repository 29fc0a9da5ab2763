// The outer containers, from a stat to its entry: `node_map`, `flat_map` and `dense`. Include an inner one first.
//
// Each is a struct whose zero is empty, with NAME_reserve, NAME_find (NULL if it has no entry), NAME_obtain (which
// makes one), NAME_visit, NAME_clear (which may keep memory) and NAME_free.
#ifndef FYRD_PERF_STATS_CONTAINERS_OUTER_H
#define FYRD_PERF_STATS_CONTAINERS_OUTER_H

#include "stats/containers/chains.h"

struct entry {
    int64_t total;
    struct inner sources;
};

typedef void entry_visitor(void *context, uint32_t stat, const struct entry *entry);

// Node hash map ------------------------------------------------------------------------------------------------------

struct node_map {
    struct chains chains;
};

struct entry_node {
    struct chain_link link;
    struct entry entry;
};

static inline void node_map_reserve(struct node_map *map, uint32_t expected, uint32_t stats, struct lab_memory *memory)
{
    (void)stats;
    chains_reserve(&map->chains, expected, memory);
}

static inline struct entry *node_map_find(const struct node_map *map, uint32_t stat)
{
    struct entry_node *node = map->chains.count ? (struct entry_node *)*chains_locate(&map->chains, stat) : NULL;
    return node ? &node->entry : NULL;
}

static inline struct entry *node_map_obtain(struct node_map *map, uint32_t stat, struct lab_memory *memory)
{
    struct entry *entry = node_map_find(map, stat);
    if (entry)
        return entry;
    struct entry_node *node = chains_insert(&map->chains, stat, sizeof *node, memory);
    node->entry = (struct entry){0};
    return &node->entry;
}

static inline void node_map_visit(const struct node_map *map, entry_visitor *visit, void *context)
{
    CHAINS_EACH(&map->chains, link)
        visit(context, link->key, &((struct entry_node *)link)->entry);
}

static inline void entry_node_finish(struct chain_link *link, struct lab_memory *memory)
{
    inner_free(&((struct entry_node *)link)->entry.sources, memory);
}

static inline void node_map_clear(struct node_map *map, struct lab_memory *memory)
{
    chains_clear(&map->chains, sizeof(struct entry_node), memory, entry_node_finish);
}

static inline void node_map_free(struct node_map *map, struct lab_memory *memory)
{
    node_map_clear(map, memory);
    chains_free_buckets(&map->chains, memory);
}

// Flat hash map ------------------------------------------------------------------------------------------------------

// Open addressing, at most seven eighths full. The keys lie together after the entries, so a probe reads only them.
struct flat_map {
    struct entry *entries;
    uint16_t *keys; // the stat plus one; 0: free
    uint32_t count, capacity;
};

static inline size_t flat_map_bytes(uint32_t capacity)
{
    return capacity * (sizeof(struct entry) + sizeof(uint16_t));
}

static inline uint32_t flat_map_locate(const struct flat_map *map, uint32_t stat)
{
    uint32_t at = hash_place(stat, map->capacity);
    while (map->keys[at] && map->keys[at] != stat + 1)
        at = (at + 1) & (map->capacity - 1);
    return at;
}

static inline void flat_map_reserve(struct flat_map *map, uint32_t expected, uint32_t stats, struct lab_memory *memory)
{
    (void)stats;
    if (expected * 8 <= map->capacity * 7)
        return;
    struct flat_map old = *map;
    for (map->capacity = 4; expected * 8 > map->capacity * 7;)
        map->capacity *= 2;
    map->entries = memory_take(memory, flat_map_bytes(map->capacity));
    map->keys = memset(map->entries + map->capacity, 0, map->capacity * sizeof *map->keys);
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (old.keys[i]) {
            uint32_t at = flat_map_locate(map, old.keys[i] - 1U);
            map->keys[at] = old.keys[i];
            map->entries[at] = old.entries[i];
        }
    }
    memory_give(memory, old.entries, flat_map_bytes(old.capacity));
}

static inline struct entry *flat_map_find(const struct flat_map *map, uint32_t stat)
{
    if (!map->count)
        return NULL;
    uint32_t at = flat_map_locate(map, stat);
    return map->keys[at] ? &map->entries[at] : NULL;
}

static inline struct entry *flat_map_obtain(struct flat_map *map, uint32_t stat, struct lab_memory *memory)
{
    flat_map_reserve(map, map->count + 1, 0, memory);
    uint32_t at = flat_map_locate(map, stat);
    if (!map->keys[at]) {
        map->keys[at] = (uint16_t)(stat + 1);
        map->entries[at] = (struct entry){0};
        map->count++;
    }
    return &map->entries[at];
}

static inline void flat_map_visit(const struct flat_map *map, entry_visitor *visit, void *context)
{
    for (uint32_t i = 0; i < map->capacity; i++)
        if (map->keys[i])
            visit(context, map->keys[i] - 1U, &map->entries[i]);
}

static inline void flat_map_clear(struct flat_map *map, struct lab_memory *memory)
{
    for (uint32_t i = 0; i < map->capacity; i++) {
        if (map->keys[i])
            inner_free(&map->entries[i].sources, memory);
        map->keys[i] = 0;
    }
    map->count = 0;
}

static inline void flat_map_free(struct flat_map *map, struct lab_memory *memory)
{
    flat_map_clear(map, memory);
    memory_give(memory, map->entries, flat_map_bytes(map->capacity));
}

// Dense --------------------------------------------------------------------------------------------------------------

// An entry for every stat, from the first reserve on.
struct dense {
    struct entry *entries;
    uint32_t count;
};

static inline void dense_reserve(struct dense *dense, uint32_t expected, uint32_t stats, struct lab_memory *memory)
{
    (void)expected;
    if (!dense->entries)
        *dense = (struct dense){memory_take_zeroed(memory, stats * sizeof(struct entry)), stats};
}

static inline struct entry *dense_find(const struct dense *dense, uint32_t stat)
{
    return dense->entries ? &dense->entries[stat] : NULL;
}

static inline struct entry *dense_obtain(struct dense *dense, uint32_t stat, struct lab_memory *memory)
{
    (void)memory;
    return &dense->entries[stat];
}

static inline void dense_visit(const struct dense *dense, entry_visitor *visit, void *context)
{
    for (uint32_t stat = 0; stat < dense->count; stat++)
        visit(context, stat, &dense->entries[stat]);
}

static inline void dense_clear(struct dense *dense, struct lab_memory *memory)
{
    for (uint32_t stat = 0; stat < dense->count; stat++) {
        dense->entries[stat].total = 0;
        inner_clear(&dense->entries[stat].sources, memory);
    }
}

static inline void dense_free(struct dense *dense, struct lab_memory *memory)
{
    for (uint32_t stat = 0; stat < dense->count; stat++)
        inner_free(&dense->entries[stat].sources, memory);
    memory_give(memory, dense->entries, dense->count * sizeof(struct entry));
}

#endif
