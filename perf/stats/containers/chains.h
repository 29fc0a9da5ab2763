// The buckets of a node hash map: an allocation for each element, as in std::unordered_map.
#ifndef FYRD_PERF_STATS_CONTAINERS_CHAINS_H
#define FYRD_PERF_STATS_CONTAINERS_CHAINS_H

#include "stats/containers/item.h"

// The first member of a node.
struct chain_link {
    struct chain_link *next;
    uint32_t key;
};

struct chains {
    struct chain_link **buckets;
    uint32_t count, bucket_count;
};

#define CHAINS_EACH(chains, link)                                                                                      \
    for (uint32_t link##_bucket = 0; link##_bucket < (chains)->bucket_count; link##_bucket++)                          \
        for (struct chain_link * (link) = (chains)->buckets[link##_bucket]; (link); (link) = (link)->next)

static inline void chains_push(struct chains *chains, struct chain_link *link)
{
    struct chain_link **bucket = &chains->buckets[hash_place(link->key, chains->bucket_count)];
    link->next = *bucket;
    *bucket = link;
}

static inline void chains_free_buckets(struct chains *chains, struct lab_memory *memory)
{
    memory_give(memory, chains->buckets, chains->bucket_count * sizeof *chains->buckets);
}

static inline void chains_reserve(struct chains *chains, uint32_t count, struct lab_memory *memory)
{
    if (count <= chains->bucket_count)
        return;
    struct chains old = *chains;
    for (chains->bucket_count = 2; chains->bucket_count < count;)
        chains->bucket_count *= 2;
    chains->buckets = memory_take_zeroed(memory, chains->bucket_count * sizeof *chains->buckets);
    for (uint32_t bucket = 0; bucket < old.bucket_count; bucket++) {
        for (struct chain_link *link = old.buckets[bucket], *next = NULL; link; link = next) {
            next = link->next;
            chains_push(chains, link);
        }
    }
    chains_free_buckets(&old, memory);
}

// Returns a new node of `size` bytes, with only its link set.
static inline void *chains_insert(struct chains *chains, uint32_t key, size_t size, struct lab_memory *memory)
{
    chains_reserve(chains, ++chains->count, memory);
    struct chain_link *link = memory_take(memory, size);
    link->key = key;
    chains_push(chains, link);
    return link;
}

// The pointer that leads to the key's node, or the NULL at the end of its chain. There must be buckets.
static inline struct chain_link **chains_locate(const struct chains *chains, uint32_t key)
{
    struct chain_link **at = &chains->buckets[hash_place(key, chains->bucket_count)];
    while (*at && (*at)->key != key)
        at = &(*at)->next;
    return at;
}

// Frees the nodes, and keeps the buckets.
static inline void chains_clear(struct chains *chains, size_t size, struct lab_memory *memory,
                                void (*finish)(struct chain_link *, struct lab_memory *))
{
    for (uint32_t bucket = 0; bucket < chains->bucket_count; bucket++) {
        for (struct chain_link *link = chains->buckets[bucket], *next = NULL; link; link = next) {
            next = link->next;
            if (finish)
                finish(link, memory);
            memory_give(memory, link, size);
        }
        chains->buckets[bucket] = NULL;
    }
    chains->count = 0;
}

#endif
