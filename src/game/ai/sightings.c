// What a computer player in a battle knows of the enemy.
#include "game/ai/sightings.h"

#include <string.h>

#include "engine/core/random.h"

// A sighting that nobody can get near enough to disprove is forgotten in a minute.
enum { MEMORY_TICKS = 60 * 1000000 / TICK_MICROSECONDS };

bool sightings_init(struct sightings *sightings, fyrd_arena *arena, const struct map *map, uint8_t team)
{
    *sightings = (struct sightings){.wide = ((map->width - 1) >> SECTOR_BITS) + 1, .team = team};
    size_t count = (size_t)sightings->wide * (size_t)(((map->height - 1) >> SECTOR_BITS) + 1);
    sightings->sector_count = (uint32_t)count;
    for (uint32_t quarry = 0; quarry < QUARRY_COUNT; quarry++) {
        sightings->sectors[quarry] = FYRD_PUSH(arena, struct sighting, count);
        sightings->known[quarry] = FYRD_RESERVE(arena, uint32_t, count);
        if (!sightings->sectors[quarry] || !sightings->known[quarry])
            return false;
    }
    return true;
}

void sightings_each_block(struct sightings *sightings, uint32_t seat, struct block_visitor *visitor)
{
    static const fyrd_field sighting_fields[] = {
        FYRD_FIELD(struct sighting, position, FYRD_I32, IN_PLACE),
        FYRD_FIELD(struct sighting, index, FYRD_U32, NULL),
        FYRD_FIELD(struct sighting, tick, FYRD_U32, IN_TICK),
    };
    static const fyrd_field known_fields[] = {{"sector", FYRD_U32, 0, 1, NULL}};
    const struct bound bounds[] = {{"sector", 0, sightings->sector_count - 1}, {0}};
    for (uint32_t quarry = 0; quarry < QUARRY_COUNT; quarry++) {
        uint32_t number = seat * QUARRY_COUNT + quarry;
        visitor->visit(visitor, &(struct block){"sightings", number,
                                                BLOCK_ROWS_OF(sightings->sectors[quarry], sightings->sector_count,
                                                              sighting_fields)});
        visitor->visit(visitor,
                       &(struct block){"sighted_sectors", number,
                                       BLOCK_ROWS_OF(sightings->known[quarry], sightings->sector_count, known_fields),
                                       .bounds = bounds, .used = &sightings->known_count[quarry]});
    }
}

void sightings_forget(struct sightings *sightings)
{
    for (uint32_t quarry = 0; quarry < QUARRY_COUNT; quarry++) {
        memset(sightings->sectors[quarry], 0, sightings->sector_count * sizeof(struct sighting));
        sightings->known_count[quarry] = 0;
    }
}

// The list has room for every sector only if it holds just those that have a sighting, once each.
bool sightings_check(const struct sightings *sightings)
{
    for (uint32_t quarry = 0; quarry < QUARRY_COUNT; quarry++) {
        uint32_t sighted = 0;
        uint64_t balance = 0;
        for (uint32_t sector = 0; sector < sightings->sector_count; sector++) {
            sighted += sightings->sectors[quarry][sector].index != 0;
            balance += sightings->sectors[quarry][sector].index ? random_mix(sector + 1) : 0;
        }
        for (uint32_t i = 0; i < sightings->known_count[quarry]; i++)
            balance -= random_mix(sightings->known[quarry][i] + 1);
        if (balance || sighted != sightings->known_count[quarry])
            return false;
    }
    return true;
}

// The lowest id stands for the sector, so the order in which enemies are met does not matter.
static void note(struct sightings *sightings, const struct world *world, enum quarry quarry, uint32_t index,
                 struct vec position)
{
    if (!world_team_sees(world, sightings->team, position))
        return;
    struct tile tile = tile_of(position);
    struct sighting *sighting =
        &sightings->sectors[quarry][(tile.y >> SECTOR_BITS) * sightings->wide + (tile.x >> SECTOR_BITS)];
    if (!sighting->index)
        sightings->known[quarry][sightings->known_count[quarry]++] = (uint32_t)(sighting - sightings->sectors[quarry]);
    if (!sighting->index || sighting->tick != world->tick || index < sighting->index)
        *sighting = (struct sighting){position, index, world->tick};
}

static void forget_the_gone(struct sightings *sightings, const struct world *world, enum quarry quarry)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sightings->known_count[quarry]; i++) {
        struct sighting *sighting = &sightings->sectors[quarry][sightings->known[quarry][i]];
        if (sighting->tick != world->tick && (world_team_sees(world, sightings->team, sighting->position) ||
                                              world->tick - sighting->tick > MEMORY_TICKS))
            sighting->index = 0;
        else
            sightings->known[quarry][kept++] = sightings->known[quarry][i];
    }
    sightings->known_count[quarry] = kept;
}

static void note_units(struct sightings *sightings, const struct world *world, struct body_range bodies)
{
    for (const struct body *body = bodies.begin; body < bodies.end; body++)
        if (body->motion.team != sightings->team && !world->players[body->motion.seat].defeated)
            note(sightings, world, body->motion.flags & MOTION_AFLOAT ? QUARRY_SHIP : QUARRY_LAND, body->index,
                 body->position);
}

void sightings_update(struct sightings *sightings, const struct world *world)
{
    const struct map *map = &world->map;
    for (int32_t y = 0; y < map->height; y++)
        for (int32_t x = 0; x < map->width; x += 64)
            if (*grid_word(&world->grid, PLANE_HOSTILE + sightings->team, x, y) &&
                vision_sees_any_of_64(&world->vision, sightings->team, map_index(map, x, y)))
                note_units(sightings, world, grid_row(&world->grid, x, y, min_i32(64, map->width - x)));
    fyrd_view view = fyrd_view_of((const fyrd_ecs *)world->ecs, POSITION, UNIT, BUILDING);
    while (fyrd_view_next(&view)) {
        const struct vec *position = fyrd_view_read(&view, 0);
        const struct unit *unit = fyrd_view_read(&view, 1);
        for (uint32_t i = 0; i < view.count; i++)
            if (unit[i].team != sightings->team && !world->players[unit[i].seat].defeated)
                note(sightings, world, QUARRY_BUILDING, fyrd_entity_index(view.entities[i]), position[i]);
    }
    for (uint32_t quarry = 0; quarry < QUARRY_COUNT; quarry++)
        forget_the_gone(sightings, world, quarry);
}

const struct sighting *sightings_nearest(const struct sightings *sightings, const struct world *world,
                                         enum quarry quarry, struct vec from, const struct nav_mover *mover)
{
    const struct sighting *best = NULL;
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; i < sightings->known_count[quarry]; i++) {
        const struct sighting *sighting = &sightings->sectors[quarry][sightings->known[quarry][i]];
        int64_t distance = vec_distance_squared(sighting->position, from);
        // Of two that are equally near, the earlier sector wins.
        if ((distance < least || (distance == least && sighting < best)) &&
            (!mover || nav_connected(world->nav, *mover, nav_tile_at(from), nav_tile_at(sighting->position)))) {
            best = sighting;
            least = distance;
        }
    }
    return best;
}
