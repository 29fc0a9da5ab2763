// Matches for the store's tests.
#include "sitting.h"

#include <string.h>

#include "engine/core/jobs.h"
#include "engine/core/mapping.h"
#include "game/sim/grid_check.h"
#include "monkey.h"

static struct sitting *begin(fyrd_heap *heap)
{
    fyrd_arena *arena = fyrd_arena_create(&(fyrd_arena_def){.heap = heap, .grows = true}, NULL);
    require(arena);
    struct sitting *sitting = FYRD_PUSH(arena, struct sitting, 1);
    require(sitting);
    sitting->arena = arena;
    sitting->jobs = jobs_create(&(struct jobs_def){.heap = heap, .threads = 1}, NULL);
    require(sitting->jobs);
    return sitting;
}

static struct sitting *finish(struct sitting *sitting, bool is_made)
{
    sitting->world = sitting->match.world;
    if (is_made && press_reserve(&sitting->press, sitting->match.store, sitting->arena, NULL) &&
        journal_init(&sitting->commands, sitting->arena, journal_tick_capacity(sitting->world->unit_capacity)))
        return sitting;
    sitting_end(sitting);
    return NULL;
}

struct sitting *sitting_start(fyrd_heap *heap, struct setup_def def)
{
    struct sitting *sitting = begin(heap);
    struct loaded *match = &sitting->match;
    fyrd_error error = {0};
    def.data_folder = def.data_folder ? def.data_folder : DATA_FOLDER;
    struct world_def world_def = {sitting->arena, setup_create(sitting->arena, &def, &error), .jobs = sitting->jobs};
    match->world = world_def.setup ? world_create(&world_def, &error) : NULL;
    match->ai = match->world ? ai_create(sitting->arena, match->world, &error) : NULL;
    match->store = match->ai ? store_create(sitting->arena, match->world, match->ai, "a test", &error) : NULL;
    sitting = finish(sitting, match->store && snapshot_reserve(&match->snapshot, match->store, sitting->arena, &error));
    if (!sitting)
        fail_msg("%s", error.message);
    require(sitting);
    return sitting;
}

static struct load_def complete(const struct sitting *sitting, struct load_def def)
{
    def.arena = sitting->arena;
    def.jobs = sitting->jobs;
    def.data_folder = def.data_folder ? def.data_folder : DATA_FOLDER;
    return def;
}

struct sitting *sitting_load(fyrd_heap *heap, struct bytes save, struct load_def def, fyrd_error *error)
{
    struct sitting *sitting = begin(heap);
    def = complete(sitting, def);
    return finish(sitting, save_load(&def, save, &sitting->match, error));
}

struct sitting *sitting_watch(fyrd_heap *heap, struct bytes replay, fyrd_error *error)
{
    struct sitting *sitting = begin(heap);
    const struct load_def def = complete(sitting, (struct load_def){0});
    sitting->replay = replay_open(&def, replay, error);
    if (sitting->replay)
        sitting->match = sitting->replay->match;
    return finish(sitting, sitting->replay != NULL);
}

void sitting_end(struct sitting *sitting)
{
    if (!sitting)
        return;
    jobs_destroy(sitting->jobs);
    fyrd_arena_destroy(sitting->arena);
}

bool sitting_run(struct sitting *sitting, uint32_t ticks)
{
    struct replay *replay = sitting->replay;
    for (; ticks > 0 && !sitting->world->decided && !(replay && replay_has_ended(replay)); ticks--) {
        journal_clear(&sitting->commands);
        ai_think(sitting->match.ai, sitting->world, &sitting->commands);
        if (sitting->has_monkey)
            monkey_think(sitting->world, &sitting->commands);
        struct bytes commands =
            replay ? replay_commands(replay) : (struct bytes){sitting->commands.bytes, sitting->commands.size};
        world_tick(sitting->world, commands.at, commands.size);
        check_grid_follows_units(sitting->world);
        if (sitting->recorder)
            recorder_tick(sitting->recorder, commands.at, commands.size);
        if (replay && !replay_advance(replay, NULL))
            return false;
    }
    return true;
}

const struct snapshot *sitting_snapshot(struct sitting *sitting)
{
    require(snapshot_take(sitting->match.store, &sitting->match.snapshot, NULL));
    return &sitting->match.snapshot;
}

struct bytes sitting_save(struct sitting *sitting)
{
    return save_pack(sitting->match.store, sitting_snapshot(sitting), &sitting->press);
}

struct bytes bytes_copy(fyrd_arena *arena, struct bytes bytes)
{
    uint8_t *copy = FYRD_RESERVE(arena, uint8_t, bytes.size);
    require(copy);
    if (bytes.size)
        memcpy(copy, bytes.at, bytes.size);
    return (struct bytes){copy, bytes.size};
}

struct bytes bytes_of_file(fyrd_arena *arena, const char *path)
{
    struct mapping file;
    if (!mapping_open(&file, path))
        fail_msg("cannot read %s", path);
    struct bytes bytes = bytes_copy(arena, (struct bytes){file.bytes, file.size});
    mapping_close(&file);
    return bytes;
}

void assert_same_state(struct sitting *a, struct sitting *b)
{
    struct difference difference;
    if (snapshot_compare(sitting_snapshot(a), sitting_snapshot(b), &difference))
        fail_msg("at tick %u, %s", a->world->tick, difference.text);
    assert_int_equal(world_hash(a->world), world_hash(b->world));
}
