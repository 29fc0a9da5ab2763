// Each building in its turn is looked at by the other teams, and the fallen are forgotten by those who see their place.
#include "game/sim/memories.h"

#include "game/sim/system.h"

static uint32_t teams_seeing(const struct world *world, uint32_t teams, struct vec centre, int32_t footprint)
{
    // Most buildings stand where no other team has ever been.
    struct tile_box plot = map_box_grown(&world->map, plot_of(centre, footprint), 0);
    const uint8_t *explored = world->vision.explored;
    const struct map *map = &world->map;
    teams &=
        (uint32_t)(explored[map_index(map, plot.from.x, plot.from.y)] |
                   explored[map_index(map, plot.to.x, plot.from.y)] | explored[map_index(map, plot.from.x, plot.to.y)] |
                   explored[map_index(map, plot.to.x, plot.to.y)]);
    uint32_t seeing = 0;
    for (; teams; teams &= teams - 1) {
        uint32_t team = (uint32_t)__builtin_ctz(teams);
        seeing |= (uint32_t)(world->vision.watchers[team] && team_sees_plot(world, team, centre, footprint)) << team;
    }
    return seeing;
}

static uint8_t share(int64_t part, int64_t whole)
{
    return (uint8_t)clamp_i32((int32_t)(part * MEMORY_WHOLE / max_i32(1, (int32_t)whole)), 0, MEMORY_WHOLE);
}

static void remember(struct world *world, fyrd_entity building, uint32_t teams)
{
    const struct site *site = fyrd_ecs_read(world->ecs, building, SITE);
    if (site && !site->is_begun)
        return;
    const struct unit *unit = fyrd_ecs_read(world->ecs, building, UNIT);
    const struct health *health = fyrd_ecs_read(world->ecs, building, HEALTH);
    const struct standing *standing = fyrd_ecs_read(world->ecs, building, STANDING);
    struct memory *memory = fyrd_ecs_add(world->ecs, building, MEMORY);
    memory->position = *(const struct vec *)fyrd_ecs_read(world->ecs, building, POSITION);
    memory->type = unit->type;
    memory->seat = unit->seat;
    memory->teams = (uint8_t)((memory->teams | teams) & ~(1U << unit->team));
    for (; teams; teams &= teams - 1) {
        uint32_t team = (uint32_t)__builtin_ctz(teams);
        memory->health[team] = share(health->points, standing->full_health);
        memory->built[team] = site ? (uint8_t)min_u32(share(site->work, site->needed), MEMORY_WHOLE - 1) : MEMORY_WHOLE;
        memory->age[team] = world->players[unit->seat].age;
    }
}

void memory_reveal(struct world *world, fyrd_entity building)
{
    uint32_t teams = 0;
    for (const struct player *player = world->players; player < world->players + MAX_SEATS; player++)
        teams |= (uint32_t)(player->control != CONTROL_EMPTY) << player->team;
    remember(world, building, teams);
}

void memory_change_seat(struct world *world, fyrd_entity building)
{
    if (fyrd_ecs_read(world->ecs, building, MEMORY))
        remember(world, building, 0);
}

void memory_bequeath(struct world *world, fyrd_entity building)
{
    const struct memory *known = fyrd_ecs_read(world->ecs, building, MEMORY);
    if (!known || world->commons.fallen_memories >= MOST_FALLEN_MEMORIES)
        return;
    struct memory memory = *known;
    memory.teams &=
        (uint8_t)~teams_seeing(world, memory.teams, memory.position, world->rules->types[memory.type].footprint);
    fyrd_entity heir = memory.teams ? fyrd_ecs_spawn(world->ecs, world->work->memory_set) : 0;
    if (!heir)
        return;
    *(struct memory *)fyrd_ecs_get(world->ecs, heir, MEMORY) = memory;
    world->commons.fallen_memories++;
}

static void look_at_buildings(struct world *world)
{
    fyrd_view view = fyrd_view_of(world->ecs, POSITION, UNIT, BUILDING);
    while (fyrd_view_next(&view)) {
        const struct vec *position = fyrd_view_read(&view, 0);
        const struct unit *unit = fyrd_view_read(&view, 1);
        for (uint32_t i = 0; i < view.count; i++) {
            if (!is_turn(world, view.entities[i], SEARCH_PERIOD))
                continue;
            uint32_t teams =
                teams_seeing(world, ~(1U << unit[i].team), position[i], world_type_of(world, &unit[i])->footprint);
            if (teams)
                remember(world, view.entities[i], teams);
        }
    }
}

static void look_at_the_fallen(struct world *world)
{
    fyrd_view view = fyrd_view_of(world->ecs, MEMORY, FYRD_WITHOUT(BUILDING));
    while (fyrd_view_next(&view)) {
        struct memory *memory = fyrd_view_write(&view, 0);
        for (uint32_t i = 0; i < view.count; i++) {
            if (!memory[i].teams)
                continue;
            int32_t footprint = world->rules->types[memory[i].type].footprint;
            memory[i].teams &= (uint8_t)~teams_seeing(world, memory[i].teams, memory[i].position, footprint);
            if (!memory[i].teams && fyrd_ecs_destroy(world->ecs, view.entities[i]))
                world->commons.fallen_memories--;
        }
    }
}

void memories_tick(struct world *world)
{
    look_at_buildings(world);
    if (world->commons.fallen_memories && world->tick % SEARCH_PERIOD == 0)
        look_at_the_fallen(world);
}
