// Records a stress battle from outside, through its const world. Changes are found by comparing each owner with what it
// was a tick ago. Reads leave no trace, so the recording has those of the search for a target.
#include "stats/record.h"

#include "engine/core/error.h"
#include "game/ai/ai.h"
#include "game/sim/numbers.h"
#include "game/sim/system.h"

// A type holds its own numbers and technologies; a unit, fewer.
enum { MOST_HELD = 32 };

static const fyrd_stat searched_with[] = {NUMBER_RANGE, NUMBER_SIGHT, NUMBER_SPEED};

struct seen {
    bool exists;
    fyrd_owner parent;
    uint32_t count;
    fyrd_held held[MOST_HELD];
};

struct recorder {
    const struct world *world;
    struct seen *owners;
    uint32_t owner_count; // the highest so far
    fyrd_list steps;
    bool overflowed;
};

static void note(struct recorder *recorder, struct step step)
{
    struct step *noted = fyrd_list_push(&recorder->steps);
    if (noted)
        *noted = step;
    recorder->overflowed |= !noted;
}

// Notes a step for each source that `some` has and `other` lacks.
static void note_difference(struct recorder *recorder, enum step_kind kind, fyrd_owner owner, const struct seen *some,
                            const struct seen *other)
{
    uint32_t paired = 0;
    for (const fyrd_held *held = some->held; held < some->held + some->count; held++) {
        uint32_t at = 0;
        while (at < other->count &&
               (paired >> at & 1 || other->held[at].source != held->source || other->held[at].scale != held->scale))
            at++;
        if (at < other->count)
            paired |= 1U << at;
        else
            note(recorder, (struct step){kind, owner, held->source, held->scale});
    }
}

static void watch_owner(struct recorder *recorder, fyrd_owner owner)
{
    const fyrd_stats *stats = recorder->world->numbers;
    struct seen *before = &recorder->owners[owner], now;
    now.exists = fyrd_owner_exists(stats, owner);
    now.parent = fyrd_owner_parent(stats, owner);
    now.count = fyrd_stats_held(stats, owner, now.held, MOST_HELD);
    recorder->overflowed |= now.count > MOST_HELD;
    now.count = min_u32(now.count, MOST_HELD);
    if (now.exists != before->exists || now.parent != before->parent) {
        enum step_kind kind = !now.exists ? STEP_DESTROY : before->exists ? STEP_MOVE : STEP_CREATE;
        note(recorder, (struct step){kind, owner, now.parent, 0});
    }
    if (now.exists) {
        note_difference(recorder, STEP_REMOVE, owner, before, &now);
        note_difference(recorder, STEP_ADD, owner, &now, before);
    }
    memcpy(before, &now, offsetof(struct seen, held) + now.count * sizeof(fyrd_held));
}

static void watch_tick(struct recorder *recorder, uint32_t last_dense)
{
    const struct world *world = recorder->world;
    recorder->owner_count = last_dense + (uint32_t)fyrd_ecs_usage(world->ecs).high_water;
    for (fyrd_owner owner = 1; owner <= recorder->owner_count; owner++)
        watch_owner(recorder, owner);
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, UNIT);
    while (fyrd_view_next(&view)) {
        const struct unit *unit = fyrd_view_read(&view, 0);
        for (uint32_t row = 0; row < view.count; row++)
            for (size_t i = 0; i < COUNT_OF(searched_with) && is_turn(world, view.entities[row], SEARCH_PERIOD); i++)
                note(recorder, (struct step){STEP_READ, unit[row].numbers, searched_with[i], 0});
    }
}

static struct world *begin(const struct call_site *site, struct record_def def, fyrd_error *error)
{
    const struct setup_def setup_def = {
        .data_folder = STATS_DATA_FOLDER, .stress = true, .units = def.units, .seed = def.seed};
    const struct setup *setup = setup_create(site->arena, &setup_def, error);
    return setup ? world_create(&(struct world_def){.arena = site->arena, .setup = setup, .jobs = site->jobs}, error)
                 : NULL;
}

bool stats_record(struct stats_workload *workload, const struct call_site *site, struct record_def def,
                  fyrd_error *error)
{
    struct world *world = begin(site, def, error);
    struct ai *ai = world ? ai_create(site->arena, world, error) : NULL;
    if (!ai)
        return false;
    uint32_t last_dense = numbers_kind(world->rules, MAX_SEATS, 0) - 1;
    struct recorder recorder = {world,
                                .owners = FYRD_PUSH(site->arena, struct seen, last_dense + world->entity_capacity + 1)};
    struct journal commands;
    uint32_t most_steps = (last_dense + world->unit_capacity) * (def.ticks / 4 + MOST_HELD);
    if (!recorder.owners || !fyrd_list_init(&recorder.steps, site->arena, sizeof(struct step), most_steps) ||
        !journal_init(&commands, site->arena, journal_tick_capacity(world->unit_capacity)))
        return error_set(error, FYRD_ERROR_MEMORY, "not enough memory to record the battle; try fewer --units");
    for (watch_tick(&recorder, last_dense); world->tick < def.ticks; watch_tick(&recorder, last_dense)) {
        journal_clear(&commands);
        ai_think(ai, world, &commands);
        world_tick(world, commands.bytes, commands.size);
    }
    for (fyrd_owner owner = recorder.owner_count; owner > 0; owner--)
        if (recorder.owners[owner].exists)
            note(&recorder, (struct step){STEP_DESTROY, owner, 0, 0});
    *workload = (struct stats_workload){.rules = *fyrd_stat_rules_describe(world->rules->effects.stats),
                                        .owners = recorder.owner_count,
                                        .steps = recorder.steps.items,
                                        .step_count = recorder.steps.count,
                                        .last_dense = last_dense};
    return !recorder.overflowed ||
           error_set(error, FYRD_ERROR_LIMIT, "the battle changes its stats too much to record; try fewer --ticks");
}
