// A computer player in a battle.
#include "game/ai/skirmish.h"

#include "engine/core/radix.h"
#include "engine/core/random.h"
#include "engine/ecs/fetch.h"
#include "game/ai/council.h"

enum {
    LARGEST_SINGLE_BODY = 400, // a larger army is led in squads, each of the units in one square of the map
    SQUAD_BITS = 4,
    LEAST_REDIRECTION = 6 * FIXED_ONE, // units are not bothered with a goal this near the one that they have
    SEARCH_TRIES = 24,
    BOMBARDMENT_PERIOD = 8, // thoughts between sending ships to the shore, where they may find nothing in range
};

struct squad {
    const struct radix_item64 *items; // the payload is an entity's index
    uint32_t count;
    struct vec position; // its first unit's
    struct nav_mover mover;
};

bool skirmish_init(struct skirmish *skirmish, fyrd_arena *arena, const struct world *world, uint8_t seat)
{
    skirmish->seat = seat;
    return sightings_init(&skirmish->sightings, arena, &world->map, world->players[seat].team);
}

// An enemy's start that has not been seen yet; failing that, a place out of sight, unexplored if one turns up.
static bool choose_search(const struct skirmish *skirmish, const struct world *world, const struct squad *squad,
                          struct vec *goal)
{
    const struct map *map = &world->map;
    int64_t nearest = INT64_MAX;
    for (uint32_t seat = 0; seat < MAX_SEATS && world->setup->has_starts; seat++) {
        const struct player *player = &world->players[seat];
        struct vec start = tile_centre(map->starts[seat]);
        if (player->control != CONTROL_EMPTY && !player->defeated && player->team != squad->mover.team &&
            !(skirmish->seen_starts >> seat & 1) &&
            nav_connected(world->nav, squad->mover, nav_tile_at(squad->position), nav_tile_at(start)) &&
            vec_distance_squared(start, squad->position) < nearest) {
            nearest = vec_distance_squared(start, squad->position);
            *goal = start;
        }
    }
    enum visibility best = nearest == INT64_MAX ? VISIBLE : UNEXPLORED;
    struct random_stream random = {random_draw(world->seed, world->tick, squad->items[0].payload, 0)};
    for (uint32_t i = 0; i < SEARCH_TRIES && best != UNEXPLORED; i++) {
        struct nav_tile tile;
        tile.x = (int32_t)random_next_below(&random, (uint32_t)map->width);
        tile.y = (int32_t)random_next_below(&random, (uint32_t)map->height);
        enum visibility visibility = vision_at(&world->vision, squad->mover.team, map_index(map, tile.x, tile.y));
        if (visibility < best && nav_connected(world->nav, squad->mover, nav_tile_at(squad->position), tile)) {
            best = visibility;
            *goal = nav_centre(tile);
        }
    }
    return best != VISIBLE;
}

static const struct sighting *choose_enemy(const struct skirmish *skirmish, const struct world *world,
                                           const struct squad *squad)
{
    const struct sightings *sightings = &skirmish->sightings;
    enum victory victory = world->setup->victory;
    bool is_fleet = squad->mover.layer == LAYER_SHIP;
    const struct sighting *unit =
        sightings_nearest(sightings, world, is_fleet ? QUARRY_SHIP : QUARRY_LAND, squad->position, &squad->mover);
    if (unit || victory == (is_fleet ? VICTORY_AT_SEA : VICTORY_ON_LAND))
        return unit;
    if (!is_fleet)
        return sightings_nearest(sightings, world, QUARRY_BUILDING, squad->position, NULL);
    return skirmish->thoughts % BOMBARDMENT_PERIOD
               ? NULL
               : sightings_nearest(sightings, world, QUARRY_LAND, squad->position, NULL);
}

