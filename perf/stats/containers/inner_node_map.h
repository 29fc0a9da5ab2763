// Sources in a node hash map.
#ifndef FYRD_PERF_STATS_CONTAINERS_INNER_NODE_MAP_H
#define FYRD_PERF_STATS_CONTAINERS_INNER_NODE_MAP_H

#include "stats/containers/chains.h"

struct inner {
    struct chains chains;
};

struct inner_node {
    struct chain_link link;
    struct item item;
};

#define INNER_EACH(inner, at)                                                                                          \
    CHAINS_EACH(&(inner)->chains, inner_link)                                                                          \
        for (const struct item *(at) = &((struct inner_node *)inner_link)->item; (at); (at) = NULL)

static inline void inner_clear(struct inner *inner, struct lab_memory *memory)
{
    chains_clear(&inner->chains, sizeof(struct inner_node), memory, NULL);
}

static inline void inner_free(struct inner *inner, struct lab_memory *memory)
{
    inner_clear(inner, memory);
    chains_free_buckets(&inner->chains, memory);
}

static inline void inner_insert(struct inner *inner, struct item item, struct lab_memory *memory)
{
    struct inner_node *node = chains_insert(&inner->chains, item.key, sizeof *node, memory);
    node->item = item;
}

// The key must be there.
static inline void inner_erase(struct inner *inner, uint32_t key, struct lab_memory *memory)
{
    struct chain_link **at = chains_locate(&inner->chains, key), *link = *at;
    *at = link->next;
    inner->chains.count--;
    memory_give(memory, link, sizeof(struct inner_node));
}

#endif
