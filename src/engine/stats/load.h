// Reading stats and sources from data trees, for a game that keeps them in files of its own.
//
// Mistakes go to the reader. If there are none, the definitions are fit for fyrd_stat_rules_create. They live in the
// reader's arena.
#ifndef FYRD_ENGINE_STATS_LOAD_H
#define FYRD_ENGINE_STATS_LOAD_H

#include <fyrd/stats.h>

#include "engine/script/names.h"
#include "engine/script/schema.h"

// Set the first four, and leave the rest zero.
struct stats_loader {
    struct data_reader *reader;
    struct data_names known; // stats that the program reads: each must be declared, and gets its place here as number
    int64_t duration_scale;  // units of fyrd_stats_advance in a duration of 1. 0: 1
    const fyrd_stat_def *stand_ins; // or NULL. One for each known stat, which then need not be declared

    fyrd_stat_def *stats;
    uint32_t stat_count;
    const struct data_node **entries; // by stat
    const char *links[FYRD_MAX_LINKS];
    uint32_t link_count;
    struct name_table by_name;
};

// `links` is a block of names, or NULL. `entries` is a block of `name = { ... }`.
void stats_load_stats(struct stats_loader *loader, const struct data_node *links, const struct data_node *entries);

// The keys of a source, for the table with which the caller checks its block. That may have keys of its own too.
// clang-format off
#define STATS_SOURCE_FIELDS \
    {.key = "add"}, {.key = "percent"}, {.key = "multiply"}, \
    {.key = "duration"}, {.key = "refreshes"}, {.key = "group"}, {.key = "limit"}
// clang-format on

// Reads those keys, after the stats. `source->name` is the caller's to set.
void stats_load_source(struct stats_loader *loader, const struct data_node *block, fyrd_source_def *source);

#endif
