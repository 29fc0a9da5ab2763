// How a worker finds its next source, its drop-off and its next foundation.
#include "game/sim/finding.h"

#include "game/sim/plots.h"
#include "game/sim/sources.h"

enum {
    SOURCE_RANGE = 12, // tiles
    FISHING_RANGE = 24,
    CROWDING_COST = FIXED_ONE / 2, // each unit beside a tile makes it seem this much further
    ON_THE_HOOF = 6 * FIXED_ONE,   // likewise for an animal that is still alive
};

struct best {
    int64_t cost;
    fyrd_entity entity;
};

// For a building that passes a test, or with none for a drop-off.
struct quest {
    building_test *passes;
    enum resource resource;
};

static bool beats(const struct best *best, int64_t cost, fyrd_entity entity)
{
    return cost < best->cost || (cost == best->cost && fyrd_entity_index(entity) < fyrd_entity_index(best->entity));
}

static fixed distance_between(struct vec a, struct vec b)
{
    return vec_length(vec_sub(a, b));
}

static void look_in_chunk(const struct hand *hand, struct tile chunk, const struct quest *quest, struct best *best)
{
    const struct world *world = hand->world;
    if ((uint32_t)chunk.x >= (uint32_t)world->map.chunks_wide || (uint32_t)chunk.y >= (uint32_t)world->map.chunks_high)
        return;
    for (uint32_t index = world->buildings.first[chunk.y * world->map.chunks_wide + chunk.x]; index;
         index = world->buildings.next[index]) {
        fyrd_entity building = fyrd_ecs_entity_at(world->ecs, index);
        if (quest->passes ? !quest->passes(hand, building)
                          : !source_is_depot(world, hand->unit, building, quest->resource))
            continue;
        struct tile_box box = building_plot(world, building);
        int64_t cost = distance_between(tile_box_centre(box), hand->position) - (box.to.x - box.from.x) * FIXED_HALF;
        struct tile beside;
        if (beats(best, cost, building) &&
            plot_beside(world, mover_of(hand->unit), box, hand->position, hand_region(hand), &beside))
            *best = (struct best){cost, building};
    }
}

// In ever wider rings of chunks, until none further out could be nearer.
static fyrd_entity find_nearest(const struct hand *hand, int32_t tiles, struct quest quest)
{
    const struct map *map = &hand->world->map;
    struct tile middle = {fixed_floor(hand->position.x) >> MAP_CHUNK_BITS,
                          fixed_floor(hand->position.y) >> MAP_CHUNK_BITS};
    struct best best = {(int64_t)tiles * FIXED_ONE, 0};
    for (int32_t ring = 0; ring < max_i32(map->chunks_wide, map->chunks_high) &&
                           fixed_from_int((ring - 1) * MAP_CHUNK_SIDE - 2) < best.cost;
         ring++)
        for (int32_t y = -ring; y <= ring; y++)
            for (int32_t x = -ring; x <= ring; x += abs_i32(y) == ring ? 1 : 2 * ring)
                look_in_chunk(hand, (struct tile){middle.x + x, middle.y + y}, &quest, &best);
    return best.entity;
}

fyrd_entity find_building(const struct hand *hand, int32_t tiles, building_test *passes)
{
    return find_nearest(hand, tiles, (struct quest){.passes = passes});
}

fyrd_entity find_depot(const struct hand *hand, int32_t tiles, enum resource resource)
{
    return find_nearest(hand, tiles, (struct quest){.resource = resource});
}

static int32_t crowd_round(const struct world *world, struct tile tile)
{
    struct tile_box box = map_box_grown(&world->map, (struct tile_box){tile, tile}, 1);
    int32_t count = 0;
    for (int32_t y = box.from.y; y <= box.to.y; y++) {
        struct body_range bodies = grid_row(&world->grid, box.from.x, y, box.to.x - box.from.x + 1);
        count += (int32_t)(bodies.end - bodies.begin);
    }
    return min_i32(count, GRID_CROWDED);
}

// Sources are taken from the side of the drop-off, so that woodcutters keep a straight edge and dig no tunnels.
static struct vec side_to_work_from(const struct hand *hand, enum resource resource)
{
    fyrd_entity depot = find_depot(hand, SOURCE_RANGE, resource);
    return depot ? *(const struct vec *)fyrd_ecs_read(hand->world->ecs, depot, POSITION) : hand->position;
}