static void lead(const struct skirmish *skirmish, const struct world *world, const struct squad *squad,
                 struct journal *commands, fyrd_entity *units)
{
    const struct sighting *enemy = choose_enemy(skirmish, world, squad);
    struct vec goal = enemy ? enemy->position : squad->position;
    if (!enemy && !choose_search(skirmish, world, squad, &goal))
        return;
    fixed tolerance = LEAST_REDIRECTION + vec_length(vec_sub(goal, squad->position)) / 4;
    for (uint32_t i = 0; i < squad->count; i++)
        ecs_fetch_value(world->ecs, squad->items[i].payload, ORDER);
    uint32_t count = 0;
    for (uint32_t i = 0; i < squad->count; i++) {
        fyrd_entity entity = fyrd_ecs_entity_at(world->ecs, squad->items[i].payload);
        const struct order *order = fyrd_ecs_read(world->ecs, entity, ORDER);
        const struct plan *plan = fyrd_ecs_read(world->ecs, order->plan, PLAN);
        if (!plan || (enemy && !vec_within(plan->goal, goal, tolerance)))
            units[count++] = entity;
    }
    // A search waits until most have finished the last, so that the squad stays together.
    if (count == 0 || (!enemy && 2 * count <= squad->count))
        return;
    if (!enemy)
        for (count = 0; count < squad->count; count++)
            units[count] = fyrd_ecs_entity_at(world->ecs, squad->items[count].payload);
    struct command command = {.tick = world->tick,
                              .kind = COMMAND_ATTACK_MOVE,
                              .seat = skirmish->seat,
                              .selection = COMMANDER_SELECTION,
                              .option = FORMATION_LINE,
                              .point = goal};
    journal_write_order(commands, &command, units, count);
}

// The units that have nobody to fight: by squad in the high half of the key, then by id.
static uint32_t find_free_units(const struct skirmish *skirmish, const struct world *world, struct radix_item64 *items)
{
    bool is_divided = world->players[skirmish->seat].units > LARGEST_SINGLE_BODY || world->setup->reinforces;
    uint32_t count = 0;
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, UNIT, TARGET, POSITION, MOTION);
    while (fyrd_view_next(&view)) {
        const struct unit *unit = fyrd_view_read(&view, 0);
        const struct target *target = fyrd_view_read(&view, 1);
        const struct vec *position = fyrd_view_read(&view, 2);
        for (uint32_t i = 0; i < view.count; i++) {
            prefetch_stream(&unit[i], sizeof *unit);
            if (unit[i].seat != skirmish->seat || target[i].entity || unit[i].stance != STANCE_AGGRESSIVE)
                continue;
            struct tile tile = is_divided ? tile_of(position[i]) : (struct tile){0, 0};
            uint64_t squad = (uint64_t)(unit[i].layer == LAYER_SHIP) << 16 | (uint64_t)tile.y >> SQUAD_BITS << 8 |
                             (uint64_t)tile.x >> SQUAD_BITS;
            uint32_t index = fyrd_entity_index(view.entities[i]);
            items[count++] = (struct radix_item64){squad << 32 | index, index};
        }
    }
    return count;
}

void skirmish_each_block(struct skirmish *skirmish, struct block_visitor *visitor)
{
    static const fyrd_field fields[] = {
        FYRD_FIELD(struct skirmish, thoughts, FYRD_U32, NULL),
        FYRD_FIELD(struct skirmish, seen_starts, FYRD_U8, NULL),
    };
    visitor->visit(visitor,
                   &(struct block){.name = "skirmish", .number = skirmish->seat, BLOCK_ROWS_OF(skirmish, 1, fields)});
    sightings_each_block(&skirmish->sightings, skirmish->seat, visitor);
}

void skirmish_forget(struct skirmish *skirmish)
{
    *skirmish = (struct skirmish){.sightings = skirmish->sightings, .seat = skirmish->seat};
    sightings_forget(&skirmish->sightings);
}

void skirmish_think(struct skirmish *skirmish, const struct world *world, struct journal *commands, fyrd_arena *scratch)
{
    skirmish->thoughts++;
    sightings_update(&skirmish->sightings, world);
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        if (world_team_sees(world, skirmish->sightings.team, tile_centre(world->map.starts[seat])))
            skirmish->seen_starts |= (uint8_t)(1U << seat);
    uint32_t most = world->players[skirmish->seat].units;
    struct radix_item64 *items = FYRD_RESERVE(scratch, struct radix_item64, 2 * (size_t)most);
    fyrd_entity *units = FYRD_RESERVE(scratch, fyrd_entity, most);
    uint32_t count = find_free_units(skirmish, world, items);
    items = radix_sort64(items, items + most, count);
    for (uint32_t first = 0, end; first < count; first = end) {
        for (end = first + 1; end < count && items[end].key >> 32 == items[first].key >> 32;)
            end++;
        fyrd_entity leader = fyrd_ecs_entity_at(world->ecs, items[first].payload);
        const struct unit *unit = fyrd_ecs_read(world->ecs, leader, UNIT);
        struct squad squad = {.items = items + first,
                              .count = end - first,
                              .position = *(const struct vec *)fyrd_ecs_read(world->ecs, leader, POSITION),
                              .mover = {.layer = unit->layer, .team = unit->team}};
        lead(skirmish, world, &squad, commands, units);
    }
}
