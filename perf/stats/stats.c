// `fyrd-bench stats`: the cases, on every layout.
#include "engine/core/error.h"
#include "engine/core/integer.h"
#include "stats/library.h"
#include "stats/record.h"

enum {
    EXPLAINED_PROBES = 10000,
    MOST_ENTRIES = 8000000, // all layouts are held at once, and this many take some 4 GB
};

#define LAYOUT(name) &name##_stats_layout,
static const struct stats_layout *const layouts[] = {&library_layout, &library_cached_layout, STATS_LAYOUTS};
#undef LAYOUT

static const struct bench_parameter parameters[] = {
    {"stats", "stats that an owner has", 480, 1, FYRD_MAX_STATS, NULL},
    {"owners", "owners; --n means the same", 300, 1, 1000000, NULL},
    {"sources", "sources that an owner holds", 150, 1, 4096, NULL},
    {"definitions", "shared definitions that they are drawn from", 2000, 2, FYRD_MAX_SOURCES, NULL},
    {"modifiers", "the most modifiers in a definition", 8, 1, 64, NULL},
    {"percentages", "of 100 modifiers in recompute_mixed", 30, 0, 100, NULL},
    {"multipliers", "likewise", 10, 0, 100, NULL},
    {"units", "in the battle that `match` records", 2000, 16, 20000, NULL},
    {"ticks", "that it lasts", 2500, 1, 10000, NULL},
    {"seed", "of the workload", 1, 0, UINT64_MAX, NULL},
    {"threads", "that recompute", 1, 1, JOBS_MAX_THREADS, NULL},
    {"malloc", "the allocator of the layouts that allocate", .value_name = "glibc|mimalloc"},
};

// One layout in one case.
struct entrant {
    const struct stats_layout *layout;
    const struct stats_workload *workload;
    void *state;
    uint64_t result;
    bool changed;
};

// A short case's `prepare` does the work once, so that no layout starts with its caches full of the one before.

static void recompute(void *state)
{
    struct entrant *entrant = state;
    entrant->layout->recompute(entrant->state);
}

static void change(void *state)
{
    struct entrant *entrant = state;
    entrant->layout->change(entrant->state, entrant->workload->changes, entrant->workload->change_count);
    entrant->changed = true;
}

static void undo(void *state)
{
    struct entrant *entrant = state;
    if (entrant->changed)
        entrant->layout->change(entrant->state, entrant->workload->undoings, entrant->workload->change_count);
}

static void read_probes(void *state)
{
    struct entrant *entrant = state;
    entrant->result = entrant->layout->read(entrant->state, entrant->workload->probes, entrant->workload->probe_count);
}

static void explain(void *state)
{
    struct entrant *entrant = state;
    entrant->result = entrant->layout->explain(entrant->state, entrant->workload->probes, EXPLAINED_PROBES);
}

static void replay(void *state)
{
    struct entrant *entrant = state;
    entrant->result = entrant->layout->replay(entrant->state);
}

static uint64_t result(void *state)
{
    return ((struct entrant *)state)->result;
}

static uint64_t every_value(void *state)
{
    const struct entrant *entrant = state;
    struct probe probes[256];
    uint64_t checksum = 0;
    for (fyrd_owner owner = 1; owner <= entrant->workload->owners; owner++) {
        for (fyrd_stat stat = 0, stats = entrant->workload->rules.stat_count; stat < stats;) {
            uint32_t count = 0;
            while (count < COUNT_OF(probes) && stat < stats)
                probes[count++] = (struct probe){owner, stat++};
            checksum = bench_fold(checksum, entrant->layout->read(entrant->state, probes, count));
        }
    }
    return checksum;
}

static uint64_t bytes_an_owner(void *state)
{
    const struct entrant *entrant = state;
    return entrant->layout->bytes(entrant->state) / entrant->workload->owners;
}

static uint64_t allocations(void *state)
{
    const struct entrant *entrant = state;
    return entrant->layout->allocations(entrant->state);
}

struct trial {
    const char *name, *unit;
    uint64_t n, operations;
    void (*prepare)(void *state), (*run)(void *state);
    uint64_t (*checksum)(void *state);
};

static bool takes_part(const struct stats_layout *layout, const struct trial *trial)
{
    return (trial->run != explain || layout->explain) && (trial->run != replay || layout->replay);
}

static bool measure_layouts(struct bench *bench, const struct call_site *site, const struct trial *trial,
                            fyrd_error *error)
{
    struct entrant entrants[COUNT_OF(layouts)];
    struct bench_subject subjects[COUNT_OF(layouts)];
    size_t count = 0;
    bool made = true;
    for (size_t i = 0; made && i < COUNT_OF(layouts); i++) {
        if (!takes_part(layouts[i], trial) || !bench_wants_subject(bench, layouts[i]->name))
            continue;
        entrants[count] = (struct entrant){layouts[i], site->workload, .state = layouts[i]->create(site)};
        made = entrants[count].state;
        if (made && trial->run != replay)
            recompute(&entrants[count]);
        subjects[count] = (struct bench_subject){.name = layouts[i]->name,
                                                 .state = &entrants[count],
                                                 .prepare = trial->prepare,
                                                 .run = trial->run,
                                                 .checksum = trial->checksum,
                                                 .bytes = trial->run == replay ? NULL : bytes_an_owner,
                                                 .allocations = allocations};
        count += made;
    }
    const struct bench_case measured = {trial->name, trial->n, trial->operations, trial->unit, subjects, count};
    bool done = made && bench_measure(bench, &measured, error);
    for (size_t i = 0; i < count; i++)
        if (entrants[i].layout->destroy)
            entrants[i].layout->destroy(entrants[i].state);
    return done;
}

