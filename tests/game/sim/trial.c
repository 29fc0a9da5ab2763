// A whole match for a test to play.
#include "trial.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

#include "engine/core/jobs.h"
#include "game/sim/numbers.h"
#include "game/sim/system.h"
#include "grid_check.h"

static const struct setup *make_setup(fyrd_arena *arena, struct trial_def def, fyrd_error *error)
{
    char path[] = "/tmp/fyrd-scenario-XXXXXX";
    if (def.text) {
        int file = mkstemp(path);
        require(file >= 0 && write(file, def.text, strlen(def.text)) == (ssize_t)strlen(def.text));
        close(file);
        def.setup.scenario = path;
    }
    if (!def.setup.data_folder)
        def.setup.data_folder = SOURCE_DIR "/data";
    const struct setup *setup = setup_create(arena, &def.setup, error);
    if (def.text)
        unlink(path);
    return setup;
}

struct trial *trial_try(void **state, struct trial_def def, fyrd_error *error)
{
    struct fixture *fixture = *state;
    const struct setup *setup = make_setup(fixture->arena, def, error);
    struct trial *trial = FYRD_PUSH(fixture->arena, struct trial, 1);
    if (!setup || !trial)
        return NULL;
    trial->jobs = jobs_create(
        &(struct jobs_def){.heap = fixture->heap, .threads = def.threads ? def.threads : 1, .scratch_bytes = 4096},
        error);
    struct world_def world_def = {
        .arena = fixture->arena, .setup = setup, .jobs = trial->jobs, .pooled = def.pooled, .shuffles = def.shuffles};
    trial->world = trial->jobs ? world_create(&world_def, error) : NULL;
    trial->ai = trial->world ? ai_create(fixture->arena, trial->world, error) : NULL;
    if (trial->ai && journal_init(&trial->commands, fixture->arena, journal_tick_capacity(trial->world->unit_capacity)))
        return trial;
    trial_end(trial);
    return NULL;
}

struct trial *trial_start(void **state, struct trial_def def)
{
    fyrd_error error = {0};
    struct trial *trial = trial_try(state, def, &error);
    if (!trial)
        fail_msg("%s", error.message);
    require(trial);
    return trial;
}

void trial_end(struct trial *trial)
{
    jobs_destroy(trial->jobs);
}

// With an economy, a building may be begun where a unit stands, which then walks out. A ship keeps a tile off it.
static bool is_built_round(const struct world *world, const struct unit *unit, struct vec position)
{
    struct tile_box box = map_box_round(&world->map, position, unit->layer == LAYER_SHIP ? FIXED_ONE : 0);
    for (int32_t y = box.from.y; y <= box.to.y && world->setup->population; y++)
        for (int32_t x = box.from.x; x <= box.to.x; x++)
            if (buildings_at(world, (struct tile){x, y}))
                return true;
    return false;
}

static void check_every_step(const struct world *world)
{
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, POSITION, UNIT, MOTION);
    while (fyrd_view_next(&view)) {
        const struct vec *position = fyrd_view_read(&view, 0);
        const struct unit *unit = fyrd_view_read(&view, 1);
        const struct motion *motion = fyrd_view_read(&view, 2);
        for (uint32_t i = 0; i < view.count; i++) {
            require(is_open_at(world, mover_of(&unit[i]), position[i]) || is_built_round(world, &unit[i], position[i]));
            fixed most = per_tick(numbers_lasting(world, &unit[i])[NUMBER_SPEED]) * 3 / 2;
            require(abs_i32(motion[i].step_x) <= most && abs_i32(motion[i].step_y) <= most);
        }
    }
}

// A save holds no change that waits for a flush. A snapshot with no room says first whether there is one.
static void check_nothing_waits(const struct world *world)
{
    fyrd_error error;
    if (fyrd_ecs_snapshot(world->ecs, NULL, 0, &error) || error.code != FYRD_ERROR_MEMORY)
        fail_msg("after tick %u, %s", world->tick, error.message);
}

void trial_run_to(struct trial *trial, uint32_t tick)
{
    while (trial->world->tick < tick && !trial->world->decided) {
        ai_think(trial->ai, trial->world, &trial->commands);
        if (trial->record) {
            require(trial->commands.size <= trial->record->capacity - trial->record->size);
            memcpy(trial->record->bytes + trial->record->size, trial->commands.bytes, trial->commands.size);
            trial->record->size += trial->commands.size;
        }
        world_tick(trial->world, trial->commands.bytes, trial->commands.size);
        journal_clear(&trial->commands);
        check_every_step(trial->world);
        check_nothing_waits(trial->world);
        check_grid_follows_units(trial->world);
    }
}

struct found trial_group(const struct trial *trial, const char *name)
{
    const struct world *world = trial->world;
    struct found found = {0};
    for (uint32_t index = 1; index <= fyrd_ecs_usage(world->ecs).high_water; index++) {
        fyrd_entity entity = fyrd_ecs_entity_at(world->ecs, index);
        const struct unit *unit = fyrd_ecs_read(world->ecs, entity, UNIT);
        const char *own_name = unit && unit->group ? world->setup->groups[unit->group - 1].name : NULL;
        if (own_name && strcmp(own_name, name) == 0) {
            require(found.count < TRIAL_MOST_FOUND);
            found.units[found.count++] = entity;
        }
    }
    return found;
}

fyrd_entity trial_unit(const struct trial *trial, const char *name)
{
    return trial_group(trial, name).units[0];
}

struct vec trial_position(const struct trial *trial, fyrd_entity unit)
{
    const struct vec *position = fyrd_ecs_read(trial->world->ecs, unit, POSITION);
    require(position);
    return *position;
}

int32_t trial_hit_points(const struct trial *trial, fyrd_entity unit)
{
    const struct health *health = fyrd_ecs_read(trial->world->ecs, unit, HEALTH);
    return health ? health->points : 0;
}

static double distance_between(struct vec a, struct vec b)
{
    return sqrt((double)vec_distance_squared(a, b)) / FIXED_ONE;
}

double trial_farthest(const struct trial *trial, const char *name, int32_t x, int32_t y)
{
    struct found found = trial_group(trial, name);
    require(found.count > 0);
    double farthest = 0;
    for (uint32_t i = 0; i < found.count; i++)
        farthest =
            fmax(farthest, distance_between(trial_position(trial, found.units[i]), tile_centre((struct tile){x, y})));
    return farthest;
}

double trial_closest_pair(const struct trial *trial)
{
    const struct grid *grid = &trial->world->grid;
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; i < grid->body_count; i++) {
        struct vec position = grid->bodies[i].position;
        // Bodies are sorted by row of tiles.
        for (uint32_t j = i + 1; j < grid->body_count && grid->bodies[j].position.y < position.y + 3 * FIXED_ONE; j++) {
            int64_t distance = vec_distance_squared(position, grid->bodies[j].position);
            least = distance < least ? distance : least;
        }
    }
    return sqrt((double)least) / FIXED_ONE;
}

void trial_order(struct trial *trial, const char *name, struct command command)
{
    struct found found = trial_group(trial, name);
    command.tick = trial->world->tick;
    require(journal_write_order(&trial->commands, &command, found.units, found.count));
}

void trial_assert_order(double low, double high, const char *low_text, const char *high_text, const char *file,
                        int line)
{
    if (low <= high)
        return;
    print_error("%s is %g, which is more than %s, %g\n", low_text, low, high_text, high);
    _fail(file, line);
}
