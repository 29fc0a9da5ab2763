// Storing the effects that units hold, and the dead that still lie on the field.
#include <string.h>

#include "engine/ecs/revive.h"
#include "game/sim/numbers.h"
#include "game/store/local.h"

#define FIELD(owner, member, type, unit) FYRD_FIELD(struct owner, member, FYRD_##type, unit)

enum { FETCH_LEAD = 32 }; // entities

// What a seat or a type holds follows from its technologies and its people, and is not stored.
struct held {
    fyrd_entity unit;
    uint32_t effect, end;
};

static const fyrd_field held_fields[] = {
    FIELD(held, unit, ENTITY, NULL),
    FIELD(held, effect, U32, IN_EFFECT),
    FIELD(held, end, U32, "millisecond"),
};

static struct block effects_block(const struct world *world)
{
    return (struct block){.name = "effects",
                          BLOCK_ROWS_OF((struct held *)NULL, world->unit_capacity * FYRD_MAX_SHARED, held_fields)};
}

static size_t bound_effects(const struct store *store)
{
    return fields_bound(held_fields, COUNT_OF(held_fields), effects_block(store->world).count);
}

static void write_effects(struct store *store, struct table_writer *writer)
{
    const struct world *world = store->world;
    struct block block = effects_block(world);
    struct held *rows = block.rows = FYRD_RESERVE(store->scratch, struct held, block.count);
    block.count = 0;
    for (uint32_t index = 1, last = ecs_last_index(world->ecs); index <= last; index++) {
        stats_fetch_held(world->numbers, numbers_owner(world->rules, index + FETCH_LEAD));
        fyrd_held held[FYRD_MAX_SHARED];
        uint32_t count = fyrd_stats_held(world->numbers, numbers_owner(world->rules, index), held, FYRD_MAX_SHARED);
        for (uint32_t i = 0; i < count; i++)
            rows[block.count++] = (struct held){fyrd_ecs_entity_at(world->ecs, index), held[i].source, held[i].end};
    }
    write_block(writer, &block);
}

static bool load_effects(struct store *store, struct loader *loader)
{
    struct world *world = store->world;
    struct block block = effects_block(world);
    if (!load_list(loader, &block, store->scratch))
        return false;
    for (const struct held *row = block.rows; row < (const struct held *)block.rows + block.count; row++) {
        const struct unit *unit = fyrd_ecs_read(world->ecs, row->unit, UNIT);
        if (!unit || fyrd_stats_held(world->numbers, unit->numbers, NULL, 0) == FYRD_MAX_SHARED ||
            !fyrd_stats_add_until(world->numbers, unit->numbers, row->effect, FYRD_RATIO_ONE, row->end, NULL))
            return loader_refuse(loader, "an effect is on no unit, or on one that has too many");
    }
    return true;
}

const struct keeper effects_keeper = {bound_effects, write_effects, load_effects};

// The dead -----------------------------------------------------------------------------------------------------------

enum { DEATH_MEMORY = 1024 }; // ticks: longer than a corpse lies

static const fyrd_field death_fields[] = {
    FIELD(death, entity, ENTITY, NULL), FIELD(death, position, I32, IN_PLACE), FIELD(death, tick, U32, IN_TICK),
    FIELD(death, type, U16, IN_TYPE),   FIELD(death, seat, U8, IN_SEAT),       FIELD(death, facing, U8, IN_FACING),
};

static size_t bound_deaths(const struct store *store)
{
    (void)store;
    return fields_bound(death_fields, COUNT_OF(death_fields), DEATH_LOG_LENGTH);
}

static struct death *death_at(const struct world *world, uint32_t back)
{
    return &world->death_log[(world->tally.deaths - 1 - back) % DEATH_LOG_LENGTH];
}

// The latest comes first.
static void write_deaths(struct store *store, struct table_writer *writer)
{
    const struct world *world = store->world;
    struct death *rows = FYRD_RESERVE(store->scratch, struct death, DEATH_LOG_LENGTH);
    uint32_t count = 0;
    for (; count < world->tally.deaths && count < DEATH_LOG_LENGTH; count++) {
        if (world->tick - death_at(world, count)->tick > DEATH_MEMORY)
            break;
        rows[count] = *death_at(world, count);
    }
    write_block(writer, &(struct block){.name = "deaths", BLOCK_ROWS_OF(rows, count, death_fields)});
}

static bool load_deaths(struct store *store, struct loader *loader)
{
    struct world *world = store->world;
    struct block block = {.name = "deaths", BLOCK_ROWS_OF((struct death *)NULL, DEATH_LOG_LENGTH, death_fields)};
    if (!load_list(loader, &block, store->scratch))
        return false;
    const struct death *rows = block.rows, forgotten = {.tick = world->tick - DEATH_MEMORY - 1};
    for (uint32_t back = 0; back < DEATH_LOG_LENGTH; back++)
        *death_at(world, back) = back < block.count ? rows[back] : forgotten;
    return true;
}

const struct keeper deaths_keeper = {bound_deaths, write_deaths, load_deaths};