static bool find_scenery(const struct hand *hand, enum harvest harvest, struct vec near, struct vec *found)
{
    const struct world *world = hand->world;
    const struct map *map = &world->map;
    struct tile former = tile_of(near), beside;
    struct tile_box box =
        map_box_round(map, near, fixed_from_int(harvest == HARVEST_FISH ? FISHING_RANGE : SOURCE_RANGE));
    struct vec side = side_to_work_from(hand, resource_of(harvest));
    uint32_t region = hand_region(hand);
    int64_t least = INT64_MAX;
    for (int32_t y = box.from.y; y <= box.to.y; y++) {
        for (int32_t x = box.from.x; x <= box.to.x; x++) {
            uint32_t index = map_index(map, x, y);
            const struct yield *yield = &world->rules->economy.yields[map->scenery[index]];
            if (!yield->amount || yield->harvest != harvest || (x == former.x && y == former.y) ||
                !(world->vision.explored[index] >> hand->unit->team & 1))
                continue;
            struct tile tile = {x, y};
            int64_t cost =
                (distance_between(tile_centre(tile), near) + 2 * distance_between(tile_centre(tile), side)) / 3;
            if (cost >= least || (cost += (int64_t)crowd_round(world, tile) * CROWDING_COST) >= least ||
                !plot_beside(world, mover_of(hand->unit), (struct tile_box){tile, tile}, hand->position, region,
                             &beside))
                continue;
            least = cost;
            *found = tile_centre(tile);
        }
    }
    return least != INT64_MAX;
}

static void weigh_animal(const struct hand *hand, struct source near, fyrd_entity animal, fixed handicap,
                         struct best *best)
{
    const struct world *world = hand->world;
    struct vec position = *(const struct vec *)fyrd_ecs_read(world->ecs, animal, POSITION);
    if (animal == near.entity || !vec_within(position, near.spot, fixed_from_int(SOURCE_RANGE)) ||
        !world_team_sees(world, hand->unit->team, position))
        return;
    int64_t cost = distance_between(position, near.spot) + handicap;
    if (beats(best, cost, animal) &&
        nav_region(world->nav, mover_of(hand->unit), nav_tile_at(position)) == hand_region(hand))
        *best = (struct best){cost, animal};
}

static fyrd_entity find_meat(const struct hand *hand, struct source near)
{
    const struct world *world = hand->world;
    struct best best = {INT64_MAX, 0};
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, WILD);
    while (fyrd_view_next(&view)) {
        const struct wild *wild = fyrd_view_read(&view, 0);
        for (uint32_t i = 0; i < view.count; i++)
            if (wild[i].food > 0 &&
                (wild[i].state == WILD_CARCASS || !type_has(&world->rules->types[wild[i].type], TRAIT_FIERCE)))
                weigh_animal(hand, near, view.entities[i], wild[i].state == WILD_CARCASS ? 0 : 2 * ON_THE_HOOF, &best);
    }
    struct tile_box box = map_box_round(&world->map, near.spot, fixed_from_int(SOURCE_RANGE));
    for (int32_t y = box.from.y; y <= box.to.y; y++) {
        struct body_range bodies = grid_row(&world->grid, box.from.x, y, box.to.x - box.from.x + 1);
        for (const struct body *body = bodies.begin; body < bodies.end; body++) {
            fyrd_entity entity =
                body->motion.seat == hand->unit->seat ? fyrd_ecs_entity_at(world->ecs, body->index) : 0;
            if (entity && source_harvest(world, hand->unit->seat, entity, body->position) == HARVEST_MEAT)
                weigh_animal(hand, near, entity, ON_THE_HOOF, &best);
        }
    }
    return best.entity;
}

static bool is_free_farm(const struct hand *hand, fyrd_entity building)
{
    const struct world *world = hand->world;
    return building != hand->chore->target &&
           source_harvest(world, hand->unit->seat, building, hand->position) == HARVEST_FARM &&
           !source_is_farmed(world, building, hand->entity) && source_left(world, building, hand->position) > 0;
}

bool find_source(const struct hand *hand, enum harvest harvest, struct source near, struct source *found)
{
    *found = (struct source){0};
    if (harvest == HARVEST_MEAT)
        found->entity = find_meat(hand, near);
    else if (harvest == HARVEST_FARM)
        found->entity = find_building(hand, SOURCE_RANGE, is_free_farm);
    if (!found->entity)
        return find_scenery(hand, harvest, near.spot, &found->spot);
    found->spot = *(const struct vec *)fyrd_ecs_read(hand->world->ecs, found->entity, POSITION);
    return true;
}