static bool measure(struct bench *bench, const struct call_site *site, const struct trial *trial, fyrd_error *error)
{
    fyrd_mark mark = fyrd_arena_mark(site->arena);
    bool done = !bench_wants(bench, trial->name, trial->n) || measure_layouts(bench, site, trial, error);
    fyrd_arena_rewind(site->arena, mark);
    return done;
}

static bool read_flags(const struct bench *bench, struct workload_def *def, fyrd_error *error)
{
    *def = (struct workload_def){
        .stats = (uint32_t)bench_number(bench, "stats"),
        .owners = (uint32_t)(bench_size(bench) ? bench_size(bench) : bench_number(bench, "owners")),
        .held = (uint32_t)bench_number(bench, "sources"),
        .definitions = (uint32_t)bench_number(bench, "definitions"),
        .most_modifiers = (uint32_t)bench_number(bench, "modifiers"),
        .percentages = (uint32_t)bench_number(bench, "percentages"),
        .multipliers = (uint32_t)bench_number(bench, "multipliers"),
        .seed = bench_number(bench, "seed"),
    };
    if (def->held >= def->definitions)
        return error_set(error, FYRD_ERROR_INVALID, "--definitions must be more than --sources (%u)", def->held);
    if (def->most_modifiers > def->stats)
        return error_set(error, FYRD_ERROR_INVALID, "--modifiers must not be more than --stats (%u)", def->stats);
    if (def->percentages + def->multipliers > 100)
        return error_set(error, FYRD_ERROR_INVALID, "--percentages and --multipliers must not add up to more than 100");
    if ((uint64_t)def->owners * (def->stats + def->held * def->most_modifiers) > MOST_ENTRIES)
        return error_set(error, FYRD_ERROR_LIMIT,
                         "--owners x (--stats + --sources x --modifiers) must not be more than %d", MOST_ENTRIES);
    return true;
}

static bool run_generated(struct bench *bench, struct call_site site, fyrd_error *error)
{
    struct workload_def def;
    struct stats_workload additive, mixed;
    if (!read_flags(bench, &def, error) || !stats_workload_generate(&mixed, &def, site.arena))
        return false;
    def.percentages = def.multipliers = 0;
    if (!stats_workload_generate(&additive, &def, site.arena))
        return false;
    const struct trial trials[] = {
        {"recompute", "an owner", def.owners, def.owners, recompute, recompute, every_value},
        {"recompute_mixed", "an owner", def.owners, def.owners, recompute, recompute, every_value},
        {"change_one", "one source traded for another", def.owners, additive.change_count, undo, change, every_value},
        {"read", "a value", def.owners, additive.probe_count, read_probes, read_probes, result},
        {"breakdown", "a value, source by source", def.owners, EXPLAINED_PROBES, explain, explain, result},
    };
    for (size_t i = 0; i < COUNT_OF(trials); i++) {
        site.workload = strcmp(trials[i].name, "recompute_mixed") == 0 ? &mixed : &additive;
        if (!measure(bench, &site, &trials[i], error))
            return false;
    }
    return true;
}

static bool run_match(struct bench *bench, struct call_site site, fyrd_error *error)
{
    const struct record_def def = {(uint32_t)bench_number(bench, "units"), (uint32_t)bench_number(bench, "ticks"),
                                   bench_number(bench, "seed")};
    struct stats_workload recording;
    if (!bench_wants(bench, "match", def.units))
        return true;
    bench_progress(bench, "recording %u ticks of a stress battle", def.ticks);
    if (!stats_record(&recording, &site, def, error))
        return false;
    site.workload = &recording;
    const struct trial trial = {"match", "a recorded read or change", def.units, recording.step_count, NULL, replay,
                                result};
    return measure(bench, &site, &trial, error);
}

static bool run(struct bench *bench, fyrd_error *error)
{
    struct call_site site = {.heap = bench_heap(bench), .arena = bench_arena(bench)};
    if (!allocator_find(bench_text(bench, "malloc"), &site.allocator, error))
        return false;
    site.jobs =
        jobs_create(&(struct jobs_def){.heap = site.heap, .threads = (uint32_t)bench_number(bench, "threads")}, error);
    if (!site.jobs)
        return false;
    bool done = run_generated(bench, site, error) && run_match(bench, site, error);
    jobs_destroy(site.jobs);
    return done;
}

const struct benchmark stats_benchmark = {
    .name = "stats",
    .summary = "the stats library beside other ways to store modifiers",
    .parameters = parameters,
    .parameter_count = COUNT_OF(parameters),
    .run = run,
};
