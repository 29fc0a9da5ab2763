// The game's use of the stats library. It is sized so that no change can be refused and every unit has a row.
#include "game/sim/numbers.h"

#include <assert.h>

#include "engine/stats/clear.h"

// What the library states, with room for every size that a list passes through as it grows.
enum { BYTES_AN_OWNER = 512, BYTES_A_STAT = 28, BYTES_A_SOURCE = 160, BYTES_A_UNIT = 120 };

static fyrd_owner seat_owner(uint32_t seat)
{
    return 1 + seat;
}

static void must(bool done)
{
    assert(done);
    (void)done;
}

static void found_seat(fyrd_stats *stats, const struct rules *rules, uint32_t seat)
{
    must(fyrd_owner_create(stats, seat_owner(seat), &(fyrd_owner_def){.dense = true}, NULL));
    for (uint32_t type = 0; type < rules->type_count; type++) {
        fyrd_owner kind = numbers_kind(rules, seat, type);
        must(fyrd_owner_create(stats, kind, &(fyrd_owner_def){seat_owner(seat), .dense = true}, NULL));
        must(fyrd_stats_add(stats, kind, type, FYRD_RATIO_ONE, NULL));
    }
}

fyrd_stats *numbers_create(fyrd_arena *arena, const struct world *world, fyrd_error *error)
{
    const struct effects *effects = &world->rules->effects;
    uint32_t dense_owners = numbers_kind(world->rules, MAX_SEATS, 0) - 1;
    size_t dense_bytes = BYTES_AN_OWNER + BYTES_A_STAT * fyrd_stat_rules_describe(effects->stats)->stat_count +
                         BYTES_A_SOURCE * (effects->technology_count + MAX_BONUSES);
    const fyrd_stats_def def = {.arena = arena,
                                .rules = effects->stats,
                                .max_owners = dense_owners + world->entity_capacity,
                                .memory = dense_owners * dense_bytes + (size_t)world->unit_capacity * BYTES_A_UNIT,
                                .shared_rows = world->unit_capacity};
    fyrd_stats *stats = fyrd_stats_create(&def, error);
    for (uint32_t seat = 0; stats && seat < MAX_SEATS; seat++)
        if (world->players[seat].control != CONTROL_EMPTY)
            found_seat(stats, world->rules, seat);
    return stats;
}

void numbers_attach(struct world *world, fyrd_entity entity, struct unit *unit)
{
    unit->numbers = numbers_owner(world->rules, fyrd_entity_index(entity));
    const fyrd_owner_def def = {.parent = numbers_kind(world->rules, unit->seat, unit->type)};
    must(fyrd_owner_create(world->numbers, unit->numbers, &def, NULL));
    struct standing *standing = fyrd_ecs_get(world->ecs, entity, STANDING);
    standing->circumstances = 0;
    if (!standing->full_health)
        standing->full_health = numbers_of(world, unit)[NUMBER_HIT_POINTS];
}

void numbers_detach(struct world *world, const struct unit *unit)
{
    must(fyrd_owner_destroy(world->numbers, unit->numbers));
}

void numbers_upgrade(struct world *world, uint32_t seat, fyrd_source source)
{
    const struct rules *rules = world->rules;
    if (!fyrd_stat_rules_describe(rules->effects.stats)->sources[source].modifier_count)
        return;
    if (rules->effects.by_source[source].classes == ALL_CLASSES) {
        must(fyrd_stats_add(world->numbers, seat_owner(seat), source, FYRD_RATIO_ONE, NULL));
        return;
    }
    for (uint32_t type = 0; type < rules->type_count; type++)
        if (effect_suits_type(rules, source, type))
            must(fyrd_stats_add(world->numbers, numbers_kind(rules, seat, type), source, FYRD_RATIO_ONE, NULL));
}

void numbers_favour(struct world *world, uint32_t seat)
{
    uint32_t number = world->players[seat].people;
    const struct people *people = number ? &world->rules->effects.peoples[number - 1] : NULL;
    for (uint32_t i = 0; people && i < people->bonus_count; i++)
        numbers_upgrade(world, seat, people->first_bonus + i);
}

void numbers_rebuild(struct world *world)
{
    const struct effects *effects = &world->rules->effects;
    stats_clear(world->numbers);
    fyrd_stats_advance(world->numbers, world->tick * (TICK_MICROSECONDS / 1000));
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (world->players[seat].control == CONTROL_EMPTY)
            continue;
        found_seat(world->numbers, world->rules, seat);
        numbers_favour(world, seat);
        for (uint32_t technology = 0; technology < effects->technology_count; technology++)
            if (research_knows(&world->players[seat].research, technology))
                numbers_upgrade(world, seat, effects->technologies[technology].source);
    }
}

static bool has_room_for(const struct world *world, const struct unit *unit, fyrd_source source)
{
    fyrd_held held[FYRD_MAX_SHARED];
    bool room = fyrd_stats_held(world->numbers, unit->numbers, held, FYRD_MAX_SHARED) < FYRD_MAX_SHARED;
    for (uint32_t i = 0; !room && i < FYRD_MAX_SHARED; i++)
        room = held[i].source == source &&
               fyrd_stat_rules_describe(world->rules->effects.stats)->sources[source].refreshes;
    return room;
}

bool numbers_affect(struct world *world, const struct unit *unit, fyrd_source source, bool timed)
{
    if (!effect_suits(&world->rules->effects, source, world_type_of(world, unit)->unit_class) ||
        !has_room_for(world, unit, source))
        return false;
    must(timed ? fyrd_stats_add(world->numbers, unit->numbers, source, FYRD_RATIO_ONE, NULL)
               : fyrd_stats_add_until(world->numbers, unit->numbers, source, FYRD_RATIO_ONE, 0, NULL));
    return true;
}

void numbers_lift(struct world *world, const struct unit *unit, fyrd_source source)
{
    fyrd_stats_remove(world->numbers, unit->numbers, source, FYRD_RATIO_ONE);
}
